//! What is painted over the field: the grid, the closed cells, the goals and the lines.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::glass::Placement;
use crate::games::bingo::build::picture::{colour, goal_colour};
use crate::games::bingo::build::rules::{CellSet, Goal, Mark, Puzzle, Standing};
use crate::games::bingo::build::text;
use crate::games::bingo::rules::Line;
use crate::games::bingo::rules::board::CELLS;
use crate::sand::materials::{Cell, Facing};
use crate::ui::paint;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, body, display};

/// The grid, and the closed cells hatched. Both fade while a run is watched.
pub(crate) fn grid(painter: &Painter, field: Placement, closed: CellSet, is_running: bool) {
    let (glass, strength) = (field.rect(), if is_running { 0.35 } else { 1.0 });
    let pen = Stroke::new(1.0, CREAM.gamma_multiply(0.06 * strength));
    for share in (1..CELLS).map(|line| line as f32 / CELLS as f32) {
        let at = glass.lerp_inside(Vec2::splat(share));
        painter.vline(at.x, glass.y_range(), pen);
        painter.hline(glass.x_range(), at.y, pen);
    }
    let pen = Stroke::new(1.0, FAINT.gamma_multiply(0.2 * strength));
    for place in closed.cells().map(|cell| field.cell(cell)) {
        painter.rect_filled(place, 0.0, FAINT.gamma_multiply(0.05 * strength));
        painter.line_segment([place.left_bottom(), place.right_top()], pen);
        painter.line_segment([place.left_center(), place.center_top()], pen);
        painter.line_segment([place.center_bottom(), place.right_center()], pen);
    }
    painter.extend(edges(field, closed).map(|edge| Shape::line_segment(edge, pen)));
}

/// The sides of `cells` that face no other of them.
fn edges(field: Placement, cells: CellSet) -> impl Iterator<Item = [Pos2; 2]> {
    cells.cells().flat_map(move |cell| {
        let place = field.cell(cell);
        let sides = [
            ((-1, 0), [place.left_top(), place.left_bottom()]),
            ((1, 0), [place.right_top(), place.right_bottom()]),
            ((0, 1), [place.left_top(), place.right_top()]),
            ((0, -1), [place.left_bottom(), place.right_bottom()]),
        ];
        let is_outer =
            move |(columns, rows)| cell.moved(columns, rows).is_none_or(|other| !cells.contains(other));
        sides.into_iter().filter(move |&(step, _)| is_outer(step)).map(|(_, edge)| edge)
    })
}

/// A guard is fenced round. Each cell of another goal is framed, and ticked once it is right.
pub(crate) fn goals(painter: &Painter, field: Placement, puzzle: &Puzzle, standings: Option<&[Standing]>) {
    for (index, goal) in puzzle.goals.iter().enumerate() {
        let (tint, standing) = (goal_colour(goal), standings.map(|standings| &standings[index]));
        if goal.kind.is_guard() {
            for edge in edges(field, goal.cells) {
                paint::dashes(painter, &edge, Stroke::new(2.0, tint));
            }
            for cell in goal.cells.cells().filter(|_| standing.is_some_and(|standing| !standing.is_met)) {
                painter.rect_filled(field.cell(cell), 0.0, tint.gamma_multiply(0.3));
            }
            continue;
        }
        // A line may be anywhere, and then the cells that its material owns are shown.
        let framed = standing.filter(|_| goal.cells.is_empty()).map_or(goal.cells, |standing| standing.good);
        for cell in framed.cells() {
            let place = field.cell(cell).shrink(2.0);
            let is_good = standing.is_some_and(|standing| standing.good.contains(cell));
            let pen = if is_good { Stroke::new(2.5, CREAM) } else { Stroke::new(1.8, tint) };
            painter.rect(place, 6.0, tint.gamma_multiply(0.1), pen, StrokeKind::Inside);
            if is_good {
                tick(painter, place.right_top() + vec2(-8.0, 8.0), 7.0);
            }
        }
    }
}

pub(crate) fn tick(painter: &Painter, at: Pos2, radius: f32) {
    painter.circle_filled(at, radius, BRASS);
    let corners = [vec2(-0.5, 0.0), vec2(-0.12, 0.4), vec2(0.5, -0.38)];
    painter.line(corners.map(|corner| at + corner * radius).into(), Stroke::new(0.28 * radius, INK));
}

