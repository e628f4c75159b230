//! Pictures of the open desert under a given sky.

use egui::{Align2, RawInput, Rect, pos2, vec2};
use glam::{Vec3, vec3};

use crate::base::error::Result;
use crate::render::{Camera, Graphics, Lamp, Offscreen, Quality, RenderScene, UiLayer, WorldRenderer};
use crate::sky::{Presets, Sky};
use crate::ui::{paint, theme};

const SHEET: [u32; 2] = [4, 5];
const SHEET_CELL: [u32; 2] = [400, 225];

/// A view toward the sunset, with the oasis and the moon to the left. Mornings look the other way, at the sunrise.
fn scene(graphics: &Graphics, sky: Sky, [width, height]: [u32; 2]) -> RenderScene {
    let eye = vec3(0.0, 9.0, 0.0);
    RenderScene {
        camera: Camera::looking_at(eye, eye + vec3(-0.08, 0.2, -1.0), 46.0, width as f32 / height as f32),
        camera_moves: false,
        sky,
        heading: if (90.0..340.0).contains(&sky.angle) { -15.0 } else { 165.0 },
        metres_per_unit: super::METRES_PER_UNIT,
        lamp: Lamp::default(),
        shadow_sphere: (vec3(-20.0, 0.0, -80.0), Vec3::splat(60.0).length()),
        scenery: super::scenery(graphics, 0.0),
        hidden: egui::Rect::NOTHING,
        actors: Vec::new(),
        signs: Vec::new(),
    }
}

pub(crate) fn picture(graphics: &Graphics, sky: Sky, size: [u32; 2]) -> Offscreen {
    let target = Offscreen::new(&graphics.gpu, size);
    target.draw_scene(graphics, &mut WorldRenderer::new(Quality::High), scene(graphics, sky, size));
    target
}

/// A contact sheet of all presets, each with its number and name.
pub(crate) fn sheet(graphics: &Graphics, presets: &Presets) -> Result<Offscreen> {
    let gpu = &graphics.gpu;
    let size = [0, 1].map(|axis| SHEET[axis] * SHEET_CELL[axis]);
    let sheet = Offscreen::new(gpu, size);
    let cell = Offscreen::new(gpu, SHEET_CELL);
    let mut world = WorldRenderer::new(Quality::Medium);
    let corner = |index: u32| [index % SHEET[0] * SHEET_CELL[0], index / SHEET[0] * SHEET_CELL[1]];
    for (index, (_, look, angle)) in (0..).zip(presets.all()) {
        // A sun exactly on the horizon would be behind the dunes.
        let angle = if angle == 180.0 { 175.0 } else { angle + 5.0 };
        cell.draw_scene(graphics, &mut world, scene(graphics, Sky { look, angle, fog: 0.0 }, SHEET_CELL));
        sheet.paste(gpu, &cell, corner(index));
    }

    let context = theme::new_context();
    let mut layer = UiLayer::new(graphics);
    let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(size[0] as f32, size[1] as f32)));
    let mut output = context.run_ui(RawInput { screen_rect, ..Default::default() }, |ui| {
        for (index, (name, ..)) in (0..).zip(presets.all()) {
            let [x, y] = corner(index).map(|along| along as f32);
            let place = Rect::from_min_size(pos2(x + 8.0, y + 8.0), vec2(150.0, 24.0));
            paint::panel(ui.painter(), place, 8.0);
            paint::fitted_to(
                ui.painter(),
                place.shrink(8.0),
                Align2::LEFT_CENTER,
                &format!("{index}  {name}"),
                theme::body(16.0),
                theme::CREAM,
            );
        }
    });
    layer.prepare(gpu, &context, &mut output, size);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    gpu.timers.render_pass(&mut encoder, "draw UI", &sheet.view, wgpu::LoadOp::Load, |pass| layer.draw(pass));
    gpu.queue.submit([encoder.finish()]);
    gpu.check().map(|()| sheet)
}
