//! The game's window: its input, its frames, and its recovery from a lost device.

use std::sync::Arc;
use std::time::Duration;

use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{CursorGrabMode, Window};

use super::clipboard::Clipboard;
use super::compositor::{Compositor, FrameInput};
use super::crash::catch_panic;
use super::devices::Devices;
use super::fence::Fence;
use super::gamepads::{GamepadEvent, Gamepads};
use super::pacing::Pacing;
use super::placement::{Placement, TITLE};
use super::screens::Screens;
use super::shader_watcher::{self, ShaderWatcher};
use super::start::{Notice, Start};
use super::touch::{self, Fingers};
use crate::app::audio::Sound;
use crate::app::context::AppContext;
use crate::app::screen::{Opener, Screen, Transition};
use crate::app::user_data::Settings;
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::gpu::{self, GpuOptions, readback};
use crate::platform::storage::Folders;
use crate::platform::{clock, page};
use crate::render::Graphics;
use crate::ui::i18n::{Language, tr};

/// How often a new device is asked whether it is ready, or has drawn its first frame.
const WARM_UP_POLL_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Default)]
pub(crate) struct WindowOptions {
    /// Opens the first screen. Without it, that is the title screen.
    pub first: Option<Opener>,
    pub gpu: GpuOptions,
    pub prints_frame_rate: bool,
    /// F9 destroys the device and F10 causes a panic, to try out the recovery from each.
    pub has_fault_key: bool,
}

pub(super) struct GameWindow {
    /// Present until the first screen has been opened.
    start: Option<Start>,
    screens: Screens,
    compositor: Compositor,
    devices: Devices,
    input: egui_winit::State,
    window: Arc<Window>,
    placement: Placement,
    pacing: Pacing,
    gamepads: Gamepads,
    clipboard: Clipboard,
    fingers: Fingers,
    /// Present with `--shader-dir`.
    shader_watcher: Option<ShaderWatcher>,
    modifiers: ModifiersState,
    /// Present until a new device has drawn its first frame.
    warm_up: Option<Fence>,
    has_been_shown: bool,
    is_hidden: bool,
    is_focused: bool,
    /// While the cursor is captured: the factor for the mouse's raw motion.
    motion_scale: Option<f32>,
    has_fault_key: bool,
}

impl GameWindow {
    pub fn open(
        options: &mut WindowOptions,
        display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>,
        create_window: impl FnOnce(&mut Settings) -> Result<(Arc<Window>, Placement)>,
    ) -> Result<Self> {
        let mut app = AppContext::open(Folders::of_the_platform())?;
        let (window, placement) = create_window(&mut app.user_data.settings)?;
        let instance = options.gpu.instance(display);
        let mut devices = Devices::new(instance, Arc::clone(&window), options.gpu.shaders.clone());
        let graphics = devices.open_first(options.gpu.wanted_name().as_deref(), &mut app)?;

        app.sound = Sound::open();
        app.system_language = Language::of_the_system();
        app.choose_language();
        app.shader_folder.clone_from(&options.gpu.shader_folder);
        let compositor = Compositor::new(graphics, app);
        let mut start = Start::new(options.first.take());
        start.begin(&compositor);
        Ok(Self {
            start: Some(start),
            screens: Screens::new(Box::new(Notice)),
            input: input_for(&compositor, &window),
            compositor,
            devices,
            window,
            placement,
            pacing: Pacing::new(options.prints_frame_rate),
            gamepads: Gamepads::default(),
            clipboard: Clipboard::default(),
            fingers: Fingers::default(),
            shader_watcher: ShaderWatcher::new(&options.gpu),
            modifiers: ModifiersState::default(),
            warm_up: None,
            has_been_shown: false,
            is_hidden: false,
            is_focused: false,
            motion_scale: None,
            has_fault_key: options.has_fault_key,
        })
    }

    /// Shows the notice if the device is slow to get ready, and opens the first screen once it is.
    pub fn go_on_starting(&mut self) -> Result<()> {
        let Some(start) = &mut self.start else { return Ok(()) };
        match start.poll() {
            Some(Ok(())) => self.open_first_screen()?,
            Some(Err(failure)) => return self.recover(failure),
            None if start.is_notice_due() => self.window.set_title(&tr!("preparing")),
            None => return Ok(()),
        }
        catch_panic(|| self.start_warm_up()).or_else(|failure| self.recover(failure))
    }

