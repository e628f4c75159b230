//! Opens pictures as fields, and saves fields as pictures. docs/materials.md gives the formats.

mod any_field;
mod carried;
mod colour_profile;
mod decoding;
mod import;
mod marked;
mod packs;
mod palette;
mod png_text;
mod state;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_packs;

use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use image::ImageFormat;

pub(crate) use self::any_field::AnyField;
pub(crate) use self::decoding::EXTENSIONS;
pub(crate) use self::import::Import;
pub(crate) use self::packs::{PackFile, needed_packs, without_repeats};
use self::palette::Palette;
use super::cell::Cell;
use super::field::MAX_SIDE;
use super::set::MaterialSet;
use crate::base::error::{Error, ErrorKind, Result};
use crate::platform::storage::files;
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

/// What has become of a saved field's speeds, heat and air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SavedState {
    /// Or else the picture never said that it had any.
    Whole,
    Lost,
    /// The present rule may move what the rule of its day left standing.
    BeforePhysics,
}

pub(crate) struct Opened {
    pub field: AnyField,
    /// Pixels whose colour stood for nothing, and became the nearest that does.
    pub recoloured: u64,
    pub read_as: ReadAs,
    /// Whether its sources no longer know what they poured.
    pub has_lost_sources: bool,
    pub state: SavedState,
}

impl Opened {
    pub fn exactly(field: AnyField) -> Self {
        Self {
            field,
            recoloured: 0,
            read_as: ReadAs::Materials,
            has_lost_sources: false,
            state: SavedState::Whole,
        }
    }

    /// What to tell the user about the picture called `name`, if anything.
    pub fn notice(&self, name: impl std::fmt::Display) -> Option<String> {
        let nearest = if self.read_as == ReadAs::Classic { picture::FOUR_KINDS } else { "material" };
        let sources = self.has_lost_sources.then(|| {
            format!("the sources in {name} no longer know what they pour, so each waits for a material to touch it")
        });
        let state = (self.state == SavedState::Lost).then(|| {
            format!("no speeds and heat fit the pixels of {name}, so it starts at rest and its machines point right")
        });
        let notices = [picture::recolouring_notice(self.recoloured, &name, nearest), sources, state];
        notices.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
    }
}

/// With no `read_as`, a saved field opens as it was, with or without its mark, and any other PNG as a
/// classic scene.
pub(crate) fn read(path: &Path, read_as: Option<ReadAs>) -> Result<Opened> {
    read_with(path, read_as, MaterialSet::built_in())
}

/// As [`read`], but the colours of the materials of `given` are known too.
pub(crate) fn read_with(path: &Path, read_as: Option<ReadAs>, given: &MaterialSet) -> Result<Opened> {
    picture::with_file(path, |file| {
        if read_as.is_none_or(|way| way == ReadAs::Classic) && is_too_large(path) {
            return picture::decode(file, None).map(classic);
        }
        decode_with(&read_bytes(path, file)?, read_as, given)
    })
}

/// Reads a picture without deciding yet what its pixels become.
pub(crate) fn import(path: &Path) -> Result<Import> {
    picture::with_file(path, |file| Import::decode(&read_bytes(path, file)?))
}

pub(crate) fn is_png(path: &Path) -> bool {
    let mut start = [0; 4];
    files::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"\x89PNG"
}

fn is_too_large(path: &Path) -> bool {
    files::stamp(path).is_some_and(|stamp| stamp.bytes > MAX_FILE_BYTES)
}

fn read_bytes(path: &Path, mut file: impl Read) -> Result<Vec<u8>> {
    let too_large = || {
        let limit =
            format!("the file is over the limit of {} MiB; scale the picture down", MAX_FILE_BYTES >> 20);
        Err(Error::of_kind(ErrorKind::OverLimit, limit))
    };
    if is_too_large(path) {
        return too_large();
    }
    // What does not begin as a picture is refused from its start, even if it has no end.
    let (mut bytes, failed) = (Vec::new(), |cause: io::Error| Error::new(cause.to_string()));
    (&mut file).take(16).read_to_end(&mut bytes).map_err(failed)?;
    if decoding::format_of(&bytes).is_some() {
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(failed)?;
    }
    if bytes.len() as u64 > MAX_FILE_BYTES { too_large() } else { Ok(bytes) }
}

