//! The F3 profiler. It docks beside the game, which gets the rest of the window.

mod history;
mod panel;
#[cfg(test)]
mod tests;

use egui::{Event, Key, LayerId, Order, Painter, PointerButton, Pos2, RawInput, Rect, Ui};

use self::history::History;
use self::panel::{Command, Panel};
use crate::app::context::AppContext;
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::Result;
use crate::gpu::timers::{TimeSource, Timers};
use crate::platform::clock;
use crate::platform::storage::unique_stem;
use crate::render::{AwakeTiles, Graphics};
use crate::ui::{self, i18n::tr};

/// The ticks of a single step: one frame at 60 frames a second.
const TICKS_PER_STEP: u32 = 2;

/// Docking resizes the game, so the first frames are slow and say nothing about the others.
const SETTLING_FRAMES: u32 = 2;

/// Exists while it is shown, and only then are passes timed.
pub(super) struct Overlay {
    pub tiles: AwakeTiles,
    /// Whether the last frame tinted any. Only a classic field has them.
    pub shows_tiles: bool,
    history: History,
    timers: Timers,
    /// While frozen, the game gets no time and the history stands still.
    is_frozen: bool,
    /// Frames still to be left out of the history.
    settling_frames: u32,
    /// What the user asked for in the last frame.
    command: Option<Command>,
    /// Where the dock was clicked in this frame.
    click: Option<Pos2>,
}

impl Drop for Overlay {
    fn drop(&mut self) {
        self.timers.stop();
    }
}

/// The pixels, from the top left of a window of `size`, that are left for the game.
pub(super) fn game_size(overlay: &Option<Overlay>, [width, height]: [u32; 2]) -> [u32; 2] {
    match overlay {
        None => [width, height],
        Some(_) if width >= height => [width - (width / 4).min(height * 4 / 9), height],
        Some(_) => [width, height - (height / 4).min(width * 4 / 9)],
    }
}

/// Call before each frame of a window of `size`. It keeps the dock's area and its clicks from the game,
/// and returns the ticks and seconds that the game is to run.
pub(super) fn begin_frame(
    overlay: &mut Option<Overlay>,
    input: &mut RawInput,
    size: [u32; 2],
    time: (u32, f64),
    app: &mut AppContext,
) -> (u32, f64) {
    let window = input.screen_rect.unwrap_or(Rect::ZERO);
    let [width, height] = game_size(overlay, size);
    let right = window.width() * (1.0 - width as f32 / size[0] as f32);
    let bottom = window.height() * (1.0 - height as f32 / size[1] as f32);
    input.safe_area_insets =
        Some(egui::SafeAreaInsets(egui::epaint::MarginF32 { right, bottom, left: 0.0, top: 0.0 }));
    let Some(overlay) = overlay else { return time };

    let game = Rect::from_min_max(window.min, window.max - egui::vec2(right, bottom));
    input.events.retain(|event| match *event {
        Event::PointerButton { pos, button, pressed: true, .. } if !game.contains(pos) => {
            overlay.click = (button == PointerButton::Primary).then_some(pos);
            false
        }
        _ => true,
    });
    let command = overlay.command.take();
    match command {
        Some(Command::Freeze) => overlay.is_frozen ^= true,
        Some(Command::Step) => overlay.is_frozen = true,
        Some(Command::SaveTrace) => overlay.save_trace(app).unwrap_or_else(|problem| app.report(&problem)),
        None => {}
    }
    let is_step = command == Some(Command::Step);
    let is_recorded = is_step || (!overlay.is_frozen && overlay.settling_frames == 0);
    overlay.settling_frames = overlay.settling_frames.saturating_sub(1);
    overlay.history.begin_frame(clock::now(), is_recorded);
    match (is_step, overlay.is_frozen) {
        (true, _) => (TICKS_PER_STEP, f64::from(TICKS_PER_STEP) / f64::from(TICKS_PER_SECOND)),
        (false, true) => (0, 0.0),
        (false, false) => time,
    }
}

impl Overlay {
    pub fn open(graphics: &Graphics) -> Self {
        let gpu = &graphics.gpu;
        gpu.timers.start(&gpu.device, TimeSource::Gpu);
        Self {
            tiles: AwakeTiles::new(graphics),
            shows_tiles: false,
            history: History::default(),
            timers: gpu.timers.clone(),
            is_frozen: false,
            settling_frames: SETTLING_FRAMES,
            command: None,
            click: None,
        }
    }

    pub fn toggle_on_key(overlay: &mut Option<Self>, ui: &Ui, graphics: &Graphics) {
        if ui::pressed(ui, &[Key::F3]) {
            *overlay = overlay.take().is_none().then(|| Self::open(graphics));
            ui.ctx().request_repaint();
        }
    }

    /// Call after the screen's own update.
    pub fn update(&mut self, ui: &Ui, graphics: &Graphics) {
        let gpu = &graphics.gpu;
        self.history.end_update(clock::now());
        while let Some(passes) = gpu.timers.finished_frame(&gpu.queue) {
            self.history.add_passes(passes);
        }
        let clock = match gpu.timers.source() {
            // Software OpenGL draws later, outside any pass.
            TimeSource::Gpu if gpu.is_software() && gpu.adapter.get_info().backend == wgpu::Backend::Gl => {
                tr!("profiler-clock-gl")
            }
            TimeSource::Gpu => tr!("profiler-clock-gpu"),
            TimeSource::Cpu => tr!("profiler-clock-cpu"),
        };
        let (window, game) = (ui.ctx().viewport_rect(), ui.ctx().content_rect());
        let dock = match game.right() < window.right() {
            true => window.with_min_x(game.right()),
            false => window.with_min_y(game.bottom()),
        };
        let panel = Panel {
            painter: Painter::new(
                ui.ctx().clone(),
                LayerId::new(Order::Debug, ui.scope_id().with("profiler")),
                dock,
            ),
            history: &self.history,
            adapter: gpu.name(),
            clock,
            is_frozen: self.is_frozen,
            shows_tiles: std::mem::take(&mut self.shows_tiles),
        };
        // In the frame in which it opens, the game still fills the window.
        let buttons = if dock.is_positive() {
            panel.paint(dock, ui.input(|input| input.pointer.hover_pos()))
        } else {
            Vec::new()
        };
        let click = self.click.take();
        let clicked = buttons.into_iter().find(|(_, place)| click.is_some_and(|click| place.contains(click)));
        let pressed = Command::ALL.into_iter().find(|command| ui::pressed(ui, &[command.key()]));
        self.command = pressed.or(clicked.map(|(command, _)| command));
        if !self.is_frozen || self.command.is_some() || self.history.awaits_passes() {
            ui.ctx().request_repaint();
        }
    }

    fn save_trace(&self, app: &mut AppContext) -> Result<()> {
        let name = format!("traces/{}.json", unique_stem());
        let trace = self.history.trace(self.timers.source()).into_json();
        let file = app.storage.export(&name, trace.to_string().as_bytes())?;
        app.notices.push(tr!("saved-file", file = file));
        Ok(())
    }
}
