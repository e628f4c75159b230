//! The sandbox as a screen: its state, and what happens in each frame.

mod dialogs;
mod files;
mod perform;
mod shelves;
mod start;

use std::path::PathBuf;

use egui::{Rect, Ui};

use self::dialogs::Dialog;
use self::files::Done;
use super::ambience::Ambience;
use super::autosave::Autosave;
use super::buttons::{self, Art};
use super::camera::Camera;
use super::capture::Recorder;
use super::controls::{Controls, Surroundings, pixel_under};
use super::jobs::Jobs;
use super::simulation::Simulation;
use super::status::{self, Outline};
use super::thumbnails::Thumbnails;
use super::toolbar::Toolbar;
use super::tools::Toolbox;
use super::world::{Engines, View, World};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::render::{FieldOnScreen, GlassCase, Graphics};
use crate::ui::fields;
use crate::ui::i18n::tr;

const FRAME_WIDTH: f32 = 8.0;
const STATUS_HEIGHT: f32 = 20.0;
const MAX_TICKS_PER_DAB: u32 = 5;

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
    ambience: Ambience,
    is_leaving: bool,
    view: View,
    /// Made in the first frame, since it needs egui's context.
    art: Option<Art>,
    pub(super) thumbnails: Thumbnails,
    outline: Outline,
}

impl SandboxScreen {
    /// Each event acts before the next is read, so a key and a stroke in one frame keep their order.
    fn read_input(&mut self, frame: &mut Frame<'_>, toolbar: &Toolbar) {
        let (keys, buttons, scale) =
            (&{ frame.app.user_data.settings.keys }, &toolbar.buttons[..], self.scale);
        for event in frame.ui.input(|input| input.events.clone()) {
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
                return;
            }
        }
        let around =
            &mut Surroundings { camera: &mut self.camera, buttons, keys, scale, shade: self.toolbox.shade };
        for action in self.controls.read_held(frame.pad, frame.seconds as f32, around) {
            self.perform(action, frame.app);
        }
        let outcome = self.toolbox.hold(frame.seconds as f32, &mut self.simulation);
        self.show_failure(outcome, frame.app);
    }

    /// Returns the toolbar, and gives the camera the rest of the window.
    pub(super) fn lay_out(&mut self, screen: Rect) -> Toolbar {
        let toolbar = Toolbar::new(screen.shrink(10.0), &self.simulation, &self.toolbox);
        let glass = toolbar.area.with_max_y(toolbar.area.bottom() - STATUS_HEIGHT - 2.0).shrink(FRAME_WIDTH)
            * self.scale;
        self.camera.frame(Rect::from_min_max(glass.min.round(), glass.max.round()), self.simulation.size());
        toolbar
    }

    fn paint(&mut self, ui: &Ui, toolbar: &Toolbar) -> Result<()> {
        let pointer = self.controls.pointer.filter(|_| self.dialog.is_none());
        let pointed_at =
            self.controls.held_button().or_else(|| buttons::at(&toolbar.buttons, pointer? / self.scale));
        let mut tools = fields::child(ui, "tools", ui.ctx().content_rect());
        if self.dialog.is_some() {
            tools.disable();
            tools.set_opacity(1.0);
        }
        toolbar.paint(
            &tools,
            self.art.get_or_insert_with(|| Art::new(ui.ctx())),
            pointed_at,
            self.controls.is_picking_colour(),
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
            .area
            .with_min_y(toolbar.area.bottom() - STATUS_HEIGHT + 2.0)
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
}

impl Screen for SandboxScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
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
        // The shell shows its notices below this height, unless they would then cover a dialog's title.
        if self.dialog.is_none() {
            ui.ctx()
                .data_mut(|data| _ = data.insert_temp(egui::Id::unique("notices-top"), toolbar.area.top()));
        }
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
            return Ok(Transition::Title);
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
            self.ambience.follow(self.simulation.world.activity(), &mut frame.app.sound, now);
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
        Ok(Transition::Stay)
    }

    /// The device may still be alive, as when shaders are reloaded. Then nothing is lost.
    fn renew(&mut self, graphics: &Graphics, app: &mut AppContext) -> Result<()> {
        self.finish_jobs(app);
        self.autosave.finish().unwrap_or_else(|problem| app.report(&problem));
        let (live, old) = (self.simulation.read().ok(), &self.simulation.engines);
        let engines = Engines::new(graphics, old.seed);
        let is_same_device = live.is_some() && old.gpu.device == graphics.gpu.device;
        self.simulation.renew(engines, live.as_ref().unwrap_or(self.autosave.copy()))?;
        if !is_same_device {
            self.simulation.forget_history();
        }
        if live.is_none() {
            app.notices.push(tr!("sandbox-renewed"));
        }
        self.view = View::new(&graphics.gpu.device, graphics.format);
        (self.recorder, self.art, self.thumbnails, self.outline, self.toolbox.drag) = Default::default();
        self.controls.release_all();
        if let Some(Dialog::Picture(dialog)) = &mut self.dialog {
            dialog.renew();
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
