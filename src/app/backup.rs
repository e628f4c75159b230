//! All that the player has stored, as one file that another desktop or browser can take in.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::user_data::{UserData, settings};
use crate::base::error::{Error, Result};
use crate::base::random::hash_bytes;
use crate::base::store::{document, text};
use crate::platform::storage::{MemoryStorage, Storage, files};

pub(crate) const EXTENSION: &str = "sandbingo";
const FORMAT: &str = "sand-bingo-backup";
const VERSION: u32 = 1;
/// Of all the files together. A browser must hold them several times over.
const MAX_BYTES: u64 = 96 << 20;
const MAX_FILES: usize = 20_000;
/// What the program makes again or never reads, and the paths of this machine.
const LEFT_OUT: [&str; 6] =
    ["seats/", "sandbox/thumbnails/", "sandbox/pack-files", "sandbox/captures/", "traces/", "doctor.txt"];
/// Work in progress, and the folder in which the player finds a second piece of it.
const SHELVES: [(&str, &str); 3] = [
    ("sandbox/in-progress.png", "sandbox/scenes"),
    ("editor-draft.toml", "stages/drafts"),
    ("build-draft.toml", "stages/drafts"),
];

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    settings: String,
    /// In Base64, by their names in the data folder.
    files: BTreeMap<String, String>,
}

/// What an import has done, and the results and settings that are still to be [absorbed](UserData::absorb).
pub(crate) struct Imported {
    pub added: usize,
    /// Those of the added files that got a new name, because another had theirs.
    pub renamed: usize,
    pub user_data: UserData,
}

fn is_left_out(name: &str) -> bool {
    LEFT_OUT.iter().any(|start| name.to_lowercase().starts_with(start))
}

/// On macOS the settings are in the data folder, where case does not tell names apart. They can name a program to
/// run, so they never pass as a plain file.
fn is_settings(name: &str) -> bool {
    name.to_uppercase() == settings::FILE.to_uppercase()
}

fn past_limit() -> String {
    format!("it would hold more than {} MiB or {MAX_FILES} files", MAX_BYTES >> 20)
}

pub(crate) fn export(config: &dyn Storage, data: &dyn Storage) -> Result<Vec<u8>> {
    let failure = |cause: String| Error::new(format!("cannot export: {cause}"));
    let mut entries = data.list_all()?;
    entries.retain(|entry| is_plain(&entry.name) && !is_settings(&entry.name) && !is_left_out(&entry.name));
    if entries.len() > MAX_FILES || entries.iter().map(|entry| entry.stamp.bytes).sum::<u64>() > MAX_BYTES {
        return Err(failure(past_limit() + "; remove some large scenes"));
    }
    let mut files = BTreeMap::new();
    for entry in entries {
        files.extend(
            data.read(&entry.name, MAX_BYTES)?.map(|bytes| (entry.name, BASE64_STANDARD.encode(bytes))),
        );
    }
    let settings = text::decode(&config.read(settings::FILE, document::MAX_FILE_BYTES)?.unwrap_or_default());
    let stored = Stored { format: FORMAT.to_owned(), version: VERSION, settings, files };
    let pack = || {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&serde_json::to_vec(&stored)?)?;
        packer.finish()
    };
    pack().map_err(|cause| failure(cause.to_string()))
}

/// Adds the files of a backup to `data`, and replaces none. A damaged one adds nothing.
pub(crate) fn import(path: &Path, data: &dyn Storage) -> Result<Imported> {
    let (settings, files) =
        unpack(&files::read(path, 2 * MAX_BYTES)?).map_err(|cause| text::cannot_read(path, cause))?;
    let theirs = Arc::new(MemoryStorage::default());
    theirs.write(settings::FILE, settings.as_bytes())?;
    let (mut added, mut renamed) = (0, 0);
    for (name, bytes) in files.into_iter().filter(|(name, _)| !is_left_out(name)) {
        if name.starts_with("progress") && !name.contains('/') {
            theirs.write(&name, &bytes)?;
            continue;
        }
        for (is_renamed, name) in [(false, name.clone()), (true, second_name(&name, &bytes))] {
            // A file that is too large to compare is another one.
            match data.read(&name, MAX_BYTES) {
                Ok(None) => {
                    data.write(&name, &bytes)?;
                    added += 1;
                    renamed += usize::from(is_renamed);
                    break;
                }
                Ok(Some(present)) if present == bytes => break,
                Err(problem) if is_renamed => return Err(problem),
                _ => {}
            }
        }
    }
    Ok(Imported { added, renamed, user_data: UserData::read(Arc::clone(&theirs) as _, theirs).0 })
}

type Files = Vec<(String, Vec<u8>)>;

fn unpack(packed: &[u8]) -> std::result::Result<(String, Files), String> {
    let not_ours = "it is not a whole export of Sand Bingo";
    let (mut json, most) = (String::new(), 3 * MAX_BYTES / 2);
    let length = GzDecoder::new(packed).take(most + 1).read_to_string(&mut json).map_err(|_| not_ours)?;
    if length as u64 > most {
        return Err(past_limit());
    }
    let stored: Stored = text::versioned_json(&json, (FORMAT, VERSION), not_ours)?;
    if stored.files.len() > MAX_FILES {
        return Err(past_limit());
    }
    let decoded = |(name, digits): (String, String)| match BASE64_STANDARD.decode(digits) {
        Ok(bytes) if is_plain(&name) && !is_settings(&name) => Ok((name, bytes)),
        _ => Err(format!("it is damaged at the file {:?}", document::shortened(&name))),
    };
    Ok((stored.settings, stored.files.into_iter().map(decoded).collect::<std::result::Result<_, _>>()?))
}

