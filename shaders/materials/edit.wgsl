// Edits and counts. Twin of `MaterialField::edit` in src/sand/materials/edit.rs.

// What an edit holds for a pixel, if not a cell.
const KEEP = 0xffffu;
const LET_GO = 0xfffeu;
// Not the code of any material.
const MIXED = 32u;

// The edit's pixels, two to a word, row by row from the bottom. They take the place of
// `row_tiles`, which `edit` does not use.
@group(0) @binding(3) var<storage, read_write> edit_cells: array<u32>;

fn material_of(cell: u32) -> u32 {
    return select(cell & 31u, SAND + ((cell >> 10u) & 1u), cell >= 2048u);
}

// An invocation takes one word of the area.
@compute @workgroup_size(8, 8)
fn edit(@builtin(global_invocation_id) place: vec3<u32>) {
    let column = shape.area.x / 32u + place.x;
    let y = shape.area.y + place.y;
    if 32u * column >= shape.area.z || y >= shape.area.w {
        return;
    }
    let old = load_word(column, y);
    var word = old;
    for (var x = max(32u * column, shape.area.x); x < min(32u * column + 32u, shape.area.z); x++) {
        let index = place.y * (shape.area.z - shape.area.x) + x - shape.area.x;
        let wanted = (edit_cells[index / 2u] >> (16u * (index & 1u))) & 0xffffu;
        let cell = cell_at(old, x & 31u);
        let gives_way = wanted != KEEP && ((shape.replaces >> material_of(cell)) & 1u) == 1u;
        word = overlay(word, word_of(select(wanted, cell & ~1024u, wanted == LET_GO)), u32(gives_way) << (x & 31u));
    }
    store_word(column, y, word, old);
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
