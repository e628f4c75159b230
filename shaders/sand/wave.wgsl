// The red/black schedule: band b runs step t of a batch in wave 2t + b.

// Mirrors `Waves` in src/sand/gpu/jobs.rs.
struct Waves {
    seed: u32,
    first_step: u32,
    steps: u32,
    first_wave: u32,
    end_wave: u32,
}

@group(0) @binding(1) var<uniform> waves: Waves;

struct Turn {
    exists: bool,
    band: u32,
    step: u32,
    // The rows whose grains may move. Row 0 lies on the floor, so it is never one of them.
    first_row: u32,
    end_row: u32,
}

// The turns of a wave, from the lowest band up. Twin of `turns_in` in src/sand/gpu/jobs.rs.
fn turn_in_wave(wave: u32, index: u32) -> Turn {
    let newest = min(wave / 2u, waves.steps - 1u);
    let band = wave - 2u * newest + 2u * index;
    let exists = wave < waves.end_wave && index <= newest && band < shape.bands;
    return Turn(exists, band, waves.first_step + newest - index, max(band * TILE, 1u), min((band + 1u) * TILE, shape.height));
}

// The schedule leaves this step's bits in the band below and the last step's in the other two,
// which is just what waking needs, so one bitmap serves without a copy.
fn dirty_nearby(band: u32, word: u32) -> u32 {
    if word >= shape.band_words {
        return 0u;
    }
    return atomicLoad(&bitmaps[bitmap_index(DIRTY, band - 1u, word)])
        | atomicLoad(&bitmaps[bitmap_index(DIRTY, band, word)])
        | atomicLoad(&bitmaps[bitmap_index(DIRTY, band + 1u, word)]);
}

// From three neighbouring words of `dirty_nearby`: both bits of each awake span in the middle one.
fn awake_spans(word: u32, left: u32, middle: u32, right: u32) -> u32 {
    let tiles = middle | (middle << 1u) | (middle >> 1u) | (left >> 31u) | (right << 31u);
    let spans_left = shape.spans - word * 16u;
    let in_field = select((1u << ((2u * spans_left) & 31u)) - 1u, ~0u, spans_left >= 16u);
    return ((tiles | (tiles >> 1u)) & in_field & 0x55555555u) * 3u;
}

fn finish_tiles(turn: Turn, word: u32, awake: u32, moved: u32) {
    atomicAdd(&status.tiles_run, countOneBits(awake));
    atomicStore(&bitmaps[bitmap_index(DIRTY, turn.band, word)], 0u);
    if moved != 0u {
        mark_tiles(turn.band, word, moved);
        atomicMax(&status.busy_until, turn.step + 1u);
    }
}
