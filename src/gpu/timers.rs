//! Begins passes, and times them through wgpu-profiler while anyone is looking.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use wgpu_profiler::{GpuProfiler, GpuProfilerQuery, GpuProfilerSettings, GpuTimerQueryResult};

/// Frames whose timestamps may be on their way at once.
const PENDING_FRAMES: usize = 8;

/// One run of one pass, in seconds from an arbitrary start.
#[derive(Clone, Debug)]
pub(crate) struct PassTime {
    pub label: String,
    pub start: f64,
    pub seconds: f64,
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
    /// Into the bind group's one dynamic uniform, if it has one.
    pub offset: Option<u32>,
    pub workgroups: [u32; 2],
}

/// A shared handle. The default one is off, and costs nothing.
#[derive(Clone, Default)]
pub(crate) struct Timers(Arc<Mutex<Option<Running>>>);

struct Running {
    /// `None` once timestamps have proved useless.
    profiler: Option<GpuProfiler>,
    began: Instant,
    cpu_frame: Vec<PassTime>,
    cpu_frames: VecDeque<Vec<PassTime>>,
}

impl Timers {
    /// `source` is a wish: see [`Self::source`].
    pub fn start(&self, device: &wgpu::Device, source: TimeSource) {
        let has_timestamps =
            source == TimeSource::Gpu && device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let settings = GpuProfilerSettings { max_num_pending_frames: PENDING_FRAMES, ..Default::default() };
        let profiler = has_timestamps.then(|| GpuProfiler::new(device, settings).ok()).flatten();
        *self.lock() = Some(Running {
            profiler,
            began: Instant::now(),
            cpu_frame: Vec::new(),
            cpu_frames: VecDeque::new(),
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
        self.time(encoder, label, |encoder, query| {
            let timestamp_writes = query.and_then(GpuProfilerQuery::compute_pass_timestamp_writes);
            let mut pass = encoder
                .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes });
            pass.set_pipeline(pipeline);
            // llvmpipe takes the first timestamp at the next barrier, which would be after the work.
            // An empty dispatch puts a barrier before it.
            let empty = query.and(dispatches.first()).map(|&first| Dispatch { workgroups: [0, 0], ..first });
            for Dispatch { offset, workgroups: [x, y] } in empty.iter().chain(dispatches) {
                pass.set_bind_group(0, bindings, offset.as_slice());
                pass.dispatch_workgroups(*x, *y, 1);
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

    /// Starts from nothing. `colour` is a multisampled target and what it resolves to, or a plain
    /// target twice; the depth is kept only where there is none.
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

    fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        colour: Option<wgpu::RenderPassColorAttachment<'_>>,
        depth: Option<wgpu::RenderPassDepthStencilAttachment<'_>>,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let colours: Vec<_> = colour.into_iter().map(Some).collect();
        self.time(encoder, label, |encoder, query| {
            record(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some(label),
                color_attachments: &colours,
                depth_stencil_attachment: depth,
                timestamp_writes: query.and_then(GpuProfilerQuery::render_pass_timestamp_writes),
                ..Default::default()
            }));
        });
    }

    fn time(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        pass: impl FnOnce(&mut wgpu::CommandEncoder, Option<&GpuProfilerQuery>),
    ) {
        let mut state = self.lock();
        let Some(running) = &mut *state else { return pass(encoder, None) };
        let start = running.began.elapsed().as_secs_f64();
        match &running.profiler {
            Some(profiler) => {
                let query = profiler.begin_pass_query(label, encoder);
                pass(encoder, Some(&query));
                profiler.end_query(encoder, query);
            }
            None => pass(encoder, None),
        }
        let seconds = running.began.elapsed().as_secs_f64() - start;
        running.cpu_frame.push(PassTime { label: label.to_owned(), start, seconds });
    }

    /// Closes a frame, all of whose passes must have been submitted.
    pub fn end_frame(&self, device: &wgpu::Device, queue: &wgpu::Queue) {
        let Some(running) = &mut *self.lock() else { return };
        if running.cpu_frames.len() == PENDING_FRAMES {
            running.cpu_frames.pop_front();
        }
        running.cpu_frames.push_back(std::mem::take(&mut running.cpu_frame));
        if let Some(profiler) = &mut running.profiler {
            let mut encoder = device.create_command_encoder(&Default::default());
            profiler.resolve_queries(&mut encoder);
            queue.submit([encoder.finish()]);
            if profiler.end_frame().is_err() {
                running.profiler = None;
            }
            // Lets earlier frames' times arrive. A failure shows in `Gpu::check`.
            let _ = super::readback::poll(device, wgpu::PollType::Poll);
        }
    }

    /// The passes of the oldest closed frame whose times have arrived. It never waits.
    pub fn finished_frame(&self, queue: &wgpu::Queue) -> Option<Vec<PassTime>> {
        let mut state = self.lock();
        let running = state.as_mut()?;
        let Some(profiler) = &mut running.profiler else { return running.cpu_frames.pop_front() };
        let results = profiler.process_finished_frame(queue.get_timestamp_period())?;
        let on_the_cpu = running.cpu_frames.pop_front();
        let on_the_gpu = usable_times(results);
        if on_the_gpu.is_none() {
            running.profiler = None;
        }
        on_the_gpu.or(on_the_cpu)
    }

    fn lock(&self) -> MutexGuard<'_, Option<Running>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `None` if the driver gave nothing but zeroes.
fn usable_times(results: Vec<GpuTimerQueryResult>) -> Option<Vec<PassTime>> {
    let time = |result: GpuTimerQueryResult| {
        let span = result.time.unwrap_or(0.0..0.0);
        PassTime { label: result.label, start: span.start, seconds: (span.end - span.start).max(0.0) }
    };
    let times: Vec<PassTime> = results.into_iter().map(time).collect();
    (times.is_empty() || times.iter().any(|time| time.seconds > 0.0)).then_some(times)
}

/// The seconds under each label, in the order in which the labels first appear.
pub(crate) fn totals(times: &[PassTime]) -> Vec<(String, f64)> {
    let mut totals: Vec<(String, f64)> = Vec::new();
    for time in times {
        match totals.iter_mut().find(|(label, _)| *label == time.label) {
            Some((_, total)) => *total += time.seconds,
            None => totals.push((time.label.clone(), time.seconds)),
        }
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
    assert!(usable_times(vec![result(Some(0.0..0.0)), result(None)]).is_none());
    let times = usable_times(vec![result(Some(1.0..1.5)), result(Some(2.0..2.25))]).unwrap();
    assert_eq!(totals(&times), [("pass".to_owned(), 0.75)]);
}
