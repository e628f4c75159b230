//! What a player writes in their log, and the record that is read from it. Reading checks everything that can be
//! checked without playing.

use serde::{Deserialize, Serialize};

use crate::base::store::player_name::clean_name;
use crate::games::bingo::rules::board::{POINTER_X, POINTER_Y};
use crate::games::bingo::rules::versus::VersusOptions;
use crate::games::bingo::rules::{Hold, Outcome, Side, Stroke};

/// Raise it when an entry or a rule of Versus changes. A log's first three bytes are the same in every version.
pub(super) const VERSION: u16 = 1;
/// For one player in one game: over two hours. Both together stay within a replay's limit.
const MAX_POURING_TICKS: u32 = 900_000;

/// An entry's first byte. Any up to [`MAX_RUN`] but 0 is an input that lasts so many ticks.
const INTRO: u8 = 0;
pub(super) const MAX_RUN: u8 = 240;
const READY: u8 = 241;
const DIGEST: u8 = 242;
const RESULT: u8 = 243;
const BUTTON_UP: u16 = u16::MAX;
const OUTCOMES: [Outcome; 3] = [Outcome::Victory, Outcome::Defeat, Outcome::Draw];

/// What the room's maker proposes for a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub options: VersusOptions,
    /// Whether the first move changes sides in a rematch.
    pub takes_turns: bool,
    pub seed: u32,
}

impl Terms {
    pub(super) fn for_rematch(mut self) -> Self {
        if self.takes_turns {
            self.options.first = self.options.first.other();
        }
        Self { seed: self.seed.wrapping_add(1), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Intro {
        version: u16,
        name: String,
    },
    /// The player wants a game, or another. Oasis gives the terms.
    Ready(Option<Terms>),
    /// The pointer for so many ticks, or `None` while the button is up.
    Input {
        ticks: u8,
        at: Option<[u32; 2]>,
    },
    /// Ends a turn, whoever poured in it.
    Digest(u64),
    Result(Outcome),
}

/// A place in the pouring rows, as two bytes.
pub(crate) fn encode_place([x, y]: [u32; 2]) -> [u8; 2] {
    let index = (y - POINTER_Y.start()) * Stroke::REACH + x - POINTER_X.start();
    (index as u16).to_le_bytes()
}

pub(super) fn decode_place(bytes: [u8; 2]) -> Option<[u32; 2]> {
    let index = u32::from(u16::from_le_bytes(bytes));
    let y = POINTER_Y.start() + index / Stroke::REACH;
    POINTER_Y.contains(&y).then(|| [POINTER_X.start() + index % Stroke::REACH, y])
}

/// Why a log cannot be read on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unreadable {
    OtherVersion(u16),
    Malformed,
}

impl Entry {
    pub fn encode(&self) -> Vec<u8> {
        let counted = |head: &[u8], bytes: &[u8]| [head, &[bytes.len() as u8], bytes].concat();
        match self {
            Self::Intro { version, name } => {
                counted(&[&[INTRO], &version.to_le_bytes()[..]].concat(), name.as_bytes())
            }
            Self::Ready(terms) => {
                counted(&[READY], &serde_json::to_vec(terms).expect("terms are valid JSON"))
            }
            Self::Input { ticks, at } => {
                [&[*ticks], &at.map_or(BUTTON_UP.to_le_bytes(), encode_place)[..]].concat()
            }
            Self::Digest(digest) => [&[DIGEST], &digest.to_le_bytes()[..]].concat(),
            Self::Result(outcome) => vec![RESULT, *outcome as u8],
        }
    }

