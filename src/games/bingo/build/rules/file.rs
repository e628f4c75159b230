//! The TOML file of a build puzzle, and that of a drawing.

use std::fmt::Write;
use std::sync::Arc;

use toml_edit::Value;

use super::drawing::{Drawing, KeptDrawing, Mark};
use super::goal::{Goal, GoalKind};
use super::grid::{CellSet, SIDE};
use super::puzzle::{Puzzle, Supply};
use super::scene_text;
use crate::base::error::Result;
use crate::base::store::document::{Document, Keys};
use crate::games::bingo::rules::Purpose;
use crate::games::bingo::rules::board::CELLS;
use crate::games::bingo::rules::stage_file::{list, numbers, quoted};
use crate::sand::materials::{Material, RULE_VERSION};

const VERSION: u32 = 1;
const KIND: &str = "build";
const MAX_SHAPES: usize = 400;

type Entry<T> = std::result::Result<T, String>;

impl Puzzle {
    /// Whether a file says that it is a build puzzle, of whatever version.
    pub fn is_in(document: &Document) -> bool {
        document
            .keys(u32::MAX)
            .and_then(|keys| keys.choice("kind", &[(KIND, ())]))
            .is_ok_and(|kind| kind.is_some())
    }

    /// A draft need not have goals or a budget yet.
    pub fn from_document(document: &Document, purpose: Purpose) -> Result<Self> {
        let keys = document.keys(VERSION)?;
        let kind = keys.choice("kind", &[(KIND, ())])?;
        let text = |key, most| keys.text(key, most).map(Option::unwrap_or_default);
        let mut puzzle = Self {
            name: text("name", Self::MAX_NAME_CHARS)?,
            maker: text("maker", Self::MAX_NAME_CHARS)?,
            caption: text("caption", Self::MAX_CAPTION_CHARS)?,
            hint: text("hint", Self::MAX_CAPTION_CHARS)?,
            closed: cells(&keys, "closed")?,
            budget: list(&keys, "budget", Self::MAX_SUPPLIES, supply)?,
            solution: marks(&keys, "solution")?,
            rule: keys.integer("rule", 1..=u32::MAX)?.unwrap_or(RULE_VERSION),
            ..Self::blank()
        };
        puzzle.seconds = keys.integer("seconds", Self::SECONDS)?.unwrap_or(puzzle.seconds);
        let stars =
            keys.value("stars", "the most pixels for two stars and for three, the larger first", |item| {
                numbers(item.as_value()?).filter(|[two, three]| two >= three)
            })?;
        puzzle.stars = stars.unwrap_or([puzzle.all_pixels(); 2]);
        let rows = list(&keys, "rows", SIDE as usize, |entry| scene_text::row(quoted(entry)?))?;
        let shapes = list(&keys, "draw", MAX_SHAPES, |entry| scene_text::shape(quoted(entry)?))?;
        let goals = keys.tables("goals")?;
        keys.refuse_the_rest()?;
        keys.required("kind", kind)?;

        if let Some(extra) = goals.get(Self::MAX_GOALS) {
            return Err(extra.wrong("goals", format!("a puzzle has at most {}", Self::MAX_GOALS)));
        }
        puzzle.goals = goals.iter().map(|keys| goal(keys, purpose)).collect::<Result<_>>()?;
        scene_text::paint(Arc::make_mut(&mut puzzle.scene), &rows, &shapes);
        if puzzle.budget.iter().enumerate().any(|(index, supply)| {
            puzzle.budget[..index].iter().any(|earlier| earlier.material == supply.material)
        }) {
            return Err(keys.wrong("budget", "it names a material twice"));
        }
        if purpose == Purpose::Play {
            keys.required("budget", puzzle.budget.first())?;
            keys.required("goals", puzzle.goals.first())?;
            puzzle.check_cost(&keys, "solution", &puzzle.solution)?;
        }
        Ok(puzzle)
    }

    /// Reads the `strokes` of a drawing for this puzzle.
    pub fn drawing_in(&self, document: &Document) -> Result<Drawing> {
        let keys = document.keys(VERSION)?;
        let drawing = marks(&keys, "strokes")?;
        keys.refuse_the_rest()?;
        self.check_cost(&keys, "strokes", &drawing)?;
        Ok(drawing)
    }

    fn check_cost(&self, keys: &Keys<'_>, key: &str, drawing: &Drawing) -> Result<()> {
        let layer = self.layer(drawing);
        let Some(material) = self.overspent(&layer) else { return Ok(()) };
        let (used, allowed, name) = (layer.count(material), self.allowance(material), material.name());
        Err(keys.wrong(key, format!("it draws {used} pixels of {name}, and the budget has {allowed}")))
    }

    /// One file that holds the whole puzzle.
    pub fn to_toml(&self) -> String {
        let mut file = format!("kind = \"{KIND}\"\nversion = {VERSION}\n");
        let texts =
            [("name", &self.name), ("maker", &self.maker), ("caption", &self.caption), ("hint", &self.hint)];
        for (key, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            let _ = writeln!(file, "{key} = {}", Value::from(text));
        }
        let _ = writeln!(file, "stars = {:?}\nrule = {}", self.stars, self.rule);
        let _ = writeln!(file, "solution = {}", quoted_lines(&self.solution.marks));
        file + &self.task_as_toml()
    }

