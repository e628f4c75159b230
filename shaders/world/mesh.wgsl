// Instanced meshes under the sun, the sky's own light, one lamp and the fog.

// Mirrors `Vertex` in src/render/world/model.rs.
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

@vertex
fn shadow_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4<f32> {
    return view.to_shadow * vec4(placed(instance, vec4(vertex.position, 1.0)), 1.0);
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Surface {
    return surface_at(vertex, instance);
}

fn surface_at(vertex: Vertex, instance: Instance) -> Surface {
    let place = placed(instance, vec4(vertex.position, 1.0));
    let stretch = instance.row_x.xyz * instance.row_x.xyz + instance.row_y.xyz * instance.row_y.xyz + instance.row_z.xyz * instance.row_z.xyz;
    let normal = normalize(placed(instance, vec4(vertex.normal / stretch, 0.0)));
    // Lifted off the surface, or it would shadow itself.
    let shadow = (view.to_shadow * vec4(place + normal * view.eye.w * 2.0, 1.0)).xyz;
    let local = vertex.position * sqrt(stretch);
    let colour = unpack4x8unorm(vertex.colour);
    return Surface(
        view.to_clip * vec4(place, 1.0),
        place,
        normal,
        vec3(shadow.xy * vec2(0.5, -0.5) + 0.5, shadow.z),
        vec2(local.x + 0.3 * local.z, local.y + local.z) * vertex.pattern,
        vec4(pow(colour.rgb + 1e-5, vec3(2.2)) * instance.tint.rgb, colour.a),
        unpack4x8unorm(vertex.finish),
        instance.tint.a,
    );
}

// The noise has no mipmaps, so it fades before it would shimmer.
fn grain_share(distance: f32) -> f32 {
    return saturate(1.3 - distance / 140.0);
}

fn grained(surface: Surface, distance: f32) -> vec3<f32> {
    let noise = textureSampleLevel(picture, picture_sampler, surface.in_pattern, 0.0).rg - 0.5;
    return surface.colour.rgb * (1.0 + 2.0 * dot(noise, surface.finish.zw) * grain_share(distance));
}

fn from_the_sky(normal: vec3<f32>, facing: f32) -> vec3<f32> {
    return mix(view.from_below.rgb, view.from_above.rgb, 0.5 + 0.5 * normal.y) * (0.7 + 0.6 * facing);
}

// Beyond the lamp and the shadows, and too far away to shine.
@fragment
fn distant(surface: Surface) -> @location(0) vec4<f32> {
    let normal = normalize(surface.normal);
    let distance = length(view.eye.xyz - surface.place);
    let ambient = from_the_sky(normal, saturate(dot(normal, view.eye.xyz - surface.place) / distance));
    let sun = view.light.rgb * saturate(dot(normal, view.toward_light.xyz));
    let light = grained(surface, distance) * (sun + ambient + 3.0 * surface.colour.a);
    return vec4(on_screen(mix(light, view.fog.rgb, fog_share(distance, surface.place.y)), surface.position.xy), 1.0);
}

// Premultiplied.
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
    let ambient = from_the_sky(normal, facing);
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
    return vec4(on_screen(mix(light, view.fog.rgb, fog_share(distance, surface.place.y)), surface.position.xy) * opacity, opacity);
}

fn sun_at(in_map: vec3<f32>, offset: vec2<f32>) -> f32 {
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, in_map.xy + offset, in_map.z);
    let from_middle = abs(in_map - 0.5);
    return max(lit, saturate((max(max(from_middle.x, from_middle.y), from_middle.z) - 0.47) * 40.0));
}

@fragment
fn unshadowed(surface: Surface) -> @location(0) vec4<f32> {
    return shade(surface, 1.0);
}

@fragment
fn hard_shadows(surface: Surface) -> @location(0) vec4<f32> {
    return shade(surface, sun_at(surface.in_shadow_map, vec2(0.0)));
}

@fragment
fn soft_shadows(surface: Surface) -> @location(0) vec4<f32> {
    let at = surface.in_shadow_map;
    let reach = vec2(1.1, 0.4) / f32(textureDimensions(shadow_map).x);
    let turned = vec2(-reach.y, reach.x);
    return shade(surface, (sun_at(at, reach) + sun_at(at, -reach) + sun_at(at, turned) + sun_at(at, -turned)) / 4.0);
}
