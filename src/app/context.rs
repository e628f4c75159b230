//! The state that all screens share.

use crate::app::audio::Sound;
use crate::app::user_data::{Folders, UserData};
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::base::store::text;
use crate::gpu::Gpu;
use crate::render::Quality;
use crate::sky::{Presets, SunClock};
use crate::ui::i18n::Language;

/// Late afternoon, so that the first game is played into a sunset.
const OPENING_SECONDS: f64 = 1330.0;

pub(crate) struct AppContext {
    pub user_data: UserData,
    pub sound: Sound,
    pub sun: SunClock,
    pub presets: Presets,
    /// Messages for the shell to show over the screen, oldest first.
    pub notices: Vec<String>,
    /// The adapters that the player can choose from.
    pub adapters: Vec<String>,
    pub system_language: Language,
    /// Read it through [`Frame::tick_fraction`](super::screen::Frame::tick_fraction).
    pub tick_fraction: f32,
    /// The failures that have been reported, so that none is reported twice.
    reported: Vec<String>,
}

impl AppContext {
    /// A context with no sound, in English, that reads and writes no files.
    pub fn headless() -> Result<Self> {
        Ok(Self {
            user_data: UserData::default(),
            sound: Sound::default(),
            sun: SunClock::after(OPENING_SECONDS),
            presets: Presets::load(None)?,
            notices: Vec::new(),
            adapters: Vec::new(),
            system_language: Language::English,
            tick_fraction: 1.0,
            reported: Vec::new(),
        })
    }

    pub fn open(folders: Option<Folders>) -> Result<Self> {
        let mut app = Self::headless()?;
        let Some(folders) = folders else {
            app.report(&Error::new("there is no home folder, so nothing will be saved"));
            return Ok(app);
        };
        folders.remove_partial_files();
        let (user_data, mut problems) = UserData::open(folders.clone());
        if !user_data.settings.sky_presets.is_empty() {
            match Presets::load(Some(&text::find_file(&folders.config, &user_data.settings.sky_presets))) {
                Ok(presets) => app.presets = presets,
                Err(problem) => problems.push(problem),
            }
        }
        problems.iter().for_each(|problem| app.report(problem));
        Ok(Self { user_data, ..app })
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

    pub fn save(&mut self) {
        if let Err(problem) = self.user_data.save() {
            self.report(&problem);
        }
    }
}
