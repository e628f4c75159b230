// How a field lies in GPU memory. Twin of src/sand/gpu/layout.rs.
//
// A span is 64 pixels of one row in one vec4: `xy` is the grain plane and `zw` the tint plane,
// leftmost pixel in the lowest bit. As (grain, tint): empty 0,0; Oasis 1,0; Mud 1,1; wall 0,1.
// A tile is 32 x 32 pixels, so a span crosses two. A band is one row of tiles.

// Shared with Rust.
const TILE = 32u;
const SPAN = 64u;

// Mirrors `Shape` in src/sand/gpu/layout.rs.
struct Shape {
    width: u32,
    height: u32,
    // Spans in a row.
    spans: u32,
    // Spans from one row to the next.
    stride: u32,
    bands: u32,
    // Words of a tile bitmap for each band.
    band_words: u32,
    // Words of a whole tile bitmap.
    bitmap_words: u32,
    regions: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;

// Shared with Rust.
// The tile bitmaps, in the order in which they share a buffer.
const BITMAPS = 3u;
// A grain left the tile in its band's latest step, or the tile was edited since.
const DIRTY = 0u;
// The tile has been dirty since the regions were last counted.
const UNCOUNTED = 1u;

// Only the first word of a band is used: a fused team stopped just below the band with sand in motion.
const IN_MOTION = 2u;

// Each bitmap has a spare band below and above the field, so `band` may be -1 (wrapped) or `bands`.
fn bitmap_index(bitmap: u32, band: u32, word: u32) -> u32 {
    return bitmap * shape.bitmap_words + (band + 1u) * shape.band_words + word;
}

// After the bitmaps, each tile has a word: the revision of the last report before which it was dirty.
// Views compare these with the revision that they last drew, and write nothing.
fn revision_index(tile: vec2<u32>) -> u32 {
    return BITMAPS * shape.bitmap_words + tile.y * ((shape.width + TILE - 1u) / TILE) + tile.x;
}
