// Edits and counts. Twin of `MaterialField::apply` in src/sand/materials/edit.rs.

// Not the code of any material.
const MIXED = 32u;

fn material_of(cell: u32) -> u32 {
    return select(cell & 31u, SAND + ((cell >> 10u) & 1u), cell >= 2048u);
}

fn choose(if_clear: vec4<u32>, if_set: vec4<u32>, plane: u32) -> vec4<u32> {
    return (if_clear & vec4(~plane)) | (if_set & vec4(plane));
}

fn choose_of_eight(kinds: u32, plane: u32) -> vec4<u32> {
    return choose(fill_bits(vec4(kinds) >> vec4(0u, 1u, 2u, 3u)), fill_bits(vec4(kinds) >> vec4(4u, 5u, 6u, 7u)), plane);
}

// The pixels whose code is the number of a set bit of `kinds`.
fn pixels_in_set(code: Code, kinds: u32) -> u32 {
    let low = choose(choose_of_eight(kinds, code.low.z), choose_of_eight(kinds >> 8u, code.low.z), code.low.w);
    let high = choose(choose_of_eight(kinds >> 16u, code.low.z), choose_of_eight(kinds >> 24u, code.low.z), code.low.w);
    let four = choose(low, high, code.top);
    let two = choose(four.xyxy, four.zwzw, code.low.y);
    return choose(two.xxxx, two.yyyy, code.low.x).x;
}

// An invocation takes one row.
@compute @workgroup_size(32)
fn apply_runs(@builtin(global_invocation_id) id: vec3<u32>) {
    if !begins_a_row(id.x) {
        return;
    }
    let y = edit.runs[id.x].y;
    var changed = 0u;
    for (var index = id.x; is_in_row(index, y); index++) {
        let run = edit.runs[index];
        for (var column = run.left / 32u; 32u * column < run.right; column++) {
            let old = load_word(column, y);
            var wanted = word_of(run.cell);
            if edit.releases == 1u {
                wanted = old;
                wanted.high.z = 0u;
            }
            let from_left_edge = ~0u << (max(run.left, 32u * column) & 31u);
            let to_right_edge = ~0u >> (32u * column + 32u - min(run.right, 32u * column + 32u));
            let differs = any_plane((old.low ^ wanted.low) | (old.middle ^ wanted.middle) | (old.high ^ wanted.high));
            let mask = from_left_edge & to_right_edge & differs & pixels_in_set(code_of(old), edit.replaces[0].x);
            store_word(column, y, overlay(old, wanted, mask), old);
            changed += countOneBits(mask);
        }
    }
    atomicAdd(&status.edited, changed);
}

// The code of the one material that fills both words and does nothing by itself, or else MIXED.
fn inert_filling(pair: Pair) -> u32 {
    let cell = cell_at(pair.row, 0u);
    let masks = masks_of(code_of(pair.row));
    let alike = same_material(pair.row, word_of(cell)) & same_material(pair.row, pair.below);
    return select(MIXED, material_of(cell), (alike & ~masks.decaying & ~masks.source) == ~0u);
}

// An invocation takes one row of the area or the row above it, and wakes its tiles there. The inside
// of a lake, a dune or the sky stays asleep.
@compute @workgroup_size(64)
fn wake(@builtin(global_invocation_id) place: vec3<u32>) {
    let y = shape.area.y + place.x;
    if y > shape.area.w || y >= shape.height {
        return;
    }
    var stirred = vec4(0u);
    var wet = vec4(0u);
    var column = shape.area.x / 32u;
    var behind = inert_filling(load_pair(column - 1u, y, column > 0u));
    // One word further, for the seam at the area's right edge.
    for (; 32u * column < shape.area.z + 32u; column++) {
        let pair = load_pair(column, y, column < shape.columns);
        let filling = inert_filling(pair);
        stirred |= tiles_near(column, select(u32(filling != behind), ~0u, filling == MIXED));
        wet |= tiles_near(column, masks_of(code_of(pair.below)).liquids);
        behind = filling;
    }
    row_tiles[y].lately |= stirred;
    row_tiles[y].recently |= stirred;
    row_tiles[y].wet |= wet;
    if place.x == 0u || y % BAND_ROWS == 0u {
        band_state[y / BAND_ROWS + 1u] = shape.step;
    }
}

// An invocation counts one material in one band's worth of the region's rows.
@compute @workgroup_size(32)
fn count(@builtin(workgroup_id) band: vec3<u32>, @builtin(local_invocation_index) material: u32) {
    let wanted = word_of(material);
    let first_row = shape.area.y + band.x * BAND_ROWS;
    var total = 0u;
    for (var y = first_row; y < min(first_row + BAND_ROWS, shape.area.w); y++) {
        for (var column = shape.area.x / 32u; 32u * column < shape.area.z; column++) {
            let code = code_of(load_word(column, y));
            let from_left_edge = ~0u << (max(shape.area.x, 32u * column) & 31u);
            let to_right_edge = ~0u >> (32u * column + 32u - min(shape.area.z, 32u * column + 32u));
            let differs = any_plane(code.low ^ wanted.low) | (code.top ^ wanted.middle.x);
            total += countOneBits(~differs & from_left_edge & to_right_edge);
        }
    }
    if total != 0u {
        atomicAdd(&status.counts[32u * shape.first + material], total);
    }
}
