//! Draws egui's output over a frame.
//!
//! egui-wgpu would do, but its shader has a second, hand-filtered path, and a software adapter
//! runs both for every pixel. That alone took half of a frame on lavapipe.

use std::collections::HashMap;
use std::ops::Range;

use egui::epaint::{ImageDelta, Primitive, Vertex, WHITE_UV};

use super::{DrawPipeline, Graphics};
use crate::gpu::{self, Gpu, shaders};

const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
    wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Uint32];
/// A run of plain triangles is worth a change of pipeline from this area up, in pixels.
const MIN_UNTEXTURED_AREA: f32 = 2500.0;

pub(crate) struct UiLayer {
    pipeline: wgpu::RenderPipeline,
    /// For large areas of plain colour. On a software adapter a texture lookup is most of a pixel's cost.
    untextured: (wgpu::RenderPipeline, wgpu::BindGroup),
    screen: wgpu::Buffer,
    sampler: wgpu::Sampler,
    textures: HashMap<egui::TextureId, (wgpu::TextureView, wgpu::BindGroup)>,
    /// A frame's vertices, and then its indices from `indices_at`.
    geometry: wgpu::Buffer,
    indices_at: u64,
    batches: Vec<MeshBatch>,
}

struct MeshBatch {
    /// The texture's bindings, or `None` for plain colour.
    bindings: Option<wgpu::BindGroup>,
    /// Left, top, right and bottom, in screen pixels.
    scissor: [u32; 4],
    indices: Range<u32>,
}

impl UiLayer {
    pub fn new(graphics: &Graphics) -> Self {
        let device = &graphics.gpu.device;
        let [pipeline, untextured] = ["textured", "untextured"].map(|fragment| {
            graphics.draw_pipeline(DrawPipeline {
                entries: ["vertex", fragment],
                buffers: vec![wgpu::VertexBufferLayout {
                    array_stride: size_of::<Vertex>() as u64,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &ATTRIBUTES,
                }],
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                topology: wgpu::PrimitiveTopology::TriangleList,
                ..DrawPipeline::opaque_quads(shaders::UI)
            })
        });
        let screen = graphics.gpu.uniform("UI screen", [0f32; 4]);
        let bindings =
            gpu::bind_group(device, "UI", &untextured.get_bind_group_layout(0), [screen.as_entire_binding()]);
        Self {
            pipeline,
            untextured: (untextured, bindings),
            screen,
            sampler: super::smooth_sampler(device, wgpu::AddressMode::ClampToEdge),
            textures: HashMap::new(),
            geometry: geometry_buffer(device, 1 << 18),
            indices_at: 0,
            batches: Vec::new(),
        }
    }

    /// Takes the shapes and the texture changes out of `output`.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        context: &egui::Context,
        output: &mut egui::FullOutput,
        size: [u32; 2],
    ) {
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.change_texture(gpu, id, change));
        }
        let scale = output.pixels_per_point;
        let (mut vertices, mut indices) = (Vec::<Vertex>::new(), Vec::new());
        self.batches.clear();
        for clipped in context.tessellate(std::mem::take(&mut output.shapes), scale) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let Some((_, bindings)) = self.textures.get(&mesh.texture_id) else { continue };
            let clip = clipped.clip_rect * scale;
            let edges = [(clip.min.x, 0), (clip.min.y, 1), (clip.max.x, 0), (clip.max.y, 1)];
            let scissor = edges.map(|(edge, axis)| (edge.round() as u32).min(size[axis]));
            let first = indices.len() as u32;
            indices.extend(mesh.indices.iter().map(|index| index + vertices.len() as u32));
            self.batches.extend(runs(&mesh, scale).into_iter().map(|(run, is_textured)| MeshBatch {
                bindings: is_textured.then(|| bindings.clone()),
                scissor,
                indices: first + run.start..first + run.end,
            }));
            vertices.extend(mesh.vertices);
        }
        output.textures_delta.free.drain().for_each(|id| drop(self.textures.remove(&id)));

        let bytes = [bytemuck::cast_slice::<_, u8>(&vertices), bytemuck::cast_slice(&indices)];
        self.indices_at = bytes[0].len() as u64;
        let needed = self.indices_at + bytes[1].len() as u64;
        if needed >= self.geometry.size() {
            self.geometry = geometry_buffer(&gpu.device, needed * 2);
        }
        gpu.queue.write_buffer(&self.geometry, 0, &bytes.concat());
        gpu.queue.write_buffer(&self.screen, 0, bytemuck::bytes_of(&size.map(|side| side as f32 / scale)));
    }

    fn change_texture(&mut self, gpu: &Gpu, id: egui::TextureId, change: &ImageDelta) {
        let egui::ImageData::Color(image) = &change.image;
        let [width, height] = image.resolution().map(|side| side as u32);
        if change.is_whole() {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let view =
                gpu::texture(&gpu.device, "UI", [width, height], wgpu::TextureFormat::Rgba8Unorm, usage);
            let resources = [
                self.screen.as_entire_binding(),
                wgpu::BindingResource::TextureView(&view),
                wgpu::BindingResource::Sampler(&self.sampler),
            ];
            let bindings =
                gpu::bind_group(&gpu.device, "UI", &self.pipeline.get_bind_group_layout(0), resources);
            self.textures.insert(id, (view, bindings));
        }
        let Some((view, _)) = self.textures.get(&id) else { return };
        let [x, y] = change.pos.unwrap_or_default().map(|at| at as u32);
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..view.texture().as_image_copy()
            },
            bytemuck::cast_slice(image.pixels()),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.geometry.slice(..));
        pass.set_index_buffer(self.geometry.slice(self.indices_at..), wgpu::IndexFormat::Uint32);
        for MeshBatch { bindings, scissor: [left, top, right, bottom], indices } in &self.batches {
            if left < right && top < bottom {
                pass.set_scissor_rect(*left, *top, right - left, bottom - top);
                let (pipeline, bindings) = match bindings {
                    Some(bindings) => (&self.pipeline, bindings),
                    None => (&self.untextured.0, &self.untextured.1),
                };
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, bindings, &[]);
                pass.draw_indexed(indices.clone(), 0, 0..1);
            }
        }
    }
}

