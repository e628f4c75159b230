//! Storage in the browser's IndexedDB, with Web Locks between its tabs.

use std::path::{Path, PathBuf};

use js_sys::Promise;
use wasm_bindgen::JsValue;

use crate::base::error::{Error, Result};
use crate::platform::storage::files::{self, STORAGE};
use crate::platform::storage::{Entry, Lock, Storage};
use crate::platform::{js, thread};

#[derive(Clone)]
pub(crate) struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_the_platform() -> Option<Self> {
        Some(Self { config: Path::new(STORAGE).join("config"), data: Path::new(STORAGE).join("data") })
    }
}

pub(crate) struct DiskStorage {
    root: String,
}

impl DiskStorage {
    pub fn open(root: &Path) -> Self {
        Self { root: root.to_string_lossy().into() }
    }

    fn key(&self, name: &str) -> String {
        name.split('/').filter(|part| !part.is_empty()).fold(self.root.clone(), |key, part| key + "/" + part)
    }

    fn cannot(&self, verb: &str, name: &str, cause: &str) -> Error {
        Error::new(format!("cannot {verb} {}: {cause}", self.describe(name)))
    }

    fn wait(&self, verb: &str, name: &str, operation: Promise) -> Result<JsValue> {
        thread::wait_for(&operation).map_err(|cause| self.cannot(verb, name, &cause))
    }
}

impl Storage for DiskStorage {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        match files::read_stored(&self.key(name)).map_err(|cause| self.cannot("read", name, &cause))? {
            Some(bytes) if bytes.len() as u64 > limit => {
                Err(self.cannot_read(name, &files::over_the_limit(limit)))
            }
            found => Ok(found),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.wait("write", name, js::write(&self.key(name), bytes)).map(drop)
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let file = name.rsplit('/').next().unwrap_or(name);
        js::download(file, bytes);
        Ok(file.to_owned())
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.wait("remove", name, js::remove(&self.key(name))).map(drop)
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        self.wait("move", from, js::rename(&self.key(from), &self.key(to))).map(drop)
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>> {
        let prefix = self.key(folder) + "/";
        let stored = files::stored_under(&prefix).map_err(|cause| self.cannot("list", folder, &cause))?;
        let inside = stored.into_iter().filter(|(key, _)| !key[prefix.len()..].contains('/'));
        Ok(inside.map(|(key, stamp)| Entry { name: key[self.root.len() + 1..].to_owned(), stamp }).collect())
    }

    fn list_all(&self) -> Result<Vec<Entry>> {
        let prefix = format!("{}/", self.root);
        let stored = files::stored_under(&prefix).map_err(|cause| self.cannot("list", "", &cause))?;
        Ok(stored
            .into_iter()
            .map(|(key, stamp)| Entry { name: key[prefix.len()..].to_owned(), stamp })
            .collect())
    }

    fn try_lock(&self, name: &str) -> Result<Option<Lock>> {
        let was_free = self.wait("write", name, js::try_lock(&self.key(name)))?.is_truthy();
        Ok(was_free.then(|| Box::new(WebLock(self.key(name))) as Lock))
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.key(name).into())
    }
}

struct WebLock(String);

impl Drop for WebLock {
    fn drop(&mut self) {
        js::unlock(&self.0);
    }
}
