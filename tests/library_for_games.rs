//! What a game needs of the library, and each way in which a program may name the engines.

use sand_bingo::{
    Area, Background, Command, CpuMaterials, CpuSand, Edit, Engine, ErrorKind, Field, GpuSand, Material,
    MaterialEdit, MaterialRenderer, MaterialScene, Materials, Mirror, Pixel, Pour, Recording, Sand,
    SandRenderer, Scene, Snapshot, Ticket, Viewport, wgpu,
};

const TARGET: [u32; 2] = [192, 128];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

struct Device {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Device {
    fn open() -> Self {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        Self { device, queue }
    }

    fn target(&self, format: wgpu::TextureFormat, sample_count: u32) -> wgpu::TextureView {
        let copies =
            if sample_count == 1 { wgpu::TextureUsages::COPY_SRC } else { wgpu::TextureUsages::empty() };
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: TARGET[0], height: TARGET[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | copies,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// The bytes of what `draw` puts on a blank target.
    fn picture(&self, draw: impl FnOnce(&wgpu::TextureView)) -> Vec<u8> {
        let view = self.target(FORMAT, 1);
        draw(&view);
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(4 * TARGET[0] * TARGET[1]),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * TARGET[0]), ..Default::default() };
        let (texture, destination) = (view.texture(), wgpu::TexelCopyBufferInfo { buffer, layout });
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., Result::unwrap);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().to_vec()
    }
}

fn scene(name: &str) -> Field {
    name.parse::<Scene>().unwrap().build(1).unwrap()
}

/// Polls as frames would, with no call that waits.
fn poll_until_it_arrives<T: 'static>(ticket: &mut Ticket<T>) -> Result<T, sand_bingo::Error> {
    loop {
        match ticket.try_take() {
            Some(result) => return result,
            None => std::thread::yield_now(),
        }
    }
}

#[test]
fn a_region_that_moves_every_frame_arrives_with_its_own_step() {
    let (gpu, mut field) = (Device::open(), scene("rain:200x150"));
    let mut sand = GpuSand::new(&gpu.device, &gpu.queue, &field, 4).unwrap();
    let ask = |frame: u32| {
        sand.step(1);
        let ticket = sand.request_region(Area::new(5 * frame, 60, 24, 24));
        sand.flush().unwrap();
        ticket
    };
    let tickets: Vec<_> = (0..40).map(ask).collect();
    drop(sand);
    for (step, mut ticket) in (0..).zip(tickets) {
        field.step(4, step);
        let region = poll_until_it_arrives(&mut ticket).unwrap();
        let Area { left, bottom, right, top } = region.area();
        assert_eq!((region.step(), left, right), (step + 1, 5 * step, (5 * step + 24).min(200)));
        assert!((bottom..top).all(|y| (left..right).all(|x| region.get(x, y) == Some(field.get(x, y)))));
        assert!(ticket.try_take().is_none());
    }
}

#[test]
fn the_largest_field_comes_back_by_a_ticket() {
    let gpu = Device::open();
    let mut sand = GpuSand::new(&gpu.device, &gpu.queue, &Field::new(16384, 16384).unwrap(), 1).unwrap();
    sand.edit(Edit::fill(Area::new(16380, 16380, 9, 9), Pixel::Mud));
    let field = poll_until_it_arrives(&mut sand.request_field()).unwrap();
    assert_eq!([field.get(16379, 16383), field.get(16383, 16383)], [Pixel::Empty, Pixel::Mud]);
}

#[test]
fn a_ticket_of_a_lost_device_ends_in_an_error() {
    let gpu = Device::open();
    let mut sand = GpuSand::new(&gpu.device, &gpu.queue, &scene("rain:9x9"), 1).unwrap();
    gpu.device.on_uncaptured_error(std::sync::Arc::new(drop));
    gpu.device.destroy();
    let error = poll_until_it_arrives(&mut sand.request_region(Area::new(0, 0, 4, 4))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Device);
}

#[test]
fn a_saved_game_and_a_recording_give_the_unbroken_run_on_another_device() {
    let [first, second] = [(); 2].map(|()| Device::open());
    let pour = Command::Pour(Pour::at(60, 88, Pixel::Mud).up_to(40));
    let mut unbroken = GpuSand::new(&first.device, &first.queue, &scene("funnels:120x90"), 9).unwrap();
    let play = |sand: &mut GpuSand| {
        let mut recording = Recording::default();
        for command in [pour.clone(), Command::Step(3)].iter().cycle().take(20) {
            recording.run(sand, command.clone());
        }
        recording.to_bytes()
    };
    play(&mut unbroken);
    let snapshot = unbroken.snapshot();
    let recording = Recording::<Sand>::from_bytes(&play(&mut unbroken)).unwrap();

    let saved = Snapshot::from_bytes(&snapshot.request_bytes().wait().unwrap()).unwrap();
    let mut resumed = GpuSand::new(&second.device, &second.queue, &scene("empty:1x1"), 0).unwrap();
    for snapshot in [saved, snapshot] {
        resumed.restore(&snapshot).unwrap();
        recording.replay(&mut resumed);
        assert_eq!(resumed.read_field().unwrap(), unbroken.read_field().unwrap());
        assert_eq!(resumed.report(), unbroken.report());
        assert_eq!(resumed.report().unwrap().poured, 40);
    }
}

