//! Begins passes, and measures them while a profiler or a benchmark has the timers running.

mod counts;
pub(crate) mod laps;
#[cfg(test)]
mod tests;
#[cfg(feature = "game")]
pub(crate) mod trace;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use wgpu_profiler::{GpuProfiler, GpuProfilerQuery, GpuProfilerSettings, GpuTimerQueryResult};

use self::counts::{Counter, Counts};
use super::readback;
use crate::platform::clock;

/// Frames whose timestamps may be in flight at once.
const PENDING_FRAMES: usize = 8;

/// One run of one pass.
#[derive(Clone, Debug)]
pub(crate) struct PassTime {
    pub label: String,
    /// Seconds from an arbitrary origin, on the clock that [`Timers::source`] names.
    pub start: f64,
    pub seconds: f64,
    /// When the CPU recorded the pass, by [`clock::now`].
    pub recorded: Range<Duration>,
    /// A pass of a CPU engine, which ran during `recorded`.
    pub ran_on_cpu: bool,
    pub work: Work,
}

/// What a compute pass launched. All zero for a render pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    pub dispatches: u64,
    pub workgroups: u64,
    /// The workgroups of the narrowest dispatch, and of the widest.
    pub fewest: u64,
    pub at_once: u64,
    /// From a pipeline statistics query, where the adapter has them.
    pub invocations: Option<u64>,
}

impl Work {
    fn add_dispatch(&mut self, workgroups: u64) {
        let invocations = self.invocations.map(|_| 0);
        self.add(Self { dispatches: 1, workgroups, fewest: workgroups, at_once: workgroups, invocations });
    }

    fn add(&mut self, more: Self) {
        self.fewest = if self.dispatches == 0 { more.fewest } else { self.fewest.min(more.fewest) };
        self.at_once = self.at_once.max(more.at_once);
        self.dispatches += more.dispatches;
        self.workgroups = self.workgroups.saturating_add(more.workgroups);
        self.invocations = self.invocations.zip(more.invocations).map(|(sum, more)| sum + more);
    }
}

/// Where a dispatch gets its workgroups.
#[derive(Clone, Copy)]
pub(crate) enum Launch<'a> {
    Direct([u32; 2]),
    /// From a byte of a buffer, which has the usage `COPY_SRC`. They are read once the pass has ended.
    Indirect(&'a wgpu::Buffer, u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeSource {
    /// Timestamp queries.
    Gpu,
    /// The time that the CPU took to record the pass, where timestamps are missing or zero.
    Cpu,
}

#[derive(Clone, Copy)]
pub(crate) struct Dispatch {
    /// The offset of the bind group's one dynamic uniform, if it has one.
    pub offset: Option<u32>,
    pub workgroups: [u32; 2],
}

/// A shared handle. The default one is stopped, and costs nothing.
#[derive(Clone, Default)]
pub(crate) struct Timers(Arc<Mutex<Option<Running>>>);

struct Running {
    /// `None` if the adapter has no timestamps, or they have turned out to be all zero.
    profiler: Option<GpuProfiler>,
    counter: Counter,
    began: Duration,
    /// The passes of the open frame, timed on the CPU.
    passes: Vec<PassTime>,
    /// Closed frames that wait for their timestamps and counts, oldest first.
    pending: VecDeque<(Vec<PassTime>, Counts)>,
}

/// The queries that one pass is to write.
#[derive(Clone, Copy, Default)]
struct Queries<'a> {
    timestamps: Option<&'a GpuProfilerQuery>,
    invocations: Option<(&'a wgpu::QuerySet, u32)>,
}

impl Timers {
    /// Falls back to the CPU's clock if the GPU's is of no use; see [`Self::source`].
    pub fn start(&self, device: &wgpu::Device, source: TimeSource) {
        let has = |feature| source == TimeSource::Gpu && device.features().contains(feature);
        let settings = GpuProfilerSettings { max_num_pending_frames: PENDING_FRAMES, ..Default::default() };
        let profiler = has(wgpu::Features::TIMESTAMP_QUERY).then(|| GpuProfiler::new(device, settings).ok());
        *self.lock() = Some(Running {
            profiler: profiler.flatten(),
            counter: Counter::new(device, has(wgpu::Features::PIPELINE_STATISTICS_QUERY)),
            began: clock::now(),
            passes: Vec::new(),
            pending: VecDeque::new(),
        });
        laps::set_wanted(true);
    }

