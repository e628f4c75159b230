// The look of the materials, straight from their planes. Colours are premultiplied, in gamma space.
//
// Three small passes make the *atmosphere*, with a texel for each block of 8 x 8 pixels: the light of
// fire and lava, the depth of liquid, and the haze of steam and smoke. Then the pixels are shaded.

const BLOCK = 8u;
const FIRELIGHT = vec3(1.0, 0.5, 0.18);

// Mirrors `ShadeJob` in src/sand/materials/renderer.rs.
struct ShadeJob {
    // The left, bottom, right and top of the pixels to shade, and of the blocks that bear on them.
    pixels: vec4<u32>,
    blocks: vec4<u32>,
    columns: u32,
    stride: u32,
    width: u32,
    height: u32,
    // A texel of the picture is 1 << level pixels a side.
    level: u32,
    // Drives the flicker, so that a paused field is still.
    step: u32,
    unused: vec2<u32>,
}

@group(0) @binding(0) var<uniform> shape: ShadeJob;
@group(0) @binding(1) var output: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(3) var atmosphere: texture_2d<f32>;
@group(0) @binding(4) var smooth_sampler: sampler;
// Indexed by a cell, 64 to a row: its colour, and its grain in `a`.
@group(0) @binding(5) var palette: texture_2d<f32>;

// Places outside the field repeat its edge.
fn masks_at(column: u32, y: u32, offset: vec2<i32>) -> Masks {
    let place = clamp(vec2<i32>(vec2(column, y)) + offset, vec2(0), vec2<i32>(vec2(shape.columns, shape.height)) - 1);
    return masks_of(code_of(load_word(u32(place.x), u32(place.y))));
}

// The set bits in each byte.
fn count_by_block(bits: u32) -> vec4<f32> {
    return vec4<f32>(countOneBits((vec4(bits) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu)));
}

// Writes each block's share of heat, liquid, steam and smoke. An invocation takes four blocks.
@compute @workgroup_size(8, 4)
fn gather(@builtin(global_invocation_id) id: vec3<u32>) {
    let column = shape.blocks.x / 4u + id.x;
    let block_y = shape.blocks.y + id.y;
    var shares: mat4x4<f32>;
    for (var y = block_y * BLOCK; y < (block_y + 1u) * BLOCK; y++) {
        let masks = masks_at(column, y, vec2(0));
        let heat = 2.0 * count_by_block(masks.fire) + 6.0 * count_by_block(masks.blast)
            + 0.8 * count_by_block(masks.lava | masks.ember);
        shares += mat4x4(heat, count_by_block(masks.liquids), count_by_block(masks.steam), count_by_block(masks.smoke));
    }
    let blocks = transpose(shares) * (1.0 / 64.0);
    if 4u * column < shape.blocks.z && block_y < shape.blocks.w {
        textureStore(output, vec2(4u * column, block_y), sqrt(blocks[0]));
        textureStore(output, vec2(4u * column + 1u, block_y), sqrt(blocks[1]));
        textureStore(output, vec2(4u * column + 2u, block_y), sqrt(blocks[2]));
        textureStore(output, vec2(4u * column + 3u, block_y), sqrt(blocks[3]));
    }
}

