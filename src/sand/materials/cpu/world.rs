//! A field laid out for speed, and the order of its passes.

use std::ops::Range;

use fearless_simd::Level;

use super::super::cell::Cell;
use super::super::edit::edited;
use super::super::events::EventRecord;
use super::super::forces::blown;
use super::super::packing::{self, State};
use super::super::particle::{Particle, Site};
use super::super::rule::air::{AIR_CELL, Air};
use super::super::rule::draws::Draws;
use super::super::rule::portals::{self, Portals};
use super::super::set::MaterialSet;
use super::accelerate::Lookups;
use super::air::{AIR_PLANES, FORECAST_PLANES, Forecaster, air_at, set_air};
use super::bodies::Bodies;
use super::forces::Forces;
use super::grid::{Grid, TILE};
use super::lookup::Lookup;
use super::meetings::Meetings;
use super::pixels::{Planes, halves_of, particle_of};
use super::prospects::Prospects;
use super::sleep::Sleep;
use super::travel::Sweeper;
use super::weigh;
use crate::gpu::timers::laps::Laps;
use crate::sand::engine::Runs;

/// Waking a thread costs about as much as this many tiles.
const TILES_A_THREAD: usize = 16;

#[derive(Clone)]
pub(super) struct World {
    pub level: Level,
    pub set: MaterialSet,
    lookups: Lookups,
    stirs: Lookup<1>,
    prospects: Prospects,
    pub grid: Grid,
    pixels: Planes<Vec<i16>>,
    air: Vec<i16>,
    pub events: EventRecord,
    // The rest follows from the above.
    pub sleep: Sleep,
    forecasts: Vec<i16>,
    /// The loads that enter each tile, column by column.
    tile_loads: Vec<[i16; TILE]>,
    bodies: Bodies,
}

