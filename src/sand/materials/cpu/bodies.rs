//! Equalising. Each word's bit masks are kept from step to step, so the bodies are found without reading the
//! pixels of sleeping tiles.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::super::particle::{IDENTITY, Phase};
use super::super::rule::draws::Draws;
use super::super::rule::pressure::{Bid, Body, Equaliser, MAX_RUNS, SIDES, Transfer, slot_count};
use super::super::table::Table;
use super::grid::{Grid, TILE, in_parallel};
use super::lanes::{Kinds, LANES, bits_of, has, ones};
use super::pixels::particle_of;
use super::sleep::Sleep;

/// A bit for each of a tile's row of pixels.
#[derive(Clone, Copy)]
struct Word {
    wet: u32,
    air: u32,
    /// The pixel is not of the same material as the one to its left, or as the one below.
    unlike_left: u32,
    unlike_below: u32,
}

impl Word {
    /// It holds for any word that has never been awake, since none of those has liquid beside it.
    const DRY: Self = Self { wet: 0, air: 0, unlike_left: 0, unlike_below: 0 };
}

/// The stretches of liquid in a word, less its froth.
#[derive(Clone, Copy, Default)]
struct Runs {
    wet: u32,
    /// Where each begins, but for one that goes on from the word before.
    starts: u32,
    /// The node before that of the first start.
    node_before: u32,
}

impl Runs {
    #[inline(always)]
    fn node(self, bit: usize) -> usize {
        self.node_before.wrapping_add((self.starts << (TILE - 1 - bit)).count_ones()) as usize
    }
}

/// A stretch of liquid in a row. Nodes are numbered from the bottom left.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    name: u32,
    head: i32,
}

#[derive(Clone)]
pub(super) struct Bodies {
    grid: Grid,
    words: Vec<Word>,
    // The rest is made anew in each pass, and kept only to save allocating it.
    runs: Vec<Runs>,
    nodes: Vec<Node>,
    /// The words that may hold a top or an opening.
    shores: Vec<[usize; 2]>,
    tops: Vec<[i32; 2]>,
    tallies: Vec<u32>,
    slots: Vec<[u32; 2]>,
}

/// Words have a dry one on every side.
#[inline(always)]
fn word_index(grid: Grid, column: usize, y: usize) -> usize {
    (y + 1) * (grid.columns + 2) + column + 1
}

impl Bodies {
    pub fn new(grid: Grid) -> Self {
        let words = (grid.columns + 2) * (grid.bands * TILE + 2);
        Self {
            grid,
            words: vec![Word::DRY; words],
            runs: vec![Runs::default(); words],
            nodes: Vec::new(),
            shores: Vec::new(),
            tops: Vec::new(),
            tallies: Vec::new(),
            slots: Vec::new(),
        }
    }

    /// Renews the words of the awake tiles. Returns whether any of them is wet.
    pub fn survey(&mut self, level: Level, threads: usize, sleep: &Sleep, kinds: &[i16]) -> bool {
        let grid = self.grid;
        let row_words = grid.columns + 2;
        let bands = (0..grid.bands).zip(self.words[row_words..].chunks_mut(TILE * row_words));
        let is_wet = AtomicBool::new(false);
        in_parallel(threads, bands, |(band, words)| {
            dispatch!(level, simd => for row in 0..TILE {
                for column in sleep.awake_in(band) {
                    let first = grid.index((column * TILE) as i32, (band * TILE + row) as i32);
                    words[row * row_words + column + 1] = survey_word(simd, kinds, first, grid.stride);
                }
            });
            let is_wet_in = |column: usize| (0..TILE).any(|row| words[row * row_words + column + 1].wet != 0);
            if sleep.awake_in(band).any(is_wet_in) {
                is_wet.store(true, Relaxed);
            }
        });
        is_wet.into_inner()
    }

    /// What the pass moves. It notes the tiles where anything could be moved to.
    pub fn transfers(
        &mut self,
        level: Level,
        table: &Table,
        sleep: &Sleep,
        draws: Draws,
        kinds: &[i16],
    ) -> Vec<Transfer> {
        let size = [self.grid.width as u32, self.grid.height as u32];
        let equaliser = Equaliser::new(table, draws, size);
        let words = std::mem::take(&mut self.words);
        let transfers = dispatch!(level, _ => {
            self.label(self.grid, &words, &equaliser);
            self.take_bids(&words, kinds, sleep, &equaliser, slot_count(size) as usize)
        });
        self.words = words;
        transfers
    }
}

