// The look of the materials. Colours are premultiplied, in gamma space.
//
// Three small passes make the *atmosphere*, with a texel for each block of 8 x 8 pixels: the light of what is
// hot, the depth of liquid, and the haze of steam and smoke. The upper half of its texture has the colour of
// that light. Then the pixels are shaded.

// Shared with Rust.
const BLOCK = 8u;

// The hue of what glows with heat. A hue is a colour whose brightest channel is 1.
const FIRE_HUE = vec3(1.0, 0.65, 0.14);

// Shared with Rust.
const STYLE_UNSEEN = 1u;
const STYLE_BRICKS = 2u;
const STYLE_TIMBER = 3u;
const STYLE_PETALS = 4u;
const STYLE_CLEAR = 5u;
const STYLE_TRANSLUCENT = 6u;
const STYLE_MOLTEN = 7u;
const STYLE_EMBERS = 8u;
const STYLE_FLAME = 9u;
const STYLE_FLASH = 10u;
const STYLE_STEAM = 11u;
const STYLE_SMOKE = 12u;
const STYLE_LAMP = 13u;
const STYLE_ARROWS = 14u;

// Mirrors `ShadeJob` in src/sand/materials/renderer.rs.
struct ShadeJob {
    // The left, bottom, right and top of the pixels to shade, and of the blocks that bear on them.
    pixels: vec4<u32>,
    blocks: vec4<u32>,
    size: vec2<u32>,
    layer_shift: u32,
    layers_across: u32,
    // A texel of the picture is 1 << level pixels a side.
    level: u32,
    // Drives the flicker, so that a paused field is still.
    step: u32,
    unused: vec2<u32>,
}

@group(0) @binding(0) var<uniform> shape: ShadeJob;
@group(0) @binding(1) var output: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var particles: texture_2d_array<u32>;
@group(0) @binding(3) var atmosphere: texture_2d<f32>;
@group(0) @binding(4) var smooth_sampler: sampler;
// Indexed by the low 11 bits of a particle, 64 to a row: three bytes of colour, four bits of grain and a style.
@group(0) @binding(5) var palette: texture_2d<u32>;
@group(0) @binding(6) var<storage, read> heats: array<u32>;
// For each word of 32 pixels in sight, wrapped round: its flames, its steam and smoke, its liquid, and its air.
@group(0) @binding(7) var masks_output: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(8) var masks: texture_2d<u32>;

// Places outside the field repeat its edge.
fn particle_at(place: vec2<u32>) -> u32 {
    let texel = texel_of(min(place, shape.size - 1u), shape.layer_shift, shape.layers_across);
    return textureLoad(particles, texel.xy, texel.z, 0).x;
}

// From 0 at 400 degrees to 1 at 1400, and below 0 for frost.
fn glow_at(place: vec2<u32>) -> f32 {
    let inside = min(place, shape.size - 1u);
    let pair = halves(heats[inside.y * ((shape.size.x + 1u) / 2u) + inside.x / 2u]);
    let heat = f32(select(pair.x, pair.y, (inside.x & 1u) == 1u));
    return saturate((heat - 3040.0) / 8000.0) - saturate((heat + 240.0) / -2400.0);
}

// A source that has been touched takes the colour of what it pours, and a pump that of what it holds.
fn palette_entry(particle: u32) -> u32 {
    let shown = select(particle & 0x7ffu, carried_by(particle), !is_loose(particle) && carried_by(particle) != 0u);
    return textureLoad(palette, vec2(shown & 63u, shown >> 6u), 0).x;
}

fn colour_of(entry: u32) -> vec3<f32> {
    return unpack4x8unorm(entry).rgb;
}

fn hue_of(colour: vec3<f32>) -> vec3<f32> {
    return colour / max(max(colour.r, colour.g), max(colour.b, 0.000001));
}

fn is_either(style: u32, first: u32, second: u32) -> bool {
    return style == first || style == second;
}

fn is_lit_lamp(particle: u32, style: u32) -> bool {
    return style == STYLE_LAMP && power_of(particle) > 0u;
}

