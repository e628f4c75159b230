//! The painted desert behind screens with no 3D scene. It is costly, so it is painted once and copied each frame.

use bytemuck::{Pod, Zeroable};

use super::layer::{Layer, WHOLE, around, normalised};
use super::{CLEAR, DrawPipeline, Graphics, draw_quads, set_viewport};
use crate::gpu::{self, Gpu, shaders};

/// Where to paint the frame of a glass case, in screen pixels. The screen must fill the glass.
#[derive(Clone, Copy)]
pub(crate) struct GlassCase {
    pub glass: egui::Rect,
    pub frame_width: f32,
}

/// Mirrors `BackdropView` in shaders/render/backdrop.wgsl.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct BackdropView {
    screen: [f32; 2],
    glass_centre: [f32; 2],
    glass_half_size: [f32; 2],
    frame_width: f32,
    unused: f32,
}

pub(crate) struct Backdrop {
    paint_desert: wgpu::RenderPipeline,
    paint_case: wgpu::RenderPipeline,
    /// The desert is cached apart from the case, since the case changes with each screen and the desert
    /// only with the window.
    desert: Option<Layer>,
    with_case: Option<Layer>,
    painted: Option<BackdropView>,
}

impl Backdrop {
    pub fn new(graphics: &Graphics) -> Self {
        let [paint_desert, paint_case] = ["desert_fragment", "case_fragment"].map(|fragment| {
            graphics.draw_pipeline(DrawPipeline {
                entries: ["vertex", fragment],
                ..DrawPipeline::opaque_quads(shaders::BACKDROP)
            })
        });
        Self { paint_desert, paint_case, desert: None, with_case: None, painted: None }
    }

    pub fn prepare(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        screen: [u32; 2],
        case: Option<GlassCase>,
    ) {
        let GlassCase { glass, frame_width } =
            case.unwrap_or(GlassCase { glass: egui::Rect::ZERO, frame_width: 0.0 });
        let view = BackdropView {
            screen: screen.map(|side| side as f32),
            glass_centre: glass.center().into(),
            glass_half_size: (glass.size() / 2.0).into(),
            frame_width,
            unused: 0.0,
        };
        let painted = self.painted.replace(view);
        if painted == Some(view) {
            return;
        }
        let (gpu, uniform) = (&graphics.gpu, graphics.gpu.uniform("backdrop", view));
        let desert = Layer::resize(&mut self.desert, graphics, screen);
        if painted.is_none_or(|painted| painted.screen != view.screen) {
            fill(gpu, encoder, desert, &self.paint_desert, [uniform.as_entire_binding()]);
        }
        let with_case = Layer::resize(&mut self.with_case, graphics, screen);
        let resources = [uniform.as_entire_binding(), wgpu::BindingResource::TextureView(&desert.texture)];
        fill(gpu, encoder, with_case, &self.paint_case, resources);
        with_case.show(gpu, &around(WHOLE, normalised(glass, screen)), screen);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(layer) = &self.with_case {
            layer.draw(pass);
        }
    }
}

fn fill<const N: usize>(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    layer: &Layer,
    pipeline: &wgpu::RenderPipeline,
    resources: [wgpu::BindingResource<'_>; N],
) {
    let bindings = gpu::bind_group(&gpu.device, "backdrop", &pipeline.get_bind_group_layout(0), resources);
    gpu.timers.render_pass(encoder, "paint backdrop", &layer.texture, CLEAR, |pass| {
        set_viewport(pass, layer.size);
        draw_quads(pass, pipeline, &bindings, 1);
    });
}

#[test]
fn the_view_has_the_same_layout_in_rust_and_wgsl() {
    shaders::tests::assert_mirrors!(
        shaders::BACKDROP,
        BackdropView { screen, glass_centre, glass_half_size, frame_width, unused }
    );
}
