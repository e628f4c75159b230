//! The hard scenes, and the check of one kernel on them.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

use super::{KernelCheck, Speed};
use crate::base::error::{Error, Result};
use crate::bench::difference::Mismatch;
use crate::bench::simulation::{Kernel, Run, Task};
use crate::bench::statistics::median;
use crate::sand::materials::check::{TRIALS, matches_the_cpu, proving_ground};
use crate::sand::materials::files::AnyField;
use crate::sand::{Area, Field, MAX_SIDE, Pixel, Schedule, Source};

const SEED: u32 = 7;
const TIMED_RUNS: usize = 3;

/// Several threads may check kernels at once.
pub(super) struct Checker {
    cases: Vec<Case>,
    /// Where to draw the first difference. It is `None` once that is done.
    picture: Mutex<Option<PathBuf>>,
    /// Shared while a kernel is checked, and held alone while one is timed.
    machine: RwLock<()>,
    /// Whether it times a kernel only once, and leaves out the check that the sandbox makes of a GPU.
    is_short: bool,
}

struct Case {
    task: Task,
    batch: u32,
    is_timed: bool,
    /// The plain rule would take too long. The CPU engine stands in for it, and is checked on the other cases.
    is_held_to_the_cpu: bool,
    /// The scalar rule's run, and that of the tiles schedule. Each is made when it is first needed.
    references: [OnceLock<Run>; 2],
}

impl Checker {
    /// A hardware GPU is timed on larger fields, which would take a software adapter too long.
    pub fn new(is_hardware: bool, picture: Option<PathBuf>) -> Result<Self> {
        let scene = |name: &str, steps, batch, has_edits| -> Result<_> {
            Ok(Case::new(name, Source::parse(name.into())?.open(SEED, None)?.field, steps, batch, has_edits))
        };
        let sand = |name, field, steps, batch| Case::new(name, AnyField::Sand(field), steps, batch, false);
        let trial = |(size @ [width, height], steps): ([u32; 2], u32)| -> Result<_> {
            let field = AnyField::Materials(proving_ground(size)?);
            Ok(Case::new(&format!("experiments on {width} x {height}"), field, steps, 8, true))
        };
        let timed =
            |name, steps| scene(name, steps, steps, false).map(|case| Case { is_timed: true, ..case });
        let (busy_sand, busy_materials, steps) = match is_hardware {
            true => ("churn:2048x2048", "cauldron:512x512", 64),
            false => ("churn:1024x512", "cauldron:192x128", 32),
        };
        let cases = vec![
            // Odd sizes, in the batches of a frame.
            scene("churn:333x131", 30, 6, false)?,
            scene("churn:1x70", 9, 1, false)?,
            // A long batch, which has many bands in flight at once.
            scene("rain:130x900", 70, 70, false)?,
            // So tall that the serial kernel has two workgroups.
            scene("churn:60x2100", 16, 16, false)?,
            // Rows that just fill the lanes of a subgroup.
            scene("churn:256x40", 6, 3, false)?,
            // Tiles that fall asleep, and are woken by their neighbours and by edits.
            scene("tower:150x70", 60, 7, true)?,
            sand("shoves across a subgroup", shoves(256)?, 3, 3),
            sand("shoves across the widest field", shoves(MAX_SIDE)?, 3, 3),
            sand("streams between sleeping tiles", streams()?, 12, 6),
            // As wide as the sandbox's largest field, in its frames.
            sand("a block in the bitmap's second word", lone_block()?, 12, 6),
            scene("funnels:1344x864", 12, 6, true)?,
            // Wide enough for more lanes and more words of the bitmap, and tall enough for a guess.
            scene("churn:4200x200", 6, 6, false)?,
            sand("a leak under the top band", leaking_shelf()?, 12, 6),
            timed(busy_sand, steps)?,
            trial(TRIALS[0])?,
            // Every reaction at once, and then a field that is mostly asleep.
            scene("cauldron:131x100", 20, 6, true)?,
            scene("lake:200x150", 40, 40, false)?,
            Case { is_held_to_the_cpu: true, ..trial(TRIALS[1])? },
            timed(busy_materials, steps)?,
        ];
        // The ratios need the scalar rule's time while nothing else runs.
        for case in cases.iter().filter(|case| case.is_timed) {
            case.reference(Schedule::Bands)?;
        }
        Ok(Self { cases, picture: Mutex::new(picture), machine: RwLock::new(()), is_short: false })
    }

    /// Also leaves out the largest field of materials, which alone takes a browser's software adapter a minute.
    #[cfg(target_family = "wasm")]
    pub fn shorten(&mut self) {
        self.cases.retain(|case| !case.is_held_to_the_cpu);
        self.is_short = true;
    }

    pub fn check(&self, kernel: &Kernel) -> KernelCheck {
        let mut check = KernelCheck::new(kernel.settings());
        check.problem = self.fill_in(kernel, &mut check).err().map(|error| error.to_string());
        check
    }

