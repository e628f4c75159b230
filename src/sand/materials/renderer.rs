//! Draws materials straight from GPU memory. It only reads the engine, so any number of views stay fresh.

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::{Sampler, TextureView};

use super::Materials;
use super::cell::Cell;
use super::gpu::{MaterialBuffers, lookup_texture};
use super::particle::{COLOURED, PHASE_SHIFT, Particle, Phase};
use super::set::MaterialSet;
use super::view::{self, MaterialView, ViewJob};
use crate::base::wgsl::from_wgsl;
use crate::gpu::shaders::{self, Shader};
use crate::gpu::timers::Dispatch;
use crate::gpu::{self, Context};
use crate::sand::engine::{Clock, Shading, Sight};
use crate::sand::{Area, Renderer};

const BLOCK: u32 = from_wgsl!("materials/shade", BLOCK);
/// How many blocks light and depth reach, and one more for the blending.
const REACH: u32 = 10;

/// Mirrors `ShadeJob` in shaders/materials/shade.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ShadeJob {
    pixels: [u32; 4],
    blocks: [u32; 4],
    size: [u32; 2],
    layer_shift: u32,
    layers_across: u32,
    level: u32,
    step: u32,
    unused: [u32; 2],
}

/// Draws a [`GpuMaterials`](super::GpuMaterials), with firelight, deep water, grain and haze.
pub type MaterialRenderer = Renderer<Materials>;

impl MaterialRenderer {
    /// Chooses what the next frames show.
    pub fn set_view(&mut self, view: MaterialView) {
        self.shading.view = view;
    }
}

pub(crate) struct MaterialShading {
    view: MaterialView,
    /// Premultiplied, bottom row first. Pixel (x, y) is in texel (x, y) >> level, wrapped round.
    picture: wgpu::TextureView,
    /// The passes that make the atmosphere write to these in turn. The upper half of each has the light's colour.
    atmosphere: [wgpu::TextureView; 2],
    /// Which pixels of each word in sight are flame, vapour, liquid and air.
    masks: wgpu::TextureView,
    palette: Option<(MaterialSet, wgpu::TextureView)>,
    sampler: wgpu::Sampler,
}

impl Shading<Materials> for MaterialShading {
    const LABEL: &str = "draw materials";

    fn new(device: &wgpu::Device) -> Self {
        let linear = wgpu::FilterMode::Linear;
        let sampler =
            wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        Self {
            view: MaterialView::Natural,
            picture: canvas(device, [1, 1]),
            atmosphere: [(); 2].map(|()| canvas(device, [1, 1])),
            masks: masks(device, [1, 1]),
            palette: None,
            sampler: device.create_sampler(&sampler),
        }
    }

    fn shade(
        &mut self,
        field: &MaterialBuffers,
        clock: Clock,
        encoder: &mut wgpu::CommandEncoder,
        sight: Sight,
    ) -> &wgpu::TextureView {
        let (device, [width, height]) = (&field.kernels.context.device, field.size());
        // Whole words and whole workgroups are shaded, so the picture has room for one more on each side.
        let limit = device.limits().max_texture_dimension_2d;
        let texels = sight.max_texels.map(|side| (side + 64).next_multiple_of(32).min(limit));
        let blocks = [width.div_ceil(32) * 32 / BLOCK, 2 * height.div_ceil(BLOCK)];
        let [first, second] = &mut self.atmosphere;
        for (texture, size) in [(&mut self.picture, texels), (first, blocks), (second, blocks)] {
            if gpu::texture_size(texture) != size {
                *texture = canvas(device, size);
            }
        }
        let words = [texels[0] / 32 + 2, texels[1]];
        if gpu::texture_size(&self.masks) != words {
            self.masks = masks(device, words);
        }
        let visible = sight.visible.clipped(width, height);
        self.palette.take_if(|(set, _)| !set.is_same(&field.set));
        let (_, palette) = self.palette.get_or_insert_with(|| {
            let words = palette(&field.set).into_iter().chain(view::lookups(&field.set)).collect();
            (field.set.clone(), lookup_texture(&field.kernels.context, "palette", 64, words))
        });
        let palette = palette.clone();
        match self.view {
            _ if visible.is_empty() => {}
            MaterialView::Natural => self.record(field, &palette, clock.steps, encoder, visible, sight.level),
            _ => self.record_view(field, &palette, encoder, visible, sight.level),
        }
        &self.picture
    }
}

impl MaterialShading {
    fn record_view(
        &self,
        materials: &MaterialBuffers,
        palette: &wgpu::TextureView,
        encoder: &mut wgpu::CommandEncoder,
        visible: Area,
        level: u32,
    ) {
        let context = &materials.kernels.context;
        let job = ViewJob {
            pixels: [visible.left, visible.bottom, visible.right, visible.top],
            size: materials.size(),
            layer_shift: materials.particles.shift,
            layers_across: materials.particles.across,
            level,
            view: self.view as u32,
            unused: [0; 2],
            stops: self.view.stops(),
        };
        let job = uniform(context, job);
        let resources = [
            job.as_entire_binding(),
            TextureView(&self.picture),
            TextureView(&materials.particles.view),
            TextureView(palette),
            materials.heat.binding(),
            materials.air.binding(),
        ];
        let stage = (shaders::materials::VIEWS, "shade_view");
        dispatch(context, encoder, stage, (0..).zip(resources), texel_workgroups(visible, level));
    }

