//! Tries many moves at once: copies of the board stand side by side in one field, with walls between.
//!
//! Falling sand keeps its order, so a pour is laid out whole above the piles and simply let go.
//! Nothing here is given the game's seed: all chance comes from the board as anyone can see it.

use super::board::{Board, POINTER_Y, SIDE, Side};
use super::bot::{BLOCK_WIDTH, PourStats};
use super::{Mode, Position, Stroke, evaluation, score};
use crate::base::error::Result;
use crate::sand::{Area, Edit, Engine, Field, Pixel, give_way};

pub(crate) const CANDIDATES: u32 = 48;
/// Pixels from one copy of the board to the next. Each starts on a whole span of the kernel.
const PITCH: u32 = 320;
/// Copies stand on shelves, since the kernel shares its work out by bands and a tall field has more of them.
const COPIES_PER_SHELF: u32 = 4;
/// A pour is laid out this many times as wide and as short as it falls. The pile is much the same, and comes sooner.
const TICKS_PER_ROW: u32 = 3;
const STEPS_PER_BATCH: u32 = 128;
/// Settling stops after this many batches, since a maze of walls could keep sand moving for minutes.
const MAX_BATCHES: u32 = 24;
const MAX_CASCADES: u32 = 4;

impl Position {
    /// The lowest height from which sand falls as it would from the top of the pouring rows.
    fn skyline(&self) -> u32 {
        let is_used = |row: &[Pixel]| row.iter().any(|&pixel| pixel != Pixel::Empty);
        self.field.rows().take(*POINTER_Y.end() as usize).rposition(is_used).map_or(0, |row| row as u32 + 1)
    }
}

/// A good pour, and the grains that it would likely add.
pub(crate) struct Advice {
    pub stroke: Stroke,
    pub ghost: Vec<Area>,
}

pub(crate) struct Lookahead {
    sand: Box<dyn Engine>,
    /// The points that Oasis has gained on Mud in each copy.
    gains: Vec<f32>,
    /// Pixels from one shelf of copies to the next.
    rise: u32,
}

impl Lookahead {
    /// `sand` must not be the game's own engine.
    pub fn new(sand: Box<dyn Engine>) -> Self {
        Self { sand, gains: Vec::new(), rise: 0 }
    }

    /// The best of some strokes, once the statistics bot has answered each.
    pub fn best_pour(&mut self, position: &Position, candidates: u32) -> Result<Stroke> {
        let mut rng = position.rng();
        let stroke = |index: u32| {
            let from = (index * Stroke::REACH + rng.roll(Stroke::REACH)) / candidates;
            let sweep = [0, 40, 110, 220][rng.roll(4) as usize];
            let to = (from + rng.roll(2 * sweep + 1)).saturating_sub(sweep).min(Stroke::REACH - 1);
            Stroke { from, to, depth: 0 }
        };
        let strokes: Vec<Stroke> = (0..candidates).map(stroke).collect();
        let columns = self.lay_out_pours(position, &strokes)?;
        let mut boards = self.cascade()?;
        if position.mode != Mode::Versus {
            // The new pile may stand this far above the old skyline.
            let height = position.skyline() + 40;
            for (copy, columns) in (0..).zip(&columns) {
                self.drop_blocks(copy, &position.bot.block_areas(PourStats::of(columns)), height);
            }
            boards = self.cascade()?;
        }
        Ok(strokes[self.best_for(position.side, &boards)])
    }

    pub fn advise(&mut self, position: &Position) -> Result<Advice> {
        let stroke = self.best_pour(position, CANDIDATES)?;
        self.lay_out_pours(position, &[stroke])?;
        self.settle()?;
        let after = self.sand.read_field()?;
        let is_new = |x, y| after.get(x, y).is_grain() && position.field.get(x, y) == Pixel::Empty;
        let mut ghost: Vec<Area> = Vec::new();
        for (x, y) in Area::new(0, 0, SIDE, SIDE).points().filter(|&(x, y)| is_new(x, y)) {
            match ghost.last_mut() {
                Some(run) if (run.right, run.bottom) == (x, y) => run.right += 1,
                _ => ghost.push(Area::new(x, y, 1, 1)),
            }
        }
        Ok(Advice { stroke, ghost })
    }

    /// Where the oracle puts its blocks.
    pub fn best_drop(&mut self, position: &Position) -> Result<Vec<Area>> {
        let mut rng = position.rng();
        let mut placing = |index: u32| {
            let mean = f64::from(index * SIDE + rng.roll(SIDE)) / f64::from(CANDIDATES);
            let widest = [1, 2, 5][rng.roll(3) as usize] * BLOCK_WIDTH;
            position.bot.block_areas(PourStats { mean, sigma: rng.roll(widest).into() })
        };
        let mut drops: Vec<Vec<Area>> = (0..CANDIDATES).map(&mut placing).collect();
        let field = self.copies(position, CANDIDATES, position.bot.block_height)?;
        self.load(position, &field)?;
        for (copy, blocks) in (0..).zip(&drops) {
            self.drop_blocks(copy, blocks, position.skyline());
        }
        let boards = self.cascade()?;
        Ok(drops.swap_remove(self.best_for(Side::Mud, &boards)))
    }

