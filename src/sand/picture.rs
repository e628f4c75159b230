//! Fields as PNG pictures: one picture pixel for each field pixel.

use std::io::{self, BufRead, Seek, Write};
use std::path::Path;

use super::field::{Field, Pixel};
use crate::base::error::{Error, Result};
use crate::base::store::text::cannot_read;
use crate::platform::storage::files;

/// The colour of each [`Pixel`], by value.
pub(super) const PALETTE: [[u8; 3]; 4] =
    [[0xFF, 0xFF, 0xFF], [0x85, 0xBE, 0xC9], [0x80, 0x80, 0x80], [0x3C, 0x25, 0x16]];
pub(super) const FOUR_KINDS: &str = "of empty, Oasis, Mud and wall";
const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(crate) struct Picture {
    pub field: Field,
    /// Pixels of other colours, which became the nearest of the four.
    pub recoloured: u64,
}

impl Picture {
    /// What to tell the user about the colours of the picture called `name`, if anything.
    pub fn notice(&self, name: impl std::fmt::Display) -> Option<String> {
        recolouring_notice(self.recoloured, name, FOUR_KINDS)
    }
}

pub(super) fn recolouring_notice(count: u64, name: impl std::fmt::Display, nearest: &str) -> Option<String> {
    let pixels = if count == 1 { "pixel" } else { "pixels" };
    (count > 0)
        .then(|| format!("{count} {pixels} of {name} had another colour and became the nearest {nearest}"))
}

pub(crate) fn read(path: &Path) -> Result<Picture> {
    read_file(path, None)
}

/// Refuses any other size before it reads a pixel.
pub(crate) fn read_sized(path: &Path, size: [u32; 2]) -> Result<Picture> {
    read_file(path, Some(size))
}

fn read_file(path: &Path, size: Option<[u32; 2]>) -> Result<Picture> {
    with_file(path, |file| decode(file, size))
}

pub(super) trait Input: BufRead + Seek {}

impl<T: BufRead + Seek> Input for T {}

/// Opens a picture's file for `read`, and names the file in any error.
pub(super) fn with_file<T>(path: &Path, read: impl FnOnce(&mut dyn Input) -> Result<T>) -> Result<T> {
    let attempt = || {
        let mut file = files::open(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Error::new("there is no such file; check the path"),
            _ => Error::new(cause.to_string()),
        })?;
        read(&mut file)
    };
    attempt().map_err(|cause| cannot_read(path, cause))
}

/// Goes row by row, so that even a 16-bit picture takes only a byte or two a pixel.
pub(crate) fn decode(mut input: impl BufRead + Seek, size: Option<[u32; 2]>) -> Result<Picture> {
    let start = input.fill_buf().map_err(|cause| Error::new(cause.to_string()))?;
    if start.is_empty() {
        return Err(Error::new("the file is empty; save the picture again as a PNG"));
    }
    if !start.starts_with(SIGNATURE) && !SIGNATURE.starts_with(start) {
        return Err(Error::new("it is not a PNG file; save the picture as a PNG"));
    }
    let mut decoder = png::Decoder::new(input);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if let Some([wanted_width, wanted_height]) = size.filter(|&size| size != [width, height]) {
        return Err(Error::new(format!(
            "it is {width} x {height} pixels, and must be {wanted_width} x {wanted_height}"
        )));
    }
    let mut field = Field::new(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = reader.output_color_type().0.samples();

    let mut values = vec![0; width as usize * height as usize];
    let mut line = Vec::new();
    let mut lines_read = 0;
    let mut recoloured = 0;
    while let Some(row) = reader.next_interlaced_row().map_err(damaged)? {
        line.clear();
        line.extend(row.data().chunks_exact(channels).map(|samples| {
            let (value, exact) = classify(samples);
            recoloured += u64::from(!exact);
            value
        }));
        match row.interlace() {
            png::InterlaceInfo::Adam7(pass) => {
                png::expand_interlaced_row(&mut values, width as usize, &line, pass, 8);
            }
            png::InterlaceInfo::Null(_) => {
                values[lines_read * width as usize..][..line.len()].copy_from_slice(&line);
                lines_read += 1;
            }
        }
    }
    reader.finish().map_err(damaged)?;

    for (row, line) in field.rows_mut().rev().zip(values.chunks_exact(width as usize)) {
        for (pixel, &value) in row.iter_mut().zip(line) {
            *pixel = Pixel::ALL[usize::from(value)];
        }
    }
    Ok(Picture { field, recoloured })
}

/// The value of the nearest pixel, and whether the colour was exactly that pixel's.
pub(super) fn classify(samples: &[u8]) -> (u8, bool) {
    let colour = match *samples {
        [_, alpha] | [_, _, _, alpha] if alpha < 128 => return (Pixel::Empty as u8, true),
        [red, green, blue, ..] => [red, green, blue],
        _ => [samples[0]; 3],
    };
    let distance = |to: [u8; 3]| -> u32 {
        (0..3).map(|channel| u32::from(colour[channel].abs_diff(to[channel])).pow(2)).sum()
    };
    let (nearest, value) = PALETTE.map(distance).into_iter().zip(0..).fold((u32::MAX, 0), Ord::min);
    (value, nearest == 0)
}

fn damaged(cause: png::DecodingError) -> Error {
    Error::new(match cause {
        png::DecodingError::IoError(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            "the PNG is cut short; copy or save it again".to_owned()
        }
        png::DecodingError::IoError(cause) => cause.to_string(),
        cause => format!("the PNG is damaged ({cause}); save it again"),
    })
}

/// A large field is compressed less, so that saving it still takes only moments.
pub(super) fn compress(encoder: &mut png::Encoder<'_, impl Write>, [width, height]: [u32; 2]) {
    let level = if u64::from(width) * u64::from(height) > 4_000_000 { 1 } else { 6 };
    encoder.set_deflate_compression(png::DeflateCompression::Level(level));
    encoder.set_filter(png::Filter::NoFilter);
}

#[cfg(test)]
pub(crate) fn write(field: &Field, path: &Path) -> Result<()> {
    files::write(path, |out| encode(field, out))
}

pub(crate) fn encode(field: &Field, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, field.width(), field.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(PALETTE.as_flattened());
    compress(&mut encoder, [field.width(), field.height()]);
    let pack = |four: &[Pixel]| -> u8 {
        four.iter().zip([6, 4, 2, 0]).map(|(&pixel, shift)| (pixel as u8) << shift).sum()
    };
    let packed: Vec<u8> = field.rows().rev().flat_map(|row| row.chunks(4).map(pack)).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&packed)?;
    Ok(writer.finish()?)
}
