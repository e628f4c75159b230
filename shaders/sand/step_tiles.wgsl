// The classic schedule, for comparison: one of four passes over a 2 x 2 checkerboard of tiles.
// One invocation runs one tile. Twin of `step_in_tiles` in src/sand/rule.rs.

// Mirrors `TilePass` in src/sand/gpu/jobs.rs.
struct TilePass {
    seed: u32,
    step: u32,
    first_column: u32,
    first_band: u32,
}

@group(0) @binding(1) var<uniform> job: TilePass;
// Two tiles of one pass each reach one end of the word between them, so all access is atomic.
@group(0) @binding(2) var<storage, read_write> planes: array<atomic<u32>>;

// Of the grain word. Its tint word is two further on.
fn word_index(column: u32, y: u32) -> u32 {
    return (y * shape.stride + column / 2u) * 4u + (column & 1u);
}

// (grain, tint), or wall beyond either side.
fn load_word(column: u32, y: u32) -> vec2<u32> {
    if column >= 2u * shape.spans {
        return vec2(0u, ~0u);
    }
    let index = word_index(column, y);
    return vec2(atomicLoad(&planes[index]), atomicLoad(&planes[index + 2u]));
}

fn flip_bits(column: u32, y: u32, bits: vec2<u32>) {
    if bits.x != 0u {
        let index = word_index(column, y);
        atomicXor(&planes[index], bits.x);
        atomicXor(&planes[index + 2u], bits.y);
    }
}

// The row code takes 64 pixels. Here they are the pixel left of the tile, the tile, and then the
// pixels right of it.
fn widen(left: vec2<u32>, middle: vec2<u32>, right: vec2<u32>) -> vec4<u32> {
    let low = (left >> vec2(31u)) | (middle << vec2(1u));
    let high = (middle >> vec2(31u)) | (right << vec2(1u));
    return vec4(low.x, high.x, low.y, high.y);
}

fn middle_of(span: vec4<u32>) -> vec2<u32> {
    return (span.xz >> vec2(1u)) | (span.yw << vec2(31u));
}

fn run_tile(column: u32, band: u32) -> bool {
    let keys = step_key(job.seed, job.step);
    let first_row = max(band * TILE, 1u);
    var below = load_word(column, first_row - 1u);
    var moved = false;
    for (var y = first_row; y < min((band + 1u) * TILE, shape.height); y++) {
        let key = row_key(keys, y);
        let rightward = scans_rightward(key);
        let own = load_word(column, y);
        // The neighbours' grains in this row wait for their own pass, so they are left out.
        let row = widen(vec2(0u), own, vec2(0u));
        let under = widen(load_word(column - 1u, y - 1u), below, load_word(column + 1u, y - 1u));
        let span = scan_order(row, under, widen(vec2(0u), vec2(coins(key, column)), vec2(0u)).xy, rightward);
        let moves = move_grains(span, chain_of(span, 0u, 0u), 0u, 0u, 0u);

        let landed = orient(moves.below, rightward) ^ under;
        flip_bits(column - 1u, y - 1u, landed.xz << vec2(31u));
        flip_bits(column, y - 1u, middle_of(landed));
        flip_bits(column + 1u, y - 1u, landed.yw >> vec2(1u));
        below = middle_of(orient(moves.row, rightward));
        flip_bits(column, y, below ^ own);
        moved |= below.x != own.x;
    }
    return moved;
}

// Here a dirty bit means that the tile is awake: each change sets the bits of all nine around it.
@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let column = job.first_column + 2u * id.x;
    let band = job.first_band + 2u * id.y;
    if column * TILE >= shape.width || band >= shape.bands {
        return;
    }
    let bit = 1u << (column & 31u);
    if (atomicAnd(&bitmaps[bitmap_index(DIRTY, band, column / 32u)], ~bit) & bit) == 0u {
        return;
    }
    atomicAdd(&status.tiles_run, 1u);
    if run_tile(column, band) {
        mark_tiles(band, column / 32u, bit);
        wake_around(column, band);
        atomicMax(&status.busy_until, job.step + 1u);
    }
}