    fn open_first_screen(&mut self) -> Result<()> {
        let Some(start) = self.start.take() else { return Ok(()) };
        self.devices.has_started = true;
        // The new graphics have the kernels that were chosen.
        let Graphics { gpu, format, .. } = &self.compositor.graphics;
        self.compositor.renew(Graphics::new(gpu.clone(), *format), &mut Notice)?;
        self.screens
            .begin_with(start.open_first_screen(&self.compositor.graphics, &mut self.compositor.app)?);
        Ok(())
    }

    /// Draws one frame. Returns false when the player has quit.
    pub fn redraw(&mut self) -> Result<bool> {
        catch_panic(|| self.draw_frame()).or_else(|failure| self.recover(failure).map(|()| true))
    }

    pub fn screens(&mut self) -> (&mut Screens, &mut AppContext) {
        (&mut self.screens, &mut self.compositor.app)
    }

    /// What the next frame will get, once the first screen is there to get it.
    #[cfg(target_family = "wasm")]
    pub fn next_input(&mut self) -> Option<&mut egui::RawInput> {
        let is_ready = self.start.is_none() && self.warm_up.is_none();
        is_ready.then(|| self.input.egui_input_mut())
    }

    /// Brings the window before the player, who has a question to answer.
    pub fn come_forward(&mut self) {
        self.window.set_minimized(false);
        self.window.focus_window();
        self.request_frame();
    }

    pub fn request_frame(&mut self) {
        self.pacing.request(Duration::ZERO);
    }

    /// Asks winit for a frame if one is due. Otherwise returns how long it is until this should be called again.
    pub fn request_redraw_if_due(&mut self) -> Option<Duration> {
        if self.is_warming_up() {
            return Some(WARM_UP_POLL_INTERVAL);
        }
        let now = clock::now();
        if self.pacing.due.take_if(|due| *due <= now).is_some() {
            self.window.request_redraw();
        }
        if self.start.is_some() { Some(WARM_UP_POLL_INTERVAL) } else { self.pacing.due.map(|due| due - now) }
    }

