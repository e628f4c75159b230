//! Small pictures of fields. They are made on another thread, and cached in memory and on disk.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::SystemTime;

use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, Vec2, pos2, vec2};
use image::ImageEncoder;

use super::colour_picker::colour32;
use super::folder::Folder;
use super::jobs::Jobs;
use crate::app::user_data::make_folder;
use crate::base::error::Result;
use crate::base::store;
use crate::sand::materials::files::{self, AnyField};
use crate::sand::materials::{self, Cell, MaterialScene};

/// In points.
pub(super) const THUMBNAIL: Vec2 = vec2(196.0, 126.0);
/// Texels to a point.
const SHARPNESS: f32 = 1.5;
/// Past so many, those that are out of view are dropped from memory.
const MAX_TEXTURES: usize = 120;

/// What a thumbnail shows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Scene(&'static str),
    Stamp(usize),
    /// With the time of its last change, so that a file that is saved over gets a new thumbnail.
    File {
        path: PathBuf,
        modified: Option<SystemTime>,
        cache: PathBuf,
    },
}

impl Subject {
    pub fn file(path: PathBuf, folder: &Folder) -> Self {
        Self::File { modified: modified(&path), cache: folder.thumbnail_of(&path), path }
    }

    fn draw(&self) -> Result<ColorImage> {
        let field = match self {
            Self::Scene(name) => {
                let size = 2.0 * SHARPNESS * THUMBNAIL;
                AnyField::Materials(
                    format!("{name}:{}x{}", size.x, size.y).parse::<MaterialScene>()?.build(1)?,
                )
            }
            Self::Stamp(index) => AnyField::Materials(materials::stamp(*index)?),
            Self::File { path, modified, cache } => {
                if let Some(image) = modified.and_then(|time| read_cache(cache, time)) {
                    return Ok(image);
                }
                let image = thumbnail(&files::read(path, None)?.field);
                // A cache that cannot be written costs only time.
                let _ = modified.and_then(|time| write_cache(cache, time, &image));
                return Ok(image);
            }
        };
        Ok(thumbnail(&field))
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// A cached thumbnail is dated like the file that it shows, and is stale if the two `time`s differ.
fn read_cache(cache: &Path, time: SystemTime) -> Option<ColorImage> {
    let most = (SHARPNESS * THUMBNAIL.x) as u32;
    let is_current = modified(cache) == Some(time)
        && image::image_dimensions(cache).is_ok_and(|(width, height)| width.max(height) <= most);
    let image = is_current.then(|| image::open(cache).ok())??.into_rgba8();
    Some(ColorImage::from_rgba_premultiplied([image.width() as usize, image.height() as usize], &image))
}

fn write_cache(cache: &Path, time: SystemTime, image: &ColorImage) -> Option<()> {
    make_folder(cache.parent()?).ok()?;
    let [width, height] = image.resolution().map(|side| side as u32);
    let write = |out: &mut dyn io::Write| {
        image::codecs::png::PngEncoder::new(out)
            .write_image(image.as_raw(), width, height, image::ExtendedColorType::Rgba8)
            .map_err(io::Error::other)
    };
    store::write_atomically(cache, write).ok()?;
    File::options().write(true).open(cache).and_then(|file| file.set_modified(time)).ok()
}

pub(super) struct Thumbnails {
    /// `None` while one is being made, and for a file that cannot be read, which says why when it is chosen.
    textures: HashMap<Subject, Option<TextureHandle>>,
    jobs: Jobs<()>,
    sender: Sender<(Subject, ColorImage)>,
    made: Receiver<(Subject, ColorImage)>,
}

impl Default for Thumbnails {
    fn default() -> Self {
        let (sender, made) = mpsc::channel();
        Self { textures: HashMap::new(), jobs: Jobs::default(), sender, made }
    }
}

impl Thumbnails {
    /// Call in each frame with all that is in view. It takes what has been made, and begins what is missing.
    pub fn prepare(&mut self, context: &Context, in_view: &[&Subject]) {
        while self.jobs.poll().is_some() {}
        for (subject, image) in self.made.try_iter() {
            self.textures.insert(subject, Some(context.load_texture("thumbnail", image, Default::default())));
        }
        if self.textures.len() > MAX_TEXTURES {
            self.textures.retain(|subject, _| in_view.contains(&subject));
        }
        let missing: Vec<Subject> =
            in_view.iter().copied().filter(|subject| !self.textures.contains_key(subject)).cloned().collect();
        // One job at a time, so that scrolling past a row does not queue its thumbnails.
        if !missing.is_empty() && self.jobs.is_idle() {
            self.textures.extend(missing.iter().map(|subject| (subject.clone(), None)));
            let sender = self.sender.clone();
            self.jobs.add(move || {
                let mut made =
                    missing.into_iter().filter_map(|subject| Some((subject.draw().ok()?, subject)));
                // It stops early once the sandbox has been left.
                let _ = made.try_for_each(|(image, subject)| sender.send((subject, image)).ok());
                Ok(())
            });
        }
        if !self.jobs.is_idle() {
            context.request_repaint_after_secs(0.02);
        }
    }

    pub fn get(&self, subject: &Subject) -> Option<&TextureHandle> {
        self.textures.get(subject)?.as_ref()
    }

    /// Waits for those that are being made. Returns whether there were any.
    #[cfg(test)]
    pub fn finish(&mut self) -> bool {
        self.jobs.wait().is_some()
    }
}

/// A picture of a field that fits a thumbnail. Each of its pixels is the average of four of the field's.
pub(super) fn thumbnail(field: &AnyField) -> ColorImage {
    let [width, height] = field.size().map(|side| side as f32);
    let scale = (SHARPNESS * THUMBNAIL / vec2(width, height)).min_elem();
    let size = [width, height].map(|side| ((side * scale) as usize).max(1));
    let pixel = |index: usize| {
        let mut sum = [0; 4];
        for [across, down] in [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]] {
            let x = ((index % size[0]) as f32 + across) / size[0] as f32 * width;
            let y = (1.0 - ((index / size[0]) as f32 + down) / size[1] as f32) * height;
            let cell = field.get(x as u32, y as u32);
            let cell = cell.pours().map_or(cell, Cell::new);
            let colour =
                if cell == Cell::EMPTY { Color32::TRANSPARENT } else { colour32(cell.screen_colour()) };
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
