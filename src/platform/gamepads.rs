//! Gamepads, through gilrs.

use std::time::Duration;

use gilrs::{Axis, Button, EventType, Gilrs};

use super::{IS_BROWSER, clock, tasks};

/// What a gamepad did. Unlike gilrs's events, these can be made without a device.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GamepadEvent {
    Button(Button, bool),
    Axis(Axis, f32),
    Disconnected,
}

/// Sends each event with its gamepad's id, from a thread of its own, until `send` returns false. Without
/// gamepad support it does nothing.
pub(crate) fn listen(send: impl Fn(usize, GamepadEvent) -> bool + Send + 'static) {
    let work = move || {
        let Ok(mut gilrs) = Gilrs::new() else { return };
        loop {
            let next = if IS_BROWSER { gilrs.next_event() } else { gilrs.next_event_blocking(None) };
            let Some(gilrs::Event { id, event, .. }) = next else {
                // A backend that cannot block must not spin.
                let is_idle = IS_BROWSER && gilrs.gamepads().next().is_none();
                clock::sleep(Duration::from_millis(if is_idle { 500 } else { 4 }));
                continue;
            };
            let event = match event {
                EventType::ButtonPressed(button, _) => GamepadEvent::Button(button, true),
                EventType::ButtonReleased(button, _) => GamepadEvent::Button(button, false),
                EventType::AxisChanged(axis, value, _) => GamepadEvent::Axis(axis, value),
                EventType::Disconnected => GamepadEvent::Disconnected,
                _ => continue,
            };
            if !send(id.into(), event) {
                return;
            }
        }
    };
    let _ = tasks::start_thread("gamepads", work);
}
