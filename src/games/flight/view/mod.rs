//! A battle on the screen. The desert is the 3D scene; all that flies is flat, so it is sharp at any quality.

mod craft;
mod effects;
mod heap;
mod hud;
mod outlines;

use egui::{Color32, Painter, Pos2, Rect, Stroke, pos2};
use glam::{Vec2, Vec3, vec3};

use self::craft::Pose;
use self::effects::Effects;
use self::heap::Heap;
use super::rules::{ARENA, Battle, Enemy, Kind, Plane, SHOT_RADIUS, WAVES};
use crate::app::screen::Frame;
use crate::base::clock::TICK_SECONDS;
use crate::base::error::Result;
use crate::games::arcade;
use crate::render::{Camera, Graphics, Lamp, Quality, RenderScene};
use crate::sky::Sky;
use crate::ui::paint;
use crate::ui::theme::{ALARM, CREAM, INK, OASIS, OASIS_LIGHT};
use crate::world::desert;

/// Nothing else on the screen has this colour.
const SHOT: Color32 = Color32::from_rgb(255, 46, 150);
/// In the desert's units.
const ALTITUDE: f32 = 78.0;
const GROUND_SPEED: f32 = 11.0;
/// For each wave, in seconds after sunrise. The sun stays low, where it models the dunes.
const HOURS: [f32; WAVES.len()] = [200.0, 300.0, 420.0, 1280.0, 1420.0, 1540.0, 1640.0, 1960.0];

/// Where the arena is on the screen.
#[derive(Clone, Copy)]
struct Arena {
    rect: Rect,
    /// Points to a unit.
    scale: f32,
}

impl Arena {
    fn within(screen: Rect) -> Self {
        let size = 2.0 * egui::vec2(ARENA.x, ARENA.y);
        let scale = (screen.size() / size).min_elem();
        Self { rect: Rect::from_center_size(screen.center(), size * scale), scale }
    }

    fn place(self, at: Vec2) -> Pos2 {
        self.rect.center() + egui::vec2(at.x, -at.y) * self.scale
    }
}

pub(super) struct View {
    pub heap: Heap,
    effects: Effects,
    hour: f32,
}

impl View {
    pub fn new(graphics: &Graphics, wave: usize) -> Result<Self> {
        Ok(Self { heap: Heap::new(graphics)?, effects: Effects::new(), hour: HOURS[wave] })
    }

    /// The heap is only decoration, so it starts again.
    pub fn renew(&mut self, graphics: &Graphics) -> Result<()> {
        self.heap = Heap::new(graphics)?;
        Ok(())
    }

    /// Call after each tick.
    pub fn follow(&mut self, battle: &Battle, is_calm: bool) {
        self.hour += (HOURS[battle.wave] - self.hour) * 0.5 * TICK_SECONDS;
        self.effects.is_calm = is_calm;
        self.effects.follow(battle, &mut self.heap);
        self.heap.tick();
    }

    pub fn show(&mut self, frame: &Frame<'_>, battle: &Battle, share: f32, has_hud: bool) -> RenderScene {
        let screen = frame.ui.ctx().content_rect();
        let arena = Arena::within(screen);
        let time = (battle.ticks as f32 + share) * TICK_SECONDS;
        let sky = arcade::sky_after(self.hour, &frame.app.presets);
        self.heap.arena = arena.rect * frame.ui.ctx().pixels_per_point();

        let painter = frame.ui.painter().with_clip_rect(arena.rect);
        let shaken = Arena { rect: arena.rect.translate(self.effects.shake(time) * arena.scale), ..arena };
        let crafts = crafts(battle, share, time, self.effects.is_calm);
        crafts
            .iter()
            .for_each(|pose| craft::paint_shadow(&painter, shaken, pose, 1.0 - 0.5 * sky.darkness()));
        self.effects.paint_beneath(&painter, shaken, share);
        battle.enemies.iter().for_each(|enemy| paint_threat(&painter, shaken, enemy, share));
        crafts.iter().for_each(|pose| craft::paint(&painter, shaken, pose));
        self.effects.paint_above(&painter, shaken, share);
        paint_fire(&painter, shaken, battle, share);

        for bar in beyond(arena.rect, screen) {
            frame.ui.painter().rect_filled(bar, 0.0, INK.gamma_multiply(0.88));
        }
        if has_hud {
            hud::paint(frame, arena, battle);
        }
        ground(frame, arena, sky, time)
    }
}

/// The parts of the screen that a window of another shape leaves over.
fn beyond(arena: Rect, screen: Rect) -> impl Iterator<Item = Rect> {
    let sides = [screen.with_max_x(arena.left()), screen.with_min_x(arena.right())];
    let ends = [screen.with_max_y(arena.top()), screen.with_min_y(arena.bottom())];
    sides.into_iter().chain(ends).filter(|bar| bar.size().min_elem() > 0.5)
}

