//! Sisyphus.

use super::{Entry, Launch};
use crate::error::{Error, Result};
use crate::home::Home;
use crate::render::Graphics;
use crate::screen::Screen;

pub(super) const ENTRY: Entry = Entry { name: "sisyphus", label: "sisyphus", open, measure: None };

fn open(_: &Graphics, _: &mut Home, _: &Launch) -> Result<Box<dyn Screen>> {
    Err(Error::new("Sisyphus is not built yet"))
}
