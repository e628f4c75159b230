//! Tells which of a field's packs are earlier versions of the player's, and which only the field carries.

use super::watch::WatchedFile;
use crate::sand::materials::{Material, MaterialSet, Pack};

/// One of the player's packs, through all its reloads.
#[derive(Clone, Default)]
pub(super) struct Lineage {
    /// `None` once it has been removed.
    pub current: Option<Pack>,
    /// The very packs that have stood for it in this visit. One that is read from a saved field is never among
    /// them unless its text is current, so a friend's pack of the same name is left alone.
    versions: Vec<Pack>,
    pub file: Option<WatchedFile>,
}

impl Lineage {
    pub fn move_on_to(&mut self, pack: Option<Pack>) {
        self.current = pack.clone();
        if let Some(pack) = pack {
            self.adopt(pack);
        }
    }

    /// Counts `pack` as one of its versions.
    pub fn adopt(&mut self, pack: Pack) {
        // One that no field or step of undo holds cannot come back.
        self.versions.retain(|version| version.is_shared() && !version.is_same(&pack));
        self.versions.push(pack);
    }

    pub fn has_version(&self, pack: &Pack) -> bool {
        self.versions.iter().any(|version| version.is_same(pack))
    }

    pub fn has_text(&self, pack: &Pack) -> bool {
        self.current.as_ref().is_some_and(|current| current.text() == pack.text())
    }
}

/// The place of the lineage that `pack` belongs to.
pub(super) fn place_of(lineages: &[Lineage], pack: &Pack) -> Option<usize> {
    let known = lineages.iter().position(|lineage| lineage.has_version(pack));
    known.or_else(|| lineages.iter().position(|lineage| lineage.has_text(pack)))
}

/// What stands in the set `to` for a material of the set `from`.
pub(super) fn counterpart(
    lineages: &[Lineage],
    material: Material,
    [from, to]: [&MaterialSet; 2],
) -> Option<Material> {
    let Material::Custom(_) = material else { return Some(material) };
    let (pack, name) = from.origin(material)?;
    let pack = &from.packs()[pack];
    let lineage = place_of(lineages, pack).map(|place| &lineages[place]);
    let find = |is_heir: &dyn Fn(&Pack) -> bool| {
        to.iter().find(|&other| {
            to.origin(other).is_some_and(|(pack, own)| own == name && is_heir(&to.packs()[pack]))
        })
    };
    find(&|other| lineage.is_some_and(|lineage| lineage.has_text(other)))
        .or_else(|| find(&|other| other.text() == pack.text()))
        .or_else(|| find(&|other| lineage.is_some_and(|lineage| lineage.has_version(other))))
}
