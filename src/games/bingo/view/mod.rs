//! How a game looks. The view reads the game and never changes it.

mod board_pass;
mod effects;
pub(super) mod hud;
mod layout;
pub(super) mod markers;
pub(super) mod menus;

pub(super) use board_pass::BoardPass;
pub(super) use effects::Effects;
use egui::{Color32, Painter, Pos2, Rect, vec2};
pub(crate) use layout::BoardPlace;
pub(super) use layout::Layout;

use super::rules::{Bot, Side};
use crate::ui::{paint, theme};

/// A side's sand, and its highlight.
fn colours(side: Side) -> (Color32, Color32) {
    match side {
        Side::Oasis => (theme::OASIS, theme::OASIS_LIGHT),
        Side::Mud => (theme::MUD, theme::MUD_LIGHT),
    }
}

fn bot_title(bot: Bot) -> String {
    crate::ui::capitalised(bot.name)
}

fn signed(score: i64) -> String {
    if score == 0 { "0".to_owned() } else { format!("{score:+}") }
}

/// The blocks that a bot drops, standing on `foot`, at `scale` points to a grain.
fn paint_blocks(painter: &Painter, foot: Pos2, bot: Bot, scale: f32) {
    let size = vec2(20.0, bot.block_height as f32) * scale;
    for index in 0..bot.blocks {
        let across = (index as f32 - (bot.blocks - 1) as f32 / 2.0) * size.x * 1.25;
        let block = Rect::from_center_size(foot + vec2(across, -size.y / 2.0), size);
        painter.rect_filled(block, 2.0, theme::MUD);
        paint::speckle(painter, block, theme::MUD_LIGHT);
        painter.rect_filled(block.with_max_y(block.top() + 3.0), 2.0, theme::MUD_LIGHT);
    }
}
