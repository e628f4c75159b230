// The uniforms of every 3D pass, and the fog and the tone mapping that they share.

// Mirrors `WorldView` in src/render/world_renderer/view.rs. Colours are in linear light.
struct WorldView {
    to_clip: mat4x4<f32>,
    to_shadow: mat4x4<f32>,
    to_wide_shadow: mat4x4<f32>,
    // From clip space to a direction in the sky's own axes.
    to_sky: mat4x4<f32>,
    // w is how far a surface is lifted for its shadow lookup.
    eye: vec4<f32>,
    // w is the width of a texel of the wide shadow map.
    toward_light: vec4<f32>,
    light: vec4<f32>,
    from_above: vec4<f32>,
    from_below: vec4<f32>,
    // w is the fog's density per unit.
    fog: vec4<f32>,
    // w is one over the square of the lamp's reach.
    lamp_at: vec4<f32>,
    lamp: vec4<f32>,
    // w is the darkness, from 0 to 1.
    toward_sun: vec4<f32>,
    // w is how far the clouds have drifted.
    toward_moon: vec4<f32>,
    sun: vec4<f32>,
    // In `halo`, `horizon` and `top`, w is the exponent.
    halo: vec4<f32>,
    horizon: vec4<f32>,
    top: vec4<f32>,
    bottom: vec4<f32>,
}

// Mirrors `Instance` in src/render/world_renderer/scene.rs.
struct Instance {
    @location(8) row_x: vec4<f32>,
    @location(9) row_y: vec4<f32>,
    @location(10) row_z: vec4<f32>,
    @location(11) tint: vec4<f32>,
}

@group(0) @binding(0) var<uniform> view: WorldView;
// The noise for surfaces and clouds, or a sign's picture.
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;

fn placed(instance: Instance, point: vec4<f32>) -> vec3<f32> {
    return vec3(dot(instance.row_x, point), dot(instance.row_y, point), dot(instance.row_z, point));
}

// Fog grows mostly with the square of the distance, so that near things stay crisp, and thins with height.
fn fog_amount(distance: f32, height: f32) -> f32 {
    let depth = distance * view.fog.w / (1.0 + max(height, 0.0) / 24.0);
    let thickness = depth * (0.07 + 0.11 * depth);
    return 1.0 - 1.0 / (1.0 + thickness * (1.0 + 0.6 * thickness));
}

// Dim colours stay as designed and bright ones roll off. Dithering hides the banding of gradients.
fn tone_map(light: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let over = max(light - 0.6, vec3(0.0));
    let mapped = light - over + 0.4 * over / (over + 0.4);
    let dither = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
    // Within three levels of the sRGB curve, and far cheaper than a power on a software adapter.
    let root = sqrt(max(mapped, vec3(0.0)));
    return root * (1.14 - 0.14 * root) + dither / 170.0;
}
