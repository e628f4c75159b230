//! Runs the sand on a device that another wgpu program has opened: `cargo run --example own_device`.

use sand_bingo::{Field, GpuSand, Pixel, wgpu};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    // The default limits will do, and no optional feature is needed.
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

    // A block of sand over a ledge. y counts from the bottom.
    let mut field = Field::new(60, 30)?;
    for x in 20..40 {
        field.set(x, 8, Pixel::Wall);
        (16..30).for_each(|y| field.set(x, y, if y % 4 < 2 { Pixel::Oasis } else { Pixel::Mud }));
    }

    let (seed, steps) = (1, 200);
    let mut sand = GpuSand::new(&device, &queue, &field, seed)?;
    sand.step(steps);
    let result = sand.read_field()?;
    for y in (0..18).rev() {
        let letter = |x| match result.get(x, y) {
            Pixel::Oasis => 'o',
            Pixel::Mud => '#',
            Pixel::Wall => '=',
            _ => ' ',
        };
        println!("{}", (0..result.width()).map(letter).collect::<String>());
    }

    for step in 0..steps {
        field.step(seed, step);
    }
    assert_eq!(result, field, "the GPU gives exactly the sand of the sequential rule");
    Ok(())
}
