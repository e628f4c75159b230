//! A pour in one straight move of the pointer.

use super::board::{POINTER_X, POINTER_Y};
use super::command::Input;
use super::game::{Game, Phase};

/// A whole pour in one straight move. Places count from the top left of where the pointer may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stroke {
    pub from: u32,
    pub to: u32,
    pub depth: u32,
}

impl Stroke {
    pub const REACH: u32 = *POINTER_X.end() - *POINTER_X.start() + 1;
    pub(super) const DEPTHS: u32 = *POINTER_Y.end() - *POINTER_Y.start() + 1;

    /// An unblocked pour lets in three grains a tick.
    fn ticks(grains: u32) -> u32 {
        grains.div_ceil(3)
    }

    pub fn ends(self) -> [u32; 2] {
        [self.from, self.to].map(|along| POINTER_X.start() + along)
    }

    pub(super) fn at_tick(self, tick: u32, grains: u32) -> Input {
        let Self { from, to, depth } = self;
        let ticks = Self::ticks(grains);
        let (x, depth) = match tick.checked_sub(ticks) {
            None => ((from * (ticks - tick) + to * tick) / ticks, depth),
            // Whatever the stroke could not place goes in sweeps, which find every empty pixel.
            Some(extra) => ((to + extra % Self::REACH) % Self::REACH, extra / Self::REACH % Self::DEPTHS),
        };
        Input { x: POINTER_X.start() + x, y: POINTER_Y.end() - depth, pouring: true }
    }

    /// The input for the coming tick. It depends on the game's own time alone, never on how late the sand's reports are.
    pub fn input(self, game: &Game) -> Input {
        match game.phase {
            Phase::Aiming => self.at_tick(0, game.grains),
            Phase::Pouring => self.at_tick(game.event_ticks, game.grains),
            _ => Input::default(),
        }
    }
}
