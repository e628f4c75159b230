//! The start of a player's first match, which teaches them to steal a mine by teleport.

use super::grid::{Cell, Tile, home_centre};
use super::state::{Mine, Phase, State};
use super::{FUSE_TICKS, Input, MatchConfig, Seat, ticks};

/// The teleport distance that the lesson is laid out for.
pub(crate) const LESSON_TELEPORT: u32 = 2;
const LEARNER: Seat = 0;
const RIVAL: Seat = 1;
/// The match's clock stops here until the lesson is over.
const HELD_CLOCK: u32 = ticks(0.8);

/// What the player is asked to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lesson {
    WalkToMine,
    Teleport,
    /// The mine is stolen, and its fuse is burning.
    GetClear,
}

impl Lesson {
    /// The rival's mine lies straight east of the player's home.
    pub fn mine_cell() -> Cell {
        home_centre(LEARNER) + 7 * Cell::X
    }

    /// Skips the countdown, and clears the obstacles around the mine and on the way to it.
    pub fn start(state: &mut State) -> Self {
        state.config = MatchConfig::with_teleport(LESSON_TELEPORT);
        state.phase = Phase::Play;
        state.clock = HELD_CLOCK;
        for (x, y) in (-4..=3).flat_map(|x| (-2..=2).map(move |y| (x, y))) {
            state.grid.set(Self::mine_cell() + Cell::new(x, y), Tile::Bare);
        }
        Self::WalkToMine
    }

    /// Call after each tick of the game. Returns the next step, or `None` once the stolen mine has exploded.
    pub fn tick(self, state: &mut State) -> Option<Self> {
        state.clock = HELD_CLOCK;
        let cell = Self::mine_cell();
        if state.players[LEARNER].thefts > 0 {
            return state.mines.iter().any(|mine| mine.is_stolen).then_some(Self::GetClear);
        }
        match state.mine_at(cell) {
            Some(index) if state.mines[index].owner == RIVAL => state.mines[index].fuse = FUSE_TICKS,
            // The player's own mine may have set it off.
            None if state.cell_of(LEARNER) != cell => {
                state.mines.push(Mine { cell, owner: RIVAL, fuse: FUSE_TICKS, length: 2, is_stolen: false })
            }
            _ => {}
        }
        let would_steal =
            state.plan_teleport(LEARNER, Input::default()).is_some_and(|plan| !plan.thefts.is_empty());
        Some(if would_steal { Self::Teleport } else { Self::WalkToMine })
    }
}
