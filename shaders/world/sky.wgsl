// The sky: a gradient, a horizon line, the sun and its halo, thin clouds, and by night stars and a moon.

const SUN_RADIUS = 0.026;
const MOON_RADIUS = 0.032;

struct SkyPoint {
    @builtin(position) position: vec4<f32>,
    @location(0) direction: vec3<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> SkyPoint {
    // At the far plane, so that it fills only the pixels that no mesh has covered.
    let corner = vec4(clip_position(quad_corner(index), vec2(1.0)).xy, 1.0, 1.0);
    return SkyPoint(corner, (view.to_sky * corner).xyz);
}

fn stars(direction: vec3<f32>, pixel: f32) -> vec3<f32> {
    let place = direction * 46.0;
    let cell = vec3<u32>(floor(place) + 64.0);
    let random = unpack4x8unorm(hash(cell.x + (cell.y << 8u) + (cell.z << 16u)));
    let away = length(fract(place) - 0.25 - 0.5 * random.xyz);
    let size = random.w * random.w * random.w;
    let across = length(cross(fract(place) - 0.25 - 0.5 * random.xyz, direction)) / 46.0;
    let spot = coverage((across - 0.0002 - 0.0009 * size) / pixel) * step(away, 0.42);
    return mix(vec3(1.0, 0.8, 0.6), vec3(0.6, 0.8, 1.0), random.x) * spot * (0.12 + 1.3 * size);
}

// With a constant false for `is_dark`, the compiler drops the stars and the moon.
fn sky_colour(point: SkyPoint, is_dark: bool) -> vec4<f32> {
    let direction = normalize(point.direction);
    let pixel = length(dpdy(direction));
    // Level cameras see only the lowest sky, so the gradient is drawn down toward it.
    let low = max(1.0 - 2.6 * abs(direction.y) / (1.0 + 1.6 * abs(direction.y)), 1e-4);
    let darkness = select(0.0, view.toward_sun.w, is_dark);

    var colour = mix(view.top.rgb, view.bottom.rgb, pow(low, view.top.w));
    colour += view.horizon.rgb * pow(low, view.horizon.w);
    if is_dark {
        colour += stars(direction, pixel) * darkness * saturate(direction.y * 9.0);
    }

    let halo = view.halo.rgb * pow(max(dot(direction, view.toward_sun.xyz), 1e-4), view.halo.w);
    // The sun's disc is kept near white. Any brighter, and its edge would be jagged and its hue lost.
    let disc = view.sun.rgb / (1.0 + 0.45 * max(view.sun.r, view.sun.g));
    let from_sun = distance(direction, view.toward_sun.xyz) / SUN_RADIUS;
    let glare = 0.55 / (1.0 + 0.9 * from_sun * from_sun * from_sun);
    colour += halo + disc * max(glare, coverage((from_sun - 1.0) * SUN_RADIUS / pixel));

    // One lookup serves the moon's seas inside its disc, and the clouds outside.
    let from_moon = direction - view.toward_moon.xyz;
    let in_moon = select(0.0, coverage((length(from_moon) - MOON_RADIUS) / pixel) * darkness, is_dark);
    let overhead = direction.xz / (abs(direction.y) + 0.16) * vec2(0.085, 0.15) + vec2(view.toward_moon.w, 0.0);
    let noise = textureSampleLevel(picture, picture_sampler, select(overhead, from_moon.xy * 7.0, in_moon > 0.0), 0.0).b;
    let cloud = smoothstep(0.5, 0.78, noise) * saturate(direction.y * 14.0 - 0.3);
    let lit_cloud = view.fog.rgb * 0.75 + view.light.rgb * 0.2 * (1.0 - 0.8 * darkness) + halo;
    colour = mix(colour, lit_cloud, 0.6 * cloud);
    if is_dark {
        colour += vec3(0.10, 0.13, 0.2) * darkness / (1.0 + 900.0 * dot(from_moon, from_moon));
        colour = mix(colour, vec3(1.0, 0.97, 0.85) * (1.25 - 0.85 * smoothstep(0.4, 0.65, noise)), in_moon);
    }
    return vec4(tone_map(colour, point.position.xy), 1.0);
}

@fragment
fn day(point: SkyPoint) -> @location(0) vec4<f32> {
    return sky_colour(point, false);
}

@fragment
fn night(point: SkyPoint) -> @location(0) vec4<f32> {
    return sky_colour(point, true);
}
