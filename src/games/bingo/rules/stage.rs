//! What a game is played for, and on what board.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{SIDE, Side};
pub(crate) use super::bot::BLOCKS;
use super::bot::{Aim, Bot};
use super::puzzle::Puzzle;
use crate::base::error::{Error, Result};
use crate::sand::{CpuSand, Engine, Field, Pixel};

/// The heights that a block may have, in pixels.
pub(crate) const BLOCK_HEIGHTS: RangeInclusive<u32> = 2..=60;
pub(crate) const TARGETS: RangeInclusive<u32> = 50..=10_000;
pub(crate) const MAX_NAME_CHARS: usize = 60;
pub(crate) const MAX_MAKER_CHARS: usize = 40;
pub(crate) const MAX_CAPTION_CHARS: usize = 120;
/// A board whose sand takes longer than this to come to rest is refused.
const MAX_SETTLING_STEPS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// Against a bot, to a target.
    Duel,
    /// Two people, to the first line or to a lead.
    Versus,
    /// Against a bot and raids, until the player is buried.
    SevenDays,
    /// Toward a goal, with a limit of sand.
    Puzzle,
}

/// How a game of Versus begins and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct VersusTerms {
    pub first: Side,
    /// The lead that wins. With none, the first line does.
    pub target: Option<u32>,
}

impl Default for VersusTerms {
    fn default() -> Self {
        Self { first: Side::Oasis, target: None }
    }
}

impl VersusTerms {
    pub fn is_valid(self) -> bool {
        self.target.is_none_or(|target| TARGETS.contains(&target))
    }
}

/// What a stage's maker has written in its file. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notes {
    pub maker: String,
    pub caption: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    /// The key of its best result and of its translations. Empty for a player's own stage.
    pub id: String,
    pub name: String,
    pub mode: Mode,
    pub bot: Bot,
    /// The starting field: settled, and of the board's size.
    pub board: Arc<Field>,
    /// Present exactly if the mode is [`Mode::Puzzle`].
    pub puzzle: Option<Arc<Puzzle>>,
    /// The default, unless the mode is [`Mode::Versus`].
    pub versus: VersusTerms,
    pub notes: Notes,
}

impl Stage {
    pub fn against(bot: Bot) -> Self {
        let board = Arc::new(Field::filled(SIDE, SIDE, Pixel::Empty));
        Self {
            id: format!("quick-{}", bot.name),
            name: bot.name.to_owned(),
            mode: Mode::Duel,
            bot,
            board,
            puzzle: None,
            versus: VersusTerms::default(),
            notes: Notes::default(),
        }
    }

    pub fn custom(blocks: u32, block_height: u32, target: u32, aim: Aim) -> Self {
        let bot = Bot { name: "custom", blocks, block_height, target, aim };
        Self { id: String::new(), name: String::new(), ..Self::against(bot) }
    }

    pub fn versus() -> Self {
        Self { id: "versus".into(), name: "Versus".into(), mode: Mode::Versus, ..Self::against(Bot::EASY) }
    }

    pub fn seven_days() -> Self {
        let bot = Bot { name: "custom", block_height: 18, target: 500, ..Bot::EASY };
        Self {
            id: "seven-days".into(),
            name: "Seven Days".into(),
            mode: Mode::SevenDays,
            ..Self::against(bot)
        }
    }

    /// Whether a bot answers the player's pours.
    pub fn has_bot(&self) -> bool {
        self.mode != Mode::Versus && self.puzzle.as_ref().is_none_or(|puzzle| puzzle.has_bot)
    }

    /// Whether anyone plays Mud: a bot or a second person.
    pub fn has_opponent(&self) -> bool {
        self.mode == Mode::Versus || self.has_bot()
    }
}

/// Lets the sand of a starting board come to rest. Stages depend on its seed.
pub(crate) fn settled(field: &Field) -> Result<Field> {
    let mut sand = CpuSand::new(field, 0);
    sand.step(MAX_SETTLING_STEPS);
    if !sand.is_settled() {
        return Err(Error::new(format!(
            "its sand still moves after {MAX_SETTLING_STEPS} steps; settle it with `sim` first"
        )));
    }
    sand.read_field()
}
