//! Where loose material went in the last run, shown faintly while the player draws again.

use egui::{Color32, Mesh, Painter};

use crate::games::bingo::build::picture::colour;
use crate::games::bingo::build::rules::grid::SIDE;
use crate::games::bingo::build::rules::is_loose;
use crate::games::bingo::build::view::Placement;
use crate::sand::Area;
use crate::sand::materials::{Cell, MaterialField};

#[derive(Default)]
pub(super) struct Trail {
    /// Row by row from the floor. It is empty before the first run.
    colours: Vec<Color32>,
}

impl Trail {
    pub fn follow(&mut self, scene: &MaterialField, field: &MaterialField) {
        self.colours.resize((SIDE * SIDE) as usize, Color32::TRANSPARENT);
        for ((x, y), seen) in Area::whole([SIDE; 2]).points().zip(&mut self.colours) {
            let cell = field.get(x, y);
            if cell != Cell::EMPTY && is_loose(cell.material()) && scene.get(x, y) == Cell::EMPTY {
                *seen = colour(cell).gamma_multiply(0.13);
            }
        }
    }

    pub fn paint(&self, painter: &Painter, field: Placement) {
        let mut mesh = Mesh::default();
        for (y, row) in (0..).zip(self.colours.chunks(SIDE as usize)) {
            let mut x = 0;
            for run in row.chunk_by(Color32::eq) {
                if run[0] != Color32::TRANSPARENT {
                    mesh.add_colored_rect(field.area(Area::new(x, y, run.len() as u32, 1)), run[0]);
                }
                x += run.len() as u32;
            }
        }
        painter.add(mesh);
    }
}
