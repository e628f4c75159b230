//! The window, the frame loop and the title screen.
//!
//! In a browser, the files of `browser/` stand in for those of the same name.

mod clipboard;
mod compositor;
mod crash;
pub(crate) mod demo;
mod devices;
#[cfg_attr(target_family = "wasm", path = "browser/event_loop.rs")]
mod event_loop;
mod fade;
mod fence;
mod gamepads;
mod leaving;
mod links;
mod notices;
mod overlay;
mod pacing;
mod placement;
mod saving;
mod screens;
#[cfg_attr(target_family = "wasm", path = "browser/shader_watcher.rs")]
mod shader_watcher;
mod start;
#[cfg_attr(target_family = "wasm", path = "browser/surface.rs")]
mod surface;
#[cfg(test)]
mod tests;
mod title;
mod touch;
mod window;

pub(crate) use event_loop::run;
pub(crate) use window::WindowOptions;
