//! A quick check that a kernel gives the sand of the rule on its device.

use super::{CpuSand, Scene};
#[cfg(any(test, feature = "game"))]
use super::{Kernels, engine::Sand, engine::Trials};
use crate::base::error::Result;

const SEED: u32 = 1;
/// Each with its least width. In the first, grains and carries cross between lanes. The second is wide
/// enough to defeat the guess of the `wide` kernel, so that its chain runs too.
const SCENES: [(&str, u32); 2] = [("churn", 190), ("tower", 1000)];
const HEIGHT: u32 = 320;

/// A kernel is compiled for the `width` of its field, so the trials have that width too.
pub(super) fn trial_runs(width: u32) -> Result<Vec<CpuSand>> {
    let run = |(name, min_width): (&str, u32)| {
        let field = format!("{name}:{}x{HEIGHT}", width.max(min_width)).parse::<Scene>()?.build(SEED)?;
        Ok(CpuSand::new(&field, SEED))
    };
    SCENES.into_iter().map(run).collect()
}

/// It waits for the GPU.
#[cfg(any(test, feature = "game"))]
pub(super) fn check_kernel(kernels: &std::sync::Arc<Kernels>, width: u32) -> Result<()> {
    Trials::start::<Sand>(kernels, [width, HEIGHT])?.have_passed(true).map(drop)
}

#[test]
fn the_wide_kernel_passes_and_a_wrong_line_in_its_guess_or_its_chain_does_not() {
    use crate::gpu::shaders::tests::edited;
    use crate::gpu::tuning::{StepKernel, Storage, Tuning};

    let gpu = crate::gpu::for_tests();
    let wide = gpu.with_tuning(Tuning { kernel: StepKernel::Wide, storage: Storage::Buffer });
    check_kernel(&Kernels::new(wide.clone()), 1).unwrap();
    for sources in [
        edited("sand/step_guess.wgsl", "y += 8u", "y += 9u"),
        edited("sand/step_wide.wgsl", "if has_changed", "if has_changed && y != 200u"),
    ] {
        let error = check_kernel(&Kernels::new(wide.with_sources(sources)), 1).unwrap_err();
        assert!(error.to_string().contains("the wide kernel gives wrong results"), "{error}");
    }
}
