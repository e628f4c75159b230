//! What is drawn on the glass: the player's funnel, and what the bot saw and means to do.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::{BoardPlace, Effects};
use crate::games::bingo::rules::board::{POINTER_X, POINTER_Y, SIDE};
use crate::games::bingo::rules::{BOT_WAIT_TICKS, GRAINS_PER_TURN, Game, Input, Phase};
use crate::ui::paint;
use crate::ui::theme::{self, ALARM, BRASS, CREAM, DARK_BRASS, INK, MUD, MUD_LIGHT, OASIS, OASIS_LIGHT};

pub(in crate::games::bingo) fn paint(
    painter: &Painter,
    place: BoardPlace,
    game: &Game,
    hand: Input,
    effects: &Effects,
) {
    if game.poured_by_column.iter().any(|&grains| grains > 0) {
        sighting(painter, place, game);
    }
    if let Phase::BotWaiting { ticks_left } = game.phase {
        coming_blocks(painter, place, game, 1.0 - ticks_left as f32 / BOT_WAIT_TICKS as f32);
    }
    if effects.invitation > 0.02 {
        let mut painter = painter.clone();
        painter.multiply_opacity(effects.invitation);
        for y in [*POINTER_Y.start(), *POINTER_Y.end() + 1] {
            let ends = [0, SIDE].map(|x| place.to_screen(x as f32, y as f32));
            paint::dashes(&painter, &ends, Stroke::new(1.5, OASIS.gamma_multiply(0.6)));
        }
        if POINTER_X.contains(&hand.x) {
            funnel(&painter, place, game, hand);
        }
    }
}

/// A bracket over mean ± spread, in the top row of cells.
fn sighting(painter: &Painter, place: BoardPlace, game: &Game) {
    let seen = game.sighting();
    let at = |x: f64, y: f32| place.to_screen((x as f32 + 0.5).clamp(0.5, SIDE as f32 - 0.5), y);
    let (left, right) = (seen.mean - seen.sigma, seen.mean + seen.sigma);
    let is_fresh = matches!(game.phase, Phase::Pouring | Phase::BotWaiting { .. });
    let colour = MUD_LIGHT.gamma_multiply(if is_fresh { 1.0 } else { 0.7 });
    painter.rect_filled(
        Rect::from_two_pos(at(left, 288.0), at(right, 281.0)),
        0.0,
        colour.gamma_multiply(0.2),
    );
    painter.line(
        vec![at(left, 281.0), at(left, 288.0), at(right, 288.0), at(right, 281.0)],
        Stroke::new(1.5, colour),
    );
    let arrow = vec![at(seen.mean - 3.5, 288.0), at(seen.mean + 3.5, 288.0), at(seen.mean, 281.0)];
    painter.add(Shape::convex_polygon(arrow, colour, Stroke::NONE));
    let label = format!("mean {:.0}  ±{:.0}", seen.mean, seen.sigma);
    paint::centred(painter, at(seen.mean.clamp(30.0, 270.0), 294.0), label, theme::body(13.0), colour);
}

/// The blocks fill up as the bot's wait runs out.
fn coming_blocks(painter: &Painter, place: BoardPlace, game: &Game, progress: f32) {
    let seen = game.sighting();
    let source = place.to_screen(seen.mean as f32 + 0.5, 281.0);
    for area in game.bot.block_areas(seen) {
        let block = place.area(area);
        paint::dashes(
            painter,
            &[source, block.center_top()],
            Stroke::new(1.5, MUD_LIGHT.gamma_multiply(0.7)),
        );
        let filled = block.with_min_y(block.bottom() - block.height() * (progress * 1.3).min(1.0));
        painter.rect_filled(filled, 0.0, MUD.gamma_multiply(0.4 + 0.6 * progress));
        paint::speckle(painter, filled, MUD_LIGHT);
        painter.rect_stroke(block, 2.0, Stroke::new(1.5, MUD_LIGHT), StrokeKind::Outside);
    }
}

/// A glass funnel whose spout is at the pointer. The sand in it is the gauge.
fn funnel(painter: &Painter, place: BoardPlace, game: &Game, hand: Input) {
    let spout = place.to_screen(hand.x as f32 + 0.5, hand.y as f32 + 0.5);
    let scale = place.scale();
    let at = |x: f32, y: f32| spout + vec2(x, -y) * scale;
    let cone = |height: f32| -> Vec<Pos2> {
        let (half, top) = (2.0 + 8.5 * height, 4.0 + 15.0 * height);
        vec![at(-2.0, 4.0), at(-half, top), at(half, top), at(2.0, 4.0)]
    };
    let is_blocked = game.blocked && hand.pouring;
    let metal = if is_blocked { ALARM } else { BRASS };

    if hand.pouring && !is_blocked {
        paint::glow(painter, at(0.0, -2.0), 15.0 * scale, OASIS.gamma_multiply(0.45));
    } else {
        let plumb = [at(0.0, -3.0), pos2(spout.x, place.rect.bottom())];
        paint::dashes(painter, &plumb, Stroke::new(1.0, OASIS_LIGHT.gamma_multiply(0.3)));
    }
    painter.add(Shape::convex_polygon(cone(1.0), INK.gamma_multiply(0.7), Stroke::NONE));
    if game.grains_left > 0 {
        let level = (game.grains_left as f32 / GRAINS_PER_TURN as f32).sqrt();
        painter.add(Shape::convex_polygon(cone(0.9 * level), OASIS, Stroke::NONE));
    }
    painter.line_segment(
        [at(-2.2, 8.0), at(-6.4, 15.5)],
        Stroke::new(0.9 * scale, Color32::from_white_alpha(130)),
    );
    painter.add(Shape::closed_line(cone(1.0), Stroke::new(0.9 * scale, metal)));
    for band in
        [Rect::from_two_pos(at(-12.0, 18.0), at(12.0, 21.0)), Rect::from_two_pos(at(-2.6, 0.0), at(2.6, 5.0))]
    {
        painter.rect(band, scale, metal, Stroke::new(0.5 * scale, DARK_BRASS), StrokeKind::Inside);
    }
    if is_blocked {
        let label = place.to_screen((hand.x as f32).clamp(24.0, 276.0), hand.y as f32 - 10.0);
        painter.rect_filled(Rect::from_center_size(label, vec2(80.0, 24.0)), 12.0, INK);
        paint::centred(painter, label, "Blocked", theme::body(16.0), CREAM);
    }
}
