//! What a puzzle asks for, and how a field stands against that.

use std::ops::RangeInclusive;

use super::grid::{self, CELL, CellSet};
use crate::games::bingo::rules::{Cell, Line, Side, score};
use crate::sand::materials::{Material, MaterialField};

/// A material owns a cell with half of its pixels, as a side does in Sand Bingo.
const PIXELS_TO_OWN: u32 = CELL * CELL / 2;
/// A film or a few drops count as nothing.
const TRACE: u32 = CELL;
const SHORTEST_LINE: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GoalKind {
    /// The material owns each marked cell.
    Fill,
    /// The lines of cells that the material owns are worth the points.
    Line,
    /// No marked cell has more than a trace of it.
    Clear,
    /// A lamp shines in each marked cell.
    Light,
    /// The marked cells keep nine tenths of the material that the scene has there.
    Keep,
    /// The marked cells together never have more than a trace of it.
    KeepOut,
    /// No lamp in a marked cell ever shines.
    Dark,
}

impl GoalKind {
    /// With their names in a file and in messages.
    pub const ALL: [(&str, Self); 7] = [
        ("fill", Self::Fill),
        ("line", Self::Line),
        ("clear", Self::Clear),
        ("light", Self::Light),
        ("keep", Self::Keep),
        ("keep-out", Self::KeepOut),
        ("dark", Self::Dark),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// A guard must hold through the whole run. The other goals are to be reached.
    pub fn is_guard(self) -> bool {
        matches!(self, Self::Keep | Self::KeepOut | Self::Dark)
    }

    pub fn is_about_lamps(self) -> bool {
        matches!(self, Self::Light | Self::Dark)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub kind: GoalKind,
    pub material: Material,
    /// A line may be anywhere if there are none.
    pub cells: CellSet,
    /// For a line.
    pub points: u32,
}

/// How a goal stands at one moment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    /// For a guard: whether it holds.
    pub is_met: bool,
    /// From 0 to 1: how near it is to being met, or what is left of a guard's margin.
    pub progress: f32,
    /// The cells that are as the goal wants them.
    pub good: CellSet,
    /// The lines of the material that it is to fill cells with.
    pub lines: Vec<Line>,
}

impl Goal {
    pub const POINTS: RangeInclusive<u32> = 100..=3000;

    pub fn new(kind: GoalKind, material: Material) -> Self {
        let material = if kind.is_about_lamps() { Material::Lamp } else { material };
        Self { kind, material, cells: CellSet::default(), points: *Self::POINTS.start() }
    }

    pub fn lacks_cells(&self) -> bool {
        self.cells.is_empty() && self.kind != GoalKind::Line
    }

    /// The fewest pixels of its material with which it can be met.
    pub(super) fn pixels_needed(&self) -> u32 {
        match self.kind {
            GoalKind::Fill => PIXELS_TO_OWN * self.cells.count(),
            GoalKind::Line => PIXELS_TO_OWN * SHORTEST_LINE,
            _ => 0,
        }
    }

    /// The pixels of its material in a cell. Of lamps, only those that shine count.
    fn count(&self, field: &MaterialField, cell: Cell) -> u32 {
        let counts = |&(x, y): &(u32, u32)| {
            field.get(x, y).material() == self.material
                && (!self.kind.is_about_lamps() || field.is_powered(x, y))
        };
        grid::area(cell).points().filter(counts).count() as u32
    }

    fn total(&self, field: &MaterialField) -> u32 {
        self.cells.cells().map(|cell| self.count(field, cell)).sum()
    }

    /// `scene` is the field before anything was drawn.
    pub fn standing(&self, scene: &MaterialField, field: &MaterialField) -> Standing {
        let share = |part: u32, whole: u32| (part as f32 / whole.max(1) as f32).min(1.0);
        let marked = |is_good: &dyn Fn(u32) -> bool| -> CellSet {
            self.cells.cells().filter(|&cell| is_good(self.count(field, cell))).collect()
        };
        let all_of = |good: CellSet, progress: f32| Standing {
            is_met: good == self.cells,
            progress: if good == self.cells { 1.0 } else { progress },
            good,
            lines: Vec::new(),
        };
        let guard = |harm: u32, most: u32| Standing {
            is_met: harm <= most,
            progress: 1.0 - share(harm, most + 1),
            good: if harm <= most { self.cells } else { CellSet::default() },
            lines: Vec::new(),
        };
        match self.kind {
            GoalKind::Fill => {
                let held = self.cells.cells().map(|cell| self.count(field, cell).min(PIXELS_TO_OWN)).sum();
                let filled =
                    all_of(marked(&|count| count >= PIXELS_TO_OWN), share(held, self.pixels_needed()));
                Standing { lines: lines_of(self.owned(field)), ..filled }
            }
            GoalKind::Line => {
                let good = if self.cells.is_empty() {
                    self.owned(field)
                } else {
                    marked(&|count| count >= PIXELS_TO_OWN)
                };
                let lines = lines_of(good);
                let points = score::points(&lines, Side::Oasis);
                // Cells that make no line yet are worth up to half of the first.
                let promise = (*Self::POINTS.start() / 2) * good.count().min(SHORTEST_LINE) / SHORTEST_LINE;
                let progress = share(points.max(promise), self.points);
                Standing { is_met: points >= self.points, progress, good, lines }
            }
            GoalKind::Clear => {
                all_of(marked(&|count| count <= TRACE), 1.0 - share(self.total(field), self.total(scene)))
            }
            GoalKind::Light => {
                let lit = marked(&|count| count > 0);
                all_of(lit, share(lit.count(), self.cells.count()))
            }
            GoalKind::Keep => {
                let at_first = self.total(scene);
                guard(at_first.saturating_sub(self.total(field)), at_first / 10)
            }
            GoalKind::KeepOut => guard(self.total(field), TRACE),
            GoalKind::Dark => guard(self.total(field), 0),
        }
    }

    fn owned(&self, field: &MaterialField) -> CellSet {
        Cell::all().filter(|&cell| self.count(field, cell) >= PIXELS_TO_OWN).collect()
    }
}

fn lines_of(owned: CellSet) -> Vec<Line> {
    score::lines_among(|cell| owned.contains(cell).then_some(Side::Oasis))
}
