//! The window, the frame loop and the title screen.

mod compositor;
pub(crate) mod demo;
mod fade;
mod gamepads;
mod overlay;
mod pacing;
mod screens;
mod shader_watcher;
mod surface;
#[cfg(test)]
mod tests;
mod title;
mod window;

pub(crate) use window::{WindowOptions, run};
