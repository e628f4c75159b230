// Each body of liquid moves pixels from its top to its lower openings. Twin of src/sand/materials/rule/pressure.rs.

// Shared with Rust.
const DIG_DEPTH = 64;
const NOZZLE_DEPTH = 4;
const SLOT_WORDS = 6u;

// The words of a slot. The last three say what it transfers, and the first of those is 0 if nothing.
const TALLY = 0u;
const TOP_BID = 1u;
const OPENING_BID = 2u;
const FROM = 3u;
const TO = 4u;
const SPEED = 5u;

fn slot_word(slot: u32, word: u32) -> u32 {
    return nodes_start() + MAX_RUNS * word_count() + SLOT_WORDS * (slot & (job.slot_count - 1u)) + word;
}

// The way from an opening to the liquid that feeds it: down, left, up or right.
fn side_step(side: u32) -> vec2<i32> {
    return unit(~side & 1u) * (i32(side & 2u) - 1);
}

struct Body {
    root: u32,
    head: i32,
    // The first of its slots, which also counts its tops.
    tally: u32,
}

fn is_in_body(place: vec2<i32>) -> bool {
    return ((stretches_in(vec2(place.x >> 5u, place.y)).wet >> u32(place.x & 31)) & 1u) == 1u;
}

fn body_at(place: vec2<i32>) -> Body {
    let root = root_of(node_at(stretches_in(vec2(place.x >> 5u, place.y)), u32(place.x & 31)));
    let word = tile_numbered(root / MAX_RUNS);
    var starts = stretches_in(word).starts;
    for (var skipped = 0u; skipped < root % MAX_RUNS; skipped++) {
        starts &= starts - 1u;
    }
    let name = (u32(word.y) << 13u) | (32u * u32(word.x) + firstTrailingBit(starts));
    return Body(root, i32(atomicLoad(&scratch[nodes_start() + root]) - ROOT), hash(name ^ stream(FOR_PRESSURE)));
}

fn slot_of(body: Body, draw: u32) -> u32 {
    return body.tally + (draw >> 8u) % (atomicLoad(&scratch[slot_word(body.tally, TALLY)]) / 3u + 1u);
}

fn scrambled(x: u32) -> u32 {
    return (x ^ stream(FOR_PRESSURE)) & 0x1fffu;
}

// Whether `wet` could flow into its neighbour.
fn is_open(wet: u32, other: u32) -> bool {
    return select(is_air(other), is_wet(other) && sinks_in(wet, other), is_under_liquid());
}

fn is_top(place: vec2<i32>) -> bool {
    let wet = particle_at(place);
    var is_reached = is_open(wet, particle_at(place + vec2(0, 1)));
    for (var side = 0u; side < 4u && is_held(wet) && !is_under_liquid(); side++) {
        is_reached = is_reached || is_air(particle_at(place + side_step(side)));
    }
    return is_reached;
}

// The pixels of a word's bodies that lie beside something else.
fn shore_of(share: Share) -> u32 {
    let word = word_of_share(share);
    let unlike = mask_of(word, UNLIKE_LEFT) | (mask_of(word, UNLIKE_LEFT) >> 1u) | (mask_of(word + vec2(1, 0), UNLIKE_LEFT) << 31u)
        | mask_of(word, UNLIKE_BELOW) | mask_of(word + vec2(0, 1), UNLIKE_BELOW);
    return select(0u, stretches_in(word).wet & unlike, share.exists);
}

@compute @workgroup_size(GROUP)
fn find_heads(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(WET_LIST, id.x);
    for (var shore = shore_of(share); shore != 0u; shore &= shore - 1u) {
        let place = TILE * share.tile + vec2(i32(firstTrailingBit(shore)), share.lane);
        if is_top(place) {
            let body = body_at(place);
            atomicMax(&scratch[nodes_start() + body.root], ROOT | u32(place.y));
            atomicAdd(&scratch[slot_word(body.tally, TALLY)], 1u);
        }
    }
}

// Of the sides that could feed an opening, the one that does.
fn feeding_side(place: vec2<i32>, draw: u32) -> u32 {
    var side = draw & 3u;
    for (var turn = 0; turn < 3; turn++) {
        let feeder = place + side_step(side);
        if is_in_body(feeder) && is_open(particle_at(feeder), particle_at(place)) {
            break;
        }
        side = (side + 3u - 2u * u32(bits(draw, 2u, 1u))) & 3u;
    }
    return side;
}

