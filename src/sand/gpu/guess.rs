//! How the `wide` kernel runs a batch. Twin of shaders/sand/step_guess.wgsl.
//!
//! Each step gets a guess, a fixed number of repairs and a commit, and after them all comes the chain. The CPU
//! records every one of these dispatches, and each finds out on the GPU whether it has anything to do.

use bytemuck::{Pod, Zeroable};

use super::layout::Shape;
use super::waves::WavePlan;
use crate::base::wgsl::from_wgsl;
use crate::sand::{BatchCost, TILE};

const RUN_UP: u32 = from_wgsl!("sand/step_guess", RUN_UP);
const DRAFT_LINES: u32 = from_wgsl!("sand/step_guess", DRAFT_LINES);
/// A repair that is not needed still costs a dispatch.
const MAX_REPAIRS: u32 = 8;
/// Bands that a workgroup of the chain runs in one dispatch, well within llvmpipe's limit on loops.
const MAX_CHAIN_LENGTH: u32 = 64;

/// Mirrors `Round` in shaders/sand/step_guess.wgsl.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Round {
    pub seed: u32,
    pub step: u32,
    pub steps_before: u32,
    pub round: u32,
    pub serial: u32,
    pub slot: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GuessPlan {
    shape: Shape,
    steps: u32,
    repairs: u32,
    /// For the steps from the first one that did not agree.
    pub chain: WavePlan,
}

impl GuessPlan {
    /// As many repairs as keep the worst case within 1.5 times the rows of the plain chain. There is no plan
    /// for more steps than bands, where that chain keeps half of the bands running by itself.
    pub fn new(shape: Shape, steps: u32) -> Option<Self> {
        if steps > shape.bands {
            return None;
        }
        let plain_rows = WavePlan::wide(shape, steps).cost().sequential_rows;
        // Longer dispatches are fewer, but hold the steps further apart. That may add a fifth.
        let spare_waves = plain_rows / TILE / 5;
        let length = spare_waves.checked_div(steps - 1).map_or(shape.bands, |spare| spare + 1);
        let chain = WavePlan::after_guess(shape, steps, length.min(MAX_CHAIN_LENGTH));
        // Each repair puts at least one more band right.
        (1..=MAX_REPAIRS.min(shape.bands - 1))
            .rev()
            .map(|repairs| Self { shape, steps, repairs, chain })
            .find(|plan| 2 * plan.most_rows() <= 3 * plain_rows)
    }

    pub fn draft_bytes(shape: Shape) -> u64 {
        16 * u64::from(shape.bands * DRAFT_LINES * shape.spans)
    }

    /// The dispatches before the chain.
    pub fn rounds(self, seed: u32, first_step: u32) -> impl Iterator<Item = Round> {
        let per_step = self.repairs + 2;
        (0..self.steps * per_step).map(move |serial| {
            let steps_before = serial / per_step;
            let step = first_step.wrapping_add(steps_before);
            Round { seed, step, steps_before, round: serial % per_step, serial, slot: 0 }
        })
    }

    pub fn is_commit(self, round: Round) -> bool {
        round.round > self.repairs
    }

    pub fn workgroups(self, round: Round) -> [u32; 2] {
        if self.is_commit(round) { [self.shape.band_words, self.shape.bands] } else { [self.shape.bands, 1] }
    }

    /// When every step takes all its repairs, and the worst one fails all the same.
    fn most_rows(self) -> u32 {
        let per_step = RUN_UP + TILE * (1 + self.repairs);
        let if_it_fails =
            |step| (step + 1) * per_step + self.chain.with_steps(self.steps - step).cost().sequential_rows;
        (0..self.steps).map(if_it_fails).max().unwrap_or(0)
    }

    pub fn cost(self) -> BatchCost {
        let chain = self.chain.cost();
        let workgroups = self.rounds(0, 0).map(|round| self.workgroups(round).iter().product::<u32>());
        BatchCost {
            dispatches: self.steps * (self.repairs + 2) + chain.dispatches,
            workgroups: workgroups.sum::<u32>() + chain.workgroups,
            workgroups_at_once: self.shape.bands,
            sequential_rows: self.most_rows(),
        }
    }
}

