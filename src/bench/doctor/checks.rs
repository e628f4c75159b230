//! The hard scenes, and the check of one kernel on them.

use std::cell::OnceCell;
use std::path::PathBuf;

use super::{KernelCheck, Speed};
use crate::base::error::Result;
use crate::bench::difference::Mismatch;
use crate::bench::simulation::{Kernel, Run, Task};
use crate::bench::statistics::median;
use crate::sand::materials::files::AnyField;
use crate::sand::{Area, Field, MAX_SIDE, Pixel, Schedule, Source};

const SEED: u32 = 7;

pub(super) struct Checker {
    cases: Vec<Case>,
    /// Where to draw the first difference. It is `None` once that is done.
    pub picture: Option<PathBuf>,
}

struct Case {
    task: Task,
    batch: u32,
    is_timed: bool,
    /// The scalar rule's run, indexed by [`Schedule`].
    expected: [OnceCell<Run>; 2],
}

impl Checker {
    /// A hardware GPU is timed on a larger field, which would take a software adapter too long.
    pub fn new(is_hardware: bool, picture: Option<PathBuf>) -> Result<Self> {
        let case = |name: &str, field, steps, batch, has_edits| Case {
            task: Task { name: name.to_owned(), field, seed: SEED, steps, has_edits },
            batch,
            is_timed: false,
            expected: Default::default(),
        };
        let scene = |name: &str, steps, batch, has_edits| -> Result<Case> {
            Ok(case(name, Source::parse(name.into())?.open(SEED, None)?.field, steps, batch, has_edits))
        };
        let timed =
            |name, steps| scene(name, steps, steps, false).map(|case| Case { is_timed: true, ..case });
        let (sand, materials, steps) = match is_hardware {
            true => ("churn:2048x2048", "cauldron:1024x1024", 64),
            false => ("churn:1024x512", "cauldron:256x256", 32),
        };
        let cases = vec![
            // Odd sizes, in the batches of a frame.
            scene("churn:333x131", 30, 6, false)?,
            scene("churn:1x70", 9, 1, false)?,
            // A long batch, which has many bands in flight at once.
            scene("rain:130x900", 70, 70, false)?,
            // Tiles that fall asleep, and are woken by their neighbours and by edits.
            scene("tower:150x70", 60, 7, true)?,
            case("shoves across the widest field", AnyField::Sand(shoves()?), 3, 3, false),
            case("streams between sleeping tiles", AnyField::Sand(streams()?), 6, 6, false),
            timed(sand, steps)?,
            // Every reaction at once, and then a field that is mostly asleep.
            scene("cauldron:131x100", 20, 6, true)?,
            scene("lake:200x150", 40, 40, false)?,
            timed(materials, steps)?,
        ];
        Ok(Self { cases, picture })
    }

    pub fn check(&mut self, kernel: &Kernel) -> KernelCheck {
        let settings = kernel.settings();
        let mut check =
            KernelCheck { settings, exact: false, scenes: 0, difference: None, problem: None, speed: None };
        check.problem = self.fill_in(kernel, &mut check).err().map(|error| error.to_string());
        check
    }

    fn fill_in(&mut self, kernel: &Kernel, check: &mut KernelCheck) -> Result<()> {
        for case in self.cases.iter().filter(|case| kernel.can_run(&case.task)) {
            let &Case { ref task, batch, is_timed, .. } = case;
            let (expected, mut seconds) = (&case.expected(kernel.schedule())?.state, Vec::new());
            for _ in 0..if is_timed { 3 } else { 1 } {
                let run = Run::of(kernel, task, batch)?;
                if run.state != *expected {
                    let mismatch = Mismatch::locate(kernel, task, batch, expected.clone(), run.state)?;
                    check.difference = Some(mismatch.difference());
                    return self.picture.take().map_or(Ok(()), |path| mismatch.write_picture(&path));
                }
                seconds.push(run.seconds);
            }
            check.scenes += 1;
            if is_timed {
                check.speed = Some(Speed {
                    scene: task.name.clone(),
                    pixel_steps_per_second: task.pixel_steps() / median(&seconds),
                    ratio: case.expected(Schedule::Bands)?.seconds / median(&seconds),
                });
            }
        }
        check.exact = true;
        Ok(())
    }
}

impl Case {
    fn expected(&self, schedule: Schedule) -> Result<&Run> {
        let cell = &self.expected[schedule as usize];
        if let Some(run) = cell.get() {
            return Ok(run);
        }
        let run = Run::of(&Kernel::Scalar(schedule), &self.task, self.task.steps)?;
        Ok(cell.get_or_init(|| run))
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
