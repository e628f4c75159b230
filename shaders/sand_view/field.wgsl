// A field seen through a window that pans and zooms: its sand, or the states of its tiles.

// Mirrors `FieldView` in src/sand/view/layer.rs. Lengths are in screen pixels.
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

// Set for sRGB and floating-point targets. The sand is shaded in gamma space.
override WRITES_LINEAR_LIGHT: bool = false;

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

fn for_target(premultiplied: vec4<f32>) -> vec4<f32> {
    if !WRITES_LINEAR_LIGHT {
        return premultiplied;
    }
    let gamma = premultiplied.rgb / max(premultiplied.a, 0.001);
    let linear = select(pow((gamma + 0.055) / 1.055, vec3(2.4)), gamma / 12.92, gamma <= vec3(0.04045));
    return vec4(linear, 1.0) * premultiplied.a;
}

fn sand_at(point: vec2<f32>) -> vec4<f32> {
    let place = point / view.texel;
    // Close up, grains are sharp squares. Under two screen pixels a texel, they blend evenly.
    let border = round(place);
    let sharp = border + clamp((place - border) * max(view.texel - 1.0, 1.0), vec2(-0.5), vec2(0.5));
    let inside = clamp(sharp, vec2(0.5), ceil(view.field / view.texel - 0.001) - 0.5);
    return textureSampleLevel(image, image_sampler, inside * view.texel / view.image, 0.0);
}

@fragment
fn on_glass(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let point = from_origin(position);
    let sand = sand_at(point);
    let glass = mix(GLASS_BOTTOM, GLASS_TOP, saturate(point.y / view.field.y));
    let outside = outside_field(point);
    let surround = select(GLASS_TOP * 0.45, STONE * 0.7, outside < 2.0);
    return for_target(vec4(select(surround, glass * (1.0 - sand.a) + sand.rgb, outside < 0.0), 1.0));
}

@fragment
fn see_through(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let point = from_origin(position);
    return for_target(sand_at(point) * f32(outside_field(point) < 0.0));
}

@fragment
fn tile_states(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let point = from_origin(position);
    let place = point / view.texel;
    let state = textureSampleLevel(image, image_sampler, (floor(place) + 0.5) * view.texel / view.image, 0.0);
    let past_edge = fract(place) * view.texel;
    let on_edge = view.texel > 6.0 && min(past_edge.x, past_edge.y) < 1.0;
    let alpha = state.g * select(0.2, 0.7, on_edge) * f32(outside_field(point) < 0.0);
    return for_target(vec4(mix(vec3(0.3, 1.0, 0.45), vec3(1.0, 0.25, 0.45), state.r), 1.0) * alpha);
}
