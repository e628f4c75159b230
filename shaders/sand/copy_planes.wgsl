// The benchmark's yardstick: swaps neighbouring rows, and so reads and writes the whole field once
// with no work in between. It is not part of the sand.

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= shape.spans {
        return;
    }
    for (var y = id.y * TILE; y + 1u < min((id.y + 1u) * TILE, shape.height); y += 2u) {
        let lower = load_span(id.x, y);
        store_span(id.x, y, load_span(id.x, y + 1u));
        store_span(id.x, y + 1u, lower);
    }
}
