//! The sandbox as a screen: it lays the parts out and carries out their actions.

use std::path::PathBuf;

use egui::{Align2, Rect, Stroke, Ui, pos2, vec2};

use super::camera::Camera;
use super::controls::{self, Controls};
use super::recovery_copy::RecoveryCopy;
use super::scene_dialog::SceneDialog;
use super::simulation::Simulation;
use super::{Action, toolbar};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Flow, Frame, Screen};
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::games::Launch;
use crate::render::{FieldOnScreen, GlassCase, Graphics};
use crate::sand::{Background, SandRenderer, Source, picture};
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::theme::{CREAM, FAINT, INK, body};
use crate::ui::{self, fields, paint};

const FRAME_WIDTH: f32 = 10.0;
const NOTICE_SECONDS: f64 = 6.0;

enum Dialog {
    Scene(SceneDialog),
    File(FileDialog),
    Leave,
}

pub(super) struct SandboxScreen {
    pub(super) simulation: Simulation,
    pub(super) camera: Camera,
    /// Its text, and the time at which it was first shown.
    pub(super) notice: Option<(String, Option<f64>)>,
    controls: Controls,
    recovery_copy: RecoveryCopy,
    dialog: Option<Dialog>,
    /// Where file dialogs start.
    folder: PathBuf,
    scale: f32,
    renderer: SandRenderer,
}

/// The first scene, and the pixel-steps that a frame may ask for.
fn suited_to(adapter: wgpu::DeviceType) -> (&'static str, u64) {
    match adapter {
        wgpu::DeviceType::Cpu => ("funnels:672x432", 1 << 24),
        wgpu::DeviceType::DiscreteGpu => ("funnels:4000x2560", 1 << 31),
        _ => ("funnels:2000x1280", 1 << 28),
    }
}

impl SandboxScreen {
    pub fn new(graphics: &Graphics, launch: &Launch) -> Result<Self> {
        let (scene, frame_budget) = suited_to(graphics.gpu.adapter.get_info().device_type);
        let source = launch.scene.clone().map_or_else(|| scene.parse().map(Source::BuiltIn), Ok)?;
        let seed = seed_or_new(launch.seed);
        let loaded = source.load(seed)?;
        Ok(Self {
            simulation: Simulation::new(graphics.new_sand(&loaded.field, seed)?, seed, frame_budget),
            camera: Camera::default(),
            notice: loaded.notice(&source).map(|text| (text, None)),
            controls: Controls::new(loaded.field.width()),
            recovery_copy: RecoveryCopy::new(source),
            dialog: None,
            folder: std::env::current_dir().unwrap_or_default(),
            scale: 1.0,
            renderer: SandRenderer::new(&graphics.gpu.device, graphics.format, Background::Glass),
        })
    }

    fn perform(&mut self, action: Action, graphics: &Graphics) -> Result<()> {
        match action {
            Action::Brush(pixel) => self.controls.brush = pixel,
            Action::BrushSize(places) => self.controls.resize_brush(places),
            Action::Speed(places) => self.simulation.change_speed(places),
            Action::Pause => self.simulation.paused = !self.simulation.paused,
            Action::Step => {
                self.simulation.paused = true;
                self.simulation.step(1);
            }
            Action::SwitchSchedule => {
                self.simulation.switch_schedule(|schedule| graphics.kernels(schedule))?
            }
            Action::Undo if !self.simulation.can_undo() => self.say(tr!("nothing-to-undo")),
            Action::Undo => self.simulation.undo()?,
            Action::Fit => self.camera.fit(),
            Action::AskForScene => {
                self.dialog = Some(Dialog::Scene(SceneDialog::new(self.simulation.size())))
            }
            Action::AskToOpen => self.dialog = Some(Dialog::File(FileDialog::to_open(&self.folder, "png"))),
            Action::AskToSave => self.dialog = Some(Dialog::File(FileDialog::to_save(&self.folder, "png"))),
            Action::AskToLeave => self.dialog = Some(Dialog::Leave),
            Action::CloseDialog | Action::Leave => self.dialog = None,
            Action::Load(source) => {
                let loaded = source.load(self.simulation.seed)?;
                let is_as_wide = loaded.field.width() == self.simulation.size()[0];
                self.simulation.load(&loaded.field)?;
                if !is_as_wide {
                    self.controls.size_brush_for(loaded.field.width());
                }
                self.camera.fit();
                self.notice = loaded.notice(&source).map(|text| (text, None));
                self.recovery_copy = RecoveryCopy::new(source.clone());
                self.finish_with_file(if let Source::File(path) = source { Some(path) } else { None });
            }
            Action::Save(path) => {
                let field = self.simulation.sand.read_field()?;
                graphics.gpu.check()?;
                picture::write(&field, &path)?;
                self.say(tr!("saved-file", file = path.display().to_string()));
                self.recovery_copy = RecoveryCopy::new(Source::File(path.clone()));
                self.finish_with_file(Some(path));
            }
        }
        Ok(())
    }

