//! A kept picture that is renewed tile by tile, and put on the screen in every frame.

use egui::{Rect, pos2, vec2};

use crate::gpu::{self, Gpu, shaders};
use crate::render::{DEPTH_FORMAT, DrawPipeline, Graphics, SAMPLES, draw_quads, smooth_sampler};

const PARTS: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Rect>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4],
};

/// All of the screen, in shares of it.
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(super) struct Layer {
    pub picture: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    parts: (wgpu::Buffer, u32),
}

impl Layer {
    pub fn new(
        graphics: &Graphics,
        size: [u32; 2],
        screen: [u32; 2],
        blend: Option<wgpu::BlendState>,
    ) -> Self {
        let device = &graphics.gpu.device;
        let usage = wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_DST
            | wgpu::TextureUsages::RENDER_ATTACHMENT;
        let picture = gpu::texture(device, "layer", size, graphics.format, usage);
        let (entry, used) = if size == screen { ("same_size", 1) } else { ("enlarged", 2) };
        let pipeline = graphics.draw_pipeline(DrawPipeline {
            entries: ["vertex", entry],
            buffers: vec![PARTS],
            blend,
            ..DrawPipeline::opaque_quads(shaders::LAYER)
        });
        let sampler = smooth_sampler(device, wgpu::AddressMode::ClampToEdge);
        let resources =
            [wgpu::BindingResource::TextureView(&picture), wgpu::BindingResource::Sampler(&sampler)];
        let bindings = gpu::bind_group(
            device,
            "layer",
            &pipeline.get_bind_group_layout(0),
            resources.into_iter().take(used),
        );
        Self { picture, pipeline, bindings, parts: upload(&graphics.gpu, &[WHOLE]) }
    }

    /// From now on only these parts, which must not overlap, go on the screen.
    pub fn show_only(&mut self, gpu: &Gpu, parts: &[Rect]) {
        self.parts = upload(gpu, parts);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.parts.0.slice(..));
        draw_quads(pass, &self.pipeline, &self.bindings, self.parts.1);
    }
}

fn upload(gpu: &Gpu, parts: &[Rect]) -> (wgpu::Buffer, u32) {
    let with_spare = [parts, &[Rect::ZERO]].concat();
    let usage = wgpu::BufferUsages::VERTEX;
    (
        gpu::buffer_with(&gpu.device, &gpu.queue, "layer parts", usage, bytemuck::cast_slice(&with_spare)),
        parts.len() as u32,
    )
}

/// A multisampled target the size of one tile. A software adapter clears and resolves a whole target
/// however little is drawn on it, so it pays to keep it small.
pub(super) struct RenderTarget {
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    resolved: wgpu::TextureView,
    layer_size: [u32; 2],
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Copy)]
pub(super) struct Tile {
    corner: [u32; 2],
    size: [u32; 2],
    /// In shares of the screen.
    pub part: Rect,
}

impl Tile {
    pub fn pixels(self) -> u32 {
        self.size[0] * self.size[1]
    }
}

impl RenderTarget {
    pub fn new(graphics: &Graphics, layer_size: [u32; 2], largest_tile: [u32; 2]) -> Self {
        use wgpu::TextureUsages as Usage;
        let device = &graphics.gpu.device;
        let [width, height] = [0, 1].map(|axis| largest_tile[axis].min(layer_size[axis]));
        let [samples, depth] = [graphics.format, DEPTH_FORMAT].map(|format| {
            gpu::sampled_texture(device, "tile", [width, height], format, Usage::RENDER_ATTACHMENT, SAMPLES)
        });
        let resolved = gpu::texture(
            device,
            "tile",
            [width, height],
            graphics.format,
            Usage::RENDER_ATTACHMENT | Usage::COPY_SRC,
        );
        let mut render_target = Self { samples, depth, resolved, layer_size, tiles: Vec::new() };
        render_target.lay_tiles(&[WHOLE]);
        render_target
    }

    /// Cuts each of `parts`, which are whole pixels, into tiles of about equal size.
    pub fn lay_tiles(&mut self, parts: &[Rect]) {
        let (largest, whole) = (gpu::texture_size(&self.resolved), self.layer_size);
        let cuts = |part: Rect, axis: usize| {
            let [first, last] =
                [part.min[axis], part.max[axis]].map(|share| (share * whole[axis] as f32).round() as u32);
            let length = last.saturating_sub(first);
            let count = length.div_ceil(largest[axis]);
            (0..count).map(move |cut| [cut, cut + 1].map(|edge| first + length * edge / count))
        };
        let share = |x: u32, y: u32| pos2(x as f32 / whole[0] as f32, y as f32 / whole[1] as f32);
        let tile = |[left, right]: [u32; 2], [top, bottom]: [u32; 2]| Tile {
            corner: [left, top],
            size: [right - left, bottom - top],
            part: Rect::from_min_max(share(left, top), share(right, bottom)),
        };
        let rows = parts.iter().flat_map(|&part| cuts(part, 1).map(move |row| (part, row)));
        self.tiles =
            rows.flat_map(|(part, row)| cuts(part, 0).map(move |column| tile(column, row))).collect();
    }

    /// All of the screen but for most of `hole`.
    pub fn around(&self, hole: Rect) -> Vec<Rect> {
        let pixel = vec2(1.0 / self.layer_size[0] as f32, 1.0 / self.layer_size[1] as f32);
        let hole = self.in_whole_pixels(hole.intersect(WHOLE).shrink2(3.0 * pixel));
        let between = Rect::from_x_y_ranges(hole.x_range(), WHOLE.y_range());
        match hole.is_positive() {
            true => vec![
                WHOLE.with_max_x(hole.left()),
                WHOLE.with_min_x(hole.right()),
                between.with_max_y(hole.top()),
                between.with_min_y(hole.bottom()),
            ],
            false => vec![WHOLE],
        }
    }

    /// Rounds a part of the screen outward to whole pixels.
    pub fn in_whole_pixels(&self, part: Rect) -> Rect {
        let size = vec2(self.layer_size[0] as f32, self.layer_size[1] as f32);
        let [low, high] = [(part.min.to_vec2() * size).floor(), (part.max.to_vec2() * size).ceil()];
        Rect::from_min_max((low / size).to_pos2(), (high / size).to_pos2())
    }

    /// `record` draws as if on the whole screen.
    pub fn paint(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        (layer, tile): (&Layer, Tile),
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let (Tile { corner: [x, y], size: [width, height], .. }, whole) = (tile, self.layer_size);
        gpu.timers.depth_pass(encoder, label, Some([&self.samples, &self.resolved]), &self.depth, |pass| {
            pass.set_viewport(-(x as f32), -(y as f32), whole[0] as f32, whole[1] as f32, 0.0, 1.0);
            pass.set_scissor_rect(0, 0, width, height);
            record(pass);
        });
        encoder.copy_texture_to_texture(
            self.resolved.texture().as_image_copy(),
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..layer.picture.texture().as_image_copy()
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }
}