    pub fn stop(&self) {
        *self.lock() = None;
        laps::set_wanted(false);
    }

    pub fn source(&self) -> TimeSource {
        match &*self.lock() {
            Some(Running { profiler: Some(_), .. }) => TimeSource::Gpu,
            _ => TimeSource::Cpu,
        }
    }

    /// One pipeline, dispatched once or more.
    pub fn compute_pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        (pipeline, bindings): (&wgpu::ComputePipeline, &wgpu::BindGroup),
        dispatches: &[Dispatch],
    ) {
        let launches = dispatches.iter().map(|dispatch| Launch::Direct(dispatch.workgroups));
        self.compute_with(encoder, label, launches, |pass, start_timing| {
            pass.set_pipeline(pipeline);
            for (index, Dispatch { offset, workgroups: [x, y] }) in dispatches.iter().enumerate() {
                pass.set_bind_group(0, bindings, offset.as_slice());
                if index == 0 {
                    start_timing(pass);
                }
                pass.dispatch_workgroups(*x, *y, 1);
            }
        });
    }

    /// A compute pass of any kind. `record` calls its second argument just before its first dispatch.
    pub fn compute_with<'a>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        launches: impl Iterator<Item = Launch<'a>>,
        record: impl FnOnce(&mut wgpu::ComputePass<'_>, &dyn Fn(&mut wgpu::ComputePass<'_>)),
    ) {
        self.measure(encoder, label, launches, |encoder, Queries { timestamps, invocations }| {
            let timestamp_writes = timestamps.and_then(GpuProfilerQuery::compute_pass_timestamp_writes);
            let mut pass = encoder
                .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes });
            if let Some((queries, index)) = invocations {
                pass.begin_pipeline_statistics_query(queries, index);
            }
            // llvmpipe takes the first timestamp at the next barrier, which would be after the work.
            // An empty dispatch puts a barrier before it.
            record(&mut pass, &|pass| {
                if timestamps.is_some() {
                    pass.dispatch_workgroups(0, 0, 1);
                }
            });
            if invocations.is_some() {
                pass.end_pipeline_statistics_query();
            }
        });
    }

    pub fn render_pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        view: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let colour = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        self.draw(encoder, label, Some(colour), None, record);
    }

    /// A pass that clears its targets and tests depth. `colour` is a multisampled target and its
    /// resolve target, or a plain target twice. The depth is stored only if there is no colour.
    pub fn depth_pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        colour: Option<[&wgpu::TextureView; 2]>,
        depth: &wgpu::TextureView,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let store = if colour.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let colour = colour.map(|[view, resolved]| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: (view != resolved).then_some(resolved),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                store: if view == resolved { wgpu::StoreOp::Store } else { store },
            },
        });
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
        let depth = wgpu::RenderPassDepthStencilAttachment { view: depth, depth_ops, stencil_ops: None };
        self.draw(encoder, label, colour, Some(depth), record);
    }

    /// A render pass with any attachments.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        colour: Option<wgpu::RenderPassColorAttachment<'_>>,
        depth: Option<wgpu::RenderPassDepthStencilAttachment<'_>>,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let colours: Vec<_> = colour.into_iter().map(Some).collect();
        self.measure(encoder, label, std::iter::empty(), |encoder, Queries { timestamps, .. }| {
            record(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some(label),
                color_attachments: &colours,
                depth_stencil_attachment: depth,
                timestamp_writes: timestamps.and_then(GpuProfilerQuery::render_pass_timestamp_writes),
                ..Default::default()
            }));
        });
    }

    fn measure<'a>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        launches: impl Iterator<Item = Launch<'a>>,
        pass: impl FnOnce(&mut wgpu::CommandEncoder, Queries<'_>),
    ) {
        let mut state = self.lock();
        let Some(running) = &mut *state else { return pass(encoder, Queries::default()) };
        let (began, index, mut launches) = (clock::now(), running.passes.len(), launches.peekable());
        let invocations = launches.peek().and_then(|_| running.counter.next_query(index));
        match &running.profiler {
            Some(profiler) => {
                let query = profiler.begin_pass_query(label, encoder);
                pass(encoder, Queries { timestamps: Some(&query), invocations });
                profiler.end_query(encoder, query);
            }
            None => pass(encoder, Queries { timestamps: None, invocations }),
        }
        let (ended, mut work) = (clock::now(), Work::default());
        for launch in launches {
            match launch {
                Launch::Direct([x, y]) => work.add_dispatch(u64::from(x) * u64::from(y)),
                Launch::Indirect(buffer, offset) => {
                    running.counter.copy_arguments(encoder, index, buffer, offset)
                }
            }
        }
        running.passes.push(PassTime {
            label: label.to_owned(),
            start: (began - running.began).as_secs_f64(),
            seconds: (ended - began).as_secs_f64(),
            recorded: began..ended,
            ran_on_cpu: false,
            work,
        });
    }

    /// Closes a frame, all of whose passes must have been submitted.
    pub fn end_frame(&self, device: &wgpu::Device, queue: &wgpu::Queue) {
        let Some(running) = &mut *self.lock() else { return };
        // When too many frames are pending, wgpu-profiler drops the newest. This queue must agree.
        running.pending.truncate(PENDING_FRAMES - 1);
        let mut encoder = device.create_command_encoder(&Default::default());
        // The laps come last, since timestamps and counts find their passes by index.
        let mut passes = std::mem::take(&mut running.passes);
        passes.extend(laps::take());
        running.pending.push_back((passes, running.counter.end_frame(&mut encoder)));
        if let Some(profiler) = &mut running.profiler {
            profiler.resolve_queries(&mut encoder);
        }
        queue.submit([encoder.finish()]);
        running.profiler.take_if(|profiler| profiler.end_frame().is_err());
        // Lets earlier frames' times arrive. A failure shows in `Gpu::check`.
        let _ = readback::poll(device, wgpu::PollType::Poll);
    }

    /// The passes of the oldest closed frame whose times have arrived. It never waits.
    pub fn finished_frame(&self, queue: &wgpu::Queue) -> Option<Vec<PassTime>> {
        let mut state = self.lock();
        let running = state.as_mut()?;
        running.pending.front().filter(|(_, counts)| counts.is_ready())?;
        let timestamps = match &mut running.profiler {
            Some(profiler) => Some(profiler.process_finished_frame(queue.get_timestamp_period())?),
            None => None,
        };
        let (mut passes, counts) = running.pending.pop_front()?;
        counts.add_to(&mut passes);
        if timestamps.is_some_and(|timestamps| !apply_timestamps(&mut passes, &timestamps)) {
            running.profiler = None;
        }
        Some(passes)
    }

    fn lock(&self) -> MutexGuard<'_, Option<Running>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Replaces the CPU's times with the GPU's. Returns false, and changes nothing, if the driver gave
/// only zeroes.
fn apply_timestamps(passes: &mut [PassTime], timestamps: &[GpuTimerQueryResult]) -> bool {
    let spans = || timestamps.iter().map(|result| result.time.clone().unwrap_or(0.0..0.0));
    if !timestamps.is_empty() && spans().all(|span| span.is_empty()) {
        return false;
    }
    for (pass, span) in passes.iter_mut().zip(spans()) {
        pass.start = span.start;
        pass.seconds = (span.end - span.start).max(0.0);
    }
    true
}

/// One entry for each label, in the order in which the labels first appear. Its `seconds` and `work`
/// are the sums over that label's passes.
pub(crate) fn totals(passes: &[PassTime]) -> Vec<PassTime> {
    let mut totals: Vec<PassTime> = Vec::new();
    for pass in passes {
        let Some(total) = totals.iter_mut().find(|total| total.label == pass.label) else {
            totals.push(pass.clone());
            continue;
        };
        total.seconds += pass.seconds;
        total.work.add(pass.work);
    }
    totals
}
