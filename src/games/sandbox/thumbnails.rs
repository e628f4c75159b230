//! Small pictures of fields. They are made beside the frames, and cached in memory and in the storage.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, Vec2, pos2, vec2};

use super::colour_picker::colour32;
use super::folder;
use crate::base::error::Result;
use crate::platform::storage::{Entry, Storage};
use crate::platform::tasks::{Task, Worker};
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{self, Cell, MaterialScene, MaterialSet};

/// In points.
pub(super) const THUMBNAIL: Vec2 = vec2(196.0, 126.0);
/// Texels to a point.
const SHARPNESS: f32 = 1.5;
/// Past so many, those that are out of view are dropped from memory.
const MAX_TEXTURES: usize = 120;
const MAX_CACHED_BYTES: u64 = 1 << 20;
/// A cached thumbnail has a text chunk with the stamp of the file that it shows.
const STAMP_KEYWORD: &str = "Source";

/// What a thumbnail shows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Scene(&'static str),
    Stamp(usize),
    /// A file that is saved over has another stamp, and so gets a new thumbnail.
    Own(Entry),
}

impl Subject {
    fn draw(&self, storage: &dyn Storage) -> Result<ColorImage> {
        let field = match self {
            Self::Scene(name) => {
                let size = 2.0 * SHARPNESS * THUMBNAIL;
                AnyField::Materials(
                    format!("{name}:{}x{}", size.x, size.y).parse::<MaterialScene>()?.build(1)?,
                )
            }
            Self::Stamp(index) => AnyField::Materials(materials::stamp(*index)?),
            Self::Own(entry) => {
                if let Some(image) = read_cache(storage, entry) {
                    return Ok(image);
                }
                let image = thumbnail(&folder::read(storage, &entry.name)?.field);
                // A cache that cannot be written costs only time.
                let _ = write_cache(storage, entry, &image);
                return Ok(image);
            }
        };
        Ok(thumbnail(&field))
    }
}

fn read_cache(storage: &dyn Storage, entry: &Entry) -> Option<ColorImage> {
    let png = storage.read(&folder::thumbnail_of(&entry.name), MAX_CACHED_BYTES).ok()??;
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    let info = reader.info();
    let size = [info.width as usize, info.height as usize];
    let is_current =
        info.uncompressed_latin1_text.iter().any(|chunk| chunk.text == format!("{:?}", entry.stamp));
    let is_ours = reader.output_color_type() == (png::ColorType::Rgba, png::BitDepth::Eight)
        && size.iter().all(|&side| side as f32 <= SHARPNESS * THUMBNAIL.x);
    let mut rgba = (is_current && is_ours).then(|| vec![0; 4 * size[0] * size[1]])?;
    reader.next_frame(&mut rgba).ok()?;
    Some(ColorImage::from_rgba_premultiplied(size, &rgba))
}

fn write_cache(storage: &dyn Storage, entry: &Entry, image: &ColorImage) -> Option<()> {
    let [width, height] = image.resolution().map(|side| side as u32);
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk(STAMP_KEYWORD.to_owned(), format!("{:?}", entry.stamp)).ok()?;
    encoder.write_header().ok()?.write_image_data(image.as_raw()).ok()?;
    storage.write(&folder::thumbnail_of(&entry.name), &png).ok()
}

pub(super) struct Thumbnails {
    storage: Arc<dyn Storage>,
    /// `None` for a file that cannot be read, which says why when it is chosen.
    textures: HashMap<Subject, Option<TextureHandle>>,
    wanted: HashMap<Subject, Option<Task<ColorImage>>>,
    worker: Worker,
}

impl Thumbnails {
    pub fn new(storage: &Arc<dyn Storage>) -> Self {
        let storage = Arc::clone(storage);
        Self { storage, textures: HashMap::new(), wanted: HashMap::new(), worker: Worker::new("thumbnails") }
    }

    /// Call in each frame with all that is in view. It takes what has been made, and begins what is missing.
    pub fn prepare(&mut self, context: &Context, in_view: &[&Subject]) {
        for (subject, task) in &mut self.wanted {
            if let Some(image) = Task::poll(task) {
                let texture =
                    image.ok().map(|image| context.load_texture("thumbnail", image, Default::default()));
                self.textures.insert(subject.clone(), texture);
            }
        }
        // This also cancels those of a row that has been scrolled past.
        self.wanted.retain(|subject, task| task.is_some() && in_view.contains(&subject));
        if self.textures.len() > MAX_TEXTURES {
            self.textures.retain(|subject, _| in_view.contains(&subject));
        }
        for &subject in in_view.iter().filter(|subject| !self.textures.contains_key(subject)) {
            self.wanted.entry(subject.clone()).or_insert_with(|| {
                let (subject, storage) = (subject.clone(), Arc::clone(&self.storage));
                Some(self.worker.run(move |(), _| subject.draw(&*storage)))
            });
        }
        if self.is_busy() {
            context.request_repaint_after_secs(0.02);
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub fn get(&self, subject: &Subject) -> Option<&TextureHandle> {
        self.textures.get(subject)?.as_ref()
    }
}

/// A picture of a field that fits a thumbnail. Each of its pixels is the average of four of the field's.
pub(super) fn thumbnail(field: &AnyField) -> ColorImage {
    let [width, height] = field.size().map(|side| side as f32);
    let scale = (SHARPNESS * THUMBNAIL / vec2(width, height)).min_elem();
    let size = [width, height].map(|side| ((side * scale) as usize).max(1));
    let set = match field {
        AnyField::Materials(field) => field.materials(),
        AnyField::Sand(_) => MaterialSet::built_in(),
    };
    let pixel = |index: usize| {
        let mut sum = [0; 4];
        for [across, down] in [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]] {
            let x = ((index % size[0]) as f32 + across) / size[0] as f32 * width;
            let y = (1.0 - ((index / size[0]) as f32 + down) / size[1] as f32) * height;
            let cell = field.get(x as u32, y as u32);
            let cell = cell.pours().map_or(cell, Cell::new);
            let colour =
                if cell == Cell::EMPTY { Color32::TRANSPARENT } else { colour32(cell.screen_colour(set)) };
            (0..4).for_each(|channel| sum[channel] += u32::from(colour[channel]));
        }
        let [red, green, blue, alpha] = sum.map(|channel| (channel / 4) as u8);
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    };
    ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect())
}

/// Paints `texture` as large as it fits in `area`.
pub(super) fn paint_fitted(painter: &Painter, area: Rect, texture: &TextureHandle, tint: Color32) {
    let place = Rect::from_center_size(
        area.center(),
        texture.resolution_vec2() * (area.size() / texture.resolution_vec2()).min_elem(),
    );
    painter.image(texture.id(), place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
}
