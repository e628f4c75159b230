//! The everyday edits of sand and wall. Twin of shaders/sand/edit.wgsl.

use super::engine::{FieldEdit, KindSet, Runs, Sand, Shape, Stroke};
use super::field::{Area, Field, Pixel};

/// A change to a running field, for [`Engine::edit`](crate::Engine::edit). Whatever lies outside
/// the field is ignored. It is a [`FieldEdit`] that is small enough to copy.
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    shape: Shape,
    pixel: Pixel,
    replaces: &'static [Pixel],
}

impl Edit {
    /// Fills the empty pixels of `area`.
    pub fn fill(area: Area, pixel: Pixel) -> Self {
        Self { shape: Shape::Rectangle(area), pixel, replaces: &[Pixel::Empty] }
    }

    /// Sets every pixel of `area`, walls included.
    pub fn overwrite(area: Area, pixel: Pixel) -> Self {
        Self { shape: Shape::Rectangle(area), pixel, replaces: &Pixel::ALL }
    }

    /// Removes the grains of `area`, and leaves the walls.
    pub fn erase(area: Area) -> Self {
        Self { shape: Shape::Rectangle(area), pixel: Pixel::Empty, replaces: &[Pixel::Oasis, Pixel::Mud] }
    }

    /// Paints `area`. Sand goes only where there is room; wall and empty replace anything.
    pub(crate) fn paint(area: Area, pixel: Pixel) -> Self {
        if pixel.is_grain() { Self::fill(area, pixel) } else { Self::overwrite(area, pixel) }
    }

    /// Paints a round stroke. Sand goes only where there is room; [`Pixel::Wall`] and [`Pixel::Empty`]
    /// replace anything.
    pub fn brush(stroke: Stroke, pixel: Pixel) -> Self {
        let replaces: &[_] = if pixel.is_grain() { &[Pixel::Empty] } else { &Pixel::ALL };
        Self { shape: Shape::Round(stroke), pixel, replaces }
    }
}

impl From<Edit> for FieldEdit<Sand> {
    fn from(edit: Edit) -> Self {
        Self::paint(edit.shape, edit.pixel).replacing(edit.replaces)
    }
}

/// Whether an edit that paints `new` changes a pixel that holds `old`.
pub(super) fn gives_way(replaces: KindSet, old: Pixel, new: Pixel) -> bool {
    old != new && replaces.contains(old as u8)
}

impl Field {
    /// Makes an edit on the CPU.
    pub fn edit(&mut self, edit: &FieldEdit<Sand>) {
        edit.for_each_part(self.size(), |runs| _ = self.apply(runs));
    }

    /// Returns how many pixels changed.
    pub(super) fn apply(&mut self, runs: &Runs<'_, Pixel>) -> u32 {
        let mut changed = 0;
        for (x, y, pixel) in runs.pixels() {
            if gives_way(runs.replaces, self.get(x, y), pixel) {
                self.set(x, y, pixel);
                changed += 1;
            }
        }
        changed
    }
}
