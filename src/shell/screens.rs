//! Runs the current screen and the fade to the next, and adds the notices and the sound.

use egui::{Color32, CursorIcon, LayerId, Order};

use super::fade::Fade;
use super::notices::Notices;
use super::title::{Title, Topic};
use crate::app::audio::{Cue, DeviceChange};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::console;
use crate::base::error::Result;
use crate::render::{Graphics, RenderScene};
use crate::ui;
use crate::ui::i18n::tr;
use crate::ui::input::{Action, GamepadInput};

/// It is itself a [`Screen`], which only ever returns [`Flow::Stay`] or [`Flow::Quit`].
pub(super) struct Screens {
    current: Box<dyn Screen>,
    fade: Fade<Transition>,
    notices: Notices,
}

impl Screens {
    pub fn new(first: Box<dyn Screen>) -> Self {
        Self { current: first, fade: Fade::Clear, notices: Notices::default() }
    }

    /// Leaves the current screen for the one that `flow` names. Returns false if the player has quit.
    fn change(&mut self, flow: Transition, frame: &mut Frame<'_>) -> Result<bool> {
        self.leave(frame.app);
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
        let is_leaving = matches!(self.fade, Fade::Out(..) | Fade::Covered);
        let flow = if is_leaving {
            ui.input_mut(|input| input.events.retain(|event| matches!(event, egui::Event::PointerMoved(_))));
            self.current.update(&mut Frame {
                ticks: 0,
                pad: &GamepadInput::default(),
                app: frame.app,
                ..*frame
            })?
        } else {
            self.current.update(frame)?
        };
        if !matches!(flow, Transition::Stay) {
            self.fade.request(flow);
        }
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
        self.notices.show(&painter, &mut frame.app.notices);
        if !self.current.shows_cursor() || self.captures_cursor() {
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
        self.current.captures_cursor()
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
        app.save();
    }
}
