// Replaces some kinds of pixel in a rectangle. One invocation takes one span across one band.

// Mirrors `EditJob` in src/sand/gpu/jobs.rs. The rectangle lies inside the field.
struct EditJob {
    left: u32,
    bottom: u32,
    right: u32,
    top: u32,
    // Bit n is set if pixels of value n give way.
    replaces: u32,
    pixel: u32,
}

@group(0) @binding(1) var<uniform> edit: EditJob;

fn replaceable(span: vec4<u32>) -> vec2<u32> {
    let gives_way = (vec4(edit.replaces) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u);
    return ((~span.xy & ~span.zw) * gives_way.x)
        | ((span.xy & ~span.zw) * gives_way.y)
        | ((~span.xy & span.zw) * gives_way.z)
        | ((span.xy & span.zw) * gives_way.w);
}

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let span = edit.left / SPAN + id.x;
    let band = edit.bottom / TILE + id.y;
    if span * SPAN >= edit.right {
        return;
    }
    let inside = pixels_before(span, edit.right) & ~pixels_before(span, edit.left);
    var changed = vec4(0u);
    for (var y = max(band * TILE, edit.bottom); y < min((band + 1u) * TILE, edit.top); y++) {
        let before = load_span(span, y);
        let mask = inside & replaceable(before);
        let after = (before & ~mask.xyxy) | span_of(edit.pixel, mask);
        store_span(span, y, after);
        changed |= before ^ after;
    }
    mark_edited(span, band, changed.xy | changed.zw);
}
