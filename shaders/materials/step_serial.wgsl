// The step for software adapters: one invocation walks a whole band, and visits only awake tiles.
//
// Each row takes two sweeps. The first goes against the scan direction: the pixels meet, and the
// flow's carries in that direction are noted. The second goes with it: liquid flows, and then
// everything falls. No sleeping pixel can take part in anything, so sleeping tiles count as wall.
//
// llvmpipe runs the body of every loop once even if no lane enters it, and once more to find that
// its condition has failed. So each loop here tests at its end.

const NO_COLUMN = 0x10000u;

var<private> tally: Tally;
// The tiles of the present row that were busy, and that have liquid under them.
var<private> busy_tiles: vec4<u32>;
var<private> wet_tiles: vec4<u32>;

// Walks the words of a row's awake tiles in one direction.
struct Cursor {
    // The tiles still to come, in the order of the walk.
    tiles: vec4<u32>,
    // The last word given, counted in the order of the walk.
    place: u32,
}

fn cursor_over(tiles: vec4<u32>, rightward: bool) -> Cursor {
    return Cursor(select(reverseBits(tiles.wzyx), tiles, rightward), ~0u);
}

fn next_column(cursor: ptr<function, Cursor>, rightward: bool) -> u32 {
    let tiles = (*cursor).tiles;
    let in_tile = (((*cursor).place + 1u) & ((1u << shape.tile_shift) - 1u)) != 0u;
    let part = select(select(select(3u, 2u, tiles.z != 0u), 1u, tiles.y != 0u), 0u, tiles.x != 0u);
    let is_part = vec4(part) == vec4(0u, 1u, 2u, 3u);
    let bits = any_plane(select(vec4(0u), tiles, is_part));
    let place = select((32u * part + firstTrailingBit(bits)) << shape.tile_shift, (*cursor).place + 1u, in_tile);
    let is_over = !in_tile && bits == 0u;
    (*cursor).tiles = select(tiles, tiles & (tiles - vec4(1u)), is_part & vec4(!in_tile));
    (*cursor).place = select(place, ~0u, is_over);
    return select(select((128u << shape.tile_shift) - 1u - place, place, rightward), NO_COLUMN, is_over);
}

fn note_index(turn: Turn, column: u32) -> u32 {
    return band_count() + 2u + turn.band * shape.columns + min(column, shape.columns - 1u);
}

fn are_adjacent(column: u32, next: u32, rightward: bool) -> bool {
    return next == select(column - 1u, column + 1u, rightward);
}

fn store_pair(column: u32, y: u32, pair: Pair, old: Pair) {
    store_word(column, y, pair.row, old.row);
    store_word(column, y - 1u, pair.below, old.below);
}

fn meet_row(turn: Turn, y: u32, draws: RowRandom, awake: vec4<u32>) {
    let rightward = !scans_rightward(draws.key);
    let first = select(31u, 0u, rightward);
    var cursor = cursor_over(awake, rightward);
    var column = next_column(&cursor, rightward);
    var pair = load_pair(column, y, column != NO_COLUMN);
    var behind = WALL_EDGE;
    // The cell of the flow's line behind the word, and the flow's carries 16 bits up.
    var note = WALL;
    loop {
        let next = next_column(&cursor, rightward);
        let following = load_pair(next, y, next != NO_COLUMN);
        let adjacent = are_adjacent(column, next, rightward);
        let ahead = select(WALL_EDGE, edge_at(following, first), adjacent);
        let met = meet(pair, select(ahead, behind, rightward), select(behind, ahead, rightward), draws, column);
        if column != NO_COLUMN {
            store_pair(column, y, met.pair, pair);
            band_state[note_index(turn, column)] = note;
            tally = tally_meeting(tally, met);
        }
        busy_tiles |= tiles_near(column, met.busy);

        let line = line_of(met.pair, draws);
        let carry = flow_of(stream_of(line, note, rightward, draws, column), note >> 16u, rightward).carry;
        note = select(WALL, cell_at(line.word, 31u - first) | (carry << 16u), adjacent);
        behind = select(WALL_EDGE, edge_at(pair, 31u - first), adjacent);
        pair = following;
        column = next;
        if column == NO_COLUMN {
            break;
        }
    }
}

