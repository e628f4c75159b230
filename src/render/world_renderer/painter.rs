//! The pipelines of the 3D passes, and the calls that draw with them.

use std::rc::Rc;

use super::quality::{Shading, Style};
use super::scene::{INSTANCES, Instance};
use super::view::{WIDE_SHADOW_SIDE, WorldView};
use super::{Item, WorldPanel, noise};
use crate::base::wgsl::from_wgsl;
use crate::gpu::{self, Gpu, shaders};
use crate::render::model::VERTICES;
use crate::render::{DrawPipeline, Graphics, SHADOW_FORMAT, Target, draw_quads, smooth_sampler};

/// The noise has faded out at this distance.
const GRAIN_DISTANCE: f32 = from_wgsl!("world/mesh", GRAIN_DISTANCE);

/// An item with its index among the instances of a [`Batch`].
pub(super) type Indexed<'a> = (u32, &'a Item);

pub(super) struct Painter {
    pub style: Style,
    layout: wgpu::BindGroupLayout,
    shadow: wgpu::RenderPipeline,
    /// The sky by day, and by night.
    skies: [wgpu::RenderPipeline; 2],
    sign: wgpu::RenderPipeline,
    /// Each with its shading, and whether it blends.
    meshes: Vec<((Shading, bool), wgpu::RenderPipeline)>,
    shadow_map: wgpu::TextureView,
    /// A 1 x 1 placeholder if this quality has no wide shadow map.
    wide_shadow_map: wgpu::TextureView,
    shadow_sampler: wgpu::Sampler,
    noise: (wgpu::TextureView, wgpu::Sampler),
    sign_sampler: wgpu::Sampler,
}

/// A view and a list of instances, uploaded to the GPU.
pub(super) struct InstanceBatch {
    pub view: WorldView,
    uniform: wgpu::Buffer,
    instances: wgpu::Buffer,
    bindings: wgpu::BindGroup,
}

/// One layout serves every pipeline but the shadows', so that they can share a bind group.
fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    use wgpu::{BindingType, SamplerBindingType, TextureSampleType};
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let types = [
        BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        texture(TextureSampleType::Float { filterable: true }),
        BindingType::Sampler(SamplerBindingType::Filtering),
        texture(TextureSampleType::Depth),
        BindingType::Sampler(SamplerBindingType::Comparison),
        texture(TextureSampleType::Depth),
    ];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("world"),
        entries: &entries,
    })
}

fn mesh_pipeline(shading: Shading) -> DrawPipeline {
    let (shader, entries) = match shading {
        Shading::SoftShadows => (shaders::MESH, ["vertex", "soft_shadows"]),
        Shading::WideShadows => (shaders::MESH, ["vertex", "wide_shadows"]),
        Shading::HardShadows => (shaders::MESH, ["vertex", "hard_shadows"]),
        Shading::Distant => (shaders::MESH, ["vertex", "distant"]),
        Shading::VertexLitShadows => (shaders::VERTEX_LIT, ["shadowed_vertex", "with_shadows"]),
        Shading::VertexLitGrain => (shaders::VERTEX_LIT, ["grained_vertex", "with_grain"]),
        Shading::VertexLit => (shaders::VERTEX_LIT, ["plain_vertex", "plain"]),
    };
    DrawPipeline {
        entries,
        buffers: vec![VERTICES, INSTANCES],
        topology: wgpu::PrimitiveTopology::TriangleList,
        ..DrawPipeline::opaque_quads(shader)
    }
}

