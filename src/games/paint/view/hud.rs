//! The HUD: the clock, each player's card, and the local player's status bar.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use super::layout::Layout;
use super::{COLOURS, emblem};
use crate::base::clock::TICKS_PER_SECOND;
use crate::games::arcade::hud::{gauge, steering_keys};
use crate::games::paint::net::RenderState;
use crate::games::paint::rules::{
    COOLDOWN_TICKS, COUNTDOWN_TICKS, LEVELS, Lesson, MATCH_TICKS, OVERTIME_TICKS, Phase, Seat, State,
    WINNING_SCORE, ZONE_TICKS, ticks,
};
use crate::ui::i18n::tr;
use crate::ui::input::{Action, Bindings};
use crate::ui::paint;
use crate::ui::theme::{ALARM, BRASS, CREAM, FAINT, INK, RAISED, body, display};

pub(crate) fn name_of(render_state: &RenderState, seat: Seat) -> String {
    match render_state.names[seat].as_deref() {
        None => tr!(format!("paint-bot-{seat}")),
        Some("") if render_state.seat == Some(seat) => tr!("you"),
        Some("") => tr!("paint-player", number = seat + 1),
        Some(name) => name.to_owned(),
    }
}

/// What the lesson says at this step, or once it is over.
pub(super) fn lesson_text(step: Option<Lesson>, keys: &Bindings) -> String {
    match step {
        Some(Lesson::WalkToMine) => tr!("paint-lesson-walk", keys = steering_keys(keys)),
        Some(Lesson::Teleport) => tr!("paint-lesson-teleport", key = keys.key(Action::Teleport).name()),
        Some(Lesson::GetClear) => tr!("paint-lesson-clear"),
        None => tr!("paint-lesson-done", key = keys.key(Action::Pour).name()),
    }
}

/// `advice` is the lesson's text, which takes the place of the clock and the notes.
pub(super) fn paint(
    painter: &Painter,
    layout: &Layout,
    render_state: &RenderState,
    keys: &Bindings,
    advice: Option<String>,
) {
    let state = &render_state.state;
    for (seat, &rect) in layout.cards.iter().enumerate() {
        card(painter, rect, render_state, seat);
    }
    if let Some(seat) = render_state.seat {
        let bottom = layout.cards[0].bottom().max(layout.arena.bottom() + 8.0);
        let size = vec2((layout.screen.width() - 24.0).min(600.0), 38.0);
        status_bar(
            painter,
            Rect::from_center_size(pos2(layout.arena.center().x, bottom + 24.0), size),
            state,
            seat,
            keys,
        );
    }
    if let Some(advice) = advice {
        return paint::pill(
            painter,
            layout.clock.center(),
            layout.arena.width() - 32.0,
            &advice,
            body(19.0),
            BRASS,
        );
    }
    clock(painter, layout.clock, state);
    let note = |text: String, colour| {
        let width = painter.layout_no_wrap(text.clone(), body(17.0), colour).size().x + 32.0;
        let align = if layout.note.left() > layout.clock.right() {
            Align2::LEFT_CENTER
        } else {
            Align2::CENTER_CENTER
        };
        let rect = align.align_size_within_rect(vec2(width.min(layout.note.width()), 34.0), layout.note);
        paint::panel(painter, rect, 12.0);
        paint::fitted(painter, rect.shrink2(vec2(12.0, 0.0)), &text, body(17.0), colour);
    };
    let shout = |text: String| paint::outlined(painter, layout.arena.center(), &text, display(96.0), CREAM);
    match (state.phase, state.clock) {
        _ if render_state.is_stalled => note(tr!("paint-stalled"), ALARM),
        (Phase::Countdown, clock) => {
            shout(COUNTDOWN_TICKS.saturating_sub(clock).div_ceil(COUNTDOWN_TICKS / 3).max(1).to_string());
            note(tr!("paint-goal", score = WINNING_SCORE), CREAM);
        }
        (Phase::Play, clock) if clock < ticks(0.6) => shout(tr!("paint-go")),
        (Phase::Play, clock @ ..ZONE_TICKS) => {
            note(tr!("paint-zones", seconds = seconds(ZONE_TICKS - clock)), CREAM)
        }
        (Phase::Play, clock) if clock < ZONE_TICKS + ticks(3.5) => note(tr!("paint-zones-open"), BRASS),
        (Phase::Play, MATCH_TICKS..) => note(tr!("paint-overtime"), ALARM),
        _ => {}
    }
}

fn seconds(ticks: u32) -> u32 {
    ticks.div_ceil(TICKS_PER_SECOND)
}

