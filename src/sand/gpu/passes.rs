//! The dispatches behind each thing that the driver asks of the sand.

use std::mem::offset_of;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::buffers::FieldBuffers;
use super::guess::{GuessPlan, Round};
use super::jobs::{PourJob, TilePass};
use super::kernels::{Job, Kernels};
use super::layout::{DIRTY, Region, Status};
use super::waves::{WavePlan, Waves};
use crate::base::error::Result;
use crate::gpu::tuning::StepKernel;
use crate::sand::bit_planes::TILE;
use crate::sand::engine::{
    Activity, BatchCost, Clock, CountedWork, Effect, GpuState, Grid, KindSet, Recorder, Runs, Sand, Usage,
};
use crate::sand::field::{Area, MAX_SIDE, Pixel};
use crate::sand::report::{Counts, Pour, Report, activity_of, usage_of};
use crate::sand::rule::TILE_PASSES;

const FIRST_TALLY: usize = offset_of!(Status, busy_until) / 4;

impl FieldBuffers {
    fn tile_pass_workgroups(&self) -> [u32; 2] {
        [self.shape.tiles_across().div_ceil(64), self.shape.bands.div_ceil(2)]
    }

    fn band_pixels(&self) -> u64 {
        u64::from(TILE * self.shape.width)
    }

    fn record_rounds(&mut self, recorder: &mut Recorder, clock: Clock, plan: GuessPlan) {
        let [draft, commit] = [Job::Draft, Job::Commit].map(|job| self.pass(job));
        for round in plan.rounds(clock.seed, clock.steps) {
            if plan.is_commit(round) {
                recorder.dispatch(&commit, round, plan.workgroups(round));
            } else {
                recorder.add_work(u64::from(self.shape.bands) * self.band_pixels());
                recorder.dispatch(&draft, Round { slot: self.next_slot(), ..round }, plan.workgroups(round));
            }
        }
    }

    fn record_waves(&mut self, recorder: &mut Recorder, clock: Clock, plan: WavePlan, follows_guess: bool) {
        let pass = self.pass(Job::Step { members: plan.members });
        for waves in plan.dispatches(clock.seed, clock.steps) {
            let waves = Waves { follows_guess: follows_guess.into(), slot: self.next_slot(), ..waves };
            recorder.add_work(u64::from(plan.band_steps_per_dispatch()) * self.band_pixels());
            recorder.dispatch(&pass, waves, [plan.teams, 1]);
        }
    }
}

impl GpuState<Sand> for FieldBuffers {
    fn new(kernels: &Arc<Kernels>, recorder: &Recorder, size: [u32; 2], (): &()) -> Result<Self> {
        Self::allocate(kernels, recorder, size)
    }

    fn grids(&self) -> Vec<Grid> {
        vec![self.planes.clone()]
    }

    fn tallies(&self) -> (&wgpu::Buffer, u32) {
        (&self.status, FIRST_TALLY as u32)
    }

    fn warm_up(&mut self, recorder: &mut Recorder) {
        match self.kernels.plan(self.shape, 1) {
            Some(plan) => {
                let no_waves = Waves { period: 1, ..Zeroable::zeroed() };
                recorder.dispatch(&self.pass(Job::Step { members: plan.members }), no_waves, [1, 1]);
            }
            None => {
                let no_tiles = TilePass { first_column: MAX_SIDE, ..Zeroable::zeroed() };
                recorder.dispatch(&self.pass(Job::Step { members: 1 }), no_tiles, [1, 1]);
            }
        }
        if self.drafts.is_some() {
            let never_reached = Round { steps_before: u32::MAX, ..Zeroable::zeroed() };
            for job in [Job::Draft, Job::Commit] {
                recorder.dispatch(&self.pass(job), never_reached, [1, 1]);
            }
        }
        let no_runs = Runs { runs: &[], replaces: KindSet::ALL, effect: Effect::Paint };
        recorder.dispatch_edit::<Sand>(&self.pass(Job::Edit), (), &no_runs, [1, 1]);
        recorder.dispatch(&self.pass(Job::Pour), PourJob::zeroed(), [1, 1]);
    }

    fn watch(&mut self, recorder: &mut Recorder, regions: Vec<Area>) {
        *self = self.with_regions(recorder, &regions);
    }

    fn restart(&mut self, recorder: &mut Recorder) {
        recorder.clear(&self.status, 0, None);
    }

    fn edit(&mut self, recorder: &mut Recorder, _: Clock, runs: &Runs<'_, Pixel>) {
        recorder.dispatch_edit::<Sand>(
            &self.pass(Job::Edit),
            (),
            runs,
            [runs.runs.len().div_ceil(32) as u32, 1],
        );
    }

    fn pour(&mut self, recorder: &mut Recorder, clock: Clock, pour: Pour) {
        let Pour { places: [first, second, third], pixel, limit } = pour;
        let job = PourJob { first, second, third, pixel: pixel as u32, limit, step: clock.steps, unused: 0 };
        recorder.dispatch(&self.pass(Job::Pour), job, [1, 1]);
    }

