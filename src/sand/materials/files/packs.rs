//! Reads the files of packs, and gives a field the packs that go with it.

use std::path::{Path, PathBuf};

use super::{AnyField, Opened};
use crate::base::error::Result;
use crate::base::store::document::MAX_FILE_BYTES;
use crate::base::store::text::composed;
use crate::platform::storage::files;
use crate::sand::materials::{Material, MaterialField, MaterialSet, Pack};

#[derive(Clone, Debug)]
pub(crate) struct PackFile {
    /// With no links and no `..`.
    pub path: PathBuf,
    /// It is named after the file alone, since saved fields carry that name.
    pub pack: Pack,
}

impl PackFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, MAX_FILE_BYTES)?;
        let name = composed(&path.file_name().unwrap_or_default().to_string_lossy());
        // A message says which file is meant, folder and all.
        let pack = Pack::parse(&name, &text).or_else(|_| Pack::parse(&path.display().to_string(), &text))?;
        Ok(Self { path: files::canonical(path), pack })
    }

    /// The built-in materials and those of these files.
    pub fn set_of(files: &[Self]) -> Result<MaterialSet> {
        MaterialSet::of_packs(without_repeats(files.iter().map(|file| &file.pack)))
    }
}

/// A text counts once, under its first name.
pub(crate) fn without_repeats<'a>(packs: impl IntoIterator<Item = &'a Pack>) -> Vec<Pack> {
    let mut different: Vec<Pack> = Vec::new();
    for pack in packs {
        if different.iter().all(|known| known.text() != pack.text()) {
            different.push(pack.clone());
        }
    }
    different
}

/// The packs of a field that have a part in anything that it holds, or can come to hold by itself.
pub(crate) fn needed_packs(field: &MaterialField) -> Vec<Pack> {
    let set = field.materials();
    if set.packs().is_empty() {
        return Vec::new();
    }
    let (mut is_reached, mut is_needed) = ([false; 256], vec![false; set.packs().len()]);
    let mut waiting = [vec![Material::Empty], field.materials_held()].concat();
    while !waiting.is_empty() {
        while let Some(material) = waiting.pop() {
            if std::mem::replace(&mut is_reached[usize::from(material.code())], true) {
                continue;
            }
            if let Some((pack, _)) = set.origin(material) {
                is_needed[pack] = true;
            }
            let properties = set.properties(material);
            for change in properties.when_hot.iter().chain(&properties.when_cold) {
                waiting.extend(change.leaves.into_iter().chain([change.into]));
            }
            waiting.extend(properties.breaks.map(|(_, into)| into));
            waiting.extend(properties.decays.iter().map(|&(_, into)| into));
        }
        let is_reached = |material: &Material| is_reached[usize::from(material.code())];
        for recipe in set
            .reactions()
            .iter()
            .filter(|recipe| recipe.between.iter().all(|side| side.iter().any(is_reached)))
        {
            waiting.extend(recipe.gives.into_iter().flatten().filter(|product| !is_reached(product)));
            if let Some(pack) = recipe.pack {
                is_needed[pack] = true;
            }
        }
    }
    set.packs()
        .iter()
        .zip(is_needed)
        .filter(|&(_, is_needed)| is_needed)
        .map(|(pack, _)| pack.clone())
        .collect()
}

impl Opened {
    /// Adds the packs of `given` to a field of materials. Its own come first, and its pixels keep following them.
    pub fn with_packs(mut self, given: &MaterialSet) -> Result<Self> {
        if let AnyField::Materials(field) = &mut self.field
            && !given.packs().is_empty()
        {
            let (held, is_given) = (field.materials(), |pack: &Pack| {
                given.packs().iter().any(|other| other.text() == pack.text())
            });
            let own = held.packs().iter().filter(|pack| !is_given(pack));
            let set = MaterialSet::of_packs(own.chain(given.packs()).cloned().collect())?;
            *field = field.converted(&set, |material| {
                let own = definition(held, material)?;
                set.iter().find(|&other| definition(&set, other) == Some(own))
            })?;
        }
        Ok(self)
    }
}

/// The text of a custom material's pack, and its name there.
fn definition(set: &MaterialSet, material: Material) -> Option<(&str, &str)> {
    set.origin(material).map(|(pack, name)| (set.packs()[pack].text(), name))
}
