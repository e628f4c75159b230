//! The shapes of edits, and their runs of pixels. Each row is solved in integers, so the cost follows the
//! rows that a shape crosses, and every machine finds the same pixels.

use std::ops::RangeInclusive;

use super::runs::Run;
use crate::base::random::{draw, mix};
use crate::sand::field::Area;

const MAX_RADIUS: u32 = 4096;
const MAX_COORDINATE: i32 = 1 << 20;

/// A brush dragged in a straight line. Its ends may lie outside the field. The radius is limited to 4096,
/// and the coordinates to ±2²⁰.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// The `[x, y]` of one end.
    pub from: [i32; 2],
    /// The `[x, y]` of the other end. For a single dab, it is the same.
    pub to: [i32; 2],
    /// 0 draws the thinnest line that sand cannot pass.
    pub radius: u32,
}

/// The pixels that an edit covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Every pixel of an area.
    Rectangle(Area),
    /// What a round brush touches.
    Round(Stroke),
    /// What a square brush touches.
    Square(Stroke),
    /// Scattered pixels under a round brush.
    Spray {
        /// The way of the brush.
        stroke: Stroke,
        /// Chooses the pixels.
        seed: u32,
        /// About one pixel in so many is covered.
        one_in: u32,
    },
}

impl Shape {
    /// A rectangle round the part that lies in a field of this size.
    pub(super) fn bounds(self, size: [u32; 2]) -> Area {
        match self {
            Self::Rectangle(area) => area.clipped(size[0], size[1]),
            Self::Round(stroke) | Self::Square(stroke) | Self::Spray { stroke, .. } => {
                stroke.limited().bounds(size)
            }
        }
    }

    /// Gives `take` the runs that lie in a field of this size, in order and with no overlap.
    pub(super) fn for_each_run(self, size: [u32; 2], mut take: impl FnMut(Run<()>)) {
        let bounds = self.bounds(size);
        let rows = bounds.bottom..bounds.top;
        match self {
            Self::Rectangle(_) => rows.filter_map(|y| run_in(bounds, y, i64::MIN..=i64::MAX)).for_each(take),
            Self::Round(stroke) => stroke.limited().round_runs(size).into_iter().for_each(take),
            Self::Square(stroke) => {
                let stroke = stroke.limited();
                let limit =
                    i64::from(2 * stroke.radius + 1) * stroke.path().map(i64::abs).iter().sum::<i64>() / 2;
                rows.filter_map(|y| run_in(bounds, y, stroke.columns_near_line(y, limit))).for_each(take);
            }
            Self::Spray { stroke, seed, one_in } => {
                for Run { y, left, right, .. } in stroke.limited().round_runs(size) {
                    let row_key = draw(seed, y);
                    let is_hit = |x: &u32| mix(row_key.wrapping_add(*x)).is_multiple_of(one_in.max(1));
                    for x in (left..right).filter(is_hit) {
                        take(Run { y, left: x, right: x + 1, cell: () });
                    }
                }
            }
        }
    }
}

impl Stroke {
    fn limited(self) -> Self {
        let limit = |point: [i32; 2]| point.map(|along| along.clamp(-MAX_COORDINATE, MAX_COORDINATE));
        Self { from: limit(self.from), to: limit(self.to), radius: self.radius.min(MAX_RADIUS) }
    }

    fn path(self) -> [i64; 2] {
        [0, 1].map(|axis| i64::from(self.to[axis] - self.from[axis]))
    }

    fn bounds(self, [width, height]: [u32; 2]) -> Area {
        let Self { from, to, radius } = self;
        let [left, bottom] = [0, 1].map(|axis| (from[axis].min(to[axis]) - radius as i32).max(0) as u32);
        let [right, top] = [0, 1].map(|axis| (from[axis].max(to[axis]) + radius as i32 + 1).max(0) as u32);
        Area { left, bottom, right, top }.clipped(width, height)
    }

    /// A long stroke is a chain of short ones that end on whole pixels. Stored stages depend on this cut.
    fn pieces(self) -> impl Iterator<Item = Self> {
        let path = self.path();
        let count = path[0].abs().max(path[1].abs()) / i64::from(256 + 4 * self.radius) + 1;
        let point =
            move |piece: i64| [0, 1].map(|axis| self.from[axis] + (path[axis] * piece / count) as i32);
        (0..count).map(move |piece| Self { from: point(piece), to: point(piece + 1), ..self })
    }

