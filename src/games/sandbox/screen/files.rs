//! Opens, replaces, saves and captures the field. All of it happens beside the frames.

use std::path::PathBuf;
use std::sync::Arc;

use super::SandboxScreen;
use super::dialogs::Dialog;
use crate::app::context::AppContext;
use crate::app::field_code::FieldCode;
use crate::app::toolbox::{Canvas, Reading, Tool};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store::has_extension;
use crate::games::sandbox::capture::{self, Recorder};
use crate::games::sandbox::folder::{self, Kind};
use crate::games::sandbox::packs::PACK_EXTENSION;
use crate::games::sandbox::picture_dialog::{self, Found, PictureDialog};
use crate::games::sandbox::world::{WorldSnapshot, snapshot_of};
use crate::platform::storage::files as user_files;
use crate::sand::Source;
use crate::sand::materials;
use crate::sand::materials::files::{AnyField, Opened, PackFile, ReadAs, SavedState, to_png};
use crate::ui::file_dialog::FileDialog;
use crate::ui::i18n::tr;

/// The result of a job.
pub(super) enum Done {
    /// With the value of `closed_dialogs` at the time, if a dialog asked for the field.
    Opening(Result<Opening>, Option<u32>),
    Captured(String),
    PackRead(PackFile),
    /// With the text that was written.
    PackSaved(PathBuf, String),
}

pub(super) enum Opening {
    Field(Incoming),
    Question(PictureDialog),
}

/// A field that is ready to take the place of the present one.
pub(super) struct Incoming {
    start: Arc<dyn WorldSnapshot>,
    read_as: ReadAs,
    state: SavedState,
    notice: Option<String>,
    /// The player's own file that it came from.
    path: Option<PathBuf>,
}

/// Writing the field, which stands still meanwhile.
pub(super) enum Errand {
    /// To a file of the player's.
    Saving(PathBuf, Option<Reading<()>>),
    /// To a code, unless it is too large.
    Sharing(Option<Reading<FieldCode>>),
    /// To the gallery. It is encoded first, and then the keeper has it.
    Keeping(Option<Reading<Vec<u8>>>),
}

impl SandboxScreen {
    /// `find` runs in the background, and is given the size for a photo.
    fn begin_opening(
        &mut self,
        name: String,
        path: Option<PathBuf>,
        find: impl FnOnce([u32; 2]) -> Result<Found> + Send + 'static,
    ) {
        // A photo keeps the field's size, unless that is too small to show it or too large for materials.
        let size = self.simulation.size();
        let suits_a_photo = size.iter().all(|side| (128..=materials::MAX_SIDE).contains(side));
        let size = if suits_a_photo { size } else { self.usual_size };
        let asked_at = self.dialog.is_some().then_some(self.closed_dialogs);
        let seed = self.simulation.seed;
        self.jobs.add(move || {
            let opening = find(size).map(|found| match found {
                Found::Ambiguous(question) => Opening::Question(question),
                Found::Field(opened) => Opening::Field(Incoming {
                    start: snapshot_of(&opened.field, seed),
                    read_as: opened.read_as,
                    state: opened.state,
                    notice: opened.notice(name),
                    path,
                }),
            });
            Ok(Done::Opening(opening, asked_at))
        });
    }

    pub(super) fn open(&mut self, path: PathBuf, read_as: Option<ReadAs>) {
        if has_extension(&path, PACK_EXTENSION) {
            return self.open_pack(path);
        }
        let packs = self.packs.current();
        self.begin_opening(path.display().to_string(), Some(path.clone()), move |size| {
            picture_dialog::open(&path, read_as, size, &materials::MaterialSet::of_packs(packs)?)
        });
    }

    pub(super) fn open_own_scene(&mut self, name: String, app: &AppContext) {
        let storage = Arc::clone(&app.storage);
        // The player may have put any picture in the gallery's folder.
        self.begin_opening(storage.describe(&name), None, move |size| match storage.path(&name) {
            Some(path) => picture_dialog::open(&path, None, size, &Default::default()),
            None => folder::read(&*storage, &name).map(Found::Field),
        });
    }

    /// A scene of sand and wall stays on the two-bit engine unless it `wants_physics`.
    pub(super) fn build(&mut self, scene: String, wants_physics: bool) {
        let seed = self.simulation.seed;
        self.begin_opening(scene.clone(), None, move |_| {
            let opened = Source::parse(scene.into())?.open(seed, None)?;
            Ok(Found::Field(match wants_physics {
                true => Opened::exactly(AnyField::Materials(opened.field.as_materials()?.into_owned())),
                false => opened,
            }))
        });
    }

    pub(super) fn take_result(&mut self, done: Result<Done>, app: &mut AppContext) -> Result<()> {
        match done? {
            Done::Captured(file) => app.notices.push(tr!("saved-file", file = file)),
            Done::PackRead(file) => self.take_pack(file, app)?,
            Done::PackSaved(path, text) => self.end_saving_pack(path, text, app),
            Done::Opening(_, Some(asked_at)) if asked_at != self.closed_dialogs => {}
            Done::Opening(opening, _) => match opening? {
                Opening::Question(question) => self.dialog = Some(Dialog::Picture(question)),
                Opening::Field(incoming) => {
                    self.toolbox.drag = None;
                    self.incoming = Some(incoming);
                }
            },
        }
        Ok(())
    }