    fn size(&self) -> [u32; 2] {
        let max_side = self.compositor.graphics.gpu.device.limits().max_texture_dimension_2d;
        <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(max_side))
    }

    /// Starts a frame off screen on a new device. That compiles the shaders while the window is still hidden,
    /// so it does not start black, and shows whether the adapter works at all.
    fn start_warm_up(&mut self) -> Result<()> {
        let (size, graphics) = (self.size().map(|side| side.max(1)), &self.compositor.graphics);
        let (gpu, usage) = (graphics.gpu.clone(), wgpu::TextureUsages::RENDER_ATTACHMENT);
        let target = gpu::texture(&gpu.device, "first frame", size, graphics.format, usage);
        self.compositor.fit(&self.screens, size, self.window.scale_factor() as f32);
        let input = input_for(&self.compositor, &self.window).take_egui_input(&self.window);
        let input = egui::RawInput { time: Some(0.0), ..input };
        let screen = shown(&mut self.start, &mut self.screens);
        self.compositor.frame(screen, FrameInput { input, ..Default::default() }, &target)?;
        self.warm_up = Some(Fence::after_submitted_work(&gpu));
        self.reset_input();
        gpu.check()
    }

    /// Shows the window once the warm-up has ended. If it has failed, the first frame will say why.
    fn is_warming_up(&mut self) -> bool {
        let gpu = self.compositor.graphics.gpu.clone();
        match self.warm_up.as_ref().map(|fence| catch_panic(|| fence.is_passed(&gpu))) {
            None => return false,
            Some(Ok(false)) => return true,
            Some(Ok(true)) if self.start.is_none() => self.devices.mark_as_working(),
            Some(_) => {}
        }
        if self.start.is_none() {
            self.window.set_title(TITLE);
        }
        self.warm_up = None;
        // egui's clock starts here, so that the wait is not taken from the time that a notice is shown.
        self.reset_input();
        self.pacing.restart(if gpu.is_software() { 60 } else { 500 });
        if !std::mem::replace(&mut self.has_been_shown, true) {
            self.placement.show(&self.window);
        }
        false
    }

    /// Call when the compositor has a new egui context. Events that no frame has seen yet are kept.
    fn reset_input(&mut self) {
        let events = std::mem::take(&mut self.input.egui_input_mut().events);
        self.input = input_for(&self.compositor, &self.window);
        self.input.egui_input_mut().events = events;
        self.input.egui_input_mut().focused = self.is_focused;
    }

    /// Moves to a new device if that can cure `failure`, and otherwise returns the error to end with.
    fn recover(&mut self, mut failure: Error) -> Result<()> {
        loop {
            self.devices.prepare_retry(&self.compositor.graphics.gpu, failure)?;
            match catch_panic(|| self.replace_device()) {
                Ok(()) => return Ok(()),
                Err(next) => failure = next,
            }
        }
    }

    fn replace_device(&mut self) -> Result<()> {
        let was_lost = self.compositor.graphics.gpu.is_lost();
        let graphics = self.devices.reopen()?;
        self.move_to(graphics)?;
        // After a reset, DirectX 12 hides an adapter until every object of its old device has been dropped.
        // The move to another adapter has just done that.
        if self.devices.wait_for_preferred_adapter() {
            let graphics = self.devices.reopen()?;
            self.move_to(graphics)?;
        }
        self.devices.report_fallback(&mut self.compositor.app);
        if was_lost {
            self.compositor.app.notices.insert(0, tr!("device-restarted"));
            console::notice("note: the graphics device was lost and has been started again");
        }
        Ok(())
    }

    fn move_to(&mut self, graphics: Graphics) -> Result<()> {
        self.compositor.renew(graphics, &mut self.screens)?;
        let Some(start) = &mut self.start else { return self.start_warm_up() };
        start.begin(&self.compositor);
        self.warm_up = None;
        self.reset_input();
        Ok(())
    }

    fn draw_frame(&mut self) -> Result<bool> {
        if self.is_warming_up() || self.start.as_ref().is_some_and(|start| !start.shows_notice) {
            return Ok(true);
        }
        self.compositor.graphics.gpu.check()?;
        let vsync = self.compositor.app.user_data.settings.vsync;
        let time = self.pacing.begin_frame(self.placement.refresh_period(&self.window).filter(|_| vsync));
        if let Some(watcher) = self.shader_watcher.as_mut().filter(|_| self.start.is_none()) {
            self.pacing.request(shader_watcher::PERIOD);
            if watcher.poll(&mut self.compositor, &mut self.screens)? {
                self.reset_input();
            }
        }
        let (gpu, size) = (self.compositor.graphics.gpu.clone(), self.size());
        if self.is_hidden || size.contains(&0) {
            return Ok(true);
        }
        let Some((frame, target)) = self.devices.surface()?.take_frame(&gpu, size, vsync)? else {
            self.pacing.request(Duration::from_millis(30));
            // A lost device gives no frames, and says so only when it is polled.
            readback::poll(&gpu.device, wgpu::PollType::Poll)?;
            return gpu.check().map(|()| true);
        };
        self.compositor.fit(&self.screens, size, self.window.scale_factor() as f32);
        self.compositor.app.tick_fraction = time.tick_fraction;
        let mut input = self.input.take_egui_input(&self.window);
        self.clipboard.translate_shortcuts(&mut input.events);
        if let Some(wait) = self.fingers.translate(&mut input.events, crate::platform::clock::now()) {
            self.pacing.request(wait);
        }
        let pad = self.gamepads.take_frame(&mut input.events);
        if self.has_fault_key && input.events.iter().any(is_crash_key) {
            panic!("F10 was pressed");
        }
        let moment = FrameInput { input, pad, ticks: time.ticks, seconds: time.seconds };
        let (flow, output) =
            self.compositor.frame(shown(&mut self.start, &mut self.screens), moment, &target)?;
        self.window.pre_present_notify();
        self.devices.surface()?.present(&gpu, frame);

        output.viewport_output.values().for_each(|viewport| self.pacing.request(viewport.repaint_delay));
        if let Some(paste) = self.clipboard.handle_output(&output) {
            self.input.egui_input_mut().events.push(paste);
            self.pacing.request(Duration::ZERO);
        }
        if output.platform_output.ime.is_none() {
            page::hide_keyboard();
        }
        self.input.handle_platform_output(&self.window, output.platform_output);
        self.placement.follow_settings(&self.window, &mut self.compositor.app.user_data.settings);
        self.capture_cursor(self.screens.captures_cursor());

        if let Some(due) = self.pacing.end_frame() {
            // All waiting is done now, so that the next frame starts from the input that arrives meanwhile.
            self.devices.surface()?.acquire(&gpu, size, vsync)?;
            clock::sleep(due.saturating_sub(clock::now()));
            // While a window is dragged, Windows does not return to the event loop, but does redraw.
            self.window.request_redraw();
        }
        Ok(!matches!(flow, Transition::Quit))
    }

    fn capture_cursor(&mut self, is_wanted: bool) {
        let is_wanted = is_wanted && self.is_focused;
        if self.motion_scale.is_some() != is_wanted {
            page::keep_pointer_locked(is_wanted);
            // Each desktop supports only one of the two modes.
            let modes: &[_] = if is_wanted {
                &[CursorGrabMode::Locked, CursorGrabMode::Confined]
            } else {
                &[CursorGrabMode::None]
            };
            let mode = modes.iter().find(|&&mode| self.window.set_cursor_grab(mode).is_ok());
            // X11, which can only confine, then reports each motion twice.
            let is_doubled = cfg!(target_os = "linux") && mode == Some(&CursorGrabMode::Confined);
            self.motion_scale = is_wanted.then_some(if is_doubled { 0.5 } else { 1.0 });
        }
    }

    pub fn on_mouse_motion(&mut self, motion: egui::Vec2) {
        let event = self.motion_scale.map(|scale| egui::Event::MouseMoved(motion * scale));
        self.input.egui_input_mut().events.extend(event);
    }

    pub fn on_gamepad_event(&mut self, id: usize, event: GamepadEvent) {
        // A gamepad does not know which window has the focus.
        if self.is_focused {
            self.gamepads.on_event(id, event);
            self.pacing.request(Duration::ZERO);
        }
    }

    pub fn on_event(&mut self, event: &WindowEvent) {
        self.placement.on_event(event);
        match *event {
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            // A window that never had the focus has not lost it.
            WindowEvent::Focused(is_focused) if is_focused == self.is_focused => return,
            WindowEvent::Focused(is_focused) => {
                self.is_focused = is_focused;
                self.gamepads.release_all();
            }
            WindowEvent::MouseInput { .. } => crate::ui::i18n::speak_of_touch(false),
            WindowEvent::Touch(_) => touch::allow_for_fingers(&self.compositor.context),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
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
            } => self.on_key_press(key),
            _ => {}
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.pacing.request(Duration::ZERO);
        }
    }

    fn on_key_press(&mut self, key: KeyCode) {
        let has_mac_chord =
            cfg!(target_os = "macos") && self.modifiers == ModifiersState::CONTROL | ModifiersState::SUPER;
        if key == KeyCode::F11 || (key == KeyCode::KeyF && has_mac_chord) {
            self.compositor.app.user_data.settings.fullscreen ^= true;
        } else if key == KeyCode::F9 && self.has_fault_key {
            self.compositor.graphics.gpu.device.destroy();
        }
    }
}

