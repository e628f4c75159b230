//! The text of a pack, taken apart so that it can be changed. Comments stay with what they stand before.

use std::collections::BTreeMap;
use std::fmt;

use toml_edit::{Array, Decor, Item, Key, Table, Value};

use crate::base::error::Result;
use crate::base::store::document::Document;
use crate::base::store::text::folded;

/// The keys whose texts name materials.
const NAMING_KEYS: [&str; 6] = ["like", "between", "gives", "except", "into", "leaves"];

#[derive(Clone, Default)]
pub(in super::super) struct Draft {
    comment: String,
    /// By their folded names, in the order of the text.
    pub materials: Vec<(String, Section)>,
    pub reactions: Vec<Section>,
    ending: String,
}

/// One table. Its keys are folded.
#[derive(Clone, Default)]
pub(in super::super) struct Section {
    comment: String,
    entries: Vec<Entry>,
}

#[derive(Clone)]
struct Entry {
    comment: String,
    key: String,
    value: Value,
}

fn comment_of(decor: &Decor) -> String {
    comment_lines(decor.prefix().and_then(|prefix| prefix.as_str()))
}

fn comment_lines(text: Option<&str>) -> String {
    let lines = text.unwrap_or_default().lines().map(str::trim);
    lines.filter(|line| line.starts_with('#')).map(|line| format!("{line}\n")).collect()
}

impl Section {
    fn of(table: &Table) -> Self {
        let entry = |(key, item): (&str, &Item)| {
            let mut value = item.clone().into_value().ok()?;
            if let Some(inner) = value.as_inline_table_mut() {
                inner.set_dotted(false);
            }
            Some(Entry { comment: comment_of(table.key(key)?.leaf_decor()), key: folded(key), value })
        };
        Self { comment: comment_of(table.decor()), entries: table.iter().filter_map(entry).collect() }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        match self.entries.iter_mut().find(|entry| entry.key == key) {
            Some(entry) => replace(&mut entry.value, value.into()),
            None => self.entries.push(Entry { comment: String::new(), key: key.into(), value: value.into() }),
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.entries.retain(|entry| entry.key != key);
    }

    /// The folded texts in one of the two places of `between` or `gives`.
    pub fn side(&self, key: &str, side: usize) -> Vec<String> {
        self.get(key).and_then(Value::as_array).and_then(|pair| pair.get(side)).map(texts).unwrap_or_default()
    }

    pub fn set_side(&mut self, key: &str, side: usize, name: &str) {
        let entry = self.entries.iter_mut().find(|entry| entry.key == key);
        if let Some(value) = entry.and_then(|entry| entry.value.as_array_mut()?.get_mut(side)) {
            replace(value, name.into());
        }
    }

    /// The place in a reaction's `between` that names a material.
    pub fn side_of(&self, material: &str) -> Option<usize> {
        (0..2).find(|&side| self.side("between", side).iter().any(|name| name == material))
    }

    /// Gives `rename` each material that it names, and writes the answer if there is one.
    fn rename(&mut self, rename: &mut dyn FnMut(&str) -> Option<String>) {
        fn visit(key: &str, value: &mut Value, rename: &mut dyn FnMut(&str) -> Option<String>) {
            match value {
                Value::Array(list) => list.iter_mut().for_each(|value| visit(key, value, rename)),
                Value::InlineTable(table) => {
                    table.iter_mut().for_each(|(key, value)| visit(&folded(key.get()), value, rename))
                }
                _ => {
                    let name = value.as_str().filter(|_| NAMING_KEYS.contains(&key));
                    if let Some(new) = name.and_then(|name| rename(&folded(name))) {
                        replace(value, new.into());
                    }
                }
            }
        }
        for entry in &mut self.entries {
            visit(&entry.key, &mut entry.value, rename);
        }
    }

    fn named_materials(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.clone().rename(&mut |name| {
            names.push(name.to_owned());
            None
        });
        names
    }
}

/// Keeps the blanks and the comment beside the old value.
fn replace(value: &mut Value, new: Value) {
    let decor = std::mem::replace(value, new).decor().clone();
    *value.decor_mut() = decor;
}

fn texts(value: &Value) -> Vec<String> {
    match value.as_array() {
        Some(list) => list.iter().filter_map(Value::as_str).map(folded).collect(),
        None => value.as_str().map(folded).into_iter().collect(),
    }
}

impl Draft {
    /// With only a comment at its head.
    pub fn headed(comment: &str) -> Self {
        Self { comment: format!("# {comment}\n"), ..Self::default() }
    }

