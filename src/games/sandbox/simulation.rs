//! The sandbox's sand, its time and its undo history. It knows nothing of input or drawing.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::base::error::Result;
use crate::sand::{Edit, Engine, Field, GpuSand, Kernels, Pixel, Schedule, Snapshot, Stroke, TILE};

/// In sixteenths of the game's own speed, which is three steps a tick.
const SPEEDS: [u32; 8] = [1, 4, 8, 16, 32, 64, 128, 256];
const NORMAL_SPEED: usize = 3;
const MAX_UNDO_LEVELS: usize = 50;
const MAX_UNDO_BYTES: u64 = 256 << 20;
/// A batch this short costs hardly more than a single step, so a frame is never cut below it.
const CHEAP_STEPS: u32 = 8;

pub(super) struct Simulation {
    pub sand: GpuSand,
    pub paused: bool,
    speed: usize,
    sixteenths: u32,
    /// Pixel-steps that one frame may ask for.
    frame_budget: u64,
    history: VecDeque<Snapshot>,
    pub seed: u32,
    /// Grows whenever the field may have changed.
    pub revision: u64,
}

impl Simulation {
    pub fn new(sand: GpuSand, seed: u32, frame_budget: u64) -> Self {
        Self {
            sand,
            paused: false,
            speed: NORMAL_SPEED,
            sixteenths: 0,
            frame_budget,
            history: VecDeque::new(),
            seed,
            revision: 0,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.sand.buffers().shape.width, self.sand.buffers().shape.height]
    }

    pub fn schedule(&self) -> Schedule {
        self.sand.buffers().schedule
    }

    pub fn speed_label(&self) -> String {
        match SPEEDS[self.speed] {
            slow @ ..16 => format!("1/{}", 16 / slow),
            fast => format!("×{}", fast / 16),
        }
    }

    pub fn change_speed(&mut self, places: isize) {
        self.speed = self.speed.saturating_add_signed(places).min(SPEEDS.len() - 1);
    }

    /// Runs a frame's ticks. If there is more moving sand than the adapter can take, the sand slows
    /// down so that the window need not.
    pub fn advance(&mut self, ticks: u32) -> Result<()> {
        if !self.paused {
            self.sixteenths += ticks * 3 * SPEEDS[self.speed];
            let busy_pixels = u64::from(self.sand.activity().dirty_tiles.max(1)) * u64::from(TILE * TILE);
            let affordable = (self.frame_budget / busy_pixels).max(CHEAP_STEPS.into());
            self.step(u64::from(self.sixteenths / 16).min(affordable) as u32);
            self.sixteenths %= 16;
        }
        self.sand.flush()
    }

    /// Time stands still while the sand does.
    pub fn step(&mut self, steps: u32) {
        if steps > 0 && !self.sand.is_asleep() {
            self.revision += 1;
            self.sand.step(steps);
        }
    }

    /// Whether there is nothing new to show until the user acts.
    pub fn is_still(&self) -> bool {
        self.sand.is_asleep() || (self.paused && self.sand.is_reported())
    }

    pub fn paint(&mut self, stroke: Stroke, pixel: Pixel) {
        self.revision += 1;
        self.sand.edit(Edit::brush(stroke, pixel));
    }

    /// Makes the present field what the next undo goes back to.
    pub fn remember(&mut self) {
        self.history.push_back(self.sand.snapshot());
        while self.history.len() > MAX_UNDO_LEVELS
            || self.history.iter().map(Snapshot::bytes).sum::<u64>() > MAX_UNDO_BYTES
        {
            self.history.pop_front();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn undo(&mut self) -> Result<()> {
        self.revision += 1;
        self.history.pop_back().map_or(Ok(()), |field| self.sand.restore(field))
    }

    /// Can be undone.
    pub fn load(&mut self, field: &Field) -> Result<()> {
        self.remember();
        self.sand.load(field, &[], self.seed).inspect_err(|_| drop(self.history.pop_back()))
    }

    /// Starts again from `field` on another device. The undo history went with the old one.
    pub fn renew(
        &mut self,
        kernels: impl FnOnce(Schedule) -> Arc<Kernels>,
        queue: &wgpu::Queue,
        field: &Field,
    ) -> Result<()> {
        self.sand = GpuSand::with_kernels(kernels(self.schedule()), queue, field, self.seed)?;
        self.history.clear();
        Ok(())
    }

    pub fn switch_schedule(&mut self, kernels: impl FnOnce(Schedule) -> Arc<Kernels>) -> Result<()> {
        let other = if self.schedule() == Schedule::Bands { Schedule::Tiles } else { Schedule::Bands };
        self.sand.retune(kernels(other))
    }
}
