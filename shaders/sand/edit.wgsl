// Replaces some kinds of pixel in a rectangle, or under a brush stroke within one. One invocation
// takes one span across one band. Twin of src/sand/edit.rs.

// Mirrors `EditJob` in src/sand/gpu/jobs.rs. The rectangle lies inside the field.
struct EditJob {
    left: u32,
    bottom: u32,
    right: u32,
    top: u32,
    // Bit n is set if pixels of value n give way.
    replaces: u32,
    pixel: u32,
    stroke_from: vec2<i32>,
    stroke_to: vec2<i32>,
    radius: i32,
    cross_limit: i32,
}

override IS_STROKE: bool = false;

@group(0) @binding(1) var<uniform> edit: EditJob;

fn replaceable(span: vec4<u32>) -> vec2<u32> {
    let gives_way = (vec4(edit.replaces) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u);
    return ((~span.xy & ~span.zw) * gives_way.x)
        | ((span.xy & ~span.zw) * gives_way.y)
        | ((~span.xy & span.zw) * gives_way.z)
        | ((span.xy & span.zw) * gives_way.w);
}

fn stroke_covers(point: vec2<i32>) -> bool {
    let path = edit.stroke_to - edit.stroke_from;
    let offset = point - edit.stroke_from;
    let past_end = point - edit.stroke_to;
    let beside = dot(offset, path) > 0 && dot(past_end, path) < 0 && abs(dot(offset, vec2(path.y, -path.x))) <= edit.cross_limit;
    return beside || min(dot(offset, offset), dot(past_end, past_end)) <= edit.radius * (edit.radius + 1);
}

fn pixels_to_edit(span: u32, y: u32) -> vec2<u32> {
    let inside = pixels_before(span, edit.right) & ~pixels_before(span, edit.left);
    if !IS_STROKE {
        return inside;
    }
    var covered = vec2(0u);
    for (var bit = 0u; bit < 32u; bit++) {
        let point = vec2<i32>(vec2(span * SPAN + bit, y));
        covered |= vec2(u32(stroke_covers(point)), u32(stroke_covers(point + vec2(32, 0)))) << vec2(bit);
    }
    return inside & covered;
}

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let span = edit.left / SPAN + id.x;
    let band = edit.bottom / TILE + id.y;
    if span * SPAN >= edit.right {
        return;
    }
    var changed = vec4(0u);
    for (var y = max(band * TILE, edit.bottom); y < min((band + 1u) * TILE, edit.top); y++) {
        let before = load_span(span, y);
        let mask = pixels_to_edit(span, y) & replaceable(before);
        let after = (before & ~mask.xyxy) | span_of(edit.pixel, mask);
        store_span(span, y, after);
        changed |= before ^ after;
    }
    mark_edited(span, band, changed.xy | changed.zw);
}