    /// Each piece is a disc at either end and a band between them.
    fn round_runs(self, size: [u32; 2]) -> Vec<Run<()>> {
        let (radius, mut runs) = (i64::from(self.radius), Vec::new());
        for piece in self.pieces() {
            let (bounds, [across, up]) = (piece.bounds(size), piece.path());
            if bounds.is_empty() {
                continue;
            }
            let squared_length = across * across + up * up;
            // The band is 3/4 of a pixel wider than the radius, so that the thinnest wall has no diagonal gap.
            let limit = (squared_length * (4 * radius + 3).pow(2)).isqrt() / 4;
            for y in bounds.bottom..bounds.top {
                for [x, centre_y] in [piece.from, piece.to].map(|end| end.map(i64::from)) {
                    let reach = (radius * (radius + 1) - (i64::from(y) - centre_y).pow(2)).checked_isqrt();
                    runs.extend(reach.and_then(|reach| run_in(bounds, y, x - reach..=x + reach)));
                }
                let start = piece.from.map(i64::from);
                let along = (i64::from(y) - start[1]) * up - start[0] * across;
                let between = solve(across, 1 - along..=squared_length - 1 - along);
                let near = piece.columns_near_line(y, limit);
                let band = *between.start().max(near.start())..=*between.end().min(near.end());
                runs.extend(run_in(bounds, y, band));
            }
        }
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let joins = next.y == kept.y && next.left <= kept.right;
            if joins {
                kept.right = kept.right.max(next.right);
            }
            joins
        });
        runs
    }

    /// The columns of row `y` whose cross product with the stroke is within `limit`.
    fn columns_near_line(self, y: u32, limit: i64) -> RangeInclusive<i64> {
        let ([across, up], start) = (self.path(), self.from.map(i64::from));
        let middle = (i64::from(y) - start[1]) * across + start[0] * up;
        solve(up, middle - limit..=middle + limit)
    }
}

/// The `x` for which `factor * x` is in `range`.
fn solve(factor: i64, range: RangeInclusive<i64>) -> RangeInclusive<i64> {
    let (low, high) = (*range.start(), *range.end());
    match factor {
        0 if range.contains(&0) => i64::MIN..=i64::MAX,
        0 => RangeInclusive::new(1, 0),
        ..0 => solve(-factor, -high..=-low),
        _ => -(-low).div_euclid(factor)..=high.div_euclid(factor),
    }
}

fn run_in(bounds: Area, y: u32, columns: RangeInclusive<i64>) -> Option<Run<()>> {
    let left = (*columns.start()).max(bounds.left.into());
    let right = columns.end().saturating_add(1).min(bounds.right.into());
    (left < right).then_some(Run { y, left: left as u32, right: right as u32, cell: () })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    /// The definition of each shape, one pixel at a time.
    fn covers(shape: Shape, x: u32, y: u32) -> bool {
        let inside =
            |area: Area| (area.left..area.right).contains(&x) && (area.bottom..area.top).contains(&y);
        let from = |end: [i32; 2]| [i64::from(x) - i64::from(end[0]), i64::from(y) - i64::from(end[1])];
        let dot = |a: [i64; 2], b: [i64; 2]| a[0] * b[0] + a[1] * b[1];
        let cross = |stroke: Stroke| dot(from(stroke.from), [stroke.path()[1], -stroke.path()[0]]).abs();
        match shape {
            Shape::Rectangle(area) => inside(area),
            Shape::Round(stroke) => stroke.pieces().any(|piece| {
                let (path, radius) = (piece.path(), i64::from(piece.radius));
                let limit = (path[0] as f64).hypot(path[1] as f64) * (radius as f64 + 0.75);
                let is_beside = dot(from(piece.from), path) > 0 && dot(from(piece.to), path) < 0;
                let is_near = |end| dot(from(end), from(end)) <= radius * (radius + 1);
                let is_touched = is_beside && cross(piece) <= limit as i64;
                inside(piece.bounds([u32::MAX; 2]))
                    && (is_touched || is_near(piece.from) || is_near(piece.to))
            }),
            Shape::Square(stroke) => {
                let reach =
                    i64::from(2 * stroke.radius + 1) * (stroke.path()[0].abs() + stroke.path()[1].abs());
                inside(stroke.bounds([u32::MAX; 2])) && 2 * cross(stroke) <= reach
            }
            Shape::Spray { stroke, seed, one_in } => {
                covers(Shape::Round(stroke), x, y)
                    && mix(draw(seed, y).wrapping_add(x)).is_multiple_of(one_in)
            }
        }
    }

    #[test]
    fn runs_hold_exactly_the_pixels_of_each_shape_in_order() {
        let (mut rng, size) = (Rng::new(1), [70, 50]);
        for case in 0..1200 {
            let spread = [3, 90, 1500][case % 3];
            let mut point = || [0; 2].map(|_| 30 + rng.roll(spread) as i32 - spread as i32 / 2);
            let (from, to) = (point(), point());
            let stroke = Stroke { from, to, radius: rng.roll(3) * rng.roll(spread / 8 + 3) };
            let shape = match case % 4 {
                0 => Shape::Square(stroke),
                1 => Shape::Spray { stroke, seed: case as u32, one_in: 1 + rng.roll(5) },
                2 if case % 5 == 0 => {
                    Shape::Rectangle(Area::new(rng.roll(80), rng.roll(60), rng.roll(40), 9))
                }
                _ => Shape::Round(stroke),
            };
            let mut found = Vec::new();
            shape.for_each_run(size, |run| {
                assert!(run.left < run.right);
                found.extend((run.left..run.right).map(|x| (x, run.y)));
            });
            let expected: Vec<_> = Area::whole(size).points().filter(|&(x, y)| covers(shape, x, y)).collect();
            assert_eq!(found, expected, "{shape:?}");
        }
    }

    #[test]
    fn a_thin_diagonal_across_the_largest_field_is_one_short_run_a_row() {
        let stroke = Stroke { from: [0, 0], to: [16383, 16383], radius: 0 };
        let mut lengths = Vec::new();
        Shape::Round(stroke).for_each_run([16384; 2], |run| lengths.push(run.right - run.left));
        assert_eq!((lengths.len(), lengths.iter().max()), (16384, Some(&3)));
    }
}
