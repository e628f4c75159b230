//! The player's packs: those that were given to the sandbox, and the workshop's.
//!
//! They are no part of the undo history. Whatever field comes, by a load, an undo or a rewind, is fitted to them.

pub(super) mod draft;
mod fit;
mod lineage;
mod stored;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::fit::{Fitted, fit, wanted_packs};
use self::lineage::{Lineage, place_of};
use self::stored::{FILES, LIST, WORKSHOP, WORKSHOP_NAME, WORKSHOP_SLOT};
pub(super) use self::watch::WATCH_PERIOD;
use self::watch::{Change, Watch, WatchedFile};
use crate::app::context::AppContext;
use crate::app::keeper::{Work, WorkKind};
use crate::base::error::Result;
use crate::base::store::text;
use crate::platform::storage::files as user_files;
use crate::sand::materials::files::{PackFile, without_repeats};
use crate::sand::materials::{MaterialField, MaterialSet, Pack};
use crate::ui::i18n::tr;

pub(super) const PACK_EXTENSION: &str = "toml";
/// The place of the workshop's lineage.
const OWN: usize = 0;

pub(super) struct Packs {
    /// None is ever taken out, so their places hold.
    lineages: Vec<Lineage>,
    list_work: Work,
    files_work: Work,
    own_work: Work,
    watch: Watch,
    /// Grows with each change of the packs.
    revision: u64,
    /// The last set that was fitted, or could not be, and the revision at that time.
    fitted: Option<(MaterialSet, u64)>,
}

/// A field that has been fitted in the background.
pub(super) struct Fitting {
    outcome: Result<Fitted>,
    before: MaterialSet,
    revision: u64,
}

/// What the screen puts in the place of its field and its stamp.
pub(super) struct Replacement {
    pub field: Option<MaterialField>,
    pub stamp: Option<MaterialField>,
    pub must_be_saved: bool,
}

/// What one of a field's packs is to the player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Theirs,
    /// It came with the field.
    Carried,
    /// It is what the field still holds of a pack that has changed or gone.
    Remnant,
}

/// What cannot be read is reported and set aside.
fn resume<T: Default>(
    app: &mut AppContext,
    kind: &'static WorkKind,
    parse: impl FnOnce(&str, &[u8]) -> Result<T>,
) -> (T, Work) {
    let resumed = app.keeper.resume_slot(kind, parse).inspect_err(|problem| app.report(problem));
    match resumed.ok().flatten() {
        Some(resumed) => (resumed.value, resumed.work),
        None => (T::default(), app.keeper.begin(kind)),
    }
}

impl Packs {
    pub fn open(app: &mut AppContext) -> Self {
        let (given, list_work) = resume(app, &LIST, stored::decode_packs);
        let (files, files_work) = resume(app, &FILES, stored::decode_files);
        let (own, own_work) = resume(app, &WORKSHOP, |name, bytes| {
            let text = text::decode(bytes);
            Pack::parse_stored(name, &text).and_then(|_| Pack::parse_stored(WORKSHOP_NAME, &text)).map(Some)
        });
        let (lineages, watch) = (stored::lineages(own, given, files), Watch::default());
        Self { lineages, list_work, files_work, own_work, watch, revision: 0, fitted: None }
    }

    /// The workshop's comes first.
    pub fn current(&self) -> Vec<Pack> {
        without_repeats(self.lineages.iter().filter_map(|lineage| lineage.current.as_ref()))
    }

    /// Those that were given, without the workshop's.
    pub fn given(&self) -> impl Iterator<Item = &Pack> {
        self.lineages[OWN + 1..].iter().filter_map(|lineage| lineage.current.as_ref())
    }

    pub fn own(&self) -> Option<&Pack> {
        self.lineages[OWN].current.as_ref()
    }

    pub fn standing(&self, pack: &Pack) -> Standing {
        match place_of(&self.lineages, pack) {
            Some(place) if self.lineages[place].has_text(pack) => Standing::Theirs,
            Some(_) => Standing::Remnant,
            None => Standing::Carried,
        }
    }