/// Cuts a mesh's indices into runs, each with whether it needs the texture. `scale` is pixels per point.
fn runs(mesh: &egui::Mesh, scale: f32) -> Vec<(Range<u32>, bool)> {
    let corners = |triangle: &[u32; 3]| triangle.map(|index| &mesh.vertices[index as usize]);
    let is_plain = |triangle: &[u32; 3]| {
        mesh.texture_id == egui::TextureId::default()
            && corners(triangle).iter().all(|corner| corner.uv == WHITE_UV)
    };
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = corners(triangle).map(|corner| corner.pos);
        (b - a).rot90().dot(c - a).abs() * scale * scale / 2.0
    };
    let mut runs: Vec<(Range<u32>, bool)> = Vec::new();
    for triangles in mesh.indices.as_chunks().0.chunk_by(|a, b| is_plain(a) == is_plain(b)) {
        let is_textured =
            !is_plain(&triangles[0]) || triangles.iter().map(area).sum::<f32>() < MIN_UNTEXTURED_AREA;
        let start = runs.last().map_or(0, |(run, _)| run.end);
        let end = start + 3 * triangles.len() as u32;
        match runs.last_mut() {
            Some((run, true)) if is_textured => run.end = end,
            _ => runs.push((start..end, is_textured)),
        }
    }
    runs
}

#[test]
fn only_large_runs_of_plain_colour_go_without_the_texture() {
    let square = |side: f32| egui::Rect::from_min_size(WHITE_UV, egui::Vec2::splat(side));
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(square(100.0), egui::Color32::RED);
    mesh.add_rect_with_uv(square(100.0), square(0.5), egui::Color32::RED);
    mesh.add_colored_rect(square(30.0), egui::Color32::RED);
    assert_eq!(runs(&mesh, 1.0), [(0..6, false), (6..18, true)]);
    assert_eq!(runs(&mesh, 2.0), [(0..6, false), (6..12, true), (12..18, false)]);
    mesh.texture_id = egui::TextureId::Managed(1);
    assert_eq!(runs(&mesh, 2.0), [(0..18, true)]);
}

fn geometry_buffer(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    use wgpu::BufferUsages as Usage;
    let usage = Usage::VERTEX | Usage::INDEX | Usage::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("UI geometry"),
        size,
        usage,
        mapped_at_creation: false,
    })
}

#[test]
fn a_vertex_has_the_same_layout_in_egui_and_wgsl() {
    let (members, _) = shaders::tests::wgsl_layout(shaders::UI, "Vertex");
    let offsets = [
        std::mem::offset_of!(Vertex, pos),
        std::mem::offset_of!(Vertex, uv),
        std::mem::offset_of!(Vertex, color),
    ];
    assert_eq!(members.iter().map(|member| member.1).collect::<Vec<_>>(), offsets);
    assert_eq!(ATTRIBUTES.map(|attribute| attribute.offset as usize), offsets);
}
