// Neighbours trade heat, react and sink past each other. Twin of src/sand/materials/rule/meet.rs.

// Shared with Rust.
const MAX_HEAT = 32767;
const LUKEWARM = 8;
const SINKING_URGE = 16;
// What can happen to a pixel by itself. Each has an event for each of the 256 codes.
const CHANGE_COLD = 0u;
const CHANGE_HOT = 1u;
const CHANGE_BREAK = 2u;
const CHANGE_FIRST_DECAY = 3u;
const CHANGE_SECOND_DECAY = 4u;

// Twin of src/sand/materials/events.rs. Most invocations only read, since a step has few kinds of event.
fn note(event: u32) {
    if atomicLoad(&control.status.events[event]) != job.step + 1u {
        atomicStore(&control.status.events[event], job.step + 1u);
    }
}

fn temperature_of(site: Site) -> i32 {
    return min(max(site.heat, property(site.particle, WHEN_COLD)), property(site.particle, WHEN_HOT));
}

fn conduct(pair: Pair, draw: u32) -> Pair {
    let both = vec2(pair.first.particle, pair.second.particle);
    let temperatures = vec2(temperature_of(pair.first), temperature_of(pair.second));
    let is_free = (vec2(traits_of(both.x), traits_of(both.y)) & vec2(THERMOSTAT)) == vec2(0u);
    var heat = vec2(pair.first.heat, pair.second.heat);
    if any(both == vec2(0u)) {
        let own = vec2(both.y == 0u, both.y != 0u);
        let temperature = select(temperatures.y, temperatures.x, own.x);
        let cooling = property(both.x | both.y, COOLING);
        if abs(temperature) > LUKEWARM && cooling > 0 && select(is_free.y, is_free.x, own.x) {
            is_busy = true;
            heat = select(heat, clamp(heat - dithered(temperature * cooling, 12u, draw), vec2(-MAX_HEAT), vec2(MAX_HEAT)), own);
        }
    } else {
        let difference = temperatures.x - temperatures.y;
        let conductivity = min(property(both.x, CONDUCTIVITY), property(both.y, CONDUCTIVITY));
        let giver_and_taker = select(heat.yx, heat, difference > 0);
        let most = min(abs(difference) / 2, min(MAX_HEAT + giver_and_taker.x, MAX_HEAT - giver_and_taker.y));
        let flow = sign(difference) * min(dithered(abs(difference) * conductivity, 8u, draw), most);
        heat += select(vec2(0), vec2(-flow, flow), is_free);
        is_busy = is_busy || (most > 0 && conductivity > 0 && any(is_free));
    }
    return Pair(Site(both.x, heat.x), Site(both.y, heat.y));
}

// What a reaction makes of a pixel. Twin of `scattered` too.
fn product(site: Site, code: u32, scatter: i32, draw: u32) -> Site {
    var next = turned(site, code);
    if scatter > 0 && code_of(site.particle) != code && is_loose(next.particle) {
        let turn = vec2(bits(draw, 0u, 6u), 63 - bits(draw, 0u, 6u));
        let speed = scatter * (16 + bits(draw, 6u, 4u)) / 32 * turn * (128 - turn) / 4096;
        next.particle = with_speed(with_speed(next.particle, 0u, either_side(draw, 10u) * speed.x), 1u, either_side(draw, 11u) * speed.y);
    }
    return next;
}

fn react(pair: Pair, axis: u32, first_draw: u32) -> Pair {
    let starts = PAIR_STARTS + 256u * code_of(pair.first.particle) + code_of(pair.second.particle);
    var draw = first_draw;
    for (var outcome = OUTCOMES + 4u * table_word(starts); outcome < OUTCOMES + 4u * table_word(starts + 1u); outcome += 4u) {
        let met = (axis * VERTICAL) | select(0u, FIRST_LIVE, is_live(pair.first.particle)) | select(0u, SECOND_LIVE, is_live(pair.second.particle));
        if (table_word(outcome + 3u) & 0xffu & ~met) == 0u {
            is_busy = true;
            if (draw >> 16u) < table_word(outcome + 2u) {
                note(table_word(outcome + 3u) >> 16u);
                let scatter = bits(table_word(outcome + 3u), 8u, 8u);
                return Pair(product(pair.first, table_word(outcome), scatter, hash(draw)), product(pair.second, table_word(outcome + 1u), scatter, hash(draw)));
            }
            draw = hash(draw);
        }
    }
    return pair;
}

fn sink(pair: Pair, axis: u32, draw: u32) -> Pair {
    let both = vec2(pair.first.particle, pair.second.particle);
    if is_loose(both.x) && is_loose(both.y) {
        let way = select(1, -1, sinks_in(both.y, both.x));
        let heavy = select(both.x, both.y, way < 0);
        let light = select(both.y, both.x, way < 0);
        let weight = select(0, SINKING_URGE, axis == 1u && (is_grounded(light) || is_gas(light)));
        let urge = (speed_of(heavy, axis) - select(speed_of(light, axis), 0, is_gas(light)) - weight) * way;
        if urge > 0 && sinks_in(heavy, light) {
            is_busy = true;
            if bits(draw, 12u, 8u) * (urge + select(8 + 4 * property(light, FRICTION), 0, is_gas(light))) < urge * 256 {
                return Pair(pair.second, pair.first);
            }
        }
    }
    return pair;
}

