//! Draws the sand, the grid and the cells' marks.

use bytemuck::{Pod, Zeroable};

use crate::games::bingo::rules::board::{CELLS, GRAINS_TO_OWN, SIDE};
use crate::games::bingo::rules::{Board, Cell};
use crate::gpu::{self, shaders};
use crate::render::{DrawPipeline, FieldCache, FieldOnScreen, Graphics, draw_quads, smooth_sampler};
use crate::sand::{Area, GpuSand, SandTexture};

/// With fewer grains than this, a cell's mark is faint.
const CLEAR_MARK_GRAINS: f32 = 70.0;
/// A cell with more empty pixels than this holds up no sand in the cell above.
const SUPPORTING_GAPS: u32 = 120;

/// A falling stream has fewer grains than this in a cell, so more of them must lie on a ledge.
const STREAM_GRAINS: u32 = 60;

/// Mirrors `BoardView` in shaders/render/board.wgsl.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct BoardView {
    screen: [f32; 2],
    top_left: [f32; 2],
    side: f32,
    pour_glow: f32,
    picture_side: f32,
    opacity: f32,
    patterns: f32,
    unused: f32,
}

/// Mirrors `CellMark` in shaders/render/board.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CellMark {
    place: [f32; 2],
    progress: [f32; 2],
    opacity: f32,
    flash: f32,
}

const MARK_ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Float32];

pub(crate) struct BoardPass {
    /// Whether the desert shows through the empty glass.
    pub is_see_through: bool,
    /// Stripes on the Mud, for those who cannot tell it by its colour.
    pub has_patterns: bool,
    /// How brightly the pouring rows are lit, from 0 to 1.
    pub pour_glow: f32,
    picture: SandTexture,
    view: wgpu::Buffer,
    /// On a software adapter the opaque board is kept, with the view that it was drawn with.
    cache: Option<(FieldCache, BoardView)>,
    marks: wgpu::Buffer,
    cell_marks: Vec<CellMark>,
    /// The sand's two pipelines: opaque, which is faster, and see-through.
    sand: [(wgpu::RenderPipeline, wgpu::BindGroup); 2],
    mark: (wgpu::RenderPipeline, wgpu::BindGroup),
}

impl BoardPass {
    pub fn new(graphics: &Graphics) -> Self {
        let (device, queue) = (&graphics.gpu.device, &graphics.gpu.queue);
        let picture = SandTexture::new(device, [SIDE; 2]);
        let view = graphics.gpu.uniform("board view", BoardView::zeroed());
        let no_marks = [0; size_of::<CellMark>() * (CELLS * CELLS) as usize];
        let marks = gpu::buffer_with(device, queue, "cell marks", wgpu::BufferUsages::VERTEX, &no_marks);
        let sampler = smooth_sampler(device, wgpu::AddressMode::ClampToEdge);

        let resources = [
            view.as_entire_binding(),
            wgpu::BindingResource::TextureView(&picture.view),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let cache = FieldCache::new(graphics, shaders::BOARD, "sand_fragment", resources.clone());
        let sand = [None, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)].map(|blend| {
            let pipeline = graphics.draw_pipeline(DrawPipeline {
                entries: ["sand_vertex", "sand_fragment"],
                blend,
                ..DrawPipeline::opaque_quads(shaders::BOARD)
            });
            let bindings =
                gpu::bind_group(device, "board", &pipeline.get_bind_group_layout(0), resources.clone());
            (pipeline, bindings)
        });

        let mark = graphics.draw_pipeline(DrawPipeline {
            entries: ["mark_vertex", "mark_fragment"],
            buffers: vec![wgpu::VertexBufferLayout {
                array_stride: size_of::<CellMark>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &MARK_ATTRIBUTES,
            }],
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..DrawPipeline::opaque_quads(shaders::BOARD)
        });
        let mark_bindings =
            gpu::bind_group(device, "cell marks", &mark.get_bind_group_layout(0), [view.as_entire_binding()]);
        Self {
            is_see_through: false,
            has_patterns: false,
            pour_glow: 1.0,
            picture,
            view,
            cache: cache.map(|cache| (cache, BoardView::zeroed())),
            marks,
            cell_marks: Vec::new(),
            sand,
            mark: (mark, mark_bindings),
        }
    }

