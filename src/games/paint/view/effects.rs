//! The flashes, splashes and sounds that follow from events.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Shape, Stroke};
use glam::Vec2;

use super::COLOURS;
use super::marks::{cross, edged_line};
use super::stage::Stage;
use crate::app::audio::{Cue, Sound};
use crate::base::random::Rng;
use crate::games::paint::net::Picture;
use crate::games::paint::rules::{COUNTDOWN, Event, Phase, SIDES, Seat, Spot, WARNING};
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{ALARM, BRASS, INK, display};

/// In seconds.
const LIFE: f32 = 1.3;
/// In tiles. What others do farther away than this is silent.
const EARSHOT: f32 = 13.0;
const GOLD: Color32 = Color32::from_rgb(255, 216, 64);
const WOOD: Color32 = Color32::from_rgb(200, 140, 64);

struct Effect {
    event: Event,
    age: f32,
    /// Where it happened, and whether the player did it or suffered it.
    place: Vec2,
    is_own: bool,
    is_loss: bool,
}

#[derive(Default)]
pub(super) struct Effects {
    live: Vec<Effect>,
    /// The phase, the countdown's beat, and whether the player stood in a blast to come.
    heard: Option<(Phase, u32, bool)>,
}

fn centre(spot: Spot) -> Vec2 {
    spot.as_vec2() + 0.5
}

/// How far through `seconds` an effect is, until they are over.
fn within(age: f32, seconds: f32) -> Option<f32> {
    (age < seconds).then_some(age / seconds)
}

impl Effects {
    pub fn advance(&mut self, picture: &Picture, events: &[Event], seconds: f32, sound: &Sound) {
        self.live.iter_mut().for_each(|effect| effect.age += seconds);
        self.live.retain(|effect| effect.age < LIFE);
        self.news(picture).inspect(|&cue| sound.play(cue));
        for &event in events {
            let (seat, place) = match event {
                Event::Teleported { seat, to: spot, .. }
                | Event::Stolen { seat, spot, .. }
                | Event::Laid { seat, spot }
                | Event::Burst { seat, spot, .. } => (Some(seat), centre(spot)),
                Event::Rooted { seat } | Event::Promoted { seat } => (Some(seat), picture.places[seat]),
                Event::Broken { spot } => (None, centre(spot)),
            };
            let is_own = seat.is_some() && seat == picture.seat;
            let is_loss = matches!(event, Event::Stolen { victim, .. } if Some(victim) == picture.seat);
            let is_near = picture.seat.is_some_and(|own| picture.places[own].distance(place) < EARSHOT);
            let cue = match event {
                Event::Teleported { .. } if is_own || is_near => Some(Cue::Warp),
                Event::Stolen { .. } if is_own => Some(Cue::Chime(4)),
                Event::Stolen { .. } if is_loss => Some(Cue::LowChime(1)),
                Event::Laid { .. } if is_own => Some(Cue::Clunk),
                Event::Burst { .. } if is_own || is_near => Some(Cue::Splat),
                Event::Rooted { .. } if is_own => Some(Cue::Hit),
                Event::Promoted { .. } if is_own => Some(Cue::Chime(2)),
                _ => None,
            };
            cue.inspect(|&cue| sound.play(cue));
            self.live.push(Effect { event, age: 0.0, place, is_own, is_loss });
        }
    }

    /// The sound of whatever has changed that is no event.
    fn news(&mut self, Picture { state, seat, .. }: &Picture) -> Option<Cue> {
        let seat = (*seat)?;
        let beat = if state.phase == Phase::Countdown { state.clock / (COUNTDOWN / 3) } else { 0 };
        let mut soon = state.mines.iter().zip(state.burst_times()).filter(|&(_, time)| time < WARNING);
        let is_in_danger = soon.any(|(mine, _)| {
            state.blast_spots(mine.spot, mine.length).any(|spot| spot == state.spot_of(seat))
        });
        let (phase, old_beat, was_in_danger) = self.heard.replace((state.phase, beat, is_in_danger))?;
        match state.phase {
            Phase::Over(winner) if phase != state.phase => {
                Some(if winner == Some(seat) { Cue::Victory } else { Cue::Defeat })
            }
            Phase::Play if phase != state.phase => Some(Cue::Chime(1)),
            _ if beat != old_beat => Some(Cue::Tick),
            _ => (is_in_danger && !was_in_danger).then_some(Cue::Warning),
        }
    }

    /// From 1, as a player appears from a teleport, down to 0.
    pub fn arrival(&self, seat: Seat) -> f32 {
        let arrivals = self
            .live
            .iter()
            .filter(|effect| matches!(effect.event, Event::Teleported { seat: who, .. } if who == seat));
        arrivals
            .filter_map(|effect| within(effect.age, 0.25))
            .map(|share| (1.0 - share).powi(2))
            .fold(0.0, f32::max)
    }

    pub fn paint(&self, painter: &Painter, stage: &Stage, is_calm: bool) {
        for effect in &self.live {
            Brush { painter, stage, effect, is_calm }.paint();
        }
    }
}

/// Draws one effect. With `is_calm`, things fade where they are and nothing flies.
struct Brush<'a> {
    painter: &'a Painter,
    stage: &'a Stage,
    effect: &'a Effect,
    is_calm: bool,
}

