//! A scene written into a puzzle's file: as shapes, for people, or as run-length rows, for the editor.

use super::grid::SIDE;
use super::materials::{is_loose, is_usable};
use crate::base::store::text::folded;
use crate::games::bingo::rules::board_text::polygon_row;
use crate::sand::materials::{Cell, Facing, Material, MaterialEdit, MaterialField};
use crate::sand::{Area, Shape, Stroke};

const FACINGS: [(&str, Facing); 4] =
    [("right", Facing::Right), ("up", Facing::Up), ("left", Facing::Left), ("down", Facing::Down)];
const MAX_RADIUS: u32 = 60;
const MAX_CORNERS: usize = 32;

pub(super) fn material(name: &str) -> Result<Material, String> {
    Material::named(&folded(name))
        .filter(|&material| is_usable(material))
        .ok_or_else(|| "must name a material that `sand-bingo materials` lists, other than photo".into())
}

/// Reads a material, with the way that it points or with what it pours: `wall`, `fan:up`, `source:water`.
pub(super) fn cell(word: &str) -> Result<Cell, String> {
    let Some((name, detail)) = word.split_once(':') else { return material(word).map(Cell::new) };
    let cell = Cell::new(material(name)?);
    let facing = FACINGS.iter().find(|(name, _)| *name == folded(detail));
    match (facing, material(detail)) {
        (Some(&(_, facing)), _) if cell.facing().is_some() => Ok(cell.pointing(facing)),
        (_, Ok(poured)) if cell.material() == Material::Source && is_loose(poured) => {
            Ok(Cell::source_of(poured))
        }
        _ => {
            Err("may have a colon only as in `fan:up`, or as in `source:water` with something that pours"
                .into())
        }
    }
}

pub(super) fn word(cell: Cell) -> String {
    let facing = FACINGS.iter().find(|&&(_, facing)| cell.facing() == Some(facing)).map(|(name, _)| *name);
    let name = cell.material().name();
    facing.or(cell.pours().map(Material::name)).map_or(name.to_owned(), |detail| format!("{name}:{detail}"))
}

/// Reads a material, and then `rect X Y WIDTH HEIGHT`, `line X Y X Y ... RADIUS` or `polygon X Y X Y X Y ...`.
pub(super) fn shape(text: &str) -> Result<(Cell, Vec<Shape>), String> {
    let mut words = text.split_whitespace();
    let cell = cell(words.next().unwrap_or_default())?;
    let kind = folded(words.next().unwrap_or_default());
    let number = |word: &str| word.parse().ok().filter(|&number| number <= SIDE);
    let numbers: Vec<u32> = (words.take(2 * MAX_CORNERS + 2).map(number).collect::<Option<_>>())
        .ok_or_else(|| format!("must have whole numbers from 0 to {SIDE}"))?;
    let shapes = match (&*kind, numbers.as_chunks()) {
        ("rect", (&[[x, y], [width, height]], [])) => vec![Shape::Rectangle(Area::new(x, y, width, height))],
        ("line", (points @ [_, _, ..], &[radius @ ..=MAX_RADIUS])) => {
            let point = |index: usize| points[index].map(|along| along as i32);
            (1..points.len())
                .map(|end| Shape::Round(Stroke { from: point(end - 1), to: point(end), radius }))
                .collect()
        }
        ("polygon", (corners, [])) if (3..=MAX_CORNERS).contains(&corners.len()) => {
            (0..SIDE).flat_map(|y| polygon_row(corners, y)).map(Shape::Rectangle).collect()
        }
        _ => {
            return Err(format!(
                "must go on as `rect X Y WIDTH HEIGHT`, `polygon X Y X Y X Y` or `line X Y X Y RADIUS`, with up to \
                 {MAX_CORNERS} points and a radius up to {MAX_RADIUS}"
            ));
        }
    };
    Ok((cell, shapes))
}

/// Reads one row such as `empty*20 wall*3 water`. The rest is empty.
pub(super) fn row(text: &str) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    for run in text.split_whitespace() {
        let (word, count) = run.split_once('*').unwrap_or((run, "1"));
        let count = count.parse::<usize>().map_err(|_| "must have a whole number after each `*`")?;
        if count > SIDE as usize - cells.len() {
            return Err(format!("is over {SIDE} pixels long"));
        }
        cells.extend(std::iter::repeat_n(cell(word)?, count));
    }
    Ok(cells)
}

/// `rows` end on the floor, and `shapes` are painted over them.
pub(super) fn paint(field: &mut MaterialField, rows: &[Vec<Cell>], shapes: &[(Cell, Vec<Shape>)]) {
    for (y, cells) in (0..).zip(rows.iter().rev()) {
        for (x, &cell) in (0..).zip(cells) {
            field.set(x, y, cell);
        }
    }
    for (cell, shapes) in shapes {
        for &shape in shapes {
            field.edit(&MaterialEdit::paint(shape, *cell));
        }
    }
}

/// The rows of `field` from its highest used one down to the floor.
pub(super) fn rows_of(field: &MaterialField) -> Vec<String> {
    let encode = |y: u32| {
        let cells: Vec<_> = (0..SIDE).map(|x| field.get(x, y)).collect();
        let used = cells.iter().rposition(|&cell| cell != Cell::EMPTY).map_or(0, |last| last + 1);
        let runs = cells[..used].chunk_by(Cell::eq).map(|run| match run {
            [one] => word(*one),
            _ => format!("{}*{}", word(run[0]), run.len()),
        });
        runs.collect::<Vec<_>>().join(" ")
    };
    (0..SIDE).rev().map(encode).skip_while(String::is_empty).collect()
}
