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
    // The set of materials that an edit replaces.
    replaces: u32,
    // A tile is 32 << tile_shift pixels wide and one row high, so that a row has at most 128.
    tile_shift: u32,
    unused: vec2<u32>,
}

// Mirrors `Status` in src/sand/materials/gpu/state.rs.
struct Status {
    // One more than the last busy step.
    busy_until: atomic<u32>,
    // These six count words, summed over the steps.
    words_run: atomic<u32>,
    powder: atomic<u32>,
    liquid: atomic<u32>,
    fire: atomic<u32>,
    blast: atomic<u32>,
    boiled: atomic<u32>,
    unused: u32,
    // For each watched region, the pixels of each of 32 materials.
    counts: array<atomic<u32>>,
}

// The tiles of one row, a bit for each. The row's turn changes that row and the one under it.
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

// The bit of the tile that holds a word.
fn tile_bit(column: u32) -> vec4<u32> {
    let tile = column >> shape.tile_shift;
    return select(vec4(0u), vec4(1u << (tile & 31u)), vec4(tile >> 5u) == vec4(0u, 1u, 2u, 3u));
}
