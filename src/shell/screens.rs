//! Runs the current screen and the fade to the next, and adds the notices and the sound.

use std::time::Duration;

use egui::{Color32, CursorIcon, LayerId, Order};

use super::fade::Fade;
use super::leaving::Leaving;
use super::links;
use super::notices::Notices;
use super::title::{Title, Topic};
use crate::app::audio::{Cue, DeviceChange};
use crate::app::context::AppContext;
use crate::app::keeper::POLL_PERIOD;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::console;
use crate::base::error::Result;
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::input::{Action, GamepadInput};
use crate::ui::{self, fields};

/// It is itself a [`Screen`], which only ever returns [`Transition::Stay`] or [`Transition::Quit`].
pub(super) struct Screens {
    current: Box<dyn Screen>,
    /// It comes before the fade.
    leaving: Option<Leaving>,
    /// The player has left work unsaved, and is not asked again before the program's end.
    accepts_unsaved: bool,
    fade: Fade<Transition>,
    notices: Notices,
}

impl Screens {
    pub fn new(first: Box<dyn Screen>) -> Self {
        Self {
            current: first,
            leaving: None,
            accepts_unsaved: false,
            fade: Fade::Clear,
            notices: Notices::default(),
        }
    }

    /// Takes the place of the start's notice, with no fade.
    pub fn begin_with(&mut self, first: Box<dyn Screen>) {
        self.current = first;
    }

    /// The player has closed the window.
    pub fn ask_to_quit(&mut self, app: &mut AppContext) {
        if !self.leaving.as_ref().is_some_and(Leaving::is_quitting) {
            self.leaving = Some(Leaving::new(Transition::Quit, app));
        }
    }

    pub fn may_quit(&self) -> bool {
        self.leaving.as_ref().is_some_and(|leaving| leaving.is_quitting() && leaving.is_allowed())
    }

    pub fn is_asking(&self) -> bool {
        self.leaving.as_ref().is_some_and(Leaving::is_asking)
    }

    /// Moves all saving on. It needs no frame, so it goes on in a hidden window. Returns when to call again.
    pub fn keep_work(&mut self, app: &mut AppContext) -> Option<Duration> {
        let is_handed_over = self.current.save_work(app, self.leaving.is_some());
        let wait = app.keep_work();
        self.accepts_unsaved &= app.keeper.unsaved().next().is_some();
        if let Some(leaving) = self.leaving.as_mut().filter(|_| is_handed_over && app.keeper.has_tried_all())
        {
            leaving.decide(app, leaving.is_quitting() || !self.accepts_unsaved);
        }
        if is_handed_over { wait } else { Some(POLL_PERIOD) }
    }

    /// Saves as if the program were about to end, which a page may at any moment. Returns whether all has been tried.
    #[cfg(target_family = "wasm")]
    pub fn save_at_once(&mut self, app: &mut AppContext) -> bool {
        let is_handed_over = self.current.save_work(app, true);
        app.keep_work();
        is_handed_over && app.keeper.has_tried_all()
    }

    /// A screen that is being left is still drawn, but gets neither input nor time.
    fn update_current_idly(&mut self, frame: &mut Frame<'_>) -> Result<()> {
        let mut ui = fields::child(frame.ui, "left behind", frame.ui.max_rect());
        ui.disable();
        ui.set_opacity(1.0);
        let events = ui.input_mut(|input| std::mem::take(&mut input.events));
        let pad = &GamepadInput::default();
        let outcome = self.current.update(&mut Frame { ticks: 0, pad, ui: &ui, app: frame.app, ..*frame });
        ui.input_mut(|input| input.events = events);
        outcome.map(drop)
    }

    fn go_on_leaving(&mut self, frame: &mut Frame<'_>) {
        if let Some(leaving) = &mut self.leaving {
            leaving.show_question(frame.ui, frame.app);
        }
        self.leaving.take_if(|leaving| leaving.is_cancelled());
        self.keep_work(frame.app);
        if let Some(leaving) = self.leaving.take_if(|leaving| leaving.is_allowed() && self.fade.is_clear()) {
            self.accepts_unsaved = frame.app.keeper.unsaved().next().is_some();
            self.fade.request(leaving.to);
        }
        if self.leaving.as_ref().is_some_and(|leaving| !leaving.is_asking()) {
            frame.ui.ctx().request_repaint();
        }
    }

