//! Reads keys from a frame's events.

use egui::{Event, Key, Modifiers, Vec2, vec2};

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

    /// Whether no direction key is down.
    pub fn is_idle(&self) -> bool {
        DIRECTIONS.iter().all(|&(action, _)| !self.held[action as usize] && !self.tapped[action as usize])
    }

    pub fn take(&mut self, action: Action) -> bool {
        std::mem::take(&mut self.tapped[action as usize]) || self.held[action as usize]
    }

    /// The sum of the direction keys. Up is positive.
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

/// The key of a press, for matching letter shortcuts on any layout: the letter that the key types if that is
/// a Latin one, and otherwise the key in that place on a US keyboard.
pub(crate) fn shortcut(event: &Event) -> Option<(Key, Modifiers)> {
    let &Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else { return None };
    let is_letter = matches!(key.name().as_bytes(), [b'A'..=b'Z']);
    Some((physical_key.filter(|_| !is_letter).unwrap_or(key), modifiers))
}

#[test]
fn shortcuts_go_by_latin_letters_and_otherwise_by_place() {
    let meant = |(key, place)| {
        let modifiers = Modifiers::COMMAND;
        shortcut(&Event::Key { key, physical_key: Some(place), pressed: true, repeat: false, modifiers })
    };
    // AZERTY's Z and 4, and the key in W's place on a Hebrew keyboard.
    let presses = [(Key::Z, Key::W), (Key::Quote, Key::Num4), (Key::Quote, Key::W)];
    assert_eq!(presses.map(|press| meant(press).unwrap().0), [Key::Z, Key::Num4, Key::W]);
}