fn clock(painter: &Painter, rect: Rect, state: &State) {
    let left = seconds(match (state.phase, state.clock) {
        (Phase::Over(_), _) => return,
        (Phase::Countdown, _) => MATCH_TICKS,
        (_, clock @ ..MATCH_TICKS) => MATCH_TICKS - clock,
        (_, clock) => (MATCH_TICKS + OVERTIME_TICKS).saturating_sub(clock),
    });
    paint::panel(painter, rect, 14.0);
    let text = format!("{}:{:02}", left / 60, left % 60);
    paint::centred(painter, rect.center(), text, display(32.0), if left <= 15 { ALARM } else { CREAM });
}

fn card(painter: &Painter, rect: Rect, render_state: &RenderState, seat: Seat) {
    let (player, colour) = (&render_state.state.players[seat], COLOURS[seat]);
    paint::panel(painter, rect, 14.0);
    if render_state.seat == Some(seat) {
        painter.rect_stroke(rect, 14.0, Stroke::new(2.5, colour), StrokeKind::Inside);
    }
    let inner = rect.shrink(12.0);
    let badge = Rect::from_min_size(inner.min - vec2(0.0, 2.0), vec2(22.0, 22.0));
    painter.rect_filled(badge, 6.0, colour);
    emblem(painter, seat, badge.center(), 13.0, INK);
    let name = Rect::from_min_max(badge.right_top() + vec2(8.0, 0.0), pos2(inner.right(), badge.bottom()));
    paint::fitted_to(painter, name, Align2::LEFT_CENTER, &name_of(render_state, seat), body(17.0), CREAM);

    let (line, is_ahead) = (inner.top() + 39.0, render_state.state.leader() == Some(seat));
    let lettering = if is_ahead { BRASS } else { CREAM };
    let score =
        painter.text(pos2(inner.left(), line), Align2::LEFT_CENTER, player.score, display(32.0), lettering);
    if is_ahead {
        crown(painter, score.right_center() + vec2(15.0, 6.0));
    }
    let level = tr!("paint-level", level = player.level());
    painter.text(pos2(inner.right(), line + 3.0), Align2::RIGHT_CENTER, level, body(15.0), FAINT);
    gauge(
        painter,
        inner.with_min_y(inner.bottom() - 8.0),
        f32::from(player.score) / f32::from(WINNING_SCORE),
        colour,
    );
}

fn crown(painter: &Painter, foot: egui::Pos2) {
    for tip in [vec2(-10.0, -12.0), vec2(0.0, -15.0), vec2(10.0, -12.0)] {
        let points = vec![foot + tip, foot + vec2(7.0, 0.0), foot - vec2(7.0, 0.0)];
        painter.add(egui::Shape::convex_polygon(points, BRASS, Stroke::NONE));
    }
}

/// Paints the status bar: the mines in hand, the teleport's cooldown, and the progress to the next level.
fn status_bar(painter: &Painter, rect: Rect, state: &State, seat: Seat, keys: &Bindings) {
    let (player, colour) = (&state.players[seat], COLOURS[seat]);
    paint::panel(painter, rect, 12.0);
    let inner = rect.shrink2(vec2(10.0, 7.0));
    // Paints a key and a label between two fractions of the bar's width, and returns the space left after
    // them.
    let part = |[from, to]: [f32; 2], action: Option<Action>, label: String| {
        let mut area = Rect::from_min_max(inner.lerp_inside([from, 0.0]), inner.lerp_inside([to, 1.0]));
        if let Some(action) = action {
            let name = keys.key(action).name();
            let cap = area.with_max_x(area.left() + if name.len() > 1 { 48.0 } else { 24.0 });
            painter.rect_filled(cap, 6.0, CREAM);
            paint::fitted(painter, cap.shrink(2.0), name, body(14.0), INK);
            area.min.x = cap.right() + 7.0;
        }
        let words = area.with_max_x(area.left() + 0.55 * area.width());
        let taken = paint::fitted_to(painter, words, Align2::LEFT_CENTER, &label, body(15.0), CREAM);
        area.with_min_x(taken.right() + 8.0).shrink2(vec2(0.0, 7.0))
    };
    let area = part([0.0, 0.32], Some(Action::Pour), tr!("paint-mines"));
    for index in 0..player.live_mines() {
        let at = area.left_center() + vec2(7.0 + index as f32 * (area.width() / 4.0).min(17.0), 0.0);
        painter.circle_filled(at, 6.5, if index < state.mines_in_hand(seat) { colour } else { RAISED });
    }
    let area = part(
        [0.34, 0.71],
        Some(Action::Teleport),
        tr!("paint-teleport", tiles = state.teleport_distance(seat)),
    );
    gauge(
        painter,
        area,
        1.0 - player.cooldown as f32 / COOLDOWN_TICKS as f32,
        if player.cooldown == 0 { colour } else { FAINT },
    );
    let level = player.level();
    let earned =
        |&next: &u16| f32::from(player.experience - LEVELS[level - 1]) / f32::from(next - LEVELS[level - 1]);
    gauge(
        painter,
        part([0.75, 1.0], None, tr!("paint-level", level = level)),
        LEVELS.get(level).map_or(1.0, earned),
        BRASS,
    );
}
