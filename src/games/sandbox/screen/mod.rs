//! The sandbox as a screen: its state, and what happens in each frame.

mod dialogs;
mod files;
mod own_materials;
mod perform;
mod search;
mod shelves;
mod start;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use egui::{Rect, Ui};

use self::dialogs::Dialog;
use self::files::{Done, Errand, Incoming};
pub(super) use self::start::suited_to;
use super::action::Action;
use super::autosave::Autosave;
use super::buttons::{self, Art};
use super::camera::Camera;
use super::capture::Recorder;
use super::controls::{Controls, Surroundings, pixel_under};
use super::discoveries::Discoveries;
use super::legend;
use super::packs::{Fitting, Packs};
use super::palette::Palette;
use super::probe::Probe;
use super::simulation::Simulation;
use super::status::{self, Outline};
use super::thumbnails::Thumbnails;
use super::toolbar::Toolbar;
use super::workshop::Workshop;
use super::world::Engines;
use crate::app::audio::Ambience;
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, FieldRun, Frame, Screen, Transition};
use crate::app::toolbox::{Canvas, Reading, Toolbox};
use crate::base::error::Result;
use crate::platform::clock;
use crate::platform::tasks::{Task, TaskQueue};
use crate::render::{FieldOnScreen, GlassCase, Graphics};
use crate::ui::fields;
use crate::ui::i18n::tr;

const FRAME_WIDTH: f32 = 8.0;
const MAX_TICKS_PER_DAB: u32 = 5;

pub(super) struct SandboxScreen {
    pub(super) simulation: Simulation,
    pub(super) camera: Camera,
    pub(super) toolbox: Toolbox,
    pub(super) palette: Palette,
    pub(super) packs: Packs,
    /// The field on its way to the packs as they are now.
    fitting: Option<Reading<Fitting>>,
    pub(super) workshop: Workshop,
    discoveries: Discoveries,
    autosave: Autosave,
    controls: Controls,
    recorder: Recorder,
    /// The actions that wait for their turn.
    pub(super) queue: VecDeque<Action>,
    errand: Option<Errand>,
    incoming: Option<Incoming>,
    jobs: TaskQueue<Done>,
    /// Of the shader for materials, on a hardware GPU.
    pub(super) check: Option<Task<()>>,
    /// A job has ended since the last frame was painted.
    has_news: bool,
    probe: Probe,
    dialog: Option<Dialog>,
    /// Counts up so that a file is not opened after the dialog that asked for it has gone.
    closed_dialogs: u32,
    /// The size of the gallery's scenes.
    usual_size: [u32; 2],
    /// Where file dialogs start.
    last_folder: PathBuf,
    /// Screen pixels per point.
    scale: f32,
    ambience: Ambience,
    is_leaving: bool,
    /// Made in the first frame, since it needs egui's context.
    art: Option<Art>,
    thumbnails: Thumbnails,
    outline: Outline,
}

impl SandboxScreen {
    /// Each event acts before the next is read, so a key and a stroke in one frame keep their order.
    fn read_input(&mut self, frame: &mut Frame<'_>, toolbar: &Toolbar) -> Result<()> {
        let (keys, buttons, scale) =
            (&{ frame.app.user_data.settings.keys }, &toolbar.buttons[..], self.scale);
        for event in frame.ui.input(|input| input.events.clone()) {
            if self.is_typed(&event) || self.workshop.takes(frame.ui, &event) {
                continue;
            }
            let around = &mut Surroundings {
                camera: &mut self.camera,
                buttons,
                keys,
                scale,
                shade: self.toolbox.shade,
            };
            if let Some(action) = self.controls.read(&event, around) {
                self.perform(action, frame.app);
            }
            if self.dialog.is_some() {
                return Ok(());
            }
        }
        let around =
            &mut Surroundings { camera: &mut self.camera, buttons, keys, scale, shade: self.toolbox.shade };
        // The workshop takes the stick, which stands in for the arrows.
        let pad = if self.workshop.is_open { &Default::default() } else { frame.pad };
        for action in self.controls.read_held(pad, frame.seconds as f32, around) {
            self.perform(action, frame.app);
        }
        if self.is_caught_up() {
            self.toolbox.hold(frame.seconds as f32, &mut self.simulation)
        } else {
            Ok(())
        }
    }

