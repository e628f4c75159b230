//! What a game is played for and on, and the TOML file that says so.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{CELL, SIDE};
use super::{Aim, Bot};
use crate::base::error::{Error, Result};
use crate::base::store::document::Document;
use crate::base::store::text;
use crate::sand::picture::{self, Picture};
use crate::sand::{Field, Pixel};

const VERSION: u32 = 1;
pub(crate) const BLOCKS: RangeInclusive<u32> = 1..=8;
/// The heights that a block may have, in pixels.
pub(crate) const BLOCK_HEIGHTS: RangeInclusive<u32> = 2..=60;
pub(crate) const TARGETS: RangeInclusive<u32> = 50..=10_000;
pub(super) const MAX_NAME_CHARS: usize = 60;
/// A board whose sand takes longer than this to come to rest is refused.
const MAX_SETTLING_STEPS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// Against a bot, to a target.
    Duel,
    /// Two people, to the first line.
    Versus,
    /// Against a bot and raids, until the player is buried.
    SevenDays,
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
}

impl Stage {
    pub fn against(bot: Bot) -> Self {
        let board = Arc::new(Field::filled(SIDE, SIDE, Pixel::Empty));
        Self { id: format!("quick-{}", bot.name), name: bot.name.to_owned(), mode: Mode::Duel, bot, board }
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

    /// Reads a stage file. Also returns a notice if its picture has colours that are not exact.
    pub fn read(path: &Path) -> Result<(Self, Option<String>)> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let name = text::composed(&path.file_stem().unwrap_or_default().to_string_lossy());
        let name = name.chars().filter(|letter| !letter.is_control()).take(MAX_NAME_CHARS).collect();
        Self::from_document(&Document::read(path)?, name, |file| {
            picture::read_sized(&text::find_file(folder, file), [SIDE; 2])
        })
    }

    pub(super) fn from_document(
        document: &Document,
        usual_name: String,
        load: impl FnOnce(&str) -> Result<Picture>,
    ) -> Result<(Self, Option<String>)> {
        let keys = document.keys(VERSION)?;
        let name = keys.text("name", MAX_NAME_CHARS)?.filter(|name| !name.is_empty()).unwrap_or(usual_name);
        let base = keys.choice("bot", &Bot::ALL.map(|bot| (bot.name, bot)))?;
        let blocks = keys.whole("blocks", BLOCKS)?;
        let cells = |pixels: &u32| f64::from(*pixels) / f64::from(CELL);
        let height = keys.number("height", cells(BLOCK_HEIGHTS.start())..=cells(BLOCK_HEIGHTS.end()))?;
        let target = keys.whole("target", TARGETS)?;
        let file = keys.text("board", 1000)?;
        keys.refuse_the_rest()?;

        let height = height.map(|cells| (cells * f64::from(CELL)).round() as u32);
        let or_base = |key, given: Option<u32>, of: fn(Bot) -> u32| {
            given
                .or(base.map(of))
                .ok_or_else(|| keys.wrong(key, "it is missing; give it, or name a `bot` to take it from"))
        };
        let bot = Bot {
            name: base.filter(|_| blocks.or(height).is_none()).map_or("custom", |bot| bot.name),
            blocks: or_base("blocks", blocks, |bot| bot.blocks)?,
            block_height: or_base("height", height, |bot| bot.block_height)?,
            target: or_base("target", target, |bot| bot.target)?,
            aim: base.map_or(Aim::Statistics, |bot| bot.aim),
        };
        let mut stage = Self { id: String::new(), name, ..Self::against(bot) };
        let Some(file) = file else { return Ok((stage, None)) };
        let picture = load(&file).map_err(|cause| keys.wrong("board", cause))?;
        let notice = picture.notice(&file);
        stage.board = Arc::new(settled(picture.field).map_err(|cause| keys.wrong("board", cause))?);
        Ok((stage, notice))
    }
}

pub(super) fn settled(mut field: Field) -> Result<Field> {
    match (0..MAX_SETTLING_STEPS).all(|step| field.step(0, step)) {
        false => Ok(field),
        true => Err(Error::new(format!(
            "its sand still moves after {MAX_SETTLING_STEPS} steps; settle it with `sim` first"
        ))),
    }
}
