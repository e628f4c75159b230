//! Sand Bingo, and the falling sand that it runs on.
//!
//! [`Field::step`] is the rule, one grain at a time. [`GpuSand`] gives exactly the same sand on a
//! wgpu device, and far faster.
//!
//! ```
//! let mut field = "tower:60x40".parse::<sand_bingo::Scene>()?.build(1)?;
//! let moving_steps = (0..).take_while(|&step| field.step(1, step)).count();
//! assert!(moving_steps > 10);
//! # Ok::<(), sand_bingo::Error>(())
//! ```

#![warn(missing_docs)]
// The engine has internals that only the game uses.
#![cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]

#[cfg(feature = "game")]
mod app;
mod base;
#[cfg(feature = "game")]
mod bench;
#[cfg(feature = "game")]
mod cli;
#[cfg(feature = "game")]
mod games;
mod gpu;
#[cfg(feature = "game")]
mod render;
mod sand;
#[cfg(feature = "game")]
mod shell;
#[cfg(feature = "game")]
mod sky;
#[cfg(feature = "game")]
mod ui;
#[cfg(feature = "game")]
mod world;

pub use base::error::Error;
#[cfg(feature = "game")]
pub use cli::run_program;
pub use sand::{Field, GpuSand, Pixel, Scene};
pub use wgpu;
