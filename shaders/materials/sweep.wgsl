// Particles move along rows and columns. Twin of src/sand/materials/rule/sweep.rs.

// Shared with Rust.
const MAX_REACH = 4;
const DROP_SPEED = 12;
const HARD_HIT = 12;
const ELASTIC_HIT = 16;
const DRIFT = 8;
const PLUNGE = 32;
const FASTEST_FALL_IN_GAS = 48;

// The sweep moves things along `axis`, in the direction `way`.
var<private> axis: u32;
var<private> way: i32;
// The particle whose turn it is, and the one ahead of it.
var<private> mover: u32;
var<private> blocker: u32;

fn is_falling() -> bool {
    return axis == 1u && way < 0;
}

fn plunge(speed: i32) -> i32 {
    let gives = is_heavy(blocker) && !is_held(blocker) && (is_liquid(blocker) || speed_of(blocker, 1u) < 0);
    return select(0, speed + (abs(speed) >> select(4u, 3u, is_liquid(blocker))), gives && speed < -PLUNGE);
}

fn turn_aside(impact: i32, side: i32, draw: u32) {
    let aside = impact * bits(draw, 8u, 4u) / (16 + 2 * property(mover, FRICTION));
    if axis == 1u {
        mover = with_speed(mover, 0u, side * max(abs(speed_of(mover, 0u)), aside));
        if way < 0 && is_liquid(mover) && bits(draw, 12u, 3u) == 0 && aside > HARD_HIT {
            mover = with_speed(mover, 1u, aside / 2);
        }
    } else if (mover & EXPOSED) != 0u && aside > max(speed_of(mover, 1u), 0) {
        mover = with_speed(mover, 1u, aside);
    }
}

fn collide(draw: u32) {
    let is_fixed = !is_loose(blocker) || is_held(blocker);
    let lands = is_falling() && (is_fixed || is_grounded(blocker));
    let speed = speed_of(mover, axis);
    let ahead = select(speed_of(blocker, axis), 0, is_fixed || lands);
    let impact = (speed - ahead) * way;
    if impact <= 0 {
        return;
    }
    let across = speed_of(mover, 1u - axis);
    let side = select(either_side(draw, 1u), sign(across), abs(across) > DRIFT);
    var is_turned = false;
    if is_gas(mover) {
        mover = with_speed(with_speed(mover, axis, ahead), 1u - axis, across + side * (impact / 2));
    } else if is_gas(blocker) {
        blocker = with_speed(blocker, axis, speed);
        mover = select(mover, with_speed(mover, 1u, max(speed, -FASTEST_FALL_IN_GAS)), is_falling());
    } else if is_fixed || lands {
        let left_over = select(0, plunge(speed), lands);
        mover = with_speed(mover, axis, left_over) | select(0u, GROUNDED, lands);
        is_turned = left_over == 0 || is_liquid(mover);
    } else {
        let passed = select((impact + bits(draw, 0u, 1u)) / 2, impact - impact / 16, impact > ELASTIC_HIT);
        blocker = with_speed(blocker, axis, ahead + passed * way);
        mover = with_speed(mover, axis, speed - passed * way);
        is_turned = axis == 0u;
    }
    if is_turned && impact > HARD_HIT {
        turn_aside(impact, side, draw);
    }
}

// Moves the loose `mover` toward `blocker`, which is `gap` empty pixels ahead. Returns how far it goes.
fn travel(gap: i32, draw: u32) -> i32 {
    if is_held(mover) {
        mover |= select(0u, GROUNDED, is_falling());
        return 0;
    }
    if is_falling() && is_grounded(mover) {
        let rise = speed_of(mover, 1u);
        if (!is_loose(blocker) || is_grounded(blocker) || is_gas(blocker)) && gap <= MAX_REACH {
            mover = with_speed(mover, 1u, select(plunge(rise), rise - 1, rise > 0));
            return gap;
        }
        mover = with_speed(mover & ~GROUNDED, 1u, select(min(rise, -DROP_SPEED), rise, rise > 0));
    }
    let speed = speed_of(mover, axis) * way;
    if speed <= 0 {
        return 0;
    }
    mover &= ~select(0u, GROUNDED, axis == 1u && way > 0 && gap > 0);
    let reach = (speed + i32(reverseBits(job.step) >> 27u)) / SPEED_UNIT;
    if reach >= gap {
        collide(draw);
    }
    return min(reach, gap);
}

// An invocation takes a line. Turns 0 and 1 sweep the rows, in an order that each draws for itself, turn 2 sweeps
// upward and turn 3 downward. Lines have nothing to trade, and each skips its sleeping tiles.
@compute @workgroup_size(TILE)
fn sweep(@builtin(global_invocation_id) id: vec3<u32>) {
    axis = job.turn / 2u;
    let parity = select(1u, draw_at(stream(FOR_SCAN_PARITY), vec2(0, i32(id.x))), axis == 0u);
    way = either_side(parity ^ job.turn, 0u);
    let back = -way * unit(axis);
    let tiles = job.tiles[axis];
    let start = i32(id.x) * unit(1u - axis) + select(TILE * tiles - 1, 0, way < 0) * unit(axis);
    let key = stream(FOR_HITS + axis);
    // Places count from the start of the line. The one before `known_until` is the last that has been read.
    var blocked_at = 0;
    var known_until = -1;
    var has_changed = false;
    for (var first = 0; first < TILE * tiles; first += TILE) {
        let tile = (start + first * back) / TILE;
        // A whole pile drops at once, so a fall goes on up into tiles that were asleep.
        if !is_awake(tile) && !(has_changed && is_falling()) {
            continue;
        }
        if known_until != first {
            blocker = 0u;
            for (blocked_at = first; blocker == 0u && blocked_at > first - MAX_REACH - 2;) {
                blocked_at--;
                blocker = particle_at(start + blocked_at * back);
            }
        }
        known_until = first + TILE;
        var is_busy = false;
        for (var along = first; along < known_until; along++) {
            let place = start + along * back;
            let particle = particle_at(place);
            let old_blocker = blocker;
            mover = particle;
            var distance = 0;
            if is_loose(particle) {
                distance = travel(along - blocked_at - 1, draw_at(key, place));
            }
            has_changed = distance > 0 || mover != particle;
            if has_changed {
                is_busy = true;
                set_particle(place - distance * back, mover);
                if distance > 0 {
                    let heat = heat_at(place);
                    set_particle(place, 0u);
                    change_heat(place, heat, 0);
                    change_heat(place - distance * back, 0, heat);
                }
            }
            if blocker != old_blocker {
                set_particle(start + blocked_at * back, blocker);
            }
            blocker = select(blocker, mover, particle != 0u);
            blocked_at = select(blocked_at, along - distance, particle != 0u);
        }
        if is_busy {
            mark(tile, true);
        }
    }
}
