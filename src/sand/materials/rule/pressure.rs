//! Pass 7, equalise: each body of liquid moves pixels from its top to its lower openings.
//! Twin of shaders/materials/pressure.wgsl.
//!
//! Tops and openings bid for slots with `max`, so the order in which they bid changes nothing.

use super::super::particle::{GROUNDED, Particle, SPEED_UNIT};
use super::super::table::Table;
use super::accelerate::fills_pipe;
use super::draws::{Draws, Purpose, Stream, bits, either_side};
use crate::base::random::mix;
use crate::base::wgsl::from_wgsl;

/// Rows are cut into words of this many pixels. In a word with more than [`MAX_RUNS`] separate stretches of liquid,
/// only what is joined to the liquid above it counts, and what is in the step's [quarter](Equaliser::quarter). So a
/// ragged surface still levels, and cuts no pipe. With still too many the word is froth, and carries no pressure.
pub(in super::super) const WORD: i32 = from_wgsl!("materials/state", TILE);
pub(in super::super) const MAX_RUNS: u32 = from_wgsl!("materials/bodies", MAX_RUNS);
/// How far under a top the liquid that an opening wants is looked for.
const DIG_DEPTH: i32 = from_wgsl!("materials/pressure", DIG_DEPTH);
/// A pipe still squirts through this much liquid, so that its own spray does not choke it.
const NOZZLE_DEPTH: i32 = from_wgsl!("materials/pressure", NOZZLE_DEPTH);
/// The ways from an opening to the liquid that feeds it.
pub(in super::super) const SIDES: [[i32; 2]; 4] = [[0, -1], [-1, 0], [0, 1], [1, 0]];

/// One step's pass. Most level liquid under air, and one in eight levels it under lighter liquids.
#[derive(Clone, Copy)]
pub(in super::super) struct Equaliser<'a> {
    table: &'a Table,
    pub is_under_liquid: bool,
    /// A bit for each pixel of a word. The quarters take turns, in the steps that level liquid under air.
    pub quarter: u32,
    stream: Stream,
    slot_mask: u32,
}

/// A body, as its tops and openings see it.
#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Body {
    /// The place of its first pixel, counting from the bottom left.
    pub name: u32,
    /// The row of its highest top.
    pub head: i32,
    /// The tops that it and the bodies that share its [`tally`](Equaliser::tally) have.
    pub tops: u32,
}

/// A pixel of liquid that leaves `from` and appears at `to`. What was there takes its place.
#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Transfer {
    pub from: [i32; 2],
    pub to: [i32; 2],
    pub speed: [i32; 2],
}

impl Transfer {
    /// The liquid as it comes out.
    pub fn arrival(&self, liquid: Particle) -> Particle {
        let [right, up] = self.speed;
        liquid.identity().with_speed(0, right).with_speed(1, up).with(GROUNDED, self.speed == [0; 2])
    }
}

/// How many slots all the bodies of a field share.
pub(in super::super) fn slot_count([width, height]: [u32; 2]) -> u32 {
    (width * height / 128).clamp(256, 1 << 16).next_power_of_two()
}

pub(in super::super) fn is_under_liquid(step: u32) -> bool {
    step % 8 == 7
}

#[inline(always)]
pub(in super::super) fn is_wet(particle: Particle) -> bool {
    particle.is_liquid() && particle.is_grounded()
}

impl<'a> Equaliser<'a> {
    pub fn new(table: &'a Table, draws: Draws, size: [u32; 2]) -> Self {
        let stream = draws.stream(Purpose::Pressure);
        let is_under_liquid = is_under_liquid(draws.step);
        let quarter = if is_under_liquid { 0 } else { 0xff << (8 * (draws.step % 4)) };
        Self { table, is_under_liquid, quarter, stream, slot_mask: slot_count(size) - 1 }
    }

    /// Whether two wet neighbours are in one body.
    #[inline(always)]
    pub fn joins(&self, first: Particle, second: Particle) -> bool {
        !self.is_under_liquid || first.identity() == second.identity()
    }

    /// Whether `wet` could flow into its neighbour.
    #[inline(always)]
    pub fn is_open(&self, wet: Particle, other: Particle) -> bool {
        if self.is_under_liquid { is_wet(other) && self.table.sinks_in(wet, other) } else { other.is_air() }
    }

    /// Whether the wet pixel `at(0, 0)` can be taken from its body. Air gets into a pipe from any side.
    #[inline(always)]
    pub fn is_top(&self, at: impl Fn(i32, i32) -> Particle) -> bool {
        let wet = at(0, 0);
        self.is_open(wet, at(0, 1))
            || wet.is_held() && !self.is_under_liquid && SIDES.iter().any(|&[x, y]| at(x, y).is_air())
    }

    /// The counter of tops that a body uses.
    #[inline(always)]
    pub fn tally(&self, name: u32) -> usize {
        (mix(name ^ self.stream.0) & self.slot_mask) as usize
    }

    #[inline(always)]
    fn slot(&self, body: Body, draw: u32) -> usize {
        (self.tally(body.name) + ((draw >> 8) % (body.tops / 3 + 1)) as usize) & self.slot_mask as usize
    }

