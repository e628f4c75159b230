//! Keeps the field in progress: on disk for the next start, and in CPU memory in case the device is lost.

use std::path::{Path, PathBuf};

use super::jobs::Jobs;
use super::simulation::Simulation;
use crate::base::error::{Error, Result};
use crate::base::store::{self, save_files};
use crate::sand::materials::files::{self, AnyField};

/// The seconds between saves of a field that is moving, and of one that has stopped. A field of
/// more than 4 megapixels waits longer, in proportion.
const SECONDS_APART: [f64; 2] = [10.0, 1.0];

/// The sandbox's folder among the player's data.
#[derive(Clone)]
pub(super) struct Folder(PathBuf);

impl Folder {
    pub fn under(data: &Path) -> Self {
        Self(data.join("sandbox"))
    }

    pub fn scenes(&self) -> PathBuf {
        self.0.join("scenes")
    }

    pub fn stamps(&self) -> PathBuf {
        self.0.join("stamps")
    }

    pub fn captures(&self) -> PathBuf {
        self.0.join("captures")
    }

    fn in_progress(&self) -> PathBuf {
        self.0.join("in-progress.png")
    }

    /// An empty file, which is there while the field in progress has work that is saved nowhere else.
    fn edited_flag(&self) -> PathBuf {
        self.0.join("in-progress.edited")
    }

    /// The field of the last visit, and whether it was edited. One that cannot be read is set aside.
    pub fn resume(&self) -> Result<Option<(AnyField, bool)>> {
        let path = self.in_progress();
        if !path.exists() {
            return Ok(None);
        }
        files::read(&path, None).map(|opened| Some((opened.field, self.edited_flag().exists()))).map_err(
            |cause| {
                let aside = move_to(&path, &self.0.join("removed"))
                    .map(|aside| format!(". It is now {}", aside.display()));
                Error::new(format!("{cause}{}", aside.unwrap_or_default()))
            },
        )
    }

    /// Moves an edited field of the last visit to the gallery, before another takes its place.
    pub fn keep_last_visit(&self) -> Result<()> {
        if self.edited_flag().exists() && self.in_progress().exists() {
            move_to(&self.in_progress(), &self.scenes())?;
        }
        Ok(())
    }

    /// A scene or a stamp is never deleted, but moved to a folder from which the player can fetch it.
    pub fn remove(&self, path: &Path) -> Result<PathBuf> {
        move_to(path, &self.0.join("removed"))
    }

    fn save(&self, field: &AnyField, is_edited: bool) -> Result<()> {
        make_folder(&self.0)?;
        if is_edited && !self.edited_flag().exists() {
            store::write_atomically(&self.edited_flag(), |_| Ok(()))?;
        }
        files::write(field, &self.in_progress())?;
        if !is_edited {
            // A flag that stays costs only a spare scene in the gallery.
            let _ = std::fs::remove_file(self.edited_flag());
        }
        Ok(())
    }
}

fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .map_err(|cause| Error::new(format!("cannot make {}: {cause}", folder.display())))
}

/// A path in `folder` that no file has.
pub(super) fn new_file(folder: &Path, extension: &str) -> Result<PathBuf> {
    make_folder(folder).map(|()| folder.join(save_files::new_name(extension)))
}

fn move_to(path: &Path, folder: &Path) -> Result<PathBuf> {
    let destination = new_file(folder, "png")?;
    std::fs::rename(path, &destination)
        .map_err(|cause| Error::new(format!("cannot move {}: {cause}", path.display())))?;
    Ok(destination)
}

pub(super) struct Autosave {
    /// With none, the field is kept in memory alone.
    pub folder: Option<Folder>,
    /// The newest field that has been read back.
    copy: AnyField,
    /// Each gives the field that it read back, and whether it could write it.
    jobs: Jobs<(AnyField, Result<()>)>,
    /// The simulation's revision and its `is_edited` when the last save began, and the time then.
    saved: (u64, bool),
    saved_at: Option<f64>,
}

impl Autosave {
    pub fn new(folder: Option<Folder>, field: AnyField) -> Self {
        Self { folder, copy: field, jobs: Jobs::default(), saved: (0, false), saved_at: None }
    }

    /// Call in each frame. It starts a save when one is due, and never waits. Fails if a save has failed.
    pub fn follow(&mut self, simulation: &mut Simulation, now: f64) -> Result<()> {
        let [width, height] = simulation.size();
        let slowness = (f64::from(width) * f64::from(height) / 4e6).max(1.0);
        let pause = SECONDS_APART[usize::from(simulation.is_still())] * slowness;
        if self.jobs.is_idle()
            && self.is_behind(simulation)
            && now - *self.saved_at.get_or_insert(now) >= pause
        {
            self.saved_at = Some(now);
            self.begin_save(simulation);
        }
        self.jobs.poll().map_or(Ok(()), |done| self.take(done))
    }

    /// Whether `follow` still has something to do.
    pub fn is_pending(&self, simulation: &Simulation) -> bool {
        !self.jobs.is_idle() || self.is_behind(simulation)
    }

    fn is_behind(&self, simulation: &Simulation) -> bool {
        self.saved != (simulation.revision, simulation.is_edited)
    }

    fn begin_save(&mut self, simulation: &mut Simulation) {
        self.saved = (simulation.revision, simulation.is_edited);
        let (folder, is_edited) = (self.folder.clone(), simulation.is_edited);
        let (engines, snapshot) = (simulation.engines.clone(), simulation.world.snapshot());
        self.jobs.add(move || {
            let field = engines.read(&snapshot)?;
            let written = folder.map_or(Ok(()), |folder| folder.save(&field, is_edited));
            Ok((field, written))
        });
    }

    /// A field that could not be read back is no news: the frame finds the failed device too.
    fn take(&mut self, done: Result<(AnyField, Result<()>)>) -> Result<()> {
        let Ok((field, written)) = done else {
            self.saved = (0, false);
            return Ok(());
        };
        self.copy = field;
        written
    }

    /// Puts the present field in the gallery. It does not wait.
    pub fn keep_in_gallery(&mut self, simulation: &mut Simulation) {
        let Some(scenes) = self.folder.as_ref().map(Folder::scenes) else { return };
        let (engines, snapshot) = (simulation.engines.clone(), simulation.world.snapshot());
        self.jobs.add(move || {
            let field = engines.read(&snapshot)?;
            let written = new_file(&scenes, "png").and_then(|path| files::write(&field, &path));
            Ok((field, written))
        });
    }

    /// Waits until every save that has begun is on disk.
    pub fn finish(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        while let Some(done) = self.jobs.wait() {
            outcome = outcome.and(self.take(done));
        }
        outcome
    }

    /// Saves the present field and waits. If the device is lost, the last save stands.
    pub fn save_now(&mut self, simulation: &mut Simulation) -> Result<()> {
        if self.folder.is_some() {
            self.begin_save(simulation);
        }
        self.finish()
    }

    /// The newest field that has been read back, or else the first.
    pub fn copy(&self) -> &AnyField {
        &self.copy
    }
}
