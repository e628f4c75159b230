//! Where the scene is seen from.

use egui::{Pos2, Rect, pos2};
use glam::camera::rh::proj::directx as projection;
use glam::camera::rh::view;
use glam::{Mat4, Vec3, Vec4, vec3, vec4};

const NEAR: f32 = 0.5;
const FAR: f32 = 5000.0;

/// Screen positions are normalised: (0, 0) is the top left corner and (1, 1) the bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub eye: Vec3,
    to_view: Mat4,
    projection: Mat4,
}

impl Camera {
    /// `field_of_view` is vertical, in degrees.
    pub fn looking_at(eye: Vec3, target: Vec3, field_of_view: f32, aspect: f32) -> Self {
        let projection = projection::perspective(field_of_view.to_radians(), aspect, NEAR, FAR);
        Self { eye, to_view: view::look_at_mat4(eye, target, Vec3::Y), projection }
    }

    /// Fills the screen with a part of the plane z = 0, as a shift lens does. Wherever the eye is,
    /// a square in that plane stays a square of whole pixels.
    pub fn through_window(eye: Vec3, [left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> Self {
        let [low, high] =
            [vec3(left, bottom, 0.0), vec3(right, top, 0.0)].map(|corner| (corner - eye) * NEAR / eye.z);
        let projection = projection::frustum(low.x, high.x, low.y, high.y, NEAR, FAR);
        Self { eye, to_view: Mat4::from_translation(-eye), projection }
    }

    /// The camera whose whole view is `part` of this one's. The part may reach beyond the screen.
    pub(super) fn cropped(self, part: Rect) -> Self {
        let centre = vec3(2.0 * part.center().x - 1.0, 1.0 - 2.0 * part.center().y, 0.0);
        let zoom = Mat4::from_scale(vec3(1.0 / part.width(), 1.0 / part.height(), 1.0));
        Self { projection: zoom * Mat4::from_translation(-centre) * self.projection, ..self }
    }

    pub(super) fn to_clip(self) -> Mat4 {
        self.projection * self.to_view
    }

    /// The matrix from a point in clip space to its view ray.
    pub(super) fn to_direction(self) -> Mat4 {
        self.to_view.inverse() * Mat4::from_diagonal(Vec3::ONE.extend(0.0)) * self.projection.inverse()
    }

    /// The ray through a screen position, scaled to go one unit along the camera's axis.
    pub fn ray(self, at: Pos2) -> Vec3 {
        (self.to_direction() * vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0)).truncate()
    }

    /// Places a unit quad on the plane `distance` before the camera, so that it covers `part` of the screen.
    pub fn plane_before(self, distance: f32, part: Rect) -> Mat4 {
        let at = |transform| self.ray(transform) * distance;
        let (across, up) =
            (at(part.right_top()) - at(part.left_top()), at(part.left_top()) - at(part.left_bottom()));
        let forward = across.cross(up).normalize();
        Mat4::from_cols(
            across.extend(0.0),
            up.extend(0.0),
            forward.extend(0.0),
            (self.eye + at(part.center())).extend(1.0),
        )
    }

    /// The screen rectangle around the box from `low` to `high`, after `transform`.
    pub(super) fn bounds(self, transform: Mat4, [low, high]: [Vec3; 2]) -> Rect {
        let to_clip = self.to_clip() * transform;
        let corners: [Vec4; 8] = std::array::from_fn(|corner| {
            let is_high = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            to_clip * Vec3::select(is_high, high, low).extend(1.0)
        });
        let outside: [fn(&Vec4) -> bool; 5] =
            [|at| at.w < NEAR, |at| at.x < -at.w, |at| at.x > at.w, |at| at.y < -at.w, |at| at.y > at.w];
        if outside.iter().any(|is_outside| corners.iter().all(is_outside)) {
            Rect::NOTHING
        } else if corners.iter().any(outside[0]) {
            Rect::EVERYTHING
        } else {
            Rect::from_points(&corners.map(on_screen))
        }
    }

    pub fn project(self, point: Vec3) -> Pos2 {
        on_screen(self.to_clip() * point.extend(1.0))
    }
}

fn on_screen(clip: Vec4) -> Pos2 {
    pos2(0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w)
}
