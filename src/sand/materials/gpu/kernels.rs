//! The compute pipelines of the materials engine, made once for a device.

use std::sync::Arc;

use crate::gpu::shaders::Shader;
use crate::gpu::shaders::materials::{ACCELERATE, AIR, EDIT, MEET, PRESSURE, SWEEP, TILES};
use crate::gpu::tuning::Storage;
use crate::gpu::{self, Context};
use crate::sand::engine::Recorder;

/// What a dispatch covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// An invocation for each tile.
    Tiles,
    /// An invocation for each word of the bitmap of tiles.
    Bitmap,
    /// An invocation for each row or each column, which skips sleeping tiles.
    Rows,
    Columns,
    /// 32 invocations for each tile in a list that the GPU has made.
    AwakeTiles,
    WetTiles,
    Slots,
    /// One workgroup.
    Portals,
}

/// An entry point. Those under one label are timed together.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub label: &'static str,
    pub shader: Shader,
    pub entry: &'static str,
}

const fn stage(label: &'static str, shader: Shader, entry: &'static str) -> Stage {
    Stage { label, shader, entry }
}

pub(super) const PLAN: Stage = stage("materials step: plan", TILES, "plan");
pub(super) const SURVEY: Stage = stage("materials step: survey", PRESSURE, "survey");
pub(super) const WAKE_FILLED: Stage = stage("materials edit", TILES, "wake_filled");
pub(super) const APPLY_RUNS: Stage = stage("materials edit", EDIT, "apply_runs");
pub(super) const COUNT: Stage = stage("count materials", TILES, "count");
pub(super) const LISTEN: Stage = stage("count materials", TILES, "listen");

/// The dispatches of a step, each with its turn.
pub(super) const STEP: [(Stage, Reach, u32); 21] = [
    (PLAN, Reach::Tiles, 0),
    (stage("materials step: weigh", ACCELERATE, "weigh"), Reach::Columns, 0),
    (PLAN, Reach::Tiles, 1),
    (stage("materials step: air", AIR, "forecast"), Reach::AwakeTiles, 0),
    (stage("materials step: accelerate", ACCELERATE, "accelerate"), Reach::AwakeTiles, 0),
    (stage("materials step: air", AIR, "blow"), Reach::AwakeTiles, 0),
    (stage("materials step: meet", MEET, "meet"), Reach::AwakeTiles, 0),
    (stage("materials step: rows", SWEEP, "sweep"), Reach::Rows, 0),
    (stage("materials step: rows", SWEEP, "sweep"), Reach::Rows, 1),
    (stage("materials step: columns", SWEEP, "sweep"), Reach::Columns, 2),
    (stage("materials step: columns", SWEEP, "sweep"), Reach::Columns, 3),
    (PLAN, Reach::Tiles, 2),
    (SURVEY, Reach::AwakeTiles, 0),
    (stage("materials step: bodies", PRESSURE, "clear_nodes"), Reach::WetTiles, 0),
    (stage("materials step: bodies", PRESSURE, "join"), Reach::WetTiles, 0),
    (stage("materials step: pressure", PRESSURE, "find_heads"), Reach::WetTiles, 0),
    (stage("materials step: pressure", PRESSURE, "bid"), Reach::WetTiles, 0),
    (stage("materials step: pressure", PRESSURE, "resolve"), Reach::Slots, 0),
    (stage("materials step: pressure", PRESSURE, "transfer"), Reach::Slots, 0),
    (stage("materials step: settle", MEET, "teleport"), Reach::Portals, 0),
    (stage("materials step: settle", TILES, "end_step"), Reach::Bitmap, 0),
];

#[derive(Clone)]
pub(crate) struct MaterialKernels {
    pub context: Context,
    pub(super) bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    edit_layout: wgpu::PipelineLayout,
}

impl AsRef<Context> for MaterialKernels {
    fn as_ref(&self) -> &Context {
        &self.context
    }
}

impl MaterialKernels {
    /// Each pipeline is compiled at its first use.
    pub fn new(context: Context) -> Arc<Self> {
        let (device, stored) = (&context.device, Storage::Buffer.binding_type());
        let particles = wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::ReadWrite,
            format: wgpu::TextureFormat::R32Uint,
            view_dimension: wgpu::TextureViewDimension::D2Array,
        };
        let words = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let types = [Recorder::JOB_TYPE, particles, stored, stored, stored, stored, words];
        let bindings = gpu::compute_bindings(device, "materials", types);
        let layout = gpu::pipeline_layout(device, "materials", &[&bindings]);
        let edit_layout =
            gpu::pipeline_layout(device, "materials edit", &[&bindings, &Recorder::runs_layout(device)]);
        Arc::new(Self { context, bindings, layout, edit_layout })
    }

    /// The shaders that a step runs.
    pub fn step_shaders() -> [Shader; STEP.len()] {
        STEP.map(|(stage, ..)| stage.shader)
    }

    pub(super) fn pipeline(&self, stage: Stage) -> wgpu::ComputePipeline {
        let layout = if stage.entry == APPLY_RUNS.entry { &self.edit_layout } else { &self.layout };
        self.context.compute_pipeline(stage.shader, Some(layout), stage.entry, &[])
    }
}

/// A texture of words for a shader to look up, `width` to a row.
pub(in super::super) fn lookup_texture(
    context: &Context,
    label: &str,
    width: u32,
    mut words: Vec<u32>,
) -> wgpu::TextureView {
    words.resize(words.len().next_multiple_of(width as usize), 0);
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let size = [width, words.len() as u32 / width];
    let view = gpu::texture(&context.device, label, size, wgpu::TextureFormat::R32Uint, usage);
    let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
    let texture = view.texture();
    context.queue.write_texture(texture.as_image_copy(), bytemuck::cast_slice(&words), rows, texture.size());
    view
}
