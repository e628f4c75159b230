//! PNG and JPEG pictures that become fields: scenes from a paint program, and photos.

use std::io::{Cursor, ErrorKind as IoErrorKind};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage, imageops};

use crate::base::error::{Error, ErrorKind, Result};
use crate::sand::materials::{Cell, Material, MaterialField, Set, channels};

const MAX_MEGAPIXELS: u64 = 128;

/// A decoded picture, turned as its orientation tag says.
pub(crate) struct Import(RgbaImage);

impl Import {
    /// Refuses a picture that is too large before it reads a pixel.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (format, name) = match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => (ImageFormat::Png, "PNG"),
            Ok(ImageFormat::Jpeg) => (ImageFormat::Jpeg, "JPEG"),
            _ if bytes.is_empty() => return Err(Error::new("the file is empty; save the picture again")),
            _ => return Err(Error::new("it is not a PNG or a JPEG file; save the picture as one of those")),
        };
        let cut_short = || Error::new(format!("the {name} is cut short; copy or save it again"));
        let damaged = |cause: ImageError| match cause {
            ImageError::IoError(cause) if cause.kind() == IoErrorKind::UnexpectedEof => cut_short(),
            cause => {
                let cause = cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
                Error::new(format!("the {name} is damaged ({cause}); save it again"))
            }
        };
        if format == ImageFormat::Jpeg && !jpeg_has_its_end(bytes) {
            return Err(cut_short());
        }
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.no_limits();
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
            let limit = format!("{width} x {height} pixels is over the limit of {MAX_MEGAPIXELS} megapixels");
            return Err(Error::of_kind(ErrorKind::OverLimit, limit + "; scale the picture down"));
        }
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        picture.apply_orientation(orientation);
        Ok(Self(picture.into_rgba8()))
    }

    pub fn size(&self) -> [u32; 2] {
        self.0.dimensions().into()
    }

    /// The size at which the whole picture fits in `room`. It is never enlarged.
    fn size_within(&self, room: [u32; 2]) -> [u32; 2] {
        let size = self.size().map(f64::from);
        let scale = (f64::from(room[0]) / size[0]).min(f64::from(room[1]) / size[1]).min(1.0);
        size.map(|side| ((side * scale).round() as u32).max(1))
    }

    /// Each pixel is the average of those that it replaces, which suits a photo.
    pub fn averaged_to_fit(&self, room: [u32; 2]) -> Self {
        let [width, height] = self.size_within(room);
        Self(if [width, height] == self.size() {
            self.0.clone()
        } else {
            imageops::thumbnail(&self.0, width, height)
        })
    }

    /// Each pixel is one of those that it replaces, so no new colours appear.
    pub fn sampled_to_fit(&self, room: [u32; 2]) -> Self {
        let (size, full) = (self.size_within(room), self.size());
        let source =
            |at: u32, axis: usize| (u64::from(at) * u64::from(full[axis]) / u64::from(size[axis])) as u32;
        Self(RgbaImage::from_fn(size[0], size[1], |x, y| *self.0.get_pixel(source(x, 0), source(y, 1))))
    }

    /// The colour of a pixel, with `y` from the bottom. Alpha under one half is none.
    pub fn colour_at(&self, x: u32, y: u32) -> Option<[u8; 3]> {
        let [red, green, blue, alpha] = self.0.get_pixel(x, self.0.height() - 1 - y).0;
        (alpha >= 128).then_some([red, green, blue])
    }

    /// Asks `cell_of` about each colour, and counts the pixels for which its answer was not exact.
    pub fn to_cells(&self, mut cell_of: impl FnMut([u8; 3]) -> (Cell, bool)) -> Result<(MaterialField, u64)> {
        let (mut recoloured, mut last) = (0, None);
        let field = MaterialField::from_fn(self.0.width(), self.0.height(), |x, y| {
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
        MaterialField::from_fn(self.0.width(), self.0.height(), |x, y| {
            self.colour_at(x, y).map_or(Cell::EMPTY, |colour| grain(Cell::dithered(colour, x, y)))
        })
    }
}

/// The material whose colour in a file is nearest in RGB, and whether it is exactly that.
pub(super) fn nearest_material(colour: [u8; 3]) -> (Cell, bool) {
    let distance = |material: &Material| -> u32 {
        let to = channels(material.properties().file_colour);
        (0..3).map(|channel| u32::from(colour[channel].abs_diff(to[channel])).pow(2)).sum()
    };
    let nearest = Set::ALL.members().min_by_key(distance).unwrap_or(Material::Empty);
    (nearest.into(), distance(&nearest) == 0)
}

/// The decoder would pad a cut JPEG with grey. The segments before the first scan are skipped,
/// since a thumbnail in them has an end marker of its own.
fn jpeg_has_its_end(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let &[0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xFF, 0xD9])
}
