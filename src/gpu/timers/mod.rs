//! Begins passes, and measures them while a profiler or a benchmark has the timers running.

#[cfg(feature = "game")]
pub(crate) mod trace;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use wgpu_profiler::{GpuProfiler, GpuProfilerQuery, GpuProfilerSettings, GpuTimerQueryResult};

use super::readback::{self, Readback};
use crate::platform::clock;

/// Frames whose timestamps may be in flight at once.
const PENDING_FRAMES: usize = 8;
/// Compute passes in one frame whose invocations can be counted.
const MAX_COUNTED_PASSES: u32 = 256;

/// One run of one pass.
#[derive(Clone, Debug)]
pub(crate) struct PassTime {
    pub label: String,
    /// Seconds from an arbitrary origin, on the clock that [`Timers::source`] names.
    pub start: f64,
    pub seconds: f64,
    /// When the CPU recorded the pass, by [`clock::now`].
    pub recorded: Range<Duration>,
    pub work: Work,
}

/// What a compute pass launched. All zero for a render pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    pub dispatches: u64,
    pub workgroups: u64,
    /// From a pipeline statistics query, where the adapter has them.
    pub invocations: Option<u64>,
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
    counter: Option<InvocationCounter>,
    began: Duration,
    /// The passes of the open frame, timed on the CPU.
    passes: Vec<PassTime>,
    /// Closed frames that wait for their timestamps, oldest first, each with its number.
    pending: VecDeque<(u64, Vec<PassTime>)>,
    frame_number: u64,
}

/// The queries that one pass is to write.
#[derive(Clone, Copy, Default)]
struct Queries<'a> {
    timestamps: Option<&'a GpuProfilerQuery>,
    invocations: Option<(&'a wgpu::QuerySet, u32)>,
}

/// Counts each compute pass's invocations with a pipeline statistics query.
struct InvocationCounter {
    device: wgpu::Device,
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    /// Each readback is tagged with its frame's number.
    readbacks: VecDeque<(u64, Readback)>,
    /// Queries used by the open frame.
    used: u32,
}

impl Timers {
    /// Falls back to the CPU's clock if the GPU's is of no use; see [`Self::source`].
    pub fn start(&self, device: &wgpu::Device, source: TimeSource) {
        let has = |feature| source == TimeSource::Gpu && device.features().contains(feature);
        let settings = GpuProfilerSettings { max_num_pending_frames: PENDING_FRAMES, ..Default::default() };
        let profiler = has(wgpu::Features::TIMESTAMP_QUERY).then(|| GpuProfiler::new(device, settings).ok());
        *self.lock() = Some(Running {
            profiler: profiler.flatten(),
            counter: has(wgpu::Features::PIPELINE_STATISTICS_QUERY).then(|| InvocationCounter::new(device)),
            began: clock::now(),
            passes: Vec::new(),
            pending: VecDeque::new(),
            frame_number: 0,
        });
    }

