//! The window and its event loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{CursorGrabMode, Fullscreen, Window, WindowId};

use super::compositor::{Compositor, Moment};
use super::gamepads::{self, Gamepads, Signal};
use super::pacing::Pacing;
use super::screens::Screens;
use super::surface::Surface;
use super::title::{Title, Topic};
use crate::app::audio::Sound;
use crate::app::context::AppContext;
use crate::app::screen::{Flow, Opener, Screen};
use crate::app::user_data::Folders;
use crate::app::user_data::settings::MIN_WINDOW_SIZE;
use crate::base::error::{Error, Result};
use crate::gpu::{GpuOptions, readback};
use crate::render::Graphics;
use crate::ui::i18n::Language;

const NO_WINDOW_WAY_OUT: &str = "Run it on a desktop, or use `sand-bingo demo`, which needs no display.";

/// A device that is lost this often within a minute is not worth starting again.
const MAX_DEVICE_LOSSES: usize = 5;

#[derive(Default)]
pub(crate) struct WindowOptions {
    /// The title screen if `None`.
    pub first: Option<Opener>,
    pub gpu: GpuOptions,
    pub prints_frame_rate: bool,
    /// F9 destroys the device, to try the recovery.
    pub has_fault_key: bool,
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
    let event_loop = EventLoop::with_user_event().build().map_err(cannot_open)?;
    let proxy = event_loop.create_proxy();
    gamepads::listen(move |signal| proxy.send_event(signal).is_ok());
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
    screen: Screens,
    compositor: Compositor,
    surface: Surface,
    input: egui_winit::State,
    window: Arc<Window>,
    pacing: Pacing,
    gamepads: Gamepads,
    /// The full-screen and resolution settings, as last given to the window.
    shape: (bool, [u32; 2]),
    hidden: bool,
    focused: bool,
    has_cursor: bool,
    /// What a report of the captured mouse's motion counts for.
    motion_share: f32,
    has_fault_key: bool,
    losses: Vec<Instant>,
}

fn input_for(compositor: &Compositor, window: &Window) -> egui_winit::State {
    let largest_texture = compositor.graphics.gpu.device.limits().max_texture_dimension_2d.min(4096) as usize;
    let (context, scale) = (compositor.context.clone(), window.scale_factor() as f32);
    egui_winit::State::new(context, egui::ViewportId::ROOT, window, Some(scale), None, Some(largest_texture))
}

