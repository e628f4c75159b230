//! What is kept for the player between runs: settings, results and recorded games.

mod progress;
pub(crate) mod settings;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(crate) use progress::{Best, Progress};
pub(crate) use settings::Settings;

use crate::base::error::{Error, Result};
use crate::base::store::partial_file;

/// Another copy holds the lock only while it writes one small file.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_the_platform() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "sand-bingo")?;
        Some(Self { config: folders.config_dir().to_owned(), data: folders.data_dir().to_owned() })
    }

    #[cfg(test)]
    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), data: root.join("data") }
    }

    /// Removes the temporary files of saves that a kill cut short.
    pub fn remove_partial_files(&self) {
        [&self.config, &self.data]
            .into_iter()
            .for_each(|folder| partial_file::remove_abandoned_under(folder));
    }

    fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }
}

/// The settings and results. The default has no folders and saves nothing.
#[derive(Default)]
pub(crate) struct UserData {
    pub settings: Settings,
    pub progress: Progress,
    pub folders: Option<Folders>,
    /// The settings and results as they were last read or written.
    saved: (Settings, Progress),
}

impl UserData {
    /// Whatever cannot be read is reported and left as it is.
    pub fn open(folders: Folders) -> (Self, Vec<Error>) {
        let (settings, mut problems) = Settings::read(&folders.settings());
        let (progress, _) = Progress::read(&folders.data, &mut problems);
        let saved = (settings.clone(), progress.clone());
        (Self { settings, progress, folders: Some(folders), saved }, problems)
    }

    /// Merges the changes into what the files hold now. A failed write is retried at the next call.
    pub fn save(&mut self) -> Result<()> {
        let Some(folders) = &self.folders else { return Ok(()) };
        let (mut progress, mut settings) = (Ok(()), Ok(()));
        if self.progress != self.saved.1 {
            progress = locked(&folders.data, || self.progress.merge_into(&folders.data));
            progress.iter().for_each(|()| self.saved.1 = self.progress.clone());
        }
        if self.settings != self.saved.0 {
            settings =
                locked(&folders.config, || self.settings.write_changes(&self.saved.0, &folders.settings()));
            settings.iter().for_each(|()| self.saved.0 = self.settings.clone());
        }
        progress.and(settings)
    }
}

pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .map_err(|cause| Error::new(format!("cannot make the folder {}: {cause}", folder.display())))
}

/// Runs `change` while other copies of the program are locked out of `folder`.
fn locked(folder: &Path, change: impl FnOnce() -> Result<()>) -> Result<()> {
    make_folder(folder)?;
    // Where there are no locks, as on some network drives, writes are still atomic.
    let (lock, began) =
        (File::options().create(true).append(true).open(folder.join(".lock")).ok(), Instant::now());
    while lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock)))
    {
        if began.elapsed() > LOCK_TIMEOUT {
            return Err(Error::new(format!(
                "cannot save in {}: another copy of the game is holding it",
                folder.display()
            )));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    change()
}