    /// Returns the toolbar, and gives the camera the rest of the window.
    pub(super) fn lay_out(&mut self, screen: Rect) -> Toolbar {
        self.toolbox.use_materials(self.simulation.materials());
        self.palette.follow(self.toolbox.materials(), self.toolbox.material);
        let toolbar = Toolbar::new(
            self.workshop.room_beside(screen).shrink(10.0),
            &self.simulation,
            &self.toolbox,
            &self.palette,
        );
        let glass = toolbar.area.shrink(FRAME_WIDTH) * self.scale;
        self.camera.frame(Rect::from_min_max(glass.min.round(), glass.max.round()), self.simulation.size());
        toolbar
    }

    fn paint(&mut self, ui: &Ui, toolbar: &Toolbar) -> Result<()> {
        let pointer = self.controls.pointer.filter(|_| self.dialog.is_none());
        let pointed_at = self
            .controls
            .held_button(&toolbar.buttons)
            .or_else(|| buttons::at(&toolbar.buttons, pointer? / self.scale));
        let mut tools = fields::child(ui, "tools", ui.ctx().content_rect());
        if self.dialog.is_some() {
            tools.disable();
            tools.set_opacity(1.0);
        }
        toolbar.paint(
            &tools,
            self.art.get_or_insert_with(|| Art::new(ui.ctx())),
            pointed_at,
            self.controls.is_gripping(),
            &self.toolbox,
            &mut self.palette,
        );
        legend::paint(ui.painter(), self.camera.viewport / self.scale, self.simulation.view());

        let pointer = pointer.filter(|&at| self.camera.viewport.contains(at) || self.toolbox.drag.is_some());
        let under_pointer =
            self.probe.follow(pointer.map(|at| pixel_under(&self.camera, at)), &mut self.simulation)?;
        if let Some(at) = pointer {
            self.outline.paint(ui, &self.toolbox, &self.camera, at, self.scale);
        }
        status::paint_line(
            ui.painter(),
            toolbar.status_line,
            &self.simulation,
            self.camera.zoom,
            under_pointer,
        );
        Ok(())
    }

    /// In a long frame a held brush pours several times, or its stream would come in beads.
    fn advance(&mut self, mut ticks: u32) -> Result<()> {
        while ticks > MAX_TICKS_PER_DAB
            && self.toolbox.drag.is_some()
            && !self.simulation.is_paused
            && self.is_caught_up()
        {
            self.simulation.advance(MAX_TICKS_PER_DAB)?;
            self.toolbox.hold(0.0, &mut self.simulation)?;
            ticks -= MAX_TICKS_PER_DAB;
        }
        self.simulation.advance(ticks)
    }

    /// A field changes its engine only between strokes.
    pub(super) fn follow_check(&mut self, app: &mut AppContext) {
        let is_at_ease =
            self.toolbox.drag.is_none() && self.is_caught_up() && self.simulation.knows_its_edits();
        if let Some(verdict) = is_at_ease.then(|| Task::poll(&mut self.check)).flatten()
            && let Err(cause) = verdict.and_then(|()| self.simulation.move_materials_to_gpu())
        {
            app.notices.push(tr!("sandbox-on-cpu", cause = cause.to_string()));
        }
    }

    /// Moves on what is under way, with no frame. Returns whether all is done, or the device has failed.
    pub(super) fn settle(&mut self, app: &mut AppContext) -> bool {
        if self.simulation.flush().and_then(|()| self.simulation.engines.gpu.check()).is_err() {
            return true;
        }
        self.catch_up(app);
        self.is_caught_up()
            && !self.needs_fitting()
            && self.jobs.is_idle()
            && self.simulation.knows_its_edits()
    }
}

