//! The state that all screens share.

use std::sync::Arc;
use std::time::Duration;

use crate::app::audio::Sound;
use crate::app::keeper::{Keeper, RETRY_PERIOD, Unsaved};
use crate::app::user_data::UserData;
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::gpu::Gpu;
use crate::platform::storage::{DiskStorage, Folders, MemoryStorage, Storage, files};
use crate::platform::{clock, page};
use crate::render::Quality;
use crate::sky::{Presets, SunClock};
use crate::ui::capitalised;
use crate::ui::i18n::{Language, tr};

/// Late afternoon, so that the first game is played into a sunset.
const OPENING_SECONDS: f64 = 1330.0;

pub(crate) struct AppContext {
    pub user_data: UserData,
    /// The data folder. Work in progress is written to it only through the keeper.
    pub storage: Arc<dyn Storage>,
    pub keeper: Keeper,
    pub sound: Sound,
    pub sun: SunClock,
    pub presets: Presets,
    /// Messages for the shell to show over the screen, oldest first.
    pub notices: Vec<String>,
    /// The adapters that the player can choose from.
    pub adapters: Vec<String>,
    /// What `--shader-dir` named.
    pub shader_folder: Option<std::path::PathBuf>,
    pub system_language: Language,
    /// Read it through [`Frame::tick_fraction`](super::screen::Frame::tick_fraction).
    pub tick_fraction: f32,
    /// For the shell to put on the clipboard.
    pub code_to_copy: Option<String>,
    /// The code or link that was last shared or opened, which may still be on the clipboard.
    pub last_code: Option<String>,
    /// The failures that have been reported, so that none is reported twice.
    reported: Vec<String>,
    /// When to try again to save the settings and results.
    retry_at: Option<Duration>,
}

impl AppContext {
    /// A context with no sound, in English, that reads and writes no files.
    pub fn headless() -> Result<Self> {
        Self::with_storage(Arc::new(MemoryStorage::default()), Arc::new(MemoryStorage::default()))
    }

    /// The same on `storage`, none of whose operations is spent on settings or results.
    #[cfg(test)]
    pub fn in_memory(storage: &MemoryStorage) -> Self {
        let storage: Arc<dyn Storage> = Arc::new(storage.clone());
        Self { keeper: Keeper::new(Arc::clone(&storage)), storage, ..Self::headless().unwrap() }
    }

    pub fn open(folders: Option<Folders>) -> Result<Self> {
        let Some(folders) = folders else {
            let nowhere = MemoryStorage::default();
            nowhere.refuse_writes(Some("there is no home folder"));
            let mut app = Self::with_storage(Arc::new(MemoryStorage::default()), Arc::new(nowhere))?;
            app.report(&Error::new("there is no home folder, so nothing will be saved"));
            return Ok(app);
        };
        let [config, data] =
            [&folders.config, &folders.data].map(|folder| Arc::new(DiskStorage::open(folder)));
        let mut app = Self::with_storage(config, data)?;
        if !app.user_data.settings.sky_presets.is_empty() {
            match Presets::load(Some(&files::find(&folders.config, &app.user_data.settings.sky_presets))) {
                Ok(presets) => app.presets = presets,
                Err(problem) => app.report(&problem),
            }
        }
        Ok(app)
    }

    pub fn with_storage(config: Arc<dyn Storage>, data: Arc<dyn Storage>) -> Result<Self> {
        let (user_data, problems) = UserData::read(config, Arc::clone(&data));
        let mut app = Self {
            user_data,
            keeper: Keeper::new(Arc::clone(&data)),
            storage: data,
            sound: Sound::default(),
            sun: SunClock::after(OPENING_SECONDS),
            presets: Presets::load(None)?,
            notices: Vec::new(),
            adapters: Vec::new(),
            shader_folder: None,
            system_language: Language::English,
            tick_fraction: 1.0,
            code_to_copy: None,
            last_code: None,
            reported: Vec::new(),
            retry_at: None,
        };
        problems.iter().for_each(|problem| app.report(problem));
        Ok(app)
    }

    /// Makes `tr!` use the language of the settings.
    pub fn choose_language(&self) {
        self.user_data.settings.language.unwrap_or(self.system_language).choose();
    }

    pub fn quality(&self, gpu: &Gpu) -> Quality {
        self.user_data.settings.quality.unwrap_or_else(|| Quality::suited_to(&gpu.adapter))
    }

    /// Moves the sun, at the speed that the player has set.
    pub fn pass_time(&mut self, seconds: f64) {
        self.sun.advance(seconds, self.user_data.settings.time_scale.into());
    }

    /// Shows a failure that the game can continue after, in the window and on standard error.
    pub fn report(&mut self, problem: &Error) {
        let text = problem.to_string();
        if !self.reported.contains(&text) {
            console::notice(format_args!("note: {text}"));
            self.notices.push(text.clone());
            self.reported.push(text);
        }
    }

    /// Has a link put on the clipboard, or outside a browser the bare code, and tells the player.
    pub fn share(&mut self, code: Result<String>) {
        /// Many chat programs take no longer a message.
        const CHAT_LIMIT: usize = 2000;
        let count = code.as_ref().map_or(0, String::len);
        let mut notice = match (code, page::address()) {
            (Ok(code), Some(address)) => {
                self.code_to_copy = Some(format!("{address}#{code}"));
                tr!("share-copied-link")
            }
            (Ok(code), None) => {
                self.code_to_copy = Some(code);
                tr!("share-copied-code")
            }
            (Err(problem), _) => capitalised(&problem.to_string()),
        };
        if count > CHAT_LIMIT {
            notice = format!("{notice} {}", tr!("share-long", count = count));
        }
        self.notices.push(notice);
    }

    /// Saves the settings and results. After a failure [`Self::keep_work`] tries again.
    pub fn save(&mut self) {
        self.retry_at = None;
        if let Err(problem) = self.user_data.save() {
            self.report(&problem);
            self.retry_at = Some(clock::now() + RETRY_PERIOD);
        }
    }

    /// Moves all saving on, and never waits for it. Returns when to call again.
    pub fn keep_work(&mut self) -> Option<Duration> {
        if self.retry_at.is_some_and(|due| due <= clock::now()) {
            self.save();
        }
        let retry = self.retry_at.map(|due| due.saturating_sub(clock::now()));
        self.keeper.poll(&mut self.notices).into_iter().chain(retry).min()
    }

    /// The first thing whose save has failed. Work comes before results.
    pub fn unsaved(&self) -> Option<Unsaved> {
        let results =
            || self.user_data.unsaved_results().map(|(problem, json)| Unsaved::new(problem, "json", json));
        self.keeper.unsaved().next().or_else(results)
    }

    /// Blocks until all that the keeper has been given is written or has failed.
    pub fn wait_for_saves(&mut self) {
        self.keeper.wait(&mut self.notices);
    }

    /// One last attempt at everything, for the program's end. It blocks.
    pub fn finish_saves(&mut self) {
        self.save();
        self.keeper.retry_now();
        self.wait_for_saves();
    }
}
