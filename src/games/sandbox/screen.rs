//! The sandbox as a screen: it lays the parts out and carries out their actions.

use std::path::{Path, PathBuf};

use egui::{Rect, Ui};

use super::action::Action;
use super::autosave::{self, Autosave, Folder};
use super::buttons;
use super::camera::Camera;
use super::capture::{self, Recorder};
use super::controls::{Controls, Surroundings, pixel_under};
use super::icons::Icons;
use super::jobs::Jobs;
use super::picture_dialog::{self, Found, PictureDialog};
use super::scene_dialog::SceneDialog;
use super::shelf::Shelf;
use super::simulation::Simulation;
use super::status::{self, Outline};
use super::toolbar::{self, Toolbar};
use super::tools::{Tool, Toolbox};
use super::world::{Engines, View, World};
use crate::app::audio::{Cue, Sound};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Flow, Frame, Screen};
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::games::Launch;
use crate::gpu::adapter::speed_class;
use crate::render::{FieldOnScreen, GlassCase, Graphics};
use crate::sand::materials::files::{self, AnyField, Opened, ReadAs};
use crate::sand::materials::{self, Material, MaterialEdit};
use crate::sand::{Area, Field, MAX_SIDE, Schedule, Source};
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::{self, Menu, Page, Row, fields};

const FRAME_WIDTH: f32 = 8.0;
const STATUS_HEIGHT: f32 = 20.0;
const ZOOM_PER_KEY: f32 = std::f32::consts::SQRT_2;
/// The first visit's scene has already run for so many steps.
const HEAD_START: u32 = 240;
const MAX_TICKS_PER_DAB: u32 = 5;

enum Dialog {
    Scene(SceneDialog),
    /// With whether to leave once the field is saved.
    File(FileDialog, bool),
    Shelf(Shelf),
    Picture(PictureDialog),
    Leave(Menu),
}

/// The result of a job.
enum Done {
    /// With the value of `closed_dialogs` at the time, if a dialog asked for the file.
    Found(PathBuf, Result<Found>, Option<u32>),
    Wrote(PathBuf),
}

pub(super) struct SandboxScreen {
    pub(super) simulation: Simulation,
    pub(super) camera: Camera,
    pub(super) toolbox: Toolbox,
    pub(super) autosave: Autosave,
    controls: Controls,
    recorder: Recorder,
    jobs: Jobs<Done>,
    dialog: Option<Dialog>,
    /// Counts up so that a file is not opened after the dialog that asked for it has gone.
    closed_dialogs: u32,
    /// The size of the gallery's scenes.
    usual_size: [u32; 2],
    /// Where file dialogs start.
    last_folder: PathBuf,
    /// Screen pixels per point.
    scale: f32,
    /// The times at which the last blast and the last sizzle were heard.
    heard_at: [f64; 2],
    is_leaving: bool,
    view: View,
    icons: Option<Icons>,
    outline: Outline,
}

/// The size of the gallery's scenes, and the two-bit pixel-steps that a frame may ask for.
fn suited_to(adapter: wgpu::DeviceType) -> ([u32; 2], f32) {
    match adapter {
        wgpu::DeviceType::Cpu => ([672, 432], 1.7e7),
        wgpu::DeviceType::DiscreteGpu => ([1344, 864], 2.1e9),
        _ => ([1008, 648], 2.7e8),
    }
}

