//! A hammer that turns at a constant rate, so its pose depends on the time alone.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};

use super::road::{HALF_WIDTH, on_road, tilt};

#[derive(Clone, Copy)]
pub(in crate::games::sisyphus) struct Hammer {
    pub z: f32,
    /// 0 for an upright hammer, which crosses the whole road. A level one stands at this sign of x, and
    /// sweeps that half.
    pub side: f32,
    /// Seconds per turn. The sign gives the direction.
    period: f32,
    /// The angle at time 0, in turns.
    phase: f32,
}

impl Hammer {
    /// The handle's length. In its own axes a hammer turns about z, its handle runs along -y, and its head
    /// lies along x.
    pub const HANDLE: f32 = 5.0;
    pub const HEAD_RADIUS: f32 = 1.0;
    pub const HEAD_LENGTH: f32 = 2.6;

    pub(super) const fn upright(z: f32, period: f32, phase: f32) -> Self {
        Self { z, side: 0.0, period, phase }
    }

    pub(super) const fn level(z: f32, side: f32, period: f32) -> Self {
        Self { z, side, period, phase: z / 7.0 }
    }

    pub fn is_upright(&self) -> bool {
        self.side == 0.0
    }

    /// The angle in turns, from -0.5 to 0.5. At 0 an upright hammer is at its lowest.
    pub fn turns(&self, seconds: f32) -> f32 {
        (self.phase + seconds / self.period + 0.5).rem_euclid(1.0) - 0.5
    }

    pub fn pivot(&self) -> Vec3 {
        let height = Self::HEAD_RADIUS + 0.25 + if self.is_upright() { Self::HANDLE } else { 0.0 };
        on_road(self.side * (HALF_WIDTH + 0.8), self.z, height)
    }

    pub fn rotation(&self, seconds: f32) -> Quat {
        let axle = Quat::from_rotation_x(if self.is_upright() { 0.0 } else { -FRAC_PI_2 });
        tilt() * axle * Quat::from_rotation_z(self.turns(seconds) * TAU)
    }
}
