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

mod arcade;
mod bench;
mod cli;
mod clock;
mod colour;
mod console;
mod desert;
mod error;
mod figures;
mod games;
mod gpu;
mod home;
mod input;
mod pages;
mod profile;
mod render;
mod sand;
mod screen;
mod shell;
mod sky;
mod sound;
mod store;
mod table;
mod ui;
mod words;

pub use cli::run_program;
pub use error::Error;
pub use sand::{Field, GpuSand, Pixel, Scene};