    fn record(
        &self,
        materials: &MaterialBuffers,
        palette: &wgpu::TextureView,
        step: u32,
        encoder: &mut wgpu::CommandEncoder,
        visible: Area,
        level: u32,
    ) {
        let (context, size @ [width, height]) = (&materials.kernels.context, materials.size());
        let Area { left, bottom, right, top } = visible;
        let blocks = [
            (left / BLOCK).saturating_sub(REACH) / 4 * 4,
            (bottom / BLOCK).saturating_sub(REACH),
            (right.div_ceil(BLOCK) + REACH).min(width.div_ceil(BLOCK)),
            (top.div_ceil(BLOCK) + REACH).min(height.div_ceil(BLOCK)),
        ];
        let job = ShadeJob {
            pixels: [left, bottom, right, top],
            blocks,
            size,
            layer_shift: materials.particles.shift,
            layers_across: materials.particles.across,
            level,
            step,
            unused: [0; 2],
        };
        let job = uniform(context, job);
        let [across, up] = [blocks[2] - blocks[0], blocks[3] - blocks[1]];
        let (last_entry, last_workgroups) = match level {
            0 => ("close_up", [right.div_ceil(32) - left / 32, (top - bottom).div_ceil(32)]),
            _ => ("zoomed_out", texel_workgroups(visible, level)),
        };
        let [first, second] = &self.atmosphere;
        let field = [
            (2, TextureView(&materials.particles.view)),
            (5, TextureView(palette)),
            (6, materials.heat.binding()),
        ];
        let gathered = [&field[..], &[(7, TextureView(&self.masks))]].concat();
        let mut lookups = [&field[..], &[(3, TextureView(first)), (4, Sampler(&self.sampler))]].concat();
        lookups.extend((level == 0).then_some((8, TextureView(&self.masks))));
        for (entry, output, inputs, workgroups) in [
            ("gather", first, gathered, [across.div_ceil(32), up.div_ceil(4)]),
            ("blur_across", second, vec![(3, TextureView(first))], [across.div_ceil(8), up.div_ceil(4)]),
            ("blur_up", first, vec![(3, TextureView(second))], [across.div_ceil(8), up.div_ceil(4)]),
            (last_entry, &self.picture, lookups, last_workgroups),
        ] {
            let resources =
                [(0, job.as_entire_binding()), (1, TextureView(output))].into_iter().chain(inputs);
            dispatch(context, encoder, (shaders::materials::SHADE, entry), resources, workgroups);
        }
    }
}

fn uniform(context: &Context, job: impl Pod) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::UNIFORM;
    gpu::buffer_with(&context.device, &context.queue, "shade job", usage, bytemuck::bytes_of(&job))
}

/// For a pass in which an invocation takes one texel.
fn texel_workgroups(Area { left, bottom, right, top }: Area, level: u32) -> [u32; 2] {
    let texels = |low: u32, high: u32| high.div_ceil(1 << level) - (low >> level);
    [texels(left, right).div_ceil(8), texels(bottom, top).div_ceil(4)]
}

fn dispatch<'a>(
    context: &Context,
    encoder: &mut wgpu::CommandEncoder,
    (shader, entry): (Shader, &'static str),
    resources: impl Iterator<Item = (u32, wgpu::BindingResource<'a>)>,
    workgroups: [u32; 2],
) {
    let pipeline = context.compute_pipeline(shader, None, entry, &[]);
    let entries: Vec<_> =
        resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    let (label, layout) = ("shade materials", &pipeline.get_bind_group_layout(0));
    let bindings = context.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    });
    context.timers.compute_pass(
        encoder,
        label,
        (&pipeline, &bindings),
        &[Dispatch { offset: None, workgroups }],
    );
}

fn canvas(device: &wgpu::Device, size: [u32; 2]) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::STORAGE_BINDING | Usage::TEXTURE_BINDING | Usage::COPY_DST;
    gpu::texture(device, "shaded materials", size, wgpu::TextureFormat::Rgba8Unorm, usage)
}

fn masks(device: &wgpu::Device, size: [u32; 2]) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
    gpu::texture(device, "material masks", size, wgpu::TextureFormat::Rgba32Uint, usage)
}

/// The colour, the grain and the style for every value of a particle's code or colour.
fn palette(set: &MaterialSet) -> Vec<u32> {
    let entry = |bits: u32| {
        let cell = Cell::of(Particle(
            bits | if bits < COLOURED { 0 } else { (Phase::Powder as u32) << PHASE_SHIFT },
        ));
        let ([red, green, blue], look) = (cell.screen_colour(set), set.properties(cell.material()));
        // Grain is in steps of 2.5%.
        u32::from_le_bytes([
            red,
            green,
            blue,
            ((2 * look.grain as u8 + 2) / 5).min(15) | (look.style as u8) << 4,
        ])
    };
    (0..2 * COLOURED).map(entry).collect()
}

#[test]
fn the_job_has_the_same_layout_in_rust_and_wgsl() {
    shaders::tests::assert_mirrors!(
        shaders::materials::SHADE,
        ShadeJob { pixels, blocks, size, layer_shift, layers_across, level, step, unused }
    );
}
