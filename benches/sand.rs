//! The GPU and CPU engines beside the one-thread scalar rule, as ratios in one run.
//!
//! `cargo bench` runs the standard scenes; `cargo bench -- rain:2048x2048 100` runs one scene for
//! that many steps. A result that differs from the scalar rule's fails the benchmark.

use std::error::Error;
use std::time::Instant;

use sand_bingo::{CpuSand, Engine, Field, GpuSand, Scene, wgpu};

const STANDARD: [(&str, u32); 3] =
    [("churn:4096x4096", 128), ("rain:1024x1024", 200), ("trickle:4096x4096", 400)];
const SEED: u32 = 1;
const REPEATS: usize = 3;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(wgpu::util::initialize_adapter_from_env_or_default(&instance, None))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: adapter.features() & wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
        required_limits: adapter.limits(),
        ..Default::default()
    }))?;
    let info = adapter.get_info();
    println!("{} ({:?}) on {}, {}", info.name, info.device_type, info.backend, info.driver_info);
    println!(
        "The scalar rule in 10^9 pixel-steps a second, and each engine as a ratio to it; median of {REPEATS}"
    );
    println!("{:<20} {:>6} {:>8} {:>8} {:>8}", "scene", "steps", "scalar", "GPU", "CPU");

    let blank = Field::new(1, 1)?;
    let (mut gpu, mut cpu) = (GpuSand::new(&device, &queue, &blank, SEED)?, CpuSand::new(&blank, SEED));
    let arguments: Vec<String> = std::env::args().skip(1).filter(|text| !text.starts_with("--")).collect();
    match arguments.as_slice() {
        [] => STANDARD.iter().try_for_each(|&(name, steps)| compare([&mut gpu, &mut cpu], name, steps)),
        [name, steps] => compare([&mut gpu, &mut cpu], name, steps.parse()?),
        _ => Err("give a scene and a number of steps, or nothing".into()),
    }
}

fn compare(mut engines: [&mut dyn Engine; 2], name: &str, steps: u32) -> Result<()> {
    let start = name.parse::<Scene>()?.build(SEED)?;
    let (mut scalar_seconds, mut engine_seconds) = (Vec::new(), [Vec::new(), Vec::new()]);
    // Taking turns exposes all three to the same noise from the machine.
    for _ in 0..REPEATS {
        let mut expected = start.clone();
        let clock = Instant::now();
        for step in 0..steps {
            expected.step(SEED, step);
        }
        scalar_seconds.push(clock.elapsed().as_secs_f64());

        for (sand, seconds) in engines.iter_mut().zip(&mut engine_seconds) {
            sand.load(&start, &[], SEED)?;
            sand.wait()?;
            let clock = Instant::now();
            sand.step(steps);
            sand.wait()?;
            seconds.push(clock.elapsed().as_secs_f64());
            if sand.read_field()? != expected {
                return Err(format!("{name}: an engine's result differs from the scalar rule's").into());
            }
        }
    }
    let scalar = median(scalar_seconds);
    let rate = f64::from(start.width()) * f64::from(start.height()) * f64::from(steps) / 1e9 / scalar;
    let [gpu, cpu] = engine_seconds.map(|seconds| scalar / median(seconds));
    println!("{name:<20} {steps:>6} {rate:>8.2} {gpu:>7.1}x {cpu:>7.1}x");
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