/// As [`read`], from memory.
pub(crate) fn decode(bytes: &[u8], read_as: Option<ReadAs>) -> Result<Opened> {
    decode_with(bytes, read_as, MaterialSet::built_in())
}

fn decode_with(bytes: &[u8], read_as: Option<ReadAs>, given: &MaterialSet) -> Result<Opened> {
    let may_be_saved = read_as.is_none_or(|way| way == ReadAs::Materials);
    if may_be_saved && let Some(decoded) = marked::decode(bytes, given)? {
        return Ok(saved(decoded));
    }
    let format = decoding::format_of(bytes);
    if format.is_none_or(|format| format == ImageFormat::Png)
        && read_as.is_none_or(|way| way == ReadAs::Classic)
    {
        let scene = classic(picture::decode(Cursor::new(bytes), None)?);
        if may_be_saved && scene.recoloured > 0 && scene.field.size().iter().all(|&side| side <= MAX_SIDE) {
            return Ok(unmarked(&Import::decode(bytes)?, given)?.unwrap_or(scene));
        }
        return Ok(scene);
    }
    let import = Import::decode(bytes)?;
    // A JPEG keeps no colour exactly.
    let may_be_saved = may_be_saved && format != Some(ImageFormat::Jpeg);
    if may_be_saved && let Some(opened) = unmarked(&import, given)? {
        return Ok(opened);
    }
    if let Some(way) = read_as {
        return convert(&import, way, given);
    }
    let scene = may_be_saved.then(|| convert(&import, ReadAs::Classic, given).ok()).flatten();
    scene.filter(|scene| scene.recoloured == 0).ok_or_else(|| {
        Error::new("it is not a PNG file or a saved field; save the picture as a PNG, or add --read-as photo")
    })
}

/// A saved field whose text chunks are gone, if the picture is one.
fn unmarked(import: &Import, given: &MaterialSet) -> Result<Option<Opened>> {
    let palette = Palette::of(given);
    let is_field =
        import.size().iter().all(|&side| side <= MAX_SIDE) && marked::has_our_colours(import, &palette);
    is_field.then(|| marked::from_pixels(import, &palette, "").map(saved)).transpose()
}

fn saved(marked::Decoded { field, recoloured, has_lost_sources, state }: marked::Decoded) -> Opened {
    Opened { recoloured, has_lost_sources, state, ..Opened::exactly(AnyField::Materials(field)) }
}

fn classic(picture::Picture { field, recoloured }: picture::Picture) -> Opened {
    Opened { recoloured, read_as: ReadAs::Classic, ..Opened::exactly(AnyField::Sand(field)) }
}

/// One picture pixel is one field pixel, except that a photo is scaled down to the largest field.
pub(crate) fn convert(import: &Import, read_as: ReadAs, given: &MaterialSet) -> Result<Opened> {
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
        ReadAs::Materials => {
            let palette = Palette::of(given);
            import.to_cells(given, |colour| palette.nearest(colour))?
        }
        ReadAs::Photo => (import.averaged_to_fit([MAX_SIDE; 2]).to_grains(Cell::sand)?, 0),
    };
    Ok(Opened { recoloured, read_as, ..Opened::exactly(AnyField::Materials(field)) })
}

pub(crate) fn write(field: &AnyField, path: &Path) -> Result<()> {
    files::write(path, |out| encode(field, out))
}

/// The bytes that [`write()`] gives a file.
pub(crate) fn to_png(field: &AnyField) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    encode(field, &mut png).map_err(|cause| Error::new(format!("cannot save the field: {cause}")))?;
    Ok(png)
}

/// A classic field is written as a scene, with no mark.
pub(crate) fn encode(field: &AnyField, out: &mut dyn Write) -> io::Result<()> {
    match field {
        AnyField::Sand(field) => picture::encode(field, out),
        AnyField::Materials(field) => marked::encode(field, out),
    }
}
