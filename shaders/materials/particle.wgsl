// The word that says what a pixel holds and how it moves. Twin of src/sand/materials/particle.rs.

// Shared with Rust.
const SPEED_UNIT = 32;
const MAX_SPEED = 127;

// Shared with Rust.
const OUTSIDE = 0x3ffu;
const COLOURED = 0x400u;
const PHASE_BITS = 0x1800u;
const LIQUID = 0x1000u;
const GAS = 0x1800u;
const GROUNDED = 0x2000u;
const HELD = 0x4000u;
const EXPOSED = 0x8000u;
const IDENTITY = 0x1fffu;

fn is_loose(particle: u32) -> bool {
    return (particle & PHASE_BITS) != 0u;
}

fn is_solid(particle: u32) -> bool {
    return particle != 0u && !is_loose(particle);
}

fn is_liquid(particle: u32) -> bool {
    return (particle & PHASE_BITS) == LIQUID;
}

fn is_gas(particle: u32) -> bool {
    return (particle & PHASE_BITS) == GAS;
}

fn is_heavy(particle: u32) -> bool {
    return is_loose(particle) && !is_gas(particle);
}

fn is_air(particle: u32) -> bool {
    return particle == 0u || is_gas(particle);
}

fn is_grounded(particle: u32) -> bool {
    return (particle & GROUNDED) != 0u;
}

fn is_held(particle: u32) -> bool {
    return (particle & HELD) != 0u;
}

fn is_restless(particle: u32) -> bool {
    return is_loose(particle) && ((particle >> 16u) != 0u || !is_grounded(particle));
}

fn with_flag(particle: u32, flag: u32, is_set: bool) -> u32 {
    return (particle & ~flag) | select(0u, flag, is_set);
}

fn speed_of(particle: u32, axis: u32) -> i32 {
    return bitcast<i32>(particle << (8u - 8u * axis)) >> 24u;
}

fn with_speed(particle: u32, axis: u32, speed: i32) -> u32 {
    let shift = 16u + 8u * axis;
    return (particle & ~(0xffu << shift)) | ((bitcast<u32>(clamp(speed, -MAX_SPEED, MAX_SPEED)) & 0xffu) << shift);
}

// One pixel along an axis.
fn unit(axis: u32) -> vec2<i32> {
    return vec2(1 - i32(axis), i32(axis));
}

fn facing_of(particle: u32) -> vec2<i32> {
    return unit((particle >> 8u) & 1u) * (1 - i32((particle >> 8u) & 2u));
}

// Shared with Rust.
// A spark passes on while its count is above this.
const SPENT = 8u;

fn spark_of(particle: u32) -> u32 {
    return (particle >> 16u) & 15u;
}

fn power_of(particle: u32) -> u32 {
    return (particle >> 20u) & 15u;
}

fn with_charge(particle: u32, spark: u32, power: u32) -> u32 {
    return (particle & 0xff00ffffu) | (spark << 16u) | (power << 20u);
}

fn carried_by(particle: u32) -> u32 {
    return particle >> 24u;
}

fn with_carried(particle: u32, code: u32) -> u32 {
    return (particle & 0xffffffu) | (code << 24u);
}

// Shared with Rust.
// Layers of the particles' texture have this many rows.
const LAYER_ROWS = 256u;

// The texel and the layer of a pixel. A device with small textures has several layers `across`.
fn texel_of(place: vec2<u32>, layer_shift: u32, across: u32) -> vec3<u32> {
    let layer = place.y / LAYER_ROWS * across + (place.x >> layer_shift);
    return vec3(place.x & ((1u << layer_shift) - 1u), place.y % LAYER_ROWS, layer);
}

// Two signed halves of a word.
fn halves(word: u32) -> vec2<i32> {
    return vec2(bitcast<i32>(word << 16u), bitcast<i32>(word)) >> vec2(16u);
}

fn joined(pair: vec2<i32>) -> u32 {
    return (bitcast<u32>(pair.x) & 0xffffu) | (bitcast<u32>(pair.y) << 16u);
}
