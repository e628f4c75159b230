//! A recorded game: its stage, its seed and both sides' moves, as gzipped JSON.

use std::io::{Read, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{POINTER_X, POINTER_Y, SIDE};
use super::moves::{Hold, Move};
use super::stage::{
    BLOCK_HEIGHTS, BLOCKS, MAX_CAPTION_CHARS, MAX_MAKER_CHARS, MAX_NAME_CHARS, TARGETS, VersusTerms,
};
use super::{Aim, Bot, Command, Game, Mode, MudDrop, Notes, Outcome, Playback, Players, Puzzle, Stage};
use crate::base::error::{Error, Result};
use crate::base::store::text;
use crate::sand::{Engine, Field, Pixel};

const FORMAT: &str = "sand-bingo-replay";
/// Version 2 added the stage's `puzzle`, and version 3 its `versus` and `notes`. A missing one is the default.
const VERSION: u32 = 3;
const MAX_MOVES: usize = 10_000;
/// Over four hours of pouring.
const MAX_POUR_TICKS: u64 = 2_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Replay {
    pub stage: Stage,
    pub seed: u32,
    pub moves: Vec<Move>,
    /// Whether the player took back a round.
    pub assisted: bool,
    pub summary: Summary,
}

/// A game's result so far. Lists show it, and playing the moves again must lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub round: u32,
    pub oasis: u32,
    pub mud: u32,
    /// `None` for a game that was left unfinished.
    pub outcome: Option<Outcome>,
}

impl Summary {
    fn of(game: &Game) -> Self {
        Self { round: game.round, oasis: game.oasis_points, mud: game.mud_points, outcome: game.outcome() }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    stage: StoredStage,
    seed: u32,
    assisted: bool,
    standing: Summary,
    moves: Vec<StoredMove>,
}

#[derive(Serialize, Deserialize)]
struct StoredStage {
    id: String,
    name: String,
    mode: Mode,
    bot: String,
    aim: Aim,
    blocks: u32,
    block_height: u32,
    target: u32,
    /// Pairs of a pixel's value and how often it repeats, bottom row first.
    board: Vec<(u8, u32)>,
    #[serde(default)]
    puzzle: Option<Puzzle>,
    #[serde(default)]
    versus: VersusTerms,
    #[serde(default)]
    notes: Notes,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredMove {
    Pour(Vec<StoredHold>),
    Drop(MudDrop),
}

/// A [`Hold`] as differences, which compress far better than positions.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredHold {
    /// Ticks, and the change in x and y since the last such entry of the pour.
    Down(u32, i16, i16),
    Up(u32),
}

impl Replay {
    pub const EXTENSION: &str = "replay";
    /// The limit on its size, both as stored and unpacked.
    pub const MAX_BYTES: u64 = 8 << 20;

    pub fn of(game: &Game) -> Self {
        Self {
            stage: game.stage.clone(),
            seed: game.seed,
            moves: game.moves.clone(),
            assisted: game.assisted,
            summary: Summary::of(game),
        }
    }

    /// The seed that a new game on this stage must have too, which only the daily board has.
    pub fn fixed_seed(&self) -> Option<u32> {
        self.stage.id.starts_with("daily-").then_some(self.seed)
    }

    /// The game up to the start of `turn`, to go on from as an assisted one.
    pub fn branch_at(&self, turn: usize) -> Self {
        let moves = self.moves[..turn - 1].to_vec();
        Self { moves, assisted: true, summary: Summary { outcome: None, ..self.summary }, ..self.clone() }
    }

    /// A game that has not begun.
    pub fn start(&self, sand: &mut dyn Engine) -> Result<Game> {
        let mut game = Game::new(self.stage.clone(), self.seed, sand)?;
        if self.assisted {
            game.tick(&Command::AcceptHelp, sand);
        }
        Ok(game)
    }

    /// Plays all the moves on `game`, which came from [`Self::start`], showing it to `watch` after each tick.
    pub fn finish(&self, game: &mut Game, sand: &mut dyn Engine, watch: &mut dyn FnMut(&Game)) -> Result<()> {
        Playback(&self.moves).play(game, sand, &mut |game| {
            watch(game);
            false
        })?;
        self.check(game)
    }

    /// Whether `game`, which has played all the moves, has come to where the recorded one did.
    pub fn check(&self, game: &Game) -> Result<()> {
        // An unfinished game may have been left with sand still falling, so only its moves can be checked.
        let is_over = self.summary.outcome.is_some();
        if game.moves.len() != self.moves.len() || (is_over && Summary::of(game) != self.summary) {
            return Err(Error::new("it is damaged: its moves do not lead to its result"));
        }
        Ok(())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Stage { id, name, mode, bot, board, puzzle, versus, notes } = self.stage.clone();
        let pixels: Vec<Pixel> = board.rows().flatten().copied().collect();
        let stored = Stored {
            format: FORMAT.to_owned(),
            version: VERSION,
            stage: StoredStage {
                id,
                name,
                mode,
                bot: bot.name.to_owned(),
                aim: bot.aim,
                blocks: bot.blocks,
                block_height: bot.block_height,
                target: bot.target,
                board: pixels.chunk_by(Pixel::eq).map(|run| (run[0] as u8, run.len() as u32)).collect(),
                puzzle: puzzle.as_deref().cloned(),
                versus,
                notes,
            },
            seed: self.seed,
            assisted: self.assisted,
            standing: self.summary,
            moves: self.moves.iter().map(StoredMove::of).collect(),
        };
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        let json = serde_json::to_vec(&stored).expect("numbers, text and lists are valid JSON");
        packer.write_all(&json).and_then(|()| packer.finish()).expect("a Vec takes any bytes")
    }

