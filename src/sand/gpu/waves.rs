//! The schedule that turns a batch of steps into dispatches. Twin of shaders/sand/wave.wgsl.
//!
//! Band b at step t needs only band b - 1 at step t and band b + 1 at step t - 1. So a step can
//! climb the field, a band in each wave, with the next step two bands behind it.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

use super::layout::{Shape, TILE};
use super::tuning::StepKernel;

/// Invocations in a workgroup of the serial kernel.
const SERIAL_LANES: u32 = 8;
/// llvmpipe silently ends an invocation's loops after 65,535 iterations in all.
const LOOP_BUDGET: u32 = 60_000;

/// Mirrors `Waves` in shaders/sand/wave.wgsl: some of the waves of a batch.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Waves {
    pub seed: u32,
    pub first_step: u32,
    pub steps: u32,
    pub first_wave: u32,
    pub end_wave: u32,
    /// Members in all teams.
    pub crew: u32,
    /// Waves from one team to the next.
    pub lag: u32,
    /// Waves from one climb of a member to its next.
    pub period: u32,
}

/// Who runs a batch. Each member takes one step up the field, and then the next that is free.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crew {
    /// Workgroups.
    pub teams: u32,
    /// Members of a team. They take successive steps, and wait for each other after each wave.
    size: u32,
    /// Waves in a dispatch.
    length: u32,
}

impl Crew {
    pub fn for_batch(kernel: StepKernel, shape: Shape, steps: u32) -> Self {
        if kernel == StepKernel::Wide {
            return Self { teams: shape.bands.div_ceil(2).min(steps), size: 1, length: 1 };
        }
        // Waking a software adapter's threads costs as much as a small wave, and the system leaves
        // them on one core if they sleep often. So: long dispatches, and equal work for each thread.
        static THREADS: LazyLock<u32> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, |count| count.get() as u32));
        let (size, longest) = (SERIAL_LANES, most_waves(shape));
        let room = shape.bands / (2 * size - 1 + longest.min(16));
        let teams = room.min(steps.div_ceil(size)).clamp(1, 2 * *THREADS);
        match if teams > *THREADS { teams - teams % *THREADS } else { teams } {
            1 => Self { teams: 1, size, length: longest },
            teams => Self { teams, size, length: longest.min(shape.bands / teams + 1 - 2 * size) },
        }
    }

    /// Runs of one band for one step, at most.
    pub fn turns_a_dispatch(self) -> u32 {
        self.teams * self.size * self.length
    }

    /// `steps` is at least one.
    pub fn dispatches(
        self,
        seed: u32,
        first_step: u32,
        steps: u32,
        bands: u32,
    ) -> impl Iterator<Item = Waves> {
        let Self { teams, size, length } = self;
        // Teams cannot wait for each other, so each stays a whole dispatch behind the one before.
        let lag = 2 * size + if teams > 1 { length - 1 } else { 0 };
        let (crew, period) = (teams * size, bands.max(teams * lag));
        let (last_climb, last_member) = ((steps - 1) / crew, (steps - 1) % crew);
        let all = last_climb * period + last_member / size * lag + 2 * (last_member % size) + bands;
        (0..all).step_by(length as usize).map(move |first_wave| Waves {
            seed,
            first_step,
            steps,
            first_wave,
            end_wave: (first_wave + length).min(all),
            crew,
            lag,
            period,
        })
    }
}

/// In each wave the serial kernel may pass over a band three times: to test for free fall, to drop
/// some lanes' bands, and to scan the others'.
fn most_waves(shape: Shape) -> u32 {
    (LOOP_BUDGET / (3 * (TILE + 4) * (shape.spans + 2))).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A team sees only its own earlier waves and earlier dispatches, and must keep clear of the
    /// bands of other teams and of the bands beside those.
    fn check(crew: Crew, steps: u32, bands: usize) {
        let mut done = vec![0; bands];
        for waves in crew.dispatches(0, 0, steps, bands as u32) {
            let (before, mut owners) = (done.clone(), vec![None; bands]);
            for team in 0..crew.teams {
                let mut own = before.clone();
                for wave in waves.first_wave..waves.end_wave {
                    let seen = own.clone();
                    for lane in 0..crew.size {
                        let Some(climbed) = wave.checked_sub(team * waves.lag + 2 * lane) else { continue };
                        let band = (climbed % waves.period) as usize;
                        let step = climbed / waves.period * waves.crew + team * crew.size + lane;
                        if band >= bands || step >= steps {
                            continue;
                        }
                        assert_eq!(seen[band], step, "{crew:?}");
                        assert!(band == 0 || seen[band - 1] == step + 1, "{crew:?}");
                        assert!(seen.get(band + 1).is_none_or(|&above| above == step), "{crew:?}");
                        assert!(
                            owners
                                .iter()
                                .take(band + 2)
                                .skip(band.saturating_sub(1))
                                .flatten()
                                .all(|&owner| owner == team)
                        );
                        owners[band] = Some(team);
                        own[band] += 1;
                        done[band] += 1;
                    }
                }
            }
        }
        assert_eq!(done, vec![steps; bands]);
    }

    #[test]
    fn any_crew_runs_each_band_and_step_once_after_what_it_needs_and_without_a_race() {
        for (size, length) in [(1, 1), (8, 1), (8, 2), (8, 7), (8, 40)] {
            for teams in [1, 2, 3, 6] {
                for (steps, bands) in [1, 2, 7, 8, 9, 17, 50, 101]
                    .into_iter()
                    .flat_map(|steps| [1, 2, 3, 10, 17, 60, 131].map(|bands| (steps, bands)))
                {
                    check(Crew { teams, size, length }, steps, bands);
                }
            }
        }
    }
}
