//! Drawing that every screen shares. The window and offscreen pictures use the same code.

mod backdrop;
mod field_view;
mod graphics;
mod offscreen;
mod panel;
mod ui_layer;
mod world_renderer;

pub(crate) use backdrop::{Backdrop, GlassCase};
pub(crate) use field_view::{AwakeTiles, FieldOnScreen};
pub(crate) use graphics::Graphics;
pub(crate) use offscreen::Offscreen;
pub(crate) use panel::Panel;
pub(crate) use ui_layer::UiLayer;
pub(crate) use world_renderer::{
    Camera, Item, Lamp, Material, Mesh, Model, Quality, RenderScene, Sign, WorldRenderer,
};

use crate::gpu::shaders::Shader;
use crate::gpu::timers::Dispatch;
use crate::gpu::{self, Gpu};

/// How a pass begins that will cover its whole target.
pub(crate) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// For anti-aliasing. Every adapter has this many.
const SAMPLES: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// The frame or a panel, with no depth.
    Flat,
    /// The 3D scene, with so many samples a pixel. It tests and sets the depth.
    Solid(u32),
    /// The same, but it only tests the depth.
    BehindSolids(u32),
    /// Depth alone.
    ShadowMap,
}

/// What differs between our render pipelines.
pub(crate) struct DrawPipeline {
    pub shader: Shader,
    /// The vertex and the fragment entry point.
    pub entries: [&'static str; 2],
    pub buffers: Vec<wgpu::VertexBufferLayout<'static>>,
    pub blend: Option<wgpu::BlendState>,
    pub topology: wgpu::PrimitiveTopology,
    pub target: Target,
}

impl DrawPipeline {
    /// Draws rectangles as strips of four vertices.
    pub fn opaque_quads(shader: Shader) -> Self {
        Self {
            shader,
            entries: ["vertex", "fragment"],
            buffers: Vec::new(),
            target: Target::Flat,
            blend: None,
            topology: wgpu::PrimitiveTopology::TriangleStrip,
        }
    }

    fn build(self, device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let module = self.shader.module(device);
        let buffers: Vec<_> = self.buffers.into_iter().map(Some).collect();
        let targets =
            [Some(wgpu::ColorTargetState { format, blend: self.blend, write_mask: wgpu::ColorWrites::ALL })];
        let samples = match self.target {
            Target::Solid(samples) | Target::BehindSolids(samples) => samples,
            Target::Flat | Target::ShadowMap => 1,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.shader.name),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(self.entries[0]),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            fragment: (self.target != Target::ShadowMap).then(|| wgpu::FragmentState {
                module: &module,
                entry_point: Some(self.entries[1]),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                cull_mode: matches!(self.target, Target::Solid(_) | Target::ShadowMap)
                    .then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: (self.target != Target::Flat).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!matches!(self.target, Target::BehindSolids(_))),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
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