impl SandboxScreen {
    pub fn new(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Self> {
        let (usual_size @ [width, height], frame_budget) =
            suited_to(speed_class(&graphics.gpu.adapter.get_info()));
        let (seed, folder) = (
            seed_or_new(launch.seed),
            app.profile.folders.as_ref().map(|folders| Folder::under(&folders.data)),
        );
        let (mut dialog, mut is_edited, mut head_start) = (None, false, 0);
        let opened = match &launch.scene {
            Some(Source::File(path)) => match picture_dialog::open(path, launch.read_as, usual_size)? {
                Found::Field(opened) => opened,
                Found::Ambiguous(question) => {
                    dialog = Some(Dialog::Picture(question));
                    Opened::exactly(AnyField::Sand(Field::new(width, height)?))
                }
            },
            Some(scene) => scene.open(seed, None)?,
            None => match folder
                .as_ref()
                .map_or(Ok(None), Folder::resume)
                .inspect_err(|problem| app.report(problem))
            {
                Ok(Some((field, was_edited))) => {
                    is_edited = was_edited;
                    Opened::exactly(field)
                }
                _ => {
                    head_start = HEAD_START;
                    Source::parse(format!("volcano:{width}x{height}").into())?.open(seed, None)?
                }
            },
        };
        let mut simulation =
            Simulation::new(Engines::new(graphics, seed, Schedule::Bands), &opened.field, frame_budget)?;
        simulation.is_edited = is_edited;
        simulation.step(head_start);
        if let Some(scene) = &launch.scene {
            folder
                .as_ref()
                .map_or(Ok(()), Folder::keep_last_visit)
                .unwrap_or_else(|problem| app.report(&problem));
            app.notices.extend(opened.notice(scene));
        }
        let material = if simulation.has_materials() { Material::Water } else { Material::Oasis };
        let mut screen = Self {
            toolbox: Toolbox::new(simulation.size()[0], material),
            simulation,
            camera: Camera::default(),
            autosave: Autosave::new(folder, opened.field),
            controls: Controls::default(),
            recorder: Recorder::default(),
            jobs: Jobs::default(),
            dialog,
            closed_dialogs: 0,
            usual_size,
            last_folder: std::env::current_dir().unwrap_or_default(),
            scale: 1.0,
            heard_at: [f64::MIN; 2],
            is_leaving: false,
            view: View::new(&graphics.gpu.device, graphics.format),
            icons: None,
            outline: Outline::default(),
        };
        screen.offer_to_let_go(opened.read_as, app);
        Ok(screen)
    }

    /// A bad file or a full disk must not cost the player the field, so a failure is only shown. That
    /// of a device shows again when the frame's work is flushed.
    pub(super) fn perform(&mut self, action: Action, app: &mut AppContext) {
        let outcome = self.try_to_perform(action, app);
        self.show_failure(outcome, app);
    }

    fn show_failure(&mut self, outcome: Result<()>, app: &mut AppContext) {
        let Err(error) = outcome else { return };
        self.toolbox.drag = None;
        match &mut self.dialog {
            Some(Dialog::File(dialog, _)) => dialog.problem = Some(ui::capitalised(&error.to_string())),
            _ => app.notices.push(ui::capitalised(&error.to_string())),
        }
    }

    fn try_to_perform(&mut self, action: Action, app: &mut AppContext) -> Result<()> {
        let (simulation, toolbox, folder) =
            (&mut self.simulation, &mut self.toolbox, self.autosave.folder.as_ref());
        let next = |now: usize, places: isize, count: usize| {
            (now as isize + places).rem_euclid(count as isize) as usize
        };
        match action {
            Action::Press(at) => toolbox.press(at, simulation)?,
            Action::Drag(to) if toolbox.drag.is_some_and(|drag| drag.end != to) => {
                toolbox.drag_to(to, simulation)?
            }
            Action::Drag(_) => {}
            Action::Release => toolbox.release(simulation)?,
            Action::Material(material) => toolbox.choose_material(material),
            Action::Colour(colour) => toolbox.choose_colour(Some(colour)),
            Action::Rainbow => toolbox.choose_colour(None),
            Action::Tool(Tool::Paste) if toolbox.stamp.is_none() => {
                return self.try_to_perform(Action::ShowStamps, app);
            }
            Action::Tool(tool) => toolbox.choose_tool(tool),
            Action::ToggleReplace => toolbox.replaces_one = !toolbox.replaces_one,
            Action::NextMaterial(places) => {
                let palette = toolbar::palette();
                let now = palette.iter().position(|&material| material == toolbox.material).unwrap_or(0);
                toolbox.choose_material(palette[next(now, places, palette.len())]);
            }
            Action::NextTool(places) => {
                toolbox.choose_tool(Tool::ALL[next(toolbox.tool as usize, places, Tool::ALL.len())].0)
            }
            Action::BrushSize(places) => toolbox.resize_brush(places),
            Action::Speed(places) => simulation.change_speed(places),
            Action::Zoom(places) => {
                self.camera.zoom_by(ZOOM_PER_KEY.powi(places as i32), self.controls.pivot(&self.camera))
            }
            Action::Fit => self.camera.fit(),
            Action::LetAllGo => {
                simulation.remember();
                simulation.edit(MaterialEdit::release_photos(Area::new(0, 0, MAX_SIDE, MAX_SIDE)), None)?;
            }
            Action::Pause => simulation.is_paused = !simulation.is_paused,
            Action::Step => {
                simulation.is_paused = true;
                simulation.step(1);
            }
            Action::SwitchSchedule if simulation.has_materials() => {
                app.notices.push(tr!("sandbox-one-schedule"))
            }
            Action::SwitchSchedule => simulation.switch_schedule()?,
            Action::Undo if !simulation.can_undo() => app.notices.push(tr!("nothing-to-undo")),
            Action::Redo if !simulation.can_redo() => app.notices.push(tr!("sandbox-nothing-to-redo")),
            Action::Undo | Action::Redo => {
                toolbox.drag = None;
                if action == Action::Undo { simulation.undo() } else { simulation.redo() }?;
            }
            Action::Screenshot | Action::RecordGif => self.capture(action == Action::RecordGif, app)?,
            Action::ShowGallery => {
                self.autosave.finish()?;
                self.dialog =
                    Some(Dialog::Shelf(Shelf::gallery(self.autosave.folder.as_ref(), self.usual_size)));
            }
            Action::ShowStamps => {
                self.dialog = Some(Dialog::Shelf(Shelf::stamps(folder, toolbox.stamp.is_some())))
            }
            Action::AskForScene => self.dialog = Some(Dialog::Scene(SceneDialog::new(simulation.size()))),
            Action::AskToOpen => {
                self.dialog = Some(Dialog::File(
                    FileDialog::to_open_any(&self.last_folder, &["png", "jpg", "jpeg"]),
                    false,
                ));
            }
            Action::AskToSave | Action::SaveAndLeave => {
                self.dialog = Some(Dialog::File(
                    FileDialog::to_save(&self.last_folder, "png"),
                    action == Action::SaveAndLeave,
                ));
            }
            Action::AskToLeave => self.dialog = Some(Dialog::Leave(Menu::default())),
            Action::Build(scene) => {
                let opened = Source::parse(scene.into())?.open(simulation.engines.seed, None)?;
                self.load(&opened.field, app)?;
            }
            Action::Open(path) => self.open(path, None),
            Action::Save(path) => {
                files::write(&simulation.read()?, &path)?;
                simulation.is_edited = false;
                self.is_leaving = matches!(self.dialog.take(), Some(Dialog::File(_, true)));
                self.remember_folder_of(&path);
                app.notices.push(tr!("saved-file", file = path.display().to_string()));
            }
            Action::KeepInGallery => {
                self.autosave.keep_in_gallery(simulation);
                self.autosave.finish()?;
                simulation.is_edited = false;
                self.reopen_shelf(Action::ShowGallery, app)?;
            }
            Action::KeepAsStamp => {
                if let Some((folder, stamp)) = folder.zip(toolbox.stamp.as_deref()) {
                    files::write(
                        &AnyField::Materials(stamp.clone()),
                        &autosave::new_file(&folder.stamps(), "png")?,
                    )?;
                }
                self.reopen_shelf(Action::ShowStamps, app)?;
            }
            Action::BuiltInStamp(index) => {
                toolbox.take_stamp(materials::stamp(index)?);
                self.dialog = None;
            }
            Action::OwnStamp(path) => {
                toolbox.take_stamp(files::read(&path, None)?.field.as_materials()?.into_owned());
                self.dialog = None;
            }
            Action::Remove(path) => {
                if let (Some(folder), Some(Dialog::Shelf(shelf))) = (folder, &mut self.dialog) {
                    app.notices
                        .push(tr!("sandbox-removed", file = folder.remove(&path)?.display().to_string()));
                    shelf.forget(&path);
                }
            }
            Action::CloseDialog => self.close_dialog(),
            Action::Leave => self.is_leaving = true,
        }
        Ok(())
    }

    fn close_dialog(&mut self) {
        self.dialog = None;
        self.closed_dialogs += 1;
    }

    /// Shows a shelf again with its new item selected, which comes just after the one that added it.
    fn reopen_shelf(&mut self, show: Action, app: &mut AppContext) -> Result<()> {
        let before = self.dialog.take();
        self.try_to_perform(show, app)?;
        if let (Some(Dialog::Shelf(old)), Some(Dialog::Shelf(new))) = (before, &mut self.dialog) {
            new.selected = old.selected + 1;
        }
        Ok(())
    }

    fn open(&mut self, path: PathBuf, read_as: Option<ReadAs>) {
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
    fn load(&mut self, field: &AnyField, app: &mut AppContext) -> Result<()> {
        if self.simulation.is_edited && self.autosave.folder.is_some() {
            self.autosave.keep_in_gallery(&mut self.simulation);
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

    fn offer_to_let_go(&mut self, read_as: ReadAs, app: &mut AppContext) {
        if read_as == ReadAs::Photo {
            self.toolbox.choose_tool(Tool::LetGo);
            app.notices.push(tr!("sandbox-photo-held"));
        }
    }

    fn remember_folder_of(&mut self, path: &Path) {
        let is_ours =
            |folder: &Path| self.autosave.folder.as_ref().is_some_and(|ours| ours.scenes() == folder);
        if let Some(folder) = path.parent().filter(|folder| !is_ours(folder)) {
            self.last_folder = folder.to_owned();
        }
    }

    fn capture(&mut self, is_gif: bool, app: &mut AppContext) -> Result<()> {
        let frames = if is_gif { self.recorder.take() } else { Vec::new() };
        if is_gif && frames.is_empty() {
            app.notices.push(tr!("sandbox-nothing-recorded"));
            return Ok(());
        }
        let folder = self.autosave.folder.as_ref().map_or_else(|| self.last_folder.clone(), Folder::captures);
        let path = autosave::new_file(&folder, if is_gif { "gif" } else { "png" })?;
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

    fn take_result(&mut self, done: Result<Done>, app: &mut AppContext) {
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
    pub(super) fn finish_jobs(&mut self, app: &mut AppContext) {
        while let Some(done) = self.jobs.wait() {
            self.take_result(done, app);
        }
    }

    fn show_dialog(&mut self, frame: &Frame<'_>) -> Option<Action> {
        let (ui, screen) = (frame.ui, frame.ui.ctx().content_rect());
        match self.dialog.as_mut()? {
            Dialog::Scene(dialog) => dialog.show(ui, screen),
            Dialog::Shelf(shelf) => shelf.show(ui, frame.pad),
            Dialog::File(dialog, _) => dialog.show(ui, screen).map(|answer| match answer {
                Answer::Open(path) => Action::Open(path),
                Answer::Save(path) => Action::Save(path),
                Answer::Cancel => Action::CloseDialog,
            }),
            Dialog::Picture(dialog) => {
                let (way, path) = (dialog.show(ui)?, dialog.path.clone());
                if way.is_some() {
                    // This dialog closes at once, which must not cancel its answer.
                    self.dialog = None;
                    self.open(path, way);
                }
                Some(Action::CloseDialog)
            }
            Dialog::Leave(menu) => {
                let text = if self.autosave.folder.is_some() {
                    tr!("sandbox-leave-kept")
                } else {
                    tr!("sandbox-leave-about")
                };
                let rows = [
                    Row::new(tr!("sandbox-save-and-leave"), Action::SaveAndLeave),
                    Row::new(tr!("leave"), Action::Leave),
                    Row::new(tr!("cancel"), Action::CloseDialog),
                ];
                let page = Page { text, ..Page::new(tr!("sandbox-leave")) };
                page.show(ui, Page::room(ui), menu, &rows, Action::CloseDialog).map(|(action, _)| action)
            }
        }
    }

    /// Each event acts before the next is read, so a key and a stroke in one frame keep their order.
    fn read_input(&mut self, frame: &mut Frame<'_>, toolbar: &Toolbar) {
        let (keys, buttons, scale) = (&{ frame.app.profile.settings.keys }, &toolbar.buttons[..], self.scale);
        for event in frame.ui.input(|input| input.events.clone()) {
            let around = &mut Surroundings { camera: &mut self.camera, buttons, keys, scale };
            if let Some(action) = self.controls.read(&event, around) {
                self.perform(action, frame.app);
            }
            if self.dialog.is_some() {
                return;
            }
        }
        let around = &mut Surroundings { camera: &mut self.camera, buttons, keys, scale };
        for action in self.controls.read_held(frame.pad, frame.seconds as f32, around) {
            self.perform(action, frame.app);
        }
        let outcome = self.toolbox.hold(frame.seconds as f32, &mut self.simulation);
        self.show_failure(outcome, frame.app);
    }

    /// Returns the toolbar, and gives the camera the rest of the window.
    pub(super) fn lay_out(&mut self, screen: Rect) -> Toolbar {
        let toolbar = Toolbar::new(screen.shrink(10.0), &self.simulation, &self.toolbox);
        let glass = toolbar.room.with_max_y(toolbar.room.bottom() - STATUS_HEIGHT - 2.0).shrink(FRAME_WIDTH)
            * self.scale;
        self.camera.frame(Rect::from_min_max(glass.min.round(), glass.max.round()), self.simulation.size());
        toolbar
    }

    fn paint(&mut self, ui: &Ui, toolbar: &Toolbar) -> Result<()> {
        let pointer = self.controls.pointer.filter(|_| self.dialog.is_none());
        let pointed_at = self.controls.focus.or_else(|| buttons::at(&toolbar.buttons, pointer? / self.scale));
        let mut tools = fields::child(ui, "tools", ui.ctx().content_rect());
        if self.dialog.is_some() {
            tools.disable();
            tools.set_opacity(1.0);
        }
        toolbar.paint(
            &tools,
            self.icons.get_or_insert_with(|| Icons::new(ui.ctx())),
            pointed_at,
            &self.toolbox,
        );

        let mut under_pointer = None;
        if let Some(at) =
            pointer.filter(|&at| self.camera.viewport.contains(at) || self.toolbox.drag.is_some())
        {
            under_pointer = self.simulation.material_lately_at(pixel_under(&self.camera, at))?;
            self.outline.paint(ui, &self.toolbox, &self.camera, at, self.scale);
        }
        let line = toolbar
            .room
            .with_min_y(toolbar.room.bottom() - STATUS_HEIGHT + 2.0)
            .translate(egui::vec2(0.0, 3.0));
        status::paint_line(ui.painter(), line, &self.simulation, self.camera.zoom, under_pointer);
        Ok(())
    }

    /// In a long frame a held brush pours several times, or its stream would come in beads.
    fn advance(&mut self, mut ticks: u32) -> Result<()> {
        while ticks > MAX_TICKS_PER_DAB && self.toolbox.drag.is_some() && !self.simulation.is_paused {
            self.simulation.advance(MAX_TICKS_PER_DAB)?;
            self.toolbox.hold(0.0, &mut self.simulation)?;
            ticks -= MAX_TICKS_PER_DAB;
        }
        self.simulation.advance(ticks)
    }

    fn make_sound(&mut self, sound: &mut Sound, now: f64) {
        let activity = self.simulation.world.activity();
        let level = |words: f32, loudest: f32| (words / loudest).sqrt().min(1.0);
        sound.hiss = level(activity.powder, 700.0);
        sound.water = level(activity.liquid, 900.0);
        sound.fire = level(activity.fire, 500.0);
        let cues = [(Cue::Blast, activity.blast > 4.0), (Cue::Sizzle, activity.boiling > 0.1)];
        for ((cue, is_due), heard_at) in cues.into_iter().zip(&mut self.heard_at) {
            if is_due && now - *heard_at > 0.4 {
                *heard_at = now;
                sound.play(cue);
            }
        }
    }
}

impl Screen for SandboxScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Flow> {
        let (ui, screen, now) = (frame.ui, frame.ui.ctx().content_rect(), frame.ui.input(|input| input.time));
        self.scale = ui.pixels_per_point();
        // A dialog that opens in this frame must not see the key that opened it.
        let had_dialog = self.dialog.is_some();
        let toolbar = self.lay_out(screen);
        if had_dialog {
            self.controls.release_all();
            self.toolbox.drag = None;
        } else {
            self.read_input(frame, &toolbar);
        }
        if let Some(path) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.open(path, None);
        }
        let toolbar = self.lay_out(screen);
        self.paint(ui, &toolbar)?;
        // The shell shows its notices below this height.
        ui.ctx().data_mut(|data| _ = data.insert_temp(egui::Id::unique("notices-top"), toolbar.room.top()));
        let mut has_changed = had_dialog != self.dialog.is_some();
        if had_dialog && let Some(action) = self.show_dialog(frame) {
            self.perform(action, frame.app);
            has_changed = true;
        }
        while let Some(done) = self.jobs.poll() {
            self.take_result(done, frame.app);
            has_changed = true;
        }
        if self.is_leaving {
            return Ok(Flow::Title);
        }

        self.lay_out(screen);
        let (was_still, ticks) =
            (self.simulation.is_still(), if self.dialog.is_some() { 0 } else { frame.ticks });
        self.advance(ticks)?;
        self.recorder.follow(&mut self.simulation, ticks);
        if let Err(problem) = self.autosave.follow(&mut self.simulation, now) {
            frame.app.report(&problem);
        }
        let is_running = self.dialog.is_none() && !self.simulation.is_paused && !self.simulation.is_settled();
        if is_running {
            self.make_sound(&mut frame.app.sound, now);
        }
        if has_changed
            || (self.dialog.is_none()
                && (!was_still || self.controls.is_busy() || self.toolbox.drag.is_some()))
        {
            ui.ctx().request_repaint();
        } else if !self.jobs.is_idle() {
            ui.ctx().request_repaint_after_secs(0.05);
        } else if self.autosave.is_pending(&self.simulation) {
            ui.ctx().request_repaint_after_secs(0.5);
        }
        Ok(Flow::Stay)
    }

    /// The device may still be alive, as when shaders are reloaded. Then nothing is lost.
    fn renew(&mut self, graphics: &Graphics, app: &mut AppContext) -> Result<()> {
        self.finish_jobs(app);
        self.autosave.finish().unwrap_or_else(|problem| app.report(&problem));
        let (live, old) = (self.simulation.read().ok(), &self.simulation.engines);
        let engines = Engines::new(graphics, old.seed, old.schedule);
        self.simulation.renew(engines, live.as_ref().unwrap_or(self.autosave.copy()))?;
        if live.is_none() {
            app.notices.push(tr!("sandbox-renewed"));
        }
        self.view = View::new(&graphics.gpu.device, graphics.format);
        (self.recorder, self.icons, self.outline, self.toolbox.drag) = Default::default();
        self.controls.release_all();
        match &mut self.dialog {
            Some(Dialog::Picture(dialog)) => dialog.renew(),
            Some(Dialog::Shelf(_)) => self.dialog = None,
            _ => {}
        }
        Ok(())
    }

    fn leave(&mut self, app: &mut AppContext) {
        self.autosave.save_now(&mut self.simulation).unwrap_or_else(|problem| app.report(&problem));
        // A capture is finished, but a file that was being opened is no longer wanted.
        while self.jobs.wait().is_some() {}
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(self)
    }

    fn can_be_enlarged(&self) -> bool {
        false
    }
}

impl CustomPass for SandboxScreen {
    fn glass_case(&self) -> Option<GlassCase> {
        Some(GlassCase { glass: self.camera.viewport, frame_width: FRAME_WIDTH * self.scale })
    }

    fn field(&self) -> Option<FieldOnScreen<'_>> {
        let World::Sand(sand) = &self.simulation.world else { return None };
        Some(self.camera.show(sand.buffers()))
    }

    fn prepare(&mut self, _: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]) {
        self.view.prepare(&self.simulation.world, encoder, screen, self.camera.placement());
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.view.draw(&self.simulation.world, pass);
    }
}
