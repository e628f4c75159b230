//! The outlines of a drawing, and the pixels that they cover.

use std::f32::consts::PI;
use std::ops::Range;

use crate::base::random::draw;

pub(super) type Point = [f32; 2];
/// The lower left and the upper right corner.
pub(super) type Bounds = [Point; 2];

/// Stretches, perhaps mirrors, and then moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub scale: Point,
    pub offset: Point,
}

impl Placement {
    pub const UNMOVED: Self = Self { scale: [1.0; 2], offset: [0.0; 2] };

    pub fn apply(self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis] * self.scale[axis] + self.offset[axis])
    }

    /// The point that lands in the middle of a pixel.
    pub fn under_pixel(self, x: u32, y: u32) -> Point {
        [0, 1].map(|axis| ([x, y][axis] as f32 + 0.5 - self.offset[axis]) / self.scale[axis])
    }

    pub fn then(self, outer: Self) -> Self {
        let scale = [0, 1].map(|axis| self.scale[axis] * outer.scale[axis]);
        Self { scale, offset: outer.apply(self.offset) }
    }

    pub fn apply_to_bounds(self, bounds: Bounds) -> Bounds {
        bounds_of(bounds.map(|corner| self.apply(corner)))
    }
}

pub(super) fn bounds_of(points: impl IntoIterator<Item = Point>) -> Bounds {
    points.into_iter().fold([[f32::MAX; 2], [f32::MIN; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

pub(super) fn widened([low, high]: Bounds, margin: f32) -> Bounds {
    [low.map(|side| side - margin), high.map(|side| side + margin)]
}

/// Every shape is made of these. A box and a stroke are never thinner than a pixel, so a small field keeps its
/// wires and walls.
#[derive(Debug)]
pub(super) enum Piece {
    Box(Bounds),
    /// A straight line with round ends, and its radius.
    Stroke([Point; 2], f32),
    Polygon(Vec<Point>),
}

impl Piece {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Box(bounds) => *bounds,
            Self::Stroke(ends, radius) => widened(bounds_of(*ends), *radius),
            Self::Polygon(corners) => bounds_of(corners.iter().copied()),
        }
    }

    pub fn points(&self) -> usize {
        if let Self::Polygon(corners) = self { corners.len() } else { 2 }
    }

    /// Calls `cover` with each run of the pixels whose middles it covers, in a field of `size`.
    pub fn cover(&self, to_pixels: Placement, size: [u32; 2], mut cover: impl FnMut(u32, Range<u32>)) {
        let pixels = |axis: usize, from: f32, to: f32| {
            let [from, to] = [from, to].map(|edge| (edge.round() as u32).min(size[axis]));
            from..to
        };
        let [low, high] = to_pixels.apply_to_bounds(self.bounds());
        match self {
            Self::Box(_) => {
                let [columns, rows] = [0, 1].map(|axis| match (low[axis] + high[axis]) / 2.0 {
                    _ if high[axis].round() > low[axis].round() => pixels(axis, low[axis], high[axis]),
                    middle => pixels(axis, middle.floor(), middle.floor() + 1.0),
                });
                rows.for_each(|y| cover(y, columns.clone()));
            }
            Self::Stroke(ends, radius) => {
                let radius = radius.max(0.71 / to_pixels.scale[0].abs().min(to_pixels.scale[1]));
                let [columns, rows] = [0, 1].map(|axis| pixels(axis, low[axis] - 1.0, high[axis] + 1.0));
                for y in rows {
                    let is_near = |&x: &u32| distance_to(*ends, to_pixels.under_pixel(x, y)) <= radius;
                    if let (Some(first), Some(last)) =
                        (columns.clone().find(is_near), columns.clone().rfind(is_near))
                    {
                        cover(y, first..last + 1);
                    }
                }
            }
            Self::Polygon(corners) => {
                let corners: Vec<_> = corners.iter().map(|&corner| to_pixels.apply(corner)).collect();
                for y in pixels(1, low[1], high[1]) {
                    let middle = y as f32 + 0.5;
                    let mut crossings: Vec<_> = (corners.iter().zip(corners.iter().cycle().skip(1)))
                        .filter(|(from, to)| (from[1] < middle) != (to[1] < middle))
                        .map(|(from, to)| {
                            from[0] + (to[0] - from[0]) * (middle - from[1]) / (to[1] - from[1])
                        })
                        .collect();
                    crossings.sort_by(f32::total_cmp);
                    crossings.chunks_exact(2).for_each(|pair| cover(y, pixels(0, pair[0], pair[1])));
                }
            }
        }
    }
}

fn distance_to([[x0, y0], [x1, y1]]: [Point; 2], [x, y]: Point) -> f32 {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let along = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
    let (across, up) = (x - x0 - along * dx, y - y0 - along * dy);
    (across * across + up * up).sqrt()
}

/// Smooth noise from -1 to 1, with about one feature to a unit of `at`.
pub(super) fn noise(at: f32, stream: u32) -> f32 {
    let corner = |offset: u32| {
        (draw(stream, (at.floor() as i32 as u32).wrapping_add(offset)) >> 8) as f32 / 8_388_608.0 - 1.0
    };
    let along = at - at.floor();
    corner(0) + (corner(1) - corner(0)) * along * along * (3.0 - 2.0 * along)
}

/// Half an ellipse, from one end of its flat side to the other. `rim` is an end of that side, and `far` the
/// opposite corner of the box round it.
pub(super) fn half_ellipse(rim: Point, far: Point) -> impl Iterator<Item = Point> {
    const SIDES: u8 = 32;
    (0..=SIDES).map(move |corner| {
        // `sin` and `cos` differ between systems in their last bits, so they are rounded.
        let (sin, cos) = (PI * f32::from(corner) / f32::from(SIDES)).sin_cos();
        let [sin, cos] = [sin, cos].map(|value| (value * 1024.0).round() / 1024.0);
        [rim[0] + (far[0] - rim[0]) * (1.0 - cos) / 2.0, rim[1] + (far[1] - rim[1]) * sin]
    })
}

/// A Catmull-Rom curve through `points`, which goes on to the first again if it `is_closed`.
pub(super) fn smoothed(points: &[Point], is_closed: bool) -> Vec<Point> {
    let count = points.len() as isize;
    let at = |index: isize| {
        points[if is_closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) } as usize]
    };
    let between = |index: isize, t: f32| {
        [0, 1].map(|axis| {
            let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| at(index + offset)[axis]);
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        })
    };
    let spans = count - isize::from(!is_closed);
    let curve = (0..spans).flat_map(|index| (0..8u8).map(move |part| between(index, f32::from(part) / 8.0)));
    curve.chain([at(spans)]).collect()
}

/// The path through `points`, moved aside by up to `amount` everywhere but at its ends. It depends on the place
/// alone, so two shapes that share an edge still fit.
pub(super) fn roughened(points: &[Point], amount: f32) -> Vec<Point> {
    let moved = |[x, y]: Point| {
        let along = (x + 0.6 * y) / (4.0 + 3.0 * amount);
        [0, 1].map(|axis| {
            let wobble = 0.7 * noise(along, axis) + 0.3 * noise(3.0 * along, 2 + axis);
            [x, y][axis as usize] + amount * wobble
        })
    };
    let mut path = Vec::new();
    for &[from, to] in points.array_windows() {
        let parts = (distance_to([from; 2], to) / 3.0).clamp(1.0, 200.0) as u32;
        path.extend((0..parts).map(|part| {
            moved([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part as f32 / parts as f32))
        }));
    }
    path.splice(..path.len().min(1), points.first().copied());
    path.extend(points.last());
    path
}
