//! What only the GPU engine has: sleeping tiles, limits and struct layouts.

use super::guess::Round;
use super::jobs::{PourJob, TilePass};
use super::layout::{Region, Shape, Status};
use super::waves::Waves;
use super::*;
use crate::gpu::shaders::tests::assert_mirrors;
use crate::gpu::tuning::{StepKernel, Tuning};
use crate::gpu::{self, shaders};
use crate::sand::tests::{field_with, gpu_engines, settle};
use crate::sand::{Area, Edit, Pixel, Scene};

#[test]
fn structs_have_the_same_layout_in_rust_and_wgsl() {
    assert_mirrors!(
        shaders::EDIT,
        Shape { width, height, spans, stride, bands, band_words, bitmap_words, regions }
    );
    assert_mirrors!(
        shaders::EDIT,
        Status {
            dirty_tiles,
            tiles_run,
            steps_agreed,
            latest_change,
            dispatch_rows,
            dispatch_workgroups,
            sequential_rows,
            workgroups_at_once,
            busy_until,
            edited,
            poured,
            blocked_pours
        }
    );
    assert_mirrors!(shaders::STEP_TILES, TilePass { seed, step, first_column, first_band });
    assert_mirrors!(shaders::POUR, PourJob { first, second, third, pixel, limit, step, unused });
    assert_mirrors!(shaders::REDUCE, Region { left, bottom, right, top, oasis, mud, empty });
    assert_mirrors!(
        shaders::STEP_WIDE,
        Waves {
            seed,
            first_step,
            steps,
            first_wave,
            end_wave,
            members,
            all_members,
            lag,
            period,
            follows_guess,
            slot
        }
    );
    assert_mirrors!(shaders::STEP_GUESS, Round { seed, step, steps_before, round, serial, slot });
}

#[test]
fn only_tiles_with_moving_grains_are_dirty_and_a_settled_field_has_none() {
    let gpu = gpu::for_tests();
    for (name, mut sand) in gpu_engines(&gpu) {
        sand.load(&field_with(300, 300, &[(Area::new(100, 200, 1, 40), Pixel::Mud)]), &[], 1).unwrap();
        sand.finish().unwrap();
        assert_eq!(sand.activity().dirty_tiles, 100, "{name}");
        sand.step(1);
        sand.finish().unwrap();
        assert_eq!(sand.activity().dirty_tiles, 2, "{name}");
        settle(&mut sand);
        assert_eq!(sand.activity().dirty_tiles, 0, "{name}");
    }
}

#[test]
fn sleeping_tiles_are_really_skipped() {
    let near = (Area::new(10, 40, 1, 1), Pixel::Oasis);
    let [beside, above] = [Area::new(200, 40, 1, 1), Area::new(10, 140, 1, 1)].map(|area| (area, Pixel::Mud));
    let gpu = gpu::for_tests();
    for (name, mut sand) in gpu_engines(&gpu) {
        // The fused kernels skip whole bands, and no single tiles.
        let skips_tiles =
            !matches!(sand.buffers().kernels.tuning.kernel, StepKernel::Fused | StepKernel::Subgroup);
        let beside = if skips_tiles { beside } else { above };
        sand.load(&field_with(300, 300, &[near, beside, above]), &[], 1).unwrap();
        // Behind the engine's back, put every tile to sleep but the first of band 1.
        let mut dirty = vec![0u32; sand.buffers().shape.bitmap_words as usize];
        dirty[2] = 1;
        gpu.queue.write_buffer(&sand.buffers().bitmaps, 0, bytemuck::cast_slice(&dirty));
        sand.step(5);
        let fallen = (Area::new(10, 35, 1, 1), Pixel::Oasis);
        assert_eq!(sand.read_field().unwrap(), field_with(300, 300, &[fallen, beside, above]), "{name}");
    }
}

#[test]
fn a_settled_field_dispatches_nothing_until_it_is_edited() {
    let gpu = gpu::for_tests();
    let (_, mut sand) = gpu_engines(&gpu).swap_remove(0);
    sand.load(&"tower:60x60".parse::<Scene>().unwrap().build(1).unwrap(), &[], 1).unwrap();
    sand.step(u32::MAX - 100);
    assert!(sand.read_field().unwrap().is_settled());
    sand.step(100);
    sand.record_steps();
    assert!(sand.recorder.is_empty());
    sand.edit(Edit::erase(Area::new(30, 0, 1, 1)));
    sand.step(1);
    assert!(!sand.wait().unwrap().settled);
}

#[test]
fn the_portable_path_works_on_a_bare_device_and_a_lost_one_gives_an_error() {
    // Held throughout, because on OpenGL all the devices of an adapter share one context.
    let shared = gpu::for_tests();
    let bare =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_defaults(), ..Default::default() };
    let (device, queue) = pollster::block_on(shared.adapter.request_device(&bare)).unwrap();
    let kernels: Vec<_> = Tuning::all_that_work_on(&device).iter().map(|tuning| tuning.kernel).collect();
    assert!(kernels.contains(&StepKernel::Wide) && !kernels.contains(&StepKernel::Fused), "{kernels:?}");
    let mut field = "churn:100x100".parse::<Scene>().unwrap().build(1).unwrap();
    let mut sand = GpuSand::new(&device, &queue, &field, 1).unwrap();
    sand.step(1);
    field.step(1, 0);
    assert_eq!(sand.read_field().unwrap(), field);
    // What the library runs on hardware.
    let wide = Tuning { kernel: StepKernel::Wide, ..Tuning::guess(&device) };
    let kernels = Kernels::new(gpu::Context::new(&device, &queue).with_tuning(wide));
    crate::sand::check::check_kernel(&kernels, 1).unwrap();

    device.on_uncaptured_error(std::sync::Arc::new(drop));
    device.destroy();
    sand.step(1);
    assert!(sand.read_field().unwrap_err().to_string().contains("stopped working"));
}
