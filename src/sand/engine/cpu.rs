//! The driver of every engine that runs on the CPU.

use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::edit::FieldEdit;
use super::interface::Engine;
use super::region::Region;
use super::runs::Runs;
use super::snapshot::{Place, Snapshot};
use super::state::{Activity, Clock, Packed, Usage};
use super::{Rule, Sealed};
use crate::base::error::Result;
use crate::gpu::Ticket;
use crate::platform::thread;
use crate::sand::field::Area;

/// The width and the height of the tiles in which changes are noted for drawing.
const CHANGE_TILE: [u32; 2] = [64, 32];

/// A way to run a rule on the CPU. It holds the pixels and the tallies, and the driver holds the rest.
pub(crate) trait CpuKernel<R: Rule>: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// As the command line has it.
    fn name(&self) -> &'static str;
    /// Comes before any other call. No region is watched after it.
    fn load(&mut self, packed: &Packed<R::Table>);
    /// The words of the [windows](Rule::windows) of an area that lies in the field.
    fn export(&mut self, area: Area) -> Vec<Vec<u32>>;
    fn tallies(&self) -> Vec<u32>;
    /// The regions lie in the field.
    fn watch(&mut self, regions: Vec<Area>);
    /// Zeroes the tallies.
    fn restart(&mut self);
    fn edit(&mut self, runs: &Runs<'_, R::Cell>);
    fn pour(&mut self, clock: Clock, pour: R::Pour);
    /// Runs at least one step, from `clock` on, on a field that is not settled.
    fn step(&mut self, clock: Clock, steps: u32);
    fn is_settled(&self, clock: Clock) -> bool;
    fn report(&mut self, clock: Clock) -> R::Report;
    fn usage(&self) -> Usage;
    fn duplicate(&self) -> Box<dyn CpuKernel<R>>;

    /// Areas that cover every pixel that has changed since the last call. They may reach past the field.
    fn take_changed(&mut self) -> Vec<Area> {
        vec![Area::whole([R::MAX_SIDE; 2])]
    }

    /// Where work shares the frames' thread, a batch is cut into pieces of this size, which take about a millisecond.
    fn pixel_steps_a_slice(&self) -> u32 {
        1 << 15
    }

    fn activity(&self) -> Activity {
        Activity::default()
    }

    fn events(&self) -> Vec<u32> {
        Vec::new()
    }

    fn set_threads(&mut self, _threads: usize) {}
}

/// A field that is stepped on the CPU: [`CpuSand`](crate::CpuSand) or [`CpuMaterials`](crate::CpuMaterials).
///
/// Each call does its work before it returns, so a report is never late and a [`Ticket`] is ready at once.
/// A [`Mirror`](crate::Mirror) lets a renderer draw it.
pub struct CpuEngine<R: Rule> {
    pub(super) kernel: Box<dyn CpuKernel<R>>,
    size: [u32; 2],
    table: R::Table,
    pub(super) clock: Clock,
    regions: Vec<Area>,
    report: Option<R::Report>,
    is_reported: bool,
    changes: Changes,
}

/// When each tile last changed, so that any number of mirrors stay fresh.
#[derive(Default)]
struct Changes {
    now: Revision,
    /// Row by row. It is empty until a mirror asks.
    changed_at: Vec<u64>,
    /// The kernel may have changes that are not in `changed_at`.
    is_behind: bool,
}

/// A state of one loaded field.
#[derive(Clone, Default)]
pub(super) struct Revision {
    /// Its address tells this field from every other.
    field: Arc<()>,
    number: u64,
}

impl<R: Rule> CpuEngine<R> {
    pub(in crate::sand) fn with_kernel(
        kernel: impl CpuKernel<R> + 'static,
        field: &R::Field,
        seed: u32,
    ) -> Self {
        let packed = R::pack(field, seed);
        let mut engine = Self {
            kernel: Box::new(kernel),
            size: packed.size,
            table: packed.table.clone(),
            clock: packed.clock,
            regions: Vec::new(),
            report: None,
            is_reported: false,
            changes: Changes::default(),
        };
        engine.kernel.load(&packed);
        engine
    }

    /// Uses at most this many threads, the caller's among them. The default is one for each core.
    /// It changes no result.
    pub fn set_threads(&mut self, threads: usize) {
        self.kernel.set_threads(threads.max(1));
    }

    /// The areas that have changed since `seen`, or `None` if that was another field. `seen` becomes the present.
    pub(super) fn changed_since(&mut self, seen: &mut Revision) -> Option<Vec<Area>> {
        let ([width, height], [tile_width, tile_height]) = (self.size, CHANGE_TILE);
        let (changes, across) = (&mut self.changes, width.div_ceil(tile_width));
        changes.changed_at.resize((across * height.div_ceil(tile_height)) as usize, 0);
        if std::mem::take(&mut changes.is_behind) {
            changes.now.number += 1;
            for area in self.kernel.take_changed() {
                for (column, row) in area.clipped(width, height).in_blocks(CHANGE_TILE).points() {
                    changes.changed_at[(row * across + column) as usize] = changes.now.number;
                }
            }
        }
        let seen = std::mem::replace(seen, changes.now.clone());
        if !Arc::ptr_eq(&seen.field, &changes.now.field) {
            return None;
        }
        let mut areas: Vec<Area> = Vec::new();
        for (index, _) in (0..).zip(&changes.changed_at).filter(|&(_, &number)| number > seen.number) {
            let tile =
                Area::new(index % across * tile_width, index / across * tile_height, tile_width, tile_height);
            let tile = tile.clipped(width, height);
            match areas.last_mut() {
                Some(last) if last.bottom == tile.bottom && last.right == tile.left => {
                    last.right = tile.right
                }
                _ => areas.push(tile),
            }
        }
        Some(areas)
    }

