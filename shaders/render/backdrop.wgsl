// The desert at dusk, painted once for each window size, and the frame of a glass case over it.

// Mirrors `BackdropView` in src/render/backdrop.rs. All in screen pixels.
struct BackdropView {
    screen: vec2<f32>,
    glass_centre: vec2<f32>,
    glass_half_size: vec2<f32>,
    // The width of the case's frame, or zero for no case.
    frame_width: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> view: BackdropView;
@group(0) @binding(1) var desert: texture_2d<f32>;

// The scenery's units are screen heights, from the middle of the bottom edge.
const HORIZON = 0.33;
const HAZE = vec3(0.98, 0.58, 0.40);

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return clip_position(quad_corner(index), vec2(1.0));
}

fn random(cell: vec2<f32>) -> f32 {
    let whole = vec2<u32>(floor(cell) + 8192.0);
    return f32(hash(whole.x + hash(whole.y)) >> 8u) / 16777216.0;
}

fn noise(point: vec2<f32>) -> f32 {
    let blend = smoothstep(vec2(0.0), vec2(1.0), fract(point));
    let cell = floor(point);
    let low = mix(random(cell), random(cell + vec2(1.0, 0.0)), blend.x);
    return mix(low, mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), blend.x), blend.y);
}

fn fractal_noise(point: vec2<f32>) -> f32 {
    return 0.55 * noise(point) + 0.3 * noise(point * 2.1 + 7.0) + 0.15 * noise(point * 4.7 + 3.0);
}

fn sky(point: vec2<f32>, sun: vec2<f32>, pixel: f32) -> vec3<f32> {
    let height = point.y - HORIZON;
    var colour = mix(vec3(1.0, 0.72, 0.40), vec3(0.90, 0.42, 0.40), smoothstep(0.0, 0.17, height));
    colour = mix(colour, vec3(0.42, 0.23, 0.45), smoothstep(0.08, 0.40, height));
    colour = mix(colour, vec3(0.10, 0.10, 0.26), smoothstep(0.28, 0.72, height));

    let cell = point * 46.0;
    let star = (fract(cell) - 0.2 - 0.6 * vec2(random(cell + 91.0), random(cell + 317.0))) / 46.0;
    let brightness = pow(random(cell), 9.0) * smoothstep(0.25, 0.6, height);
    colour += brightness * coverage((length(star) - 0.0013) / pixel) * vec3(1.0, 0.95, 0.9);

    let from_sun = distance(point, sun);
    colour += vec3(1.0, 0.55, 0.22) * 0.5 * exp(-from_sun * 6.0);
    colour = mix(colour, vec3(1.12, 1.04, 0.82), coverage((from_sun - 0.052) / (3.0 * pixel)));

    let cloud = smoothstep(0.52, 0.8, fractal_noise(point * vec2(2.2, 24.0) + vec2(4.0, point.x * 1.5)));
    let lit = mix(vec3(1.0, 0.68, 0.50), vec3(0.55, 0.30, 0.50), smoothstep(0.1, 0.42, height));
    return mix(colour, lit, 0.6 * cloud * smoothstep(0.05, 0.14, height) * (1.0 - smoothstep(0.3, 0.55, height)));
}

fn mesa_height(x: f32) -> f32 {
    let land = noise(vec2(x * 4.3 + 11.3, 5.5)) + 0.07 * noise(vec2(x * 40.0, 1.5));
    return HORIZON + 0.035 * smoothstep(0.35, 0.68, land) + 0.035 * smoothstep(0.64, 0.74, land) + 0.004 * noise(vec2(x * 55.0, 9.5));
}

// `layer` runs from 0 at the horizon to 4 at the viewer's feet.
fn dune_phase(x: f32, layer: f32) -> f32 {
    return x * (8.5 - 1.55 * layer) + layer * 2.4 + 0.7 * sin(x * 2.3 + layer * 1.7);
}

fn dune_height(x: f32, layer: f32) -> f32 {
    let phase = dune_phase(x, layer);
    let crest = 1.0 - sqrt(pow(abs(sin(phase)), 2.0) + 0.006);
    let swell = 0.6 * crest + 0.4 * (0.5 + 0.5 * cos(2.0 * phase));
    return HORIZON - 0.012 - layer * (0.04 + 0.007 * layer) + swell * (0.022 + 0.016 * layer);
}

fn dune_colour(point: vec2<f32>, layer: f32, depth: f32) -> vec3<f32> {
    let near = layer / 4.0;
    // The ridge between light and shade winds down from each crest.
    let wander = (0.02 + 0.04 * near) * sin(depth * (75.0 - 45.0 * near)) - depth * 0.9;
    let facing = sin(2.0 * dune_phase(point.x + wander, layer));
    let on_ridge = cos(2.0 * dune_phase(point.x + wander, layer)) > 0.0;
    let softness = select(0.9, 0.03, on_ridge);
    let sunlit = smoothstep(-1.0, 1.0, facing / softness);
    let ripple = sin(point.y * (900.0 - 480.0 * near) + 16.0 * noise(point * vec2(9.0, 16.0)) + point.x * 70.0);
    let bright = mix(vec3(0.95, 0.52, 0.32), vec3(0.70, 0.33, 0.22), near) * (1.0 + 0.035 * near * ripple);
    let shade = mix(vec3(0.62, 0.30, 0.36), vec3(0.27, 0.13, 0.23), near) * (1.0 + 0.03 * near * ripple);
    let colour = mix(shade, bright, sunlit * exp(-depth * 4.0)) + vec3(0.25, 0.15, 0.06) * sunlit * exp(-depth * 260.0);
    return mix(colour, HAZE, 0.4 * (1.0 - near) * (1.0 - near));
}