    /// `flash` says how white a cell is, from 0 to 1.
    pub fn set_marks(&mut self, board: &Board, is_moving: bool, flash: impl Fn(Cell) -> f32) {
        self.cell_marks =
            Cell::all().filter_map(|cell| mark_of(cell, board, is_moving, flash(cell))).collect();
    }

    pub fn shade(&mut self, encoder: &mut wgpu::CommandEncoder, sand: &GpuSand) {
        self.picture.update(sand, encoder, Area::new(0, 0, SIDE, SIDE), 0);
    }

    /// Call after [`Self::shade`].
    pub fn lay_out(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        screen: [u32; 2],
        field: FieldOnScreen<'_>,
    ) {
        let gpu = &graphics.gpu;
        let glass = field.viewport;
        let view = BoardView {
            screen: screen.map(|side| side as f32),
            top_left: glass.min.into(),
            side: glass.width(),
            // In steps of about one colour level, so that the cached board comes to rest.
            pour_glow: (self.pour_glow * 16.0).round() / 16.0,
            picture_side: self.picture.view.texture().width() as f32,
            opacity: if self.is_see_through { 0.8 } else { 1.0 },
            patterns: self.has_patterns.into(),
            unused: 0.0,
        };
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&view));
        gpu.queue.write_buffer(&self.marks, 0, bytemuck::cast_slice(&self.cell_marks));
        if let Some((cache, drawn_with)) = self.cache.as_mut().filter(|_| !self.is_see_through) {
            let cell_side = glass.width() / CELLS as f32;
            let forced = match std::mem::replace(drawn_with, view) {
                old if old == view => egui::Rect::NOTHING,
                // The glow lights only the pouring rows.
                old if BoardView { pour_glow: view.pour_glow, ..old } == view => {
                    glass.with_min_y(glass.top() + cell_side).with_max_y(glass.top() + 5.0 * cell_side)
                }
                _ => glass,
            };
            cache.update(graphics, encoder, screen, field, forced);
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let (pipeline, bindings) = &self.sand[usize::from(self.is_see_through)];
        match self.cache.as_ref().filter(|_| !self.is_see_through) {
            Some((cache, _)) => cache.draw(pass),
            None => draw_quads(pass, pipeline, bindings, 1),
        }
        pass.set_vertex_buffer(0, self.marks.slice(..));
        draw_quads(pass, &self.mark.0, &self.mark.1, self.cell_marks.len() as u32);
    }
}

fn mark_of(cell: Cell, board: &Board, is_moving: bool, flash: f32) -> Option<CellMark> {
    let counts = board.counts(cell);
    let grains = counts.oasis.max(counts.mud) as f32;
    // Sand that is only falling through has nothing to lie on.
    let is_supported = counts.oasis > STREAM_GRAINS
        || cell.moved(0, -1).is_none_or(|below| board.counts(below).empty <= SUPPORTING_GAPS);
    (grains > 0.0 && (is_supported || !is_moving)).then(|| CellMark {
        place: [cell.column as f32, (CELLS - 1 - cell.row) as f32],
        progress: [counts.oasis, counts.mud].map(|grains| grains as f32 / GRAINS_TO_OWN as f32),
        opacity: (0.2 + 0.8 * grains / CLEAR_MARK_GRAINS).min(1.0),
        flash,
    })
}

#[test]
fn structs_have_the_same_layout_in_rust_and_wgsl() {
    use shaders::tests::assert_mirrors;
    assert_mirrors!(
        shaders::BOARD,
        BoardView { screen, top_left, side, pour_glow, picture_side, opacity, patterns, unused }
    );
    assert_mirrors!(shaders::BOARD, CellMark { place, progress, opacity, flash });
}
