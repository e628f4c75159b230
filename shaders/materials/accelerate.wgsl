// Weighing and acceleration. Twin of load.rs and accelerate.rs in src/sand/materials/rule/.

// Shared with Rust.
const MAX_DEPTH = 96u;
const MAX_GAP = 2u;
const GAP_SHIFT = 8u;
const ROOF_SHIFT = 10u;
const OF_LIQUID = 0x1000u;

const ONE_GAP = 1u << GAP_SHIFT;
const DEPTH_BITS = ONE_GAP - 1u;
const GAP_BITS = 3u << GAP_SHIFT;
const UNDER_SOLID = 1u << ROOF_SHIFT;
const UNDER_POWDER = 2u << ROOF_SHIFT;
const ROOF_BITS = 3u << ROOF_SHIFT;

// Shared with Rust.
const TIPPING_SPEED = 12;
const STATIC_FRICTION = 768;
const SPRAY_DEPTH = 5u;
const BREEZE = 14;
const WIND_UNITS = 32;

// The load of the next pixel down, which holds `particle`.
fn onto(above: u32, particle: u32) -> u32 {
    let depth = above & DEPTH_BITS;
    let weighs = is_heavy(particle) && (is_grounded(particle) || (above & (GAP_BITS | ROOF_BITS)) == UNDER_SOLID);
    let phase = select(0u, OF_LIQUID, is_liquid(particle));
    let new_pile = 1u | select(0u, UNDER_POWDER, is_liquid(particle));
    let piled = select(min(depth + 1u, MAX_DEPTH) | (above & ROOF_BITS), new_pile, depth > 0u && phase != (above & OF_LIQUID));
    let bridged = select(0u, above + ONE_GAP, depth > 0u && (above & GAP_BITS) < MAX_GAP * ONE_GAP);
    return select(select(bridged, piled | phase, weighs), UNDER_SOLID, is_solid(particle));
}

// Where the load that enters a band at column `x` is kept.
fn load_index(x: i32, band: i32) -> u32 {
    return u32(band * job.tiles.x * TILE + clamp(x, 0, job.tiles.x * TILE - 1));
}

// Renews the loads that enter the tiles, and wakes those that a change reaches. An invocation takes a column.
@compute @workgroup_size(TILE)
fn weigh(@builtin(global_invocation_id) id: vec3<u32>) {
    let x = i32(id.x);
    var has_changed = false;
    var load = 0u;
    for (var band = job.tiles.y - 1; band > 0; band--) {
        if has_changed || is_awake(vec2(x / TILE, band)) {
            load = select(tile_word(LOADS, load_index(x, band)), load, has_changed);
            for (var row = TILE - 1; row >= 0; row--) {
                load = onto(load, particle_at(vec2(x, TILE * band + row)));
            }
            has_changed = atomicExchange(&control.tiles[LOADS * tile_count() + load_index(x, band - 1)], load) != load;
            if has_changed {
                mark(vec2(x / TILE, band - 1), false);
            }
        }
    }
}

fn wind_at(place: vec2<i32>) -> vec2<i32> {
    let cell = place >> vec2(AIR_SHIFT);
    let near = vec2(air_at(cell - vec2(1, 0), 0).x, air_at(cell - vec2(0, 1), 0).y);
    let offset = 2 * (place & vec2(3));
    let sum = near * (7 - offset) + air_at(cell, 0) * (1 + offset);
    return sign(sum) * (abs(sum) / (8 * WIND_UNITS));
}

fn gives_way(particle: u32, other: u32) -> bool {
    return other == 0u || sinks_in(particle, other);
}

fn depth_beside(particle: u32, own: u32, other: u32, load: u32, is_lighter: bool) -> i32 {
    let is_alike = (((load ^ own) & OF_LIQUID) | ((load | own) & ROOF_BITS)) == 0u;
    let is_same_phase = ((other ^ particle) & PHASE_BITS) == 0u;
    let is_open = is_air(other) || (is_same_phase && !is_grounded(other));
    let is_parted = !is_liquid(particle) && is_liquid(other) && is_lighter;
    return i32(select(select(own, 0u, is_open || is_parted), load, is_alike && (is_open || is_same_phase)) & DEPTH_BITS);
}

