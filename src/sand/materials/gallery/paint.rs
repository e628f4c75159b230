//! What a shape is filled with.

use super::super::cell::{Cell, Facing};
use super::super::material::Material;
use super::shape::{Bounds, Point, noise};
use super::statement::Reading;

/// How a paint chooses among its cells.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
    /// By chance, pixel by pixel.
    Mix,
    /// By turns from the bottom up, in layers of this height that rise and fall by `wave`.
    Bands { height: f32, wave: f32 },
    /// The last is the mortar between bricks of this size.
    Bricks(Point),
    /// Their colours blend from the bottom of the shape to its top.
    Fade,
}

#[derive(Debug)]
pub(super) struct Paint {
    pub cells: Vec<Cell>,
    pub pattern: Pattern,
    /// It covers only these materials, or anything if there are none.
    pub on: Vec<Material>,
    /// It keeps this far from whatever it may not cover.
    pub inside: f32,
    /// The share of the pixels that it covers.
    pub share: f32,
    pub celsius: Option<i32>,
}

impl Paint {
    /// `at` is in the shape's own units, as `bounds` are, and `draw` is the pixel's random number.
    pub fn cell(&self, at: Point, [low, high]: Bounds, pixel: [u32; 2], draw: u32) -> Cell {
        let (count, [across, up]) = (self.cells.len(), [at[0] - low[0], at[1] - low[1]]);
        let nth =
            |index: f32, count: usize| self.cells[(index.floor() as i64).rem_euclid(count as i64) as usize];
        match self.pattern {
            Pattern::Mix => self.cells[draw as usize % count],
            Pattern::Bands { height, wave } => nth((up + wave * noise(at[0] / 70.0, 5)) / height, count),
            Pattern::Bricks([width, height]) => {
                let course = (up / height).floor();
                let along = across + course * width / 2.0;
                match up % height < 1.2 || along % width < 1.2 {
                    true => self.cells[count - 1],
                    false => nth((along / width).floor() * 1.7 + course * course * 0.6, (count - 1).max(1)),
                }
            }
            Pattern::Fade => {
                let place = (up / (high[1] - low[1]).max(1.0)).clamp(0.0, 0.999) * (count - 1) as f32;
                let [from, to] = [place, place + 1.0].map(|index| nth(index, count));
                let (Some(first), Some(second)) = (from.colour(), to.colour()) else {
                    return if (draw % 256) as f32 / 256.0 < place.fract() { to } else { from };
                };
                let blend = |channel: usize| {
                    let [first, second] = [first[channel], second[channel]].map(f32::from);
                    (first + (second - first) * place.fract()) as u8
                };
                coloured(from.material(), Cell::dithered([0, 1, 2].map(blend), pixel[0], pixel[1]))
            }
        }
    }
}

fn coloured(material: Material, colour: [u8; 3]) -> Cell {
    if material == Material::Sand { Cell::sand(colour) } else { Cell::photo(colour) }
}

pub(super) fn mirrored(cell: Cell) -> Cell {
    match cell.facing() {
        Some(Facing::Left) => cell.pointing(Facing::Right),
        Some(Facing::Right) => cell.pointing(Facing::Left),
        _ => cell,
    }
}

pub(super) fn material_named(name: &str) -> Reading<Material> {
    Material::named(&name.replace('-', "_"))
        .ok_or_else(|| "there is no such material; `sand-bingo materials` lists them".to_owned())
}

/// A material, perhaps with a detail: `water`, `sand:#e6be6e`, `source:water` or `fan:left`.
pub(super) fn cell_named(word: &str) -> Reading<Cell> {
    let (name, detail) = word.split_once(':').map_or((word, None), |(name, detail)| (name, Some(detail)));
    let material = material_named(name)?;
    let cell = Cell::new(material);
    let Some(detail) = detail else { return Ok(cell) };
    let (found, expected) = if cell.colour().is_some() {
        let digits = detail.strip_prefix('#').filter(|digits| digits.len() == 6);
        let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let channels = colour.map(u32::to_be_bytes).map(|[_, red, green, blue]| [red, green, blue]);
        (channels.map(|colour| coloured(material, colour)), "a colour such as #E6BE6E")
    } else if material == Material::Source {
        let source = Cell::source_of(material_named(detail)?);
        (source.pours().map(|_| source), "a powder, a liquid or a gas")
    } else if cell.facing().is_some() {
        let ways =
            [("right", Facing::Right), ("up", Facing::Up), ("left", Facing::Left), ("down", Facing::Down)];
        let way = ways.iter().find(|&&(name, _)| name == detail);
        (way.map(|&(_, facing)| cell.pointing(facing)), "right, up, left or down")
    } else {
        (None, "nothing")
    };
    found.ok_or_else(|| format!("`{name}` takes {expected} after a colon"))
}