// The set bits in each byte.
fn count_by_block(bits: u32) -> vec4<f32> {
    return vec4<f32>(countOneBits((vec4(bits) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu)));
}

// Writes each block's share of light, liquid, steam and smoke, and close up the masks too. An invocation takes
// four blocks. From afar it looks at fewer of their pixels.
@compute @workgroup_size(8, 4)
fn gather(@builtin(global_invocation_id) id: vec3<u32>) {
    let column = shape.blocks.x / 4u + id.x;
    let block_y = shape.blocks.y + id.y;
    let spacing = 1u << min(shape.level, 3u);
    var shares: mat4x4<f32>;
    var tints: mat4x3<f32>;
    for (var y = block_y * BLOCK; y < (block_y + 1u) * BLOCK; y += spacing) {
        // Flame, steam, liquid and air; then smoke, flashes and lamps.
        var found = vec4(0u);
        var more = vec2(0u);
        // The last light in each block gives its colour to the row there.
        var lights = vec4(0u);
        for (var x = 0u; x < 32u; x += spacing) {
            let particle = particle_at(vec2(32u * column + x, y));
            let entry = palette_entry(particle);
            let style = entry >> 28u;
            let is_flame = is_either(style, STYLE_FLAME, STYLE_FLASH);
            let block = select(4u, x / BLOCK, is_flame || is_lit_lamp(particle, style));
            lights = select(lights, vec4(entry), vec4(block) == vec4(0u, 1u, 2u, 3u));
            found |= vec4<u32>(vec4(is_flame, style == STYLE_STEAM, is_liquid(particle), is_air(particle))) << vec4(x);
            more |= vec2<u32>(vec2(style == STYLE_SMOKE, style == STYLE_FLASH || is_lit_lamp(particle, style))) << vec2(x);
        }
        let shine = 2.0 * count_by_block(found.x) + 4.0 * count_by_block(more.y);
        // Heat is smooth, so one pixel stands for a block's row. Each row takes another.
        let first = vec2(32u * column + ((3u * y) & 7u), y);
        let glows = vec4(glow_at(first), glow_at(first + vec2(8u, 0u)), glow_at(first + vec2(16u, 0u)), glow_at(first + vec2(24u, 0u)));
        let glow = max(glows, vec4(0.0)) * (8.0 / f32(spacing) - count_by_block(found.w));
        tints += mat4x3(
            shine.x * hue_of(colour_of(lights.x)) + glow.x * FIRE_HUE,
            shine.y * hue_of(colour_of(lights.y)) + glow.y * FIRE_HUE,
            shine.z * hue_of(colour_of(lights.z)) + glow.z * FIRE_HUE,
            shine.w * hue_of(colour_of(lights.w)) + glow.w * FIRE_HUE,
        );
        shares += mat4x4(shine + glow, count_by_block(found.z), count_by_block(found.y), count_by_block(more.x));
        let is_in_sight = column + 1u >= shape.pixels.x / 32u && 32u * column < shape.pixels.z + 32u && y + 1u >= shape.pixels.y && y <= shape.pixels.w;
        if shape.level == 0u && is_in_sight {
            textureStore(masks_output, vec2(column, y) % textureDimensions(masks_output), vec4(found.x, found.y | more.x, found.zw));
        }
    }
    let area = f32(spacing * spacing) / 64.0;
    let blocks = transpose(shares) * area;
    if 4u * column < shape.blocks.z && block_y < shape.blocks.w {
        store_block(vec2(4u * column, block_y), blocks[0], tints[0] * area);
        store_block(vec2(4u * column + 1u, block_y), blocks[1], tints[1] * area);
        store_block(vec2(4u * column + 2u, block_y), blocks[2], tints[2] * area);
        store_block(vec2(4u * column + 3u, block_y), blocks[3], tints[3] * area);
    }
}

fn store_block(block: vec2<u32>, shares: vec4<f32>, tint: vec3<f32>) {
    textureStore(output, block, sqrt(shares));
    // Clipping each channel by itself would turn a bright light white.
    let limited = tint / max(max(tint.r, tint.g), max(tint.b, 1.0));
    textureStore(output, block + vec2(0u, textureDimensions(output).y / 2u), vec4(sqrt(limited), 1.0));
}

