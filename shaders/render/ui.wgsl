// egui's meshes: premultiplied colours times a texture.

// Mirrors `Vertex` in the epaint crate.
struct Vertex {
    @location(0) pos: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) color: u32,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
}

// The screen's size, in points.
@group(0) @binding(0) var<uniform> screen: vec2<f32>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var image_sampler: sampler;

@vertex
fn vertex(vertex: Vertex) -> Fragment {
    return Fragment(clip_position(vertex.pos, screen), vertex.uv, unpack4x8unorm(vertex.color));
}

@fragment
fn untextured(fragment: Fragment) -> @location(0) vec4<f32> {
    return fragment.colour;
}

@fragment
fn textured(fragment: Fragment) -> @location(0) vec4<f32> {
    return fragment.colour * textureSampleLevel(image, image_sampler, fragment.uv, 0.0);
}
