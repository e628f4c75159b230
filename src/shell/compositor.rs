//! Makes one frame of a screen, for the window or for a picture.

use std::time::Duration;

use super::overlay::{self, Overlay};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::gpu::texture_size;
use crate::render::{Backdrop, FrameTarget, Graphics, UiLayer, WorldRenderer};
use crate::ui::input::GamepadInput;
use crate::ui::theme;

pub(super) struct Compositor {
    pub graphics: Graphics,
    pub context: egui::Context,
    pub app: AppContext,
    /// The backdrop and the 3D renderer are made when a screen first needs them.
    backdrop: Option<Backdrop>,
    world: Option<WorldRenderer>,
    ui_layer: UiLayer,
    overlay: Option<Overlay>,
    /// False with no window, where a frame's seconds are simulated and say nothing of its cost.
    adapts_resolution: bool,
    /// Whether the latest frame asked for the next at once. Only then is the time between them a frame's cost.
    is_animating: bool,
}

/// The input and the time that have gathered since the last frame.
#[derive(Default)]
pub(super) struct FrameInput {
    pub input: egui::RawInput,
    pub pad: GamepadInput,
    pub ticks: u32,
    pub seconds: f64,
}

impl Compositor {
    pub fn new(graphics: Graphics, app: AppContext) -> Self {
        crate::platform::memory::return_large_blocks();
        let ui_layer = UiLayer::new(&graphics);
        Self {
            graphics,
            context: theme::new_context(),
            app,
            backdrop: None,
            world: None,
            ui_layer,
            overlay: None,
            adapts_resolution: true,
            is_animating: false,
        }
    }

    /// Moves itself and `screen` to a new device, after the old one was lost.
    pub fn renew(&mut self, graphics: Graphics, screen: &mut dyn Screen) -> Result<()> {
        // egui uploads its font atlas only once, so its context must be replaced too.
        self.ui_layer = UiLayer::new(&graphics);
        self.context = theme::new_context();
        self.graphics = graphics;
        let had_overlay = self.overlay.is_some();
        self.forget_drawing();
        self.overlay = had_overlay.then(|| Overlay::open(&self.graphics));
        screen.renew(&self.graphics, &mut self.app)?;
        self.graphics.gpu.check()
    }

    /// Drops all cached drawing, so that the next frame is drawn from scratch.
    pub fn forget_drawing(&mut self) {
        self.backdrop = None;
        self.world = None;
        self.overlay = None;
    }

    /// Sets the UI scale for a target of `size` pixels. Call it before taking the frame's input.
    pub fn fit(&self, screen: &dyn Screen, size: [u32; 2], desktop_scale: f32) {
        let size = overlay::game_size(&self.overlay, size);
        let wanted = self.app.user_data.settings.ui_scale as f32 / 100.0;
        let scale = crate::ui::pixels_per_point(size)
            * if screen.can_be_enlarged() { wanted } else { wanted.min(1.0) };
        self.context.options_mut(|options| options.zoom_factor = scale / desktop_scale);
    }

    pub fn frame(
        &mut self,
        screen: &mut dyn Screen,
        moment: FrameInput,
        target: &wgpu::TextureView,
    ) -> Result<(Transition, egui::FullOutput)> {
        let FrameInput { mut input, ref pad, ticks, seconds } = moment;
        // The profiler takes a part of the target, and the game gets the rest.
        let whole = texture_size(target);
        let size = overlay::game_size(&self.overlay, whole);
        let (ticks, seconds) =
            overlay::begin_frame(&mut self.overlay, &mut input, whole, (ticks, seconds), &mut self.app);
        let graphics = &self.graphics;
        let mut flow = Ok(Transition::Stay);
        let mut output = self.context.run_ui(input, |ui| {
            Overlay::toggle_on_key(&mut self.overlay, ui, graphics);
            flow = screen.update(&mut Frame { graphics, ui, pad, app: &mut self.app, ticks, seconds });
            if let Some(overlay) = &mut self.overlay {
                overlay.update(ui, graphics);
            }
        });

        self.draw(screen, &mut output, FrameTarget::new(target, size), whole, seconds);
        let gpu = &self.graphics.gpu;
        gpu.timers.end_frame(&gpu.device, &gpu.queue);
        gpu.check()?;
        Ok((flow?, output))
    }