pub(crate) fn lines(painter: &Painter, field: Placement, lines: &[&Line]) {
    for line in lines {
        let ends = line.ends().map(|cell| field.cell(cell).center());
        painter.line_segment(ends, Stroke::new(9.0, BRASS.gamma_multiply(0.3)));
        painter.line_segment(ends, Stroke::new(3.0, BRASS));
        paint::outlined(
            painter,
            ends[0].lerp(ends[1], 0.5),
            &line.points().to_string(),
            display(22.0),
            CREAM,
        );
    }
}

/// A mark that is not on the field: one of the solution, or the one that a tool would take.
pub(crate) fn ghost(painter: &Painter, field: Placement, mark: &Mark, tint: Color32) {
    let radius = (Mark::radius_for(mark.cell) as f32 + 0.5) * field.scale();
    let points: Vec<_> = mark.points.iter().map(|&point| field.middle_of(point)).collect();
    for &end in [points.first(), points.last()].into_iter().flatten() {
        painter.circle_stroke(end, radius, Stroke::new(1.5, CREAM));
        arrow(painter, end, radius, mark.cell, CREAM);
    }
    painter.line(points, Stroke::new(2.0 * radius, tint));
}

/// The way that `cell` points, if it points.
pub(crate) fn arrow(painter: &Painter, at: Pos2, radius: f32, cell: Cell, tint: Color32) {
    let way = match cell.facing() {
        None => return,
        Some(Facing::Right) => Vec2::RIGHT,
        Some(Facing::Up) => Vec2::UP,
        Some(Facing::Left) => Vec2::LEFT,
        Some(Facing::Down) => Vec2::DOWN,
    } * (0.7 * radius);
    let corners = vec![at + way, at - 0.6 * way + way.rot90(), at - 0.6 * way - way.rot90()];
    painter.add(Shape::convex_polygon(corners, tint, Stroke::NONE));
}

/// A sample of a material.
pub(crate) fn swatch(painter: &Painter, place: Rect, cell: Cell) {
    painter.rect(place, 5.0, colour(cell), Stroke::new(1.0, INK), StrokeKind::Outside);
    arrow(painter, place.center(), 0.45 * place.height(), cell, INK);
}

/// Names what lies under the pointer, in the corner of the field that is furthest from it.
pub(crate) fn name_tag(painter: &Painter, field: Placement, at: Pos2, cell: Cell) {
    let glass = field.rect().shrink(10.0);
    let corner = if at.x < glass.center().x { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
    let words = painter.layout_no_wrap(text::cell(cell), body(15.0), CREAM);
    let place = corner.anchor_size(corner.pos_in_rect(&glass), words.size() + vec2(16.0, 6.0));
    painter.rect_filled(place, 8.0, INK.gamma_multiply(0.85));
    painter.galley(place.min + vec2(8.0, 3.0), words, CREAM);
}

/// A goal in words, with a bar for how it stands.
pub(crate) fn goal_row(painter: &Painter, row: Rect, goal: &Goal, standing: Option<&Standing>) {
    let (tint, is_met) = (goal_colour(goal), standing.is_some_and(|standing| standing.is_met));
    let icon = Rect::from_center_size(row.left_center() + vec2(11.0, 0.0), Vec2::splat(20.0));
    swatch(painter, icon.shrink(3.0), goal.material.into());
    painter.rect_stroke(icon, 5.0, Stroke::new(1.5, tint), StrokeKind::Outside);
    if is_met && !goal.kind.is_guard() {
        tick(painter, icon.center(), 10.0);
    }
    let room = row.with_min_x(icon.right() + 10.0);
    let (words, below) = room.split_top_bottom_at_y(room.center().y + 8.0);
    paint::fitted_to(painter, words, Align2::LEFT_BOTTOM, &text::goal(goal), body(16.0), CREAM);
    let progress = standing.map_or(f32::from(u8::from(goal.kind.is_guard())), |standing| standing.progress);
    bar(painter, Rect::from_min_size(below.min + vec2(0.0, 2.0), vec2(below.width(), 5.0)), progress, tint);
}

pub(crate) fn bar(painter: &Painter, place: Rect, share: f32, tint: Color32) {
    let radius = place.height() / 2.0;
    painter.rect_filled(place, radius, INK);
    if share > 0.0 {
        painter.rect_filled(place.with_max_x(place.left() + share.min(1.0) * place.width()), radius, tint);
    }
}
