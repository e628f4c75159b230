// The look of one field pixel: a grain of its own brightness, lit from above and to the left.

// How far the look of a pixel depends on others. It must stay under a tile.
const LIGHT_REACH = 8u;

// The 32 pixels from `x - LIGHT_REACH` in row `y`, as (grain, tint), where `x` is a multiple of 16.
// Beyond the top there is air, and beyond the other edges wall.
fn window_at(x: u32, y: u32) -> vec2<u32> {
    // Counting from one word before the field keeps everything unsigned.
    let start = x + 32u - LIGHT_REACH;
    let low = word_at(start / 32u - 1u, y);
    let high = word_at(start / 32u, y);
    return (low >> vec2(start & 31u)) | (high << vec2(32u - (start & 31u)));
}

fn word_at(word: u32, y: u32) -> vec2<u32> {
    let span = load_span(min(word / 2u, shape.spans - 1u), min(y, shape.height - 1u));
    let inside = select(span.xz, span.yw, (word & 1u) == 1u);
    let outside = vec2(0u, select(~0u, 0u, y - shape.height <= LIGHT_REACH));
    return select(outside, inside, word / 2u < shape.spans && y < shape.height);
}

// Bit masks over a window, one bit for each pixel of the row.
struct Surroundings {
    pixels: vec2<u32>,
    // Something lies toward the light, at four growing distances.
    covered: vec4<u32>,
    // The pixel above is a grain of the other colour.
    under_other_colour: u32,
    // A lone falling grain is one or two pixels below: (near grain, its tint, far grain, its tint).
    trail: vec4<u32>,
}

fn filled(window: vec2<u32>) -> u32 {
    return window.x | window.y;
}

fn surroundings(x: u32, y: u32) -> Surroundings {
    let here = window_at(x, y);
    let above = window_at(x, y + 1u);
    let below = window_at(x, y - 1u);
    let two_below = window_at(x, y - 2u);
    let covered = vec4(filled(above), window_at(x, y + 2u).x << 1u, window_at(x, y + 4u).x << 2u, window_at(x, y + 8u).x << 3u);
    let near = below.x & ~filled(two_below);
    let far = two_below.x & ~filled(below) & ~filled(window_at(x, y - 3u));
    return Surroundings(here, covered, above.x & (above.y ^ here.y), vec4(near, below.y, far, two_below.y));
}

// Premultiplied. `x` is within the 16 pixels that `around` was made for.
fn lit_pixel(around: Surroundings, x: u32, y: u32) -> vec4<f32> {
    let bit = (x & 15u) + LIGHT_REACH;
    let kind = vec2<f32>((around.pixels >> vec2(bit)) & vec2(1u));
    let covered = vec4<f32>((around.covered >> vec4(bit)) & vec4(1u));
    let trail = vec4<f32>((around.trail >> vec4(bit)) & vec4(1u));
    let seam = f32((around.under_other_colour >> bit) & 1u);

    let noise = hash(x + (y << 14u));
    let speck = f32(noise & 255u) / 255.0 + f32((noise >> 8u) & 255u) / 255.0 - 1.0;
    let glint = select(0.0, 0.4, (noise >> 16u) % 53u == 0u);
    let light = dot(1.0 - covered, vec4(0.34, 0.18, 0.13, 0.09));
    let sand = mix(mix(OASIS, MUD, kind.y) * (0.86 + 0.17 * speck - 0.2 * seam), mix(OASIS_LIGHT, MUD_LIGHT, kind.y), saturate(light * (0.85 + 0.4 * speck) + glint));
    let stone = STONE * (0.72 + 0.05 * speck + 0.3 * (1.0 - covered.x));

    let streak = 0.5 * trail.x + 0.28 * trail.z;
    let streak_colour = mix(OASIS, MUD, trail.x * trail.y + trail.z * trail.w);
    let shadow = 0.16 * (covered.y + covered.z);
    let air = vec4(streak_colour * streak, max(streak, shadow));
    return mix(mix(air, vec4(stone, 1.0), kind.y), vec4(sand, 1.0), kind.x);
}
