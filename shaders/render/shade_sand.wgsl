// Keeps a picture of the field up to date. A workgroup shades one tile, if it may have changed.

@group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(3) var<storage, read> bitmaps: array<u32>;

// A grain is marked in the tile that it leaves. Where it lands, and its light and shadow, may be
// in any of the eight around that one.
fn needs_shading(tile: vec2<u32>) -> bool {
    var marked = 0u;
    for (var column = max(tile.x, 1u) - 1u; column <= min(tile.x + 1u, (shape.width - 1u) / TILE); column++) {
        let word = column / 32u;
        let tiles = bitmaps[bitmap_index(UNSHADED, tile.y - 1u, word)]
            | bitmaps[bitmap_index(UNSHADED, tile.y, word)]
            | bitmaps[bitmap_index(UNSHADED, tile.y + 1u, word)];
        marked |= tiles >> (column & 31u);
    }
    return (marked & 1u) != 0u;
}

@compute @workgroup_size(TILE)
fn main(@builtin(workgroup_id) tile: vec3<u32>, @builtin(local_invocation_index) row: u32) {
    let y = tile.y * TILE + row;
    if y >= shape.height || !needs_shading(tile.xy) {
        return;
    }
    let right = min((tile.x + 1u) * TILE, shape.width);
    for (var left = tile.x * TILE; left < right; left += 16u) {
        let around = surroundings(left, y);
        for (var x = left; x < min(left + 16u, right); x++) {
            textureStore(picture, vec2(x, shape.height - 1u - y), lit_pixel(around, x, y));
        }
    }
}
