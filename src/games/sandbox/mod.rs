//! The sandbox: a field of sand, water, fire and the other materials to draw in, watch and save.

mod action;
mod autosave;
mod buttons;
mod camera;
mod capture;
mod card;
mod catalogue;
mod colour_picker;
mod controls;
mod discoveries;
mod facts;
mod folder;
mod grip;
mod icons;
mod journal;
mod keys;
mod legend;
mod name_dialog;
mod names;
mod packs;
mod palette;
mod panel;
mod picture_dialog;
mod probe;
mod scene_dialog;
mod screen;
pub(super) mod shaders;
mod shelf;
mod simulation;
mod status;
#[cfg(test)]
mod tests;
mod thumbnails;
mod timeline;
mod toolbar;
mod workshop;
mod world;

use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::base::error::Result;
use crate::render::Graphics;

pub(super) const ENTRY: Entry = Entry { name: "sandbox", label: "sandbox", open, measure: None };

fn open(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    Ok(Box::new(screen::SandboxScreen::new(graphics, app, launch)?))
}
