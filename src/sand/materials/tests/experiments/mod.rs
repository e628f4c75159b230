//! What a player tries in the first hour. Each experiment is built twice, in fields of different sizes and at
//! different places among the tiles, and run with different seeds.

mod forces;
mod heat;
mod life;
mod machines;
mod marvels;
mod water;

use super::lab::Lab;
use crate::sand::Area;
use crate::sand::materials::{Cell, Material, MaterialField};

/// `[left, bottom, right, top]`
type Bounds = [u32; 4];
const EVERYWHERE: Bounds = [0, 0, 320, 400];

/// A room 320 pixels wide. Places count from its bottom left corner.
struct Bench {
    lab: Lab,
    corner: [u32; 2],
}

/// Later blocks cover earlier ones.
fn benches<C: Into<Cell> + Copy>(blocks: &[(Bounds, C)]) -> impl Iterator<Item = Bench> {
    [([320, 200], [0, 0], 1), ([333, 231], [13, 7], 2)].into_iter().map(
        move |([width, height], corner, seed)| {
            let cell_at = |x: u32, y: u32| {
                let (Some(x), Some(y)) = (x.checked_sub(corner[0]), y.checked_sub(corner[1])) else {
                    return Cell::WALL;
                };
                let covers = |[left, bottom, right, top]: Bounds| {
                    (left..right).contains(&x) && (bottom..top).contains(&y)
                };
                blocks
                    .iter()
                    .rfind(|(bounds, _)| covers(*bounds))
                    .map_or(Cell::EMPTY, |&(_, cell)| cell.into())
            };
            Bench { lab: Lab::new(MaterialField::from_fn(width, height, cell_at).unwrap(), seed), corner }
        },
    )
}

impl Bench {
    fn area(&self, [left, bottom, right, top]: Bounds) -> Area {
        Area::new(left + self.corner[0], bottom + self.corner[1], right - left, top - bottom)
    }

    fn run(&mut self, seconds: f32) -> &mut Self {
        self.lab.run(seconds);
        self
    }

    /// Whether `is_so` holds at some time within so many seconds. It is asked 20 times a second.
    fn within(&mut self, seconds: f32, mut is_so: impl FnMut(&Self) -> bool) -> bool {
        (0..(seconds * 20.0) as u32).any(|_| is_so(self.run(0.05)))
    }

    fn paint(&mut self, bounds: Bounds, cell: impl Into<Cell>) {
        self.lab.paint(self.area(bounds), cell.into());
    }

    fn places(&self, material: Material, bounds: Bounds) -> impl Iterator<Item = [u32; 2]> {
        let (field, [left, bottom]) = (&self.lab.field, self.corner);
        let points = self.area(bounds).clipped(field.width(), field.height()).points();
        points
            .filter(move |&(x, y)| field.get(x, y).material() == material)
            .map(move |(x, y)| [x - left, y - bottom])
    }

    fn count(&self, material: Material, bounds: Bounds) -> usize {
        self.places(material, bounds).count()
    }

    /// One more than the row of the highest pixel.
    fn top(&self, material: Material, bounds: Bounds) -> u32 {
        self.places(material, bounds).map(|[_, y]| y + 1).max().unwrap_or(0)
    }

    /// The average place.
    fn middle(&self, material: Material, bounds: Bounds) -> [f32; 2] {
        let count = self.count(material, bounds) as f32;
        [0, 1].map(|axis| self.places(material, bounds).map(|place| place[axis] as f32).sum::<f32>() / count)
    }

    /// The lowest and the highest top of these columns.
    fn levels(&self, material: Material, columns: std::ops::Range<u32>) -> [u32; 2] {
        let tops = columns.map(|x| self.top(material, [x, 0, x + 1, 400]));
        tops.fold([u32::MAX, 0], |[lowest, highest], top| [lowest.min(top), highest.max(top)])
    }
}
