//! The board behind its glass: sand that runs in the compute shader, and is drawn from there.
//!
//! It is the twin of an engine on the CPU, which gets the same calls and answers all questions. So
//! nothing is ever read back from it.

use egui::Pos2;

use super::board_pass::BoardPass;
use super::board_rect::BoardRect;
use crate::app::screen::{CustomPass, Frame};
use crate::base::error::Result;
use crate::games::bingo::rules::board::SIDE;
use crate::render::{FieldOnScreen, GlassCase, Graphics};
use crate::sand::{GpuSand, Sand, Snapshot};

pub(crate) struct Glass {
    pub rect: BoardRect,
    pub pass: BoardPass,
    pub(super) sand: GpuSand,
}

impl Glass {
    pub(super) fn new(graphics: &Graphics, twin: &Snapshot<Sand>) -> Result<Self> {
        Ok(Self {
            rect: BoardRect::new(Pos2::ZERO, SIDE as f32, 1.0),
            pass: BoardPass::new(graphics),
            sand: GpuSand::resume(&graphics.sand_kernels, twin)?,
        })
    }

    pub fn show(&mut self, frame: &Frame<'_>, rect: BoardRect) {
        self.rect = rect;
        self.pass.has_patterns = frame.app.user_data.settings.patterns;
    }

    /// What is on the screen. It waits for the GPU.
    #[cfg(test)]
    pub fn read_field(&mut self) -> crate::sand::Field {
        crate::sand::Engine::read_field(&mut self.sand).unwrap()
    }
}

fn field_on_screen(sand: &GpuSand, rect: BoardRect) -> FieldOnScreen<'_> {
    let glass = rect.case().glass;
    FieldOnScreen {
        buffers: sand.buffers(),
        viewport: glass,
        origin: glass.left_bottom(),
        zoom: glass.width() / SIDE as f32,
    }
}

impl CustomPass for Glass {
    fn glass_case(&self) -> Option<GlassCase> {
        Some(self.rect.case())
    }

    fn field(&self) -> Option<FieldOnScreen<'_>> {
        Some(field_on_screen(&self.sand, self.rect))
    }

    fn prepare(&mut self, graphics: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]) {
        self.pass.shade(encoder, &self.sand);
        self.pass.lay_out(graphics, encoder, screen, field_on_screen(&self.sand, self.rect));
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.pass.draw(pass);
    }
}
