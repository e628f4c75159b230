//! Runs a batch of steps on the wave schedule, on one thread or several.
//!
//! A thread takes a few successive steps up the field together, each one band behind the last, so
//! that their bands stay in its cache. It locks the bands hand over hand. The next thread follows
//! with the next steps and can never overtake, so the locks alone keep the order.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fearless_simd::{Level, Simd, dispatch};

use super::band::{Band, Scratch};
use super::span_set::SpanSet;
use crate::base::random::draw;
use crate::platform::clock::Stopwatch;
use crate::platform::tasks;

/// The bands that one thread holds should fit in this much cache.
const WINDOW_BYTES: usize = 640 << 10;
const MAX_GROUP_STEPS: usize = 16;
/// Dirty tiles times steps for each extra thread. With less work, waking it costs more than it saves.
const MIN_TILE_STEPS_PER_THREAD: u64 = 6000;
/// A band is nearly always free again sooner than a sleeping thread can wake.
const SPIN_TIME: Duration = Duration::from_micros(100);

/// The steps `first_step..first_step + steps` of the random stream `seed`.
pub(super) struct Batch<'a> {
    pub bands: &'a [Mutex<Band>],
    pub level: Level,
    pub seed: u32,
    pub first_step: u32,
    pub steps: u32,
}

/// What the threads of a batch share. Steps count from the start of the batch.
#[derive(Default)]
pub(super) struct BatchProgress {
    /// The first step that no thread has taken.
    next_step: AtomicU32,
    /// The steps that moved a grain. They always come before those that did not.
    pub moving_steps: AtomicU32,
    /// Awake spans, summed over bands and steps.
    pub spans_run: AtomicU64,
}

impl Batch<'_> {
    pub fn run(&self, max_threads: usize, dirty_tiles: u32) -> BatchProgress {
        let worth_waking = u64::from(dirty_tiles) * u64::from(self.steps) / MIN_TILE_STEPS_PER_THREAD;
        // Each thread holds at least three bands, and needs room to move.
        let room = (self.bands.len() / 4).min(self.steps as usize);
        self.run_on(max_threads.min(room).min(1 + worth_waking as usize).max(1))
    }

    pub fn run_on(&self, threads: usize) -> BatchProgress {
        let fit_in_cache = (WINDOW_BYTES / lock(&self.bands[0]).bytes()).saturating_sub(2).max(3);
        let largest_group = fit_in_cache.min(self.bands.len() / (3 * threads)).clamp(1, MAX_GROUP_STEPS);
        // Equal groups, and the same number of them for each thread.
        let groups = (self.steps as usize).div_ceil(largest_group).next_multiple_of(threads);
        let group_steps = (self.steps as usize).div_ceil(groups) as u32;

        let progress = BatchProgress::default();
        tasks::share_work(threads, &|| self.work(group_steps, &progress));
        progress
    }

    /// One thread's share. Inlining it would compile every instruction set's kernel once for each caller.
    #[inline(never)]
    fn work(&self, group_steps: u32, progress: &BatchProgress) {
        dispatch!(self.level, simd => self.take_groups(simd, group_steps, progress));
    }

    #[inline(always)]
    fn take_groups<S: Simd>(&self, simd: S, group_steps: u32, progress: &BatchProgress) {
        let (mut scratch, mut window) = (Scratch::default(), VecDeque::new());
        loop {
            // Steps are taken under the lowest band's lock, so they start their climbs in order.
            window.push_back(lock(&self.bands[0]));
            let take = |next: u32| (next < self.steps).then(|| next + group_steps.min(self.steps - next));
            let Ok(first) = progress.next_step.try_update(Ordering::Relaxed, Ordering::Relaxed, take) else {
                return;
            };
            let steps = first..first + group_steps.min(self.steps - first);
            let (moving, spans_run) = self.climb(simd, steps.clone(), &mut window, &mut scratch);
            window.clear();
            progress.spans_run.fetch_add(spans_run, Ordering::Relaxed);
            if moving > 0 {
                progress.moving_steps.fetch_max(first + moving, Ordering::Relaxed);
            }
            if moving < steps.len() as u32 {
                // The field has settled, so the remaining steps would do nothing.
                progress.next_step.store(self.steps, Ordering::Relaxed);
            }
        }
    }

    /// Takes `steps` from the floor to the top. `window` holds the locked bands, at first only the
    /// lowest. Returns how many of the steps moved a grain, and the spans that ran.
    #[inline(always)]
    fn climb<'a, S: Simd>(
        &'a self,
        simd: S,
        steps: Range<u32>,
        window: &mut VecDeque<MutexGuard<'a, Band>>,
        scratch: &mut Scratch,
    ) -> (u32, u64) {
        let (bands, count) = (self.bands.len(), steps.len());
        let first_step = self.first_step.wrapping_add(steps.start);
        let step_keys: [u32; MAX_GROUP_STEPS] =
            std::array::from_fn(|index| draw(self.seed, first_step.wrapping_add(index as u32)));
        let (mut moving, mut spans_run, mut lowest_held) = (0, 0, 0);
        for wave in 0..bands + count - 1 {
            window.extend(self.bands.get(wave + 1).map(lock));
            let held = window.make_contiguous();
            let members = step_keys.iter().enumerate().take(count.min(wave + 1));
            for (member, &step_key) in members.skip((wave + 1).saturating_sub(bands)) {
                let (lower, upper) = held.split_at_mut(wave - member - lowest_held);
                let Some((band, higher)) = upper.split_first_mut() else { continue };
                // The band below has had this step and the other two have not, as waking requires.
                let dirty =
                    |band: Option<&MutexGuard<'_, Band>>| band.map_or(SpanSet::default(), |b| b.dirty);
                let nearby = dirty(lower.last()) | band.dirty | dirty(higher.first());
                if !nearby.is_empty() {
                    let below = lower.last_mut().map(|band| &mut **band);
                    spans_run += band.step(simd, below, nearby, step_key, scratch) as u64;
                    if !band.dirty.is_empty() {
                        moving = moving.max(member as u32 + 1);
                    }
                }
            }
            if wave >= count {
                window.pop_front();
                lowest_held += 1;
            }
        }
        (moving, spans_run)
    }
}

pub(super) fn lock(band: &Mutex<Band>) -> MutexGuard<'_, Band> {
    let mut waiting_since = None;
    loop {
        if let Ok(guard) = band.try_lock() {
            return guard;
        }
        if waiting_since.get_or_insert_with(Stopwatch::start).elapsed() > SPIN_TIME {
            return band.lock().unwrap_or_else(PoisonError::into_inner);
        }
        (0..16).for_each(|_| std::hint::spin_loop());
    }
}
