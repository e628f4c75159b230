//! A picture of part of a field, kept up to date from GPU memory.

use bytemuck::{Pod, Zeroable};

use super::Graphics;
use crate::gpu::{self, Gpu, shaders};
use crate::sand::{Area, FieldBuffers, TILE};

/// At this level a texel is a whole tile.
pub(crate) const COARSEST_LEVEL: u32 = TILE.ilog2();

/// Mirrors `ShadeJob` in shaders/render/shade_sand.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ShadeJob {
    wanted: [u32; 4],
    held: [u32; 4],
    size: [u32; 2],
    level: u32,
    unused: u32,
}

pub(crate) struct SandPicture {
    /// Premultiplied, bottom row first. Pixel (x, y) is in texel (x, y) >> level, wrapped round.
    pub view: wgpu::TextureView,
    job: wgpu::Buffer,
    /// The tiles that it holds, their level, and the bitmaps of the field that they are from.
    held: Option<(Area, u32, wgpu::Buffer)>,
}

impl SandPicture {
    /// Has room for `texels` however they lie across the tiles.
    pub fn new(gpu: &Gpu, texels: [u32; 2]) -> Self {
        use wgpu::TextureUsages as Usage;
        let usage = Usage::STORAGE_BINDING | Usage::TEXTURE_BINDING | Usage::COPY_SRC;
        let size = Self::size_for(gpu, texels);
        Self {
            view: gpu::texture(&gpu.device, "sand picture", size, wgpu::TextureFormat::Rgba8Unorm, usage),
            job: gpu.uniform("shade job", ShadeJob::zeroed()),
            held: None,
        }
    }

    /// Whether it can hold `texels`, and is not far larger.
    pub fn suits(&self, gpu: &Gpu, texels: [u32; 2]) -> bool {
        Self::size_for(gpu, texels) == gpu::texture_size(&self.view)
    }

    fn size_for(gpu: &Gpu, texels: [u32; 2]) -> [u32; 2] {
        texels.map(|side| {
            (side + 2 * TILE).next_power_of_two().min(gpu.device.limits().max_texture_dimension_2d)
        })
    }

    /// Brings `pixels` up to the engine's last flush. A texel is 2^`level` pixels a side: level 0
    /// is lit grain by grain, and the others are averages.
    pub fn update(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        field: &FieldBuffers,
        pixels: Area,
        level: u32,
    ) {
        let (gpu, shape) = (&graphics.gpu, field.shape);
        let Area { left, bottom, right, top } = pixels.clipped(shape.width, shape.height);
        let wanted = Area {
            left: left / TILE,
            bottom: bottom / TILE,
            right: right.div_ceil(TILE),
            top: top.div_ceil(TILE),
        };
        let held = match self.held.replace((wanted, level, field.bitmaps.clone())) {
            Some((tiles, held_level, source)) if held_level == level && source == field.bitmaps => tiles,
            _ => Area::new(0, 0, 0, 0),
        };
        let [wanted_edges, held_edges] =
            [wanted, held].map(|tiles| [tiles.left, tiles.bottom, tiles.right, tiles.top]);
        let size = gpu::texture_size(&self.view);
        let job = ShadeJob { wanted: wanted_edges, held: held_edges, size, level, unused: 0 };
        gpu.queue.write_buffer(&self.job, 0, bytemuck::bytes_of(&job));

        let shader = field.planes.storage().complete(shaders::SHADE_SAND);
        let pipeline = graphics.compute_pipeline(shader, if level == 0 { "lit" } else { "averaged" }, &[]);
        let resources = [
            field.shape_uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&self.view),
            field.planes.binding(),
            field.bitmaps.as_entire_binding(),
            self.job.as_entire_binding(),
        ];
        let texel_rows = (wanted.top - wanted.bottom) * (TILE >> level);
        super::dispatch(
            gpu,
            encoder,
            "shade sand",
            &pipeline,
            resources,
            [texel_rows.div_ceil(32), wanted.right - wanted.left],
        );
        let (offset, length) = shape.unshaded_bytes();
        encoder.clear_buffer(&field.bitmaps, offset, Some(length));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;
    use crate::gpu::readback::read_texture;
    use crate::render::Offscreen;
    use crate::sand::tests::field_with;
    use crate::sand::{Edit, Engine, GpuSand, Pixel, Scene};

    const WHOLE: Area = Area::new(0, 0, 300, 300);

