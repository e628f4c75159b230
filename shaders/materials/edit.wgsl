// Edits. Twin of `edited` in src/sand/materials/edit.rs, and of forces.rs there.

// Shared with Rust.
const HEAT_UNITS = 8;
// The limits of heating and cooling, below and above the room.
const DEEPEST_COLD = 2344;
const HOTTEST = 31840;
// A unit of speed is this many of the wind's.
const GUST_UNITS = 32;
const PULL = 4;

fn forced(place: vec2<i32>, old: Site) -> Site {
    var next = old;
    let takes_heat = old.particle != 0u && property(old.particle, CONDUCTIVITY) > 0 && (traits_of(old.particle) & THERMOSTAT) == 0u;
    if edit.effect == HEATING && takes_heat {
        next.heat = clamp(old.heat + edit.amount.x * HEAT_UNITS, min(-DEEPEST_COLD, old.heat), max(HOTTEST, old.heat));
    }
    if (edit.effect == THROWING || edit.effect == PULLING) && is_loose(old.particle) && !is_held(old.particle) {
        let speed = select(edit.amount, (edit.amount - place) * PULL, edit.effect == PULLING);
        next.particle = with_speed(with_speed(old.particle, 0u, speed.x), 1u, speed.y);
    }
    return next;
}

// Returns whether the air has changed. Only a cell's first pixel writes it.
fn blow_cell(place: vec2<i32>, particle: u32) -> bool {
    let index = air_index(place >> vec2(AIR_SHIFT));
    let wind = joined(edit.amount * GUST_UNITS);
    if any((place & vec2(AIR_CELL - 1)) != vec2(0)) || is_solid(particle) || airs[index] == wind {
        return false;
    }
    airs[index] = wind;
    return true;
}

// What drawing a cell puts in a field. Twin of `Cell::particle`.
fn placed(cell: u32) -> u32 {
    let traits = word_of(cell & 255u, TRAITS);
    let pours = (traits & SOURCE) != 0u && is_loose(word_of(carried_by(cell), FRESH));
    let particle = word_of(cell & 255u, FRESH) | select(0u, cell & 0x300u, (traits & POINTS) != 0u);
    return select(with_carried(particle, select(0u, carried_by(cell), pours)), cell, (cell & COLOURED) != 0u);
}

// A workgroup takes a run.
@compute @workgroup_size(32)
fn apply_runs(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    if group.x >= edit.count {
        return;
    }
    let run = edit.runs[group.x];
    let paint = placed(run.cell);
    var changed = 0u;
    for (var x = run.left + lane; x < run.right; x += 32u) {
        let place = vec2<i32>(vec2(x, run.y));
        let old = Site(particle_at(place), heat_at(place));
        let code = code_of(old.particle);
        let cell = old.particle & select(IDENTITY, IDENTITY | 0xff000000u, (word_of(code, TRAITS) & SOURCE) != 0u);
        var next = Site(paint, property(paint, HEAT));
        if edit.effect == BRUSH && is_loose(paint) && cell != 0u {
            continue;
        }
        if ((edit.replaces[code / 128u][code / 32u % 4u] >> (code % 32u)) & 1u) == 0u {
            continue;
        }
        if edit.effect == RELEASE {
            next = Site(cell, 0);
            if (cell & COLOURED) != 0u && !is_loose(cell) {
                next = turned(old, job.coloured.y);
            }
        }
        var is_changed = next.particle != cell;
        if edit.effect >= HEATING {
            next = forced(place, old);
            is_changed = next.particle != old.particle || next.heat != old.heat;
        }
        if edit.effect == BLOWING {
            is_changed = blow_cell(place, old.particle);
        }
        if is_changed {
            set_particle(place, next.particle);
            change_heat(place, old.heat, next.heat);
            mark(place / TILE, false);
            changed++;
        }
    }
    atomicAdd(&control.status.edited, changed);
}
