//! Keeps the field in progress: on disk for the next start, and in CPU memory in case the device is lost.

use std::path::PathBuf;

use super::folder::Folder;
use super::jobs::Jobs;
use super::simulation::Simulation;
use crate::base::error::Result;
use crate::sand::materials::files::{self, AnyField};

/// The seconds between saves of a field that is moving, and of one that has stopped. A field of
/// more than 4 megapixels waits longer, in proportion.
const SECONDS_APART: [f64; 2] = [10.0, 1.0];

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
        // The clock starts again after a lost device or a reload of the shaders.
        self.saved_at.take_if(|then| *then > now);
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

    /// Writes the present field to `path` too. It does not wait.
    pub fn save_copy(&mut self, simulation: &mut Simulation, path: PathBuf) {
        let (engines, snapshot) = (simulation.engines.clone(), simulation.world.snapshot());
        self.jobs.add(move || {
            let field = engines.read(&snapshot)?;
            let written = files::write(&field, &path);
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
