//! The road's geometry. A unit is a metre, and each stage begins at the origin.

use glam::{Quat, Vec3, vec3};

/// The tangent of the slope, which is 14 degrees.
pub(in crate::games::sisyphus) const GRADE: f32 = 0.249_328;
pub(in crate::games::sisyphus) const HALF_WIDTH: f32 = 5.0;
pub(in crate::games::sisyphus) const PARAPET: [f32; 2] = [0.6, 0.85];
/// Lengths along z. The road is made of spans, and has a ward (a checkpoint) at every fifth.
pub(in crate::games::sisyphus) const SPAN: f32 = 12.0;
pub(in crate::games::sisyphus) const WARD_GAP: f32 = 5.0 * SPAN;
pub(in crate::games::sisyphus) const LENGTH: f32 = 5.0 * WARD_GAP;
/// The indexes of the spans. The road extends a little before the start and after the top.
pub(in crate::games::sisyphus) const SPANS: std::ops::Range<i32> = -2..27;
/// The z of the foot and of the top end. A parapet crosses the road at each.
pub(in crate::games::sisyphus) const ENDS: [f32; 2] = [SPANS.start as f32 * SPAN, SPANS.end as f32 * SPAN];

/// The rotation from level ground to the slope.
pub(in crate::games::sisyphus) fn tilt() -> Quat {
    Quat::from_rotation_x(-GRADE.atan())
}

/// The point `height` above the road at (`x`, `z`), along the road's normal.
pub(in crate::games::sisyphus) fn on_road(x: f32, z: f32, height: f32) -> Vec3 {
    vec3(x, z * GRADE, z) + tilt() * Vec3::Y * height
}

/// A point's vertical distance above the plane of the road.
pub(in crate::games::sisyphus) fn clearance(position: Vec3) -> f32 {
    position.y - position.z * GRADE
}

/// Converts a distance along z to a length along the slope.
pub(in crate::games::sisyphus) fn slope_length(distance: f32) -> f32 {
    distance * GRADE.hypot(1.0)
}

/// Where a body that has fallen to `position` respawns, if it has fallen far enough.
pub(super) fn respawn_position(position: Vec3, respawn_point: Vec3) -> Option<Vec3> {
    if position.y < -20.0 {
        Some(respawn_point)
    } else {
        // Past the top end there is no road, only its plane.
        let z = position.z.min(ENDS[1]);
        let y = position.y - (position.z - z) * GRADE;
        (position.y < position.z * GRADE - 25.0).then(|| vec3(0.0, y + 30.0, z - 5.0))
    }
}
