//! One pointer for the mouse, the keyboard and a gamepad, so that all three reach everything.

use egui::{Event, Painter, PointerButton, Pos2, Stroke, Vec2, vec2};

use crate::app::screen::Frame;
use crate::ui::HeldKeys;
use crate::ui::input::{Action, Bindings};
use crate::ui::theme::{CREAM, INK};

/// In points a second. A held key starts slowly, for aiming, and speeds up over a second.
const SPEEDS: std::ops::RangeInclusive<f32> = 70.0..=560.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    Press {
        is_secondary: bool,
    },
    Move,
    Release,
    /// A key with an action that the pointer has no use for.
    Key(Action),
}

#[derive(Default)]
pub(crate) struct Pointer {
    pub at: Option<Pos2>,
    /// Keys or a stick moved it last. Only then is the pouring key its button.
    is_steered: bool,
    keys: HeldKeys,
    seconds_held: f32,
}

impl Pointer {
    pub fn read(&mut self, event: &Event, keys: &Bindings) -> Option<Gesture> {
        self.keys.read(event, keys);
        match *event {
            Event::PointerMoved(at) => {
                self.at = Some(at);
                self.is_steered = false;
                Some(Gesture::Move)
            }
            // A pinch comes as a drag of the middle button, and must not erase.
            Event::PointerButton { button: PointerButton::Middle, .. } => None,
            Event::PointerButton { pos, button, pressed, .. } => {
                self.at = Some(pos);
                let is_secondary = button != PointerButton::Primary;
                Some(if pressed { Gesture::Press { is_secondary } } else { Gesture::Release })
            }
            Event::WindowFocused(false) => Some(Gesture::Release),
            _ => match keys.action(event)? {
                (Action::Pour, true) if self.is_steered => Some(Gesture::Press { is_secondary: false }),
                (Action::Pour, false) if self.is_steered => Some(Gesture::Release),
                (action, is_pressed) => is_pressed.then_some(Gesture::Key(action)),
            },
        }
    }

    /// What the stick, the held keys and a gamepad's buttons do in this frame.
    pub fn steer(&mut self, frame: &Frame<'_>) -> Vec<Gesture> {
        let mut gestures: Vec<_> = frame.pad.pressed.iter().copied().map(Gesture::Key).collect();
        let (by_keys, stick) = (self.keys.take_direction(), frame.pad.stick);
        let way = if stick == Vec2::ZERO { by_keys } else { stick * stick.length() };
        if way == Vec2::ZERO {
            self.seconds_held = 0.0;
            return gestures;
        }
        // The first frame after a rest may be long.
        let seconds = if self.seconds_held == 0.0 { 1.0 / 30.0 } else { frame.seconds as f32 };
        let step = vec2(way.x, -way.y) * egui::lerp(SPEEDS, self.seconds_held.min(1.0)) * seconds;
        let screen = frame.ui.ctx().content_rect();
        self.at = Some(screen.clamp(self.at.unwrap_or(screen.center()) + step));
        self.is_steered = true;
        self.seconds_held += seconds;
        frame.ui.ctx().request_repaint();
        gestures.push(Gesture::Move);
        gestures
    }

    /// For when a menu takes the keys, whose release would be missed.
    pub fn let_go(&mut self) {
        self.keys = HeldKeys::default();
    }

    pub fn is_steered(&self) -> bool {
        self.is_steered
    }

    /// A cross where the system shows no arrow.
    pub fn paint(&self, painter: &Painter) {
        let Some(at) = self.at.filter(|_| self.is_steered) else { return };
        for pen in [Stroke::new(4.5, INK), Stroke::new(2.0, CREAM)] {
            for way in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
                painter.line_segment([at + 5.0 * way, at + 13.0 * way], pen);
            }
        }
    }
}

#[test]
fn the_right_button_erases_and_a_pinch_does_not() {
    let press = |button| {
        let event =
            Event::PointerButton { pos: Pos2::ZERO, button, pressed: true, modifiers: Default::default() };
        Pointer::default().read(&event, &Bindings::default())
    };
    assert_eq!(press(PointerButton::Secondary), Some(Gesture::Press { is_secondary: true }));
    assert_eq!(press(PointerButton::Middle), None);
}
