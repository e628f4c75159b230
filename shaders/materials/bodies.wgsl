// Finds the bodies of liquid by a parallel union-find. Twin of src/sand/materials/cpu/bodies.rs.
//
// After the air's forecasts, the scratch memory has three masks for each word of 32 pixels, then eight nodes for
// each word, and then the slots. The masks of a sleeping tile stay true, so its pixels are not read.

// Shared with Rust.
const MAX_RUNS = 8u;
const MASKS = 3u;

// A node holds its parent, or else this and the row of its body's highest top.
const ROOT = 0x80000000u;

const WET = 0u;
const UNLIKE_LEFT = 1u;
const UNLIKE_BELOW = 2u;

fn is_under_liquid() -> bool {
    return job.step % 8u == 7u;
}

fn is_wet(particle: u32) -> bool {
    return is_liquid(particle) && is_grounded(particle);
}

fn word_count() -> u32 {
    return 32u * tile_count();
}

fn masks_start() -> u32 {
    return 2u * u32(air_size().x * air_size().y);
}

fn nodes_start() -> u32 {
    return masks_start() + MASKS * word_count();
}

// A word is named by its column of tiles and its row of pixels.
fn word_number(word: vec2<i32>) -> u32 {
    return u32(word.y * job.tiles.x + word.x);
}

fn mask_of(word: vec2<i32>, mask: u32) -> u32 {
    if !is_within(word, job.tiles * vec2(1, TILE)) {
        return 0u;
    }
    return atomicLoad(&scratch[masks_start() + MASKS * word_number(word) + mask]);
}

fn word_of_share(share: Share) -> vec2<i32> {
    return vec2(share.tile.x, TILE * share.tile.y + share.lane);
}

// Where a neighbour of another material begins another body.
fn partings(word: vec2<i32>, mask: u32) -> u32 {
    return select(0u, mask_of(word, mask), is_under_liquid());
}

// The stretches of liquid in a word. Froth has none.
struct Stretches {
    wet: u32,
    starts: u32,
    first_node: u32,
}

fn stretches_in(word: vec2<i32>) -> Stretches {
    var wet = mask_of(word, WET);
    let parted = partings(word, UNLIKE_LEFT);
    if countOneBits(wet & (~(wet << 1u) | parted)) > MAX_RUNS {
        let quarter = select(0xffu << (8u * (job.step % 4u)), 0u, is_under_liquid());
        wet &= quarter | (mask_of(word + vec2(0, 1), WET) & ~partings(word + vec2(0, 1), UNLIKE_BELOW));
    }
    let starts = wet & (~(wet << 1u) | parted);
    let kept = select(0u, ~0u, countOneBits(starts) <= MAX_RUNS);
    return Stretches(wet & kept, starts & kept, MAX_RUNS * word_number(word));
}

fn node_at(stretches: Stretches, bit: u32) -> u32 {
    return stretches.first_node + countOneBits(stretches.starts << (31u - bit)) - 1u;
}

// Parents only ever get lower, so shortening a path is safe while others do the same.
fn root_of(start: u32) -> u32 {
    var node = start;
    var parent = atomicLoad(&scratch[nodes_start() + node]);
    while parent < ROOT {
        let grandparent = atomicLoad(&scratch[nodes_start() + parent]);
        atomicMin(&scratch[nodes_start() + node], grandparent);
        node = parent;
        parent = grandparent;
    }
    return node;
}

fn unite(first: u32, second: u32) {
    var pair = vec2(first, second);
    while pair.x < ROOT {
        pair = vec2(root_of(pair.x), root_of(pair.y));
        let low = min(pair.x, pair.y);
        if pair.x == pair.y {
            break;
        }
        // If another has given the higher root a parent meanwhile, that parent is joined next.
        pair = vec2(atomicMin(&scratch[nodes_start() + max(pair.x, pair.y)], low), low);
    }
}

// Renews the masks of the awake tiles. The later passes are dispatched only if one of those is wet.
@compute @workgroup_size(GROUP)
fn survey(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(AWAKE_LIST, id.x);
    if !share.exists {
        return;
    }
    let first = TILE * share.tile + vec2(0, share.lane);
    var masks = vec3(0u);
    var left = particle_at(first - vec2(1, 0));
    for (var bit = 0; bit < TILE; bit++) {
        let particle = particle_at(first + vec2(bit, 0));
        let unlike = (vec2(left, particle_at(first + vec2(bit, -1))) ^ vec2(particle)) & vec2(IDENTITY);
        masks |= vec3(u32(is_wet(particle)), min(unlike, vec2(1u))) << vec3(u32(bit));
        left = particle;
    }
    for (var mask = 0u; mask < MASKS; mask++) {
        atomicStore(&scratch[masks_start() + MASKS * word_number(word_of_share(share)) + mask], masks[mask]);
    }
    if masks.x != 0u {
        set_tile_word(IS_WET, tile_number(share.tile), 1u);
        atomicStore(&control.status.workgroups[3], (atomicLoad(&control.status.listed[1]) + TILES_A_GROUP - 1u) / TILES_A_GROUP);
    }
}

@compute @workgroup_size(GROUP)
fn clear_nodes(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(WET_LIST, id.x);
    let own = stretches_in(word_of_share(share));
    for (var index = 0u; index < countOneBits(own.starts) && share.exists; index++) {
        atomicStore(&scratch[nodes_start() + own.first_node + index], ROOT);
    }
}

@compute @workgroup_size(GROUP)
fn join(@builtin(global_invocation_id) id: vec3<u32>) {
    let share = share_of(WET_LIST, id.x);
    let word = word_of_share(share);
    let own = stretches_in(word);
    if !share.exists || own.wet == 0u {
        return;
    }
    let left = stretches_in(word - vec2(1, 0));
    if (own.wet & (left.wet >> 31u) & ~partings(word, UNLIKE_LEFT)) != 0u {
        unite(own.first_node, node_at(left, 31u));
    }
    // Two stretches touch for the first time where one of them begins.
    let below = stretches_in(word - vec2(0, 1));
    var touches = own.wet & below.wet & ~partings(word, UNLIKE_BELOW) & (own.starts | below.starts);
    for (; touches != 0u; touches &= touches - 1u) {
        unite(node_at(own, firstTrailingBit(touches)), node_at(below, firstTrailingBit(touches)));
    }
}
