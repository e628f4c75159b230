//! Drawing that every screen shares. The window and offscreen pictures use the same code.

mod backdrop;
mod field_view;
mod graphics;
mod offscreen;
mod sand_picture;
mod ui_layer;

pub(crate) use backdrop::{Backdrop, GlassCase};
pub(crate) use field_view::{AwakeTiles, FieldLayer, FieldOnScreen};
pub(crate) use graphics::Graphics;
pub(crate) use offscreen::Offscreen;
pub(crate) use sand_picture::{COARSEST_LEVEL, SandPicture};
pub(crate) use ui_layer::UiLayer;

use crate::gpu::shaders::Shader;
use crate::gpu::timers::Dispatch;
use crate::gpu::{self, Gpu};

/// How a pass begins that will cover its whole target.
pub(crate) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

/// What differs between our render pipelines.
pub(crate) struct DrawPipeline {
    pub shader: Shader,
    /// The vertex and the fragment entry point.
    pub entries: [&'static str; 2],
    pub buffer: Option<wgpu::VertexBufferLayout<'static>>,
    pub blend: Option<wgpu::BlendState>,
    pub topology: wgpu::PrimitiveTopology,
}

impl DrawPipeline {
    /// Draws rectangles as strips of four vertices.
    pub fn opaque_quads(shader: Shader) -> Self {
        Self {
            shader,
            entries: ["vertex", "fragment"],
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
                entry_point: Some(self.entries[0]),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(self.entries[1]),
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

pub(crate) fn smooth_sampler(device: &wgpu::Device, edges: wgpu::AddressMode) -> wgpu::Sampler {
    let linear = wgpu::FilterMode::Linear;
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: edges,
        address_mode_v: edges,
        mag_filter: linear,
        min_filter: linear,
        ..Default::default()
    })
}

/// A compute pass of one dispatch.
fn dispatch<const N: usize>(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    label: &str,
    pipeline: &wgpu::ComputePipeline,
    resources: [wgpu::BindingResource<'_>; N],
    workgroups: [u32; 2],
) {
    let bindings = gpu::bind_group(&gpu.device, label, &pipeline.get_bind_group_layout(0), resources);
    gpu.timers.compute_pass(encoder, label, (pipeline, &bindings), &[Dispatch { offset: None, workgroups }]);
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
