//! Reads the field back every so often: for the journal, and once the player has touched it, for the keeper.

use std::sync::Arc;
use std::time::Duration;

use super::simulation::Simulation;
use super::world::WorldSnapshot;
use crate::app::keeper::Work;
use crate::app::toolbox::Reading;
use crate::base::error::{ErrorKind, Result};
use crate::platform::clock;
use crate::sand::materials::files;

/// How long the player's changes, and a field that has stopped, wait to be saved.
const DELAY: Duration = Duration::from_secs(1);
/// A field that only moves waits so long, or so many times as long as its last save took.
const MOVING_DELAY: Duration = Duration::from_secs(5);
const MOVING_DELAY_IN_SAVES: u32 = 4;

pub(super) struct Autosave {
    pub work: Work,
    reading: Option<Reading<Backup>>,
    /// These two are of the simulation, when the last reading began.
    revision: u64,
    player_revision: u64,
    began_at: Duration,
    last_took: Duration,
    behind_since: Option<Duration>,
}

struct Backup {
    base: Arc<dyn WorldSnapshot>,
    /// `None` for a field that the player has not touched.
    png: Option<Result<Vec<u8>>>,
    is_edited: bool,
}

impl Autosave {
    pub fn new(work: Work) -> Self {
        Self {
            work,
            reading: None,
            revision: 1,
            player_revision: 0,
            began_at: Duration::ZERO,
            last_took: Duration::ZERO,
            behind_since: None,
        }
    }

    /// Starts a save when one is due, and never waits. Returns whether there is nothing left to do.
    pub fn follow(&mut self, simulation: &mut Simulation, is_leaving: bool) -> Result<bool> {
        let now = clock::now();
        if let Some(backup) = Reading::poll(&mut self.reading) {
            self.last_took = now - self.began_at;
            self.take(simulation.engines.gpu.check().and(backup), simulation)?;
        }
        let is_touched = simulation.player_revision > 0;
        let has_changes = self.player_revision != simulation.player_revision;
        if is_leaving && !is_touched {
            return Ok(true);
        }
        if !has_changes && self.revision == simulation.revision {
            return Ok(self.reading.is_none());
        }
        let delay = match has_changes || simulation.is_still() {
            true => DELAY,
            false => MOVING_DELAY.max(MOVING_DELAY_IN_SAVES * self.last_took),
        };
        let is_due = now - *self.behind_since.get_or_insert(now) >= delay;
        if self.reading.is_none() && (is_due || is_leaving) {
            self.begin(simulation, is_touched, now);
        }
        Ok(false)
    }

    fn begin(&mut self, simulation: &mut Simulation, is_touched: bool, now: Duration) {
        self.revision = simulation.revision;
        self.player_revision = simulation.player_revision;
        self.began_at = now;
        self.behind_since = None;
        simulation.journal.expect_base();
        let is_edited = simulation.is_edited;
        let copy = simulation.world.snapshot().request_cpu_copy();
        self.reading = Some(Reading::new(copy.map(move |base| {
            let png = is_touched.then(|| files::to_png(&base.request_field().wait()?));
            Ok(Backup { base, png, is_edited })
        })));
    }

    fn take(&mut self, backup: Result<Backup>, simulation: &mut Simulation) -> Result<()> {
        let Backup { base, png, is_edited } = match backup {
            // The frame finds the failed device too, and the save is made again on the next one.
            Err(failure) if failure.kind() == ErrorKind::Device => return Ok(()),
            backup => backup?,
        };
        simulation.journal.take_base(base);
        match png.transpose()? {
            Some(png) if is_edited => self.work.save(png),
            Some(png) => self.work.save_replaceable(png),
            None => {}
        }
        Ok(())
    }

    /// What was being read back has gone with the device.
    pub fn renew(&mut self) {
        *self = Self::new(self.work.clone());
    }
}