    /// The board up to its skyline, `count` times, with `headroom` above. Resets the gains.
    fn copies(&mut self, position: &Position, count: u32, headroom: u32) -> Result<Field> {
        let skyline = position.skyline();
        self.rise = ((skyline + headroom).max(SIDE) + 1).next_multiple_of(32);
        self.gains = vec![0.0; count as usize];
        let mut field =
            Field::new(count.min(COPIES_PER_SHELF) * PITCH, count.div_ceil(COPIES_PER_SHELF) * self.rise)?;
        let board_rows: Vec<_> = position.field.rows().take(skyline as usize).collect();
        for (y, row) in (0..self.rise).cycle().zip(field.rows_mut()) {
            give_way();
            let board_row = board_rows.get(y as usize).copied().unwrap_or_default();
            let wall_from = if y + 1 == self.rise { 0 } else { SIDE as usize };
            for copy in row.chunks_exact_mut(PITCH as usize) {
                copy[..board_row.len()].copy_from_slice(board_row);
                copy[wall_from..].fill(Pixel::Wall);
            }
        }
        Ok(field)
    }

    fn load(&mut self, position: &Position, field: &Field) -> Result<()> {
        let count = self.gains.len() as u32;
        let rise = self.rise;
        let regions = (0..count)
            .flat_map(|copy| Board::regions().into_iter().map(move |area| in_copy(copy, rise, area)));
        self.sand.load(field, &regions.collect::<Vec<_>>(), position.rng().roll(u32::MAX))?;
        give_way();
        Ok(())
    }

    /// Lays out one stroke's grains above each copy, earliest lowest. Returns each one's grains by column.
    fn lay_out_pours(&mut self, position: &Position, strokes: &[Stroke]) -> Result<Vec<Vec<u32>>> {
        let grains = position.grains;
        let skyline = position.skyline();
        let width = 3 * TICKS_PER_ROW;
        let mut field = self.copies(position, strokes.len() as u32, grains.div_ceil(width))?;
        let mut columns = vec![vec![0; SIDE as usize]; strokes.len()];
        for ((copy, stroke), columns) in (0..).zip(strokes).zip(&mut columns) {
            give_way();
            let corner = in_copy(copy, self.rise, Area::new(0, skyline, 1, 1));
            for grain in 0..grains {
                let row = grain / width;
                let pointer = |tick| stroke.at_tick(tick, grains).x;
                let left = pointer(row * TICKS_PER_ROW).saturating_sub(width / 2).min(SIDE - width);
                field.set(corner.left + left + grain % width, corner.bottom + row, position.side.pixel());
                columns[(pointer(grain / 3) + grain % 3 - 1) as usize] += 1;
            }
        }
        self.load(position, &field)?;
        Ok(columns)
    }

    fn drop_blocks(&mut self, copy: u32, blocks: &[Area], height: u32) {
        for block in blocks {
            let lowered =
                Area::new(block.left, height.min(block.bottom), BLOCK_WIDTH, block.top - block.bottom);
            self.sand.edit(Edit::fill(in_copy(copy, self.rise, lowered), Pixel::Mud));
        }
    }

    fn settle(&mut self) -> Result<Vec<Board>> {
        for _ in 0..MAX_BATCHES {
            self.sand.step(STEPS_PER_BATCH);
            if self.sand.wait()?.settled {
                break;
            }
        }
        Ok(self.sand.wait()?.regions.chunks(Board::regions().len()).map(Board::from_counts).collect())
    }

    /// Settles, scores and clears every copy, until none has a line.
    fn cascade(&mut self) -> Result<Vec<Board>> {
        for _ in 0..MAX_CASCADES {
            let boards = self.settle()?;
            let lines: Vec<_> = boards.iter().inspect(|_| give_way()).map(score::lines).collect();
            if lines.iter().all(Vec::is_empty) {
                return Ok(boards);
            }
            for ((copy, lines), gain) in (0..).zip(&lines).zip(&mut self.gains) {
                *gain += score::points(lines, Side::Oasis) as f32 - score::points(lines, Side::Mud) as f32;
                for cell in lines.iter().flat_map(|line| &line.cells) {
                    self.sand.edit(Edit::erase(in_copy(copy, self.rise, cell.area())));
                }
            }
        }
        self.settle()
    }

    fn best_for(&self, side: Side, boards: &[Board]) -> usize {
        let value = |(board, gain): (&Board, &f32)| {
            give_way();
            let lead = gain + evaluation::promise(board);
            // In whole hundredths, so that the last bit of a float chooses no other move on another machine.
            (lead * if side == Side::Oasis { 100.0 } else { -100.0 }).round() as i64
        };
        let values = boards.iter().zip(&self.gains).map(value).enumerate();
        values.max_by_key(|&(_, value)| value).map_or(0, |(index, _)| index)
    }
}

fn in_copy(copy: u32, rise: u32, area: Area) -> Area {
    let x = copy % COPIES_PER_SHELF * PITCH;
    let y = copy / COPIES_PER_SHELF * rise;
    Area { left: area.left + x, right: area.right + x, bottom: area.bottom + y, top: area.top + y }
}
