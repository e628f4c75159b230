//! The schedule that turns a batch of steps into dispatches. Twin of shaders/sand/wave.wgsl.
//!
//! Band b at step t needs only band b - 1 at step t and band b + 1 at step t - 1. So a step can
//! climb the field, a band in each wave, with later steps behind it. A workgroup is a *team* of
//! successive steps. Teams never wait for each other: each stays a whole dispatch behind the one before.

use bytemuck::{Pod, Zeroable};

use super::layout::Shape;
use crate::base::wgsl::from_wgsl;
use crate::platform::tasks;
use crate::sand::{BatchCost, TILE};

/// Invocations in a workgroup of the serial kernel.
const SERIAL_LANES: u32 = from_wgsl!("sand/step_serial", SERIAL_LANES);
/// llvmpipe silently ends an invocation's loops after 65,535 iterations in all.
const LOOP_BUDGET: u32 = 60_000;
/// Steps in a team of the fused kernel. At two rows each, they must all lie within one band.
const MAX_FUSED_MEMBERS: u32 = 8;
/// What a dispatch costs a GPU, in the time of rows: an estimate of 4 µs against 0.5.
const ROWS_PER_DISPATCH: u32 = 8;

/// Mirrors `Waves` in shaders/sand/wave.wgsl: the waves of a batch that one dispatch runs.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Waves {
    pub seed: u32,
    pub first_step: u32,
    pub steps: u32,
    pub first_wave: u32,
    pub end_wave: u32,
    /// Steps in one team.
    pub members: u32,
    /// Steps in all teams together.
    pub all_members: u32,
    /// Waves from one team to the next.
    pub lag: u32,
    /// Waves from one climb of a team to its next.
    pub period: u32,
    /// For the `wide` kernel: 1 if it is to leave out the steps that were guessed.
    pub follows_guess: u32,
    /// For the `wide` kernel: where the dispatch counts its rows.
    pub slot: u32,
}

/// How a batch is shared out among workgroups and dispatches.
#[derive(Clone, Copy, Debug)]
pub(super) struct WavePlan {
    /// Workgroups in each dispatch.
    pub teams: u32,
    pub members: u32,
    /// Waves in a dispatch.
    length: u32,
    steps: u32,
    /// Waves that a step takes from the floor to the top.
    climb: u32,
    /// Waves from one member of a team to the next. Members of a fused team are only rows apart.
    member_lag: u32,
    /// Waves from one team to the next.
    lag: u32,
}

impl WavePlan {
    /// One band for each workgroup, and one wave in each dispatch.
    pub fn wide(shape: Shape, steps: u32) -> Self {
        Self::by_bands(shape.bands.div_ceil(2).min(steps), 1, 1, shape.bands, steps)
    }

    /// The same, with `length` waves in a dispatch. No team climbs twice, since it could not be sure to see
    /// the dirty bits of its own first climb.
    pub fn after_guess(shape: Shape, steps: u32, length: u32) -> Self {
        Self::by_bands(steps, 1, length, shape.bands, steps)
    }

    /// The same teams, with fewer steps left for them.
    pub fn with_steps(self, steps: u32) -> Self {
        Self { steps, ..self }
    }

    /// Waking a software adapter's threads costs as much as a small wave, and the system leaves them
    /// on one core if they sleep often. So dispatches are long, with equal work for each thread.
    pub fn serial(shape: Shape, steps: u32) -> Self {
        let threads = tasks::cores() as u32;
        // A wave may pass over a band three times: to test for free fall, to drop it, and to scan it.
        let max_length = (LOOP_BUDGET / (3 * (TILE + 4) * (shape.spans + 2))).max(1);
        let room = shape.bands / (2 * SERIAL_LANES - 1 + max_length.min(16));
        let teams = room.min(steps.div_ceil(SERIAL_LANES)).clamp(1, 2 * threads);
        let teams = if teams > threads { teams - teams % threads } else { teams };
        let length = match teams {
            1 => max_length,
            _ => max_length.min(shape.bands / teams + 1 - 2 * SERIAL_LANES),
        };
        Self::by_bands(teams, SERIAL_LANES, length, shape.bands, steps)
    }