    /// The keys that decide what wins.
    pub fn task_as_toml(&self) -> String {
        let budget = self.budget.iter().map(|supply| format!("{} {}", supply.material.name(), supply.pixels));
        let mut file = format!(
            "seconds = {}\nbudget = {:?}\nclosed = {:?}\nrows = {}\n",
            self.seconds,
            budget.collect::<Vec<_>>(),
            self.closed.blocks(),
            quoted_lines(&scene_text::rows_of(&self.scene)),
        );
        for Goal { kind, material, cells, points } in &self.goals {
            let _ = writeln!(file, "\n[[goals]]\nkind = \"{}\"\ncells = {:?}", kind.name(), cells.blocks());
            if !kind.is_about_lamps() {
                let _ = writeln!(file, "material = \"{}\"", material.name());
            }
            if *kind == GoalKind::Line {
                let _ = writeln!(file, "points = {points}");
            }
        }
        file
    }
}

impl KeptDrawing {
    pub fn all_in(document: &Document) -> Result<Vec<Self>> {
        let read = |keys: &Keys<'_>| {
            let id = keys.required("id", keys.text("id", Puzzle::MAX_NAME_CHARS)?)?;
            let is_assisted = keys.flag("assisted")?.unwrap_or(false);
            Ok(Self { id, drawing: marks(keys, "strokes")?, is_assisted })
        };
        document.keys(VERSION)?.tables("drawings")?.iter().map(read).collect()
    }

    pub fn all_to_toml(drawings: &[Self]) -> String {
        let mut file = format!("version = {VERSION}\n");
        for Self { id, drawing, is_assisted } in drawings {
            let _ = writeln!(
                file,
                "\n[[drawings]]\nid = {}\nassisted = {is_assisted}\nstrokes = {}",
                Value::from(id),
                quoted_lines(&drawing.marks)
            );
        }
        file
    }
}

/// No entry holds a quote or a backslash.
fn quoted_lines(entries: &[impl std::fmt::Display]) -> String {
    let lines: String = entries.iter().map(|entry| format!("\"{entry}\",\n")).collect();
    format!("[\n{lines}]")
}

fn marks(keys: &Keys<'_>, key: &'static str) -> Result<Drawing> {
    list(keys, key, Drawing::MAX_MARKS, |entry| Mark::parse(quoted(entry)?)).map(|marks| Drawing { marks })
}

fn cells(keys: &Keys<'_>, key: &'static str) -> Result<CellSet> {
    let block = |entry: &Value| {
        let one_cell = numbers(entry).map(|[column, row]| [column, row, 1, 1]);
        one_cell.or_else(|| numbers(entry)).and_then(CellSet::block).ok_or_else(|| {
            format!("must be [column, row] or [column, row, width, height], within cells 0 to {}", CELLS - 1)
        })
    };
    Ok(list(keys, key, (CELLS * CELLS) as usize, block)?.into_iter().flat_map(CellSet::cells).collect())
}

fn supply(entry: &Value) -> Entry<Supply> {
    let words: Vec<_> = quoted(entry)?.split_whitespace().take(3).collect();
    let range = Puzzle::SUPPLY_PIXELS;
    let expected =
        || format!("must be a material and {} to {} pixels, as in \"wall 200\"", range.start(), range.end());
    let [name, pixels] = words[..] else { return Err(expected()) };
    match (scene_text::material(name)?, pixels.parse()) {
        (material, Ok(pixels)) if material != Material::Empty && range.contains(&pixels) => {
            Ok(Supply { material, pixels })
        }
        _ => Err(expected()),
    }
}

fn goal(keys: &Keys<'_>, purpose: Purpose) -> Result<Goal> {
    let kind = keys.choice("kind", &GoalKind::ALL)?;
    let material = keys.value("material", "a name that `sand-bingo materials` lists", |item| {
        scene_text::material(item.as_str()?).ok()
    })?;
    let cells = cells(keys, "cells")?;
    let points = keys.integer("points", Goal::POINTS)?;
    keys.refuse_the_rest()?;
    let kind = keys.required("kind", kind)?;
    if points.is_some() && kind != GoalKind::Line {
        return Err(keys.wrong("points", "it needs kind = \"line\""));
    }
    let material = match material {
        Some(other) if kind.is_about_lamps() && other != Material::Lamp => {
            return Err(keys.wrong("material", "this kind of goal is about lamps; leave it out"));
        }
        _ if kind.is_about_lamps() => Material::Lamp,
        material => keys.required("material", material)?,
    };
    let goal = Goal { kind, material, cells, points: points.unwrap_or(*Goal::POINTS.start()) };
    keys.required("cells", (purpose == Purpose::Draft || !goal.lacks_cells()).then_some(goal))
}
