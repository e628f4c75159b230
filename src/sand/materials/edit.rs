//! The everyday edits of materials. Twin of shaders/materials/edit.wgsl.

use super::Materials;
use super::cell::Cell;
use super::field::MaterialField;
use super::table::{Material, Set};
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
        if Set::LOOSE.has(cell.material()) { edit.replacing(&[Material::Empty]) } else { edit }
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
        edit.for_each_part(self.size(), |runs| _ = self.apply(runs));
    }

    /// Returns how many pixels changed.
    pub(super) fn apply(&mut self, runs: &Runs<'_, Cell>) -> u32 {
        let mut changed = 0;
        for (x, y, cell) in runs.pixels() {
            let old = self.get(x, y);
            let new = if runs.releases { old.turned_to(Material::Sand) } else { cell };
            if new != old
                && runs.replaces.contains(old.material() as u8)
                && (!runs.releases || old.colour().is_some())
            {
                self.set(x, y, new);
                changed += 1;
            }
        }
        changed
    }
}
