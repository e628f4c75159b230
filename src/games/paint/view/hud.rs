//! The clock, each player's card, and what the player has in hand.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use super::stage::Stage;
use super::{COLOURS, emblem};
use crate::base::clock::TICKS_PER_SECOND;
use crate::games::arcade::hud::gauge;
use crate::games::paint::net::Picture;
use crate::games::paint::rules::{
    COOLDOWN, COUNTDOWN, LEVELS, MATCH_TIME, OVERTIME, Phase, SIDE, Seat, State, WINNING_SCORE, ZONE_TIME,
    ticks,
};
use crate::ui::i18n::tr;
use crate::ui::input::{Action, Bindings};
use crate::ui::paint;
use crate::ui::theme::{ALARM, BRASS, CREAM, FAINT, INK, RAISED, body, display};

pub(crate) fn name_of(picture: &Picture, seat: Seat) -> String {
    match picture.names[seat].as_deref() {
        None => tr!(format!("paint-bot-{seat}")),
        Some("") if picture.seat == Some(seat) => tr!("you"),
        Some("") => tr!("paint-player", number = seat + 1),
        Some(name) => name.to_owned(),
    }
}

pub(super) fn paint(painter: &Painter, stage: &Stage, picture: &Picture, keys: &Bindings) {
    let state = &picture.state;
    for (seat, &place) in stage.cards.iter().enumerate() {
        card(painter, place, picture, seat);
    }
    let top = stage.cards[2].top().min(stage.arena.top() - 8.0);
    clock(
        painter,
        Rect::from_center_size(pos2(stage.arena.center().x, top - 27.0), vec2(112.0, 44.0)),
        state,
    );
    if let Some(seat) = picture.seat {
        let bottom = stage.cards[0].bottom().max(stage.arena.bottom() + 8.0);
        let size = vec2((stage.screen.width() - 24.0).min(600.0), 38.0);
        kit(
            painter,
            Rect::from_center_size(pos2(stage.arena.center().x, bottom + 24.0), size),
            state,
            seat,
            keys,
        );
    }
    // In the half that the player is not in.
    let is_north = picture.seat.is_some_and(|seat| picture.places[seat].y < SIDE as f32 / 2.0);
    let aside = stage.arena.lerp_inside([0.5, if is_north { 0.96 } else { 0.04 }]);
    let note = |text: String, colour| {
        paint::pill(painter, aside, stage.screen.width() - 60.0, &text, body(17.0), colour)
    };
    let shout = |text: String| paint::outlined(painter, stage.arena.center(), &text, display(96.0), CREAM);
    match (state.phase, state.clock) {
        _ if picture.is_stalled => note(tr!("paint-stalled"), ALARM),
        (Phase::Countdown, clock) => {
            shout(COUNTDOWN.saturating_sub(clock).div_ceil(COUNTDOWN / 3).max(1).to_string());
            note(tr!("paint-goal", score = WINNING_SCORE), CREAM);
        }
        (Phase::Play, clock) if clock < ticks(0.6) => shout(tr!("paint-go")),
        (Phase::Play, clock @ ..ZONE_TIME) => {
            note(tr!("paint-zones", seconds = seconds(ZONE_TIME - clock)), CREAM)
        }
        (Phase::Play, clock) if clock < ZONE_TIME + ticks(3.5) => note(tr!("paint-zones-open"), BRASS),
        (Phase::Play, MATCH_TIME..) => note(tr!("paint-overtime"), ALARM),
        _ => {}
    }
}

fn seconds(ticks: u32) -> u32 {
    ticks.div_ceil(TICKS_PER_SECOND)
}

fn clock(painter: &Painter, place: Rect, state: &State) {
    let left = seconds(match (state.phase, state.clock) {
        (Phase::Over(_), _) => return,
        (Phase::Countdown, _) => MATCH_TIME,
        (_, clock @ ..MATCH_TIME) => MATCH_TIME - clock,
        (_, clock) => (MATCH_TIME + OVERTIME).saturating_sub(clock),
    });
    paint::panel(painter, place, 14.0);
    let text = format!("{}:{:02}", left / 60, left % 60);
    paint::centred(painter, place.center(), text, display(32.0), if left <= 15 { ALARM } else { CREAM });
}

fn card(painter: &Painter, place: Rect, picture: &Picture, seat: Seat) {
    let (player, colour) = (&picture.state.players[seat], COLOURS[seat]);
    paint::panel(painter, place, 14.0);
    if picture.seat == Some(seat) {
        painter.rect_stroke(place, 14.0, Stroke::new(2.5, colour), StrokeKind::Inside);
    }
    let inner = place.shrink(12.0);
    let badge = Rect::from_min_size(inner.min - vec2(0.0, 2.0), vec2(22.0, 22.0));
    painter.rect_filled(badge, 6.0, colour);
    emblem(painter, seat, badge.center(), 13.0, INK);
    let name = Rect::from_min_max(badge.right_top() + vec2(8.0, 0.0), pos2(inner.right(), badge.bottom()));
    paint::fitted_to(painter, name, Align2::LEFT_CENTER, &name_of(picture, seat), body(17.0), CREAM);

    let (line, is_ahead) = (inner.top() + 39.0, picture.state.leader() == Some(seat));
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

/// The mines in hand, the teleport's cooldown, and the way to the next level.
fn kit(painter: &Painter, place: Rect, state: &State, seat: Seat, keys: &Bindings) {
    let (player, colour) = (&state.players[seat], COLOURS[seat]);
    paint::panel(painter, place, 12.0);
    let inner = place.shrink2(vec2(10.0, 7.0));
    // Returns the room after the key and the label, between two shares of the width.
    let part = |[from, to]: [f32; 2], action: Option<Action>, label: String| {
        let mut room = Rect::from_min_max(inner.lerp_inside([from, 0.0]), inner.lerp_inside([to, 1.0]));
        if let Some(action) = action {
            let name = keys.key(action).name();
            let cap = room.with_max_x(room.left() + if name.len() > 1 { 48.0 } else { 24.0 });
            painter.rect_filled(cap, 6.0, CREAM);
            paint::fitted(painter, cap.shrink(2.0), name, body(14.0), INK);
            room.min.x = cap.right() + 7.0;
        }
        let words = room.with_max_x(room.left() + 0.55 * room.width());
        let taken = paint::fitted_to(painter, words, Align2::LEFT_CENTER, &label, body(15.0), CREAM);
        room.with_min_x(taken.right() + 8.0).shrink2(vec2(0.0, 7.0))
    };
    let room = part([0.0, 0.32], Some(Action::Pour), tr!("paint-mines"));
    for index in 0..player.live_mines() {
        let at = room.left_center() + vec2(7.0 + index as f32 * (room.width() / 4.0).min(17.0), 0.0);
        painter.circle_filled(at, 6.5, if index < state.mines_in_hand(seat) { colour } else { RAISED });
    }
    let room = part(
        [0.34, 0.71],
        Some(Action::Teleport),
        tr!("paint-teleport", tiles = state.teleport_distance(seat)),
    );
    gauge(
        painter,
        room,
        1.0 - player.cooldown as f32 / COOLDOWN as f32,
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
