//! Which tiles a step must visit. A tile is awake while it or one beside it has lately been busy.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use super::super::rule::QUIET_STEPS;
use super::grid::Grid;

/// A tile that was busy in a step stays dirty through the next [`QUIET_STEPS`].
const FRESH: u8 = QUIET_STEPS as u8 + 1;

pub(super) struct Sleep {
    grid: Grid,
    /// For each tile, the steps for which it is still dirty.
    dirty_for: Vec<AtomicU8>,
    was_busy: AtomicBool,
    is_awake: Vec<bool>,
    /// The columns of the tiles that are awake in each band, from the left.
    awake: Vec<Vec<u16>>,
    pub awake_count: usize,
    /// Tiles that have been awake since they were last taken.
    may_have_changed: Vec<bool>,
}

impl Sleep {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            dirty_for: (0..grid.tiles()).map(|_| AtomicU8::new(0)).collect(),
            was_busy: AtomicBool::new(false),
            is_awake: vec![false; grid.tiles()],
            awake: vec![Vec::new(); grid.bands],
            awake_count: 0,
            may_have_changed: vec![false; grid.tiles()],
        }
    }

    /// Something near or far has changed what the tile might do.
    #[inline(always)]
    pub fn wake(&self, tile: usize) {
        if self.dirty_for[tile].load(Relaxed) != FRESH {
            self.dirty_for[tile].store(FRESH, Relaxed);
        }
    }

    #[inline(always)]
    pub fn note_busy(&self, tile: usize) {
        self.wake(tile);
        if !self.was_busy.load(Relaxed) {
            self.was_busy.store(true, Relaxed);
        }
    }

    /// Ends a step, and says whether it was busy.
    pub fn end_step(&mut self) -> bool {
        for steps in self.dirty_for.iter_mut().map(AtomicU8::get_mut) {
            *steps = steps.saturating_sub(1);
        }
        std::mem::take(self.was_busy.get_mut())
    }

    /// Brings the lists of awake tiles up to date.
    pub fn plan(&mut self) {
        let Grid { columns, bands, .. } = self.grid;
        self.is_awake.fill(false);
        for (tile, steps) in self.dirty_for.iter_mut().enumerate() {
            if *steps.get_mut() > 0 {
                let (column, band) = (tile % columns, tile / columns);
                for band in band.saturating_sub(1)..bands.min(band + 2) {
                    self.is_awake[band * columns..][column.saturating_sub(1)..columns.min(column + 2)]
                        .fill(true);
                }
            }
        }
        let bands = self.is_awake.chunks(columns).zip(self.may_have_changed.chunks_mut(columns));
        for (awake, (is_awake, may_have_changed)) in self.awake.iter_mut().zip(bands) {
            awake.clear();
            awake.extend((0..).zip(is_awake).filter_map(|(column, &is_awake)| is_awake.then_some(column)));
            for &column in awake.iter() {
                may_have_changed[usize::from(column)] = true;
            }
        }
        self.awake_count = self.awake.iter().map(Vec::len).sum();
    }

    #[inline(always)]
    pub fn is_awake(&self, tile: usize) -> bool {
        self.is_awake[tile]
    }

    /// The columns of a band's awake tiles, from the left.
    #[inline(always)]
    pub fn awake_in(
        &self,
        band: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        self.awake[band].iter().map(|&column| usize::from(column))
    }

    /// The runs of a band's awake tiles.
    pub fn spans_in(&self, band: usize) -> impl Iterator<Item = Range<usize>> {
        let runs = self.awake[band].chunk_by(|left, right| left + 1 == *right);
        runs.map(|run| usize::from(run[0])..usize::from(run[0]) + run.len())
    }

    /// Cuts the columns of tiles, from the first, into ranges with about as many awake tiles each.
    pub fn even_strips(&self, threads: usize) -> Vec<Range<usize>> {
        let (count, mut awake) = (if threads > 1 { 2 * threads } else { 1 }, vec![0; self.grid.columns]);
        for column in (0..self.grid.bands).flat_map(|band| self.awake_in(band)) {
            awake[column] += 1;
        }
        let (mut strips, mut start, mut so_far) = (Vec::new(), 0, 0);
        for (column, tiles) in awake.into_iter().enumerate() {
            so_far += tiles;
            if tiles > 0 && so_far * count >= (strips.len() + 1) * self.awake_count {
                strips.push(start..column + 1);
                start = column + 1;
            }
        }
        strips
    }

    /// The count of steps has jumped, so the dirty tiles have not yet seen every kind of step.
    pub fn keep_dirty_tiles_awake(&mut self) {
        for steps in self.dirty_for.iter_mut().map(AtomicU8::get_mut).filter(|steps| **steps > 0) {
            *steps = FRESH;
        }
    }

    /// The tiles that may have changed since the last call.
    pub fn take_visited(&mut self) -> impl Iterator<Item = u32> {
        self.plan();
        (0..)
            .zip(&mut self.may_have_changed)
            .filter_map(|(tile, is_changed)| std::mem::take(is_changed).then_some(tile))
    }
}

impl Clone for Sleep {
    fn clone(&self) -> Self {
        let dirty_for = self.dirty_for.iter().map(|steps| AtomicU8::new(steps.load(Relaxed))).collect();
        Self { dirty_for, ..Self::new(self.grid) }
    }
}