// Blurs along one axis. Texels hold square roots, which keeps faint light from banding.
fn blur(id: vec2<u32>, axis: vec2<i32>) {
    let block = shape.blocks.xy + id;
    var sum = vec4(0.0);
    var total = vec4(0.0);
    var tint = vec3(0.0);
    let upper_half = vec2(0, i32(textureDimensions(atmosphere).y / 2u));
    for (var offset = -9; offset <= 9; offset++) {
        let place = clamp(vec2<i32>(block) + offset * axis, vec2<i32>(shape.blocks.xy), vec2<i32>(shape.blocks.zw) - 1);
        let root = textureLoad(atmosphere, place, 0);
        let distance = f32(abs(offset));
        let light = (1.0 - distance / 10.0) / (1.0 + 0.3 * distance * distance);
        let haze = max(2.0 - distance, 0.0);
        // Depth is the liquid above.
        let depth = select(haze, f32(offset >= 0), axis.y == 1);
        let weight = vec4(light, depth, haze, haze);
        sum += weight * root * root;
        total += weight;
        let tint_root = textureLoad(atmosphere, place + upper_half, 0).rgb;
        tint += light * tint_root * tint_root;
    }
    if all(block < shape.blocks.zw) {
        store_block(block, sum / total, tint / total.x);
    }
}

@compute @workgroup_size(8, 4)
fn blur_across(@builtin(global_invocation_id) id: vec3<u32>) {
    blur(id.xy, vec2(1, 0));
}

@compute @workgroup_size(8, 4)
fn blur_up(@builtin(global_invocation_id) id: vec3<u32>) {
    blur(id.xy, vec2(0, 1));
}

fn atmosphere_place(point: vec2<f32>) -> vec2<f32> {
    let inside = clamp(point / f32(BLOCK), vec2<f32>(shape.blocks.xy) + 0.5, vec2<f32>(shape.blocks.zw) - 0.5);
    return inside / vec2<f32>(textureDimensions(atmosphere));
}

fn atmosphere_at(point: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(atmosphere, smooth_sampler, atmosphere_place(point), 0.0);
}

fn light_hue_at(point: vec2<f32>) -> vec3<f32> {
    let root = textureSampleLevel(atmosphere, smooth_sampler, atmosphere_place(point) + vec2(0.0, 0.5), 0.0).rgb;
    return hue_of(root * root + 0.00002 * FIRE_HUE);
}

fn bit_at(mask: u32, x: u32) -> f32 {
    return f32((mask >> x) & 1u);
}

// A triangle wave from 0 to 1.
fn ripple(phase: f32) -> f32 {
    return abs(2.0 * fract(phase) - 1.0);
}

// From dull red at 0, through orange and yellow, to nearly white at 1.
fn flame_colour(heat: f32) -> vec3<f32> {
    return saturate(vec3(0.72 + 1.2 * heat, 0.08 + 1.05 * heat, 1.5 * heat - 0.75));
}

// The same for a flame of any hue: deep at 0, that hue a little past the middle, and pale at 1.
fn tinted_flame(hue: vec3<f32>, heat: f32) -> vec3<f32> {
    let square = hue * hue;
    let deep = mix(0.75 * square * square, hue, saturate(1.8 * heat));
    let lack = 1.0 - hue;
    return mix(deep, 1.0 - 0.55 * lack * lack, saturate(2.2 * heat - 1.2));
}

// Lights `body`, and lays haze and flame over it. `vapour` and `flame` are the shares of them nearby, and `hue` is
// that of the light and the flame.
fn in_atmosphere(body: vec4<f32>, air: vec4<f32>, hue: vec3<f32>, vapour: f32, flame: f32) -> vec4<f32> {
    let tint = 0.86 * hue * hue + 0.14;
    let light = min(air.x * (0.5 + air.x), 0.8);
    var colour = vec4(body.rgb + tint * light * (0.75 * body.rgb + 0.42 - 0.3 * body.a), body.a);
    let steam = air.z * air.z;
    let whiteness = (steam + 0.0001) / (steam + air.w * air.w + 0.0001);
    let haze = mix(vec3(0.33, 0.31, 0.37), vec3(0.82, 0.88, 0.97), whiteness) + tint * light * 0.4;
    // A lone pixel of steam makes no haze, which would show the blocks.
    let density = max(air.z, air.w);
    let thickness = min(0.75 * density * min(5.0 * density, 1.0) * (1.0 - 0.7 * body.a) + 0.45 * vapour, 0.9);
    colour = mix(colour, vec4(haze, 1.0), thickness);
    return mix(colour, vec4(tinted_flame(hue, flame * 0.9 + 0.3 * light), 1.0), saturate(3.0 * flame));
}

