use super::*;
use crate::gpu;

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
    let mut passes =
        vec![
            PassTime { label: "pass".into(), start: 0.0, seconds: 3.0, recorded, ran_on_cpu: false, work };
            2
        ];
    assert!(!apply_timestamps(&mut passes, &[result(Some(0.0..0.0)), result(None)]));
    assert_eq!(totals(&passes)[0].seconds, 6.0);
    assert!(apply_timestamps(&mut passes, &[result(Some(1.0..1.5)), result(Some(2.0..2.25))]));
    assert_eq!(totals(&passes).iter().map(|total| total.seconds).collect::<Vec<_>>(), [0.75]);
}

#[test]
fn each_frame_reports_its_own_dispatches_workgroups_and_invocations() {
    let gpu = gpu::for_tests();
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
    let (bindings, timers) = (gpu::bind_group(&gpu.device, "empty", &layout, []), Timers::default());
    timers.start(&gpu.device, TimeSource::Gpu);
    let usage = wgpu::BufferUsages::INDIRECT | wgpu::BufferUsages::COPY_SRC;
    let words: Vec<u32> = (0..300).flat_map(|width| [width, 1, 2]).collect();
    let arguments = gpu::buffer_with(&gpu.device, &gpu.queue, "test", usage, bytemuck::cast_slice(&words));
    // The second frame has more passes than one set of queries holds.
    let frames = [3..4, 0..300];
    for widths in frames.clone() {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for width in widths {
            let launches = [Launch::Direct([5, 2]), Launch::Indirect(&arguments, 12 * width)];
            timers.compute_with(&mut encoder, "pass", launches.into_iter(), |pass, start_timing| {
                pass.set_pipeline(&pipeline);
                pass.set_bind_group(0, &bindings, &[]);
                start_timing(pass);
                pass.dispatch_workgroups(5, 2, 1);
                pass.dispatch_workgroups_indirect(&arguments, 12 * width);
            });
        }
        laps::Laps::begin().end("lap");
        gpu.queue.submit([encoder.finish()]);
        timers.end_frame(&gpu.device, &gpu.queue);
    }
    readback::poll(&gpu.device, wgpu::PollType::wait_indefinitely()).unwrap();
    let counts_invocations = gpu.device.features().contains(wgpu::Features::PIPELINE_STATISTICS_QUERY);
    for widths in frames {
        let mut passes = timers.finished_frame(&gpu.queue).unwrap();
        assert!(passes.pop().is_some_and(|lap| lap.label == "lap" && lap.ran_on_cpu));
        let expected = widths.map(|width| Work {
            dispatches: 2,
            workgroups: 10 + 2 * width,
            fewest: (2 * width).min(10),
            at_once: (2 * width).max(10),
            invocations: counts_invocations.then_some(4 * (10 + 2 * width)),
        });
        // wgpu may spend one more invocation on validating the arguments.
        let own = |work: Work| Work { invocations: work.invocations.map(|count| count & !1), ..work };
        assert_eq!(
            passes.iter().map(|pass| own(pass.work)).collect::<Vec<_>>(),
            expected.collect::<Vec<_>>()
        );
    }
    timers.stop();
    laps::Laps::begin().end("lap");
    assert!(laps::take().is_empty());
    gpu.check().unwrap();
}
