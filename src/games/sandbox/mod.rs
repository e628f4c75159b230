//! The sandbox: a field of any size to draw in, watch and save.

mod camera;
mod controls;
mod recovery_copy;
mod scene_dialog;
mod screen;
mod simulation;
#[cfg(test)]
mod tests;
mod toolbar;

use std::path::PathBuf;

use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::base::error::Result;
use crate::render::Graphics;
use crate::sand::{Pixel, Source};

/// What a button, a key or a dialog asks for.
#[derive(Clone, Debug)]
enum Action {
    Brush(Pixel),
    /// These two go up or down their scale by so many places.
    BrushSize(isize),
    Speed(isize),
    Pause,
    Step,
    SwitchSchedule,
    Undo,
    Fit,
    AskForScene,
    AskToOpen,
    AskToSave,
    AskToLeave,
    Load(Source),
    Save(PathBuf),
    CloseDialog,
    Leave,
}

pub(super) const ENTRY: Entry = Entry { name: "sandbox", label: "sandbox", open, measure: None };

fn open(graphics: &Graphics, _: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    Ok(Box::new(screen::SandboxScreen::new(graphics, launch)?))
}
