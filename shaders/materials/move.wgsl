// Flowing and falling for 32 pixels at once. Twin of `flow` and `fall` in src/sand/materials/rule.rs.
// Both are carry chains along the row, which the kernels pass from word to word.

// A pixel starts a carry, passes one on, or stops it. Each component is a chain of its own.
struct Chains {
    starts: vec4<u32>,
    passes: vec4<u32>,
}

// Puts pixels in the order in which a carry meets them, or back again.
fn oriented(bits: u32, rightward: bool) -> u32 {
    return select(reverseBits(bits), bits, rightward);
}

// The carry out of each pixel, by one addition. It runs toward the high bits.
fn carries(chains: Chains, carry: vec4<u32>) -> vec4<u32> {
    let passes = chains.passes | chains.starts;
    return chains.starts | (passes & ((passes + chains.starts + carry) ^ passes ^ chains.starts));
}

// Each pixel takes the value of the one behind it; the low bit of `entering` comes first.
fn from_behind(bits: u32, entering: u32) -> u32 {
    return (bits << 1u) | (entering & 1u);
}

// Each pixel takes the value of the one ahead of it; the low bit of `entering` comes last.
fn from_ahead(bits: u32, entering: u32) -> u32 {
    return (bits >> 1u) | (entering << 31u);
}

// The pixels that liquid flows into in this step, and the liquids that flow.
fn gaps_and_liquids(word: Word, draws: RowRandom) -> vec2<u32> {
    let masks = masks_of(code_of(word));
    let gaps = select(masks.empty, masks.lightest_liquid, draws.flows_into_liquid);
    return vec2(gaps, masks.liquids & ~gaps);
}

// The lower row as the flow sees it, with each bubble filled by the liquid on it.
struct Line {
    word: Word,
    pressed: u32,
}

fn line_of(pair: Pair, draws: RowRandom) -> Line {
    let liquid = gaps_and_liquids(pair.row, draws).y;
    let word = overlay(pair.below, pair.row, liquid & masks_of(code_of(pair.below)).bubbles);
    return Line(word, liquid & same_material(pair.row, pair.below));
}

// The nine chains that run one way along a line, with the masks in that order. As a number, their
// carries are four bits for `onward`, four for `back` and one for `opening`.
struct Stream {
    // For each rank, from a pressed pixel that has it to the end of its run: the ranks for the end
    // ahead, and those for the end behind.
    onward: Chains,
    back: Chains,
    // Chain `x` runs from an open gap through the run ahead of it.
    opening: Chains,
}

// `behind` is the cell of the line from which the carries come.
fn stream_of(line: Line, behind: u32, rightward: bool, draws: RowRandom, column: u32) -> Stream {
    let neighbours = overlay(from_right(line.word, behind), from_left(line.word, behind), all_if(rightward));
    let here = gaps_and_liquids(line.word, draws);
    let before = gaps_and_liquids(neighbours, draws);
    let linked = here.y & same_material(line.word, neighbours);
    // The run ahead of a gap must give way to liquid behind it, if that side has the right of way.
    let open = here.x & ~(before.y & all_if(draws.fills_from_left == rightward));
    let opening = Chains(vec4(oriented(open, rightward)), vec4(oriented(linked | (here.y & before.x), rightward)));

    let held_back = masks_of(code_of(line.word)).slow & all_if(((draws.flows >> 26u) & 7u) != 0u);
    let ready = vec4(oriented(line.pressed & ~held_back, rightward));
    // The ranks of the right end are one place ahead of those of the left end. Mirroring negates both.
    let start = draws.flows + 32u * column;
    let starts = select(vec2(0u - start - 31u, 0u - start - 32u), vec2(start + 1u, start), rightward);
    let links = vec4(oriented(linked, rightward));
    return Stream(Chains(ready & ranks(starts.x, draws), links), Chains(ready & ranks(starts.y, draws), links), opening);
}

fn ranks(start: u32, draws: RowRandom) -> vec4<u32> {
    let level = vec4(1u, 3u, 5u, 8u) + (draws.flows >> 30u);
    return vec4(multiples(start, level.x), multiples(start, level.y), multiples(start, level.z), multiples(start, level.w));
}

// What one stream finds, with the masks in the field's order.
struct Flow {
    // By rank: this pixel or one behind it in its run could go to the end ahead.
    could_go_on: vec4<u32>,
    // By rank: of the pixels in its run that could go to the end behind, this one is the nearest.
    nearest_back: vec4<u32>,
    // The pixels just past the end of a run that supplies one.
    supplied: u32,
    // The gaps that the run ahead may fill, and those gaps together with their runs.
    open: u32,
    opened: u32,
    carry: u32,
}

fn four_bits(bits: u32) -> vec4<u32> {
    return (vec4(bits) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u);
}

fn flow_of(stream: Stream, carry: u32, rightward: bool) -> Flow {
    let onward = carries(stream.onward, four_bits(carry));
    let back = carries(stream.back, four_bits(carry >> 4u));
    let opened = carries(stream.opening, vec4((carry >> 8u) & 1u)).x;
    let nearest = stream.back.starts & ~(stream.back.passes & ((back << vec4(1u)) | four_bits(carry >> 4u)));
    let last = ((onward >> vec4(31u)) | ((back >> vec4(31u)) << vec4(4u))) << vec4(0u, 1u, 2u, 3u);
    return Flow(
        select(reverseBits(onward), onward, rightward),
        select(reverseBits(nearest), nearest, rightward),
        oriented(from_behind(onward.x, carry), rightward),
        oriented(stream.opening.starts.x, rightward),
        oriented(opened, rightward),
        any_plane(last) | ((opened >> 31u) << 8u),
    );
}

