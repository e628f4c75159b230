//! Draws a battle. The desert is a 3D scene. Everything that flies is painted in 2D, so it is sharp at any
//! quality.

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
pub(super) use self::hud::status_bar;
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

/// The colour of enemy fire, which nothing else in the arena has.
const SHOT: Color32 = Color32::from_rgb(255, 46, 150);
/// The camera's height and speed over the ground, in the desert's units.
const ALTITUDE: f32 = 78.0;
const GROUND_SPEED: f32 = 11.0;
/// Each wave's time of day, in seconds after sunrise. The sun stays low, so that the dunes have shape.
const SUN_SECONDS: [f32; WAVES.len()] = [200.0, 300.0, 420.0, 1280.0, 1420.0, 1500.0, 1560.0, 2150.0];
const STATUS_BAR_HEIGHT: f32 = 50.0;
/// The opacity of the haze that mutes the ground, so that what flies stands out from it.
const HAZE: f32 = 0.2;
const NIGHT_HAZE: Color32 = Color32::from_rgb(56, 110, 255);

/// Where the arena is on the screen.
#[derive(Clone, Copy)]
struct Arena {
    rect: Rect,
    /// Screen points per arena unit.
    scale: f32,
}

impl Arena {
    fn within(screen: Rect) -> Self {
        let size = 2.0 * egui::vec2(ARENA.x, ARENA.y);
        let area = screen.with_min_y(screen.top() + STATUS_BAR_HEIGHT);
        let scale = (area.size() / size).min_elem();
        Self { rect: Rect::from_center_size(area.center(), size * scale), scale }
    }

    fn status_bar(self) -> Rect {
        self.rect.with_min_y(self.rect.top() - STATUS_BAR_HEIGHT).with_max_y(self.rect.top())
    }

    fn to_screen(self, position: Vec2) -> Pos2 {
        self.rect.center() + egui::vec2(position.x, -position.y) * self.scale
    }
}

pub(super) struct View {
    pub heap: Heap,
    effects: Effects,
    sun_seconds: f32,
}

impl View {
    pub fn new(graphics: &Graphics, wave: usize) -> Result<Self> {
        Ok(Self { heap: Heap::new(graphics)?, effects: Effects::new(), sun_seconds: SUN_SECONDS[wave] })
    }

    /// Rebuilds the heap after a lost device. It is only decoration, so it starts empty.
    pub fn renew(&mut self, graphics: &Graphics) -> Result<()> {
        self.heap = Heap::new(graphics)?;
        Ok(())
    }

    /// Updates the effects and the heap. Call it after each tick.
    pub fn update(&mut self, battle: &Battle, reduced_motion: bool) {
        self.sun_seconds += (SUN_SECONDS[battle.wave] - self.sun_seconds) * 0.5 * TICK_SECONDS;
        self.effects.reduced_motion = reduced_motion;
        self.effects.update(battle, &mut self.heap);
        self.heap.tick();
    }

    pub fn show(&mut self, frame: &Frame<'_>, battle: &Battle, fraction: f32, has_hud: bool) -> RenderScene {
        let screen = frame.ui.ctx().content_rect();
        let arena = Arena::within(screen);
        let time = (battle.ticks as f32 + fraction) * TICK_SECONDS;
        let sky = arcade::sky_after(self.sun_seconds, &frame.app.presets);
        self.heap.arena = arena.rect * frame.ui.ctx().pixels_per_point();

        let painter = frame.ui.painter().with_clip_rect(arena.rect);
        let haze = CREAM.lerp_to_gamma(NIGHT_HAZE, sky.darkness());
        painter.rect_filled(arena.rect, 0.0, haze.gamma_multiply(HAZE * (1.0 + 0.8 * sky.darkness())));
        if has_hud {
            hud::messages(frame, arena, battle);
        }
        let shaken = Arena { rect: arena.rect.translate(self.effects.shake(time) * arena.scale), ..arena };
        let crafts = crafts(battle, fraction, time, self.effects.reduced_motion);
        crafts
            .iter()
            .for_each(|pose| craft::paint_shadow(&painter, shaken, pose, 1.0 - 0.5 * sky.darkness()));
        self.effects.paint_trails(&painter, shaken, fraction);
        self.effects.paint_explosions(&painter, shaken, fraction);
        battle.enemies.iter().for_each(|enemy| paint_threat(&painter, shaken, enemy, fraction));
        crafts.iter().for_each(|pose| craft::paint(&painter, shaken, pose));
        paint_fire(&painter, shaken, battle, fraction);

        for bar in letterbox(arena.rect, screen) {
            frame.ui.painter().rect_filled(bar, 0.0, INK);
        }
        ground(frame, arena, sky, time)
    }
}

/// The letterbox bars around the arena.
fn letterbox(arena: Rect, screen: Rect) -> impl Iterator<Item = Rect> {
    let sides = [screen.with_max_x(arena.left()), screen.with_min_x(arena.right())];
    let ends = [screen.with_max_y(arena.top()), screen.with_min_y(arena.bottom())];
    sides.into_iter().chain(ends).filter(|bar| bar.size().min_elem() > 0.5)
}

