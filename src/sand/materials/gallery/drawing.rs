//! Shapes on a page, which is stretched to a field of any size.

use std::ops::Range;
use std::rc::Rc;

use super::super::cell::Cell;
use super::super::field::MaterialField;
use super::super::table::heat_at;
use super::paint::{Paint, mirrored};
use super::shape::{Bounds, Piece, Placement, bounds_of};
use crate::base::error::Result;
use crate::base::random::{draw, mix};

/// A scene or a stamp, as read from its text.
#[derive(Debug)]
pub(crate) struct Drawing {
    pub(super) page: Bounds,
    /// Later ones cover earlier ones.
    pub(super) marks: Vec<Mark>,
}

/// One painted shape.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub pieces: Rc<[Piece]>,
    pub paint: Rc<Paint>,
    pub placement: Placement,
}

impl Drawing {
    pub const EXTENSION: &str = "scene";
    pub const MAX_FILE_BYTES: u64 = 256 << 10;

    /// The size at which a unit of the page is a pixel.
    pub fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| (self.page[1][axis] - self.page[0][axis]).round() as u32)
    }

    /// `seed` decides only what is mixed or sprinkled.
    pub fn build(&self, size: [u32; 2], seed: u32) -> Result<MaterialField> {
        let (mut field, [low, high]) = (MaterialField::new(size[0], size[1])?, self.page);
        let scale = [0, 1].map(|axis| size[axis] as f32 / (high[axis] - low[axis]));
        let to_pixels = Placement { scale, offset: [0, 1].map(|axis| -low[axis] * scale[axis]) };
        for (index, mark) in (0..).zip(&self.marks) {
            mark.paint_on(&mut field, mark.placement.then(to_pixels), draw(seed, index));
        }
        Ok(field)
    }
}

impl Mark {
    fn paint_on(&self, field: &mut MaterialField, to_pixels: Placement, stream: u32) {
        let bounds = bounds_of(self.pieces.iter().flat_map(Piece::bounds));
        for (y, columns) in self.runs(field, to_pixels) {
            for x in columns {
                let chance = draw(stream, y << 16 | x);
                if (chance >> 8) as f32 / 16_777_216.0 >= self.paint.share {
                    continue;
                }
                let cell = self.paint.cell(to_pixels.under_pixel(x, y), bounds, [x, y], mix(chance));
                field.set(x, y, if to_pixels.scale[0] < 0.0 { mirrored(cell) } else { cell });
                let index = field.index(x as i32, y as i32).filter(|_| cell != Cell::EMPTY);
                if let (Some(index), Some(celsius)) = (index, self.paint.celsius) {
                    field.heat[index] = heat_at(celsius) as i16;
                }
            }
        }
    }

    /// The rows and columns to paint. They are all found first, since painting changes what may be covered.
    fn runs(&self, field: &MaterialField, to_pixels: Placement) -> Vec<(u32, Range<u32>)> {
        let Paint { on, inside, .. } = &*self.paint;
        let [across, up] = to_pixels.scale.map(|scale| (inside * scale.abs()).ceil() as i32);
        let may_cover = |x: u32, y: u32| {
            let is_on = |[right, above]: [i32; 2]| {
                let x = x.saturating_add_signed(right * across).min(field.width() - 1);
                let y = y.saturating_add_signed(above * up).min(field.height() - 1);
                on.contains(&field.get(x, y).material())
            };
            let around = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
            on.is_empty() || is_on([0, 0]) && (*inside == 0.0 || around.into_iter().all(is_on))
        };
        let mut runs: Vec<(u32, Range<u32>)> = Vec::new();
        for piece in &*self.pieces {
            piece.cover(to_pixels, field.size(), |y, columns| {
                for x in columns.filter(|&x| may_cover(x, y)) {
                    match runs.last_mut() {
                        Some((row, run)) if *row == y && run.end == x => run.end += 1,
                        _ => runs.push((y, x..x + 1)),
                    }
                }
            });
        }
        runs
    }
}
