//! Which name one piece of work is written under, so that no write replaces other work.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::base::error::{Error, Result};
use crate::platform::storage::{Lock, Storage, files, unique_stem};

/// Where one kind of work is kept.
#[derive(PartialEq, Eq)]
pub(crate) struct WorkKind {
    /// Each piece of work has a unique name in here, unless it is in the slot.
    pub folder: &'static str,
    pub extension: &'static str,
    pub max_bytes: u64,
    /// For a screen that always opens on its latest work.
    pub slot: Option<Slot>,
}

/// A fixed name for the latest work. Other work that is found there moves to the folder of its kind.
#[derive(PartialEq, Eq)]
pub(crate) struct Slot {
    pub name: &'static str,
    /// Exists, empty, unless the work in the slot is replaceable.
    pub marker: Option<&'static str>,
    /// Unreadable work is given a unique name that begins with this.
    pub damaged_prefix: &'static str,
    /// The id of the message that says where displaced work has gone. It may name the `file`.
    pub kept_notice: &'static str,
}

impl Slot {
    /// In doubt it is.
    pub(super) fn is_precious(&self, storage: &dyn Storage) -> bool {
        self.marker.is_none_or(|marker| !matches!(storage.read(marker, 0), Ok(None)))
    }
}

/// Work that has gone to a name where the player would not look for it.
pub(super) struct Moved {
    pub name: String,
    /// The id of the message that says so.
    pub notice: &'static str,
}

pub(super) struct Place {
    pub kind: &'static WorkKind,
    pub moved: Vec<Moved>,
    stem: String,
    /// The name that this work was read from, and the hash of what that held.
    origin: Option<(String, u64)>,
    /// The name that this work is written under. It is locked from the first write on.
    claim: Option<(String, Lock)>,
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

impl Place {
    pub fn new(kind: &'static WorkKind) -> Self {
        Self { kind, moved: Vec::new(), stem: unique_stem(), origin: None, claim: None }
    }

    pub fn continuing(kind: &'static WorkKind, name: &str, bytes: &[u8]) -> Self {
        Self { origin: Some((name.to_owned(), hash(bytes))), ..Self::new(kind) }
    }

    fn own_name(&self) -> String {
        format!("{}/{}.{}", self.kind.folder, self.stem, self.kind.extension)
    }

    /// What could not be read again must not replace what can.
    fn check_size(&self, bytes: &[u8]) -> Result<()> {
        if bytes.len() as u64 > self.kind.max_bytes {
            return Err(Error::new(format!("cannot save: {}", files::over_the_limit(self.kind.max_bytes))));
        }
        Ok(())
    }

    pub fn save(&mut self, storage: &dyn Storage, bytes: &[u8], is_precious: bool) -> Result<()> {
        self.check_size(bytes)?;
        if self.claim.is_none() {
            self.claim = match &self.kind.slot {
                Some(slot) => self.claim_slot(storage, slot)?,
                None => self.claim_origin(storage)?,
            };
        }
        let Some((name, _)) = &self.claim else {
            return if is_precious { self.save_apart(storage, bytes) } else { Ok(()) };
        };
        let marker = self.kind.slot.as_ref().filter(|slot| slot.name == name).and_then(|slot| slot.marker);
        // In this order a stop leaves at worst a marker too many, which costs one spare copy.
        if let Some(marker) = marker.filter(|_| is_precious)
            && !matches!(storage.read(marker, 0), Ok(Some(_)))
        {
            storage.write(marker, &[])?;
        }
        storage.write(name, bytes)?;
        if let Some(marker) = marker.filter(|_| !is_precious) {
            let _ = storage.remove(marker);
        }
        Ok(())
    }

    fn save_apart(&mut self, storage: &dyn Storage, bytes: &[u8]) -> Result<()> {
        let name = self.own_name();
        let lock = storage.wait_for_lock(&name)?;
        storage.write(&name, bytes)?;
        if self.kind.slot.is_some() {
            self.moved.push(Moved { name: name.clone(), notice: "work-kept-apart" });
        }
        self.origin = None;
        self.claim = Some((name, lock));
        Ok(())
    }

    /// `None` if another copy of the program is writing the origin, or has changed it.
    fn claim_origin(&self, storage: &dyn Storage) -> Result<Option<(String, Lock)>> {
        let Some((name, known)) = &self.origin else { return Ok(None) };
        let Some(lock) = storage.try_lock(name)? else { return Ok(None) };
        let is_unchanged = storage.read(name, self.kind.max_bytes)?.is_some_and(|now| hash(&now) == *known);
        Ok(is_unchanged.then(|| (name.clone(), lock)))
    }

    /// `None` while another copy of the program is writing the slot.
    fn claim_slot(&mut self, storage: &dyn Storage, slot: &Slot) -> Result<Option<(String, Lock)>> {
        let Some(lock) = storage.try_lock(slot.name)? else { return Ok(None) };
        let is_origin = |bytes: &[u8]| self.origin.as_ref().is_some_and(|(_, known)| hash(bytes) == *known);
        let name = Self::new(self.kind).own_name();
        let was_moved = match storage.read(slot.name, self.kind.max_bytes) {
            Ok(Some(other)) if !is_origin(&other) && slot.is_precious(storage) => {
                // A copy, so that the slot is never empty.
                storage.write(&name, &other)?;
                true
            }
            Ok(_) => false,
            Err(_) => {
                storage.rename(slot.name, &name)?;
                true
            }
        };
        self.moved.extend(was_moved.then_some(Moved { name, notice: slot.kept_notice }));
        Ok(Some((slot.name.to_owned(), lock)))
    }

    /// Writes a copy that no later save replaces, and returns its name.
    pub fn shelve(&mut self, storage: &dyn Storage, bytes: &[u8]) -> Result<String> {
        self.check_size(bytes)?;
        let name = self.own_name();
        storage.write(&name, bytes)?;
        self.claim.take_if(|(claimed, _)| *claimed == name);
        self.stem = unique_stem();
        Ok(name)
    }

    pub fn finish(
        &mut self,
        storage: &dyn Storage,
        folder: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<()> {
        storage.write(&format!("{folder}/{}.{extension}", self.stem), bytes)?;
        self.discard(storage)
    }

    pub fn discard(&mut self, storage: &dyn Storage) -> Result<()> {
        if self.claim.is_none() {
            self.claim = self.claim_origin(storage)?;
        }
        if let Some((name, _)) = &self.claim {
            storage.remove(name)?;
        }
        self.origin = None;
        self.claim = None;
        Ok(())
    }
}
