//! The plain data that passes between a driver and a rule.

/// Where a run has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub seed: u32,
    /// Since the last restart, which makes it the number of the next step. It wraps round.
    pub steps: u32,
    /// The value of `steps` at the latest edit, load or restart.
    pub edited_at: u32,
}

impl Clock {
    pub(crate) fn at(seed: u32, steps: u32) -> Self {
        Self { seed, steps, edited_at: steps }
    }

    pub(crate) fn after(self, steps: u32) -> Self {
        Self { steps: self.steps.wrapping_add(steps), ..self }
    }
}

/// All that decides how a run goes on, in the one form that every engine of a rule loads and stores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed<Table = ()> {
    pub size: [u32; 2],
    pub clock: Clock,
    /// Each is rows of words, the bottom one first. [`Rule::windows`](super::Rule::windows) gives their sizes.
    pub grids: Vec<Vec<u32>>,
    /// What reports add up from one restart to the next.
    pub tallies: Vec<u32>,
    /// See [`Rule::Table`](super::Rule::Table).
    pub table: Table,
}

/// What the reports of every rule tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub steps: u32,
    pub busy_until: u32,
    pub settled: bool,
    pub edited: u32,
}

/// What has lately been going on, for sounds and for pacing. The rates are in words of 32 pixels a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Activity {
    /// Tiles in which sand has just moved, or that are awake among materials.
    pub dirty_tiles: u32,
    pub awake: f32,
    pub powder: f32,
    pub liquid: f32,
    pub fire: f32,
    pub blast: f32,
    pub boiling: f32,
    pub sparks: f32,
    pub lightning: f32,
}

/// What an engine has spent, for benchmarks. A tile is the rule's unit of sleep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Awake tiles, summed over the steps since the last restart. It wraps round.
    pub tiles_run: u32,
    pub tiles: u32,
    /// What one read and one write of a tile move.
    pub bytes_per_tile: u32,
    pub state_bytes: u64,
}

/// What a batch of steps asks of a GPU, whether the field is awake or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BatchCost {
    pub dispatches: u32,
    /// Summed over the dispatches.
    pub workgroups: u32,
    /// Those of the widest dispatch that steps the field: all that a GPU can run side by side.
    pub workgroups_at_once: u32,
    /// Rows that must run one after another if every tile is awake, and every guess fails.
    pub sequential_rows: u32,
}

/// What the steps since the last restart came to, as the GPU counted it while they ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CountedWork {
    /// The rows of each dispatch's busiest workgroup, added up. It wraps round.
    pub sequential_rows: u32,
    /// The most workgroups that ran rows in one dispatch.
    pub workgroups_at_once: u32,
}
