//! Gamepads stand in for the arrows, Enter and Esc, so every menu works with one.

use std::collections::BTreeMap;

use egui::{Event, Key, Vec2};
use gilrs::{Axis, Button};

pub(super) use crate::platform::gamepads::{GamepadEvent, listen};
use crate::ui::input::{Action, GamepadInput};

const DEAD_ZONE: f32 = 0.18;
/// A stick presses an arrow beyond the first tilt, and releases it within the second.
const PRESS_TILT: f32 = 0.6;
const RELEASE_TILT: f32 = 0.4;

/// The state of one gamepad.
#[derive(Default)]
struct Gamepad {
    left_stick: Vec2,
    right_stick: Vec2,
    buttons: Vec<Button>,
    /// The arrow that the left stick is pressing, along x and along y.
    arrows: [Option<Key>; 2],
}

impl Gamepad {
    fn tilt_left_stick(&mut self, axis: usize, value: f32) {
        self.left_stick[axis] = value;
        let arrow = [[Key::ArrowLeft, Key::ArrowRight], [Key::ArrowDown, Key::ArrowUp]][axis]
            [usize::from(value > 0.0)];
        let threshold = if self.arrows[axis] == Some(arrow) { RELEASE_TILT } else { PRESS_TILT };
        self.arrows[axis] = (value.abs() > threshold).then_some(arrow);
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        self.buttons.iter().filter_map(|&button| key_of(button)).chain(self.arrows.into_iter().flatten())
    }
}

fn key_of(button: Button) -> Option<Key> {
    Some(match button {
        Button::DPadUp => Key::ArrowUp,
        Button::DPadDown => Key::ArrowDown,
        Button::DPadLeft => Key::ArrowLeft,
        Button::DPadRight => Key::ArrowRight,
        Button::South | Button::RightTrigger2 => Key::Enter,
        Button::East | Button::Start => Key::Escape,
        _ => return None,
    })
}

fn actions_of(button: Button) -> &'static [Action] {
    match button {
        Button::North => &[Action::Hint],
        Button::West => &[Action::Undo, Action::Teleport, Action::Missiles],
        Button::LeftTrigger2 => &[Action::Teleport, Action::Missiles],
        Button::RightTrigger => &[Action::Skip],
        Button::LeftTrigger => &[Action::View],
        Button::Select => &[Action::Mute],
        _ => &[],
    }
}

/// All gamepads together. A key or an action is held while any of them holds it.
#[derive(Default)]
pub(super) struct Gamepads {
    by_id: BTreeMap<usize, Gamepad>,
    held_keys: Vec<Key>,
    /// The key events and the pressed actions since the last frame.
    key_events: Vec<Event>,
    pressed: Vec<Action>,
}

impl Gamepads {
    pub fn on_event(&mut self, id: usize, event: GamepadEvent) {
        let gamepad = self.by_id.entry(id).or_default();
        match event {
            GamepadEvent::Button(button, is_down) => {
                gamepad.buttons.retain(|&held| held != button);
                if is_down {
                    gamepad.buttons.push(button);
                    self.pressed.extend(actions_of(button));
                }
            }
            GamepadEvent::Axis(Axis::LeftStickX, value) => gamepad.tilt_left_stick(0, value),
            GamepadEvent::Axis(Axis::LeftStickY, value) => gamepad.tilt_left_stick(1, value),
            GamepadEvent::Axis(Axis::RightStickX, value) => gamepad.right_stick.x = value,
            GamepadEvent::Axis(Axis::RightStickY, value) => gamepad.right_stick.y = value,
            GamepadEvent::Axis(..) => {}
            GamepadEvent::Disconnected => drop(self.by_id.remove(&id)),
        }
        self.update_keys();
    }

    pub fn release_all(&mut self) {
        self.by_id.clear();
        self.update_keys();
    }

    fn update_keys(&mut self) {
        let mut keys: Vec<Key> = self.by_id.values().flat_map(Gamepad::keys).collect();
        keys.sort_unstable();
        keys.dedup();
        for (from, to, pressed) in [(&self.held_keys, &keys, false), (&keys, &self.held_keys, true)] {
            self.key_events.extend(from.iter().filter(|key| !to.contains(key)).map(|&key| Event::Key {
                key,
                physical_key: Some(key),
                pressed,
                repeat: false,
                modifiers: Default::default(),
            }));
        }
        self.held_keys = keys;
    }

    /// Adds the key events to a frame's `events`, and returns the rest of the input.
    pub fn take_frame(&mut self, events: &mut Vec<Event>) -> GamepadInput {
        events.append(&mut self.key_events);
        let furthest = |stick: fn(&Gamepad) -> Vec2| {
            let tilts = self.by_id.values().map(stick).filter(|tilt| tilt.length() > DEAD_ZONE);
            tilts.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
        };
        let buttons = self.by_id.values().flat_map(|gamepad| &gamepad.buttons);
        GamepadInput {
            stick: furthest(|gamepad| gamepad.left_stick),
            look: furthest(|gamepad| gamepad.right_stick),
            held: buttons.flat_map(|&button| actions_of(button)).copied().collect(),
            pressed: std::mem::take(&mut self.pressed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(
        gamepads: &mut Gamepads,
        id: usize,
        events: &[GamepadEvent],
    ) -> (Vec<(Key, bool)>, GamepadInput) {
        events.iter().for_each(|&event| gamepads.on_event(id, event));
        let mut events = Vec::new();
        let pad = gamepads.take_frame(&mut events);
        let key = |event| {
            if let Event::Key { key, pressed, .. } = event { (key, pressed) } else { panic!("{event:?}") }
        };
        (events.into_iter().map(key).collect(), pad)
    }

    fn tilt(value: f32) -> GamepadEvent {
        GamepadEvent::Axis(Axis::LeftStickY, value)
    }

    fn press(button: Button) -> GamepadEvent {
        GamepadEvent::Button(button, true)
    }

    #[test]
    fn a_stick_presses_an_arrow_once_and_an_unplugged_gamepad_releases_everything() {
        let gamepads = &mut Gamepads::default();
        let (keys, pad) = frame(gamepads, 0, &[tilt(0.1), press(Button::North)]);
        assert_eq!((keys, pad.stick.y, pad.pressed), (vec![], 0.0, vec![Action::Hint]));
        let (keys, pad) = frame(gamepads, 0, &[tilt(0.7), tilt(0.5), tilt(0.9)]);
        assert_eq!((keys, pad.stick.y, pad.pressed), (vec![(Key::ArrowUp, true)], 0.9, vec![]));
        let (keys, _) = frame(gamepads, 0, &[tilt(0.3), press(Button::South)]);
        assert_eq!(keys, [(Key::ArrowUp, false), (Key::Enter, true)]);
        assert_eq!(
            frame(gamepads, 0, &[GamepadEvent::Disconnected]),
            (vec![(Key::Enter, false)], GamepadInput::default())
        );
    }

    #[test]
    fn one_gamepad_never_releases_what_another_holds() {
        let (gamepads, holding) =
            (&mut Gamepads::default(), [tilt(0.9), press(Button::South), press(Button::North)]);
        let (_, alone) = frame(gamepads, 0, &holding);
        let alone = (vec![], GamepadInput { pressed: vec![], ..alone });
        assert_eq!(frame(gamepads, 1, &holding).0, []);
        let releases = [Button::South, Button::North].map(|button| GamepadEvent::Button(button, false));
        assert_eq!(frame(gamepads, 1, &[tilt(0.05), releases[0], releases[1]]), alone);
        assert_eq!(frame(gamepads, 1, &[GamepadEvent::Disconnected]), alone);
    }
}
