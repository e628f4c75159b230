//! Drawing that every screen shares. The window and offscreen pictures use the same code.

mod backdrop;
mod field_cache;
mod field_view;
mod frame_target;
mod graphics;
mod layer;
mod model;
mod offscreen;
mod panel;
mod ui_layer;
mod world_renderer;

pub(crate) use backdrop::{Backdrop, GlassCase};
pub(crate) use field_cache::FieldCache;
pub(crate) use field_view::{AwakeTiles, FieldOnScreen};
pub(crate) use frame_target::FrameTarget;
pub(crate) use graphics::Graphics;
pub(crate) use model::{Material, Mesh, Model};
pub(crate) use offscreen::Offscreen;
pub(crate) use panel::Panel;
pub(crate) use ui_layer::UiLayer;
pub(crate) use world_renderer::{Camera, Item, Lamp, Quality, RenderScene, WorldPanel, WorldRenderer};

use crate::gpu::shaders::Shader;
use crate::gpu::timers::Dispatch;
use crate::gpu::{self, Gpu};

/// The load operation for a pass that will cover its whole target.
pub(crate) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// The light's projection is orthographic, so 16 bits are far finer than a texel of the map.
const SHADOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
/// Samples per pixel for anti-aliasing. Every adapter supports this count.
const SAMPLES: u32 = 4;

/// What a pipeline draws on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// The frame or a panel, with no depth.
    Flat,
    /// The 3D scene, with this many samples per pixel. The pipeline tests and writes depth.
    Solid(u32),
    /// The 3D scene, for a pipeline that tests depth but does not write it.
    BehindSolids(u32),
    /// A shadow map, which has only depth.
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
    /// With `None`, the layout is derived from the shader.
    pub layout: Option<wgpu::PipelineLayout>,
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
            layout: None,
            topology: wgpu::PrimitiveTopology::TriangleStrip,
        }
    }

    fn build(self, gpu: &Gpu, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let (device, module) = (&gpu.device, gpu.module(self.shader));
        let buffers: Vec<_> = self.buffers.into_iter().map(Some).collect();
        let targets =
            [Some(wgpu::ColorTargetState { format, blend: self.blend, write_mask: wgpu::ColorWrites::ALL })];
        let samples = match self.target {
            Target::Solid(samples) | Target::BehindSolids(samples) => samples,
            Target::Flat | Target::ShadowMap => 1,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.shader.name),
            layout: self.layout.as_ref(),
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
                format: if self.target == Target::ShadowMap { SHADOW_FORMAT } else { DEPTH_FORMAT },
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

/// An attachment whose contents never outlive a pass. A tiling GPU, such as Apple's, gives it no memory.
fn transient_target(
    gpu: &Gpu,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    samples: u32,
) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TRANSIENT_ATTACHMENT;
    gpu::sampled_texture(&gpu.device, "scene target", size, format, usage, samples)
}

fn to_vec2(size: [u32; 2]) -> egui::Vec2 {
    size.map(|side| side as f32).into()
}

/// Draws into the `size` pixels at the target's top left corner.
fn set_viewport(pass: &mut wgpu::RenderPass<'_>, size: [u32; 2]) {
    pass.set_viewport(0.0, 0.0, size[0] as f32, size[1] as f32, 0.0, 1.0);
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
