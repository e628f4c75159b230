// The table of materials. Twin of src/sand/materials/table.rs; `Table::words` there lays the texture out.

// Shared with Rust.
// The rows of the texture that hold the members of `Properties`, with a texel for each code.
const FRESH = 0u;
const TRAITS = 1u;
const DENSITY = 2u;
const GRAVITY = 3u;
const DRAG = 4u;
const FRICTION = 5u;
const JITTER = 6u;
const CONDUCTIVITY = 7u;
const COOLING = 8u;
const HEAT = 9u;
// Each is a plateau, a limit and what it turns into.
const WHEN_COLD = 10u;
const WHEN_HOT = 13u;
// Two of a chance and what it turns into.
const DECAYS = 16u;
const STRENGTH = 20u;
const SHARDS = 21u;
const PUFF = 22u;
const LIFT = 23u;
const BLOW = 24u;
const TAKES = 25u;
const GIVES = 26u;
const ROWS = 27u;

// After those rows come the starts of each pair's outcomes, and then the outcomes, of four words each.
const PAIR_STARTS = ROWS * 256u;
const OUTCOMES = PAIR_STARTS + 65537u;

// Shared with Rust.
const BORN_HOT = 1u;
const THERMOSTAT = 2u;
const SOURCE = 4u;
const PUMP = 8u;
const ALWAYS_LIVE = 16u;
const GATE = 32u;
const DEVICE = 64u;
// What an outcome needs.
const VERTICAL = 1u;
const FIRST_LIVE = 2u;
const SECOND_LIVE = 4u;

@group(0) @binding(6) var table: texture_2d<u32>;

fn table_word(index: u32) -> u32 {
    return textureLoad(table, vec2(index & 255u, index >> 8u), 0).x;
}

fn word_of(code: u32, member: u32) -> u32 {
    return textureLoad(table, vec2(code, member), 0).x;
}

fn number_of(code: u32, member: u32) -> i32 {
    return bitcast<i32>(word_of(code, member));
}

fn code_of(particle: u32) -> u32 {
    return select(particle & 255u, select(job.coloured.x, job.coloured.y, is_loose(particle)), (particle & COLOURED) != 0u);
}

fn property(particle: u32, member: u32) -> i32 {
    return number_of(code_of(particle), member);
}

fn traits_of(particle: u32) -> u32 {
    return word_of(code_of(particle), TRAITS);
}

fn sinks_in(particle: u32, other: u32) -> bool {
    return (other & LIQUID) != 0u && property(other, DENSITY) < property(particle, DENSITY);
}

// All the state of one pixel.
struct Site {
    particle: u32,
    heat: i32,
}

fn fresh_site(code: u32) -> Site {
    return Site(word_of(code, FRESH), number_of(code, HEAT));
}

// `site` as another material. What stays loose keeps its motion, and what has a colour keeps that.
fn turned(site: Site, code: u32) -> Site {
    let old = site.particle;
    var next = fresh_site(code);
    if (old & next.particle & COLOURED) != 0u {
        next.particle = (old & IDENTITY & ~PHASE_BITS) | (next.particle & PHASE_BITS);
    }
    if is_loose(old) && is_loose(next.particle) {
        next.particle = with_flag(next.particle | (old & 0xffff0000u), GROUNDED, is_grounded(old) && is_heavy(next.particle));
    }
    if old != 0u && next.particle != 0u && (word_of(code, TRAITS) & (BORN_HOT | THERMOSTAT)) == 0u {
        next.heat = site.heat;
    }
    if code_of(old) == code {
        return site;
    }
    return next;
}
