//! Draws a match from a [`RenderState`], and changes nothing in it.

mod effects;
mod floor;
mod hud;
mod labels;
mod layout;
mod markers;
mod models;

use std::f32::consts::{PI, TAU};

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke};
use glam::{Mat4, Quat, Vec2, Vec3, vec3};

use self::effects::Effects;
use self::floor::{Floor, FloorInputs};
pub(super) use self::hud::name_of;
use self::labels::Labels;
use self::layout::{Layout, to_world};
use super::net::RenderState;
use super::rules::{Event, Input, Lesson, Phase, SEATS, Seat, WARNING_TICKS};
use crate::app::screen::{CustomPass, Frame};
use crate::render::{Graphics, Item, Lamp, RenderScene};
use crate::sky::Sky;
use crate::world::desert;

pub(super) const COLOURS: [Color32; SEATS] = [
    Color32::from_rgb(32, 196, 232),
    Color32::from_rgb(248, 78, 146),
    Color32::from_rgb(142, 216, 56),
    Color32::from_rgb(132, 96, 244),
];
/// Figures lean back by this many radians, so that the camera sees more than their hats.
const LEAN: f32 = 0.5;
const PAINTER_SIZE: f32 = 1.35;
/// How long the closing words of the lesson are shown.
const LESSON_END_SECONDS: f32 = 6.0;

/// Paints a seat's emblem, about `size` across: a dot, a slash, a cross or a triangle. Twin of `emblem` in
/// shaders/paint/floor.wgsl.
fn emblem(painter: &Painter, seat: Seat, at: Pos2, size: f32, colour: Color32) {
    let point = |x: f32, y: f32| at + egui::vec2(x, y) * size / 2.0;
    let bar =
        |x: f32, y: f32| Shape::line_segment([point(-x, -y), point(x, y)], Stroke::new(0.28 * size, colour));
    painter.add(match seat {
        0 => Shape::circle_filled(at, 0.4 * size, colour),
        1 => bar(0.75, -0.75),
        2 => Shape::Vec(vec![bar(1.0, 0.0), bar(0.0, 1.0)]),
        _ => Shape::convex_polygon(
            vec![point(0.0, -0.95), point(1.0, 0.75), point(-1.0, 0.75)],
            colour,
            Stroke::NONE,
        ),
    });
}

/// The rectangles of the screen that the players and the mines take up.
fn figure_rects(layout: &Layout, RenderState { state, positions, .. }: &RenderState) -> Vec<Rect> {
    let rect = |position: Vec2, height: f32| {
        let (foot, tile) = (layout.point(position), layout.tile(position));
        Rect::from_min_max(foot - egui::vec2(0.8, height) * tile, foot + egui::vec2(0.8, 0.6) * tile)
    };
    let mines = state.mines.iter().map(|mine| rect(state.centre(mine.cell), 1.0));
    mines.chain(positions.map(|position| rect(position, 2.0))).collect()
}

/// A figure's animation state.
#[derive(Clone, Copy, Default)]
struct Pose {
    position: Vec2,
    heading: f32,
    /// The distance walked in tiles, which drives the walk cycle.
    walked: f32,
}

pub(super) struct View {
    floor: Floor,
    scenery: Vec<Item>,
    effects: Effects,
    poses: [Pose; SEATS],
    /// The seconds for which the match has been shown, which drive decorative animation.
    time: f32,
    /// The latest `time` at which the lesson was at its last step.
    lesson_time: Option<f32>,
    scene: Option<RenderScene>,
}

impl View {
    pub fn new(graphics: &Graphics) -> Self {
        let frame = Item { transform: to_world(), ..Item::new(graphics.mesh(models::frame), Vec3::ZERO) };
        let own = vec![frame, Item::new(graphics.mesh(models::ramp), Vec3::ZERO)];
        Self {
            floor: Floor::new(graphics),
            scenery: [own, desert::scenery(graphics, 0.0)].concat(),
            effects: Effects::default(),
            poses: Default::default(),
            time: 0.0,
            lesson_time: None,
            scene: None,
        }
    }

    /// Builds the 3D scene: the arena, the figures and the mines. `seconds` have passed since the last call.
    pub fn show_world(&mut self, frame: &Frame<'_>, render_state: &RenderState, seconds: f32) {
        let (layout, sky) =
            (Layout::new(frame.ui.ctx().content_rect()), Sky::at(&frame.app.sun, &frame.app.presets));
        let settings = &frame.app.user_data.settings;
        self.floor.next_inputs = Some(FloorInputs {
            layout,
            grid: render_state.state.grid.clone(),
            sky,
            has_bold_patterns: settings.patterns,
        });
        self.turn_painters(render_state, seconds);
        self.scene = Some(RenderScene {
            camera: layout.camera,
            camera_moves: false,
            sky,
            // The sun sets to the right of the ramp, and lights its face until then.
            heading: -16.0,
            metres_per_unit: 0.45 * desert::METRES_PER_UNIT,
            lamp: Lamp {
                at: vec3(-8.0, 46.0, 30.0),
                colour: vec3(1.0, 0.88, 0.72) * (0.55 + 0.6 * sky.darkness()),
                reach: 48.0,
            },
            shadow_sphere: (vec3(0.0, 14.0, -16.0), 62.0),
            hidden: layout.covered(),
            scenery: self.scenery.clone(),
            actors: self.actors(
                frame.graphics,
                render_state,
                if settings.reduced_motion { 0.0 } else { 1.0 },
            ),
            signs: Vec::new(),
        });
    }

