//! Draws the tiles into a cached texture, in which only the tiles that change are drawn again.

use bytemuck::{Pod, Zeroable};
use egui::{Rect, pos2};
use glam::{Vec2, Vec3, Vec4, ivec2, vec3, vec4};

use super::COLOURS;
use super::layout::{Layout, to_world};
use crate::app::screen::CustomPass;
use crate::games::paint::rules::{Cell, GRID_SIZE, Grid, NEIGHBOURS, TILES, Tile, home_at};
use crate::gpu::{self, shaders};
use crate::render::{DrawPipeline, Graphics, draw_quads};
use crate::sky::Sky;

/// The width of the dark rim around the tiles, in tiles.
const RIM: f32 = 0.2;
/// With more changed tiles than this, one pass over all is cheaper.
const MAX_DIRTY_RECTS: usize = 700;

/// Mirrors `FloorView` in shaders/paint/floor.wgsl, which documents the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FloorView {
    eye: Vec4,
    ray: Vec4,
    across: Vec4,
    down: Vec4,
    screen: Vec4,
    light_at_edge: Vec4,
    light_in_middle: Vec4,
    corners: [Vec4; 4],
    colours: [Vec4; 4],
}

/// Everything that the floor's appearance depends on.
#[derive(Clone)]
pub(super) struct FloorInputs {
    pub layout: Layout,
    pub grid: Grid,
    pub sky: Sky,
    pub has_bold_patterns: bool,
}

struct Cache {
    inputs: FloorInputs,
    screen: [u32; 2],
    texels: Vec<[u8; 4]>,
    /// It may be larger than the screen, so that a resize seldom needs a new one.
    texture: wgpu::TextureView,
    bindings: wgpu::BindGroup,
}

pub(super) struct Floor {
    pub next_inputs: Option<FloorInputs>,
    cache: Option<Cache>,
    view: wgpu::Buffer,
    tiles: wgpu::TextureView,
    paint: wgpu::RenderPipeline,
    show: wgpu::RenderPipeline,
}

/// A tile's texel in the shader's `tiles` texture.
fn texel(grid: &Grid, cell: Cell) -> [u8; 4] {
    let tile = grid.get(cell);
    let mask = |test: &dyn Fn(Cell) -> bool| {
        let around = NEIGHBOURS.into_iter().chain([ivec2(-1, -1)]).map(|side| cell + side);
        (0..)
            .zip(around)
            .map(|(bit, near)| u8::from(Grid::index(near).is_some() && test(near)) << bit)
            .sum::<u8>()
    };
    let is_alike = |near| tile != Tile::Bare && grid.get(near) == tile;
    [
        tile.code(),
        mask(&is_alike) & 15,
        mask(&|near| grid.get(near).is_obstacle()),
        home_at(cell).is_some().into(),
    ]
}

impl FloorInputs {
    fn uniform(&self, [width, height]: [u32; 2]) -> FloorView {
        let (camera, to_arena) = (self.layout.camera, to_world().inverse());
        let size = egui::vec2(width as f32, height as f32);
        let ray = |x, y| to_arena.transform_vector3(camera.ray(pos2(x, y))).extend(0.0);
        let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|corner| {
            let pixel =
                self.layout.project(Vec2::from(corner) * (GRID_SIZE as f32 + 2.0 * RIM) - RIM, 0.0).to_vec2()
                    * size;
            vec4(pixel.x, pixel.y, 0.0, 0.0)
        });
        // The sun tints the floor by day and lamps light it by night, so that it is always easy to read.
        let sun = self.sky.look.sun_colour.lerp(self.sky.look.halo_colour, 0.3).max(Vec3::splat(0.01));
        let by_day =
            Vec3::ONE.lerp(sun / sun.max_element(), 0.22) * (0.93 + 0.1 * self.sky.toward_sun().y.max(0.0));
        let light = |by_night: Vec3| by_day.lerp(by_night, self.sky.darkness()).extend(0.0);
        let patterns = if self.has_bold_patterns { 0.62 } else { 0.2 };
        FloorView {
            eye: to_arena.transform_point3(camera.eye).extend(0.0),
            ray: ray(0.0, 0.0),
            across: (ray(1.0, 0.0) - ray(0.0, 0.0)) / size.x,
            down: (ray(0.0, 1.0) - ray(0.0, 0.0)) / size.y,
            screen: vec4(size.x, size.y, patterns, (corners[3].x - corners[2].x) / GRID_SIZE as f32),
            light_at_edge: light(vec3(0.48, 0.52, 0.74)) * 0.94,
            light_in_middle: light(vec3(0.9, 0.87, 0.86)),
            corners,
            colours: COLOURS.map(|colour| Vec4::from(colour.to_normalized_gamma_f32())),
        }
    }

    /// The rectangle of pixels that the tiles from `low` to `high` may cover.
    fn pixel_rect(&self, low: Vec2, high: Vec2, [width, height]: [u32; 2]) -> Rect {
        let corners = [low, high, low.with_x(high.x), high.with_x(low.x)];
        let shares = [0.0, 0.7].map(|up| corners.map(|corner| self.layout.project(corner, up)));
        let size = egui::vec2(width as f32, height as f32);
        let pixel_rect = Rect::from_points(shares.as_flattened());
        Rect::from_min_max(
            (pixel_rect.min.to_vec2() * size).to_pos2(),
            (pixel_rect.max.to_vec2() * size).to_pos2(),
        )
        .expand(1.5)
    }
}

