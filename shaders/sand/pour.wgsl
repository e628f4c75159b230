// Lets up to three grains in. Only the GPU knows which of them find room, so it keeps the tally.

// Mirrors `PourJob` in src/sand/gpu/jobs.rs.
struct PourJob {
    first: vec2<u32>,
    second: vec2<u32>,
    third: vec2<u32>,
    pixel: u32,
    limit: u32,
    step: u32,
    unused: u32,
}

@group(0) @binding(1) var<uniform> pour: PourJob;

fn place_grain(x: u32, y: u32) {
    if x >= shape.width || y >= shape.height || status.poured >= pour.limit {
        return;
    }
    let span = x / SPAN;
    let before = load_span(span, y);
    let room = pixels_before(span, x + 1u) & ~pixels_before(span, x) & ~(before.xy | before.zw);
    if all(room == vec2(0u)) {
        return;
    }
    store_span(span, y, before | span_of(pour.pixel, room));
    mark_edited(span, y / TILE, room);
    status.poured += 1u;
    status.poured_by_column[x] += 1u;
}

@compute @workgroup_size(1)
fn main() {
    let before = status.poured;
    place_grain(pour.first.x, pour.first.y);
    place_grain(pour.second.x, pour.second.y);
    place_grain(pour.third.x, pour.third.y);
    if status.poured > before {
        status.blocked_pours = 0u;
        atomicMax(&status.busy_until, pour.step + 1u);
    } else if before < pour.limit {
        status.blocked_pours += 1u;
    }
}
