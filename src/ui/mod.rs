//! The look and the controls that all screens share, painted through egui.

mod button;
mod confirmation;
#[cfg(test)]
pub(crate) mod dropped_file;
pub(crate) mod fields;
pub(crate) mod file_dialog;
pub(crate) mod form;
pub(crate) mod i18n;
pub(crate) mod input;
mod keys;
mod menu;
mod page;
pub(crate) mod paint;
pub(crate) mod scroll;
pub(crate) mod sounds;
mod system_fonts;
pub(crate) mod theme;

pub(crate) use button::{button, button_face, name, sense};
pub(crate) use confirmation::Confirmation;
use egui::{Vec2, vec2};
pub(crate) use keys::{HeldKeys, lost_focus, pressed, shortcut};
pub(crate) use menu::{Menu, Row, StepDirection};
pub(crate) use page::Page;

/// Screens are laid out in points. At a UI scale of 100% a window holds at least one of these two sizes.
pub(crate) const WIDE: Vec2 = vec2(1220.0, 720.0);
pub(crate) const TALL: Vec2 = vec2(680.0, 1040.0);

/// The screen pixels per point. They follow the window's size alone, so the desktop's own scale factor
/// changes nothing.
pub(crate) fn pixels_per_point(size: [u32; 2]) -> f32 {
    let size = vec2(size[0] as f32, size[1] as f32);
    (size / WIDE).min_elem().max((size / TALL).min_elem()).max(0.1)
}

pub(crate) fn is_wide(screen: egui::Rect) -> bool {
    screen.aspect_ratio() >= 1.17
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
