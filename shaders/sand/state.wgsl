// The buffers that every sand pass shares. Each pass declares its own job at binding 1.

// Mirrors `Status` in src/sand/gpu/layout.rs. A restart of the random stream zeroes all of it.
struct Status {
    dirty_tiles: atomic<u32>,
    // Summed over the steps.
    tiles_run: atomic<u32>,
    // The steps of this batch that were guessed and committed, and the last round that changed a top row.
    steps_agreed: atomic<u32>,
    latest_change: atomic<u32>,
    // What the `wide` kernel has run: in its latest dispatch, and in all those before.
    dispatch_rows: array<atomic<u32>, 2>,
    dispatch_workgroups: array<atomic<u32>, 2>,
    sequential_rows: atomic<u32>,
    workgroups_at_once: atomic<u32>,
    // The tallies of a report begin here. This is one more than the last step in which a grain moved or was poured.
    busy_until: atomic<u32>,
    // The pixels that edits have changed.
    edited: atomic<u32>,
    poured: u32,
    // Pours in a row that found no room.
    blocked_pours: u32,
    poured_by_column: array<u32>,
}

// In GLSL and HLSL an atomic load is a plain one, so this is as coherent as the planes.
@coherent @group(0) @binding(3) var<storage, read_write> bitmaps: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> status: Status;

// Set for the tiles schedule, whose step does not look at its neighbours' bits.
override EDITS_WAKE_NEIGHBOURS: bool = false;

fn wake_around(column: u32, band: u32) {
    for (var near_band = max(band, 1u) - 1u; near_band < min(band + 2u, shape.bands); near_band++) {
        for (var near = max(column, 1u) - 1u; near <= column + 1u && near * TILE < shape.width; near++) {
            atomicOr(&bitmaps[bitmap_index(DIRTY, near_band, near / 32u)], 1u << (near & 31u));
        }
    }
}

fn mark_tiles(band: u32, word: u32, tiles: u32) {
    atomicOr(&bitmaps[bitmap_index(DIRTY, band, word)], tiles);
    atomicOr(&bitmaps[bitmap_index(UNCOUNTED, band, word)], tiles);
}

// The two tiles of a span, as bits of bitmap word `span / 16`, where `pixels` has any bit set.
fn tiles_of(span: u32, pixels: vec2<u32>) -> u32 {
    return (min(pixels.x, 1u) | (min(pixels.y, 1u) << 1u)) << ((span & 15u) * 2u);
}

fn mark_edited(span: u32, band: u32, pixels: vec2<u32>) {
    let tiles = tiles_of(span, pixels);
    if tiles == 0u {
        return;
    }
    mark_tiles(band, span / 16u, tiles);
    if EDITS_WAKE_NEIGHBOURS {
        wake_around(2u * span + u32(pixels.x == 0u), band);
        wake_around(2u * span + u32(pixels.y != 0u), band);
    } else if band + 1u < shape.bands {
        // This band replaces its dirty bits before the band above reads them, so wake that one too.
        atomicOr(&bitmaps[bitmap_index(DIRTY, band + 1u, span / 16u)], tiles);
    }
}

// The pixels of a span that lie left of `x`.
fn pixels_before(span: u32, x: u32) -> vec2<u32> {
    let starts = vec2(span * SPAN, span * SPAN + 32u);
    let count = max(vec2(x), starts) - starts;
    return select((vec2(1u) << (count & vec2(31u))) - 1u, vec2(~0u), count >= vec2(32u));
}

// A span that holds `pixel` (a `Pixel` of src/sand/field.rs) where `mask` is set.
fn span_of(pixel: u32, mask: vec2<u32>) -> vec4<u32> {
    return vec4(mask * (pixel & 1u), mask * (pixel >> 1u));
}
