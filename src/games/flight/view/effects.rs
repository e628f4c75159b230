//! Missile trails, explosions, flying sand and score pop-ups. They never affect the battle.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Rect, Stroke};
use glam::{Vec2, vec2};

use super::super::rules::{ARENA, BLAST_RADIUS, Battle, Event, Kind};
use super::Arena;
use super::heap::{self, Heap};
use crate::base::clock::{TICK_SECONDS, ticks};
use crate::base::random::{self, Rng};
use crate::sand::Pixel;
use crate::ui::paint;
use crate::ui::theme::{BRASS, CREAM, INK, MUD, MUD_LIGHT, OASIS, OASIS_LIGHT, display};

const TRAIL_TICKS: u32 = ticks(0.9);
const POINTS_TICKS: u32 = ticks(0.8);
const FIRE: Color32 = Color32::from_rgb(255, 150, 48);
const GRAVITY: f32 = 15.0;

struct Trail {
    missile: u32,
    /// Positions with the tick of each, oldest first.
    points: VecDeque<(Vec2, u32)>,
}

/// A ball of fire that swells and thins out.
struct Fireball {
    position: Vec2,
    radius: f32,
    born: u32,
    life: u32,
}

/// A clump of sand that is falling toward the heap.
struct Clump {
    position: Vec2,
    velocity: Vec2,
    pixel: Pixel,
    pattern: u32,
}

pub(super) struct Effects {
    /// Turns off screen shake and flashes.
    pub reduced_motion: bool,
    trails: Vec<Trail>,
    fireballs: Vec<Fireball>,
    clumps: Vec<Clump>,
    /// Score pop-ups: the points, the position and the tick at which each appeared.
    points: Vec<(u32, Vec2, u32)>,
    shake_size: f32,
    now: u32,
    rng: Rng,
}

impl Effects {
    pub fn new() -> Self {
        Self {
            reduced_motion: false,
            trails: Vec::new(),
            fireballs: Vec::new(),
            clumps: Vec::new(),
            points: Vec::new(),
            shake_size: 0.0,
            now: 0,
            rng: Rng::new(1),
        }
    }

    pub fn update(&mut self, battle: &Battle, heap: &mut Heap) {
        let now = battle.ticks;
        self.now = now;
        self.shake_size *= 0.955;
        battle.events.iter().for_each(|&event| self.begin(event));
        if let Some(boss) = battle.boss().filter(|boss| now.is_multiple_of(30) && boss.boss_phase() > 0) {
            let position = boss.body.position + self.scatter() * boss.kind.radii();
            self.add_fireball(position, 0.3 * boss.boss_phase() as f32, 0);
        }
        for missile in &battle.missiles {
            let point = (missile.body.position, now);
            match self.trails.iter_mut().find(|trail| trail.missile == missile.id) {
                Some(trail) => trail.points.extend(now.is_multiple_of(3).then_some(point)),
                None => self.trails.push(Trail { missile: missile.id, points: [point].into() }),
            }
        }
        self.trails.retain_mut(|trail| {
            trail.points.retain(|&(_, tick)| now - tick < TRAIL_TICKS);
            !trail.points.is_empty()
        });
        self.clumps.retain_mut(|clump| {
            clump.velocity -= (Vec2::Y * GRAVITY + clump.velocity * 1.1) * TICK_SECONDS;
            clump.position += clump.velocity * TICK_SECONDS;
            let lands = clump.position.y < heap::HEIGHT - ARENA.y;
            if lands {
                heap.take(clump.position, clump.pixel);
            }
            !lands
        });
        self.fireballs.retain(|fireball| now < fireball.born + fireball.life);
        self.points.retain(|&(.., born)| now - born < POINTS_TICKS);
    }

    fn begin(&mut self, event: Event) {
        match event {
            Event::Hit(position) => {
                self.fireballs.push(Fireball { position, radius: 0.36, born: self.now, life: ticks(0.14) })
            }
            Event::Burst(position) => self.add_fireball(position, BLAST_RADIUS * 0.8, 0),
            Event::Wrecked { kind, position, points } => {
                let pixel = if kind == Kind::Falcon { Pixel::Oasis } else { Pixel::Mud };
                self.wreck(position, kind.radii(), pixel);
                self.points.extend((points > 0).then_some((points, position, self.now)));
            }
            Event::ShotDown(position) => self.wreck(position, Vec2::splat(1.5), Pixel::Oasis),
            Event::Fired | Event::Launched | Event::LifeEarned | Event::Wave(_) => {}
        }
    }

    /// A random point in the unit disc.
    fn scatter(&mut self) -> Vec2 {
        Vec2::from_angle(self.rng.between(0.0, TAU)) * self.rng.between(0.0, 1.0).sqrt()
    }

    fn add_fireball(&mut self, position: Vec2, radius: f32, delay: u32) {
        self.fireballs.push(Fireball { position, radius, born: self.now + delay, life: ticks(0.36) });
    }

    fn wreck(&mut self, position: Vec2, radii: Vec2, pixel: Pixel) {
        let bulk = radii.element_product();
        self.shake_size = self.shake_size.max((0.07 * bulk).min(0.4));
        self.add_fireball(position, 1.3 * radii.min_element(), 0);
        for index in 0..(2.0 + 2.5 * bulk) as u32 {
            let (place, radius) =
                (position + self.scatter() * radii, self.rng.between(0.6, 1.0) * radii.min_element());
            self.add_fireball(place, radius.min(1.3), 4 + 6 * index);
        }
        for _ in 0..(5.0 + 10.0 * bulk) as u32 {
            let (direction, pattern) = (self.scatter(), self.rng.roll(1 << 20));
            self.clumps.push(Clump {
                position: position + direction * radii,
                velocity: direction * 4.5 + Vec2::Y * 2.0,
                pixel,
                pattern,
            });
        }
    }