    /// The entry at the start of `log` and its length, or `None` if not all of it is there yet.
    fn decode(log: &[u8]) -> Result<Option<(Self, usize)>, Unreadable> {
        use Unreadable::Malformed;
        Ok(match *log {
            [INTRO, low, high, ..] if [low, high] != VERSION.to_le_bytes() => {
                return Err(Unreadable::OtherVersion(u16::from_le_bytes([low, high])));
            }
            [INTRO, _, _, length, ref rest @ ..] => rest.get(..length.into()).map(|name| {
                (
                    Self::Intro { version: VERSION, name: clean_name(&String::from_utf8_lossy(name)) },
                    4 + name.len(),
                )
            }),
            [ticks @ 1..=MAX_RUN, low, high, ..] => {
                let is_up = [low, high] == BUTTON_UP.to_le_bytes();
                let at = if is_up { None } else { Some(decode_place([low, high]).ok_or(Malformed)?) };
                Some((Self::Input { ticks, at }, 3))
            }
            [READY, length, ref rest @ ..] => match rest.get(..length.into()) {
                Some(json) => {
                    Some((Self::Ready(serde_json::from_slice(json).map_err(|_| Malformed)?), 2 + json.len()))
                }
                None => None,
            },
            [DIGEST, ref rest @ ..] => {
                rest.first_chunk().map(|bytes| (Self::Digest(u64::from_le_bytes(*bytes)), 9))
            }
            [RESULT, outcome, ..] => {
                Some((Self::Result(*OUTCOMES.get(usize::from(outcome)).ok_or(Malformed)?), 2))
            }
            [tag, ..] if tag > RESULT => return Err(Malformed),
            _ => None,
        })
    }
}

/// One player's side of one game.
#[derive(Default)]
pub(super) struct GameRecord {
    pub terms: Option<Terms>,
    /// The inputs of each turn, from 0. The other player's turns have none.
    pours: Vec<Vec<Hold>>,
    pub digests: Vec<u64>,
    pub outcome: Option<Outcome>,
    pouring_ticks: u32,
}

impl GameRecord {
    fn pour(&self, turn: usize) -> &[Hold] {
        self.pours.get(turn).map_or(&[], Vec::as_slice)
    }

    pub fn ticks_in(&self, turn: usize) -> u32 {
        self.pour(turn).last().map_or(0, |hold| hold.until)
    }

    /// The stretch of a pour that holds `tick`, if that has come.
    pub fn hold_at(&self, turn: usize, tick: u32) -> Option<Hold> {
        let holds = self.pour(turn);
        holds.get(holds.partition_point(|hold| hold.until <= tick)).copied()
    }

    pub fn has_begun(&self) -> bool {
        self.pouring_ticks > 0 || !self.digests.is_empty()
    }
}

/// All that one player has written.
#[derive(Default)]
pub(super) struct Record {
    /// `None` until the player has introduced themselves. It may be empty.
    pub name: Option<String>,
    pub games: Vec<GameRecord>,
    bytes_read: usize,
}

impl Record {
    /// Reads what is new in the log of `side`.
    pub fn read_on(&mut self, log: &[u8], side: Side) -> Result<(), Unreadable> {
        while let Some((entry, length)) = Entry::decode(&log[self.bytes_read..])? {
            self.enter(entry, side).ok_or(Unreadable::Malformed)?;
            self.bytes_read += length;
        }
        Ok(())
    }

    fn enter(&mut self, entry: Entry, side: Side) -> Option<()> {
        let playing = self.games.last_mut().filter(|game| game.outcome.is_none());
        match (entry, playing) {
            (Entry::Intro { name, .. }, _) if self.name.is_none() => self.name = Some(name),
            (Entry::Ready(terms), None)
                if self.name.is_some() && terms.is_some() == (side == Side::Oasis) =>
            {
                terms.is_none_or(|terms| terms.options.terms().is_valid()).then_some(())?;
                self.games.push(GameRecord { terms, ..GameRecord::default() });
            }
            (Entry::Input { ticks, at }, Some(game)) => {
                game.pouring_ticks += u32::from(ticks);
                (game.pouring_ticks <= MAX_POURING_TICKS).then_some(())?;
                let turn = game.digests.len();
                let until = game.ticks_in(turn) + u32::from(ticks);
                game.pours.resize_with(turn + 1, Vec::new);
                game.pours[turn].push(Hold { until, at });
            }
            (Entry::Digest(digest), Some(game)) => game.digests.push(digest),
            (Entry::Result(outcome), Some(game)) => game.outcome = Some(outcome),
            _ => return None,
        }
        Some(())
    }
}
