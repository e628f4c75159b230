// How creatures steer, which is part of a meeting. Twin of src/sand/materials/rule/creatures.rs.

fn roam(pair: Pair, axis: u32, pair_draw: u32) -> Pair {
    let both = vec2(pair.first.particle, pair.second.particle);
    let gaits = select(vec2(0u), vec2(traits_of(both.x), traits_of(both.y)) & vec2(CREATURE), vec2(is_loose(both.x), is_loose(both.y)));
    if all(gaits == vec2(0u)) {
        return pair;
    }
    is_busy = true;
    let is_second = gaits.x == 0u || (gaits.y != 0u && bits(pair_draw, 22u, 1u) == 1);
    var particle = select(both.x, both.y, is_second);
    let other = select(both.y, both.x, is_second);
    let gait = select(gaits.x, gaits.y, is_second);
    let walks = (gait & WALKS) != 0u;
    let flies = (gait & FLIES) != 0u;
    let toward = select(1, -1, is_second);
    let pace = property(particle, PACE);
    let draw = hash(pair_draw + 1u);

    let is_blocked = axis == 0u && !is_air(other);
    var heading = sign(speed_of(particle, 0u));
    if heading == 0 && is_blocked && walks && bits(draw, 0u, 6u) != 0 {
        heading = toward;
    } else if heading == 0 || bits(draw, 0u, 8u) == 0 {
        heading = either_side(draw, 8u);
    }
    let is_ahead = axis == 0u && heading == toward;
    let is_in_medium = ((gait & SWIMS) != 0u && is_liquid(other)) || ((gait & BURROWS) != 0u && is_heavy(other) && !is_liquid(other));
    let lunges = speed_of(particle, 1u) > 0 && bits(draw, 24u, 4u) == 0;
    let has_footing = walks && (is_grounded(particle) || is_blocked || lunges);

    if axis == 0u && (has_footing || is_in_medium || flies) {
        particle = with_speed(particle, 0u, pace * heading);
    }
    if (flies && axis == 1u && is_second && !is_air(other)) || (has_footing && is_blocked && is_ahead) {
        particle = with_speed(particle, 1u, pace);
    } else if flies && axis == 1u && bits(draw, 9u, 5u) == 0 {
        particle = with_speed(particle, 1u, either_side(draw, 14u) * (pace * bits(draw, 15u, 3u) / 8));
    }
    let first = Site(select(particle, other, is_second), pair.first.heat);
    let second = Site(select(other, particle, is_second), pair.second.heat);
    if is_in_medium && (is_ahead || axis == 1u) && bits(draw, 18u, 4u + 2u * axis) < pace {
        return Pair(second, first);
    }
    return Pair(first, second);
}
