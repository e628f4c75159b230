//! The score, the two sides' cards and the line that says what to do.

use egui::{Align2, Color32, Mesh, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use super::{Effects, Layout, bot_title, colours, paint_blocks, signed};
use crate::games::bingo::rules::board::SIDE;
use crate::games::bingo::rules::{GRAINS_PER_TURN, Game, Phase, Side, score};
use crate::ui::paint::{self, centred};
use crate::ui::theme::{
    ALARM, BRASS, CREAM, FAINT, INK, MUD_LIGHT, OASIS, OASIS_LIGHT, RAISED, body, display,
};

/// With less room than this in the pouring rows, the board may be full within a round or two.
const LOW_ROOM: u32 = 4000;

pub(in crate::games::bingo) fn paint(painter: &Painter, layout: &Layout, game: &Game, effects: &Effects) {
    score_bar(painter, layout.score_bar, game, effects.shown_score);
    player_card(painter, layout.player_card, game);
    bot_card(painter, layout.bot_card, game);
}

pub(in crate::games::bingo) fn paint_hint(painter: &Painter, layout: &Layout, game: &Game) {
    if let Some((text, colour)) = hint(game) {
        let words = painter.layout_no_wrap(text, body(15.0), colour);
        let place = Rect::from_center_size(layout.hint, words.size());
        painter.rect_filled(place.expand2(vec2(16.0, 4.0)), 13.0, INK.gamma_multiply(0.8));
        painter.galley(place.min, words, colour);
    }
}

fn hint(game: &Game) -> Option<(String, Color32)> {
    let (text, colour) = match game.phase {
        Phase::Opening | Phase::Aiming if game.round <= 1 => {
            ("Hold the mouse button or Space to pour. Own five cells in a line to score.", CREAM)
        }
        Phase::Aiming if game.board.room() < LOW_ROOM => {
            ("Your turn. The board is nearly full: whoever leads then wins.", BRASS)
        }
        Phase::Opening | Phase::Aiming => ("Your turn", OASIS_LIGHT),
        Phase::Pouring if game.blocked && game.can_pour() => {
            ("Blocked: move the funnel to an empty spot", ALARM)
        }
        Phase::Pouring if game.can_pour() => {
            return Some((format!("{} grains left to pour", game.grains_left), CREAM));
        }
        Phase::Pouring | Phase::Settling => ("The sand is settling", FAINT),
        Phase::ShowingLines { .. } => {
            match [Side::Oasis, Side::Mud].map(|side| score::points(&game.lines, side)) {
                [oasis, 0] => return Some((format!("You score {oasis}"), OASIS_LIGHT)),
                [0, mud] => return Some((format!("The bot scores {mud}"), MUD_LIGHT)),
                [oasis, mud] => return Some((format!("You score {oasis} and the bot {mud}"), CREAM)),
            }
        }
        Phase::BotWaiting { .. } => ("The bot takes aim", MUD_LIGHT),
        Phase::Over { .. } => return None,
    };
    Some((text.to_owned(), colour))
}

/// A tug of war: the player pulls the knob to the left end, the bot to the right.
fn score_bar(painter: &Painter, bar: Rect, game: &Game, shown_score: f32) {
    paint::panel(painter, bar, 20.0);
    let target = game.bot.target;
    painter.text(
        bar.left_center() + vec2(18.0, 0.0),
        Align2::LEFT_CENTER,
        format!("Win +{target}"),
        body(16.0),
        OASIS_LIGHT,
    );
    painter.text(
        bar.right_center() - vec2(18.0, 0.0),
        Align2::RIGHT_CENTER,
        format!("Lose -{target}"),
        body(16.0),
        MUD_LIGHT,
    );

    let track = Rect::from_center_size(bar.center(), vec2(bar.width() - 216.0, 12.0));
    let x_of = |score: f32| {
        track.center().x - (score / target as f32).clamp(-1.0, 1.0) * (track.width() / 2.0 - 26.0)
    };
    let (fill, light) = colours(if shown_score >= 0.0 { Side::Oasis } else { Side::Mud });
    painter.rect_filled(track, 6.0, INK);
    painter.rect_filled(
        Rect::from_two_pos(track.center_top(), pos2(x_of(shown_score), track.bottom())),
        0.0,
        fill,
    );
    for hundred in -(target as i32 / 100)..=target as i32 / 100 {
        painter.vline(
            x_of(hundred as f32 * 100.0),
            track.shrink(2.0).y_range(),
            Stroke::new(1.5, FAINT.gamma_multiply(0.5)),
        );
    }
    let knob = Rect::from_center_size(pos2(x_of(shown_score), bar.center().y), vec2(66.0, 28.0));
    painter.rect_filled(knob, 14.0, if game.net_score() == 0 { CREAM } else { light });
    centred(painter, knob.center(), signed(game.net_score()), display(20.0), INK);
}

fn card_heading(
    painter: &Painter,
    card: Rect,
    game: &Game,
    side: Side,
    [title, subtitle]: [&str; 2],
    points: u32,
) {
    let light = colours(side).1;
    paint::panel(painter, card, 16.0);
    if game.turn == side && game.outcome().is_none() {
        painter.rect_stroke(card, 16.0, Stroke::new(2.5, light), StrokeKind::Inside);
    }
    let inner = card.shrink(20.0);
    painter.text(inner.left_top() + vec2(0.0, 14.0), Align2::LEFT_CENTER, title, display(28.0), light);
    painter.text(inner.left_top() + vec2(0.0, 39.0), Align2::LEFT_CENTER, subtitle, body(14.0), FAINT);
    painter.text(inner.right_top() + vec2(0.0, 14.0), Align2::RIGHT_CENTER, points, display(28.0), CREAM);
    painter.text(inner.right_top() + vec2(0.0, 39.0), Align2::RIGHT_CENTER, "points", body(14.0), FAINT);
    painter.hline(inner.x_range(), inner.top() + 58.0, Stroke::new(1.0, RAISED));
}

fn player_card(painter: &Painter, card: Rect, game: &Game) {
    card_heading(painter, card, game, Side::Oasis, ["You", "Oasis sand"], game.oasis_points);
    let jar = Rect::from_min_size(card.min + vec2(26.0, 106.0), vec2(68.0, 162.0));
    painter.rect_filled(jar, 10.0, INK);
    if game.grains_left > 0 {
        let inside = jar.shrink(4.0);
        let sand = inside.with_min_y(
            inside.bottom() - (inside.height() - 6.0) * game.grains_left as f32 / GRAINS_PER_TURN as f32,
        );
        painter.rect_filled(sand, egui::CornerRadius { nw: 0, ne: 0, sw: 6, se: 6 }, OASIS);
        paint::speckle(painter, sand, OASIS_LIGHT);
        painter.hline(sand.x_range(), sand.top(), Stroke::new(2.0, OASIS_LIGHT));
    }
    painter.rect_stroke(jar, 10.0, Stroke::new(2.0, CREAM.gamma_multiply(0.5)), StrokeKind::Inside);
    painter.rect_filled(
        Rect::from_min_size(jar.min + vec2(9.0, 16.0), vec2(5.0, 122.0)),
        3.0,
        Color32::from_white_alpha(36),
    );
    painter.rect_filled(Rect::from_center_size(jar.center_top(), vec2(76.0, 12.0)), 4.0, BRASS);

    let column = card.left() + 172.0;
    centred(painter, pos2(column, jar.top() + 26.0), game.grains_left, display(46.0), OASIS_LIGHT);
    centred(painter, pos2(column, jar.top() + 59.0), "grains to pour", body(14.0), FAINT);
    centred(painter, pos2(column, jar.top() + 113.0), game.round.max(1), display(32.0), CREAM);
    centred(painter, pos2(column, jar.top() + 140.0), "round", body(14.0), FAINT);
}

fn bot_card(painter: &Painter, card: Rect, game: &Game) {
    card_heading(painter, card, game, Side::Mud, [&bot_title(game.bot), "Mud bot"], game.mud_points);
    let inner = card.shrink(20.0);
    paint_blocks(painter, inner.left_top() + vec2(48.0, 104.0), game.bot, 1.3);
    let drops = format!("drops {}\ngrains a turn", game.bot.grains());
    painter.text(inner.left_top() + vec2(112.0, 89.0), Align2::LEFT_CENTER, drops, body(14.0), FAINT);

    let chart = Rect::from_min_size(inner.left_top() + vec2(0.0, 122.0), vec2(inner.width(), 104.0));
    painter.rect_filled(chart, 8.0, INK);
    let caption = pos2(chart.center().x, chart.bottom() + 16.0);
    let bins: Vec<u32> = game.poured_by_column.chunks(10).map(|columns| columns.iter().sum()).collect();
    let Some(&tallest) = bins.iter().max().filter(|&&tallest| tallest > 0) else {
        centred(painter, chart.center(), "It watches where you pour", body(14.0), FAINT);
        return;
    };
    let plot = chart.shrink(8.0);
    let x_of = |x: f64| plot.left() + plot.width() * (x as f32 / SIDE as f32).clamp(0.0, 1.0);
    let seen = game.sighting();
    let mut mesh = Mesh::default();
    let spread =
        Rect::from_x_y_ranges(x_of(seen.mean - seen.sigma)..=x_of(seen.mean + seen.sigma), plot.y_range());
    mesh.add_colored_rect(spread, MUD_LIGHT.gamma_multiply(0.2));
    for (bin, &grains) in (0..).zip(&bins) {
        let top = plot.bottom() - 1.0 - 0.85 * plot.height() * grains as f32 / tallest.max(120) as f32;
        let left = x_of(f64::from(bin * 10));
        mesh.add_colored_rect(Rect::from_x_y_ranges(left..=left + 5.5, top..=plot.bottom()), OASIS);
    }
    painter.add(mesh);
    painter.vline(x_of(seen.mean), plot.y_range(), Stroke::new(2.0, MUD_LIGHT));
    centred(
        painter,
        caption,
        format!("It saw mean {:.0}, spread {:.0}", seen.mean, seen.sigma),
        body(14.0),
        MUD_LIGHT,
    );
}
