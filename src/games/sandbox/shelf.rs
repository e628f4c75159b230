//! A grid of thumbnails to choose from: the gallery of scenes, and the stamps.

use std::path::Path;

use egui::{Color32, Event, Key, Painter, Rect, Stroke, StrokeKind, TextureHandle, Ui, Vec2, vec2};

use super::action::Action;
use super::folder::Kind;
use super::icons::Icons;
use super::names;
use super::thumbnails::{Subject, THUMBNAIL, Thumbnails, paint_fitted};
use crate::platform::storage::Entry;
use crate::sand::materials::{self, MaterialScene};
use crate::ui::i18n::tr;
use crate::ui::input::{self, GamepadInput};
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, RAISED, body, display};
use crate::ui::{self, fields, paint};

const PITCH: Vec2 = vec2(208.0, 160.0);
const ROWS: usize = 3;

/// Makes the action that asks about one of the player's files.
type Question = fn(String) -> Action;

/// A thumbnail on a dark card, with `label` under it.
pub(super) fn paint_card(
    painter: &Painter,
    card: Rect,
    picture: Option<&TextureHandle>,
    label: &str,
    is_selected: bool,
) {
    let edge = if is_selected { Stroke::new(3.0, BRASS) } else { Stroke::new(1.0, RAISED) };
    painter.rect(card, 6.0, INK, edge, StrokeKind::Outside);
    if let Some(picture) = picture {
        paint_fitted(painter, card.shrink(2.0), picture, Color32::WHITE);
    }
    let caption = Rect::from_min_size(card.left_bottom() + vec2(0.0, 4.0), vec2(card.width(), 22.0));
    paint::fitted(painter, caption, label, body(15.0), if is_selected { BRASS } else { CREAM });
}

/// The buttons in the corner of one of the player's own cards. Returns the question of one that is clicked.
fn show_card_buttons(ui: &Ui, card: Rect, icons: &Icons) -> Option<Question> {
    let buttons: [(_, _, Question); 2] = [
        ("bin", tr!("sandbox-remove"), Action::AskToRemove),
        ("pencil", tr!("sandbox-rename"), Action::AskForName),
    ];
    let mut clicked = None;
    for (number, (icon, label, question)) in (1u8..).zip(buttons) {
        let place =
            Rect::from_min_size(card.right_top() + vec2(-34.0 * f32::from(number), 4.0), Vec2::splat(30.0));
        let response = ui::name(ui::sense(ui, place), &label);
        let [tile, tint] = if response.hovered() { [BRASS, INK] } else { [RAISED, CREAM] };
        ui.painter().rect_filled(place, 7.0, tile);
        icons.paint(ui.painter(), place.center(), icon, tint);
        clicked = clicked.or(response.clicked().then_some(question));
    }
    clicked
}

struct Item {
    label: String,
    about: String,
    action: Action,
    /// `None` for the card that adds an item.
    subject: Option<Subject>,
}

impl Item {
    /// `message` is the id of its label. That of the line about it is the same with `-about`.
    fn new(message: &str, action: Action, subject: Option<Subject>) -> Self {
        Self { label: tr!(message), about: tr!(format!("{message}-about")), action, subject }
    }

    fn own(entry: Entry, action: fn(String) -> Action) -> Self {
        Self {
            label: names::of_file(Path::new(&entry.name)),
            about: tr!("sandbox-own-about"),
            action: action(entry.name.clone()),
            subject: Some(Subject::Own(entry)),
        }
    }

    /// The name in the storage of one of the player's own.
    fn name(&self) -> Option<&String> {
        if let Some(Subject::Own(entry)) = &self.subject { Some(&entry.name) } else { None }
    }
}

pub(super) struct Shelf {
    pub kind: Kind,
    items: Vec<Item>,
    selected: usize,
    first_row: usize,
}

impl Shelf {
    /// The built-in scenes open at `size`.
    pub fn gallery(own: Vec<Entry>, [width, height]: [u32; 2]) -> Self {
        let built_in = MaterialScene::gallery().map(|name| {
            let action = Action::Build(format!("{name}:{width}x{height}"));
            Item::new(&format!("scene-{name}"), action, Some(Subject::Scene(name)))
        });
        let keep = Some(Item::new("sandbox-keep-field", Action::Keep(Kind::Scenes), None));
        let own = own.into_iter().map(|entry| Item::own(entry, Action::OwnScene));
        Self::new(Kind::Scenes, built_in.chain(keep).chain(own).collect())
    }

    pub fn stamps(own: Vec<Entry>, has_copy: bool) -> Self {
        let built_in = materials::stamp_names().enumerate().map(|(index, name)| {
            Item::new(&format!("stamp-{name}"), Action::BuiltInStamp(index), Some(Subject::Stamp(index)))
        });
        let keep = has_copy.then(|| Item::new("sandbox-keep-copy", Action::Keep(Kind::Stamps), None));
        let own = own.into_iter().map(|entry| Item::own(entry, Action::OwnStamp));
        Self::new(Kind::Stamps, built_in.chain(keep).chain(own).collect())
    }

    fn new(kind: Kind, items: Vec<Item>) -> Self {
        Self { kind, items, selected: 0, first_row: 0 }
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.items.iter().position(|item| item.name().is_some_and(|own| own == name))
    }

