//! Drives the sandbox's real screen, with no window.

use std::path::{Path, PathBuf};
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};

use crate::app::context::AppContext;
use crate::app::screen::{Frame, Screen, Transition};
use crate::app::toolbox::Canvas;
use crate::games::Launch;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::screen::SandboxScreen;
use crate::gpu::{self, Gpu};
use crate::platform::clock;
use crate::platform::storage::Folders;
use crate::render::{Graphics, Offscreen};
use crate::sand::materials::MaterialField;
use crate::sand::materials::files::AnyField;
use crate::sand::{Field, Source};
use crate::ui::dropped_file::DroppedFile;
use crate::ui::input::{self, GamepadInput};

pub(super) const SEED: u32 = 1;

pub(super) struct TestHarness {
    pub screen: SandboxScreen,
    pub graphics: Graphics,
    pub context: egui::Context,
    pub app: AppContext,
    pub pad: GamepadInput,
    _gpu: MutexGuard<'static, Gpu>,
}

impl TestHarness {
    /// Paused, before the first step.
    pub fn new(scene: &str) -> Self {
        Self::with_data(Some(scene), None)
    }

    /// `root` holds the player's folders.
    pub fn with_data(scene: Option<&str>, root: Option<&Path>) -> Self {
        let app = root.map_or_else(AppContext::headless, |root| AppContext::open(Some(Folders::under(root))));
        Self::with_app(scene, app.unwrap())
    }

    pub fn with_app(scene: Option<&str>, mut app: AppContext) -> Self {
        let gpu = gpu::for_tests();
        // A device of its own, since a test may destroy it.
        let graphics = Graphics::new(Gpu::open(gpu.adapter.clone()).unwrap(), Offscreen::FORMAT);
        let screen = open(&graphics, &mut app, scene);
        let mut harness = Self {
            screen,
            graphics,
            context: crate::ui::theme::new_context(),
            app,
            pad: GamepadInput::default(),
            _gpu: gpu,
        };
        harness.press(Key::Space);
        harness
    }

    /// A frame, and then all that it has begun.
    pub fn frame(&mut self, input: RawInput, ticks: u32) -> Transition {
        let flow = self.hasty_frame(input, ticks);
        settle(&mut self.screen, &mut self.app);
        self.graphics.gpu.check().unwrap();
        flow
    }

    pub fn hasty_frame(&mut self, input: RawInput, ticks: u32) -> Transition {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))),
            time: Some(0.0),
            ..input
        };
        let mut flow = Transition::Stay;
        let (graphics, pad, app) = (&self.graphics, &std::mem::take(&mut self.pad), &mut self.app);
        let mut output = self.context.run_ui(input, |ui| {
            flow = self.screen.update(&mut Frame { graphics, ui, pad, app, ticks, seconds: 0.01 }).unwrap()
        });
        output.textures_delta.clear();
        flow
    }

    pub fn send(&mut self, events: Vec<Event>) -> Transition {
        self.frame(RawInput { events, ..Default::default() }, 0)
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) -> Transition {
        let flow = self.send(
            [true, false]
                .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
                .to_vec(),
        );
        let next = self.send(Vec::new());
        if matches!(flow, Transition::Stay) { next } else { flow }
    }

    pub fn press(&mut self, key: Key) -> Transition {
        self.press_with(Modifiers::NONE, key)
    }

    pub fn command(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
    }

    /// Replaces the text of the focused field.
    pub fn retype(&mut self, text: &str) {
        self.command(Key::A);
        self.send(vec![Event::Text(text.to_owned())]);
    }

    /// Between the middles of two field pixels.
    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.send(self.drag_events(from, to));
    }

    pub fn drag_events(&self, from: [f32; 2], to: [f32; 2]) -> Vec<Event> {
        let camera = &self.screen.camera;
        let [from, to] = [from, to].map(|[x, y]| camera.origin() + vec2(x + 0.5, -y - 0.5) * camera.zoom);
        stroke(from, to)
    }

    /// At a place in the window.
    pub fn click(&mut self, at: Pos2) {
        for event in [Event::PointerMoved(at), button(at, true), button(at, false)] {
            self.send(vec![event]);
        }
        self.send(Vec::new());
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.frame(RawInput { dropped_files: vec![Arc::new(DroppedFile(path))], ..Default::default() }, 0);
    }

    pub fn field(&mut self) -> Field {
        let AnyField::Sand(field) = read(&mut self.screen) else { panic!("it has left the two-bit engine") };
        field
    }

    pub fn cells(&mut self) -> MaterialField {
        read(&mut self.screen).as_materials().unwrap().into_owned()
    }

    pub fn perform(&mut self, action: Action) {
        self.screen.perform(action, &mut self.app);
        settle(&mut self.screen, &mut self.app);
    }

    /// As the program does at its end.
    pub fn close(&mut self) {
        self.screen.leave(&mut self.app);
        self.app.finish_saves();
    }

    pub fn press_pad(&mut self, action: input::Action) {
        self.pad.pressed = vec![action];
        self.send(Vec::new());
    }

    pub fn lose_device(&mut self) {
        self.graphics.gpu.device.destroy();
        self.graphics =
            Graphics::new(Gpu::open(self.graphics.gpu.adapter.clone()).unwrap(), Offscreen::FORMAT);
        self.screen.renew(&self.graphics, &mut self.app).unwrap();
    }
}

pub(super) fn open(graphics: &Graphics, app: &mut AppContext, scene: Option<&str>) -> SandboxScreen {
    let scene = scene.map(|scene| Source::parse(scene.into()).unwrap());
    SandboxScreen::new(graphics, app, &Launch { seed: Some(SEED), scene, ..Default::default() }).unwrap()
}

pub(super) fn settle(screen: &mut SandboxScreen, app: &mut AppContext) {
    while !screen.settle(app) {
        app.wait_for_saves();
        clock::sleep(Duration::from_micros(200));
    }
}

pub(super) fn read(screen: &mut SandboxScreen) -> AnyField {
    screen.simulation.request_field().wait().unwrap()
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

/// A drag between two places in the window.
pub(super) fn stroke(from: Pos2, to: Pos2) -> Vec<Event> {
    vec![button(from, true), Event::PointerMoved(to), button(to, false)]
}
