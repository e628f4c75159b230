//! What the shell asks of a screen, be it a menu or a game.

use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::render::{FieldOnScreen, GlassCase, Graphics, Quality, RenderScene};
use crate::ui::input::{Action, Pad};

pub(crate) struct Frame<'a> {
    pub graphics: &'a Graphics,
    /// Input comes from here and 2D drawing goes here. A screen that wants another frame without
    /// any input asks egui for a repaint.
    pub ui: &'a egui::Ui,
    pub pad: &'a Pad,
    pub app: &'a mut AppContext,
    /// The fixed ticks that this frame runs.
    pub ticks: u32,
    /// Since the last frame, but never long.
    pub seconds: f64,
}

impl Frame<'_> {
    pub fn quality(&self) -> Quality {
        self.app.quality(&self.graphics.gpu)
    }

    /// Whether a key or a gamepad's button for `action` went down in this frame.
    pub fn asks_for(&self, action: Action) -> bool {
        let keys = self.app.profile.settings.keys;
        self.pad.pressed.contains(&action)
            || self
                .ui
                .input(|input| input.events.iter().any(|event| keys.action(event) == Some((action, true))))
    }
}

/// Runs once the old screen has faded out.
pub(crate) type Opener = Box<dyn FnOnce(&Graphics, &mut AppContext) -> Result<Box<dyn Screen>>>;

pub(crate) enum Flow {
    Stay,
    Open(Opener),
    Title,
    Quit,
}

impl Flow {
    pub fn open<Next: Screen + 'static>(
        make: impl FnOnce(&Graphics, &mut AppContext) -> Result<Next> + 'static,
    ) -> Self {
        Self::Open(Box::new(|graphics, app| Ok(Box::new(make(graphics, app)?))))
    }
}

pub(crate) trait Screen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Flow>;

    /// The world behind the frame just updated. With none, there is a painted backdrop.
    fn take_scene(&mut self) -> Option<RenderScene> {
        None
    }

    /// What it shows between the scenery and the actors, if anything.
    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass>;

    fn shows_cursor(&self) -> bool {
        true
    }

    /// While it does, the mouse's motion arrives as [`egui::Event::MouseMoved`].
    fn captures_cursor(&self) -> bool {
        false
    }

    /// The device was lost, and `graphics` is its successor. Makes again all that lived on it,
    /// and keeps the game.
    fn renew(&mut self, graphics: &Graphics, app: &mut AppContext) -> Result<()>;

    /// A screen that fills the window as it is cannot be made larger.
    fn can_be_enlarged(&self) -> bool {
        true
    }

    /// The last chance to save, before another screen is loaded or the program ends.
    fn leave(&mut self, _app: &mut AppContext) {}
}

/// What a screen draws with a pipeline of its own, such as sand in a glass case.
pub(crate) trait CustomPass {
    /// For the painted backdrop to frame.
    fn glass_case(&self) -> Option<GlassCase> {
        None
    }

    /// For the overlay to mark.
    fn field(&self) -> Option<FieldOnScreen<'_>> {
        None
    }

    fn prepare(&mut self, graphics: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]);

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>);
}