#[inline(always)]
fn survey_word<S: Simd>(simd: S, kinds: &[i16], first: usize, stride: usize) -> Word {
    let mut word = Word::DRY;
    for lane in (0..TILE).step_by(LANES) {
        let here = Kinds::load(simd, kinds, first + lane);
        let [left, below] =
            [Kinds::load(simd, kinds, first + lane - 1), Kinds::load(simd, kinds, first + lane - stride)];
        word.wet |= bits_of(here.is(Phase::Liquid) & here.is_grounded()) << lane;
        word.air |= bits_of(here.is_air()) << lane;
        word.unlike_left |= bits_of(has(here.0 ^ left.0, IDENTITY)) << lane;
        word.unlike_below |= bits_of(has(here.0 ^ below.0, IDENTITY)) << lane;
    }
    word
}

impl Bodies {
    #[inline(always)]
    fn root(&mut self, mut node: usize) -> usize {
        while self.nodes[node].parent as usize != node {
            self.nodes[node].parent = self.nodes[self.nodes[node].parent as usize].parent;
            node = self.nodes[node].parent as usize;
        }
        node
    }

    /// Joins the stretches of liquid into bodies, and leaves each node's parent at its root.
    #[inline(always)]
    fn label(&mut self, grid: Grid, words: &[Word], equaliser: &Equaliser<'_>) {
        let Equaliser { is_under_liquid, quarter, .. } = *equaliser;
        let (row_words, parted) = (grid.columns + 2, if is_under_liquid { u32::MAX } else { 0 });
        self.nodes.clear();
        self.shores.clear();
        for y in 0..grid.height {
            for column in 0..grid.columns {
                let at = word_index(grid, column, y);
                let word = words[at];
                let starts_of = |wet: u32| wet & (!(wet << 1) | word.unlike_left & parted);
                let mut wet = word.wet;
                if starts_of(wet).count_ones() > MAX_RUNS {
                    let over = words[at + row_words];
                    wet &= quarter | over.wet & !(over.unlike_below & parted);
                }
                let (joined, mut starts) = (wet & !(word.unlike_left & parted), starts_of(wet));
                if wet == 0 || starts.count_ones() > MAX_RUNS {
                    self.runs[at].wet = 0;
                    continue;
                }
                let goes_on = joined & self.runs[at - 1].wet >> (TILE - 1);
                starts &= !goes_on;
                let runs = Runs { wet, starts, node_before: (self.nodes.len() as u32).wrapping_sub(1) };
                self.runs[at] = runs;
                for bit in ones(starts) {
                    let name = (y << 13 | (column * TILE + bit)) as u32;
                    self.nodes.push(Node { parent: self.nodes.len() as u32, name, head: 0 });
                }
                // Two stretches touch for the first time where one of them begins.
                let below = self.runs[at - row_words];
                for bit in ones(wet & below.wet & !(word.unlike_below & parted) & (starts | below.starts)) {
                    let [own, other] = [runs, below].map(|runs| self.root(runs.node(bit)));
                    self.nodes[own.max(other)].parent = own.min(other) as u32;
                }
                let [left, right, under, over] =
                    [at - 1, at + 1, at - row_words, at + row_words].map(|at| words[at]);
                let open = match is_under_liquid {
                    false => {
                        word.air << 1
                            | left.air >> 31
                            | word.air >> 1
                            | right.air << 31
                            | under.air
                            | over.air
                    }
                    true => {
                        word.unlike_left
                            | word.unlike_left >> 1
                            | right.unlike_left << 31
                            | word.unlike_below
                            | over.unlike_below & over.wet
                    }
                };
                if wet & open != 0 {
                    self.shores.push([column, y]);
                }
            }
        }
        for node in 0..self.nodes.len() {
            self.nodes[node].parent = self.nodes[self.nodes[node].parent as usize].parent;
        }
    }

    #[inline(always)]
    fn root_at(&self, grid: Grid, x: i32, y: i32) -> Option<usize> {
        let (runs, bit) =
            (self.runs[((y + 1) * (grid.columns as i32 + 2) + (x >> 5) + 1) as usize], x as usize % TILE);
        (runs.wet >> bit & 1 == 1).then(|| self.nodes[runs.node(bit)].parent as usize)
    }