    /// Fails, and changes nothing, if the packs together would be past a limit.
    fn replace(&mut self, place: usize, pack: Option<Pack>) -> Result<()> {
        let others = self.lineages.iter().enumerate().filter(|&(other, _)| other != place);
        let others = others.filter_map(|(_, lineage)| lineage.current.as_ref());
        MaterialSet::of_packs(without_repeats(others.chain(&pack)))?;
        if place == self.lineages.len() {
            self.lineages.push(Lineage::default());
        }
        self.lineages[place].move_on_to(pack);
        self.revision += 1;
        Ok(())
    }

    fn save_list(&mut self) {
        self.watch.cancel();
        self.list_work.save(stored::encode_packs(self.given()));
        self.files_work.save(stored::encode_files(&self.lineages));
    }

    /// Makes `text` the workshop's pack, which `None` empties.
    pub fn set_own(&mut self, text: Option<&str>) -> Result<()> {
        self.replace(OWN, text.map(|text| Pack::parse_stored(WORKSHOP_NAME, text)).transpose()?)?;
        match text {
            Some(text) => self.own_work.save(text.into()),
            None => self.own_work.discard(),
        }
        Ok(())
    }

    /// Keeps a copy of a version of the workshop's pack that no later change replaces.
    pub fn shelve(&self, version: &Pack) {
        self.own_work.shelve(version.text().into());
    }

    /// The workshop's pack has been written to a file, and follows that from now on.
    pub fn link_own(&mut self, path: &Path, text: String) {
        let path = user_files::canonical(path);
        for lineage in &mut self.lineages {
            lineage.file.take_if(|file| file.path == path);
        }
        self.lineages[OWN].file = Some(WatchedFile { path, text, stamp: None });
        self.save_list();
    }

    pub fn own_file(&self) -> Option<&PathBuf> {
        self.lineages[OWN].file.as_ref().map(|file| &file.path)
    }

    /// Adds a pack, or reloads it if its file is known.
    pub fn take(&mut self, PackFile { path, pack }: PackFile, app: &mut AppContext) -> Result<()> {
        let is_its_file = |lineage: &Lineage| lineage.file.as_ref().is_some_and(|file| file.path == path);
        let place = self.lineages.iter().position(is_its_file);
        let place = place.or_else(|| self.lineages.iter().position(|lineage| lineage.has_text(&pack)));
        let (place, text) = (place.unwrap_or(self.lineages.len()), pack.text().to_owned());
        if place != OWN {
            self.replace(place, Some(pack))?;
        } else if !self.lineages[OWN].has_text(&pack) {
            let (before, read_last) = (self.own().cloned(), self.lineages[OWN].file.clone());
            self.set_own(Some(&text))?;
            if let Some(before) = before.filter(|pack| read_last.is_none_or(|file| file.text != pack.text()))
            {
                self.shelve(&before);
                app.notices
                    .push(tr!("pack-workshop-shelved", folder = app.storage.describe(WORKSHOP.folder)));
            }
        }
        // The keeper writes the workshop's own copy, so what is found there may be behind.
        let is_slot =
            app.storage.path(WORKSHOP_SLOT).is_some_and(|slot| user_files::is_same_place(&slot, &path));
        if !is_slot {
            self.lineages[place].file = Some(WatchedFile { path, text, stamp: None });
        }
        self.save_list();
        Ok(())
    }

    /// Makes a pack that the field carries one of the player's.
    pub fn keep(&mut self, pack: &Pack) -> Result<()> {
        self.replace(self.lineages.len(), Some(pack.clone()))?;
        self.save_list();
        Ok(())
    }

    /// The player's pack that has the name of a carried one.
    fn namesake(&self, carried: &Pack) -> Option<usize> {
        let has_name = |pack: &Pack| pack.name() == carried.name();
        self.lineages.iter().position(|lineage| lineage.current.as_ref().is_some_and(has_name))
    }

    pub fn has_namesake(&self, carried: &Pack) -> bool {
        self.namesake(carried).is_some()
    }

    /// Takes a carried pack for an earlier version of the player's pack of that name.
    pub fn follow_namesake(&mut self, carried: &Pack) {
        if let Some(place) = self.namesake(carried) {
            self.lineages[place].adopt(carried.clone());
            self.revision += 1;
        }
    }

