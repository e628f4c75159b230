// A field's heat, pressure, wind or charge in false colours. src/sand/materials/view.rs has their scales.

// Shared with Rust.
const VIEW_HEAT = 1u;
const VIEW_PRESSURE = 2u;
const VIEW_WIND = 3u;
const VIEW_CHARGE = 4u;
const MAX_STOPS = 7u;
// A material is part of circuits, is a battery, or passes heat.
const ROLE_CONDUCTOR = 1u;
const ROLE_BATTERY = 2u;
const ROLE_THERMAL = 4u;

// The tables in `lookups`.
const COLOURS = 0u;
const PLATEAUS = 1u;
const ROLES = 2u;

const BACKDROP = vec3(0.055, 0.05, 0.11);
// Each square of so many texels has one needle of wind.
const NEEDLE_SPACING = 12.0;
const PIXELS_A_SECOND = 120.0 / 1024.0;

// Mirrors `Stop` in src/sand/materials/view.rs.
struct Stop {
    colour: vec3<f32>,
    value: f32,
}

// Mirrors `ViewJob` in src/sand/materials/view.rs.
struct ViewJob {
    // The left, bottom, right and top of the pixels to shade.
    pixels: vec4<u32>,
    size: vec2<u32>,
    layer_shift: u32,
    layers_across: u32,
    // A texel of the picture is 1 << level pixels a side.
    level: u32,
    view: u32,
    unused: vec2<u32>,
    stops: array<Stop, MAX_STOPS>,
}

@group(0) @binding(0) var<uniform> job: ViewJob;
@group(0) @binding(1) var output: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var particles: texture_2d_array<u32>;
// Each table has 32 rows, and is indexed by the low 11 bits of a particle.
@group(0) @binding(3) var lookups: texture_2d<u32>;
@group(0) @binding(4) var<storage, read> heats: array<u32>;
@group(0) @binding(5) var<storage, read> airs: array<u32>;

fn look_up(table: u32, particle: u32) -> u32 {
    return textureLoad(lookups, vec2(particle & 63u, 32u * table + ((particle >> 6u) & 31u)), 0).x;
}

fn on_scale(value: f32) -> vec3<f32> {
    var colour = job.stops[0].colour;
    for (var index = 1u; index < MAX_STOPS; index++) {
        let low = job.stops[index - 1u].value;
        colour = mix(colour, job.stops[index].colour, saturate((value - low) / max(job.stops[index].value - low, 1.0)));
    }
    return colour;
}

fn celsius_at(place: vec2<u32>, particle: u32) -> f32 {
    let pair = halves(heats[place.y * ((job.size.x + 1u) / 2u) + place.x / 2u]);
    let plateaus = halves(look_up(PLATEAUS, particle));
    return 20.0 + f32(min(max(select(pair.x, pair.y, (place.x & 1u) == 1u), plateaus.x), plateaus.y)) / 8.0;
}

// Word 0 of a cell is its wind, and word 1 its pressure.
fn air_in(cell: vec2<i32>, word: i32) -> vec2<f32> {
    let cells = vec2<i32>((job.size + 3u) / 4u);
    let inside = clamp(cell, vec2(0), cells - 1);
    return vec2<f32>(halves(airs[2 * (inside.y * cells.x + inside.x) + word]));
}

fn air_near(point: vec2<f32>, word: i32) -> vec2<f32> {
    let cell = vec2<i32>(floor(point / 4.0 - 0.5));
    let share = fract(point / 4.0 - 0.5);
    let below = mix(air_in(cell, word), air_in(cell + vec2(1, 0), word), share.x);
    return mix(below, mix(air_in(cell + vec2(0, 1), word), air_in(cell + 1, word), share.x), share.y);
}

// How much of a texel the needle of its square covers. The needle's head is downwind.
fn needle_at(texel: vec2<f32>) -> f32 {
    let middle = (floor(texel / NEEDLE_SPACING) + 0.5) * NEEDLE_SPACING;
    let wind = air_in(vec2<i32>(middle * f32(1u << job.level) / 4.0), 0) * PIXELS_A_SECOND;
    let speed = length(wind);
    let way = wind / max(speed, 0.001);
    let reach = min(2.5 + speed / 16.0, 5.5);
    let along = dot(texel - middle, way);
    let aside = abs(dot(texel - middle, vec2(-way.y, way.x)));
    let shaft = saturate(1.0 - aside) * saturate(reach + 0.5 - abs(along));
    let head = saturate(0.7 * (reach - along) + 0.5 - aside) * saturate(along - reach + 3.5);
    return max(shaft, head) * saturate(speed / 10.0 - 0.2);
}

fn charge_colour(particle: u32, plain: vec3<f32>) -> vec3<f32> {
    let role = look_up(ROLES, particle);
    let resting = select(select(0u, 2u, power_of(particle) > 0u), 1u, (role & ROLE_BATTERY) != 0u);
    let spark = saturate(f32(spark_of(particle)) / 4.0 - 1.5) * f32(resting == 0u);
    return select(plain, mix(job.stops[resting].colour, job.stops[3].colour, spark), (role & ROLE_CONDUCTOR) != 0u);
}

// From afar, the middle pixel of a texel's square stands for it.
@compute @workgroup_size(8, 4)
fn shade_view(@builtin(global_invocation_id) id: vec3<u32>) {
    let texel = (job.pixels.xy >> vec2(job.level)) + id.xy;
    if any((texel << vec2(job.level)) >= job.pixels.zw) {
        return;
    }
    let place = min((texel << vec2(job.level)) + (1u << job.level) / 2u, job.size - 1u);
    let point = vec2<f32>(place) + 0.5;
    let stored = texel_of(place, job.layer_shift, job.layers_across);
    let particle = textureLoad(particles, stored.xy, stored.z, 0).x;
    // Matter shows in its own lightness, so that the scene can still be made out.
    let lightness = dot(unpack4x8unorm(look_up(COLOURS, particle)).rgb, vec3(0.3, 0.5, 0.2));
    let grey = vec3(0.95, 0.93, 1.05) * (0.13 + 0.24 * lightness);
    let cover = select(select(1.0, 0.3, is_gas(particle)), 0.0, particle == 0u);

    var colour = mix(BACKDROP, grey, cover);
    if job.view == VIEW_HEAT {
        let celsius = celsius_at(place, particle);
        let has_heat = (look_up(ROLES, particle) & ROLE_THERMAL) != 0u || celsius != 20.0;
        colour = select(colour, mix(BACKDROP, on_scale(celsius) * (0.85 + 0.3 * lightness), sqrt(cover)), has_heat);
    } else if job.view == VIEW_CHARGE {
        colour = charge_colour(particle, colour);
    } else {
        var air = on_scale(air_near(point, 1).x);
        if job.view == VIEW_WIND {
            air = on_scale(length(air_near(point, 0)) * PIXELS_A_SECOND);
            air = mix(air, vec3(1.0), 0.8 * needle_at(vec2<f32>(texel) + 0.5));
        }
        colour = mix(air, select(max(air, grey), grey, is_solid(particle)), cover);
    }
    textureStore(output, texel % textureDimensions(output), vec4(colour, 1.0));
}
