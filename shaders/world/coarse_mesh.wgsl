// Meshes lit at their corners alone, which leaves a software adapter little to do for each pixel.

struct LitPoint {
    @builtin(position) position: vec4<f32>,
    // These two are ready for the screen, and premultiplied.
    @location(0) in_sun: vec4<f32>,
    @location(1) in_shade: vec3<f32>,
    @location(2) in_shadow_map: vec3<f32>,
    // The place in the noise, and how much its grain and its ripples count.
    @location(3) pattern: vec4<f32>,
}

@vertex
fn lit_vertex(vertex: Vertex, instance: Instance) -> LitPoint {
    var surface = surface_at(vertex, instance);
    let position = surface.position;
    // It would choose the dither, which makes no sense at a corner.
    surface.position = vec4(0.4);
    let grain = surface.finish.zw * grain_share(length(view.eye.xyz - surface.place));
    return LitPoint(
        position,
        shade_colour(surface, surface.colour.rgb, 1.0),
        shade_colour(surface, surface.colour.rgb, 0.0).rgb,
        surface.in_shadow_map,
        vec4(surface.in_pattern, grain * 0.9),
    );
}

fn with_grain(point: LitPoint, colour: vec3<f32>) -> vec4<f32> {
    let noise = textureSampleLevel(picture, picture_sampler, point.pattern.xy, 0.0).rg - 0.5;
    return vec4(colour * (1.0 + dot(noise, point.pattern.zw)), point.in_sun.a);
}

@fragment
fn coarse(point: LitPoint) -> @location(0) vec4<f32> {
    return with_grain(point, point.in_sun.rgb);
}

@fragment
fn coarse_shadows(point: LitPoint) -> @location(0) vec4<f32> {
    return with_grain(point, mix(point.in_shade, point.in_sun.rgb, sun_at(point.in_shadow_map, vec2(0.0))));
}
