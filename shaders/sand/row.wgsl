// The sand rule for 64 pixels of a row at once. docs/kernel.md derives the formulas.
//
// Everything here is in scan order: a row that runs right to left is mirrored first, so "ahead"
// is always the higher bit.

struct Span {
    row: vec4<u32>,
    below: vec4<u32>,
    // The pixel below was empty when the row began.
    empty: vec2<u32>,
    // The grain's coin prefers the scan direction.
    forward: vec2<u32>,
}

// What neighbouring spans need to know of a span's end pixels. Zero stands for a wall.
const FIRST_EMPTY = 0u;
const FIRST_LEANS_BACK = 1u;
const FIRST_TINT = 2u;
const LAST_HOLE = 3u;
const LAST_GRAIN = 4u;
const LAST_TINT = 5u;

// A slide ahead takes the place under the next grain, which may have to slide ahead in turn.
// That is the carry of an addition: a pixel starts (generates) it, passes it on (propagates it) or stops it.
struct Chain {
    starts: vec2<u32>,
    passes: vec2<u32>,
}

struct Moves {
    row: vec4<u32>,
    below: vec4<u32>,
    // The grains that left the row.
    movers: vec2<u32>,
    carry: u32,
}

fn orient(words: vec4<u32>, rightward: bool) -> vec4<u32> {
    return select(reverseBits(words.yxwz), words, rightward);
}

fn span_coins(key: u32, span: u32) -> vec2<u32> {
    return vec2(coins(key, 2u * span), coins(key, 2u * span + 1u));
}

fn scan_order(row: vec4<u32>, below: vec4<u32>, coin: vec2<u32>, rightward: bool) -> Span {
    let under = orient(below, rightward);
    let forward = select(~reverseBits(coin.yx), coin, rightward);
    return Span(orient(row, rightward), under, ~(under.xy | under.zw), forward);
}

// Each pixel takes the value of the one behind it; the low bit of `entering` comes first.
fn from_behind(bits: vec2<u32>, entering: u32) -> vec2<u32> {
    return (bits << vec2(1u)) | vec2(entering & 1u, bits.x >> 31u);
}

// Each pixel takes the value of the one ahead of it; the low bit of `entering` comes last.
fn from_ahead(bits: vec2<u32>, entering: u32) -> vec2<u32> {
    return (bits >> vec2(1u)) | (vec2(bits.y, entering) << vec2(31u));
}

// Empty places below with no grain over them: the only targets of a slide back.
fn holes(span: Span) -> vec2<u32> {
    return span.empty & ~span.row.xy;
}

// Grains that slide back if they find a free hole there.
fn leans_back(span: Span, ahead: u32) -> vec2<u32> {
    let empty_ahead = from_ahead(span.empty, ahead >> FIRST_EMPTY);
    return span.row.xy & ~span.empty & ~(empty_ahead & span.forward);
}

fn ends_of(span: Span) -> u32 {
    return ((span.empty.x & 1u) << FIRST_EMPTY)
        | ((leans_back(span, 0u).x & 1u) << FIRST_LEANS_BACK)
        | ((span.row.z & 1u) << FIRST_TINT)
        | ((holes(span).y >> 31u) << LAST_HOLE)
        | ((span.row.y >> 31u) << LAST_GRAIN)
        | ((span.row.w >> 31u) << LAST_TINT);
}

fn chain_of(span: Span, behind: u32, ahead: u32) -> Chain {
    let hole = holes(span);
    let open = from_behind(hole, behind >> LAST_HOLE);
    let can_slide = span.row.xy & from_ahead(span.empty, ahead >> FIRST_EMPTY);
    let resting = can_slide & ~span.empty;
    // A hole passes the carry too, to tell the grain after it that the hole has been taken.
    return Chain(resting & (span.forward | ~open), resting | ((can_slide | hole) & ~open));
}

// Whether a span hands on whatever carry it gets, and starts none.
fn only_relays(chain: Chain) -> bool {
    return all(chain.passes == vec2(~0u)) & all(chain.starts == vec2(0u));
}

fn carries_in_word(starts: u32, passes: u32, carry: u32) -> u32 {
    return starts | (passes & ((passes + starts + carry) ^ passes ^ starts));
}

// The carry out of each pixel.
fn carries(chain: Chain, carry: u32) -> vec2<u32> {
    let low = carries_in_word(chain.starts.x, chain.passes.x, carry);
    return vec2(low, carries_in_word(chain.starts.y, chain.passes.y, low >> 31u));
}

// Grains that cross a span's end are removed by one span and placed by the other.
fn move_grains(span: Span, chain: Chain, behind: u32, ahead: u32, carry: u32) -> Moves {
    let grain = span.row.xy;
    let tint = span.row.zw;
    let hole = holes(span);
    let leaning = leans_back(span, ahead);
    let carry_out = carries(chain, carry);
    let carry_in = from_behind(carry_out, carry);

    let lands_ahead = carry_in & from_behind(grain, behind >> LAST_GRAIN);
    let lands_back = hole & ~carry_out & from_ahead(leaning, ahead >> FIRST_LEANS_BACK);
    let falls = grain & span.empty & ~lands_ahead;
    let slides_back = leaning & from_behind(hole, behind >> LAST_HOLE) & ~carry_in;
    let movers = falls | (grain & carry_out) | slides_back;

    let landed_tint = (falls & tint)
        | (lands_ahead & from_behind(tint, behind >> LAST_TINT))
        | (lands_back & from_ahead(tint, ahead >> FIRST_TINT));
    let landed = vec4(falls | lands_ahead | lands_back, landed_tint);
    return Moves(span.row & ~movers.xyxy, span.below | landed, movers, carry_out.y >> 31u);
}
