//! What the shell asks of a screen, be it a menu or a game.

use crate::error::Result;
use crate::render::{FieldOnScreen, GlassCase, Graphics};

pub(crate) struct Frame<'a> {
    pub graphics: &'a Graphics,
    /// Input comes from here and 2D drawing goes here. A screen that wants another frame without
    /// any input asks egui for a repaint.
    pub ui: &'a egui::Ui,
    /// The fixed ticks that this frame runs.
    pub ticks: u32,
}

pub(crate) enum Flow {
    Stay,
    Open(Box<dyn Screen>),
    Title,
    Quit,
}

pub(crate) trait Screen {
    fn update(&mut self, frame: &Frame<'_>) -> Result<Flow>;

    /// What the frame just updated shows between the backdrop and the UI, if anything.
    fn exhibit(&mut self) -> Option<&mut dyn Exhibit>;
}

/// Sand in a glass case.
pub(crate) trait Exhibit {
    fn glass_case(&self) -> GlassCase;

    /// For the overlay to mark.
    fn field(&self) -> FieldOnScreen<'_>;

    fn prepare(&mut self, graphics: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]);

    /// Fills the glass.
    fn draw(&self, pass: &mut wgpu::RenderPass<'_>);
}
