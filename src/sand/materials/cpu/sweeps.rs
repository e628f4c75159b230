//! The sweeps. Vectors find the particles that move, and carry those that hit nothing along the columns.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::super::particle::{Particle, Phase, SPEED_UNIT};
use super::super::rule::draws::{Draws, Purpose, Stream};
use super::super::rule::sweep::{self, Heading, MAX_REACH};
use super::super::table::Table;
use super::grid::{Grid, MARGIN, TILE, in_parallel};
use super::lanes::{Mask, Particles, bits_of, ones, splat, store, warm_bits, width};
use super::sleep::Sleep;

/// A particle can hit what is this many pixels ahead.
const SIGHT: usize = MAX_REACH as usize + 1;

/// What every sweep of a step shares.
#[derive(Clone, Copy)]
pub(super) struct Sweeper<'a> {
    table: &'a Table,
    sleep: &'a Sleep,
    grid: Grid,
    dither: i32,
    parity: Stream,
    hits: [Stream; 2],
}

/// Some whole columns of the planes, margins included, as a slice for each row.
struct Strip<'a> {
    columns: std::ops::Range<usize>,
    particles: Vec<&'a mut [Particle]>,
    heat: Vec<&'a mut [i16]>,
}

impl<'a> Sweeper<'a> {
    pub fn new(table: &'a Table, sleep: &'a Sleep, grid: Grid, draws: Draws) -> Self {
        let hits = [Purpose::RowHit, Purpose::ColumnHit].map(|purpose| draws.stream(purpose));
        Self {
            table,
            sleep,
            grid,
            dither: sweep::dither(draws.step),
            parity: draws.stream(Purpose::ScanParity),
            hits,
        }
    }

    /// Moves `line[0]` toward the rest of `line`. Returns the line as it then is, and how far it went.
    #[inline(always)]
    fn travel(&self, heading: Heading, line: impl Fn(usize) -> Particle, x: i32, y: i32) -> Journey {
        let mut gap = 0;
        while gap < SIGHT && line(gap + 1).is_empty() {
            gap += 1;
        }
        let (mut particle, mut blocker) = (line(0), line(gap + 1));
        let draw = || self.hits[heading.axis].at(x, y);
        let distance =
            sweep::travel(self.table, heading, self.dither, &mut particle, &mut blocker, gap as i32, draw);
        Journey { particle, distance: distance as usize, blocker, blocker_at: gap + 1 }
    }

    /// Both sweeps of row `y`, in the tiles that are awake in `band`.
    #[inline(always)]
    pub fn sweep_row<S: Simd>(
        &self,
        simd: S,
        band: usize,
        y: i32,
        particles: &mut [Particle],
        heat: &mut [i16],
    ) {
        for heading in Heading::along_row(self.parity.at(0, y)) {
            if heading == Heading::LEFT {
                for column in self.sleep.awake_in(band) {
                    self.sweep_word(simd, Heading::LEFT, [column, band], y, particles, heat);
                }
            } else {
                for column in self.sleep.awake_in(band).rev() {
                    self.sweep_word(simd, Heading::RIGHT, [column, band], y, particles, heat);
                }
            }
        }
    }

