//! The bots, and how those that go by statistics drop Mud around where the player last poured.

use std::ops::RangeInclusive;

use super::board::SIDE;
use crate::sand::Area;

pub(crate) const BLOCKS: RangeInclusive<u32> = 1..=8;
pub(crate) const BLOCK_WIDTH: u32 = 20;
const DROP_Y: u32 = 250;

/// The mean and the spread of the columns at which a pour's grains entered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PourStats {
    pub mean: f64,
    /// The population standard deviation.
    pub sigma: f64,
}

impl PourStats {
    pub fn of(grains_by_column: &[u32]) -> Self {
        // Whole-number sums make the result the same on every machine.
        let moment = |power| -> u64 {
            (0u64..).zip(grains_by_column).map(|(x, &grains)| x.pow(power) * u64::from(grains)).sum()
        };
        let count = moment(0);
        let sum = moment(1);
        let squares = moment(2);
        if count == 0 {
            return Self { mean: f64::from(SIDE / 2), sigma: 0.0 };
        }
        let sigma = ((count * squares - sum * sum) as f64).sqrt() / count as f64;
        Self { mean: sum as f64 / count as f64, sigma }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aim {
    Statistics,
    /// Aims by looking ahead.
    Oracle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bot {
    pub name: &'static str,
    pub blocks: u32,
    pub block_height: u32,
    /// The net score that wins the stage, or loses it when negative.
    pub target: u32,
    pub aim: Aim,
}

impl Bot {
    pub const EASY: Self =
        Self { name: "easy", blocks: 2, block_height: 16, target: 300, aim: Aim::Statistics };
    pub const MEDIUM: Self = Self { name: "medium", blocks: 2, block_height: 24, target: 350, ..Self::EASY };
    pub const HARD: Self = Self { name: "hard", blocks: 3, block_height: 20, target: 400, ..Self::EASY };
    pub const ORACLE: Self = Self { name: "oracle", aim: Aim::Oracle, ..Self::MEDIUM };
    pub const ALL: [Self; 4] = [Self::EASY, Self::MEDIUM, Self::HARD, Self::ORACLE];

    pub fn grains(self) -> u32 {
        self.blocks * BLOCK_WIDTH * self.block_height
    }

    /// The blocks' centres, left to right: spread evenly over mean ± offset, clear of the walls and of each other.
    pub fn centres(self, stats: PourStats) -> Vec<f64> {
        let width = f64::from(BLOCK_WIDTH);
        let gaps = f64::from(self.blocks - 1);
        let offset = stats.sigma.max(gaps * width / 2.0);
        let centre = |index: f64| {
            let wanted = stats.mean + if gaps > 0.0 { offset * (2.0 * index / gaps - 1.0) } else { 0.0 };
            wanted.clamp(width * (index + 0.5), f64::from(SIDE) - width * (gaps - index + 0.5))
        };
        (0..self.blocks).map(f64::from).map(centre).collect()
    }

    pub fn block_areas(self, stats: PourStats) -> Vec<Area> {
        let block = |centre: f64| {
            let left = centre.round() as u32 - BLOCK_WIDTH / 2;
            Area::new(left, DROP_Y - self.block_height / 2, BLOCK_WIDTH, self.block_height)
        };
        self.centres(stats).into_iter().map(block).collect()
    }
}
