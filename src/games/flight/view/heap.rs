//! The heap of sand that wrecks leave at the bottom of the screen, simulated by the real sand engine.

use egui::Rect;
use glam::Vec2;

use super::super::rules::ARENA;
use crate::app::screen::CustomPass;
use crate::base::error::Result;
use crate::render::{FieldOnScreen, Graphics};
use crate::sand::{Area, Background, Edit, Engine, Field, GpuSand, Pixel, SandRenderer};

const SIZE: [u32; 2] = [384, 32];
/// A grain's size and the heap's height, in arena units.
pub(super) const GRAIN: f32 = 2.0 * ARENA.x / SIZE[0] as f32;
pub(super) const HEIGHT: f32 = GRAIN * SIZE[1] as f32;
const CLUMP_SIDE: u32 = 3;
/// A band of the field and a count of grains. Past that count the heap drains, so that it never hides the
/// plane.
const OVERFLOW: (Area, u32) = (Area::new(0, 19, SIZE[0], 3), 45);
const DRAINING_TICKS: u32 = 24;

pub(in crate::games::flight) struct Heap {
    /// The arena's rectangle in screen pixels.
    pub(super) arena: Rect,
    sand: GpuSand,
    renderer: SandRenderer,
    ticks: u32,
    /// Edits and steps since the last flush, which hands the engine a whole frame's work at once.
    clumps: Vec<Edit>,
    steps: u32,
}

impl Heap {
    pub(super) fn new(graphics: &Graphics) -> Result<Self> {
        let field = Field::new(SIZE[0], SIZE[1])?;
        let mut sand = graphics.new_sand(&field, 1)?;
        sand.watch(&[OVERFLOW.0])?;
        let renderer = SandRenderer::new(&graphics.gpu.device, graphics.format, Background::Transparent);
        Ok(Self { arena: Rect::ZERO, sand, renderer, ticks: 0, clumps: Vec::new(), steps: 0 })
    }

    /// Adds a clump of sand to the heap, unless it fell beside the arena.
    pub(super) fn take(&mut self, position: Vec2, pixel: Pixel) {
        if position.x.abs() < ARENA.x {
            let [x, y] = ((position + ARENA) / GRAIN).as_uvec2().to_array();
            self.clumps
                .push(Edit::fill(Area::new(x, y.min(SIZE[1] - CLUMP_SIDE), CLUMP_SIDE, CLUMP_SIDE), pixel));
        }
    }

    pub(super) fn tick(&mut self) {
        self.ticks += 1;
        self.steps += 1;
        let overflow = self.sand.report().and_then(|report| report.regions.first());
        if self.ticks.is_multiple_of(DRAINING_TICKS)
            && overflow.is_some_and(|overflow| overflow.oasis + overflow.mud > OVERFLOW.1)
        {
            self.clumps.push(Edit::erase(Area::new(0, 0, SIZE[0], 1)));
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.clumps.drain(..).for_each(|edit| self.sand.edit(edit));
        let steps = std::mem::take(&mut self.steps);
        if !self.sand.is_settled() {
            self.sand.step(steps);
        }
        self.sand.flush()
    }

    pub fn moving_tiles(&self) -> u32 {
        self.sand.activity().dirty_tiles
    }

    /// The number of grains in each row, from the bottom up.
    #[cfg(test)]
    pub(super) fn grains_by_row(&mut self) -> Vec<usize> {
        self.flush().unwrap();
        let field = self.sand.read_field().unwrap();
        field.rows().map(|row| row.iter().filter(|pixel| pixel.is_grain()).count()).collect()
    }

    fn on_screen(&self) -> FieldOnScreen<'_> {
        let zoom = self.arena.width() / SIZE[0] as f32;
        let viewport = self.arena.with_min_y(self.arena.bottom() - zoom * SIZE[1] as f32);
        FieldOnScreen { buffers: self.sand.buffers(), viewport, origin: self.arena.left_bottom(), zoom }
    }
}

impl CustomPass for Heap {
    fn field(&self) -> Option<FieldOnScreen<'_>> {
        Some(self.on_screen())
    }

    fn prepare(&mut self, _: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]) {
        self.renderer.prepare(&self.sand, encoder, screen, self.on_screen().placement());
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.renderer.draw(pass);
    }
}

#[test]
fn a_heap_that_reaches_the_brim_runs_out_at_the_bottom() {
    let gpu = crate::gpu::for_tests();
    let mut heap = Heap::new(&Graphics::new(gpu.clone(), crate::render::Offscreen::FORMAT)).unwrap();
    heap.clumps.push(Edit::fill(Area::new(0, 0, SIZE[0], SIZE[1]), Pixel::Mud));
    for _ in 0..20 {
        (0..DRAINING_TICKS).for_each(|_| heap.tick());
        heap.flush().unwrap();
        heap.sand.wait().unwrap();
    }
    let depth = heap.grains_by_row().iter().filter(|&&grains| grains > 0).count();
    assert_eq!(depth as u32, OVERFLOW.0.bottom);
}