    /// Hides `x`, so that ties go to neither side.
    #[inline(always)]
    fn scrambled(&self, x: u32) -> u32 {
        (x ^ self.stream.0) & 0x1fff
    }

    /// The slot and the bid of a top. The highest wins.
    #[inline(always)]
    pub fn top_bid(&self, body: Body, x: i32, y: i32) -> (usize, u32) {
        (self.slot(body, self.stream.at(x, y)), 1 << 31 | (y as u32) << 13 | self.scrambled(x as u32))
    }

    /// Which of [`SIDES`] the opening at `x`, `y` is fed from. `is_feeder` says whether the pixel on a side
    /// is in a body and could flow into it.
    #[inline(always)]
    pub fn feeding_side(&self, x: i32, y: i32, is_feeder: impl Fn(usize) -> bool) -> Option<usize> {
        let draw = self.stream.at(x, y);
        (0..4)
            .map(|turn| (bits(draw, 0, 2) + turn * either_side(draw, 2)) as usize & 3)
            .find(|&side| is_feeder(side))
    }

    /// What the opening at `x`, `y` does if it is fed from `side`. `at` takes offsets from it.
    #[inline(always)]
    pub fn opening_bid(
        &self,
        body: Body,
        x: i32,
        y: i32,
        side: usize,
        at: impl Fn(i32, i32) -> Particle,
    ) -> Bid {
        let [right, up] = SIDES[side];
        let is_wet_at = |&depth: &i32| is_wet(at(depth * right, depth * up));
        let is_pipe_at = |depth: i32| fills_pipe(|x, y| at(x + depth * right, y + depth * up), side & 1);
        let is_nozzle = !self.is_under_liquid && (1..=NOZZLE_DEPTH).take_while(is_wet_at).any(is_pipe_at);
        let below = at(0, -1);
        let is_borne = below.is_solid() || below.is_grounded();
        // No pixel may both give and take.
        if body.head <= y || !(is_nozzle || is_borne) || self.is_under_liquid && self.is_top(&at) {
            return Bid::Never;
        }
        let draw = mix(self.stream.at(x, y));
        let friction = self.table.of(at(right, up)).friction;
        let slowness = if is_nozzle || self.is_under_liquid { 1 + friction / 4 } else { 8 + 4 * friction };
        if bits(draw, 0, 8) * slowness >= 256 {
            return Bid::NotNow;
        }
        // Nozzles come first, and then the lowest.
        let rank = 1 << 31 | u32::from(is_nozzle) << 28 | (0x1fff - y as u32) << 15;
        Bid::Made(self.slot(body, draw), rank | self.scrambled(x as u32) << 2 | side as u32)
    }

    /// What the winners of a slot do. `at` takes a place in the field, and `name_at` names the body there.
    #[inline(always)]
    pub fn transfer(
        &self,
        [top, opening]: [u32; 2],
        at: impl Fn(i32, i32) -> Particle,
        body_at: impl Fn(i32, i32) -> Body,
    ) -> Option<Transfer> {
        if top == 0 || opening == 0 {
            return None;
        }
        let from = [self.scrambled(top) as i32, bits(top, 13, 13)];
        let to = [self.scrambled(opening >> 2) as i32, 0x1fff - bits(opening, 15, 13)];
        let [right, up] = SIDES[opening as usize & 3];
        let body = body_at(to[0] + right, to[1] + up);
        if body_at(from[0], from[1]).name != body.name || 2 * from[1] <= body.head + to[1] {
            return None;
        }
        let (feeder, mut depth) = (at(to[0] + right, to[1] + up), 0);
        if !self.is_under_liquid && at(from[0], from[1] + 1).is_air() && !at(from[0], from[1]).is_held() {
            // A tank with oil on top must leak water at the bottom.
            let is_diggable = |&depth: &i32| {
                let particle = at(from[0], from[1] - depth);
                is_wet(particle) && !particle.is_held() && from[1] - depth > to[1]
            };
            let is_wanted = |&depth: &i32| at(from[0], from[1] - depth).identity() == feeder.identity();
            depth = (0..DIG_DEPTH).take_while(is_diggable).find(is_wanted).unwrap_or(0);
        }
        let mut speed = [0; 2];
        if bits(opening, 28, 1) == 1 {
            // Torricelli's law, where gravity is one unit a step.
            let jet =
                (2 * SPEED_UNIT * (body.head - to[1])).isqrt() * 16 / (16 + self.table.of(feeder).friction);
            let draw = self.stream.at(to[0], to[1]);
            let stray = either_side(draw, 3) * (jet * (3 + bits(draw, 4, 3)) / 96);
            speed = [-right * jet + up * stray, -up * jet + right * stray];
        }
        Some(Transfer { from: [from[0], from[1] - depth], to, speed })
    }
}

/// What an opening does in one step.
#[derive(Clone, Copy, Debug)]
pub(in super::super) enum Bid {
    /// It is as high as the head, or nothing would bear what came out.
    Never,
    NotNow,
    /// The slot, and the bid for it.
    Made(usize, u32),
}
