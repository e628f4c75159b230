//! One step of the rule, pixel by pixel, with nothing asleep. Every engine gives exactly this result.

use super::events::EventRecord;
use super::field::MaterialField;
use super::particle::Site;
use super::rule::accelerate::accelerate;
use super::rule::air::{self, AIR_CELL, Contents, Forecast};
use super::rule::draws::{Draws, Purpose};
use super::rule::load::Load;
use super::rule::meet::{block_offset, meet_block};
use super::rule::portals::{self, Portals};
use super::rule::pressure::{self, Bid, Body, Equaliser, MAX_RUNS, SIDES, WORD};
use super::rule::sweep::{self, Heading};
use super::table::Table;

/// Every place in a grid, from the bottom left.
fn places([width, height]: [i32; 2]) -> impl Iterator<Item = (i32, i32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

impl MaterialField {
    /// Runs step number `step` of the stream `seed` on the CPU, one pixel at a time.
    ///
    /// Returns whether the field was busy: something changed, or only chance kept it from changing.
    /// After eight steps in a row that were not busy, the field is settled until it is edited.
    ///
    /// Unlike the sand rule, its exact results may change between releases. Saved fields keep opening.
    pub fn step(&mut self, seed: u32, step: u32) -> bool {
        self.step_noting(seed, step, None)
    }

    pub(super) fn step_noting(&mut self, seed: u32, step: u32, events: Option<&EventRecord>) -> bool {
        let (set, draws, portals) = (self.set.clone(), Draws::new(seed, step), Portals::default());
        let table = set.table();
        let loads = self.weigh();
        let (forecasts, is_gusty) = self.forecast_air(table, draws);
        let mut is_busy = is_gusty | self.accelerate(table, &loads, draws);
        is_busy |= self.blow_air(&forecasts);
        is_busy |= self.meet(table, draws, &portals, events);
        let [width, height] = self.extent();
        for y in 0..height {
            for heading in Heading::along_row(draws.stream(Purpose::ScanParity).at(0, y)) {
                is_busy |= self.sweep(table, heading, y, draws);
            }
        }
        for x in 0..width {
            is_busy |= self.sweep(table, Heading::UP, x, draws) | self.sweep(table, Heading::DOWN, x, draws);
        }
        is_busy |= self.equalise(table, draws);
        for [from, to] in portals.journeys() {
            if let Some(arrival) = portals::arrival(self.site(from[0], from[1]), self.particle(to[0], to[1]))
            {
                self.set_site(to[0], to[1], arrival);
                self.set_site(from[0], from[1], Site::default());
            }
        }
        is_busy
    }

    fn weigh(&self) -> Vec<Load> {
        let [width, height] = self.extent();
        let mut loads = vec![Load::default(); self.particles.len()];
        for (x, from_top) in places([width, height]) {
            let y = height - 1 - from_top;
            let above = self.index(x, y + 1).map_or(Load::UNDER_SOLID, |index| loads[index]);
            loads[(y * width + x) as usize] = above.onto(self.particle(x, y));
        }
        loads
    }

    fn forecast_air(&self, table: &Table, draws: Draws) -> (Vec<Forecast>, bool) {
        let mut is_gusty = false;
        let forecast = |(column, row): (i32, i32)| {
            let contents =
                Contents::of(table, |x, y| self.particle(AIR_CELL * column + x, AIR_CELL * row + y));
            is_gusty |= contents.is_gusty();
            let draw = draws.gust(column, row);
            air::forecast(
                contents,
                |x, y| self.air_at(column + x, row + y),
                air::is_vent(column, row, self.air_extent()),
                draw,
            )
        };
        (places(self.air_extent()).map(forecast).collect(), is_gusty)
    }

    fn accelerate(&mut self, table: &Table, loads: &[Load], draws: Draws) -> bool {
        let mut is_busy = false;
        for (index, (x, y)) in places(self.extent()).enumerate() {
            if self.particles[index].is_loose() {
                let loads =
                    [-1, 0, 1].map(|side| self.index(x + side, y).map_or(Load::default(), |at| loads[at]));
                let wind = air::wind_at(|column, row| self.air_at(column, row), x, y);
                let draw = draws.stream(Purpose::Accelerate).at(x, y);
                let new = accelerate(table, |right, up| self.particle(x + right, y + up), loads, wind, draw);
                is_busy |= new != self.particles[index] || new.is_restless();
                self.particles[index] = new;
            }
        }
        is_busy
    }

    fn blow_air(&mut self, forecasts: &[Forecast]) -> bool {
        let at =
            |column, row| self.air_index(column, row).map_or(Forecast::default(), |index| forecasts[index]);
        let blow = |(column, row)| air::blow(at(column, row), [at(column + 1, row), at(column, row + 1)]);
        let new: Vec<_> = places(self.air_extent()).map(blow).collect();
        std::mem::replace(&mut self.air, new) != self.air
    }

    fn meet(&mut self, table: &Table, draws: Draws, portals: &Portals, events: Option<&EventRecord>) -> bool {
        let note = |event| {
            if let Some(events) = events {
                events.note(event, draws.step);
            }
        };
        let (offset, mut is_busy) = (block_offset(draws.step), false);
        for (column, row) in places(self.extent().map(|side| side / 2 + 1)) {
            let [x, y] = [2 * column - offset, 2 * row - offset];
            let corners = [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]];
            let mut block = corners.map(|[x, y]| self.site(x, y));
            let pressure = |corner: usize| {
                air::pressure_at(
                    |column, row| self.air_at(column, row).pressure,
                    corners[corner][0],
                    corners[corner][1],
                )
            };
            let draw = draws.stream(Purpose::Meet).at(x, y);
            is_busy |= meet_block(table, &mut block, pressure, note, draws.step, draw);
            is_busy |= portals.take_bids(table, &block, [x, y], draws);
            for ([x, y], site) in corners.into_iter().zip(block) {
                self.set_site(x, y, site);
            }
        }
        is_busy
    }

    /// Sweeps the row or the column numbered `line`.
    fn sweep(&mut self, table: &Table, heading: Heading, line: i32, draws: Draws) -> bool {
        let length = self.extent()[heading.axis];
        let place = |along: i32| {
            let along = if heading.sign < 0 { along } else { length - 1 - along };
            if heading.axis == 0 { [along, line] } else { [line, along] }
        };
        let stream = draws.stream([Purpose::RowHit, Purpose::ColumnHit][heading.axis]);
        let (mut blocked_at, mut is_busy) = (-1, false);
        for along in 0..length {
            let [x, y] = place(along);
            let site = self.site(x, y);
            if site.particle.is_empty() {
                continue;
            }
            let [blocker_x, blocker_y] = place(blocked_at);
            let (mut moved, mut blocker) = (site, self.site(blocker_x, blocker_y));
            let (gap, dither) = (along - blocked_at - 1, sweep::dither(draws.step));
            let (particle, draw) = (&mut moved.particle, || stream.at(x, y));
            let distance = sweep::travel(table, heading, dither, particle, &mut blocker.particle, gap, draw);
            is_busy |= distance > 0 || moved != site;
            blocked_at = along - distance;
            let [new_x, new_y] = place(blocked_at);
            self.set_site(blocker_x, blocker_y, blocker);
            self.set_site(x, y, Site::default());
            self.set_site(new_x, new_y, moved);
        }
        is_busy
    }

    /// For each pixel in a body of liquid, the index of the body's first pixel.
    fn bodies(&self, equaliser: &Equaliser<'_>) -> Vec<Option<usize>> {
        let width = self.extent()[0];
        let is_wet = |x, y| pressure::is_wet(self.particle(x, y));
        let is_joined = |x, y, [right, up]: [i32; 2]| {
            is_wet(x + right, y + up)
                && equaliser.joins(self.particle(x, y), self.particle(x + right, y + up))
        };
        let mut parents = vec![None; self.particles.len()];
        for (word, y) in places([(width + WORD - 1) / WORD, self.extent()[1]]) {
            let mut wet: Vec<_> = (WORD * word..WORD * (word + 1)).filter(|&x| is_wet(x, y)).collect();
            let is_froth = |wet: &[i32]| {
                let stretches = wet.chunk_by(|&left, &x| left + 1 == x && is_joined(x, y, [-1, 0]));
                stretches.count() > MAX_RUNS as usize
            };
            if is_froth(&wet) {
                wet.retain(|&x| is_joined(x, y, [0, 1]) || equaliser.quarter >> (x % WORD) & 1 == 1);
            }
            if is_froth(&wet) {
                continue;
            }
            for index in wet.iter().filter_map(|&x| self.index(x, y)) {
                parents[index] = Some(index);
            }
        }
        fn root(parents: &mut [Option<usize>], mut index: usize) -> Option<usize> {
            while parents[index]? != index {
                parents[index] = parents[parents[index]?];
                index = parents[index]?;
            }
            Some(index)
        }
        for (index, (x, y)) in places(self.extent()).enumerate() {
            for side @ [right, up] in [[-1, 0], [0, -1]] {
                if let Some(own) = root(&mut parents, index).filter(|_| is_joined(x, y, side))
                    && let Some(other) =
                        self.index(x + right, y + up).and_then(|other| root(&mut parents, other))
                {
                    parents[own.max(other)] = Some(own.min(other));
                }
            }
        }
        (0..parents.len()).map(|index| root(&mut parents, index)).collect()
    }

    fn equalise(&mut self, table: &Table, draws: Draws) -> bool {
        let equaliser = Equaliser::new(table, draws, self.size());
        let (roots, width) = (self.bodies(&equaliser), self.extent()[0] as usize);
        let root_at = |x, y| self.index(x, y).and_then(|index| roots[index]);
        let name = |root: usize| (((root / width) << 13) | (root % width)) as u32;
        let around = |x: i32, y: i32| {
            let field = &*self;
            move |right: i32, up: i32| field.particle(x + right, y + up)
        };
        let is_top = |&(x, y): &(i32, i32)| root_at(x, y).is_some() && equaliser.is_top(around(x, y));
        let tops: Vec<_> = places(self.extent()).filter(is_top).collect();

        let slot_count = pressure::slot_count(self.size()) as usize;
        let (mut heads, mut tallies) = (vec![0; roots.len()], vec![0; slot_count]);
        for (root, y) in tops.iter().filter_map(|&(x, y)| Some((root_at(x, y)?, y))) {
            heads[root] = y.max(heads[root]);
            tallies[equaliser.tally(name(root))] += 1;
        }
        let body_at = |x, y| {
            let root = root_at(x, y).unwrap_or_default();
            Body { name: name(root), head: heads[root], tops: tallies[equaliser.tally(name(root))] }
        };

        let (mut slots, mut is_busy) = (vec![[0; 2]; slot_count], false);
        for &(x, y) in &tops {
            let (slot, bid) = equaliser.top_bid(body_at(x, y), x, y);
            slots[slot][0] = bid.max(slots[slot][0]);
        }
        for (x, y) in places(self.extent()) {
            let beside = |side: usize| (x + SIDES[side][0], y + SIDES[side][1]);
            let is_feeder = |side: usize| {
                let (feeder_x, feeder_y) = beside(side);
                root_at(feeder_x, feeder_y).is_some()
                    && equaliser.is_open(self.particle(feeder_x, feeder_y), self.particle(x, y))
            };
            for side in (0..4).filter(|&side| is_feeder(side)) {
                let bid =
                    equaliser.opening_bid(body_at(beside(side).0, beside(side).1), x, y, side, around(x, y));
                is_busy |= !matches!(bid, Bid::Never);
                if let Bid::Made(slot, bid) = bid
                    && equaliser.feeding_side(x, y, is_feeder) == Some(side)
                {
                    slots[slot][1] = bid.max(slots[slot][1]);
                }
            }
        }
        let transfer = |&bids: &[u32; 2]| equaliser.transfer(bids, |x, y| self.particle(x, y), body_at);
        for transfer in slots.iter().filter_map(transfer).collect::<Vec<_>>() {
            let [liquid, displaced] = [transfer.from, transfer.to].map(|[x, y]| self.site(x, y));
            self.set_site(
                transfer.to[0],
                transfer.to[1],
                Site { particle: transfer.arrival(liquid.particle), ..liquid },
            );
            self.set_site(transfer.from[0], transfer.from[1], displaced);
        }
        is_busy
    }
}
