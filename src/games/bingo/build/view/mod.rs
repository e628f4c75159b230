//! What the screen and the editor of build puzzles share.

mod buttons;
mod glass;
pub(super) mod overlay;
mod pointer;

pub(super) use buttons::{Buttons, Rows, columns};
pub(super) use glass::{Glass, Placement};
pub(super) use pointer::{Gesture, Pointer};
