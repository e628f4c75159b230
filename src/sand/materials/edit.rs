//! Changes to a field of materials between steps. Twin of shaders/materials/edit.wgsl.

use std::fmt;
use std::sync::Arc;

use super::cell::Cell;
use super::field::MaterialField;
use super::table::{Material, Set};
use crate::sand::{Area, Edit, Pixel, Stroke};

type Pattern = Arc<dyn Fn(u32, u32) -> Option<Cell> + Send + Sync>;

/// Replaces some materials in an area. The part outside the field is ignored.
#[derive(Clone)]
pub struct MaterialEdit {
    pub(crate) area: Area,
    pub(crate) replaces: Set,
    /// The cell for each place, or `None` to leave it alone.
    pub(crate) pattern: Pattern,
    /// In place of the pattern's cells, photos become sand of their own colour.
    pub(crate) lets_go: bool,
}

impl MaterialEdit {
    /// Puts `cell_at(x, y)` wherever that is not `None`, whatever is there.
    pub fn pattern(area: Area, cell_at: impl Fn(u32, u32) -> Option<Cell> + Send + Sync + 'static) -> Self {
        Self { area, replaces: Set::ALL, pattern: Arc::new(cell_at), lets_go: false }
    }

    /// Fills the empty pixels.
    pub fn fill(area: Area, cell: impl Into<Cell>) -> Self {
        let cell = cell.into();
        Self::pattern(area, move |_, _| Some(cell)).replacing(&[Material::Empty])
    }

    /// Empties the area of everything but wall.
    pub fn erase(area: Area) -> Self {
        let replaces = Set(Set::ALL.0 & !Set::of(&[Material::Wall]).0);
        Self { replaces, ..Self::fill(area, Cell::EMPTY) }
    }

    /// A round brush. Powders, liquids and gases go only into empty pixels, and the rest replace
    /// anything. The stroke has the limits of [`Edit::brush`].
    pub fn brush(stroke: Stroke, cell: impl Into<Cell>) -> Self {
        let cell = cell.into();
        let replaces = if Set::LOOSE.has(cell.material()) { Set::of(&[Material::Empty]) } else { Set::ALL };
        let whole = Edit::brush(stroke, Pixel::Wall);
        let pieces: Vec<_> = whole.pieces().collect();
        let covers = move |x, y| {
            pieces.iter().any(|Edit { area, stroke, .. }| {
                (area.left..area.right).contains(&x)
                    && (area.bottom..area.top).contains(&y)
                    && stroke.is_some_and(|stroke| stroke.covers(x, y))
            })
        };
        Self { replaces, ..Self::pattern(whole.area, move |x, y| covers(x, y).then_some(cell)) }
    }

    /// Lets go of the photos in the area, which then pour as sand.
    pub fn release_photos(area: Area) -> Self {
        Self::fill(area, Cell::EMPTY).letting_go()
    }

    /// Limits the edit to pixels of these materials.
    #[must_use]
    pub fn replacing(self, materials: &[Material]) -> Self {
        Self { replaces: Set::of(materials), ..self }
    }

    /// Lets go of the photos wherever the edit would have put a cell.
    pub(crate) fn letting_go(self) -> Self {
        Self { lets_go: true, ..self.replacing(&[Material::Photo]) }
    }
}

impl MaterialField {
    /// Makes an edit on the CPU.
    pub fn edit(&mut self, edit: &MaterialEdit) {
        for (x, y) in edit.area.clipped(self.width(), self.height()).points() {
            let old = self.get(x, y);
            if let Some(cell) = (edit.pattern)(x, y).filter(|_| edit.replaces.has(old.material())) {
                self.set(x, y, if edit.lets_go { old.turned_to(Material::Sand) } else { cell });
            }
        }
    }
}

impl fmt::Debug for MaterialEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MaterialEdit").field("area", &self.area).finish_non_exhaustive()
    }
}
