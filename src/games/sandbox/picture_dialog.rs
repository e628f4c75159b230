//! Finds out what a file is, and asks how to read a picture that could be several things.

use std::path::{Path, PathBuf};

use egui::{ColorImage, Key, Rect, TextureHandle, Ui, vec2};

use super::shelf::paint_card;
use super::thumbnails::thumbnail;
use crate::base::error::Result;
use crate::base::store::text::cannot_read;
use crate::sand::Source;
use crate::sand::materials::files::{self, AnyField, Import, Opened, ReadAs};
use crate::sand::materials::{Cell, MaterialField, MaterialSet};
use crate::ui::i18n::tr;
use crate::ui::theme::{FAINT, body};
use crate::ui::{self, fields, paint};

/// Each way to read a picture, with the id of its name.
const WAYS: [(ReadAs, &str); 3] = [
    (ReadAs::Photo, "read-as-photo"),
    (ReadAs::Materials, "read-as-materials"),
    (ReadAs::Classic, "read-as-classic"),
];

pub(super) enum Found {
    Field(Opened),
    /// A PNG with no mark, and colours other than the classic four.
    Ambiguous(PictureDialog),
}

/// A photo is scaled to a field of `size`. With no `read_as`, a JPEG is a photo. The colours of the
/// materials of `given` are known.
pub(super) fn open(
    path: &Path,
    read_as: Option<ReadAs>,
    size: [u32; 2],
    given: &MaterialSet,
) -> Result<Found> {
    if let drawing @ Ok(Source::Drawing(..)) = Source::parse(path.to_owned()) {
        return drawing?.open(0, None).map(Found::Field);
    }
    match read_as {
        Some(ReadAs::Photo) => return hang_photo(&files::import(path)?, size).map(Found::Field),
        Some(_) => return files::read_with(path, read_as, given).map(Found::Field),
        None => {}
    }
    let as_scene = match files::read_with(path, None, given) {
        Ok(opened) if opened.recoloured == 0 || opened.read_as != ReadAs::Classic => {
            return Ok(Found::Field(opened));
        }
        Err(_) if !files::is_png(path) => return open(path, Some(ReadAs::Photo), size, given),
        as_scene => as_scene?,
    };
    // A scene that is too large for anything else opens as it always has.
    let Ok(import) = files::import(path) else { return Ok(Found::Field(as_scene)) };
    let small = import.sampled_to_fit([588, 378]);
    let preview = |way| {
        files::convert(&small, way, given)
            .map(|opened| thumbnail(&opened.field))
            .map_err(|cause| cannot_read(path, cause))
    };
    let previews = WAYS.into_iter().map(|(way, _)| preview(way)).collect::<Result<_>>()?;
    // Most pixels of a painted scene have exactly the colours of its table, and few of a photo's do.
    let misses = |way| files::convert(&small, way, given).map(|opened| opened.recoloured);
    let (as_materials, as_classic) = (misses(ReadAs::Materials)?, misses(ReadAs::Classic)?);
    let is_photo = 2 * as_materials > u64::from(small.size()[0] * small.size()[1]);
    let selected = if is_photo { 0 } else { 1 + usize::from(as_materials >= as_classic) };
    Ok(Found::Ambiguous(PictureDialog { path: path.to_owned(), previews, textures: Vec::new(), selected }))
}

/// A field of `size` with the photo held in its upper part, so that the sand has room to pour.
fn hang_photo(import: &Import, [width, height]: [u32; 2]) -> Result<Opened> {
    let photo =
        import.averaged_to_fit([(width * 9 / 10).max(1), (height * 4 / 5).max(1)]).to_grains(Cell::photo)?;
    let (left, bottom) = ((width - photo.width()) / 2, (height - photo.height()) * 4 / 5);
    let field = MaterialField::from_fn(width, height, |x, y| {
        let (x, y) = (x.wrapping_sub(left), y.wrapping_sub(bottom));
        if x < photo.width() && y < photo.height() { photo.get(x, y) } else { Cell::EMPTY }
    })?;
    Ok(Opened { read_as: ReadAs::Photo, ..Opened::exactly(AnyField::Materials(field)) })
}

pub(super) struct PictureDialog {
    pub path: PathBuf,
    /// These two are indexed like [`WAYS`].
    previews: Vec<ColorImage>,
    textures: Vec<TextureHandle>,
    selected: usize,
}

impl PictureDialog {
    /// After a lost device, the previews have to be uploaded again.
    pub fn renew(&mut self) {
        self.textures.clear();
    }

    /// The answer, once there is one. `Some(None)` is Cancel.
    pub fn show(&mut self, ui: &Ui) -> Option<Option<ReadAs>> {
        if self.textures.is_empty() {
            let upload =
                |image: &ColorImage| ui.ctx().load_texture("preview", image.clone(), Default::default());
            self.textures = self.previews.iter().map(upload).collect();
        }
        let painter = ui.painter();
        let room = fields::dialog_box(painter, ui.ctx().content_rect(), vec2(660.0, 372.0), &tr!("read-as"));
        let [left, right] = [Key::ArrowLeft, Key::ArrowRight].map(|key| usize::from(ui::pressed(ui, &[key])));
        self.selected = (self.selected + right).saturating_sub(left).min(WAYS.len() - 1);
        for (index, ((_, id), texture)) in WAYS.into_iter().zip(&self.textures).enumerate() {
            let card = Rect::from_min_size(room.min + vec2(208.0 * index as f32, 0.0), vec2(196.0, 126.0));
            if ui::name(ui::sense(ui, card), &tr!(id)).clicked() {
                self.selected = index;
            }
            paint_card(painter, card, Some(texture), &tr!(id), index == self.selected);
        }
        let (way, id) = WAYS[self.selected];
        paint::paragraph(
            painter,
            room.center_top() + vec2(0.0, 170.0),
            room.width(),
            &tr!(format!("{id}-about")),
            body(15.0),
            FAINT,
        );
        fields::confirm_or_cancel(ui, room, &tr!("open")).map(|is_confirmed| is_confirmed.then_some(way))
    }
}
