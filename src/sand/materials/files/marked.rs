//! A field of materials as a PNG that any viewer shows, and that opens again whole.
//!
//! Each material has its colour from the table. Sand has its own colour with the lowest bit of blue
//! flipped, and a photo with that of green, so neither is ever taken for a material. One text chunk
//! holds the version, and another says what the sources pour. Without them, the colours give all else.

use std::io::{self, Write};

use super::import::{Import, nearest_material};
use super::png_text::PngText;
use crate::base::error::{Error, Result};
use crate::sand::materials::{Cell, Material, MaterialField, Set, channels};
use crate::sand::picture;

const MARK: &str = "Sand Bingo";
const VERSION: &str = "materials 1";
/// Runs such as `water*12 empty*3`, for the source pixels from the bottom row up. `empty` is an untouched source.
const SOURCES: &str = "Sand Bingo sources";
const MAX_SOURCES_BYTES: usize = 32 << 20;

pub(crate) fn file_colour(cell: Cell) -> [u8; 3] {
    match (cell.material(), cell.colour()) {
        (Material::Photo, Some([red, green, blue])) => [red, green ^ 1, blue],
        (_, Some([red, green, blue])) => [red, green, blue ^ 1],
        (material, None) => channels(material.properties().file_colour),
    }
}

fn grain_of(colour: [u8; 3]) -> Option<Cell> {
    [Cell::sand(colour), Cell::photo(colour)].into_iter().find(|&cell| file_colour(cell) == colour)
}

fn cell_of(colour: [u8; 3]) -> (Cell, bool) {
    grain_of(colour).map_or_else(|| nearest_material(colour), |cell| (cell, true))
}

/// Whether a picture with no mark is a field of materials: more of its pixels have a colour that only
/// such a field has than have one that stands for nothing.
pub(super) fn has_our_colours(import: &Import) -> bool {
    let materials: Vec<_> =
        Set::ALL.members().map(|material| (channels(material.properties().file_colour), material)).collect();
    let vote = |colour: [u8; 3]| match materials.iter().find(|(known, _)| *known == colour) {
        // Black is a drain, but far more often the ink of a classic scene.
        Some(&(_, material)) => i64::from(Cell::new(material).pixel().is_none() && colour != [0; 3]),
        None if grain_of(colour).is_some() => 1,
        None => -1,
    };
    let mut last = None;
    let votes = import.colours().map(|colour| {
        last.take_if(|(known, _)| *known != colour);
        last.get_or_insert_with(|| (colour, vote(colour))).1
    });
    votes.sum::<i64>() > 0
}

pub(super) fn encode(field: &MaterialField, out: &mut dyn Write) -> io::Result<()> {
    let is_source = |cell: &&Cell| cell.material() == Material::Source;
    let sources: Vec<_> = field.rows().flatten().filter(is_source).map(|cell| cell.pours()).collect();
    let name = |poured: Option<Material>| poured.unwrap_or(Material::Empty).name();
    let runs: String =
        sources.chunk_by(|a, b| a == b).map(|run| format!("{}*{} ", name(run[0]), run.len())).collect();
    if runs.len() > MAX_SOURCES_BYTES {
        return Err(io::Error::other("the field has millions of different sources; erase some"));
    }

    let mut encoder = png::Encoder::new(out, field.width(), field.height());
    encoder.set_color(png::ColorType::Rgb);
    picture::compress(&mut encoder, field.size());
    encoder.add_text_chunk(MARK.to_owned(), VERSION.to_owned())?;
    encoder.add_ztxt_chunk(SOURCES.to_owned(), runs)?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for row in field.rows().rev() {
        stream.write_all(&row.iter().flat_map(|&cell| file_colour(cell)).collect::<Vec<_>>())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

pub(super) struct Decoded {
    pub field: MaterialField,
    /// Pixels that had no known colour.
    pub recoloured: u64,
    /// Whether it has sources, and no list that fits them.
    pub has_lost_sources: bool,
}

/// `None` if `bytes` have no mark.
pub(super) fn decode(bytes: &[u8]) -> Result<Option<Decoded>> {
    let Some(text) = PngText::read(bytes) else { return Ok(None) };
    let Some(mark) = text.get(MARK, 1 << 10) else { return Ok(None) };
    if mark.trim() != VERSION {
        let found: String = mark.chars().take(20).collect();
        return Err(Error::new(format!(
            "its format is {found:?}, and this program reads {VERSION:?}; use a newer version of Sand Bingo"
        )));
    }
    let [width, height] = text.picture_size();
    MaterialField::check_size(width.into(), height.into())?;
    from_pixels(&Import::decode(bytes)?, &text.get(SOURCES, MAX_SOURCES_BYTES).unwrap_or_default()).map(Some)
}

/// `runs` is the list of sources, which is empty if the picture has lost it.
pub(super) fn from_pixels(import: &Import, runs: &str) -> Result<Decoded> {
    let (mut field, recoloured) = import.to_cells(cell_of)?;
    let count = field.count(Material::Source);
    // After sources were painted or erased, nothing says which of them the list speaks of.
    let total = |runs: &[(Material, usize)]| {
        runs.iter().try_fold(0usize, |sum, (_, length)| sum.checked_add(*length))
    };
    let runs = parse_runs(runs).filter(|runs| total(runs) == Some(count));
    let mut sources = field.rows_mut().flatten().filter(|cell| cell.material() == Material::Source);
    for &(poured, length) in runs.iter().flatten() {
        for cell in sources.by_ref().take(length) {
            *cell = Cell::source_of(poured);
        }
    }
    Ok(Decoded { field, recoloured, has_lost_sources: count > 0 && runs.is_none() })
}

fn parse_runs(runs: &str) -> Option<Vec<(Material, usize)>> {
    let parse = |run: &str| {
        let (name, length) = run.split_once('*')?;
        Material::named(name).zip(length.parse().ok())
    };
    runs.split_whitespace().map(parse).collect()
}