impl Screen for SandboxScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let (ui, screen, now) = (frame.ui, frame.ui.ctx().content_rect(), frame.ui.input(|input| input.time));
        self.scale = ui.pixels_per_point();
        // A dialog that opens in this frame must not see the key that opened it.
        let had_dialog = self.dialog.is_some();
        let was_typing = self.palette.is_typing;
        let was_in_workshop = self.workshop.is_open && !had_dialog && !was_typing;
        let was_caught_up = self.is_caught_up();
        self.catch_up(frame.app);
        self.follow_check(frame.app);
        let toolbar = self.lay_out(screen);
        if had_dialog {
            self.controls.release_all();
            self.toolbox.drag = None;
            self.palette.is_typing = false;
        } else if self.dialog.is_none() {
            self.read_input(frame, &toolbar)?;
        }
        if let Some(path) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.open(path, None);
        }
        let toolbar = self.lay_out(screen);
        self.paint(ui, &toolbar)?;
        if was_typing && self.palette.is_typing {
            self.follow_typing(ui, &toolbar, frame.app);
        }
        self.follow_own_materials(frame, was_in_workshop);
        // The shell shows its notices below this height, unless they would then cover a dialog's title.
        if self.dialog.is_none() {
            ui.ctx()
                .data_mut(|data| _ = data.insert_temp(egui::Id::unique("notices-top"), toolbar.area.top()));
        }
        let mut has_changed = had_dialog != self.dialog.is_some() || std::mem::take(&mut self.has_news);
        // A key that is pressed twice must not save twice.
        if had_dialog && let Some(action) = self.show_dialog(frame).filter(|_| self.is_caught_up()) {
            self.perform(action, frame.app);
            has_changed = true;
        }

        self.lay_out(screen);
        let was_still = self.simulation.is_still();
        let ticks = if self.dialog.is_some() || self.is_reading() { 0 } else { frame.ticks };
        if !self.is_reading() {
            self.simulation.seek()?;
        }
        self.advance(ticks)?;
        self.recorder.follow(&mut self.simulation, ticks);
        if self.dialog.is_none() && !self.simulation.is_paused && !self.simulation.world.is_settled() {
            self.ambience.follow(self.simulation.world.activity(), &mut frame.app.sound, now);
        }
        let is_active =
            !was_still || self.needs_fitting() || self.controls.is_busy() || self.toolbox.drag.is_some();
        if has_changed || !was_caught_up || !self.is_caught_up() || (self.dialog.is_none() && is_active) {
            ui.ctx().request_repaint();
        } else if !self.jobs.is_idle() || self.probe.is_behind {
            ui.ctx().request_repaint_after_secs(0.05);
        }
        Ok(if std::mem::take(&mut self.is_leaving) { Transition::Title } else { Transition::Stay })
    }

    fn renew(&mut self, graphics: &Graphics, app: &mut AppContext) -> Result<()> {
        let was_converting = self.simulation.is_converting();
        self.simulation.renew(Engines::new(graphics))?;
        self.check = start::begin_check(&graphics.gpu);
        self.autosave.renew();
        self.fitting = None;
        self.toolbox.ask_again(&mut self.simulation);
        if was_converting {
            self.queue.push_front(Action::ConvertToMaterials);
        }
        match self.errand.take() {
            Some(Errand::Saving(path, _)) => self.save(path),
            Some(Errand::Sharing(_)) => self.share(),
            Some(Errand::Keeping(Some(_))) => self.keep_field(),
            errand => self.errand = errand,
        }
        // The new egui context will not hear of a button that is let go meanwhile.
        self.queue.push_back(Action::Release);
        self.controls.release_all();
        self.recorder = Recorder::default();
        self.probe = Probe::default();
        self.art = None;
        self.thumbnails = Thumbnails::new(&app.storage);
        self.outline = Outline::default();
        if let Some(Dialog::Picture(dialog)) = &mut self.dialog {
            dialog.renew();
        }
        Ok(())
    }

    fn save_work(&mut self, app: &mut AppContext, is_leaving: bool) -> bool {
        if self.simulation.engines.gpu.check().is_err() {
            return true;
        }
        if is_leaving {
            self.toolbox.drag.take_if(|_| self.queue.is_empty());
            if !self.settle(app) {
                return false;
            }
        }
        // The window may have been hidden before the last stroke was through.
        if !self.is_caught_up() || (self.toolbox.drag.is_none() && !self.simulation.knows_its_edits()) {
            self.settle(app);
        }
        match self.autosave.follow(&mut self.simulation, is_leaving) {
            Ok(is_done) => is_done && self.is_caught_up() && self.simulation.knows_its_edits(),
            Err(problem) => {
                app.report(&problem);
                false
            }
        }
    }

    fn leave(&mut self, app: &mut AppContext) {
        while !self.save_work(app, true) && self.simulation.engines.gpu.check().is_ok() {
            app.keep_work();
            clock::sleep(Duration::from_millis(1));
        }
    }

    fn field_run(&self) -> Option<FieldRun> {
        Some(self.simulation.world.run())
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(self)
    }

    fn has_own_paste(&self) -> bool {
        true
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
        self.simulation.world.buffers().map(|buffers| self.camera.show(buffers))
    }

    fn prepare(&mut self, _: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]) {
        self.simulation.world.prepare(encoder, screen, self.camera.placement());
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.simulation.world.draw(pass);
    }
}
