//! How a game looks. The view reads the game and never changes it.

mod board_pass;
mod chart;
mod effects;
pub(super) mod hud;
mod layout;
pub(super) mod markers;
pub(super) mod menus;
mod models;
mod monitor;
pub(super) mod places;
mod presenter;
mod scene_items;
pub(super) mod wording;

pub(super) use board_pass::BoardPass;
pub(super) use effects::Effects;
use egui::Color32;
pub(super) use layout::{BoardPlace, Layout};
pub(super) use presenter::Presenter;

use super::rules::Side;
use crate::ui::theme;

/// On the CRT, or in the flat view beside the board.
pub(super) struct Button {
    pub label: String,
    pub is_enabled: bool,
}

/// A side's sand, and its highlight.
fn colours(side: Side) -> (Color32, Color32) {
    match side {
        Side::Oasis => (theme::OASIS, theme::OASIS_LIGHT),
        Side::Mud => (theme::MUD, theme::MUD_LIGHT),
    }
}
