// Meshes that are lit only at their vertices, which leaves a software adapter little to do for each pixel.
// Each of the three forms passes on no more than it needs. Colours are tone-mapped and premultiplied.

struct PlainPoint {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

struct GrainedPoint {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
    // The noise's texture coordinates, and the weights of its grain and its ripples.
    @location(1) pattern: vec4<f32>,
}

struct ShadowedPoint {
    @builtin(position) position: vec4<f32>,
    @location(0) in_sun: vec3<f32>,
    @location(1) pattern: vec4<f32>,
    @location(2) in_shade: vec3<f32>,
    @location(3) in_shadow_map: vec3<f32>,
}

fn vertex_colour(surface: Surface, sunlit: f32) -> vec4<f32> {
    var undithered = surface;
    // The dither is zero at this pixel.
    undithered.position = vec4(0.4);
    return shade_colour(undithered, surface.colour.rgb, sunlit);
}

fn vertex_pattern(surface: Surface) -> vec4<f32> {
    return vec4(surface.in_pattern, 0.9 * surface.finish.zw * grain_strength(length(view.eye.xyz - surface.place)));
}

fn grain_factor(pattern: vec4<f32>) -> f32 {
    return 1.0 + dot(textureSampleLevel(picture, picture_sampler, pattern.xy, 0.0).rg - 0.5, pattern.zw);
}

@vertex
fn plain_vertex(vertex: Vertex, instance: Instance) -> PlainPoint {
    let surface = surface_at(vertex, instance);
    return PlainPoint(surface.position, vertex_colour(surface, 1.0));
}

@fragment
fn plain(point: PlainPoint) -> @location(0) vec4<f32> {
    return point.colour;
}

@vertex
fn grained_vertex(vertex: Vertex, instance: Instance) -> GrainedPoint {
    let surface = surface_at(vertex, instance);
    return GrainedPoint(surface.position, vertex_colour(surface, 1.0), vertex_pattern(surface));
}

@fragment
fn with_grain(point: GrainedPoint) -> @location(0) vec4<f32> {
    return vec4(point.colour.rgb * grain_factor(point.pattern), point.colour.a);
}

@vertex
fn shadowed_vertex(vertex: Vertex, instance: Instance) -> ShadowedPoint {
    let surface = surface_at(vertex, instance);
    return ShadowedPoint(surface.position, vertex_colour(surface, 1.0).rgb, vertex_pattern(surface), vertex_colour(surface, 0.0).rgb, surface.in_shadow_map);
}

@fragment
fn with_shadows(point: ShadowedPoint) -> @location(0) vec4<f32> {
    return vec4(mix(point.in_shade, point.in_sun, hard_sunlight(point.in_shadow_map)) * grain_factor(point.pattern), 1.0);
}
