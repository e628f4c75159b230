//! What lies over everything: the score, the gauge or the sides' cards, and the line that says what to do.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use super::text::{self, side_name, signed, stage_title};
use super::{Effects, Layout, chart, colours, stars};
use crate::games::bingo::foresight::HintState;
use crate::games::bingo::rules::{Aim, Bot, Game, Mode, Phase, Side, score};
use crate::ui::i18n::tr;
use crate::ui::input::{Action, Bindings};
use crate::ui::paint::{self, centred, fitted, fitted_to};
use crate::ui::theme::{
    ALARM, BRASS, CREAM, FAINT, INK, MUD, MUD_LIGHT, OASIS, OASIS_LIGHT, RAISED, body, display,
};

/// With less room than this in the pouring rows, the board may be full within a round or two.
const LOW_ROOM: u32 = 4000;

pub(super) fn paint(
    painter: &Painter,
    layout: &Layout,
    game: &Game,
    effects: &Effects,
    weekday: u32,
    is_replay: bool,
) {
    score_bar(painter, layout.score_bar, game, effects.shown_score);
    if !layout.is_flat {
        return gauge(painter, layout.gauge, game);
    }
    let heading = text::heading(game, weekday);
    for (side, card) in Side::BOTH.into_iter().zip(layout.cards).filter(|(_, card)| !layout.is_covered(*card))
    {
        if side == Side::Oasis || game.stage.mode == Mode::Versus {
            card_heading(painter, card, game, side, [&side_name(game, side, is_replay), &heading]);
            jar_card(painter, card, game, side);
        } else if game.stage.has_bot() {
            bot_card(painter, card, game);
        } else {
            stars_card(painter, card, game);
        }
    }
}

pub(crate) fn paint_standing(painter: &Painter, layout: &Layout, standing: &str) {
    paint::pill(painter, layout.standing, 210.0, standing, body(15.0), BRASS);
}

pub(crate) fn paint_hint(painter: &Painter, layout: &Layout, game: &Game, keys: &Bindings, hint: HintState) {
    let (text, colour) = match game.phase {
        Phase::Aiming if hint == HintState::Coming => (tr!("hint-thinking"), BRASS),
        Phase::Aiming if hint == HintState::Given => (tr!("hint-given"), BRASS),
        Phase::Aiming | Phase::Pouring if game.stage.puzzle.is_some() && game.can_pour() && !game.blocked => {
            let key = keys.key(Action::Undo).name();
            let advice = if game.stage.has_bot() {
                tr!("hint-puzzle-bot", key = key)
            } else {
                tr!("hint-puzzle", key = key)
            };
            (advice, CREAM)
        }
        Phase::Opening | Phase::Aiming if game.turns <= 1 => {
            (tr!("hint-first", key = keys.key(Action::Pour).name()), CREAM)
        }
        Phase::Opening | Phase::Aiming => match game.raid_warning() {
            Some((rounds, grains)) => (tr!("hint-raid", rounds = rounds, grains = grains), ALARM),
            None if game.board.room() < LOW_ROOM => (tr!("hint-nearly-full"), BRASS),
            None if game.stage.has_bot() && game.round <= 3 && !layout.is_flat => {
                (text::bot_habit(game.stage.bot), MUD_LIGHT)
            }
            None => (text::whose_turn(game), colours(game.turn).1),
        },
        Phase::Pouring if game.blocked && game.can_pour() => (tr!("hint-blocked"), ALARM),
        Phase::Pouring if game.can_pour() => (tr!("hint-grains", grains = game.grains_left), CREAM),
        Phase::Pouring | Phase::Settling => (tr!("hint-settling"), FAINT),
        Phase::ShowingLines { .. } => {
            let scored = |side| {
                Some(score::points(&game.lines, side))
                    .filter(|&points| points > 0)
                    .map(|points| format!("{} +{points}", side_name(game, side, false)))
            };
            (Side::BOTH.into_iter().filter_map(scored).collect::<Vec<_>>().join(",  "), CREAM)
        }
        Phase::BotWaiting { .. } if game.awaits_drop() && game.stage.bot.aim == Aim::Oracle => {
            (tr!("hint-oracle"), MUD_LIGHT)
        }
        Phase::BotWaiting { .. } if layout.is_flat => (tr!("bots-turn"), MUD_LIGHT),
        Phase::BotWaiting { .. } => (tr!("hint-bot", key = keys.key(Action::Skip).name()), MUD_LIGHT),
        Phase::Over { .. } => return,
    };
    paint::pill(painter, layout.hint, layout.hint_width, &text, body(15.0), colour);
}

