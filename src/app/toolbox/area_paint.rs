//! The paint of a rectangle or a flood fill, which may be a rainbow.

use super::flood_fill;
use crate::sand::Area;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{Cell, Material, MaterialEdit};

/// What fills a whole area at once.
#[derive(Clone, Copy)]
pub(super) struct AreaPaint {
    pub cell: Cell,
    pub is_rainbow: bool,
}

impl AreaPaint {
    /// A rainbow goes once round in the area's height.
    pub fn in_row(self, area: Area, y: u32) -> Cell {
        let colour = || Cell::rainbow((y - area.bottom) as f32 / (area.top - area.bottom) as f32);
        match self.cell.material() {
            Material::Sand if self.is_rainbow => Cell::sand(colour()),
            Material::Photo if self.is_rainbow => Cell::photo(colour()),
            _ => self.cell,
        }
    }
}

pub(super) fn fill(field: &AnyField, at: [u32; 2], paint: AreaPaint) -> MaterialEdit {
    let (area, inside) = flood_fill::connected(field.size(), at, |x, y| field.get(x, y).material());
    let width = field.size()[0] as usize;
    MaterialEdit::pattern(area, |x, y| inside[y as usize * width + x as usize].then(|| paint.in_row(area, y)))
}
