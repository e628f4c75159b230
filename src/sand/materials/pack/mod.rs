//! A TOML file of materials and reactions. docs/packs.md describes it.

mod materials;
mod names;
mod reactions;

use std::fmt;
use std::sync::{Arc, LazyLock};

use self::materials::read_material;
use self::names::Names;
pub(super) use self::reactions::{Selector, WrittenReaction};
use super::material::{FIRST_CUSTOM, Material};
use super::properties::MaterialProperties;
use super::table::MAX_MATERIALS;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store::document::{Document, Keys, MAX_FILE_BYTES};

const VERSION: u32 = 1;
/// In all the packs of a set together.
pub(crate) const MAX_CUSTOM_MATERIALS: usize = MAX_MATERIALS - FIRST_CUSTOM as usize;
const MAX_REACTIONS: usize = 512;
const MAX_NAME_BYTES: usize = 1024;

/// Materials and reactions to add to the built-in ones, with [`MaterialSet::with_pack`](super::MaterialSet::with_pack).
/// It is data, and runs no code. Clones share their memory.
#[derive(Clone)]
pub struct Pack(Arc<Contents>);

struct Contents {
    name: String,
    text: String,
    definitions: Definitions,
}

/// Custom materials are numbered as if this were the only pack.
#[derive(Default)]
pub(super) struct Definitions {
    pub materials: Vec<MaterialProperties>,
    /// For each material, how a message about it begins: with its file, line and key.
    pub places: Vec<String>,
    pub reactions: Vec<WrittenReaction>,
}

impl Pack {
    /// Reads the text of a pack. Messages call it `name`, which is usually that of its file.
    ///
    /// # Errors
    /// If it is wrong or past a limit. The message gives the line and the key.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::read(name, text, Names::default())
    }

    /// For a pack that an earlier release has accepted, whose materials may have names that are built in by now.
    #[cfg(feature = "game")]
    pub(crate) fn parse_stored(name: &str, text: &str) -> Result<Self> {
        Self::read(name, text, Names::new(true))
    }

    fn read(name: &str, text: &str, names: Names) -> Result<Self> {
        if text.len() as u64 > MAX_FILE_BYTES || name.len() > MAX_NAME_BYTES {
            let message = format!(
                "{name:.80} is too large: a pack has at most {} KiB, and its name {MAX_NAME_BYTES} bytes",
                MAX_FILE_BYTES >> 10
            );
            return Err(Error::of_kind(ErrorKind::OverLimit, message));
        }
        let read = || read_custom(&Document::parse(name, text.to_owned())?.keys(VERSION)?, names);
        let definitions = read().map_err(|error| match error.kind() {
            ErrorKind::Other => Error::of_kind(ErrorKind::InvalidInput, error.to_string()),
            _ => error,
        })?;
        Ok(Self(Arc::new(Contents { name: name.to_owned(), text: text.to_owned(), definitions })))
    }

    /// As it was given.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// As it was given.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Quicker than `==`, and true only of clones.
    #[cfg(feature = "game")]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether it has a clone.
    #[cfg(feature = "game")]
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    #[cfg(feature = "game")]
    pub(crate) fn built_in_texts() -> impl Iterator<Item = &'static str> {
        FILES.iter().map(|&(_, text)| text)
    }

    pub(super) fn definitions(&self) -> &Definitions {
        &self.0.definitions
    }
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.text()) == (other.name(), other.text())
    }
}

impl Eq for Pack {}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack").field("name", &self.name()).finish_non_exhaustive()
    }
}

/// The refusal of the first thing that is past a limit. `place` is one of [`Definitions::places`].
pub(super) fn past_limit(place: &str, limit: impl fmt::Display) -> Error {
    Error::of_kind(ErrorKind::OverLimit, format!("{place}this is past the limit of {limit}"))
}

pub(super) fn too_many_materials(place: &str) -> Error {
    past_limit(place, format_args!("{MAX_CUSTOM_MATERIALS} custom materials, in all packs together"))
}

fn read_custom(keys: &Keys<'_>, mut names: Names) -> Result<Definitions> {
    let (list, reactions) = (keys.table("materials")?, keys.tables("reactions")?);
    keys.refuse_the_rest()?;
    if let Some(extra) = reactions.get(MAX_REACTIONS) {
        let limit = format_args!("{MAX_REACTIONS} reactions in a pack");
        return Err(past_limit(&extra.wrong("between", "").to_string(), limit));
    }
    let mut definitions = Definitions::default();
    let mut tables = Vec::new();
    if let Some(list) = &list {
        for (written, table) in list.named_tables()? {
            let place = list.wrong(written, "").to_string();
            if tables.len() == MAX_CUSTOM_MATERIALS {
                return Err(too_many_materials(&place));
            }
            tables.push((names.declare(written).map_err(|problem| list.wrong(written, problem))?, table));
            definitions.places.push(place);
        }
    }
    if tables.is_empty() && reactions.is_empty() {
        return Err(
            keys.wrong("materials", "the pack is empty; begin one with a table such as [materials.slime]")
        );
    }
    for (name, table) in tables {
        let earlier = |material: Material| match material.custom_index() {
            Some(index) => definitions.materials.get(index),
            None => BUILT_IN.materials.get(usize::from(material.code())),
        };
        let properties = read_material(name, &table, &names, earlier)?;
        definitions.materials.push(properties);
    }
    let known: Vec<_> = BUILT_IN.materials.iter().chain(&definitions.materials).collect();
    definitions.reactions =
        reactions.iter().map(|table| WrittenReaction::read(table, &names, &known)).collect::<Result<_>>()?;
    Ok(definitions)
}

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../assets/materials/", $name, ".toml")))),*]
    };
}

const FILES: &[(&str, &str)] =
    &files!("basics", "minerals", "fuels", "machines", "life", "weather", "kitchen", "marvels");

/// The materials are in the order of their codes.
pub(super) static BUILT_IN: LazyLock<Definitions> = LazyLock::new(|| {
    read_built_in().unwrap_or_else(|error| panic!("the built-in materials are wrong: {error}"))
});

fn read_built_in() -> Result<Definitions> {
    let documents: Vec<_> =
        FILES.iter().map(|(name, text)| Document::parse(name, (*text).to_owned())).collect::<Result<_>>()?;
    let (names, mut read, mut reactions) = (Names::default(), vec![None; Material::ALL.len()], Vec::new());
    for document in &documents {
        let keys = document.keys(VERSION)?;
        for (name, table) in keys.required("materials", keys.table("materials")?)?.named_tables()? {
            let material = Material::named(name).ok_or_else(|| table.wrong(name, "`Material` lacks it"))?;
            let earlier = |material: Material| read[usize::from(material.code())].as_ref();
            read[usize::from(material.code())] =
                Some(read_material(name.to_owned(), &table, &names, earlier)?);
        }
        reactions.extend(keys.tables("reactions")?);
    }
    let materials: Vec<_> =
        read.into_iter().collect::<Option<_>>().ok_or_else(|| Error::new("a `Material` is in no file"))?;
    let known: Vec<_> = materials.iter().collect();
    let reactions =
        reactions.iter().map(|table| WrittenReaction::read(table, &names, &known)).collect::<Result<_>>()?;
    Ok(Definitions { materials, places: Vec::new(), reactions })
}
