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
// Each is a plateau, a limit, what it turns into and a residue.
const WHEN_COLD = 10u;
const WHEN_HOT = 14u;
// Two of a chance and what it turns into.
const DECAYS = 18u;
const STRENGTH = 22u;
const SHARDS = 23u;
const PUFF = 24u;
const LIFT = 25u;
const BLOW = 26u;
const TAKES = 27u;
const GIVES = 28u;
const CARRIES = 29u;
const PACE = 30u;
const DELAY = 31u;
const POWERED_HEAT = 32u;
const TRIP_HEAT = 33u;
const TRIP_PRESSURE = 34u;
const ROWS = 35u;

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
const POINTS = 0x80u;
const COPIES = 0x100u;
const SENSOR = 0x200u;
const ENTRANCE = 0x400u;
const EXIT = 0x800u;
const WALKS = 0x1000u;
const FLIES = 0x2000u;
const SWIMS = 0x4000u;
const BURROWS = 0x8000u;
// Any of those four.
const CREATURE = 0xf000u;
// What an outcome needs, in the low half of its last word. The high half is its scatter.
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

// Whether it has all the power that it needs.
fn is_working(particle: u32) -> bool {
    return (traits_of(particle) & DEVICE) == 0u || power_of(particle) > 0u;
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
