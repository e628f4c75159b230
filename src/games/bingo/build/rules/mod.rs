//! The rules of build puzzles. They know nothing of windows, drawing, files or clocks.

pub(crate) mod chapters;
mod drawing;
mod file;
mod goal;
pub(crate) mod grid;
mod materials;
mod players;
mod puzzle;
mod run;
mod scene_text;
#[cfg(test)]
mod tests;

pub(crate) use drawing::{Drawing, KeptDrawing, Layer, Mark};
pub(crate) use goal::{Goal, GoalKind, Standing};
pub(crate) use grid::CellSet;
pub(crate) use materials::{is_loose, is_usable};
pub(crate) use players::Player;
pub(crate) use puzzle::{Puzzle, Supply};
pub(crate) use run::{Ending, Run, STEPS_PER_SECOND};
