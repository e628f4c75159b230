// For step_fused.wgsl where a whole row fits in a subgroup: the lanes of a row talk by shuffles and
// ballots, and a row costs one barrier.

// A power of two, at least the spans of a row, and at most 32 and the size of a subgroup.
override ROW_LANES: u32 = 4u;

// The row that each lane moves next. Even and odd iterations take a half each. A team has
// at most 256 lanes, and naga 30 cannot size this by an expression of LANES.
var<workgroup> incoming: array<vec4<u32>, 512>;
var<private> subgroup_lane: u32;

fn row_lanes() -> u32 {
    return ROW_LANES;
}

fn incoming_slot(index: u32, iteration: u32) -> u32 {
    return (iteration & 1u) * 256u + index;
}

fn reset_exchange(index: u32) {}

// Every lane of the subgroup takes part. One that is not live shows its neighbours a wall.
fn exchange_with_neighbours(lane: Lane, iteration: u32, below: vec4<u32>, coin: vec2<u32>, rightward: bool) -> Neighbours {
    workgroupBarrier();
    let row = select(ALL_WALL, incoming[incoming_slot(lane.index, iteration)], lane.is_live);
    let span = scan_order(row, below, coin, rightward);
    let own_ends = ends_of(span);
    let has_left = lane.span > 0u;
    let has_right = lane.span + 1u < ROW_LANES;
    let left = subgroupShuffle(own_ends, subgroup_lane - u32(has_left)) * u32(has_left);
    let right = subgroupShuffle(own_ends, subgroup_lane + u32(has_right)) * u32(has_right);
    let behind = select(right, left, rightward);
    let ahead = select(left, right, rightward);
    let chain = chain_of(span, behind, ahead);

    // The spans of a row form a carry chain of their own. No carry crosses from one row to another.
    let is_first = !select(has_right, has_left, rightward);
    let is_last = !select(has_left, has_right, rightward);
    var starting = subgroupBallot(!is_last & ((carries(chain, 0u).y >> 31u) != 0u));
    var relaying = subgroupBallot(!is_first & !is_last & only_relays(chain));
    let word = subgroup_lane / 32u;
    let starts = select(reverseBits(starting[word]), starting[word], rightward);
    let passes = starts | select(reverseBits(relaying[word]), relaying[word], rightward);
    let place = select(~subgroup_lane, subgroup_lane, rightward) & 31u;
    let carry = (((passes + starts) ^ passes ^ starts) >> place) & u32(!is_first);
    return Neighbours(span, chain, behind, ahead, carry);
}

// This assumes that subgroups are full, which Vulkan does not promise. The tuner checks the result.
@compute @workgroup_size(LANES)
fn main(
    @builtin(workgroup_id) team: vec3<u32>,
    @builtin(subgroup_id) subgroup: u32,
    @builtin(subgroup_size) size: u32,
    @builtin(subgroup_invocation_id) lane: u32,
) {
    subgroup_lane = lane;
    run_team(team.x, subgroup * size + lane);
}