fn bid_for_opening(body: Body, place: vec2<i32>, side: u32) {
    var is_nozzle = false;
    for (var depth = 1; depth <= NOZZLE_DEPTH && !is_nozzle && !is_under_liquid(); depth++) {
        if !is_wet(particle_at(place + depth * side_step(side))) {
            break;
        }
        is_nozzle = fills_pipe(place + depth * side_step(side), side & 1u);
    }
    let below = particle_at(place - vec2(0, 1));
    let is_top_too = is_under_liquid() && is_open(particle_at(place), particle_at(place + vec2(0, 1)));
    if !(is_nozzle || is_solid(below) || is_grounded(below)) || is_top_too {
        return;
    }
    mark(place / TILE, true);
    let first_draw = draw_at(stream(FOR_PRESSURE), place);
    let draw = hash(first_draw);
    let friction = property(particle_at(place + side_step(side)), FRICTION);
    let slowness = select(8 + 4 * friction, 1 + friction / 4, is_nozzle || is_under_liquid());
    if bits(draw, 0u, 8u) * slowness < 256 && feeding_side(place, first_draw) == side {
        let rank = 0x80000000u | (u32(is_nozzle) << 28u) | ((0x1fffu - u32(place.y)) << 15u);
        atomicMax(&scratch[slot_word(slot_of(body, draw), OPENING_BID)], rank | (scrambled(u32(place.x)) << 2u) | side);
    }
}

// Each pixel of a shore bids as a top, and for the openings that it feeds.
@compute @workgroup_size(GROUP)
fn bid(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(WET_LIST, id.x);
    for (var shore = shore_of(share); shore != 0u; shore &= shore - 1u) {
        let place = TILE * share.tile + vec2(i32(firstTrailingBit(shore)), share.lane);
        let body = body_at(place);
        if is_top(place) {
            let slot = slot_of(body, draw_at(stream(FOR_PRESSURE), place));
            atomicMax(&scratch[slot_word(slot, TOP_BID)], 0x80000000u | (u32(place.y) << 13u) | scrambled(u32(place.x)));
        }
        for (var side = 0u; side < 4u; side++) {
            let opening = place - side_step(side);
            if body.head > opening.y && is_open(particle_at(place), particle_at(opening)) {
                bid_for_opening(body, opening, side);
            }
        }
    }
}

fn whole_root(value: i32) -> i32 {
    let root = i32(sqrt(f32(value)) + 0.5);
    return root - i32(root * root > value);
}

// Works out what the winners of each slot do, and changes no pixel yet. It leaves the slot ready for the next step.
@compute @workgroup_size(GROUP)
fn resolve(@builtin(global_invocation_id) id: vec3<u32>) {
    let top = atomicExchange(&scratch[slot_word(id.x, TOP_BID)], 0u);
    let opening = atomicExchange(&scratch[slot_word(id.x, OPENING_BID)], 0u);
    atomicStore(&scratch[slot_word(id.x, TALLY)], 0u);
    if top == 0u || opening == 0u {
        return;
    }
    var source = vec2(i32(scrambled(top)), bits(top, 13u, 13u));
    let goal = vec2(i32(scrambled(opening >> 2u)), 0x1fff - bits(opening, 15u, 13u));
    let back = side_step(opening & 3u);
    let body = body_at(goal + back);
    if body_at(source).root != body.root || 2 * source.y <= body.head + goal.y {
        return;
    }
    let feeder = particle_at(goal + back);
    let is_dug = !is_under_liquid() && is_air(particle_at(source + vec2(0, 1)));
    for (var y = source.y; y > max(source.y - DIG_DEPTH, goal.y) && is_dug; y--) {
        let particle = particle_at(vec2(source.x, y));
        if !is_wet(particle) || is_held(particle) {
            break;
        }
        if ((particle ^ feeder) & IDENTITY) == 0u {
            source.y = y;
            break;
        }
    }
    let jet = bits(opening, 28u, 1u) * whole_root(2 * SPEED_UNIT * (body.head - goal.y)) * 16 / (16 + property(feeder, FRICTION));
    let draw = draw_at(stream(FOR_PRESSURE), goal);
    let stray = either_side(draw, 3u) * (jet * (3 + bits(draw, 4u, 3u)) / 96);
    atomicStore(&scratch[slot_word(id.x, FROM)], joined(source));
    atomicStore(&scratch[slot_word(id.x, TO)], joined(goal));
    atomicStore(&scratch[slot_word(id.x, SPEED)], joined(back.yx * stray - back * jet));
}

@compute @workgroup_size(GROUP)
fn transfer(@builtin(global_invocation_id) id: vec3<u32>) {
    // A source is above its goal, so it is never the origin.
    let source = halves(atomicExchange(&scratch[slot_word(id.x, FROM)], 0u));
    if source.y == 0 {
        return;
    }
    let goal = halves(atomicLoad(&scratch[slot_word(id.x, TO)]));
    let speed = halves(atomicLoad(&scratch[slot_word(id.x, SPEED)]));
    let liquid = Site(particle_at(source), heat_at(source));
    let displaced = Site(particle_at(goal), heat_at(goal));
    set_particle(goal, with_flag(with_speed(with_speed(liquid.particle & IDENTITY, 0u, speed.x), 1u, speed.y), GROUNDED, all(speed == vec2(0))));
    set_particle(source, displaced.particle);
    change_heat(goal, displaced.heat, liquid.heat);
    change_heat(source, liquid.heat, displaced.heat);
    mark(source / TILE, false);
}
