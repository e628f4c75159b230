//! The sand on the CPU: bit planes, vector instructions, threads and sleeping tiles.
//! docs/kernel.md explains the design.

mod band;
mod planes;
mod row;
mod span_set;
#[cfg(test)]
mod tests;
mod waves;

use fearless_simd::{Level, dispatch};

use self::planes::Planes;
use self::waves::Batch;
use super::engine::{Activity, Clock, CpuEngine, CpuKernel, Packed, Runs, Sand, Usage};
use super::report::{activity_of, usage_of};
use super::{Area, Field, Pixel, Pour, Report};
use crate::platform::tasks;

// The coins of a span are two 32-bit hashes, read as one 64-bit word.
const _: () = assert!(cfg!(target_endian = "little"));

/// A field of sand that is stepped on the CPU, with exactly the result of [`Field::step`].
///
/// It uses the widest vector instructions that the CPU has, and a pool of threads that all such engines share.
pub type CpuSand = CpuEngine<Sand>;

impl CpuSand {
    /// Copies `field`, at step 0 of the random stream `seed`.
    pub fn new(field: &Field, seed: u32) -> Self {
        Self::with_kernel(FastSand::new(Level::new()), field, seed)
    }

    /// With one of the [`instruction_sets`], or else with the widest.
    pub(crate) fn with_instruction_set(name: &str, field: &Field, seed: u32) -> Self {
        Self::with_kernel(FastSand::new(level_named(name)), field, seed)
    }
}

/// The names of the vector instructions that this CPU has, widest first. Tests get the portable path too.
pub(crate) fn instruction_sets() -> Vec<&'static str> {
    levels().into_iter().map(name_of).collect()
}

/// One of the [`instruction_sets`], or else the widest.
pub(super) fn level_named(name: &str) -> Level {
    levels().into_iter().find(|&level| name_of(level) == name).unwrap_or_else(Level::new)
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ]
        .into_iter()
        .flatten(),
    );
    #[cfg(test)]
    levels.push(Level::fallback());
    levels.dedup_by_key(|level| name_of(*level));
    levels
}

fn name_of(level: Level) -> &'static str {
    match level {
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "neon",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => "avx512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => "avx2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(_) => "sse4.2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse2(_) => "sse2",
        _ => "portable",
    }
}

#[derive(Clone)]
struct FastSand {
    planes: Planes,
    regions: Vec<Area>,
    level: Level,
    threads: usize,
    /// Always current, but for its steps and its regions.
    state: Report,
    /// A span of a band counts as two tiles.
    tiles_run: u32,
}

impl FastSand {
    fn new(level: Level) -> Self {
        let (planes, state) = Default::default();
        Self { planes, regions: Vec::new(), level, threads: tasks::cores(), state, tiles_run: 0 }
    }

    fn batch(&self, clock: Clock, steps: u32) -> Batch<'_> {
        Batch {
            bands: &self.planes.bands,
            level: self.level,
            seed: clock.seed,
            first_step: clock.steps,
            steps,
        }
    }

    fn count_regions(&mut self, all: bool) {
        let (planes, regions) = (&mut self.planes, self.regions.iter().zip(&mut self.state.regions));
        // For the population count instruction.
        dispatch!(self.level, _ => for (&area, counts) in regions {
            if all || planes.may_have_changed(area) {
                *counts = planes.count(area);
            }
        });
        self.planes.clear_uncounted();
    }
}

impl CpuKernel<Sand> for FastSand {
    fn pixel_steps_a_slice(&self) -> u32 {
        1 << 21
    }

    fn name(&self) -> &'static str {
        "cpu"
    }

    fn load(&mut self, packed: &Packed) {
        let (planes, state) = (Planes::new(packed), Report::of_tallies(&packed.tallies));
        *self = Self { planes, state, regions: Vec::new(), tiles_run: 0, ..*self };
    }

    fn export(&mut self, area: Area) -> Vec<Vec<u32>> {
        vec![self.planes.export(area)]
    }

    fn tallies(&self) -> Vec<u32> {
        self.state.tallies()
    }

    fn watch(&mut self, regions: Vec<Area>) {
        self.state.regions.resize(regions.len(), Default::default());
        self.regions = regions;
        self.count_regions(true);
    }

    fn restart(&mut self) {
        self.state.restart();
        self.tiles_run = 0;
    }

    fn edit(&mut self, runs: &Runs<'_, Pixel>) {
        self.state.record_edit(self.planes.apply(runs));
    }

    fn pour(&mut self, clock: Clock, pour: Pour) {
        self.state.record_pour(pour, clock.steps, |place| self.planes.place(place, pour.pixel));
    }

    fn step(&mut self, clock: Clock, steps: u32) {
        let dirty_tiles = self.planes.all_bands().map(|band| band.dirty.len()).sum();
        let progress = self.batch(clock, steps).run(self.threads, dirty_tiles);
        let moving_steps = progress.moving_steps.into_inner();
        if moving_steps > 0 {
            self.state.busy_until = clock.after(moving_steps).steps;
        }
        self.state.settled = moving_steps < steps;
        self.tiles_run = self.tiles_run.wrapping_add((2 * progress.spans_run.into_inner()) as u32);
    }

    fn is_settled(&self, _: Clock) -> bool {
        self.state.settled
    }

    fn report(&mut self, clock: Clock) -> Report {
        self.count_regions(false);
        Report { steps: clock.steps, ..self.state.clone() }
    }

    fn usage(&self) -> Usage {
        let bytes = self.planes.bands.iter().map(|band| waves::lock(band).bytes() as u64).sum();
        usage_of([self.planes.width, self.planes.height], self.tiles_run, bytes)
    }

    fn duplicate(&self) -> Box<dyn CpuKernel<Sand>> {
        Box::new(self.clone())
    }

    fn take_changed(&mut self) -> Vec<Area> {
        self.count_regions(false);
        self.planes.take_undrawn()
    }

    fn activity(&self) -> Activity {
        activity_of(self.planes.bands.iter().map(|band| waves::lock(band).dirty.len()).sum())
    }

    fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }
}
