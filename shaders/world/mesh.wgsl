// Instanced meshes under the sun, the sky's own light, one lamp and the fog.

// Mirrors `Vertex` in src/render/model.rs.
struct Vertex {
    @location(0) position: vec3<f32>,
    // Red, green and blue in gamma space, and how much it glows.
    @location(1) colour: u32,
    @location(2) normal: vec3<f32>,
    // Gloss, metal, grain and ripples.
    @location(3) finish: u32,
    // Repeats of the noise for each unit, along x and across it.
    @location(4) pattern: vec2<f32>,
}

struct Surface {
    @builtin(position) position: vec4<f32>,
    @location(0) place: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) in_shadow_map: vec3<f32>,
    @location(3) in_pattern: vec2<f32>,
    @location(4) colour: vec4<f32>,
    @location(5) @interpolate(flat) finish: vec4<f32>,
    @location(6) @interpolate(flat) opacity: f32,
}

@group(0) @binding(3) var shadow_map: texture_depth_2d;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;
@group(0) @binding(5) var wide_shadow_map: texture_depth_2d;

@vertex
fn shadow_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4<f32> {
    return view.to_shadow * vec4(placed(instance, vec4(vertex.position, 1.0)), 1.0);
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Surface {
    return surface_at(vertex, instance);
}

// A point's texture coordinates and depth in a shadow map.
fn in_map(to_map: mat4x4<f32>, place: vec3<f32>) -> vec3<f32> {
    return (to_map * vec4(place, 1.0)).xyz * vec3(0.5, -0.5, 1.0) + vec3(0.5, 0.5, 0.0);
}

fn surface_at(vertex: Vertex, instance: Instance) -> Surface {
    let place = placed(instance, vec4(vertex.position, 1.0));
    let stretch = instance.row_x.xyz * instance.row_x.xyz + instance.row_y.xyz * instance.row_y.xyz + instance.row_z.xyz * instance.row_z.xyz;
    let normal = normalize(placed(instance, vec4(vertex.normal / stretch, 0.0)));
    // The lookup is lifted off the surface, which would otherwise shadow itself.
    let in_shadow_map = in_map(view.to_shadow, place + normal * view.eye.w);
    let local = vertex.position * sqrt(stretch);
    let colour = unpack4x8unorm(vertex.colour);
    return Surface(
        view.to_clip * vec4(place, 1.0),
        place,
        normal,
        in_shadow_map,
        vec2(local.x + 0.3 * local.z, local.y + local.z) * vertex.pattern,
        vec4(pow(colour.rgb + 1e-5, vec3(2.2)) * instance.tint.rgb, colour.a),
        unpack4x8unorm(vertex.finish),
        instance.tint.a,
    );
}

// Shared with Rust.
const GRAIN_DISTANCE = 182.0;

// On a software adapter the noise has no mipmaps, so it fades out before it would shimmer.
fn grain_strength(distance: f32) -> f32 {
    return saturate(1.3 - distance * (1.3 / GRAIN_DISTANCE));
}

fn grained(surface: Surface, distance: f32) -> vec3<f32> {
    let noise = textureSample(picture, picture_sampler, surface.in_pattern).rg - 0.5;
    return surface.colour.rgb * (1.0 + 2.0 * dot(noise, surface.finish.zw) * grain_strength(distance));
}

fn ambient_light(normal: vec3<f32>, facing: f32) -> vec3<f32> {
    return mix(view.from_below.rgb, view.from_above.rgb, 0.5 + 0.5 * normal.y) * (0.7 + 0.6 * facing);
}

// For what is too far away to show the lamp, shadows or gloss.
@fragment
fn distant(surface: Surface) -> @location(0) vec4<f32> {
    let normal = normalize(surface.normal);
    let distance = length(view.eye.xyz - surface.place);
    let ambient = ambient_light(normal, saturate(dot(normal, view.eye.xyz - surface.place) / distance));
    let sun = view.light.rgb * saturate(dot(normal, view.toward_light.xyz));
    let light = grained(surface, distance) * (sun + ambient + 3.0 * surface.colour.a);
    return vec4(tone_map(mix(light, view.fog.rgb, fog_amount(distance, surface.place.y)), surface.position.xy), 1.0);
}

// Returns a premultiplied colour. `sunlit` is 0 in shadow and 1 outside it.
fn shade(surface: Surface, sunlit: f32) -> vec4<f32> {
    return shade_colour(surface, grained(surface, length(view.eye.xyz - surface.place)), sunlit);
}

fn shade_colour(surface: Surface, colour: vec3<f32>, sunlit: f32) -> vec4<f32> {
    let normal = normalize(surface.normal);
    let distance = length(view.eye.xyz - surface.place);
    let toward_eye = (view.eye.xyz - surface.place) / distance;
    let gloss = surface.finish.x;
    let metal = surface.finish.y;

    let sun = view.light.rgb * sunlit * saturate(dot(normal, view.toward_light.xyz));
    let facing = saturate(dot(normal, toward_eye));
    let ambient = ambient_light(normal, facing);
    let toward_lamp = view.lamp_at.xyz - surface.place;
    let lamp_squared = dot(toward_lamp, toward_lamp);
    let lamp = view.lamp.rgb * saturate(0.25 + dot(normal, toward_lamp) * inverseSqrt(lamp_squared)) / (1.0 + lamp_squared * view.lamp_at.w);

    let mirrored = reflect(-toward_eye, normal);
    let off_light = 1.0 + (1.0 - dot(mirrored, view.toward_light.xyz)) * (3.0 + 24.0 * gloss);
    let glint = 1.0 / (off_light * off_light);
    let grazing = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    let surroundings = (view.fog.rgb + lamp) * saturate(0.35 + 2.0 * mirrored.y);
    let shine = mix(vec3(1.0), colour * 2.0, metal) * gloss * (sun * glint + surroundings * (0.03 + 0.4 * grazing + 0.3 * metal));

    let light = colour * ((sun + ambient + lamp) * (1.0 - 0.35 * metal) + 3.0 * surface.colour.a) + shine;
    let opacity = mix(surface.opacity, 1.0, grazing);
    return vec4(tone_map(mix(light, view.fog.rgb, fog_amount(distance, surface.place.y)), surface.position.xy) * opacity, opacity);
}

// Shadows fade out toward the edges of their map. This is 0 inside it and 1 outside.
fn outside_map(at: vec3<f32>) -> f32 {
    let from_middle = abs(at - 0.5);
    return saturate((max(max(from_middle.x, from_middle.y), from_middle.z) - 0.47) * 40.0);
}

fn hard_sunlight(at: vec3<f32>) -> f32 {
    return max(textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy, at.z), outside_map(at));
}

