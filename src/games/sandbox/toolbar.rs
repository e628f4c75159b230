//! The panel of tools beside the field.

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

use super::Action;
use super::controls::Controls;
use super::simulation::Simulation;
use crate::sand::{Pixel, Schedule};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, MUD, MUD_LIGHT, OASIS, OASIS_LIGHT, STONE, body, display};
use crate::ui::{self, paint};

pub(super) const WIDTH: f32 = 216.0;
const ROW: f32 = 32.0;
const GAP: f32 = 8.0;

/// Lays rows out downward and gathers what was clicked.
struct Column<'a> {
    ui: &'a Ui,
    at: Pos2,
    width: f32,
    clicked: Option<Action>,
    hovered: Option<Action>,
}

impl Column<'_> {
    fn row<const N: usize>(&mut self, height: f32) -> [Rect; N] {
        let width = (self.width - GAP * (N - 1) as f32) / N as f32;
        let top = self.at;
        self.at.y += height + GAP;
        std::array::from_fn(|index| {
            Rect::from_min_size(top + vec2((width + GAP) * index as f32, 0.0), vec2(width, height))
        })
    }

    fn heading(&mut self, text: String) {
        self.at.y += 6.0;
        let [place] = self.row(14.0);
        self.ui.painter().text(place.left_center(), Align2::LEFT_CENTER, text, display(16.0), BRASS);
    }

    fn button(&mut self, place: Rect, label: &str, action: Action) {
        let hovered = self.offer(place, action);
        ui::button_face(self.ui.painter(), place, label, hovered);
    }

    /// Returns whether the pointer is over `place`.
    fn offer(&mut self, place: Rect, action: Action) -> bool {
        let response = ui::sense(self.ui, place);
        if response.clicked() {
            self.clicked = Some(action);
        } else if response.hovered() {
            self.hovered = Some(action);
        }
        response.hovered()
    }

    fn buttons<const N: usize>(&mut self, buttons: [(String, Action); N]) {
        for (place, (label, action)) in self.row::<N>(ROW).into_iter().zip(buttons) {
            self.button(place, &label, action);
        }
    }

    fn stepper(&mut self, value: &str, action: fn(isize) -> Action) {
        let [place] = self.row(ROW);
        paint::centred(self.ui.painter(), place.center(), value, body(16.0), CREAM);
        self.button(place.with_max_x(place.left() + 40.0), "-", action(-1));
        self.button(place.with_min_x(place.right() - 40.0), "+", action(1));
    }

    fn swatches(&mut self, chosen: Pixel) {
        let brushes = [
            (Pixel::Oasis, tr!("oasis"), OASIS, Some(OASIS_LIGHT)),
            (Pixel::Mud, tr!("mud"), MUD, Some(MUD_LIGHT)),
            (Pixel::Wall, tr!("wall"), STONE, None),
            (Pixel::Empty, tr!("erase"), INK, None),
        ];
        for (place, (pixel, label, colour, glint)) in self.row::<4>(58.0).into_iter().zip(brushes) {
            let hovered = self.offer(place, Action::Brush(pixel));
            let painter = self.ui.painter();
            let swatch = place.with_max_y(place.top() + 40.0);
            painter.rect_filled(swatch, 8.0, colour);
            if let Some(glint) = glint {
                paint::speckle(painter, swatch.shrink(3.0), glint);
            }
            let (edge, lettering) = match pixel == chosen {
                true => (Stroke::new(3.0, BRASS), BRASS),
                false => (Stroke::new(1.0, CREAM.gamma_multiply(if hovered { 1.0 } else { 0.25 })), FAINT),
            };
            painter.rect_stroke(swatch, 8.0, edge, StrokeKind::Middle);
            paint::centred(painter, swatch.center_bottom() + vec2(0.0, 11.0), label, body(13.0), lettering);
        }
    }

    fn note(&mut self, text: &str, height: f32, colour: Color32) {
        let [place] = self.row(height);
        paint::paragraph(self.ui.painter(), place.center_top(), self.width, text, body(13.0), colour);
    }
}

pub(super) fn show(ui: &Ui, panel: Rect, simulation: &Simulation, controls: &Controls) -> Option<Action> {
    paint::panel(ui.painter(), panel, 14.0);
    paint::centred(ui.painter(), panel.center_top() + vec2(0.0, 28.0), tr!("sandbox"), display(30.0), CREAM);
    let mut column = Column {
        ui,
        at: panel.min + vec2(14.0, 52.0),
        width: panel.width() - 28.0,
        clicked: None,
        hovered: None,
    };

    column.heading(tr!("brush"));
    column.swatches(controls.brush);
    column.stepper(&tr!("brush-width", width = 2 * controls.radius() + 1), Action::BrushSize);

    column.heading(tr!("time"));
    column.buttons([
        (if simulation.paused { tr!("run") } else { tr!("pause") }, Action::Pause),
        (tr!("step"), Action::Step),
    ]);
    column.stepper(&tr!("speed-of", speed = simulation.speed_label()), Action::Speed);

    column.heading(tr!("schedule"));
    let (label, note, colour) = match simulation.schedule() {
        Schedule::Bands => (tr!("bands"), tr!("bands-about"), FAINT),
        Schedule::Tiles => (tr!("tiles"), tr!("tiles-about"), MUD_LIGHT),
    };
    column.buttons([(label, Action::SwitchSchedule)]);
    column.note(&note, 14.0, colour);

    column.heading(tr!("field"));
    column.buttons([(tr!("undo"), Action::Undo), (tr!("new"), Action::AskForScene)]);
    column.buttons([(tr!("open"), Action::AskToOpen), (tr!("save"), Action::AskToSave)]);

    column.heading(tr!("view"));
    column.buttons([(tr!("show-all"), Action::Fit)]);
    let help_top = column.at;
    column.at.y = panel.bottom() - ROW - 16.0;
    column.buttons([(tr!("title-screen"), Action::AskToLeave)]);
    column.at = help_top + vec2(0.0, 8.0);
    column.note(&help(column.hovered.as_ref()), 0.0, FAINT);
    column.clicked
}

fn help(hovered: Option<&Action>) -> String {
    match hovered {
        Some(Action::Brush(_)) => tr!("help-brush"),
        Some(Action::BrushSize(_)) => tr!("help-size"),
        Some(Action::Speed(_)) => tr!("help-speed"),
        Some(Action::Pause) => tr!("help-pause"),
        Some(Action::Step) => tr!("help-step"),
        Some(Action::SwitchSchedule) => tr!("help-schedule"),
        Some(Action::Undo) => tr!("help-undo"),
        Some(Action::AskForScene) => tr!("help-new"),
        Some(Action::AskToOpen) => tr!("help-open"),
        Some(Action::AskToSave) => tr!("help-save"),
        Some(Action::Fit) => tr!("help-fit"),
        Some(Action::AskToLeave) => tr!("help-leave"),
        _ => tr!("help-mouse"),
    }
}