// Blurs along one axis. Texels hold square roots, which keeps faint light from banding.
fn blur(id: vec2<u32>, axis: vec2<i32>) {
    let block = shape.blocks.xy + id;
    var sum = vec4(0.0);
    var total = vec4(0.0);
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
    }
    if all(block < shape.blocks.zw) {
        textureStore(output, block, sqrt(sum / total));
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

fn atmosphere_at(point: vec2<f32>) -> vec4<f32> {
    let inside = clamp(point / f32(BLOCK), vec2<f32>(shape.blocks.xy) + 0.5, vec2<f32>(shape.blocks.zw) - 0.5);
    return textureSampleLevel(atmosphere, smooth_sampler, inside / vec2<f32>(textureDimensions(atmosphere)), 0.0);
}

// A source that has been touched takes the colour of what it pours.
fn palette_entry(cell: u32) -> vec4<f32> {
    let shown = select(cell, cell >> 5u, cell >= 32u && cell < 1024u);
    return textureLoad(palette, vec2(shown & 63u, shown >> 6u), 0);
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

// Lights `body`, and lays haze and flame over it. `vapour` and `flame` are the shares of them nearby.
fn in_atmosphere(body: vec4<f32>, air: vec4<f32>, vapour: f32, flame: f32) -> vec4<f32> {
    let light = min(air.x * (0.5 + air.x), 0.8);
    var colour = vec4(body.rgb + FIRELIGHT * light * (0.75 * body.rgb + 0.42 - 0.3 * body.a), body.a);
    let steam = air.z * air.z;
    let whiteness = (steam + 0.0001) / (steam + air.w * air.w + 0.0001);
    let haze = mix(vec3(0.33, 0.31, 0.37), vec3(0.82, 0.88, 0.97), whiteness) + FIRELIGHT * light * 0.4;
    // A lone pixel of steam makes no haze, which would show the blocks.
    let density = max(air.z, air.w);
    let thickness = min(0.75 * density * min(5.0 * density, 1.0) * (1.0 - 0.7 * body.a) + 0.45 * vapour, 0.9);
    colour = mix(colour, vec4(haze, 1.0), thickness);
    return mix(colour, vec4(flame_colour(flame * 0.9 + 0.3 * light), 1.0), saturate(3.0 * flame));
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

// Of the rows below, at and above `y`: the flame, and the steam and smoke.
struct Airborne {
    flame: vec3<u32>,
    vapour: vec3<u32>,
}

fn airborne_of(below: Masks, here: Masks, above: Masks) -> Airborne {
    return Airborne(
        vec3(below.fire | below.blast, here.fire | here.blast, above.fire | above.blast),
        vec3(below.steam | below.smoke, here.steam | here.smoke, above.steam | above.smoke),
    );
}

fn airborne_beside(column: u32, y: u32, side: i32) -> Airborne {
    return airborne_of(masks_at(column, y, vec2(side, -1)), masks_at(column, y, vec2(side, 0)), masks_at(column, y, vec2(side, 1)));
}

// One texel for each pixel. An invocation takes a word, and a workgroup 32 rows. Those go along the
// workgroup's x, which is the only axis that llvmpipe runs side by side.
@compute @workgroup_size(32)
fn close_up(@builtin(workgroup_id) tile: vec3<u32>, @builtin(local_invocation_index) row: u32) {
    let column = shape.pixels.x / 32u + tile.x;
    let y = min(shape.pixels.y + 32u * tile.y + row, shape.height - 1u);
    let word = load_word(column, y);
    let here = masks_of(code_of(word));
    let below = masks_at(column, y, vec2(0, -1));
    let above = masks_at(column, y, vec2(0, 1));
    let left = airborne_beside(column, y, -1);
    let middle = airborne_of(below, here, above);
    let right = airborne_beside(column, y, 1);
    let flames = window_of(left.flame, middle.flame, right.flame);
    let vapours = window_of(left.vapour, middle.vapour, right.vapour);

    let unseen = here.empty | here.fire | here.steam | here.smoke;
    let translucent = here.methane | here.glass;
    let glowing = here.lava | here.ember;
    let clear = here.liquids & ~here.lava;
    let is_top = ~(here.empty | here.gases) & (above.empty | above.gases | (here.water & above.oil));
    let is_underside = ~(here.empty | here.gases | here.liquids | here.photo) & below.empty;
    let mortar = here.wall & select(0x10001u << (y & 8u), ~0u, y % 8u == 0u);
    let time = f32(shape.step % 65536u);
    let row_noise = hash(y);
    // The picture is a whole number of words wide, so no word wraps round.
    let first_texel = vec2(32u * column, y) % textureDimensions(output);

    for (var x = 0u; ; x++) {
        let place = vec2(32u * column + x, y);
        let point = vec2<f32>(place) + 0.5;
        let air = atmosphere_at(point);
        let entry = palette_entry(cell_at(word, x));
        // Wood has its grain in long streaks.
        let noise = hash(place.x + select(row_noise, ((y + 5u * place.x) >> 4u) << 16u, bit_at(here.wood, x) > 0.0));
        let speck = f32(noise & 255u) / 127.5 - 1.0;
        var colour = entry.rgb * (1.0 + entry.a * speck - 0.2 * bit_at(is_underside | mortar, x));
        colour = select(colour, mix(colour, select(colour.gbr, colour.rrg, speck > 0.0), f32(noise >> 31u)), bit_at(here.flower, x) > 0.0);

        let swirl = ripple(point.x / 47.0 + ripple(point.y / 31.0 + time / 512.0) * 0.6 + time / 1024.0)
            * ripple(point.y / 23.0 + ripple(point.x / 59.0 - time / 1024.0) * 0.9);
        colour = select(colour, deepened(colour, air) * (0.97 + 0.1 * swirl), bit_at(clear, x) > 0.0);
        let spark = ripple(speck + time / 64.0) * bit_at(here.ember, x);
        colour = select(colour, flame_colour(0.05 + 0.42 * swirl + 0.04 * speck + 0.35 * spark), bit_at(glowing, x) > 0.0);
        let gleam = select(colour * 1.25 + 0.04, 0.55 * colour + 0.45 * colour.bgb + 0.3, bit_at(here.water, x) > 0.0);
        colour = mix(colour, gleam, bit_at(is_top & ~here.photo, x));

        let cover = 1.0 - bit_at(unseen, x) - 0.45 * bit_at(translucent & ~is_top, x);
        // What glows is not lit again by its own light.
        let lit_by = air * vec4(1.0 - 0.8 * bit_at(glowing, x), 1.0, 1.0, 1.0);
        let flame = share_at(flames, x) * (1.0 - 0.6 * cover) + bit_at(here.blast, x);
        textureStore(output, first_texel + vec2(x, 0u), in_atmosphere(vec4(colour, 1.0) * cover, lit_by, share_at(vapours, x), flame));
        if x == 31u {
            break;
        }
    }
}

// Each texel is the average of a fixed square of pixels, so that the picture does not shimmer.
@compute @workgroup_size(8, 4)
fn zoomed_out(@builtin(global_invocation_id) id: vec3<u32>) {
    let texel = (shape.pixels.xy >> vec2(shape.level)) + id.xy;
    let first = texel << vec2(shape.level);
    let end = min(first + (1u << shape.level), vec2(shape.width, shape.height));
    if any(first >= shape.pixels.zw) {
        return;
    }
    let air = atmosphere_at(vec2<f32>(first + end) / 2.0);
    var body = vec4(0.0);
    var airborne = vec2(0.0);
    for (var y = first.y; y < end.y; y++) {
        let word = load_word(first.x / 32u, y);
        let here = masks_of(code_of(word));
        for (var x = first.x & 31u; x <= ((end.x - 1u) & 31u); x++) {
            let colour = palette_entry(cell_at(word, x)).rgb;
            let cover = 1.0 - bit_at(here.empty | here.fire | here.steam | here.smoke, x) - 0.45 * bit_at(here.methane | here.glass, x);
            body += vec4(select(colour, deepened(colour, air), bit_at(here.liquids & ~here.lava, x) > 0.0), 1.0) * cover;
            airborne += vec2(bit_at(here.steam | here.smoke, x), bit_at(here.fire | here.blast, x));
        }
    }
    let pixels = f32((end.x - first.x) * (end.y - first.y));
    textureStore(output, texel % textureDimensions(output), in_atmosphere(body / pixels, air, airborne.x / pixels, airborne.y / pixels));
}
