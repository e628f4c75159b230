//! The public API, as another wgpu program uses it.

use sand_bingo::{GpuSand, Scene, wgpu};

#[test]
fn the_sand_is_exact_on_a_device_with_default_limits_and_no_optional_feature() {
    let backends: &[_] = match cfg!(target_os = "linux") {
        true => &[wgpu::Backends::VULKAN, wgpu::Backends::GL],
        false => &[wgpu::Backends::PRIMARY],
    };
    for &backends in backends {
        let descriptor = wgpu::InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let adapter =
            pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default())).unwrap();
        let limits = [wgpu::Limits::default(), wgpu::Limits::downlevel_defaults()];
        for required_limits in limits.into_iter().filter(|limits| limits.check_limits(&adapter.limits())) {
            let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
            let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
            for scene in ["churn:301x203", "tower:65x130", "rain:16384x40", "rain:3x16384", "funnels:1x1"] {
                let mut field = scene.parse::<Scene>().unwrap().build(7).unwrap();
                let mut sand = GpuSand::new(&device, &queue, &field, 7).unwrap();
                sand.step(70);
                for step in 0..70 {
                    field.step(7, step);
                }
                assert_eq!(sand.read_field().unwrap(), field, "{scene} on {backends:?}");
            }
        }
        assert!(wgpu::Limits::downlevel_defaults().check_limits(&adapter.limits()));
    }
}
