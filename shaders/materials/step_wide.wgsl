// The step for hardware: a workgroup takes a band, with a lane for each word of the row. Each row is
// loaded and stored once. Lanes run side by side at no extra cost, so only whole bands sleep.

override LANES: u32 = 32u;

// Lanes post to the two halves in turn, so that one barrier is enough for each exchange.
var<workgroup> posts: array<array<vec2<u32>, 256>, 2>;
var<workgroup> shared_turn: Turn;
var<workgroup> band_was_busy: atomic<u32>;
var<private> side: u32;

fn post(lane: u32, message: vec2<u32>) {
    side ^= 1u;
    posts[side][lane] = message;
    workgroupBarrier();
}

// The last post of a lane, or `otherwise` if there is no such lane.
fn posted(lane: u32, otherwise: u32) -> vec2<u32> {
    return select(vec2(otherwise), posts[side][lane & 255u], lane < LANES);
}

// Posts a message for the lane on the left and one for the lane on the right, and returns theirs.
fn exchange(lane: u32, to_left: u32, to_right: u32, wall: u32) -> vec2<u32> {
    post(lane, vec2(to_left, to_right));
    return vec2(posted(lane - 1u, wall).y, posted(lane + 1u, wall).x);
}

// A *summary* of a stretch of the row has, in its low half, the chains that carry out of it by
// themselves, and in its high half those that do if they are carried into.
fn flow_summary(stream: Stream) -> u32 {
    return flow_of(stream, 0u, true).carry | (flow_of(stream, ~0u, true).carry << 16u);
}

// The summaries of two stretches as one, where the carry passes through `far` first.
fn joined(near: vec2<u32>, far: vec2<u32>) -> vec2<u32> {
    return ((near & vec2(0xffffu)) * 0x10001u) | (((near >> vec2(16u)) * 0x10001u) & far);
}

// The carries into a lane from the left and from the right, by a parallel prefix over all lanes.
fn carries_into(lane: u32, rightward: u32, leftward: u32) -> vec2<u32> {
    var summary = vec2(rightward, leftward);
    for (var stride = 1u; stride < LANES; stride *= 4u) {
        post(lane, summary);
        for (var far = stride; far < 4u * stride; far += stride) {
            summary = joined(summary, vec2(posted(lane - far, 0u).x, posted(lane + far, 0u).y));
        }
    }
    return exchange(lane, summary.y, summary.x, 0u) & vec2(0xffffu);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) member: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        shared_turn = turn_of(member.x);
        atomicStore(&band_was_busy, 0u);
    }
    let turn = workgroupUniformLoad(&shared_turn);
    if !turn.is_awake {
        return;
    }
    let exists = lane < shape.columns;
    var stored_below = load_pair(lane, turn.first_row, exists).below;
    var below = stored_below;
    var tally: Tally;
    var busy = 0u;
    for (var y = turn.first_row; y < turn.end_row; y++) {
        let draws = draws_of(shape.seed, turn.step, y);
        let loaded = Pair(load_pair(lane, y, exists).row, below);
        let edges = exchange(lane, edge_at(loaded, 0u), edge_at(loaded, 31u), WALL_EDGE);
        let met = meet(loaded, edges.x, edges.y, draws, lane);

        let line = line_of(met.pair, draws);
        let cells = exchange(lane, cell_at(line.word, 0u), cell_at(line.word, 31u), WALL);
        let right_stream = stream_of(line, cells.x, true, draws, lane);
        let left_stream = stream_of(line, cells.y, false, draws, lane);
        let flow_carries = carries_into(lane, flow_summary(right_stream), flow_summary(left_stream));
        let to_right = flow_of(right_stream, flow_carries.x, true);
        let to_left = flow_of(left_stream, flow_carries.y, false);
        let flow = after_flow(met.pair.below, line, to_right, to_left, cells.x, cells.y, draws);
        let pair = Pair(met.pair.row, flow.below);

        let rightward = scans_rightward(draws.key);
        let grains = grains_of(pair, draws, lane);
        let own_ends = vec2(end_at(pair.row, grains, 0u, rightward), end_at(pair.row, grains, 31u, rightward));
        let left_and_right = select(own_ends.yx, own_ends, rightward);
        let next_ends = exchange(lane, left_and_right.x, left_and_right.y, 0u);
        let ends = select(next_ends.yx, next_ends, rightward);
        let slid = carries(slide_chain(grains, ends.x, ends.y), vec4(0u, 1u, 0u, 0u)) >> vec4(31u);
        let slides = slid.x | (slid.y << 16u);
        let slide_carries = carries_into(lane, slides, slides);
        let fallen = fall(pair, grains, ends.x, ends.y, select(slide_carries.y, slide_carries.x, rightward), rightward);

        store_word(lane, y - 1u, fallen.pair.below, stored_below);
        stored_below = loaded.row;
        below = fallen.pair.row;
        tally = tally_fall(tally_meeting(tally, met), pair.row, fallen.movers);
        busy |= met.busy | flow.busy | fallen.movers;
    }
    store_word(lane, turn.end_row - 1u, below, stored_below);
    if exists {
        report_turn(turn, tally, busy != 0u);
    }
    if busy != 0u && atomicOr(&band_was_busy, 1u) == 0u {
        band_state[turn.band + 1u] = turn.step + 1u;
    }
}
