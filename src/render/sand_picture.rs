//! A lit picture of a field, one texel for each pixel, kept up to date from GPU memory.

use super::Graphics;
use crate::gpu::{self, Gpu, shaders};
use crate::sand::FieldBuffers;

pub(crate) struct SandPicture {
    /// Premultiplied, top row first.
    pub view: wgpu::TextureView,
    pipeline: wgpu::ComputePipeline,
}

impl SandPicture {
    /// Serves `field` and any field of the same size that its engine loads later.
    pub fn new(graphics: &Graphics, field: &FieldBuffers) -> Self {
        use wgpu::TextureUsages as Usage;
        let usage = Usage::STORAGE_BINDING | Usage::TEXTURE_BINDING | Usage::COPY_SRC;
        let size = [field.shape.width, field.shape.height];
        let view =
            gpu::texture(&graphics.gpu.device, "sand picture", size, wgpu::TextureFormat::Rgba8Unorm, usage);
        Self { view, pipeline: graphics.field_pipeline(shaders::SHADE_SAND) }
    }

    /// Shades the tiles that changed up to the engine's last flush.
    pub fn update(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, field: &FieldBuffers) {
        let resources = [
            field.shape_uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&self.view),
            field.planes.binding(),
            field.bitmaps.as_entire_binding(),
        ];
        let bindings =
            gpu::bind_group(&gpu.device, "shade sand", &self.pipeline.get_bind_group_layout(0), resources);
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("shade sand"),
            timestamp_writes: None,
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(field.shape.tiles_across(), field.shape.bands, 1);
        drop(pass);
        let (offset, length) = field.shape.unshaded_bytes();
        encoder.clear_buffer(&field.bitmaps, offset, Some(length));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::readback::read_texture;
    use crate::sand::random::Dice;
    use crate::sand::tests::{field_with, gpu_engines};
    use crate::sand::{Area, Edit, Engine, GpuSand, Pixel};

    fn shade(gpu: &Gpu, picture: &SandPicture, sand: &mut GpuSand) -> Vec<u32> {
        sand.flush().unwrap();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        picture.update(gpu, &mut encoder, sand.buffers());
        gpu.queue.submit([encoder.finish()]);
        gpu.check().unwrap();
        read_texture(&gpu.device, &gpu.queue, picture.view.texture()).unwrap()
    }

    #[test]
    fn the_picture_from_changed_tiles_equals_a_full_redraw() {
        let gpu = gpu::for_tests();
        let graphics = Graphics::new(gpu.clone(), crate::render::Offscreen::FORMAT);
        let [mut sand, mut fresh] = [(); 2].map(|()| gpu_engines(&gpu).swap_remove(0).1);
        let start = field_with(300, 300, &[(Area::new(0, 0, 300, 95), Pixel::Mud)]);
        let [picture, full] = [&mut sand, &mut fresh].map(|sand| {
            sand.load(&start, &[], 1).unwrap();
            SandPicture::new(&graphics, sand.buffers())
        });
        let mut dice = Dice::new(1);
        let mut previous = Vec::new();
        for frame in 0..60 {
            let mut near_border = || (dice.roll(9) * 32 + dice.roll(4)).saturating_sub(2);
            let area = Area::new(near_border(), near_border(), 3, 2);
            match frame % 6 {
                0 => [Edit::clear(area), Edit::fill(area, Pixel::Oasis)]
                    .into_iter()
                    .for_each(|edit| sand.edit(edit)),
                3 => sand.edit(Edit::clear(area)),
                _ => sand.step(dice.roll(9)),
            }
            let shaded = shade(&gpu, &picture, &mut sand);
            fresh.load(&sand.read_field().unwrap(), &[], 1).unwrap();
            assert!(shaded == shade(&gpu, &full, &mut fresh), "frame {frame}");
            assert!(frame % 6 != 0 || shaded != previous);
            previous = shaded;
        }
    }

    #[test]
    fn tiles_far_from_any_change_are_not_shaded_again() {
        let gpu = gpu::for_tests();
        let graphics = Graphics::new(gpu.clone(), crate::render::Offscreen::FORMAT);
        let (_, mut sand) = gpu_engines(&gpu).swap_remove(0);
        sand.load(&field_with(300, 300, &[(Area::new(0, 0, 300, 300), Pixel::Mud)]), &[], 1).unwrap();
        shade(&gpu, &SandPicture::new(&graphics, sand.buffers()), &mut sand);
        // A second picture starts blank, so whatever it shows was shaded after this edit.
        sand.edit(Edit { area: Area::new(100, 100, 1, 1), replaces: !0, pixel: Pixel::Oasis });
        let texels = shade(&gpu, &SandPicture::new(&graphics, sand.buffers()), &mut sand);
        assert_eq!(texels.iter().filter(|&&texel| texel != 0).count(), 9 * 32 * 32);
    }
}
