//! The timed runs of one result, each checked against the scalar engine's.

use crate::base::error::{Error, Result};
use crate::bench::control::{self, Control};
use crate::bench::difference::Mismatch;
use crate::bench::report::ControlRuns;
use crate::bench::simulation::{Counters, Kernel, Run, State, Task};
use crate::bench::statistics::{Interval, median_interval};

pub(super) struct Samples<'a> {
    pub own: Runs<'a>,
    /// In a race, the same kernel from the embedded shaders.
    pub rival: Option<Runs<'a>>,
}

/// The runs so far of one kernel with one batch size.
pub(super) struct Runs<'a> {
    pub kernel: &'a Kernel,
    /// Goes before the kernel's name in a message.
    origin: &'static str,
    pub batch: u32,
    pub seconds: Vec<f64>,
    pub cpu_seconds: Vec<f64>,
    pub control: Option<ControlRuns>,
    /// These two are the same in every run.
    pub tiles_run: u64,
    pub counters: Counters,
}

impl<'a> Samples<'a> {
    pub fn new(kernel: &'a Kernel, rival: Option<&'a Kernel>, batch: u32) -> Self {
        let runs = |kernel, origin| {
            let (seconds, cpu_seconds, control, tiles_run, counters) = Default::default();
            Runs { kernel, origin, batch, seconds, cpu_seconds, control, tiles_run, counters }
        };
        Self {
            own: runs(kernel, if kernel.is_edited() { "edited " } else { "" }),
            rival: rival.map(|rival| runs(rival, "built-in ")),
        }
    }

    pub fn add_run(&mut self, task: &Task, expected: &State, control: Option<&Control>) -> Result<()> {
        let (control, round) = (control.filter(|_| self.own.kernel.gpu().is_some()), self.own.seconds.len());
        let mut sides: Vec<_> = std::iter::once(&mut self.own).chain(&mut self.rival).collect();
        if round == 0 {
            // A kernel's pipelines can depend on the batch, so only a whole run compiles them all.
            sides.iter().try_for_each(|side| side.exact_run(task, expected, control).map(drop))?;
        }
        // Whichever runs second finds the caches and the clock speed as the first left them.
        if round % 2 == 1 {
            sides.reverse();
        }
        sides
            .into_iter()
            .try_for_each(|side| side.exact_run(task, expected, control).map(|run| side.add(run)))
    }

    /// The rival's time over this kernel's, in each round.
    pub fn speedups(&self) -> Vec<f64> {
        let rival = self.rival.iter().flat_map(|rival| &rival.seconds);
        rival.zip(&self.own.seconds).map(|(rival, own)| rival / own.max(1e-9)).collect()
    }

    /// The interval that has to become narrow: of the speedup in a race, and otherwise of the time.
    pub fn interval(&self) -> Interval {
        if self.rival.is_some() {
            median_interval(&self.speedups())
        } else {
            median_interval(&self.own.seconds)
        }
    }
}

impl Runs<'_> {
    fn add(&mut self, run: Run) {
        if let Some((workgroups, seconds)) = run.control {
            self.control
                .get_or_insert(ControlRuns { version: control::VERSION, workgroups, seconds: Vec::new() })
                .seconds
                .push(seconds);
        }
        self.seconds.push(run.seconds);
        self.cpu_seconds.push(run.cpu_seconds);
        self.tiles_run = run.tiles_run;
        self.counters = run.counters;
    }

    /// Fails unless the run ends in `expected`.
    fn exact_run(&self, task: &Task, expected: &State, control: Option<&Control>) -> Result<Run> {
        let Self { kernel, origin, batch, .. } = *self;
        let run = Run::with_control(kernel, task, batch, control)?;
        if run.state == *expected {
            return Ok(run);
        }
        let difference = Mismatch::locate(kernel, task, batch, expected.clone(), run.state)?.difference();
        Err(Error::new(format!(
            "the {origin}{} kernel is not exact on {}: {difference}. No figures are reported for a wrong kernel.",
            kernel.settings(),
            task.name,
        )))
    }
}
