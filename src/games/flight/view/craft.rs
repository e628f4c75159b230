//! Paints a craft from its outline.

use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke};
use glam::{Vec2, vec2};

use super::Arena;
use super::outlines::{Outline, Panel};
use crate::ui::theme::{BRASS, CREAM, INK, STONE};

const EDGE: f32 = 0.055;
const SHADOW_DROP: Vec2 = vec2(0.75, -1.25);
const SHADOW_SIZE: f32 = 0.72;

pub(super) struct Pose {
    pub outline: &'static Outline,
    pub position: Vec2,
    pub facing: Vec2,
    /// The direction of its turrets.
    pub aim: Vec2,
    /// How far it banks to its right, from about -1 to 1.
    pub bank: f32,
    /// The strength of the white flash after a hit, from 0 to 1.
    pub flash: f32,
    /// Seconds, for animating flames and rotors.
    pub time: f32,
}

impl Pose {
    fn offset(&self, point: Vec2) -> Vec2 {
        // The wing that dips is farther from the camera, so it is drawn shorter.
        let across = point.x * (1.0 - 0.2 * self.bank.abs() - 0.1 * self.bank * point.x.signum());
        self.facing * point.y - self.facing.perp() * across
    }
}

/// A panel's left and right polygons, each with whether it is the right one. The right is drawn on top.
fn halves((_, points): &Panel) -> [(Vec<Vec2>, bool); 2] {
    let right: Vec<Vec2> = points.iter().map(|&point| point.into()).collect();
    let mirrored = right.iter().rev().filter(|point| point.x != 0.0).map(|point| vec2(-point.x, point.y));
    let joined = right.iter().copied().filter(|_| right[0].x == 0.0);
    [(joined.chain(mirrored).collect(), false), (right, true)]
}

/// A panel's polygons: one if it touches the centre line, or else it and its mirror image.
fn polygons(panel: &Panel) -> impl Iterator<Item = Vec<Vec2>> {
    halves(panel).into_iter().take(if panel.1[0][0] == 0.0 { 1 } else { 2 }).map(|(points, _)| points)
}

fn mirrored_fittings(fittings: &[[f32; 3]]) -> impl Iterator<Item = (Vec2, f32)> {
    fittings.iter().flat_map(|&[x, y, size]| {
        [x, -x].into_iter().take(if x == 0.0 { 1 } else { 2 }).map(move |x| (vec2(x, y), size))
    })
}

/// A convex shape with each side moved outward.
fn widened(points: &[Vec2]) -> Vec<Vec2> {
    let count = points.len();
    let corner = |index: usize| {
        let [back, on] =
            [count - 1, 1].map(|step| (points[index] - points[(index + step) % count]).normalize());
        points[index] + ((back + on) / back.perp_dot(on).abs().max(1e-3)).clamp_length_max(2.2) * EDGE
    };
    (0..count).map(corner).collect()
}

pub(super) fn paint_shadow(painter: &Painter, arena: Arena, pose: &Pose, strength: f32) {
    let (mut mesh, colour) = (Mesh::default(), INK.gamma_multiply(0.2 * strength));
    for points in pose.outline.hull.iter().flat_map(polygons) {
        let first = mesh.vertices.len() as u32;
        (2..points.len() as u32)
            .for_each(|corner| mesh.add_triangle(first, first + corner - 1, first + corner));
        for point in points {
            mesh.colored_vertex(
                arena.to_screen(pose.position + SHADOW_DROP + pose.offset(point) * SHADOW_SIZE),
                colour,
            );
        }
    }
    painter.add(mesh);
}

pub(super) fn paint(painter: &Painter, arena: Arena, pose: &Pose) {
    let (outline, unit) = (pose.outline, arena.scale);
    let place = |point: Vec2| arena.to_screen(pose.position + pose.offset(point));
    let fill = |points: &[Vec2], colour| {
        let points: Vec<Pos2> = points.iter().copied().map(place).collect();
        painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
    };
    for (position, size) in mirrored_fittings(outline.jets) {
        let length = size * (5.0 + 1.2 * (pose.time * 47.0 + position.x * 9.0).sin());
        for (fraction, colour) in [(1.0, Color32::from_rgb(255, 140, 50)), (0.55, CREAM)] {
            let across = Vec2::X * size * fraction;
            fill(&[position - across, position + across, position - Vec2::Y * length * fraction], colour);
        }
    }
    outline.hull.iter().flat_map(polygons).for_each(|points| fill(&widened(&points), INK));
    for panel in outline.hull.iter().chain(outline.trim) {
        let [_, red, green, blue] = panel.0.to_be_bytes();
        for (points, is_right) in halves(panel) {
            // The light is on the left of the screen, whichever way the craft points.
            let shade = if is_right == (pose.facing.y > 0.0) { 0.2 } else { 0.0 };
            let colour = Color32::from_rgb(red, green, blue).lerp_to_gamma(INK, shade);
            fill(&points, colour.lerp_to_gamma(Color32::WHITE, pose.flash));
        }
    }
    for (position, size) in mirrored_fittings(outline.rotors) {
        painter.circle_filled(place(position), size * unit, INK.gamma_multiply(0.3));
        for direction in
            [0.0, 1.57].map(|blade| Vec2::from_angle(blade + pose.time * 19.0 * position.x.signum()) * size)
        {
            painter.line_segment(
                [place(position - direction), place(position + direction)],
                Stroke::new(0.13 * size * unit, CREAM),
            );
        }
        painter.circle_filled(place(position), 0.24 * size * unit, INK);
    }
    for (position, size) in mirrored_fittings(outline.turrets) {
        let barrel = [0.0, 2.0]
            .map(|along| arena.to_screen(pose.position + pose.offset(position) + pose.aim * size * along));
        painter.circle_filled(barrel[0], (size + EDGE) * unit, INK);
        painter.circle_filled(barrel[0], size * unit, STONE);
        painter.line_segment(barrel, Stroke::new(0.6 * size * unit, INK));
        painter.circle_filled(barrel[0], 0.62 * size * unit, INK);
        painter.circle_filled(barrel[0], 0.45 * size * unit, BRASS);
    }
}