#[test]
fn a_cpu_engine_is_drawn_just_as_a_gpu_engine_is() {
    let (gpu, field) = (Device::open(), scene("trickle:192x128"));
    let on_gpu = GpuSand::new(&gpu.device, &gpu.queue, &field, 1).unwrap();
    let engines: [Box<dyn Engine>; 2] = [Box::new(on_gpu), Box::new(CpuSand::new(&field, 1))];
    let [expected, found] = engines.map(|mut sand| {
        let mut mirror = Mirror::new(&gpu.device, &gpu.queue);
        let mut renderer = SandRenderer::new(&gpu.device, FORMAT, Background::Glass);
        let start = sand.snapshot();
        let frame = |frame: u32| {
            match frame {
                9 => sand.restore(&start).unwrap(),
                _ if frame % 3 == 1 => sand.edit(Edit::erase(Area::new(16 * frame - 1, 10, 2, 30))),
                _ => sand.step(5),
            }
            sand.flush().unwrap();
            let shown = mirror.show(&mut *sand).unwrap();
            gpu.picture(|target| renderer.render(shown, target, Viewport::fit(TARGET, TARGET)))
        };
        (0..12).map(frame).collect::<Vec<_>>()
    });
    assert!(found == expected && expected.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_multisampled_pass_with_depth_shows_the_same_picture_as_a_plain_target() {
    let (gpu, field) =
        (Device::open(), "volcano:192x128".parse::<MaterialScene>().unwrap().build(1).unwrap());
    let mut sand = CpuSand::new(&scene("funnels:192x128"), 1);
    let mut materials = CpuMaterials::new(&field, 1);
    let viewport = Viewport::fit(TARGET, TARGET);
    macro_rules! check {
        ($renderer:ty, $engine:expr) => {
            let mut mirror = Mirror::new(&gpu.device, &gpu.queue);
            let shown = mirror.show($engine).unwrap();
            let mut renderer = <$renderer>::new(&gpu.device, FORMAT, Background::Glass);
            let plain = gpu.picture(|target| renderer.render(shown, target, viewport));
            let mut renderer = renderer.with_samples(4).with_depth(DEPTH);
            let resolved = gpu.picture(|target| {
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                renderer.prepare(shown, &mut encoder, TARGET, viewport);
                renderer.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                    color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                        view: &gpu.target(FORMAT, 4),
                        depth_slice: None,
                        resolve_target: Some(target),
                        ops: Default::default(),
                    })],
                    depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                        view: &gpu.target(DEPTH, 4),
                        depth_ops: Some(Default::default()),
                        stencil_ops: None,
                    }),
                    ..Default::default()
                }));
                gpu.queue.submit([encoder.finish()]);
            });
            assert!(plain.iter().zip(&resolved).all(|(plain, resolved)| plain.abs_diff(*resolved) <= 1));
            assert!(plain.chunks(4).collect::<std::collections::HashSet<_>>().len() > 50);
        };
    }
    check!(SandRenderer, &mut sand);
    check!(MaterialRenderer, &mut materials);
}

#[test]
fn engines_snapshots_and_tickets_can_be_shared_between_threads() {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(GpuSand, CpuSand, SandRenderer, Mirror<Sand>, Snapshot<Sand>, Ticket<Field>)>();
    is_shareable::<(
        sand_bingo::GpuMaterials,
        CpuMaterials,
        MaterialRenderer,
        MaterialEdit,
        Recording<Materials>,
    )>();
}

mod with_only_the_name_material_engine {
    use sand_bingo::{Area, CpuMaterials, Material, MaterialEdit, MaterialEngine, MaterialField};

    pub fn run(engine: &mut dyn MaterialEngine) -> u32 {
        engine.step(2);
        engine.wait().unwrap().steps
    }

    pub fn flooded() -> CpuMaterials {
        fn flood(engine: &mut impl MaterialEngine) {
            engine.edit(MaterialEdit::pattern(Area::new(0, 0, 4, 1), |_, _| Some(Material::Water.into())));
        }
        let mut engine = CpuMaterials::new(&MaterialField::new(4, 4).unwrap(), 1);
        flood(&mut engine);
        engine.step(1);
        MaterialEngine::step(&mut engine, 1);
        engine.clone()
    }
}

#[test]
fn material_engine_names_the_same_engines_as_engine_of_materials() {
    use sand_bingo::MaterialEngine;
    let mut engine = with_only_the_name_material_engine::flooded();
    assert_eq!(with_only_the_name_material_engine::run(&mut engine), 4);
    assert_eq!(engine.read_field().unwrap().count(Material::Water), 4);
    let mut boxed: Box<dyn MaterialEngine> = Box::new(engine);
    boxed.edit(MaterialEdit::erase(Area::new(0, 0, 4, 4)));
    let generic: &mut dyn Engine<Materials> = &mut *boxed;
    assert_eq!(generic.wait().unwrap().edited, 8);
}