    /// `text` is that of a pack that has been accepted.
    pub fn of(text: &str) -> Result<Self> {
        let document = Document::parse("a pack", text.to_owned())?.into_editable();
        let mut draft = Self { ending: comment_lines(document.trailing().as_str()), ..Self::default() };
        for (key, item) in document.iter() {
            match &*folded(key) {
                "materials" => {
                    for (name, material) in item.as_table_like().iter().flat_map(|list| list.iter()) {
                        let table = material.clone().into_table().unwrap_or_default();
                        draft.materials.push((folded(name), Section::of(&table)));
                    }
                }
                "reactions" => {
                    let tables = item.clone().into_array_of_tables().unwrap_or_default();
                    draft.reactions.extend(tables.iter().map(Section::of));
                }
                _ => draft.comment.extend(document.key(key).map(|key| comment_of(key.leaf_decor()))),
            }
        }
        Ok(draft)
    }

    pub fn is_empty(&self) -> bool {
        self.materials.is_empty() && self.reactions.is_empty()
    }

    pub fn material(&self, name: &str) -> Option<&Section> {
        self.materials.iter().find(|(own, _)| own == name).map(|(_, section)| section)
    }

    pub fn material_mut(&mut self, name: &str) -> Option<&mut Section> {
        self.materials.iter_mut().find(|(own, _)| own == name).map(|(_, section)| section)
    }

    /// Also removes its reactions, and takes it out of those that list it among others.
    pub fn remove(&mut self, material: &str) {
        self.materials.retain(|(name, _)| name != material);
        self.reactions.retain(|reaction| (0..2).all(|side| reaction.side("between", side) != [material]));
        let entries = self.reactions.iter_mut().flat_map(|reaction| &mut reaction.entries);
        let lists =
            entries.filter(|entry| entry.key != "gives").filter_map(|entry| entry.value.as_array_mut());
        let is_other = |value: &Value| value.as_str().is_none_or(|name| folded(name) != material);
        for list in lists {
            list.retain(is_other);
            list.iter_mut().filter_map(Value::as_array_mut).for_each(|inner| inner.retain(is_other));
        }
    }

    /// Gives `material` a copy of each reaction that names `base` in `source`.
    pub fn copy_reactions(&mut self, material: &str, base: &str, source: &Self) {
        for reaction in source.reactions.iter().filter(|reaction| reaction.side_of(base).is_some()) {
            let mut copy = Section { comment: String::new(), ..reaction.clone() };
            copy.rename(&mut |name| (name == base).then(|| material.to_owned()));
            for side in (0..2).filter(|&side| reaction.side("between", side).iter().any(|name| name == base))
            {
                copy.set_side("between", side, material);
            }
            if let Some(spared) =
                reaction.get("except").map(texts).filter(|names| names.iter().any(|name| name == base))
            {
                copy.set("except", spared.iter().map(String::as_str).chain([material]).collect::<Array>());
            }
            self.reactions.push(copy);
        }
    }

    /// Adds some materials of `source` with their reactions, and all its others that those need. `name_for` gives
    /// each its name here.
    pub fn import(&mut self, source: &Self, roots: &[String], mut name_for: impl FnMut(&str) -> String) {
        let (mut names, mut waiting) = (BTreeMap::new(), roots.to_vec());
        while let Some(name) = waiting.pop() {
            if let Some(section) = source.material(&name).filter(|_| !names.contains_key(&name)) {
                let reactions = source.reactions.iter().filter(|reaction| reaction.side_of(&name).is_some());
                waiting.extend(reactions.chain([section]).flat_map(Section::named_materials));
                names.insert(name.clone(), name_for(&name));
            }
        }
        let renamed = |section: &Section| {
            let mut section = section.clone();
            section.rename(&mut |name| names.get(name).cloned());
            section
        };
        for (name, section) in &source.materials {
            self.materials.extend(names.get(name).map(|name| (name.clone(), renamed(section))));
        }
        let is_theirs = |reaction: &&Section| names.keys().any(|name| reaction.side_of(name).is_some());
        self.reactions.extend(source.reactions.iter().filter(is_theirs).map(renamed));
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}version = 1", self.comment)?;
        let materials =
            self.materials.iter().map(|(name, section)| (format!("[materials.{}]", Key::new(name)), section));
        let reactions = self.reactions.iter().map(|section| ("[[reactions]]".to_owned(), section));
        for (heading, section) in materials.chain(reactions) {
            writeln!(f, "\n{}{heading}", section.comment)?;
            for Entry { comment, key, value } in &section.entries {
                writeln!(f, "{comment}{key} = {}", value.to_string().trim())?;
            }
        }
        write!(f, "{}", self.ending)
    }
}