    #[inline(always)]
    fn sweep_word<S: Simd>(
        &self,
        simd: S,
        heading: Heading,
        [column, band]: [usize; 2],
        y: i32,
        particles: &mut [Particle],
        heat: &mut [i16],
    ) {
        let (first, mut movers) = (MARGIN + column * TILE, 0);
        for lane in (0..TILE).step_by(width::<S>()) {
            let here = Particles::load(simd, particles, first + lane);
            let heads_there =
                if heading.sign < 0 { here.speed(0).simd_lt(0) } else { here.speed(0).simd_gt(0) };
            movers |= bits_of::<S>(here.is_loose() & heads_there) << lane;
        }
        if movers == 0 {
            return;
        }
        let mut is_busy = false;
        for bit in ones(if heading.sign < 0 { movers } else { movers.reverse_bits() }) {
            let at = first + if heading.sign < 0 { bit } else { TILE - 1 - bit };
            let ahead = |distance: usize| if heading.sign < 0 { at - distance } else { at + distance };
            let journey =
                self.travel(heading, |distance| particles[ahead(distance)], (at - MARGIN) as i32, y);
            is_busy |= journey.distance > 0 || journey.particle != particles[at];
            particles[ahead(journey.blocker_at)] = journey.blocker;
            particles[at] = Particle::EMPTY;
            particles[ahead(journey.distance)] = journey.particle;
            heat[ahead(journey.distance)] = std::mem::take(&mut heat[at]);
        }
        if is_busy {
            self.sleep.note_busy(band * self.grid.columns + column);
        }
    }

    #[inline(always)]
    fn sweep_strip<S: Simd>(&self, simd: S, strip: &mut Strip<'_>) {
        let (columns, mut visited) = (self.grid.columns, Vec::new());
        for band in (0..self.grid.bands).rev() {
            visited.clear();
            visited.extend(self.sleep.awake_in(band).filter(|column| strip.columns.contains(column)));
            for y in (band * TILE..(band + 1) * TILE).rev() {
                for &column in &visited {
                    if self.sweep_across(simd, Heading::UP, strip, column, y) {
                        self.sleep.note_busy(band * columns + column);
                    }
                }
            }
        }
        // A whole pile drops at once, so a fall goes on up into tiles that were asleep.
        let mut has_dropped = vec![false; columns];
        for band in 0..self.grid.bands {
            let is_visited =
                |&column: &usize| has_dropped[column] || self.sleep.is_awake(band * columns + column);
            visited.clear();
            visited.extend(strip.columns.clone().filter(is_visited));
            for y in band * TILE..(band + 1) * TILE {
                for &column in &visited {
                    has_dropped[column] = self.sweep_across(simd, Heading::DOWN, strip, column, y);
                    if has_dropped[column] {
                        self.sleep.note_busy(band * columns + column);
                    }
                }
            }
        }
    }

