//! A moment of a run, to go back to or to store.

use std::fmt;
use std::sync::Arc;

use super::Rule;
use super::bytes::{Format, Reader, Writer};
use super::grid::Grid;
use super::state::{Clock, Packed};
use crate::base::error::{ErrorKind, Result};
use crate::gpu::readback::{Readback, Rows};
use crate::gpu::{Context, Ticket};
use crate::platform::IS_BROWSER;
use crate::sand::field::Area;

const FORMAT: Format = Format { magic: *b"SANDSNAP", version: 1, name: "snapshot" };

/// A moment of a run: the field, the seed, the step and the tallies of the reports. Any engine of the rule
/// can [`restore`](crate::Engine::restore) it, as often as wanted.
///
/// A GPU engine's snapshot stays in GPU memory. Clones share their memory.
#[derive(Clone)]
pub struct Snapshot<R: Rule> {
    pub(super) place: Place<R::Table>,
}

#[derive(Clone)]
pub(super) enum Place<Table> {
    Cpu(Arc<Packed<Table>>),
    Gpu(Arc<GpuCopy<Table>>),
}

/// The parts of a [`Packed`], in GPU memory.
pub(super) struct GpuCopy<Table> {
    pub context: Context,
    pub size: [u32; 2],
    pub clock: Clock,
    pub grids: Vec<Grid>,
    pub tallies: wgpu::Buffer,
    pub table: Table,
}

impl<Table> Drop for GpuCopy<Table> {
    fn drop(&mut self) {
        // A browser's garbage collector does not know their size, and the sandbox drops many a second.
        if IS_BROWSER {
            self.grids.iter().for_each(Grid::destroy);
        }
    }
}

/// Asks for a [`Packed`] whose tallies begin at a word of a buffer.
pub(super) fn read_packed<R: Rule>(
    context: &Context,
    size: [u32; 2],
    clock: Clock,
    grids: &[Grid],
    (buffer, first_tally): (&wgpu::Buffer, u32),
    table: R::Table,
) -> Ticket<Packed<R::Table>> {
    let mut encoder = context.device.create_command_encoder(&Default::default());
    let mut readback = Readback::new(&context.device);
    for (grid, window) in grids.iter().zip(R::windows(size, Area::whole(size))) {
        grid.read(&mut encoder, &mut readback, window);
    }
    readback.add_rows(&mut encoder, buffer, Rows::one(first_tally, R::tally_count(size)));
    context.queue.submit([encoder.finish()]);
    Ticket::after(readback, move |mut grids| {
        let tallies = grids.pop().unwrap_or_default();
        Packed { size, clock: Clock::at(clock.seed, clock.steps), grids, tallies, table }
    })
}

impl<R: Rule> Snapshot<R> {
    /// A run of the random stream `seed` that has come to `field` after `steps`, with no tallies.
    pub fn of(field: &R::Field, seed: u32, steps: u32) -> Self {
        Self::at(Place::Cpu(Arc::new(Packed { clock: Clock::at(seed, steps), ..R::pack(field, seed) })))
    }

    pub(super) fn at(place: Place<R::Table>) -> Self {
        Self { place }
    }

    /// The field's `[width, height]`.
    pub fn size(&self) -> [u32; 2] {
        match &self.place {
            Place::Cpu(packed) => packed.size,
            Place::Gpu(copy) => copy.size,
        }
    }

    /// The steps that had run.
    pub fn steps(&self) -> u32 {
        self.clock().steps
    }

    /// For a run that goes on from here.
    pub(super) fn clock(&self) -> Clock {
        match &self.place {
            Place::Cpu(packed) => packed.clock,
            Place::Gpu(copy) => Clock::at(copy.clock.seed, copy.clock.steps),
        }
    }

    pub(crate) fn table(&self) -> &R::Table {
        match &self.place {
            Place::Cpu(packed) => &packed.table,
            Place::Gpu(copy) => &copy.table,
        }
    }

    /// The memory that its field takes.
    pub fn bytes(&self) -> u64 {
        match &self.place {
            Place::Cpu(packed) => packed.grids.iter().map(|words| 4 * words.len() as u64).sum(),
            Place::Gpu(copy) => copy.grids.iter().map(Grid::bytes).sum(),
        }
    }

    /// Asks for the field, without waiting.
    pub fn request_field(&self) -> Ticket<R::Field> {
        self.request_packed().map(|packed| R::unpack(&packed))
    }

    /// Asks for the bytes that [`from_bytes`](Self::from_bytes) reads, without waiting. They are the same
    /// on every engine and machine.
    pub fn request_bytes(&self) -> Ticket<Vec<u8>> {
        self.request_packed().map(|packed| {
            let mut writer = Writer::new::<R>(FORMAT);
            writer.write(&[packed.size[0], packed.size[1], packed.clock.seed, packed.clock.steps]);
            for words in packed.grids.iter().chain([&packed.tallies, &R::table_words(&packed.table)]) {
                writer.write(words);
            }
            writer.finish()
        })
    }

    /// Reads what [`request_bytes`](Self::request_bytes) gave.
    ///
    /// # Errors
    /// If the bytes are damaged, or are for another rule or another version of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new::<R>(FORMAT, bytes)?;
        let [width, height, seed, steps] = reader.read()?;
        let size = [width, height];
        reader.require(width > 0 && height > 0)?;
        if width.max(height) > R::MAX_SIDE {
            let reason = format!("it is {width} x {height} pixels, and the limit is {} a side", R::MAX_SIDE);
            return Err(FORMAT.refusal(ErrorKind::OverLimit, &reason));
        }
        let windows = R::windows(size, Area::whole(size));
        let grids = windows.iter().map(|window| reader.read_many(window.pixels())).collect::<Result<_>>()?;
        let tallies = reader.read_many(R::tally_count(size) as usize)?;
        let table = R::table_from_words(&reader.read_rest()?).ok_or_else(|| reader.damaged())?;
        let packed = Packed { size, clock: Clock::at(seed, steps), grids, tallies, table };
        reader.require(R::is_sound(&packed))?;
        Ok(Self::at(Place::Cpu(Arc::new(packed))))
    }

    /// Asks for a copy in the CPU's memory, which outlasts the device.
    pub(crate) fn request_cpu_copy(&self) -> Ticket<Self> {
        self.request_packed().map(|packed| Self::at(Place::Cpu(packed)))
    }

    pub(super) fn request_packed(&self) -> Ticket<Arc<Packed<R::Table>>> {
        match &self.place {
            Place::Cpu(packed) => Ticket::ready(Arc::clone(packed)),
            Place::Gpu(copy) => read_packed::<R>(
                &copy.context,
                copy.size,
                copy.clock,
                &copy.grids,
                (&copy.tallies, 0),
                copy.table.clone(),
            )
            .map(Arc::new),
        }
    }
}

impl<R: Rule> fmt::Debug for Snapshot<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("size", &self.size())
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