    /// Replaces the field with the incoming one. Work that is saved nowhere goes to the gallery first.
    pub(super) fn make_way(&mut self, app: &mut AppContext) -> Result<()> {
        if self.simulation.is_edited {
            self.keep_field();
            return Ok(());
        }
        let Some(Incoming { start, read_as, state, notice, path }) = self.incoming.take() else {
            return Ok(());
        };
        let old_width = self.simulation.size()[0];
        self.simulation.load(start)?;
        if self.simulation.size()[0] != old_width {
            self.toolbox.size_brush_for(self.simulation.size()[0]);
        }
        self.simulation.is_paused = false;
        self.recorder = Recorder::default();
        self.discoveries.witness = Default::default();
        self.close_dialog();
        self.camera.fit();
        if let Some(path) = path {
            self.last_folder = user_files::folder_of(&path).to_owned();
        }
        self.offer_to_let_go(read_as, app);
        self.pause_if_older(state, app);
        app.notices.extend(notice);
        Ok(())
    }

    pub(super) fn pause_if_older(&mut self, state: SavedState, app: &mut AppContext) {
        if state == SavedState::BeforePhysics {
            self.simulation.is_paused = true;
            app.notices.push(tr!("sandbox-before-physics"));
        }
    }

    pub(super) fn offer_to_let_go(&mut self, read_as: ReadAs, app: &mut AppContext) {
        if read_as == ReadAs::Photo {
            self.toolbox.choose_tool(Tool::LetGo);
            app.notices.push(tr!("sandbox-photo-held"));
        }
    }

    fn encode_field<T: Send + 'static>(
        &mut self,
        encode: impl FnOnce(&AnyField) -> Result<T> + Send + Sync + 'static,
    ) -> Option<Reading<T>> {
        let gpu = self.simulation.engines.gpu.clone();
        let checked = move |field: AnyField| {
            gpu.check()?;
            encode(&field)
        };
        Some(Reading::new(self.simulation.request_field().map(checked)))
    }

    pub(super) fn keep_field(&mut self) {
        self.errand = Some(Errand::Keeping(self.encode_field(to_png)));
    }

    pub(super) fn share(&mut self) {
        self.errand = Some(Errand::Sharing(self.encode_field(FieldCode::of)));
    }

    pub(super) fn save(&mut self, path: PathBuf) {
        let destination = path.clone();
        let reading = self.encode_field(move |field| {
            let png = to_png(field)?;
            user_files::write(&destination, |out| out.write_all(&png))
        });
        self.errand = Some(Errand::Saving(path, reading));
    }

    pub(super) fn go_on_with_errand(&mut self, app: &mut AppContext) -> Result<()> {
        match &mut self.errand {
            Some(Errand::Saving(path, reading)) => {
                let Some(outcome) = Reading::poll(reading) else { return Ok(()) };
                let path = std::mem::take(path);
                self.errand = None;
                outcome?;
                self.simulation.mark_as_saved_over();
                self.is_leaving = matches!(self.dialog.take(), Some(Dialog::File { then_leaves: true, .. }));
                self.last_folder = user_files::folder_of(&path).to_owned();
                app.notices.push(tr!("saved-file", file = path.display().to_string()));
            }
            Some(Errand::Sharing(reading)) => {
                let Some(outcome) = Reading::poll(reading) else { return Ok(()) };
                self.errand = None;
                match outcome {
                    Ok(FieldCode { code, is_at_rest }) => {
                        app.share(Ok(code));
                        app.notices.extend(is_at_rest.then(|| tr!("share-at-rest")));
                    }
                    Err(problem) if problem.kind() == ErrorKind::OverLimit => {
                        app.notices.push(tr!("share-too-large"));
                        let dialog = FileDialog::to_save(&self.last_folder, "png");
                        self.dialog = Some(Dialog::File { dialog, then_leaves: false });
                    }
                    Err(problem) => return Err(problem),
                }
            }
            Some(Errand::Keeping(reading)) => {
                let outcome = match Reading::poll(reading) {
                    Some(Ok(png)) => {
                        self.autosave.work.shelve(png);
                        None
                    }
                    Some(Err(problem)) => Some(Err(problem)),
                    None if reading.is_some() => None,
                    None => self.autosave.work.take_shelved(),
                };
                if let Some(outcome) = outcome {
                    self.errand = None;
                    self.end_keeping(outcome, app)?;
                }
            }
            None => {}
        }
        Ok(())
    }

    fn end_keeping(&mut self, kept_as: Result<String>, app: &mut AppContext) -> Result<()> {
        match kept_as {
            Ok(name) => {
                self.simulation.mark_as_kept();
                match self.incoming {
                    Some(_) => app.notices.push(tr!("sandbox-kept")),
                    None => self.ask_to_name_new(Kind::Scenes, name, app),
                }
                Ok(())
            }
            Err(problem) if self.incoming.take().is_some() => {
                self.close_dialog();
                Err(Error::new(tr!(
                    "sandbox-not-replaced",
                    cause = crate::ui::capitalised(&problem.to_string())
                )))
            }
            Err(problem) => Err(problem),
        }
    }

    pub(super) fn capture(&mut self, is_gif: bool, app: &mut AppContext) {
        let frames = if is_gif { self.recorder.take() } else { Vec::new() };
        if is_gif {
            let is_empty = frames.is_empty();
            app.notices.push(if is_empty {
                tr!("sandbox-nothing-recorded")
            } else {
                tr!("sandbox-recording")
            });
            if is_empty {
                return;
            }
        }
        let name = folder::new_name(folder::CAPTURES, if is_gif { "gif" } else { "png" });
        let engines = self.simulation.engines.clone();
        let present = self.simulation.world.snapshot();
        let storage = Arc::clone(&app.storage);
        self.jobs.add(move || {
            let bytes = if is_gif {
                capture::gif(engines, &*present, frames)
            } else {
                capture::screenshot(engines, &*present)
            };
            storage.export(&name, &bytes?).map(Done::Captured)
        });
    }
}
