//! The hard scenes, and the check of one kernel on them.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, RwLock};

use super::{KernelCheck, Speed};
use crate::base::error::Result;
use crate::bench::difference::Mismatch;
use crate::bench::simulation::{Kernel, Run, Task};
use crate::bench::statistics::median;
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
}

struct Case {
    task: Task,
    batch: u32,
    is_timed: bool,
    /// The scalar rule's run, and that of the tiles schedule for a field of sand.
    exact: Run,
    tiled: Option<Run>,
}

impl Checker {
    /// A hardware GPU is timed on larger fields, which would take a software adapter too long.
    pub fn new(is_hardware: bool, picture: Option<PathBuf>) -> Result<Self> {
        let scene = |name: &str, steps, batch, has_edits| {
            Case::new(name, Source::parse(name.into())?.open(SEED, None)?.field, steps, batch, has_edits)
        };
        let timed =
            |name, steps| scene(name, steps, steps, false).map(|case| Case { is_timed: true, ..case });
        let (sand, materials, steps) = match is_hardware {
            true => ("churn:2048x2048", "cauldron:512x512", 64),
            false => ("churn:1024x512", "cauldron:192x128", 32),
        };
        let cases = vec![
            // Odd sizes, in the batches of a frame.
            scene("churn:333x131", 30, 6, false)?,
            scene("churn:1x70", 9, 1, false)?,
            // A long batch, which has many bands in flight at once.
            scene("rain:130x900", 70, 70, false)?,
            // Tiles that fall asleep, and are woken by their neighbours and by edits.
            scene("tower:150x70", 60, 7, true)?,
            Case::new("shoves across the widest field", AnyField::Sand(shoves()?), 3, 3, false)?,
            Case::new("streams between sleeping tiles", AnyField::Sand(streams()?), 6, 6, false)?,
            timed(sand, steps)?,
            // Every reaction at once, and then a field that is mostly asleep.
            scene("cauldron:131x100", 20, 6, true)?,
            scene("lake:200x150", 40, 40, false)?,
            timed(materials, steps)?,
        ];
        Ok(Self { cases, picture: Mutex::new(picture), machine: RwLock::new(()) })
    }

    pub fn check(&self, kernel: &Kernel) -> KernelCheck {
        let mut check = KernelCheck::new(kernel.settings());
        check.problem = self.fill_in(kernel, &mut check).err().map(|error| error.to_string());
        check
    }

    fn fill_in(&self, kernel: &Kernel, check: &mut KernelCheck) -> Result<()> {
        for case in self.cases.iter().filter(|case| kernel.can_run(&case.task)) {
            let Case { task, batch, exact, tiled, .. } = case;
            let expected =
                &tiled.as_ref().filter(|_| kernel.schedule() == Schedule::Tiles).unwrap_or(exact).state;
            let mut runs = {
                let _shared = self.machine.read();
                vec![Run::of(kernel, task, *batch)?]
            };
            // The CPU engine runs both rules, and is timed on the sand's.
            let is_timed = case.is_timed && check.speed.is_none();
            if is_timed {
                let _alone = self.machine.write();
                for _ in 0..TIMED_RUNS {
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
                let (scene, ratio) = (task.name.clone(), exact.seconds / seconds);
                check.speed =
                    Some(Speed { scene, pixel_steps_per_second: task.pixel_steps() / seconds, ratio });
            }
        }
        check.exact = true;
        Ok(())
    }
}

impl Case {
    fn new(name: &str, field: AnyField, steps: u32, batch: u32, has_edits: bool) -> Result<Self> {
        let task = Task { name: name.to_owned(), field, seed: SEED, steps, lead_in: 0, has_edits };
        let scalar = |schedule| Run::of(&Kernel::Scalar(schedule), &task, steps);
        let tiled = matches!(task.field, AnyField::Sand(_)).then(|| scalar(Schedule::Tiles)).transpose()?;
        Ok(Self { exact: scalar(Schedule::Bands)?, tiled, task, batch, is_timed: false })
    }
}

/// Each full row hangs over an empty one with a peg at either end, so the first grain that is scanned
/// shoves all the others.
fn shoves() -> Result<Field> {
    let mut field = Field::new(MAX_SIDE, 35)?;
    for y in (1..35).step_by(3) {
        (0..MAX_SIDE).for_each(|x| field.set(x, y, if x % 3 == 1 { Pixel::Mud } else { Pixel::Oasis }));
        [0, MAX_SIDE - 1].into_iter().for_each(|x| field.set(x, y - 1, Pixel::Wall));
    }
    Ok(field)
}

/// Thin columns that land at different times, on and beside the borders of tiles and bitmap words.
fn streams() -> Result<Field> {
    let mut field = Field::new(MAX_SIDE, 70)?;
    (0..48).for_each(|index| field.fill(Area::new(index * 341 + 1, index % 5 * 8, 2, 36), Pixel::Mud));
    Ok(field)
}
