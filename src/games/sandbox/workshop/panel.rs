//! Where the workshop stands in the window, and how it is drawn and takes input.

use std::rc::Rc;

use egui::{Event, Key, Rect, Ui, vec2};

use super::effect::{Effect, Line, Page, line, look_of_name};
use super::{MAX_LABEL_CHARS, Question, Supplies, Workshop, cause_of, pages};
use crate::base::store::text::composed;
use crate::games::sandbox::action::Action;
use crate::ui::form::{Control, Gesture};
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, CREAM, FAINT, body, display};
use crate::ui::{self, fields, paint};

const WIDTH: f32 = 372.0;
const HEIGHT_WHEN_TALL: f32 = 400.0;
const MARGIN: f32 = 12.0;
const HEADING_HEIGHT: f32 = 46.0;
const HELP_HEIGHT: f32 = 60.0;

#[derive(Clone, Copy)]
enum TopButton {
    Back,
    Close,
    Pour,
    Undo,
}

impl TopButton {
    fn message(self) -> &'static str {
        match self {
            Self::Back => "workshop-back",
            Self::Close => "workshop-close",
            Self::Pour => "workshop-pour",
            Self::Undo => "workshop-undo",
        }
    }
}

fn panel_in(screen: Rect) -> Rect {
    let room = screen.shrink(10.0);
    match ui::is_wide(screen) {
        true => room.with_min_x(room.right() - WIDTH),
        false => room.with_min_y(room.bottom() - HEIGHT_WHEN_TALL),
    }
}

fn body_of(panel: Rect) -> Rect {
    Rect::from_min_max(panel.min + vec2(MARGIN, HEADING_HEIGHT), panel.max - vec2(MARGIN, HELP_HEIGHT))
}

impl Workshop {
    /// What is left of the window for the rest of the sandbox.
    pub fn room_beside(&self, screen: Rect) -> Rect {
        match (self.is_open, ui::is_wide(screen)) {
            (false, _) => screen,
            (true, true) => screen.with_max_x(panel_in(screen).left()),
            (true, false) => screen.with_max_y(panel_in(screen).top()),
        }
    }

    /// Whether an event is for the workshop, and not for the field and its buttons.
    pub fn takes(&self, ui: &Ui, event: &Event) -> bool {
        use Key::*;
        self.is_open
            && match event {
                Event::Key { pressed: true, .. } | Event::Text(_) | Event::Copy | Event::Paste(_)
                    if self.question.is_some() =>
                {
                    true
                }
                Event::Key { key, pressed: true, .. } => [
                    ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Escape, Tab, Home, End, PageUp,
                    PageDown,
                ]
                .contains(key),
                Event::MouseWheel { .. } => ui.rect_contains_pointer(panel_in(ui.ctx().content_rect())),
                _ => false,
            }
    }

