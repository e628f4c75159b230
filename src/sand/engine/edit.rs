//! A change to a field, as plain data.

use std::fmt;
use std::sync::Arc;

use super::Rule;
use super::runs::{Effect, KindSet, MAX_RUNS, Run, Runs};
use super::shape::Shape;
use crate::sand::field::Area;

/// A change to a field: a shape, a paint, and the kinds of pixel that it replaces. Whatever lies outside
/// the field is ignored.
///
/// It is made of integers alone, so it does the same on every engine and machine, and a
/// [`Recording`](crate::Recording) can store it. Its cost follows the pixels that it covers.
#[derive(Clone, PartialEq, Eq)]
pub struct FieldEdit<R: Rule> {
    pub(super) shape: Shape,
    pub(super) paint: Paint<R::Cell>,
    pub(in crate::sand) replaces: KindSet,
    pub(in crate::sand) effect: Effect,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Paint<Cell> {
    Solid(Cell),
    /// Sorted by row and then by column, with no overlap. The pixels between them stay as they are.
    Stamp(Arc<[Run<Cell>]>),
}

impl<R: Rule> FieldEdit<R> {
    /// Puts `cell` in every pixel of `shape`, whatever is there.
    pub fn paint(shape: Shape, cell: impl Into<R::Cell>) -> Self {
        Self { shape, paint: Paint::Solid(cell.into()), replaces: KindSet::ALL, effect: Effect::Paint }
    }

    /// Puts `cell_at(x, y)` wherever that is not `None`, whatever is there. It is called now, once for
    /// each pixel of `area` that the largest field has.
    pub fn pattern(area: Area, mut cell_at: impl FnMut(u32, u32) -> Option<R::Cell>) -> Self {
        let mut runs: Vec<Run<R::Cell>> = Vec::new();
        for (x, y) in area.clipped(R::MAX_SIDE, R::MAX_SIDE).points() {
            let Some(cell) = cell_at(x, y) else { continue };
            match runs.last_mut() {
                Some(run) if run.y == y && run.right == x && run.cell == cell => run.right += 1,
                _ => runs.push(Run { y, left: x, right: x + 1, cell }),
            }
        }
        let paint = Paint::Stamp(runs.into());
        Self { shape: Shape::Rectangle(area), paint, replaces: KindSet::ALL, effect: Effect::Paint }
    }

    /// Limits the edit to pixels of these kinds. What it would have left alone, it still leaves alone.
    #[must_use]
    pub fn replacing(self, kinds: &[R::Kind]) -> Self {
        let kinds = KindSet::of(kinds.iter().map(|&kind| R::kind_code(kind)));
        Self { replaces: self.replaces.intersection(kinds), ..self }
    }

    /// A rectangle round all that the edit can change in a field of this `[width, height]`.
    pub fn bounds(&self, size: [u32; 2]) -> Area {
        self.shape.bounds(size)
    }

    /// What it puts in every pixel, unless it is a pattern.
    pub(in crate::sand) fn solid_paint(&self) -> Option<R::Cell> {
        match self.paint {
            Paint::Solid(cell) => Some(cell),
            Paint::Stamp(_) => None,
        }
    }

    /// The same edit under another rule, if `convert` has a cell for each of this one's.
    pub(in crate::sand) fn converted<Other: Rule>(
        &self,
        replaces: KindSet,
        convert: impl Fn(R::Cell) -> Option<Other::Cell>,
    ) -> Option<FieldEdit<Other>> {
        let paint = match &self.paint {
            Paint::Solid(cell) => Paint::Solid(convert(*cell)?),
            Paint::Stamp(runs) => Paint::Stamp(
                runs.iter().map(|run| Some(run.holding(convert(run.cell)?))).collect::<Option<_>>()?,
            ),
        };
        Some(FieldEdit { shape: self.shape, paint, replaces, effect: Effect::Paint })
    }

    /// Gives `apply` what the edit does to a field of this size, in as few parts as it can.
    pub(in crate::sand) fn for_each_part(&self, size: [u32; 2], mut apply: impl FnMut(&Runs<'_, R::Cell>)) {
        let Self { replaces, effect, .. } = *self;
        let mut runs = Vec::new();
        let mut add = |run| {
            if runs.len() == MAX_RUNS {
                apply(&Runs { runs: &runs, replaces, effect });
                runs.clear();
            }
            runs.push(run);
        };
        self.shape.for_each_run(size, |covered| match &self.paint {
            Paint::Solid(cell) => add(covered.holding(*cell)),
            Paint::Stamp(stamp) => {
                let first = stamp.partition_point(|run| (run.y, run.right) <= (covered.y, covered.left));
                for run in
                    stamp[first..].iter().take_while(|run| run.y == covered.y && run.left < covered.right)
                {
                    add(Run {
                        left: run.left.max(covered.left),
                        right: run.right.min(covered.right),
                        ..*run
                    });
                }
            }
        });
        if !runs.is_empty() {
            apply(&Runs { runs: &runs, replaces, effect });
        }
    }
}

impl<R: Rule> fmt::Debug for FieldEdit<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct("FieldEdit");
        out.field("shape", &self.shape);
        match &self.paint {
            Paint::Solid(cell) => out.field("cell", cell),
            Paint::Stamp(runs) => out.field("runs", &runs.len()),
        };
        out.finish_non_exhaustive()
    }
}