    /// The screen shake's offset, in arena units.
    pub fn shake(&self, time: f32) -> egui::Vec2 {
        egui::vec2((time * 71.0).sin(), (time * 89.0).sin())
            * if self.reduced_motion { 0.0 } else { self.shake_size }
    }

    fn age(&self, born: u32, life: u32, fraction: f32) -> f32 {
        (self.now as f32 + fraction - born as f32) / life as f32
    }

    /// Paints the missiles' trails and the falling sand.
    pub fn paint_trails(&self, painter: &Painter, arena: Arena, fraction: f32) {
        let mut mesh = Mesh::default();
        for Trail { points, .. } in self.trails.iter().filter(|trail| trail.points.len() > 1) {
            for (index, &(position, tick)) in points.iter().enumerate() {
                let along = points[(index + 1).min(points.len() - 1)].0 - points[index.saturating_sub(1)].0;
                let age = self.age(tick, TRAIL_TICKS, fraction).min(1.0);
                let across = along.normalize_or_zero().perp() * (0.13 + 0.3 * age);
                let first = mesh.vertices.len() as u32;
                for (side, opacity) in [(-1.0, 0.0), (0.0, 1.0 - age), (1.0, 0.0)] {
                    mesh.colored_vertex(
                        arena.to_screen(position + across * side),
                        Color32::WHITE.gamma_multiply(opacity),
                    );
                }
                for corner in [first, first + 1].into_iter().filter(|_| index > 0) {
                    mesh.add_triangle(corner - 3, corner - 2, corner);
                    mesh.add_triangle(corner - 2, corner + 1, corner);
                }
            }
        }
        for clump in &self.clumps {
            let position = clump.position - clump.velocity * TICK_SECONDS * (1.0 - fraction);
            let colours = if clump.pixel == Pixel::Oasis { [OASIS, OASIS_LIGHT] } else { [MUD, MUD_LIGHT] };
            for grain in 0..6 {
                let [x, y, ..] = random::draw(clump.pattern, grain)
                    .to_le_bytes()
                    .map(|byte| f32::from(byte) / 255.0 - 0.5);
                let size = egui::Vec2::splat(heap::GRAIN * arena.scale);
                let place = Rect::from_center_size(arena.to_screen(position + vec2(0.5 * x, 0.8 * y)), size);
                mesh.add_colored_rect(place, colours[usize::from(grain % 3 == 0)]);
            }
        }
        painter.add(mesh);
    }

    /// Paints the fireballs and the score pop-ups.
    pub fn paint_explosions(&self, painter: &Painter, arena: Arena, fraction: f32) {
        for fireball in self.fireballs.iter().filter(|fireball| fireball.born <= self.now) {
            let (position, age) = (
                arena.to_screen(fireball.position),
                self.age(fireball.born, fireball.life, fraction).min(1.0),
            );
            let radius = fireball.radius * arena.scale * (1.0 - 0.6 * (1.0 - age).powi(3));
            let colour = match age {
                _ if self.reduced_motion => FIRE.gamma_multiply(0.5),
                ..0.35 => CREAM.lerp_to_gamma(FIRE, age / 0.35),
                _ => FIRE.lerp_to_gamma(INK.gamma_multiply(0.5), (age - 0.35) / 0.65),
            };
            // A fireball burns out from the middle, and leaves a ring.
            let width = radius * (1.6 * (1.0 - age)).min(1.0).powi(2);
            painter.circle_stroke(position, radius - width, Stroke::new(width, colour));
        }
        for &(points, position, born) in &self.points {
            let position = arena.to_screen(position + Vec2::Y * 0.9 * self.age(born, POINTS_TICKS, fraction));
            paint::shadowed(
                painter,
                position,
                &points.to_string(),
                display(20.0),
                if points >= 1000 { BRASS } else { CREAM },
            );
        }
    }
}

#[test]
fn every_effect_ends_and_all_of_a_wrecks_sand_comes_to_rest_in_the_heap() {
    use super::super::rules::Input;
    use crate::render::{Graphics, Offscreen};

    let gpu = crate::gpu::for_tests();
    let mut heap = Heap::new(&Graphics::new(gpu.clone(), Offscreen::FORMAT)).unwrap();
    let (mut battle, mut effects) = (Battle::new(0, 1), Effects::new());
    battle.spawn(Kind::Hornet, vec2(0.0, 5.0));
    battle.enemies[0].health = 0;
    let mut most = [0; 4];
    for tick in 0..ticks(3.0) {
        battle.tick(Input { missiles: tick == 0, ..Input::default() });
        effects.update(&battle, &mut heap);
        heap.tick();
        let counts =
            [effects.trails.len(), effects.fireballs.len(), effects.clumps.len(), effects.points.len()];
        most = std::array::from_fn(|kind| most[kind].max(counts[kind]));
        assert!(tick + 1 < ticks(3.0) || counts == [0; 4], "{counts:?}");
    }
    assert!(!most.contains(&0));
    let rows = heap.grains_by_row();
    assert!(
        rows.iter().sum::<usize>() > 6 * most[2] && rows[16..].iter().all(|&grains| grains == 0),
        "{rows:?}"
    );
}
