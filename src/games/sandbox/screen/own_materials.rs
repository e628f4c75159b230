//! Ties the packs, the workshop and the book of discoveries to the field.

use std::path::PathBuf;
use std::sync::Arc;

use super::SandboxScreen;
use super::dialogs::Dialog;
use super::files::Done;
use crate::app::achievements;
use crate::app::context::AppContext;
use crate::app::screen::Frame;
use crate::app::toolbox::{Canvas, Reading, Tool};
use crate::base::error::{Error, ErrorKind, Result};
use crate::games::sandbox::action::Action;
use crate::games::sandbox::controls::pixel_under;
use crate::games::sandbox::packs::{Fitting, PACK_EXTENSION, WATCH_PERIOD};
use crate::games::sandbox::workshop::Supplies;
use crate::games::sandbox::world::snapshot_of;
use crate::platform::storage::files as user_files;
use crate::sand::materials::files::{AnyField, PackFile};
use crate::sand::materials::{Material, MaterialEdit, MaterialField};
use crate::sand::{Shape, Stroke};
use crate::ui::file_dialog::FileDialog;
use crate::ui::i18n::tr;

impl SandboxScreen {
    /// The stamp in hand, if it has packs that the field may lack.
    fn foreign_stamp(&self) -> Option<Arc<MaterialField>> {
        let is_foreign = |stamp: &&Arc<MaterialField>| {
            !stamp.materials().packs().is_empty() && stamp.materials() != self.simulation.materials()
        };
        self.toolbox.stamp().filter(is_foreign).filter(|_| self.toolbox.tool == Tool::Paste).cloned()
    }

    /// A stroke is finished first, and a rewind shows each moment with the packs of its time.
    pub(super) fn needs_fitting(&mut self) -> bool {
        let is_next_an_edit =
            matches!(self.queue.front(), Some(Action::Press(_) | Action::TakeOwnMaterial(_)));
        self.simulation.has_materials()
            && self.toolbox.drag.is_none()
            && (!self.simulation.is_rewinding() || is_next_an_edit)
            && (!self.packs.suit(self.simulation.materials()) || self.foreign_stamp().is_some())
    }

    pub(super) fn begin_fitting(&mut self) {
        let fit = self.packs.fitter(self.foreign_stamp());
        let fitted = self.simulation.request_field().map(|field| Ok(fit(&*field.as_materials()?)));
        self.fitting = Some(Reading::new(fitted));
    }

    pub(super) fn go_on_fitting(&mut self, app: &mut AppContext) -> Result<()> {
        let Some(fitting) = Reading::poll(&mut self.fitting) else { return Ok(()) };
        self.has_news = true;
        let outcome = self
            .simulation
            .engines
            .gpu
            .check()
            .and(fitting)
            .and_then(|fitting| self.end_fitting(fitting, app));
        if outcome.as_ref().is_err_and(|problem| problem.kind() != ErrorKind::Device) {
            self.packs.give_up_on(self.simulation.materials());
            if self.foreign_stamp().is_some() {
                self.toolbox.choose_tool(Tool::Round);
                self.queue.clear();
            }
        }
        outcome
    }

    fn end_fitting(&mut self, fitting: Fitting, app: &mut AppContext) -> Result<()> {
        let no_room = |cause: Error| Error::new(tr!("pack-no-room", cause = cause.to_string()));
        let replacement = self.packs.finish(fitting, app).map_err(no_room)?;
        if let Some(field) = replacement.field {
            self.simulation
                .change_materials(snapshot_of(&AnyField::Materials(field), self.simulation.seed))?;
            // The field in progress must carry the version of a pack that the next visit knows.
            self.simulation.player_revision += u64::from(replacement.must_be_saved);
        }
        if let Some(stamp) = replacement.stamp {
            self.toolbox.take_stamp(stamp);
        }
        Ok(())
    }

    pub(super) fn open_pack(&mut self, path: PathBuf) {
        self.jobs.add(move || PackFile::read(&path).map(Done::PackRead));
    }

