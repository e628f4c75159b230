// What every pass of the materials is bound to. src/sand/materials/gpu/layout.rs says what lies where.

// Shared with Rust.
const SOUNDS = 7;
const TILE = 32;
// The side of a cell of air.
const AIR_CELL = 4;
// Invocations in a workgroup, for the passes that do not walk whole lines.
const GROUP = 64;
const PORTAL_SLOTS = 16u;
const EVENTS = 2048u;
const TILES_A_GROUP = u32(GROUP / TILE);
const AIR_SHIFT = countTrailingZeros(u32(AIR_CELL));

// Mirrors `Job` in src/sand/materials/gpu/layout.rs.
struct Job {
    // The left, bottom, right and top of a region to count.
    area: vec4<i32>,
    size: vec2<i32>,
    // The tiles across and up. They reach at least a pixel past the right and the top of the field.
    tiles: vec2<i32>,
    // The codes of the still material and of the powder that hold a colour.
    coloured: vec2<u32>,
    seed: u32,
    step: u32,
    layer_shift: u32,
    layers_across: u32,
    slot_count: u32,
    // Which of a pass's dispatches this is, or the number of a region.
    turn: u32,
}

// Mirrors `Status` in src/sand/materials/gpu/layout.rs.
struct Status {
    // Two sets of arguments for an indirect dispatch: over the awake tiles, and over the wet ones.
    workgroups: array<atomic<u32>, 6>,
    listed: array<atomic<u32>, 2>,
    busy_until: atomic<u32>,
    edited: atomic<u32>,
    // For each reaction and change, one more than the last step in which it happened.
    events: array<atomic<u32>, EVENTS>,
    tiles_run: atomic<u32>,
    // The bids of travellers and of gaps, by turns. They are zero between steps.
    portals: array<atomic<u32>, 2 * PORTAL_SLOTS>,
    sounds: array<atomic<u32>, SOUNDS>,
}

struct Control {
    status: Status,
    // Sections with a word for each tile, and then 32 loads for each.
    tiles: array<atomic<u32>>,
}

// A bitmap, with two bits a tile: it has been woken in this step, and it has been busy.
const MARKS = 0u;
// The steps for which a tile is still dirty.
const DIRTY_FOR = 1u;
const IS_AWAKE = 2u;
const IS_WET = 3u;
const AWAKE_LIST = 4u;
const WET_LIST = 5u;

// Shared with Rust.
const LOADS = 6u;

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var particles: texture_storage_2d_array<r32uint, read_write>;
// Two pixels a word. Neighbours may write it at once, so each flips only its own bits.
@group(0) @binding(2) var<storage, read_write> heats: array<atomic<u32>>;
// For each cell, its two winds and then its pressure.
@group(0) @binding(3) var<storage, read_write> airs: array<u32>;
@group(0) @binding(4) var<storage, read_write> control: Control;
@group(0) @binding(5) var<storage, read_write> scratch: array<atomic<u32>>;

fn is_within(place: vec2<i32>, size: vec2<i32>) -> bool {
    return all(vec2<u32>(place) < vec2<u32>(size));
}

// No invocation reads a texel after writing it, since Metal would need a fence for that.
fn particle_at(place: vec2<i32>) -> u32 {
    let texel = texel_of(vec2<u32>(clamp(place, vec2(0), job.size - 1)), job.layer_shift, job.layers_across);
    return select(OUTSIDE, textureLoad(particles, texel.xy, texel.z).x, is_within(place, job.size));
}

fn set_particle(place: vec2<i32>, particle: u32) {
    let texel = texel_of(vec2<u32>(place), job.layer_shift, job.layers_across);
    textureStore(particles, texel.xy, texel.z, vec4(particle));
}

fn heat_index(place: vec2<i32>) -> i32 {
    return place.y * ((job.size.x + 1) >> 1u) + (place.x >> 1u);
}

fn heat_at(place: vec2<i32>) -> i32 {
    if !is_within(place, job.size) {
        return 0;
    }
    let pair = halves(atomicLoad(&heats[heat_index(place)]));
    return select(pair.x, pair.y, (place.x & 1) == 1);
}

