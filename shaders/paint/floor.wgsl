// Paint War's tiles. `paint` ray-traces the tiles that changed into a cached texture, and `show` lights it.

const BLOCK_HEIGHT = 0.62;

// Shared with Rust.
const GRID_SIZE = 50.0;
// The codes of tiles. The last two have a seat added.
const WALL = 1u;
const CRATE = 2u;
const PAINT = 4u;
const CUT_OFF = 8u;

// Mirrors `FloorView` in src/games/paint/view/floor.rs. Positions are (east, up, south), in tiles.
struct FloorView {
    eye: vec4<f32>,
    // The ray through the top left corner, and how it changes with each pixel.
    ray: vec4<f32>,
    across: vec4<f32>,
    down: vec4<f32>,
    // The screen's width and height, the strength of the emblem patterns, and pixels per tile.
    screen: vec4<f32>,
    light_at_edge: vec4<f32>,
    light_in_middle: vec4<f32>,
    // The floor's corners in pixels, in triangle-strip order.
    corners: array<vec4<f32>, 4>,
    colours: array<vec4<f32>, 4>,
}

@group(0) @binding(0) var<uniform> view: FloorView;
// A texel holds a tile's code, a mask of its neighbours with the same code, a mask of its neighbours that are
// obstacles, and whether it is in a home. Mask bits are east, south, west, north and north-west.
@group(0) @binding(1) var tiles: texture_2d<u32>;
@group(0) @binding(2) var cached_floor: texture_2d<f32>;

fn tile_at(cell: vec2<f32>) -> vec4<u32> {
    return textureLoad(tiles, vec2<u32>(clamp(cell, vec2(0.0), vec2(GRID_SIZE - 1.0))), 0);
}

fn is_block(tile: vec4<u32>) -> bool {
    return tile.x == WALL || tile.x == CRATE;
}

fn sides(mask: u32) -> vec4<f32> {
    return vec4<f32>((vec4(mask) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u));
}

// Signed distance to a rounded square that extends into the neighbours in `mask`.
fn patch_distance(local: vec2<f32>, mask: u32, inset: f32, radius: f32) -> f32 {
    let joined = sides(mask);
    return box_distance(local - (joined.xy - joined.zw) * 0.5, 0.5 - inset + (joined.xy + joined.zw) * 0.5, radius);
}

// Signed distance to a seat's emblem: a dot, a slash, a cross or a triangle. Twin of `emblem` in
// src/games/paint/view/mod.rs.
fn emblem(seat: u32, at: vec2<f32>) -> f32 {
    let size = abs(at);
    let slash = max(abs(at.x + at.y) * 0.707 - 0.085, abs(at.x - at.y) * 0.707 - 0.36);
    let plus = max(min(size.x, size.y) - 0.075, max(size.x, size.y) - 0.27);
    let triangle = max(size.x * 0.866 - at.y * 0.5 - 0.125, at.y - 0.19);
    return vec4(length(at) - 0.2, slash, plus, triangle)[seat];
}

fn ground(at: vec2<f32>, tile: vec4<u32>) -> vec3<f32> {
    let cell = floor(at);
    let local = at - cell - 0.5;
    let chance = f32(hash(u32(cell.x + 64.0 * cell.y + 200.0)) & 255u) / 255.0;
    let groove = smoothstep(0.42, 0.5, max(abs(local.x), abs(local.y)));
    let is_seam = min(abs(at.x - GRID_SIZE / 2.0), abs(at.y - GRID_SIZE / 2.0)) < 0.07;
    let stone = vec3(0.92, 0.82, 0.66) * (0.955 + 0.045 * chance - 0.1 * groove - select(0.0, 0.2, is_seam));

    let seat = tile.x & 3u;
    let ripple = 0.035 * sin(at.x * 5.1 + 2.0 * sin(at.y * 3.3)) * sin(at.y * 4.3);
    let edge = patch_distance(local, tile.y, 0.05, 0.33) + ripple;
    let is_home = tile.w != 0u;
    let in_home = (at - floor(at / (GRID_SIZE / 2.0)) * (GRID_SIZE / 2.0) - GRID_SIZE / 4.0) / 5.6;
    let mark = f32(emblem(seat, select(local, in_home, is_home)) < 0.0);
    let colour = view.colours[seat].rgb;
    var wet = select(colour * (1.0 - view.screen.z * mark), mix(colour * 0.55, colour * 0.4 + 0.6, mark), is_home);
    // Light on the far edge of a puddle and shade on the near one give it some thickness.
    let lit_edge = patch_distance(local - vec2(0.04, 0.16), tile.y, 0.05, 0.33) + ripple;
    wet = select(wet * (1.0 - 0.3 * smoothstep(-0.16, -0.04, edge)), mix(wet, vec3(1.0), 0.3), lit_edge > 0.0);
    let hatch = f32(fract((at.x - at.y) * 2.0) < 0.5);
    let cover = f32(tile.x >= PAINT && edge < 0.0) * select(1.0, 0.25 + 0.35 * hatch, tile.x >= CUT_OFF);

    let blocks = sides(tile.z);
    let near = 1.0 - smoothstep(vec2(-0.25), vec2(0.05), local);
    let shadow = max(max(blocks.z * near.x, blocks.w * near.y), f32(tile.z >> 4u) * near.x * near.y);
    return mix(stone, wet, cover) * mix(vec3(1.0), vec3(0.62, 0.6, 0.7), shadow);
}