fn deepened(colour: vec3<f32>, air: vec4<f32>) -> vec3<f32> {
    return colour * mix(vec3(1.12), vec3(0.30, 0.44, 0.62), air.y * air.y);
}

// Five pixels of each of three rows, which slide along a word.
struct Window {
    near: vec3<u32>,
    far: vec3<u32>,
}

fn window_of(left: vec3<u32>, middle: vec3<u32>, right: vec3<u32>) -> Window {
    return Window((middle << vec3(2u)) | (left >> vec3(30u)), (middle >> vec3(30u)) | (right << vec3(2u)));
}

// The share of set pixels round pixel `x`, with the middle ones counted twice.
fn share_at(window: Window, x: u32) -> f32 {
    let rows = ((window.near >> vec3(x)) | ((window.far << vec3(1u)) << vec3(31u - x))) & vec3(14u, 31u, 14u);
    let middle = ((rows.x & 4u) << 13u) | ((rows.y & 14u) << 15u) | ((rows.z & 4u) << 17u) | ((rows.y & 4u) << 18u);
    return f32(countOneBits(rows.x | (rows.y << 5u) | (rows.z << 10u) | middle)) / 17.0;
}

// Three rows of masks, each with a word's flames, vapour, liquid and air.
struct Rows {
    below: vec4<u32>,
    here: vec4<u32>,
    above: vec4<u32>,
}

// Places outside the field repeat its edge.
fn masks_at(column: i32, y: i32) -> vec4<u32> {
    let word = vec2<u32>(clamp(vec2(column, y), vec2(0), vec2<i32>(vec2((shape.size.x - 1u) / 32u, shape.size.y - 1u))));
    return textureLoad(masks, word % textureDimensions(masks), 0);
}

fn rows_at(column: i32, y: i32) -> Rows {
    return Rows(masks_at(column, y - 1), masks_at(column, y), masks_at(column, y + 1));
}

fn three_of(rows: Rows, mask: u32) -> vec3<u32> {
    return vec3(rows.below[mask], rows.here[mask], rows.above[mask]);
}

// How much of what is behind it a pixel hides.
fn cover_of(style: u32) -> f32 {
    let is_unseen = is_either(style, STYLE_UNSEEN, STYLE_FLAME) || is_either(style, STYLE_STEAM, STYLE_SMOKE);
    return select(select(1.0, 0.55, style == STYLE_TRANSLUCENT), 0.0, is_unseen);
}

// What is hot glows, what is cold is frosted, and sparks and lamps shine.
fn energised(colour: vec3<f32>, particle: u32, style: u32, glow: f32) -> vec3<f32> {
    let tint = select(vec3(0.85, 0.94, 1.0), flame_colour(0.62 * glow - 0.1), glow > 0.0);
    let heated = mix(colour, tint, select(min(abs(glow) * 1.8, 0.88), 0.0, is_either(style, STYLE_MOLTEN, STYLE_EMBERS)));
    let spark = select(0.0, f32(spark_of(particle)) / 12.0, !is_loose(particle));
    return select(mix(heated, vec3(1.0, 0.97, 0.55), 0.9 * spark * spark * spark), 0.78 * hue_of(colour) + 0.22, is_lit_lamp(particle, style));
}

