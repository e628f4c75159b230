//! Turns the flags of `bench` into scenes, kernels and frames, and has them measured.

use std::collections::BTreeSet;

use super::{Bench, warn_of_a_debug_build};
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::bench::frames::{self, FramePlan};
use crate::bench::measure::{self, Plan, StopRule, Workload};
use crate::bench::report::Report;
use crate::bench::simulation::Kernel;
use crate::cli::kernel_names::KernelName;
use crate::cli::{Common, spinner};
use crate::games::MaterialsEngine;
use crate::gpu::Gpu;
use crate::gpu::shaders::Sources;
use crate::gpu::timers::TimeSource;
use crate::gpu::timers::trace::Trace;
use crate::gpu::tuning::{StepKernel, Tuning};
use crate::render::Quality;
use crate::sand::materials::files::{AnyField, PackFile, ReadAs};
use crate::sand::{Schedule, Source, autotune};

const STANDARD_SCENES: &[&str] = &["churn:4096x4096", "rain:1024x1024", "trickle:4096x4096"];
const STANDARD_MATERIALS: &[&str] = &["mix:612x384"];
const USUAL_FRAMES: u32 = 400;
/// The game that can be given a scene.
const SANDBOX: &str = "sandbox";

impl Bench {
    pub(super) fn measure(&self, common: &Common) -> Result<(Report, Trace)> {
        let is_cpu_only = KernelName::are_all_cpu(&self.kernel);
        if !self.threads.is_empty() && !self.sweep && !self.kernel.iter().any(|name| name.is_cpu()) {
            return Err(Error::new("--threads is for the CPU engine; add --kernel cpu or --sweep"));
        }
        if self.race && (is_cpu_only || !common.shaders.is_edited()) {
            return Err(Error::new(
                "--race needs an edited shader kernel; make a copy with `shaders --copy FOLDER`, edit it, and add --shader-dir FOLDER",
            ));
        }
        if self.only_frames && self.frames == Some(0) {
            console::notice("note: --only-frames with --frames 0 leaves nothing to measure");
        }
        if self.read_as.is_some() && !self.scenes.iter().any(|scene| matches!(scene, Source::File(_))) {
            console::notice("note: --read-as is for picture files, so it is ignored");
        }
        let workloads = self.workloads()?;
        let wants_frames = self.only_frames || self.frames_of.is_some();
        let has_usual_frames = wants_frames || (self.scenes.is_empty() && !is_cpu_only && !self.race);
        let frames = self.frames.unwrap_or(if has_usual_frames { USUAL_FRAMES } else { 0 });
        let (game, scene) = self.game_and_scene(&workloads, frames)?;
        let workloads = if self.only_frames { Vec::new() } else { workloads };
        let gpu = (frames > 0 || !is_cpu_only).then(|| Gpu::headless(&common.gpu_options())).transpose()?;

        let bar = spinner();
        if let Some(gpu) = gpu.as_ref().filter(|_| frames > 0 || (!self.sweep && self.kernel.is_empty())) {
            // The default kernel is the one that the game uses, whatever has been edited.
            bar.set_message("choosing a kernel");
            autotune::tune(&gpu.with_sources(Sources::default()))?;
        }
        let kernels = self.kernels(gpu.as_ref().filter(|_| !is_cpu_only))?;
        check_all_can_run(&workloads, &kernels)?;
        let is_raced = |kernel: &Kernel| {
            kernel.is_edited() && workloads.iter().any(|workload| kernel.is_for(workload.has_materials))
        };
        if self.race && !kernels.iter().any(is_raced) {
            return Err(Error::new(format!(
                "none of the measured kernels uses {}; choose one that does with --kernel, --storage or the scene",
                common.shaders.edited_paths().join(" or ")
            )));
        }
        let adaptive = StopRule::Precision { precision: self.precision / 100.0, seconds: self.time_limit };
        let plan = Plan {
            workloads,
            kernels,
            is_race: self.race,
            batches: self.batch.clone(),
            stop: self.repeats.map_or(adaptive, |repeats| StopRule::Repeats(repeats as usize)),
            seed: self.seed,
            pass_clock: if self.cpu_timers { TimeSource::Cpu } else { TimeSource::Gpu },
        };
        bar.suspend(warn_of_a_debug_build);
        let (mut report, mut trace) = measure::run(gpu.as_ref(), &plan, &|doing| bar.set_message(doing))?;
        if let Some(gpu) = gpu.filter(|_| frames > 0) {
            bar.set_message(format!("frames of {game}"));
            if self.only_frames && (self.sand_kernels().next().is_some() || !self.storage.is_empty()) {
                let note =
                    "note: frames run the game's own kernel for sand; name another with SAND_BINGO_KERNEL";
                bar.suspend(|| console::notice(format_args!("{note}")));
            }
            let quality = self.quality.unwrap_or_else(|| Quality::suited_to(&gpu.adapter));
            let is_on_shader =
                self.kernel.contains(&KernelName::Materials) || !(is_cpu_only || gpu.is_software());
            let engine = if is_on_shader { MaterialsEngine::Shader } else { MaterialsEngine::Cpu };
            let plan = FramePlan { game, scene, engine, quality, frames, clock: plan.pass_clock };
            report.frame = Some(frames::measure(&gpu, &plan, &mut trace)?);
        }
        Ok((report, trace))
    }

