//! The two panels beside the field: what to draw with, and what is asked.

use egui::{Align2, Rect, Vec2, vec2};

use super::sketch::{Sketch, Tool};
use crate::games::bingo::build::picture::colour;
use crate::games::bingo::build::rules::{Puzzle, Run, STEPS_PER_SECOND};
use crate::games::bingo::build::text;
use crate::games::bingo::build::view::{Buttons, Rows, columns, overlay};
use crate::games::bingo::view::stars;
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, BRASS, CREAM, FAINT, INK, OASIS_LIGHT, body, display};
use crate::ui::{self, paint};

const MARGIN: f32 = 14.0;
const SUPPLY_HEIGHT: f32 = 50.0;
const GOAL_HEIGHT: f32 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Supply(usize),
    Tool(Tool),
    Undo,
    Redo,
    Clear,
    Run,
    Stop,
    Hurry,
    Hint,
    Pause,
}

/// Paints a panel no taller than `height` at the top of `room`, and returns its inside.
fn panel(ui: &egui::Ui, room: Rect, height: f32) -> Rows {
    let place = room.with_max_y(room.bottom().min(room.top() + height + 2.0 * MARGIN));
    paint::panel(ui.painter(), place, 16.0);
    Rows(place.shrink(MARGIN))
}

pub(super) fn supplies(buttons: &mut Buttons<'_, Command>, room: Rect, puzzle: &Puzzle, sketch: &Sketch) {
    let (painter, count) = (buttons.ui.painter(), puzzle.budget.len());
    let mut rows = panel(buttons.ui, room, 128.0 + (SUPPLY_HEIGHT + 6.0) * count as f32);
    paint::fitted(painter, rows.top(36.0), &puzzle.title(), display(28.0), CREAM);

    let [undo, redo, clear] = columns(rows.bottom(34.0), [1.0; 3]);
    buttons.add(undo, &tr!("undo"), false, sketch.can_undo().then_some(Command::Undo));
    buttons.add(redo, &tr!("editor-redo"), false, sketch.can_redo().then_some(Command::Redo));
    buttons.add(clear, &tr!("build-clear"), false, (sketch.layer().total() > 0).then_some(Command::Clear));
    for (place, (tool, name)) in columns(rows.bottom(34.0), [1.0; 4]).into_iter().zip(Tool::ALL) {
        buttons.add(place, &tr!(format!("build-tool-{name}")), tool == sketch.tool, Command::Tool(tool));
    }

    let height = rows.height_for(count, SUPPLY_HEIGHT);
    for (index, supply) in puzzle.budget.iter().enumerate() {
        let (row, cell, name) =
            (rows.top(height), sketch.cell(puzzle, index), text::material(supply.material));
        let is_in_hand = index == sketch.supply;
        let left = supply.pixels.saturating_sub(sketch.layer().count(supply.material));
        ui::button_face(painter, row, "", is_in_hand);
        let side = (height - 14.0).min(30.0);
        let sample = Rect::from_center_size(row.left_center() + vec2(24.0, 0.0), Vec2::splat(side));
        overlay::swatch(painter, sample, cell);
        let inner = row.shrink2(vec2(12.0, 0.14 * height)).with_min_x(row.left() + 48.0);
        let (words, gauge) = inner.split_top_bottom_at_y(inner.bottom() - 6.0);
        let lettering = if is_in_hand { INK } else { CREAM };
        let figure =
            paint::fitted_to(painter, words, Align2::RIGHT_CENTER, &left.to_string(), body(16.0), lettering);
        let words = words.with_max_x(figure.left() - 6.0);
        paint::fitted_to(painter, words, Align2::LEFT_CENTER, &name, body(17.0), lettering);
        let tint = colour(cell).lerp_to_gamma(CREAM, 0.3);
        overlay::bar(painter, gauge, left as f32 / supply.pixels as f32, tint);
        buttons.add_unpainted(row, &name, Command::Supply(index));
    }
}

