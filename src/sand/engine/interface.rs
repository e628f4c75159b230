//! What games, commands and other programs ask of an engine.

use std::any::Any;

use super::edit::FieldEdit;
use super::region::Region;
use super::snapshot::Snapshot;
use super::state::{Activity, BatchCost, CountedWork, Progress, Usage};
use super::{Rule, Sand, Sealed};
use crate::base::error::Result;
use crate::gpu::Ticket;
use crate::sand::field::Area;

/// A running field: a [`GpuEngine`](crate::GpuEngine) or a [`CpuEngine`](crate::CpuEngine). Plain `Engine`
/// is for [`Sand`], and `Engine<Materials>` for [`Materials`](crate::Materials).
///
/// Changes take effect in the order of the calls, and every engine of a rule gives the same fields and
/// reports for the same calls. On the GPU, calls only queue work until [`flush`](Self::flush), and nothing
/// blocks but [`wait`](Self::wait), [`read_field`](Self::read_field) and very long runs of steps.
pub trait Engine<R: Rule = Sand>: Sealed {
    /// Replaces the field, restarts the random stream, and [watches](Self::watch) `regions`.
    ///
    /// # Errors
    /// If the field is too large for the device, or there are too many regions. Nothing has changed then.
    fn load(&mut self, field: &R::Field, regions: &[Area], seed: u32) -> Result<()>;

    /// The field's `[width, height]`.
    fn size(&self) -> [u32; 2];

    /// The steps that have been asked for since the last restart.
    fn steps(&self) -> u32;

    /// Has each later report count the pixels of `regions`, and forgets the reports so far.
    ///
    /// # Errors
    /// If there are more than 2²⁰ regions of sand, of which a large one counts once for each 1024 × 64
    /// pixels, or more than 4096 of materials.
    fn watch(&mut self, regions: &[Area]) -> Result<()>;

    /// Begins a new random stream at step 0, with nothing poured and no report yet. The field stays.
    fn restart(&mut self, seed: u32);

    /// Fills, erases or paints part of the field.
    fn edit(&mut self, edit: R::Edit) {
        self.apply(&edit.into());
    }

    /// Like [`edit`](Self::edit), for an edit of any shape that the caller keeps.
    fn apply(&mut self, edit: &FieldEdit<R>);

    /// Adds a few grains, and counts those that found room. Only sand can be poured so.
    fn pour(&mut self, pour: R::Pour);

    /// Runs steps of the rule. Steps on a settled field cost nothing. The count of steps wraps round
    /// at 2³², and a report's `busy_until` then means nothing until the next restart.
    fn step(&mut self, steps: u32);

    /// Submits the work so far, asks for a report on it, and takes in any reports that have arrived.
    /// Call it once a frame.
    ///
    /// # Errors
    /// If the device fails.
    fn flush(&mut self) -> Result<()>;

    /// Finishes the work so far, and returns the report on it.
    ///
    /// # Errors
    /// If the device fails.
    fn wait(&mut self) -> Result<&R::Report>;

    /// The newest report that has arrived. On the GPU it may be a few flushes old.
    fn report(&self) -> Option<&R::Report>;

    /// Whether the newest report covers every call so far.
    fn is_reported(&self) -> bool;

    /// Whether the field is known to be at rest, with no change since. It never waits, so on the GPU
    /// it turns true a few flushes late.
    fn is_settled(&self) -> bool;

    /// [Waits](Self::wait), and copies the field out.
    ///
    /// # Errors
    /// If the device fails.
    fn read_field(&mut self) -> Result<R::Field>;

    /// Asks for the field as it is after the calls so far, without waiting.
    fn request_field(&mut self) -> Ticket<R::Field>;

    /// Asks for the pixels of `area` as they are after the calls so far, without waiting. A small area is
    /// cheap enough to ask for in every frame.
    fn request_region(&mut self, area: Area) -> Ticket<Region<R::Cell>>;

    /// Keeps the run as it is after the calls so far. It does not wait.
    fn snapshot(&mut self) -> Snapshot<R>;

    /// Goes back to a snapshot, of any size. The run then goes on exactly as the one that was kept. The
    /// watched regions stay, there is no report yet, and the field counts as unsettled until it has been stepped.
    ///
    /// It waits only for a snapshot that another GPU engine took.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or if that other engine's device fails.
    fn restore(&mut self, snapshot: &Snapshot<R>) -> Result<()>;

    /// From the newest report.
    #[doc(hidden)]
    fn progress(&self) -> Option<Progress> {
        self.report().map(R::progress)
    }

    /// The code that runs the steps, as the command line names it.
    #[doc(hidden)]
    fn kernel_name(&self) -> &'static str;

    #[doc(hidden)]
    fn activity(&self) -> Activity;

    /// When each reaction and change last happened since the field was loaded, as of the newest report. It is
    /// empty for a rule that has none.
    #[doc(hidden)]
    fn events(&self) -> Vec<u32>;

    #[doc(hidden)]
    fn usage(&self) -> Usage;

    /// What one batch of at least one step dispatches, if the engine can tell.
    #[doc(hidden)]
    fn batch_cost(&self, _steps: u32) -> Option<BatchCost> {
        None
    }

    /// From the newest report, if the kernel counts its work. Only one whose work cannot be planned does.
    #[doc(hidden)]
    fn counted_work(&self) -> Option<CountedWork> {
        None
    }

    #[doc(hidden)]
    fn as_any(&self) -> &dyn Any;

    #[doc(hidden)]
    fn as_any_mut(&mut self) -> &mut dyn Any;
}