// The colour of a wall or a crate. `depth` is 0 on its top and 1 at its base.
fn block(local: vec2<f32>, tile: vec4<u32>, depth: f32, is_front: bool) -> vec3<f32> {
    let bevel = smoothstep(-0.16, -0.08, patch_distance(local, tile.y, 0.0, 0.05));
    let wall_top = vec3(0.36, 0.33, 0.45) * (1.0 + bevel * (0.3 - 0.3 * (local.x + local.y)));
    let wall_side = vec3(0.2, 0.17, 0.27) * (1.1 - 0.4 * depth);
    let size = abs(select(vec2(select(local.y, local.x, is_front), depth - 0.5), local, depth == 0.0));
    let rim = max(size.x, size.y);
    let is_beam = rim > 0.3 || abs(size.x - size.y) < 0.09;
    let wood = select(vec3(0.58, 0.35, 0.16), vec3(0.85, 0.59, 0.28), is_beam) * select(1.0, 0.55, rim > 0.44);
    let side_light = select(0.8, 1.0, is_front);
    return select(select(wall_side * side_light, wall_top, depth == 0.0), wood * select(0.62 * side_light, 1.0, depth == 0.0), tile.x == CRATE);
}

// On its way down from the blocks' tops, a ray crosses at most one edge between columns and one between rows.
fn trace(pixel: vec2<f32>) -> vec3<f32> {
    let ray = view.ray.xyz + view.across.xyz * pixel.x + view.down.xyz * pixel.y;
    let slope = ray.xz / -ray.y;
    let top = view.eye.xz + slope * (view.eye.y - BLOCK_HEIGHT);
    let foot = view.eye.xz + slope * view.eye.y;
    let first = floor(top);
    let last = floor(foot);
    let crossings = select(vec2(1.0), (max(first, last) - top) / (foot - top), first != last);
    let middle = select(vec2(first.x, last.y), vec2(last.x, first.y), crossings.x < crossings.y);

    let ground_tile = tile_at(last);
    var tile = ground_tile;
    var cell = last;
    var depth = max(crossings.x, crossings.y);
    let middle_tile = tile_at(middle);
    if is_block(middle_tile) {
        tile = middle_tile;
        cell = middle;
        depth = min(crossings.x, crossings.y);
    }
    let first_tile = tile_at(first);
    if is_block(first_tile) {
        tile = first_tile;
        cell = first;
        depth = 0.0;
    }
    let on_block = block(mix(top, foot, depth) - cell - 0.5, tile, depth, depth == crossings.y);
    let is_outside = any(abs(foot - GRID_SIZE / 2.0) > vec2(GRID_SIZE / 2.0));
    return select(select(ground(foot, ground_tile), on_block, is_block(tile)), vec3(0.13, 0.1, 0.17), is_outside);
}

// Draws one dirty rectangle. `part` is (left, top, right, bottom), in pixels.
@vertex
fn part_vertex(@builtin(vertex_index) index: u32, @location(0) part: vec4<f32>) -> @builtin(position) vec4<f32> {
    return clip_position(mix(part.xy, part.zw, quad_corner(index)), view.screen.xy);
}

@fragment
fn paint(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    var sum = vec3(0.0);
    var offset = vec2(0.375, 0.125);
    for (var turn = 0; turn < 4; turn++) {
        sum += trace(position.xy + offset);
        offset = vec2(-offset.y, offset.x);
    }
    return vec4(sum / 4.0, 1.0);
}

struct FloorPoint {
    @builtin(position) position: vec4<f32>,
    // Offset from the floor's centre, scaled to a length of about 1 at the corners.
    @location(0) from_middle: vec2<f32>,
}

@vertex
fn floor_vertex(@builtin(vertex_index) index: u32) -> FloorPoint {
    let pixel = view.corners[index].xy;
    let middle = (view.corners[0].xy + view.corners[1].xy + view.corners[2].xy + view.corners[3].xy) / 4.0;
    return FloorPoint(clip_position(pixel, view.screen.xy), (pixel - middle) / (view.screen.w * GRID_SIZE * 0.62));
}

@fragment
fn show(point: FloorPoint) -> @location(0) vec4<f32> {
    let light = mix(view.light_in_middle.rgb, view.light_at_edge.rgb, dot(point.from_middle, point.from_middle));
    return vec4(textureLoad(cached_floor, vec2<u32>(point.position.xy), 0).rgb * light, 1.0);
}