    /// Its file is left as it is, and the field keeps what it holds of it.
    pub fn remove(&mut self, pack: &Pack) {
        let is_it = |lineage: &Lineage| lineage.current.as_ref().is_some_and(|current| current.is_same(pack));
        if let Some(lineage) = self.lineages.iter_mut().find(|lineage| is_it(lineage)) {
            lineage.move_on_to(None);
            self.revision += 1;
            self.save_list();
        }
    }

    fn watched(&self) -> impl Iterator<Item = &WatchedFile> {
        self.lineages
            .iter()
            .filter(|lineage| lineage.current.is_some())
            .filter_map(|lineage| lineage.file.as_ref())
    }

    pub fn is_watching(&self) -> bool {
        self.watched().next().is_some()
    }

    /// Reloads the files that have been saved. A wrong one is reported, and changes nothing.
    pub fn reload(&mut self, app: &mut AppContext) {
        let mut watch = std::mem::take(&mut self.watch);
        let changes = watch.poll(self.watched());
        self.watch = watch;
        for Change { path, stamp, read } in changes {
            let is_news = |read: &PackFile| {
                self.watched().any(|file| file.path == path && file.text != read.pack.text())
            };
            match read.map(|read| Some(read).filter(is_news)) {
                Ok(None) => {}
                Ok(Some(read)) => {
                    let news = tr!("pack-reloaded", pack = read.pack.name());
                    let notice = self.take(read, app).map_or_else(|problem| problem.to_string(), |()| news);
                    app.notices.push(notice);
                }
                Err(problem) => app.notices.push(problem.to_string()),
            }
            let files = self.lineages.iter_mut().filter_map(|lineage| lineage.file.as_mut());
            files.filter(|file| file.path == path).for_each(|file| file.stamp = Some(stamp));
        }
    }

    /// Notes which of a field's packs are the player's, before a reload changes their text.
    pub fn recognise(&mut self, set: &MaterialSet) {
        for pack in set.packs() {
            if let Some(place) = place_of(&self.lineages, pack) {
                self.lineages[place].adopt(pack.clone());
            }
        }
    }

    /// Whether a field of this set needs no [fitting](Self::fitter).
    pub fn suit(&mut self, set: &MaterialSet) -> bool {
        if self
            .fitted
            .as_ref()
            .is_some_and(|(known, revision)| known.is_same(set) && *revision == self.revision)
        {
            return true;
        }
        self.recognise(set);
        let wanted = wanted_packs(&self.lineages, set.packs());
        let suit = wanted.iter().map(Pack::text).eq(set.packs().iter().map(Pack::text))
            || self
                .fitted
                .as_ref()
                .is_some_and(|(known, revision)| known == set && *revision == self.revision);
        if suit {
            self.fitted = Some((set.clone(), self.revision));
        }
        suit
    }

    /// The long work of fitting a field, and a stamp that is to go in it.
    pub fn fitter(
        &mut self,
        stamp: Option<Arc<MaterialField>>,
    ) -> impl FnOnce(&MaterialField) -> Fitting + Send + Sync + use<> {
        if let Some(stamp) = &stamp {
            self.recognise(stamp.materials());
        }
        let (lineages, revision) = (self.lineages.clone(), self.revision);
        move |field| Fitting {
            outcome: fit(field, stamp.as_deref(), lineages),
            before: field.materials().clone(),
            revision,
        }
    }

    /// A field of this set stays as it is until the packs change.
    pub fn give_up_on(&mut self, set: &MaterialSet) {
        self.fitted = Some((set.clone(), self.revision));
    }

    pub fn finish(&mut self, fitting: Fitting, app: &mut AppContext) -> Result<Replacement> {
        self.fitted = Some((fitting.before.clone(), fitting.revision));
        let Fitted { field, stamp, remnants, has_moved_pixels } = fitting.outcome?;
        for remnant in remnants {
            let names = remnant.names.join(", ");
            app.notices.extend(remnant.is_new.then(|| tr!("pack-remnant", materials = names)));
            self.lineages[remnant.lineage].adopt(remnant.pack);
        }
        let field = Some(field).filter(|field| *field.materials() != fitting.before);
        if let Some(field) = &field {
            self.fitted = Some((field.materials().clone(), fitting.revision));
        }
        Ok(Replacement { must_be_saved: has_moved_pixels && field.is_some(), field, stamp })
    }
}
