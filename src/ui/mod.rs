//! The look and the controls that all screens share, painted through egui.

mod menu;
pub(crate) mod paint;
pub(crate) mod theme;

use egui::{Event, Key, Vec2, vec2};
pub(crate) use menu::{Menu, button, button_face};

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

/// Whether one of `keys` went down in this frame. Auto-repeat does not count.
pub(crate) fn pressed(ui: &egui::Ui, keys: &[Key]) -> bool {
    ui.input(|input| {
        input.events.iter().any(|event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if keys.contains(key)))
    })
}

pub(crate) fn lost_focus(ui: &egui::Ui) -> bool {
    ui.input(|input| input.events.contains(&Event::WindowFocused(false)))
}