/// Whether a name stays inside the data folder on every system, and is not hidden.
fn is_plain(name: &str) -> bool {
    let is_plain_part = |part: &str| {
        (1..=255).contains(&part.len())
            && !part.starts_with('.')
            && !part.contains(|letter: char| letter.is_control() || ['\\', ':'].contains(&letter))
    };
    name.split('/').count() <= 8 && name.split('/').all(is_plain_part)
}

/// It follows from the bytes, so a second import adds nothing.
fn second_name(name: &str, bytes: &[u8]) -> String {
    let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
    let folder = SHELVES.iter().find(|(slot, _)| *slot == name).map_or(folder, |(_, shelf)| shelf);
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let hash = hash_bytes(0, bytes);
    format!("{folder}/{stem:.22} imported {hash:08x}.{extension}").trim_start_matches('/').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::user_data::Best;

    fn storage_with(files: &[(&str, &str)]) -> Arc<MemoryStorage> {
        let storage = MemoryStorage::default();
        files.iter().for_each(|(name, text)| storage.write(name, text.as_bytes()).unwrap());
        Arc::new(storage)
    }

    fn contents(storage: &MemoryStorage) -> BTreeMap<String, String> {
        let read =
            |name: String| (name.clone(), text::decode(&storage.read(&name, 1 << 20).unwrap().unwrap()));
        storage.list_all().unwrap().into_iter().map(|entry| read(entry.name)).collect()
    }

    fn import_bytes(name: &str, bytes: Vec<u8>, data: &MemoryStorage) -> Result<Imported> {
        import(&files::take_in(name, bytes), data)
    }

    #[test]
    fn an_import_adds_everything_and_replaces_nothing() {
        let config = storage_with(&[(settings::FILE, "volume = 30\nchess_engine = 'other'")]);
        let data = storage_with(&[
            ("sandbox/in-progress.png", "theirs"),
            ("sandbox/scenes/비.png", "rain"),
            ("stages/same.toml", "same"),
            ("sandbox/thumbnails/a.png", "cache"),
        ]);
        let mut theirs = UserData::read(config.clone(), data.clone()).0;
        theirs.progress.record("a", Best { score: 3, cost: 9 }, false);
        theirs.save().unwrap();
        let backup = export(&*config, &*data).unwrap();

        let here = storage_with(&[("sandbox/in-progress.png", "ours"), ("stages/same.toml", "same")]);
        let mut ours = UserData::read(storage_with(&[]), here.clone()).0;
        ours.progress.record("a", Best { score: 1, cost: 4 }, false);
        let imported = import_bytes("all.sandbingo", backup.clone(), &here).unwrap();
        assert_eq!((imported.added, imported.renamed), (2, 1));
        let files = contents(&here);
        assert_eq!(files.values().collect::<Vec<_>>(), ["ours", "theirs", "rain", "same"]);
        assert!(files.keys().nth(1).unwrap().starts_with("sandbox/scenes/in-progress imported "));
        ours.absorb(imported.user_data);
        assert_eq!(ours.progress.best("a"), Some((Best { score: 3, cost: 4 }, false)));
        assert_eq!((ours.settings.volume, ours.settings.chess_engine.as_str()), (30, ""));

        ours.settings.volume = 70;
        let again = import_bytes("all.sandbingo", backup, &here).unwrap();
        assert_eq!((again.added, contents(&here)), (0, files));
        ours.absorb(again.user_data);
        assert_eq!(ours.settings.volume, 70);
    }

    #[test]
    fn the_sample_of_version_1_opens_and_a_cut_or_straying_one_adds_nothing() {
        let sample = include_bytes!("../../tests/cases/formats/backup-v1.sandbingo");
        let here = storage_with(&[]);
        let straying = |name: &str| {
            let files = [("a.toml".to_owned(), String::new()), (name.to_owned(), String::new())].into();
            let stored = Stored { format: FORMAT.to_owned(), version: 1, settings: String::new(), files };
            let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
            packer.write_all(&serde_json::to_vec(&stored).unwrap()).unwrap();
            packer.finish().unwrap()
        };
        let wrong = ["x/../../y", "/x", "x\\..\\y", "c:x", settings::FILE, "Settings.TOML"].map(straying);
        for bytes in wrong.into_iter().chain([sample[..sample.len() - 9].to_vec(), Vec::new()]) {
            assert!(import_bytes("wrong.sandbingo", bytes, &here).is_err());
        }
        assert!(contents(&here).is_empty());
        let imported = import_bytes("sample.sandbingo", sample.to_vec(), &here).unwrap();
        assert!(
            imported.user_data.progress.cleared().count() > 0 && imported.user_data.settings.volume == 30
        );
        assert_eq!(contents(&here).keys().collect::<Vec<_>>(), ["stages/sample.toml"]);
    }
}