/// A tug of war: the player pulls the knob to the left end, the bot to the right.
fn score_bar(painter: &Painter, bar: Rect, game: &Game, shown_score: f32) {
    paint::panel(painter, bar, 20.0);
    let target = game.stage.versus.target.unwrap_or(game.stage.bot.target);
    let inner = bar.shrink2(vec2(18.0, 0.0));
    let loss = tr!("lose-at", target = target);
    let [goal, loss] = match game.stage.mode {
        Mode::Duel => [tr!("win-at", target = target), loss],
        Mode::SevenDays => [tr!("best-points", points = game.oasis_points), loss],
        Mode::Puzzle => return goal_bar(painter, inner, game),
        Mode::Versus if game.stage.versus.target.is_some() => {
            Side::BOTH.map(|side| format!("{} +{target}", side_name(game, side, false)))
        }
        Mode::Versus => return fitted(painter, inner, &tr!("first-line-wins"), body(17.0), CREAM),
    };
    fitted_to(
        painter,
        inner.with_max_x(inner.left() + 84.0),
        Align2::LEFT_CENTER,
        &goal,
        body(16.0),
        OASIS_LIGHT,
    );
    fitted_to(
        painter,
        inner.with_min_x(inner.right() - 84.0),
        Align2::RIGHT_CENTER,
        &loss,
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
    let step = 100 * target.div_ceil(1000) as i32;
    for mark in -(target as i32 / step)..=target as i32 / step {
        painter.vline(
            x_of((mark * step) as f32),
            track.shrink(2.0).y_range(),
            Stroke::new(1.5, FAINT.gamma_multiply(0.5)),
        );
    }
    let knob = Rect::from_center_size(pos2(x_of(shown_score), bar.center().y), vec2(66.0, 28.0));
    painter.rect_filled(knob, 14.0, if game.net_score() == 0 { CREAM } else { light });
    // In Versus the knob's colour says who leads, and neither side is the negative one.
    let lead = if game.stage.mode == Mode::Versus { game.net_score().abs() } else { game.net_score() };
    centred(painter, knob.center(), signed(lead), display(20.0), INK);
}

/// A puzzle's goal, the progress toward it, and the stars that are still in reach.
fn goal_bar(painter: &Painter, bar: Rect, game: &Game) {
    let Some(([goal, progress], (in_reach, _))) = text::puzzle_progress(game).zip(text::stars_in_reach(game))
    else {
        return;
    };
    let taken = fitted_to(
        painter,
        bar.with_max_x(bar.right() - 190.0),
        Align2::LEFT_CENTER,
        &goal,
        body(18.0),
        CREAM,
    );
    let beside = bar.with_min_x(taken.right() + 16.0).with_max_x(bar.right() - 80.0);
    fitted_to(painter, beside, Align2::LEFT_CENTER, &progress, display(22.0), OASIS_LIGHT);
    stars::row(painter, bar.right_center() + vec2(-32.0, 2.0), 12.0, in_reach as f32);
}

/// For a puzzle with no bot.
fn stars_card(painter: &Painter, card: Rect, game: &Game) {
    paint::panel(painter, card, 16.0);
    centred(painter, card.center_top() + vec2(0.0, 46.0), game.grains_poured(), display(46.0), OASIS_LIGHT);
    centred(painter, card.center_top() + vec2(0.0, 82.0), tr!("grains-used"), body(14.0), FAINT);
    star_limits(painter, card.shrink(20.0).with_min_y(card.top() + 114.0), game);
}

/// The most grains that each number of a puzzle's stars allows.
fn star_limits(painter: &Painter, area: Rect, game: &Game) {
    let (Some(puzzle), Some((in_reach, _))) = (&game.stage.puzzle, text::stars_in_reach(game)) else {
        return;
    };
    let pitch = area.height() / 3.0;
    let radius = (0.4 * pitch).min(14.0);
    for (row, most) in [puzzle.stars[1], puzzle.stars[0], puzzle.all_grains()].into_iter().enumerate() {
        let y = area.top() + pitch * (row as f32 + 0.5);
        let stars = 3 - row as u32;
        let mut painter = painter.clone();
        painter.multiply_opacity(if stars <= in_reach { 1.0 } else { 0.35 });
        stars::row(&painter, pos2(area.left() + 3.0 * radius, y), radius, stars as f32);
        let limit = tr!("up-to", grains = most);
        painter.text(pos2(area.right(), y), Align2::RIGHT_CENTER, limit, body(18.0), CREAM);
    }
}

/// What is left of the pour, if it is `side`'s turn to pour. In a puzzle, that outlasts a scoring.
fn grains_of(game: &Game, side: Side) -> u32 {
    if game.turn == side && (game.can_pour() || game.stage.puzzle.is_some()) { game.grains_left } else { 0 }
}

fn gauge(painter: &Painter, card: Rect, game: &Game) {
    let side = if game.stage.mode == Mode::Versus { game.turn } else { Side::Oasis };
    let grains = grains_of(game, side);
    let (sand, light) = colours(side);
    paint::panel(painter, card, 16.0);
    let (upper, lower) = card.shrink2(vec2(16.0, 6.0)).split_top_bottom_at_fraction(0.5);
    fitted_to(painter, upper, Align2::LEFT_CENTER, &stage_title(&game.stage), display(19.0), CREAM);
    painter.text(lower.right_center(), Align2::RIGHT_CENTER, grains, display(22.0), light);
    let number_width = if game.grains < 1000 { 48.0 } else { 62.0 };
    let track = lower.with_max_x(lower.right() - number_width).shrink2(vec2(0.0, 6.0));
    let level = if grains > 0 { game.funnel_level() } else { 0.0 };
    painter.rect_filled(track, 4.0, INK);
    painter.rect_filled(track.with_max_x(track.left() + track.width() * level), 4.0, sand);
}

fn card_heading(painter: &Painter, card: Rect, game: &Game, side: Side, [name, subtitle]: [&str; 2]) {
    let light = colours(side).1;
    paint::panel(painter, card, 16.0);
    if game.turn == side && game.outcome().is_none() {
        painter.rect_stroke(card, 16.0, Stroke::new(2.5, light), StrokeKind::Inside);
    }
    let inner = card.shrink(20.0);
    let line = Rect::from_min_size(inner.min, vec2(inner.width() - 56.0, 28.0));
    fitted_to(painter, line, Align2::LEFT_CENTER, name, display(28.0), light);
    let under = Rect::from_min_size(inner.min + vec2(0.0, 30.0), vec2(inner.width() - 56.0, 18.0));
    fitted_to(painter, under, Align2::LEFT_CENTER, subtitle, body(14.0), FAINT);
    painter.text(
        inner.right_top() + vec2(0.0, 14.0),
        Align2::RIGHT_CENTER,
        game.points(side),
        display(28.0),
        CREAM,
    );
    painter.text(inner.right_top() + vec2(0.0, 39.0), Align2::RIGHT_CENTER, tr!("points"), body(14.0), FAINT);
    painter.hline(inner.x_range(), inner.top() + 58.0, Stroke::new(1.0, RAISED));
}

/// The body of a card for a side that pours: a jar of its grains, and the round.
fn jar_card(painter: &Painter, card: Rect, game: &Game, side: Side) {
    let grains = grains_of(game, side);
    let (colour, light) = colours(side);
    let jar = Rect::from_min_size(card.min + vec2(26.0, 106.0), vec2(68.0, 162.0));
    painter.rect_filled(jar, 10.0, INK);
    if grains > 0 {
        let inside = jar.shrink(4.0);
        let sand = inside.with_min_y(inside.bottom() - (inside.height() - 6.0) * game.funnel_level());
        painter.rect_filled(sand, egui::CornerRadius { nw: 0, ne: 0, sw: 6, se: 6 }, colour);
        paint::speckle(painter, sand, light);
        painter.hline(sand.x_range(), sand.top(), Stroke::new(2.0, light));
    }
    painter.rect_stroke(jar, 10.0, Stroke::new(2.0, CREAM.gamma_multiply(0.5)), StrokeKind::Inside);
    painter.rect_filled(
        Rect::from_min_size(jar.min + vec2(9.0, 16.0), vec2(5.0, 122.0)),
        3.0,
        Color32::from_white_alpha(36),
    );
    painter.rect_filled(Rect::from_center_size(jar.center_top(), vec2(76.0, 12.0)), 4.0, BRASS);

    let column = card.left() + 172.0;
    centred(painter, pos2(column, jar.top() + 26.0), grains, display(46.0), light);
    centred(painter, pos2(column, jar.top() + 59.0), tr!("grains-to-pour"), body(14.0), FAINT);
    if game.stage.puzzle.as_ref().is_none_or(|puzzle| puzzle.pours > 1) {
        centred(painter, pos2(column, jar.top() + 113.0), game.round.max(1), display(32.0), CREAM);
        centred(painter, pos2(column, jar.top() + 140.0), tr!("round"), body(14.0), FAINT);
    }
}

fn bot_card(painter: &Painter, card: Rect, game: &Game) {
    let bot = game.stage.bot;
    let inner = card.shrink(20.0);
    let mut plot = Rect::from_min_size(inner.left_top() + vec2(0.0, 122.0), vec2(inner.width(), 104.0));
    let drops = tr!("drops", grains = bot.grains());
    if game.stage.puzzle.is_some() {
        // A puzzle's stars take the place of the blocks, and of some of the plot.
        card_heading(painter, card, game, Side::Mud, [&tr!("bot"), &drops.replace('\n', " ")]);
        let used = tr!("grains-used-count", grains = game.grains_poured());
        centred(painter, inner.center_top() + vec2(0.0, 73.0), used, body(15.0), OASIS_LIGHT);
        star_limits(painter, inner.with_min_y(inner.top() + 86.0).with_max_y(inner.top() + 170.0), game);
        plot.min.y = inner.top() + 176.0;
    } else {
        let aim = if bot.aim == Aim::Oracle { tr!("aim-oracle") } else { tr!("aim-statistics") };
        card_heading(painter, card, game, Side::Mud, [&tr!("bot"), &aim]);
        paint_blocks(painter, inner.left_top() + vec2(50.0, 106.0), bot);
        painter.text(inner.left_top() + vec2(112.0, 89.0), Align2::LEFT_CENTER, drops, body(14.0), FAINT);
    }
    painter.rect_filled(plot, 8.0, INK);
    match text::bot_plan(game) {
        Some(plan) => {
            chart::histogram(painter, plot.shrink(8.0), game, [OASIS, MUD_LIGHT]);
            let under =
                Rect::from_center_size(plot.center_bottom() + vec2(0.0, 16.0), vec2(plot.width(), 20.0));
            fitted(painter, under, &plan, body(14.0), MUD_LIGHT);
        }
        None => {
            let habit = painter.layout(text::bot_habit(bot), body(14.0), FAINT, plot.width() - 16.0);
            painter.galley(
                Align2::CENTER_CENTER.align_size_within_rect(habit.size(), plot).min,
                habit,
                FAINT,
            );
        }
    }
}

/// The blocks that a bot drops, standing on `foot`.
fn paint_blocks(painter: &Painter, foot: Pos2, bot: Bot) {
    let scale = (4.0 / bot.blocks as f32).min(40.0 / bot.block_height as f32).min(1.3);
    let size = vec2(20.0, bot.block_height as f32) * scale;
    for index in 0..bot.blocks {
        let across = (index as f32 - (bot.blocks - 1) as f32 / 2.0) * size.x * 1.25;
        let block = Rect::from_center_size(foot + vec2(across, -size.y / 2.0), size);
        painter.rect_filled(block, 2.0, MUD);
        paint::speckle(painter, block, MUD_LIGHT);
        painter.rect_filled(block.with_max_y(block.top() + 3.0), 2.0, MUD_LIGHT);
    }
}

#[test]
fn a_puzzles_gauge_keeps_its_sand_while_a_line_bursts() {
    let stage = crate::games::bingo::rules::puzzles::named("granary").unwrap().unwrap();
    let game = Game::new(stage, 1, &mut crate::sand::tests::reference_engine()).unwrap();
    let game = game.with(|state| {
        state.phase = Phase::ShowingLines { ticks_left: 1 };
        state.grains_left = 500;
    });
    assert_eq!(Side::BOTH.map(|side| grains_of(&game, side)), [500, 0]);
    let whole = game.stage.puzzle.as_ref().unwrap().grains as f32;
    let goes_on = game.with(|state| (state.phase, state.grains) = (Phase::Aiming, 500));
    assert_eq!(goes_on.funnel_level(), 500.0 / whole);
}