    /// Whose frames are timed, and on what.
    fn game_and_scene(
        &self,
        workloads: &[Workload],
        frames: u32,
    ) -> Result<(&'static str, Option<Workload>)> {
        let is_only_for_frames = self.only_frames && !self.scenes.is_empty();
        let game = self.frames_of.unwrap_or(if is_only_for_frames { SANDBOX } else { "bingo" });
        if is_only_for_frames && game != SANDBOX {
            return Err(Error::new(format!(
                "{game} takes no scene; leave it out, or use --frames-of sandbox"
            )));
        }
        if is_only_for_frames && workloads.len() > 1 {
            return Err(Error::new("--only-frames times the sandbox on one scene; run it once for each"));
        }
        let scene = workloads.first().filter(|_| game == SANDBOX && frames > 0 && !self.scenes.is_empty());
        if let Some(first) = scene.filter(|_| workloads.len() > 1) {
            console::notice(format_args!("note: the sandbox's frames are timed on {} alone", first.source));
        }
        Ok((game, scene.cloned()))
    }

    fn workloads(&self) -> Result<Vec<Workload>> {
        let is_for_materials =
            self.kernel.contains(&KernelName::Materials) && self.sand_kernels().next().is_none();
        let standard = if is_for_materials { STANDARD_MATERIALS } else { STANDARD_SCENES };
        let sources = match self.scenes.is_empty() {
            true => standard.iter().map(|scene| Source::parse(scene.into())).collect::<Result<_>>()?,
            false => self.scenes.clone(),
        };
        let (mut workloads, packs) = (Vec::new(), self.packs.files()?);
        for source in sources {
            let name = match &source {
                Source::BuiltIn(scene) => Some(scene.name()),
                Source::Materials(scene) => Some(scene.name()),
                Source::Drawing(..) | Source::File(_) => None,
            };
            let steps = self.steps.unwrap_or(match name {
                Some("rain" | "lake" | "mix") => 200,
                Some("trickle") => 400,
                _ => 128,
            });
            let workload = Workload {
                has_materials: matches!(source, Source::Materials(_) | Source::Drawing(..)),
                source,
                read_as: None,
                packs: packs.clone(),
                digest: None,
                skipped_steps: self.skip,
                steps,
            };
            match name {
                None => workloads.push(self.with_picture(workload)?),
                Some(_) if self.sizes.is_empty() => workloads.push(workload),
                Some(name) => {
                    for side in &self.sizes {
                        let source = Source::parse(format!("{name}:{side}x{side}").into())?;
                        workloads.push(Workload { source, ..workload.clone() });
                    }
                }
            }
        }
        if self.packs.is_given() && !workloads.iter().any(|workload| workload.has_materials) {
            console::notice("note: --pack is for scenes of materials, so it is ignored");
        }
        Ok(workloads)
    }

    /// Reads it now, so that a bad file stops the run before it has taken minutes.
    fn with_picture(&self, workload: Workload) -> Result<Workload> {
        let source = &workload.source;
        let opened = source.open_with(self.seed, self.read_as, &PackFile::set_of(&workload.packs)?)?;
        let resized = (!self.sizes.is_empty())
            .then(|| format!("{source} is a picture, so it runs at its own size only"));
        for note in opened.notice(source).into_iter().chain(resized) {
            console::notice(format_args!("note: {note}"));
        }
        let has_materials = matches!(opened.field, AnyField::Materials(_));
        Ok(Workload {
            // Left to itself, the sandbox would ask what a picture with stray colours is.
            read_as: self.read_as.or((opened.read_as == ReadAs::Classic).then_some(ReadAs::Classic)),
            has_materials,
            digest: Some(format!("{:016x}", opened.field.digest())),
            ..workload
        })
    }

