//! `tuning.json`: what came of each candidate on each adapter. It can always be made again, so trouble
//! with it is only logged.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Fastest;
use crate::base::store::text;
use crate::gpu::tuning::{self, StepKernel, Tuning, Tunings};
use crate::platform::clock::{self, Stopwatch};
use crate::platform::storage::{Lock, Storage};

pub(super) const NAME: &str = "tuning.json";
pub(super) const MAX_FILE_BYTES: u64 = 64 << 10;
const FORMAT: (&str, u32) = ("sand-bingo-tuning", 2);
pub(super) const MAX_ADAPTERS: usize = 32;
/// Longer than another copy of the program should take over its timing.
const LOCK_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cache {
    format: String,
    version: u32,
    /// Another version has other kernels, so it times them again.
    program_version: String,
    pub adapters: BTreeMap<String, Findings>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Findings {
    /// Version 1 has none, so its adapters are timed again.
    #[serde(default)]
    trials: Vec<Trial>,
    pub faster_than_cpu: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Trial {
    kernel: StepKernel,
    storage: tuning::Storage,
    outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    /// It was begun so many times.
    Unfinished {
        attempts: u32,
    },
    /// The driver rejected it, or its sand was wrong.
    Refused,
    Exact(Times),
}

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Times {
    /// For each class of heights.
    pub frame: [f64; Tunings::CLASSES],
    pub long_batch: f64,
}

impl Outcome {
    pub fn is_finished(self) -> bool {
        !matches!(self, Self::Unfinished { .. })
    }
}

impl Trial {
    fn is_of(&self, tuning: Tuning) -> bool {
        self.kernel == tuning.kernel && self.storage == tuning.storage
    }
}

impl Findings {
    pub fn outcome(&self, tuning: Tuning) -> Option<Outcome> {
        self.trials.iter().find(|trial| trial.is_of(tuning)).map(|trial| trial.outcome)
    }

    pub fn record(&mut self, tuning: Tuning, outcome: Outcome) {
        self.trials.retain(|trial| !trial.is_of(tuning));
        self.trials.push(Trial { kernel: tuning.kernel, storage: tuning.storage, outcome });
    }

    /// For each class of heights, the exact candidate with the quickest frame. They share the storage of
    /// the one that is best over all, so that one engine can load fields of any size.
    pub fn fastest(&self, candidates: &[Tuning]) -> Option<Fastest> {
        let frames = |&tuning: &Tuning| match self.outcome(tuning)? {
            Outcome::Exact(times) => Some((tuning, times.frame)),
            _ => None,
        };
        let mut exact: Vec<_> = candidates.iter().filter_map(frames).collect();
        exact.sort_by(|a, b| a.1.iter().product::<f64>().total_cmp(&b.1.iter().product()));
        let best = exact.first()?.0;
        exact.retain(|(tuning, _)| tuning.storage == best.storage);
        let quickest = |class: usize| {
            exact.iter().min_by(|a, b| a.1[class].total_cmp(&b.1[class])).map_or(best, |&(tuning, _)| tuning)
        };
        Some(Fastest {
            tunings: Tunings(std::array::from_fn(quickest)),
            faster_than_cpu: self.faster_than_cpu,
        })
    }
}

impl Cache {
    fn with_adapters(adapters: BTreeMap<String, Findings>) -> Self {
        let program_version = env!("CARGO_PKG_VERSION").to_owned();
        Self { format: FORMAT.0.to_owned(), version: FORMAT.1, program_version, adapters }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        text::versioned_json(&text::decode(bytes), FORMAT, "it is not a tuning cache")
    }

    pub fn read(storage: &dyn Storage) -> Self {
        let parse = |bytes: Vec<u8>| Self::parse(&bytes).map_err(|cause| storage.cannot_read(NAME, &cause));
        let read = storage.read(NAME, MAX_FILE_BYTES).and_then(|bytes| bytes.map(parse).transpose());
        let cache = read.inspect_err(|cause| log::warn!("{cause}")).ok().flatten();
        let current = cache.filter(|cache| cache.program_version == env!("CARGO_PKG_VERSION"));
        Self::with_adapters(current.map(|cache| cache.adapters).unwrap_or_default())
    }

    /// Waits until no other copy of the program is timing.
    pub fn lock(storage: &dyn Storage) -> Option<Lock> {
        let began = Stopwatch::start();
        loop {
            let lock = storage.try_lock(NAME).inspect_err(|cause| log::warn!("{cause}")).ok()?;
            if lock.is_some() || began.elapsed() > LOCK_TIMEOUT {
                return lock;
            }
            clock::sleep(Duration::from_millis(20));
        }
    }

    pub fn findings(&self, adapter: &str) -> Findings {
        self.adapters.get(adapter).cloned().unwrap_or_default()
    }

    pub fn store(&mut self, storage: &dyn Storage, adapter: &str, findings: &Findings) {
        self.adapters.remove(adapter);
        if self.adapters.len() >= MAX_ADAPTERS {
            self.adapters.clear();
        }
        self.adapters.insert(adapter.to_owned(), findings.clone());
        let json = serde_json::to_vec_pretty(self).unwrap_or_default();
        if let Err(cause) = storage.write(NAME, &json) {
            log::warn!("{cause}");
        }
    }
}
