//! The pipelines of the 3D passes, and the calls that draw with them.

use super::model::VERTICES;
use super::quality::Style;
use super::scene::{INSTANCES, Instance};
use super::view::WorldView;
use super::{Item, Sign, noise};
use crate::gpu::{self, Gpu, shaders};
use crate::render::{DEPTH_FORMAT, DrawPipeline, Graphics, Target, draw_quads, smooth_sampler};

#[derive(Clone, Copy)]
pub(super) enum Role {
    /// Scenery that casts shadows.
    Near,
    Far,
    Actor,
}

pub(super) struct Painter {
    shadow: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    sign: wgpu::RenderPipeline,
    /// By [`Role`], each with whether it reads the shadow map.
    meshes: [(wgpu::RenderPipeline, bool); 3],
    shadow_map: wgpu::TextureView,
    shadow_sampler: wgpu::Sampler,
    noise: wgpu::TextureView,
    repeating: wgpu::Sampler,
    clamping: wgpu::Sampler,
}

/// A view and the places of some things, on the GPU.
pub(super) struct Staged {
    view: wgpu::Buffer,
    instances: wgpu::Buffer,
}

impl Staged {
    pub fn new(gpu: &Gpu, view: WorldView, instances: impl Iterator<Item = Instance>) -> Self {
        // A buffer may not be empty.
        let instances: Vec<_> = instances.chain([bytemuck::Zeroable::zeroed()]).collect();
        let (usage, bytes) = (wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&instances));
        Self {
            view: gpu.uniform("world view", view),
            instances: gpu::buffer_with(&gpu.device, &gpu.queue, "instances", usage, bytes),
        }
    }
}

impl Painter {
    pub fn new(graphics: &Graphics, style: Style) -> Self {
        let device = &graphics.gpu.device;
        let blended = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let mesh = |entries, target, blend| {
            let topology = wgpu::PrimitiveTopology::TriangleList;
            graphics.draw_pipeline(DrawPipeline {
                shader: style.shader,
                entries,
                buffers: vec![VERTICES, INSTANCES],
                blend,
                topology,
                target,
            })
        };
        let lit = |entry: &'static str, blend| {
            (mesh([style.vertex, entry], Target::Solid(style.samples), blend), entry.ends_with("_shadows"))
        };
        let quads = |shader, buffers, blend| {
            graphics.draw_pipeline(DrawPipeline {
                buffers,
                blend,
                target: Target::BehindSolids(style.samples),
                ..DrawPipeline::opaque_quads(shader)
            })
        };
        let side = style.shadow_side.min(device.limits().max_texture_dimension_2d);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        Self {
            shadow: mesh(["shadow_vertex", ""], Target::ShadowMap, None),
            sky: quads(shaders::SKY, Vec::new(), None),
            sign: quads(shaders::SIGN, vec![INSTANCES], blended),
            meshes: [
                lit(style.shading[0], None),
                lit(style.shading[1], None),
                lit(style.shading[2], blended),
            ],
            shadow_map: gpu::texture(device, "shadow map", [side; 2], DEPTH_FORMAT, usage),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            }),
            noise: noise::texture(&graphics.gpu),
            repeating: smooth_sampler(device, wgpu::AddressMode::Repeat),
            clamping: smooth_sampler(device, wgpu::AddressMode::ClampToEdge),
        }
    }

    pub fn shadow_side(&self) -> u32 {
        self.shadow_map.texture().width()
    }

    /// `items` come with their places in `staged`.
    pub fn cast_shadows<'a>(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        staged: &Staged,
        items: impl Iterator<Item = (u32, &'a Item)>,
    ) {
        let layout = self.shadow.get_bind_group_layout(0);
        let bindings = gpu::bind_group(&gpu.device, "shadows", &layout, [staged.view.as_entire_binding()]);
        gpu.timers.depth_pass(encoder, "cast shadows", None, &self.shadow_map, |pass| {
            pass.set_pipeline(&self.shadow);
            pass.set_bind_group(0, &bindings, &[]);
            draw_items(pass, staged, items);
        });
    }

    pub fn draw_meshes<'a>(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        staged: &Staged,
        role: Role,
        items: impl Iterator<Item = (u32, &'a Item)>,
    ) {
        use wgpu::BindingResource::{Sampler, TextureView};
        let (pipeline, is_shadowed) = &self.meshes[role as usize];
        let resources = [
            staged.view.as_entire_binding(),
            TextureView(&self.noise),
            Sampler(&self.repeating),
            TextureView(&self.shadow_map),
            Sampler(&self.shadow_sampler),
        ];
        let resources = resources.into_iter().take(if *is_shadowed { 5 } else { 3 });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &gpu::bind_group(&gpu.device, "meshes", &pipeline.get_bind_group_layout(0), resources),
            &[],
        );
        draw_items(pass, staged, items);
    }

    pub fn draw_sky(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, staged: &Staged) {
        draw_quads(pass, &self.sky, &bind_picture(gpu, &self.sky, staged, &self.noise, &self.repeating), 1);
    }

    pub fn draw_sign(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        staged: &Staged,
        index: u32,
        sign: &Sign,
    ) {
        pass.set_vertex_buffer(0, staged.instances.slice(u64::from(index) * INSTANCES.array_stride..));
        draw_quads(
            pass,
            &self.sign,
            &bind_picture(gpu, &self.sign, staged, &sign.picture, &self.clamping),
            1,
        );
    }
}

fn bind_picture(
    gpu: &Gpu,
    pipeline: &wgpu::RenderPipeline,
    staged: &Staged,
    picture: &wgpu::TextureView,
    sampler: &wgpu::Sampler,
) -> wgpu::BindGroup {
    use wgpu::BindingResource::{Sampler, TextureView};
    let resources = [staged.view.as_entire_binding(), TextureView(picture), Sampler(sampler)];
    gpu::bind_group(&gpu.device, "picture", &pipeline.get_bind_group_layout(0), resources)
}

fn draw_items<'a>(
    pass: &mut wgpu::RenderPass<'_>,
    staged: &Staged,
    items: impl Iterator<Item = (u32, &'a Item)>,
) {
    let items: Vec<_> = items.collect();
    pass.set_vertex_buffer(1, staged.instances.slice(..));
    for run in items
        .chunk_by(|(first, a), (second, b)| first + 1 == *second && std::rc::Rc::ptr_eq(&a.mesh, &b.mesh))
    {
        let (first, Item { mesh, .. }) = run[0];
        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..mesh.index_count, 0, first..first + run.len() as u32);
    }
}
