//! A field of materials as a PNG that any viewer shows, and that opens again whole.
//!
//! Each material has its colour from the table. Sand has its own colour with the lowest bit of blue
//! flipped, and a photo with that of green, so neither is ever taken for a material. One text chunk
//! holds the version, and another says what the sources pour.

use std::io::{self, Cursor, Write};

use super::import::{Import, nearest_material};
use crate::base::error::{Error, Result};
use crate::sand::materials::{Cell, Material, MaterialField, channels};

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

fn cell_of(colour: [u8; 3]) -> (Cell, bool) {
    let grain =
        [Cell::sand(colour), Cell::photo(colour)].into_iter().find(|&cell| file_colour(cell) == colour);
    grain.map_or_else(|| nearest_material(colour), |cell| (cell, true))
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
    encoder.set_compression(png::Compression::Balanced);
    encoder.set_filter(png::Filter::NoFilter);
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

/// The field and the number of pixels that had no known colour, or `None` if `bytes` have no mark.
pub(super) fn decode(bytes: &[u8]) -> Result<Option<(MaterialField, u64)>> {
    let Ok(reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else { return Ok(None) };
    let info = reader.info();
    let Some(mark) = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == MARK) else {
        return Ok(None);
    };
    if mark.text != VERSION {
        let found: String = mark.text.chars().take(20).collect();
        return Err(Error::new(format!(
            "its format is {found:?}, and this program reads {VERSION:?}; use a newer version of Sand Bingo"
        )));
    }
    MaterialField::check_size(info.width.into(), info.height.into())?;
    let damaged = || Error::new("its list of sources is damaged; save the field again");
    let mut runs = String::new();
    if let Some(mut chunk) =
        info.compressed_latin1_text.iter().find(|chunk| chunk.keyword == SOURCES).cloned()
    {
        runs = chunk
            .decompress_text_with_limit(MAX_SOURCES_BYTES)
            .and_then(|()| chunk.get_text())
            .map_err(|_| damaged())?;
    }

    let (mut field, recoloured) = Import::decode(bytes)?.to_cells(cell_of)?;
    // After an edit in a paint program the list may be too long or too short. That costs only its tail.
    let mut sources = field.rows_mut().flatten().filter(|cell| cell.material() == Material::Source);
    for run in runs.split_whitespace() {
        let (name, count) = run.split_once('*').ok_or_else(damaged)?;
        let (poured, count) = Material::named(name).zip(count.parse().ok()).ok_or_else(damaged)?;
        sources.by_ref().take(count).for_each(|cell| *cell = Cell::source_of(poured));
    }
    Ok(Some((field, recoloured)))
}
