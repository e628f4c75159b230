//! All that the rules share: the interface, edits, snapshots, and one driver each for the CPU and the GPU.
//! A rule brings a [`Rule`], a [`CpuKernel`] and a [`GpuRule`]. docs/kernel.md says how they fit together.

mod bytes;
mod cpu;
mod edit;
mod gpu;
mod grid;
mod interface;
mod layers;
mod mirror;
mod recorder;
mod recording;
mod region;
mod runs;
mod shape;
mod snapshot;
mod state;

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

pub use self::cpu::CpuEngine;
pub(crate) use self::cpu::CpuKernel;
pub use self::edit::FieldEdit;
pub use self::gpu::GpuEngine;
#[cfg(any(test, feature = "game"))]
pub(crate) use self::gpu::Trials;
pub(crate) use self::gpu::{GpuRule, GpuState, Shading, Sight};
pub(crate) use self::grid::{Grid, storage_buffer};
pub use self::interface::Engine;
pub(crate) use self::layers::Layers;
pub use self::mirror::Mirror;
pub(crate) use self::recorder::{Pass, Recorder, Workgroups};
pub use self::recording::{Command, Recording};
pub use self::region::Region;
pub(crate) use self::runs::{Effect, KindSet, Runs};
pub use self::shape::{Shape, Stroke};
pub use self::snapshot::Snapshot;
pub(crate) use self::state::{Activity, BatchCost, Clock, CountedWork, Packed, Progress, Usage};
use super::field::Area;
use crate::base::error::Result;

/// Keeps other crates from implementing [`Rule`] and [`Engine`], so that they can grow.
pub trait Sealed {}

/// The rule of two sands and a wall, [`Field::step`](crate::Field::step), which never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sand;

impl Sealed for Sand {}

/// What a field holds and how it moves: [`Sand`] or [`Materials`](crate::Materials).
pub trait Rule: Sealed + Copy + Debug + Eq + Send + Sync + 'static {
    /// One pixel.
    type Cell: Copy + Debug + Eq + Send + Sync;
    /// What a pixel is made of.
    type Kind: Copy + Debug;
    /// A field in the CPU's memory.
    type Field: Clone + Debug + PartialEq + Send + Sync;
    /// What [`Engine::edit`] takes.
    type Edit: Into<FieldEdit<Self>>;
    /// What [`Engine::pour`] takes.
    type Pour: Copy + Debug + Eq + Send + Sync;
    /// What an engine says of its field.
    type Report: Clone + Debug + PartialEq + Send + Sync;

    /// What a field brings along besides its pixels, and the rule reads.
    #[doc(hidden)]
    type Table: Clone + Debug + Eq + Send + Sync + UnwindSafe + RefUnwindSafe;

    /// Names the rule in stored bytes.
    #[doc(hidden)]
    const TAG: [u8; 4];
    /// Goes up when the rule's results or its packed form change.
    #[doc(hidden)]
    const VERSION: u32;
    #[doc(hidden)]
    const MAX_SIDE: u32;

    #[doc(hidden)]
    fn kind_code(kind: Self::Kind) -> u8;
    /// A cell as shaders and stored bytes hold it.
    #[doc(hidden)]
    fn cell_bits(cell: Self::Cell) -> u32;
    #[doc(hidden)]
    fn cell_from_bits(bits: u32) -> Option<Self::Cell>;
    #[doc(hidden)]
    fn pour_words(pour: Self::Pour) -> [u32; 8];
    #[doc(hidden)]
    fn pour_from_words(words: [u32; 8]) -> Option<Self::Pour>;
    /// What ends a stored snapshot.
    #[doc(hidden)]
    fn table_words(table: &Self::Table) -> Vec<u32>;
    #[doc(hidden)]
    fn table_from_words(words: &[u32]) -> Option<Self::Table>;

    /// For each grid of [`Packed`], the columns of words and the rows that hold `area` of a field.
    #[doc(hidden)]
    fn windows(size: [u32; 2], area: Area) -> Vec<Area>;
    /// The length of [`Packed::tallies`].
    #[doc(hidden)]
    fn tally_count(size: [u32; 2]) -> u32;
    /// A field as an engine starts on it.
    #[doc(hidden)]
    fn pack(field: &Self::Field, seed: u32) -> Packed<Self::Table>;
    #[doc(hidden)]
    fn unpack(packed: &Packed<Self::Table>) -> Self::Field;
    /// The cells of `area`, bottom row first, from the words of its [`windows`](Self::windows).
    #[doc(hidden)]
    fn unpack_cells(size: [u32; 2], area: Area, windows: &[Vec<u32>]) -> Vec<Self::Cell>;
    /// Whether an engine could have written these words. Their number is known to be right.
    #[doc(hidden)]
    fn is_sound(packed: &Packed<Self::Table>) -> bool;

    #[doc(hidden)]
    fn check_regions(regions: &[Area], size: [u32; 2]) -> Result<()>;
    #[doc(hidden)]
    fn progress(report: &Self::Report) -> Progress;
    /// Makes the report of a settled field speak of a later step.
    #[doc(hidden)]
    fn set_steps(report: &mut Self::Report, steps: u32);
}