impl Floor {
    pub fn new(graphics: &Graphics) -> Self {
        let quads = |entries, buffers| {
            graphics.draw_pipeline(DrawPipeline {
                entries,
                buffers,
                ..DrawPipeline::opaque_quads(shaders::PAINT_FLOOR)
            })
        };
        const PARTS: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
            array_stride: size_of::<Rect>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4],
        };
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        Self {
            next_inputs: None,
            cache: None,
            view: graphics.gpu.uniform("floor view", FloorView::zeroed()),
            tiles: gpu::texture(
                &graphics.gpu.device,
                "tiles",
                [GRID_SIZE as u32; 2],
                wgpu::TextureFormat::Rgba8Uint,
                usage,
            ),
            paint: quads(["part_vertex", "paint"], vec![PARTS]),
            show: quads(["floor_vertex", "show"], Vec::new()),
        }
    }

    /// A cache with no tile drawn yet. It reuses the texture of the `old` one, if that is large enough.
    fn blank(&self, graphics: &Graphics, old: Option<Cache>, inputs: FloorInputs, screen: [u32; 2]) -> Cache {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT;
        let (device, needed) = (&graphics.gpu.device, glam::UVec2::from(screen));
        let old =
            old.map(|cache| cache.texture).filter(|old| needed.cmple(gpu::texture_size(old).into()).all());
        let size =
            screen.map(|side| side.next_multiple_of(512).min(device.limits().max_texture_dimension_2d));
        let texture = old.unwrap_or_else(|| gpu::texture(device, "floor", size, graphics.format, usage));
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("floor"),
            layout: &self.show.get_bind_group_layout(0),
            entries: &[(0, self.view.as_entire_binding()), (2, wgpu::BindingResource::TextureView(&texture))]
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
        });
        Cache { inputs, screen, texels: vec![[u8::MAX; 4]; TILES], texture, bindings }
    }
}

