// Pressure and wind on cells of 4 x 4 pixels. Twin of src/sand/materials/rule/air.rs.
//
// The scratch memory begins with two words for each cell: its forecast winds, and its drive and ways.

// Shared with Rust.
const CELL_A_STEP = 4096;
const MAX_WIND = 12000;
const MAX_PRESSURE = 30000;

// `value / divisor`, rounded toward zero, which GLSL does not promise for a negative value.
fn part(value: i32, divisor: i32) -> i32 {
    return sign(value) * (abs(value) / divisor);
}

// An invocation takes two of a tile's cells.
fn cell_of(share: Share, turn: i32) -> vec2<i32> {
    return 8 * share.tile + vec2(share.lane % 8, share.lane / 8 + 4 * turn);
}

// The wind across one face after the wind `flow` has carried it along.
fn carried(cell: vec2<i32>, axis: u32, flow: vec2<i32>) -> i32 {
    let own = air_at(cell, 0)[axis];
    let upwind = vec2(air_at(cell - vec2(sign(flow.x), 0), 0)[axis], air_at(cell - vec2(0, sign(flow.y)), 0)[axis]);
    let shares = (upwind - own) * min(abs(flow), vec2(CELL_A_STEP / 4));
    return own + part(shares.x, CELL_A_STEP) + part(shares.y, CELL_A_STEP);
}

// Returns whether the cell is busy. No other cell reads its pressure in this pass.
fn forecast_cell(cell: vec2<i32>) -> bool {
    var puff = 0;
    var lift = 0;
    var blown = vec2(0);
    var clutter = 0;
    var solids = 0u;
    for (var index = 0; index < 16; index++) {
        let particle = particle_at(AIR_CELL * cell + vec2(index % AIR_CELL, index / AIR_CELL));
        if particle != 0u {
            let plunge = max(-speed_of(particle, 1u), 0) * select(3, 2, is_liquid(particle)) / 4;
            let blows = property(particle, BLOW);
            let puffs = property(particle, PUFF);
            puff += puffs + select(0, plunge, is_grounded(particle));
            lift += property(particle, LIFT);
            clutter += i32(is_heavy(particle));
            if blows != 0 && is_working(particle) {
                blown += blows * facing_of(particle);
            }
            solids |= u32((blows | puffs) == 0 && is_solid(particle)) << u32(index);
        }
    }
    let ways = dot(vec4<i32>((vec4(solids) & vec4(0x0ee0u, 0x6660u, 0x0770u, 0x0666u)) == vec4(0u)), vec4(1, 2, 4, 8));

    let own = air_at(cell, 0);
    let left = air_at(cell - vec2(1, 0), 0);
    let below = air_at(cell - vec2(0, 1), 0);
    let before = air_at(cell, 1).x;
    let is_vent = cell.x == 0 || any(cell == air_size() - 1);
    var pressure = before + puff - part(own.x - left.x + own.y - below.y, 2);
    pressure -= part(pressure, select(512, 2, is_vent)) + sign(pressure);
    pressure = select(clamp(pressure, -MAX_PRESSURE, MAX_PRESSURE), 0, ways == 0);

    let up_at_right = part(own.y + air_at(cell + vec2(1, 0), 0).y + below.y + air_at(cell + vec2(1, -1), 0).y, 4);
    let right_at_top = part(own.x + air_at(cell + vec2(0, 1), 0).x + left.x + air_at(cell + vec2(-1, 1), 0).x, 4);
    let draw = draw_at(step_key(~job.seed, job.step / 32u), cell >> vec2(2u));
    let gust = either_side(draw, 0u) * part(lift * bits(draw, 1u, 3u), 2);
    let wind = vec2(carried(cell, 0u, vec2(own.x, up_at_right)) + gust, carried(cell, 1u, vec2(right_at_top, own.y)) + lift) + blown;
    let drive = clamp(pressure + part(pressure - before, 8), -MAX_PRESSURE, MAX_PRESSURE);
    atomicStore(&scratch[air_index(cell)], joined(clamp(wind, vec2(-MAX_WIND), vec2(MAX_WIND))));
    atomicStore(&scratch[air_index(cell) + 1], joined(vec2(drive, ways | (clutter << 4u))));
    airs[air_index(cell) + 1] = joined(vec2(pressure, 0));
    return lift != 0 || pressure != before;
}

@compute @workgroup_size(GROUP)
fn forecast(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(AWAKE_LIST, id.x);
    for (var turn = 0; turn < 2 && share.exists; turn++) {
        if is_within(cell_of(share, turn), air_size()) && forecast_cell(cell_of(share, turn)) {
            mark(share.tile, true);
        }
    }
}

fn wind_across(cell: vec2<i32>, axis: u32) -> i32 {
    if !is_within(cell + unit(axis), air_size()) {
        return 0;
    }
    let own = halves(atomicLoad(&scratch[air_index(cell) + 1]));
    let other = halves(atomicLoad(&scratch[air_index(cell + unit(axis)) + 1]));
    let speed = halves(atomicLoad(&scratch[air_index(cell)]))[axis] + part((own.x - other.x) * 3, 8);
    let slowed = speed - part(speed * (2 + (own.y >> 4u) + (other.y >> 4u)), 512) - sign(speed);
    return clamp(slowed, -MAX_WIND, MAX_WIND) * ((own.y >> axis) & (other.y >> (2u + axis)) & 1);
}

@compute @workgroup_size(GROUP)
fn blow(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(AWAKE_LIST, id.x);
    for (var turn = 0; turn < 2 && share.exists; turn++) {
        let cell = cell_of(share, turn);
        if is_within(cell, air_size()) {
            let wind = joined(vec2(wind_across(cell, 0u), wind_across(cell, 1u)));
            if wind != airs[air_index(cell)] {
                airs[air_index(cell)] = wind;
                mark(share.tile, true);
            }
        }
    }
}
