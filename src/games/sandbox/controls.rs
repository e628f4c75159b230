//! Turns the mouse, the keyboard and gamepads into camera moves and actions, one event at a time.

use egui::{Event, Key, PointerButton, Pos2, Vec2, vec2};

use super::action::Action;
use super::buttons::{self, Button, Face};
use super::camera::Camera;
use super::grip::{Grip, Slider};
use super::keys::{key_action, shortcut_action};
use crate::app::toolbox::{Shade, Tool};
use crate::base::clock::TICKS_PER_SECOND;
use crate::sand::MAX_SIDE;
use crate::ui::input::{self, Bindings, GamepadInput};
use crate::ui::{self, HeldKeys};

/// In points a second.
const PAN_SPEED: f32 = 420.0;
/// The brush starts at the first speed under the arrows, and reaches the second in a second.
const CURSOR_SPEEDS: [f32; 2] = [90.0, 480.0];
const ZOOM_PER_WHEEL_LINE: f32 = 1.18;
/// A tap of Backspace winds back by the first many ticks, and holding it by the second in a second.
const REWIND_TICKS: [f32; 2] = [8.0, 1.5 * TICKS_PER_SECOND as f32];
const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
];

#[derive(Default)]
pub(super) struct Controls {
    /// The mouse's place, or where the arrows have moved the brush to. In screen pixels.
    pub pointer: Option<Pos2>,
    /// The middle of the button that the arrows are on, while they move among the buttons and not over the
    /// field. It is a place and not an index, because the palette's buttons come and go.
    focus: Option<Pos2>,
    /// A slider takes the pointer's moves or the arrows while it is gripped.
    grip: Option<Grip>,
    is_panning: bool,
    pan_keys: HeldKeys,
    /// Indexed like [`ARROWS`].
    held_arrows: [bool; 4],
    seconds_of_arrows: f32,
    is_stick_tilted: bool,
    /// While Backspace is held: 1 for back in time, and -1 for forward.
    winding: Option<f32>,
}

/// What [`Controls`] act on.
pub(super) struct Surroundings<'a> {
    pub camera: &'a mut Camera,
    pub buttons: &'a [Button],
    pub keys: &'a Bindings,
    /// Screen pixels per point.
    pub scale: f32,
    pub shade: Shade,
}

impl Controls {
    pub fn release_all(&mut self) {
        *self = Self { pointer: self.pointer, focus: self.focus, ..Self::default() };
    }

    /// Whether something is held that acts in every frame.
    pub fn is_busy(&self) -> bool {
        !self.pan_keys.is_idle()
            || self.held_arrows.contains(&true)
            || self.is_stick_tilted
            || self.winding.is_some()
    }

    pub fn is_gripping(&self) -> bool {
        self.grip.is_some()
    }

    /// The button that is gripped, or else the one that the arrows are on.
    pub fn held_button(&self, buttons: &[Button]) -> Option<usize> {
        buttons::nearest(buttons, self.grip.as_ref().map(|grip| grip.bounds.center()).or(self.focus)?)
    }

    /// Puts the arrows on the button at this place, in points.
    pub fn focus_on(&mut self, at: Pos2) {
        self.focus = Some(at);
    }

    /// Grips the button if it is a slider. `at` is the pointer's place, in points.
    fn push(&mut self, index: usize, at: Option<Pos2>, around: &Surroundings<'_>) -> Option<Action> {
        let button = around.buttons.get(index)?;
        let slider = match button.face {
            Face::Picker(part, _) => Slider::Colour(part),
            Face::Timeline { .. } => Slider::Timeline,
            _ => return Some(button.action.clone()),
        };
        let grip = self.grip.insert(Grip::new(slider, button.bounds, at.is_some()));
        Some(at.map_or(button.action.clone(), |at| grip.dragged_to(at, around.shade)))
    }

    /// The pointer if it is over the field, or else the middle of the view.
    pub fn pivot(&self, camera: &Camera) -> Pos2 {
        self.pointer.filter(|&at| camera.viewport.contains(at)).unwrap_or(camera.viewport.center())
    }