// A drop that set in flight would hang in the air.
fn must_land(particle: u32, into: u32) -> bool {
    return is_heavy(particle) && !is_grounded(particle) && is_solid(word_of(into, FRESH));
}

// What happens to a pixel by itself: it changes state, breaks or decays, and its spark fades.
fn age(start: Site, place: vec2<i32>, draw: u32) -> Site {
    var site = start;
    let code = code_of(site.particle);
    var into = 256u;
    var cause = CHANGE_BREAK;
    for (var side = -1; side <= 1 && into == 256u; side += 2) {
        let change = select(WHEN_HOT, WHEN_COLD, side < 0);
        if (site.heat - number_of(code, change + 1u)) * side >= 0 && !must_land(site.particle, word_of(code, change + 2u)) {
            site.heat -= number_of(code, change + 1u) - number_of(code, change);
            into = word_of(code, change + select(2u, 3u, (draw & 3u) == 0u));
            cause = select(CHANGE_HOT, CHANGE_COLD, side < 0);
        }
    }
    if into == 256u && number_of(code, STRENGTH) > 0 && pressure_at(place) >= number_of(code, STRENGTH) {
        into = word_of(code, SHARDS);
    }
    let chances = vec2(word_of(code, DECAYS), word_of(code, DECAYS + 2u));
    is_busy = is_busy || into != 256u || chances.x + chances.y > 0u;
    if into == 256u {
        if is_solid(site.particle) {
            site = tick(site, place);
        }
        into = select(select(code, word_of(code, DECAYS + 3u), (draw & 0xffffu) < chances.y), word_of(code, DECAYS + 1u), (draw >> 16u) < chances.x);
        if into == code || must_land(site.particle, into) {
            return site;
        }
        cause = select(CHANGE_SECOND_DECAY, CHANGE_FIRST_DECAY, (draw >> 16u) < chances.x);
    }
    note(256u * cause + code);
    return turned(site, into);
}

// The corners are the lower left and right, and then the upper ones.
fn meet_block(place: vec2<i32>, draw: u32) {
    let old_particles = vec4(particle_at(place), particle_at(place + vec2(1, 0)), particle_at(place + vec2(0, 1)), particle_at(place + 1));
    if all(old_particles == vec4(0u)) {
        return;
    }
    let old_heat = vec4(heat_at(place), heat_at(place + vec2(1, 0)), heat_at(place + vec2(0, 1)), heat_at(place + 1));
    var block = old_particles;
    var heat = old_heat;
    // The pair that meets is always the first two, and the corners take turns there.
    for (var turn = 0u; turn < 4u; turn++) {
        var pair = Pair(Site(block.x, heat.x), Site(block.y, heat.y));
        if all(block.xy != vec2(OUTSIDE)) {
            let pair_draw = hash(draw + turn);
            pair = connect(conduct(pair, pair_draw), turn / 2u, pair_draw);
            pair = sink(roam(react(pair, turn / 2u, hash(~pair_draw)), turn / 2u, pair_draw), turn / 2u, pair_draw);
        }
        block = vec4(block.zw, pair.first.particle, pair.second.particle);
        heat = vec4(heat.zw, pair.first.heat, pair.second.heat);
        block = select(block, block.xzyw, (turn & 1u) == 1u);
        heat = select(heat, heat.xzyw, (turn & 1u) == 1u);
    }
    for (var corner = 0u; corner < 4u; corner++) {
        let at = place + vec2<i32>(vec2(corner & 1u, corner >> 1u));
        var site = Site(block[corner], heat[corner]);
        if site.particle != 0u {
            site = age(site, at, hash(draw + 4u + corner));
        }
        if site.particle != old_particles[corner] || site.heat != old_heat[corner] {
            is_busy = true;
            set_particle(at, site.particle);
            change_heat(at, old_heat[corner], site.heat);
        }
        block = select(block, vec4(site.particle), vec4(0u, 1u, 2u, 3u) == vec4(corner));
    }
    is_busy = take_portal_bids(block, place) || is_busy;
}

// The blocks of 2 x 2 pixels are a checkerboard that shifts in every step. An invocation takes eight of them.
@compute @workgroup_size(GROUP)
fn meet(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(AWAKE_LIST, id.x);
    let offset = i32(job.step & 1u);
    let key = stream(FOR_MEETING);
    for (var row = share.lane / 16; row < 16 && share.exists; row += 2) {
        let place = TILE * share.tile + 2 * vec2(share.lane % 16, row) - offset;
        meet_block(place, draw_at(key, place));
    }
    if is_busy {
        mark(share.tile, true);
    }
}
