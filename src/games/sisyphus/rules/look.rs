//! Where the player looks, and the camera that follows from it.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::course::{GRADE, clearance};

/// In radians, with up positive.
pub(super) const PITCH: [f32; 2] = [-1.15, 0.6];
const BOOM: f32 = 7.6;
const PIVOT_HEIGHT: f32 = 2.0;
/// Enough for the parapets and for the corners of the near plane.
pub(super) const MIN_CLEARANCE: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::games::sisyphus) struct Look {
    /// At 0 it is up the slope.
    yaw: f32,
    pitch: f32,
}

impl Look {
    pub const UPHILL: Self = Self { yaw: 0.0, pitch: -0.2 };

    /// In radians, to the right and up.
    pub fn turn(&mut self, by: Vec2) {
        self.yaw = (self.yaw - by.x) % TAU;
        self.pitch = (self.pitch + by.y).clamp(PITCH[0], PITCH[1]);
    }

    /// The body takes the yaw alone. It faces its own +z.
    pub fn body(self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    pub fn direction(self) -> Vec3 {
        self.body() * Quat::from_rotation_x(-self.pitch) * Vec3::Z
    }

    /// The eye, for a player whose middle is `at`. The boom shortens where it would meet the road, and the
    /// pivot does not follow a fall past the road's edge.
    pub fn eye(self, at: Vec3) -> Vec3 {
        let pivot = at.with_y(at.y.max(at.z * GRADE) + PIVOT_HEIGHT);
        let (room, descent) = (clearance(pivot) - MIN_CLEARANCE, clearance(self.direction()));
        pivot - self.direction() * if descent * BOOM > room { room / descent } else { BOOM }
    }
}
