//! Plans one turn as a person with the ghost does: look along the board, pour some, and look again.

use super::board::{POINTER_X, POINTER_Y, Side};
use super::estimate::Estimate;
use super::evaluation;
use super::moves::Spot;
use super::position::Position;
use super::stroke::Stroke;
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::sand::CpuSand;

/// How carefully a turn is planned and carried out.
#[derive(Clone, Copy)]
pub(super) struct Care {
    /// The parts that the pour is made in.
    parts: u32,
    /// The places at which the ghost is looked at, before each part.
    looks: u32,
    /// The most that the hand is off by, in pixels and in grains.
    error: [u32; 2],
}

impl Care {
    /// The model of a person that the campaign is measured with.
    pub const PERSON: Self = Self { parts: 2, looks: 6, error: [4, 45] };
    pub const THOROUGH: Self = Self { parts: 3, looks: 24, error: [0, 0] };
}

/// Returns the spots of a good pour, and the estimate of its sand.
pub(super) fn plan_turn(
    position: &Position,
    care: Care,
    sand: &mut CpuSand,
    rng: &mut Rng,
) -> Result<(Vec<Spot>, Estimate)> {
    let mut estimate = position.estimate();
    let mut left = position.grains;
    let mut spots = Vec::<Spot>::new();
    let y = *POINTER_Y.end();
    for parts_left in (1..=care.parts).rev() {
        let mut places: Vec<u32> = spots.last().map(|spot| spot.x).into_iter().collect();
        places.extend(
            (0..care.looks).map(|look| {
                POINTER_X.start() + (look * Stroke::REACH + rng.roll(Stroke::REACH)) / care.looks
            }),
        );
        let mut best = (i64::MIN, places[0]);
        for x in places {
            let mut trial = estimate.clone();
            trial.pour(position.side, [x, y], left, left, rng);
            best = best.max((value(trial, position, sand, rng)?, x));
        }
        let [pixels, grains] = care.error.map(|most| rng.roll(2 * most + 1) as i32 - most as i32);
        let spot = Spot { x: best.1, y, grains: left / parts_left };
        let spot = spot.missed_by(pixels, if parts_left > 1 { grains } else { 0 });
        left -= estimate.pour(position.side, [spot.x, y], spot.ticks(), left, rng);
        spots.push(spot);
    }
    Ok((spots, estimate))
}

/// What a finished pour is worth to whoever made it, in points, once it is scored and answered.
pub(super) fn value(
    mut poured: Estimate,
    position: &Position,
    sand: &mut CpuSand,
    rng: &mut Rng,
) -> Result<i64> {
    let mut net = poured.cascade(sand, rng, |_, _, _| {})?.net;
    if position.is_answered {
        poured.answer(position.bot, rng);
        net += poured.cascade(sand, rng, |_, _, _| {})?.net;
    }
    let lead = net + evaluation::promise(&poured.board).round() as i64;
    Ok(if position.side == Side::Oasis { lead } else { -lead })
}