pub(super) struct Progress<'a> {
    pub run: Option<&'a Run>,
    pub is_hurried: bool,
    pub pixels: u32,
    /// The label of the hint's button, if it has one to give.
    pub hint: Option<String>,
}

pub(super) fn goals(
    buttons: &mut Buttons<'_, Command>,
    room: Rect,
    puzzle: &Puzzle,
    progress: &Progress<'_>,
) {
    let (painter, count, run) = (buttons.ui.painter(), puzzle.goals.len(), progress.run);
    let mut rows = panel(buttons.ui, room, 200.0 + (GOAL_HEIGHT + 6.0) * count as f32);

    let [hint, pause] = columns(rows.bottom(34.0), [1.0; 2]);
    let label = progress.hint.clone().unwrap_or_else(|| tr!("hint"));
    buttons.add(hint, &label, false, progress.hint.is_some().then_some(Command::Hint));
    buttons.add(pause, &tr!("pause"), false, Command::Pause);
    let main = rows.bottom(48.0);
    match run.map(Run::ending) {
        None => buttons.add(main, &tr!("build-run"), true, Command::Run),
        Some(Some(_)) => buttons.add(main, &tr!("build-change"), true, Command::Stop),
        Some(None) => {
            let [stop, hurry] = columns(main, [1.0; 2]);
            buttons.add(stop, &tr!("build-stop"), false, Command::Stop);
            buttons.add(hurry, &tr!("build-hurry"), progress.is_hurried, Command::Hurry);
        }
    }

    let clock = rows.bottom(26.0);
    let elapsed = run.map_or(0.0, |run| run.steps() as f32 / STEPS_PER_SECOND as f32);
    let seconds_left = (puzzle.seconds as f32 - elapsed).ceil();
    let (words, gauge) = clock.split_top_bottom_at_y(clock.bottom() - 5.0);
    let time = tr!("build-seconds", seconds = seconds_left);
    paint::fitted_to(painter, words, Align2::LEFT_TOP, &time, body(15.0), FAINT);
    if let Some(points) = run.map(Run::points).filter(|&points| points > 0) {
        paint::fitted_to(
            painter,
            words,
            Align2::RIGHT_TOP,
            &tr!("build-points", points = points),
            body(15.0),
            BRASS,
        );
    }
    overlay::bar(
        painter,
        gauge,
        1.0 - elapsed / puzzle.seconds as f32,
        if seconds_left <= 1.0 { ALARM } else { FAINT },
    );
    star_limits(buttons.ui, rows.bottom(62.0), puzzle, progress.pixels);

    let height = rows.height_for(count, GOAL_HEIGHT);
    for (index, goal) in puzzle.goals.iter().enumerate() {
        overlay::goal_row(painter, rows.top(height), goal, run.map(|run| &run.standings()[index]));
    }
}

/// The pixels that are drawn, against those that two and three stars allow. A draft has no such limits yet.
fn star_limits(ui: &egui::Ui, area: Rect, puzzle: &Puzzle, pixels: u32) {
    let (painter, (top, bottom)) = (ui.painter(), area.split_top_bottom_at_fraction(0.5));
    paint::fitted(painter, top, &tr!("build-pixels", pixels = pixels), body(17.0), OASIS_LIGHT);
    let limits = columns(bottom.with_max_y(bottom.bottom() - 8.0), [1.0; 2]).into_iter().zip(puzzle.stars);
    for (count, (place, most)) in (2..).zip(limits).filter(|_| !puzzle.id.is_empty()) {
        for star in 0..count {
            stars::star(
                painter,
                place.left_center() + vec2(9.0 + 17.0 * star as f32, 0.0),
                9.0,
                pixels <= most,
            );
        }
        let words = place.with_min_x(place.left() + 6.0 + 17.0 * count as f32);
        paint::fitted_to(
            painter,
            words,
            Align2::LEFT_CENTER,
            &tr!("build-at-most", pixels = most),
            body(15.0),
            FAINT,
        );
    }
}
