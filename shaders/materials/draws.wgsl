// The random draws of one row in one step. Twin of src/sand/materials/draws.rs, which explains them.

struct Draws {
    key: u32,
    step: u32,
    pair_reactions: u32,
    pair_moves: u32,
    reactions: u32,
    decays: u32,
    flows: u32,
    flows_into_liquid: bool,
    fills_from_left: bool,
}

// A comb as one word sees it.
struct Comb {
    // The comb's offset plus the position of the word's first pixel.
    start: u32,
    // 1 if a tooth is a pair of pixels wide, and 0 if it is one pixel wide.
    pairs: u32,
}

fn draws_of(seed: u32, step: u32, y: u32) -> Draws {
    let key = row_key(step_key(seed, step), y);
    let phase = step + y;
    return Draws(
        key,
        step,
        hash(key - 1u),
        hash(key - 2u),
        hash(key - 3u),
        hash(key - 4u),
        hash(key - 5u),
        (phase & 3u) == 0u,
        (phase & 4u) == 0u,
    );
}

fn pixel_comb(offset: u32, column: u32) -> Comb {
    return Comb(offset + 32u * column, 0u);
}

fn pair_comb(offset: u32, column: u32, step: u32) -> Comb {
    return Comb(2u * offset + 32u * column + (step & 1u), 1u);
}

// The pixels whose position, counted from `start`, is a multiple of 2 to the `power`.
fn multiples(start: u32, power: u32) -> u32 {
    var teeth = select(1u, 0x10001u, power <= 4u);
    teeth = select(teeth, 0x1010101u, power == 3u);
    teeth = select(teeth, 0x11111111u, power == 2u);
    teeth = select(teeth, 0x55555555u, power == 1u);
    teeth = select(teeth, ~0u, power == 0u);
    let first = (0u - start) & ((1u << power) - 1u);
    return select(0u, teeth << (first & 31u), first < 32u);
}

// The pixels whose luck is at least `rarity`.
fn lucky(comb: Comb, rarity: u32) -> u32 {
    return multiples(comb.start, rarity + comb.pairs) | multiples(comb.start - comb.pairs, rarity + comb.pairs);
}

fn pixel_coins(draws: Draws, which: u32, column: u32) -> u32 {
    return hash(draws.key - (6u + which + 2u * column));
}
