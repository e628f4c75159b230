//! The window, the frame loop and the title screen.

mod clipboard;
mod compositor;
mod crash;
pub(crate) mod demo;
mod devices;
mod event_loop;
mod fade;
mod fence;
mod gamepads;
mod leaving;
mod notices;
mod overlay;
mod pacing;
mod placement;
mod screens;
mod shader_watcher;
mod start;
mod surface;
#[cfg(test)]
mod tests;
mod title;
mod window;

pub(crate) use event_loop::run;
pub(crate) use window::WindowOptions;
