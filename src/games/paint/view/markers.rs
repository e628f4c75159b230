//! Markers on the floor: zones, fuses, coming blasts, and the teleport's preview.

use egui::{Color32, Painter, Shape, Stroke};
use glam::Vec2;

use super::labels::Labels;
use super::layout::Layout;
use super::{COLOURS, emblem};
use crate::games::paint::net::RenderState;
use crate::games::paint::rules::{
    COOLDOWN_TICKS, Cell, FUSE_TICKS, GRID_SIZE, Input, Lesson, NEIGHBOURS, Phase, Seat, State,
    WARNING_TICKS, home_centre, ticks,
};
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{ALARM, BRASS, CREAM, INK};

const DANGER: Color32 = Color32::from_rgb(255, 60, 30);

/// `pulse` is from 0 to 1, for whatever throbs.
pub(super) fn paint(
    painter: &Painter,
    layout: &Layout,
    labels: &mut Labels,
    render_state: &RenderState,
    aim: Input,
    pulse: f32,
) {
    let state = &render_state.state;
    mines(painter, layout, state, pulse);
    for (_, &position) in
        state.players.iter().zip(&render_state.positions).filter(|(player, _)| player.rooted > 0)
    {
        let turn = 2.0 * pulse;
        for star in 0..3 {
            let at = layout
                .above(position + 0.7 * Vec2::from_angle(turn + 2.094 * star as f32) - 0.8 * Vec2::Y, 1.8);
            painter.circle(at, 0.17 * layout.tile(position), BRASS, Stroke::new(1.0, INK));
        }
    }
    let Some(seat) = render_state.seat.filter(|_| !matches!(state.phase, Phase::Over(_))) else { return };
    if state.has_zones() {
        let half = GRID_SIZE as f32 / 2.0;
        let low = (state.centre(home_centre(seat)) / half).floor() * half;
        let mut outline = layout.outline(low, low + half);
        outline.push(outline[0]);
        edged_line(painter, outline, 2.5, COLOURS[seat]);
    }
    preview(painter, layout, labels, render_state, seat, aim, pulse);
    own_marker(painter, layout, labels, render_state, seat, pulse);
}

/// Paints a line with a dark edge, so that it shows on any paint.
pub(super) fn edged_line(painter: &Painter, points: Vec<egui::Pos2>, width: f32, colour: Color32) {
    let edge = INK.gamma_multiply(0.8 * f32::from(colour.a()) / 255.0);
    painter.add(Shape::line(points.clone(), Stroke::new(width + 2.0, edge)));
    painter.add(Shape::line(points, Stroke::new(width, colour)));
}

/// The corners of the two bars of a cross.
pub(super) fn cross(layout: &Layout, cell: Cell, arms: [f32; 4], half_width: f32) -> [Vec<egui::Pos2>; 2] {
    let centre = cell.as_vec2() + 0.5;
    let tip = |side: usize| centre + NEIGHBOURS[side].as_vec2() * arms[side];
    [0, 1].map(|side| layout.outline(tip(side + 2) - half_width, tip(side) + half_width))
}

fn mines(painter: &Painter, layout: &Layout, state: &State, pulse: f32) {
    for (mine, time) in state.mines.iter().zip(state.explosion_times()) {
        let (centre, arms) = (state.centre(mine.cell), state.blast_arms(mine.cell, mine.length));
        let (size, is_near) = (layout.tile(centre), time < WARNING_TICKS);
        if is_near {
            for bar in cross(layout, mine.cell, arms.map(f32::from), 0.44) {
                let fill = DANGER.gamma_multiply(0.16 + 0.2 * pulse);
                painter.add(Shape::convex_polygon(bar, fill, Stroke::new(1.5, DANGER)));
            }
        } else {
            for cell in state.blast_cells(mine.cell, mine.length).skip(1) {
                let at = layout.point(state.centre(cell));
                painter.circle(
                    at,
                    0.14 * size,
                    COLOURS[mine.owner],
                    Stroke::new(1.0, INK.gamma_multiply(0.8)),
                );
            }
        }
        let left = layout.arc(centre - 0.1 * Vec2::Y, 0.82, time as f32 / FUSE_TICKS as f32);
        edged_line(painter, left, 1.5, if is_near { ALARM } else { CREAM });
        emblem(painter, mine.owner, layout.above(centre, 0.62), 0.42 * size, INK);
    }
}

