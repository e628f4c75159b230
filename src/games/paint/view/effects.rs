//! The flashes, splashes and sounds that follow from events.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Shape, Stroke};
use glam::Vec2;

use super::COLOURS;
use super::labels::Labels;
use super::layout::Layout;
use super::markers::{cross, edged_line};
use crate::app::audio::{Cue, Sound};
use crate::base::random::Rng;
use crate::games::paint::net::RenderState;
use crate::games::paint::rules::{COUNTDOWN_TICKS, Cell, Event, NEIGHBOURS, Phase, Seat, WARNING_TICKS};
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{ALARM, BRASS, INK};

/// The longest that an effect lasts, in seconds.
const MAX_SECONDS: f32 = 1.3;
/// Other players make no sound beyond this many tiles.
const HEARING_RANGE: f32 = 13.0;
const GOLD: Color32 = Color32::from_rgb(255, 216, 64);
const WOOD: Color32 = Color32::from_rgb(200, 140, 64);

struct Effect {
    event: Event,
    age: f32,
    /// Where it happened, whether the local player did it, and whether they lost a mine by it.
    position: Vec2,
    is_own: bool,
    is_loss: bool,
}

#[derive(Default)]
pub(super) struct Effects {
    live: Vec<Effect>,
    /// The previous frame's phase, countdown beat, and whether the player stood in a coming blast.
    previous: Option<(Phase, u32, bool)>,
}

fn centre(cell: Cell) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// An effect's progress from 0 to 1 over `seconds`, or `None` once they have passed.
fn progress(age: f32, seconds: f32) -> Option<f32> {
    (age < seconds).then_some(age / seconds)
}

impl Effects {
    pub fn advance(&mut self, render_state: &RenderState, events: &[Event], seconds: f32, sound: &Sound) {
        self.live.iter_mut().for_each(|effect| effect.age += seconds);
        self.live.retain(|effect| effect.age < MAX_SECONDS);
        if let Some(cue) = self.state_change_cue(render_state) {
            sound.play(cue);
        }
        for &event in events {
            let (seat, position) = match event {
                Event::Teleported { seat, to: cell, .. }
                | Event::Stolen { seat, cell, .. }
                | Event::Laid { seat, cell }
                | Event::Exploded { seat, cell, .. } => (Some(seat), centre(cell)),
                Event::Rooted { seat } | Event::LevelledUp { seat } => {
                    (Some(seat), render_state.positions[seat])
                }
                Event::Broken { cell } => (None, centre(cell)),
            };
            let is_own = seat.is_some() && seat == render_state.seat;
            let is_loss = matches!(event, Event::Stolen { victim, .. } if Some(victim) == render_state.seat);
            let is_near = render_state
                .seat
                .is_some_and(|own| render_state.positions[own].distance(position) < HEARING_RANGE);
            let cue = match event {
                Event::Teleported { .. } if is_own || is_near => Some(Cue::Warp),
                Event::Stolen { .. } if is_own => Some(Cue::Chime(4)),
                Event::Stolen { .. } if is_loss => Some(Cue::LowChime(1)),
                Event::Laid { .. } if is_own => Some(Cue::Clunk),
                Event::Exploded { .. } if is_own || is_near => Some(Cue::Splat),
                Event::Rooted { .. } if is_own => Some(Cue::Hit),
                Event::LevelledUp { .. } if is_own => Some(Cue::Chime(2)),
                _ => None,
            };
            if let Some(cue) = cue {
                sound.play(cue);
            }
            self.live.push(Effect { event, age: 0.0, position, is_own, is_loss });
        }
    }

    /// The sound for a change of state that has no event: the countdown, the end, or walking into danger.
    fn state_change_cue(&mut self, RenderState { state, seat, .. }: &RenderState) -> Option<Cue> {
        let seat = (*seat)?;
        let beat = if state.phase == Phase::Countdown { state.clock / (COUNTDOWN_TICKS / 3) } else { 0 };
        let mut soon =
            state.mines.iter().zip(state.explosion_times()).filter(|&(_, time)| time < WARNING_TICKS);
        let is_in_danger = soon.any(|(mine, _)| {
            state.blast_cells(mine.cell, mine.length).any(|cell| cell == state.cell_of(seat))
        });
        let (phase, old_beat, was_in_danger) = self.previous.replace((state.phase, beat, is_in_danger))?;
        match state.phase {
            Phase::Over(winner) if phase != state.phase => {
                Some(if winner == Some(seat) { Cue::Victory } else { Cue::Defeat })
            }
            Phase::Play if phase != state.phase => Some(Cue::Chime(1)),
            _ if beat != old_beat => Some(Cue::Tick),
            _ => (is_in_danger && !was_in_danger).then_some(Cue::Warning),
        }
    }