    fn sand_kernels(&self) -> impl Iterator<Item = StepKernel> {
        self.kernel
            .iter()
            .filter_map(|name| if let KernelName::Sand(kernel) = *name { Some(kernel) } else { None })
    }

    /// `gpu` is there if any shader is to be measured.
    fn kernels(&self, gpu: Option<&Gpu>) -> Result<Vec<Kernel>> {
        let mut kernels = Vec::new();
        if let Some(gpu) = gpu {
            let has_sand = self.kernel.is_empty() || self.sand_kernels().next().is_some();
            let tunings = if has_sand { self.tunings(gpu)? } else { Vec::new() };
            kernels.extend(tunings.iter().map(|&tuning| Kernel::on_gpu(gpu, tuning)));
            // Materials have one shader, which stands in for each exact kernel of the sand.
            let has_materials = self.kernel.contains(&KernelName::Materials)
                || tunings.iter().any(|tuning| tuning.kernel.is_exact());
            kernels.extend(has_materials.then(|| Kernel::for_materials(gpu)));
        }
        let named = self
            .kernel
            .iter()
            .filter_map(|name| if let KernelName::Cpu(set) = *name { Some(set) } else { None });
        let all_threads = self.threads.is_empty().then(measure::cpu_threads);
        let thread_counts: BTreeSet<usize> =
            self.threads.iter().map(|&threads| threads.into()).chain(all_threads).collect();
        for instruction_set in named.chain(self.sweep.then_some(None)).collect::<BTreeSet<_>>() {
            kernels.extend(thread_counts.iter().map(|&threads| Kernel::Cpu { threads, instruction_set }));
        }
        Ok(kernels)
    }

    fn tunings(&self, gpu: &Gpu) -> Result<Vec<Tuning>> {
        let possible = Tuning::all_that_work_on(&gpu.device);
        if self.sweep {
            return Ok(possible);
        }
        let suited = |schedule: Schedule| schedule.tuning_on(gpu);
        let kernels: Vec<StepKernel> = match (&self.kernel[..], &self.schedule[..]) {
            ([], []) => gpu.tunings().0.map(|tuning| tuning.kernel).to_vec(),
            ([], schedules) => schedules.iter().map(|&schedule| suited(schedule).kernel).collect(),
            _ => self.sand_kernels().collect(),
        };
        if let Some(kernel) =
            kernels.iter().find(|&&kernel| possible.iter().all(|tuning| tuning.kernel != kernel))
        {
            let name = format!("{kernel:?}").to_lowercase();
            return Err(Error::new(format!(
                "the {name} kernel does not work on this adapter; --sweep runs all that do"
            )));
        }
        let is_wanted = |&Tuning { kernel, storage }: &Tuning| {
            kernels.contains(&kernel)
                && (self.storage.contains(&storage)
                    || (self.storage.is_empty() && storage == suited(Schedule::of(kernel)).storage))
        };
        let tunings: Vec<Tuning> = possible.into_iter().filter(is_wanted).collect();
        let has_all =
            self.storage.iter().all(|&storage| tunings.iter().any(|tuning| tuning.storage == storage))
                && kernels.iter().all(|&kernel| tunings.iter().any(|tuning| tuning.kernel == kernel));
        if !has_all {
            return Err(Error::new(
                "texture storage works only on lavapipe, and not with the tiles schedule; use --storage buffer",
            ));
        }
        Ok(tunings)
    }
}

fn check_all_can_run(workloads: &[Workload], kernels: &[Kernel]) -> Result<()> {
    let can_run = |workload: &&Workload| kernels.iter().any(|kernel| kernel.is_for(workload.has_materials));
    let Some(Workload { source, has_materials, .. }) = workloads.iter().find(|workload| !can_run(workload))
    else {
        return Ok(());
    };
    Err(Error::new(match has_materials {
        true => format!("{source} has materials, which the tiles kernel cannot run"),
        false => format!(
            "{source} is sand and wall, which materials-wide cannot run; name a scene of materials, or read a picture with --read-as materials"
        ),
    }))
}