    pub fn read(&mut self, event: &Event, around: &mut Surroundings<'_>) -> Option<Action> {
        let (camera, scale) = (&mut *around.camera, around.scale);
        match *event {
            Event::PointerMoved(at) => {
                if let Some(before) = self.pointer.replace(at * scale).filter(|_| self.is_panning) {
                    camera.pan(at * scale - before);
                }
                self.focus = None;
                self.grip.take_if(|grip| !grip.is_by_pointer);
                if let Some(grip) = &self.grip {
                    return Some(grip.dragged_to(at, around.shade));
                }
                return Some(Action::Drag(pixel_under(camera, at * scale)));
            }
            Event::PointerButton { pos, button, pressed, .. } => {
                self.pointer = Some(pos * scale);
                self.grip = None;
                let is_on_field = camera.viewport.contains(pos * scale);
                match (button, pressed) {
                    (PointerButton::Primary, false) => return Some(Action::Release),
                    (PointerButton::Primary, true) if is_on_field => {
                        return Some(Action::Press(pixel_under(camera, pos * scale)));
                    }
                    (PointerButton::Primary, true) => {
                        return self.push(buttons::at(around.buttons, pos)?, Some(pos), around);
                    }
                    _ => self.is_panning = pressed && is_on_field,
                }
            }
            Event::PointerGone => self.pointer = None,
            Event::MouseWheel { unit, delta, .. } => {
                let lines = if unit == egui::MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y };
                camera.zoom_by(ZOOM_PER_WHEEL_LINE.powf(lines), self.pivot(camera));
            }
            Event::Zoom(factor) => camera.zoom_by(factor, self.pivot(camera)),
            Event::Copy => return Some(Action::Tool(Tool::Copy)),
            Event::Paste(_) => return Some(Action::Tool(Tool::Paste)),
            Event::Key { .. } => return self.read_key(event, around),
            Event::WindowFocused(false) => {
                self.release_all();
                return Some(Action::Release);
            }
            _ => {}
        }
        None
    }

    fn read_key(&mut self, event: &Event, around: &mut Surroundings<'_>) -> Option<Action> {
        let &Event::Key { key, physical_key, pressed, repeat, modifiers } = event else { return None };
        if let Some(arrow) = ARROWS.iter().position(|&(arrow, _)| arrow == key) {
            self.held_arrows[arrow] = pressed && (self.focus.is_none() || self.grip.is_some());
            if let Some(grip) = &self.grip {
                return (pressed && !repeat).then(|| grip.nudged(ARROWS[arrow].1, around.shade));
            }
            match self.held_button(around.buttons) {
                Some(focus) if pressed => {
                    let next = buttons::neighbour(around.buttons, focus, ARROWS[arrow].1);
                    self.focus = Some(around.buttons[next].bounds.center());
                }
                // A tap moves the brush by one field pixel, however short it is.
                None if pressed && !repeat => {
                    return Some(
                        self.move_pointer(ARROWS[arrow].1 * around.camera.zoom.max(1.0), around.camera),
                    );
                }
                _ => {}
            }
            return None;
        }
        self.pan_keys.read(event, around.keys);
        let directions = [input::Action::Up, input::Action::Left, input::Action::Down, input::Action::Right];
        let pans = !modifiers.command
            && directions.iter().any(|&way| around.keys.key(way) == physical_key.unwrap_or(key));
        match (key, pressed, self.held_button(around.buttons)) {
            (Key::Backspace, ..) if !repeat => {
                self.winding = pressed.then_some(if modifiers.shift { -1.0 } else { 1.0 });
                self.winding.map(|way| Action::Rewind((way * REWIND_TICKS[0]) as i32))
            }
            (Key::Enter, false, _) => Some(Action::Release),
            (_, false, _) => None,
            (Key::Enter | Key::Escape, ..) if self.grip.is_some() && !repeat => {
                self.release_all();
                None
            }
            (Key::Enter, _, Some(focus)) if !repeat => self.push(focus, None, around),
            (Key::Enter, ..) if !repeat => Some(Action::Press(pixel_under(
                around.camera,
                *self.pointer.insert(self.pivot(around.camera)),
            ))),
            (Key::Tab, ..) | (Key::Escape, _, Some(_)) if !repeat => Some(self.toggle_focus(around.buttons)),
            _ if modifiers.command => shortcut_action(ui::shortcut(event)?, repeat),
            _ if pans => None,
            _ => key_action(key, physical_key.unwrap_or(key), modifiers, repeat),
        }
    }

    fn toggle_focus(&mut self, buttons: &[Button]) -> Action {
        self.held_arrows = [false; 4];
        self.grip = None;
        let chosen = buttons.iter().find(|button| button.is_chosen).map(|button| button.bounds.center());
        self.focus = chosen.filter(|_| self.focus.is_none());
        Action::Release
    }

    /// At the edge of the view, the field moves in place of the pointer.
    fn move_pointer(&mut self, offset: Vec2, camera: &mut Camera) -> Action {
        let wanted = self.pivot(camera) + offset;
        let reached = *self.pointer.insert(camera.viewport.shrink(1.0).clamp(wanted));
        if reached != wanted && !camera.is_fitted() {
            camera.pan(reached - wanted);
        }
        Action::Drag(pixel_under(camera, reached))
    }

    /// What the gamepads' own buttons ask for, and what held keys and tilted sticks do in a frame.
    pub fn read_held(
        &mut self,
        pad: &GamepadInput,
        seconds: f32,
        around: &mut Surroundings<'_>,
    ) -> Vec<Action> {
        let mut actions = Vec::new();
        for pressed in &pad.pressed {
            actions.extend(match pressed {
                input::Action::Hint => Some(self.toggle_focus(around.buttons)),
                input::Action::Undo => Some(Action::Undo),
                input::Action::View => Some(Action::NextMaterial(-1)),
                input::Action::Skip => Some(Action::NextMaterial(1)),
                // The left trigger. The button for undo asks for this too.
                input::Action::Teleport if !pad.pressed.contains(&input::Action::Undo) => {
                    Some(Action::NextTool(1))
                }
                _ => None,
            });
        }
        actions.extend(
            self.winding.map(|way| Action::Rewind((way * (REWIND_TICKS[1] * seconds).ceil()) as i32)),
        );
        let pan = self.pan_keys.take_direction() + pad.look;
        if pan != Vec2::ZERO {
            around.camera.pan(vec2(-pan.x, pan.y) * PAN_SPEED * around.scale * seconds);
        }
        let stick = if self.focus.is_none() { vec2(pad.stick.x, -pad.stick.y) } else { Vec2::ZERO };
        self.is_stick_tilted = stick != Vec2::ZERO || pad.look != Vec2::ZERO;
        let arrows = ARROWS
            .iter()
            .zip(self.held_arrows)
            .filter(|&(_, is_held)| is_held)
            .fold(Vec2::ZERO, |sum, (arrow, _)| sum + arrow.1);
        self.seconds_of_arrows = if arrows == Vec2::ZERO { 0.0 } else { self.seconds_of_arrows + seconds };
        if let Some(grip) = &mut self.grip {
            actions.extend(grip.hold(arrows, seconds, around.shade));
            return actions;
        }
        let velocity = match stick == Vec2::ZERO {
            true => arrows * egui::lerp(CURSOR_SPEEDS[0]..=CURSOR_SPEEDS[1], self.seconds_of_arrows.min(1.0)),
            false => stick * stick.length() * CURSOR_SPEEDS[1],
        };
        if velocity != Vec2::ZERO {
            actions.push(self.move_pointer(velocity * around.scale * seconds, around.camera));
        } else if let Some(at) = self.pointer.filter(|_| pan != Vec2::ZERO) {
            actions.push(Action::Drag(pixel_under(around.camera, at)));
        }
        actions
    }
}

pub(super) fn pixel_under(camera: &Camera, screen: Pos2) -> [i32; 2] {
    let reach = 2.0 * MAX_SIDE as f32;
    <[f32; 2]>::from(camera.to_field(screen)).map(|along| along.floor().clamp(-reach, reach) as i32)
}
