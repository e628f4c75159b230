// The buffers that the passes of the materials engine share. Twin of src/sand/materials/gpu/state.rs.

const BAND_ROWS = 16u;
const QUIET_STEPS = 8u;

// Mirrors `Job` in src/sand/materials/gpu/state.rs.
struct Job {
    // Words in a row, and `vec4`s from one row to the next.
    columns: u32,
    stride: u32,
    height: u32,
    seed: u32,
    // The batch's first step, or the step before which an edit is made.
    step: u32,
    steps: u32,
    wave: u32,
    // The first step of the batch that has a band in this wave, or the number of a region.
    first: u32,
    // The left, bottom, right and top of an edit or a region.
    area: vec4<u32>,
    // A tile is 32 << tile_shift pixels wide and one row high, so that a row has at most 128.
    tile_shift: u32,
    spare: u32,
    unused: vec2<u32>,
}

// Mirrors `Status` in src/sand/materials/gpu/state.rs.
struct Status {
    // One more than the last busy step.
    busy_until: atomic<u32>,
    // The pixels that edits have changed.
    edited: atomic<u32>,
    // These six count words, summed over the steps.
    words_run: atomic<u32>,
    powder: atomic<u32>,
    liquid: atomic<u32>,
    fire: atomic<u32>,
    blast: atomic<u32>,
    boiled: atomic<u32>,
    // For each watched region, the pixels of each of 32 materials.
    counts: array<atomic<u32>>,
}

// The tiles of one row, a bit for each. The row's turn changes that row and the one under it.
// What happens in a tile, or just beside it, counts for it: see `tiles_near`.
struct RowTiles {
    // Busy since the last step whose number is a multiple of QUIET_STEPS.
    lately: vec4<u32>,
    // Busy since the one before that.
    recently: vec4<u32>,
    // Have liquid in the row under this one.
    wet: vec4<u32>,
}

@group(0) @binding(0) var<uniform> shape: Job;
@group(0) @binding(1) var<storage, read_write> status: Status;
// One more than the rows, so that the top row has one above it.
@group(0) @binding(3) var<storage, read_write> row_tiles: array<RowTiles>;
// For each band, and a spare one below and above: one more than its last busy step. After those,
// the serial kernel's note for each word of each band.
@group(0) @binding(4) var<storage, read_write> band_state: array<u32>;

fn band_count() -> u32 {
    return (shape.height + BAND_ROWS - 1u) / BAND_ROWS;
}

// One word of a row and the word under it.
struct Pair {
    row: Word,
    below: Word,
}

// A word that does not exist is wall, and so is the row under the floor.
fn load_pair(column: u32, y: u32, exists: bool) -> Pair {
    let inside = min(column, shape.columns - 1u);
    let row = load_word(inside, min(y, shape.height - 1u));
    let below = load_word(inside, clamp(y, 1u, shape.height) - 1u);
    let wall = word_of(WALL);
    return Pair(overlay(wall, row, all_if(exists)), overlay(wall, below, all_if(exists && y > 0u)));
}

// Stores the parts of a word that differ from what is there. Stores cost llvmpipe far more than tests.
fn store_word(column: u32, y: u32, word: Word, old: Word) {
    if any_plane(word.low ^ old.low) != 0u {
        store_span(3u * column, y, word.low);
    }
    if any_plane(word.middle ^ old.middle) != 0u {
        store_span(3u * column + 1u, y, word.middle);
    }
    if any_plane(word.high ^ old.high) != 0u {
        store_span(3u * column + 2u, y, word.high);
    }
}

// The bit of the tile that holds a word, if there is such a word.
fn tile_bit(column: u32) -> vec4<u32> {
    let tile = select(~0u, column >> shape.tile_shift, column < shape.columns);
    return select(vec4(0u), vec4(1u << (tile & 31u)), vec4(tile >> 5u) == vec4(0u, 1u, 2u, 3u));
}

// The tiles within eight pixels of some `pixels` of a word. In one turn of a row, a change leads to
// others at most five pixels away, unless it is through a run of liquid.
fn tiles_near(column: u32, pixels: u32) -> vec4<u32> {
    return (tile_bit(column - 1u) & vec4(all_if((pixels << 24u) != 0u)))
        | (tile_bit(column) & vec4(all_if(pixels != 0u)))
        | (tile_bit(column + 1u) & vec4(all_if((pixels >> 24u) != 0u)));
}
