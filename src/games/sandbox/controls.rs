//! Turns the mouse and the keyboard into strokes, camera moves and actions.

use egui::{Event, Key, PointerButton, Pos2, Ui, Vec2, vec2};

use super::Action;
use super::camera::Camera;
use super::simulation::Simulation;
use crate::app::screen::Frame;
use crate::sand::{MAX_SIDE, Pixel, Source, Stroke};

const RADII: [u32; 12] = [0, 1, 2, 4, 6, 10, 16, 32, 64, 128, 256, 512];
/// In points a tick.
const PAN_SPEED: f32 = 6.0;
const ZOOM_PER_KEY: f32 = std::f32::consts::SQRT_2;
const ZOOM_PER_WHEEL_LINE: f32 = 1.18;

pub(super) struct Controls {
    pub brush: Pixel,
    size: usize,
    /// In screen pixels.
    pub pointer: Option<Pos2>,
    /// While the button is down: the field pixel that the stroke has reached.
    stroke_end: Option<[i32; 2]>,
    dragging: bool,
    held: crate::ui::HeldKeys,
}

impl Controls {
    pub fn new(field_width: u32) -> Self {
        let mut controls = Self {
            brush: Pixel::Oasis,
            size: 0,
            pointer: None,
            stroke_end: None,
            dragging: false,
            held: Default::default(),
        };
        controls.size_brush_for(field_width);
        controls
    }

    pub fn size_brush_for(&mut self, field_width: u32) {
        self.size = RADII.partition_point(|&radius| radius < field_width / 170).clamp(1, RADII.len() - 1);
    }

    pub fn radius(&self) -> u32 {
        RADII[self.size]
    }

    pub fn resize_brush(&mut self, places: isize) {
        self.size = self.size.saturating_add_signed(places).min(RADII.len() - 1);
    }

    pub fn release(&mut self) {
        (self.stroke_end, self.dragging, self.held) = (None, false, Default::default());
    }

    /// Whether something is held that acts in every frame.
    pub fn is_busy(&self) -> bool {
        self.stroke_end.is_some() || !self.held.is_idle()
    }

    pub fn read(
        &mut self,
        frame: &Frame<'_>,
        camera: &mut Camera,
        simulation: &mut Simulation,
    ) -> Vec<Action> {
        let (ui, ticks, keys) = (frame.ui, frame.ticks, frame.app.profile.settings.keys);
        let scale = ui.pixels_per_point();
        let mut actions = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            self.held.read(&event, &keys);
            let pivot =
                self.pointer.filter(|&at| camera.viewport.contains(at)).unwrap_or(camera.viewport.center());
            match event {
                Event::PointerMoved(at) => {
                    if let Some(before) = self.pointer.replace(at * scale).filter(|_| self.dragging) {
                        camera.pan(at * scale - before);
                    }
                    self.extend_stroke(camera, simulation);
                }
                Event::PointerButton { pos, button, pressed, .. } => {
                    self.pointer = Some(pos * scale);
                    let begins = pressed && camera.viewport.contains(pos * scale);
                    if button != PointerButton::Primary {
                        self.dragging = begins;
                        continue;
                    }
                    self.stroke_end = begins.then(|| pixel_under(camera, pos * scale));
                    if begins {
                        simulation.remember();
                        self.extend_stroke(camera, simulation);
                    }
                }
                Event::PointerGone => self.pointer = None,
                Event::MouseWheel { unit, delta, .. } => {
                    let lines = if unit == egui::MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y };
                    camera.zoom_by(ZOOM_PER_WHEEL_LINE.powf(lines), pivot);
                }
                Event::Zoom(factor) => camera.zoom_by(factor, pivot),
                Event::Key { key: Key::Plus | Key::Equals, pressed: true, .. } => {
                    camera.zoom_by(ZOOM_PER_KEY, pivot)
                }
                Event::Key { key: Key::Minus, pressed: true, .. } => {
                    camera.zoom_by(1.0 / ZOOM_PER_KEY, pivot)
                }
                Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                    actions.extend(action_of(key, modifiers.command, repeat))
                }
                Event::WindowFocused(false) => self.release(),
                _ => {}
            }
        }
        let direction = self.held.take_direction();
        if direction != Vec2::ZERO {
            camera.pan(vec2(-direction.x, direction.y) * PAN_SPEED * scale * ticks as f32);
        }
        // A brush that is held still keeps pouring.
        self.extend_stroke(camera, simulation);
        actions
    }

    fn extend_stroke(&mut self, camera: &Camera, simulation: &mut Simulation) {
        if let Some((from, at)) = self.stroke_end.zip(self.pointer) {
            let to = pixel_under(camera, at);
            simulation.paint(Stroke { from, to, radius: self.radius() }, self.brush);
            self.stroke_end = Some(to);
        }
    }
}

/// The first file that was dropped on the window in this frame.
pub(super) fn dropped_file(ui: &Ui) -> Option<Action> {
    ui.input(|input| {
        input.raw.dropped_files.first().map(|file| Action::Load(Source::File(file.path().to_owned())))
    })
}

fn pixel_under(camera: &Camera, screen: Pos2) -> [i32; 2] {
    let reach = 2.0 * MAX_SIDE as f32;
    <[f32; 2]>::from(camera.to_field(screen)).map(|along| along.floor().clamp(-reach, reach) as i32)
}

fn action_of(key: Key, command: bool, repeat: bool) -> Option<Action> {
    Some(match (key, command) {
        (Key::Z, true) => Action::Undo,
        (Key::OpenBracket, false) => Action::BrushSize(-1),
        (Key::CloseBracket, false) => Action::BrushSize(1),
        (Key::N, false) => Action::Step,
        _ if repeat => return None,
        (Key::N, true) => Action::AskForScene,
        (Key::O, true) => Action::AskToOpen,
        (Key::S, true) => Action::AskToSave,
        (Key::Num1, _) => Action::Brush(Pixel::Oasis),
        (Key::Num2, _) => Action::Brush(Pixel::Mud),
        (Key::Num3, _) => Action::Brush(Pixel::Wall),
        (Key::Num4, _) => Action::Brush(Pixel::Empty),
        (Key::Comma, _) => Action::Speed(-1),
        (Key::Period, _) => Action::Speed(1),
        (Key::Space | Key::P, _) => Action::Pause,
        (Key::T, _) => Action::SwitchSchedule,
        (Key::F | Key::Home, _) => Action::Fit,
        (Key::Escape, _) => Action::AskToLeave,
        _ => return None,
    })
}
