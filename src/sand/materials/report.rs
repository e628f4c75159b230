//! What the engines of materials count.

use super::field::MaterialField;
use super::material::Material;
use super::packing::{self, State};
use super::particle::Particle;
use super::rule::QUIET_STEPS;
use super::table::{Table, traits};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wgsl::from_wgsl;
use crate::sand::Area;
use crate::sand::engine::{Activity, Clock, Usage};

const TILE: u32 = from_wgsl!("materials/state", TILE);
/// Each region costs a dispatch in each report.
const MAX_REGIONS: usize = 4096;

pub(super) fn check_region_count(regions: &[Area]) -> Result<()> {
    let message =
        || format!("{} regions of materials cannot be counted: the limit is {MAX_REGIONS}", regions.len());
    (regions.len() <= MAX_REGIONS)
        .then_some(())
        .ok_or_else(|| Error::of_kind(ErrorKind::OverLimit, message()))
}

/// The state of a field of materials after an exact number of steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MaterialReport {
    /// Steps since the last restart.
    pub steps: u32,
    /// One more than the last step in which something changed or could have; 0 if there was none.
    pub busy_until: u32,
    /// Nothing can change until the next edit. That is known eight steps after the last busy one.
    pub settled: bool,
    /// The pixels that edits have changed since the last restart. It wraps round.
    pub edited: u32,
    /// One for each watched region.
    pub regions: Vec<MaterialCounts>,
}

/// What a report adds up from one restart to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Tallies {
    pub busy_until: u32,
    pub edited: u32,
}

impl Tallies {
    pub fn from_words(words: &[u32]) -> Self {
        Self { busy_until: words[0], edited: words[1] }
    }

    pub fn words(self) -> Vec<u32> {
        vec![self.busy_until, self.edited]
    }

    pub fn is_settled(self, clock: Clock) -> bool {
        [self.busy_until, clock.edited_at].iter().all(|&last| clock.steps.wrapping_sub(last) >= QUIET_STEPS)
    }

    /// Calls `step`, which says whether it was busy, for so many steps or until the field has settled.
    pub fn run(&mut self, first: Clock, steps: u32, mut step: impl FnMut(Clock) -> bool) {
        for clock in (0..steps).map(|index| first.after(index)) {
            if self.is_settled(clock) {
                break;
            }
            if step(clock) {
                self.busy_until = clock.after(1).steps;
            }
        }
    }

    pub fn report(self, clock: Clock, regions: Vec<MaterialCounts>) -> MaterialReport {
        let Self { busy_until, edited } = self;
        MaterialReport { steps: clock.steps, busy_until, settled: self.is_settled(clock), edited, regions }
    }
}

/// The tiles reach past the right and the top of the field.
pub(super) fn usage_of(size @ [width, height]: [u32; 2], tiles_run: u32) -> Usage {
    let bytes = |size| {
        packing::windows(Area::whole(size)).iter().map(|grid| 4 * u64::from(grid.right * grid.top)).sum()
    };
    let bytes_per_tile = 2 * bytes([TILE; 2]) as u32;
    Usage {
        tiles_run,
        tiles: (width / TILE + 1) * (height / TILE + 1),
        bytes_per_tile,
        state_bytes: bytes(size),
    }
}

/// The kinds of sound that a field makes.
pub(super) const SOUNDS: usize = from_wgsl!("materials/state", SOUNDS);
/// A gas that presses on the air this hard is heard as a blast.
const LOUD_PUFF: i32 = from_wgsl!("materials/tiles", LOUD_PUFF);

/// Whether a row of a tile has moving powder, moving liquid, a flame, a blast, steam beside liquid, a spark, and
/// lightning. Twin of `listen` in shaders/materials/tiles.wgsl.
pub(super) fn sounds_of(table: &Table, row: impl Iterator<Item = Particle>) -> [bool; SOUNDS] {
    let (mut heard, mut before) = ([false; SOUNDS], Particle::EMPTY);
    for particle in row {
        heard[usize::from(particle.is_liquid())] |= particle.is_heavy() && particle.is_restless();
        if particle.is_gas() {
            let properties = table.of(particle);
            let is_blast = properties.puff >= LOUD_PUFF;
            heard[2] |= properties.has(traits::BORN_HOT) && !is_blast;
            heard[3] |= is_blast;
            heard[4] |= table.code(particle) == Material::Steam.code() && before.is_liquid();
            heard[6] |= properties.has(traits::ALWAYS_LIVE);
        }
        heard[5] |= particle.is_solid() && particle.spark() > 0;
        before = particle;
    }
    heard
}

/// `rows` counts those that make each of the [sounds](sounds_of).
pub(super) fn activity_of(awake_tiles: u32, rows: [u32; SOUNDS]) -> Activity {
    let [powder, liquid, fire, blast, boiling, sparks, lightning] = rows.map(|rows| rows as f32);
    let awake = 32.0 * awake_tiles as f32;
    Activity { dirty_tiles: awake_tiles, awake, powder, liquid, fire, blast, boiling, sparks, lightning }
}

/// The pixels of each material in one region.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MaterialCounts(pub(super) [u32; 256]);

impl MaterialCounts {
    /// The number of pixels of one material.
    pub fn of(&self, material: Material) -> u32 {
        self.0[usize::from(material.code())]
    }
}

impl Default for MaterialCounts {
    fn default() -> Self {
        Self([0; 256])
    }
}

impl std::fmt::Debug for MaterialCounts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let counts =
            (0..=u8::MAX).filter_map(Material::of_code).map(|material| (material, self.of(material)));
        f.debug_map().entries(counts.filter(|&(_, count)| count > 0)).finish()
    }
}

/// `area` lies in the field.
pub(super) fn counts_in(state: &impl State, table: &Table, area: Area) -> MaterialCounts {
    let mut counts = MaterialCounts::default();
    for particle in (area.bottom..area.top)
        .filter(|_| !area.is_empty())
        .flat_map(|y| state.particles(y, area.left..area.right))
    {
        counts.0[usize::from(table.code(particle))] += 1;
    }
    counts
}

impl MaterialField {
    /// The pixels of each material in the part of `area` that lies in the field.
    pub fn counts(&self, area: Area) -> MaterialCounts {
        counts_in(self, self.set.table(), area.clipped(self.width(), self.height()))
    }
}