    pub fn select(&mut self, name: &str) {
        self.selected = self.index_of(name).unwrap_or(self.selected);
    }

    pub fn forget(&mut self, name: &str) {
        if let Some(index) = self.index_of(name) {
            self.items.remove(index);
        }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        pad: &GamepadInput,
        thumbnails: &mut Thumbnails,
        icons: &Icons,
    ) -> Option<Action> {
        let (painter, screen) = (ui.painter(), ui.ctx().content_rect());
        let columns = (((screen.width() - 60.0) / PITCH.x) as usize).clamp(1, 4);
        let rows = self.items.len().div_ceil(columns);
        let size = PITCH * vec2(columns as f32, rows.min(ROWS) as f32) + vec2(36.0, 152.0);
        let heading = if self.kind == Kind::Scenes { tr!("sandbox-gallery") } else { tr!("tool-stamps") };
        let room = fields::dialog_box(painter, screen, size, &heading);
        let swiped = ui::scroll::swiped_rows(ui, room, PITCH.y / 2.0);
        if swiped != 0 {
            self.first_row = self.first_row.saturating_add_signed(swiped).min(rows.saturating_sub(ROWS));
            self.selected =
                self.selected.clamp(self.first_row * columns, (self.first_row + ROWS) * columns - 1);
        }
        let mut action = self.read_keys(ui, pad, columns);

        let shown = self.items.iter().enumerate().skip(self.first_row * columns).take(ROWS * columns);
        let subjects: Vec<_> = shown.clone().filter_map(|(_, item)| item.subject.as_ref()).collect();
        thumbnails.prepare(ui.ctx(), &subjects);
        for (index, item) in shown {
            let corner =
                room.min + PITCH * vec2((index % columns) as f32, (index / columns - self.first_row) as f32);
            let card = Rect::from_min_size(corner, THUMBNAIL);
            let response = ui::name(ui::sense(ui, card), &item.label);
            if response.hovered() && ui.input(|input| input.pointer.is_moving()) {
                self.selected = index;
            }
            action = action.or(response.clicked().then(|| item.action.clone()));
            let picture = item.subject.as_ref().and_then(|subject| thumbnails.get(subject));
            // A stamp is cropped to what is drawn, so it needs a margin.
            let stamp = picture.filter(|_| self.kind == Kind::Stamps);
            paint_card(painter, card, picture.xor(stamp), &item.label, index == self.selected);
            if let Some(stamp) = stamp {
                paint_fitted(painter, card.shrink(14.0), stamp, Color32::WHITE);
            }
            if item.subject.is_none() {
                paint::centred(painter, card.center(), "+", display(64.0), BRASS);
            }
            if let Some(name) = item.name().filter(|_| index == self.selected || response.contains_pointer())
            {
                action = action.or(show_card_buttons(ui, card, icons).map(|question| question(name.clone())));
            }
        }

        if rows > ROWS {
            let y = |row: usize| room.top() + PITCH.y * ROWS as f32 * row as f32 / rows as f32;
            let thumb = Rect::from_x_y_ranges(
                room.right() + 9.0..=room.right() + 14.0,
                y(self.first_row)..=y(self.first_row + ROWS),
            );
            painter.rect_filled(thumb, 3.0, FAINT);
        }
        let foot = room.with_min_y(room.bottom() - 40.0);
        paint::paragraph(
            painter,
            foot.center_top() - vec2(70.0, 0.0),
            foot.width() - 150.0,
            &self.items[self.selected].about,
            body(15.0),
            FAINT,
        );
        action.or(ui::button(ui, foot.with_min_x(foot.right() - 130.0), &tr!("back"))
            .then_some(Action::CloseDialog))
    }

    fn read_keys(&mut self, ui: &Ui, pad: &GamepadInput, columns: usize) -> Option<Action> {
        let last = self.items.len() - 1;
        self.selected = self.selected.min(last);
        let ask =
            |shelf: &Self, question: Question| shelf.items[shelf.selected].name().cloned().map(question);
        for event in ui.input(|input| input.events.clone()) {
            let places = match event {
                Event::Key { key, pressed: true, repeat, .. } => match key {
                    Key::ArrowLeft => -1,
                    Key::ArrowRight => 1,
                    Key::ArrowUp => -(columns as isize),
                    Key::ArrowDown => columns as isize,
                    _ if repeat => 0,
                    Key::Enter => return Some(self.items[self.selected].action.clone()),
                    Key::Escape => return Some(Action::CloseDialog),
                    Key::Delete | Key::Backspace => return ask(self, Action::AskToRemove),
                    Key::F2 => return ask(self, Action::AskForName),
                    _ => 0,
                },
                Event::MouseWheel { delta, .. } if delta.y != 0.0 => {
                    -delta.y.signum() as isize * columns as isize
                }
                _ => 0,
            };
            self.selected = self.selected.saturating_add_signed(places).min(last);
        }
        let row = self.selected / columns;
        // Removing an item may have emptied the last row.
        let lowest = (last / columns + 1).saturating_sub(ROWS);
        self.first_row = self.first_row.min(lowest).clamp((row + 1).saturating_sub(ROWS), row);
        pad.pressed.iter().find_map(|pressed| match pressed {
            input::Action::Undo => ask(self, Action::AskToRemove),
            input::Action::Hint => ask(self, Action::AskForName),
            _ => None,
        })
    }
}
