//! The window, the frame loop and the title screen.

mod compositor;
mod demo;
mod overlay;
mod pacing;
mod surface;
mod title;
mod window;

pub(crate) use demo::{DemoGame, demonstrate};
pub(crate) use window::{WindowOptions, run};
