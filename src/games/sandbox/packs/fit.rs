//! Gives a field the player's packs as they are now, and keeps all that it holds.

use super::draft::Draft;
use super::lineage::{Lineage, counterpart, place_of};
use crate::base::error::Result;
use crate::sand::materials::files::{needed_packs, without_repeats};
use crate::sand::materials::{MaterialField, MaterialSet, Pack};

pub(super) struct Fitted {
    pub field: MaterialField,
    pub stamp: Option<MaterialField>,
    pub remnants: Vec<Remnant>,
    /// Some pixels now follow another version of their pack.
    pub has_moved_pixels: bool,
}

/// The materials that a pack has lost while a field still holds them.
pub(super) struct Remnant {
    /// The place of the pack's lineage.
    pub lineage: usize,
    pub pack: Pack,
    pub names: Vec<String>,
    /// They were not a remnant before.
    pub is_new: bool,
}

/// The packs that a field would have if it held no pixel of a material that is gone.
pub(super) fn wanted_packs(lineages: &[Lineage], held: &[Pack]) -> Vec<Pack> {
    let carried = held.iter().filter(|pack| place_of(lineages, pack).is_none());
    without_repeats(carried.chain(lineages.iter().filter_map(|lineage| lineage.current.as_ref())))
}

/// The field also gets the packs that `stamp` needs, and that is brought to the same set.
pub(super) fn fit(
    field: &MaterialField,
    stamp: Option<&MaterialField>,
    mut lineages: Vec<Lineage>,
) -> Result<Fitted> {
    let held = [field.materials().packs(), &stamp.map(needed_packs).unwrap_or_default()].concat();
    let mut packs = wanted_packs(&lineages, &held);
    let wanted = MaterialSet::of_packs(packs.clone())?;
    let (mut remnants, mut has_moved_pixels) = (Vec::new(), false);
    for field in [field].into_iter().chain(stamp) {
        let (set, present) = (field.materials(), field.materials_held());
        for (index, pack) in set.packs().iter().enumerate() {
            let Some(lineage) = place_of(&lineages, pack) else { continue };
            let mut names = Vec::new();
            for &material in &present {
                if let Some((_, name)) = set.origin(material).filter(|&(own, _)| own == index) {
                    has_moved_pixels |= !lineages[lineage].has_text(pack);
                    let is_lost = counterpart(&lineages, material, [set, &wanted]).is_none();
                    names.extend(is_lost.then(|| name.to_owned()));
                }
            }
            if !names.is_empty() {
                let part = part_of(pack, &names).unwrap_or_else(|_| pack.clone());
                lineages[lineage].adopt(part.clone());
                packs.push(part.clone());
                remnants.push(Remnant { lineage, is_new: part.text() != pack.text(), pack: part, names });
            }
        }
    }
    let set = if remnants.is_empty() { wanted } else { MaterialSet::of_packs(without_repeats(&packs))? };
    let convert = |field: &MaterialField| {
        field.converted(&set, |material| counterpart(&lineages, material, [field.materials(), &set]))
    };
    Ok(Fitted { field: convert(field)?, stamp: stamp.map(convert).transpose()?, remnants, has_moved_pixels })
}

/// A pack with only these materials and what they need.
fn part_of(pack: &Pack, names: &[String]) -> Result<Pack> {
    let mut part = Draft::default();
    part.import(&Draft::of(pack.text())?, names, str::to_owned);
    Pack::parse_stored(pack.name(), &part.to_string())
}
