//! How the player's packs are kept for the next visit.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::lineage::Lineage;
use super::watch::WatchedFile;
use crate::app::keeper::{Slot, WorkKind};
use crate::base::error::{Error, Result};
use crate::base::store::document::MAX_FILE_BYTES;
use crate::base::store::text;
use crate::sand::materials::Pack;

const LIST_FORMAT: &str = "sand-bingo-packs";
const FILES_FORMAT: &str = "sand-bingo-pack-files";
const VERSION: u32 = 1;
pub(super) const WORKSHOP_NAME: &str = "workshop.toml";
pub(super) const WORKSHOP_SLOT: &str = "sandbox/workshop.toml";

pub(super) const LIST: WorkKind = WorkKind {
    folder: "sandbox/removed",
    extension: "json",
    max_bytes: 64 << 20,
    slot: Some(Slot {
        name: "sandbox/packs.json",
        marker: None,
        damaged_prefix: "sandbox/removed/",
        kept_notice: "earlier-work-kept",
    }),
};

pub(super) const WORKSHOP: WorkKind = WorkKind {
    folder: "sandbox/removed",
    extension: "toml",
    max_bytes: MAX_FILE_BYTES,
    slot: Some(Slot {
        name: WORKSHOP_SLOT,
        marker: None,
        damaged_prefix: "sandbox/removed/",
        kept_notice: "earlier-work-kept",
    }),
};

/// Which files the packs came from. It holds paths, so it is apart from what is exported.
pub(super) const FILES: WorkKind = WorkKind {
    folder: "sandbox/pack-files",
    extension: "json",
    max_bytes: 64 << 20,
    slot: Some(Slot {
        name: "sandbox/pack-files.json",
        marker: None,
        damaged_prefix: "sandbox/pack-files/",
        kept_notice: "earlier-work-kept",
    }),
};

#[derive(Serialize, Deserialize)]
struct List<T> {
    format: String,
    version: u32,
    packs: Vec<T>,
}

#[derive(Serialize, Deserialize)]
struct ListedPack {
    name: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ListedFile {
    path: PathBuf,
    /// As it was last read, which also tells whose file it is.
    text: String,
    is_workshop: bool,
}

fn encode<T: Serialize>(format: &str, packs: Vec<T>) -> Vec<u8> {
    let list = List { format: format.to_owned(), version: VERSION, packs };
    (serde_json::to_string_pretty(&list).expect("it holds only text") + "\n").into_bytes()
}

/// `name` is for messages.
fn decode<T: DeserializeOwned>(format: &str, name: &str, bytes: &[u8]) -> Result<Vec<T>> {
    text::versioned_json(&text::decode(bytes), (format, VERSION), "it is not a list of packs")
        .map(|list: List<T>| list.packs)
        .map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))
}

pub(super) fn encode_packs<'a>(given: impl Iterator<Item = &'a Pack>) -> Vec<u8> {
    encode(
        LIST_FORMAT,
        given.map(|pack| ListedPack { name: pack.name().into(), text: pack.text().into() }).collect(),
    )
}

pub(super) fn decode_packs(name: &str, bytes: &[u8]) -> Result<Vec<Pack>> {
    let listed: Vec<ListedPack> = decode(LIST_FORMAT, name, bytes)?;
    listed.iter().map(|pack| Pack::parse_stored(&pack.name, &pack.text)).collect()
}

/// The workshop's lineage comes first. JSON cannot hold a path that is not Unicode, so such a file is left out.
pub(super) fn encode_files(lineages: &[Lineage]) -> Vec<u8> {
    let listed = |(place, lineage): (usize, &Lineage)| {
        let file =
            lineage.file.clone().filter(|file| lineage.current.is_some() && file.path.to_str().is_some())?;
        Some(ListedFile { path: file.path, text: file.text, is_workshop: place == 0 })
    };
    encode(FILES_FORMAT, lineages.iter().enumerate().filter_map(listed).collect())
}

pub(super) fn decode_files(name: &str, bytes: &[u8]) -> Result<Vec<ListedFile>> {
    decode(FILES_FORMAT, name, bytes)
}

/// The workshop's comes first.
pub(super) fn lineages(own: Option<Pack>, given: Vec<Pack>, files: Vec<ListedFile>) -> Vec<Lineage> {
    let lineage = |(place, pack): (usize, Option<Pack>)| {
        let is_its = |file: &&ListedFile| match place {
            0 => file.is_workshop,
            _ => !file.is_workshop && pack.as_ref().is_some_and(|pack| pack.text() == file.text),
        };
        let mut lineage = Lineage::default();
        let watched =
            |file: &ListedFile| WatchedFile { path: file.path.clone(), text: file.text.clone(), stamp: None };
        lineage.file = files.iter().find(is_its).map(watched);
        lineage.move_on_to(pack);
        lineage
    };
    std::iter::once(own).chain(given.into_iter().map(Some)).enumerate().map(lineage).collect()
}
