//! The event loop. It opens the window, hands it events, and closes it however the program ends.

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::crash::catch_panic;
use super::gamepads::{self, GamepadEvent};
use super::placement::{NO_WINDOW_ADVICE, Placement, cannot_open};
use super::saving::keep_work;
use super::window::{GameWindow, WindowOptions};
use crate::base::error::{Error, Result};
use crate::platform::signals;

/// What other threads send to the event loop.
enum Message {
    Gamepad(usize, GamepadEvent),
    /// A signal has asked the program to end.
    Stop,
}

struct Application {
    options: WindowOptions,
    window: Option<GameWindow>,
    outcome: Result<()>,
}

/// Runs the window until the player quits.
pub(crate) fn run(options: WindowOptions) -> Result<()> {
    let outcome = catch_panic(|| run_event_loop(options));
    #[cfg(windows)]
    outcome.as_ref().err().inspect(|error| show_if_there_is_no_console(error));
    outcome
}

fn run_event_loop(options: WindowOptions) -> Result<()> {
    if !has_display() {
        return Err(Error::new(format!(
            "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. {NO_WINDOW_ADVICE}"
        )));
    }
    let event_loop = EventLoop::with_user_event().build().map_err(cannot_open)?;
    let (for_gamepads, for_signals) = (event_loop.create_proxy(), event_loop.create_proxy());
    gamepads::listen(move |id, event| for_gamepads.send_event(Message::Gamepad(id, event)).is_ok());
    signals::on_signal(move || drop(for_signals.send_event(Message::Stop)));
    let mut application = Application { options, window: None, outcome: Ok(()) };
    let ended = event_loop.run_app(&mut application);
    application.outcome?;
    ended.map_err(|_| Error::new("the connection to the display was lost."))
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// A program that was started by a double click has no standard error, so its failure needs a message box.
#[cfg(windows)]
fn show_if_there_is_no_console(error: &Error) {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    if std::io::stderr().as_raw_handle().is_null() {
        let [text, title] = [&crate::ui::capitalised(&error.to_string()), "Sand Bingo"]
            .map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
        // SAFETY: both strings end in a zero and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}

impl Application {
    /// Dropping the window saves the game in it.
    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
        self.window = None;
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let display = Box::new(event_loop.owned_display_handle());
            let create = |settings: &mut _| Placement::create_window(event_loop, settings);
            match catch_panic(|| GameWindow::open(&mut self.options, Some(display), create)) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.end(event_loop, Err(error)),
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        match (message, &mut self.window) {
            (Message::Stop, _) => self.end(event_loop, Ok(())),
            (Message::Gamepad(id, event), Some(window)) => window.on_gamepad_event(id, event),
            (Message::Gamepad(..), None) => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(window), DeviceEvent::MouseMotion { delta: (x, y) }) = (&mut self.window, event) {
            window.on_mouse_motion(egui::vec2(x as f32, y as f32));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else { return };
        match event {
            WindowEvent::CloseRequested => {
                let (screens, app) = window.screens();
                screens.ask_to_quit(app);
            }
            WindowEvent::Destroyed => self.end(event_loop, Ok(())),
            WindowEvent::RedrawRequested => match window.redraw() {
                Ok(true) => {}
                outcome => self.end(event_loop, outcome.map(drop)),
            },
            event => window.on_event(&event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(window) = &mut self.window else { return };
        let next_save = match catch_panic(|| window.go_on_starting().map(|()| keep_work(window))) {
            Ok(wait) if !window.screens().0.may_quit() => wait,
            outcome => return self.end(event_loop, outcome.map(drop)),
        };
        let wait = window.request_redraw_if_due().into_iter().chain(next_save).min();
        event_loop.set_control_flow(wait.map_or(ControlFlow::Wait, ControlFlow::wait_duration));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}
