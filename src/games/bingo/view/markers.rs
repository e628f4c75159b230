//! What is drawn on the glass: the player's funnel, and what the bot saw and means to do.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::{BoardRect, colours, previews, text};
use crate::games::bingo::rules::board::{POINTER_Y, SIDE};
use crate::games::bingo::rules::tutorial::{HIDDEN_CUP, Lesson};
use crate::games::bingo::rules::{BOT_WAIT_TICKS, Game, Input, Phase, Side};
use crate::games::bingo::table::Table;
use crate::sand::Area;
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{self, ALARM, BRASS, CREAM, DARK_BRASS, INK, MUD, MUD_LIGHT};

/// Paints the markers. In the flat view it also paints the funnel and the blocks, which are otherwise things in the scene.
pub(super) fn paint(painter: &Painter, game: &Game, table: &Table, is_flat: bool) {
    let &Table { pointer, ref effects, ref animator, .. } = table;
    let board_rect = table.glass.rect;
    if let Some(puzzle) = &game.stage.puzzle {
        previews::marks(painter, board_rect, &game.board, puzzle.goal.marks());
    }
    if game.stage.has_bot() && game.poured_by_column.iter().any(|&grains| grains > 0) {
        pour_bracket(painter, board_rect, game);
    }
    if let (Phase::BotWaiting { ticks_left }, Some(drop)) = (game.phase, game.planned()) {
        let filled = if is_flat { 1.0 - ticks_left as f32 / BOT_WAIT_TICKS as f32 } else { 0.0 };
        for &block in drop.blocks.iter().filter(|block| is_flat || !animator.hanging.contains(block)) {
            coming_block(painter, board_rect.area(block), filled);
        }
    }
    if effects.pour_glow > 0.02 {
        let mut painter = painter.clone();
        painter.multiply_opacity(effects.pour_glow);
        for y in [*POINTER_Y.start(), *POINTER_Y.end() + 1] {
            let ends = [0, SIDE].map(|x| board_rect.to_screen(x as f32, y as f32));
            paint::dashes(&painter, &ends, Stroke::new(1.5, colours(game.turn).0.gamma_multiply(0.6)));
        }
        if is_flat || animator.nozzle.is_some() {
            stream(&painter, board_rect, game, pointer);
        }
        if is_flat {
            funnel(&painter, board_rect, game, pointer);
        }
    }
}

/// A puzzle's caption, in the top row of cells until the bot's bracket needs it.
pub(crate) fn caption(painter: &Painter, board_rect: BoardRect, game: &Game) {
    let caption = text::about(&game.stage);
    let is_free = !game.stage.has_bot() || game.moves.is_empty();
    if game.stage.puzzle.is_some() && is_free && !caption.is_empty() {
        paint::pill(
            painter,
            board_rect.to_screen(150.0, 288.0),
            0.92 * board_rect.rect.width(),
            &caption,
            theme::body(16.0),
            CREAM,
        );
    }
}

/// A step of a puzzle's hint, under the caption. It fades while sand falls.
pub(crate) fn hint(painter: &Painter, board_rect: BoardRect, game: &Game, hint: &str) {
    let mut painter = painter.clone();
    painter.multiply_opacity(if game.phase == Phase::Aiming || game.is_resting { 1.0 } else { 0.3 });
    let width = 0.86 * board_rect.rect.width();
    paint::pill(&painter, board_rect.to_screen(150.0, 256.0), width, hint, theme::body(16.0), BRASS);
}

/// What to do in a lesson, and where.
pub(crate) fn lesson(painter: &Painter, board_rect: BoardRect, lesson: Lesson, game: &Game) {
    let spot = lesson.spot();
    let rows = *POINTER_Y.start()..*POINTER_Y.end() + 1;
    let mark = board_rect.area(Area { left: spot.start, right: spot.end, bottom: rows.start, top: rows.end });
    if lesson == Lesson::Ghost {
        previews::marks(painter, board_rect, &game.board, &[(HIDDEN_CUP, Side::Oasis)]);
    } else {
        painter.rect(mark, 6.0, BRASS.gamma_multiply(0.14), Stroke::new(2.0, BRASS), StrokeKind::Inside);
    }
    if game.clearings == 0
        && game.phase != Phase::Settling
        && !matches!(game.phase, Phase::ShowingLines { .. })
    {
        let text = tr!(format!("lesson-{}", lesson.name()));
        let mut painter = painter.clone();
        painter.multiply_opacity(if game.phase == Phase::Aiming { 1.0 } else { 0.75 });
        paint::pill(
            &painter,
            board_rect.to_screen(150.0, 155.0),
            0.8 * board_rect.rect.width(),
            &text,
            theme::body(21.0),
            CREAM,
        );
    }
}

