//! The present screen, the fade to the next, and what goes on over all of them.

use egui::{Align2, Color32, CursorIcon, LayerId, Order, Painter, Ui, vec2};

use super::fade::Fade;
use super::title::{Title, Topic};
use crate::app::audio::Cue;
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Flow, Frame, Screen};
use crate::base::error::Result;
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::input::{Action, Pad};
use crate::ui::theme::{CREAM, body};
use crate::ui::{self, paint};

/// A screen itself, whose flow is only ever to stay or to quit.
pub(super) struct Screens {
    current: Box<dyn Screen>,
    fade: Fade<Flow>,
    /// When the oldest notice was first shown.
    notice_since: Option<f64>,
}

impl Screens {
    pub fn new(first: Box<dyn Screen>) -> Self {
        Self { current: first, fade: Fade::Covered, notice_since: None }
    }

    /// Returns whether to go on.
    fn change(&mut self, flow: Flow, frame: &mut Frame<'_>) -> Result<bool> {
        self.leave(frame.app);
        let next = match flow {
            Flow::Open(open) => open(frame.graphics, frame.app),
            Flow::Title => {
                Title::new(frame.graphics, frame.app, Topic::Menu).map(|title| Box::new(title) as _)
            }
            Flow::Stay | Flow::Quit => return Ok(false),
        };
        frame.graphics.gpu.check()?;
        // A screen that cannot be opened leaves the player where they were.
        match next {
            Ok(next) => self.current = next,
            Err(problem) => frame.app.notices.push(problem.to_string()),
        }
        Ok(true)
    }

    fn show_notice(&mut self, ui: &Ui, painter: &Painter, notices: &mut Vec<String>) {
        let (now, screen) = (ui.input(|input| input.time), ui.ctx().content_rect());
        let Some(text) = notices.first() else { return };
        let seconds_left =
            2.0 + text.chars().count() as f64 / 25.0 - (now - *self.notice_since.get_or_insert(now));
        let words = painter.layout(text.clone(), body(16.0), CREAM, (screen.width() - 80.0).min(720.0));
        let place = Align2::CENTER_TOP.anchor_size(screen.center_top() + vec2(0.0, 24.0), words.size());
        paint::panel(painter, place.expand(12.0), 12.0);
        painter.galley(place.min, words, CREAM);
        ui.ctx().request_repaint_after_secs(seconds_left.max(0.0) as f32);
        if seconds_left <= 0.0 {
            notices.remove(0);
            self.notice_since = None;
        }
    }
}

fn make_sound(frame: &mut Frame<'_>) {
    let is_typing = frame.ui.ctx().egui_wants_keyboard_input();
    if frame.asks_for(Action::Mute) && !is_typing {
        frame.app.profile.settings.mute ^= true;
        frame.app.notices.push(if frame.app.profile.settings.mute {
            tr!("sound-off")
        } else {
            tr!("sound-on")
        });
        frame.app.save();
    }
    let app = &mut *frame.app;
    if let Some(is_choice) = ui::sounds::take(frame.ui.ctx()) {
        app.sound.play(if is_choice { Cue::Choose } else { Cue::Tick });
    }
    let settings = &app.profile.settings;
    let master = if settings.mute { 0.0 } else { settings.volume as f32 / 100.0 };
    if let Some(cause) = app.sound.end_frame(master, settings.music as f32 / 100.0) {
        crate::base::console::notice(format_args!(
            "note: playing without sound, because no device could be opened: {cause}"
        ));
    }
}

impl Screen for Screens {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Flow> {
        let ui = frame.ui;
        frame.app.profile.settings.language.unwrap_or(frame.app.system_language).choose();
        if let Some(flow) = self.fade.advance(frame.seconds)
            && !self.change(flow, frame)?
        {
            return Ok(Flow::Quit);
        }
        let is_leaving = matches!(self.fade, Fade::Out(..) | Fade::Covered);
        let flow = if is_leaving {
            ui.input_mut(|input| input.events.retain(|event| matches!(event, egui::Event::PointerMoved(_))));
            self.current.update(&mut Frame { ticks: 0, pad: &Pad::default(), app: frame.app, ..*frame })?
        } else {
            self.current.update(frame)?
        };
        if !matches!(flow, Flow::Stay) {
            self.fade.request(flow);
        }
        make_sound(frame);

        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.scope_id().with("cover")));
        if !self.fade.is_clear() {
            painter.rect_filled(
                ui.ctx().content_rect(),
                0.0,
                Color32::from_black_alpha((self.fade.opacity() * 255.0) as u8),
            );
            ui.ctx().request_repaint();
        }
        self.show_notice(ui, &painter, &mut frame.app.notices);
        if !self.current.shows_cursor() || self.captures_cursor() {
            ui.ctx().set_cursor_icon(CursorIcon::None);
        }
        Ok(Flow::Stay)
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.current.take_scene()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.current.custom_pass()
    }

    fn captures_cursor(&self) -> bool {
        self.current.captures_cursor()
    }

    fn renew(&mut self, graphics: &Graphics, app: &mut AppContext) -> Result<()> {
        self.notice_since = None;
        app.notices.insert(0, tr!("device-renewed"));
        self.current.renew(graphics, app)
    }

    fn can_be_enlarged(&self) -> bool {
        self.current.can_be_enlarged()
    }

    fn leave(&mut self, app: &mut AppContext) {
        self.current.leave(app);
        app.save();
    }
}
