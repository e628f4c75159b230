// Part of an edit, as stretches of rows. Twin of `Runs` in src/sand/engine/runs.rs.

// Shared with Rust.
const MAX_EDIT_RUNS = 1000u;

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
    // If it is 1, photos become sand of their own colour, and the runs' cells mean nothing.
    releases: u32,
    unused: vec2<u32>,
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