impl Brush<'_> {
    fn paint(&self) {
        let Effect { event, place, is_own, is_loss, .. } = *self.effect;
        match event {
            Event::Teleported { seat, from, .. } => {
                self.bolt(from, place, COLOURS[seat]);
                self.ring(from, [1.3, 0.1], 0.3, COLOURS[seat]);
                self.ring(place, [0.4, if is_own { 2.6 } else { 1.8 }], 0.4, Color32::WHITE);
                self.spray(place, 10, 2.0, COLOURS[seat]);
            }
            Event::Stolen { seat, victim, .. } => {
                self.ring(place, [0.5, if is_own { 6.0 } else { 3.0 }], 0.55, GOLD);
                self.ring(place, [3.5, 0.6], 0.35, COLOURS[seat]);
                self.spray(place, 14, 3.2, COLOURS[victim]);
                match (is_own, is_loss) {
                    (true, _) => self.words(&tr!("paint-stolen"), 36.0, GOLD),
                    (_, true) => self.words(&tr!("paint-robbed"), 22.0, ALARM),
                    _ => self.words(&tr!("paint-stolen"), 16.0, COLOURS[seat]),
                }
            }
            Event::Laid { seat, .. } => self.ring(place, [0.4, 1.4], 0.25, COLOURS[seat]),
            Event::Burst { seat, spot, arms } => self.blast(spot, arms, COLOURS[seat]),
            Event::Broken { .. } => self.spray(place, 6, 1.6, WOOD),
            Event::Rooted { .. } => self.ring(place, [1.6, 0.6], 0.3, ALARM),
            Event::Promoted { .. } => {
                self.ring(place, [0.6, 2.6], 0.6, BRASS);
                if is_own {
                    self.words(&tr!("paint-level-up"), 22.0, BRASS);
                }
            }
        }
    }

    fn rng(&self, place: Vec2) -> Rng {
        Rng::new((place.x * 131.0 + place.y * 7919.0) as u32)
    }

    fn ring(&self, place: Vec2, [from, to]: [f32; 2], seconds: f32, colour: Color32) {
        let Some(share) = within(self.effect.age, seconds) else { return };
        let radius = if self.is_calm { 1.2 } else { to + (from - to) * (1.0 - share).powi(2) };
        let stroke = Stroke::new(1.0 + 4.0 * (1.0 - share), colour.gamma_multiply(1.0 - share * share));
        self.painter.add(Shape::line(self.stage.arc(place, radius, 1.0), stroke));
    }

    /// A streak of light that draws in toward the landing, with lightning around it.
    fn bolt(&self, from: Vec2, to: Vec2, colour: Color32) {
        let Some(share) = within(self.effect.age, 0.45) else { return };
        let (size, strength) = (self.stage.tile(to), 1.0 - share);
        let tail = if self.is_calm { from } else { from.lerp(to, share * share) };
        let at = |along: f32, aside: f32| {
            self.stage.above(tail.lerp(to, along) + (to - from).normalize_or_zero().perp() * aside, 0.7)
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
        if !self.is_calm {
            let mut rng = self.rng(from + (share * 6.0).floor());
            let zigzag = (0..=7).map(|step| at(step as f32 / 7.0, rng.between(-0.7, 0.7))).collect();
            edged_line(self.painter, zigzag, 1.5, Color32::WHITE.gamma_multiply(strength));
            paint::glow(self.painter, at(1.0, 0.0), 3.0 * size, colour.gamma_multiply(strength * strength));
        }
    }

    fn blast(&self, spot: Spot, arms: [u8; 4], colour: Color32) {
        if let Some(share) = within(self.effect.age, 0.4) {
            let reach = arms
                .map(|arm| f32::from(arm) * if self.is_calm { 1.0 } else { (share * 6.0 + 0.3).min(1.0) });
            let core = (!self.is_calm).then_some((0.38 * (1.0 - share), Color32::WHITE));
            for (width, colour) in [(0.62 - 0.2 * share, colour)].into_iter().chain(core) {
                for bar in cross(self.stage, spot, reach, width) {
                    self.painter.add(Shape::convex_polygon(
                        bar,
                        colour.gamma_multiply(1.0 - share * share),
                        Stroke::NONE,
                    ));
                }
            }
        }
        self.spray(centre(spot), 8, 2.4, colour);
        for (side, arm) in SIDES.into_iter().zip(arms).filter(|&(_, arm)| arm > 0) {
            self.spray(centre(spot + side * i32::from(arm)), 3, 1.2, colour);
        }
    }

    /// Drops that fly up and out, as far as `reach`.
    fn spray(&self, from: Vec2, count: u32, reach: f32, colour: Color32) {
        let Some(share) = within(self.effect.age, 0.6).filter(|_| !self.is_calm) else { return };
        let (mut rng, size) = (self.rng(from), self.stage.tile(from));
        for _ in 0..count {
            let way = Vec2::from_angle(rng.between(0.0, TAU)) * rng.between(0.4, 1.0) * reach;
            let height = rng.between(4.0, 10.0) * share * (1.0 - share);
            let radius = rng.between(0.14, 0.28) * size * (1.0 - share * share * share);
            let at = self.stage.above(from + way * share.sqrt(), height);
            self.painter.circle(at, radius, colour, Stroke::new(0.8, INK.gamma_multiply(0.5)));
        }
    }

    fn words(&self, text: &str, size: f32, colour: Color32) {
        let share = self.effect.age / LIFE;
        let rise = if self.is_calm { 12.0 } else { 26.0 * (1.0 - (1.0 - share).powi(3)) };
        let mut painter = self.painter.clone();
        painter.multiply_opacity((4.0 * (1.0 - share)).min(1.0));
        let lift =
            if matches!(self.effect.event, Event::Promoted { .. }) { -44.0 } else { 30.0 + 0.5 * size };
        paint::outlined(
            &painter,
            self.stage.point(self.effect.place) - egui::vec2(0.0, lift + rise),
            text,
            display(size),
            colour,
        );
    }
}