    fn start_on(&mut self, packed: &Packed<R::Table>, regions: &[Area]) -> Result<()> {
        R::check_regions(regions, packed.size)?;
        self.kernel.load(packed);
        self.size = packed.size;
        self.table = packed.table.clone();
        self.clock = packed.clock;
        self.changes = Changes::default();
        self.watch(regions)
    }

    fn pack(&mut self) -> Packed<R::Table> {
        Packed {
            size: self.size,
            clock: Clock::at(self.clock.seed, self.clock.steps),
            grids: self.kernel.export(Area::whole(self.size)),
            tallies: self.kernel.tallies(),
            table: self.table.clone(),
        }
    }

    fn note_change(&mut self) {
        self.is_reported = false;
        self.changes.is_behind = true;
    }
}

impl<R: Rule> Clone for CpuEngine<R> {
    fn clone(&self) -> Self {
        Self {
            kernel: self.kernel.duplicate(),
            table: self.table.clone(),
            regions: self.regions.clone(),
            report: self.report.clone(),
            changes: Changes::default(),
            ..*self
        }
    }
}

impl<R: Rule> fmt::Debug for CpuEngine<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CpuEngine")
            .field("size", &self.size)
            .field("seed", &self.clock.seed)
            .finish_non_exhaustive()
    }
}

impl<R: Rule> Sealed for CpuEngine<R> {}

impl<R: Rule> Engine<R> for CpuEngine<R> {
    fn load(&mut self, field: &R::Field, regions: &[Area], seed: u32) -> Result<()> {
        let packed = R::pack(field, seed);
        thread::give_way();
        self.start_on(&packed, regions)
    }

    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn steps(&self) -> u32 {
        self.clock.steps
    }

    fn watch(&mut self, regions: &[Area]) -> Result<()> {
        R::check_regions(regions, self.size)?;
        self.kernel.watch(regions.iter().map(|area| area.clipped(self.size[0], self.size[1])).collect());
        self.regions = regions.to_vec();
        self.report = None;
        Ok(())
    }

    fn restart(&mut self, seed: u32) {
        self.kernel.restart();
        self.clock = Clock::at(seed, 0);
        self.report = None;
    }

    fn apply(&mut self, edit: &FieldEdit<R>) {
        edit.for_each_part(self.size, |runs| {
            self.kernel.edit(runs);
            self.clock.edited_at = self.clock.steps;
            self.note_change();
        });
    }

    fn pour(&mut self, pour: R::Pour) {
        self.kernel.pour(self.clock, pour);
        self.note_change();
    }

    fn step(&mut self, steps: u32) {
        if steps > 0 && !self.is_settled() {
            let slice = match thread::must_give_way() {
                true => (self.kernel.pixel_steps_a_slice() / (self.size[0] * self.size[1])).max(1),
                false => steps,
            };
            for done in (0..steps).step_by(slice as usize) {
                self.kernel.step(self.clock.after(done), slice.min(steps - done));
                thread::give_way();
            }
            self.note_change();
        }
        self.clock = self.clock.after(steps);
    }

    fn flush(&mut self) -> Result<()> {
        self.wait().map(drop)
    }

    fn wait(&mut self) -> Result<&R::Report> {
        self.is_reported = true;
        Ok(self.report.insert(self.kernel.report(self.clock)))
    }

    fn report(&self) -> Option<&R::Report> {
        self.report.as_ref()
    }

    fn is_reported(&self) -> bool {
        self.is_reported && self.progress().is_some_and(|progress| progress.steps == self.clock.steps)
    }

    fn is_settled(&self) -> bool {
        self.kernel.is_settled(self.clock)
    }

    fn read_field(&mut self) -> Result<R::Field> {
        self.wait()?;
        self.request_field().wait()
    }

    fn request_field(&mut self) -> Ticket<R::Field> {
        self.snapshot().request_field()
    }

    fn request_region(&mut self, area: Area) -> Ticket<Region<R::Cell>> {
        let area = area.clipped(self.size[0], self.size[1]);
        let windows = if area.is_empty() { Vec::new() } else { self.kernel.export(area) };
        Ticket::ready(Region::unpack::<R>(self.size, area, self.clock.steps, windows))
    }

    fn snapshot(&mut self) -> Snapshot<R> {
        Snapshot::at(Place::Cpu(Arc::new(self.pack())))
    }

    fn restore(&mut self, snapshot: &Snapshot<R>) -> Result<()> {
        let packed = snapshot.request_packed().wait()?;
        self.start_on(&packed, &self.regions.clone())
    }

    fn kernel_name(&self) -> &'static str {
        self.kernel.name()
    }

    fn activity(&self) -> Activity {
        if self.is_settled() { Activity::default() } else { self.kernel.activity() }
    }

    fn events(&self) -> Vec<u32> {
        self.kernel.events()
    }

    fn usage(&self) -> Usage {
        self.kernel.usage()
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }
}
