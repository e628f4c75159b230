//! Runs a game's real screen with no window, for tests.

use std::time::Duration;

use egui::{Event, Key, RawInput, Rect, vec2};

use super::{ArcadeScreen, Game};
use crate::app::context::AppContext;
use crate::app::screen::{Frame, Screen, Transition};
use crate::base::clock::TickClock;
use crate::render::{Graphics, Offscreen};
use crate::ui::input::GamepadInput;
use crate::ui::theme;

pub(crate) struct TestHarness<S> {
    pub screen: S,
    pub app: AppContext,
    pub pad: GamepadInput,
    pub graphics: Graphics,
    /// Whether the latest frame asked for another at once, and whether it asked for one at all.
    pub wants_frames: bool,
    pub is_awake: bool,
    /// The text that was copied last.
    pub clipboard: String,
    context: egui::Context,
    _gpu: std::sync::MutexGuard<'static, crate::gpu::Gpu>,
}

pub(crate) fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Default::default() }
}

impl<G: Game> TestHarness<ArcadeScreen<G>> {
    /// An action game, in play from `start`.
    pub fn new(start: G::Start) -> Self {
        Self::with(|graphics, _| ArcadeScreen::new(graphics, start, Some(1), true).unwrap())
    }
}

pub(crate) type ArcadeHarness<G> = TestHarness<ArcadeScreen<G>>;

impl<S: Screen> TestHarness<S> {
    pub fn with(open: impl FnOnce(&Graphics, &mut AppContext) -> S) -> Self {
        let (gpu, mut app) = (crate::gpu::for_tests(), AppContext::headless().unwrap());
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        Self {
            screen: open(&graphics, &mut app),
            app,
            pad: GamepadInput::default(),
            graphics,
            wants_frames: false,
            is_awake: false,
            clipboard: String::new(),
            context: theme::new_context(),
            _gpu: gpu,
        }
    }

    pub fn frame(&mut self, ticks: u32, events: Vec<Event>) -> Transition {
        self.timed_frame(ticks, f64::from(ticks) / 120.0, events)
    }

    pub fn timed_frame(&mut self, ticks: u32, seconds: f64, events: Vec<Event>) -> Transition {
        let time = Some(self.context.input(|input| input.time) + seconds);
        let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, vec2(1280.0, 720.0)));
        let (Self { screen, app, pad, graphics, context, .. }, mut flow) = (&mut *self, Transition::Stay);
        let mut output = context.run_ui(RawInput { screen_rect, time, events, ..Default::default() }, |ui| {
            flow = screen.update(&mut Frame { graphics, ui, pad, app, ticks, seconds }).unwrap();
        });
        self.screen.save_work(&mut self.app, false);
        output.textures_delta.clear();
        self.wants_frames = output.viewport_output.values().any(|viewport| viewport.repaint_delay.is_zero());
        self.is_awake =
            output.viewport_output.values().any(|viewport| viewport.repaint_delay < Duration::MAX);
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        self.graphics.gpu.check().unwrap();
        flow
    }

    /// Sends one entry of `script` every 60 ticks, in frames of the given rate.
    pub fn play_at(&mut self, frames_per_second: u32, script: &[Vec<Event>]) {
        let frame_time = Duration::from_nanos(1_000_000_000u64.div_ceil(frames_per_second.into()));
        let mut clock = TickClock::default();
        for events in script {
            let (mut events, mut ticks_left) = (events.clone(), 60);
            while ticks_left > 0 {
                let ticks = clock.advance(frame_time).min(ticks_left);
                self.timed_frame(ticks, frame_time.as_secs_f64(), std::mem::take(&mut events));
                ticks_left -= ticks;
            }
        }
    }
}