    /// Puts its first material in the player's hand.
    pub(super) fn take_pack(&mut self, file: PackFile, app: &mut AppContext) -> Result<()> {
        let (pack, folder) = (file.pack.clone(), user_files::folder_of(&file.path).to_owned());
        self.packs.take(file, app)?;
        self.last_folder = folder;
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::File { .. }));
        app.notices.push(tr!("pack-added", pack = pack.name()));
        self.queue.extend([Action::ConvertToMaterials, Action::TakeFromPack(pack)]);
        Ok(())
    }

    /// `is_it` is given the text of each custom material's pack, and its name there.
    pub(super) fn take_custom_material(&mut self, is_it: impl Fn(&str, &str) -> bool) {
        let set = self.simulation.materials();
        let found = set.iter().find(|&material| {
            set.origin(material).is_some_and(|(pack, name)| is_it(set.packs()[pack].text(), name))
        });
        if let Some(material) = found {
            self.take_material(material);
        }
    }

    /// Unlike a click on it, this does not turn a machine that is in hand already.
    pub(super) fn take_material(&mut self, material: Material) {
        if material != self.toolbox.material || !self.toolbox.tool.draws() {
            self.toolbox.choose_material(material);
        }
    }

    pub(super) fn ask_for_pack_file(&mut self, saves: bool) {
        let folder = self
            .packs
            .own_file()
            .filter(|_| saves)
            .map_or(&*self.last_folder, |file| user_files::folder_of(file));
        let dialog = match saves {
            true => FileDialog::to_save_as(folder, "my-materials", PACK_EXTENSION),
            false => FileDialog::to_open(folder, PACK_EXTENSION),
        };
        self.dialog = Some(Dialog::File { dialog, then_leaves: false });
    }

    pub(super) fn save_pack(&mut self, path: PathBuf) {
        let Some(text) = self.packs.own().map(|pack| pack.text().to_owned()) else { return };
        self.jobs.add(move || {
            user_files::write(&path, |out| out.write_all(text.as_bytes()))
                .map(|()| Done::PackSaved(path, text))
        });
    }

    pub(super) fn end_saving_pack(&mut self, path: PathBuf, text: String, app: &mut AppContext) {
        self.packs.link_own(&path, text);
        self.close_dialog();
        app.notices.push(tr!("saved-file", file = path.display().to_string()));
        app.user_data.progress.has_saved_material = true;
        save_progress(app);
    }

    /// Drops a ball of what is in hand near the top of the view.
    pub(super) fn pour_sample(&mut self) -> Result<()> {
        let (view, [width, height]) = (self.camera.viewport, self.simulation.size().map(|side| side as i32));
        let [x, top] = pixel_under(&self.camera, view.center_top());
        let radius = ((view.width() / self.camera.zoom) as i32).min(width).min(height) / 16 + 1;
        let at = [x.clamp(0, width - 1), (top.min(height) - 2 * radius).max(0)];
        let ball = Shape::Round(Stroke { from: at, to: at, radius: radius as u32 });
        self.discoveries.witness.note_drawing(self.toolbox.material);
        self.simulation.begin_step()?;
        self.simulation.edit(MaterialEdit::paint(ball, self.toolbox.cell()).replacing(&[Material::Empty]))
    }

    /// Tells the book what the tool in hand is doing to the field.
    pub(super) fn note_use_of_tool(&mut self) {
        let witness = &mut self.discoveries.witness;
        match (self.toolbox.tool, self.toolbox.material) {
            (Tool::Eyedropper | Tool::Copy, _) => {}
            (tool, material) if tool.draws() && material != Material::Empty => witness.note_drawing(material),
            _ => witness.note_stirring(self.simulation.world.steps()),
        }
    }

    /// `has_input` says whether the workshop was open before this frame's input, with nothing in front of it.
    pub(super) fn follow_own_materials(&mut self, frame: &mut Frame<'_>, has_input: bool) {
        let (ui, app) = (frame.ui, &mut *frame.app);
        self.packs.reload(app);
        if self.packs.is_watching() {
            ui.ctx().request_repaint_after(WATCH_PERIOD);
        }
        if self.workshop.is_open {
            let (held, in_hand) = (self.simulation.materials().clone(), self.toolbox.material);
            let mut supplies = Supplies { packs: &mut self.packs, held, in_hand, actions: Vec::new() };
            self.workshop.show(ui, has_input && self.dialog.is_none(), &mut supplies);
            self.queue.extend(supplies.actions);
        }
        self.catch_up(app);

        if self.toolbox.drag.is_some() {
            self.note_use_of_tool();
        }
        // What a rewind plays again has been seen.
        let record = self.simulation.world.events();
        if self.discoveries.follow(record, !self.simulation.is_rewinding(), &mut app.user_data.progress) {
            save_progress(app);
        }
        if let Some(seconds) = self.discoveries.tell(ui.input(|input| input.time), app) {
            ui.ctx().request_repaint_after_secs(seconds as f32);
        }
    }
}

fn save_progress(app: &mut AppContext) {
    app.earn_completed(achievements::sandbox_standings(&app.user_data.progress));
    app.save();
}
