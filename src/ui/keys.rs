//! Questions about the keyboard.

use std::collections::HashSet;

use egui::{Event, Key, Vec2, vec2};

const DIRECTIONS: [([Key; 2], Vec2); 4] = [
    ([Key::ArrowLeft, Key::A], vec2(-1.0, 0.0)),
    ([Key::ArrowRight, Key::D], vec2(1.0, 0.0)),
    ([Key::ArrowUp, Key::W], vec2(0.0, 1.0)),
    ([Key::ArrowDown, Key::S], vec2(0.0, -1.0)),
];

/// The arrows and WASD, by their place on the keyboard, whatever letters it has there.
#[derive(Default)]
pub(crate) struct DirectionKeys {
    held: HashSet<Key>,
    /// Pressed since the last `take_direction`, even if already released.
    tapped: HashSet<Key>,
}

impl DirectionKeys {
    pub fn read(&mut self, event: &Event) {
        let &Event::Key { key, physical_key, pressed, modifiers, .. } = event else { return };
        let key = physical_key.unwrap_or(key);
        if !pressed {
            self.held.remove(&key);
        } else if !modifiers.command && DIRECTIONS.iter().any(|(keys, _)| keys.contains(&key)) {
            self.held.insert(key);
            self.tapped.insert(key);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.held.is_empty() && self.tapped.is_empty()
    }

    /// Up is positive.
    pub fn take_direction(&mut self) -> Vec2 {
        let tapped = std::mem::take(&mut self.tapped);
        let is_down = |key: &Key| self.held.contains(key) || tapped.contains(key);
        DIRECTIONS
            .iter()
            .filter(|(keys, _)| keys.iter().any(is_down))
            .fold(Vec2::ZERO, |sum, (_, direction)| sum + *direction)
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
