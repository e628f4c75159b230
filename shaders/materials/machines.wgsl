// Sparks, sources and pumps, which are part of a meeting. Twin of src/sand/materials/rule/machines.rs.

// Shared with Rust.
const NEW_SPARK = 12u;
const FULL_POWER = 15u;
const PUMP_SPEED = 64;

// Two neighbours, the left or lower one first.
struct Pair {
    first: Site,
    second: Site,
}

// Whether something has changed, or only chance has kept it from changing.
var<private> is_busy: bool;

fn is_live(particle: u32) -> bool {
    return (traits_of(particle) & ALWAYS_LIVE) != 0u || (is_solid(particle) && spark_of(particle) > SPENT);
}

// Lets the first of `start` work on the second, which lies `toward` it. `before` are their particles as they met.
fn work_on(start: Pair, before: vec2<u32>, toward: vec2<i32>, draw: u32) -> Pair {
    var pair = start;
    let particle = before.x;
    let other = before.y;
    let traits = traits_of(particle);
    let is_same = code_of(particle) == code_of(other);
    let faces = all(facing_of(particle) == toward);

    var is_offered = is_live(other);
    if !is_same && (traits & GATE) != 0u && faces {
        is_offered = false;
    } else if !is_same && (traits_of(other) & GATE) != 0u {
        is_offered = is_solid(other) && all(facing_of(other) == -toward) && power_of(other) == 0u;
    }
    if is_offered && (property(particle, TAKES) & select(property(other, GIVES), -1, is_same)) != 0 && spark_of(particle) == 0u {
        pair.first.particle = with_charge(pair.first.particle, NEW_SPARK, select(0u, FULL_POWER, (traits & DEVICE) != 0u));
    }

    let load = carried_by(particle);
    if (traits & SOURCE) != 0u {
        if load != 0u && other == 0u {
            is_busy = true;
            if bits(draw, 20u, 2u) == 0 {
                pair.second = fresh_site(load);
            }
        } else if load == 0u && (is_loose(other) || is_same) {
            pair.first.particle = with_carried(pair.first.particle, select(carried_by(other), code_of(other), is_loose(other)));
        }
    } else if (traits & PUMP) != 0u && power_of(particle) > 0u {
        if load == 0u && is_liquid(other) && !faces {
            pair.first.particle = with_carried(pair.first.particle, code_of(other));
            pair.second = Site();
        } else if load != 0u && faces && is_same && carried_by(other) == 0u {
            pair.second.particle = with_carried(pair.second.particle, load);
            pair.first.particle = with_carried(pair.first.particle, 0u);
        } else if load != 0u && faces && other == 0u {
            pair.second = fresh_site(load);
            pair.second.particle = with_speed(pair.second.particle, u32(toward.y != 0), PUMP_SPEED * (toward.x + toward.y));
            pair.first.particle = with_carried(pair.first.particle, 0u);
        }
    }
    return pair;
}

fn connect(start: Pair, axis: u32, draw: u32) -> Pair {
    var pair = start;
    var before = vec2(pair.first.particle, pair.second.particle);
    for (var side = 1; side >= -1; side -= 2) {
        if is_solid(before.x) {
            pair = work_on(pair, before, side * unit(axis), draw);
        }
        pair = Pair(pair.second, pair.first);
        before = before.yx;
    }
    return pair;
}
