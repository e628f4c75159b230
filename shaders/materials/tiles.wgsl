// Which tiles a step visits, and the passes that are not part of the rule. Twin of src/sand/materials/cpu/sleep.rs.

// Shared with Rust.
const LOUD_PUFF = 100;
const QUIET_STEPS = 8u;

fn marks_of(number: u32) -> u32 {
    return (tile_word(MARKS, number / 16u) >> (2u * (number % 16u))) & 3u;
}

// Returns the place in the list.
fn add_to(list: u32, number: u32) -> u32 {
    let index = atomicAdd(&control.status.listed[list - AWAKE_LIST], 1u);
    set_tile_word(list, index, number);
    return index;
}

// A tile is awake while it or one beside it is dirty. Turn 0 only notes that, turn 1 lists those tiles, and
// turn 2 also lists all that may be wet. The lists have been emptied.
@compute @workgroup_size(GROUP)
fn plan(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < 6u && id.x % 3u != 0u {
        atomicStore(&control.status.workgroups[id.x], 1u);
    }
    if id.x >= tile_count() {
        return;
    }
    var dirt = 0u;
    for (var index = 0; index < 9; index++) {
        let other = tile_number(clamp(tile_numbered(id.x) + vec2(index % 3, index / 3) - 1, vec2(0), job.tiles - 1));
        dirt |= marks_of(other) | tile_word(DIRTY_FOR, other);
    }
    set_tile_word(IS_AWAKE, id.x, dirt);
    if job.turn > 0u && dirt != 0u {
        atomicMax(&control.status.workgroups[0], add_to(AWAKE_LIST, id.x) / TILES_A_GROUP + 1u);
    }
    if job.turn == 2u && (dirt | tile_word(IS_WET, id.x)) != 0u {
        add_to(WET_LIST, id.x);
        if dirt != 0u {
            set_tile_word(IS_WET, id.x, 0u);
        }
    }
}

// Ends a step: reduces the bitmap to whether it was busy, and ages the tiles. An invocation takes one word.
@compute @workgroup_size(GROUP)
fn end_step(@builtin(global_invocation_id) id: vec3<u32>) {
    if 16u * id.x >= tile_count() {
        return;
    }
    let marks = atomicExchange(&control.tiles[MARKS + id.x], 0u);
    if (marks & 0xaaaaaaaau) != 0u {
        atomicStore(&control.status.busy_until, job.step + 1u);
    }
    if id.x == 0u {
        atomicAdd(&control.status.tiles_run, atomicLoad(&control.status.listed[0]));
    }
    for (var number = 16u * id.x; number < min(16u * id.x + 16u, tile_count()); number++) {
        let is_marked = ((marks >> (2u * (number % 16u))) & 3u) != 0u;
        set_tile_word(DIRTY_FOR, number, select(max(tile_word(DIRTY_FOR, number), 1u) - 1u, QUIET_STEPS, is_marked));
    }
}

// After a load, wakes each tile that holds anything or whose air is not calm.
@compute @workgroup_size(TILE)
fn wake_filled(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let tile = vec2<i32>(group.xy);
    var is_filled = false;
    for (var row = 0; row < TILE; row++) {
        let place = TILE * tile + vec2(i32(lane), row);
        let particle = particle_at(place);
        let cell = place >> vec2(AIR_SHIFT);
        is_filled = is_filled || (particle != 0u && particle != OUTSIDE) || any((air_at(cell, 0) | air_at(cell, 1)) != vec2(0));
    }
    if is_filled {
        mark(tile, false);
    }
}

// Adds the pixels of a region to its 256 counts, which are bound in place of the scratch memory. An invocation
// takes a column.
@compute @workgroup_size(GROUP)
fn count(@builtin(global_invocation_id) id: vec3<u32>) {
    let x = job.area.x + i32(id.x);
    if x >= job.area.z {
        return;
    }
    var code = 0u;
    var length = 0u;
    for (var y = job.area.y; y <= job.area.w; y++) {
        let next = select(code_of(particle_at(vec2(x, y))), 256u, y == job.area.w);
        if next != code {
            atomicAdd(&scratch[256u * job.turn + code], length);
            length = 0u;
        }
        code = next;
        length++;
    }
}

// Counts the rows of awake tiles in which each sound is made. `job.area.x` is the code of steam.
// Twin of `sounds_of` in src/sand/materials/report.rs.
@compute @workgroup_size(GROUP)
fn listen(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(AWAKE_LIST, id.x);
    if !share.exists {
        return;
    }
    var heard = 0u;
    var before = 0u;
    for (var x = 0; x < TILE; x++) {
        let particle = particle_at(TILE * share.tile + vec2(x, share.lane));
        heard |= select(0u, select(1u, 2u, is_liquid(particle)), is_heavy(particle) && is_restless(particle))
            | select(0u, 32u, is_solid(particle) && spark_of(particle) > 0u);
        if is_gas(particle) {
            let traits = traits_of(particle);
            heard |= select(select(0u, 4u, (traits & BORN_HOT) != 0u), 8u, property(particle, PUFF) >= LOUD_PUFF)
                | select(0u, 16u, i32(code_of(particle)) == job.area.x && is_liquid(before))
                | select(0u, 64u, (traits & ALWAYS_LIVE) != 0u);
        }
        before = particle;
    }
    for (; heard != 0u; heard &= heard - 1u) {
        atomicAdd(&control.status.sounds[firstTrailingBit(heard)], 1u);
    }
}
