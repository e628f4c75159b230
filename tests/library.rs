//! The public API, as another wgpu program uses it.

use sand_bingo::{
    Area, Background, CpuSand, Edit, Engine, ErrorKind, Field, GpuSand, Pixel, Pour, SandRenderer, Scene,
    Stroke, Viewport, wgpu,
};

const TARGET: [u32; 2] = [128, 64];

fn open_device() -> (wgpu::Device, wgpu::Queue) {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    pollster::block_on(adapter.request_device(&Default::default())).unwrap()
}

/// Draws on a blank texture. Returns its RGBA pixels, top row first.
fn draw(
    (device, queue): &(wgpu::Device, wgpu::Queue),
    (renderer, format): &mut (SandRenderer, wgpu::TextureFormat),
    sand: &GpuSand,
    viewport: Viewport,
) -> Vec<[u8; 4]> {
    let size = wgpu::Extent3d { width: TARGET[0], height: TARGET[1], depth_or_array_layers: 1 };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: *format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    renderer.render(sand, &texture.create_view(&Default::default()), viewport);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(4 * TARGET[0] * TARGET[1]),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * TARGET[0]), ..Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        size,
    );
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    buffer.get_mapped_range(..).unwrap().as_chunks().0.to_vec()
}

#[test]
fn a_live_field_is_edited_counted_and_found_settled_without_a_wait() {
    let ((device, queue), field) = (open_device(), Field::new(90, 70).unwrap());
    let mut fields = Vec::new();
    let engines: [Box<dyn Engine>; 2] =
        [Box::new(GpuSand::new(&device, &queue, &field, 3).unwrap()), Box::new(CpuSand::new(&field, 3))];
    for mut sand in engines {
        sand.edit(Edit::brush(Stroke { from: [45, -9], to: [45, 99], radius: 1 }, Pixel::Wall));
        sand.edit(Edit::fill(Area::new(10, 50, 10, 10), Pixel::Oasis));
        (0..4).for_each(|tick| sand.pour(Pour::at(20, 60 + tick, Pixel::Oasis).up_to(7)));
        sand.pour(Pour::at(80, 30, Pixel::Wall));
        sand.step(5);
        sand.edit(Edit::fill(Area::new(60, 60, 10, u32::MAX), Pixel::Mud));
        sand.edit(Edit::erase(Area::new(60, 65, 10, 5)));
        sand.watch(&[Area::new(0, 0, 45, 70), Area::new(45, 0, 999, 999)]).unwrap();
        let began = std::time::Instant::now();
        while !sand.is_settled() {
            assert!(began.elapsed().as_secs() < 120, "no report said that it had settled");
            sand.step(6);
            sand.flush().unwrap();
        }
        let counts: Vec<_> =
            sand.report().unwrap().regions.iter().map(|counts| (counts.oasis, counts.mud)).collect();
        assert_eq!(counts, [(107, 0), (0, 50)]);
        fields.push(sand.read_field().unwrap());
        sand.edit(Edit::overwrite(Area::new(0, 0, 90, 70), Pixel::Empty));
        assert!(!sand.is_settled());
        assert_eq!(sand.read_field().unwrap().count(Pixel::Empty), 90 * 70);
    }
    assert_eq!(fields[0], fields[1]);
}

#[test]
fn two_views_of_one_field_both_stay_fresh_and_agree_on_colour() {
    let gpu = open_device();
    let mut sand = GpuSand::new(&gpu.0, &gpu.1, &Field::new(64, 32).unwrap(), 1).unwrap();
    let mut views = [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb]
        .map(|format| (SandRenderer::new(&gpu.0, format, Background::Transparent), format));
    let viewport = Viewport::fit(sand.size(), TARGET);
    assert_eq!(viewport.field_pixel([21.0, 61.0]), [10, 1]);
    let changes = [
        (Edit::erase(Area::new(0, 0, 64, 32)), 0),
        (Edit::fill(Area::new(0, 20, 64, 4), Pixel::Oasis), 255),
        (Edit::erase(Area::new(0, 0, 64, 32)), 0),
    ];
    for (edit, alpha) in changes {
        sand.edit(edit);
        sand.step(30);
        sand.flush().unwrap();
        let [plain, srgb] = views.each_mut().map(|view| draw(&gpu, view, &sand, viewport)[61 * 128 + 21]);
        assert_eq!(plain[3], alpha);
        assert!(alpha == 0 || plain[2] > plain[0] + 40, "Oasis is blue, and this is {plain:?}");
        assert!(plain.iter().zip(srgb).all(|(a, b)| a.abs_diff(b) <= 2), "{plain:?} and {srgb:?}");
    }
}

#[test]
fn extreme_arguments_cause_no_panic_and_the_engines_still_agree() {
    let gpu = open_device();
    let field = "churn:70x50".parse::<Scene>().unwrap().build(1).unwrap();
    let (mut on_gpu, mut on_cpu) =
        (GpuSand::new(&gpu.0, &gpu.1, &field, 1).unwrap(), CpuSand::new(&field, 1));
    let inside_out = Area { left: 50, bottom: 40, right: 10, top: 5 };
    let results = [&mut on_gpu as &mut dyn Engine, &mut on_cpu].map(|sand| {
        sand.watch(&[inside_out, Area::new(u32::MAX, u32::MAX, 9, 9), Area::new(0, 0, u32::MAX, u32::MAX)])
            .unwrap();
        sand.edit(Edit::erase(inside_out));
        sand.edit(Edit::brush(Stroke { from: [i32::MIN; 2], to: [i32::MAX; 2], radius: 2 }, Pixel::Wall));
        sand.edit(Edit::brush(
            Stroke { from: [-4090, 0], to: [-4090, 30_000], radius: u32::MAX },
            Pixel::Empty,
        ));
        sand.step(3);
        (sand.wait().unwrap().clone(), sand.read_field().unwrap())
    });
    assert_eq!(results[0], results[1]);
    assert_eq!([results[0].1.get(30, 30), results[0].1.get(0, 45)], [Pixel::Wall, Pixel::Empty]);

    let format = wgpu::TextureFormat::Rgba8Unorm;
    let mut view = (SandRenderer::new(&gpu.0, format, Background::Glass), format);
    for zoom in [0.0, -1.0, 1e-9, 1e9, f32::NAN, f32::INFINITY] {
        let mut viewport = Viewport::fit(on_gpu.size(), TARGET);
        viewport.zoom = zoom;
        assert!(draw(&gpu, &mut view, &on_gpu, viewport).iter().all(|pixel| pixel[3] == 255), "{zoom}");
    }
}

#[test]
fn kinds_of_error_can_be_told_apart() {
    assert_eq!("dune:9x9".parse::<Scene>().unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(Field::new(0, 9).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(Field::new(16385, 1).unwrap_err().kind(), ErrorKind::OverLimit);
    let (device, queue) = open_device();
    let mut sand = GpuSand::new(&device, &queue, &Field::new(9, 9).unwrap(), 1).unwrap();
    assert_eq!(sand.watch(&vec![Area::new(0, 0, 1, 1); 2_000_000]).unwrap_err().kind(), ErrorKind::OverLimit);
    device.on_uncaptured_error(std::sync::Arc::new(drop));
    device.destroy();
    assert_eq!(sand.read_field().unwrap_err().kind(), ErrorKind::Device);
}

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
