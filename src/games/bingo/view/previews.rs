//! What is drawn on the glass to show the future: the ghost, open lines, a hint, and a puzzle's marks.

use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, StrokeKind, vec2};

use super::{BoardRect, colours};
use crate::games::bingo::rules::ghost::{Claim, Ghost};
use crate::games::bingo::rules::lookahead::Advice;
use crate::games::bingo::rules::{Board, Cell, Game, Line, Side, Spot, score};
use crate::sand::Area;
use crate::ui::paint;
use crate::ui::theme::{BRASS, CREAM, INK, MUD_LIGHT, OASIS_LIGHT, body, display};

/// Sand that is not there: `runs` of pixels in one see-through colour.
pub(crate) fn pile(painter: &Painter, board_rect: BoardRect, runs: &[Area], colour: Color32) {
    let mut mesh = Mesh::default();
    runs.iter().for_each(|&run| mesh.add_colored_rect(board_rect.area(run), colour));
    painter.add(mesh);
}

/// The pixels of `runs` that have none of them above. The runs are in order of height.
fn crest(runs: &[Area]) -> Vec<Area> {
    let uncovered = |run: &Area| {
        let [first, end] = [0, 1].map(|rows| runs.partition_point(|other| other.bottom < run.top + rows));
        let above = &runs[first..end];
        let y = run.bottom;
        (run.left..run.right)
            .filter(move |x| !above.iter().any(|other| (other.left..other.right).contains(x)))
            .map(move |x| Area::new(x, y, 1, 1))
    };
    runs.iter().flat_map(uncovered).collect()
}

/// The outline of a side's token, as shaders/render/board.wgsl draws it: round, or a diamond for Mud.
fn token(centre: Pos2, radius: f32, side: Side) -> Vec<Pos2> {
    let (corners, radius) = if side == Side::Oasis { (20, radius) } else { (4, 1.25 * radius) };
    let corner =
        |index| centre + radius * egui::Vec2::angled(index as f32 * std::f32::consts::TAU / corners as f32);
    (0..corners).map(corner).collect()
}

pub(crate) fn ghost(painter: &Painter, board_rect: BoardRect, game: &Game, ghost: &Ghost) {
    let (sand, light) = colours(game.turn);
    // A bright crest keeps a thin pile in sight, and tells it from real sand.
    for (runs, colour, opacity) in [(&ghost.mud, MUD_LIGHT, 0.36), (&ghost.rest, light, 0.46)] {
        pile(painter, board_rect, runs, colour.gamma_multiply(opacity));
        pile(painter, board_rect, &crest(runs), colour);
    }
    pile(painter, board_rect, &ghost.poured, sand.gamma_multiply(if game.can_pour() { 0.8 } else { 0.4 }));
    for &block in &ghost.blocks {
        let outline = board_rect.area(block);
        painter.rect_filled(outline, 0.0, MUD_LIGHT.gamma_multiply(0.12));
        let corners =
            [outline.left_top(), outline.right_top(), outline.right_bottom(), outline.left_bottom()];
        paint::dashes(
            painter,
            &[&corners[..], &corners[..1]].concat(),
            Stroke::new(1.5, MUD_LIGHT.gamma_multiply(0.8)),
        );
    }
    for (line, is_sure) in &ghost.lines {
        let ends = line.ends().map(|cell| board_rect.cell_centre(cell));
        let light = colours(line.owner).1;
        if *is_sure {
            painter.line_segment(ends, Stroke::new(9.0 * board_rect.scale(), light.gamma_multiply(0.3)));
            painter.line_segment(ends, Stroke::new(1.6 * board_rect.scale(), Color32::WHITE));
        } else {
            paint::dashes(painter, &ends, Stroke::new(1.4 * board_rect.scale(), light));
        }
    }
    ghost
        .claims
        .iter()
        .filter(|claim| game.board.owner(claim.cell).is_none())
        .for_each(|&each| claim(painter, board_rect, each));
    // The points come last, or the tokens of a pile over the line would hide them.
    for (line, is_sure) in &ghost.lines {
        let [from, to] = line.ends().map(|cell| board_rect.cell_centre(cell));
        let label = format!("+{}{}", line.points(), if *is_sure { "" } else { "?" });
        let above = from.lerp(to, 0.5) - vec2(0.0, 30.0 * board_rect.scale());
        paint::outlined(
            painter,
            above,
            &label,
            display((13.0 * board_rect.scale()).round()),
            colours(line.owner).1,
        );
    }
}

/// A hollow token for a sure cell, a full one once enough has been poured, and a question mark for a doubtful one.
fn claim(painter: &Painter, board_rect: BoardRect, Claim { cell, side, is_sure, is_made }: Claim) {
    let centre = board_rect.cell_centre(cell);
    let scale = board_rect.scale();
    let light = colours(side).1;
    let outline = token(centre, 5.0 * scale, side);
    let (fill, edge) = match (is_sure, is_made) {
        (true, true) => (light, Stroke::new(1.2 * scale, Color32::WHITE)),
        (true, false) => (INK.gamma_multiply(0.85), Stroke::new(1.4 * scale, light)),
        (false, _) => (INK.gamma_multiply(0.85), Stroke::new(0.4 * scale, light.gamma_multiply(0.6))),
    };
    painter.add(Shape::convex_polygon(outline, fill, edge));
    if !is_sure {
        paint::centred(painter, centre, "?", display((9.0 * scale).round()), light);
    }
}

