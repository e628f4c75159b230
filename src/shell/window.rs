//! The window and its event loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

use super::compositor::Compositor;
use super::pacing::Pacing;
use super::surface::Surface;
use super::title::Title;
use crate::error::{Error, Result};
use crate::games::{self, Launch};
use crate::gpu::GpuOptions;
use crate::render::Graphics;
use crate::screen::{Flow, Screen};

const NO_WINDOW_WAY_OUT: &str = "Run it on a desktop, or use `sand-bingo demo`, which needs no display.";

#[derive(Default)]
pub(crate) struct WindowOptions {
    /// The title screen if `None`.
    pub game: Option<&'static games::Entry>,
    pub launch: Launch,
    pub gpu: GpuOptions,
    pub prints_frame_rate: bool,
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// Runs until the player quits.
pub(crate) fn run(options: WindowOptions) -> Result<()> {
    if !has_display() {
        return Err(Error::new(format!(
            "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. {NO_WINDOW_WAY_OUT}"
        )));
    }
    let event_loop = EventLoop::new().map_err(cannot_open)?;
    let mut application = Application { options, open: None, outcome: Ok(()) };
    let ended = event_loop.run_app(&mut application);
    application.outcome?;
    ended.map_err(|_| Error::new("the connection to the display was lost."))
}

fn cannot_open(cause: impl std::fmt::Display) -> Error {
    // winit begins its messages with a place in its own source.
    let cause = cause.to_string();
    let cause = cause
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(&*cause, |(_, cause)| cause);
    Error::new(format!(
        "cannot open a window on this display: {}. {NO_WINDOW_WAY_OUT}",
        cause.trim_end_matches('.')
    ))
}

struct Application {
    options: WindowOptions,
    open: Option<OpenWindow>,
    outcome: Result<()>,
}

struct OpenWindow {
    screen: Box<dyn Screen>,
    compositor: Compositor,
    surface: Surface,
    input: egui_winit::State,
    window: Arc<Window>,
    pacing: Pacing,
    hidden: bool,
    focused: bool,
}

impl OpenWindow {
    fn new(event_loop: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Sand Bingo")
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_min_inner_size(LogicalSize::new(480, 360))
            .with_visible(false);
        let window = Arc::new(event_loop.create_window(attributes).map_err(cannot_open)?);
        let instance = options.gpu.instance(Some(Box::new(event_loop.owned_display_handle())));
        let (surface, gpu) =
            Surface::open(instance, Arc::clone(&window), options.gpu.wanted_name().as_deref())?;
        let is_software = gpu.is_software();
        let largest_texture = gpu.device.limits().max_texture_dimension_2d.min(4096) as usize;

        let compositor = Compositor::new(Graphics::new(gpu, surface.view_format()));
        let screen = match options.game {
            Some(game) => (game.open)(&compositor.graphics, &options.launch)?,
            None => Box::new(Title::new(&compositor.graphics, &options.launch)?),
        };
        let context = compositor.context.clone();
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(largest_texture),
        );
        compositor.fit(window.inner_size().into(), window.scale_factor() as f32);
        window.set_visible(true);
        let pacing = Pacing::new(if is_software { 60 } else { 500 }, options.prints_frame_rate);
        Ok(Self { screen, compositor, surface, input, window, pacing, hidden: false, focused: false })
    }

    /// Returns whether to go on.
    fn frame(&mut self, launch: &Launch) -> Result<bool> {
        let ticks = self.pacing.begin_frame();
        let gpu = self.compositor.graphics.gpu.clone();
        let size = <[u32; 2]>::from(self.window.inner_size())
            .map(|side| side.min(gpu.device.limits().max_texture_dimension_2d));
        if self.hidden || size.contains(&0) {
            return Ok(true);
        }
        let Some((frame, target)) = self.surface.acquire(&gpu, size)? else {
            self.pacing.request(Duration::from_millis(30));
            return Ok(true);
        };
        self.compositor.fit(size, self.window.scale_factor() as f32);
        let input = self.input.take_egui_input(&self.window);
        let (flow, output) = self.compositor.frame(&mut *self.screen, input, ticks, &target)?;
        self.window.pre_present_notify();
        gpu.queue.present(frame);

        self.input.handle_platform_output(&self.window, output.platform_output);
        output.viewport_output.values().for_each(|viewport| self.pacing.request(viewport.repaint_delay));
        self.screen = match flow {
            Flow::Stay => return Ok(true),
            Flow::Quit => return Ok(false),
            Flow::Title => Box::new(Title::new(&self.compositor.graphics, launch)?),
            Flow::Open(screen) => screen,
        };
        self.pacing.request(Duration::ZERO);
        Ok(true)
    }

    fn take_event(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            // A window that never had the focus has not lost it.
            WindowEvent::Focused(focused) if focused == self.focused => return,
            WindowEvent::Focused(focused) => self.focused = focused,
            WindowEvent::KeyboardInput {
                event:
                    KeyEvent {
                        physical_key: PhysicalKey::Code(KeyCode::F11),
                        state: ElementState::Pressed,
                        repeat: false,
                        ..
                    },
                is_synthetic: false,
                ..
            } => self
                .window
                .set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None))),
            _ => {}
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.pacing.request(Duration::ZERO);
        }
    }
}

impl Application {
    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        self.outcome = outcome;
        self.open = None;
        event_loop.exit();
    }
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match OpenWindow::new(event_loop, &self.options) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.end(event_loop, Err(error)),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.end(event_loop, Ok(())),
            WindowEvent::RedrawRequested => match open.frame(&self.options.launch) {
                Ok(true) => {}
                outcome => self.end(event_loop, outcome.map(drop)),
            },
            event => open.take_event(&event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = &mut self.open else { return };
        if open.pacing.due.take_if(|due| *due <= Instant::now()).is_some() {
            open.window.request_redraw();
        }
        event_loop.set_control_flow(open.pacing.due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