// One texel for each pixel. An invocation takes a word, and a workgroup 32 rows. Those go along the
// workgroup's x, which is the only axis that llvmpipe runs side by side.
@compute @workgroup_size(32)
fn close_up(@builtin(workgroup_id) tile: vec3<u32>, @builtin(local_invocation_index) row: u32) {
    let column = shape.pixels.x / 32u + tile.x;
    let y = min(shape.pixels.y + 32u * tile.y + row, shape.pixels.w - 1u);
    let left = rows_at(i32(column) - 1, i32(y));
    let middle = rows_at(i32(column), i32(y));
    let right = rows_at(i32(column) + 1, i32(y));
    let flames = window_of(three_of(left, 0u), three_of(middle, 0u), three_of(right, 0u));
    let vapours = window_of(three_of(left, 1u), three_of(middle, 1u), three_of(right, 1u));
    let liquids = window_of(three_of(left, 2u), three_of(middle, 2u), three_of(right, 2u));

    let is_top = ~middle.here.w & middle.above.w;
    let is_underside = ~(middle.here.w | middle.here.z) & middle.below.w;
    let mortar = select(0x10001u << (y & 8u), ~0u, y % 8u == 0u);
    let time = f32(shape.step % 65536u);
    let row_noise = hash(y);
    // The picture is a whole number of words wide, so no word wraps round.
    let first_texel = vec2(32u * column, y) % textureDimensions(output);
    // Gaps in moving liquid are drawn as the last liquid seen.
    let first_liquid = particle_at(vec2(32u * column + (firstTrailingBit(middle.here.z) & 31u), y));
    var liquid = select(0u, palette_entry(first_liquid), is_liquid(first_liquid));

    // Much of a field is open air, which shows only light, haze and the flames beside it. It has a loop of its own,
    // and not a branch, because llvmpipe runs both sides of a branch.
    let is_open = middle.here.w == ~0u && all((liquids.near | (liquids.far & vec3(15u))) == vec3(0u));
    var x = 0u;
    for (; is_open && x < 32u; x++) {
        let place = vec2(32u * column + x, y);
        if particle_at(place) != 0u && bit_at(middle.here.y, x) == 0.0 {
            break;
        }
        let point = vec2<f32>(place) + 0.5;
        let lit = in_atmosphere(vec4(0.0), atmosphere_at(point), light_hue_at(point), share_at(vapours, x), share_at(flames, x));
        textureStore(output, first_texel + vec2(x, 0u), lit);
    }
    for (; x < 32u; x++) {
        let place = vec2(32u * column + x, y);
        let point = vec2<f32>(place) + 0.5;
        let air = atmosphere_at(point);
        let particle = particle_at(place);
        let wetness = share_at(liquids, x);
        let is_gap = particle == 0u && liquid != 0u && wetness > 0.3;
        let entry = select(palette_entry(particle), liquid, is_gap);
        liquid = select(liquid, entry, is_liquid(particle));
        let style = entry >> 28u;
        let is_photo = (particle & (COLOURED | PHASE_BITS)) == COLOURED;

        let noise = hash(place.x + select(row_noise, ((y + 5u * place.x) >> 4u) << 16u, style == STYLE_TIMBER));
        let speck = f32(noise & 255u) / 127.5 - 1.0;
        let grain = select(f32((entry >> 24u) & 15u) * 0.025, 0.0, is_photo);
        let facing = vec2<f32>(facing_of(particle));
        let arrow = fract((dot(point, facing) + abs(fract(dot(point, facing.yx) / 8.0) - 0.5) * 8.0) / 6.0) < 0.34;
        let is_dark = select(bit_at(is_underside | select(0u, mortar, style == STYLE_BRICKS), x), 0.0, is_photo);
        var colour = colour_of(entry) * (1.0 + grain * speck - 0.2 * is_dark + select(0.0, 0.6, arrow && style == STYLE_ARROWS));
        colour = select(colour, mix(colour, select(colour.gbr, colour.rrg, speck > 0.0), f32(noise >> 31u)), style == STYLE_PETALS);

        let swirl = ripple(point.x / 47.0 + ripple(point.y / 31.0 + time / 512.0) * 0.6 + time / 1024.0)
            * ripple(point.y / 23.0 + ripple(point.x / 59.0 - time / 1024.0) * 0.9);
        colour = select(colour, deepened(colour, air) * (0.97 + 0.1 * swirl), style == STYLE_CLEAR);
        let is_glowing = is_either(style, STYLE_MOLTEN, STYLE_EMBERS);
        let flicker = select(0.0, ripple(speck + time / 64.0), style == STYLE_EMBERS);
        let glow = glow_at(place);
        let hue = hue_of(colour_of(entry));
        let shimmer = 0.2 * glow + 0.42 * swirl + 0.04 * speck + 0.35 * flicker;
        // Between red and yellow, a colour says how hot a thing looks. Any other glows in its own hue.
        let is_fiery = hue.r >= hue.g && hue.g >= hue.b;
        colour = select(colour, select(tinted_flame(hue, 0.3 + 1.3 * shimmer), flame_colour(colour.g - 0.46 + shimmer), is_fiery), is_glowing);
        // Liquid foams where it is fast or broken up.
        let speed = f32(abs(speed_of(particle, 0u)) + abs(speed_of(particle, 1u)));
        let foam = select(0.0, min(speed / 400.0, 0.25) + 0.75 * (1.0 - wetness), style == STYLE_CLEAR);
        let gleam = select(colour * 1.25 + 0.04, 0.55 * colour + 0.45 * colour.bgb + 0.3 * colour.b + 0.04, style == STYLE_CLEAR);
        let is_edge = bit_at(is_top, x) > 0.0 && !is_photo && wetness < 0.75;
        colour = energised(mix(colour, gleam, select(foam, 1.0, is_edge)), particle, style, glow);

        let cover = select(select(cover_of(style), 1.0, is_edge), saturate(5.0 * wetness - 1.2), is_gap);
        // What glows is not lit again by its own light.
        let lit_by = air * vec4(select(1.0 - 0.8 * saturate(2.0 * glow), 0.2, is_glowing), 1.0, 1.0, 1.0);
        // Sparks, and the coloured stars of fireworks, are bright even alone.
        let is_spark = style == STYLE_FLAME && !(is_gas(particle) && is_fiery);
        let flame = max(share_at(flames, x) * (1.0 - 0.6 * cover) + f32(style == STYLE_FLASH), 0.65 * f32(is_spark));
        let light_hue = select(light_hue_at(point), hue, is_either(style, STYLE_FLAME, STYLE_FLASH));
        textureStore(output, first_texel + vec2(x, 0u), in_atmosphere(vec4(colour, 1.0) * cover, lit_by, light_hue, share_at(vapours, x), flame));
    }
}

