//! Day and night: the sun's clock, the presets, and the sky that they make together.

mod clock;
mod presets;
#[cfg(test)]
mod tests;

pub(crate) use clock::{DAY_SECONDS, SunClock};
use glam::{Vec3, vec3};
pub(crate) use presets::{Presets, SkyLook};

/// The sky at one moment. All colours are in linear light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sky {
    pub look: SkyLook,
    /// The sun's angle in degrees, as [`SunClock::angle`].
    pub angle: f32,
    /// The fog's density per metre.
    pub fog: f32,
}

/// The scene's one light.
pub(crate) struct Light {
    pub toward: Vec3,
    pub colour: Vec3,
}

impl Sky {
    pub fn at(clock: &SunClock, presets: &Presets) -> Self {
        Self { look: presets.blended(clock.blend()), angle: clock.angle() as f32, fog: clock.fog() as f32 }
    }

    /// The direction of the sun, which rises at +z and sets at -z.
    pub fn toward_sun(&self) -> Vec3 {
        let (height, along) = self.angle.to_radians().sin_cos();
        vec3(0.0, height, along)
    }

    /// The direction of the moon, which keeps to a low arc beside the sunset, where a level camera can see it.
    pub fn toward_moon(&self) -> Vec3 {
        let night = (self.angle - 90.0).rem_euclid(360.0) / 180.0 - 1.0;
        let (across, height) = (0.20 * night - 0.76, 0.20 - 0.9 * night * night);
        vec3(across.sin(), height, -across.cos()).normalize()
    }

    /// How dark it is, from 0 by day to 1 by night.
    pub fn darkness(&self) -> f32 {
        ((0.06 - self.toward_sun().y) / 0.3).clamp(0.0, 1.0)
    }

    /// Sunlight by day and moonlight by night. Both fade to nothing at the switch, so shadows never jump.
    pub fn light(&self) -> Light {
        const SWITCH_HEIGHT: f32 = -0.12;
        let sun = self.toward_sun();
        let strength = ((sun.y - SWITCH_HEIGHT).abs() / 0.16).min(1.0);
        // The light stays above the horizon, so that shadows have a finite length.
        let (toward, colour) = match sun.y > SWITCH_HEIGHT {
            true => (
                sun.with_y(sun.y.max(0.16)),
                self.look.sun_colour.lerp(self.look.halo_colour, 0.3) * (2.0 - 0.85 * sun.y.max(0.0)),
            ),
            false => (self.toward_moon().with_y(0.45), vec3(0.26, 0.36, 0.62)),
        };
        Light { toward: toward.normalize(), colour: colour * strength }
    }

    /// The colour of the sky at the horizon, which is also the colour of the fog.
    pub fn horizon(&self) -> Vec3 {
        self.look.bottom_colour + self.look.horizon_colour * self.look.horizon_contribution
    }
}
