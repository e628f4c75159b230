// One texel for each tile: red if it is dirty, and green if the next step will run it.

@group(0) @binding(1) var states: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var<storage, read> bitmaps: array<u32>;

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile = id.xy;
    if tile.x * TILE >= shape.width {
        return;
    }
    let dirty = ((bitmaps[bitmap_index(DIRTY, tile.y, tile.x / 32u)] >> (tile.x & 31u)) & 1u) == 1u;
    // A step runs both tiles of a span or neither.
    let partner = vec2(min(tile.x ^ 1u, (shape.width - 1u) / TILE), tile.y);
    let awake = dirty || is_marked_nearby(DIRTY, tile) || is_marked_nearby(DIRTY, partner);
    textureStore(states, tile, vec4(f32(dirty), f32(awake), 0.0, 1.0));
}
