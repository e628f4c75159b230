//! Pictures that become fields: scenes from a paint program, and photos.

use image::{RgbaImage, imageops};

use super::{colour_profile, decoding};
use crate::base::error::Result;
use crate::sand::materials::{Cell, MaterialField, MaterialSet};

/// A pixel with less has no colour, and becomes empty.
const MIN_ALPHA: u8 = 128;

/// A decoded picture, turned as its orientation tag says.
pub(crate) struct Import {
    /// As the file has them. In a scene they name materials, so only a photo is converted by its profile.
    pixels: RgbaImage,
    profile: Option<Vec<u8>>,
}

impl Import {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        decoding::decode(bytes).map(|(pixels, profile)| Self { pixels, profile })
    }

    pub fn size(&self) -> [u32; 2] {
        self.pixels.dimensions().into()
    }

    /// The size at which the whole picture fits in `room`. It is never enlarged.
    fn size_within(&self, room: [u32; 2]) -> [u32; 2] {
        let size = self.size().map(f64::from);
        let scale = (f64::from(room[0]) / size[0]).min(f64::from(room[1]) / size[1]).min(1.0);
        size.map(|side| ((side * scale).round() as u32).max(1))
    }

    /// As a photo: each pixel is the average of those that it replaces, in sRGB.
    pub fn averaged_to_fit(&self, room: [u32; 2]) -> Self {
        let size = self.size_within(room);
        let mut pixels = if size == self.size() { self.pixels.clone() } else { average(&self.pixels, size) };
        // After scaling, when there are far fewer pixels.
        if let Some(profile) = &self.profile {
            colour_profile::convert_to_srgb(&mut pixels, profile);
        }
        Self { pixels, profile: None }
    }

    /// Each pixel is one of those that it replaces, so no new colours appear.
    pub fn sampled_to_fit(&self, room: [u32; 2]) -> Self {
        let (size, full) = (self.size_within(room), self.size());
        let source =
            |at: u32, axis: usize| (u64::from(at) * u64::from(full[axis]) / u64::from(size[axis])) as u32;
        let pixels =
            RgbaImage::from_fn(size[0], size[1], |x, y| *self.pixels.get_pixel(source(x, 0), source(y, 1)));
        Self { pixels, profile: self.profile.clone() }
    }

    /// The colour of a pixel, with `y` from the bottom.
    pub fn colour_at(&self, x: u32, y: u32) -> Option<[u8; 3]> {
        let [red, green, blue, alpha] = self.pixels.get_pixel(x, self.pixels.height() - 1 - y).0;
        (alpha >= MIN_ALPHA).then_some([red, green, blue])
    }

    /// The colours of the pixels that have one.
    pub fn colours(&self) -> impl Iterator<Item = [u8; 3]> {
        let pixels = self.pixels.as_chunks::<4>().0.iter();
        pixels.filter_map(|&[colour @ .., alpha]| (alpha >= MIN_ALPHA).then_some(colour))
    }

    /// Asks `cell_of` about each colour, and counts the pixels for which its answer was not exact.
    pub fn to_cells(
        &self,
        set: &MaterialSet,
        mut cell_of: impl FnMut([u8; 3]) -> (Cell, bool),
    ) -> Result<(MaterialField, u64)> {
        let (mut recoloured, mut last) = (0, None);
        let field = MaterialField::from_fn_in(set, self.pixels.width(), self.pixels.height(), |x, y| {
            let Some(colour) = self.colour_at(x, y) else { return Cell::EMPTY };
            last.take_if(|(known, _)| *known != colour);
            let (_, (cell, is_exact)) = *last.get_or_insert_with(|| (colour, cell_of(colour)));
            recoloured += u64::from(!is_exact);
            cell
        })?;
        Ok((field, recoloured))
    }

    /// Each opaque pixel becomes `grain` of its colour, which is [`Cell::sand`] or [`Cell::photo`].
    /// An ordered dither makes up for the few levels of colour.
    pub fn to_grains(&self, grain: fn([u8; 3]) -> Cell) -> Result<MaterialField> {
        MaterialField::from_fn(self.pixels.width(), self.pixels.height(), |x, y| {
            self.colour_at(x, y).map_or(Cell::EMPTY, |colour| grain(Cell::dithered(colour, x, y)))
        })
    }
}

/// Scales down. Colour is weighted by alpha, or what lies unseen under clear pixels would tint the edges.
fn average(picture: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    if picture.pixels().all(|pixel| pixel[3] == u8::MAX) {
        return imageops::thumbnail(picture, width, height);
    }
    let scale_colour = |picture: &mut RgbaImage, scale: fn(u32, u32) -> u32| {
        for [colour @ .., alpha] in picture.as_chunks_mut::<4>().0 {
            *colour = colour.map(|channel| scale(channel.into(), (*alpha).into()).min(255) as u8);
        }
    };
    let mut weighted = picture.clone();
    scale_colour(&mut weighted, |channel, alpha| (channel * alpha + 127) / 255);
    let mut small = imageops::thumbnail(&weighted, width, height);
    scale_colour(&mut small, |channel, alpha| (channel * 255 + alpha / 2) / alpha.max(1));
    small
}
