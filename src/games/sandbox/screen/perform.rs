//! Carries out each action in its turn, or hands it to the part that does.

use super::SandboxScreen;
use super::dialogs::Dialog;
use crate::app::context::AppContext;
use crate::app::toolbox::{Canvas, Tool};
use crate::base::error::{ErrorKind, Result};
use crate::base::store::has_extension;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::controls::Controls;
use crate::games::sandbox::folder::{self, Kind};
use crate::games::sandbox::legend;
use crate::games::sandbox::packs::PACK_EXTENSION;
use crate::games::sandbox::scene_dialog::SceneDialog;
use crate::games::sandbox::timeline::keyframe_interval;
use crate::sand::materials::{self, MaterialEdit, files};
use crate::sand::{Area, MAX_SIDE};
use crate::ui::file_dialog::FileDialog;
use crate::ui::i18n::tr;
use crate::ui::{self, Menu};

const ZOOM_PER_KEY: f32 = std::f32::consts::SQRT_2;

impl SandboxScreen {
    /// Actions keep their order. While one waits for the field to be read back, those after it wait too.
    pub fn perform(&mut self, action: Action, app: &mut AppContext) {
        self.queue.push_back(action);
        self.catch_up(app);
    }

    /// Whether the field must stand still, because something is being read from it.
    pub(super) fn is_reading(&self) -> bool {
        self.errand.is_some()
            || self.toolbox.is_waiting()
            || self.simulation.is_converting()
            || self.fitting.is_some()
    }

    /// Whether all that has been asked for is done, but for jobs.
    pub(super) fn is_caught_up(&self) -> bool {
        !self.is_reading() && self.incoming.is_none() && self.queue.is_empty()
    }

    /// Takes the results that have come, and does all that no longer has to wait.
    pub(super) fn catch_up(&mut self, app: &mut AppContext) {
        loop {
            match self.do_next(app) {
                Ok(true) => {}
                Ok(false) => return,
                // The frame finds it too, and what has been asked for goes on on the next device.
                Err(error) if error.kind() == ErrorKind::Device => return,
                Err(error) => self.show_failure(&error.to_string(), app),
            }
        }
    }

    /// A bad file or a full disk must not cost the player the field, so a failure is only shown.
    fn show_failure(&mut self, problem: &str, app: &mut AppContext) {
        self.toolbox.drag = None;
        let problem = ui::capitalised(problem);
        match &mut self.dialog {
            Some(Dialog::File { dialog, .. }) => dialog.problem = Some(problem),
            Some(Dialog::Name(dialog, _)) => dialog.problem = Some(problem),
            _ => app.notices.push(problem),
        }
    }

    /// Returns whether there may be more to do at once.
    fn do_next(&mut self, app: &mut AppContext) -> Result<bool> {
        if let Err(error) = self.simulation.go_on_converting() {
            // The press that waits for it would only ask again.
            self.queue.retain(|_| error.kind() == ErrorKind::Device);
            return Err(error);
        }
        self.toolbox.poll(&mut self.simulation)?;
        self.go_on_with_errand(app)?;
        self.go_on_fitting(app)?;
        if self.is_reading() {
            return Ok(false);
        }
        let knows_its_edits = self.simulation.knows_its_edits();
        if self.incoming.is_some() {
            return if knows_its_edits { self.make_way(app).map(|()| true) } else { Ok(false) };
        }
        if self.needs_fitting() {
            if knows_its_edits {
                self.begin_fitting();
            }
            return Ok(false);
        }
        if let Some(action) = self.queue.pop_front_if(|action| knows_its_edits || !action.goes_by_history()) {
            return self.carry_out(action, app).map(|()| true);
        }
        // A field that has been opened must not overtake a stroke, or the cancelling of its dialog.
        let Some(done) = self.queue.is_empty().then(|| self.jobs.poll()).flatten() else { return Ok(false) };
        self.has_news = true;
        self.take_result(done, app).map(|()| true)
    }

    fn lacks_materials(&self) -> bool {
        self.toolbox.needs_materials() && !self.simulation.has_materials()
    }

