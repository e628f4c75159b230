//! A window of its own in which the mouse pours sand: `cargo run --example pour --no-default-features`.
//!
//! The left button pours, the right one draws walls and the middle one erases.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sand_bingo::{
    Area, Background, Edit, Engine, Field, GpuSand, Pixel, SandRenderer, Stroke, Viewport, wgpu,
};
use winit::application::ApplicationHandler;
use winit::event::{MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const TICK: Duration = Duration::from_millis(8);

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Sandbox {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    sand: GpuSand,
    renderer: SandRenderer,
    stroke: Stroke,
    brush: Option<Pixel>,
    next_tick: Instant,
}

impl Sandbox {
    fn open(events: &ActiveEventLoop) -> Result<Self> {
        let window = Arc::new(events.create_window(Window::default_attributes())?);
        let display = Box::new(events.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(Arc::clone(&window))?;
        let wanted = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&wanted))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let config = surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw here")?;

        let mut sand = GpuSand::new(&device, &queue, &Field::new(400, 300)?, 1)?;
        sand.watch(&[Area::new(0, 0, 400, 300)])?;
        let renderer = SandRenderer::new(&device, config.format, Background::Glass);
        let (stroke, next_tick) = (Stroke { from: [0, 0], to: [0, 0], radius: 3 }, Instant::now());
        Ok(Self { window, surface, config, device, queue, sand, renderer, stroke, brush: None, next_tick })
    }

    fn viewport(&self) -> Viewport {
        Viewport::fit(self.sand.size(), self.window.inner_size().into())
    }

    fn frame(&mut self) -> Result<()> {
        // Fixed ticks keep the speed the same at any frame rate. After a stall, few are caught up.
        self.next_tick = self.next_tick.max(Instant::now() - 8 * TICK);
        while self.next_tick < Instant::now() {
            if let Some(pixel) = self.brush {
                self.sand.edit(Edit::brush(self.stroke, pixel));
            }
            self.sand.step(2);
            self.stroke.from = self.stroke.to;
            self.next_tick += TICK;
        }
        self.sand.flush()?;
        // Neither question waits for the GPU.
        let grains = self.sand.report().map_or(0, |report| report.regions[0].oasis);
        self.window.set_title(&format!(
            "{grains} grains, {}",
            if self.sand.is_settled() { "settled" } else { "moving" }
        ));

        let (width, height) = self.window.inner_size().into();
        if width > 0 && height > 0 {
            if (width, height) != (self.config.width, self.config.height) {
                self.config.width = width;
                self.config.height = height;
                self.surface.configure(&self.device, &self.config);
            }
            if let wgpu::CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() {
                self.renderer.render(
                    &self.sand,
                    &frame.texture.create_view(&Default::default()),
                    self.viewport(),
                );
                self.queue.present(frame);
            } else {
                // Makes the next frame configure the surface again.
                self.config.width = 0;
            }
        }
        self.window.request_redraw();
        Ok(())
    }
}

struct App(Result<Option<Sandbox>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = Sandbox::open(events).map(Some).inspect_err(|_| events.exit());
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some(sandbox)) = &mut self.0 else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::CursorMoved { position, .. } => {
                sandbox.stroke.to = sandbox.viewport().field_pixel(position.into())
            }
            WindowEvent::MouseInput { state, button, .. } => {
                sandbox.stroke.from = sandbox.stroke.to;
                sandbox.brush = state.is_pressed().then_some(match button {
                    MouseButton::Left => Pixel::Oasis,
                    MouseButton::Right => Pixel::Wall,
                    _ => Pixel::Empty,
                });
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) = sandbox.frame() {
                    self.0 = Err(error);
                    events.exit();
                }
            }
            _ => {}
        }
    }
}

fn main() -> Result<()> {
    let mut app = App(Ok(None));
    EventLoop::new()?.run_app(&mut app)?;
    app.0.map(drop)
}