    pub fn stop(&self) {
        *self.lock() = None;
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
        let work = Work {
            dispatches: dispatches.len() as u64,
            workgroups: dispatches.iter().map(|Dispatch { workgroups: [x, y], .. }| u64::from(x * y)).sum(),
            invocations: None,
        };
        self.compute_with(encoder, label, work, |pass, start_timing| {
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
    pub fn compute_with(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        work: Work,
        record: impl FnOnce(&mut wgpu::ComputePass<'_>, &dyn Fn(&mut wgpu::ComputePass<'_>)),
    ) {
        self.measure(encoder, label, work, |encoder, Queries { timestamps, invocations }| {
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
        self.measure(encoder, label, Work::default(), |encoder, Queries { timestamps, .. }| {
            record(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some(label),
                color_attachments: &colours,
                depth_stencil_attachment: depth,
                timestamp_writes: timestamps.and_then(GpuProfilerQuery::render_pass_timestamp_writes),
                ..Default::default()
            }));
        });
    }

    fn measure(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        work: Work,
        pass: impl FnOnce(&mut wgpu::CommandEncoder, Queries<'_>),
    ) {
        let mut state = self.lock();
        let Some(running) = &mut *state else { return pass(encoder, Queries::default()) };
        let began = clock::now();
        let counter = running.counter.as_mut().filter(|_| work.dispatches > 0);
        let invocations = counter.and_then(InvocationCounter::next_query);
        match &running.profiler {
            Some(profiler) => {
                let query = profiler.begin_pass_query(label, encoder);
                pass(encoder, Queries { timestamps: Some(&query), invocations });
                profiler.end_query(encoder, query);
            }
            None => pass(encoder, Queries { timestamps: None, invocations }),
        }
        let ended = clock::now();
        running.passes.push(PassTime {
            label: label.to_owned(),
            start: (began - running.began).as_secs_f64(),
            seconds: (ended - began).as_secs_f64(),
            recorded: began..ended,
            work,
        });
    }

    /// Closes a frame, all of whose passes must have been submitted.
    pub fn end_frame(&self, device: &wgpu::Device, queue: &wgpu::Queue) {
        let Some(running) = &mut *self.lock() else { return };
        // When too many frames are pending, wgpu-profiler drops the newest. This queue must agree.
        running.pending.truncate(PENDING_FRAMES - 1);
        running.frame_number += 1;
        running.pending.push_back((running.frame_number, std::mem::take(&mut running.passes)));
        if running.profiler.is_none() && running.counter.is_none() {
            return;
        }
        let mut encoder = device.create_command_encoder(&Default::default());
        if let Some(counter) = &mut running.counter {
            counter.resolve(&mut encoder, running.frame_number);
        }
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
        let timestamps = match &mut running.profiler {
            Some(profiler) => Some(profiler.process_finished_frame(queue.get_timestamp_period())?),
            None => None,
        };
        if let Some(counter) = &mut running.counter {
            counter.collect(&mut running.pending);
        }
        let (_, mut passes) = running.pending.pop_front()?;
        if timestamps.is_some_and(|timestamps| !apply_timestamps(&mut passes, &timestamps)) {
            running.profiler = None;
        }
        Some(passes)
    }

    fn lock(&self) -> MutexGuard<'_, Option<Running>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl InvocationCounter {
    fn new(device: &wgpu::Device) -> Self {
        let (label, size) = (Some("invocations"), u64::from(MAX_COUNTED_PASSES * wgpu::QUERY_SIZE));
        let ty =
            wgpu::QueryType::PipelineStatistics(wgpu::PipelineStatisticsTypes::COMPUTE_SHADER_INVOCATIONS);
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        Self {
            device: device.clone(),
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label,
                ty,
                count: MAX_COUNTED_PASSES,
            }),
            resolved: device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size,
                usage,
                mapped_at_creation: false,
            }),
            readbacks: VecDeque::new(),
            used: 0,
        }
    }

    fn next_query(&mut self) -> Option<(&wgpu::QuerySet, u32)> {
        let index = Some(self.used).filter(|&index| index < MAX_COUNTED_PASSES)?;
        self.used += 1;
        Some((&self.queries, index))
    }

    fn resolve(&mut self, encoder: &mut wgpu::CommandEncoder, frame_number: u64) {
        let used = std::mem::take(&mut self.used);
        if used > 0 && self.readbacks.len() < PENDING_FRAMES {
            encoder.resolve_query_set(&self.queries, 0..used, &self.resolved, 0);
            let mut readback = Readback::new(&self.device);
            readback.add_buffer(encoder, &self.resolved);
            self.readbacks.push_back((frame_number, readback));
        }
    }

    /// Writes the counts that have arrived into their frames' compute passes.
    fn collect(&mut self, pending: &mut VecDeque<(u64, Vec<PassTime>)>) {
        while let Some((number, mut readback)) = self.readbacks.pop_front_if(|(_, next)| next.is_ready()) {
            let words = readback.take().unwrap_or_default().concat();
            let passes = pending.iter_mut().filter(|frame| frame.0 == number).flat_map(|frame| &mut frame.1);
            for (pass, &[low, high]) in
                passes.filter(|pass| pass.work.dispatches > 0).zip(words.as_chunks().0)
            {
                pass.work.invocations = Some(u64::from(high) << 32 | u64::from(low));
            }
        }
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
        total.work.dispatches += pass.work.dispatches;
        total.work.workgroups += pass.work.workgroups;
        total.work.invocations =
            total.work.invocations.zip(pass.work.invocations).map(|(sum, more)| sum + more);
    }
    totals
}

#[test]
fn timestamps_that_are_all_zero_or_missing_are_not_believed() {
    let result = |time| GpuTimerQueryResult {
        label: "pass".into(),
        pid: 0,
        tid: std::thread::current().id(),
        time,
        nested_queries: Vec::new(),
    };
    let (recorded, work) = (clock::now()..clock::now(), Work::default());
    let mut passes = vec![PassTime { label: "pass".into(), start: 0.0, seconds: 3.0, recorded, work }; 2];
    assert!(!apply_timestamps(&mut passes, &[result(Some(0.0..0.0)), result(None)]));
    assert_eq!(totals(&passes)[0].seconds, 6.0);
    assert!(apply_timestamps(&mut passes, &[result(Some(1.0..1.5)), result(Some(2.0..2.25))]));
    assert_eq!(totals(&passes).iter().map(|total| total.seconds).collect::<Vec<_>>(), [0.75]);
}

#[test]
fn each_frame_reports_its_own_dispatches_workgroups_and_invocations() {
    let gpu = super::for_tests();
    let source = wgpu::ShaderSource::Wgsl("@compute @workgroup_size(4) fn main() {}".into());
    let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let layout =
        gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[] });
    let (bindings, timers) = (super::bind_group(&gpu.device, "empty", &layout, []), Timers::default());
    timers.start(&gpu.device, TimeSource::Gpu);
    for width in [3, 5] {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let dispatches = [Dispatch { offset: None, workgroups: [width, 2] }; 2];
        timers.compute_pass(&mut encoder, "pass", (&pipeline, &bindings), &dispatches);
        gpu.queue.submit([encoder.finish()]);
        timers.end_frame(&gpu.device, &gpu.queue);
    }
    readback::poll(&gpu.device, wgpu::PollType::wait_indefinitely()).unwrap();
    let counts_invocations = gpu.device.features().contains(wgpu::Features::PIPELINE_STATISTICS_QUERY);
    for workgroups in [12, 20] {
        let invocations = counts_invocations.then_some(4 * workgroups);
        assert_eq!(
            timers.finished_frame(&gpu.queue).unwrap()[0].work,
            Work { dispatches: 2, workgroups, invocations }
        );
    }
    gpu.check().unwrap();
}