    #[inline(always)]
    fn body_at(&self, grid: Grid, equaliser: &Equaliser<'_>, x: i32, y: i32) -> Body {
        let Node { name, head, .. } = self.nodes[self.root_at(grid, x, y).unwrap_or_default()];
        Body { name, head, tops: self.tallies[equaliser.tally(name)] }
    }

    #[inline(always)]
    fn take_bids(
        &mut self,
        words: &[Word],
        kinds: &[i16],
        sleep: &Sleep,
        equaliser: &Equaliser<'_>,
        slot_count: usize,
    ) -> Vec<Transfer> {
        let (grid, row_words) = (self.grid, self.grid.columns + 2);
        // This pass looks at no speed.
        let at = |x: i32, y: i32| particle_of(kinds[grid.index(x, y)], 0);
        // The wet pixels of a word that might be open on each side.
        let open_sides = |column: usize, y: usize| {
            let index = word_index(grid, column, y);
            let [word, left, right, under, over] =
                [index, index - 1, index + 1, index - row_words, index + row_words].map(|at| words[at]);
            let sides = match equaliser.is_under_liquid {
                false => {
                    [over.air, word.air >> 1 | right.air << 31, under.air, word.air << 1 | left.air >> 31]
                }
                true => [
                    over.unlike_below & over.wet,
                    (word.unlike_left & word.wet) >> 1 | (right.unlike_left & right.wet) << 31,
                    word.unlike_below & under.wet,
                    word.unlike_left & (word.wet << 1 | left.wet >> 31),
                ],
            };
            sides.map(|side| side & self.runs[index].wet)
        };
        self.tops.clear();
        self.tallies.clear();
        self.tallies.resize(slot_count, 0);
        for shore in 0..self.shores.len() {
            let [column, y] = self.shores[shore];
            for bit in ones(open_sides(column, y).into_iter().fold(0, |all, side| all | side)) {
                let (x, y) = ((column * TILE + bit) as i32, y as i32);
                if let Some(root) =
                    self.root_at(grid, x, y).filter(|_| equaliser.is_top(|right, up| at(x + right, y + up)))
                {
                    self.tops.push([x, y]);
                    self.nodes[root].head = y;
                    self.tallies[equaliser.tally(self.nodes[root].name)] += 1;
                }
            }
        }

        let mut slots = std::mem::take(&mut self.slots);
        slots.clear();
        slots.resize(slot_count, [0; 2]);
        let mut wanted = Vec::new();
        for &[column, row] in &self.shores {
            for (side, feeders) in open_sides(column, row).into_iter().enumerate() {
                for bit in ones(feeders) {
                    let [feeder_x, feeder_y] = [(column * TILE + bit) as i32, row as i32];
                    let [x, y] = [feeder_x - SIDES[side][0], feeder_y - SIDES[side][1]];
                    let body = self.body_at(grid, equaliser, feeder_x, feeder_y);
                    if body.head <= y || !equaliser.is_open(at(feeder_x, feeder_y), at(x, y)) {
                        continue;
                    }
                    let bid = equaliser.opening_bid(body, x, y, side, |right, up| at(x + right, y + up));
                    if !matches!(bid, Bid::Never) {
                        sleep.note_busy(grid.tile_at(x, y));
                    }
                    let is_feeder = |side: usize| {
                        let [feeder_x, feeder_y] = [x + SIDES[side][0], y + SIDES[side][1]];
                        self.root_at(grid, feeder_x, feeder_y).is_some()
                            && equaliser.is_open(at(feeder_x, feeder_y), at(x, y))
                    };
                    if let Bid::Made(slot, bid) = bid
                        && equaliser.feeding_side(x, y, is_feeder) == Some(side)
                    {
                        if slots[slot][1] == 0 {
                            wanted.push(slot);
                        }
                        slots[slot][1] = bid.max(slots[slot][1]);
                    }
                }
            }
        }
        for &[x, y] in self.tops.iter().filter(|_| !wanted.is_empty()) {
            let (slot, bid) = equaliser.top_bid(self.body_at(grid, equaliser, x, y), x, y);
            slots[slot][0] = bid.max(slots[slot][0]);
        }
        let transfer =
            |&slot: &usize| equaliser.transfer(slots[slot], at, |x, y| self.body_at(grid, equaliser, x, y));
        let transfers = wanted.iter().filter_map(transfer).collect();
        self.slots = slots;
        transfers
    }
}
