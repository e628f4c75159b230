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

/// Called in this order for each frame.
pub(crate) trait Screen {
    fn update(&mut self, frame: &Frame<'_>) -> Result<Flow>;

    fn glass_case(&self) -> Option<GlassCase>;

    /// The sand that it shows, if any, for the overlay to mark.
    fn field(&self) -> Option<FieldOnScreen<'_>>;

    fn prepare(&mut self, graphics: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]);

    /// Draws between the backdrop and the UI.
    fn draw(&self, pass: &mut wgpu::RenderPass<'_>);
}
