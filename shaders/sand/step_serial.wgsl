// The step for software adapters: one invocation walks a whole band, with no barrier, and the
// CPU's SIMD lanes each run a band of their own.

// Shared with Rust.
const SERIAL_LANES = 8u;

const NO_SPAN = 0x10000u;

var<private> awake: array<u32, 16>;
var<private> moved: array<u32, 16>;
// For each span, the grains that left the row before. Stores cost llvmpipe more than anything else,
// so a row is written only once, when the row above has fallen into it.
var<private> left_behind: array<vec2<u32>, 256>;

// Walks a row's awake spans in scan order. One flat loop, whatever the pattern of sleep, keeps
// the iterations within the bound that `WavePlan::serial` in src/sand/gpu/waves.rs counts on.
struct Cursor {
    // Words of `awake` still to come, and what is left of the present one, both in scan order.
    words: u32,
    spans: u32,
    word: u32,
}

fn next_span(cursor: ptr<function, Cursor>, rightward: bool) -> u32 {
    let mirror = select(15u, 0u, rightward);
    if (*cursor).spans == 0u && (*cursor).words != 0u {
        (*cursor).word = firstTrailingBit((*cursor).words) ^ mirror;
        (*cursor).words &= (*cursor).words - 1u;
        let spans = awake[(*cursor).word];
        (*cursor).spans = select(reverseBits(spans), spans, rightward) & 0x55555555u;
    }
    let spans = (*cursor).spans;
    (*cursor).spans &= spans - 1u;
    return select((*cursor).word * 16u + ((firstTrailingBit(spans) / 2u) ^ mirror), NO_SPAN, spans == 0u);
}

fn fetch_span(span: u32, y: u32, key: u32) -> Span {
    var row: vec4<u32>;
    var below: vec4<u32>;
    if span != NO_SPAN {
        row = load_span(span, y);
        below = load_span(span, y - 1u);
    }
    return scan_order(row, below & ~left_behind[span & 255u].xyxy, span_coins(key, span), scans_rightward(key));
}

fn run_row(y: u32, key: u32, awake_words: u32) {
    let rightward = scans_rightward(key);
    var cursor = Cursor(select(reverseBits(awake_words) >> 16u, awake_words, rightward), 0u, 0u);
    var here = next_span(&cursor, rightward);
    var span = fetch_span(here, y, key);
    var behind = 0u;
    var carry = 0u;
    loop {
        let next = next_span(&cursor, rightward);
        let following = fetch_span(next, y, key);
        // No grain enters a sleeping tile, so a gap between awake spans acts as a wall.
        let adjacent = next == select(here - 1u, here + 1u, rightward);
        let ahead = select(0u, ends_of(following), adjacent);
        let moves = move_grains(span, chain_of(span, behind, ahead), behind, ahead, carry);
        let movers = select(reverseBits(moves.movers.yx), moves.movers, rightward);
        if any(left_behind[here] != vec2(0u)) || any(moves.below.xy != span.below.xy) {
            store_span(here, y - 1u, orient(moves.below, rightward));
        }
        left_behind[here] = movers;
        moved[here / 16u] |= tiles_of(here, movers);
        behind = select(0u, ends_of(span), adjacent);
        carry = select(0u, moves.carry, adjacent);
        span = following;
        here = next;
        if here == NO_SPAN {
            break;
        }
    }
}

fn scan_band(task: BandTask, awake_words: u32) {
    let key = step_key(waves.seed, task.step);
    for (var y = task.first_row; y < task.end_row; y++) {
        run_row(y, row_key(key, y), awake_words);
    }
    var cursor = Cursor(awake_words, 0u, 0u);
    for (var span = next_span(&cursor, true); span != NO_SPAN; span = next_span(&cursor, true)) {
        if any(left_behind[span] != vec2(0u)) {
            store_span(span, task.end_row - 1u, load_span(span, task.end_row - 1u) & ~left_behind[span].xyxy);
        }
        left_behind[span] = vec2(0u);
    }
}

// Whether every awake grain will find the place under it empty. Then none slides or is shoved.
fn falls_freely(task: BandTask, awake_words: u32) -> bool {
    var cursor = Cursor(awake_words, 0u, 0u);
    var stopped = vec2(0u);
    for (var span = next_span(&cursor, true); span != NO_SPAN && all(stopped == vec2(0u)); span = next_span(&cursor, true)) {
        let floor = load_span(span, task.first_row - 1u);
        var obstacles = floor.xy | floor.zw;
        for (var y = task.first_row; y < task.end_row && all(stopped == vec2(0u)); y++) {
            let row = load_span(span, y);
            stopped = row.xy & obstacles;
            obstacles = row.zw & ~row.xy;
        }
    }
    return all(stopped == vec2(0u));
}

// Free fall needs no coins and no scan order, so it goes column by column.
fn drop_band(task: BandTask, awake_words: u32) {
    var cursor = Cursor(awake_words, 0u, 0u);
    for (var span = next_span(&cursor, true); span != NO_SPAN; span = next_span(&cursor, true)) {
        var stored = load_span(span, task.first_row - 1u);
        var staying = stored;
        var movers = vec2(0u);
        // One iteration more than there are rows, with nothing falling, writes the top row.
        for (var y = task.first_row; y <= task.end_row; y++) {
            let row = select(vec4(0u), load_span(span, min(y, task.end_row - 1u)), y < task.end_row);
            let filled = staying | (row & row.xyxy);
            if any(filled != stored) {
                store_span(span, y - 1u, filled);
            }
            stored = row;
            staying = row & ~row.xyxy;
            movers |= row.xy;
        }
        moved[span / 16u] |= tiles_of(span, movers);
    }
}

fn run_band(task: BandTask) {
    var awake_words = 0u;
    var left = 0u;
    var middle = dirty_nearby(task.band, 0u);
    for (var word = 0u; word < shape.band_words; word++) {
        let right = dirty_nearby(task.band, word + 1u);
        let spans = awake_spans(word, left, middle, right);
        awake[word] = spans;
        awake_words |= min(spans, 1u) << word;
        left = middle;
        middle = right;
    }
    if awake_words == 0u {
        return;
    }

    if falls_freely(task, awake_words) {
        drop_band(task, awake_words);
    } else {
        scan_band(task, awake_words);
    }
    for (var word = 0u; word < shape.band_words; word++) {
        finish_tiles(task, word, awake[word], moved[word]);
        moved[word] = 0u;
    }
}

// A workgroup is a team: eight steps in a row, which climb the field together.
@compute @workgroup_size(SERIAL_LANES)
fn main(@builtin(workgroup_id) team: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    for (var wave = waves.first_wave; wave < waves.end_wave; wave++) {
        let task = task_in_wave(wave, SERIAL_LANES * team.x + lane, team.x * waves.lag + 2u * lane);
        if task.exists {
            run_band(task);
        }
        storageBarrier();
        planes_barrier();
    }
}
