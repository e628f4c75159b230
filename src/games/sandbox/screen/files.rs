//! Opens, replaces, saves and captures the field.

use std::path::{Path, PathBuf};

use super::SandboxScreen;
use super::dialogs::Dialog;
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::games::sandbox::capture::{self, Recorder};
use crate::games::sandbox::folder::{self, Folder, Kind};
use crate::games::sandbox::picture_dialog::{self, Found};
use crate::games::sandbox::tools::Tool;
use crate::sand::materials;
use crate::sand::materials::files::{self, AnyField, ReadAs};
use crate::ui::i18n::tr;

/// The result of a job.
pub(super) enum Done {
    /// With the value of `closed_dialogs` at the time, if a dialog asked for the file.
    Found(PathBuf, Result<Found>, Option<u32>),
    Wrote(PathBuf),
}

impl SandboxScreen {
    pub(super) fn open(&mut self, path: PathBuf, read_as: Option<ReadAs>) {
        // A photo keeps the field's size, unless that is too small to show it or too large for materials.
        let size = self.simulation.size();
        let size = if size.iter().all(|side| (128..=materials::MAX_SIDE).contains(side)) {
            size
        } else {
            self.usual_size
        };
        let asked_at = self.dialog.is_some().then_some(self.closed_dialogs);
        self.jobs.add(move || {
            let found = picture_dialog::open(&path, read_as, size);
            Ok(Done::Found(path, found, asked_at))
        });
    }

    /// Replaces the field. If the old one has work in it that is saved nowhere, it goes to the gallery.
    pub(super) fn load(&mut self, field: &AnyField, app: &mut AppContext) -> Result<()> {
        if let Some(folder) = self.autosave.folder.as_ref().filter(|_| self.simulation.is_edited) {
            let path = folder::new_file(&folder.shelf(Kind::Scenes), "png")?;
            self.autosave.save_copy(&mut self.simulation, path);
            self.simulation.is_edited = false;
            app.notices.push(tr!("sandbox-kept"));
        }
        let old_width = self.simulation.size()[0];
        self.simulation.load(field)?;
        if field.size()[0] != old_width {
            self.toolbox.size_brush_for(field.size()[0]);
        }
        (self.simulation.is_paused, self.recorder, self.toolbox.drag) = (false, Recorder::default(), None);
        self.close_dialog();
        self.camera.fit();
        Ok(())
    }

    pub(super) fn save(&mut self, path: &Path, app: &mut AppContext) -> Result<()> {
        files::write(&self.simulation.read()?, path)?;
        self.simulation.mark_as_saved_over();
        self.is_leaving = matches!(self.dialog.take(), Some(Dialog::File(_, true)));
        self.remember_folder_of(path);
        app.notices.push(tr!("saved-file", file = path.display().to_string()));
        Ok(())
    }

    pub(super) fn offer_to_let_go(&mut self, read_as: ReadAs, app: &mut AppContext) {
        if read_as == ReadAs::Photo {
            self.toolbox.choose_tool(Tool::LetGo);
            app.notices.push(tr!("sandbox-photo-held"));
        }
    }

    fn remember_folder_of(&mut self, path: &Path) {
        let is_ours = |folder: &Path| {
            self.autosave.folder.as_ref().is_some_and(|ours| ours.shelf(Kind::Scenes) == folder)
        };
        if let Some(folder) = path.parent().filter(|folder| !is_ours(folder)) {
            self.last_folder = folder.to_owned();
        }
    }

    pub(super) fn capture(&mut self, is_gif: bool, app: &mut AppContext) -> Result<()> {
        let frames = if is_gif { self.recorder.take() } else { Vec::new() };
        if is_gif && frames.is_empty() {
            app.notices.push(tr!("sandbox-nothing-recorded"));
            return Ok(());
        }
        let folder = self.autosave.folder.as_ref().map_or_else(|| self.last_folder.clone(), Folder::captures);
        let path = folder::new_file(&folder, if is_gif { "gif" } else { "png" })?;
        let (engines, size) = (self.simulation.engines.clone(), self.simulation.size());
        if is_gif {
            app.notices.push(tr!("sandbox-recording"));
            self.jobs
                .add(move || capture::write_gif(&engines, frames, size, &path).map(|()| Done::Wrote(path)));
        } else {
            let snapshot = self.simulation.world.snapshot();
            self.jobs.add(move || {
                capture::write_screenshot(&engines, snapshot, &path).map(|()| Done::Wrote(path))
            });
        }
        Ok(())
    }

    pub(super) fn take_result(&mut self, done: Result<Done>, app: &mut AppContext) {
        let outcome = done.and_then(|done| {
            match done {
                Done::Wrote(path) => app.notices.push(tr!("saved-file", file = path.display().to_string())),
                Done::Found(_, _, Some(asked_at)) if asked_at != self.closed_dialogs => {}
                Done::Found(_, Err(problem), _) => return Err(problem),
                Done::Found(_, Ok(Found::Ambiguous(question)), _) => {
                    self.dialog = Some(Dialog::Picture(question))
                }
                Done::Found(path, Ok(Found::Field(opened)), _) => {
                    self.load(&opened.field, app)?;
                    self.remember_folder_of(&path);
                    self.offer_to_let_go(opened.read_as, app);
                    app.notices.extend(opened.notice(path.display()));
                }
            }
            Ok(())
        });
        self.show_failure(outcome, app);
    }

    /// Waits for the files that are being opened or written.
    pub fn finish_jobs(&mut self, app: &mut AppContext) {
        while let Some(done) = self.jobs.wait() {
            self.take_result(done, app);
        }
    }
}
