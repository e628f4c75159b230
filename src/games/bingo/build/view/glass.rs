//! The field behind its glass. It runs on the CPU, and a mirror on the GPU is drawn.

use egui::{Pos2, Rect};

use crate::app::screen::CustomPass;
use crate::base::error::Result;
use crate::games::bingo::build::rules::grid::{self, SIDE};
use crate::games::bingo::rules::{Cell, board};
use crate::games::bingo::table::BoardRect;
use crate::render::{GlassCase, Graphics};
use crate::sand::materials::{CpuMaterials, MaterialEdit, MaterialField, Materials};
use crate::sand::{Area, Background, Engine, Mirror, Renderer, Viewport};

/// The pixels of Sand Bingo's own board to one of a build puzzle.
const COARSENESS: f32 = (board::SIDE / SIDE) as f32;

/// Where the field is on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Placement(pub BoardRect);

impl Placement {
    pub fn rect(self) -> Rect {
        self.0.rect
    }

    /// Screen points to a pixel of the field.
    pub fn scale(self) -> f32 {
        self.0.scale() * COARSENESS
    }

    pub fn pixel_at(self, at: Pos2) -> [i32; 2] {
        let at = self.0.to_board(at) / COARSENESS;
        [at.x.floor() as i32, at.y.floor() as i32]
    }

    pub fn middle_of(self, [x, y]: [i32; 2]) -> Pos2 {
        self.0.to_screen((x as f32 + 0.5) * COARSENESS, (y as f32 + 0.5) * COARSENESS)
    }

    pub fn area(self, Area { left, bottom, right, top }: Area) -> Rect {
        let corner = |x: u32, y: u32| self.0.to_screen(x as f32 * COARSENESS, y as f32 * COARSENESS);
        Rect::from_two_pos(corner(left, bottom), corner(right, top))
    }

    pub fn cell(self, cell: Cell) -> Rect {
        self.area(grid::area(cell))
    }
}

pub(crate) struct Glass {
    pub placement: Placement,
    mirror: Mirror<Materials>,
    renderer: Renderer<Materials>,
    /// Holds a field that is not running. It is never stepped.
    still: CpuMaterials,
    still_field: MaterialField,
}

impl Glass {
    pub fn new(graphics: &Graphics, field: &MaterialField) -> Self {
        Self {
            placement: Placement(BoardRect::new(Pos2::ZERO, SIDE as f32, 1.0)),
            mirror: Mirror::with_kernels(&graphics.material_kernels),
            renderer: Renderer::new(&graphics.gpu.device, graphics.format, Background::Glass),
            still: CpuMaterials::new(field, 0),
            still_field: field.clone(),
        }
    }

    /// Goes on as it was, on another device.
    pub fn renew(&mut self, graphics: &Graphics) {
        *self = Self { placement: self.placement, ..Self::new(graphics, &self.still_field) };
    }

    /// Only the pixels that differ from the last such field are uploaded.
    pub fn show_still(&mut self, field: &MaterialField) -> Result<()> {
        if *field != self.still_field {
            let changed = |x, y| Some(field.get(x, y)).filter(|&cell| cell != self.still_field.get(x, y));
            self.still.apply(&MaterialEdit::pattern(Area::whole([SIDE; 2]), changed));
            self.still_field = field.clone();
        }
        self.mirror.show(&mut self.still).map(drop)
    }

    pub fn show_running(&mut self, engine: &mut CpuMaterials) -> Result<()> {
        self.mirror.show(engine).map(drop)
    }
}

impl CustomPass for Glass {
    fn glass_case(&self) -> Option<GlassCase> {
        Some(self.placement.0.case())
    }

    fn prepare(&mut self, _: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]) {
        let Rect { min, max } = self.placement.0.case().glass;
        let zoom = (max.x - min.x) / SIDE as f32;
        let viewport = Viewport { rect: [min.x, min.y, max.x, max.y], origin: [min.x, max.y], zoom };
        // For any engine on the CPU this is the copy, whichever of them it last followed.
        if let Some(copy) = self.mirror.shown(&self.still) {
            self.renderer.prepare(copy, encoder, screen, viewport);
        }
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.renderer.draw(pass);
    }
}
