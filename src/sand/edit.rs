//! Changes to a field between steps. Twin of shaders/sand/edit.wgsl.

use super::field::{Area, Pixel};

/// Replaces some kinds of pixel in an area. The part outside the field is ignored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    pub area: Area,
    /// If present, only the part of the area that it covers is changed.
    pub stroke: Option<Stroke>,
    /// Bit `n` is set if pixels of value `n` give way.
    pub replaces: u32,
    pub pixel: Pixel,
}

/// A round brush dragged in a straight line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub from: [i32; 2],
    pub to: [i32; 2],
    pub radius: u32,
}

const ONLY_EMPTY: u32 = 1 << Pixel::Empty as u32;
const ONLY_GRAINS: u32 = 1 << Pixel::Oasis as u32 | 1 << Pixel::Mud as u32;
const ANYTHING: u32 = 0b1111;

impl Edit {
    /// Fills the empty pixels.
    pub fn fill(area: Area, pixel: Pixel) -> Self {
        Self { area, stroke: None, replaces: ONLY_EMPTY, pixel }
    }

    /// Removes the grains and leaves the walls.
    pub fn clear(area: Area) -> Self {
        Self { area, stroke: None, replaces: ONLY_GRAINS, pixel: Pixel::Empty }
    }

    /// Sand goes only where there is room; wall and emptiness replace anything. A long stroke comes
    /// in pieces, which keeps their areas small and their arithmetic within 32 bits.
    pub fn brush(stroke: Stroke, pixel: Pixel) -> impl Iterator<Item = Self> {
        let Stroke { from, to, radius } = stroke;
        let pieces = (from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])) / (256 + 4 * radius) + 1) as i32;
        let point =
            move |piece: i32| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * piece / pieces);
        (0..pieces).map(move |piece| {
            let (from, to) = (point(piece), point(piece + 1));
            let [left, bottom] = [0, 1].map(|axis| (from[axis].min(to[axis]) - radius as i32).max(0) as u32);
            let [right, top] =
                [0, 1].map(|axis| (from[axis].max(to[axis]) + radius as i32 + 1).max(0) as u32);
            Self {
                area: Area { left, bottom, right, top },
                stroke: Some(Stroke { from, to, radius }),
                replaces: if pixel.is_grain() { ONLY_EMPTY } else { ANYTHING },
                pixel,
            }
        })
    }
}

impl Stroke {
    /// The bound on the cross product of the stroke and a covered point. It allows over half a pixel
    /// more than the radius, so that even the thinnest wall has no diagonal gap for sand.
    pub(super) fn cross_limit(self) -> i32 {
        let length = f64::from(self.to[0] - self.from[0]).hypot(f64::from(self.to[1] - self.from[1]));
        (length * (f64::from(self.radius) + 0.75)) as i32
    }

    pub(super) fn covers(self, x: u32, y: u32) -> bool {
        let minus = |a: [i32; 2], b: [i32; 2]| [a[0] - b[0], a[1] - b[1]];
        let dot = |a: [i32; 2], b: [i32; 2]| a[0] * b[0] + a[1] * b[1];
        let point = [x as i32, y as i32];
        let (path, offset, past_end) =
            (minus(self.to, self.from), minus(point, self.from), minus(point, self.to));
        let beside = dot(offset, path) > 0
            && dot(past_end, path) < 0
            && dot(offset, [path[1], -path[0]]).abs() <= self.cross_limit();
        beside || dot(offset, offset).min(dot(past_end, past_end)) <= (self.radius * (self.radius + 1)) as i32
    }
}
