//! Asks for a built-in scene with its size and its rule.

use egui::{Key, Rect, Ui, vec2};

use super::action::Action;
use crate::sand::{MAX_SIDE, Scene, materials};
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, FAINT, body};
use crate::ui::{self, fields, paint};

pub(super) struct SceneDialog {
    scene: usize,
    sides: [String; 2],
    is_classic: bool,
}

impl SceneDialog {
    pub fn new(size: [u32; 2]) -> Self {
        Self { scene: Scene::names().len() - 1, sides: size.map(|side| side.to_string()), is_classic: false }
    }

    pub fn show(&mut self, ui: &Ui, behind: Rect) -> Option<Action> {
        let (painter, names) = (ui.painter(), Scene::names());
        let room = fields::dialog_box(painter, behind, vec2(480.0, 436.0), &tr!("new-field"));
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
        let most = if self.is_classic { MAX_SIDE } else { materials::MAX_SIDE };
        let fits =
            [&*width, &*height].iter().all(|side| side.trim().parse().is_ok_and(|side: u32| side <= most));
        let scene = format!("{}:{width}x{height}", names[self.scene]).parse::<Scene>().ok().filter(|_| fits);
        let limits = tr!("field-limits", most = most);
        paint::centred(
            painter,
            room.center_top() + vec2(0.0, 186.0),
            limits,
            body(14.0),
            if scene.is_some() { FAINT } else { ALARM },
        );

        let turns = [Key::PageDown, Key::PageUp].map(|key| ui.input(|input| input.key_pressed(key)));
        self.is_classic ^= turns.contains(&true);
        for (column, is_classic, message) in [(0.0, false, "rule-physics"), (1.0, true, "rule-classic")] {
            let place = Rect::from_min_size(room.min + vec2(column * 222.0, 212.0), vec2(210.0, 40.0));
            if ui::sense(ui, place).clicked() {
                self.is_classic = is_classic;
            }
            ui::button_face(painter, place, &tr!(message), is_classic == self.is_classic);
        }

        let build = if self.is_classic { Action::Build } else { Action::BuildWithPhysics };
        match fields::confirm_or_cancel(ui, room, &tr!("create"))? {
            true => scene.map(|scene| build(scene.to_string())),
            false => Some(Action::CloseDialog),
        }
    }
}
