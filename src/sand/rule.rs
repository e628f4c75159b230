//! The sand rule, one grain at a time: the oracle for the GPU and the baseline for its speed.

use super::TILE;
use super::field::{Area, Field, Pixel};
use crate::base::random::RowKey;
use crate::gpu::Context;
use crate::gpu::tuning::{StepKernel, Storage, Tuning};

/// The order in which a step visits the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "game", derive(serde::Serialize, serde::Deserialize, clap::ValueEnum))]
#[cfg_attr(feature = "game", serde(rename_all = "lowercase"))]
pub(crate) enum Schedule {
    /// The exact rule: whole rows, from the bottom up
    #[default]
    Bands,
    /// The classic four passes over a checkerboard of tiles; for comparison, not the exact rule
    Tiles,
}

impl Schedule {
    pub fn of(kernel: StepKernel) -> Self {
        if kernel.is_exact() { Self::Bands } else { Self::Tiles }
    }

    /// `context`, with the kernels that run it best on fields of every size.
    pub fn context_on(self, context: &Context) -> Context {
        match self {
            Self::Bands => context.clone(),
            Self::Tiles => context.with_tuning(self.tuning_on(context)),
        }
    }

    /// The best way to run it on the shortest fields.
    pub fn tuning_on(self, context: &Context) -> Tuning {
        match self {
            Self::Bands => context.tuning(),
            Self::Tiles => Tuning { kernel: StepKernel::Tiles, storage: Storage::Buffer },
        }
    }
}

/// The first column and the first row of tiles in each pass of [`Schedule::Tiles`].
pub(super) const TILE_PASSES: [[u32; 2]; 4] = [[0, 0], [1, 0], [0, 1], [1, 1]];

impl Field {
    /// Runs step number `step` of the stream `seed` on the CPU, and says whether anything moved.
    pub fn step(&mut self, seed: u32, step: u32) -> bool {
        self.step_area(Area::new(0, 0, self.width(), self.height()), seed, step)
    }

    pub(crate) fn step_by(&mut self, schedule: Schedule, seed: u32, step: u32) -> bool {
        match schedule {
            Schedule::Bands => self.step(seed, step),
            Schedule::Tiles => self.step_in_tiles(seed, step),
        }
    }

    /// Twin of shaders/sand/step_tiles.wgsl. A grain that leaves its tile may move again in a later pass.
    fn step_in_tiles(&mut self, seed: u32, step: u32) -> bool {
        let (width, height) = (self.width(), self.height());
        let mut moved = false;
        for [column, row] in TILE_PASSES {
            for bottom in (row * TILE..height).step_by(2 * TILE as usize) {
                for left in (column * TILE..width).step_by(2 * TILE as usize) {
                    moved |= self.step_area(
                        Area::new(left, bottom, TILE, TILE).clipped(width, height),
                        seed,
                        step,
                    );
                }
            }
        }
        moved
    }

    #[inline(always)]
    fn step_area(&mut self, area: Area, seed: u32, step: u32) -> bool {
        let width = self.width() as usize;
        let mut moved = false;
        for y in area.bottom.max(1)..area.top {
            let two_rows = &mut self.pixels[(y as usize - 1) * width..][..2 * width];
            let (below, row) = two_rows.split_at_mut(width);
            let key = RowKey::new(seed, step, y);
            let columns = area.left as usize..area.right as usize;
            if key.scans_rightward() {
                columns.for_each(|x| moved |= move_grain(row, below, x, key));
            } else {
                columns.rev().for_each(|x| moved |= move_grain(row, below, x, key));
            }
        }
        moved
    }

    /// Whether the next step would move nothing.
    pub(crate) fn is_settled(&self) -> bool {
        self.rows().zip(self.rows().skip(1)).all(|(below, row)| {
            let can_move = |x: usize| [x, x + 1, x.wrapping_sub(1)].iter().any(|&x| is_free(below, x));
            !(0..row.len()).any(|x| row[x].is_grain() && can_move(x))
        })
    }
}

#[inline(always)]
fn move_grain(row: &mut [Pixel], below: &mut [Pixel], x: usize, key: RowKey) -> bool {
    if !row[x].is_grain() {
        return false;
    }
    let (left, right) = (x.wrapping_sub(1), x + 1);
    let target = if is_free(below, x) {
        x
    } else {
        match (is_free(below, left), is_free(below, right)) {
            (false, false) => return false,
            (true, false) => left,
            (false, true) => right,
            (true, true) if key.prefers_right(x as u32) => right,
            (true, true) => left,
        }
    };
    below[target] = std::mem::replace(&mut row[x], Pixel::Empty);
    true
}

fn is_free(row: &[Pixel], x: usize) -> bool {
    row.get(x) == Some(&Pixel::Empty)
}
