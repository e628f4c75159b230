//! A quick estimate of where sand comes to rest: grains fall one at a time, each by the sand's rule.
//!
//! On a settled board, poured grains hardly meet in flight, so the piles are those of the real game
//! to within a few grains a cell, at a small part of the cost. Cascades do depend on grains meeting,
//! and run on the exact engine.

use std::sync::Arc;

use super::board::{Board, POINTER_Y, SIDE, Side};
use super::bot::{Bot, PourStats};
use super::score::{self, Line};
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::sand::{Area, CpuSand, Edit, Engine, Field, Pixel};

/// More than any cascade needs on a board that a stage may have.
const MAX_SETTLING_STEPS: u32 = 10_000;

/// One bit for each pixel of a column that is not empty, the lowest pixel first.
#[derive(Clone, Copy)]
struct Column([u64; SIDE.div_ceil(64) as usize]);

impl Column {
    fn is_taken(&self, y: usize) -> bool {
        self.0[y / 64] >> (y % 64) & 1 == 1
    }

    /// Where a grain that falls straight down from `y` stops.
    fn landing(&self, y: usize) -> usize {
        let mut word = y / 64;
        let mut below = self.0[word] & ((1 << (y % 64)) - 1);
        while below == 0 && word > 0 {
            word -= 1;
            below = self.0[word];
        }
        64 * (word + 1) - below.leading_zeros() as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Grain {
    pub x: u16,
    pub y: u16,
    pub side: Side,
}

/// A settled board that pours and drops can be tried on. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Estimate {
    base: Arc<Field>,
    /// Column `x` is at index `x + 1`, between two solid ones.
    columns: Vec<Column>,
    /// The grains that have come to rest on `base`, in order.
    pub added: Vec<Grain>,
    pub board: Board,
    /// What a statistics bot aims by.
    pub poured_by_column: Vec<u32>,
}

/// What the lines and cascades of one move scored.
#[derive(Clone, Copy, Default)]
pub(super) struct Scored {
    /// Oasis's points less Mud's.
    pub net: i64,
    /// The number of scorings in a row.
    pub depth: u32,
}

/// The engine for work that already has a thread of its own.
pub(crate) fn cpu_sand() -> CpuSand {
    let mut sand = CpuSand::new(&Field::filled(1, 1, Pixel::Empty), 0);
    sand.set_threads(1);
    sand
}

impl Estimate {
    /// `field` is settled, and `board` has its counts.
    pub fn new(field: Arc<Field>, board: Board) -> Self {
        let mut columns = vec![Column([0; _]); SIDE as usize + 2];
        for (y, row) in field.rows().enumerate() {
            for (column, &pixel) in columns[1..].iter_mut().zip(row) {
                column.0[y / 64] |= u64::from(pixel != Pixel::Empty) << (y % 64);
            }
        }
        for edge in [0, SIDE as usize + 1] {
            columns[edge] = Column([u64::MAX; _]);
        }
        Self { base: field, columns, added: Vec::new(), board, poured_by_column: vec![0; SIDE as usize] }
    }

    /// Holds the button at one place for `ticks`, or until `limit` grains are in. Returns how many entered.
    pub fn pour(&mut self, side: Side, [x, y]: [u32; 2], ticks: u32, limit: u32, rng: &mut Rng) -> u32 {
        let mut poured = 0;
        for column in (0..3 * ticks.min(limit)).map(|grain| x + grain % 3 - 1) {
            if poured == limit {
                break;
            }
            let y = (y + rng.roll(3) - 1).clamp(*POINTER_Y.start(), *POINTER_Y.end());
            if self.drop_grain(side, column, y, rng) {
                poured += 1;
                self.poured_by_column[column as usize] += 1;
            }
        }
        poured
    }

    /// Drops a statistics bot's answer to what has been poured. It is rough, and meant for searches.
    pub fn answer(&mut self, bot: Bot, rng: &mut Rng) {
        let blocks = bot.block_areas(PourStats::of(&self.poured_by_column));
        self.poured_by_column.fill(0);
        for row in 0..bot.block_height {
            for block in &blocks {
                // Sevens visit all twenty columns, in an order that leans to neither side.
                let width = block.right - block.left;
                let first = rng.roll(SIDE);
                for index in 0..width {
                    self.drop_grain(
                        Side::Mud,
                        block.left + (first + 7 * index) % width,
                        block.bottom + row,
                        rng,
                    );
                }
            }
        }
    }

