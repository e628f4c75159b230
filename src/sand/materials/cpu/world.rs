//! A field laid out for speed, and the order of its passes.

use std::sync::Arc;

use fearless_simd::Level;

use super::super::cell::Cell;
use super::super::edit::edited;
use super::super::packing::{self, Planes};
use super::super::particle::{Particle, Site};
use super::super::rule::air::{AIR_CELL, Air, Forecast};
use super::super::rule::draws::Draws;
use super::super::rule::load::Load;
use super::super::table::Table;
use super::accelerate::Lookups;
use super::blocks::Prospects;
use super::bodies::Bodies;
use super::forces::Forces;
use super::grid::{Grid, TILE};
use super::meetings::Meetings;
use super::sleep::Sleep;
use super::sweeps::Sweeper;
use super::weigh;
use crate::gpu::timers::laps::Laps;
use crate::sand::engine::Runs;

/// Waking a thread costs about as much as this many tiles.
const TILES_A_THREAD: usize = 16;

#[derive(Clone)]
pub(super) struct World {
    level: Level,
    pub table: Arc<Table>,
    lookups: Lookups,
    prospects: Prospects,
    pub grid: Grid,
    pub particles: Vec<Particle>,
    heat: Vec<i16>,
    air: Vec<Air>,
    // The rest follows from the above.
    pub sleep: Sleep,
    forecasts: Vec<Forecast>,
    /// The loads that enter each tile, column by column.
    tile_loads: Vec<[Load; TILE]>,
    bodies: Bodies,
}

impl World {
    pub fn empty(table: Arc<Table>, level: Level) -> Self {
        let grid = Grid::new([0, 0]);
        Self {
            level,
            lookups: Lookups::new(&table),
            prospects: Prospects::new(&table),
            table,
            grid,
            particles: Vec::new(),
            heat: Vec::new(),
            air: Vec::new(),
            sleep: Sleep::new(grid),
            forecasts: Vec::new(),
            tile_loads: Vec::new(),
            bodies: Bodies::new(grid),
        }
    }

    /// Wakes every tile that holds anything, or whose air is not calm.
    pub fn load(&mut self, size: [u32; 2], grids: &[Vec<u32>]) {
        let grid = Grid::new(size);
        self.grid = grid;
        self.particles = vec![Particle::OUTSIDE; grid.pixels()];
        self.heat = vec![0; grid.pixels()];
        self.air = vec![Air::default(); grid.air_cells()];
        self.sleep = Sleep::new(grid);
        self.forecasts = vec![Forecast::default(); grid.air_cells()];
        self.tile_loads = vec![[Load::default(); TILE]; grid.tiles()];
        self.bodies = Bodies::new(grid);
        for ((y, words), heat) in
            (0..).zip(grids[0].chunks(grid.width)).zip(packing::heat_rows(size[0], grids))
        {
            self.particles[grid.index(0, y)..][..grid.width].copy_from_slice(bytemuck::cast_slice(words));
            // Memory that is never written takes no room.
            for (to, heat) in
                self.heat[grid.index(0, y)..].iter_mut().zip(heat).filter(|&(_, heat)| heat != 0)
            {
                *to = heat;
            }
            for (x, word) in (0..).step_by(TILE).zip(words.chunks(TILE)) {
                if word.iter().any(|&particle| particle != 0) {
                    self.sleep.wake(grid.tile_at(x, y));
                }
            }
        }
        let across = grid.air_size()[0] as i32;
        for (index, air) in (0..).zip(packing::air_cells(grids)).filter(|&(_, air)| air != Air::default()) {
            self.air[grid.air_index(index % across, index / across)] = air;
            self.sleep.wake(grid.tile_at(AIR_CELL * (index % across), AIR_CELL * (index / across)));
        }
    }

    pub fn planes(&self) -> Planes<'_> {
        let (grid, first) = (self.grid, self.grid.index(0, 0));
        Planes {
            width: grid.width as u32,
            particles: &self.particles[first..],
            heat: &self.heat[first..],
            air: &self.air[grid.air_index(0, 0)..],
            strides: [grid.stride, grid.air_stride],
        }
    }

    /// Returns how many pixels changed.
    pub fn edit(&mut self, runs: &Runs<'_, Cell>) -> u32 {
        let mut changed = 0;
        for (x, y, cell) in runs.pixels() {
            let at = self.grid.index(x as i32, y as i32);
            let old = Site { particle: self.particles[at], heat: self.heat[at].into() };
            if let Some(new) = edited(&self.table, runs, old, cell) {
                self.particles[at] = new.particle;
                self.heat[at] = new.heat as i16;
                self.sleep.wake(self.grid.tile_at(x as i32, y as i32));
                changed += 1;
            }
        }
        changed
    }

    /// Returns whether the step was busy.
    pub fn step(&mut self, most_threads: usize, seed: u32, step: u32) -> bool {
        let Self { level, grid, .. } = *self;
        let Self {
            table,
            lookups,
            prospects,
            particles,
            heat,
            air,
            sleep,
            forecasts,
            tile_loads,
            bodies,
            ..
        } = self;
        let (draws, mut laps) = (Draws::new(seed, step), Laps::begin());
        sleep.plan();
        let threads = most_threads.min(sleep.awake_count / TILES_A_THREAD).max(1);
        weigh::weigh(level, threads, grid, sleep, particles, tile_loads);
        sleep.plan();
        laps.end("materials on the CPU: weigh");
        Forces { table, lookups, air, tile_loads, sleep, grid, draws }
            .apply(level, threads, particles, forecasts);
        laps.end("materials on the CPU: air, accelerate");
        let sweeper = Sweeper::new(table, sleep, grid, draws);
        Meetings { table, prospects, forecasts, sweeper, sleep, grid, draws }
            .run(level, threads, particles, heat, air);
        laps.end("materials on the CPU: meet, rows");
        sweeper.sweep_columns(level, threads, particles, heat);
        laps.end("materials on the CPU: columns");
        sleep.plan();
        let is_wet = bodies.survey(level, threads, sleep, particles);
        laps.end("materials on the CPU: survey");
        if is_wet {
            for transfer in bodies.transfers(level, table, sleep, draws, particles) {
                let [from, to] = [transfer.from, transfer.to].map(|[x, y]| grid.index(x, y));
                particles.swap(from, to);
                heat.swap(from, to);
                particles[to] = transfer.arrival(particles[to]);
                sleep.wake(grid.tile_at(transfer.from[0], transfer.from[1]));
            }
        }
        laps.end("materials on the CPU: pressure");
        let is_busy = sleep.end_step();
        laps.end("materials on the CPU: settle");
        is_busy
    }
}