    /// How much a player is stretched after a teleport, from 1 on arrival down to 0.
    pub fn arrival(&self, seat: Seat) -> f32 {
        let arrivals = self
            .live
            .iter()
            .filter(|effect| matches!(effect.event, Event::Teleported { seat: who, .. } if who == seat));
        arrivals
            .filter_map(|effect| progress(effect.age, 0.25))
            .map(|fraction| (1.0 - fraction).powi(2))
            .fold(0.0, f32::max)
    }

    pub fn paint(&self, painter: &Painter, layout: &Layout, labels: &mut Labels, reduced_motion: bool) {
        let brushes = self.live.iter().map(|effect| Brush { painter, layout, effect, reduced_motion });
        brushes.clone().for_each(|brush| brush.paint());
        brushes.for_each(|brush| brush.add_label(labels));
    }
}

/// Draws one effect. With `reduced_motion`, things fade in place and nothing flies.
struct Brush<'a> {
    painter: &'a Painter,
    layout: &'a Layout,
    effect: &'a Effect,
    reduced_motion: bool,
}

impl Brush<'_> {
    fn paint(&self) {
        let Effect { event, position, is_own, .. } = *self.effect;
        match event {
            Event::Teleported { seat, from, .. } => {
                self.bolt(from, position, COLOURS[seat]);
                self.ring(from, [1.3, 0.1], 0.3, COLOURS[seat]);
                self.ring(position, [0.4, if is_own { 2.6 } else { 1.8 }], 0.4, Color32::WHITE);
                self.spray(position, 10, 2.0, COLOURS[seat]);
            }
            Event::Stolen { seat, victim, .. } => {
                self.ring(position, [0.5, if is_own { 6.0 } else { 3.0 }], 0.55, GOLD);
                self.ring(position, [3.5, 0.6], 0.35, COLOURS[seat]);
                self.spray(position, 14, 3.2, COLOURS[victim]);
            }
            Event::Laid { seat, .. } => self.ring(position, [0.4, 1.4], 0.25, COLOURS[seat]),
            Event::Exploded { seat, cell, arms } => self.blast(cell, arms, COLOURS[seat]),
            Event::Broken { .. } => self.spray(position, 6, 1.6, WOOD),
            Event::Rooted { .. } => self.ring(position, [1.6, 0.6], 0.3, ALARM),
            Event::LevelledUp { .. } => self.ring(position, [0.6, 2.6], 0.6, BRASS),
        }
    }

    fn rng(&self, position: Vec2) -> Rng {
        Rng::new((position.x * 131.0 + position.y * 7919.0) as u32)
    }

    fn ring(&self, position: Vec2, [from, to]: [f32; 2], seconds: f32, colour: Color32) {
        let Some(fraction) = progress(self.effect.age, seconds) else { return };
        let radius = if self.reduced_motion { 1.2 } else { to + (from - to) * (1.0 - fraction).powi(2) };
        let stroke =
            Stroke::new(1.0 + 4.0 * (1.0 - fraction), colour.gamma_multiply(1.0 - fraction * fraction));
        self.painter.add(Shape::line(self.layout.arc(position, radius, 1.0), stroke));
    }

    /// Draws a streak of light that shrinks toward the landing, with lightning around it.
    fn bolt(&self, from: Vec2, to: Vec2, colour: Color32) {
        let Some(fraction) = progress(self.effect.age, 0.45) else { return };
        let (size, strength) = (self.layout.tile(to), 1.0 - fraction);
        let tail = if self.reduced_motion { from } else { from.lerp(to, fraction * fraction) };
        let at = |along: f32, aside: f32| {
            self.layout.above(tail.lerp(to, along) + (to - from).normalize_or_zero().perp() * aside, 0.7)
        };
        for (width, colour) in [(0.62, INK.gamma_multiply(0.5)), (0.5, colour), (0.22, Color32::WHITE)] {
            let streak =
                vec![at(0.0, 0.0), at(0.85, -width * strength), at(1.0, 0.0), at(0.85, width * strength)];
            self.painter.add(Shape::convex_polygon(
                streak,
                colour.gamma_multiply(strength.sqrt()),
                Stroke::NONE,
            ));
        }
        if !self.reduced_motion {
            let mut rng = self.rng(from + (fraction * 6.0).floor());
            let zigzag = (0..=7).map(|step| at(step as f32 / 7.0, rng.between(-0.7, 0.7))).collect();
            edged_line(self.painter, zigzag, 1.5, Color32::WHITE.gamma_multiply(strength));
            paint::glow(self.painter, at(1.0, 0.0), 3.0 * size, colour.gamma_multiply(strength * strength));
        }
    }

    fn blast(&self, cell: Cell, arms: [u8; 4], colour: Color32) {
        if let Some(fraction) = progress(self.effect.age, 0.4) {
            let reach = arms.map(|arm| {
                f32::from(arm) * if self.reduced_motion { 1.0 } else { (fraction * 6.0 + 0.3).min(1.0) }
            });
            let core = (!self.reduced_motion).then_some((0.38 * (1.0 - fraction), Color32::WHITE));
            for (width, colour) in [(0.62 - 0.2 * fraction, colour)].into_iter().chain(core) {
                for bar in cross(self.layout, cell, reach, width) {
                    self.painter.add(Shape::convex_polygon(
                        bar,
                        colour.gamma_multiply(1.0 - fraction * fraction),
                        Stroke::NONE,
                    ));
                }
            }
        }
        self.spray(centre(cell), 8, 2.4, colour);
        for (side, arm) in NEIGHBOURS.into_iter().zip(arms).filter(|&(_, arm)| arm > 0) {
            self.spray(centre(cell + side * i32::from(arm)), 3, 1.2, colour);
        }
    }

    /// Draws drops of paint that fly up and out, as far as `reach`.
    fn spray(&self, from: Vec2, count: u32, reach: f32, colour: Color32) {
        let Some(fraction) = progress(self.effect.age, 0.6).filter(|_| !self.reduced_motion) else { return };
        let (mut rng, size) = (self.rng(from), self.layout.tile(from));
        for _ in 0..count {
            let way = Vec2::from_angle(rng.between(0.0, TAU)) * rng.between(0.4, 1.0) * reach;
            let height = rng.between(4.0, 10.0) * fraction * (1.0 - fraction);
            let radius = rng.between(0.14, 0.28) * size * (1.0 - fraction * fraction * fraction);
            let at = self.layout.above(from + way * fraction.sqrt(), height);
            self.painter.circle(at, radius, colour, Stroke::new(0.8, INK.gamma_multiply(0.5)));
        }
    }

    fn add_label(&self, labels: &mut Labels) {
        let Effect { event, position, is_own, is_loss, age } = *self.effect;
        let (text, size, colour, lift) = match event {
            Event::Stolen { .. } if is_own => (tr!("paint-stolen"), 36.0, GOLD, 54.0),
            Event::Stolen { .. } if is_loss => (tr!("paint-robbed"), 22.0, ALARM, 46.0),
            Event::Stolen { seat, .. } => (tr!("paint-stolen"), 16.0, COLOURS[seat], 42.0),
            Event::LevelledUp { .. } if is_own => (tr!("paint-level-up"), 22.0, BRASS, -56.0),
            _ => return,
        };
        let progress = age / MAX_SECONDS;
        let rise = if self.reduced_motion { 12.0 } else { 26.0 * (1.0 - (1.0 - progress).powi(3)) };
        let mut painter = self.painter.clone();
        painter.multiply_opacity((4.0 * (1.0 - progress)).min(1.0));
        labels.add(&painter, self.layout.point(position) - egui::vec2(0.0, lift + rise), &text, size, colour);
    }
}
