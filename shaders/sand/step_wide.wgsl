// A step for hardware GPUs: a workgroup runs one step of one band, and each lane keeps one span in registers
// as the rows go up. A row costs two barriers, however far its grains shove one another.

// At least the spans of a row: 32, 64, 128 or 256.
override LANES: u32 = 256u;

var<workgroup> awake: array<u32, 16>;
var<workgroup> any_awake: u32;
var<workgroup> moved: array<atomic<u32>, 16>;
// These three are indexed by place in the scan. `ends` has a wall before and after the row.
var<workgroup> ends: array<u32, 258>;
var<workgroup> own_carry: array<u32, 256>;
// One bit for each span that hands on whatever carry it gets. Even and odd rows take a half each.
var<workgroup> relays: array<atomic<u32>, 16>;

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

// Also clears the workgroup's memory, which some drivers hand over dirty.
fn wake_band(band: u32, lane: u32) -> bool {
    if lane < 16u {
        var spans = 0u;
        if lane < shape.band_words {
            spans = awake_spans(lane, dirty_nearby(band, lane - 1u), dirty_nearby(band, lane), dirty_nearby(band, lane + 1u));
        }
        awake[lane] = spans;
        atomicStore(&moved[lane], 0u);
        atomicStore(&relays[lane], 0u);
    }
    workgroupBarrier();
    if lane == 0u {
        var spans = 0u;
        for (var word = 0u; word < shape.band_words; word++) {
            spans |= awake[word];
        }
        any_awake = spans;
        ends[0] = 0u;
        ends[LANES + 1u] = 0u;
    }
    return workgroupUniformLoad(&any_awake) != 0u;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let task = task_in_wave(waves.first_wave, group.x, group.x * waves.lag);
    if !task.exists {
        return;
    }
    if !wake_band(task.band, lane) {
        return;
    }
    let is_awake = (awake[lane / 16u] & tiles_of(lane, vec2(1u))) != 0u;
    let keys = step_key(waves.seed, task.step);

    // A sleeping lane touches none of the field, and shows its neighbours a wall.
    var below: vec4<u32>;
    var row: vec4<u32>;
    if is_awake {
        below = load_span(lane, task.first_row - 1u);
        row = load_span(lane, min(task.first_row, shape.height - 1u));
    }
    var below_lost_grains = false;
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
            if below_lost_grains || any(moves.below.xy != span.below.xy) {
                store_span(lane, y - 1u, orient(moves.below, rightward));
            }
            below = orient(moves.row, rightward);
            below_lost_grains = any(moves.movers != vec2(0u));
            movers |= select(moves.movers.yx, moves.movers, rightward);
            row = above;
        }
    }

    if below_lost_grains {
        store_span(lane, task.end_row - 1u, below);
    }
    if any(movers != vec2(0u)) {
        atomicOr(&moved[lane / 16u], tiles_of(lane, movers));
    }
    workgroupBarrier();
    if lane < shape.band_words {
        finish_tiles(task, lane, awake[lane], atomicLoad(&moved[lane]));
    }
}
