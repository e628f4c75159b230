//! The TOML file of a stage or a puzzle. Version 2 added puzzles, and boards within the file, and
//! version 3 the maker and the caption.

use std::fmt::Write;
use std::sync::Arc;

use toml_edit::Value;

use super::board::{CELL, CELLS, Cell, POINTER_X, POINTER_Y, SIDE, Side};
use super::board_text;
use super::bot::{Aim, Bot};
use super::moves::Spot;
use super::puzzle::{DEPTHS, GRAINS, Goal, MAX_SPOTS, POURS, Puzzle};
use super::stage::{
    BLOCK_HEIGHTS, BLOCKS, MAX_CAPTION_CHARS, MAX_MAKER_CHARS, MAX_NAME_CHARS, Mode, Notes, Stage, TARGETS,
    settled,
};
use crate::base::error::{Error, Result};
use crate::base::store::document::{Document, Keys};
use crate::sand::picture::{self, Picture};
use crate::sand::{CpuSand, Engine, Field, Pixel};

const VERSION: u32 = 3;
const MAX_SHAPES: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Play,
    /// The editor's draft, which need not have anything to solve yet.
    Draft,
}

impl Stage {
    pub const EXTENSION: &str = "toml";

    /// Reads a draft that [`Self::to_toml`] wrote. `name` is for messages.
    pub fn draft_from_text(name: &str, text: String) -> Result<Self> {
        let no_picture = |_: &str| Err(Error::new("a draft holds its own board"));
        Ok(Self::from_document(&Document::parse(name, text)?, String::new(), Purpose::Draft, no_picture)?.0)
    }

    /// A stage that comes with the game. `picture` is the PNG that its file names, if any.
    pub(super) fn built_in(id: &str, file: &str, picture: Option<&[u8]>) -> Result<Self> {
        let load = |_: &str| {
            let bytes = picture.ok_or_else(|| Error::new("it is not built in"))?;
            picture::decode(std::io::Cursor::new(bytes), Some([SIDE; 2]))
        };
        let document = Document::parse(id, file.to_owned())?;
        let (stage, _) = Self::from_document(&document, id.to_owned(), Purpose::Play, load)?;
        Ok(Self { id: id.to_owned(), ..stage })
    }

    /// `load` gets the picture that the file names. Also returns a notice if its colours are not exact.
    pub fn from_document(
        document: &Document,
        default_name: String,
        purpose: Purpose,
        load: impl FnOnce(&str) -> Result<Picture>,
    ) -> Result<(Self, Option<String>)> {
        let keys = document.keys(VERSION)?;
        let name = keys.text("name", MAX_NAME_CHARS)?.filter(|name| !name.is_empty()).unwrap_or(default_name);
        let notes = Notes {
            maker: keys.text("maker", MAX_MAKER_CHARS)?.unwrap_or_default(),
            caption: keys.text("caption", MAX_CAPTION_CHARS)?.unwrap_or_default(),
        };
        let base = keys.choice("bot", &Bot::ALL.map(|bot| (bot.name, bot)))?;
        let blocks = keys.integer("blocks", BLOCKS)?;
        let cells = |pixels: &u32| f64::from(*pixels) / f64::from(CELL);
        let height = keys.number("height", cells(BLOCK_HEIGHTS.start())..=cells(BLOCK_HEIGHTS.end()))?;
        let target = keys.integer("target", TARGETS)?;
        let file = keys.text("board", 1000)?;
        let rows = list(&keys, "rows", SIDE as usize, |entry| board_text::row(quoted(entry)?))?;
        let shapes = list(&keys, "draw", MAX_SHAPES, |entry| board_text::shape(quoted(entry)?))?;
        let puzzle_keys = PuzzleKeys::read(&keys)?;
        keys.refuse_the_rest()?;

        let puzzle =
            puzzle_keys.puzzle(&keys, target, base.is_some() || blocks.is_some() || height.is_some())?;
        if puzzle.is_some() && base.is_some_and(|bot| bot.aim == Aim::Oracle) {
            return Err(keys.wrong("bot", "a puzzle's bot must aim by statistics, and the oracle does not"));
        }
        let base = base.or(puzzle.as_ref().filter(|puzzle| !puzzle.has_bot).map(|_| Bot::EASY));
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
            target: or_base("target", target.or(puzzle.as_ref().map(|_| Bot::EASY.target)), |bot| {
                bot.target
            })?,
            aim: base.map_or(Aim::Statistics, |bot| bot.aim),
        };