/// A bracket over mean ± spread, in the top row of cells, and what the bot makes of it.
fn pour_bracket(painter: &Painter, board_rect: BoardRect, game: &Game) {
    let stats = game.pour_stats();
    let at = |x: f64, y: f32| board_rect.to_screen((x as f32 + 0.5).clamp(0.5, SIDE as f32 - 0.5), y);
    let left = stats.mean - stats.sigma;
    let right = stats.mean + stats.sigma;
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
    let arrow = vec![at(stats.mean - 3.5, 288.0), at(stats.mean + 3.5, 288.0), at(stats.mean, 281.0)];
    painter.add(Shape::convex_polygon(arrow, colour, Stroke::NONE));
    // On a smaller board the words would cover the bracket.
    if let Some(plan) = text::bot_plan(game).filter(|_| board_rect.scale() >= 1.5) {
        let above = Rect::from_two_pos(at(4.0, 300.0), at(296.0, 288.0)).expand2(vec2(0.0, 6.0));
        paint::fitted(painter, above, &plan, theme::body(15.0), colour);
    }
}

/// The outline of a block, `share` of it filled.
fn coming_block(painter: &Painter, block: Rect, share: f32) {
    let filled = block.with_min_y(block.bottom() - block.height() * (share * 1.3).min(1.0));
    painter.rect_filled(filled, 0.0, MUD.gamma_multiply(0.4 + 0.6 * share));
    paint::speckle(painter, filled, MUD_LIGHT);
    painter.rect_stroke(block, 2.0, Stroke::new(1.5, MUD_LIGHT), StrokeKind::Outside);
}

/// Under the spout: a glow while sand flows, and otherwise a plumb line.
fn stream(painter: &Painter, board_rect: BoardRect, game: &Game, pointer: Input) {
    let below = |pixels: f32| board_rect.to_screen(pointer.x as f32 + 0.5, pointer.y as f32 - pixels);
    let (sand, light) = colours(game.turn);
    if pointer.pouring && game.blocked {
        let label = board_rect.to_screen((pointer.x as f32).clamp(24.0, 276.0), pointer.y as f32 - 10.0);
        paint::pill(painter, label, 200.0, &tr!("blocked"), theme::body(16.0), CREAM);
    } else if pointer.pouring {
        paint::glow(painter, below(2.0), 15.0 * board_rect.scale(), sand.gamma_multiply(0.45));
    } else {
        paint::dashes(
            painter,
            &[below(3.0), pos2(below(0.0).x, board_rect.rect.bottom())],
            Stroke::new(1.0, light.gamma_multiply(0.3)),
        );
    }
}

/// A glass funnel whose spout is at the pointer. The sand in it is the gauge.
fn funnel(painter: &Painter, board_rect: BoardRect, game: &Game, pointer: Input) {
    let spout = board_rect.to_screen(pointer.x as f32 + 0.5, pointer.y as f32 + 0.5);
    let scale = board_rect.scale();
    let at = |x: f32, y: f32| spout + vec2(x, -y) * scale;
    let cone = |height: f32| -> Vec<Pos2> {
        let half = 2.0 + 8.5 * height;
        let top = 4.0 + 15.0 * height;
        vec![at(-2.0, 4.0), at(-half, top), at(half, top), at(2.0, 4.0)]
    };
    let metal = if game.blocked && pointer.pouring { ALARM } else { BRASS };
    painter.add(Shape::convex_polygon(cone(1.0), INK.gamma_multiply(0.7), Stroke::NONE));
    if game.grains_left > 0 {
        let level = game.funnel_level().sqrt();
        painter.add(Shape::convex_polygon(cone(0.9 * level), colours(game.turn).0, Stroke::NONE));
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
}
