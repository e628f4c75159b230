//! What the player has drawn, as strokes and as pixels.

use std::fmt;
use std::ops::RangeInclusive;

use super::grid::{self, CellSet, SIDE};
use super::materials::is_loose;
use super::scene_text;
use crate::sand::materials::{Cell, Material, MaterialEdit, MaterialField};
use crate::sand::{Area, Shape, Stroke};

/// Stands for what cannot be drawn on. No puzzle holds it.
const BLOCKED: Material = Material::Photo;
const COORDINATES: RangeInclusive<i32> = 0..=SIDE as i32 - 1;

/// One stroke of the pen, through one point or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub cell: Cell,
    pub points: Vec<[i32; 2]>,
}

impl Mark {
    pub const MAX_POINTS: usize = 100;

    /// The pen is 3 pixels wide, or 5 for what works by its bulk.
    pub fn radius_for(cell: Cell) -> u32 {
        if is_loose(cell.material()) || cell.facing().is_some() { 2 } else { 1 }
    }

    /// The nearest pixel of the field.
    pub fn clamped(point: [i32; 2]) -> [i32; 2] {
        point.map(|along| along.clamp(*COORDINATES.start(), *COORDINATES.end()))
    }

    pub fn strokes(&self) -> impl Iterator<Item = Stroke> {
        let radius = Self::radius_for(self.cell);
        let ends = self.points.iter().skip(usize::from(self.points.len() > 1));
        self.points.iter().zip(ends).map(move |(&from, &to)| Stroke { from, to, radius })
    }

    pub fn moved(&self, [right, up]: [i32; 2]) -> Self {
        let points = self.points.iter().map(|&[x, y]| Self::clamped([x + right, y + up])).collect();
        Self { points, ..*self }
    }

    /// Reads a material and its points, as in `wall 10 80 45 60`.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut words = text.split_whitespace();
        let cell = scene_text::cell(words.next().unwrap_or_default())?;
        let number = |word: &str| word.parse().ok().filter(|number| COORDINATES.contains(number));
        let numbers: Option<Vec<i32>> = words.take(2 * Self::MAX_POINTS + 1).map(number).collect();
        match numbers.as_deref().map(<[i32]>::as_chunks) {
            Some((points @ [_, ..], [])) => Ok(Self { cell, points: points.to_vec() }),
            _ => Err(format!(
                "must go on with 1 to {} points, each as `X Y` from 0 to {}",
                Self::MAX_POINTS,
                COORDINATES.end()
            )),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&scene_text::word(self.cell))?;
        self.points.iter().try_for_each(|[x, y]| write!(f, " {x} {y}"))
    }
}

/// Where marks cross, other solids beat wall and wall beats what is loose. So a fuse goes through a wall and into
/// its powder, whichever was drawn first. Among the rest, the earlier stays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub marks: Vec<Mark>,
}

impl Drawing {
    pub const MAX_MARKS: usize = 100;

    pub fn is_within_limits(&self) -> bool {
        self.marks.len() <= Self::MAX_MARKS
            && self.marks.iter().all(|mark| mark.points.len() <= Mark::MAX_POINTS)
    }
}

/// A player's latest drawing for one puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct KeptDrawing {
    pub id: String,
    pub drawing: Drawing,
    /// It may have been traced from the shown solution.
    pub is_assisted: bool,
}

/// The pixels of a drawing: those of its marks that are empty in the scene and not in a closed cell.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Layer {
    pixels: Vec<([u32; 2], Cell)>,
}

pub(super) fn layer(scene: &MaterialField, closed: CellSet, drawing: &Drawing) -> Layer {
    let points = || Area::whole([SIDE; 2]).points();
    let mut canvas = scene.clone();
    for (x, y) in points() {
        if scene.get(x, y) != Cell::EMPTY || closed.contains(grid::cell_at(x, y)) {
            canvas.set(x, y, BLOCKED);
        }
    }
    let mut marks: Vec<_> = drawing.marks.iter().collect();
    marks.sort_by_key(|mark| (is_loose(mark.cell.material()), mark.cell.material() == Material::Wall));
    for mark in marks {
        for stroke in mark.strokes() {
            canvas.edit(&MaterialEdit::paint(Shape::Round(stroke), mark.cell).replacing(&[Material::Empty]));
        }
    }
    let pixels = points().map(|(x, y)| ([x, y], canvas.get(x, y)));
    Layer {
        pixels: pixels.filter(|(_, cell)| ![Material::Empty, BLOCKED].contains(&cell.material())).collect(),
    }
}

impl Layer {
    pub fn total(&self) -> u32 {
        self.pixels.len() as u32
    }

    pub fn count(&self, material: Material) -> u32 {
        self.pixels.iter().filter(|(_, cell)| cell.material() == material).count() as u32
    }

    /// Each material that it has, once.
    pub fn materials(&self) -> impl Iterator<Item = Material> + use<> {
        let mut materials = Vec::new();
        for material in self.pixels.iter().map(|(_, cell)| cell.material()) {
            if !materials.contains(&material) {
                materials.push(material);
            }
        }
        materials.into_iter()
    }

    /// The field that a run starts from.
    pub fn on(&self, scene: &MaterialField) -> MaterialField {
        let mut field = scene.clone();
        for &([x, y], cell) in &self.pixels {
            field.set(x, y, cell);
        }
        field
    }
}
