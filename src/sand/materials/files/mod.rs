//! Opens pictures as fields, and saves fields as pictures. docs/materials.md gives the formats.

mod any_field;
mod import;
mod marked;
#[cfg(test)]
mod tests;

use std::io::{Cursor, Read};
use std::path::Path;

pub(crate) use self::any_field::AnyField;
pub(crate) use self::import::Import;
pub(crate) use self::marked::file_colour;
use super::cell::Cell;
use super::field::MAX_SIDE;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store;
use crate::sand::{Field, Pixel, picture};

/// For every picture but a classic scene, which is read row by row.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// What each pixel of a picture becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum ReadAs {
    /// The nearest of empty, Oasis, Mud and wall
    Classic,
    /// The material of the nearest colour
    Materials,
    /// A grain of sand in the pixel's own colour
    Photo,
}

pub(crate) struct Opened {
    pub field: AnyField,
    /// Pixels whose colour stood for nothing, and became the nearest that does.
    pub recoloured: u64,
    pub read_as: ReadAs,
}

impl Opened {
    pub fn exactly(field: AnyField) -> Self {
        Self { field, recoloured: 0, read_as: ReadAs::Materials }
    }

    /// What to tell the user about the colours of the picture called `name`, if anything.
    pub fn notice(&self, name: impl std::fmt::Display) -> Option<String> {
        let nearest = if self.read_as == ReadAs::Classic { picture::FOUR_KINDS } else { "material" };
        picture::recolouring_notice(self.recoloured, name, nearest)
    }
}

/// With no `read_as`, a picture with our mark opens as it was saved, and any other as a classic scene.
pub(crate) fn read(path: &Path, read_as: Option<ReadAs>) -> Result<Opened> {
    picture::with_file(path, |file| {
        if read_as.is_none_or(|way| way == ReadAs::Classic)
            && file.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES)
        {
            return picture::decode(std::io::BufReader::new(file), None).map(classic);
        }
        decode(&read_bytes(file)?, read_as)
    })
}

/// Reads a picture without deciding yet what its pixels become.
pub(crate) fn import(path: &Path) -> Result<Import> {
    picture::with_file(path, |file| Import::decode(&read_bytes(file)?))
}

pub(crate) fn is_png(path: &Path) -> bool {
    let mut start = [0; 4];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"\x89PNG"
}

fn read_bytes(file: std::fs::File) -> Result<Vec<u8>> {
    let too_large = || {
        let limit =
            format!("the file is over the limit of {} MiB; scale the picture down", MAX_FILE_BYTES >> 20);
        Err(Error::of_kind(ErrorKind::OverLimit, limit))
    };
    if file.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
        return too_large();
    }
    // What does not begin as a picture is refused from its start, even if it has no end.
    let (mut bytes, failed) = (Vec::new(), |cause: std::io::Error| Error::new(cause.to_string()));
    (&file).take(16).read_to_end(&mut bytes).map_err(failed)?;
    if matches!(bytes.first(), Some(0x89 | 0xFF)) {
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(failed)?;
    }
    if bytes.len() as u64 > MAX_FILE_BYTES { too_large() } else { Ok(bytes) }
}

fn decode(bytes: &[u8], read_as: Option<ReadAs>) -> Result<Opened> {
    if read_as.is_none_or(|way| way == ReadAs::Materials)
        && let Some((field, recoloured)) = marked::decode(bytes)?
    {
        return Ok(Opened { field: field.into(), recoloured, read_as: ReadAs::Materials });
    }
    match (read_as, bytes.starts_with(&[0xFF, 0xD8, 0xFF])) {
        (None, true) => {
            Err(Error::new("it is not a PNG file; save the picture as a PNG, or add --read-as photo"))
        }
        (None | Some(ReadAs::Classic), false) => picture::decode(Cursor::new(bytes), None).map(classic),
        (Some(way), _) => convert(&Import::decode(bytes)?, way),
    }
}

fn classic(picture::Picture { field, recoloured }: picture::Picture) -> Opened {
    Opened { field: AnyField::Sand(field), recoloured, read_as: ReadAs::Classic }
}

/// One picture pixel is one field pixel, except that a photo is scaled down to the largest field.
pub(crate) fn convert(import: &Import, read_as: ReadAs) -> Result<Opened> {
    let (field, recoloured) = match read_as {
        ReadAs::Classic => {
            let ([width, height], mut recoloured) = (import.size(), 0);
            let mut field = Field::new(width, height)?;
            for (x, y) in crate::sand::Area::new(0, 0, width, height).points() {
                let (value, is_exact) =
                    import.colour_at(x, y).map_or((0, true), |colour| picture::classify(&colour));
                field.set(x, y, Pixel::ALL[usize::from(value)]);
                recoloured += u64::from(!is_exact);
            }
            return Ok(classic(picture::Picture { field, recoloured }));
        }
        ReadAs::Materials => import.to_cells(import::nearest_material)?,
        ReadAs::Photo => (import.averaged_to_fit([MAX_SIDE; 2]).to_grains(Cell::sand)?, 0),
    };
    Ok(Opened { field: field.into(), recoloured, read_as })
}

/// A field of only the four two-bit kinds is written as a classic scene, with no mark.
pub(crate) fn write(field: &AnyField, path: &Path) -> Result<()> {
    match field {
        AnyField::Sand(field) => picture::write(field, path),
        AnyField::Materials(field) => match field.to_field() {
            Some(field) => picture::write(&field, path),
            None => store::write_atomically(path, |out| marked::encode(field, out)),
        },
    }
}