// Each texel is the average of up to 4 x 4 fixed pixels of its square, so that the picture does not shimmer.
@compute @workgroup_size(8, 4)
fn zoomed_out(@builtin(global_invocation_id) id: vec3<u32>) {
    let texel = (shape.pixels.xy >> vec2(shape.level)) + id.xy;
    let first = texel << vec2(shape.level);
    let end = min(first + (1u << shape.level), shape.size);
    if any(first >= shape.pixels.zw) {
        return;
    }
    let air = atmosphere_at(vec2<f32>(first + end) / 2.0);
    let glow = glow_at((first + end) / 2u);
    let spacing = 1u << (max(shape.level, 2u) - 2u);
    var body = vec4(0.0);
    // Vapour, flame, and all the pixels.
    var counts = vec3(0.0);
    for (var y = first.y; y < end.y; y += spacing) {
        for (var x = first.x; x < end.x; x += spacing) {
            let particle = particle_at(vec2(x, y));
            let entry = palette_entry(particle);
            let style = entry >> 28u;
            let colour = select(colour_of(entry), deepened(colour_of(entry), air), style == STYLE_CLEAR);
            body += vec4(energised(colour, particle, style, glow), 1.0) * cover_of(style);
            counts += vec3<f32>(vec3(is_either(style, STYLE_STEAM, STYLE_SMOKE), is_either(style, STYLE_FLAME, STYLE_FLASH), true));
        }
    }
    let hue = light_hue_at(vec2<f32>(first + end) / 2.0);
    textureStore(output, texel % textureDimensions(output), in_atmosphere(body / counts.z, air, hue, counts.x / counts.z, counts.y / counts.z));
}
