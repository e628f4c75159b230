//! Keeps one game in step with the players' records, and checks them against the rules as it goes.
//!
//! A record has an input for each tick in which its player could pour and the game moved on. In all other ticks
//! both ends wait, so neither needs the other's word for them. The sand's report must be up to date at every tick.

use std::mem::{Discriminant, discriminant};

use super::record::{Entry, GameRecord, MAX_RUN};
use crate::base::error::Result;
use crate::games::bingo::rules::{Command, Game, Input, Outcome, Phase, Side};
use crate::sand::Engine;

/// What a record shows that cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// This player's inputs are not those of a game by the rules.
    Inputs(Side),
    /// Their sand was not ours after this turn, counted from 1.
    Digest(Side, usize),
}

pub(super) enum NextTick {
    Run(Command),
    /// The player whose turn it is has not said what they do.
    NeedsInput,
    Over,
    Faulty(Fault),
}

/// It changes with every tick that moves a game on.
type Moment = (usize, Discriminant<Phase>, u32);

fn moment(game: &Game) -> Moment {
    (game.turns, discriminant(&game.phase), game.event_ticks)
}

/// An input that the game has been handed. The table's animation may not let its tick run yet.
struct Offer {
    moment: Moment,
    side: Side,
    at: Option<[u32; 2]>,
    /// Whether it came from this end's player just now, and not from a record.
    is_live: bool,
}

struct FinishedTurn {
    /// The inputs that each side gave.
    ticks: [u32; 2],
    digest: u64,
}

#[derive(Default)]
pub(super) struct Lockstep {
    finished: Vec<FinishedTurn>,
    /// The inputs that each side has given in the present turn.
    ticks: [u32; 2],
    offer: Option<Offer>,
    pub outcome: Option<Outcome>,
    /// Entries for the own log.
    pub unsent: Vec<Entry>,
}

fn command(at: Option<[u32; 2]>) -> Command {
    at.map_or(Command::Wait, |[x, y]| Command::Pour { x, y })
}

impl Lockstep {
    /// Notes what the last tick did. `own` is this end's record, if it plays.
    pub fn observe(&mut self, game: &Game, sand: &mut dyn Engine, own: Option<&GameRecord>) -> Result<()> {
        if let Some(offer) = self.offer.take().filter(|offer| offer.moment != moment(game)) {
            self.ticks[offer.side as usize] += 1;
            match self.unsent.last_mut() {
                _ if !offer.is_live => {}
                Some(Entry::Input { ticks: ticks @ ..MAX_RUN, at }) if *at == offer.at => *ticks += 1,
                _ => self.unsent.push(Entry::Input { ticks: 1, at: offer.at }),
            }
        }
        let turns_over = game.turns.saturating_sub(usize::from(game.outcome().is_none()));
        if self.finished.len() < turns_over {
            let points = u64::from(game.oasis_points) << 32 | u64::from(game.mud_points);
            let digest = sand.read_field()?.digest() ^ points;
            self.finished.push(FinishedTurn { ticks: std::mem::take(&mut self.ticks), digest });
            self.unsent
                .extend(own.filter(|own| own.digests.len() < turns_over).map(|_| Entry::Digest(digest)));
        }
        if let Some(outcome) = game.outcome().filter(|_| self.outcome.is_none()) {
            self.outcome = Some(outcome);
            self.unsent.extend(own.filter(|own| own.outcome.is_none()).map(|_| Entry::Result(outcome)));
        }
        Ok(())
    }

    /// Compares the turns that are over with both records, as far as those have come.
    pub fn verify(&self, records: [&GameRecord; 2]) -> Option<Fault> {
        for (turn, finished) in self.finished.iter().enumerate() {
            for (side, record) in Side::BOTH.into_iter().zip(records) {
                if record.digests.get(turn).is_some_and(|&digest| digest != finished.digest) {
                    return Some(Fault::Digest(side, turn + 1));
                }
                if record.ticks_in(turn) > finished.ticks[side as usize] {
                    return Some(Fault::Inputs(side));
                }
            }
        }
        let turns = self.finished.len();
        let ends_otherwise = |record: &GameRecord| match self.outcome {
            Some(_) if record.digests.len() > turns || record.ticks_in(turns) > 0 => true,
            Some(outcome) => {
                record.outcome.is_some_and(|theirs| theirs != outcome || record.digests.len() < turns)
            }
            None => record.outcome.is_some() && record.digests.len() <= turns,
        };
        Side::BOTH.into_iter().find(|&side| ends_otherwise(records[side as usize])).map(Fault::Inputs)
    }

    /// What the coming tick is to do. Call [`Self::observe`] first.
    pub fn next(&mut self, game: &Game, records: [&GameRecord; 2]) -> NextTick {
        if let Some(fault) = self.verify(records) {
            return NextTick::Faulty(fault);
        }
        if self.outcome.is_some() {
            return NextTick::Over;
        }
        if game.phase == Phase::Opening || !game.can_pour() {
            return NextTick::Run(Command::Wait);
        }
        let (turn, side) = (self.finished.len(), game.turn);
        let record = records[side as usize];
        let stands_still = game.is_resting || (game.phase == Phase::Aiming && game.board.room_in_reach() > 0);
        match record.hold_at(turn, self.ticks[side as usize]) {
            _ if records[side.other() as usize].ticks_in(turn) > 0 => {
                NextTick::Faulty(Fault::Inputs(side.other()))
            }
            Some(hold) if hold.at.is_none() && stands_still => NextTick::Faulty(Fault::Inputs(side)),
            Some(hold) => {
                self.offer = Some(Offer { moment: moment(game), side, at: hold.at, is_live: false });
                NextTick::Run(command(hold.at))
            }
            None if record.digests.len() > turn => NextTick::Faulty(Fault::Inputs(side)),
            None => NextTick::NeedsInput,
        }
    }

    /// Takes what this end's player wants, after [`NextTick::NeedsInput`]. Anything but a pour is a wait.
    pub fn offer(&mut self, game: &Game, wanted: &Command) -> Command {
        let at = match *wanted {
            Command::Pour { x, y } => Some(Input { x, y, pouring: true }.place()),
            _ => None,
        };
        self.offer = Some(Offer { moment: moment(game), side: game.turn, at, is_live: true });
        command(at)
    }

    /// The inputs of the present turn that have come and not been played.
    pub fn ticks_behind(&self, records: [&GameRecord; 2]) -> u32 {
        (0..2).map(|side| records[side].ticks_in(self.finished.len()).saturating_sub(self.ticks[side])).sum()
    }

    /// How many more turns than this end the faster player has finished.
    pub fn turns_behind(&self, records: [&GameRecord; 2]) -> usize {
        records[0].digests.len().max(records[1].digests.len()).saturating_sub(self.finished.len())
    }
}
