//! A field of materials as a PNG that any viewer shows, and that opens again whole.
//!
//! Each material has its colour from the table. Sand has its own colour with the lowest bit of blue
//! flipped, and a photo with that of green, so neither is ever taken for a material. Text chunks hold the
//! version, what the sources pour, the [packs](super::carried) and the rest of the [state](super::state). Without
//! them, the colours give every built-in material.

use std::borrow::Cow;
use std::io::{self, Write};

use png::text_metadata::ITXtChunk;

use super::import::Import;
use super::packs::needed_packs;
use super::palette::Palette;
use super::png_text::PngText;
use super::{SavedState, carried, state};
use crate::base::colour::hex;
use crate::base::error::{Error, Result};
use crate::platform::thread;
use crate::sand::materials::{Cell, Facing, Material, MaterialField, MaterialSet, Pack};
use crate::sand::picture;

const MARK: &str = "Sand Bingo";
const VERSION: &str = "materials 3";
/// It carries no packs.
const SECOND_VERSION: &str = "materials 2";
/// It has no state, and was saved under a rule that had no physics.
const FIRST_VERSION: &str = "materials 1";
const PACKS: &str = "Sand Bingo packs";
const STATE: &str = "Sand Bingo state";
/// Runs such as `water*12 empty*3`, for the source pixels from the bottom row up. `empty` is an untouched source,
/// and a custom material goes by its colour, as in `#12AB34*5`.
const SOURCES: &str = "Sand Bingo sources";
const MAX_SOURCES_BYTES: usize = 32 << 20;

/// Whether a picture with no mark is a field of materials: more of its pixels have a colour that only
/// such a field has than have one that stands for nothing.
pub(super) fn has_our_colours(import: &Import, palette: &Palette) -> bool {
    let vote = |colour: [u8; 3]| match palette.exactly(colour) {
        // Black is a drain, but far more often the ink of a classic scene.
        Some(material) => i64::from(Cell::new(material).pixel().is_none() && colour != [0; 3]),
        None if Cell::grain_of(colour).is_some() => 1,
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
    let (set, packs) = (field.materials(), needed_packs(field));
    let is_source = |cell: &Cell| cell.material() == Material::Source;
    let sources: Vec<_> = field.cells().filter(is_source).map(|cell| cell.pours()).collect();
    let name = |poured: Option<Material>| match poured.unwrap_or(Material::Empty) {
        custom @ Material::Custom(_) => hex(set.properties(custom).picture_colour),
        built_in => built_in.name().to_owned(),
    };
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
    let carried = (!packs.is_empty()).then(|| ITXtChunk::new(PACKS, carried::encode(&packs, set)));
    if let Some(text) = state_text(field, packs).map_err(io::Error::other)? {
        encoder.add_text_chunk(STATE.to_owned(), text)?;
    }
    let mut writer = encoder.write_header()?;
    if let Some(mut chunk) = carried {
        chunk.compressed = true;
        writer.write_text_chunk(&chunk)?;
    }
    let mut stream = writer.stream_writer()?;
    for y in (0..field.height()).rev() {
        thread::give_way();
        stream.write_all(
            &(0..field.width())
                .flat_map(|x| field.get(x, y).picture_colour(field.materials()))
                .collect::<Vec<_>>(),
        )?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// The state is that of the field as it will be read, with no other packs than these.
fn state_text(field: &MaterialField, packs: Vec<Pack>) -> Result<Option<String>> {
    let field = match packs == field.materials().packs() {
        true => Cow::Borrowed(field),
        false => Cow::Owned(field.with_materials(&MaterialSet::of_packs(packs)?)?),
    };
    let fresh = MaterialField::from_fn_in(field.materials(), field.width(), field.height(), |x, y| {
        field.get(x, y).pointing(Facing::Right)
    })?;
    Ok(state::encode(&field, &fresh))
}

pub(super) struct Decoded {
    pub field: MaterialField,
    /// Pixels that had no known colour.
    pub recoloured: u64,
    /// Whether it has sources, and no list that fits them.
    pub has_lost_sources: bool,
    pub state: SavedState,
}

/// `None` if `bytes` have no mark. The colours of `given` are known too.
pub(super) fn decode(bytes: &[u8], given: &MaterialSet) -> Result<Option<Decoded>> {
    let Some(text) = PngText::read(bytes) else { return Ok(None) };
    let Some(mark) = text.get(MARK, 1 << 10) else { return Ok(None) };
    if ![VERSION, SECOND_VERSION, FIRST_VERSION].contains(&mark.trim()) {
        let found: String = mark.chars().take(20).collect();
        return Err(Error::new(format!(
            "its format is {found:?}, and this program reads {VERSION:?}; use a newer version of Sand Bingo"
        )));
    }
    let [width, height] = text.picture_size();
    MaterialField::check_size(width.into(), height.into())?;
    let palette = match text.get(PACKS, carried::MAX_TEXT_BYTES) {
        Some(json) => carried::decode(&json, given)?,
        None => Palette::of(given),
    };
    let mut decoded = from_pixels(
        &Import::decode(bytes)?,
        &palette,
        &text.get(SOURCES, MAX_SOURCES_BYTES).unwrap_or_default(),
    )?;
    match text.get(STATE, state::MAX_TEXT_BYTES).and_then(|state| state::decode(&state, &decoded.field)) {
        _ if mark.trim() == FIRST_VERSION => decoded.state = SavedState::BeforePhysics,
        Some(whole) => decoded.field = whole,
        None => decoded.state = SavedState::Lost,
    }
    Ok(Some(decoded))
}

/// `runs` is the list of sources, which is empty if the picture has lost it.
pub(super) fn from_pixels(import: &Import, palette: &Palette, runs: &str) -> Result<Decoded> {
    let cell_of =
        |colour| Cell::grain_of(colour).map_or_else(|| palette.nearest(colour), |cell| (cell, true));
    let (mut field, recoloured) = import.to_cells(&palette.set, cell_of)?;
    let count = field.count(Material::Source);
    // After sources were painted or erased, nothing says which of them the list speaks of.
    let total = |runs: &[(Material, usize)]| {
        runs.iter().try_fold(0usize, |sum, (_, length)| sum.checked_add(*length))
    };
    let runs = parse_runs(runs, palette).filter(|runs| total(runs) == Some(count));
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

fn parse_runs(runs: &str, palette: &Palette) -> Option<Vec<(Material, usize)>> {
    let parse = |run: &str| {
        let (name, length) = run.split_once('*')?;
        let by_colour = || {
            let [_, colour @ ..] = u32::from_str_radix(name.strip_prefix('#')?, 16).ok()?.to_be_bytes();
            palette.exactly(colour)
        };
        Material::named(name).or_else(by_colour).zip(length.parse().ok())
    };
    runs.split_whitespace().map(parse).collect()
}
