//! The sandbox's scenes and stamps, which are drawings in `assets/`. docs/gallery.md gives the format.

mod drawing;
mod paint;
mod reader;
mod shape;
mod statement;

pub(crate) use self::drawing::Drawing;
use super::cell::Cell;
use super::field::MaterialField;
use crate::base::error::Result;

macro_rules! drawings {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../../assets/", $folder, "/", $name, ".scene")))),*]
    };
}

/// The name and the text of each, in the order of the gallery.
pub(super) const SCENES: &[(&str, &str)] = drawings!("scenes":
    "volcano", "dam", "fountain", "fireworks", "laboratory", "forest", "garden", "glacier", "hourglass", "mosaic", "storm", "pond", "kitchen", "foundry", "computer", "portals",
);

pub(super) const STAMPS: &[(&str, &str)] = drawings!("stamps":
    "pine", "oak", "house", "bowl", "bomb", "cloud", "torch", "fountain", "cannon", "mortar", "kettle", "tank", "lift", "blinker", "clock", "not", "or", "and", "latch",
);

impl Drawing {
    /// `name` is for messages. The drawing may place the built-in stamps.
    pub fn parse(name: impl std::fmt::Display, text: &str) -> Result<Self> {
        reader::read(&name.to_string(), text, STAMPS)
    }
}

pub(crate) fn stamp_names() -> impl Iterator<Item = &'static str> {
    STAMPS.iter().map(|&(name, _)| name)
}

/// Stamp number `index` of [`stamp_names`], cropped to what is drawn.
pub(crate) fn stamp(index: usize) -> Result<MaterialField> {
    let (name, text) = STAMPS[index];
    let drawing = Drawing::parse(name, text)?;
    let field = drawing.build(drawing.size(), 1)?;
    let drawn: Vec<_> = field.area().points().filter(|&(x, y)| field.get(x, y) != Cell::EMPTY).collect();
    let (left, bottom) =
        drawn.iter().fold((u32::MAX, u32::MAX), |low, at| (low.0.min(at.0), low.1.min(at.1)));
    let (right, top) = drawn.iter().fold((0, 0), |high, at| (high.0.max(at.0), high.1.max(at.1)));
    MaterialField::from_fn(right + 1 - left, top + 1 - bottom, |x, y| field.get(left + x, bottom + y))
}
