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

/// A game that runs without a break from its start to its ending. A [`ArcadeScreen`] makes a screen of it.
pub(crate) trait Game: Sized + 'static {
    /// Where a run begins.
    type Start: Copy + 'static;
    /// Its message, which has an `-about`.
    const NAME: &'static str;
    const RULES: Rules;
    const CAPTURES_CURSOR: bool;

    fn new(graphics: &Graphics, start: Self::Start, seed: u32) -> Result<Self>;

    /// For its opening menu.
    fn starts(progress: &Progress) -> Vec<Row<Self::Start>>;

    /// Runs the frame's ticks.
    fn play(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> Result<()>;

    /// Paints all that is flat and returns the rest, `share` of the way from the last tick but one to the last.
    fn show(&mut self, frame: &Frame<'_>, share: f32, has_hud: bool) -> RenderScene;

    /// Once the run is over, its result beside the `progress` from before it.
    fn ending(&self, progress: &Progress) -> Option<Ending<Self::Start>>;

    /// Adds whatever the run has earned so far.
    fn record(&self, progress: &mut Progress);

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        None
    }

    /// Makes again what lived on a lost device.
    fn renew(&mut self, _graphics: &Graphics) -> Result<()> {
        Ok(())
    }
}

pub(crate) struct Ending<Start> {
    pub page: Page,
    pub rows: Vec<Row<Start>>,
}

/// The first day's sky, `seconds` after sunrise at time scale 1.
pub(crate) fn sky_after(seconds: f32, presets: &Presets) -> Sky {
    let mut sun = SunClock::default();
    sun.run_to(seconds.into(), 1.0);
    Sky::at(&sun, presets)
}
