//! The drawing tools and the undo that the sandbox and the editor share.

mod flood_fill;
mod history;
mod reading;
mod shade;
mod tools;

pub(crate) use history::History;
pub(crate) use reading::Reading;
pub(crate) use shade::Shade;
pub(crate) use tools::{Canvas, Tool, Toolbox, stamp_corners};