impl OpenWindow {
    fn new(event_loop: &ActiveEventLoop, options: &mut WindowOptions) -> Result<Self> {
        let mut app = AppContext::open(Folders::of_the_platform())?;
        let shape @ (is_fullscreen, [width, height]) =
            (app.profile.settings.fullscreen, app.profile.settings.resolution);
        let attributes = Window::default_attributes()
            .with_title("Sand Bingo")
            .with_inner_size(LogicalSize::new(width, height))
            .with_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)))
            .with_min_inner_size(LogicalSize::<u32>::from(MIN_WINDOW_SIZE))
            .with_visible(false);
        // The name of the desktop entry, by which both X11 and Wayland find the icon.
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "sand-bingo", "sand-bingo");
        let window = Arc::new(event_loop.create_window(attributes).map_err(cannot_open)?);
        let instance = options.gpu.instance(Some(Box::new(event_loop.owned_display_handle())));
        let (surface, gpu) =
            Surface::open(instance, Arc::clone(&window), options.gpu.wanted_name().as_deref(), &mut app)?;
        let is_software = gpu.is_software();

        (app.sound, app.system_language) = (Sound::open(), Language::of_the_system());
        let graphics = Graphics::new(gpu, surface.view_format());
        let screen = Screens::new(match options.first.take() {
            Some(open) => open(&graphics, &mut app)?,
            None => Box::new(Title::new(&graphics, &mut app, Topic::Menu)?),
        });
        let compositor = Compositor::new(graphics, app);
        let input = input_for(&compositor, &window);
        compositor.fit(&screen, window.inner_size().into(), window.scale_factor() as f32);
        window.set_visible(true);
        let pacing = Pacing::new(if is_software { 60 } else { 500 }, options.prints_frame_rate);
        Ok(Self {
            screen,
            compositor,
            surface,
            input,
            window,
            pacing,
            gamepads: Gamepads::default(),
            shape,
            hidden: false,
            focused: false,
            has_cursor: false,
            motion_share: 1.0,
            has_fault_key: options.has_fault_key,
            losses: Vec::new(),
        })
    }

    /// Returns whether to go on.
    fn frame_or_recover(&mut self, options: &GpuOptions) -> Result<bool> {
        let mut outcome = self.frame();
        self.losses.retain(|loss| loss.elapsed() < Duration::from_secs(60));
        while outcome.is_err()
            && self.losses.len() < MAX_DEVICE_LOSSES
            && self.compositor.graphics.gpu.is_lost()
        {
            // A driver that is being reset needs a moment.
            std::thread::sleep(Duration::from_millis(500) * self.losses.len() as u32);
            self.losses.push(Instant::now());
            outcome = self.renew(options).map(|()| true);
        }
        outcome
    }

    fn renew(&mut self, options: &GpuOptions) -> Result<()> {
        let gpu = self.surface.reopen(options.wanted_name().as_deref(), &mut self.compositor.app)?;
        self.compositor.renew(Graphics::new(gpu, self.surface.view_format()), &mut self.screen)?;
        self.input = input_for(&self.compositor, &self.window);
        self.input.egui_input_mut().focused = self.focused;
        self.pacing.request(Duration::ZERO);
        crate::base::console::notice("note: the graphics device was lost and has been started again");
        Ok(())
    }

    /// Returns whether to go on.
    fn frame(&mut self) -> Result<bool> {
        let (ticks, seconds) = self.pacing.begin_frame();
        self.compositor.app.tick_fraction = self.pacing.tick_fraction();
        let gpu = self.compositor.graphics.gpu.clone();
        let size = <[u32; 2]>::from(self.window.inner_size())
            .map(|side| side.min(gpu.device.limits().max_texture_dimension_2d));
        if self.hidden || size.contains(&0) {
            return Ok(true);
        }
        let Some((frame, target)) = self.surface.acquire(&gpu, size)? else {
            self.pacing.request(Duration::from_millis(30));
            // A lost device gives no frames, and says so only when it is polled.
            readback::poll(&gpu.device, wgpu::PollType::Poll)?;
            return gpu.check().map(|()| true);
        };
        self.compositor.fit(&self.screen, size, self.window.scale_factor() as f32);
        let mut input = self.input.take_egui_input(&self.window);
        let pad = self.gamepads.take_frame(&mut input.events);
        let (flow, output) =
            self.compositor.frame(&mut self.screen, Moment { input, pad, ticks, seconds }, &target)?;
        self.window.pre_present_notify();
        gpu.queue.present(frame);

        self.input.handle_platform_output(&self.window, output.platform_output);
        output.viewport_output.values().for_each(|viewport| self.pacing.request(viewport.repaint_delay));
        self.follow_settings();
        self.capture_cursor(self.screen.captures_cursor());
        Ok(!matches!(flow, Flow::Quit))
    }

    fn follow_settings(&mut self) {
        let settings = &self.compositor.app.profile.settings;
        self.surface.set_vsync(settings.vsync);
        let (was_fullscreen, old_size) =
            std::mem::replace(&mut self.shape, (settings.fullscreen, settings.resolution));
        if settings.fullscreen != was_fullscreen {
            self.window.set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if settings.resolution != old_size {
            let _ = self.window.request_inner_size(LogicalSize::<u32>::from(settings.resolution));
        }
    }

    fn capture_cursor(&mut self, wanted: bool) {
        let wanted = wanted && self.focused;
        if std::mem::replace(&mut self.has_cursor, wanted) != wanted {
            // Each desktop has only one of the two ways.
            let modes: &[_] = if wanted {
                &[CursorGrabMode::Locked, CursorGrabMode::Confined]
            } else {
                &[CursorGrabMode::None]
            };
            let mode = modes.iter().find(|&&mode| self.window.set_cursor_grab(mode).is_ok());
            // X11, which can only confine, then reports each motion twice.
            let is_doubled = cfg!(target_os = "linux") && mode == Some(&CursorGrabMode::Confined);
            self.motion_share = if is_doubled { 0.5 } else { 1.0 };
        }
    }

    fn take_event(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            // A window that never had the focus has not lost it.
            WindowEvent::Focused(focused) if focused == self.focused => return,
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                self.gamepads.take_signal(Signal::Gone);
            }
            WindowEvent::KeyboardInput {
                event:
                    KeyEvent {
                        physical_key: PhysicalKey::Code(key),
                        state: ElementState::Pressed,
                        repeat: false,
                        ..
                    },
                is_synthetic: false,
                ..
            } => match key {
                KeyCode::F11 => self.compositor.app.profile.settings.fullscreen ^= true,
                KeyCode::F9 if self.has_fault_key => self.compositor.graphics.gpu.device.destroy(),
                _ => {}
            },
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
        self.close();
        event_loop.exit();
    }

    /// However the window ends, the game in it is saved.
    fn close(&mut self) {
        if let Some(mut open) = self.open.take() {
            // An export may still have to finish.
            open.window.set_visible(false);
            open.screen.leave(&mut open.compositor.app);
        }
    }
}

impl ApplicationHandler<Signal> for Application {
    fn user_event(&mut self, _: &ActiveEventLoop, signal: Signal) {
        // A gamepad does not know which window has the focus.
        if let Some(open) = self.open.as_mut().filter(|open| open.focused) {
            open.gamepads.take_signal(signal);
            open.pacing.request(Duration::ZERO);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(open), DeviceEvent::MouseMotion { delta: (x, y) }) = (&mut self.open, event)
            && open.has_cursor
        {
            let by = egui::vec2(x as f32, y as f32) * open.motion_share;
            open.input.egui_input_mut().events.push(egui::Event::MouseMoved(by));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match OpenWindow::new(event_loop, &mut self.options) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.end(event_loop, Err(error)),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.end(event_loop, Ok(())),
            WindowEvent::RedrawRequested => match open.frame_or_recover(&self.options.gpu) {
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