// The signed distance to a palm of height 1 that stands on the origin.
fn palm_distance(point: vec2<f32>, lean: f32) -> f32 {
    let trunk = abs(point.x - lean * point.y * point.y) - mix(0.034, 0.017, point.y);
    var nearest = max(trunk, max(point.y - 1.0, -0.2 - point.y));
    let crown = point - vec2(lean, 1.0);
    for (var frond = 0u; frond < 9u; frond++) {
        let angle = f32(frond) * 0.44 - 0.2;
        let direction = vec2(cos(angle), sin(angle));
        // Undo the droop, which grows with the reach, and the frond is straight.
        let straight = vec2(crown.x, crown.y + 1.35 * crown.x * crown.x);
        let along = saturate(dot(straight, direction) / mix(0.52, 0.36, abs(direction.y * direction.y * direction.y)));
        let leaves = 0.72 + 0.28 * sin(along * 62.0);
        let width = 0.052 * sin(3.14159 * along) * leaves;
        let across = abs(straight.x * direction.y - straight.y * direction.x);
        nearest = min(nearest, select(across - width, 1.0, along <= 0.0 || along >= 1.0));
    }
    return nearest;
}

fn scenery(point: vec2<f32>, half_width: f32, pixel: f32) -> vec3<f32> {
    var colour = sky(point, vec2(half_width * 0.74, HORIZON + 0.055), pixel);
    colour = mix(colour, mix(vec3(0.86, 0.47, 0.42), vec3(0.66, 0.33, 0.42), saturate((point.y - HORIZON) * 14.0)), coverage((point.y - mesa_height(point.x)) / pixel));
    for (var layer = 0.0; layer < 4.5; layer += 1.0) {
        if layer == 3.0 {
            let grove = -half_width * 0.84;
            let foot = dune_height(grove, 3.0) - 0.02;
            let tall = palm_distance((point - vec2(grove, foot)) / 0.19, 0.2) * 0.19;
            let short = palm_distance((point - vec2(grove - 0.035, foot)) / 0.125, -0.3) * 0.125;
            colour = mix(colour, vec3(0.17, 0.09, 0.20), coverage(min(tall, short) / pixel));
        }
        let depth = dune_height(point.x, layer) - point.y;
        colour = mix(colour, dune_colour(point, layer, max(depth, 0.0)), coverage(-depth / pixel));
    }
    return colour;
}

// Dark wood between two brass beads, with a rivet at each corner.
fn frame_colour(point: vec2<f32>, outside_glass: f32) -> vec3<f32> {
    let across = saturate(outside_glass / view.frame_width);
    let beyond = abs(point) - view.glass_half_size;
    let is_upright = beyond.x > beyond.y;
    let outward = select(vec2(0.0, sign(point.y)), vec2(sign(point.x), 0.0), is_upright);
    let toward_light = dot(outward, vec2(0.5, -0.85));

    let along = select(point, point.yx, is_upright) / view.frame_width;
    var colour = vec3(0.27, 0.14, 0.10) * (0.7 + 0.6 * fractal_noise(along * vec2(0.25, 7.0)));
    let bead = min(across, 1.0 - across) / 0.22;
    let slope = (1.0 - 2.0 * saturate(bead)) * sign(across - 0.5);
    let sheen = 0.85 + 0.15 * sin((point.x - point.y) / view.frame_width * 0.2);
    let brass = vec3(0.88, 0.66, 0.34) * sheen * (0.85 + 0.35 * slope * toward_light);
    colour = mix(colour, brass, coverage((bead - 1.0) * 0.22 * view.frame_width));

    let rivet = (beyond / view.frame_width - 0.42) * sign(point);
    let dome = vec3(0.95, 0.75, 0.42) * (0.9 + dot(rivet, vec2(0.6, -1.0)));
    return mix(colour, dome, coverage((length(rivet) - 0.3) * view.frame_width));
}

@fragment
fn desert_fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = 1.0 / view.screen.y;
    let point = vec2(position.x - view.screen.x / 2.0, view.screen.y - position.y) * pixel;
    var colour = scenery(point, view.screen.x * pixel / 2.0, pixel);
    let from_middle = position.xy / view.screen - 0.5;
    colour *= 1.0 - 0.35 * dot(from_middle, from_middle);
    // Dithering hides the banding of the gradients.
    return vec4(colour + (random(position.xy) - 0.5) / 110.0, 1.0);
}

@fragment
fn case_fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    var colour = textureLoad(desert, vec2<u32>(position.xy), 0).rgb;
    if view.frame_width > 0.0 {
        let width = view.frame_width;
        let local = position.xy - view.glass_centre;
        let shadow = box_distance(local - vec2(-0.4, 0.8) * width, view.glass_half_size + width, width);
        colour *= 1.0 - 0.55 * (1.0 - smoothstep(-1.0, 3.0, shadow / width));
        let outline = box_distance(local, view.glass_half_size + width, 0.7 * width);
        colour = mix(colour, frame_colour(local, outline + width), coverage(outline));
    }
    return vec4(colour, 1.0);
}