    /// The texels of `pixels`, bottom row first.
    fn shade(
        graphics: &Graphics,
        picture: &mut SandPicture,
        sand: &mut GpuSand,
        pixels: Area,
        level: u32,
    ) -> Vec<u32> {
        let gpu = &graphics.gpu;
        sand.flush().unwrap();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        picture.update(graphics, &mut encoder, sand.buffers(), pixels, level);
        gpu.queue.submit([encoder.finish()]);
        gpu.check().unwrap();
        let texture = picture.view.texture();
        let texels = read_texture(&gpu.device, &gpu.queue, texture).unwrap();
        let corners = pixels.points().filter(|(x, y)| (x | y) % (1 << level) == 0);
        corners
            .map(|(x, y)| {
                texels[((y >> level) % texture.height() * texture.width() + (x >> level) % texture.width())
                    as usize]
            })
            .collect()
    }

    #[test]
    fn the_job_has_the_same_layout_in_rust_and_wgsl() {
        shaders::tests::assert_mirrors!(shaders::SHADE_SAND, ShadeJob { wanted, held, size, level, unused });
    }

    #[test]
    fn the_picture_from_changed_tiles_equals_a_full_redraw() {
        let gpu = gpu::for_tests();
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        let start = field_with(300, 300, &[(Area::new(0, 0, 300, 95), Pixel::Mud)]);
        let mut sand = graphics.new_sand(&start, 1).unwrap();
        let mut picture = SandPicture::new(&gpu, [300; 2]);
        let mut rng = Rng::new(1);
        let mut previous = Vec::new();
        for frame in 0..60 {
            let mut near_border = || (rng.roll(9) * 32 + rng.roll(4)).saturating_sub(2);
            let area = Area::new(near_border(), near_border(), 3, 2);
            match frame % 6 {
                0 => [Edit::clear(area), Edit::fill(area, Pixel::Oasis)]
                    .into_iter()
                    .for_each(|edit| sand.edit(edit)),
                3 => sand.edit(Edit::clear(area)),
                _ => sand.step(rng.roll(9)),
            }
            let shaded = shade(&graphics, &mut picture, &mut sand, WHOLE, 0);
            assert!(
                shaded == shade(&graphics, &mut SandPicture::new(&gpu, [300; 2]), &mut sand, WHOLE, 0),
                "frame {frame}"
            );
            assert!(frame % 6 != 0 || shaded != previous);
            previous = shaded;
        }
    }

    #[test]
    fn panning_and_zooming_leave_nothing_stale_and_move_no_texel() {
        let gpu = gpu::for_tests();
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        let mut sand =
            graphics.new_sand(&"funnels:1100x500".parse::<Scene>().unwrap().build(1).unwrap(), 1).unwrap();
        let mut picture = SandPicture::new(&gpu, [60; 2]);
        for frame in 0..36 {
            let level = frame / 6;
            let pixels = Area::new(frame * 149 % 230 + 200, 200 + frame * 23 % 90, 60 << level, 60 << level)
                .clipped(1100, 500);
            sand.step(3);
            let shaded = shade(&graphics, &mut picture, &mut sand, pixels, level);
            let large = &mut SandPicture::new(&gpu, [900; 2]);
            assert!(shaded == shade(&graphics, large, &mut sand, pixels, level), "frame {frame}");
        }
    }

    #[test]
    fn a_far_texel_is_the_average_of_its_pixels() {
        let gpu = gpu::for_tests();
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        let field = "churn:300x300".parse::<Scene>().unwrap().build(1).unwrap();
        let mut sand = graphics.new_sand(&field, 1).unwrap();
        for level in 1..=COARSEST_LEVEL {
            let texels = shade(&graphics, &mut SandPicture::new(&gpu, [300; 2]), &mut sand, WHOLE, level);
            let side = 1 << level;
            for (texel, (x, y)) in texels.into_iter().zip(WHOLE.points().filter(|(x, y)| (x | y) % side == 0))
            {
                let block: Vec<_> = Area::new(x, y, side, side).clipped(300, 300).points().collect();
                let filled = block.iter().filter(|&&(x, y)| field.get(x, y) != Pixel::Empty).count();
                assert!(usize::from(texel.to_ne_bytes()[3]).abs_diff(255 * filled / block.len()) <= 1);
            }
        }
    }

    #[test]
    fn tiles_far_from_any_change_are_not_shaded_again() {
        let gpu = gpu::for_tests();
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        let mut sand = graphics.new_sand(&field_with(300, 300, &[(WHOLE, Pixel::Mud)]), 1).unwrap();
        let mut picture = SandPicture::new(&gpu, [300; 2]);
        shade(&graphics, &mut picture, &mut sand, WHOLE, 0);
        // On a blank texture, whatever shows was shaded after this edit.
        picture.view = SandPicture::new(&gpu, [300; 2]).view;
        sand.edit(Edit { replaces: !0, ..Edit::fill(Area::new(100, 100, 1, 1), Pixel::Oasis) });
        let texels = shade(&graphics, &mut picture, &mut sand, WHOLE, 0);
        assert_eq!(texels.iter().filter(|&&texel| texel != 0).count(), 9 * 32 * 32);
    }
}
