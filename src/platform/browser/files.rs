//! The user's files in a web page. A bare name is a file that was dropped, pasted or picked, and a path under
//! [`STORAGE`] is in the browser's storage. Whatever is written goes out as a download.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Cursor, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use js_sys::Uint8Array;
use wasm_bindgen::JsCast;

use crate::base::error::{Error, Result};
use crate::base::store::has_extension;
use crate::platform::storage::files::Stamp;
use crate::platform::{js, thread};

pub(in crate::platform) const STORAGE: &str = "browser";
/// Past this, the files that were taken in first are forgotten.
const MAX_HELD_BYTES: usize = 128 << 20;

struct HeldFile {
    name: String,
    bytes: Arc<[u8]>,
    stamp: Stamp,
}

thread_local! {
    static HELD: RefCell<VecDeque<HeldFile>> = const { RefCell::new(VecDeque::new()) };
}

/// Keeps a file that the user has handed to the page, and returns its path.
pub(crate) fn take_in(name: &str, bytes: Vec<u8>) -> PathBuf {
    let name = name.replace(['/', '\\'], "_");
    let stamp = Stamp { modified_nanos: (js::milliseconds() * 1e6) as u128, bytes: bytes.len() as u64 };
    HELD.with_borrow_mut(|held| {
        held.retain(|file| file.name != name);
        held.push_back(HeldFile { name: name.clone(), bytes: bytes.into(), stamp });
        while held.len() > 1 && held.iter().map(|file| file.bytes.len()).sum::<usize>() > MAX_HELD_BYTES {
            held.pop_front();
        }
    });
    name.into()
}

fn key(path: &Path) -> String {
    canonical(path).to_string_lossy().into()
}

fn held(path: &Path) -> Option<(Arc<[u8]>, Stamp)> {
    let name = key(path);
    HELD.with_borrow(|held| {
        held.iter().find(|file| file.name == name).map(|file| (Arc::clone(&file.bytes), file.stamp))
    })
}

fn is_stored(path: &Path) -> bool {
    canonical(path).starts_with(STORAGE)
}

/// The keys of the storage that begin with `prefix`.
pub(in crate::platform) fn stored_under(prefix: &str) -> std::result::Result<Vec<(String, Stamp)>, String> {
    let entry = |stored: js::Stored| {
        (
            stored.key(),
            Stamp { modified_nanos: stored.modified() as u128 * 1000, bytes: stored.size() as u64 },
        )
    };
    Ok(js::items(thread::wait_for(&js::list(prefix))?).map(entry).collect())
}

pub(in crate::platform) fn read_stored(key: &str) -> std::result::Result<Option<Vec<u8>>, String> {
    Ok(thread::wait_for(&js::read(key))?.dyn_ref().map(Uint8Array::to_vec))
}

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    if !is_stored(path) {
        return held(path).map(|(_, stamp)| stamp);
    }
    let wanted = key(path);
    stored_under(&wanted).ok()?.into_iter().find(|(key, _)| *key == wanted).map(|(_, stamp)| stamp)
}

pub(crate) fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub(crate) fn is_file(path: &Path) -> bool {
    stamp(path).is_some()
}

/// The storage has no empty folders, so any name in it without an extension may become one.
pub(crate) fn is_folder(path: &Path) -> bool {
    key(path).is_empty() || (is_stored(path) && path.extension().is_none())
}

pub(crate) fn current_folder() -> PathBuf {
    PathBuf::new()
}

pub(crate) fn home_folder() -> Option<PathBuf> {
    None
}

pub(crate) fn cache_folder() -> Option<PathBuf> {
    Some(Path::new(STORAGE).join("cache"))
}

pub(crate) fn canonical(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => drop(plain.pop()),
            _ => {}
        }
    }
    plain
}

/// Only the files.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names: Vec<String> = match is_stored(folder) {
        true => {
            let stored = stored_under(&format!("{}/", key(folder))).map_err(io::Error::other)?;
            stored.into_iter().map(|(key, _)| key).collect()
        }
        false => HELD.with_borrow(|held| held.iter().map(|file| file.name.clone()).collect()),
    };
    let folder = canonical(folder);
    Ok(names.into_iter().map(PathBuf::from).filter(|path| path.parent() == Some(&folder)).collect())
}

pub(crate) fn drives() -> Vec<PathBuf> {
    Vec::new()
}

pub(crate) fn make_folder(_: &Path) -> Result<()> {
    Ok(())
}

pub(crate) fn open(path: &Path) -> io::Result<impl io::BufRead + io::Seek + use<>> {
    let bytes = match is_stored(path) {
        true => read_stored(&key(path)).map_err(io::Error::other)?.map(Arc::from),
        false => held(path).map(|(bytes, _)| bytes),
    };
    let missing = "the page has not been given this file; drop or pick it together with any that needs it";
    bytes.map(Cursor::new).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, missing))
}

pub(crate) fn is_same_place(first: &Path, second: &Path) -> bool {
    canonical(first) == canonical(second)
}

pub(crate) fn check_writable(_: &Path) -> Result<()> {
    Ok(())
}

/// What is saved into the storage, such as a puzzle, is kept there too. A GIF is not, as nothing reads it again.
pub(crate) fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let cannot_write = |cause: String| Error::new(format!("cannot write {}: {cause}.", path.display()));
    let mut bytes = Vec::new();
    contents(&mut bytes).map_err(|cause| cannot_write(cause.to_string()))?;
    js::download(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
    if is_stored(path) && !has_extension(path, "gif") {
        thread::wait_for(&js::write(&key(path), &bytes)).map_err(cannot_write)?;
    }
    Ok(())
}
