//! The story that the arm and the CRT tell between stages.

mod portraits;
mod scenes;
mod screen;

pub(super) use scenes::{SCENES, Scene};
pub(super) use screen::StoryScreen;