    fn finish_with_file(&mut self, path: Option<PathBuf>) {
        self.dialog = None;
        if let Some(folder) = path.as_deref().and_then(|path| path.parent()) {
            folder.clone_into(&mut self.folder);
        }
    }

    fn say(&mut self, text: String) {
        self.notice = Some((text, None));
    }

    fn show_dialog(&mut self, ui: &Ui) -> Option<Action> {
        let screen = ui.ctx().content_rect();
        match self.dialog.as_mut()? {
            Dialog::Scene(dialog) => dialog.show(ui, screen),
            Dialog::File(dialog) => dialog.show(ui, screen).map(|answer| match answer {
                Answer::Open(path) => Action::Load(Source::File(path)),
                Answer::Save(path) => Action::Save(path),
                Answer::Cancel => Action::CloseDialog,
            }),
            Dialog::Leave => {
                let room =
                    fields::dialog_box(ui.painter(), screen, vec2(440.0, 210.0), &tr!("sandbox-leave"));
                paint::paragraph(
                    ui.painter(),
                    room.center_top(),
                    room.width(),
                    &tr!("sandbox-leave-about"),
                    body(17.0),
                    FAINT,
                );
                fields::confirm_or_cancel(ui, room, &tr!("leave"))
                    .map(|leaves| if leaves { Action::Leave } else { Action::CloseDialog })
            }
        }
    }

    fn paint_status(&mut self, ui: &Ui, glass: Rect) {
        let (painter, simulation) = (ui.painter(), &self.simulation);
        let ([width, height], shape) = (simulation.size(), simulation.sand.buffers().shape);
        let state = match (simulation.paused, simulation.sand.is_asleep()) {
            (true, _) => tr!("sandbox-paused"),
            (_, true) => tr!("sandbox-settled"),
            _ => tr!(
                "sandbox-moving",
                moving = simulation.sand.activity().dirty_tiles,
                tiles = shape.tiles_across() * shape.bands
            ),
        };
        let y = glass.bottom() + FRAME_WIDTH + 14.0;
        painter.rect_filled(
            Rect::from_x_y_ranges(glass.expand(FRAME_WIDTH).x_range(), y - 10.0..=y + 10.0),
            10.0,
            INK.gamma_multiply(0.8),
        );
        let zoom = (self.camera.zoom * 100.0).round();
        let status = tr!(
            "sandbox-status",
            width = width,
            height = height,
            zoom = zoom,
            step = simulation.sand.steps(),
            state = state
        );
        painter.text(pos2(glass.left(), y), Align2::LEFT_CENTER, status, body(13.0), CREAM);

        if let Some(at) =
            self.controls.pointer.filter(|&at| self.dialog.is_none() && self.camera.viewport.contains(at))
        {
            let radius = ((self.controls.radius() as f32 + 0.5) * self.camera.zoom / self.scale).max(2.0);
            for stroke in [Stroke::new(3.0, INK.gamma_multiply(0.6)), Stroke::new(1.2, CREAM)] {
                painter.with_clip_rect(glass).circle_stroke(at / self.scale, radius, stroke);
            }
        }

        let now = ui.input(|input| input.time);
        self.notice.take_if(|(_, since)| now - *since.get_or_insert(now) > NOTICE_SECONDS);
        if let Some((text, _)) = &self.notice {
            let words = painter.layout(text.clone(), body(16.0), CREAM, glass.width() - 80.0);
            let place = Align2::CENTER_TOP.anchor_size(glass.center_top() + vec2(0.0, 28.0), words.size());
            paint::panel(painter, place.expand(12.0), 12.0);
            painter.galley(place.min, words, CREAM);
            ui.ctx().request_repaint_after_secs(0.5);
        }
    }
}

