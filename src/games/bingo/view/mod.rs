//! How a game looks. The view reads the game and never changes it.

mod chart;
pub(super) mod hud;
mod layout;
pub(super) mod markers;
pub(super) mod menus;
mod models;
mod monitor;
mod presenter;
pub(super) mod previews;
mod scene_items;
pub(super) mod stars;
pub(super) mod text;

pub(super) use layout::Layout;
pub(super) use presenter::Presenter;

use super::table::{BoardRect, Effects, colours, places};

/// A button on the CRT, or beside the board in the flat view.
pub(super) struct Button {
    pub label: String,
    pub is_enabled: bool,
}
