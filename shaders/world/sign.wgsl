// A UI panel on a quad in the scene. Its tint holds the opacity, the curvature and the depth of the scan lines.

const SCAN_LINES = 84.0;

struct SignPoint {
    @builtin(position) position: vec4<f32>,
    // From -1 to 1, with y down.
    @location(0) on_quad: vec2<f32>,
    @location(1) fog: f32,
    @location(2) @interpolate(flat) look: vec3<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> SignPoint {
    let on_quad = quad_corner(index) * 2.0 - 1.0;
    let place = placed(instance, vec4(on_quad * vec2(0.5, -0.5), 0.0, 1.0));
    return SignPoint(view.to_clip * vec4(place, 1.0), on_quad, fog_amount(distance(place, view.eye.xyz), place.y), instance.tint.xyz);
}

fn tap(at: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(picture, picture_sampler, at, 0.0);
}

@fragment
fn fragment(point: SignPoint) -> @location(0) vec4<f32> {
    // Twin of `Sign::hit` in src/render/world_renderer/scene.rs.
    let curved = point.on_quad * (1.0 + point.look.y * point.on_quad.yx * point.on_quad.yx);
    let at = 0.5 + 0.5 * curved;
    let pixel = fwidth(at);
    // Four lookups span the pixel, so small text keeps all its strokes.
    let reach = 0.25 * pixel;
    let turned = vec2(-reach.x, reach.y);
    let colour = (tap(at + reach) + tap(at - reach) + tap(at + turned) + tap(at - turned)) / 4.0;

    let edge = (abs(at - 0.5) - 0.5) / pixel;
    let opacity = point.look.x * coverage(max(edge.x, edge.y) + 0.5);
    // Lines finer than the screen can show would only make moiré.
    let lines = point.look.z * saturate(3.0 - 6.0 * SCAN_LINES * pixel.y) * (abs(fract(at.y * SCAN_LINES) - 0.5) * 4.0 - 1.0);
    let lit = colour.rgb * (1.0 + lines) * (1.0 - 3.5 * point.look.y * dot(curved, curved));
    return vec4(mix(lit, sqrt(view.fog.rgb) * colour.a, point.fog), colour.a) * opacity;
}
