//! The sand on the CPU: bit planes, vector instructions, threads and sleeping tiles.
//! docs/kernel.md explains the design.

mod band;
mod planes;
mod row;
mod span_set;
#[cfg(test)]
mod tests;
mod waves;

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use self::planes::Planes;
use self::span_set::SpanSet;
use self::waves::Batch;
use super::engine::{check_region_count, sealed::Sealed};
use super::{Area, Edit, Engine, Field, Pour, Report};
use crate::base::error::Result;

// The coins of a span are two 32-bit hashes, read as one 64-bit word.
const _: () = assert!(cfg!(target_endian = "little"));

/// A field that is stepped on the CPU, with exactly the result of [`Field::step`].
///
/// It uses the widest vector instructions that the CPU has, and a pool of threads that all such engines
/// share. Each call does its work before it returns, so a report is never late.
pub struct CpuSand {
    planes: Planes,
    /// Clipped to the field.
    regions: Vec<Area>,
    seed: u32,
    level: Level,
    threads: usize,
    /// Always current, but for its regions, which are counted when a report is asked for.
    state: Report,
    report: Option<Report>,
    tiles_run: u64,
}

impl CpuSand {
    /// Copies `field`, at step 0 of the random stream `seed`.
    pub fn new(field: &Field, seed: u32) -> Self {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        let mut sand = Self {
            planes: Planes::new(field),
            regions: Vec::new(),
            seed,
            level: Level::new(),
            threads: *CORES,
            state: Report::default(),
            report: None,
            tiles_run: 0,
        };
        sand.restart(seed);
        sand
    }

    /// Uses at most this many threads, the caller's among them. The default is one for each core.
    /// It changes no result.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    /// The vector instructions in use, such as `avx2`.
    pub(crate) fn instruction_set(&self) -> &'static str {
        match self.level {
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

    /// One engine for each instruction set that this CPU has, widest first. Tests get the portable path too.
    pub(crate) fn for_each_instruction_set(field: &Field, seed: u32) -> Vec<Self> {
        let best = Level::new();
        #[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), allow(unused_mut))]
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
        let mut engines: Vec<_> =
            levels.into_iter().map(|level| Self { level, ..Self::new(field, seed) }).collect();
        engines.dedup_by_key(|sand| sand.instruction_set());
        engines
    }

    /// All the memory that the field takes.
    pub(crate) fn state_bytes(&self) -> u64 {
        self.planes.bands.iter().map(|band| waves::lock(band).bytes() as u64).sum()
    }

    /// Awake tiles of 32 x 32 pixels, summed over the steps since the last restart.
    pub(crate) fn tiles_run(&self) -> u64 {
        self.tiles_run
    }

    fn batch(&self, steps: u32) -> Batch<'_> {
        Batch {
            bands: &self.planes.bands,
            level: self.level,
            seed: self.seed,
            first_step: self.state.steps,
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
        self.planes.all_bands().for_each(|band| band.uncounted = SpanSet::default());
    }
}

impl std::fmt::Debug for CpuSand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CpuSand")
            .field("size", &self.size())
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl Sealed for CpuSand {}

impl Engine for CpuSand {
    fn load(&mut self, field: &Field, regions: &[Area], seed: u32) -> Result<()> {
        check_region_count(regions, [field.width(), field.height()])?;
        (self.planes, self.state) = (Planes::new(field), Report::default());
        self.restart(seed);
        self.watch(regions)
    }

    fn size(&self) -> [u32; 2] {
        [self.planes.width, self.planes.height]
    }

    fn watch(&mut self, regions: &[Area]) -> Result<()> {
        check_region_count(regions, self.size())?;
        self.regions =
            regions.iter().map(|area| area.clipped(self.planes.width, self.planes.height)).collect();
        self.state.regions.resize(regions.len(), Default::default());
        self.count_regions(true);
        self.report = None;
        Ok(())
    }

    fn restart(&mut self, seed: u32) {
        self.state.restart(self.planes.width);
        (self.seed, self.report, self.tiles_run) = (seed, None, 0);
    }

    fn edit(&mut self, edit: Edit) {
        for piece in edit.pieces() {
            self.state.settled &= !self.planes.apply(piece);
        }
    }

    fn pour(&mut self, pour: Pour) {
        self.state.record_pour(pour, |place| self.planes.place(place, pour.pixel));
    }

    fn step(&mut self, steps: u32) {
        if steps > 0 && !self.state.settled {
            let dirty_tiles = self.planes.all_bands().map(|band| band.dirty.len()).sum();
            let progress = self.batch(steps).run(self.threads, dirty_tiles);
            let moving_steps = progress.moving_steps.into_inner();
            if moving_steps > 0 {
                self.state.busy_until = self.state.steps.wrapping_add(moving_steps);
            }
            self.state.settled = moving_steps < steps;
            self.tiles_run += 2 * progress.spans_run.into_inner();
        }
        self.state.steps = self.state.steps.wrapping_add(steps);
    }

    fn flush(&mut self) -> Result<()> {
        self.wait().map(drop)
    }

    fn wait(&mut self) -> Result<&Report> {
        self.count_regions(false);
        Ok(self.report.insert(self.state.clone()))
    }

    fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    fn is_settled(&self) -> bool {
        self.state.settled
    }

    fn read_field(&mut self) -> Result<Field> {
        Ok(self.planes.unpack())
    }
}