fn change_heat(place: vec2<i32>, old: i32, next: i32) {
    if old != next {
        atomicXor(&heats[heat_index(place)], (bitcast<u32>(old ^ next) & 0xffffu) << (16u * u32(place.x & 1)));
    }
}

fn air_size() -> vec2<i32> {
    return (job.size + AIR_CELL - 1) >> vec2(AIR_SHIFT);
}

fn air_index(cell: vec2<i32>) -> i32 {
    return 2 * (cell.y * air_size().x + cell.x);
}

// Word 0 or 1 of a cell. The air outside the field is calm.
fn air_at(cell: vec2<i32>, word: i32) -> vec2<i32> {
    return halves(select(0u, airs[air_index(clamp(cell, vec2(0), air_size() - 1)) + word], is_within(cell, air_size())));
}

fn tile_count() -> u32 {
    return u32(job.tiles.x * job.tiles.y);
}

fn tile_number(tile: vec2<i32>) -> u32 {
    return u32(tile.y * job.tiles.x + tile.x);
}

fn tile_numbered(number: u32) -> vec2<i32> {
    return vec2<i32>(vec2(number % u32(job.tiles.x), number / u32(job.tiles.x)));
}

fn tile_word(section: u32, index: u32) -> u32 {
    return atomicLoad(&control.tiles[section * tile_count() + index]);
}

fn set_tile_word(section: u32, index: u32, word: u32) {
    atomicStore(&control.tiles[section * tile_count() + index], word);
}

fn is_awake(tile: vec2<i32>) -> bool {
    return tile_word(IS_AWAKE, tile_number(tile)) != 0u;
}

// Wakes a tile, and notes if it has been busy.
fn mark(tile: vec2<i32>, is_busy: bool) {
    let number = tile_number(tile);
    atomicOr(&control.tiles[MARKS + number / 16u], select(1u, 3u, is_busy) << (2u * (number % 16u)));
}

// A pass over a list gives each tile 32 invocations.
struct Share {
    tile: vec2<i32>,
    lane: i32,
    exists: bool,
}

fn share_of(list: u32, invocation: u32) -> Share {
    let exists = invocation / 32u < atomicLoad(&control.status.listed[list - AWAKE_LIST]);
    return Share(tile_numbered(tile_word(list, invocation / 32u)), i32(invocation % 32u), exists);
}

// Shared with Rust.
// What a draw decides. Hits have a stream for each axis.
const FOR_ACCELERATION = 0u;
const FOR_MEETING = 1u;
const FOR_SCAN_PARITY = 2u;
const FOR_HITS = 3u;
const FOR_PRESSURE = 5u;
const FOR_PORTALS = 6u;

fn stream(purpose: u32) -> u32 {
    return hash(step_key(job.seed, job.step) + purpose);
}

fn draw_at(key: u32, place: vec2<i32>) -> u32 {
    return hash(key + (bitcast<u32>(place.y) << 14u) + bitcast<u32>(place.x));
}

fn bits(draw: u32, first: u32, count: u32) -> i32 {
    return i32((draw >> first) & ((1u << count) - 1u));
}

fn either_side(draw: u32, bit: u32) -> i32 {
    return 2 * bits(draw, bit, 1u) - 1;
}

// `value >> shift`, rounded by chance so that it is right on average, and alike for both signs.
fn dithered(value: i32, shift: u32, draw: u32) -> i32 {
    return sign(value) * ((abs(value) + bits(draw, 0u, shift)) >> shift);
}

// Shared with Rust.
const PIPE_WIDTH = 8;

// Whether liquid reaches from one solid to another through `place`, along an axis, in a short span.
fn fills_pipe(place: vec2<i32>, axis: u32) -> bool {
    var width = 1;
    var side = -1;
    var offset = -1;
    while width <= PIPE_WIDTH && side <= 1 {
        let other = particle_at(place + offset * unit(axis));
        if is_solid(other) {
            side += 2;
            offset = 1;
        } else {
            width += select(PIPE_WIDTH, 1, is_liquid(other));
            offset += side;
        }
    }
    return width <= PIPE_WIDTH;
}
