//! A field of materials as a PNG that any viewer shows, and that opens again whole.
//!
//! Each material has its colour from the table. Sand has its own colour with the lowest bit of blue
//! flipped, and a photo with that of green, so neither is ever taken for a material. Text chunks hold the
//! version, what the sources pour, and the rest of the [state](super::state). Without them, the colours give
//! every material.

use std::io::{self, Write};

use super::SavedState;
use super::import::{Import, nearest_material};
use super::png_text::PngText;
use super::state;
use crate::base::error::{Error, Result};
use crate::sand::materials::{Cell, Facing, Material, MaterialField, channels};
use crate::sand::picture;

const MARK: &str = "Sand Bingo";
const VERSION: &str = "materials 2";
/// It has no state, and was saved under a rule that had no physics.
const FIRST_VERSION: &str = "materials 1";
const STATE: &str = "Sand Bingo state";
/// Runs such as `water*12 empty*3`, for the source pixels from the bottom row up. `empty` is an untouched source.
const SOURCES: &str = "Sand Bingo sources";
const MAX_SOURCES_BYTES: usize = 32 << 20;

pub(crate) fn file_colour(cell: Cell) -> [u8; 3] {
    match (cell.material(), cell.colour()) {
        (Material::Photo, Some([red, green, blue])) => [red, green ^ 1, blue],
        (_, Some([red, green, blue])) => [red, green, blue ^ 1],
        (material, None) => channels(material.look().file_colour),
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
    let materials: Vec<_> = Material::ALL
        .iter()
        .copied()
        .map(|material| (channels(material.look().file_colour), material))
        .collect();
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
    let is_source = |cell: &Cell| cell.material() == Material::Source;
    let sources: Vec<_> = field.cells().filter(is_source).map(|cell| cell.pours()).collect();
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
    let fresh =
        MaterialField::from_fn(field.width(), field.height(), |x, y| field.get(x, y).pointing(Facing::Right));
    if let Some(text) = fresh.ok().and_then(|fresh| state::encode(field, &fresh)) {
        encoder.add_text_chunk(STATE.to_owned(), text)?;
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for y in (0..field.height()).rev() {
        stream
            .write_all(&(0..field.width()).flat_map(|x| file_colour(field.get(x, y))).collect::<Vec<_>>())?;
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
    pub state: SavedState,
}

/// `None` if `bytes` have no mark.
pub(super) fn decode(bytes: &[u8]) -> Result<Option<Decoded>> {
    let Some(text) = PngText::read(bytes) else { return Ok(None) };
    let Some(mark) = text.get(MARK, 1 << 10) else { return Ok(None) };
    if ![VERSION, FIRST_VERSION].contains(&mark.trim()) {
        let found: String = mark.chars().take(20).collect();
        return Err(Error::new(format!(
            "its format is {found:?}, and this program reads {VERSION:?}; use a newer version of Sand Bingo"
        )));
    }
    let [width, height] = text.picture_size();
    MaterialField::check_size(width.into(), height.into())?;
    let mut decoded =
        from_pixels(&Import::decode(bytes)?, &text.get(SOURCES, MAX_SOURCES_BYTES).unwrap_or_default())?;
    match text.get(STATE, state::MAX_TEXT_BYTES).and_then(|state| state::decode(&state, &decoded.field)) {
        _ if mark.trim() == FIRST_VERSION => decoded.state = SavedState::BeforePhysics,
        Some(whole) => decoded.field = whole,
        None => decoded.state = SavedState::Lost,
    }
    Ok(Some(decoded))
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
    let mut poured = runs.iter().flatten().flat_map(|&(poured, length)| std::iter::repeat_n(poured, length));
    for (x, y) in field.area().points() {
        if field.get(x, y).material() == Material::Source
            && let Some(poured) = poured.next()
        {
            field.set(x, y, Cell::source_of(poured));
        }
    }
    Ok(Decoded { field, recoloured, has_lost_sources: count > 0 && runs.is_none(), state: SavedState::Whole })
}

fn parse_runs(runs: &str) -> Option<Vec<(Material, usize)>> {
    let parse = |run: &str| {
        let (name, length) = run.split_once('*')?;
        Material::named(name).zip(length.parse().ok())
    };
    runs.split_whitespace().map(parse).collect()
}