    /// Paints the markers, the effects and the HUD. `aim` is the player's current input.
    pub fn show_play(
        &mut self,
        frame: &Frame<'_>,
        render_state: &RenderState,
        events: &[Event],
        aim: Input,
        lesson: Option<Lesson>,
        seconds: f32,
    ) {
        let (layout, painter) = (Layout::new(frame.ui.ctx().content_rect()), frame.ui.painter());
        let settings = &frame.app.user_data.settings;
        self.effects.advance(render_state, events, seconds, &frame.app.sound);
        self.time += seconds;
        self.lesson_time = (lesson == Some(Lesson::GetClear)).then_some(self.time).or(self.lesson_time);
        // The pulse goes from 0 to 1 and back three times a second.
        let pulse = if settings.reduced_motion { 0.6 } else { 0.5 + 0.5 * (3.0 * TAU * self.time).sin() };
        let mut labels = Labels::new(layout.arena, figure_rects(&layout, render_state));
        if lesson == Some(Lesson::WalkToMine) {
            markers::lesson_path(painter, &layout, pulse);
        }
        markers::paint(painter, &layout, &mut labels, render_state, aim, pulse);
        self.effects.paint(painter, &layout, &mut labels, settings.reduced_motion);
        let has_just_learnt = self.lesson_time.is_some_and(|time| self.time - time < LESSON_END_SECONDS);
        let advice = (lesson.is_some() || has_just_learnt).then(|| hud::lesson_text(lesson, &settings.keys));
        hud::paint(painter, &layout, render_state, &settings.keys, advice);
    }

    fn turn_painters(&mut self, render_state: &RenderState, seconds: f32) {
        for ((pose, player), position) in
            self.poses.iter_mut().zip(&render_state.state.players).zip(render_state.positions)
        {
            let wanted = (player.facing.x as f32).atan2(player.facing.y as f32);
            let turn = (wanted - pose.heading + PI).rem_euclid(TAU) - PI;
            pose.heading += if turn.abs() < 0.02 { turn } else { turn * (22.0 * seconds).min(1.0) };
            pose.walked += std::mem::replace(&mut pose.position, position).distance(position).min(0.2);
        }
    }

    /// The mines and the figures. `motion` scales their decorative animation.
    fn actors(&self, graphics: &Graphics, render_state: &RenderState, motion: f32) -> Vec<Item> {
        let (state, arena) = (&render_state.state, to_world());
        let stand = |mesh, position: Vec2, height: f32| Item {
            transform: arena
                * Mat4::from_translation(vec3(position.x, height, position.y + 0.2))
                * Mat4::from_rotation_x(-LEAN),
            ..Item::new(mesh, Vec3::ZERO)
        };
        let mines = state.mines.iter().map(|mine| {
            // A mine swells in a few steps, since an actor that does not change is not redrawn.
            let swell = (WARNING_TICKS.saturating_sub(mine.fuse) * 4 / WARNING_TICKS) as f32 * 0.08 * motion;
            stand(models::mine(graphics, mine.owner), state.centre(mine.cell), 0.0)
                .stretched(Vec3::splat(1.0 + swell))
        });
        let painters = self.poses.iter().zip(&state.players).enumerate().map(|(seat, (pose, player))| {
            let (sway, time) = ((pose.walked * PI).sin() * motion, self.time);
            let has_won = state.phase == Phase::Over(Some(seat));
            let hop = if has_won { (time * 7.0).sin().abs() * motion } else { 0.12 * sway.abs() };
            let wobble = if player.rooted > 0 { 0.25 * (time * 24.0).sin() * motion } else { 0.1 * sway };
            let stretch = 1.0 + 0.9 * self.effects.arrival(seat) * motion;
            stand(models::painter(graphics, seat), pose.position, hop)
                .turned(
                    Quat::from_rotation_z(wobble)
                        * Quat::from_rotation_y(if has_won { 0.0 } else { pose.heading }),
                )
                .stretched(vec3(1.0 / stretch, stretch, 1.0 / stretch) * PAINTER_SIZE)
        });
        mines.chain(painters).collect()
    }

    pub fn take_scene(&mut self) -> Option<RenderScene> {
        self.scene.take()
    }

    pub fn custom_pass(&mut self) -> &mut dyn CustomPass {
        &mut self.floor
    }
}
