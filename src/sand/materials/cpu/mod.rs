//! The fast CPU engine: the rule on vectors and threads, in the tiles that are awake.

mod accelerate;
mod air;
mod blocks;
mod bodies;
mod columns;
mod forces;
mod grid;
mod lanes;
mod lookup;
mod meetings;
mod pixels;
mod prospects;
mod rows;
mod sleep;
mod travel;
mod weigh;
mod wind;
mod world;

use std::convert::Infallible;

use fearless_simd::Level;

use self::grid::TILE;
use self::world::World;
use super::Materials;
use super::cell::Cell;
use super::field::MaterialField;
use super::packing::State;
use super::report::{MaterialReport, SOUNDS, Tallies, activity_of, counts_in, sounds_of, usage_of};
use super::set::MaterialSet;
use crate::platform::tasks;
use crate::sand::Area;
use crate::sand::cpu::level_named;
use crate::sand::engine::{Activity, Clock, CpuEngine, CpuKernel, Packed, Runs, Usage};

/// Sounds are estimated from one row in so many.
const ROWS_A_SOUND: usize = 8;

/// A field of materials that is stepped on the CPU, with exactly the result of [`MaterialField::step`].
///
/// It uses the widest vector instructions that the CPU has, and a pool of threads that all such engines share.
pub type CpuMaterials = CpuEngine<Materials>;

impl CpuMaterials {
    /// Copies `field`, at step 0 of the random stream `seed`.
    pub fn new(field: &MaterialField, seed: u32) -> Self {
        Self::with_level(Level::new(), field, seed)
    }

    /// With one of the [instruction sets](crate::sand::instruction_sets), or else with the widest.
    pub(crate) fn with_instruction_set(name: &str, field: &MaterialField, seed: u32) -> Self {
        Self::with_level(level_named(name), field, seed)
    }

    fn with_level(level: Level, field: &MaterialField, seed: u32) -> Self {
        let kernel = FastMaterials {
            world: World::empty(field.set.clone(), level),
            threads: tasks::cores(),
            regions: Vec::new(),
            tallies: Tallies::default(),
            tiles_run: 0,
        };
        Self::with_kernel(kernel, field, seed)
    }
}

#[derive(Clone)]
struct FastMaterials {
    world: World,
    threads: usize,
    regions: Vec<Area>,
    tallies: Tallies,
    tiles_run: u32,
}

impl CpuKernel<Materials> for FastMaterials {
    fn name(&self) -> &'static str {
        "cpu"
    }

    fn load(&mut self, packed: &Packed<MaterialSet>) {
        if !self.world.set.is_same(&packed.table) {
            self.world = World::empty(packed.table.clone(), self.world.level);
        }
        self.world.load(packed.size, &packed.grids);
        self.regions.clear();
        self.tallies = Tallies::from_words(&packed.tallies);
        self.tiles_run = 0;
    }

    fn export(&mut self, area: Area) -> Vec<Vec<u32>> {
        self.world.export(area)
    }

    fn tallies(&self) -> Vec<u32> {
        self.tallies.words()
    }

    fn watch(&mut self, regions: Vec<Area>) {
        self.regions = regions;
    }

    fn restart(&mut self) {
        self.world.sleep.keep_dirty_tiles_awake();
        self.world.events = Default::default();
        self.tallies = Tallies::default();
        self.tiles_run = 0;
    }

    fn edit(&mut self, runs: &Runs<'_, Cell>) {
        self.tallies.edited = self.tallies.edited.wrapping_add(self.world.edit(runs));
    }

    fn pour(&mut self, _: Clock, pour: Infallible) {
        match pour {}
    }

    fn step(&mut self, first: Clock, steps: u32) {
        self.tallies.run(first, steps, |clock| {
            let is_busy = self.world.step(self.threads, clock.seed, clock.steps);
            self.tiles_run = self.tiles_run.wrapping_add(self.world.sleep.awake_count as u32);
            is_busy
        });
    }

    fn is_settled(&self, clock: Clock) -> bool {
        self.tallies.is_settled(clock)
    }

    fn report(&mut self, clock: Clock) -> MaterialReport {
        let counts = |&area: &Area| counts_in(&self.world, self.world.set.table(), area);
        self.tallies.report(clock, self.regions.iter().map(counts).collect())
    }

    fn usage(&self) -> Usage {
        usage_of([self.world.grid.width as u32, self.world.grid.height as u32], self.tiles_run)
    }

    fn events(&self) -> Vec<u32> {
        self.world.events.to_vec()
    }

    fn duplicate(&self) -> Box<dyn CpuKernel<Materials>> {
        Box::new(self.clone())
    }

    fn take_changed(&mut self) -> Vec<Area> {
        let (columns, side) = (self.world.grid.columns as u32, TILE as u32);
        let area = |tile: u32| Area::new(tile % columns * side, tile / columns * side, side, side);
        self.world.sleep.take_visited().map(area).collect()
    }

    fn activity(&self) -> Activity {
        let (World { grid, sleep, set, .. }, mut rows) = (&self.world, [0; SOUNDS]);
        for y in (0..grid.height).step_by(ROWS_A_SOUND) {
            for column in sleep.awake_in(y / TILE) {
                // Each tile is sampled in other rows, or a level wire could be missed along all its length.
                let (left, y) =
                    ((column * TILE) as u32, (y + 3 * column % ROWS_A_SOUND).min(grid.height - 1));
                let heard = sounds_of(set.table(), self.world.particles(y as u32, left..left + TILE as u32));
                for (rows, is_heard) in rows.iter_mut().zip(heard) {
                    *rows += u32::from(is_heard) * ROWS_A_SOUND as u32;
                }
            }
        }
        activity_of(sleep.awake_count as u32, rows)
    }

    fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }
}