    fn by_bands(teams: u32, members: u32, length: u32, bands: u32, steps: u32) -> Self {
        let lag = 2 * members + if teams > 1 { length - 1 } else { 0 };
        Self { teams, members, length, steps, climb: bands, member_lag: 2, lag }
    }

    /// Teams of as many steps as fit in a workgroup, and the length of dispatch that ends soonest.
    pub fn fused(shape: Shape, steps: u32, rows_per_workgroup: u32) -> Self {
        let groups = steps.div_ceil(rows_per_workgroup.clamp(1, MAX_FUSED_MEMBERS));
        let members = steps.div_ceil(groups);
        let segments = (shape.height + 2 * (members - 1)).div_ceil(TILE);
        // A row may search the relay bitmap, and a segment may search the dirty one.
        let max_length = LOOP_BUDGET / (TILE * (2 + shape.spans.div_ceil(32)) + 4 * (shape.band_words + 2));
        let alone = Self::by_segments(1, members, max_length, segments, steps);
        let in_teams = (1..=max_length.min(segments)).map(|length| {
            Self::by_segments((segments / (length + 2)).clamp(1, groups), members, length, segments, steps)
        });
        let time = |plan: &Self| plan.waves() * TILE + plan.dispatch_count() * ROWS_PER_DISPATCH;
        std::iter::once(alone).chain(in_teams).min_by_key(time).unwrap_or(alone)
    }

    /// A segment reads the dirty bits of the band above it, which are final two segments after that band's own.
    fn by_segments(teams: u32, members: u32, length: u32, segments: u32, steps: u32) -> Self {
        let lag = if teams > 1 { length + 2 } else { 0 };
        Self { teams, members, length, steps, climb: segments, member_lag: 0, lag }
    }

    fn period(self) -> u32 {
        self.climb.max(self.teams * self.lag)
    }

    /// Waves in the whole batch, which has at least one step.
    fn waves(self) -> u32 {
        let all_members = self.teams * self.members;
        let (last_climb, last) = ((self.steps - 1) / all_members, (self.steps - 1) % all_members);
        let delay = last / self.members * self.lag + last % self.members * self.member_lag;
        last_climb * self.period() + delay + self.climb
    }

    fn dispatch_count(self) -> u32 {
        self.waves().div_ceil(self.length)
    }

    pub fn cost(self) -> BatchCost {
        let dispatches = self.dispatch_count();
        BatchCost {
            dispatches,
            workgroups: dispatches * self.teams,
            workgroups_at_once: self.teams,
            sequential_rows: self.waves() * TILE,
        }
    }

    /// The most bands that one dispatch steps, counted once for each step.
    pub fn band_steps_per_dispatch(self) -> u32 {
        self.teams * self.members * self.length.min(self.waves())
    }

    pub fn dispatches(self, seed: u32, first_step: u32) -> impl Iterator<Item = Waves> {
        let (Self { teams, members, length, steps, lag, .. }, all) = (self, self.waves());
        (0..all).step_by(length as usize).map(move |first_wave| Waves {
            seed,
            first_step,
            steps,
            first_wave,
            end_wave: (first_wave + length).min(all),
            members,
            all_members: teams * members,
            lag,
            period: self.period(),
            follows_guess: 0,
            slot: 0,
        })
    }
}

/// A model check of the schedule. A team sees only its own earlier waves and earlier dispatches.
#[cfg(test)]
mod tests {
    use super::super::guess::GuessPlan;
    use super::*;

    /// No team may touch a band that another team runs in the same dispatch, or one beside it.
    fn check_bands(plan: WavePlan) {
        let bands = plan.climb as usize;
        let mut done = vec![0; bands];
        for waves in plan.dispatches(0, 0) {
            let (before, mut owners) = (done.clone(), vec![None; bands]);
            for team in 0..plan.teams {
                let mut own = before.clone();
                for wave in waves.first_wave..waves.end_wave {
                    let seen = own.clone();
                    for lane in 0..plan.members {
                        let Some(climbed) = wave.checked_sub(team * waves.lag + 2 * lane) else { continue };
                        let band = (climbed % waves.period) as usize;
                        let step = climbed / waves.period * waves.all_members + team * waves.members + lane;
                        if band >= bands || step >= plan.steps {
                            continue;
                        }
                        assert_eq!(seen[band], step, "{plan:?}");
                        assert!(band == 0 || seen[band - 1] == step + 1, "{plan:?}");
                        assert!(seen.get(band + 1).is_none_or(|&above| above == step), "{plan:?}");
                        let nearby = owners.iter().take(band + 2).skip(band.saturating_sub(1));
                        assert!(nearby.flatten().all(|&owner| owner == team), "{plan:?}");
                        owners[band] = Some(team);
                        own[band] += 1;
                        done[band] += 1;
                    }
                }
            }
        }
        assert_eq!(done, vec![plan.steps; bands]);
    }