impl Painter {
    pub fn new(graphics: &Graphics, style: Style) -> Self {
        let (device, layout) = (&graphics.gpu.device, bind_group_layout(&graphics.gpu.device));
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let build = |pipeline, target, blends: bool| {
            let blend = blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            graphics.draw_pipeline(DrawPipeline {
                target,
                blend,
                layout: Some(pipeline_layout.clone()),
                ..pipeline
            })
        };
        let behind_solids = Target::BehindSolids(style.samples);
        let sky = |entries| {
            build(DrawPipeline { entries, ..DrawPipeline::opaque_quads(shaders::SKY) }, behind_solids, false)
        };
        let sign = DrawPipeline { buffers: vec![INSTANCES], ..DrawPipeline::opaque_quads(shaders::SIGN) };
        let mut wanted =
            vec![(style.near, false), (style.far, false), (style.front, false), (style.front, true)];
        if style.front == Shading::VertexLitGrain {
            wanted.extend([
                (Shading::VertexLit, false),
                (Shading::VertexLit, true),
                (Shading::VertexLitShadows, false),
            ]);
        }
        let mesh = |(shading, blends)| {
            ((shading, blends), build(mesh_pipeline(shading), Target::Solid(style.samples), blends))
        };
        let shadow_map = |side: u32| {
            let size = [side.min(device.limits().max_texture_dimension_2d); 2];
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
            gpu::texture(device, "shadow map", size, SHADOW_FORMAT, usage)
        };
        Self {
            style,
            shadow: graphics.draw_pipeline(DrawPipeline {
                entries: ["shadow_vertex", ""],
                target: Target::ShadowMap,
                ..mesh_pipeline(Shading::HardShadows)
            }),
            skies: [sky(["vertex", "day"]), sky(["vertex", "night"])],
            sign: build(sign, behind_solids, true),
            meshes: wanted.into_iter().map(mesh).collect(),
            layout,
            shadow_map: shadow_map(style.shadow_side),
            wide_shadow_map: shadow_map(if style.far == Shading::WideShadows { WIDE_SHADOW_SIDE } else { 1 }),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            }),
            noise: noise::texture(&graphics.gpu),
            sign_sampler: smooth_sampler(device, wgpu::AddressMode::ClampToEdge),
        }
    }

    pub fn view_of(&self, scene: &super::RenderScene) -> WorldView {
        WorldView::of(scene, self.shadow_map.texture().width(), self.style.shadow_offset())
    }

    pub fn upload(
        &self,
        gpu: &Gpu,
        view: WorldView,
        instances: impl Iterator<Item = Instance>,
    ) -> InstanceBatch {
        // A buffer may not be empty.
        let instances: Vec<_> = instances.chain([bytemuck::Zeroable::zeroed()]).collect();
        let (usage, bytes) = (wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&instances));
        let uniform = gpu.uniform("world view", view);
        InstanceBatch {
            view,
            instances: gpu::buffer_with(&gpu.device, &gpu.queue, "instances", usage, bytes),
            bindings: self.bind(gpu, &uniform, &self.noise.0, &self.noise.1),
            uniform,
        }
    }

    fn bind(
        &self,
        gpu: &Gpu,
        uniform: &wgpu::Buffer,
        texture: &wgpu::TextureView,
        sampler: &wgpu::Sampler,
    ) -> wgpu::BindGroup {
        use wgpu::BindingResource::{Sampler, TextureView};
        let resources = [
            uniform.as_entire_binding(),
            TextureView(texture),
            Sampler(sampler),
            TextureView(&self.shadow_map),
            Sampler(&self.shadow_sampler),
            TextureView(&self.wide_shadow_map),
        ];
        gpu::bind_group(&gpu.device, "world", &self.layout, resources)
    }

    pub fn cast_shadows<'a>(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        batch: &InstanceBatch,
        casters: impl Iterator<Item = Indexed<'a>>,
    ) {
        self.shadow_pass(gpu, encoder, (&self.shadow_map, &batch.uniform), batch, casters);
    }

    pub fn cast_wide_shadows<'a>(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        batch: &InstanceBatch,
        casters: impl Iterator<Item = Indexed<'a>>,
    ) {
        let uniform = gpu.uniform("wide shadow view", batch.view.for_wide_shadows());
        self.shadow_pass(gpu, encoder, (&self.wide_shadow_map, &uniform), batch, casters);
    }

    fn shadow_pass<'a>(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (map, uniform): (&wgpu::TextureView, &wgpu::Buffer),
        batch: &InstanceBatch,
        casters: impl Iterator<Item = Indexed<'a>>,
    ) {
        let layout = self.shadow.get_bind_group_layout(0);
        let bindings = gpu::bind_group(&gpu.device, "shadows", &layout, [uniform.as_entire_binding()]);
        gpu.timers.depth_pass(encoder, "cast shadows", None, map, |pass| {
            pass.set_pipeline(&self.shadow);
            pass.set_bind_group(0, &bindings, &[]);
            draw_instanced(pass, batch, &casters.collect::<Vec<_>>());
        });
    }

    /// Draws `items` in order. Only [`Style::front`] can be see-through.
    pub fn draw_meshes<'a>(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        batch: &InstanceBatch,
        shading: Shading,
        items: impl Iterator<Item = Indexed<'a>>,
    ) {
        let key = |item: &Item| {
            // The texture lookup is most of what a vertex-lit pixel costs.
            let is_plain = shading == Shading::VertexLitGrain
                && (!item.mesh.has_grain || item.distance_from(batch.view.eye()) > GRAIN_DISTANCE);
            (
                if is_plain { Shading::VertexLit } else { shading },
                shading == self.style.front && item.is_see_through(),
            )
        };
        let items: Vec<_> = items.collect();
        pass.set_bind_group(0, &batch.bindings, &[]);
        for run in items.chunk_by(|(_, a), (_, b)| key(a) == key(b)) {
            let wanted = key(run[0].1);
            if let Some((_, pipeline)) = self.meshes.iter().find(|(key, _)| *key == wanted) {
                pass.set_pipeline(pipeline);
                draw_instanced(pass, batch, run);
            }
        }
    }

    /// Fills whatever no mesh has covered.
    pub fn draw_sky(&self, pass: &mut wgpu::RenderPass<'_>, batch: &InstanceBatch) {
        draw_quads(pass, &self.skies[usize::from(batch.view.has_stars())], &batch.bindings, 1);
    }

    /// `index` is the sign's among the instances of `batch`.
    pub fn draw_sign(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        batch: &InstanceBatch,
        (index, sign): (u32, &WorldPanel),
    ) {
        pass.set_vertex_buffer(0, batch.instances.slice(u64::from(index) * INSTANCES.array_stride..));
        draw_quads(pass, &self.sign, &self.bind(gpu, &batch.uniform, &sign.picture, &self.sign_sampler), 1);
    }

    #[cfg(test)]
    pub fn textures(&self) -> Vec<&wgpu::TextureView> {
        vec![&self.shadow_map, &self.wide_shadow_map, &self.noise.0]
    }
}

/// Consecutive items with the same mesh are drawn in one instanced call.
fn draw_instanced(pass: &mut wgpu::RenderPass<'_>, batch: &InstanceBatch, items: &[Indexed<'_>]) {
    pass.set_vertex_buffer(1, batch.instances.slice(..));
    for run in items.chunk_by(|(first, a), (second, b)| first + 1 == *second && Rc::ptr_eq(&a.mesh, &b.mesh))
    {
        let (first, Item { mesh, .. }) = run[0];
        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..mesh.index_count, 0, first..first + run.len() as u32);
    }
}
