// The random draws of one row in one step. Twin of src/sand/materials/draws.rs, which explains them.

struct RowRandom {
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

// Gives each pixel of a word a level: one pixel in 2^n has level n or more.
struct RarityMask {
    // The random offset plus the position of the word's first pixel.
    start: u32,
    // 1 if both pixels of a pair share a level, and 0 otherwise.
    pairs: u32,
}

fn draws_of(seed: u32, step: u32, y: u32) -> RowRandom {
    let key = row_key(step_key(seed, step), y);
    let phase = step + y;
    return RowRandom(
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

fn pixel_levels(offset: u32, column: u32) -> RarityMask {
    return RarityMask(offset + 32u * column, 0u);
}

fn pair_levels(offset: u32, column: u32, step: u32) -> RarityMask {
    return RarityMask(2u * offset + 32u * column + (step & 1u), 1u);
}

// The pixels whose position, counted from `start`, is a multiple of 2 to the `power`.
fn multiples(start: u32, power: u32) -> u32 {
    var pattern = select(1u, 0x10001u, power <= 4u);
    pattern = select(pattern, 0x1010101u, power == 3u);
    pattern = select(pattern, 0x11111111u, power == 2u);
    pattern = select(pattern, 0x55555555u, power == 1u);
    pattern = select(pattern, ~0u, power == 0u);
    let first = (0u - start) & ((1u << power) - 1u);
    return select(0u, pattern << (first & 31u), first < 32u);
}

// The pixels whose level is at least `rarity`.
fn with_level(levels: RarityMask, rarity: u32) -> u32 {
    return multiples(levels.start, rarity + levels.pairs) | multiples(levels.start - levels.pairs, rarity + levels.pairs);
}

fn pixel_coins(draws: RowRandom, which: u32, column: u32) -> u32 {
    return hash(draws.key - (6u + which + 2u * column));
}
