// Puts parts of a finished layer on the screen.

@group(0) @binding(0) var layer: texture_2d<f32>;
@group(0) @binding(1) var layer_sampler: sampler;

struct LayerPoint {
    @builtin(position) position: vec4<f32>,
    @location(0) at: vec2<f32>,
}

// `part` is (left, top, right, bottom), in shares of the screen.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) part: vec4<f32>) -> LayerPoint {
    let at = mix(part.xy, part.zw, quad_corner(index));
    return LayerPoint(clip_position(at, vec2(1.0)), at);
}

@fragment
fn same_size(point: LayerPoint) -> @location(0) vec4<f32> {
    return textureLoad(layer, vec2<u32>(point.position.xy), 0);
}

@fragment
fn enlarged(point: LayerPoint) -> @location(0) vec4<f32> {
    return textureSampleLevel(layer, layer_sampler, point.at, 0.0);
}
