//! Seven Days: the sun moves with the turns, and each new week brings a raid.

use super::board::{POINTER_Y, SIDE, Side};
use crate::base::random::Rng;
use crate::sand::Area;
use crate::sky::SunClock;

const FIRST_MORNING: f64 = 300.0;
/// A little over a quarter of a day, so that the hours drift from one day to the next.
const SECONDS_PER_TURN: f64 = 700.0;
const STREAK: [u32; 2] = [2, 6];
const STREAKS_PER_WEEK: u32 = 100;
/// With this many streaks a raid is nearly solid Mud.
pub(super) const MAX_STREAKS: u32 = 3000;

/// The sun clock's seconds during a side's turn of `round`.
pub(crate) fn seconds(round: u32, turn: Side) -> f64 {
    seconds_at(2 * round.saturating_sub(1) + u32::from(turn == Side::Mud))
}

fn seconds_at(turn: u32) -> f64 {
    FIRST_MORNING + SECONDS_PER_TURN * f64::from(turn)
}

fn clock(seconds: f64) -> SunClock {
    let mut clock = SunClock::default();
    clock.run_to(seconds, 0.0);
    clock
}

/// The week's number, from 1.
pub(crate) fn number(round: u32, turn: Side) -> u64 {
    clock(seconds(round, turn)).raids() + 1
}

/// The raids that have been due up to the bot's turn of `round`.
fn raids_by(round: u32) -> u32 {
    clock(seconds_at((2 * round).saturating_sub(1))).raids() as u32
}

/// The streaks that fall with the bot's blocks in `round`.
pub(super) fn rain_in(round: u32) -> u32 {
    let week = raids_by(round);
    if week > raids_by(round.saturating_sub(1)) { (week * STREAKS_PER_WEEK).min(MAX_STREAKS) } else { 0 }
}

/// From the dawn of the seventh day: the rounds after this one until the raid, and about its grains.
pub(super) fn warning(round: u32, turn: Side) -> Option<(u32, u32)> {
    let (wait, streaks) = (0..=3).map(|wait| (wait, rain_in(round + wait))).find(|&(_, rain)| rain > 0)?;
    let is_due = wait == 0 || clock(seconds(round, turn)).weekday() == 7;
    is_due.then_some((wait, streaks * STREAK[0] * STREAK[1]))
}

/// Where a raid's streaks of Mud enter. Replays depend on these places.
pub(super) fn streaks(count: u32, seed: u32) -> impl Iterator<Item = Area> {
    let mut rng = Rng::new(seed);
    let [width, height] = STREAK;
    let lowest = *POINTER_Y.start();
    (0..count).map(move |_| {
        Area::new(rng.roll(SIDE - width + 1), lowest + rng.roll(SIDE - lowest - height + 1), width, height)
    })
}
