//! The third-person camera's angles, and the eye position that follows from them.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::road::{GRADE, clearance};

/// The limits of the pitch in radians, with up positive.
pub(super) const PITCH: [f32; 2] = [-1.15, 0.6];
const BOOM: f32 = 7.6;
const PIVOT_HEIGHT: f32 = 2.0;
/// The camera's least height over the road: enough for the parapets and the corners of the near plane.
pub(super) const MIN_CLEARANCE: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::games::sisyphus) struct CameraAngles {
    /// At a yaw of 0 the camera looks up the slope.
    yaw: f32,
    pitch: f32,
}

impl CameraAngles {
    pub const UPHILL: Self = Self { yaw: 0.0, pitch: -0.2 };

    /// Turns to the right and up, by radians.
    pub fn turn(&mut self, by: Vec2) {
        self.yaw = (self.yaw - by.x) % TAU;
        self.pitch = (self.pitch + by.y).clamp(PITCH[0], PITCH[1]);
    }

    /// The rotation of the player's body, which takes the yaw alone. The body faces its own +z.
    pub fn body(self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    pub fn direction(self) -> Vec3 {
        self.body() * Quat::from_rotation_x(-self.pitch) * Vec3::Z
    }

    /// The camera's position for a player centred at `position`. The boom shortens where it would hit the
    /// road, and the pivot does not follow a fall past the road's edge.
    pub fn eye(self, position: Vec3) -> Vec3 {
        let pivot = position.with_y(position.y.max(position.z * GRADE) + PIVOT_HEIGHT);
        let (area, descent) = (clearance(pivot) - MIN_CLEARANCE, clearance(self.direction()));
        pivot - self.direction() * if descent * BOOM > area { area / descent } else { BOOM }
    }
}
