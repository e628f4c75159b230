//! The interface between the shell and a screen, which is a menu or a game.

use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::render::{FieldOnScreen, GlassCase, Graphics, Quality, RenderScene};
use crate::ui::input::{Action, GamepadInput};

pub(crate) struct Frame<'a> {
    pub graphics: &'a Graphics,
    /// Input comes from here and 2D drawing goes here. A screen that wants another frame without
    /// any input asks egui for a repaint.
    pub ui: &'a egui::Ui,
    pub pad: &'a GamepadInput,
    pub app: &'a mut AppContext,
    /// The fixed ticks that this frame runs.
    pub ticks: u32,
    /// The time since the last frame, at most a quarter of a second.
    pub seconds: f64,
}

impl Frame<'_> {
    pub fn quality(&self) -> Quality {
        self.app.quality(&self.graphics.gpu)
    }

    /// The weight, from 0 to 1, with which to interpolate from the state before the latest tick to the state
    /// after it. It keeps changing during a pause, so a screen that runs no ticks uses 1 instead.
    pub fn tick_fraction(&self) -> f32 {
        self.app.tick_fraction
    }

    /// Whether a key or a gamepad's button for `action` went down in this frame.
    pub fn asks_for(&self, action: Action) -> bool {
        let keys = self.app.user_data.settings.keys;
        self.pad.pressed.contains(&action)
            || self
                .ui
                .input(|input| input.events.iter().any(|event| keys.action(event) == Some((action, true))))
    }
}

/// Creates the next screen, once the old one has faded out.
pub(crate) type Opener = Box<dyn FnOnce(&Graphics, &mut AppContext) -> Result<Box<dyn Screen>>>;

/// Which screen comes after this frame.
pub(crate) enum Transition {
    Stay,
    Open(Opener),
    Title,
    Quit,
}

impl Transition {
    pub fn open<Next: Screen + 'static>(
        make: impl FnOnce(&Graphics, &mut AppContext) -> Result<Next> + 'static,
    ) -> Self {
        Self::Open(Box::new(|graphics, app| Ok(Box::new(make(graphics, app)?))))
    }
}

pub(crate) trait Screen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition>;

    /// The 3D scene of the frame just updated. Without one, a 2D backdrop is drawn.
    fn take_scene(&mut self) -> Option<RenderScene> {
        None
    }

    /// The pass that the screen draws between the scenery and the actors, if it has one.
    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass>;

    /// How far its field has run, if the screen lets that fall behind to keep its frames short.
    fn field_run(&self) -> Option<FieldRun> {
        None
    }

    fn shows_cursor(&self) -> bool {
        true
    }

    /// Whether it has a use of its own for Ctrl+V.
    fn has_own_paste(&self) -> bool {
        false
    }

    /// While the cursor is captured, the mouse's motion arrives as [`egui::Event::MouseMoved`].
    fn captures_cursor(&self) -> bool {
        false
    }

    /// Recreates every GPU resource on `graphics` after a device loss, and keeps the game. It may be called
    /// again at once, and for another adapter.
    fn renew(&mut self, graphics: &Graphics, app: &mut AppContext) -> Result<()>;

    /// Whether a UI scale above 100% applies. It does not to a screen that already fills the window.
    fn can_be_enlarged(&self) -> bool {
        true
    }

    /// Hands the keeper any work that is due to be saved, and with `is_leaving` all of it. The shell calls it
    /// after each frame, and also while the window is hidden. It must not wait: it returns false while there is
    /// more to hand over, and is then called again soon.
    fn save_work(&mut self, _app: &mut AppContext, _is_leaving: bool) -> bool {
        true
    }

    /// The last call before another screen is loaded or the program ends, be it by a signal, an error or a
    /// panic. The device may be lost by then. It may wait, to hand over what `save_work` has not yet.
    fn leave(&mut self, app: &mut AppContext) {
        self.save_work(app, true);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct FieldRun {
    /// As the command line names it.
    pub kernel: &'static str,
    pub steps: u32,
    /// At the normal speed.
    pub steps_per_two_ticks: u32,
    pub is_settled: bool,
}

/// What a screen draws with a pipeline of its own, such as sand in a glass case.
pub(crate) trait CustomPass {
    /// The glass case that the 2D backdrop draws a frame around.
    fn glass_case(&self) -> Option<GlassCase> {
        None
    }

    /// The field whose awake tiles the profiler's overlay marks.
    fn field(&self) -> Option<FieldOnScreen<'_>> {
        None
    }

    fn prepare(&mut self, graphics: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]);

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>);
}
