//! The drawing tools and the undo that the sandbox and the editor share.

mod area_paint;
mod flood_fill;
mod forces;
mod history;
mod reading;
mod shade;
mod stamp;
mod tool;
mod tools;

pub(crate) use forces::Force;
pub(crate) use history::History;
pub(crate) use reading::Reading;
pub(crate) use shade::Shade;
pub(crate) use stamp::{Transform, stamp_corners};
pub(crate) use tool::Tool;
pub(crate) use tools::{Canvas, Toolbox};
