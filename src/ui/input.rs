//! The games' actions, and their key bindings.

use egui::{Event, Key, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Up,
    Left,
    Down,
    Right,
    /// The primary action: it pours, jumps or lays a mine, by game.
    Pour,
    Pause,
    Hint,
    Undo,
    Skip,
    View,
    Mute,
    Teleport,
    Fire,
    Missiles,
}

/// Each action with its name in the settings file, its default key, and a key that always works too.
pub(crate) const ACTIONS: [(Action, &str, Key, Option<Key>); 14] = [
    (Action::Up, "key_up", Key::W, Some(Key::ArrowUp)),
    (Action::Left, "key_left", Key::A, Some(Key::ArrowLeft)),
    (Action::Down, "key_down", Key::S, Some(Key::ArrowDown)),
    (Action::Right, "key_right", Key::D, Some(Key::ArrowRight)),
    (Action::Pour, "key_pour", Key::Space, Some(Key::Enter)),
    (Action::Pause, "key_pause", Key::P, Some(Key::Escape)),
    (Action::Hint, "key_hint", Key::H, None),
    (Action::Undo, "key_undo", Key::U, None),
    (Action::Skip, "key_skip", Key::F, None),
    (Action::View, "key_view", Key::V, None),
    (Action::Mute, "key_mute", Key::M, None),
    (Action::Teleport, "key_teleport", Key::E, None),
    (Action::Fire, "key_fire", Key::J, None),
    (Action::Missiles, "key_missiles", Key::K, None),
];

/// The physical key of each action, indexed by [`Action`]. Physical keys do not depend on the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bindings(pub [Key; ACTIONS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.map(|(_, _, key, _)| key))
    }
}

impl Bindings {
    /// Whether `key` can be bound. The fixed alternatives and the window's own keys cannot.
    pub fn is_free(key: Key) -> bool {
        !matches!(key, Key::F3 | Key::F11) && ACTIONS.iter().all(|&(.., fixed)| fixed != Some(key))
    }

    pub fn key(&self, action: Action) -> Key {
        self.0[action as usize]
    }

    /// An action that had `key` gets this one's old key, so none is ever left without.
    pub fn bind(&mut self, action: Action, key: Key) {
        match self.0.iter().position(|&bound| bound == key) {
            Some(other) => self.0.swap(other, action as usize),
            None => self.0[action as usize] = key,
        }
    }

    /// The action of a key event, and whether it is a press. Auto-repeat and shortcuts do not count.
    pub fn action(&self, event: &Event) -> Option<(Action, bool)> {
        let &Event::Key { key, physical_key, pressed, repeat: false, modifiers } = event else { return None };
        let key = physical_key.unwrap_or(key);
        let found =
            ACTIONS.iter().find(|&&(action, .., fixed)| fixed == Some(key) || self.key(action) == key);
        found.filter(|_| !(pressed && modifiers.command)).map(|&(action, ..)| (action, pressed))
    }
}

/// What gamepads did in a frame, beyond standing in for the arrows, Enter and Esc.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GamepadInput {
    /// The left stick. Up is positive, and it is zero within the dead zone.
    pub stick: Vec2,
    /// The right stick, likewise.
    pub look: Vec2,
    pub pressed: Vec<Action>,
    pub held: Vec<Action>,
}

#[test]
fn binding_a_key_that_is_taken_swaps_the_two() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Pour, Key::H);
    bindings.bind(Action::Undo, Key::Z);
    let press = |key| Event::Key {
        key: Key::Q,
        physical_key: Some(key),
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    let actions = [Key::H, Key::Space, Key::Enter, Key::Z, Key::U]
        .map(|key| bindings.action(&press(key)).map(|(action, _)| action));
    assert_eq!(
        actions,
        [Some(Action::Pour), Some(Action::Hint), Some(Action::Pour), Some(Action::Undo), None]
    );
}