/// Lowest first.
fn crafts(battle: &Battle, share: f32, time: f32, is_calm: bool) -> Vec<Pose> {
    let pose = |outline, at, facing| Pose { outline, at, facing, aim: facing, bank: 0.0, flash: 0.0, time };
    let mut enemies: Vec<_> = battle.enemies.iter().collect();
    enemies.sort_by_key(|enemy| std::cmp::Reverse(enemy.kind.health()));
    let enemy = |enemy: &Enemy| {
        let turns = matches!(enemy.kind, Kind::Dart | Kind::Falcon);
        let flash = (1.0 - enemy.ticks_unhurt as f32 / 9.0).max(0.0);
        let facing = if turns { enemy.aim } else { -Vec2::Y };
        Pose {
            aim: enemy.aim,
            bank: if turns { 0.0 } else { -0.08 * enemy.body.velocity.x },
            // A large one is hit all the time, and would strobe.
            flash: flash * if is_calm || enemy.kind.health() > 10 { 0.22 } else { 0.85 },
            ..pose(outlines::of(enemy.kind), enemy.body.between(share), facing)
        }
    };
    let mut poses: Vec<_> = enemies.into_iter().map(enemy).collect();
    poses.extend(
        battle
            .missiles
            .iter()
            .map(|missile| pose(&outlines::MISSILE, missile.body.between(share), missile.heading)),
    );
    let plane = &battle.plane.body;
    poses.extend((battle.lives > 0 && battle.plane.is_flying()).then(|| Pose {
        bank: plane.velocity.x / 12.0,
        ..pose(&outlines::PLANE, plane.between(share), Vec2::Y)
    }));
    poses
}

/// The line along which a falcon will dive.
fn paint_threat(painter: &Painter, arena: Arena, enemy: &Enemy, share: f32) {
    let Some(is_final) = enemy.threat() else { return };
    let line = [0.0, 40.0].map(|along| arena.place(enemy.body.between(share) + enemy.aim * along));
    if is_final {
        painter.line_segment(line, Stroke::new(1.3 * arena.scale, SHOT.gamma_multiply(0.16)));
    }
    painter.line_segment(line, Stroke::new(2.0, if is_final { SHOT } else { ALARM.gamma_multiply(0.7) }));
}

/// Over everything else. The player's bullets are long and the enemies' round, so colour need not tell them apart.
fn paint_fire(painter: &Painter, arena: Arena, battle: &Battle, share: f32) {
    let unit = arena.scale;
    for bullet in &battle.bullets {
        let tip = arena.place(bullet.between(share));
        let line = [pos2(tip.x, tip.y - 0.25 * unit), pos2(tip.x, tip.y + 0.45 * unit)];
        for (width, colour) in [(0.24, INK.gamma_multiply(0.5)), (0.17, OASIS), (0.07, Color32::WHITE)] {
            painter.line_segment(line, Stroke::new(width * unit, colour));
        }
    }
    if battle.lives > 0 && battle.plane.is_flying() {
        let (at, shield) = (arena.place(battle.plane.body.between(share)), battle.plane.shield());
        if shield > 0.0 {
            paint::glow(painter, at, 1.7 * unit, OASIS.gamma_multiply(0.5 * shield));
            painter.circle_stroke(at, 1.3 * unit, Stroke::new(1.0 + 4.0 * shield, OASIS_LIGHT));
        }
        painter.circle_filled(at, 0.45 * Plane::RADIUS * unit, Color32::WHITE);
    }
    for shot in &battle.shots {
        let at = arena.place(shot.between(share));
        for (size, colour) in [(1.65, INK), (1.35, SHOT), (0.72, CREAM)] {
            painter.circle_filled(at, size * SHOT_RADIUS * unit, colour);
        }
    }
}

fn ground(frame: &Frame<'_>, arena: Arena, sky: Sky, time: f32) -> RenderScene {
    let screen = frame.ui.ctx().content_rect();
    let speed = GROUND_SPEED * if frame.app.profile.settings.reduced_motion { 0.3 } else { 1.0 };
    let below = -Vec3::Z * speed * time;
    // The arena shows the same ground in a window of any shape, up to a point.
    let spread = (0.42 * screen.height() / arena.rect.height()).min(0.9);
    let eye = below + vec3(0.0, ALTITUDE, 0.2 * ALTITUDE);
    let camera = Camera::looking_at(eye, below, 2.0 * spread.atan().to_degrees(), screen.aspect_ratio());
    let reach = [screen.aspect_ratio(), 1.0].map(|side| (1.25 * side * spread * ALTITUDE).min(130.0));
    let [things, land] = desert::flyover::around(frame.graphics, below.z, reach);
    // Shadows on all of the ground are too much for low quality.
    let (actors, scenery) =
        if frame.quality() == Quality::Low { (Vec::new(), [things, land].concat()) } else { (things, land) };
    RenderScene {
        camera,
        is_roving: true,
        sky,
        heading: 25.0,
        metres_a_unit: desert::METRES_PER_UNIT,
        lamp: Lamp::default(),
        shadowed: (below, 90.0),
        hidden: Rect::NOTHING,
        scenery,
        actors,
        signs: Vec::new(),
    }
}
