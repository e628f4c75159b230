//! Drawing that every screen shares. The window and offscreen pictures use the same code.

mod backdrop;
mod graphics;
mod offscreen;
mod sand_picture;
mod ui_layer;

pub(crate) use backdrop::{Backdrop, GlassCase};
pub(crate) use graphics::Graphics;
pub(crate) use offscreen::Offscreen;
pub(crate) use sand_picture::SandPicture;
pub(crate) use ui_layer::UiLayer;

use crate::gpu::shaders::Shader;

/// What differs between our render pipelines.
pub(crate) struct DrawPipeline {
    pub shader: Shader,
    /// The entry points are this followed by `vertex` and by `fragment`.
    pub prefix: &'static str,
    pub buffer: Option<wgpu::VertexBufferLayout<'static>>,
    pub blend: Option<wgpu::BlendState>,
    pub topology: wgpu::PrimitiveTopology,
}

impl DrawPipeline {
    /// Draws rectangles as strips of four vertices.
    pub fn opaque_quads(shader: Shader) -> Self {
        Self {
            shader,
            prefix: "",
            buffer: None,
            blend: None,
            topology: wgpu::PrimitiveTopology::TriangleStrip,
        }
    }

    fn build(self, device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let module = self.shader.module(device);
        let buffers: Vec<_> = self.buffer.into_iter().map(Some).collect();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.shader.name),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(&format!("{}vertex", self.prefix)),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(&format!("{}fragment", self.prefix)),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: self.blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(crate) fn smooth_sampler(device: &wgpu::Device) -> wgpu::Sampler {
    let linear = wgpu::FilterMode::Linear;
    device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        ..Default::default()
    })
}

/// Begins a pass that will cover all of `target`.
pub(crate) fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}

pub(crate) fn draw_quads(
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    bindings: &wgpu::BindGroup,
    count: u32,
) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, bindings, &[]);
    pass.draw(0..4, 0..count);
}
