//! Questions about the keyboard.

use egui::{Event, Key, Vec2, vec2};

use crate::ui::input::{ACTIONS, Action, Bindings};

const DIRECTIONS: [(Action, Vec2); 4] = [
    (Action::Left, vec2(-1.0, 0.0)),
    (Action::Right, vec2(1.0, 0.0)),
    (Action::Up, vec2(0.0, 1.0)),
    (Action::Down, vec2(0.0, -1.0)),
];

/// The actions whose keys are down. A tap counts until it is taken, so no tick misses one.
#[derive(Clone, Default)]
pub(crate) struct HeldKeys {
    held: [bool; ACTIONS.len()],
    tapped: [bool; ACTIONS.len()],
}

impl HeldKeys {
    pub fn read(&mut self, event: &Event, keys: &Bindings) {
        if let Some((action, pressed)) = keys.action(event) {
            self.held[action as usize] = pressed;
            self.tapped[action as usize] |= pressed;
        } else if *event == Event::WindowFocused(false) {
            *self = Self::default();
        }
    }

    /// Whether nothing steers.
    pub fn is_idle(&self) -> bool {
        DIRECTIONS.iter().all(|&(action, _)| !self.held[action as usize] && !self.tapped[action as usize])
    }

    pub fn take(&mut self, action: Action) -> bool {
        std::mem::take(&mut self.tapped[action as usize]) || self.held[action as usize]
    }

    /// Up is positive.
    pub fn take_direction(&mut self) -> Vec2 {
        DIRECTIONS
            .iter()
            .filter(|&&(action, _)| self.take(action))
            .fold(Vec2::ZERO, |sum, &(_, way)| sum + way)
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
