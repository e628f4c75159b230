// Copies a texture of the screen's size to the screen, but for a hole that something else will fill.

@group(0) @binding(0) var source: texture_2d<f32>;
// The hole as (left, top, right, bottom), from 0 to 1 across the screen.
@group(0) @binding(1) var<uniform> hole: vec4<f32>;

// Four instances: above, below, left of and right of the hole.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) part: u32) -> @builtin(position) vec4<f32> {
    var parts = array(
        vec4(0.0, 0.0, 1.0, hole.y),
        vec4(0.0, hole.w, 1.0, 1.0),
        vec4(0.0, hole.y, hole.x, hole.w),
        vec4(hole.z, hole.y, 1.0, hole.w),
    );
    return clip_position(mix(parts[part].xy, parts[part].zw, quad_corner(index)), vec2(1.0));
}

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return textureLoad(source, vec2<u32>(position.xy), 0);
}