// The pixels that the ends behind `flow` draw: the nearest of a rank, with none of a higher rank beyond.
fn drawn_back(flow: Flow, opposite: Flow) -> u32 {
    return flow.opened & any_plane(flow.nearest_back & ~vec4(opposite.could_go_on.yzw, 0u));
}

struct Flowed {
    below: Word,
    changed: u32,
    // The pressed pixels of runs with an open end.
    busy: u32,
}

// `left` and `right` are the cells of the line next to the word.
fn after_flow(below: Word, line: Line, rightward: Flow, leftward: Flow, left: u32, right: u32, draws: RowRandom) -> Flowed {
    let gap = word_of(select(EMPTY, LIGHTEST_LIQUID, draws.flows_into_liquid));
    let vacated = drawn_back(rightward, leftward) | drawn_back(leftward, rightward);
    let filled = vec2(rightward.supplied & leftward.open, leftward.supplied & rightward.open);
    var word = overlay(below, gap, vacated);
    word = overlay(word, from_left(line.word, left), filled.x);
    word = overlay(word, from_right(line.word, right), filled.y);
    // A liquid has nothing in the higher planes, and saying so spares their arithmetic.
    word = Word(word.low, vec4(word.middle.x, below.middle.yzw), below.high);
    return Flowed(word, vacated | filled.x | filled.y, line.pressed & (rightward.opened | leftward.opened));
}

// The masks of the sand rule in scan order. docs/kernel.md derives the formulas.
struct Grains {
    grain: u32,
    // The pixel below was empty when the row began.
    empty: u32,
    // The grain's coin prefers the scan direction.
    forward: u32,
}

// What neighbouring words need to know of a word's first or last pixel: its upper cell, and these
// bits. Zero stands for a wall.
const END_EMPTY = 16u;
const END_GRAIN = 17u;
const END_LEANS_BACK = 18u;

fn grains_of(pair: Pair, draws: RowRandom, column: u32) -> Grains {
    let rightward = scans_rightward(draws.key);
    let masks = masks_of(code_of(pair.row));
    let grain = (masks.powders | masks.liquids) & ~(masks.slow & all_if((draws.step & 1u) == 1u));
    return Grains(
        oriented(grain, rightward),
        oriented(masks_of(code_of(pair.below)).empty, rightward),
        oriented(coins(draws.key, column) ^ all_if(!rightward), rightward),
    );
}

// Grains that slide back if they find a free hole there.
fn leans_back(grains: Grains, ahead: u32) -> u32 {
    return grains.grain & ~grains.empty & ~(from_ahead(grains.empty, ahead >> END_EMPTY) & grains.forward);
}

// `place` is 0 for the first pixel in scan order and 31 for the last.
fn end_at(row: Word, grains: Grains, place: u32, rightward: bool) -> u32 {
    let bits = (vec3(grains.empty, grains.grain, leans_back(grains, 0u)) >> vec3(place)) & vec3(1u);
    return cell_at(row, select(31u - place, place, rightward))
        | (bits.x << END_EMPTY) | (bits.y << END_GRAIN) | (bits.z << END_LEANS_BACK);
}

// Pixels with a hole behind them: an empty place below, with no grain over it.
fn hole_behind(grains: Grains, behind: u32) -> u32 {
    return from_behind(grains.empty & ~grains.grain, (behind >> END_EMPTY) & ~(behind >> END_GRAIN));
}

// All four chains are the same.
fn slide_chain(grains: Grains, behind: u32, ahead: u32) -> Chains {
    let open = hole_behind(grains, behind);
    let can_slide = grains.grain & from_ahead(grains.empty, ahead >> END_EMPTY);
    let resting = can_slide & ~grains.empty;
    let passes = resting | ((can_slide | (grains.empty & ~grains.grain)) & ~open);
    return Chains(vec4(resting & (grains.forward | ~open)), vec4(passes));
}

struct Fallen {
    pair: Pair,
    // The pixels that left the row, and those that were filled below it.
    movers: u32,
    landed: u32,
    carry: u32,
}

// Grains that cross a word's end are removed by one word and placed by the other.
fn fall(pair: Pair, grains: Grains, behind: u32, ahead: u32, carry: u32, rightward: bool) -> Fallen {
    let grain = grains.grain;
    let leaning = leans_back(grains, ahead);
    let carry_out = carries(slide_chain(grains, behind, ahead), vec4(carry)).x;
    let carry_in = from_behind(carry_out, carry);
    let lands_ahead = carry_in & from_behind(grain, behind >> END_GRAIN);
    let lands_back = grains.empty & ~grain & ~carry_out & from_ahead(leaning, ahead >> END_LEANS_BACK);
    let falls = grain & grains.empty & ~lands_ahead;
    let slides_back = leaning & hole_behind(grains, behind) & ~carry_in;

    let movers = oriented(falls | (grain & carry_out) | slides_back, rightward);
    let straight = oriented(falls, rightward);
    let off_left = oriented(select(lands_back, lands_ahead, rightward), rightward);
    let off_right = oriented(select(lands_ahead, lands_back, rightward), rightward);
    var below = overlay(pair.below, pair.row, straight);
    below = overlay(below, from_left(pair.row, select(ahead, behind, rightward)), off_left);
    below = overlay(below, from_right(pair.row, select(behind, ahead, rightward)), off_right);
    let row = overlay(pair.row, word_of(EMPTY), movers);
    return Fallen(Pair(row, below), movers, straight | off_left | off_right, carry_out >> 31u);
}