// The sideways speed of the grounded particle in the middle of `row`.
fn slide(row: vec3<u32>, below: vec3<u32>, loads: vec3<u32>, pushed: i32, draw: u32) -> i32 {
    let particle = row.y;
    let friction = property(particle, FRICTION);
    let braking = 24 + 16 * friction + abs(pushed) * (1 + friction / 4);
    var speed = pushed - sign(pushed) * min(dithered(braking, 8u, draw >> 8u), abs(pushed));

    let is_lighter = vec2(gives_way(particle, row.x), gives_way(particle, row.z));
    let slope = depth_beside(particle, loads.y, row.x, loads.x, is_lighter.x) - depth_beside(particle, loads.y, row.z, loads.z, is_lighter.y);
    let depth = i32(loads.y & DEPTH_BITS);
    if abs(slope) >= select(3, 2, is_liquid(particle) || pushed != 0) {
        speed += sign(slope) * ((min(abs(slope), select(3 + depth / 16, 2 + depth / 6, is_liquid(particle))) + bits(draw, 0u, 1u)) / 2);
    }

    let is_edge = vec2(is_lighter.x && gives_way(particle, below.x), is_lighter.y && gives_way(particle, below.z));
    let side = select(i32(is_edge.y) - i32(is_edge.x), select(either_side(draw, 1u), sign(speed), speed != 0), all(is_edge));
    if side != 0 && speed * side >= 0 && speed * side < TIPPING_SPEED {
        return side * (TIPPING_SPEED + bits(draw, 16u, 3u));
    }
    return speed;
}

fn accelerated(place: vec2<i32>, row: vec3<u32>, below: vec3<u32>, loads: vec3<u32>, draw: u32) -> u32 {
    let particle = row.y;
    for (var axis = 0u; axis < 2u && is_liquid(particle) && (loads.y & ROOF_BITS) == UNDER_SOLID; axis++) {
        if fills_pipe(place, axis) {
            return (particle & (IDENTITY | GROUNDED)) | HELD;
        }
    }
    var speed = vec2(speed_of(particle, 0u), speed_of(particle, 1u));
    let second_draw = hash(draw);
    let wind = wind_at(place);
    let is_surface = is_liquid(particle) && is_grounded(particle) && (loads.y & DEPTH_BITS) <= SPRAY_DEPTH;
    if is_surface && abs(wind.x) > BREEZE {
        let torn = min(abs(wind.x), 20) * (6 + bits(draw, 24u, 3u)) / 4;
        let lift = select(1, torn, bits(second_draw, 20u, 3u) < abs(wind.x) - BREEZE);
        speed += vec2(sign(wind.x) * (lift / 3 + 1), lift);
    }
    var push = (wind - speed) * min(property(particle, DRAG) + (wind.x * wind.x + wind.y * wind.y) / 256, 512);
    push.y = select(push.y, max(push.y, 0), is_grounded(particle));
    if !is_grounded(particle) || max(abs(push.x), abs(push.y)) >= STATIC_FRICTION {
        speed += vec2(dithered(push.x, 10u, second_draw), dithered(push.y, 10u, second_draw >> 10u));
    }
    if is_grounded(particle) {
        speed.x = slide(row, below, loads, speed.x, draw);
    } else {
        let jitter = vec2(bits(draw, 1u, 5u), bits(draw, 7u, 5u)) * property(particle, JITTER) / 32;
        speed += vec2(either_side(draw, 0u), either_side(draw, 6u)) * jitter;
        speed.y -= dithered(property(particle, GRAVITY), 4u, draw >> 12u);
    }
    return with_speed(with_speed(with_flag(particle & ~HELD, EXPOSED, is_surface && speed.x != 0), 0u, speed.x), 1u, speed.y);
}

fn three_at(place: vec2<i32>) -> vec3<u32> {
    return vec3(particle_at(place - vec2(1, 0)), particle_at(place), particle_at(place + vec2(1, 0)));
}

// An invocation walks down a column of a tile. It reads only those bits of other pixels that this pass keeps.
@compute @workgroup_size(GROUP)
fn accelerate(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(AWAKE_LIST, id.x);
    if !share.exists {
        return;
    }
    let x = TILE * share.tile.x + share.lane;
    let band = share.tile.y;
    var loads = vec3(tile_word(LOADS, load_index(x - 1, band)), tile_word(LOADS, load_index(x, band)), tile_word(LOADS, load_index(x + 1, band)));
    var row = three_at(vec2(x, TILE * band + TILE - 1));
    let key = stream(FOR_ACCELERATION);
    var is_busy = false;
    for (var y = TILE * band + TILE - 1; y >= TILE * band; y--) {
        let below = three_at(vec2(x, y - 1));
        loads = vec3(onto(loads.x, row.x), onto(loads.y, row.y), onto(loads.z, row.z));
        if is_loose(row.y) {
            let next = accelerated(vec2(x, y), row, below, loads, draw_at(key, vec2(x, y)));
            is_busy = is_busy || next != row.y || is_restless(next);
            if next != row.y {
                set_particle(vec2(x, y), next);
            }
        }
        row = below;
    }
    if is_busy {
        mark(share.tile, true);
    }
}
