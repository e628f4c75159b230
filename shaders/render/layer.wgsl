// Draws rectangles of a texture on the screen.
//
// llvmpipe has a path about five times as fast for a fragment shader that only samples. It takes that path
// only for `textureSample` of a BGRA texture, at coordinates that are picked out of a larger input.

@group(0) @binding(0) var layer: texture_2d<f32>;
@group(0) @binding(1) var layer_sampler: sampler;

struct LayerPoint {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec4<f32>,
}

// Both rectangles are (left, top, right, bottom), from 0 to 1.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) on_screen: vec4<f32>, @location(1) in_texture: vec4<f32>) -> LayerPoint {
    let is_far = quad_corner(index) > vec2(0.5);
    return LayerPoint(clip_position(select(on_screen.xy, on_screen.zw, is_far), vec2(1.0)), select(in_texture.xy, in_texture.zw, is_far).xyxy);
}

@fragment
fn fragment(@location(0) uv: vec4<f32>) -> @location(0) vec4<f32> {
    return textureSample(layer, layer_sampler, uv.xy);
}
