//! What the CRT shows: the score, the day, what the bot saw, and three buttons.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use super::text::{self, signed};
use super::{Button, chart};
use crate::games::bingo::rules::Game;
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{body, display};
use crate::world::table::Crt;

/// The side of the CRT's screen, in points. On the table a point comes to about a pixel at 1280 x 720.
pub(super) const SIZE: f32 = 250.0;
const GREEN: Color32 = Crt::PHOSPHOR;
const AMBER: Color32 = Crt::AMBER;
const DIM: Color32 = Crt::DIM;

/// Draws the CRT's screen. Returns the index of the button that was clicked.
pub(super) fn show(ui: &Ui, game: &Game, weekday: u32, buttons: &[Button]) -> Option<usize> {
    let painter = ui.painter();
    let room = ui.ctx().content_rect().shrink(13.0);
    let line = |top: f32, height: f32| room.with_min_y(top).with_max_y(top + height);
    let (left, right) = line(12.0, 22.0).split_left_right_at_fraction(0.56);
    paint::fitted_to(painter, left, Align2::LEFT_CENTER, &text::heading(game, weekday), body(18.0), GREEN);
    paint::fitted_to(painter, right, Align2::RIGHT_CENTER, &text::round(game), body(18.0), GREEN);
    painter.hline(room.x_range(), 37.0, Stroke::new(1.5, DIM));

    let (left, right) = line(40.0, 46.0).split_left_right_at_fraction(0.52);
    let colour = if game.net_score() < 0 { AMBER } else { GREEN };
    let score =
        text::puzzle_progress(game).map_or_else(|| signed(game.net_score()), |[_, progress]| progress);
    let across = if game.stage.puzzle.is_some() { left.union(right) } else { left };
    paint::fitted_to(painter, across, Align2::LEFT_CENTER, &score, display(42.0), colour);
    let (goal, is_alarm) = text::goal(game);
    for (text, place) in goal.lines().zip([line(44.0, 19.0), line(63.0, 19.0)]) {
        paint::fitted_to(
            painter,
            place.with_min_x(right.left()),
            Align2::RIGHT_CENTER,
            text,
            body(16.0),
            if is_alarm { AMBER } else { GREEN },
        );
    }

    let plot = line(90.0, if buttons.is_empty() { 118.0 } else { 80.0 });
    painter.rect_stroke(plot, 3.0, Stroke::new(1.5, DIM), StrokeKind::Inside);
    let is_watched = game.stage.has_bot() && game.poured_by_column.iter().any(|&grains| grains > 0);
    if let Some((stars, grains)) = text::stars_in_reach(game).filter(|_| !is_watched) {
        let (upper, lower) = plot.shrink(8.0).split_top_bottom_at_fraction(0.55);
        paint::fitted(painter, upper, &grains.to_string(), display(34.0), AMBER);
        paint::fitted(painter, lower, &tr!("grains-for-stars", stars = stars), body(17.0), GREEN);
    } else if chart::histogram(painter, plot.shrink(4.0), game, [GREEN, AMBER]) {
        let stats = game.pour_stats();
        // The bracket over the board shows the mean and the spread too, so a puzzle's stars come first.
        let text = match text::stars_in_reach(game) {
            Some((stars, grains)) => tr!("count-for-stars", grains = grains, stars = stars),
            None => tr!("mean-and-sigma", mean = stats.mean.round(), sigma = stats.sigma.round()),
        };
        paint::fitted(painter, line(plot.bottom() + 3.0, 22.0), &text, body(19.0), AMBER);
    } else {
        let idle = if game.stage.has_bot() { tr!("watching") } else { tr!("waiting-for-sand") };
        paint::fitted(painter, plot.shrink(8.0), &idle, body(17.0), GREEN);
    }

    let mut clicked = None;
    for (index, button) in buttons.iter().enumerate() {
        let place = Rect::from_min_size(pos2(room.left() + 77.0 * index as f32, 200.0), vec2(70.0, 36.0));
        clicked = clicked.or(Crt::button(ui, place, &button.label, button.is_enabled).then_some(index));
    }
    clicked
}
