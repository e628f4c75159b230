//! A character who walks on the sand and digs in it: `cargo run --example digger --no-default-features`.
//!
//! The arrows walk and jump, Space digs ahead and Down below. F5 keeps the moment, and F9 goes back to it.
//! The sand stays on the GPU. Each frame asks for the few pixels round the character, and never waits for them.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use sand_bingo::{
    Area, Background, Edit, Engine, Field, GpuSand, Pixel, Region, Sand, SandRenderer, Snapshot, Stroke,
    Ticket, Viewport, wgpu,
};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

const FIELD: [u32; 2] = [240, 180];
const BODY: [i32; 2] = [5, 11];
/// How far the character sees. That is more than it can move while an answer is on its way.
const SIGHT: u32 = 32;
const TICK: Duration = Duration::from_millis(16);
const SAMPLES: u32 = 4;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Clone, Copy)]
struct Digger {
    /// The bottom left pixel of the body.
    feet: [i32; 2],
    facing: i32,
    /// Ticks for which a jump still rises.
    rising: u32,
}

impl Digger {
    /// Moves if there is room. What has not been seen yet counts as solid.
    fn try_move(&mut self, ground: &Region<Pixel>, [across, up]: [i32; 2]) -> bool {
        let [left, bottom] = [self.feet[0] + across, self.feet[1] + up];
        let is_free = |x: i32, y: i32| ground.get(x as u32, y as u32) == Some(Pixel::Empty);
        let fits = (bottom..bottom + BODY[1]).all(|y| (left..left + BODY[0]).all(|x| is_free(x, y)));
        if fits {
            self.feet = [left, bottom];
        }
        fits
    }

    fn tick(&mut self, ground: &Region<Pixel>, keys: &HashSet<KeyCode>, sand: &mut GpuSand) {
        let walk =
            i32::from(keys.contains(&KeyCode::ArrowRight)) - i32::from(keys.contains(&KeyCode::ArrowLeft));
        if walk != 0 {
            self.facing = walk;
        }
        // This also climbs slopes, and out of sand that has run in round the feet.
        let _ = (0..=3).any(|up| self.try_move(ground, [walk, up]));
        if self.rising > 0 {
            self.rising = if self.try_move(ground, [0, 1]) { self.rising - 1 } else { 0 };
        } else if !self.try_move(ground, [0, -1]) && keys.contains(&KeyCode::ArrowUp) {
            self.rising = 18;
        }
        let middle = [self.feet[0] + BODY[0] / 2, self.feet[1] + BODY[1] / 2];
        for (key, [across, up]) in [(KeyCode::Space, [4 * self.facing, 1]), (KeyCode::ArrowDown, [0, -2])] {
            if keys.contains(&key) {
                let stroke = Stroke { from: middle, to: [middle[0] + across, middle[1] + up], radius: 6 };
                sand.edit(Edit::brush(stroke, Pixel::Empty));
            }
        }
    }

    fn surroundings(&self) -> Area {
        let [left, bottom] = self.feet.map(|along| (along as u32).saturating_sub(SIGHT));
        Area::new(left, bottom, 2 * SIGHT, 2 * SIGHT)
    }
}

/// Striped dunes on rock.
fn landscape() -> Result<Field> {
    let mut field = Field::new(FIELD[0], FIELD[1])?;
    for x in 0..FIELD[0] {
        for y in 0..(85.0 + 16.0 * (x as f32 / 24.0).sin()) as u32 {
            field.set(
                x,
                y,
                if y < 50 { Pixel::Wall } else { [Pixel::Oasis, Pixel::Mud][y as usize / 6 % 2] },
            );
        }
    }
    Ok(field)
}

struct Game {
    screen: Screen,
    sand: GpuSand,
    renderer: SandRenderer,
    digger: Digger,
    asked: VecDeque<Ticket<Region<Pixel>>>,
    /// The newest answer.
    ground: Option<Region<Pixel>>,
    kept: (Snapshot<Sand>, Digger),
    keys: HashSet<KeyCode>,
    next_tick: Instant,
}

