//! Build puzzles: draw with a few materials, press Run, and watch the physics reach the goals or miss them.

mod editor;
mod files;
pub(crate) mod picture;
mod play;
pub(crate) mod rules;
pub(crate) mod text;
mod view;

pub(super) use editor::{Editor, Papers};
pub(super) use play::BuildScreen;
pub(crate) use rules::Puzzle;
