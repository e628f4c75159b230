//! The camera, the light and the sky, as the shaders want them.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::proj::directx::orthographic;
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, Vec3, Vec4, vec3};

use super::RenderScene;

/// The fog density of clear air, per metre.
const HAZE: f32 = 0.014;
/// The colour of the light that the sand reflects.
const GROUND: Vec3 = vec3(0.62, 0.38, 0.2);
/// The wide shadow map covers the desert around the table, more coarsely than the near one.
pub(super) const WIDE_SHADOW_SIDE: u32 = 2048;
const WIDE_SHADOW_METRES: f32 = 20.0;

/// Mirrors `WorldView` in shaders/world/view.wgsl, which explains each `w`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct WorldView {
    to_clip: Mat4,
    to_shadow: Mat4,
    to_wide_shadow: Mat4,
    to_sky: Mat4,
    eye: Vec4,
    toward_light: Vec4,
    light: Vec4,
    from_above: Vec4,
    from_below: Vec4,
    fog: Vec4,
    lamp_at: Vec4,
    lamp: Vec4,
    toward_sun: Vec4,
    toward_moon: Vec4,
    sun: Vec4,
    halo: Vec4,
    horizon: Vec4,
    top: Vec4,
    bottom: Vec4,
}

impl WorldView {
    /// `shadow_offset` is how far surfaces are lifted for their shadow lookup, in texels.
    pub fn of(scene: &RenderScene, shadow_side: u32, shadow_offset: f32) -> Self {
        let RenderScene { camera, sky, lamp, shadow_sphere: (centre, radius), .. } = *scene;
        let (look, light) = (sky.look, sky.light());
        let turn = Mat4::from_rotation_y(scene.heading.to_radians());
        let toward_light = turn.transform_vector3(light.toward);
        // The sun never lies along its own axis, so that is a safe way up.
        let to_shadow = |centre: Vec3, radius: f32, side: u32| {
            let mut matrix = orthographic(-radius, radius, -radius, radius, -4.0 * radius, 4.0 * radius)
                * look_to_mat4(centre, -toward_light, turn.x_axis.truncate());
            // The map moves only by whole texels, so that edges do not crawl as it follows a camera.
            let (shift, texels) = (&mut matrix.w_axis, side as f32 / 2.0);
            if scene.camera_moves {
                [shift.x, shift.y] = [shift.x, shift.y].map(|along| (along * texels).round() / texels);
            }
            matrix
        };
        let wide_radius = WIDE_SHADOW_METRES / scene.metres_per_unit;
        let ahead = camera.ray(egui::pos2(0.5, 0.5)).with_y(0.0).normalize_or_zero();
        let dome = look.top_colour.lerp(sky.horizon(), 0.45);
        // Paler than the sky itself, or everything would take its hue.
        let from_above =
            dome.lerp(Vec3::splat(dome.element_sum() / 3.0), 0.45) * 0.75 + vec3(0.05, 0.055, 0.09);
        Self {
            to_clip: camera.to_clip(),
            to_shadow: to_shadow(centre, radius, shadow_side),
            to_wide_shadow: to_shadow(camera.eye + 0.7 * wide_radius * ahead, wide_radius, WIDE_SHADOW_SIDE),
            to_sky: turn.inverse() * camera.to_direction(),
            eye: camera.eye.extend(shadow_offset * 2.0 * radius / shadow_side as f32),
            toward_light: toward_light.extend(2.0 * wide_radius / WIDE_SHADOW_SIDE as f32),
            light: light.colour.extend(0.0),
            from_above: from_above.extend(0.0),
            from_below: (GROUND * (from_above + light.colour * (0.25 + 0.55 * light.toward.y))).extend(0.0),
            fog: sky.horizon().extend((HAZE + sky.fog) * scene.metres_per_unit),
            lamp_at: lamp.at.extend(lamp.reach.max(0.01).powi(-2)),
            lamp: lamp.colour.extend(0.0),
            toward_sun: sky.toward_sun().extend(sky.darkness()),
            toward_moon: sky.toward_moon().extend(sky.angle / 360.0),
            sun: (look.sun_colour * look.sun_multiplier).extend(0.0),
            halo: (look.halo_colour * look.halo_contribution).extend(look.halo_exponent),
            horizon: (look.horizon_colour * look.horizon_contribution).extend(look.horizon_exponent),
            top: look.top_colour.extend(look.gradient_exponent),
            bottom: look.bottom_colour.extend(0.0),
        }
    }

    /// The view for drawing into the wide shadow map.
    pub fn for_wide_shadows(self) -> Self {
        Self { to_shadow: self.to_wide_shadow, ..self }
    }

    pub fn eye(&self) -> Vec3 {
        self.eye.truncate()
    }

    pub fn has_stars(&self) -> bool {
        self.toward_sun.w > 0.0
    }

    /// The largest difference between the two views' lights, in colour or in direction.
    pub fn light_difference(&self, other: &Self) -> f32 {
        let lights =
            |view: &Self| [view.toward_light, view.light, view.from_above, view.fog, view.lamp_at, view.lamp];
        lights(self)
            .into_iter()
            .zip(lights(other))
            .map(|(a, b)| (a - b).abs().max_element())
            .fold(0.0, f32::max)
    }
}

#[test]
fn the_view_has_the_same_layout_in_rust_and_wgsl() {
    use crate::gpu::shaders;
    shaders::tests::assert_mirrors!(
        shaders::MESH,
        WorldView {
            to_clip,
            to_shadow,
            to_wide_shadow,
            to_sky,
            eye,
            toward_light,
            light,
            from_above,
            from_below,
            fog,
            lamp_at,
            lamp,
            toward_sun,
            toward_moon,
            sun,
            halo,
            horizon,
            top,
            bottom
        }
    );
}
