//! The sandbox: a field of any size to draw in, watch and save.

mod camera;
mod controls;
mod scene_dialog;
mod screen;
mod spare;
#[cfg(test)]
mod tests;
mod toolbar;
mod world;

use std::path::PathBuf;

use super::{Entry, Launch};
use crate::error::Result;
use crate::home::Home;
use crate::render::Graphics;
use crate::sand::{Pixel, Source};
use crate::screen::Screen;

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

fn open(graphics: &Graphics, _: &mut Home, launch: &Launch) -> Result<Box<dyn Screen>> {
    Ok(Box::new(screen::SandboxScreen::new(graphics, launch)?))
}
