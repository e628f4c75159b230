// Guess and repair, for the `wide` kernel. All that a band needs from the one below is which grains left
// that band's top row. So `draft` runs every band of a step at once on a guess of that, and then again, in
// further rounds, wherever the guess was wrong. The field does not change until `commit` finds that all agree.

// Mirrors `Round` in src/sand/gpu/guess.rs.
struct Round {
    seed: u32,
    step: u32,
    // The steps of the batch before this one.
    steps_before: u32,
    // 0 for the guess, and from 1 for the repairs and then the commit.
    round: u32,
    // Counts the rounds of the whole batch.
    serial: u32,
    slot: u32,
}

// Shared with Rust.
// The rows under a band that it runs first, in which a rough guess becomes a good one.
const RUN_UP = 8u;
// The lines of a band's draft. Each has a vec4 for every span.
const DRAFT_LINES = 36u;

// A draft begins with the rows from the one under the band to its top.
// Then `xy` is the guess that it ran on, `z` the tiles that a grain left, and `w` whether the span was awake.
const SUMMARY_LINE = TILE + 1u;
// Then `xy` is the grains that left its top row. A round reads one of two lines, and writes the other.
const VACATED_LINE = TILE + 2u;

@group(0) @binding(1) var<uniform> job: Round;
@group(0) @binding(5) var<storage, read_write> drafts: array<vec4<u32>>;

fn draft_index(band: u32, line: u32, span: u32) -> u32 {
    return (band * DRAFT_LINES + line) * shape.spans + span;
}

fn row_line(band: u32, y: u32) -> u32 {
    return y + 1u - band * TILE;
}

fn vacated_index(band: u32, round: u32, span: u32) -> u32 {
    return draft_index(band, VACATED_LINE + (round & 1u), span);
}

fn keep_row(band: u32, span: u32, y: u32, pixels: vec4<u32>, has_changed: bool) {
    drafts[draft_index(band, row_line(band, y), span)] = pixels;
}

// Once a step has not agreed, it and all after it are the chain's. Neither this answer nor the next is
// changed by what the dispatch that asks writes.
fn is_still_guessing() -> bool {
    return atomicLoad(&status.steps_agreed) >= job.steps_before;
}

fn last_round_changed_a_top_row() -> bool {
    return atomicLoad(&status.latest_change) + 1u >= job.serial;
}

// Under the run-up, every grain of a dirty tile is taken to leave, and no other.
fn rough_guess(band: u32, lane: u32, y: u32) -> vec2<u32> {
    let tiles = dirty_tiles(lane, band - 1u);
    if tiles == 0u {
        return vec2(0u);
    }
    return load_span(lane, y).xy * vec2(tiles & 1u, tiles >> 1u);
}

@compute @workgroup_size(LANES)
fn draft(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let band = group.x;
    let is_first_round = job.round == 0u;
    let is_needed = is_still_guessing() && (is_first_round || last_round_changed_a_top_row());
    if band == 0u && lane == 0u {
        add_up_last_dispatch(job.slot);
        if is_needed && is_first_round {
            atomicStore(&status.steps_agreed, job.steps_before);
            atomicStore(&status.latest_change, job.serial);
        }
    }
    if from_first_lane(lane, u32(is_needed)) == 0u {
        return;
    }

    let task = band_task(band, job.step);
    let is_in_field = lane < shape.spans;
    var guess = vec2(0u);
    var vacated_before = vec2(0u);
    var rows = 0u;
    if !is_first_round {
        var is_wrong = false;
        if is_in_field {
            vacated_before = drafts[vacated_index(band, job.round - 1u, lane)].xy;
            drafts[vacated_index(band, job.round, lane)] = vec4(vacated_before, 0u, 0u);
        }
        if is_in_field && band > 0u {
            guess = drafts[vacated_index(band - 1u, job.round - 1u, lane)].xy;
            is_wrong = any(guess != drafts[draft_index(band, SUMMARY_LINE, lane)].xy);
        }
        if !in_any_lane(lane, is_wrong) {
            return;
        }
    } else if band > 0u {
        let run_up = BandTask(true, band, job.step, task.first_row - RUN_UP, task.first_row);
        let is_awake = is_woken(lane, dirty_tiles(lane, band - 1u) | dirty_tiles(lane, band));
        if in_any_lane(lane, is_awake) {
            guess = run_rows(run_up, job.seed, lane, is_awake, rough_guess(band, lane, run_up.first_row - 1u), false).vacated;
            rows = RUN_UP;
        }
    }

    // The bitmap still holds the last step's bits, so the guess stands in for those of the band below.
    let is_awake = is_woken(lane, tiles_of(0u, guess) | dirty_tiles(lane, band) | dirty_tiles(lane, band + 1u));
    var outcome: Outcome;
    if in_any_lane(lane, is_awake) {
        outcome = run_rows(task, job.seed, lane, is_awake, guess, true);
        rows += task.end_row - task.first_row;
    }
    if is_in_field {
        keep_row(band, lane, task.end_row - 1u, outcome.top, true);
        drafts[draft_index(band, SUMMARY_LINE, lane)] = vec4(guess, outcome.moved, u32(is_awake));
        drafts[vacated_index(band, job.round, lane)] = vec4(outcome.vacated, 0u, 0u);
    }
    if !is_first_round && band + 1u < shape.bands && any(outcome.vacated != vacated_before) {
        atomicMax(&status.latest_change, job.serial);
    }
    if lane == 0u {
        count_rows(job.slot, rows);
    }
}

// A workgroup takes one word of a band's tile bitmap, which is 16 spans.
@compute @workgroup_size(16, 8)
fn commit(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) id: vec3<u32>) {
    if !is_still_guessing() || last_round_changed_a_top_row() {
        return;
    }
    let task = band_task(group.y, job.step);
    let span = 16u * group.x + id.x;
    if span < shape.spans && drafts[draft_index(task.band, SUMMARY_LINE, span)].w != 0u {
        // A top row belongs to the band above, which is awake wherever a grain left it.
        let end_row = task.end_row - u32(task.band + 1u < shape.bands);
        for (var y = task.first_row - 1u + id.y; y < end_row; y += 8u) {
            store_span(span, y, drafts[draft_index(task.band, row_line(task.band, y), span)]);
        }
    }
    if id.x != 0u || id.y != 0u {
        return;
    }
    var awake = 0u;
    var moved = 0u;
    for (var other = span; other < min(span + 16u, shape.spans); other++) {
        let summary = drafts[draft_index(task.band, SUMMARY_LINE, other)];
        awake |= tiles_of(other, summary.ww);
        moved |= summary.z << ((other & 15u) * 2u);
    }
    if awake != 0u {
        finish_tiles(task, group.x, awake, moved);
    }
    if group.x == 0u && group.y == 0u {
        atomicStore(&status.steps_agreed, job.steps_before + 1u);
    }
}
