//! The packs that a saved field carries, as JSON. docs/packs.md describes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::packs::without_repeats;
use super::palette::Palette;
use crate::base::error::{Error, Result};
use crate::base::store::document::MAX_FILE_BYTES;
use crate::sand::materials::set::MAX_PACKS;
use crate::sand::materials::{MaterialSet, Pack};

/// JSON may need two bytes for each of a pack's.
pub(super) const MAX_TEXT_BYTES: usize = 3 * MAX_PACKS * MAX_FILE_BYTES as usize;

#[derive(Serialize, Deserialize)]
struct CarriedPack {
    name: String,
    text: String,
    /// The colour in this picture of each of its materials.
    colours: BTreeMap<String, [u8; 3]>,
}

/// `packs` are some of those of `set`, whose colours the picture has.
pub(super) fn encode(packs: &[Pack], set: &MaterialSet) -> String {
    let carried = |pack: &Pack| {
        let colour = |material| {
            let (_, name) = set.origin(material).filter(|&(own, _)| set.packs()[own] == *pack)?;
            Some((name.to_owned(), set.properties(material).picture_colour))
        };
        CarriedPack {
            name: pack.name().into(),
            text: pack.text().into(),
            colours: set.iter().filter_map(colour).collect(),
        }
    };
    serde_json::to_string(&packs.iter().map(carried).collect::<Vec<_>>()).expect("every key is a string")
}

/// The carried packs come first in the set, so their materials have the codes that the saved state holds. Those of
/// `given` follow if there is room, for colours that were painted in.
pub(super) fn decode(json: &str, given: &MaterialSet) -> Result<Palette> {
    let damaged =
        |cause: &dyn std::fmt::Display| Error::new(format!("the packs that it carries are damaged: {cause}"));
    let carried: Vec<CarriedPack> = serde_json::from_str(json).map_err(|cause| damaged(&cause))?;
    let parse = |carried: &CarriedPack| {
        let name: String = carried.name.chars().filter(|letter| !letter.is_control()).collect();
        Pack::parse_stored(&name, &carried.text)
    };
    let unusable =
        |cause: Error| Error::new(format!("it carries a pack that this program cannot use: {cause}"));
    let packs: Vec<_> =
        carried.iter().take(MAX_PACKS + 1).map(parse).collect::<Result<_>>().map_err(unusable)?;
    let set = MaterialSet::of_packs(without_repeats(packs.iter().chain(given.packs())))
        .or_else(|_| MaterialSet::of_packs(without_repeats(&packs)))
        .map_err(unusable)?;
    let colour = |material| {
        let (pack, name) = set.origin(material)?;
        let carried = carried.iter().find(|carried| carried.text == set.packs()[pack].text())?;
        Some((*carried.colours.get(name)?, material))
    };
    Ok(Palette::with_first(&set, set.iter().filter_map(colour).collect()))
}
