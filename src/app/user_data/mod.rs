//! The settings and results that are kept between runs.

mod progress;
pub(crate) mod settings;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use progress::{Best, Progress};
pub(crate) use settings::Settings;

use crate::base::error::{Error, Result};
use crate::platform::storage::{DiskStorage, Folders, Storage};

pub(crate) struct UserData {
    pub settings: Settings,
    pub progress: Progress,
    config: Arc<dyn Storage>,
    data: Arc<dyn Storage>,
    /// These two are as they were last read or written.
    saved_settings: Settings,
    saved_progress: Progress,
    /// Why the results could not be written.
    progress_problem: Option<Error>,
}

impl UserData {
    pub fn open(folders: Folders) -> (Self, Vec<Error>) {
        Self::read(Arc::new(DiskStorage::open(&folders.config)), Arc::new(DiskStorage::open(&folders.data)))
    }

    /// Whatever cannot be read is reported and left as it is.
    pub fn read(config: Arc<dyn Storage>, data: Arc<dyn Storage>) -> (Self, Vec<Error>) {
        let (settings, mut problems) = Settings::read(&*config);
        let (progress, _) = Progress::read(&*data, &mut problems);
        let user_data = Self {
            saved_settings: settings.clone(),
            saved_progress: progress.clone(),
            settings,
            progress,
            config,
            data,
            progress_problem: None,
        };
        (user_data, problems)
    }

    /// Merges the changes into what is stored now. A failed write is retried at the next call.
    pub fn save(&mut self) -> Result<()> {
        if self.progress != self.saved_progress {
            self.progress_problem = self.progress.merge_into(&*self.data).err();
            if self.progress_problem.is_none() {
                self.saved_progress = self.progress.clone();
            }
        }
        if self.settings != self.saved_settings {
            self.settings.write_changes(&self.saved_settings, &*self.config)?;
            self.saved_settings = self.settings.clone();
        }
        self.progress_problem.clone().map_or(Ok(()), Err)
    }

    /// Where the settings are stored.
    pub fn config(&self) -> Arc<dyn Storage> {
        Arc::clone(&self.config)
    }

    /// Takes in the results of another computer, and its settings unless the player has chosen any here. Those that
    /// name a program, a file, a server or a display stay as they are.
    pub fn absorb(&mut self, other: Self) {
        self.progress.absorb(&other.progress);
        let here = self.settings.clone();
        let fitted = |settings: Settings| Settings {
            fullscreen: here.fullscreen,
            resolution: here.resolution,
            quality: here.quality,
            adapter: here.adapter.clone(),
            sky_presets: here.sky_presets.clone(),
            chess_engine: here.chess_engine.clone(),
            last_server: here.last_server.clone(),
            relay: here.relay.clone(),
            ..settings
        };
        if here == fitted(Settings::default()) {
            self.settings = fitted(other.settings);
        }
    }

    /// If the results could not be written: why, and the file that they would have made.
    pub fn unsaved_results(&self) -> Option<(Error, Vec<u8>)> {
        Some((self.progress_problem.clone()?, self.progress.to_json()))
    }
}
