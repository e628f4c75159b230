//! The painted desert behind screens with no 3D scene. It is costly, so it is painted once and copied each frame.

use bytemuck::{Pod, Zeroable};

use super::{CLEAR, DrawPipeline, Graphics, draw_quads};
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
    copy: wgpu::RenderPipeline,
    format: wgpu::TextureFormat,
    /// The desert is cached apart from the case, since the case changes with each screen and the desert only with the window.
    desert: Option<wgpu::TextureView>,
    painted: Option<(BackdropView, wgpu::BindGroup)>,
}

impl Backdrop {
    pub fn new(graphics: &Graphics) -> Self {
        let [paint_desert, paint_case] = ["desert_fragment", "case_fragment"].map(|fragment| {
            graphics.draw_pipeline(DrawPipeline {
                entries: ["vertex", fragment],
                ..DrawPipeline::opaque_quads(shaders::BACKDROP)
            })
        });
        let copy = graphics.draw_pipeline(DrawPipeline::opaque_quads(shaders::COPY));
        Self { paint_desert, paint_case, copy, format: graphics.format, desert: None, painted: None }
    }

    /// A new texture of the screen's size, filled by `pipeline`.
    fn paint<const N: usize>(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        screen: [u32; 2],
        pipeline: &wgpu::RenderPipeline,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let canvas = gpu::texture(&gpu.device, "backdrop", screen, self.format, usage);
        let bindings =
            gpu::bind_group(&gpu.device, "backdrop", &pipeline.get_bind_group_layout(0), resources);
        gpu.timers.render_pass(encoder, "paint backdrop", &canvas, CLEAR, |pass| {
            draw_quads(pass, pipeline, &bindings, 1)
        });
        canvas
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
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
        if self.painted.as_ref().is_some_and(|(painted, _)| *painted == view) {
            return;
        }
        let uniform = gpu.uniform("backdrop", view);
        let kept = self.desert.take().filter(|desert| gpu::texture_size(desert) == screen);
        let desert = kept.unwrap_or_else(|| {
            self.paint(gpu, encoder, screen, &self.paint_desert, [uniform.as_entire_binding()])
        });
        let resources = [uniform.as_entire_binding(), wgpu::BindingResource::TextureView(&desert)];
        let canvas = self.paint(gpu, encoder, screen, &self.paint_case, resources);
        self.desert = Some(desert);

        let [width, height] = view.screen;
        let hole = [glass.min.x / width, glass.min.y / height, glass.max.x / width, glass.max.y / height];
        let hole = gpu.uniform("backdrop hole", hole);
        let source = [wgpu::BindingResource::TextureView(&canvas), hole.as_entire_binding()];
        self.painted = Some((
            view,
            gpu::bind_group(&gpu.device, "backdrop", &self.copy.get_bind_group_layout(0), source),
        ));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some((_, bindings)) = &self.painted {
            draw_quads(pass, &self.copy, bindings, 4);
        }
    }
}

#[test]
fn the_view_has_the_same_layout_in_rust_and_wgsl() {
    shaders::tests::assert_mirrors!(
        shaders::BACKDROP,
        BackdropView { screen, glass_centre, glass_half_size, frame_width, unused }
    );
}