    fn step(&mut self, recorder: &mut Recorder, clock: Clock, steps: u32) {
        let guess_plan = self.kernels.guess_plan(self.shape, steps);
        self.is_drafting = guess_plan.is_some();
        if let Some(plan) = guess_plan {
            self.record_rounds(recorder, clock, plan);
            return self.record_waves(recorder, clock, plan.chain, true);
        }
        if let Some(plan) = self.kernels.plan(self.shape, steps) {
            return self.record_waves(recorder, clock, plan, false);
        }
        let pass = self.pass(Job::Step { members: 1 });
        for step in (0..steps).map(|index| clock.after(index).steps) {
            for [first_column, first_band] in TILE_PASSES {
                recorder.add_work(u64::from(self.shape.bands) * self.band_pixels() / 4);
                let job = TilePass { seed: clock.seed, step, first_column, first_band };
                recorder.dispatch(&pass, job, self.tile_pass_workgroups());
            }
        }
    }

    fn reduce(&mut self, recorder: &mut Recorder) -> Vec<wgpu::Buffer> {
        self.revision = self.revision.wrapping_add(1);
        recorder.clear(&self.status, offset_of!(Status, dirty_tiles) as u64, Some(4));
        for (job, items) in [(Job::CountRegions, self.shape.regions), (Job::CountTiles, self.shape.bands)] {
            recorder.dispatch(&self.pass(job), self.revision, [items.div_ceil(32).max(1), 1]);
        }
        vec![self.status.clone(), self.regions.clone()]
    }

    fn report(&mut self, clock: Clock, buffers: &[Vec<u32>]) -> Report {
        let (status, regions) = (&buffers[0], &buffers[1]);
        self.last_status = bytemuck::cast_slice(&status[..size_of::<Status>() / 4])[0];
        let mut pieces = bytemuck::cast_slice::<_, Region>(regions).iter();
        let add = |sum: Counts, piece: &Region| Counts {
            oasis: sum.oasis + piece.oasis,
            mud: sum.mud + piece.mud,
            empty: sum.empty + piece.empty,
        };
        let total = |&count: &u32| pieces.by_ref().take(count as usize).fold(Counts::default(), add);
        Report {
            steps: clock.steps,
            settled: self.last_status.dirty_tiles == 0,
            regions: self.pieces_by_region.iter().map(total).collect(),
            ..Report::of_tallies(&status[FIRST_TALLY..])
        }
    }

    /// Stamps the tiles as a reduction would, and makes them the dirty ones for the profiler's overlay.
    fn mark_uploaded(&mut self, areas: &[Area]) {
        let (shape, queue) = (self.shape, &self.kernels.context.queue);
        self.revision = self.revision.wrapping_add(u32::from(!areas.is_empty()));
        let mut dirty = vec![0u32; shape.bitmap_words as usize];
        for Area { left, bottom, right, top } in areas.iter().map(|area| area.in_blocks([TILE; 2])) {
            let stamps = vec![self.revision; (right - left) as usize];
            for band in bottom..top {
                let first = shape.first_revision() + band * shape.tiles_across() + left;
                queue.write_buffer(&self.bitmaps, 4 * u64::from(first), bytemuck::cast_slice(&stamps));
                for tile in left..right {
                    dirty[((band + 1) * shape.band_words + tile / 32) as usize] |= 1 << (tile % 32);
                }
            }
        }
        queue.write_buffer(
            &self.bitmaps,
            4 * u64::from(DIRTY * shape.bitmap_words),
            bytemuck::cast_slice(&dirty),
        );
    }

    fn kernel_name(&self) -> &'static str {
        self.kernels.kernel(self.shape).name()
    }

    fn activity(&self) -> Activity {
        activity_of(self.last_status.dirty_tiles)
    }

    fn usage(&self) -> Usage {
        let bytes = self.planes.bytes() + self.bitmaps.size() + self.status.size() + self.regions.size();
        let drafts = self.drafts.as_ref().map_or(0, wgpu::Buffer::size);
        let usage =
            usage_of([self.shape.width, self.shape.height], self.last_status.tiles_run, bytes + drafts);
        // A draft is written and read too.
        Usage { bytes_per_tile: usage.bytes_per_tile << u32::from(self.is_drafting), ..usage }
    }

    fn counted_work(&self) -> Option<CountedWork> {
        let status = self.last_status;
        (self.kernels.kernel(self.shape) == StepKernel::Wide).then(|| CountedWork {
            sequential_rows: status.dispatch_rows.into_iter().fold(status.sequential_rows, u32::wrapping_add),
            workgroups_at_once: status
                .dispatch_workgroups
                .into_iter()
                .fold(status.workgroups_at_once, u32::max),
        })
    }

    fn batch_cost(&self, steps: u32) -> Option<BatchCost> {
        if let Some(plan) = self.kernels.guess_plan(self.shape, steps) {
            return Some(plan.cost());
        }
        let dispatches = steps * TILE_PASSES.len() as u32;
        let workgroups_at_once = self.tile_pass_workgroups().iter().product::<u32>();
        let of_tiles = BatchCost {
            dispatches,
            workgroups: dispatches * workgroups_at_once,
            workgroups_at_once,
            sequential_rows: dispatches * TILE,
        };
        Some(self.kernels.plan(self.shape, steps).map_or(of_tiles, |plan| plan.cost()))
    }
}
