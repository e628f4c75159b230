// Applies the runs of an edit, a row for each invocation. Twin of `Field::apply` in src/sand/edit.rs.

// The pixels of a span that give way to `pixel` and are not of that kind already.
fn replaceable(span: vec4<u32>, pixel: u32) -> vec2<u32> {
    let gives_way = (vec4(edit.replaces[0].x & ~(1u << pixel)) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u);
    return ((~span.xy & ~span.zw) * gives_way.x)
        | ((span.xy & ~span.zw) * gives_way.y)
        | ((~span.xy & span.zw) * gives_way.z)
        | ((span.xy & span.zw) * gives_way.w);
}

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if !begins_a_row(id.x) {
        return;
    }
    let y = edit.runs[id.x].y;
    var changed = vec2(0u);
    for (var index = id.x; is_in_row(index, y); index++) {
        let run = edit.runs[index];
        for (var span = run.left / SPAN; span * SPAN < run.right; span++) {
            let before = load_span(span, y);
            let mask = pixels_before(span, run.right) & ~pixels_before(span, run.left) & replaceable(before, run.cell);
            if any(mask != vec2(0u)) {
                store_span(span, y, (before & ~mask.xyxy) | span_of(run.cell, mask));
                mark_edited(span, y / TILE, mask);
                changed += countOneBits(mask);
            }
        }
    }
    atomicAdd(&status.edited, changed.x + changed.y);
}
