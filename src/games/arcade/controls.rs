//! Merges keyboard, mouse and gamepad input.

use egui::Event;
use glam::Vec2;

use crate::app::screen::Frame;
use crate::ui::HeldKeys;
use crate::ui::input::{Action, GamepadInput};

/// Input state for a real-time game. A tap is kept until a tick takes it, even across frames with no tick.
#[derive(Clone, Default)]
pub(crate) struct Controls {
    keys: HeldKeys,
    pad: GamepadInput,
    /// How far the captured mouse moved in the latest frame, with up positive.
    pub motion: Vec2,
}

impl Controls {
    pub fn read(&mut self, frame: &Frame<'_>) {
        self.motion = Vec2::ZERO;
        frame.ui.input(|input| {
            for event in &input.events {
                self.keys.read(event, &frame.app.user_data.settings.keys);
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

    /// The steering direction, with up positive. The stick wins, since tilting it also presses the arrows.
    pub fn take_direction(&mut self) -> Vec2 {
        let keys = self.keys.take_direction();
        <[f32; 2]>::from(if self.pad.stick == egui::Vec2::ZERO { keys } else { self.pad.stick }).into()
    }

    /// The right stick.
    pub fn look(&self) -> Vec2 {
        <[f32; 2]>::from(self.pad.look).into()
    }
}
