//! The keyboard, the mouse and gamepads as one.

use egui::Event;
use glam::Vec2;

use crate::app::screen::Frame;
use crate::ui::HeldKeys;
use crate::ui::input::{Action, Pad};

/// A tap counts until a tick takes it, however many frames pass without one.
#[derive(Clone, Default)]
pub(crate) struct Controls {
    keys: HeldKeys,
    pad: Pad,
    /// Of the captured mouse in the latest frame, with up positive.
    pub motion: Vec2,
}

impl Controls {
    pub fn read(&mut self, frame: &Frame<'_>) {
        self.motion = Vec2::ZERO;
        frame.ui.input(|input| {
            for event in &input.events {
                self.keys.read(event, &frame.app.profile.settings.keys);
                if let Event::MouseMoved(by) = event {
                    self.motion += Vec2::new(by.x, -by.y);
                }
            }
        });
        let untaken = std::mem::replace(&mut self.pad, frame.pad.clone()).pressed;
        let waiting: Vec<_> =
            untaken.into_iter().filter(|action| !self.pad.pressed.contains(action)).collect();
        self.pad.pressed.extend(waiting);
    }

    pub fn take(&mut self, action: Action) -> bool {
        let was_pressed = self.pad.pressed.contains(&action);
        self.pad.pressed.retain(|&pressed| pressed != action);
        self.keys.take(action) || was_pressed || self.pad.held.contains(&action)
    }

    /// Up is positive. A tilted stick also presses the arrows, so it goes first.
    pub fn take_direction(&mut self) -> Vec2 {
        let keys = self.keys.take_direction();
        <[f32; 2]>::from(if self.pad.stick == egui::Vec2::ZERO { keys } else { self.pad.stick }).into()
    }

    /// The right stick.
    pub fn look(&self) -> Vec2 {
        <[f32; 2]>::from(self.pad.look).into()
    }
}