    /// Leaves the current screen for the one that `flow` names. Returns false if the player has quit.
    fn change(&mut self, flow: Transition, frame: &mut Frame<'_>) -> Result<bool> {
        self.current.leave(frame.app);
        frame.app.save();
        let next = match flow {
            Transition::Open(open) => open(frame.graphics, frame.app),
            Transition::Title => {
                Title::new(frame.graphics, frame.app, Topic::Menu).map(|title| Box::new(title) as _)
            }
            Transition::Stay | Transition::Quit => return Ok(false),
        };
        frame.graphics.gpu.check()?;
        // A screen that cannot be opened leaves the player where they were.
        match next {
            Ok(next) => self.current = next,
            Err(problem) => frame.app.notices.push(problem.to_string()),
        }
        Ok(true)
    }
}

/// Handles the mute key, plays the menus' sounds, and tells the player what has become of the sound device.
fn update_sound(frame: &mut Frame<'_>) {
    let is_typing = frame.ui.ctx().egui_wants_keyboard_input();
    let toggles_mute = frame.asks_for(Action::Mute) && !is_typing;
    let app = &mut *frame.app;
    if toggles_mute {
        app.user_data.settings.mute ^= true;
        let notices = [tr!("sound-on"), tr!("sound-off")];
        app.notices.retain(|notice| !notices.contains(notice));
        app.notices.push(notices[usize::from(app.user_data.settings.mute)].clone());
        app.save();
    }
    if let Some(is_choice) = ui::sounds::take(frame.ui.ctx()) {
        app.sound.play(if is_choice { Cue::Choose } else { Cue::Tick });
    }
    let settings = &app.user_data.settings;
    let master = if settings.mute { 0.0 } else { settings.volume as f32 / 100.0 };
    match app.sound.end_frame(master, settings.music as f32 / 100.0) {
        Some(DeviceChange::Missing(cause)) => console::notice(format_args!(
            "note: playing without sound, because no device could be opened: {cause}"
        )),
        Some(DeviceChange::Lost) => app.notices.push(tr!("sound-device-lost")),
        Some(DeviceChange::Found) => app.notices.push(tr!("sound-device-found")),
        None => {}
    }
}

impl Screen for Screens {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let ui = frame.ui;
        frame.app.choose_language();
        if let Some(flow) = self.fade.advance(frame.seconds)
            && !self.change(flow, frame)?
        {
            return Ok(Transition::Quit);
        }
        if self.leaving.is_some() || matches!(self.fade, Fade::Out(..) | Fade::Covered) {
            self.update_current_idly(frame)?;
        } else {
            let link = self
                .fade
                .is_clear()
                .then(|| links::take_pasted(frame, self.current.has_own_paste()))
                .flatten();
            let flow = self.current.update(frame)?;
            let flow = link.unwrap_or(flow);
            if !matches!(flow, Transition::Stay) && self.fade.is_clear() {
                self.leaving = Some(Leaving::new(flow, frame.app));
            }
        }
        self.go_on_leaving(frame);
        links::copy_shared(frame);
        update_sound(frame);

        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.scope_id().with("cover")));
        if !self.fade.is_clear() {
            painter.rect_filled(
                ui.ctx().content_rect(),
                0.0,
                Color32::from_black_alpha((self.fade.opacity() * 255.0) as u8),
            );
            ui.ctx().request_repaint();
        }
        let unsaved = frame.app.unsaved().filter(|_| !self.is_asking());
        let sign =
            unsaved.map(|unsaved| tr!("unsaved-sign", cause = ui::capitalised(&unsaved.problem.to_string())));
        self.notices.show(&painter, sign, &mut frame.app.notices);
        if (!self.current.shows_cursor() && !self.is_asking()) || self.captures_cursor() {
            ui.ctx().set_cursor_icon(CursorIcon::None);
        }
        Ok(Transition::Stay)
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.current.take_scene()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.current.custom_pass()
    }

    fn captures_cursor(&self) -> bool {
        self.current.captures_cursor() && !self.is_asking()
    }

    fn renew(&mut self, graphics: &Graphics, app: &mut AppContext) -> Result<()> {
        // The new egui context starts its clock again.
        self.notices = Notices::default();
        self.current.renew(graphics, app)
    }

    fn can_be_enlarged(&self) -> bool {
        self.current.can_be_enlarged()
    }

    fn leave(&mut self, app: &mut AppContext) {
        self.current.leave(app);
        app.finish_saves();
        for unsaved in app.keeper.unsaved() {
            console::notice(format_args!("note: work was left unsaved: {}", unsaved.problem));
        }
    }
}