    /// Drops `blocks` on the exact engine, since their grains fall as a crowd. Returns the board that
    /// they leave, and where they come to rest.
    pub(super) fn try_drop(
        &self,
        blocks: &[Area],
        sand: &mut CpuSand,
        rng: &mut Rng,
    ) -> Result<(Board, Vec<Grain>)> {
        self.load_into(sand, rng)?;
        blocks.iter().for_each(|&block| sand.edit(Edit::fill(block, Pixel::Mud)));
        sand.step(MAX_SETTLING_STEPS);
        let mut landed = Vec::new();
        for (y, row) in sand.read_field()?.rows().enumerate() {
            let is_new = |&x: &usize| row[x] == Pixel::Mud && !self.columns[x + 1].is_taken(y);
            landed.extend((0..row.len()).filter(is_new).map(|x| Grain {
                x: x as u16,
                y: y as u16,
                side: Side::Mud,
            }));
        }
        Ok((Board::from_report(sand.wait()?), landed))
    }

    fn load_into(&self, sand: &mut CpuSand, rng: &mut Rng) -> Result<()> {
        let mut field = Field::clone(&self.base);
        self.added.iter().for_each(|grain| field.set(grain.x.into(), grain.y.into(), grain.side.pixel()));
        sand.load(&field, &Board::regions(), rng.roll(u32::MAX))
    }

    /// Returns false if the pixel that the grain would enter at is taken.
    fn drop_grain(&mut self, side: Side, x: u32, y: u32, rng: &mut Rng) -> bool {
        let mut column = x as usize + 1;
        let mut y = y as usize;
        if self.columns[column].is_taken(y) {
            return false;
        }
        loop {
            y = self.columns[column].landing(y);
            if y == 0 {
                break;
            }
            column =
                match (self.columns[column - 1].is_taken(y - 1), self.columns[column + 1].is_taken(y - 1)) {
                    (true, true) => break,
                    (false, true) => column - 1,
                    (true, false) => column + 1,
                    (false, false) => column - 1 + 2 * rng.roll(2) as usize,
                };
            y -= 1;
        }
        self.columns[column].0[y / 64] |= 1 << (y % 64);
        self.added.push(Grain { x: column as u16 - 1, y: y as u16, side });
        self.board.add_grain(column as u32 - 1, y as u32, side);
        true
    }

    /// Scores and clears lines until there are none. `watch` sees each settled board, with its lines
    /// and what has been scored up to and with them.
    pub(super) fn cascade(
        &mut self,
        sand: &mut CpuSand,
        rng: &mut Rng,
        mut watch: impl FnMut(&Board, &[Line], Scored),
    ) -> Result<Scored> {
        let mut scored = Scored::default();
        loop {
            let lines = score::lines(&self.board);
            scored.net += score::net_points(&lines);
            scored.depth += u32::from(!lines.is_empty());
            watch(&self.board, &lines, scored);
            if lines.is_empty() {
                break;
            }
            if scored.depth == 1 {
                self.load_into(sand, rng)?;
            }
            lines.iter().flat_map(|line| &line.cells).for_each(|cell| sand.edit(Edit::erase(cell.area())));
            sand.step(MAX_SETTLING_STEPS);
            self.board = Board::from_report(sand.wait()?);
        }
        if scored.depth > 0 {
            let poured_by_column = std::mem::take(&mut self.poured_by_column);
            *self = Self { poured_by_column, ..Self::new(Arc::new(sand.read_field()?), self.board.clone()) };
        }
        Ok(scored)
    }
}

/// The pixels of `grains` as horizontal runs, for drawing.
pub(super) fn runs(grains: &[Grain]) -> Vec<Area> {
    let mut places: Vec<_> = grains.iter().map(|grain| (grain.y, grain.x)).collect();
    places.sort_unstable();
    let run = |run: &[(u16, u16)]| Area::new(run[0].1.into(), run[0].0.into(), run.len() as u32, 1);
    places.chunk_by(|&(y, x), &next| (y, x + 1) == next).map(run).collect()
}
