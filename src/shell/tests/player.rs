//! Drives the screens through egui_kittest, as a player would.

use std::sync::MutexGuard;

use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::super::screens::Screens;
use super::super::title::{Title, Topic};
use super::*;
use crate::app::screen::{Frame, Screen, Transition};
use crate::app::user_data::Settings;
use crate::games::{Entry, Launch};
use crate::platform::storage::Folders;

pub struct Program {
    screens: Screens,
    graphics: Graphics,
    pub app: AppContext,
    pub has_quit: bool,
}

pub struct Player {
    pub harness: Harness<'static, Program>,
    folder: tempfile::TempDir,
    _gpu: MutexGuard<'static, Gpu>,
}

impl Player {
    pub fn new(prepare: impl FnOnce(&mut AppContext)) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), prepare)
    }

    /// Starts at the title screen, with the user's `config` and `data` in `folder`.
    pub fn in_folder(folder: tempfile::TempDir, prepare: impl FnOnce(&mut AppContext)) -> Self {
        let gpu = crate::gpu::for_tests();
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        let mut app = AppContext::open(Some(Folders::under(folder.path()))).unwrap();
        prepare(&mut app);
        let screens = Screens::new(Box::new(Title::new(&graphics, &mut app, Topic::Menu).unwrap()));
        let frame = |ui: &mut egui::Ui, Program { screens, graphics, app, has_quit }: &mut Program| {
            let mut frame = Frame { graphics, ui, pad: &Default::default(), app, ticks: 3, seconds: 0.2 };
            *has_quit |= matches!(screens.update(&mut frame).unwrap(), Transition::Quit);
            // So that the number of frames does not depend on the speed of the disk.
            app.wait_for_saves();
        };
        let builder =
            Harness::builder().with_size([1280.0, 720.0]).with_context_setup(crate::ui::theme::apply);
        let harness = builder.build_ui_state(frame, Program { screens, graphics, app, has_quit: false });
        let mut player = Self { harness, folder, _gpu: gpu };
        player.settle();
        player
    }

    pub fn open(&mut self, game: &Entry, launch: &Launch) {
        let Program { screens, graphics, app, .. } = self.harness.state_mut();
        screens.leave(app);
        *screens = Screens::new((game.open)(graphics, app, launch).unwrap());
        self.settle();
    }

    /// Runs enough frames for a fade.
    pub fn settle(&mut self) {
        self.harness.run_steps(6);
    }

    pub fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.harness.key_press(key);
            self.settle();
        }
    }

    pub fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.harness.get_by_label(label).click();
            self.settle();
        }
    }

    pub fn sees(&self, label: &str) -> bool {
        self.harness.query_by_label(label).is_some()
    }

    /// For text that is only painted.
    pub fn shows_text(&self, part: &str) -> bool {
        let has_part = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text().contains(part));
        self.harness.output().shapes.iter().any(|clipped| has_part(&clipped.shape))
    }

    pub fn close_window(&mut self) {
        let Program { screens, app, .. } = self.harness.state_mut();
        screens.ask_to_quit(app);
        self.settle();
    }

    pub fn settings_on_disk(&self) -> Settings {
        AppContext::open(Some(Folders::under(self.folder.path()))).unwrap().user_data.settings
    }
}
