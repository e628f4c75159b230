//! Whether a device can be trusted with a player's field.

use super::{
    CpuMaterials, GpuMaterials, Material, MaterialEdit, MaterialField, MaterialKernels, MaterialScene,
};
use crate::base::error::{Error, Result};
use crate::gpu::Gpu;
use crate::sand::{Area, Engine};

/// Runs every pass on a device of its own, where a failure harms nothing, and compares the result with the
/// CPU's. Then it compiles the passes for `gpu`, so that no frame has to. It takes seconds.
pub(crate) fn check_shader(gpu: &Gpu) -> Result<()> {
    let mut field = "cauldron:150x130".parse::<MaterialScene>()?.build(1)?;
    // A tank with a nozzle, for the passes that the froth round it leaves idle.
    for ([left, bottom, width, height], material) in [
        ([0, 0, 100, 60], Material::Wall),
        ([2, 2, 70, 50], Material::Water),
        ([72, 4, 28, 3], Material::Water),
    ] {
        field.edit(&MaterialEdit::pattern(Area::new(left, bottom, width, height), |_, _| {
            Some(material.into())
        }));
    }
    let trial = gpu.open_another()?;
    let on_gpu = GpuMaterials::start(&kernels_on(&trial), &field, 1).and_then(|mut engine| run(&mut engine));
    if trial.check().and(on_gpu)? != run(&mut CpuMaterials::new(&field, 1))? {
        return Err(Error::new(format!("{} gives wrong results for materials", gpu.name())));
    }
    GpuMaterials::start(&kernels_on(gpu), &MaterialField::new(1, 1)?, 0).map(drop)
}

fn kernels_on(gpu: &Gpu) -> std::sync::Arc<MaterialKernels> {
    MaterialKernels::new(gpu.context.clone())
}

fn run(engine: &mut dyn Engine<super::Materials>) -> Result<MaterialField> {
    engine.step(20);
    engine.edit(MaterialEdit::erase(Area::new(100, 0, 20, 40)));
    engine.step(20);
    engine.read_field()
}

#[test]
fn the_shader_passes_and_one_wrong_line_does_not() {
    let gpu = crate::gpu::for_tests();
    check_shader(&gpu).unwrap();
    let wrong = crate::gpu::shaders::tests::edited("materials/pressure.wgsl", "/ 3u + 1u", "/ 4u + 1u");
    assert!(check_shader(&gpu.with_sources(wrong)).unwrap_err().to_string().contains("wrong results"));
}
