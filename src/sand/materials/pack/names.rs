//! The names that a pack can use: its own materials' and the built-in ones'. Also its other short values.

use toml_edit::Item;

use super::super::material::Material;
use crate::base::error::Result;
use crate::base::store::document::{Keys, as_number, shortened};
use crate::base::store::text::folded;

const MAX_NAME_CHARS: usize = 32;
/// In `gives`, it leaves a pixel as it is.
pub(super) const SAME: &str = "same";
/// Begins a folded name that stands for all the materials with a tag.
pub(super) const ANY: &str = "any_";

#[derive(Default)]
pub(super) struct Names {
    custom: Vec<String>,
    /// Whether a pack's own material may have the name of a built-in one, and then hides that.
    may_hide_built_in: bool,
}

/// The folded form of the name of a material or a tag, if it may be one.
pub(super) fn word(written: &str) -> Option<String> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    Some(folded(written))
        .filter(|name| (1..=MAX_NAME_CHARS).contains(&name.chars().count()) && name.chars().all(is_letter))
}

impl Names {
    #[cfg(feature = "game")]
    pub fn new(may_hide_built_in: bool) -> Self {
        Self { custom: Vec::new(), may_hide_built_in }
    }

    /// Returns the name as it is kept, or what is wrong with it.
    pub fn declare(&mut self, written: &str) -> std::result::Result<String, String> {
        let name = word(written)
            .ok_or_else(|| format!("a name has 1 to {MAX_NAME_CHARS} letters, digits and underscores"))?;
        if name == SAME || name.starts_with(ANY) {
            return Err("reactions give `same` and `any` a meaning; choose another name".to_owned());
        }
        if Material::named(&name).is_some() && !self.may_hide_built_in {
            return Err(format!("{name} is built in; choose another name, and give it like = \"{name}\""));
        }
        if self.custom.contains(&name) {
            return Err("it is given twice".to_owned());
        }
        self.custom.push(name.clone());
        Ok(name)
    }

    /// The material that `written`, the value of `key` or a part of it, names.
    pub fn find(&self, keys: &Keys<'_>, key: &str, written: &str) -> Result<Material> {
        let name = folded(&shortened(written));
        let own = self.custom.iter().position(|known| *known == name).map(Material::custom);
        own.or_else(|| Material::named(&name)).ok_or_else(|| {
            let all =
                self.custom.iter().map(String::as_str).chain(Material::ALL.iter().map(|known| known.name()));
            let help = match all.map(|known| (strsim::damerau_levenshtein(known, &name), known)).min() {
                Some((..=2, known)) => format!("did you mean \"{known}\"?"),
                _ => "`sand-bingo materials` lists the built-in ones".to_owned(),
            };
            keys.wrong(key, format!("there is no material \"{}\"; {help}", shortened(written)))
        })
    }

    pub fn read(&self, keys: &Keys<'_>, key: &'static str) -> Result<Option<Material>> {
        let written = keys.value(key, "the name of a material, in quotes", Item::as_str)?;
        written.map(|written| self.find(keys, key, written)).transpose()
    }
}

/// One text, or a list of at most `most`.
pub(super) fn texts(value: &toml_edit::Value, most: usize) -> Option<Vec<&str>> {
    match value.as_array() {
        Some(list) => list.iter().map(|entry| entry.as_str()).collect::<Option<Vec<_>>>(),
        None => value.as_str().map(|text| vec![text]),
    }
    .filter(|texts| texts.len() <= most)
}

pub(super) fn read_chance(keys: &Keys<'_>) -> Result<Option<f64>> {
    keys.value("chance", "a number or a fraction from \"1/65536\" to 1, such as 0.25 or \"1/4\"", |item| {
        let fraction = || {
            let (part, whole) = item.as_str()?.split_once('/')?;
            Some(part.trim().parse::<f64>().ok()? / whole.trim().parse::<f64>().ok()?)
        };
        as_number(item).or_else(fraction).filter(|chance| (1.0 / 65536.0..=1.0).contains(chance))
    })
}