        let picture = file.as_deref().map(load).transpose().map_err(|cause| keys.wrong("board", cause))?;
        let notice = picture.as_ref().zip(file.as_ref()).and_then(|(picture, file)| picture.notice(file));
        let mut field =
            picture.map_or_else(|| Field::filled(SIDE, SIDE, Pixel::Empty), |picture| picture.field);
        field.rows_mut().zip(rows.iter().rev()).for_each(|(row, pixels)| row.copy_from_slice(pixels));
        let mut canvas = CpuSand::new(&field, 0);
        shapes.iter().flatten().for_each(|&edit| canvas.edit(edit));
        let source = if file.is_some() { "board" } else { ["draw", "rows"][usize::from(shapes.is_empty())] };
        let board = settled(&canvas.read_field()?).map_err(|cause| keys.wrong(source, cause))?;
        match puzzle.as_ref().filter(|_| purpose == Purpose::Play).map(|puzzle| &puzzle.goal) {
            Some(Goal::Cells(marks)) if marks.is_empty() => {
                return Err(keys.wrong("goal", "this goal needs `cells`, which is missing"));
            }
            Some(goal) if goal.is_met_from_the_start(&board) => {
                return Err(keys.wrong("goal", "the board meets it before any sand is poured"));
            }
            _ => {}
        }
        let mode = if puzzle.is_some() { Mode::Puzzle } else { Mode::Duel };
        let stage = Self {
            id: String::new(),
            name,
            mode,
            board: Arc::new(board),
            puzzle: puzzle.map(Arc::new),
            notes,
            ..Self::against(bot)
        };
        Ok((stage, notice))
    }

    /// One file that holds the whole stage.
    pub fn to_toml(&self) -> String {
        let mut file = String::new();
        let mut put = |key: &str, value: String| _ = writeln!(file, "{key} = {value}");
        put("version", VERSION.to_string());
        put("name", Value::from(&self.name).to_string());
        for (key, text) in [("maker", &self.notes.maker), ("caption", &self.notes.caption)] {
            if !text.is_empty() {
                put(key, Value::from(text).to_string());
            }
        }
        if self.has_bot() {
            if self.bot.aim == Aim::Oracle {
                put("bot", "\"oracle\"".into());
            }
            put("blocks", self.bot.blocks.to_string());
            put("height", (f64::from(self.bot.block_height) / f64::from(CELL)).to_string());
        }
        match self.puzzle.as_deref() {
            None => put("target", self.bot.target.to_string()),
            Some(Puzzle { goal, pours, grains, stars, solution, .. }) => {
                put("goal", format!("\"{}\"", goal.name()));
                match goal {
                    Goal::Points(points) => put("target", points.to_string()),
                    Goal::Cascade(depth) => put("depth", depth.to_string()),
                    Goal::Cells(marks) => {
                        for (key, side) in [("cells", Side::Oasis), ("mud_cells", Side::Mud)] {
                            let cells = marks
                                .iter()
                                .filter(|mark| mark.1 == side)
                                .map(|(cell, _)| [cell.column, cell.row]);
                            put(key, format!("{:?}", cells.collect::<Vec<_>>()));
                        }
                    }
                    Goal::NoMud => {}
                }
                put("pours", pours.to_string());
                put("grains", grains.to_string());
                put("stars", format!("{stars:?}"));
                put(
                    "solution",
                    format!(
                        "{:?}",
                        solution.iter().map(|spot| [spot.x, spot.y, spot.grains]).collect::<Vec<_>>()
                    ),
                );
            }
        }
        let rows: String =
            board_text::rows_of(&self.board).iter().map(|row| format!("\"{row}\",\n")).collect();
        put("rows", format!("[\n{rows}]"));
        file
    }
}

/// The keys that only a puzzle has, each checked on its own.
struct PuzzleKeys {
    goal: Option<&'static str>,
    depth: Option<u32>,
    /// The marked cells of Oasis and of Mud.
    marks: [Vec<Cell>; 2],
    pours: Option<u32>,
    grains: Option<u32>,
    stars: Option<[u32; 2]>,
    solution: Vec<Spot>,
}

impl PuzzleKeys {
    fn read(keys: &Keys<'_>) -> Result<Self> {
        let cell = |entry: &Value| match numbers(entry) {
            Some([column @ ..CELLS, row @ ..CELLS]) => Ok(Cell { column, row }),
            _ => Err(format!("must be [column, row], each from 0 to {}", CELLS - 1)),
        };
        let spot = |entry: &Value| {
            numbers(entry)
                .map(|[x, y, grains]| Spot { x, y, grains })
                .filter(|spot| spot.is_valid())
                .ok_or_else(|| {
                    let [x, y] =
                        [POINTER_X, POINTER_Y].map(|range| format!("{} to {}", range.start(), range.end()));
                    format!(
                        "must be [x, y, grains], with x from {x}, y from {y} and 1 to {} grains",
                        Spot::MAX_GRAINS
                    )
                })
        };
        let most_cells = (CELLS * CELLS) as usize;
        Ok(Self {
            goal: keys.choice("goal", &["points", "cascade", "cells", "no-mud"].map(|name| (name, name)))?,
            depth: keys.integer("depth", DEPTHS)?,
            marks: [list(keys, "cells", most_cells, cell)?, list(keys, "mud_cells", most_cells, cell)?],
            pours: keys.integer("pours", POURS)?,
            grains: keys.integer("grains", GRAINS)?,
            stars: keys.value(
                "stars",
                "the most grains for two stars and for three, the larger first",
                |item| numbers(item.as_value()?).filter(|[two, three]| two >= three),
            )?,
            solution: list(keys, "solution", MAX_SPOTS, spot)?,
        })
    }

