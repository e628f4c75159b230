// A vertex stage that covers only the tiles of a field whose sand has changed, and one further rectangle.

// How far a change can show beyond its tile, in tiles: one pixel for the move, eight for the light, and
// one for filtering.
const CHANGE_REACH = 10.0 / 32.0;

// Mirrors `ChangedTiles` in src/render/field_cache.rs. Lengths are in screen pixels.
struct ChangedTiles {
    // Both are (left, top, right, bottom). Nothing outside `viewport` is covered, and all of `forced` is.
    viewport: vec4<f32>,
    forced: vec4<f32>,
    screen: vec2<f32>,
    // The field's bottom left corner.
    origin: vec2<f32>,
    tiles: vec2<u32>,
    tile_side: f32,
    // The index in `tile_words` of the first tile's revision.
    first_revision: u32,
    // The revision of the field that was last drawn.
    revision: u32,
    unused_a: u32,
    unused_b: vec2<u32>,
}

@group(1) @binding(0) var<uniform> changed: ChangedTiles;
@group(1) @binding(1) var<storage, read> tile_words: array<u32>;

fn has_changed(tile: vec2<i32>) -> bool {
    let inside = min(vec2<u32>(tile), changed.tiles - 1u);
    return all(vec2<i32>(inside) == tile) && tile_words[changed.first_revision + inside.y * changed.tiles.x + inside.x] > changed.revision;
}

// There is an instance for each tile, and a last one for the forced rectangle.
@vertex
fn changed_tile_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> @builtin(position) vec4<f32> {
    let corner = quad_corner(index);
    let tile = vec2<i32>(vec2(instance % changed.tiles.x, instance / changed.tiles.x));
    // The quad reaches into a neighbour only if that does not cover itself.
    let outward = vec2<i32>(corner) * 2 - 1;
    let is_covered = vec2(has_changed(tile + vec2(outward.x, 0)), has_changed(tile + vec2(0, outward.y)));
    let in_tiles = vec2<f32>(tile) + corner + select(vec2<f32>(outward) * CHANGE_REACH, vec2(0.0), is_covered);
    let pixel = clamp(changed.origin + in_tiles * vec2(1.0, -1.0) * changed.tile_side, changed.viewport.xy, changed.viewport.zw);

    let of_tile = select(vec2(0.0), pixel, has_changed(tile));
    let is_forced = instance == changed.tiles.x * changed.tiles.y;
    return clip_position(select(of_tile, mix(changed.forced.xy, changed.forced.zw, corner), is_forced), changed.screen);
}