    fn top_buttons(&self) -> &'static [TopButton] {
        match self.subject() {
            Some(_) => &[TopButton::Back, TopButton::Pour, TopButton::Undo],
            None => &[TopButton::Close, TopButton::Undo],
        }
    }

    /// The first is the row of buttons. A page whose subject has gone gives way to the list of materials.
    fn lines(&mut self, supplies: &mut Supplies<'_>) -> Vec<Line> {
        let Some(lines) = pages::lines(&self.page, &self.editor, supplies.packs, &supplies.held) else {
            self.go(Page::Materials, supplies);
            return self.lines(supplies);
        };
        let buttons = self.top_buttons();
        self.button = self.button.min(buttons.len() - 1);
        let labels = buttons.iter().map(|button| tr!(button.message())).collect();
        let top =
            line(buttons[self.button].message(), Control::Buttons(labels, self.button), |_| Effect::Nothing);
        std::iter::once(top).chain(lines).collect()
    }

    /// Takes the frame's input unless a dialog has that, and paints the panel.
    pub fn show(&mut self, ui: &Ui, has_input: bool, supplies: &mut Supplies<'_>) {
        if let Err(problem) = self.editor.follow(supplies.packs) {
            self.problem = Some(cause_of(&problem));
        }
        let panel = panel_in(ui.ctx().content_rect());
        let was_naming = matches!(self.question, Some(Question::Name { .. }));
        let mut lines = self.lines(supplies);
        for event in ui.input(|input| input.events.clone()) {
            if has_input && self.is_open && self.read(ui, &event, body_of(panel), &lines, supplies) {
                lines = self.lines(supplies);
                ui.ctx().request_repaint();
            }
        }
        paint::panel(ui.painter(), panel, 14.0);
        let (heading, help) = match &mut self.question {
            Some(Question::Material { heading, picker, .. }) => {
                (heading.clone(), picker.paint(ui, body_of(panel)))
            }
            Some(Question::Name { .. }) => {
                // The key that led here must not answer too.
                if was_naming && has_input {
                    self.ask_for_name(ui, body_of(panel), supplies);
                }
                (tr!("workshop-name"), tr!("workshop-name-about"))
            }
            None => {
                self.form.paint(ui, body_of(panel), &lines);
                let heading =
                    self.subject().map_or_else(|| tr!("workshop"), |name| look_of_name(&self.editor, name).0);
                (heading, lines[self.form.scroll.selected].about.clone())
            }
        };
        let title = panel.shrink2(vec2(MARGIN, 4.0)).with_max_y(panel.top() + HEADING_HEIGHT);
        paint::fitted(ui.painter(), title, &heading, display(26.0), CREAM);
        let (help, colour) = self.problem.as_ref().map_or((&help, FAINT), |problem| (problem, ALARM));
        let top = panel.center_bottom() - vec2(0.0, HELP_HEIGHT - 4.0);
        paint::paragraph(
            &ui.painter().with_clip_rect(panel),
            top,
            panel.width() - 2.0 * MARGIN,
            help,
            body(13.5),
            colour,
        );
    }

    /// Returns whether the event has done anything.
    fn read(
        &mut self,
        ui: &Ui,
        event: &Event,
        area: Rect,
        lines: &[Line],
        supplies: &mut Supplies<'_>,
    ) -> bool {
        match &mut self.question {
            Some(Question::Name { .. }) => return false,
            Some(Question::Material { picker, then, .. }) => {
                let Some(answer) = picker.read(ui, event, area) else { return false };
                let effect = answer.map_or(Effect::Nothing, |name| then(&name));
                self.question = None;
                self.attempt(effect, None, supplies);
                return true;
            }
            None => {}
        }
        if let Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } = event {
            self.problem = None;
            self.go_back(supplies);
            return true;
        }
        let Some((effect_of, gesture)) = self.form.read(ui, event, area, lines) else { return false };
        match self.form.scroll.selected {
            0 => self.use_top_buttons(gesture, supplies),
            index => self.attempt(effect_of(gesture), Some(&lines[index].label), supplies),
        }
        true
    }

    fn use_top_buttons(&mut self, gesture: Gesture, supplies: &mut Supplies<'_>) {
        let buttons = self.top_buttons();
        self.problem = None;
        if gesture != Gesture::Press {
            self.button = gesture.around(self.button, buttons.len());
        }
        match buttons[self.button] {
            _ if matches!(gesture, Gesture::Step(_)) => {}
            TopButton::Back | TopButton::Close => self.go_back(supplies),
            TopButton::Pour => {
                supplies.actions.extend(self.subject().cloned().map(Action::TakeOwnMaterial));
                supplies.actions.push(Action::PourSample);
            }
            TopButton::Undo => {
                self.problem = match self.editor.undo(supplies.packs) {
                    Ok(has_undone) => (!has_undone).then(|| tr!("nothing-to-undo")),
                    Err(problem) => Some(cause_of(&problem)),
                }
            }
        }
    }

    fn ask_for_name(&mut self, ui: &Ui, area: Rect, supplies: &mut Supplies<'_>) {
        let Some(Question::Name { text, then }) = &mut self.question else { return };
        let room = area.with_max_y(area.top() + 112.0);
        if fields::text_field(ui, "material's name", room.with_max_y(room.top() + 44.0), text, true) {
            self.problem = None;
        }
        let Some(is_confirmed) = fields::confirm_or_cancel(ui, room, &tr!("save")) else { return };
        let (label, then) = (composed(&text.replace(char::is_control, " ")), Rc::clone(then));
        ui.ctx().request_repaint();
        if is_confirmed && !(1..=MAX_LABEL_CHARS).contains(&label.chars().count()) {
            self.problem = Some(tr!("sandbox-name-length", most = MAX_LABEL_CHARS));
            return;
        }
        self.question = None;
        self.attempt(if is_confirmed { then(&label) } else { Effect::Nothing }, None, supplies);
    }
}