impl World {
    pub fn empty(set: MaterialSet, level: Level) -> Self {
        let (grid, table) = (Grid::new([0, 0]), set.table());
        Self {
            level,
            lookups: Lookups::new(table),
            stirs: Forecaster::stirs(table),
            prospects: Prospects::new(table),
            set,
            grid,
            pixels: Planes::default(),
            air: Vec::new(),
            events: EventRecord::default(),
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
        let kinds = vec![halves_of(Particle::OUTSIDE).0; grid.pixels()];
        self.pixels = Planes { kinds, speeds: vec![0; grid.pixels()], heat: vec![0; grid.pixels()] };
        self.air = vec![0; AIR_PLANES * grid.air_cells()];
        self.events = EventRecord::default();
        self.sleep = Sleep::new(grid);
        self.forecasts = vec![0; FORECAST_PLANES * grid.air_cells()];
        self.tile_loads = vec![[0; TILE]; grid.tiles()];
        self.bodies = Bodies::new(grid);
        for ((y, words), heat) in
            (0..).zip(grids[0].chunks(grid.width)).zip(packing::heat_rows(size[0], grids))
        {
            let (first, halves) = (grid.index(0, y), words.iter().map(|&word| halves_of(Particle(word))));
            for (to, (kind, _)) in self.pixels.kinds[first..].iter_mut().zip(halves.clone()) {
                *to = kind;
            }
            write_sparsely(&mut self.pixels.speeds[first..], halves.map(|(_, speeds)| speeds));
            write_sparsely(&mut self.pixels.heat[first..], heat);
            for (x, word) in (0..).step_by(TILE).zip(words.chunks(TILE)) {
                if word.iter().any(|&particle| particle != 0) {
                    self.sleep.wake(grid.tile_at(x, y));
                }
            }
        }
        let across = grid.air_size()[0] as i32;
        for (index, air) in (0..).zip(packing::air_cells(grids)).filter(|&(_, air)| air != Air::default()) {
            set_air(grid, &mut self.air, index % across, index / across, air);
            self.sleep.wake(grid.tile_at(AIR_CELL * (index % across), AIR_CELL * (index / across)));
        }
    }

    /// Returns how many pixels changed.
    pub fn edit(&mut self, runs: &Runs<'_, Cell>) -> u32 {
        let mut changed = 0;
        for (x, y, cell) in runs.pixels() {
            let place @ [x, y] = [x as i32, y as i32];
            let (at, [column, row]) = (self.grid.index(x, y), place.map(|along| along / AIR_CELL));
            let (table, old) = (self.set.table(), self.pixels.site(at));
            if let Some(new) = edited(table, runs, place, old, cell) {
                self.pixels.set_site(at, new);
            } else if let Some(air) =
                blown(table, runs, place, old.particle, || air_at(self.grid, &self.air, column, row))
            {
                set_air(self.grid, &mut self.air, column, row, air);
            } else {
                continue;
            }
            self.sleep.wake(self.grid.tile_at(x, y));
            changed += 1;
        }
        changed
    }

    /// Returns whether the step was busy.
    pub fn step(&mut self, most_threads: usize, seed: u32, step: u32) -> bool {
        let Self { level, grid, .. } = *self;
        let Self {
            set,
            lookups,
            stirs,
            prospects,
            pixels,
            air,
            events,
            sleep,
            forecasts,
            tile_loads,
            bodies,
            ..
        } = self;
        let (table, portals) = (set.table(), Portals::default());
        let (draws, mut laps) = (Draws::new(seed, step), Laps::begin());
        sleep.plan();
        let threads = most_threads.min(sleep.awake_count / TILES_A_THREAD).max(1);
        weigh::weigh(level, threads, grid, sleep, &pixels.kinds, tile_loads);
        sleep.plan();
        laps.end("materials on the CPU: weigh");
        let forecaster = Forecaster { table, stirs, air, grid, draws };
        Forces { forecaster, lookups, tile_loads, sleep }.apply(level, threads, pixels, forecasts);
        laps.end("materials on the CPU: air, accelerate");
        let sweeper = Sweeper { table, sleep, grid, draws };
        Meetings { prospects, forecasts, sweeper, portals: &portals, events }
            .run(level, threads, pixels, air);
        laps.end("materials on the CPU: meet, rows");
        sweeper.sweep_columns(level, threads, pixels);
        laps.end("materials on the CPU: columns");
        sleep.plan();
        let is_wet = bodies.survey(level, threads, sleep, &pixels.kinds);
        laps.end("materials on the CPU: survey");
        if is_wet {
            for transfer in bodies.transfers(level, table, sleep, draws, &pixels.kinds) {
                let [from, to] = [transfer.from, transfer.to].map(|[x, y]| grid.index(x, y));
                let (liquid, displaced) = (pixels.site(from), pixels.site(to));
                pixels.set_site(to, Site { particle: transfer.arrival(liquid.particle), ..liquid });
                pixels.set_site(from, displaced);
                sleep.wake(grid.tile_at(transfer.from[0], transfer.from[1]));
            }
        }
        laps.end("materials on the CPU: pressure");
        for places in portals.journeys() {
            let [from, to] = places.map(|[x, y]| grid.index(x, y));
            if let Some(arrival) = portals::arrival(pixels.site(from), pixels.site(to).particle) {
                pixels.set_site(to, arrival);
                pixels.set_site(from, Site::default());
                places.into_iter().for_each(|[x, y]| sleep.wake(grid.tile_at(x, y)));
            }
        }
        let is_busy = sleep.end_step();
        laps.end("materials on the CPU: settle");
        is_busy
    }
}

/// Skips the zeros, since memory that is never written takes no room.
fn write_sparsely(plane: &mut [i16], values: impl Iterator<Item = i16>) {
    for (to, value) in plane.iter_mut().zip(values).filter(|&(_, value)| value != 0) {
        *to = value;
    }
}

impl State for World {
    fn particles(&self, y: u32, columns: Range<u32>) -> impl Iterator<Item = Particle> {
        let run =
            self.grid.index(columns.start as i32, y as i32)..self.grid.index(columns.end as i32, y as i32);
        let halves = self.pixels.kinds[run.clone()].iter().zip(&self.pixels.speeds[run]);
        halves.map(|(&kind, &speeds)| particle_of(kind, speeds))
    }

    fn heat(&self, y: u32) -> &[i16] {
        &self.pixels.heat[self.grid.index(0, y as i32)..][..self.grid.width]
    }

    fn air(&self, column: u32, row: u32) -> Air {
        air_at(self.grid, &self.air, column as i32, row as i32)
    }
}
