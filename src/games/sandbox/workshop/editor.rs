//! The workshop's pack as it is being changed, with its own undo.

use std::sync::LazyLock;

use super::super::packs::Packs;
use super::super::packs::draft::{Draft, Section};
use crate::base::error::Result;
use crate::base::store::text::folded;
use crate::sand::materials::{Material, MaterialProperties, MaterialSet, Pack};
use crate::ui::i18n::tr;

const MAX_UNDO_STEPS: usize = 100;
/// It leaves room in a name's 32 characters for a number.
const MAX_STEM_CHARS: usize = 24;

static BUILT_IN: LazyLock<Vec<Draft>> =
    LazyLock::new(|| Pack::built_in_texts().filter_map(|text| Draft::of(text).ok()).collect());

#[derive(Default)]
pub(super) struct Editor {
    pub draft: Draft,
    /// The built-in materials and the workshop's.
    pub set: MaterialSet,
    /// The texts to go back to. `None` is an empty workshop.
    earlier: Vec<Option<String>>,
    /// The label of the line that made the last change. More changes by it are the same step.
    last_line: Option<String>,
}

impl Editor {
    fn text(&self) -> Option<&str> {
        self.set.packs().first().map(Pack::text)
    }

    /// Takes the pack as it is now, which a reload may have changed.
    pub fn follow(&mut self, packs: &Packs) -> Result<()> {
        if self.text() != packs.own().map(Pack::text) {
            self.draft = packs.own().map(|pack| Draft::of(pack.text())).transpose()?.unwrap_or_default();
            self.set = MaterialSet::of_packs(packs.own().into_iter().cloned().collect())?;
        }
        Ok(())
    }

    /// Fails, and changes nothing, if the pack would be wrong.
    pub fn change(&mut self, packs: &mut Packs, line: Option<&str>, edit: &dyn Fn(&mut Draft)) -> Result<()> {
        let is_first = self.draft.is_empty();
        let mut draft =
            if is_first { Draft::headed(&tr!("workshop-file-comment")) } else { self.draft.clone() };
        edit(&mut draft);
        let (before, text) = (self.text().map(str::to_owned), (!draft.is_empty()).then(|| draft.to_string()));
        if text == before {
            return Ok(());
        }
        packs.set_own(text.as_deref())?;
        if line.is_none() || line != self.last_line.as_deref() {
            self.earlier.drain(..(self.earlier.len() + 1).saturating_sub(MAX_UNDO_STEPS));
            self.earlier.push(before);
        }
        self.last_line = line.map(str::to_owned);
        self.follow(packs)
    }

    pub fn end_step(&mut self) {
        self.last_line = None;
    }

    /// Returns whether there was a step to take back.
    pub fn undo(&mut self, packs: &mut Packs) -> Result<bool> {
        let Some(text) = self.earlier.last() else { return Ok(false) };
        packs.set_own(text.as_deref())?;
        self.earlier.pop();
        self.end_step();
        self.follow(packs).map(|()| true)
    }

    /// The material that the pack means by `name`.
    pub fn material(&self, name: &str) -> Option<Material> {
        let is_own = |&material: &Material| self.set.origin(material).is_some_and(|(_, own)| own == name);
        self.set.iter().find(is_own).or_else(|| Material::named(name))
    }

    pub fn properties(&self, name: &str) -> Option<&MaterialProperties> {
        self.draft.material(name).and(self.material(name)).map(|material| self.set.properties(material))
    }

    /// What the pack calls a material.
    pub fn name_of(&self, material: Material) -> &str {
        self.set.origin(material).map_or(material.name(), |(_, name)| name)
    }
}

/// A name for a new material, after its label, that neither the built-in materials nor `taken` have.
pub(super) fn free_name(label: &str, taken: &[String]) -> String {
    let letters = folded(label).replace(|letter: char| !letter.is_alphanumeric(), "_");
    let stem: String = letters.trim_matches('_').chars().take(MAX_STEM_CHARS).collect();
    let is_reserved =
        ["", "same", "any"].contains(&&*stem) || stem.starts_with("any_") || Material::named(&stem).is_some();
    let stem = if is_reserved { format!("my_{stem}") } else { stem };
    let mut numbered = (2..).map(|number| format!("{stem}_{number}"));
    let mut name = stem.clone();
    while taken.contains(&name) {
        name = numbered.next().unwrap_or_default();
    }
    name
}

pub(super) fn names_in(draft: &Draft) -> Vec<String> {
    draft.materials.iter().map(|(name, _)| name.clone()).collect()
}

/// Where a new material starts from.
pub(super) enum Base {
    BuiltIn(Material),
    Own(String),
    /// A material of another pack, by its name there.
    Foreign(Draft, String),
}

impl Base {
    pub fn of(material: Material, set: &MaterialSet, own: Option<&Pack>) -> Result<Self> {
        let Some((pack, name)) = set.origin(material) else { return Ok(Self::BuiltIn(material)) };
        Ok(match set.packs()[pack].text() {
            text if Some(text) == own.map(Pack::text) => Self::Own(name.to_owned()),
            text => Self::Foreign(Draft::of(text)?, name.to_owned()),
        })
    }

    /// Adds a material that behaves as this one does. A pack's `like` gives no reactions, so they are copied.
    pub fn add_copy(&self, draft: &mut Draft, name: &str, label: &str) {
        match self {
            Self::BuiltIn(base) => {
                let mut section = Section::default();
                section.set("like", base.name());
                draft.materials.push((name.to_owned(), section));
                for source in &*BUILT_IN {
                    draft.copy_reactions(name, base.name(), source);
                }
            }
            Self::Own(base) => {
                let source = draft.clone();
                draft.materials.push((name.to_owned(), source.material(base).cloned().unwrap_or_default()));
                draft.copy_reactions(name, base, &source);
            }
            Self::Foreign(source, base) => {
                let mut taken = [names_in(draft), vec![name.to_owned()]].concat();
                draft.import(source, std::slice::from_ref(base), |old| match old == base {
                    true => name.to_owned(),
                    false => taken.push_mut(free_name(old, &taken)).clone(),
                });
            }
        }
        if let Some(section) = draft.material_mut(name) {
            section.set("label", label);
        }
    }
}
