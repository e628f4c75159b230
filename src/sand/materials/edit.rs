//! The everyday edits of materials.

use super::Materials;
use super::builtin::TABLE;
use super::cell::Cell;
use super::field::MaterialField;
use super::material::Material;
use super::particle::{COLOURED, Site};
use super::rule::meet::turned;
use super::table::{Table, traits};
use crate::sand::engine::{FieldEdit, KindSet, Runs, Sand, Shape, Stroke};
use crate::sand::{Area, Pixel};

/// A change to a field of materials.
pub type MaterialEdit = FieldEdit<Materials>;

impl MaterialEdit {
    /// Fills the empty pixels.
    pub fn fill(area: Area, cell: impl Into<Cell>) -> Self {
        Self::paint(Shape::Rectangle(area), cell).replacing(&[Material::Empty])
    }

    /// Empties the area of everything but wall.
    pub fn erase(area: Area) -> Self {
        let mut edit = Self::paint(Shape::Rectangle(area), Cell::EMPTY);
        edit.replaces = KindSet::of([Material::Wall as u8]).complement();
        edit
    }

    /// A round brush. Powders, liquids and gases go only into empty pixels, and the rest replace anything.
    pub fn brush(stroke: Stroke, cell: impl Into<Cell>) -> Self {
        let cell: Cell = cell.into();
        let edit = Self::paint(Shape::Round(stroke), cell);
        if cell.material().is_loose() { edit.replacing(&[Material::Empty]) } else { edit }
    }

    /// Lets go of the photos in the area, which then pour as sand.
    pub fn release_photos(area: Area) -> Self {
        Self::release(Shape::Rectangle(area))
    }

    /// Lets go of the photos in a shape.
    pub fn release(shape: Shape) -> Self {
        let mut edit = Self::paint(shape, Cell::EMPTY).replacing(&[Material::Photo]);
        edit.releases = true;
        edit
    }

    /// The same edit for a field of sand and wall, unless it paints something else.
    pub fn to_classic(&self) -> Option<FieldEdit<Sand>> {
        let gives_way = |pixel: &Pixel| self.replaces.contains(Cell::from(*pixel).material() as u8);
        self.converted(
            KindSet::of(Pixel::ALL.into_iter().filter(gives_way).map(|pixel| pixel as u8)),
            Cell::pixel,
        )
    }
}

impl MaterialField {
    /// Makes an edit on the CPU.
    pub fn edit(&mut self, edit: &MaterialEdit) {
        edit.for_each_part(self.size(), |runs| _ = self.apply(&TABLE, runs));
    }

    /// Returns how many pixels changed.
    pub(super) fn apply(&mut self, table: &Table, runs: &Runs<'_, Cell>) -> u32 {
        let mut changed = 0;
        for (x, y, cell) in runs.pixels() {
            if let Some(new) = edited(table, runs, self.site(x as i32, y as i32), cell) {
                self.set_site(x as i32, y as i32, new);
                changed += 1;
            }
        }
        changed
    }
}

/// What an edit makes of a pixel, if anything. One that already holds `cell` keeps its speed and its heat.
/// Twin of shaders/materials/edit.wgsl.
pub(super) fn edited(table: &Table, runs: &Runs<'_, Cell>, old: Site, cell: Cell) -> Option<Site> {
    let poured = if table.of(old.particle).has(traits::SOURCE) { old.particle.carried() } else { 0 };
    let held = old.particle.identity().with_carried(poured);
    let new = match runs.releases {
        true if held.0 & COLOURED != 0 && !held.is_loose() => turned(table, old, table.coloured[1].into()),
        true => return None,
        false => Site { particle: cell.particle(), heat: table.of(cell.particle()).heat },
    };
    (new.particle != held && runs.replaces.contains(table.code(held))).then_some(new)
}
