//! Gamepads, through gilrs. They stand in for the arrows, Enter and Esc, so every menu works with one.

use egui::{Event, Key, Vec2};
use gilrs::{Axis, Button, EventType, Gilrs};

use crate::ui::input::{Action, Pad};

const DEAD_ZONE: f32 = 0.18;
/// A stick presses an arrow beyond the first, and lets go within the second.
const TILT: [f32; 2] = [0.6, 0.4];

/// What a gamepad did, without the codes that only a real one has.
#[derive(Clone, Copy, Debug)]
pub(super) enum Signal {
    Button(Button, bool),
    Axis(Axis, f32),
    Gone,
}

/// Listens on a thread of its own, until `send` fails. Without gamepad support it does nothing.
pub(super) fn listen(send: impl Fn(Signal) -> bool + Send + 'static) {
    let work = move || {
        let Ok(mut gilrs) = Gilrs::new() else { return };
        loop {
            let signal = match gilrs.next_event_blocking(None).map(|event| event.event) {
                Some(EventType::ButtonPressed(button, _)) => Signal::Button(button, true),
                Some(EventType::ButtonReleased(button, _)) => Signal::Button(button, false),
                Some(EventType::AxisChanged(axis, value, _)) => Signal::Axis(axis, value),
                Some(EventType::Disconnected) => Signal::Gone,
                Some(_) => continue,
                // A backend that cannot block must not spin.
                None => {
                    std::thread::sleep(std::time::Duration::from_millis(4));
                    continue;
                }
            };
            if !send(signal) {
                return;
            }
        }
    };
    let _ = std::thread::Builder::new().name("gamepads".into()).spawn(work);
}

#[derive(Default)]
pub(super) struct Gamepads {
    stick: Vec2,
    look: Vec2,
    held: Vec<Key>,
    held_actions: Vec<Action>,
    events: Vec<Event>,
    pressed: Vec<Action>,
}

impl Gamepads {
    pub fn take_signal(&mut self, signal: Signal) {
        match signal {
            Signal::Button(button, is_down) => self.press(button, is_down),
            Signal::Axis(axis @ (Axis::LeftStickX | Axis::LeftStickY), value) => {
                let is_upright = axis == Axis::LeftStickY;
                let before = std::mem::replace(&mut self.stick[usize::from(is_upright)], value);
                let keys = if is_upright {
                    [Key::ArrowDown, Key::ArrowUp]
                } else {
                    [Key::ArrowLeft, Key::ArrowRight]
                };
                for (key, way) in keys.into_iter().zip([-1.0, 1.0]) {
                    if value * way > TILT[0] || (value * way < TILT[1] && before * way >= TILT[1]) {
                        self.set(key, value * way > TILT[0]);
                    }
                }
            }
            Signal::Axis(Axis::RightStickX, value) => self.look.x = value,
            Signal::Axis(Axis::RightStickY, value) => self.look.y = value,
            Signal::Axis(..) => {}
            Signal::Gone => {
                (self.stick, self.look) = Default::default();
                self.held_actions.clear();
                self.held.clone().into_iter().for_each(|key| self.set(key, false));
            }
        }
    }

    fn press(&mut self, button: Button, is_down: bool) {
        let actions: &[Action] = match button {
            Button::DPadUp => return self.set(Key::ArrowUp, is_down),
            Button::DPadDown => return self.set(Key::ArrowDown, is_down),
            Button::DPadLeft => return self.set(Key::ArrowLeft, is_down),
            Button::DPadRight => return self.set(Key::ArrowRight, is_down),
            Button::South | Button::RightTrigger2 => return self.set(Key::Enter, is_down),
            Button::East | Button::Start => return self.set(Key::Escape, is_down),
            Button::North => &[Action::Hint],
            Button::West => &[Action::Undo, Action::Teleport, Action::Missiles],
            Button::LeftTrigger2 => &[Action::Teleport, Action::Missiles],
            Button::RightTrigger => &[Action::Skip],
            Button::LeftTrigger => &[Action::View],
            Button::Select => &[Action::Mute],
            _ => return,
        };
        self.held_actions.retain(|action| !actions.contains(action));
        if is_down {
            self.pressed.extend(actions);
            self.held_actions.extend(actions);
        }
    }

    fn set(&mut self, key: Key, pressed: bool) {
        if self.held.contains(&key) != pressed {
            self.held.retain(|&held| held != key);
            self.held.extend(pressed.then_some(key));
            self.events.push(Event::Key {
                key,
                physical_key: Some(key),
                pressed,
                repeat: false,
                modifiers: Default::default(),
            });
        }
    }

    /// Adds its keys to a frame's `events`, and returns the rest.
    pub fn take_frame(&mut self, events: &mut Vec<Event>) -> Pad {
        events.append(&mut self.events);
        let [stick, look] =
            [self.stick, self.look].map(|tilt| if tilt.length() > DEAD_ZONE { tilt } else { Vec2::ZERO });
        Pad { stick, look, held: self.held_actions.clone(), pressed: std::mem::take(&mut self.pressed) }
    }
}

#[test]
fn a_stick_presses_an_arrow_once_and_an_unplugged_gamepad_lets_go_of_everything() {
    let mut gamepads = Gamepads::default();
    let mut frame = |signals: &[Signal]| {
        signals.iter().for_each(|&signal| gamepads.take_signal(signal));
        let mut events = Vec::new();
        let pad = gamepads.take_frame(&mut events);
        let key = |event| {
            if let Event::Key { key, pressed, .. } = event { (key, pressed) } else { panic!("{event:?}") }
        };
        (events.into_iter().map(key).collect::<Vec<_>>(), pad.stick.y, pad.pressed)
    };
    let tilt = |value| Signal::Axis(Axis::LeftStickY, value);
    assert_eq!(frame(&[tilt(0.1), Signal::Button(Button::North, true)]), (vec![], 0.0, vec![Action::Hint]));
    assert_eq!(frame(&[tilt(0.7), tilt(0.5), tilt(0.9)]), (vec![(Key::ArrowUp, true)], 0.9, vec![]));
    assert_eq!(
        frame(&[tilt(0.3), Signal::Button(Button::South, true)]).0,
        [(Key::ArrowUp, false), (Key::Enter, true)]
    );
    assert_eq!(frame(&[Signal::Gone]), (vec![(Key::Enter, false)], 0.0, vec![]));
}
