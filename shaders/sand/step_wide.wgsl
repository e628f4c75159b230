// The chain of the `wide` kernel: each workgroup takes one step up the field, behind the step before it.
// It runs the steps of a batch that step_guess.wgsl has left.

// A band's words of the tile bitmaps, as its lanes gather them.
var<workgroup> awake: array<atomic<u32>, 16>;
var<workgroup> moved: array<atomic<u32>, 16>;

fn keep_row(band: u32, span: u32, y: u32, pixels: vec4<u32>, has_changed: bool) {
    if has_changed {
        store_span(span, y, pixels);
    }
}

// Returns the tiles that a grain left.
fn run_band(task: BandTask, lane: u32, is_awake: bool) -> u32 {
    let outcome = run_rows(task, waves.seed, lane, is_awake, vec2(0u), true);
    keep_row(task.band, lane, task.end_row - 1u, outcome.top, any(outcome.vacated != vec2(0u)));
    if is_awake {
        atomicOr(&awake[lane / 16u], tiles_of(lane, vec2(1u)));
        atomicOr(&moved[lane / 16u], outcome.moved << ((lane & 15u) * 2u));
    }
    workgroupBarrier();
    if lane < shape.band_words {
        finish_tiles(task, lane, atomicExchange(&awake[lane], 0u), atomicExchange(&moved[lane], 0u));
    }
    return outcome.moved;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    if lane < 16u {
        atomicStore(&awake[lane], 0u);
        atomicStore(&moved[lane], 0u);
    }
    if group.x == 0u && lane == 0u {
        add_up_last_dispatch(waves.slot);
    }
    let steps_done = from_first_lane(lane, waves.follows_guess * atomicLoad(&status.steps_agreed));
    var moved_below = 0u;
    var rows = 0u;
    for (var wave = waves.first_wave; wave < waves.end_wave; wave++) {
        let task = task_in_wave(wave, steps_done + group.x, group.x * waves.lag);
        if task.exists {
            // Later in the dispatch the band below is this workgroup's, and its bits may not be visible yet.
            if wave == waves.first_wave {
                moved_below = dirty_tiles(lane, task.band - 1u);
            }
            let is_awake = is_woken(lane, moved_below | dirty_tiles(lane, task.band) | dirty_tiles(lane, task.band + 1u));
            moved_below = 0u;
            if in_any_lane(lane, is_awake) {
                moved_below = run_band(task, lane, is_awake);
                rows += task.end_row - task.first_row;
            }
        }
    }
    if lane == 0u {
        count_rows(waves.slot, rows);
    }
}
