//! The event loop of a page. winit's callbacks may not wait, so they only pass their events to the game's thread.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::error::OsError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

use crate::app::keeper::POLL_PERIOD;
use crate::base::error::{Error, Result};
use crate::base::store::text::cannot_read;
use crate::platform::js;
use crate::platform::page::{self, PageEvent};
use crate::platform::storage::files;
use crate::platform::thread::{self, Receiver, Sender};
use crate::shell::gamepads::{self, GamepadEvent};
use crate::shell::placement::Placement;
use crate::shell::saving::keep_work;
use crate::shell::window::{GameWindow, WindowOptions};
use crate::ui;

enum Message {
    Window(WindowEvent),
    MouseMotion(egui::Vec2),
    Gamepad(usize, GamepadEvent),
    Page(PageEvent),
}

struct Forwarder {
    /// Taken when the window has been made.
    created: Option<Sender<std::result::Result<Window, OsError>>>,
    messages: Sender<Message>,
}

impl ApplicationHandler for Forwarder {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(created) = self.created.take() {
            let attributes = Window::default_attributes().with_canvas(Some(js::canvas()));
            let _ = created.send(event_loop.create_window(attributes));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let _ = self.messages.send(Message::Window(event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            let _ = self.messages.send(Message::MouseMotion(egui::vec2(x as f32, y as f32)));
        }
    }
}

fn cannot_open(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot use the page's canvas: {cause}."))
}

/// Runs the game until the player quits.
pub(crate) fn run(mut options: WindowOptions) -> Result<()> {
    let ((messages, inbox), (created, canvas)) = (thread::channel(), thread::channel());
    let (for_gamepads, for_page) = (messages.clone(), messages.clone());
    gamepads::listen(move |id, event| for_gamepads.send(Message::Gamepad(id, event)).is_ok());
    page::listen(move |event| drop(for_page.send(Message::Page(event))));
    EventLoop::new().map_err(cannot_open)?.spawn_app(Forwarder { created: Some(created), messages });
    let canvas = Arc::new(canvas.recv().map_err(cannot_open)?.map_err(cannot_open)?);
    let window =
        GameWindow::open(&mut options, None, |settings| Ok((canvas, Placement::in_a_page(settings))))?;
    Tab { window, arrivals: VecDeque::new(), is_hidden: false, is_closing: false }.run(&inbox)
}

struct Tab {
    window: GameWindow,
    /// Files and text, which wait for the first screen.
    arrivals: VecDeque<Arrival>,
    is_hidden: bool,
    /// Until all has been saved, if the player stays.
    is_closing: bool,
}

enum Arrival {
    File(PathBuf),
    Text(String),
}

impl Tab {
    fn run(mut self, inbox: &Receiver<Message>) -> Result<()> {
        loop {
            self.window.go_on_starting()?;
            self.deliver_arrivals();
            let next_save = self.save();
            if self.window.screens().0.may_quit() {
                return Ok(());
            }
            let wait = self.window.request_redraw_if_due().into_iter().chain(next_save).min();
            // A browser's timers have no finer steps, and with no wait at all nothing else would run.
            let wait = wait.map_or(Duration::MAX, |wait| wait.max(Duration::from_millis(1)));
            let first = inbox.recv_timeout(wait).ok();
            let mut is_frame_due = false;
            for message in first.into_iter().chain(std::iter::from_fn(|| inbox.try_recv().ok())) {
                is_frame_due |= matches!(message, Message::Window(WindowEvent::RedrawRequested));
                self.receive(message);
            }
            if is_frame_due && !self.window.redraw()? {
                return Ok(());
            }
        }
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Window(WindowEvent::RedrawRequested) => {}
            Message::Window(event) => {
                if let WindowEvent::Occluded(is_hidden) = event {
                    self.is_hidden = is_hidden;
                }
                self.window.on_event(&event);
            }
            Message::MouseMotion(motion) => self.window.on_mouse_motion(motion),
            Message::Gamepad(id, event) => self.window.on_gamepad_event(id, event),
            Message::Page(PageEvent::File(path)) => self.arrivals.push_back(Arrival::File(path)),
            Message::Page(PageEvent::Text(text)) => self.arrivals.push_back(Arrival::Text(text)),
            Message::Page(PageEvent::Answered) => self.window.request_frame(),
            Message::Page(PageEvent::Unreadable { name, cause }) => {
                let problem = cannot_read(Path::new(&name), cause);
                self.window.screens().1.notices.push(ui::capitalised(&problem.to_string()));
                self.window.request_frame();
            }
            Message::Page(PageEvent::Closing) => self.is_closing = true,
        }
    }

    fn deliver_arrivals(&mut self) {
        let Some(input) = self.window.next_input().filter(|_| !self.arrivals.is_empty()) else { return };
        for arrival in self.arrivals.drain(..) {
            match arrival {
                Arrival::File(path) => input.dropped_files.push(Arc::new(HandedFile(path))),
                Arrival::Text(text) => input.events.push(egui::Event::Paste(text.replace("\r\n", "\n"))),
            }
        }
        self.window.request_frame();
    }

    /// Returns when to call again.
    fn save(&mut self) -> Option<Duration> {
        let mut wait = keep_work(&mut self.window);
        let (screens, app) = self.window.screens();
        let mut is_done = wait.is_none();
        // A phone ends a hidden tab without a word.
        if self.is_hidden || self.is_closing {
            is_done = screens.save_at_once(app);
            self.is_closing &= !is_done;
            wait = if is_done { wait } else { Some(POLL_PERIOD) };
        }
        js::set_has_unsaved_work(!is_done || app.unsaved().is_some());
        wait
    }
}

#[derive(Debug)]
struct HandedFile(PathBuf);

impl egui::DroppedFile for HandedFile {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes_async(&self) -> Pin<Box<dyn Future<Output = std::result::Result<Vec<u8>, String>> + '_>> {
        Box::pin(async { files::read(&self.0, u64::MAX).map_err(|cause| cause.to_string()) })
    }
}
