// For passes that draw rectangles as strips of four vertices. Colours are in gamma space throughout.

// (0, 0) is the top left corner and (1, 1) the bottom right.
fn quad_corner(vertex: u32) -> vec2<f32> {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u));
}

fn clip_position(pixel: vec2<f32>, screen: vec2<f32>) -> vec4<f32> {
    return vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

// The signed distance to a rounded box around the origin.
fn box_distance(point: vec2<f32>, half_size: vec2<f32>, radius: f32) -> f32 {
    let corner = abs(point) - half_size + radius;
    return length(max(corner, vec2(0.0))) + min(max(corner.x, corner.y), 0.0) - radius;
}

// How much of a pixel a shape covers, from its signed distance in pixels.
fn coverage(distance: f32) -> f32 {
    return saturate(0.5 - distance);
}
