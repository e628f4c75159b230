//! The bytes of a picture as pixels, within limits, or the true reason why not.

use std::io::{Cursor, ErrorKind as IoErrorKind};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store::text::single_spaced;

const MAX_MEGAPIXELS: u64 = 128;
/// What a PNG may take beside its pixels, once its profile and its text are inflated.
pub(super) const MAX_PNG_METADATA_BYTES: usize = 64 << 20;

/// The extensions of the pictures that can be read.
pub(crate) const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "jfif", "jpe", "webp", "gif", "bmp"];

/// Goes by the first 16 bytes.
pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(|&format| name_of(format).is_some())
}

fn name_of(format: ImageFormat) -> Option<&'static str> {
    match format {
        ImageFormat::Png => Some("PNG"),
        ImageFormat::Jpeg => Some("JPEG"),
        ImageFormat::WebP => Some("WebP"),
        ImageFormat::Gif => Some("GIF"),
        ImageFormat::Bmp => Some("BMP"),
        _ => None,
    }
}

/// The picture, turned as its orientation tag says, and its ICC profile. Of an animation, the first frame.
/// A picture that is too large is refused before a pixel is read.
pub(super) fn decode(bytes: &[u8]) -> Result<(RgbaImage, Option<Vec<u8>>)> {
    let Some((format, name)) = format_of(bytes).and_then(|format| Some((format, name_of(format)?))) else {
        return Err(Error::new(match bytes {
            [] => "the file is empty; save the picture again",
            _ => "it is not a PNG, JPEG, WebP, GIF or BMP file; save the picture as one of those",
        }));
    };
    match format {
        ImageFormat::Jpeg => check_jpeg(bytes)?,
        ImageFormat::WebP => check_webp(bytes)?,
        _ => {}
    }
    let refusal = |cause| refusal(name, cause);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    if format == ImageFormat::Png {
        // This decoder counts all but the pixels, whose limit follows.
        limits.max_alloc = Some(MAX_PNG_METADATA_BYTES as u64);
    }
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        let limit = format!("{width} x {height} pixels is over the limit of {MAX_MEGAPIXELS} megapixels");
        return Err(Error::of_kind(ErrorKind::OverLimit, limit + "; scale the picture down"));
    }
    if width == 0 || height == 0 {
        return Err(Error::new(format!("the {name} has no pixels; save it again")));
    }
    let profile = decoder.icc_profile().map_err(refusal)?;
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    picture.apply_orientation(orientation);
    Ok((picture.into_rgba8(), profile))
}

fn refusal(name: &str, cause: ImageError) -> Error {
    let one_line = single_spaced(&cause);
    match cause {
        ImageError::IoError(cause) if cause.kind() == IoErrorKind::UnexpectedEof => cut_short(name),
        ImageError::Decoding(cause) if is_cut_gif(&cause) => cut_short(name),
        ImageError::Limits(_) => Error::of_kind(
            ErrorKind::OverLimit,
            format!(
                "the {name} would take too much memory to read; scale it down, or save it without metadata"
            ),
        ),
        ImageError::Unsupported(_) => {
            Error::new(format!("this kind of {name} cannot be read ({one_line}); save the picture as a PNG"))
        }
        _ => Error::new(format!("the {name} is damaged ({one_line}); save it again")),
    }
}

fn is_cut_gif(cause: &dyn std::error::Error) -> bool {
    matches!(cause.source().and_then(|cause| cause.downcast_ref()), Some(gif::DecodingError::UnexpectedEof))
}

fn cut_short(name: &str) -> Error {
    Error::new(format!("the {name} is cut short; copy or save it again"))
}

/// The decoder pads a cut JPEG with grey, and calls a sound one damaged if it is of a rare kind.
fn check_jpeg(bytes: &[u8]) -> Result<()> {
    let rare =
        |kind: &str| Err(Error::new(format!("{kind} cannot be read; save it as a usual JPEG or a PNG")));
    // The segments before the first scan are skipped, since a thumbnail in them has an end marker of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let &[0xFF, marker @ (0xC0..=0xCF | 0xDB..=0xFE), high, low, first, ..] = rest {
        match marker {
            0xC3 | 0xCB => return rare("a lossless JPEG"),
            0xC9 | 0xCA => return rare("a JPEG with arithmetic coding"),
            0xC0..=0xC2 if first == 12 => return rare("a JPEG with 12 bits a channel"),
            _ => rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default(),
        }
    }
    if rest.windows(2).any(|pair| pair == [0xFF, 0xD9]) { Ok(()) } else { Err(cut_short("JPEG")) }
}

/// The decoder has no limits, and sets aside as much memory as a chunk claims to hold.
fn check_webp(bytes: &[u8]) -> Result<()> {
    let mut rest = bytes.get(12..).unwrap_or_default();
    while let Some((&[_, _, _, _, size @ ..], body)) = rest.split_first_chunk::<8>() {
        let size = u32::from_le_bytes(size) as usize;
        let after = body.get(size..).ok_or_else(|| cut_short("WebP"))?;
        rest = after.get(size % 2..).unwrap_or_default();
    }
    Ok(())
}