    /// A refusal finishes the sentence "cannot read FILE:".
    pub fn parse(mut bytes: Vec<u8>) -> std::result::Result<Self, String> {
        if bytes.starts_with(&[0x1F, 0x8B]) {
            let packed = std::mem::take(&mut bytes);
            let unpacked =
                flate2::read::GzDecoder::new(&packed[..]).take(Self::MAX_BYTES + 1).read_to_end(&mut bytes);
            if unpacked.map_err(|cause| format!("it is damaged or cut short ({cause})"))? as u64
                > Self::MAX_BYTES
            {
                return Err(format!("it unpacks to over the limit of {} MiB", Self::MAX_BYTES >> 20));
            }
        }
        let Stored { stage, seed, assisted, standing, moves, .. } = text::versioned_json(
            &text::decode(&bytes),
            (FORMAT, VERSION),
            "it is not a whole Sand Bingo replay",
        )?;
        let stage = stage.checked().ok_or("it is damaged: its stage is not one that can be played")?;
        let check = |(index, stored): (usize, StoredMove)| {
            stored
                .checked()
                .ok_or_else(|| format!("it is damaged: move {} is not one that can be made", index + 1))
        };
        let moves = moves.into_iter().enumerate().map(check).collect::<std::result::Result<Vec<_>, _>>()?;
        let ticks = |made: &Move| match made {
            Move::Pour(holds) => holds.last().map_or(0, |hold| u64::from(hold.until)),
            Move::Drop(_) => 0,
        };
        if moves.len() > MAX_MOVES || moves.iter().map(ticks).sum::<u64>() > MAX_POUR_TICKS {
            return Err(format!(
                "it is over the limit of {MAX_MOVES} moves or {MAX_POUR_TICKS} ticks of pouring"
            ));
        }
        Ok(Self { stage, seed, moves, assisted, summary: standing })
    }
}

impl StoredStage {
    fn checked(self) -> Option<Stage> {
        let Self {
            id,
            name,
            mode,
            bot,
            aim,
            blocks,
            block_height,
            target,
            board: runs,
            puzzle,
            versus,
            notes,
        } = self;
        let texts = [
            (&id, MAX_NAME_CHARS),
            (&name, MAX_NAME_CHARS),
            (&notes.maker, MAX_MAKER_CHARS),
            (&notes.caption, MAX_CAPTION_CHARS),
        ];
        let is_plain = texts
            .iter()
            .all(|(text, most)| text.chars().count() <= *most && !text.contains(char::is_control));
        let has_valid_terms =
            if mode == Mode::Versus { versus.is_valid() } else { versus == VersusTerms::default() };
        let fits =
            BLOCKS.contains(&blocks) && BLOCK_HEIGHTS.contains(&block_height) && TARGETS.contains(&target);
        let fits = fits
            && puzzle
                .as_ref()
                .map_or(mode != Mode::Puzzle, |puzzle| mode == Mode::Puzzle && puzzle.is_valid());
        let area: u64 = runs.iter().map(|&(_, length)| u64::from(length)).sum();
        if !(fits && is_plain && has_valid_terms && area == u64::from(SIDE * SIDE)) {
            return None;
        }
        let mut board = Field::filled(SIDE, SIDE, Pixel::Empty);
        let values =
            runs.into_iter().flat_map(|(value, length)| (0..length).map(move |_| usize::from(value)));
        for (pixel, value) in board.rows_mut().flatten().zip(values) {
            *pixel = *Pixel::ALL.get(value)?;
        }
        let known = Bot::ALL.into_iter().find(|known| known.name == bot);
        let bot = Bot { name: known.map_or("custom", |bot| bot.name), blocks, block_height, target, aim };
        board.is_settled().then(|| Stage {
            id,
            name,
            mode,
            bot,
            board: Arc::new(board),
            puzzle: puzzle.map(Arc::new),
            versus,
            notes,
        })
    }
}

impl StoredMove {
    fn of(made: &Move) -> Self {
        match made {
            Move::Drop(drop) => Self::Drop(drop.clone()),
            Move::Pour(holds) => {
                let mut tick = 0;
                let mut place = [0; 2];
                let store = |hold: &Hold| {
                    let ticks = hold.until - std::mem::replace(&mut tick, hold.until);
                    let Some(at) = hold.at.map(|at| at.map(|along| along as i16)) else {
                        return StoredHold::Up(ticks);
                    };
                    let before = std::mem::replace(&mut place, at);
                    StoredHold::Down(ticks, at[0] - before[0], at[1] - before[1])
                };
                Self::Pour(holds.iter().map(store).collect())
            }
        }
    }

    fn checked(self) -> Option<Move> {
        match self {
            Self::Drop(drop) => drop.is_valid().then_some(Move::Drop(drop)),
            Self::Pour(holds) => {
                let mut until = 0u32;
                let mut x = 0u32;
                let mut y = 0u32;
                let restore = |hold| {
                    let (StoredHold::Up(ticks) | StoredHold::Down(ticks, ..)) = hold;
                    until = until.checked_add(ticks)?;
                    let StoredHold::Down(_, across, up) = hold else { return Some(Hold { until, at: None }) };
                    x = x.checked_add_signed(across.into())?;
                    y = y.checked_add_signed(up.into())?;
                    (POINTER_X.contains(&x) && POINTER_Y.contains(&y))
                        .then_some(Hold { until, at: Some([x, y]) })
                };
                holds.into_iter().map(restore).collect::<Option<_>>().map(Move::Pour)
            }
        }
    }
}
