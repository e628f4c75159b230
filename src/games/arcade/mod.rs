//! What the action games share: their menus, controls, records and sky.

mod controls;
pub(crate) mod hud;
mod screen;
#[cfg(test)]
pub(crate) mod test_harness;

pub(crate) use controls::Controls;
pub(crate) use screen::ArcadeScreen;

use crate::app::menus::Rules;
use crate::app::screen::{CustomPass, Frame};
use crate::app::user_data::Progress;
use crate::base::error::Result;
use crate::render::{Graphics, RenderScene};
use crate::sky::{Presets, Sky, SunClock};
use crate::ui::{Page, Row};

/// A real-time game. [`ArcadeScreen`] wraps it with an opening menu, a pause menu and a result page.
pub(crate) trait Game: Sized + 'static {
    /// Where a run starts, such as a stage or a wave.
    type Start: Copy + 'static;
    /// The id of the message with the game's name. `<NAME>-about` describes the game.
    const NAME: &'static str;
    const RULES: Rules;
    const CAPTURES_CURSOR: bool;

    fn new(graphics: &Graphics, start: Self::Start, seed: u32) -> Result<Self>;

    /// The rows of the opening menu that start a run.
    fn starts(progress: &Progress) -> Vec<Row<Self::Start>>;

    /// Runs the frame's ticks.
    fn play(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> Result<()>;

    /// Paints the 2D parts and returns the 3D scene, interpolated by `fraction` between the last two ticks.
    fn show(&mut self, frame: &Frame<'_>, fraction: f32, has_hud: bool) -> RenderScene;

    /// The result page, once the run is over. `progress` holds no more of this run than [`Self::record`] has
    /// put there on the way.
    fn ending(&self, progress: &Progress) -> Option<Ending<Self::Start>>;

    /// Records the run's result so far in `progress`.
    fn record(&self, progress: &mut Progress);

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        None
    }

    /// Rebuilds the game's GPU resources after a lost device.
    fn renew(&mut self, _graphics: &Graphics) -> Result<()> {
        Ok(())
    }
}

pub(crate) struct Ending<Start> {
    pub page: Page,
    pub rows: Vec<Row<Start>>,
}

/// The sky on the first day, `seconds` after sunrise at time scale 1.
pub(crate) fn sky_after(seconds: f32, presets: &Presets) -> Sky {
    let mut sun = SunClock::default();
    sun.run_to(seconds.into(), 1.0);
    Sky::at(&sun, presets)
}
