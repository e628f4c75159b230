//! What is drawn on the floor to help the player: zones, fuses, blasts to come, and the teleport's preview.

use egui::{Color32, Painter, Shape, Stroke};
use glam::Vec2;

use super::stage::Stage;
use super::{COLOURS, emblem};
use crate::games::paint::net::Picture;
use crate::games::paint::rules::{
    COOLDOWN, FUSE, Input, Phase, SIDE, SIDES, Seat, Spot, State, WARNING, home_centre, ticks,
};
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{ALARM, BRASS, CREAM, INK, display};

const DANGER: Color32 = Color32::from_rgb(255, 60, 30);

pub(super) fn paint(painter: &Painter, stage: &Stage, picture: &Picture, aim: Input, is_calm: bool) {
    let state = &picture.state;
    // From 0 to 1 and back, three times a second.
    let pulse = if is_calm { 0.6 } else { 0.5 + 0.5 * (state.clock as f32 * 0.157).sin() };
    mines(painter, stage, state, pulse);
    for (player, &place) in state.players.iter().zip(&picture.places).filter(|(player, _)| player.rooted > 0)
    {
        let turn = if is_calm { 0.0 } else { player.rooted as f32 * 0.07 };
        for star in 0..3 {
            let at =
                stage.above(place + 0.7 * Vec2::from_angle(turn + 2.094 * star as f32) - 0.8 * Vec2::Y, 1.8);
            painter.circle(at, 0.17 * stage.tile(place), BRASS, Stroke::new(1.0, INK));
        }
    }
    let Some(seat) = picture.seat.filter(|_| !matches!(state.phase, Phase::Over(_))) else { return };
    if state.has_zones() {
        let half = SIDE as f32 / 2.0;
        let low = (state.centre(home_centre(seat)) / half).floor() * half;
        let mut outline = stage.outline(low, low + half);
        outline.push(outline[0]);
        edged_line(painter, outline, 2.5, COLOURS[seat]);
    }
    preview(painter, stage, picture, seat, aim, pulse);
    own_marker(painter, stage, picture, seat, pulse);
}

/// With a dark edge, so that it shows on any paint.
pub(super) fn edged_line(painter: &Painter, points: Vec<egui::Pos2>, width: f32, colour: Color32) {
    let edge = INK.gamma_multiply(0.8 * f32::from(colour.a()) / 255.0);
    painter.add(Shape::line(points.clone(), Stroke::new(width + 2.0, edge)));
    painter.add(Shape::line(points, Stroke::new(width, colour)));
}

/// The two bars of a cross, each as its corners.
pub(super) fn cross(stage: &Stage, spot: Spot, arms: [f32; 4], half_width: f32) -> [Vec<egui::Pos2>; 2] {
    let centre = spot.as_vec2() + 0.5;
    let tip = |side: usize| centre + SIDES[side].as_vec2() * arms[side];
    [0, 1].map(|side| stage.outline(tip(side + 2) - half_width, tip(side) + half_width))
}

fn mines(painter: &Painter, stage: &Stage, state: &State, pulse: f32) {
    for (mine, time) in state.mines.iter().zip(state.burst_times()) {
        let (centre, arms) = (state.centre(mine.spot), state.blast_arms(mine.spot, mine.length));
        let (size, is_near) = (stage.tile(centre), time < WARNING);
        if is_near {
            for bar in cross(stage, mine.spot, arms.map(f32::from), 0.44) {
                let fill = DANGER.gamma_multiply(0.16 + 0.2 * pulse);
                painter.add(Shape::convex_polygon(bar, fill, Stroke::new(1.5, DANGER)));
            }
        } else {
            for spot in state.blast_spots(mine.spot, mine.length).skip(1) {
                let at = stage.point(state.centre(spot));
                painter.circle(
                    at,
                    0.14 * size,
                    COLOURS[mine.owner],
                    Stroke::new(1.0, INK.gamma_multiply(0.8)),
                );
            }
        }
        let left = stage.arc(centre - 0.1 * Vec2::Y, 0.82, time as f32 / FUSE as f32);
        edged_line(painter, left, 1.5, if is_near { ALARM } else { CREAM });
        emblem(painter, mine.owner, stage.above(centre, 0.62), 0.42 * size, INK);
    }
}

/// Where a teleport would land, and the mines that it would take. It is faint while it cools down.
fn preview(painter: &Painter, stage: &Stage, picture: &Picture, seat: Seat, aim: Input, pulse: f32) {
    let (state, place) = (&picture.state, picture.places[seat]);
    let Some(plan) = state.plan_teleport(seat, aim) else { return };
    let is_ready = state.players[seat].cooldown == 0 && state.players[seat].rooted == 0;
    let colour = if plan.thefts.is_empty() { Color32::WHITE } else { Color32::from_rgb(255, 216, 64) };
    let mut painter = painter.clone();
    painter.multiply_opacity(if is_ready { 1.0 } else { 0.35 });
    let landing = state.centre(plan.landing);
    let mut outline = stage.outline(landing - 0.48, landing + 0.48);
    painter.add(Shape::convex_polygon(outline.clone(), colour.gamma_multiply(0.3), Stroke::NONE));
    outline.push(outline[0]);
    edged_line(&painter, outline, 2.0, colour);
    for &mine in &plan.thefts {
        let centre = state.centre(state.mines[mine].spot);
        paint::glow(&painter, stage.above(centre, 0.5), 2.2 * stage.tile(centre), colour.gamma_multiply(0.6));
        edged_line(&painter, stage.arc(centre, 1.05 + 0.2 * pulse, 1.0), 2.5, colour);
    }
    if is_ready && !plan.thefts.is_empty() {
        let top = place.midpoint(landing).with_y(place.y.min(landing.y) - 3.2);
        paint::outlined(&painter, stage.point(top), &tr!("paint-steal"), display(19.0), colour);
    }
}

/// An arrow over the player's own painter, and the cooldown around its feet.
fn own_marker(painter: &Painter, stage: &Stage, picture: &Picture, seat: Seat, pulse: f32) {
    let (state, place) = (&picture.state, picture.places[seat]);
    let cooldown = state.players[seat].cooldown;
    if cooldown > 0 {
        let ready = 1.0 - (cooldown as f32 / COOLDOWN as f32).min(1.0);
        edged_line(painter, stage.arc(place - 0.3 * Vec2::Y, 1.3, ready), 1.5, CREAM.gamma_multiply(0.85));
    }
    let tip = stage.point(place) - egui::vec2(0.0, 2.15 * stage.tile(place) + 2.0 * pulse);
    let arrow = vec![tip, tip + egui::vec2(-6.5, -9.0), tip + egui::vec2(6.5, -9.0)];
    painter.add(Shape::convex_polygon(arrow, Color32::WHITE, Stroke::new(1.5, INK)));
    if state.phase == Phase::Countdown || state.clock < ticks(2.0) {
        paint::outlined(painter, tip - egui::vec2(0.0, 22.0), &tr!("you"), display(22.0), CREAM);
    }
}
