// Sparks, sensors, sources and pumps, which are part of a meeting. Twin of src/sand/materials/rule/machines.rs.

// Shared with Rust.
const NEW_SPARK = 12u;
const FULL_POWER = 15u;
const DELAY_IS_ON = 128u;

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
        let is_on = select(carried_by(other) >= DELAY_IS_ON, power_of(other) == 0u, property(other, DELAY) == 0);
        is_offered = is_solid(other) && all(facing_of(other) == -toward) && is_on;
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
    } else if (traits & PUMP) != 0u && is_working(particle) {
        let pace = property(particle, PACE);
        let has_its_phase = ((property(particle, CARRIES) >> ((other & PHASE_BITS) >> countTrailingZeros(PHASE_BITS))) & 1) == 1;
        let is_carried = is_loose(other) && has_its_phase && (pace > 0 || facing_of(particle).y <= 0 || is_gas(other));
        if load == 0u && is_carried && !faces {
            pair.first.particle = with_carried(pair.first.particle, code_of(other));
            if (traits & COPIES) == 0u {
                pair.second = Site();
            }
        } else if load != 0u && faces && is_same && carried_by(other) == 0u {
            pair.second.particle = with_carried(pair.second.particle, load);
            pair.first.particle = with_carried(pair.first.particle, 0u);
        } else if load != 0u && faces && other == 0u {
            pair.second = fresh_site(load);
            pair.second.particle = with_speed(pair.second.particle, u32(toward.y != 0), pace * (toward.x + toward.y));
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

fn pressure_at(place: vec2<i32>) -> i32 {
    let cell = place >> vec2(AIR_SHIFT);
    let across = max(air_at(cell - vec2(1, 0), 1).x, air_at(cell + vec2(1, 0), 1).x);
    return max(max(air_at(cell, 1).x, across), max(air_at(cell - vec2(0, 1), 1).x, air_at(cell + vec2(0, 1), 1).x));
}

// Takes a solid one step on.
fn tick(start: Site, place: vec2<i32>) -> Site {
    let fade = job.step & 1u;
    var site = Site(with_charge(start.particle, max(spark_of(start.particle), 1u) - 1u, max(power_of(start.particle), fade) - fade), start.heat);
    let code = code_of(site.particle);
    let traits = word_of(code, TRAITS);
    if (traits & DEVICE) != 0u {
        let has_power = power_of(site.particle) > 0u;
        if has_power && number_of(code, POWERED_HEAT) != 0 {
            site.heat = number_of(code, POWERED_HEAT);
        }
        let output = carried_by(site.particle) & DELAY_IS_ON;
        let timer = carried_by(site.particle) % DELAY_IS_ON;
        if word_of(code, DELAY) > 0u && (timer > 0u || has_power != (output != 0u)) {
            site.particle = with_carried(site.particle, select(output + timer + 1u, output ^ DELAY_IS_ON, timer + 1u >= word_of(code, DELAY)));
        }
    }
    if (traits & SENSOR) != 0u && spark_of(site.particle) == 0u && (site.heat >= number_of(code, TRIP_HEAT) || pressure_at(place) >= number_of(code, TRIP_PRESSURE)) {
        site.particle = with_charge(site.particle, NEW_SPARK, power_of(site.particle));
    }
    return site;
}