    /// Block j writes the rows and dirty bits of bands j - 1 and j, and reads the dirty bits of band
    /// j + 1. So the steps before it must have finished segment j + 2, and no other team may be that near.
    fn check_segments(plan: WavePlan) {
        let segments = plan.climb as usize;
        let mut done = vec![0; segments];
        for waves in plan.dispatches(0, 0) {
            let (before, mut owners) = (done.clone(), vec![None; segments]);
            for team in 0..plan.teams {
                let mut seen = before.clone();
                for wave in waves.first_wave..waves.end_wave {
                    let Some(climbed) = wave.checked_sub(team * waves.lag) else { continue };
                    let segment = (climbed % waves.period) as usize;
                    let step = climbed / waves.period * waves.all_members + team * waves.members;
                    if segment >= segments || step >= plan.steps {
                        continue;
                    }
                    let end = plan.steps.min(step + waves.members);
                    assert!(seen[segment..].iter().take(3).all(|&steps| steps == step), "{plan:?}");
                    assert!(segment == 0 || seen[segment - 1] == end, "{plan:?}");
                    let nearby = owners.iter().take(segment + 3).skip(segment.saturating_sub(2));
                    assert!(nearby.flatten().all(|&owner| owner == team), "{plan:?}");
                    owners[segment] = Some(team);
                    seen[segment] = end;
                    done[segment] = end;
                }
            }
        }
        assert_eq!(done, vec![plan.steps; segments]);
    }

    fn batches() -> impl Iterator<Item = (u32, u32, u32)> {
        let sizes = |steps| [1, 2, 3, 10, 17, 60, 131].map(|bands| (steps, bands));
        let batches = [1, 2, 7, 8, 9, 17, 50, 101].into_iter().flat_map(sizes);
        batches.flat_map(|(steps, bands)| [1, 2, 3, 6].map(|teams| (teams, steps, bands)))
    }

    fn shape(width: u32, height: u32) -> Shape {
        Shape::new([width, height])
    }

    #[test]
    fn any_plan_runs_each_band_and_step_once_after_what_it_needs_and_without_a_race() {
        for (teams, steps, bands) in batches() {
            for (members, length) in [(1, 1), (8, 1), (8, 2), (8, 7), (8, 40)] {
                check_bands(WavePlan::by_bands(teams, members, length, bands, steps));
            }
            for (members, length) in [(1, 1), (3, 2), (8, 1), (8, 7), (6, 400)] {
                check_segments(WavePlan::by_segments(teams, members, length, bands, steps));
            }
            check_segments(WavePlan::fused(shape(1, bands * TILE), steps, teams));
        }
    }

    #[test]
    fn the_chain_has_no_race_from_whichever_step_the_guess_leaves_it() {
        for (steps, bands) in [(1, 5), (1, 131), (2, 10), (6, 10), (6, 27), (6, 128), (17, 60)] {
            let chain = GuessPlan::new(shape(1, bands * TILE), steps).unwrap().chain;
            (1..=steps).for_each(|left| check_bands(chain.with_steps(left)));
        }
    }

    #[test]
    fn six_fused_steps_take_one_dispatch_and_fewer_rows_than_the_plain_chain() {
        for (width, height, wide, fused) in [
            (300, 300, (20, 640), (1, 320)),
            (4000, 2560, (90, 2880), (1, 2592)),
            (8192, 8192, (266, 8512), (1, 8224)),
        ] {
            let (shape, counts) =
                (shape(width, height), |cost: BatchCost| (cost.dispatches, cost.sequential_rows));
            assert_eq!(counts(WavePlan::wide(shape, 6).cost()), wide);
            assert_eq!(counts(WavePlan::fused(shape, 6, 1024 / shape.spans).cost()), fused);
        }
    }
}
