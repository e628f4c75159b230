// Part of an edit, as stretches of rows. Twin of `Runs` in src/sand/engine/runs.rs.

// Shared with Rust.
const MAX_EDIT_RUNS = 1000u;
// The tags of `Effect` there, other than 0 for plain paint. Recordings hold them, and have 2 for a pattern.
const RELEASE = 1u;
const BRUSH = 3u;
const HEATING = 4u;
const BLOWING = 5u;
const THROWING = 6u;
const PULLING = 7u;

// The pixels of row `y` with `left <= x < right`, and what they get. It lies in the field.
struct Run {
    y: u32,
    left: u32,
    right: u32,
    cell: u32,
}

struct Runs {
    // Bit n is set if pixels of kind n give way.
    replaces: array<vec4<u32>, 2>,
    count: u32,
    effect: u32,
    // The degrees, the speed or the point of an effect that has them.
    amount: vec2<i32>,
    // Sorted by row and then by column, with no overlap.
    runs: array<Run, MAX_EDIT_RUNS>,
}

@group(1) @binding(0) var<uniform> edit: Runs;

// Where pixels share words, one invocation must take all the runs of a row. It is that of the first.
fn begins_a_row(index: u32) -> bool {
    return index < edit.count && (index == 0u || edit.runs[max(index, 1u) - 1u].y != edit.runs[index].y);
}

fn is_in_row(index: u32, y: u32) -> bool {
    return index < edit.count && edit.runs[index].y == y;
}
