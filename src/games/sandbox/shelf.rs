//! A grid of thumbnails to choose from: the gallery of scenes, and the stamps.

use std::path::PathBuf;

use egui::{
    Color32, ColorImage, Event, Key, Painter, Rect, Stroke, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2,
};

use super::action::Action;
use super::autosave::Folder;
use super::buttons::colour32;
use super::jobs::Jobs;
use crate::base::error::Result;
use crate::base::store::save_files;
use crate::sand::materials::files::{self, AnyField};
use crate::sand::materials::{self, Cell, MaterialScene};
use crate::ui::i18n::tr;
use crate::ui::input::{self, GamepadInput};
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, RAISED, body, display};
use crate::ui::{self, fields, paint};

const THUMBNAIL: Vec2 = vec2(196.0, 126.0);
const PITCH: Vec2 = vec2(208.0, 160.0);
const ROWS: usize = 3;

/// A picture of a field that fits a thumbnail. Each of its pixels is the average of four of the field's.
pub(super) fn thumbnail(field: &AnyField) -> ColorImage {
    let [width, height] = field.size().map(|side| side as f32);
    let scale = (1.5 * THUMBNAIL / vec2(width, height)).min_elem();
    let size = [width, height].map(|side| ((side * scale) as usize).max(1));
    let pixel = |index: usize| {
        let mut sum = [0; 4];
        for [across, down] in [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]] {
            let x = ((index % size[0]) as f32 + across) / size[0] as f32 * width;
            let y = (1.0 - ((index / size[0]) as f32 + down) / size[1] as f32) * height;
            let cell = field.get(x as u32, y as u32);
            let colour =
                if cell == Cell::EMPTY { Color32::TRANSPARENT } else { colour32(cell.screen_colour()) };
            (0..4).for_each(|channel| sum[channel] += u32::from(colour[channel]));
        }
        let [red, green, blue, alpha] = sum.map(|channel| (channel / 4) as u8);
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    };
    ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect())
}

/// Paints `texture` as large as it fits in `room`.
pub(super) fn paint_fitted(painter: &Painter, room: Rect, texture: &TextureHandle, tint: Color32) {
    let place = Rect::from_center_size(
        room.center(),
        texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem(),
    );
    painter.image(texture.id(), place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
}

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

struct Item {
    label: String,
    about: String,
    action: Action,
    /// The player's own file.
    path: Option<PathBuf>,
    /// Makes the field for the thumbnail. It is taken when the item first comes into view.
    make: Option<Box<dyn FnOnce() -> Result<AnyField> + Send>>,
    picture: Option<TextureHandle>,
}

impl Item {
    /// `message` is the id of its label. That of the line about it is the same with `-about`.
    fn new(message: &str, action: Action) -> Self {
        Self {
            label: tr!(message),
            about: tr!(format!("{message}-about")),
            action,
            path: None,
            make: None,
            picture: None,
        }
    }

    fn showing(self, make: impl FnOnce() -> Result<AnyField> + Send + 'static) -> Self {
        Self { make: Some(Box::new(make)), ..self }
    }

    fn all_in(folder: PathBuf, action: fn(PathBuf) -> Action) -> impl Iterator<Item = Self> {
        save_files::newest_first(&folder, "png").into_iter().map(move |path| {
            let item = Self {
                label: label_of(&path),
                path: Some(path.clone()),
                ..Self::new("sandbox-own", action(path.clone()))
            };
            item.showing(move || files::read(&path, None).map(|opened| opened.field))
        })
    }
}

/// The date and time of a name that the sandbox gave, and any other name as it is.
fn label_of(path: &std::path::Path) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match name.split('-').collect::<Vec<_>>()[..] {
        [year, month, day, time, _] if time.len() == 6 && time.parse::<u32>().is_ok() => {
            format!("{year}-{month}-{day} {}:{}", &time[..2], &time[2..4])
        }
        _ => name.into_owned(),
    }
}

pub(super) struct Shelf {
    heading: String,
    items: Vec<Item>,
    pub selected: usize,
    first_row: usize,
    thumbnails: Jobs<(usize, ColorImage)>,
}

