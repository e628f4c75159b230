// Reactions, sinking, rising and decay for 32 pixels at once. Twin of `meet_sideways` and
// `meet_vertically` in src/sand/materials/rule.rs.

struct Met {
    pair: Pair,
    // The pixels that changed, or that only chance kept from changing.
    busy: u32,
    // The pixels in which fire, a blast, or new steam lies, for the sound.
    fire: u32,
    blast: u32,
    boiled: u32,
}

// An *edge* is one column of a pair: the upper cell, and the lower cell 16 bits up.
const WALL_EDGE = WALL | (WALL << 16u);

fn edge_at(pair: Pair, x: u32) -> u32 {
    return cell_at(pair.row, x) | (cell_at(pair.below, x) << 16u);
}

fn sinks(upper: Masks, fluid: Masks) -> u32 {
    let more = upper.density & ~fluid.density;
    let equal = ~(upper.density ^ fluid.density);
    let is_denser = more.z | (equal.z & (more.y | (equal.y & more.x)));
    return (upper.powders | upper.liquids) & (fluid.liquids | fluid.gases) & is_denser;
}

// The code of the material that each source pours.
fn poured_by(word: Word) -> Code {
    return Code(vec4(word.middle.yzw, word.high.x), word.high.y);
}

fn is_pouring(word: Word) -> u32 {
    let poured = poured_by(word);
    return (any_plane(poured.low) | poured.top) & ~word.high.w;
}

struct Touch {
    word: Word,
    happened: u32,
    could: u32,
}

// What becomes of `own` when it meets `other`: `product` from the table, or else the work of sources.
fn touch(own: Word, own_masks: Masks, other: Word, other_masks: Masks, product: Product, levels: RarityMask) -> Touch {
    let pouring = is_pouring(other);
    let could_fill = own_masks.empty & pouring;
    let filled = could_fill & with_level(levels, POUR_RARITY);
    let poured = poured_by(other);
    let code = Code(product.code.low | (poured.low & vec4(filled)), product.code.top | (poured.top & filled));
    var word = turn_to(own, code, product.changed | filled);

    let waiting = own_masks.source & ~is_pouring(own);
    let copies = waiting & pouring;
    let learns = waiting & (other_masks.powders | other_masks.liquids | other_masks.gases);
    let touching = code_of(other);
    let low = (poured.low & vec4(copies)) | (touching.low & vec4(learns));
    word.middle |= vec4(0u, low.xyz);
    word.high |= vec4(low.w, (poured.top & copies) | (touching.top & learns), 0u, 0u);
    return Touch(word, filled | copies | learns, could_fill | copies | learns);
}

// Each pixel takes the cell that it is paired with. `firsts` marks the left pixel of each pair.
fn partners(word: Word, left: u32, right: u32, firsts: u32) -> Word {
    return overlay(from_left(word, left), from_right(word, right), firsts);
}

fn enters(mover: Masks, under: Masks, other: Masks, other_is_deep: u32) -> u32 {
    let rests = ~under.empty & ~sinks(mover, under);
    return (mover.gases & other.empty) | (rests & sinks(mover, other) & other_is_deep);
}

// `left` and `right` are the edges next to the word.
fn meet(pair: Pair, left: u32, right: u32, draws: RowRandom, column: u32) -> Met {
    let below = pair.below;
    let under = masks_of(code_of(below));

    let firsts = 0x55555555u << (draws.step & 1u);
    let beside = partners(pair.row, left, right, firsts);
    let under_beside = partners(below, left >> 16u, right >> 16u, firsts);
    let own = masks_of(code_of(pair.row));
    let other = masks_of(code_of(beside));
    let side_levels = pair_levels(draws.pair_reactions, column, draws.step);
    let sideways = react(own, other, side_levels, 0u);
    let touched = touch(pair.row, own, beside, other, sideways.first, side_levels);
    // Neither pixel of a pair with a source in it can move, so only the table's reactions prevent a move.
    let could_move = enters(own, under, other, same_material(beside, under_beside))
        | enters(other, masks_of(code_of(under_beside)), own, same_material(pair.row, below));
    let moves = could_move & ~sideways.happened & with_level(pair_levels(draws.pair_moves, column, draws.step), 1u);
    let row = overlay(touched.word, beside, moves);

    let upper = masks_of(code_of(row));
    let levels = pixel_levels(draws.reactions, column);
    let stacked = react(under, upper, levels, ~0u);
    let lower_touch = touch(below, under, row, upper, stacked.first, levels);
    let reacted = stacked.happened | lower_touch.happened;
    let rises = upper.empty & under.gases;
    let could_swap = rises | sinks(upper, under);
    let swaps = could_swap & ~reacted & pixel_coins(draws, 0u, column)
        & (~(rises & under.slow) | pixel_coins(draws, 1u, column));
    let decayed = decay(upper, pixel_levels(draws.decays, column), ~(reacted | swaps));
    let product = Product(
        Code(stacked.second.code.low | decayed.code.low, stacked.second.code.top | decayed.code.top),
        stacked.second.changed | decayed.changed,
    );
    let upper_touch = touch(row, upper, below, under, product, levels);

    let busy = sideways.could | touched.could | could_move
        | stacked.could | lower_touch.could | upper_touch.could | could_swap | upper.decaying;
    let met = Pair(overlay(upper_touch.word, below, swaps), overlay(lower_touch.word, row, swaps));
    let boiled = stacked.happened & ((upper.water & under.lava) | (upper.lava & under.water));
    return Met(met, busy, upper.fire, upper.blast, boiled);
}