/// Marks where a teleport would land, and the mines that it would steal. It is faint during the cooldown.
fn preview(
    painter: &Painter,
    layout: &Layout,
    labels: &mut Labels,
    render_state: &RenderState,
    seat: Seat,
    aim: Input,
    pulse: f32,
) {
    let (state, position) = (&render_state.state, render_state.positions[seat]);
    let Some(plan) = state.plan_teleport(seat, aim) else { return };
    let is_ready = state.players[seat].cooldown == 0 && state.players[seat].rooted == 0;
    let colour = if plan.thefts.is_empty() { Color32::WHITE } else { Color32::from_rgb(255, 216, 64) };
    let mut painter = painter.clone();
    painter.multiply_opacity(if is_ready { 1.0 } else { 0.35 });
    let landing = state.centre(plan.landing);
    let mut outline = layout.outline(landing - 0.48, landing + 0.48);
    painter.add(Shape::convex_polygon(outline.clone(), colour.gamma_multiply(0.3), Stroke::NONE));
    outline.push(outline[0]);
    edged_line(&painter, outline, 2.0, colour);
    for &mine in &plan.thefts {
        let centre = state.centre(state.mines[mine].cell);
        paint::glow(
            &painter,
            layout.above(centre, 0.5),
            2.2 * layout.tile(centre),
            colour.gamma_multiply(0.6),
        );
        edged_line(&painter, layout.arc(centre, 1.05 + 0.2 * pulse, 1.0), 2.5, colour);
    }
    if is_ready && !plan.thefts.is_empty() {
        let top = position.midpoint(landing).with_y(position.y.min(landing.y) - 3.2);
        labels.add(&painter, layout.point(top), &tr!("paint-steal"), 19.0, colour);
    }
}

/// Paints an arrow over the local player, and the teleport's cooldown around their feet.
fn own_marker(
    painter: &Painter,
    layout: &Layout,
    labels: &mut Labels,
    render_state: &RenderState,
    seat: Seat,
    pulse: f32,
) {
    let (state, position) = (&render_state.state, render_state.positions[seat]);
    let cooldown = state.players[seat].cooldown;
    if cooldown > 0 {
        let ready = 1.0 - (cooldown as f32 / COOLDOWN_TICKS as f32).min(1.0);
        edged_line(
            painter,
            layout.arc(position - 0.3 * Vec2::Y, 1.3, ready),
            1.5,
            CREAM.gamma_multiply(0.85),
        );
    }
    let tip = layout.point(position) - egui::vec2(0.0, 2.15 * layout.tile(position) + 2.0 * pulse);
    let arrow = vec![tip, tip + egui::vec2(-6.5, -9.0), tip + egui::vec2(6.5, -9.0)];
    painter.add(Shape::convex_polygon(arrow, Color32::WHITE, Stroke::new(1.5, INK)));
    if state.phase == Phase::Countdown || state.clock < ticks(0.9) {
        labels.add(painter, tip - egui::vec2(0.0, 24.0), &tr!("you"), 22.0, CREAM);
    }
}

/// Points out the lesson's mine, with arrows that lead to it from the west.
pub(super) fn lesson_path(painter: &Painter, layout: &Layout, pulse: f32) {
    let mine = Lesson::mine_cell().as_vec2() + 0.5;
    edged_line(painter, layout.arc(mine, 1.4 + 0.5 * pulse, 1.0), 2.5, Color32::WHITE);
    for tiles_away in [2.6, 3.6, 4.6] {
        let tip = mine - Vec2::X * (tiles_away - 0.4 * pulse);
        let corners = [Vec2::new(-0.5, -0.55), Vec2::ZERO, Vec2::new(-0.5, 0.55)];
        edged_line(painter, corners.map(|corner| layout.point(tip + corner)).into(), 2.5, Color32::WHITE);
    }
}