/// The poses of everything that flies, in drawing order.
fn crafts(battle: &Battle, fraction: f32, time: f32, reduced_motion: bool) -> Vec<Pose> {
    let pose = |outline, position, facing| Pose {
        outline,
        position,
        facing,
        aim: facing,
        bank: 0.0,
        flash: 0.0,
        time,
    };
    let mut enemies: Vec<_> = battle.enemies.iter().collect();
    enemies.sort_by_key(|enemy| std::cmp::Reverse(enemy.kind.health()));
    let enemy = |enemy: &Enemy| {
        let turns = matches!(enemy.kind, Kind::Dart | Kind::Falcon);
        let flash = (1.0 - enemy.ticks_since_hit as f32 / 9.0).max(0.0);
        let facing = if turns { enemy.aim } else { -Vec2::Y };
        Pose {
            aim: enemy.aim,
            bank: if turns { 0.0 } else { -0.08 * enemy.body.velocity.x },
            // A large enemy is hit all the time, so a full flash would strobe.
            flash: flash * if reduced_motion || enemy.kind.health() > 10 { 0.22 } else { 0.85 },
            ..pose(outlines::of(enemy.kind), enemy.body.between(fraction), facing)
        }
    };
    let mut poses: Vec<_> = enemies.into_iter().map(enemy).collect();
    poses.extend(
        battle
            .missiles
            .iter()
            .map(|missile| pose(&outlines::MISSILE, missile.body.between(fraction), missile.heading)),
    );
    let plane = &battle.plane.body;
    poses.extend((battle.lives > 0 && battle.plane.is_flying()).then(|| Pose {
        bank: plane.velocity.x / 12.0,
        ..pose(&outlines::PLANE, plane.between(fraction), Vec2::Y)
    }));
    poses
}

/// Paints the line along which a falcon will dive.
fn paint_threat(painter: &Painter, arena: Arena, enemy: &Enemy, fraction: f32) {
    let Some(is_final) = enemy.threat() else { return };
    let line = [0.0, 40.0].map(|along| arena.to_screen(enemy.body.between(fraction) + enemy.aim * along));
    if is_final {
        painter.line_segment(line, Stroke::new(1.3 * arena.scale, SHOT.gamma_multiply(0.16)));
    }
    painter.line_segment(line, Stroke::new(2.0, if is_final { SHOT } else { ALARM.gamma_multiply(0.7) }));
}

/// Paints all bullets. The player's are long and the enemies' round, so that colour need not tell them apart.
fn paint_fire(painter: &Painter, arena: Arena, battle: &Battle, fraction: f32) {
    let unit = arena.scale;
    for bullet in &battle.bullets {
        let tip = arena.to_screen(bullet.between(fraction));
        let line = [pos2(tip.x, tip.y - 0.25 * unit), pos2(tip.x, tip.y + 0.45 * unit)];
        for (width, colour) in [(0.24, INK.gamma_multiply(0.5)), (0.17, OASIS), (0.07, Color32::WHITE)] {
            painter.line_segment(line, Stroke::new(width * unit, colour));
        }
    }
    if battle.lives > 0 && battle.plane.is_flying() {
        let (position, shield) =
            (arena.to_screen(battle.plane.body.between(fraction)), battle.plane.shield());
        if shield > 0.0 {
            paint::glow(painter, position, 1.7 * unit, OASIS.gamma_multiply(0.5 * shield));
            painter.circle_stroke(position, 1.3 * unit, Stroke::new(1.0 + 4.0 * shield, OASIS_LIGHT));
        }
        painter.circle_filled(position, 0.45 * Plane::RADIUS * unit, Color32::WHITE);
    }
    for shot in &battle.shots {
        let position = arena.to_screen(shot.between(fraction));
        for (size, colour) in [(1.65, INK), (1.35, SHOT), (0.72, CREAM)] {
            painter.circle_filled(position, size * SHOT_RADIUS * unit, colour);
        }
    }
}

fn ground(frame: &Frame<'_>, arena: Arena, sky: Sky, time: f32) -> RenderScene {
    let screen = frame.ui.ctx().content_rect();
    let speed = GROUND_SPEED * if frame.app.user_data.settings.reduced_motion { 0.3 } else { 1.0 };
    let below = -Vec3::Z * speed * time;
    // Widen the field of view with the window, so that the arena always shows the same ground.
    let spread = (0.42 * screen.height() / arena.rect.height()).min(0.9);
    let eye = below + vec3(0.0, ALTITUDE, 0.2 * ALTITUDE);
    let camera = Camera::looking_at(eye, below, 2.0 * spread.atan().to_degrees(), screen.aspect_ratio());
    let reach = [screen.aspect_ratio(), 1.0].map(|side| (1.25 * side * spread * ALTITUDE).min(130.0));
    let [things, land] = desert::flyover::around(frame.graphics, below.z, reach);
    // Only actors cast shadows, and shadows over all the ground cost too much on low quality.
    let (actors, scenery) =
        if frame.quality() == Quality::Low { (Vec::new(), [things, land].concat()) } else { (things, land) };
    RenderScene {
        camera,
        camera_moves: true,
        sky,
        heading: 25.0,
        metres_per_unit: desert::METRES_PER_UNIT,
        lamp: Lamp::default(),
        shadow_sphere: (below, 90.0),
        hidden: Rect::NOTHING,
        scenery,
        actors,
        signs: Vec::new(),
    }
}

#[test]
fn the_status_bar_is_on_the_screen_and_outside_the_arena() {
    for size in [(1280.0, 720.0), (1024.0, 576.0), (680.0, 1040.0), (1000.0, 1000.0), (3000.0, 720.0)] {
        let screen = Rect::from_min_size(Pos2::ZERO, size.into());
        let arena = Arena::within(screen);
        assert!(screen.expand(0.01).contains_rect(arena.status_bar().union(arena.rect)), "{size:?}");
        assert!(arena.status_bar().bottom() <= arena.to_screen(ARENA).y + 0.01, "{size:?}");
    }
}