/// A model check of the rounds. The model check in waves.rs covers the chain.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Rng, mix};

    /// The words of `Status` that steer the rounds.
    #[derive(Clone, Copy)]
    struct Control {
        steps_agreed: u32,
        latest_change: u32,
    }

    /// A band's top row is a number, which depends on the one below in `dependent_percent` of the bands.
    /// Workgroups run in any order, and see the control words from before or during their dispatch.
    /// Returns the steps that were committed, each of which must have the tops of the sequential rule.
    fn check_rounds(plan: GuessPlan, dependent_percent: u32, rng: &mut Rng) -> u32 {
        let bands = plan.shape.bands as usize;
        let salt = rng.roll(1 << 20);
        let top = |step: u32, band: usize, below: u32| {
            let own = mix(salt + 1000 * step + band as u32);
            mix(own ^ if own % 100 < dependent_percent { below } else { 0 })
        };
        // Whatever the last batch left.
        let mut control = Control { steps_agreed: rng.roll(9), latest_change: rng.roll(99) };
        let (mut guesses, mut tops) = (vec![0; bands], [vec![0; bands], vec![0; bands]]);
        let mut committed = vec![0; bands];
        for job in plan.rounds(0, 0) {
            let before = control;
            let mut order: Vec<_> = (0..bands).collect();
            order.sort_by_cached_key(|_| rng.roll(1000));
            for band in order {
                let seen = if rng.roll(2) == 0 { before } else { control };
                let has_changed = seen.latest_change + 1 >= job.serial;
                let [now, last] = [job.round as usize % 2, 1 - job.round as usize % 2];
                if seen.steps_agreed < job.steps_before {
                    continue;
                }
                if job.round == 0 {
                    if band == 0 {
                        control = Control { steps_agreed: job.steps_before, latest_change: job.serial };
                    }
                    guesses[band] = if band == 0 { 0 } else { rng.roll(1 << 20) };
                    tops[now][band] = top(job.step, band, guesses[band]);
                } else if !plan.is_commit(job) && has_changed {
                    guesses[band] = band.checked_sub(1).map_or(0, |below| tops[last][below]);
                    tops[now][band] = top(job.step, band, guesses[band]);
                    if band + 1 < bands && tops[now][band] != tops[last][band] {
                        control.latest_change = job.serial;
                    }
                } else if plan.is_commit(job) && !has_changed {
                    let right = (0..band).fold(0, |below, lower| top(job.step, lower, below));
                    assert_eq!((guesses[band], committed[band]), (right, job.steps_before), "{plan:?}");
                    committed[band] += 1;
                    if band == 0 {
                        control.steps_agreed = job.steps_before + 1;
                    }
                }
            }
        }
        assert_eq!(committed, vec![control.steps_agreed; bands], "{plan:?}");
        control.steps_agreed
    }

    fn plans() -> impl Iterator<Item = GuessPlan> {
        let heights = [33, 64, 96, 130, 300, 864, 2100, 4096];
        let of_steps = move |steps| heights.map(|height| GuessPlan::new(Shape::new([1, height]), steps));
        [1, 2, 3, 6, 9, 24].into_iter().flat_map(of_steps).flatten()
    }

    #[test]
    fn a_step_is_committed_whole_and_right_or_left_to_the_chain_in_any_order_of_workgroups() {
        let (mut rng, mut stopped_part_way) = (Rng::new(1), 0);
        for plan in plans() {
            assert_eq!(check_rounds(plan, 0, &mut rng), plan.steps, "{plan:?}");
            let is_too_long = plan.shape.bands > plan.repairs + 1;
            assert_eq!(check_rounds(plan, 100, &mut rng) == 0, is_too_long, "{plan:?}");
            for percent in [10, 30, 50, 70] {
                stopped_part_way +=
                    u32::from((1..plan.steps).contains(&check_rounds(plan, percent, &mut rng)));
            }
        }
        assert!(stopped_part_way > 10, "{stopped_part_way}");
    }

    #[test]
    fn a_frame_is_guessed_on_any_field_of_six_bands_or_more() {
        assert!((6..=512).all(|bands| GuessPlan::new(Shape::new([1, bands * TILE]), 6).is_some()));
    }
}