    /// The first scene that `kernel` gets wrong, of those whose names begin with `name`. It times nothing.
    #[cfg(test)]
    pub fn first_wrong_scene(&self, kernel: &Kernel, name: &str) -> Result<Option<&str>> {
        for case in self.cases_for(kernel).filter(|case| case.task.name.starts_with(name)) {
            if Run::of(kernel, &case.task, case.batch)?.state != case.reference(kernel.schedule())?.state {
                return Ok(Some(&case.task.name));
            }
        }
        Ok(None)
    }

    fn cases_for(&self, kernel: &Kernel) -> impl Iterator<Item = &Case> {
        self.cases
            .iter()
            .filter(|case| kernel.can_run(&case.task) && (kernel.gpu().is_some() || !case.is_held_to_the_cpu))
    }

    fn fill_in(&self, kernel: &Kernel, check: &mut KernelCheck) -> Result<()> {
        for case in self.cases_for(kernel) {
            let Case { task, batch, .. } = case;
            let (expected, mut runs) = {
                let _shared = self.machine.read();
                (&case.reference(kernel.schedule())?.state, vec![Run::of(kernel, task, *batch)?])
            };
            // The CPU engine runs both rules, and is timed on the sand's.
            let is_timed = case.is_timed && check.speed.is_none();
            if is_timed {
                let _alone = self.machine.write();
                for _ in 0..if self.is_short { 1 } else { TIMED_RUNS } {
                    runs.push(Run::of(kernel, task, *batch)?);
                }
            }
            if let Some(wrong) = runs.iter().find(|run| run.state != *expected) {
                let mismatch = Mismatch::locate(kernel, task, *batch, expected.clone(), wrong.state.clone())?;
                check.difference = Some(mismatch.difference());
                let picture = self.picture.lock().unwrap_or_else(PoisonError::into_inner).take();
                return picture.map_or(Ok(()), |path| mismatch.write_picture(&path));
            }
            check.scenes += 1;
            if is_timed {
                // The first run has compiled the kernel.
                let seconds = median(&runs[1..].iter().map(|run| run.seconds).collect::<Vec<_>>());
                let (scene, ratio) = (task.name.clone(), case.reference(Schedule::Bands)?.seconds / seconds);
                check.speed =
                    Some(Speed { scene, pixel_steps_per_second: task.pixel_steps() / seconds, ratio });
            }
        }
        let _shared = self.machine.read();
        if !self.is_short && fails_the_sandboxs_check(kernel)? {
            return Err(Error::new("it fails the sandbox's check, so the sandbox runs materials on the CPU"));
        }
        check.exact = true;
        Ok(())
    }
}

pub(super) fn fails_the_sandboxs_check(kernel: &Kernel) -> Result<bool> {
    let Kernel::Materials(gpu, _) = kernel else { return Ok(false) };
    Ok(!kernel.checked(matches_the_cpu(gpu))?)
}

impl Case {
    fn new(name: &str, field: AnyField, steps: u32, batch: u32, has_edits: bool) -> Self {
        let task = Task { name: name.to_owned(), field, seed: SEED, steps, lead_in: 0, has_edits };
        Self { task, batch, is_timed: false, is_held_to_the_cpu: false, references: Default::default() }
    }

    fn reference(&self, schedule: Schedule) -> Result<&Run> {
        let slot = &self.references[usize::from(schedule == Schedule::Tiles)];
        if let Some(run) = slot.get() {
            return Ok(run);
        }
        let kernel = match self.is_held_to_the_cpu {
            true => Kernel::Cpu { threads: 1, instruction_set: None },
            false => Kernel::Scalar(schedule),
        };
        let run = Run::of(&kernel, &self.task, self.task.steps)?;
        Ok(slot.get_or_init(|| run))
    }
}

/// Each full row hangs over an empty one with a peg at either end, so the first grain that is scanned
/// shoves all the others.
fn shoves(width: u32) -> Result<Field> {
    let mut field = Field::new(width, 35)?;
    for y in (1..35).step_by(3) {
        (0..width).for_each(|x| field.set(x, y, if x % 3 == 1 { Pixel::Mud } else { Pixel::Oasis }));
        [0, width - 1].into_iter().for_each(|x| field.set(x, y - 1, Pixel::Wall));
    }
    Ok(field)
}

/// Thin columns that land at different times, on and beside the borders of tiles and bitmap words.
fn streams() -> Result<Field> {
    let mut field = Field::new(MAX_SIDE, 70)?;
    (0..48).for_each(|index| field.fill(Area::new(index * 341 + 1, index % 5 * 8, 2, 36), Pixel::Mud));
    Ok(field)
}

/// A hole climbs from the shelf to the ceiling, one repair for each band.
fn leaking_shelf() -> Result<Field> {
    let mut field = Field::new(300, 320)?;
    field.fill(Area::new(0, 241, 300, 79), Pixel::Oasis);
    field.fill(Area::new(0, 240, 300, 1), Pixel::Wall);
    field.set(150, 240, Pixel::Empty);
    Ok(field)
}

/// All that moves lies beyond the first 1024 columns.
fn lone_block() -> Result<Field> {
    let mut field = Field::new(1344, 70)?;
    field.fill(Area::new(1290, 60, 20, 8), Pixel::Oasis);
    Ok(field)
}
