//! Paints the profiler's dock.

use egui::{Align2, Color32, Key, Mesh, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::history::{History, PassRow, Series};
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, BRASS, CREAM, DARK_BRASS, FAINT, INK, OASIS, PANEL, body, display};
use crate::ui::{self, paint};

/// The dock is laid out in units, of which a column is this many wide.
const COLUMN_WIDTH: f32 = 320.0;
const MARGIN: f32 = 10.0;
/// The height of the part above the table of passes, and the most that a row of that table takes.
const SUMMARY_HEIGHT: f32 = 246.0;
const ROW_HEIGHT: f32 = 21.0;
/// The frame time at 60 frames a second, in milliseconds. Bars over twice this are red.
const SMOOTH_FRAME: f32 = 1000.0 / 60.0;
/// The tints of shaders/sand_view/field.wgsl.
const CHANGED_TILE: Color32 = Color32::from_rgb(255, 64, 115);
const AWAKE_TILE: Color32 = Color32::from_rgb(77, 255, 115);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Freeze,
    Step,
    SaveTrace,
}

impl Command {
    pub const ALL: [Self; 3] = [Self::Freeze, Self::Step, Self::SaveTrace];

    pub fn key(self) -> Key {
        [Key::F4, Key::F5, Key::F6][self as usize]
    }
}

pub(super) struct Panel<'a> {
    pub painter: Painter,
    pub history: &'a History,
    pub adapter: String,
    /// Says which clock timed the passes.
    pub clock: String,
    pub is_frozen: bool,
    pub shows_tiles: bool,
}

/// A part of the dock, in which places are given in units from its top left corner.
struct Column<'a> {
    painter: &'a Painter,
    origin: Pos2,
    /// egui points for each layout unit.
    scale: f32,
}