    fn carry_out(&mut self, action: Action, app: &mut AppContext) -> Result<()> {
        self.toolbox.use_materials(self.simulation.materials());
        // An undo or another field may have left a material in hand that this field cannot hold.
        if matches!(action, Action::Press(_)) && self.lacks_materials() {
            self.simulation.convert_to_materials()?;
            self.queue.push_front(action);
            return Ok(());
        }
        if matches!(action, Action::Press(_)) {
            self.note_use_of_tool();
        }
        let picks_material = action.picks_material();
        self.try_to_perform(action, app)?;
        if picks_material && self.lacks_materials() {
            self.toolbox.drag = None;
            self.queue.push_front(Action::ConvertToMaterials);
        }
        Ok(())
    }

    fn rewind_to(&mut self, ticks_back: u32, app: &mut AppContext) {
        if self.simulation.timeline.reach() > 0 {
            self.toolbox.drag = None;
            self.simulation.rewind_to(ticks_back);
            return;
        }
        // A held key asks in every frame.
        self.controls.release_all();
        app.notices.push(match keyframe_interval(&*self.simulation.world) {
            Some(_) => tr!("sandbox-nothing-to-rewind"),
            None => tr!("sandbox-too-large-to-rewind"),
        });
    }

    fn try_to_perform(&mut self, action: Action, app: &mut AppContext) -> Result<()> {
        let (simulation, toolbox) = (&mut self.simulation, &mut self.toolbox);
        match action {
            Action::Press(at) => toolbox.press(at, simulation)?,
            Action::Drag(to) => toolbox.move_to(to, simulation)?,
            Action::Release => toolbox.release(simulation)?,
            Action::Material(material) => toolbox.choose_material(material),
            Action::Colour(shade) => toolbox.choose_colour(Some(shade)),
            Action::Rainbow => toolbox.choose_colour(None),
            Action::ConvertToMaterials if simulation.has_materials() => {}
            Action::ConvertToMaterials => simulation.convert_to_materials()?,
            Action::Tool(Tool::Paste) if toolbox.stamp().is_none() => {
                self.show_shelf(Kind::Stamps, None, app)
            }
            Action::Tool(tool) => toolbox.choose_tool(tool),
            Action::ToggleReplace => toolbox.replaces_one = !toolbox.replaces_one,
            Action::Transform(transform) => toolbox.transform(transform)?,
            Action::NextMaterial(places) => toolbox.choose_material(self.palette.next_material(
                toolbox.materials(),
                toolbox.material,
                places,
            )),
            Action::NextTool(places) => {
                let now = Tool::ALL.iter().position(|&(tool, _)| tool == toolbox.tool).unwrap_or(0);
                toolbox.choose_tool(
                    Tool::ALL[(now as isize + places).rem_euclid(Tool::ALL.len() as isize) as usize].0,
                )
            }
            Action::Tab(tab) => self.palette.open(tab),
            Action::NextTab(places) => self.palette.open_next(places),
            Action::ShowPageOf(place) => self.palette.anchor = place,
            Action::MoreFacts => self.palette.card_page += 1,
            Action::ToggleFavourite => {
                match self.palette.toggle_favourite(toolbox.materials(), toolbox.material) {
                    Some(setting) => {
                        app.user_data.settings.favourite_materials = setting;
                        app.save();
                    }
                    None => app.notices.push(tr!("palette-favourites-full")),
                }
            }
            Action::View(_) | Action::NextView if !simulation.has_materials() => {
                app.notices.push(tr!("sandbox-no-views"))
            }
            Action::View(view) => simulation.set_view(view),
            Action::NextView => simulation.set_view(legend::next_view(simulation.view())),
            Action::BrushSize(places) => toolbox.resize_brush(places),
            Action::Speed(places) => simulation.change_speed(places),
            Action::Zoom(places) => {
                self.camera.zoom_by(ZOOM_PER_KEY.powi(places as i32), self.controls.pivot(&self.camera))
            }
            Action::Fit => self.camera.fit(),
            Action::LetAllGo => {
                simulation.begin_step()?;
                simulation.edit(MaterialEdit::release_photos(Area::new(0, 0, MAX_SIDE, MAX_SIDE)))?;
            }
            Action::Pause => simulation.is_paused = !simulation.is_paused,
            Action::Step => {
                simulation.is_paused = true;
                simulation.step(1);
            }
            Action::Rewind(ticks) => {
                self.rewind_to(self.simulation.timeline.ticks_back().saturating_add_signed(ticks), app)
            }
            Action::RewindTo(ticks_back) => self.rewind_to(ticks_back, app),
            Action::Undo if !simulation.can_undo() => app.notices.push(tr!("nothing-to-undo")),
            Action::Redo if !simulation.can_redo() => app.notices.push(tr!("sandbox-nothing-to-redo")),
            Action::Undo | Action::Redo => {
                toolbox.drag = None;
                if action == Action::Undo { simulation.undo() } else { simulation.redo() }?;
            }
            Action::Screenshot | Action::RecordGif => self.capture(action == Action::RecordGif, app),
            Action::ShowGallery => self.show_shelf(Kind::Scenes, None, app),
            Action::ShowStamps => self.show_shelf(Kind::Stamps, None, app),
            Action::ToggleWorkshop => {
                self.workshop.is_open ^= true;
                self.controls = Controls::default();
                self.queue.extend(self.workshop.is_open.then_some(Action::ConvertToMaterials));
            }
            Action::ShowBook => self.dialog = Some(Dialog::Book(self.discoveries.open_book(app))),
            Action::TryMaterial(material) => {
                self.close_dialog();
                self.take_material(material);
            }
            Action::TakeOwnMaterial(name) => {
                let own = self.packs.own().cloned();
                self.take_custom_material(|text, found| {
                    own.as_ref().is_some_and(|own| own.text() == text) && found == name
                });
            }
            Action::TakeFromPack(pack) => self.take_custom_material(|text, _| text == pack.text()),
            Action::PourSample => self.pour_sample()?,
            Action::AskToOpenPack | Action::AskToSavePack => {
                self.ask_for_pack_file(action == Action::AskToSavePack)
            }
            Action::AskForScene => self.dialog = Some(Dialog::Scene(SceneDialog::new(simulation.size()))),
            Action::AskToOpen => {
                let dialog = FileDialog::to_open_any(
                    &self.last_folder,
                    &[&files::EXTENSIONS[..], &[PACK_EXTENSION]].concat(),
                );
                self.dialog = Some(Dialog::File { dialog, then_leaves: false });
            }
            Action::AskToSave | Action::SaveAndLeave => {
                let dialog = FileDialog::to_save(&self.last_folder, "png");
                self.dialog = Some(Dialog::File { dialog, then_leaves: action == Action::SaveAndLeave });
            }
            Action::Share => self.share(),
            Action::AskToLeave => self.dialog = Some(Dialog::Leave(Menu::default())),
            Action::Build(scene) => self.build(scene, false),
            Action::BuildWithPhysics(scene) => self.build(scene, true),
            Action::Open(path) => self.open(path, None),
            Action::OwnScene(name) => self.open_own_scene(name, app),
            Action::Save(path) if has_extension(&path, PACK_EXTENSION) => self.save_pack(path),
            Action::Save(path) => self.save(path),
            Action::Keep(Kind::Scenes) => self.keep_field(),
            Action::Keep(Kind::Stamps) => self.keep_stamp(app)?,
            Action::BuiltInStamp(index) => {
                toolbox.take_stamp(materials::stamp(index)?);
                self.dialog = None;
            }
            Action::OwnStamp(name) => {
                toolbox.take_stamp(folder::read(&*app.storage, &name)?.field.as_materials()?.into_owned());
                self.dialog = None;
            }
            Action::AskForName(name) => self.ask_for_name(name),
            Action::Rename { name, title } => self.rename(&name, &title, app)?,
            Action::AskToRemove(name) => self.ask_to_remove(name),
            Action::Remove(name) => self.remove(&name, app)?,
            Action::BackToShelf => self.back_to_shelf(),
            Action::CloseDialog => self.close_dialog(),
            Action::Leave => {
                self.close_dialog();
                self.is_leaving = true;
            }
        }
        Ok(())
    }
}
