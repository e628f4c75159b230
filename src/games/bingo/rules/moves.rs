//! What each side did, tick for tick, and a player that does it again.

use super::game::{Game, Input, Phase};
use super::player::Players;
use crate::base::error::Result;
use crate::sand::{Area, Engine};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Pour(Vec<Hold>),
    Drop(MudDrop),
}

/// The hand stayed as it was up to a tick of the pour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hold {
    pub until: u32,
    /// `None` with the button up.
    pub at: Option<[u32; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MudDrop {
    pub blocks: Vec<Area>,
    /// Streaks of a raid.
    pub rain: u32,
}

/// Plays recorded moves. Who made them, and how that bot is tuned today, does not matter.
pub(crate) struct Playback<'a>(pub &'a [Move]);

impl Players for Playback<'_> {
    fn next(&mut self, game: &mut Game, _: &mut dyn Engine) -> Result<Option<Input>> {
        let made = game.moves.len();
        let at_tick = |holds: &[Hold], tick| {
            let at = holds.get(holds.partition_point(|hold| hold.until <= tick)).and_then(|hold| hold.at);
            at.map_or_else(Input::default, |[x, y]| Input { x, y, pouring: true })
        };
        Ok(match (game.phase, self.0.get(made)) {
            (Phase::Aiming, Some(Move::Pour(holds))) => {
                Some(at_tick(holds, 0)).filter(|input| input.pouring || game.board.room_in_reach() == 0)
            }
            (Phase::Aiming, _) => None,
            (Phase::Pouring, _) => match self.0.get(made - 1) {
                // At rest the pour's clock stands, so a hand that is up now would stay up.
                Some(Move::Pour(holds)) => {
                    Some(at_tick(holds, game.event_ticks)).filter(|input| input.pouring || !game.is_resting)
                }
                _ => None,
            },
            (_, Some(Move::Drop(drop))) if game.awaits_drop() => {
                game.plan(drop.clone());
                Some(Input::default())
            }
            _ => (!game.awaits_drop()).then(Input::default),
        })
    }
}
