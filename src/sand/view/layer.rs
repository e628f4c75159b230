//! Draws an image of a field through a viewport that pans and zooms.

use bytemuck::{Pod, Zeroable};

use super::viewport::Viewport;
use crate::gpu::{self, Context, shaders};

/// Mirrors `FieldView` in shaders/sand_view/field.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FieldView {
    viewport: [f32; 4],
    screen: [f32; 2],
    origin: [f32; 2],
    field: [f32; 2],
    image: [f32; 2],
    texel: f32,
    unused_a: f32,
    unused_b: [f32; 2],
}

/// What shows where the field is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Background {
    /// Dark glass. The whole viewport is covered.
    Glass,
    /// Whatever the target already holds.
    Transparent,
}

/// What a render pass draws on.
#[derive(Clone, Copy)]
pub(crate) struct TargetFormat {
    pub colour: wgpu::TextureFormat,
    pub samples: u32,
    pub depth: Option<wgpu::TextureFormat>,
}

impl TargetFormat {
    pub fn plain(colour: wgpu::TextureFormat) -> Self {
        Self { colour, samples: 1, depth: None }
    }
}

pub(crate) struct FieldLayer {
    device: wgpu::Device,
    pipeline: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    sampler: wgpu::Sampler,
    bindings: Option<wgpu::BindGroup>,
}

impl FieldLayer {
    /// Draws a shaded field over `background`.
    pub fn on(context: &Context, target: TargetFormat, background: Background) -> Self {
        match background {
            Background::Glass => Self::new(context, target, "on_glass", None),
            Background::Transparent => Self::new(
                context,
                target,
                "see_through",
                Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ),
        }
    }

    /// `fragment` names an entry point of shaders/sand_view/field.wgsl.
    pub fn new(
        context: &Context,
        target: TargetFormat,
        fragment: &str,
        blend: Option<wgpu::BlendState>,
    ) -> Self {
        use wgpu::TextureFormat::{Rgba16Float, Rgba32Float};
        let (device, format, module) = (&context.device, target.colour, context.module(shaders::FIELD));
        let is_linear = format.is_srgb() || matches!(format, Rgba16Float | Rgba32Float);
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(shaders::FIELD.name),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(fragment),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[("WRITES_LINEAR_LIGHT", is_linear.into())],
                    ..Default::default()
                },
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: target.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let uniform = super::texture::uniform_buffer::<FieldView>(device, "field view");
        Self { device: device.clone(), pipeline, uniform, sampler, bindings: None }
    }

    /// A texel of `image` is `texel_pixels` field pixels a side, and the image wraps round.
    pub fn place(
        &mut self,
        queue: &wgpu::Queue,
        field_size: [u32; 2],
        target_size: [u32; 2],
        Viewport { rect, origin, zoom }: Viewport,
        (image, texel_pixels): (&wgpu::TextureView, u32),
    ) {
        let texel = zoom * texel_pixels as f32;
        let view = FieldView {
            viewport: rect,
            screen: target_size.map(|side| side as f32),
            origin,
            field: field_size.map(|side| side as f32 * zoom),
            image: gpu::texture_size(image).map(|side| side as f32 * texel),
            texel,
            ..Zeroable::zeroed()
        };
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&view));
        let resources = [
            self.uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(image),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        let layout = self.pipeline.get_bind_group_layout(0);
        self.bindings = Some(gpu::bind_group(&self.device, "field view", &layout, resources));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(bindings) = &self.bindings {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, bindings, &[]);
            pass.draw(0..4, 0..1);
        }
    }
}

#[test]
fn the_view_has_the_same_layout_in_rust_and_wgsl() {
    shaders::tests::assert_mirrors!(
        shaders::FIELD,
        FieldView { viewport, screen, origin, field, image, texel, unused_a, unused_b }
    );
}