    /// One row of a tile takes its turn in the sweeps of its columns. Returns whether it changed.
    #[inline(always)]
    fn sweep_across<S: Simd>(
        &self,
        simd: S,
        heading: Heading,
        strip: &mut Strip<'_>,
        column: usize,
        y: usize,
    ) -> bool {
        let first = (column - strip.columns.start) * TILE;
        let ahead =
            |distance: usize| if heading.sign < 0 { MARGIN + y - distance } else { MARGIN + y + distance };
        let (rows, heat) = (&mut strip.particles, &mut strip.heat);
        let (mut is_busy, mut others, mut warm) = (false, 0, None);
        for lane in (0..TILE).step_by(width::<S>()) {
            let at = first + lane;
            let here = Particles::load(simd, rows[ahead(0)], at);
            let speed = here.speed(1) * heading.sign;
            let mut movers = here.is_loose() & speed.simd_gt(0);
            if heading == Heading::DOWN {
                let below = Particles::load(simd, rows[ahead(1)], at);
                let is_borne = below.is_solid() | below.is_grounded() | below.is(Phase::Gas);
                let rests = is_borne & speed.simd_eq(0) | here.is_held();
                movers |= here.is_grounded() & !rests | here.is_held() & !here.is_grounded();
            }
            if !movers.any_true() {
                continue;
            }
            let mut fliers = movers & !(here.is_grounded() | here.is_held());
            let warm = *warm.get_or_insert_with(
                #[inline(always)]
                || warm_bits(simd, heat[ahead(0)], first),
            ) >> lane;
            if warm != 0 {
                fliers &= !Mask::<S>::from_bitmask(simd, warm.into());
            }
            let mut are_done = fliers;
            if fliers.any_true() {
                let (mut gap, mut blocker) = (splat(simd, SIGHT as i32), here);
                for distance in (1..=SIGHT).rev() {
                    let there = Particles::load(simd, rows[ahead(distance)], at);
                    gap = there.is_empty().select(gap, splat(simd, distance as i32 - 1));
                    blocker.0 = there.is_empty().select(blocker.0, there.0);
                }
                let reach = (speed + self.dither) >> SPEED_UNIT.ilog2();
                let is_in_the_way = if heading == Heading::DOWN {
                    blocker.is_grounded() | blocker.is_held()
                } else {
                    blocker.is_held()
                };
                let flees =
                    blocker.is_loose() & !is_in_the_way & (blocker.speed(1) * heading.sign).simd_ge(speed);
                are_done &= reach.simd_lt(gap) | flees;
                let distances = are_done.select(reach.min(gap), splat(simd, 0));
                for distance in 1..SIGHT {
                    let there = Particles::load(simd, rows[ahead(distance)], at);
                    store::<S, _>(
                        distances.simd_eq(distance as i32).select(here.0, there.0),
                        rows[ahead(distance)],
                        at,
                    );
                }
                store::<S, _>(distances.simd_gt(0).select(splat(simd, 0), here.0), rows[ahead(0)], at);
                is_busy |= distances.simd_gt(0).any_true();
            }
            others |= bits_of::<S>(movers & !are_done) << lane;
        }
        for bit in ones(others) {
            let (at, x) = (first + bit, (column * TILE + bit) as i32);
            let journey = self.travel(heading, |distance| rows[ahead(distance)][at], x, y as i32);
            is_busy |= journey.distance > 0 || journey.particle != rows[ahead(0)][at];
            rows[ahead(journey.blocker_at)][at] = journey.blocker;
            rows[ahead(0)][at] = Particle::EMPTY;
            rows[ahead(journey.distance)][at] = journey.particle;
            if heat[ahead(0)][at] != 0 {
                heat[ahead(journey.distance)][at] = std::mem::take(&mut heat[ahead(0)][at]);
            }
        }
        is_busy
    }
}

/// What came of one particle's turn in a sweep. Places count from where it was.
struct Journey {
    particle: Particle,
    distance: usize,
    blocker: Particle,
    blocker_at: usize,
}

impl Sweeper<'_> {
    pub fn sweep_columns(&self, level: Level, threads: usize, particles: &mut [Particle], heat: &mut [i16]) {
        let grid = self.grid;
        let mut strips: Vec<_> = (self.even_strips(if threads > 1 { 2 * threads } else { 1 }).into_iter())
            .map(|columns| Strip { columns, particles: Vec::new(), heat: Vec::new() })
            .collect();
        for (particles, heat) in particles.chunks_mut(grid.stride).zip(heat.chunks_mut(grid.stride)) {
            let (mut particles, mut heat) = (&mut particles[MARGIN..], &mut heat[MARGIN..]);
            for strip in &mut strips {
                strip.particles.extend(particles.split_off_mut(..strip.columns.len() * TILE));
                strip.heat.extend(heat.split_off_mut(..strip.columns.len() * TILE));
            }
        }
        in_parallel(
            threads,
            strips.into_iter(),
            |mut strip| dispatch!(level, simd => self.sweep_strip(simd, &mut strip)),
        );
    }

    /// Cuts the columns of tiles into at most `count` ranges with about as many awake tiles each.
    fn even_strips(&self, count: usize) -> Vec<std::ops::Range<usize>> {
        let mut awake = vec![0; self.grid.columns];
        for column in (0..self.grid.bands).flat_map(|band| self.sleep.awake_in(band)) {
            awake[column] += 1;
        }
        let (mut strips, mut start, mut so_far) = (Vec::new(), 0, 0);
        for (column, tiles) in awake.into_iter().enumerate() {
            so_far += tiles;
            if tiles > 0 && so_far * count >= (strips.len() + 1) * self.sleep.awake_count {
                strips.push(start..column + 1);
                start = column + 1;
            }
        }
        strips
    }
}
