// The random stream. Twin of src/base/random.rs; stored games depend on these exact values.

// Shared with Rust.
const FIRST_MIX_FACTOR = 0x7feb352du;
const SECOND_MIX_FACTOR = 0x846ca68bu;

fn hash(value: u32) -> u32 {
    var v = value;
    v = (v ^ (v >> 16u)) * FIRST_MIX_FACTOR;
    v = (v ^ (v >> 15u)) * SECOND_MIX_FACTOR;
    return v ^ (v >> 16u);
}

fn step_key(seed: u32, step: u32) -> u32 {
    return hash(hash(seed) + step);
}

fn row_key(step_key: u32, y: u32) -> u32 {
    return hash(step_key + y);
}

fn scans_rightward(row_key: u32) -> bool {
    return (row_key & 1u) == 1u;
}

// The coins of the 32 pixels from x = 32 * word.
fn coins(row_key: u32, word: u32) -> u32 {
    return hash(row_key + 1u + word);
}
