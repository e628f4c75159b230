// Edits. Twin of `edited` in src/sand/materials/edit.rs.

// A workgroup takes a run.
@compute @workgroup_size(32)
fn apply_runs(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    if group.x >= edit.count {
        return;
    }
    let run = edit.runs[group.x];
    var changed = 0u;
    for (var x = run.left + lane; x < run.right; x += 32u) {
        let place = vec2<i32>(vec2(x, run.y));
        let old = Site(particle_at(place), heat_at(place));
        let code = code_of(old.particle);
        let cell = old.particle & select(IDENTITY, IDENTITY | 0xff000000u, (word_of(code, TRAITS) & SOURCE) != 0u);
        var next = Site(run.cell, property(run.cell, HEAT));
        if edit.releases == 1u {
            next = Site(cell, 0);
            if (cell & COLOURED) != 0u && !is_loose(cell) {
                next = turned(old, job.coloured.y);
            }
        }
        if next.particle != cell && ((edit.replaces[code / 128u][code / 32u % 4u] >> (code % 32u)) & 1u) == 1u {
            set_particle(place, next.particle);
            change_heat(place, old.heat, next.heat);
            mark(place / TILE, false);
            changed++;
        }
    }
    atomicAdd(&control.status.edited, changed);
}