impl Drop for GameWindow {
    /// Saves the game, whether the player, a signal, an error or a panic has closed the window.
    fn drop(&mut self) {
        // An export may still have to finish.
        self.window.set_visible(false);
        let left = catch_panic(|| {
            self.screens.leave(&mut self.compositor.app);
            Ok(())
        });
        if left.is_err() {
            self.compositor.app.save();
        }
    }
}

/// Under the notice of the start, other notices keep their time for the first screen.
fn shown<'a>(start: &'a mut Option<Start>, screens: &'a mut Screens) -> &'a mut dyn Screen {
    match start {
        Some(start) => &mut start.notice,
        None => screens,
    }
}

fn input_for(compositor: &Compositor, window: &Window) -> egui_winit::State {
    let max_side = compositor.graphics.gpu.device.limits().max_texture_dimension_2d.min(4096) as usize;
    let (context, scale) = (compositor.context.clone(), window.scale_factor() as f32);
    let mut input =
        egui_winit::State::new(context, egui::ViewportId::ROOT, window, Some(scale), None, Some(max_side));
    input.set_clipboard_shortcuts(false);
    input
}

fn is_crash_key(event: &egui::Event) -> bool {
    matches!(event, egui::Event::Key { key: egui::Key::F10, pressed: true, .. })
}