/// Threads each line that lacks one cell, and frames that cell.
pub(crate) fn open_lines(painter: &Painter, board_rect: BoardRect, board: &Board) {
    for (line, gap) in score::open_lines(board) {
        let light = colours(line.owner).1;
        let ends = line.ends().map(|cell| board_rect.cell_centre(cell));
        painter.line_segment(ends, Stroke::new(board_rect.scale(), light.gamma_multiply(0.45)));
        // Mud's frame is the smaller, so that both show when the sides need the same cell.
        let frame =
            board_rect.area(gap.area()).shrink((1.5 + 1.5 * line.owner as u32 as f32) * board_rect.scale());
        for (corner, inward) in [
            (frame.left_top(), vec2(1.0, 1.0)),
            (frame.right_top(), vec2(-1.0, 1.0)),
            (frame.left_bottom(), vec2(1.0, -1.0)),
            (frame.right_bottom(), vec2(-1.0, -1.0)),
        ] {
            let arm = inward * 4.5 * board_rect.scale();
            painter.line(
                vec![corner + vec2(arm.x, 0.0), corner, corner + vec2(0.0, arm.y)],
                Stroke::new(2.2, light),
            );
        }
    }
}

/// Lines that have scored, with their cells lit and their points.
pub(crate) fn scored_lines(painter: &Painter, board_rect: BoardRect, lines: &[Line]) {
    let scale = board_rect.scale();
    for line in lines {
        let light = colours(line.owner).1;
        for cell in &line.cells {
            let frame = board_rect.area(cell.area());
            painter.rect(
                frame,
                4.0,
                light.gamma_multiply(0.2),
                Stroke::new(scale, CREAM),
                StrokeKind::Inside,
            );
        }
        let [from, to] = line.ends().map(|cell| board_rect.cell_centre(cell));
        painter.line_segment([from, to], Stroke::new(2.4 * scale, Color32::WHITE));
        let above = from.lerp(to, 0.5) - vec2(0.0, 24.0 * scale);
        paint::outlined(
            painter,
            above,
            &format!("+{}", line.points()),
            display((15.0 * scale).round()),
            light,
        );
    }
}

/// The cells that a puzzle wants, each with the token that it wants there.
pub(crate) fn marks(painter: &Painter, board_rect: BoardRect, board: &Board, marks: &[(Cell, Side)]) {
    for &(cell, side) in marks {
        let frame = board_rect.area(cell.area());
        let is_won = board.owner(cell) == Some(side);
        let edge = Stroke::new(1.4 * board_rect.scale(), if is_won { CREAM } else { BRASS });
        painter.rect(
            frame,
            4.0,
            BRASS.gamma_multiply(if is_won { 0.0 } else { 0.16 }),
            edge,
            StrokeKind::Middle,
        );
        if is_won {
            paint::glow(painter, frame.center(), frame.width(), BRASS.gamma_multiply(0.35));
        }
        let badge = token(frame.right_top(), 3.4 * board_rect.scale(), side);
        painter.add(Shape::convex_polygon(badge, colours(side).1, Stroke::new(1.5, INK)));
    }
}

/// The stroke that the hint suggests, over the pile that it would make.
pub(crate) fn advice(painter: &Painter, board_rect: BoardRect, advice: &Advice) {
    pile(painter, board_rect, &advice.ghost, BRASS.gamma_multiply(0.45));
    let [from, to] = advice.stroke.ends().map(|x| board_rect.to_screen(x as f32 + 0.5, 212.0));
    let pen = Stroke::new(3.0, BRASS);
    painter.circle_stroke(from, 9.0, pen);
    if from.distance(to) > 20.0 {
        let way = (to - from).normalized();
        painter.line_segment([from + 9.0 * way, to], pen);
        painter.line(vec![to - 10.0 * way + vec2(0.0, 8.0), to, to - 10.0 * way - vec2(0.0, 8.0)], pen);
    }
}

/// A plan: a numbered ring at each place to pour, with its grains.
pub(crate) fn spots(painter: &Painter, board_rect: BoardRect, spots: &[Spot]) {
    for (index, spot) in spots.iter().enumerate() {
        // Each goes a little lower than the last, so that neighbours do not cover each other.
        let centre = board_rect.to_screen(spot.x as f32 + 0.5, 268.0 - (index % 4) as f32 * 19.0);
        let foot = board_rect.to_screen(spot.x as f32 + 0.5, 196.0);
        painter.line_segment([centre, foot], Stroke::new(1.5, BRASS.gamma_multiply(0.6)));
        painter.circle(centre, 12.0, BRASS, Stroke::new(2.0, INK));
        paint::centred(painter, centre, index + 1, display(17.0), INK);
        let beside = vec2(if spot.x > 260 { -32.0 } else { 32.0 }, 0.0);
        paint::outlined(painter, centre + beside, &spot.grains.to_string(), body(15.0), OASIS_LIGHT);
    }
}

#[test]
fn a_crest_follows_the_top_of_each_pile() {
    let runs = [Area::new(4, 0, 3, 1), Area::new(5, 1, 1, 1), Area::new(5, 9, 1, 1)];
    let pixels: Vec<_> = crest(&runs).iter().map(|pixel| (pixel.left, pixel.bottom)).collect();
    assert_eq!(pixels, [(4, 0), (6, 0), (5, 1), (5, 9)]);
}
