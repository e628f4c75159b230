//! The look and the controls that all screens share, painted through egui.

pub(crate) mod fields;
mod keys;
mod menu;
pub(crate) mod paint;
pub(crate) mod theme;

use egui::{Vec2, vec2};
pub(crate) use keys::{DirectionKeys, lost_focus, pressed};
pub(crate) use menu::{Menu, button, button_face, sense};

/// Screens are laid out in points, for one of these two sizes. A window always holds at least one.
pub(crate) const WIDE: Vec2 = vec2(1220.0, 720.0);
pub(crate) const TALL: Vec2 = vec2(680.0, 1040.0);

/// Screen pixels to a point. It follows the window's size alone, so the desktop's own scale factor
/// changes nothing.
pub(crate) fn pixels_per_point(size: [u32; 2]) -> f32 {
    let size = vec2(size[0] as f32, size[1] as f32);
    (size / WIDE).min_elem().max((size / TALL).min_elem()).max(0.1)
}

pub(crate) fn is_wide(screen: egui::Rect) -> bool {
    screen.width() >= WIDE.x - 1.0
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
