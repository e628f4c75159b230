// What touches an entrance comes out beside an exit. Twin of src/sand/materials/rule/portals.rs.

// Takes the bids of a block after its meeting, and returns whether it had any.
fn take_portal_bids(block: vec4<u32>, place: vec2<i32>) -> bool {
    let kinds = vec4(traits_of(block.x), traits_of(block.y), traits_of(block.z), traits_of(block.w));
    let roles = select(select(vec4(0u), vec4(ENTRANCE), (block & vec4(PHASE_BITS)) != vec4(0u)), vec4(EXIT), block == vec4(0u));
    let beside = (kinds.yxwz | kinds.zwxy) & roles;
    if all(beside == vec4(0u)) {
        return false;
    }
    for (var corner = 0u; corner < 4u; corner++) {
        if beside[corner] != 0u {
            let at = place + vec2<i32>(vec2(corner & 1u, corner >> 1u));
            let draw = draw_at(stream(FOR_PORTALS), at);
            let bid = 0x80000000u | (draw & 0x7c000000u) | u32((at.y << 13u) | at.x);
            atomicMax(&control.status.portals[2u * (draw % PORTAL_SLOTS) + u32(beside[corner] == EXIT)], bid);
        }
    }
    return true;
}

fn place_of_bid(bid: u32) -> vec2<i32> {
    return vec2<i32>(vec2(bid, bid >> 13u) & vec2(0x1fffu));
}

// An invocation takes a slot, and empties it.
@compute @workgroup_size(PORTAL_SLOTS)
fn teleport(@builtin(local_invocation_index) slot: u32) {
    let bids = vec2(atomicExchange(&control.status.portals[2u * slot], 0u), atomicExchange(&control.status.portals[2u * slot + 1u], 0u));
    if any(bids == vec2(0u)) {
        return;
    }
    let start = place_of_bid(bids.x);
    let goal = place_of_bid(bids.y);
    let traveller = Site(particle_at(start), heat_at(start));
    if is_loose(traveller.particle) && particle_at(goal) == 0u {
        set_particle(goal, traveller.particle & ~(GROUNDED | HELD));
        set_particle(start, 0u);
        change_heat(goal, 0, traveller.heat);
        change_heat(start, traveller.heat, 0);
        mark(start / TILE, false);
        mark(goal / TILE, false);
    }
}
