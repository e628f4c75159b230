//! Asks for a built-in scene and its size.

use egui::{Key, Rect, Ui, vec2};

use super::action::Action;
use crate::sand::{MAX_SIDE, Scene};
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, FAINT, body};
use crate::ui::{self, fields, paint};

pub(super) struct SceneDialog {
    scene: usize,
    sides: [String; 2],
}

impl SceneDialog {
    pub fn new(size: [u32; 2]) -> Self {
        Self { scene: Scene::names().len() - 1, sides: size.map(|side| side.to_string()) }
    }

    pub fn show(&mut self, ui: &Ui, behind: Rect) -> Option<Action> {
        let (painter, names) = (ui.painter(), Scene::names());
        let room = fields::dialog_box(painter, behind, vec2(480.0, 372.0), &tr!("new-field"));
        let cell = |column: usize, top: f32| {
            Rect::from_min_size(room.min + vec2(column as f32 * 148.0, top), vec2(136.0, 40.0))
        };

        // Consumed, or they would also move the cursor in the text field.
        let [down, up] = [Key::ArrowDown, Key::ArrowUp]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(egui::Modifiers::NONE, key)));
        let turn = down + (names.len() - 1) * up;
        self.scene = (self.scene + turn) % names.len();
        for (index, name) in names.into_iter().enumerate() {
            let place = cell(index % 3, (index / 3) as f32 * 52.0);
            if ui::sense(ui, place).clicked() {
                self.scene = index;
            }
            ui::button_face(painter, place, &tr!(format!("scene-{name}")), index == self.scene);
        }

        let [width, height] = &mut self.sides;
        let left = cell(0, 126.0).translate(vec2(60.0, 0.0));
        fields::text_field(ui, "width", left, width, true);
        paint::centred(painter, left.right_center() + vec2(20.0, 0.0), "×", body(22.0), FAINT);
        fields::text_field(ui, "height", left.translate(vec2(176.0, 0.0)), height, false);
        let scene = format!("{}:{width}x{height}", names[self.scene]).parse::<Scene>().ok();
        let limits = tr!("field-limits", most = MAX_SIDE);
        paint::centred(
            painter,
            room.center_top() + vec2(0.0, 186.0),
            limits,
            body(14.0),
            if scene.is_some() { FAINT } else { ALARM },
        );

        match fields::confirm_or_cancel(ui, room, &tr!("create"))? {
            true => scene.map(|scene| Action::Build(scene.to_string())),
            false => Some(Action::CloseDialog),
        }
    }
}