impl CustomPass for Floor {
    fn prepare(&mut self, graphics: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]) {
        let (gpu, Some(inputs)) = (&graphics.gpu, self.next_inputs.take()) else { return };
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&inputs.uniform(screen)));
        let is_still_valid = |cache: &Cache| {
            cache.screen == screen
                && (cache.inputs.layout.camera, cache.inputs.has_bold_patterns)
                    == (inputs.layout.camera, inputs.has_bold_patterns)
        };
        let (mut cache, dirty): (_, Vec<usize>) = match self.cache.take() {
            Some(cache) if is_still_valid(&cache) => {
                let around =
                    |index| (0..9).map(move |near| Grid::cell(index) + ivec2(near % 3 - 1, near / 3 - 1));
                let dirty = inputs
                    .grid
                    .changes(&cache.inputs.grid)
                    .flat_map(around)
                    .filter_map(Grid::index)
                    .collect();
                (cache, dirty)
            }
            old => (self.blank(graphics, old, inputs.clone(), screen), (0..TILES).collect()),
        };
        let mut rects = Vec::new();
        for index in dirty {
            let (cell, new) = (Grid::cell(index).as_vec2(), texel(&inputs.grid, Grid::cell(index)));
            if std::mem::replace(&mut cache.texels[index], new) != new {
                rects.push(inputs.pixel_rect(cell, cell + 1.0, screen));
            }
        }
        if rects.len() > MAX_DIRTY_RECTS {
            rects = vec![inputs.pixel_rect(Vec2::splat(-RIM), Vec2::splat(GRID_SIZE as f32 + RIM), screen)];
        }
        if !rects.is_empty() {
            gpu.queue.write_texture(
                self.tiles.texture().as_image_copy(),
                cache.texels.as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * GRID_SIZE as u32),
                    ..Default::default()
                },
                self.tiles.texture().size(),
            );
            let resources = [self.view.as_entire_binding(), wgpu::BindingResource::TextureView(&self.tiles)];
            let bindings =
                gpu::bind_group(&gpu.device, "tiles", &self.paint.get_bind_group_layout(0), resources);
            let usage = wgpu::BufferUsages::VERTEX;
            let buffer =
                gpu::buffer_with(&gpu.device, &gpu.queue, "floor parts", usage, bytemuck::cast_slice(&rects));
            gpu.timers.render_pass(encoder, "paint floor", &cache.texture, wgpu::LoadOp::Load, |pass| {
                pass.set_viewport(0.0, 0.0, screen[0] as f32, screen[1] as f32, 0.0, 1.0);
                pass.set_vertex_buffer(0, buffer.slice(..));
                draw_quads(pass, &self.paint, &bindings, rects.len() as u32);
            });
        }
        self.cache = Some(Cache { inputs, ..cache });
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(cache) = &self.cache {
            draw_quads(pass, &self.show, &cache.bindings, 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::context::AppContext;
    use crate::base::random::Rng;
    use crate::games::paint::rules::SEATS;
    use crate::render::{CLEAR, Offscreen};

    #[test]
    fn each_paint_has_its_colour_and_redrawing_changed_tiles_equals_redrawing_all() {
        const SIZE: [u32; 2] = [640, 360];
        let (gpu, app) = (gpu::for_tests(), AppContext::headless().unwrap());
        let (graphics, target) = (Graphics::new(gpu.clone(), Offscreen::FORMAT), Offscreen::new(&gpu, SIZE));
        let layout = Layout::new(Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0)));
        let sky = Sky::at(&app.sun, &app.presets);
        let texture = |floor: &mut Floor, grid: &Grid| {
            floor.next_inputs =
                Some(FloorInputs { layout, grid: grid.clone(), sky, has_bold_patterns: true });
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            floor.prepare(&graphics, &mut encoder, SIZE);
            gpu.timers.render_pass(&mut encoder, "floor", &target.view, CLEAR, |pass| floor.draw(pass));
            gpu.queue.submit([encoder.finish()]);
            target.read_rgb(&gpu).unwrap()
        };
        let (mut floor, mut grid, mut rng) = (Floor::new(&graphics), Grid::generate(1), Rng::new(1));
        let first = texture(&mut floor, &grid);
        for seat in 0..SEATS {
            let at = layout.point(crate::games::paint::rules::home_centre(seat).as_vec2() + 2.2) / 2.0;
            let shown = Vec3::from(first[at.y as usize * 640 + at.x as usize].map(f32::from)).normalize();
            let likeness = |seat: &usize| {
                shown.dot(Vec4::from(COLOURS[*seat].to_normalized_gamma_f32()).truncate().normalize())
            };
            assert_eq!((0..SEATS).max_by(|a, b| likeness(a).total_cmp(&likeness(b))), Some(seat));
        }
        for _ in 0..6 {
            for _ in 0..80 {
                let tile = Tile::from_code(rng.roll(12) as u8).unwrap_or(Tile::Bare);
                grid.set(ivec2(1 + rng.roll(48) as i32, 1 + rng.roll(48) as i32), tile);
            }
            texture(&mut floor, &grid);
        }
        let cache = texture(&mut floor, &grid);
        assert!(cache != first && cache == texture(&mut Floor::new(&graphics), &grid));
    }

    #[test]
    fn the_view_has_the_same_layout_in_rust_and_wgsl() {
        shaders::tests::assert_mirrors!(
            shaders::PAINT_FLOOR,
            FloorView { eye, ray, across, down, screen, light_at_edge, light_in_middle, corners, colours }
        );
    }
}
