//! Best results, achievements and discoveries. They only ever get better, so any two copies merge without loss.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::store::text;
use crate::platform::storage::Storage;

const FILE: &str = "progress.json";
const FORMAT: &str = "sand-bingo-progress";
/// Version 1 has only `unassisted` and `assisted`.
const VERSION: u32 = 2;
const MAX_FILE_BYTES: u64 = 8 << 20;
/// A file that cannot be read is left alone, and the next of these takes its place.
const MAX_FILES: u32 = 20;

/// The highest score and the lowest cost of a stage, which may come from different games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Best {
    pub score: i64,
    /// Rounds in a duel, grains in a puzzle, and time in Sisyphus.
    #[serde(rename = "rounds")]
    pub cost: u32,
}

/// Best results by stage id. A stage that has a result is cleared.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    unassisted: BTreeMap<String, Best>,
    assisted: BTreeMap<String, Best>,
    /// The most stars that each duel has earned, so that retuning a stage takes none away.
    #[serde(default)]
    stars: BTreeMap<String, u32>,
    /// The daily puzzles that were first solved after their day.
    #[serde(default)]
    pub solved_late: BTreeSet<String>,
    #[serde(default)]
    pub achievements: BTreeSet<String>,
    /// The scenes of the story that have been read or skipped.
    #[serde(default)]
    pub scenes_seen: BTreeSet<String>,
    /// The reactions that have been seen in the sandbox.
    #[serde(default)]
    pub discoveries: BTreeSet<String>,
    /// Whether the player has saved a material of their own.
    #[serde(default)]
    pub has_saved_material: bool,
}

#[derive(Serialize)]
struct Stored<'a> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    progress: &'a Progress,
}

impl Progress {
    /// The best unassisted result, or else the best assisted one and `true`.
    pub fn best(&self, stage: &str) -> Option<(Best, bool)> {
        let assisted = self.assisted.get(stage).map(|&best| (best, true));
        self.unassisted.get(stage).map(|&best| (best, false)).or(assisted)
    }

    pub fn record(&mut self, stage: &str, result: Best, assisted: bool) {
        let results = if assisted { &mut self.assisted } else { &mut self.unassisted };
        let best = results.entry(stage.to_owned()).or_insert(result);
        *best = Best { score: best.score.max(result.score), cost: best.cost.min(result.cost) };
    }

    /// The ids of all stages that have a result. One may come twice.
    pub fn cleared(&self) -> impl Iterator<Item = &str> {
        self.unassisted.keys().chain(self.assisted.keys()).map(String::as_str)
    }

    /// `id` is that of a daily puzzle.
    pub fn is_solved_on_time(&self, id: &str) -> bool {
        self.best(id).is_some() && !self.solved_late.contains(id)
    }

    pub fn stars(&self, stage: &str) -> Option<u32> {
        self.stars.get(stage).map(|&stars| stars.min(3))
    }

    pub fn record_stars(&mut self, stage: &str, stars: u32) {
        let most = self.stars.entry(stage.to_owned()).or_default();
        *most = stars.max(*most);
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        other.stars.iter().for_each(|(stage, &stars)| self.record_stars(stage, stars));
        let late = self.solved_late.union(&other.solved_late);
        self.solved_late =
            late.filter(|id| !self.is_solved_on_time(id) && !other.is_solved_on_time(id)).cloned().collect();
        self.achievements.extend(other.achievements.iter().cloned());
        self.scenes_seen.extend(other.scenes_seen.iter().cloned());
        self.discoveries.extend(other.discoveries.iter().cloned());
        self.has_saved_material |= other.has_saved_material;
        for (results, assisted) in [(&other.unassisted, false), (&other.assisted, true)] {
            results.iter().for_each(|(stage, &best)| self.record(stage, best, assisted));
        }
    }

    /// Merges all the stored results. Also returns the first name that is safe to replace.
    pub(super) fn read(storage: &dyn Storage, problems: &mut Vec<Error>) -> (Self, Option<String>) {
        let mut all = Self::default();
        let mut writable = None;
        for number in 1..=MAX_FILES {
            let name = if number == 1 { FILE.to_owned() } else { format!("progress-{number}.json") };
            let parse = |bytes: Vec<u8>| {
                text::versioned_json(
                    &text::decode(&bytes),
                    (FORMAT, VERSION),
                    "it is not a whole file of results",
                )
                .map_err(|cause| storage.cannot_read(&name, &cause))
            };
            match storage.read(&name, MAX_FILE_BYTES).and_then(|found| found.map(parse).transpose()) {
                Ok(found) => {
                    all.absorb(&found.unwrap_or_default());
                    writable.get_or_insert(name);
                }
                Err(cause) => problems
                    .push(Error::new(format!("{cause}. It is kept as it is, and new results go beside it."))),
            }
        }
        (all, writable)
    }

    pub(super) fn merge_into(&mut self, storage: &dyn Storage) -> Result<()> {
        let _lock = storage.wait_for_lock(FILE)?;
        let (stored, name) = Self::read(storage, &mut Vec::new());
        self.absorb(&stored);
        let name = name.ok_or_else(|| {
            Error::new(format!("cannot save results: move the damaged files out of {}", storage.describe("")))
        })?;
        storage.write(&name, &self.to_json())
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let stored = Stored { format: FORMAT, version: VERSION, progress: self };
        let json = serde_json::to_string_pretty(&stored).expect("every key is a string");
        (json + "\n").into_bytes()
    }
}

#[test]
fn a_day_stays_on_time_if_either_copy_solved_it_on_time() {
    let solved = |late: [&str; 2]| {
        let mut progress = Progress { solved_late: late.map(String::from).into(), ..Progress::default() };
        for id in ["a", "b", "c"] {
            progress.record(id, Best { score: 1, cost: 1 }, false);
        }
        progress
    };
    let mut merged = Progress::default();
    merged.absorb(&solved(["a", "b"]));
    merged.absorb(&solved(["b", "c"]));
    assert_eq!(["a", "b", "c"].map(|id| merged.is_solved_on_time(id)), [true, false, true]);
}
