//! Buttons, and menus that work by mouse and by keyboard.

use egui::{
    CursorIcon, Event, Key, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::paint;
use super::theme::{self, BRASS, CREAM, DARK_BRASS, INK, RAISED};

const BUTTON: Vec2 = vec2(280.0, 48.0);
const PITCH: f32 = 60.0;
const REFOCUS_SECONDS: f64 = 0.25;

#[derive(Default)]
pub(crate) struct Menu {
    pub selected: usize,
    /// For a menu that appears while the player may still be tapping Space to pour.
    pub ignores_space: bool,
    /// When the window last got the focus. The click that gave it is not meant for a button.
    focused_at: Option<f64>,
}

impl Menu {
    /// Moves the selection among `places`, and returns the one that is chosen in this frame.
    pub fn choose(&mut self, ui: &Ui, places: &[Rect]) -> Option<usize> {
        let count = places.len();
        let mut chosen = None;
        self.selected = self.selected.min(count - 1);
        // In order, since a slow frame may hold a move and the Enter that follows it.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::WindowFocused(true) => self.focused_at = Some(ui.input(|input| input.time)),
                Event::PointerMoved(at) => {
                    self.selected =
                        places.iter().position(|place| place.contains(at)).unwrap_or(self.selected);
                }
                Event::Key { key, physical_key, pressed: true, repeat, modifiers } => {
                    match physical_key.unwrap_or(key) {
                        Key::Tab if modifiers.shift => self.selected = (self.selected + count - 1) % count,
                        Key::ArrowUp | Key::ArrowLeft | Key::W | Key::A => {
                            self.selected = (self.selected + count - 1) % count
                        }
                        Key::ArrowDown | Key::ArrowRight | Key::S | Key::D | Key::Tab => {
                            self.selected = (self.selected + 1) % count
                        }
                        Key::Space if self.ignores_space => {}
                        Key::Enter | Key::Space if !repeat => chosen = chosen.or(Some(self.selected)),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        let clicks: Vec<bool> = places.iter().map(|&place| sense(ui, place).clicked()).collect();
        let refocused =
            self.focused_at.is_some_and(|since| ui.input(|input| input.time) - since < REFOCUS_SECONDS);
        chosen.or(clicks.iter().position(|&clicked| clicked && !refocused))
    }

    /// A column of buttons that hangs from `top`.
    pub fn column<Choice: Clone>(&mut self, ui: &Ui, top: Pos2, items: &[(&str, Choice)]) -> Option<Choice> {
        let place = |index: usize| {
            Rect::from_center_size(top + vec2(0.0, BUTTON.y / 2.0 + PITCH * index as f32), BUTTON)
        };
        let places: Vec<Rect> = (0..items.len()).map(place).collect();
        let chosen = self.choose(ui, &places);
        for (index, (label, _)) in items.iter().enumerate() {
            button_face(ui.painter(), places[index], label, index == self.selected);
        }
        chosen.map(|index| items[index].1.clone())
    }

    pub fn column_height(items: usize) -> f32 {
        PITCH * (items - 1) as f32 + BUTTON.y
    }
}

/// A lone button for the mouse. Whoever shows it gives it a key as well.
pub(crate) fn button(ui: &Ui, place: Rect, label: &str) -> bool {
    let response = sense(ui, place);
    button_face(ui.painter(), place, label, response.hovered());
    response.clicked()
}

pub(crate) fn button_face(painter: &Painter, place: Rect, label: &str, lit: bool) {
    let (face, edge, lettering) = if lit { (BRASS, DARK_BRASS, INK) } else { (RAISED, INK, CREAM) };
    let radius = place.height() * 0.28;
    painter.rect_filled(place.translate(vec2(0.0, place.height() * 0.08)), radius, edge);
    painter.rect(place, radius, face, Stroke::new(1.0, CREAM.gamma_multiply(0.18)), StrokeKind::Inside);
    paint::centred(painter, place.center(), label, theme::body((place.height() * 0.48).min(21.0)), lettering);
}

/// Not focusable, or egui would act on Tab and Enter as well.
pub(crate) fn sense(ui: &Ui, place: Rect) -> Response {
    let id = ui.scope_id().with([place.min.x, place.min.y].map(f32::to_bits));
    ui.interact(place, id, Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand)
}