    /// Checks the keys against each other. `None` if the file has no goal.
    fn puzzle(self, keys: &Keys<'_>, target: Option<u32>, has_bot: bool) -> Result<Option<Puzzle>> {
        let Self { goal, depth, marks: [oasis, mud], pours, grains, stars, solution } = self;
        let needs = [
            ("depth", depth.is_some(), Some("cascade")),
            ("cells", !oasis.is_empty(), Some("cells")),
            ("mud_cells", !mud.is_empty(), Some("cells")),
            ("target", target.is_some() && goal.is_some(), Some("points")),
            ("pours", pours.is_some(), None),
            ("grains", grains.is_some(), None),
            ("stars", stars.is_some(), None),
            ("solution", !solution.is_empty(), None),
        ];
        for (key, _, needed) in needs.into_iter().filter(|&(_, is_given, _)| is_given) {
            match needed {
                Some(name) if goal != needed => {
                    return Err(keys.wrong(key, format!("it needs goal = \"{name}\"")));
                }
                None if goal.is_none() => {
                    return Err(keys.wrong(key, "it is for puzzles, so it needs a `goal`"));
                }
                _ => {}
            }
        }
        if mud.iter().any(|cell| oasis.contains(cell)) {
            return Err(keys.wrong("mud_cells", "it has a cell that is in `cells` too"));
        }
        for (key, cells) in [("cells", &oasis), ("mud_cells", &mud)] {
            if let Some(index) = (0..cells.len()).find(|&index| cells[..index].contains(&cells[index])) {
                return Err(keys.wrong(key, format!("entry {} repeats an earlier one", index + 1)));
            }
        }
        let missing = |key: &str| keys.wrong("goal", format!("this goal needs `{key}`, which is missing"));
        let goal = match goal {
            None => return Ok(None),
            Some("points") => Goal::Points(target.ok_or_else(|| missing("target"))?),
            Some("cascade") => Goal::Cascade(depth.ok_or_else(|| missing("depth"))?),
            Some("cells") => {
                let of = |cells: Vec<Cell>, side| cells.into_iter().map(move |cell| (cell, side));
                Goal::Cells(of(oasis, Side::Oasis).chain(of(mud, Side::Mud)).collect())
            }
            Some(_) => Goal::NoMud,
        };
        let pours = pours.unwrap_or(1);
        let grains = grains.unwrap_or(super::GRAINS_PER_TURN);
        let stars = stars.unwrap_or([pours * grains; 2]);
        let puzzle = Puzzle { goal, pours, grains, has_bot, stars, solution };
        if !puzzle.has_valid_stars() {
            let most = puzzle.all_grains();
            return Err(keys.wrong("stars", format!("each must be from 1 to the puzzle's {most} grains")));
        }
        Ok(Some(puzzle))
    }
}

/// Reads a list of at most `most` entries. A complaint from `read` finishes the sentence "entry 3".
pub(crate) fn list<T>(
    keys: &Keys<'_>,
    key: &'static str,
    most: usize,
    read: impl Fn(&Value) -> std::result::Result<T, String>,
) -> Result<Vec<T>> {
    let expected = format!("a list in square brackets, of at most {most} entries");
    let entries =
        keys.value(key, expected, |item| item.as_array().filter(|entries| entries.len() <= most))?;
    let checked = |(number, entry): (usize, &Value)| {
        read(entry)
            .map_err(|problem| keys.wrong_entry(key, entry.span(), format!("entry {number} {problem}")))
    };
    (1..).zip(entries.into_iter().flatten()).map(checked).collect()
}

pub(crate) fn quoted(entry: &Value) -> std::result::Result<&str, &'static str> {
    entry.as_str().ok_or("must be text in quotes")
}

pub(crate) fn numbers<const COUNT: usize>(entry: &Value) -> Option<[u32; COUNT]> {
    let whole = |value: &Value| value.as_integer()?.try_into().ok();
    entry.as_array()?.iter().map(whole).collect::<Option<Vec<u32>>>()?.try_into().ok()
}