impl Screen for SandboxScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Flow> {
        let ui = frame.ui;
        let screen = ui.ctx().content_rect().shrink(10.0);
        let panel = screen.with_max_x(screen.left() + toolbar::WIDTH);
        let glass =
            screen.with_min_x(panel.right() + 10.0).with_max_y(screen.bottom() - 22.0).shrink(FRAME_WIDTH);
        self.scale = ui.pixels_per_point();
        let viewport = Rect::from_min_max((glass.min * self.scale).round(), (glass.max * self.scale).round());
        self.camera.frame(viewport, self.simulation.size());

        let mut actions = Vec::from_iter(controls::dropped_file(ui));
        let mut tools = fields::child(ui, "tools", panel.expand(2.0));
        if self.dialog.is_some() {
            self.controls.release();
            tools.disable();
            tools.set_opacity(1.0);
        } else {
            actions.extend(self.controls.read(frame, &mut self.camera, &mut self.simulation));
        }
        actions.extend(toolbar::show(&tools, panel, &self.simulation, &self.controls));
        self.paint_status(ui, glass);
        actions.extend(self.show_dialog(ui));

        for action in actions {
            ui.ctx().request_repaint();
            if matches!(action, Action::Leave) {
                return Ok(Flow::Title);
            }
            // A bad file must not cost the user the field. A failed device shows again below.
            match (self.perform(action, frame.graphics), &mut self.dialog) {
                (Err(error), Some(Dialog::File(dialog))) => {
                    dialog.problem = Some(ui::capitalised(&error.to_string()))
                }
                (Err(error), _) => self.say(ui::capitalised(&error.to_string())),
                (Ok(()), _) => {}
            }
        }
        self.camera.frame(viewport, self.simulation.size());
        let was_still = self.simulation.is_still();
        self.simulation.advance(if self.dialog.is_some() { 0 } else { frame.ticks })?;
        if !self.controls.is_busy() {
            self.recovery_copy.follow(&mut self.simulation)?;
        }
        if self.dialog.is_none() && !self.simulation.is_still() {
            frame.app.sound.hiss_for(self.simulation.sand.activity().dirty_tiles / 4);
        }
        if self.dialog.is_none() && (!was_still || self.controls.is_busy()) {
            ui.ctx().request_repaint();
        }
        Ok(Flow::Stay)
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        let field = self.recovery_copy.field(&self.simulation)?;
        self.simulation.renew(|schedule| graphics.kernels(schedule), &graphics.gpu.queue, &field)?;
        self.renderer = SandRenderer::new(&graphics.gpu.device, graphics.format, Background::Glass);
        self.controls.release();
        self.say(tr!("sandbox-renewed"));
        Ok(())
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
        Some(self.camera.show(self.simulation.sand.buffers()))
    }

    fn prepare(&mut self, _: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]) {
        let sand = &self.simulation.sand;
        self.renderer.prepare(sand, encoder, screen, self.camera.show(sand.buffers()).placement());
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.renderer.draw(pass);
    }
}
