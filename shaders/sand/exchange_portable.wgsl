// For step_fused.wgsl on any GPU: the lanes of a row talk through workgroup memory, with two barriers a row.

// These join the bits of `ends_of` in `ends`.
const CARRIES_OUT = 6u;
const RELAYS = 7u;

// The row that each lane moves next.
var<workgroup> incoming: array<vec4<u32>, LANES>;
// Whether the leftmost (bit 0) and the rightmost (bit 1) pixel under each lane's span is empty.
var<workgroup> empty_corners: array<u32, LANES>;
// These two are indexed by member, and then by place in the scan.
var<workgroup> ends: array<u32, LANES>;
// One bit for each span that hands on whatever carry it gets. Even and odd iterations take a half each.
var<workgroup> relays: array<atomic<u32>, 64>;

fn row_lanes() -> u32 {
    return shape.spans;
}

fn incoming_slot(index: u32, iteration: u32) -> u32 {
    return index;
}

// Some drivers hand workgroup memory over dirty.
fn reset_exchange(index: u32) {
    if index < 32u {
        atomicStore(&relays[index], 0u);
    }
}

// Carry look-ahead: the nearest span before `slot` that does not relay. A row's first span never does.
fn carry_source(slot: u32, half: u32) -> u32 {
    var word = slot / 32u;
    var sources = ~atomicLoad(&relays[half + word]) & ((1u << (slot & 31u)) - 1u);
    while sources == 0u && word > 0u {
        word--;
        sources = ~atomicLoad(&relays[half + word]);
    }
    return word * 32u + firstLeadingBit(sources);
}

fn exchange_with_neighbours(lane: Lane, iteration: u32, below: vec4<u32>, coin: vec2<u32>, rightward: bool) -> Neighbours {
    let place = select(shape.spans - 1u - lane.span, lane.span, rightward);
    let slot = lane.index - lane.span + place;
    let has_behind = lane.is_live && place > 0u;
    let has_ahead = lane.is_live && place + 1u < shape.spans;
    let half = (iteration & 1u) * 32u;
    let empty = ~(below.xy | below.zw);
    empty_corners[lane.index] = (empty.x & 1u) | ((empty.y >> 31u) << 1u);
    workgroupBarrier();

    // The chain needs only one bit from each neighbour, and both can be read from what is shared already.
    var near: Neighbours;
    if has_behind {
        let other = select(lane.index + 1u, lane.index - 1u, rightward);
        let grain = select(incoming[other].x, incoming[other].y >> 31u, rightward);
        near.behind = ((empty_corners[other] >> u32(rightward)) & ~grain & 1u) << LAST_HOLE;
    }
    if has_ahead {
        let other = select(lane.index - 1u, lane.index + 1u, rightward);
        near.ahead = ((empty_corners[other] >> u32(!rightward)) & 1u) << FIRST_EMPTY;
    }
    if lane.is_live {
        near.span = scan_order(incoming[lane.index], below, coin, rightward);
        near.chain = chain_of(near.span, near.behind, near.ahead);
        let is_relay = has_behind && only_relays(near.chain);
        ends[slot] = ends_of(near.span) | ((carries(near.chain, 0u).y >> 31u) << CARRIES_OUT) | (u32(is_relay) << RELAYS);
        if is_relay {
            atomicOr(&relays[half + slot / 32u], 1u << (slot & 31u));
        }
    }
    if lane.index < 32u {
        atomicStore(&relays[32u - half + lane.index], 0u);
    }
    workgroupBarrier();

    if has_ahead {
        near.ahead = ends[slot + 1u];
    }
    if has_behind {
        near.behind = ends[slot - 1u];
        // Relays are rare, so the bitmap and its atomics are off the usual path.
        var source = near.behind;
        if ((source >> RELAYS) & 1u) != 0u {
            source = ends[carry_source(slot, half)];
        }
        near.carry = (source >> CARRIES_OUT) & 1u;
    }
    return near;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) team: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    run_team(team.x, index);
}
