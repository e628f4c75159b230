//! Changes to a field between steps. Twin of shaders/sand/edit.wgsl.

use super::field::{Area, Pixel};

/// Brushes are clamped to these limits, which keeps their arithmetic within 32 bits.
const MAX_BRUSH_RADIUS: u32 = 4096;
const MAX_BRUSH_COORDINATE: i32 = 1 << 20;

/// A change to a running field, for [`Engine::edit`](crate::Engine::edit). Whatever lies outside
/// the field is ignored.
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    pub(crate) area: Area,
    /// If present, only the part of the area that it covers is changed.
    pub(crate) stroke: Option<Stroke>,
    /// Bit `n` is set if pixels of value `n` may be replaced.
    pub(crate) replaces: u32,
    pub(crate) pixel: Pixel,
}

/// A round brush dragged in a straight line. Its ends may lie outside the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// The `[x, y]` of one end.
    pub from: [i32; 2],
    /// The `[x, y]` of the other end. For a single dab, it is the same.
    pub to: [i32; 2],
    /// 0 draws the thinnest line that sand cannot pass.
    pub radius: u32,
}

const ONLY_EMPTY: u32 = 1 << Pixel::Empty as u32;
const ONLY_GRAINS: u32 = 1 << Pixel::Oasis as u32 | 1 << Pixel::Mud as u32;
const ANYTHING: u32 = 0b1111;

impl Edit {
    /// Fills the empty pixels of `area`.
    pub fn fill(area: Area, pixel: Pixel) -> Self {
        Self { area, stroke: None, replaces: ONLY_EMPTY, pixel }
    }

    /// Sets every pixel of `area`, walls included.
    pub fn overwrite(area: Area, pixel: Pixel) -> Self {
        Self { area, stroke: None, replaces: ANYTHING, pixel }
    }

    /// Removes the grains of `area`, and leaves the walls.
    pub fn erase(area: Area) -> Self {
        Self { area, stroke: None, replaces: ONLY_GRAINS, pixel: Pixel::Empty }
    }

    /// Paints `area`. Sand goes only where there is room; wall and empty replace anything.
    pub(crate) fn paint(area: Area, pixel: Pixel) -> Self {
        if pixel.is_grain() { Self::fill(area, pixel) } else { Self::overwrite(area, pixel) }
    }

    /// Paints a stroke. Sand goes only where there is room; [`Pixel::Wall`] and [`Pixel::Empty`]
    /// replace anything. The radius is limited to 4096, and the coordinates to ±2²⁰.
    pub fn brush(stroke: Stroke, pixel: Pixel) -> Self {
        let [from, to] = [stroke.from, stroke.to]
            .map(|point| point.map(|along| along.clamp(-MAX_BRUSH_COORDINATE, MAX_BRUSH_COORDINATE)));
        let stroke = Stroke { from, to, radius: stroke.radius.min(MAX_BRUSH_RADIUS) };
        Self { stroke: Some(stroke), ..Self::paint(stroke.bounds(), pixel) }
    }

    /// The edits that an engine applies. A long stroke comes in pieces, which keeps their areas
    /// small and their arithmetic within 32 bits.
    pub(super) fn pieces(self) -> impl Iterator<Item = Self> {
        let count = self.stroke.map_or(1, |Stroke { from, to, radius }| {
            i64::from(from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])) / (256 + 4 * radius) + 1)
        });
        (0..count).map(move |piece| {
            let Some(Stroke { from, to, radius }) = self.stroke.filter(|_| count > 1) else { return self };
            let point = |piece: i64| {
                [0, 1].map(|axis| from[axis] + (i64::from(to[axis] - from[axis]) * piece / count) as i32)
            };
            let stroke = Stroke { from: point(piece), to: point(piece + 1), radius };
            Self { area: stroke.bounds(), stroke: Some(stroke), ..self }
        })
    }
}

impl Stroke {
    fn bounds(self) -> Area {
        let (Self { from, to, .. }, radius) = (self, self.radius as i32);
        let [left, bottom] = [0, 1].map(|axis| (from[axis].min(to[axis]) - radius).max(0) as u32);
        let [right, top] = [0, 1].map(|axis| (from[axis].max(to[axis]) + radius + 1).max(0) as u32);
        Area { left, bottom, right, top }
    }

    /// The bound on the cross product of the stroke and a covered point. It allows over half a pixel
    /// more than the radius, so that even the thinnest wall has no diagonal gap for sand.
    pub(super) fn cross_limit(self) -> i32 {
        let length = f64::from(self.to[0] - self.from[0]).hypot(f64::from(self.to[1] - self.from[1]));
        (length * (f64::from(self.radius) + 0.75)) as i32
    }

    pub(crate) fn covers(self, x: u32, y: u32) -> bool {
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
