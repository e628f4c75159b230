//! Outlines the hazards and warnings that the boulder hides from the camera.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Rect, Shape, Stroke};
use glam::{Vec2, Vec3};

use super::super::rules::road::on_road;
use super::super::rules::stages::DebrisKind;
use super::super::rules::{BOULDER_RADIUS, Climb};
use crate::render::Camera;
use crate::ui::theme::INK;

const SEGMENTS: u32 = 48;
const RED: Color32 = Color32::from_rgb(255, 70, 50);

fn is_behind_boulder(point: Vec3, eye: Vec3, boulder: Vec3) -> bool {
    let (direction, distance) = (point - eye).normalize_and_length();
    let along = (boulder - eye).dot(direction);
    (1.0..distance).contains(&along) && boulder.distance(eye + direction * along) < BOULDER_RADIUS
}

/// The hidden parts of each warning's ring and its filling, and of each rolling rock's outline.
fn hidden_segments(climb: &Climb, eye: Vec3, fraction: f32) -> Vec<[Vec3; 2]> {
    let (boulder, mut segments) = (climb.boulder.between(fraction).0, Vec::new());
    let mut circle = |point: &dyn Fn(Vec2) -> Vec3| {
        let corner = |step: u32| point(Vec2::from_angle(TAU * step as f32 / SEGMENTS as f32));
        let all = (0..SEGMENTS).map(|step| [corner(step), corner(step + 1)]);
        segments.extend(all.filter(|ends| ends.iter().any(|&end| is_behind_boulder(end, eye, boulder))));
    };
    for debris in &climb.debris {
        let (progress, mark) = (debris.warning_progress(), debris.mark);
        if progress < 1.0 {
            for radius in [0.94, progress].map(|part| part * debris.warning_radius()) {
                circle(&|out| on_road(mark.x + radius * out.x, mark.z + radius * out.y, 0.05));
            }
        } else if let (DebrisKind::Rock, Some(body)) = (debris.kind, debris.body) {
            let centre = body.between(fraction).0;
            let (across, up) = (centre - eye).normalize_or(Vec3::Z).any_orthonormal_pair();
            circle(&|out| centre + (across * out.x + up * out.y) * debris.radius);
        }
    }
    segments
}

pub(super) fn paint(painter: &Painter, screen: Rect, camera: Camera, climb: &Climb, fraction: f32) {
    let on_screen = |point| screen.lerp_inside(camera.project(point).to_vec2());
    let segments = hidden_segments(climb, camera.eye, fraction);
    for stroke in [Stroke::new(6.0, INK.gamma_multiply(0.5)), Stroke::new(3.5, RED)] {
        painter.extend(segments.iter().map(|ends| Shape::line_segment(ends.map(on_screen), stroke)));
    }
}

#[test]
fn a_ring_behind_the_boulder_is_outlined_and_one_in_plain_sight_is_not() {
    use super::super::rules::{CameraAngles, Input};
    let mut climb = Climb::new(2, 1);
    while climb.debris.is_empty() {
        climb.tick(Input { walk: Vec2::Y, look: CameraAngles::UPHILL, jump: false });
    }
    let (boulder, eye) = (climb.boulder.position, CameraAngles::UPHILL.eye(climb.player.body.position));
    let mut outlined_at = |x: f32| {
        climb.debris[0].mark = on_road(boulder.x + x, boulder.z + 3.0, 0.0);
        hidden_segments(&climb, eye, 1.0).len() as u32
    };
    assert!(outlined_at(0.0) > SEGMENTS);
    assert_eq!(outlined_at(4.5), 0);
}
