//! A menu on a panel, with a heading above it and a note on the selected row below.

use egui::{Color32, Key, Rect, Ui, vec2};

use super::menu::{Menu, Row, StepDirection};
use super::theme::{CREAM, FAINT, body, display};
use super::{keys, paint};

const MARGIN: f32 = 24.0;
const HEADING: f32 = 74.0;
const LINE: f32 = 20.0;

pub(crate) struct Page {
    pub heading: String,
    pub colour: Color32,
    /// A paragraph between the heading and the rows.
    pub text: String,
}

impl Page {
    pub fn new(heading: String) -> Self {
        Self { heading, colour: CREAM, text: String::new() }
    }

    /// The usual area for a page, in the middle of the window.
    pub fn room(ui: &Ui) -> Rect {
        let screen = ui.ctx().content_rect();
        Rect::from_center_size(screen.center(), vec2(470.0, screen.height())).intersect(screen.shrink(16.0))
    }

    /// Shows the page as wide as `area`, centred in it, and no taller than it needs. Esc chooses `back`.
    pub fn show<Choice: Clone>(
        &self,
        ui: &Ui,
        area: Rect,
        menu: &mut Menu,
        rows: &[Row<Choice>],
        back: Choice,
    ) -> Option<(Choice, StepDirection)> {
        let (painter, width) = (ui.painter(), area.width() - 2.0 * MARGIN);
        let height_of = |text: &str| match text {
            "" => 0.0,
            _ => painter.layout(text.to_owned(), body(16.0), CREAM, width).size().y + 14.0,
        };
        let text_height = height_of(&self.text);
        // The height is the same for every row, so that nothing moves under the pointer.
        let about_height = rows.iter().map(|row| height_of(&row.about)).fold(0.0, f32::max).min(6.0 * LINE);
        let around = HEADING + text_height + about_height + MARGIN;
        let fitting =
            (1..=rows.len()).rfind(|&count| around + Menu::height(count) <= area.height()).unwrap_or(1);
        let panel = Rect::from_center_size(area.center(), vec2(area.width(), around + Menu::height(fitting)));

        paint::panel(painter, panel, 20.0);
        paint::fitted(
            painter,
            panel.shrink2(vec2(MARGIN, 0.0)).with_max_y(panel.top() + HEADING),
            &self.heading,
            display(40.0),
            self.colour,
        );
        paint::paragraph(
            painter,
            panel.center_top() + vec2(0.0, HEADING - 4.0),
            width,
            &self.text,
            body(16.0),
            CREAM,
        );
        let list = Rect::from_min_size(
            panel.min + vec2(MARGIN, HEADING + text_height),
            vec2(width, Menu::height(fitting)),
        );
        let chosen = menu.show(ui, list, rows);
        let about = &rows[menu.selected].about;
        paint::paragraph(
            &painter.with_clip_rect(panel.shrink(6.0)),
            list.center_bottom() + vec2(0.0, 18.0),
            width,
            about,
            body(16.0),
            FAINT,
        );
        chosen.or(keys::pressed(ui, &[Key::Escape]).then_some((back, StepDirection::Next)))
    }
}