impl Game {
    fn open(events: &ActiveEventLoop) -> Result<Self> {
        let screen = Screen::open(events)?;
        let mut sand = GpuSand::new(&screen.device, &screen.queue, &landscape()?, 1)?;
        let digger = Digger { feet: [40, 130], facing: 1, rising: 0 };
        Ok(Self {
            renderer: SandRenderer::new(&screen.device, screen.config.format, Background::Glass)
                .with_samples(SAMPLES),
            kept: (sand.snapshot(), digger),
            screen,
            sand,
            digger,
            asked: VecDeque::new(),
            ground: None,
            keys: HashSet::new(),
            next_tick: Instant::now(),
        })
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        self.keys.insert(key);
        if key == KeyCode::F5 {
            self.kept = (self.sand.snapshot(), self.digger);
        } else if key == KeyCode::F9 {
            self.sand.restore(&self.kept.0)?;
            self.digger = self.kept.1;
            self.asked.clear();
            self.ground = None;
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        while let Some(region) = self.asked.front_mut().and_then(Ticket::try_take) {
            self.ground = Some(region?);
            self.asked.pop_front();
        }
        // Fixed ticks keep the speed the same at any frame rate. After a stall, few are caught up.
        self.next_tick = self.next_tick.max(Instant::now() - 4 * TICK);
        while self.next_tick < Instant::now() {
            if let Some(ground) = &self.ground {
                self.digger.tick(ground, &self.keys, &mut self.sand);
            }
            self.sand.step(1);
            self.next_tick += TICK;
        }
        self.asked.push_back(self.sand.request_region(self.digger.surroundings()));
        self.sand.flush()?;
        self.draw();
        self.screen.window.request_redraw();
        Ok(())
    }

    /// The sand and the character share one multisampled pass.
    fn draw(&mut self) {
        let Some((frame, samples)) = self.screen.acquire() else { return };
        let size = [frame.texture.width(), frame.texture.height()];
        let viewport = Viewport::fit(FIELD, size);
        let mut encoder = self.screen.device.create_command_encoder(&Default::default());
        self.renderer.prepare(&self.sand, &mut encoder, size, viewport);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &samples,
                depth_slice: None,
                resolve_target: Some(&frame.texture.create_view(&Default::default())),
                ops: Default::default(),
            })],
            ..Default::default()
        });
        self.renderer.draw(&mut pass);
        let [width, height] = BODY.map(|side| side as f32 * viewport.zoom);
        let [x, y] = self.digger.feet.map(|along| along as f32 * viewport.zoom);
        pass.set_viewport(viewport.origin[0] + x, viewport.origin[1] - y - height, width, height, 0.0, 1.0);
        pass.set_pipeline(&self.screen.figure);
        let looks_right = u32::from(self.digger.facing > 0);
        pass.draw(0..3, looks_right..looks_right + 1);
        drop(pass);
        self.screen.queue.submit([encoder.finish()]);
        self.screen.queue.present(frame);
    }
}

/// Covers the viewport with a figure in a helmet. Instance 1 looks right.
const FIGURE: &str = "
struct Corner { @builtin(position) position: vec4<f32>, @location(0) place: vec2<f32> }
@vertex fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) looks_right: u32) -> Corner {
    let place = vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4(place, 0.0, 1.0), place * vec2(f32(looks_right) * 2.0 - 1.0, 1.0));
}
@fragment fn fragment(@location(0) place: vec2<f32>) -> @location(0) vec4<f32> {
    if place.y < -0.5 && abs(place.x) < 0.2 { discard; }
    if place.y > 0.7 { return vec4(1.0, 0.7, 0.0, 1.0); }
    if place.y > 0.45 && place.y < 0.6 && place.x > 0.4 { return vec4(0.0, 0.0, 0.0, 1.0); }
    return select(vec4(0.8, 0.05, 0.05, 1.0), vec4(0.9, 0.6, 0.4, 1.0), place.y > 0.25);
}";

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    samples: Option<wgpu::TextureView>,
    figure: wgpu::RenderPipeline,
}

impl Screen {
    fn open(events: &ActiveEventLoop) -> Result<Self> {
        let window = Arc::new(events.create_window(Window::default_attributes().with_title("Digger"))?);
        let display = Box::new(events.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(Arc::clone(&window))?;
        let wanted = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&wanted))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let config = surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw here")?;
        let source = wgpu::ShaderSource::Wgsl(FIGURE.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let figure = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(config.format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        Ok(Self { window, surface, config, device, queue, samples: None, figure })
    }

    /// The next frame and its multisampled target, unless the window cannot show one now.
    fn acquire(&mut self) -> Option<(wgpu::SurfaceTexture, wgpu::TextureView)> {
        let (width, height) = self.window.inner_size().into();
        if width == 0 || height == 0 {
            return None;
        }
        if self.samples.is_none() || (width, height) != (self.config.width, self.config.height) {
            self.config.width = width;
            self.config.height = height;
            self.surface.configure(&self.device, &self.config);
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: SAMPLES,
                dimension: wgpu::TextureDimension::D2,
                format: self.config.format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            self.samples = Some(texture.create_view(&Default::default()));
        }
        if let wgpu::CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() {
            return Some((frame, self.samples.clone()?));
        }
        // Makes the next frame configure the surface again.
        self.samples = None;
        None
    }
}

struct App(Result<Option<Game>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = Game::open(events).map(Some).inspect_err(|_| events.exit());
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some(game)) = &mut self.0 else { return };
        let mut outcome = Ok(());
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput { event, .. } => match event.physical_key {
                PhysicalKey::Code(key) if event.state.is_pressed() => outcome = game.press(key),
                PhysicalKey::Code(key) => _ = game.keys.remove(&key),
                PhysicalKey::Unidentified(_) => {}
            },
            WindowEvent::RedrawRequested => outcome = game.frame(),
            _ => {}
        }
        if let Err(error) = outcome {
            self.0 = Err(error);
            events.exit();
        }
    }
}

fn main() -> Result<()> {
    let mut app = App(Ok(None));
    EventLoop::new()?.run_app(&mut app)?;
    app.0.map(drop)
}
