//! Questions about the keyboard.

use egui::{Event, Key, Vec2, vec2};

use crate::input::{Action, Bindings};

const DIRECTIONS: [(Action, Vec2); 4] = [
    (Action::Left, vec2(-1.0, 0.0)),
    (Action::Right, vec2(1.0, 0.0)),
    (Action::Up, vec2(0.0, 1.0)),
    (Action::Down, vec2(0.0, -1.0)),
];

/// The keys that steer, in the order of [`DIRECTIONS`].
#[derive(Default)]
pub(crate) struct DirectionKeys {
    held: [bool; 4],
    /// Pressed since the last `take_direction`, even if already released.
    tapped: [bool; 4],
}

impl DirectionKeys {
    pub fn read(&mut self, event: &Event, keys: &Bindings) {
        let Some((action, pressed)) = keys.action(event) else { return };
        if let Some(index) = DIRECTIONS.iter().position(|&(direction, _)| direction == action) {
            self.held[index] = pressed;
            self.tapped[index] |= pressed;
        }
    }

    pub fn is_idle(&self) -> bool {
        !self.held.contains(&true) && !self.tapped.contains(&true)
    }

    /// Up is positive.
    pub fn take_direction(&mut self) -> Vec2 {
        let tapped = std::mem::take(&mut self.tapped);
        (0..4).filter(|&index| self.held[index] || tapped[index]).fold(Vec2::ZERO, |sum, index| sum + DIRECTIONS[index].1)
    }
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
