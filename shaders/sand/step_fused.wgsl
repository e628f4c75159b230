// The step for hardware GPUs: one workgroup runs several successive steps at once. Each step is a
// member of the team, with a lane for each span, and follows two rows below the step before it. Rows
// pass from step to step through workgroup memory.
//
// The team climbs in segments of 32 iterations. In segment j, member k runs the rows from 32j - 2k.
// exchange_portable.wgsl or exchange_subgroup.wgsl supplies the entry point, and tells each lane about
// its neighbours in the row.

// At least `waves.members * row_lanes()`.
override LANES: u32 = 256u;

const NO_SEGMENT = 0xffffffffu;
// Stands for every row below and above the field.
const ALL_WALL = vec4(0u, 0u, 0xffffffffu, 0xffffffffu);

// The lowest segment ahead that has to run.
var<workgroup> candidate: atomic<u32>;
var<workgroup> chosen_segment: u32;

// One step of the team, and one span of its row.
struct Lane {
    index: u32,
    member: u32,
    span: u32,
    // Whether it has a step and a span at all, and whether its step is the team's last.
    is_live: bool,
    is_last: bool,
    step: u32,
}

// What a span needs from the others of its row before its grains can move.
struct Neighbours {
    span: Span,
    chain: Chain,
    behind: u32,
    ahead: u32,
    carry: u32,
}

fn load_row(lane: Lane, y: u32) -> vec4<u32> {
    if lane.is_live && y < shape.height {
        return load_span(lane.span, y);
    }
    return ALL_WALL;
}

fn store_row(lane: Lane, y: u32, pixels: vec4<u32>) {
    if lane.is_live && y < shape.height {
        store_span(lane.span, y, pixels);
    }
}

fn band_is_dirty(band: u32) -> bool {
    var dirty = 0u;
    for (var word = 0u; word < shape.band_words; word++) {
        dirty |= atomicLoad(&bitmaps[bitmap_index(DIRTY, min(band, shape.bands), word)]);
    }
    return dirty != 0u;
}

// A grain moves only after a move in the iteration before, or if it was already loose when the team
// began. So a segment has to run only if the one before ended in motion, or its band or the next is dirty.
fn find_segment(lane: Lane, first: u32, end: u32) -> u32 {
    storageBarrier();
    planes_barrier();
    workgroupBarrier();
    if atomicLoad(&candidate) != first {
        for (var segment = first + lane.index; segment < end; segment += LANES) {
            if band_is_dirty(segment) || band_is_dirty(segment + 1u) {
                atomicMin(&candidate, segment);
            }
        }
    }
    workgroupBarrier();
    if lane.index == 0u {
        chosen_segment = atomicExchange(&candidate, NO_SEGMENT);
    }
    return workgroupUniformLoad(&chosen_segment);
}

// The dirty bitmap keeps only the moves of the team's last step.
fn mark_movers(lane: Lane, band: u32, movers: vec2<u32>) {
    let tiles = tiles_of(lane.span, movers);
    if tiles != 0u {
        atomicOr(&bitmaps[bitmap_index(UNCOUNTED, band, lane.span / 16u)], tiles);
        atomicMax(&status.busy_until, lane.step + 1u);
        if lane.is_last {
            atomicOr(&bitmaps[bitmap_index(DIRTY, band, lane.span / 16u)], tiles);
        }
    }
}

// Rows below the floor wrap round to large numbers, and so count as outside the field.
fn run_segment(lane: Lane, segment: u32, iterations: u32) {
    let keys = step_key(waves.seed, lane.step);
    let first_row = segment * TILE - 2u * lane.member;
    var below = load_row(lane, first_row - 1u);
    incoming[incoming_slot(lane.index, 0u)] = load_row(lane, first_row);
    var movers = vec2(0u);
    for (var iteration = 0u; iteration < iterations; iteration++) {
        let y = first_row + iteration;
        let is_final = iteration + 1u == iterations;
        // Asked for before the barriers, so that the waits for memory and for the hashes overlap them.
        var above = ALL_WALL;
        if lane.member == 0u && !is_final {
            above = load_row(lane, y + 1u);
        }
        let key = row_key(keys, y);
        let rightward = scans_rightward(key);
        let near = exchange_with_neighbours(lane, iteration, below, span_coins(key, lane.span), rightward);

        if lane.is_live {
            let moves = move_grains(near.span, near.chain, near.behind, near.ahead, near.carry);
            let finished = orient(moves.below, rightward);
            below = orient(moves.row, rightward);
            if lane.is_last || is_final {
                store_row(lane, y - 1u, finished);
            } else {
                incoming[incoming_slot(lane.index + row_lanes(), iteration + 1u)] = finished;
            }
            if lane.member == 0u {
                incoming[incoming_slot(lane.index, iteration + 1u)] = above;
            }
            movers |= select(moves.movers.yx, moves.movers, rightward);
            if is_final || (y & 31u) == 31u {
                mark_movers(lane, y / TILE, movers);
                movers = vec2(0u);
            }
            if is_final && any(moves.movers != vec2(0u)) {
                atomicMin(&candidate, segment + 1u);
            }
        }
    }
    store_row(lane, first_row + iterations - 1u, below);
}

// Runs the segments from `first` to `limit` of one climb, with `members` steps from `first_step`.
fn climb(index: u32, first_step: u32, members: u32, first: u32, limit: u32) {
    let member = index / row_lanes();
    let span = index % row_lanes();
    let lane = Lane(index, member, span, member < members && span < shape.spans, member + 1u == members, first_step + member);
    let all_iterations = shape.height + 2u * (members - 1u);
    let segments = (all_iterations + TILE - 1u) / TILE;
    let end = min(limit, segments);
    if first >= end {
        return;
    }
    reset_exchange(index);
    if index == 0u {
        let was_moving = first > 0u && atomicLoad(&bitmaps[bitmap_index(IN_MOTION, first, 0u)]) != 0u;
        atomicStore(&candidate, select(NO_SEGMENT, first, was_moving));
    }
    var segment = first;
    loop {
        segment = find_segment(lane, segment, end);
        if segment >= end {
            break;
        }
        if segment < shape.bands && index < shape.band_words {
            atomicStore(&bitmaps[bitmap_index(DIRTY, segment, index)], 0u);
        }
        if segment < shape.bands && index == 0u {
            atomicAdd(&status.tiles_run, 2u * shape.spans * members);
        }
        storageBarrier();
        run_segment(lane, segment, min(TILE, all_iterations - segment * TILE));
        segment++;
    }
    // The climb goes on from here in the team's next dispatch.
    if index == 0u && end < segments {
        atomicStore(&bitmaps[bitmap_index(IN_MOTION, end, 0u)], u32(segment == end));
    }
}

// A wave is one segment. After the top, a team starts again at the floor with steps that nobody has taken.
fn run_team(team: u32, index: u32) {
    let delay = team * waves.lag;
    var wave = max(waves.first_wave, delay);
    while wave < waves.end_wave {
        let first = (wave - delay) % waves.period;
        let count = min(waves.end_wave - wave, waves.period - first);
        let step = (wave - delay) / waves.period * waves.all_members + team * waves.members;
        if step < waves.steps {
            climb(index, waves.first_step + step, min(waves.members, waves.steps - step), first, first + count);
        }
        wave += count;
    }
}