// Percentage-closer filtering with a tent of 5 x 5 texels, from nine bilinear lookups.
fn soft_sunlight(map: texture_depth_2d, at: vec3<f32>) -> f32 {
    let size = vec2<f32>(textureDimensions(map));
    let texel = floor(at.xy * size + 0.5);
    let t = at.xy * size + 0.5 - texel;
    var weights = array(4.0 - 3.0 * t, vec2(7.0), 1.0 + 3.0 * t);
    var offsets = array((3.0 - 2.0 * t) / weights[0] - 2.5, (3.0 + t) / 7.0 - 0.5, t / weights[2] + 1.5);
    var sum = 0.0;
    for (var row = 0; row < 3; row++) {
        for (var column = 0; column < 3; column++) {
            let tap = (texel + vec2(offsets[column].x, offsets[row].y)) / size;
            sum += weights[column].x * weights[row].y * textureSampleCompareLevel(map, shadow_sampler, tap, at.z);
        }
    }
    return max(sum / 144.0, outside_map(at));
}

@fragment
fn hard_shadows(surface: Surface) -> @location(0) vec4<f32> {
    return shade(surface, hard_sunlight(surface.in_shadow_map));
}

@fragment
fn soft_shadows(surface: Surface) -> @location(0) vec4<f32> {
    return shade(surface, soft_sunlight(shadow_map, surface.in_shadow_map));
}

@fragment
fn wide_shadows(surface: Surface) -> @location(0) vec4<f32> {
    let in_wide_map = in_map(view.to_wide_shadow, surface.place + normalize(surface.normal) * 3.5 * view.toward_light.w);
    return shade(surface, soft_sunlight(shadow_map, surface.in_shadow_map) * soft_sunlight(wide_shadow_map, in_wide_map));
}