    /// Draws the scenery or the backdrop, the screen's own pass, the actors and the UI. The UI alone has the
    /// `whole` size of the target.
    fn draw(
        &mut self,
        screen: &mut dyn Screen,
        output: &mut egui::FullOutput,
        mut frame: FrameTarget<'_>,
        whole: [u32; 2],
        seconds: f64,
    ) {
        let (graphics, gpu, size) = (&self.graphics, &self.graphics.gpu, frame.size);
        let (quality, scene) = (self.app.quality(gpu), screen.take_scene());
        // Each of the two holds textures of the screen's size, so only the one in use is kept.
        self.world.take_if(|world| scene.is_none() || world.quality != quality);
        self.backdrop.take_if(|_| scene.is_some());

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let custom_pass = screen.custom_pass().map(|custom_pass| {
            custom_pass.prepare(graphics, &mut encoder, size);
            &*custom_pass
        });
        if let Some(scene) = scene {
            let world = self.world.get_or_insert_with(|| WorldRenderer::new(quality));
            if !(self.adapts_resolution && self.app.user_data.settings.adaptive_resolution) {
                world.stop_adapting();
            } else if self.is_animating && seconds > 0.0 {
                world.note_frame(seconds);
            }
            world.draw_scenery(graphics, &mut encoder, &mut frame, scene, seconds);
        } else {
            let backdrop = self.backdrop.get_or_insert_with(|| Backdrop::new(graphics));
            backdrop.prepare(graphics, &mut encoder, size, custom_pass.and_then(CustomPass::glass_case));
            frame.pass(gpu, &mut encoder, "draw backdrop", |pass| backdrop.draw(pass));
        }
        if let Some(custom_pass) = custom_pass {
            frame.pass(gpu, &mut encoder, "draw sand", |pass| custom_pass.draw(pass));
        }
        if let Some((overlay, field)) = self.overlay.as_mut().zip(custom_pass.and_then(CustomPass::field)) {
            overlay.shows_tiles = true;
            overlay.tiles.prepare(graphics, &mut encoder, size, field);
            frame.pass(gpu, &mut encoder, "draw awake tiles", |pass| overlay.tiles.layer.draw(pass));
        }
        if let Some(world) = &mut self.world {
            world.draw_actors(graphics, &mut encoder, &mut frame);
        }
        self.ui_layer.prepare(gpu, &self.context, output, whole);
        frame.size = whole;
        frame.pass(gpu, &mut encoder, "draw UI", |pass| self.ui_layer.draw(pass));
        gpu.queue.submit([encoder.finish()]);

        self.is_animating = output.viewport_output.values().any(|viewport| viewport.repaint_delay.is_zero());
        if seconds > 0.0 && self.world.as_ref().is_some_and(WorldRenderer::is_behind) {
            output.viewport_output.values_mut().for_each(|viewport| viewport.repaint_delay = Duration::ZERO);
        }
    }

    /// A frame with no window and no input. With no ticks, no time passes.
    pub fn offscreen_frame(
        &mut self,
        screen: &mut dyn Screen,
        ticks: u32,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        self.scripted_frame(screen, ticks, Vec::new(), target)
    }

    /// A frame with no window, in which the screen gets `events` as its input.
    pub fn scripted_frame(
        &mut self,
        screen: &mut dyn Screen,
        ticks: u32,
        events: Vec<egui::Event>,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        self.adapts_resolution = false;
        let size = texture_size(target);
        self.fit(screen, size, 1.0);
        let points = egui::vec2(size[0] as f32, size[1] as f32) / self.context.zoom_factor();
        let seconds = f64::from(ticks) / f64::from(crate::base::clock::TICKS_PER_SECOND);
        // A still picture moves egui's clock on, so that displays with a slow refresh are up to date in it.
        let time = self.context.input(|input| input.time) + if ticks == 0 { 1.0 } else { seconds };
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        let input = egui::RawInput { screen_rect, time: Some(time), events, ..Default::default() };
        self.frame(screen, FrameInput { input, ticks, seconds, ..Default::default() }, target).map(drop)
    }
}