fn move_row(turn: Turn, y: u32, draws: RowRandom, awake: vec4<u32>) {
    let rightward = scans_rightward(draws.key);
    var cursor = cursor_over(awake, rightward);
    // A word flows in one turn of the loop, and falls in the next.
    var column = NO_COLUMN;
    var pair = Pair(word_of(WALL), word_of(WALL));
    var grains: Grains;
    // The pixels of `pair` that the flow changed, and those that it might have drawn.
    var flowed = 0u;
    var could_flow = 0u;
    var flow_behind = WALL;
    var flow_carry = 0u;
    var behind = 0u;
    var carry = 0u;
    loop {
        let next = next_column(&cursor, rightward);
        let adjacent = are_adjacent(column, next, rightward);
        let loaded = load_pair(next, y, next != NO_COLUMN);
        let note = select(band_state[note_index(turn, next)], WALL, next == NO_COLUMN);
        let before = select(WALL, flow_behind, adjacent);
        let left = select(note, before, rightward);
        let right = select(before, note, rightward);
        let carried_on = select(0u, flow_carry, adjacent);
        let carried_back = note >> 16u;
        let line = line_of(loaded, draws);
        let to_right = flow_of(stream_of(line, left, true, draws, next), select(carried_back, carried_on, rightward), true);
        let to_left = flow_of(stream_of(line, right, false, draws, next), select(carried_on, carried_back, rightward), false);
        let flow = after_flow(loaded.below, line, to_right, to_left, left, right, draws);
        let following = Pair(loaded.row, flow.below);
        let following_grains = grains_of(following, draws, next);
        flow_behind = cell_at(line.word, select(0u, 31u, rightward));
        flow_carry = select(to_left.carry, to_right.carry, rightward);

        let ahead = select(0u, end_at(following.row, following_grains, 0u, rightward), adjacent);
        let fallen = fall(pair, grains, behind, ahead, carry, rightward);
        store_word(column, y, fallen.pair.row, pair.row);
        store_below(column, y - 1u, fallen.pair.below, pair.below, flowed);
        tally = tally_fall(tally, pair.row, fallen.movers);
        busy_tiles |= tiles_near(column, fallen.movers | fallen.landed | flowed | could_flow);
        wet_tiles |= tiles_near(column, masks_of(code_of(fallen.pair.below)).liquids);

        behind = select(0u, end_at(pair.row, grains, 31u, rightward), adjacent);
        carry = select(0u, fallen.carry, adjacent);
        flowed = flow.changed;
        could_flow = flow.busy;
        pair = following;
        grains = following_grains;
        column = next;
        if column == NO_COLUMN {
            break;
        }
    }
}

// Like `store_word`, for a word whose `flowed` pixels already differ from those in memory.
fn store_below(column: u32, y: u32, word: Word, old: Word, flowed: u32) {
    let is_stale = all_if(flowed != 0u);
    store_word(column, y, word, overlay(old, Word(~word.low, ~word.middle, old.high), is_stale));
}

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) member: vec3<u32>) {
    // llvmpipe gives each thread a run of workgroups. With the even ones first and the odd ones after,
    // threads share a field that is awake in only one half.
    let bands = min(shape.steps, shape.wave / 2u + 1u) - shape.first;
    let evens = (bands + 15u) / 16u;
    let place = member.x / 8u;
    let group = select(2u * (place - evens) + 1u, 2u * place, place < evens);
    let turn = turn_of(8u * group + member.x % 8u);
    if !turn.is_awake {
        return;
    }
    var y = turn.first_row;
    var under = select(vec4(0u), row_tiles[max(y, 1u) - 1u].recently, y > 0u);
    var was_busy = false;
    loop {
        let own = row_tiles[y];
        let stirred = under | own.recently | row_tiles[y + 1u].recently;
        // A change anywhere in a row can set liquid flowing anywhere else in it.
        let awake = stirred | (own.wet & vec4(all_if(any_plane(stirred) != 0u)));
        let draws = draws_of(shape.seed, turn.step, y);
        busy_tiles = vec4(0u);
        wet_tiles = own.wet & ~awake;
        meet_row(turn, y, draws, awake);
        move_row(turn, y, draws, awake);

        let begins_period = turn.step % QUIET_STEPS == 0u;
        under = select(own.recently, own.lately, begins_period) | busy_tiles;
        let lately = select(own.lately, vec4(0u), begins_period) | busy_tiles;
        if any_plane((lately ^ own.lately) | (under ^ own.recently) | (wet_tiles ^ own.wet)) != 0u {
            row_tiles[y] = RowTiles(lately, under, wet_tiles);
        }
        was_busy = was_busy || any_plane(busy_tiles) != 0u;
        y++;
        if y == turn.end_row {
            break;
        }
    }
    if was_busy {
        band_state[turn.band + 1u] = turn.step + 1u;
    }
    report_turn(turn, tally, was_busy);
}
