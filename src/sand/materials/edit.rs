//! The everyday edits of materials.

use super::Materials;
use super::cell::Cell;
use super::field::MaterialField;
use super::forces::{blown, forced};
use super::material::Material;
use super::particle::{COLOURED, Site};
use super::rule::air::AIR_CELL;
use super::rule::meet::turned;
use super::table::{Table, traits};
use crate::sand::engine::{Effect, FieldEdit, KindSet, Runs, Sand, Shape, Stroke};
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
        edit.replaces = KindSet::of([Material::Wall.code()]).complement();
        edit
    }

    /// A round brush. Powders, liquids and gases go only into empty pixels, and the rest replace anything.
    pub fn brush(stroke: Stroke, cell: impl Into<Cell>) -> Self {
        Self::brush_in(Shape::Round(stroke), cell)
    }

    /// A [brush](Self::brush) of any shape.
    pub(crate) fn brush_in(shape: Shape, cell: impl Into<Cell>) -> Self {
        let mut edit = Self::paint(shape, cell);
        edit.effect = Effect::Brush;
        edit
    }

    /// Lets go of the photos in the area, which then pour as sand.
    pub fn release_photos(area: Area) -> Self {
        Self::release(Shape::Rectangle(area))
    }

    /// Lets go of the photos in a shape.
    pub fn release(shape: Shape) -> Self {
        let mut edit = Self::paint(shape, Cell::EMPTY).replacing(&[Material::Photo]);
        edit.effect = Effect::Release;
        edit
    }

    /// The same edit for a field of sand and wall, unless it paints something else, heats or moves.
    pub fn to_classic(&self) -> Option<FieldEdit<Sand>> {
        if self.effect.amount().is_some() {
            return None;
        }
        let pours = self.effect == Effect::Brush
            && self.solid_paint().and_then(Cell::pixel).is_some_and(Pixel::is_grain);
        let gives_way =
            |&pixel: &Pixel| self.replaces.contains(pixel as u8) && (!pours || pixel == Pixel::Empty);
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
            let place @ [x, y] = [x as i32, y as i32];
            let (old, [column, row]) = (self.site(x, y), place.map(|along| along / AIR_CELL));
            if let Some(new) = edited(self.set.table(), runs, place, old, cell) {
                self.set_site(x, y, new);
                changed += 1;
            } else if let Some(air) =
                blown(self.set.table(), runs, place, old.particle, || self.air_at(column, row))
                && let Some(index) = self.air_index(column, row)
            {
                self.air[index] = air;
                changed += 1;
            }
        }
        changed
    }
}

/// What an edit makes of a pixel, if anything. One that already holds `cell` keeps its speed and its heat.
/// Twin of shaders/materials/edit.wgsl.
pub(super) fn edited(
    table: &Table,
    runs: &Runs<'_, Cell>,
    place: [i32; 2],
    old: Site,
    cell: Cell,
) -> Option<Site> {
    let poured = if table.of(old.particle).has(traits::SOURCE) { old.particle.carried() } else { 0 };
    let held = old.particle.identity().with_carried(poured);
    let particle = cell.particle(table);
    let new = match runs.effect {
        Effect::Release if held.0 & COLOURED != 0 && !held.is_loose() => {
            turned(table, old, table.coloured[1].into())
        }
        Effect::Release => return None,
        Effect::Brush if particle.is_loose() && !held.is_empty() => return None,
        Effect::Paint | Effect::Brush => Site { particle, heat: table.of(particle).heat },
        force => {
            let new = forced(table, force, place, old);
            return (new != old && runs.replaces.contains(table.code(held))).then_some(new);
        }
    };
    (new.particle != held && runs.replaces.contains(table.code(held))).then_some(new)
}
