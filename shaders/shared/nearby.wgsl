// For shaders that declare `bitmaps` as plain words.

fn marked_in_three_bands(bitmap: u32, band: u32, word: u32) -> u32 {
    return bitmaps[bitmap_index(bitmap, band - 1u, word)]
        | bitmaps[bitmap_index(bitmap, band, word)]
        | bitmaps[bitmap_index(bitmap, band + 1u, word)];
}

// Whether a tile or any of the eight around it is set.
fn is_marked_nearby(bitmap: u32, tile: vec2<u32>) -> bool {
    let first = max(tile.x, 1u) - 1u;
    let last = min(tile.x + 1u, (shape.width - 1u) / TILE);
    var marked = 0u;
    for (var word = first / 32u; word <= last / 32u; word++) {
        let from_first = ~0u << (max(first, word * 32u) & 31u);
        let up_to_last = ~0u >> (31u - (min(last, word * 32u + 31u) & 31u));
        marked |= marked_in_three_bands(bitmap, tile.y, word) & from_first & up_to_last;
    }
    return marked != 0u;
}
