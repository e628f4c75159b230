//! What the screen shows on the field and round it.

use egui::{Stroke, vec2};

use super::panels::{self, Progress};
use super::sketch::Tool;
use super::{BuildScreen, Hint};
use crate::app::context::AppContext;
use crate::app::screen::Frame;
use crate::games::bingo::build::picture::colour;
use crate::games::bingo::build::rules::{Ending, Mark, Run};
use crate::games::bingo::build::text;
use crate::games::bingo::build::view::{Buttons, overlay};
use crate::games::bingo::view::Layout;
use crate::sand::materials::Cell;
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::paint;
use crate::ui::theme::{ALARM, BRASS, CREAM, OASIS_LIGHT, body};

impl BuildScreen {
    pub(super) fn paint_field(&self, ui: &egui::Ui) {
        let field = self.glass.placement;
        let painter = &ui.painter().with_clip_rect(field.rect());
        overlay::grid(painter, field, self.puzzle.closed, self.run.is_some());
        overlay::goals(painter, field, &self.puzzle, self.run.as_ref().map(Run::standings));
        let pointed = self.pointer.at.filter(|&at| field.rect().contains(at) && self.pause_menu.is_none());
        if let Some(at) = pointed.filter(|_| !self.sketch.is_dragging()) {
            let [x, y] = Mark::clamped(field.pixel_at(at)).map(|along| along as u32);
            let cell = self.run.as_ref().map_or(&*self.puzzle.scene, Run::field).get(x, y);
            if cell != Cell::EMPTY {
                overlay::name_tag(painter, field, at, cell);
            }
        }
        if let Some(run) = &self.run {
            return overlay::lines(painter, field, &run.lines());
        }
        self.trail.paint(painter, field);
        for mark in self.puzzle.solution.marks.iter().filter(|_| self.hint == Hint::Solution) {
            overlay::ghost(
                painter,
                field,
                mark,
                colour(mark.cell).lerp_to_gamma(CREAM, 0.2).gamma_multiply(0.4),
            );
        }
        let Some(pixel) = pointed.map(|at| field.pixel_at(at)) else { return };
        match (self.sketch.tool, self.sketch.mark_at(pixel)) {
            (Tool::Line | Tool::Pen, _) => {
                let cell = self.sketch.cell(&self.puzzle, self.sketch.supply);
                let radius = (Mark::radius_for(cell) as f32 + 0.5) * field.scale();
                painter.circle_stroke(field.middle_of(pixel), radius, Stroke::new(1.5, CREAM));
                overlay::arrow(painter, field.middle_of(pixel), radius, cell, CREAM);
            }
            (tool, Some(index)) => {
                let tint = if tool == Tool::Erase { ALARM } else { CREAM };
                overlay::ghost(painter, field, &self.sketch.drawing().marks[index], tint.gamma_multiply(0.4));
            }
            (_, None) => {}
        }
    }

    /// The line under the field: why the run was lost, the hint, or what to do.
    fn status(&self, app: &AppContext) -> Option<(String, egui::Color32)> {
        let key = |action| app.user_data.settings.keys.key(action).name().to_owned();
        let in_hand = self.sketch.cell(&self.puzzle, self.sketch.supply);
        let words = match self.run.as_ref().map(|run| (run.ending(), run.is_reached())) {
            Some((Some(Ending::Won), _)) => return None,
            Some((Some(ending), _)) => {
                return Some((tr!("build-lost", cause = text::ending(&self.puzzle, ending)), ALARM));
            }
            Some((None, true)) => tr!("build-help-hold", key = key(Action::Skip)),
            Some((None, false)) => tr!("build-help-running", key = key(Action::Skip)),
            None if self.sketch.has_run_out => return Some((tr!("build-help-run-out"), ALARM)),
            None if self.hint != Hint::None && !self.puzzle.idea().is_empty() => {
                return Some((self.puzzle.idea(), OASIS_LIGHT));
            }
            None => match self.sketch.tool {
                Tool::Move => tr!("build-help-move"),
                Tool::Erase => tr!("build-help-erase"),
                _ if self.pointer.is_steered() => {
                    tr!("build-help-keys", draw = key(Action::Pour), run = key(Action::Skip))
                }
                _ if in_hand.facing().is_some() => tr!("build-help-turn"),
                _ => tr!("build-help-draw", key = key(Action::Pour)),
            },
        };
        Some((words, CREAM))
    }

    pub(super) fn paint_panels(&mut self, frame: &Frame<'_>, layout: &Layout) {
        let (ui, puzzle) = (frame.ui, &self.puzzle);
        paint::pill(
            ui.painter(),
            layout.score_bar.center(),
            layout.hint_width,
            &puzzle.about(),
            body(17.0),
            BRASS,
        );
        let mut rooms = layout.panels;
        if let Some((words, tint)) = self.status(frame.app) {
            let at = layout.hint + vec2(0.0, if layout.is_wide { -2.0 } else { 4.0 });
            paint::pill(ui.painter(), at, layout.hint_width, &words, body(15.0), tint);
        }
        for room in rooms.iter_mut().filter(|_| !layout.is_wide) {
            room.min.y = layout.hint.y + 28.0;
        }
        let mut buttons = Buttons::new(ui, self.pointer.at.filter(|_| self.pause_menu.is_none()));
        if layout.is_wide || self.victory.is_none() {
            panels::supplies(&mut buttons, rooms[0], puzzle, &self.sketch);
        }
        if self.victory.is_none() {
            let label = |hint| if hint == Hint::Idea { tr!("hint") } else { tr!("build-show-solution") };
            let progress = Progress {
                run: self.run.as_ref(),
                is_hurried: self.is_hurried,
                pixels: self.sketch.layer().total(),
                hint: self.next_hint().map(label),
            };
            panels::goals(&mut buttons, rooms[1], puzzle, &progress);
        }
        self.buttons = buttons.into_places();
    }
}
