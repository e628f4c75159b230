// 32 pixels of a row as twelve bit planes. Twin of src/sand/materials/cell.rs and gpu/planes.rs.

// Plane n holds bit n of each pixel's cell, with the leftmost pixel in the lowest bit.
struct Word {
    // Planes 0 to 3.
    low: vec4<u32>,
    // Planes 4 to 7.
    middle: vec4<u32>,
    // Planes 8 to 11. `z` marks a photo, and `w` anything with a colour of its own.
    high: vec4<u32>,
}

// The five planes of a material's code.
struct Code {
    low: vec4<u32>,
    top: u32,
}

fn load_word(column: u32, y: u32) -> Word {
    return Word(load_span(3u * column, y), load_span(3u * column + 1u, y), load_span(3u * column + 2u, y));
}

// All ones or all zeros, from the low bit.
fn fill_bits(bits: vec4<u32>) -> vec4<u32> {
    return vec4(0u) - (bits & vec4(1u));
}

fn all_if(condition: bool) -> u32 {
    return select(0u, ~0u, condition);
}

// A word with `cell` in every pixel.
fn word_of(cell: u32) -> Word {
    let bits = vec4(cell) >> vec4(0u, 1u, 2u, 3u);
    return Word(fill_bits(bits), fill_bits(bits >> vec4(4u)), fill_bits(bits >> vec4(8u)));
}

fn cell_at(word: Word, x: u32) -> u32 {
    let place = vec4(x);
    let bits = ((word.low >> place) & vec4(1u))
        | (((word.middle >> place) & vec4(1u)) << vec4(4u))
        | (((word.high >> place) & vec4(1u)) << vec4(8u));
    return bits.x | (bits.y << 1u) | (bits.z << 2u) | (bits.w << 3u);
}

// `word`, with the pixels of `mask` taken from `other`.
fn overlay(word: Word, other: Word, mask: u32) -> Word {
    let taken = vec4(mask);
    return Word(
        (word.low & ~taken) | (other.low & taken),
        (word.middle & ~taken) | (other.middle & taken),
        (word.high & ~taken) | (other.high & taken),
    );
}

// Each pixel takes the cell on its left. `entering` is the cell left of the word.
fn from_left(word: Word, entering: u32) -> Word {
    let one = vec4(1u);
    return overlay(Word(word.low << one, word.middle << one, word.high << one), word_of(entering), 1u);
}

fn from_right(word: Word, entering: u32) -> Word {
    let one = vec4(1u);
    return overlay(Word(word.low >> one, word.middle >> one, word.high >> one), word_of(entering), 1u << 31u);
}

fn any_plane(planes: vec4<u32>) -> u32 {
    return planes.x | planes.y | planes.z | planes.w;
}

fn code_of(word: Word) -> Code {
    // The codes of sand and photo differ only in the lowest bit.
    let coloured = (word_of(SAND).low & vec4(word.high.w)) | vec4(word.high.z, 0u, 0u, 0u);
    return Code((word.low & ~vec4(word.high.w)) | coloured, word.middle.x & ~word.high.w);
}

// The pixels in which two words hold the same material.
fn same_material(first: Word, second: Word) -> u32 {
    let a = code_of(first);
    let b = code_of(second);
    return ~(any_plane(a.low ^ b.low) | (a.top ^ b.top));
}

// Turns the pixels of `mask` into the materials of `code`. A photo keeps its colour as it turns to sand.
fn turn_to(word: Word, code: Code, mask: u32) -> Word {
    let plain = Word(code.low, vec4(code.top, 0u, 0u, 0u), vec4(0u));
    let sand = mask & ~(any_plane(code.low ^ word_of(SAND).low) | code.top);
    var turned = overlay(word, overlay(plain, word_of(DUNE_SAND), sand), mask & ~(sand & word.high.z));
    turned.high.z &= ~sand;
    return turned;
}
