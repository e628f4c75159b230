// A field seen through a window that pans and zooms: its sand, or the states of its tiles.

// Mirrors `FieldView` in src/render/field_view.rs. Lengths are in screen pixels.
struct FieldView {
    // The part of the screen to draw, as (left, top, right, bottom).
    viewport: vec4<f32>,
    screen: vec2<f32>,
    // Where the field's bottom left corner is.
    origin: vec2<f32>,
    // The size of the field, of one texel, and of the image after which it wraps.
    field: vec2<f32>,
    image: vec2<f32>,
    texel: f32,
    unused_a: f32,
    unused_b: vec2<f32>,
}

@group(0) @binding(0) var<uniform> view: FieldView;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var image_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return clip_position(mix(view.viewport.xy, view.viewport.zw, quad_corner(index)), view.screen);
}

fn from_origin(position: vec4<f32>) -> vec2<f32> {
    return vec2(position.x - view.origin.x, view.origin.y - position.y);
}

// Negative inside the field.
fn outside_field(point: vec2<f32>) -> f32 {
    let beyond = max(-point, point - view.field);
    return max(beyond.x, beyond.y);
}

@fragment
fn sand_fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let point = from_origin(position);
    let place = point / view.texel;
    // Close up, grains are sharp squares. Under two screen pixels a texel, they blend evenly.
    let border = round(place);
    let sharp = border + clamp((place - border) * max(view.texel - 1.0, 1.0), vec2(-0.5), vec2(0.5));
    let inside = clamp(sharp, vec2(0.5), ceil(view.field / view.texel - 0.001) - 0.5);
    let sand = textureSampleLevel(image, image_sampler, inside * view.texel / view.image, 0.0);

    let glass = mix(GLASS_BOTTOM, GLASS_TOP, saturate(point.y / view.field.y));
    let outside = outside_field(point);
    let surround = select(GLASS_TOP * 0.45, STONE * 0.7, outside < 2.0);
    return vec4(select(surround, glass * (1.0 - sand.a) + sand.rgb, outside < 0.0), 1.0);
}

@fragment
fn loose_fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return textureSampleLevel(image, image_sampler, (floor(from_origin(position) / view.texel) + 0.5) * view.texel / view.image, 0.0);
}

@fragment
fn tiles_fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let point = from_origin(position);
    let place = point / view.texel;
    let state = textureSampleLevel(image, image_sampler, (floor(place) + 0.5) * view.texel / view.image, 0.0);
    let past_edge = fract(place) * view.texel;
    let on_edge = view.texel > 6.0 && min(past_edge.x, past_edge.y) < 1.0;
    let alpha = state.g * select(0.2, 0.7, on_edge) * f32(outside_field(point) < 0.0);
    return vec4(mix(vec3(0.3, 1.0, 0.45), vec3(1.0, 0.25, 0.45), state.r), 1.0) * alpha;
}
