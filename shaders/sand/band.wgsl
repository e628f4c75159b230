// The rows of the `wide` kernel: a workgroup runs one step of one band, and each lane keeps one span in
// registers as the rows go up. A row costs two barriers, however far its grains shove one another.
//
// Within a dispatch no lane reads storage that another writes, so this kernel needs no coherent buffer.
// step_guess.wgsl or step_wide.wgsl supplies the entry point and `keep_row`.

// At least the spans of a row: 32, 64, 128 or 256.
override LANES: u32 = 256u;

var<workgroup> announced: u32;
var<workgroup> votes: atomic<u32>;
// The tiles that wake their neighbours, two bits for each lane, with nothing before and after the row.
var<workgroup> stirred: array<u32, 258>;
// These three are indexed by place in the scan. `ends` has a wall before and after the row.
var<workgroup> ends: array<u32, 258>;
var<workgroup> own_carry: array<u32, 256>;
// One bit for each span that hands on whatever carry it gets. Even and odd rows take a half each.
var<workgroup> relays: array<atomic<u32>, 16>;

// What a lane's span came to.
struct Outcome {
    // The top row, before anything falls into it, and the grains that left it.
    top: vec4<u32>,
    vacated: vec2<u32>,
    // The tiles that a grain left.
    moved: u32,
}

// The first lane's value, in a form on which a barrier may depend.
fn from_first_lane(lane: u32, value: u32) -> u32 {
    if lane == 0u {
        announced = value;
    }
    return workgroupUniformLoad(&announced);
}

fn in_any_lane(lane: u32, holds: bool) -> bool {
    if lane == 0u {
        atomicStore(&votes, 0u);
    }
    workgroupBarrier();
    if holds {
        atomicStore(&votes, 1u);
    }
    workgroupBarrier();
    return from_first_lane(lane, atomicLoad(&votes)) != 0u;
}

// The two tiles of a lane's span, as bits 0 and 1.
fn dirty_tiles(lane: u32, band: u32) -> u32 {
    if lane >= shape.spans {
        return 0u;
    }
    return (atomicLoad(&bitmaps[bitmap_index(DIRTY, band, lane / 16u)]) >> ((lane & 15u) * 2u)) & 3u;
}

// Whether any lane's `tiles` are in or beside this lane's span. A barrier must come before the next call.
fn is_woken(lane: u32, tiles: u32) -> bool {
    stirred[lane + 1u] = tiles;
    if lane == 0u {
        stirred[0] = 0u;
        stirred[LANES + 1u] = 0u;
    }
    workgroupBarrier();
    return lane < shape.spans && (tiles | (stirred[lane] & 2u) | (stirred[lane + 2u] & 1u)) != 0u;
}

// Carry look-ahead: the carry comes from the nearest span behind that does not merely relay it.
fn carry_into(place: u32, half: u32) -> u32 {
    var word = place / 32u;
    var sources = ~atomicLoad(&relays[half + word]) & ((1u << (place & 31u)) - 1u);
    while sources == 0u && word > 0u {
        word--;
        sources = ~atomicLoad(&relays[half + word]);
    }
    if sources == 0u {
        return 0u;
    }
    return own_carry[word * 32u + firstLeadingBit(sources)];
}

// Runs the rows of `task`, once the `vacated` grains have left the row under them. If it `keeps` them,
// `keep_row` gets each row but the top one. A barrier must come before the next call.
fn run_rows(task: BandTask, seed: u32, lane: u32, is_awake: bool, vacated: vec2<u32>, keeps: bool) -> Outcome {
    // Some drivers hand workgroup memory over dirty.
    if lane < 16u {
        atomicStore(&relays[lane], 0u);
    }
    if lane == 0u {
        ends[0] = 0u;
        ends[LANES + 1u] = 0u;
    }
    let keys = step_key(seed, task.step);

    // A sleeping lane touches none of the field, and shows its neighbours a wall.
    var below: vec4<u32>;
    var row: vec4<u32>;
    if is_awake {
        // With `~vacated.xyxy`, Chromium 156 on SwiftShader makes this zero wherever `vacated` is a constant zero.
        below = load_span(lane, task.first_row - 1u) & ~vec4(vacated, vacated);
        row = load_span(lane, min(task.first_row, shape.height - 1u));
    }
    var left_below = vacated;
    var movers = vec2(0u);

    for (var y = task.first_row; y < task.end_row; y++) {
        // Asked for early, so that the wait for memory overlaps this row's work.
        var above = row;
        if is_awake && y + 1u < task.end_row {
            above = load_span(lane, y + 1u);
        }
        let key = row_key(keys, y);
        let rightward = scans_rightward(key);
        let place = select(LANES - 1u - lane, lane, rightward);
        let half = (y & 1u) * 8u;
        var span: Span;
        var own_ends = 0u;
        if is_awake {
            span = scan_order(row, below, span_coins(key, lane), rightward);
            own_ends = ends_of(span);
        }
        ends[place + 1u] = own_ends;
        workgroupBarrier();

        let behind = ends[place];
        let ahead = ends[place + 2u];
        let chain = chain_of(span, behind, ahead);
        own_carry[place] = carries(chain, 0u).y >> 31u;
        if only_relays(chain) {
            atomicOr(&relays[half + place / 32u], 1u << (place & 31u));
        }
        if lane < 8u {
            atomicStore(&relays[8u - half + lane], 0u);
        }
        workgroupBarrier();

        if is_awake {
            let moves = move_grains(span, chain, behind, ahead, carry_into(place, half));
            if keeps {
                let has_changed = any(left_below != vec2(0u)) || any(moves.below.xy != span.below.xy);
                keep_row(task.band, lane, y - 1u, orient(moves.below, rightward), has_changed);
            }
            below = orient(moves.row, rightward);
            left_below = select(reverseBits(moves.movers.yx), moves.movers, rightward);
            movers |= left_below;
            row = above;
        }
    }
    return Outcome(below, left_below, tiles_of(0u, movers));
}

// Dispatches take turns at two slots. The first lane of each adds up what the dispatch before it left.
fn add_up_last_dispatch(slot: u32) {
    atomicAdd(&status.sequential_rows, atomicExchange(&status.dispatch_rows[1u - slot], 0u));
    atomicMax(&status.workgroups_at_once, atomicExchange(&status.dispatch_workgroups[1u - slot], 0u));
}

// A dispatch takes as long as the workgroup that ran the most rows.
fn count_rows(slot: u32, rows: u32) {
    if rows > 0u {
        atomicMax(&status.dispatch_rows[slot], rows);
        atomicAdd(&status.dispatch_workgroups[slot], 1u);
    }
}
