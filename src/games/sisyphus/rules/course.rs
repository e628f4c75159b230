//! The road and its three stages. A unit is a metre, and each stage begins at the origin.

use glam::{Quat, Vec3, vec3};

use super::debris::Kind;
use super::hammer::Hammer;

/// The tangent of the slope, which is 14 degrees.
pub(in crate::games::sisyphus) const GRADE: f32 = 0.249_328;
pub(in crate::games::sisyphus) const HALF_WIDTH: f32 = 5.0;
pub(in crate::games::sisyphus) const PARAPET: [f32; 2] = [0.6, 0.85];
/// These three are along z. The road is made of spans, and has a ward at every fifth.
pub(in crate::games::sisyphus) const SPAN: f32 = 12.0;
pub(in crate::games::sisyphus) const WARD_GAP: f32 = 5.0 * SPAN;
pub(in crate::games::sisyphus) const LENGTH: f32 = 5.0 * WARD_GAP;
/// The road goes on a little before the start and after the top.
pub(in crate::games::sisyphus) const SPANS: std::ops::Range<i32> = -2..27;

/// From level to the slope.
pub(in crate::games::sisyphus) fn tilt() -> Quat {
    Quat::from_rotation_x(-GRADE.atan())
}

/// The point that is `height` straight out from the road at (`x`, `z`).
pub(in crate::games::sisyphus) fn on_road(x: f32, z: f32, height: f32) -> Vec3 {
    vec3(x, z * GRADE, z) + tilt() * Vec3::Y * height
}

/// How far a point is over the plane of the road.
pub(in crate::games::sisyphus) fn clearance(at: Vec3) -> f32 {
    at.y - at.z * GRADE
}

/// The length up the slope of a distance along z.
pub(in crate::games::sisyphus) fn sloping(distance: f32) -> f32 {
    distance * GRADE.hypot(1.0)
}

/// Where something that has fallen to `at` comes back, if it has fallen far enough.
pub(super) fn way_back(at: Vec3, respawn_point: Vec3) -> Option<Vec3> {
    if at.y < -20.0 {
        Some(respawn_point)
    } else {
        (at.y < at.z * GRADE - 25.0).then(|| vec3(0.0, at.y + 30.0, at.z - 5.0))
    }
}

pub(in crate::games::sisyphus) struct Stage {
    pub hammers: &'static [Hammer],
    /// What falls, and the seconds between two falls at the foot and at the top.
    pub(super) debris: Option<(Kind, [f32; 2])>,
    /// How well feet hold, up to 1.
    pub(super) footing: f32,
    /// For each span from z = 0: a parapet on both sides (#), on the left, on the right, or none.
    parapets: &'static str,
}

pub(in crate::games::sisyphus) const STAGES: [Stage; 3] = [
    Stage {
        hammers: &[
            Hammer::upright(28.0, 7.0, 0.3),
            Hammer::level(48.0, 1.0, 5.0),
            Hammer::upright(78.0, -6.5, 0.0),
            Hammer::level(96.0, -1.0, -4.5),
            Hammer::level(108.0, 1.0, 4.5),
            Hammer::upright(138.0, 6.0, 0.6),
            Hammer::upright(153.0, -6.0, 0.1),
            Hammer::level(168.0, -1.0, -4.0),
            Hammer::level(192.0, 1.0, 3.6),
            Hammer::level(204.0, -1.0, -3.6),
            Hammer::upright(222.0, 5.5, 0.8),
            Hammer::upright(256.0, -5.2, 0.0),
            Hammer::upright(270.0, 5.2, 0.03),
            Hammer::upright(284.0, -5.2, 0.06),
        ],
        debris: None,
        footing: 1.0,
        parapets: "######L####..#####.##...#",
    },
    Stage {
        hammers: &[],
        debris: Some((Kind::Rock, [3.0, 1.5])),
        footing: 1.0,
        parapets: "#######LR##L.R##..L##R..#",
    },
    Stage {
        hammers: &[],
        debris: Some((Kind::Ice, [2.4, 1.1])),
        footing: 0.4,
        parapets: "####L#R..##..L.#R...#...#",
    },
];

impl Stage {
    /// Each as its span and the sign of its x. A level hammer needs the room where it turns.
    pub fn parapets(&self) -> impl Iterator<Item = (i32, f32)> {
        SPANS.flat_map(|span| [(span, 1.0), (span, -1.0)]).filter(|&(span, side)| {
            let plan = usize::try_from(span).ok().and_then(|span| self.parapets.as_bytes().get(span));
            let middle = (span as f32 + 0.5) * SPAN;
            let is_swept =
                self.hammers.iter().any(|hammer| hammer.side == side && (hammer.z - middle).abs() < SPAN);
            !is_swept
                && matches!(
                    (plan, side > 0.0),
                    (None | Some(b'#'), _) | (Some(b'L'), true) | (Some(b'R'), false)
                )
        })
    }
}
