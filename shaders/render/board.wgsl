// The bingo board: the sand behind a grid, and then a mark on each cell that holds any.

// Mirrors `BoardView` in src/games/bingo/table/board_pass.rs. Lengths are in screen pixels.
struct BoardView {
    screen: vec2<f32>,
    top_left: vec2<f32>,
    side: f32,
    // How brightly the pouring rows are lit, from 0 to 1.
    pour_glow: f32,
    picture_side: f32,
    // The opacity of the empty glass.
    opacity: f32,
    // 1 to stripe the Mud.
    patterns: f32,
    unused: f32,
}

// Mirrors `CellMark` in src/games/bingo/table/board_pass.rs.
struct CellMark {
    // The cell's column and row, from the top left.
    @location(0) place: vec2<f32>,
    // Oasis and Mud, each as a share of what it takes to own the cell.
    @location(1) progress: vec2<f32>,
    @location(2) opacity: f32,
    @location(3) flash: f32,
}

@group(0) @binding(0) var<uniform> view: BoardView;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;

// Shared with Rust.
const CELLS = 15.0;
const CELL = 20.0;

const GRAINS = CELLS * CELL;
const INK = vec3(0.05, 0.04, 0.11);

@vertex
fn sand_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return clip_position(view.top_left + quad_corner(index) * view.side, view.screen);
}

@fragment
fn sand_fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = position.xy - view.top_left;
    let place = pixel / view.side;
    let cell = place * CELLS;
    let in_pouring_rows = f32(cell.y > 1.0 && cell.y < 5.0);
    var colour = mix(GLASS_TOP, GLASS_BOTTOM, place.y) + in_pouring_rows * OASIS * (0.025 + 0.085 * view.pour_glow);

    // Grains stay square at any scale: only the screen pixels on their borders are blended.
    let grain = place * GRAINS;
    let border = round(grain);
    let blend = clamp((grain - border) * max(view.side / GRAINS, 1.0), vec2(-0.5), vec2(0.5));
    let sharp = clamp(border + blend, vec2(0.5), vec2(GRAINS - 0.5));
    let sand = textureSampleLevel(picture, picture_sampler, vec2(sharp.x, GRAINS - sharp.y) / view.picture_side, 0.0);
    let stripe = view.patterns * step(sand.b + 0.1, sand.r) * step(fract((grain.x + grain.y) / 5.0), 0.36);
    // Only walls are grey. Puzzles have thin ones, so they are lightened and the grid leaves them alone.
    let wall = sand.a * step(abs(sand.r - sand.g) + abs(sand.g - sand.b), 0.13 * sand.a);
    colour = colour * view.opacity * (1.0 - sand.a) + sand.rgb * (1.0 - 0.72 * stripe + 0.45 * wall);

    let cell_side = view.side / CELLS;
    let past_line = fract(cell) * cell_side;
    let on_line = f32(min(past_line.x, past_line.y) < max(1.0, floor(cell_side / 36.0)));
    colour = mix(colour, mix(vec3(0.62, 0.60, 0.85), INK, sand.a), on_line * mix(0.24, 0.62, sand.a) * (1.0 - 0.8 * wall));

    let from_edge = min(cell, CELLS - cell);
    let recess = saturate(1.0 - 4.0 * min(from_edge.x, from_edge.y));
    let reflection = saturate(1.0 - 5.0 * abs(place.x + 0.6 * place.y - 0.95));
    return vec4(colour * (1.0 - 0.45 * recess * recess) + 0.03 * reflection, mix(view.opacity, 1.0, sand.a));
}

struct MarkPoint {
    @builtin(position) position: vec4<f32>,
    // The offset from this cell's centre, in cells.
    @location(0) offset: vec2<f32>,
    @location(1) @interpolate(flat) state: vec4<f32>,
}

@vertex
fn mark_vertex(@builtin(vertex_index) index: u32, mark: CellMark) -> MarkPoint {
    let offset = (quad_corner(index) - 0.5) * select(0.74, 1.0, mark.flash > 0.0);
    let pixel = view.top_left + (mark.place + 0.5 + offset) * view.side / CELLS;
    return MarkPoint(clip_position(pixel, view.screen), offset, vec4(mark.progress, mark.opacity, mark.flash));
}

fn over(under: vec4<f32>, colour: vec3<f32>, alpha: f32) -> vec4<f32> {
    return mix(under, vec4(colour, 1.0), alpha);
}

// How much of a pixel one side's bar covers, and how much of that is filled.
fn bar(offset: vec2<f32>, progress: f32, scale: f32) -> vec2<f32> {
    let track = coverage(box_distance(offset, vec2(0.29, 0.047), 0.0) * scale);
    return vec2(track, track * coverage((offset.x + 0.29 - 0.58 * progress) * scale));
}

// An open cell shows a race between two bars, Oasis over Mud. An owned cell shows a token: round
// for Oasis and a diamond for Mud, so that neither depends on colour.
@fragment
fn mark_fragment(point: MarkPoint) -> @location(0) vec4<f32> {
    let scale = view.side / CELLS;
    let progress = point.state.xy;
    let offset = point.offset;

    let upper = bar(offset + vec2(0.0, 0.066), progress.x, scale);
    let lower = bar(offset - vec2(0.0, 0.066), progress.y, scale);
    var race = over(vec4(0.0), INK, 0.85 * coverage(box_distance(offset, vec2(0.34, 0.16), 0.07) * scale));
    race = over(race, vec3(0.27, 0.25, 0.38), upper.x + lower.x);
    race = over(over(race, OASIS_LIGHT, upper.y), MUD_LIGHT, lower.y);

    let is_mud = progress.x < 1.0;
    let colour = select(OASIS_LIGHT, MUD_LIGHT, is_mud);
    let radius = select(length(offset), (abs(offset.x) + abs(offset.y)) * 0.7071 + 0.02, is_mud);
    var token = over(vec4(0.0), INK, 0.85 * coverage((radius - 0.245) * scale));
    token = over(token, colour * (1.0 - 0.7 * offset.y), coverage((radius - 0.185) * scale));

    let mark = select(race, token, max(progress.x, progress.y) >= 1.0);
    return over(mark * point.state.z, mix(colour, vec3(1.0), 0.6), point.state.w);
}