impl Panel<'_> {
    /// Returns the place of each button.
    pub fn paint(&self, dock: Rect, pointer: Option<Pos2>) -> Vec<(Command, Rect)> {
        self.painter.rect(dock, 0.0, PANEL, Stroke::new(1.5, DARK_BRASS), egui::StrokeKind::Inside);
        // A wide dock has the passes beside the summary, and a tall one below it.
        let (scale, passes_at) = match dock.width() > dock.height() {
            true => (
                (dock.width() / (2.0 * COLUMN_WIDTH)).min(dock.height() / SUMMARY_HEIGHT),
                vec2(COLUMN_WIDTH, 6.0),
            ),
            false => (dock.width() / COLUMN_WIDTH, vec2(0.0, SUMMARY_HEIGHT)),
        };
        let column = |offset| Column { painter: &self.painter, origin: dock.min + offset * scale, scale };
        self.passes(&column(passes_at), dock.height() / scale - passes_at.y - MARGIN);
        self.summary(&column(vec2(0.0, 0.0)), pointer)
    }

    fn summary(&self, column: &Column<'_>, pointer: Option<Pos2>) -> Vec<(Command, Rect)> {
        let (right, frames) = (COLUMN_WIDTH - MARGIN, self.history.frame_times());
        let font = display(21.0 * column.scale);
        self.painter.text(column.at(MARGIN, 20.0), Align2::LEFT_CENTER, tr!("profiler"), font, CREAM);
        let (state, colour) = match self.is_frozen {
            true => (tr!("profiler-frozen"), ALARM),
            false => (tr!("profiler-rate", rate = (1000.0 / frames.mean().max(1.0)).round()), OASIS),
        };
        column.text(150.0..right, 21.0, Align2::RIGHT_CENTER, &state, colour);
        column.text(MARGIN..right, 43.0, Align2::LEFT_CENTER, &self.adapter, FAINT);

        let plot = column.rect(MARGIN..right, 56.0..112.0);
        let colour = |time: f32| [OASIS, BRASS, ALARM][((time / SMOOTH_FRAME - 0.05) as usize).min(2)];
        let top = bars(&self.painter, plot, &frames, 100, 1.3 * SMOOTH_FRAME, colour);
        self.painter.hline(
            plot.x_range(),
            plot.bottom() - plot.height() * SMOOTH_FRAME / top,
            Stroke::new(1.0, FAINT),
        );

        let cell = |index: usize| 122.0 + 47.0 * index as f32..169.0 + 47.0 * index as f32;
        for (index, heading) in
            ["50%".into(), "95%".into(), "99%".into(), tr!("profiler-worst")].iter().enumerate()
        {
            column.text(cell(index), 126.0, Align2::RIGHT_CENTER, heading, FAINT);
        }
        for (y, name, series) in [
            (146.0, tr!("profiler-frame"), &frames),
            (166.0, tr!("profiler-update"), &self.history.update_times()),
        ] {
            column.text(MARGIN..122.0, y, Align2::LEFT_CENTER, &name, CREAM);
            for (index, time) in series.percentiles([50, 95, 99, 100]).into_iter().enumerate() {
                column.text(cell(index), y, Align2::RIGHT_CENTER, &format!("{time:.1}"), BRASS);
            }
        }

        let legend = [(MARGIN, tr!("tile-changed"), CHANGED_TILE), (165.0, tr!("tile-awake"), AWAKE_TILE)];
        for (x, name, colour) in legend.into_iter().filter(|_| self.shows_tiles) {
            self.painter.rect_filled(column.rect(x..x + 10.0, 223.0..233.0), 2.0, colour);
            column.text(x + 16.0..x + 145.0, 228.0, Align2::LEFT_CENTER, &name, FAINT);
        }
        let freeze = if self.is_frozen { tr!("profiler-resume") } else { tr!("profiler-freeze") };
        let button = |(command, label): (Command, String)| {
            let left = MARGIN + 102.0 * command as usize as f32;
            let place = column.rect(left..left + 96.0, 183.0..210.0);
            let is_lit = pointer.is_some_and(|pointer| place.contains(pointer));
            ui::button_face(&self.painter, place, &format!("{}  {label}", command.key().name()), is_lit);
            (command, place)
        };
        Command::ALL
            .into_iter()
            .zip([freeze, tr!("profiler-step"), tr!("profiler-save")])
            .map(button)
            .collect()
    }

    /// When there is no room for all the passes, the cheapest are left out. They still count in their family's sum.
    fn passes(&self, column: &Column<'_>, height: f32) {
        let mut rows = self.history.pass_rows();
        while rows.len() > 1 && 15.0 * (rows.len() + 1) as f32 > height {
            // From the end, so that a family outlasts a part that is all of it.
            let cheapest =
                (0..rows.len()).rev().min_by(|&a, &b| rows[a].times.mean().total_cmp(&rows[b].times.mean()));
            rows.remove(cheapest.unwrap_or(0));
        }
        let pitch = (height / (rows.len() + 1) as f32).min(ROW_HEIGHT);
        let cell = |index: usize| [126.0..157.0, 163.0..194.0, 200.0..231.0, 238.0..277.0][index].clone();
        column.text(MARGIN..124.0, pitch / 2.0, Align2::LEFT_CENTER, &self.clock, FAINT);
        let first = if self.is_frozen { tr!("profiler-last") } else { tr!("profiler-mean") };
        for (index, heading) in [&first, "95%", "99%", &tr!("profiler-at-once")].into_iter().enumerate() {
            column.text(cell(index), pitch / 2.0, Align2::RIGHT_CENTER, heading, FAINT);
        }
        for (row, PassRow { name, is_part, times, at_once }) in rows.iter().enumerate() {
            let (y, [slow, slowest]) = (pitch * (row as f32 + 1.5), times.percentiles([95, 99]));
            let (left, colour) = if *is_part { (2.0 * MARGIN, FAINT) } else { (MARGIN, CREAM) };
            column.text(left..124.0, y, Align2::LEFT_CENTER, name, colour);
            let first = if self.is_frozen { times.last() } else { times.mean() };
            for (index, time) in [first, slow, slowest].into_iter().enumerate() {
                let decimals = [100.0, 10.0, 1.0].iter().filter(|&&bound| time < bound).count();
                column.text(cell(index), y, Align2::RIGHT_CENTER, &format!("{time:.decimals$}"), BRASS);
            }
            let at_once = if self.is_frozen { at_once.last() } else { at_once.iter().max() };
            if let Some(workgroups) = at_once.filter(|&&workgroups| workgroups > 0) {
                column.text(cell(3), y, Align2::RIGHT_CENTER, &workgroups.to_string(), OASIS);
            }
            let plot = column.rect(282.0..COLUMN_WIDTH - MARGIN, y - 0.38 * pitch..y + 0.38 * pitch);
            bars(&self.painter, plot, times, 14, 0.01, |_| BRASS);
        }
    }
}

impl Column<'_> {
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.origin + vec2(x, y) * self.scale
    }

    fn rect(&self, x: std::ops::Range<f32>, y: std::ops::Range<f32>) -> Rect {
        Rect::from_min_max(self.at(x.start, y.start), self.at(x.end, y.end))
    }

    /// One line with its middle at `y`, in smaller type if it would not fit.
    fn text(&self, x: std::ops::Range<f32>, y: f32, align: Align2, text: &str, colour: Color32) {
        paint::fitted_to(self.painter, self.rect(x, y..y), align, text, body(13.5 * self.scale), colour);
    }
}

/// Plots the last `count` times, the newest on the right. Returns the time at the top, which is at
/// least `min_top`.
fn bars(
    painter: &Painter,
    rect: Rect,
    series: &Series,
    count: usize,
    min_top: f32,
    colour: impl Fn(f32) -> Color32,
) -> f32 {
    let newest_first = || series.0.iter().copied().rev().take(count);
    // One long stall would flatten all the other bars.
    let highest = newest_first().fold(0.0, f32::max).min(4.0 * series.mean());
    let (top, pitch) = (highest.max(min_top), rect.width() / count as f32);
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(rect, INK);
    for (age, time) in newest_first().enumerate() {
        let corner = pos2(rect.right() - age as f32 * pitch, rect.bottom());
        mesh.add_colored_rect(
            Rect::from_min_max(corner - vec2(pitch, rect.height() * (time / top).min(1.0)), corner),
            colour(time),
        );
    }
    painter.add(mesh);
    top
}
