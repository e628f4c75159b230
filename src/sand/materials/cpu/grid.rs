//! Where the fast engine keeps each pixel, and how it shares them out among threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::super::rule::air::AIR_CELL;
use crate::base::wgsl::from_wgsl;
use crate::platform::tasks::share_work;

/// The side of the squares that sleep and wake together. A tile's row is one word of a bit mask.
pub(super) const TILE: usize = from_wgsl!("materials/state", TILE);
pub(super) const CELLS_A_TILE: usize = TILE / AIR_CELL as usize;
/// Pixels of [outside](super::super::particle::Particle::OUTSIDE) round the tiles, so that no pass needs to
/// test for an edge. It is further than any pass looks.
pub(super) const MARGIN: usize = TILE / 2;

/// The shape of the planes. The tiles reach past the right and the top of the field by at least a pixel,
/// which leaves room for the blocks that straddle those edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    pub columns: usize,
    pub bands: usize,
    pub stride: usize,
    pub air_stride: usize,
}

impl Grid {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let [width, height] = [width as usize, height as usize];
        let columns = width / TILE + 1;
        let (stride, air_stride) = (columns * TILE + 2 * MARGIN, columns * CELLS_A_TILE + 2);
        Self { width, height, columns, bands: height / TILE + 1, stride, air_stride }
    }

    pub fn pixels(self) -> usize {
        self.stride * (self.bands * TILE + 2 * MARGIN)
    }

    /// With a cell of calm air all round the tiles.
    pub fn air_cells(self) -> usize {
        self.air_stride * (self.bands * CELLS_A_TILE + 2)
    }

    pub fn tiles(self) -> usize {
        self.columns * self.bands
    }

    #[inline(always)]
    pub fn index(self, x: i32, y: i32) -> usize {
        (y + MARGIN as i32) as usize * self.stride + (x + MARGIN as i32) as usize
    }

    pub fn air_size(self) -> [usize; 2] {
        [self.width, self.height].map(|side| side.div_ceil(AIR_CELL as usize))
    }

    #[inline(always)]
    pub fn tile_at(self, x: i32, y: i32) -> usize {
        y as usize / TILE * self.columns + x as usize / TILE
    }
}

/// Runs `work` on each piece, on up to `threads` threads. Each begins with a share of its own, so that from pass to
/// pass it finds the same pixels in its cache. Neighbours go toward each other, and meet when the work is done.
pub(super) fn in_parallel<T: Send>(threads: usize, pieces: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    let pieces: Vec<_> = pieces.map(|piece| Mutex::new(Some(piece))).collect();
    let (count, arrivals) = (pieces.len(), AtomicUsize::new(0));
    share_work(threads.min(count), &|| {
        let thread = arrivals.fetch_add(1, Relaxed);
        for turn in 0..count {
            let index = match thread % 2 {
                0 => thread * count / threads + turn,
                _ => (thread + 1) * count / threads + count - 1 - turn,
            };
            let piece = pieces[index % count].lock().unwrap_or_else(PoisonError::into_inner).take();
            piece.into_iter().for_each(&work);
        }
    });
}