impl Shelf {
    /// The built-in scenes open at `size`.
    pub fn gallery(folder: Option<&Folder>, [width, height]: [u32; 2]) -> Self {
        let built_in = MaterialScene::gallery().map(|name| {
            let make =
                move || format!("{name}:672x432").parse::<MaterialScene>()?.build(1).map(AnyField::Materials);
            Item::new(&format!("scene-{name}"), Action::Build(format!("{name}:{width}x{height}")))
                .showing(make)
        });
        let keep = folder.map(|_| Item::new("sandbox-keep-field", Action::KeepInGallery));
        let own = folder.into_iter().flat_map(|folder| Item::all_in(folder.scenes(), Action::Open));
        Self::new(tr!("sandbox-gallery"), built_in.chain(keep).chain(own).collect())
    }

    pub fn stamps(folder: Option<&Folder>, has_copy: bool) -> Self {
        let built_in = materials::stamp_names().enumerate().map(|(index, name)| {
            Item::new(&format!("stamp-{name}"), Action::BuiltInStamp(index))
                .showing(move || materials::stamp(index).map(AnyField::Materials))
        });
        let keep = folder.filter(|_| has_copy).map(|_| Item::new("sandbox-keep-copy", Action::KeepAsStamp));
        let own = folder.into_iter().flat_map(|folder| Item::all_in(folder.stamps(), Action::OwnStamp));
        Self::new(tr!("tool-stamps"), built_in.chain(keep).chain(own).collect())
    }

    fn new(heading: String, items: Vec<Item>) -> Self {
        Self { heading, items, selected: 0, first_row: 0, thumbnails: Jobs::default() }
    }

    pub fn forget(&mut self, path: &std::path::Path) {
        // Thumbnails on their way are numbered by the old list.
        while self.thumbnails.wait().is_some() {}
        self.items.retain(|item| item.path.as_deref() != Some(path));
    }

    pub fn show(&mut self, ui: &Ui, pad: &GamepadInput) -> Option<Action> {
        let (painter, screen) = (ui.painter(), ui.ctx().content_rect());
        let columns = (((screen.width() - 60.0) / PITCH.x) as usize).clamp(1, 4);
        let size = PITCH * vec2(columns as f32, ROWS as f32) + vec2(36.0, 152.0);
        let room = fields::dialog_box(painter, screen, size, &self.heading);
        let mut action = self.read_keys(ui, pad, columns);

        while let Some(made) = self.thumbnails.poll() {
            // A file that cannot be read says why when it is chosen.
            if let Ok((index, image)) = made {
                self.items[index].picture =
                    Some(ui.ctx().load_texture("thumbnail", image, Default::default()));
            }
        }
        let shown = self.items.iter_mut().enumerate().skip(self.first_row * columns).take(ROWS * columns);
        for (index, item) in shown {
            let corner =
                room.min + PITCH * vec2((index % columns) as f32, (index / columns - self.first_row) as f32);
            let card = Rect::from_min_size(corner, THUMBNAIL);
            let response = ui::name(ui::sense(ui, card), &item.label);
            if response.hovered() && ui.input(|input| input.pointer.is_moving()) {
                self.selected = index;
            }
            action = action.or(response.clicked().then(|| item.action.clone()));
            if let Some(make) = item.make.take() {
                self.thumbnails.add(move || Ok((index, thumbnail(&make()?))));
            }
            paint_card(painter, card, item.picture.as_ref(), &item.label, index == self.selected);
            if matches!(item.action, Action::KeepInGallery | Action::KeepAsStamp) {
                paint::centred(painter, card.center(), "+", display(64.0), BRASS);
            }
        }
        if !self.thumbnails.is_idle() {
            ui.ctx().request_repaint_after_secs(0.02);
        }

        let rows = self.items.len().div_ceil(columns);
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
        let remove = |shelf: &Self| shelf.items[shelf.selected].path.clone().map(Action::Remove);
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
                    Key::Delete | Key::Backspace => return remove(self),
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
        self.first_row = self.first_row.clamp((row + 1).saturating_sub(ROWS), row);
        pad.pressed.contains(&input::Action::Undo).then(|| remove(self))?
    }
}
