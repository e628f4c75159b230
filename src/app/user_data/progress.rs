//! Cleared stages and best results. They only ever get better, so any two copies merge without loss.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::store::{self, text};

const FORMAT: &str = "sand-bingo-progress";
const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 8 << 20;
/// A file that cannot be read is left alone, and the next of these takes its place.
const MAX_FILES: u32 = 20;

/// A stage's best score and its fewest rounds, which may come from different games.
/// For a puzzle they are its most stars and its fewest grains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Best {
    pub score: i64,
    pub rounds: u32,
}

/// Best results by stage id. A stage that has a result is cleared.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    unassisted: BTreeMap<String, Best>,
    assisted: BTreeMap<String, Best>,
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
        *best = Best { score: best.score.max(result.score), rounds: best.rounds.min(result.rounds) };
    }

    fn absorb(&mut self, other: &Self) {
        for (results, assisted) in [(&other.unassisted, false), (&other.assisted, true)] {
            results.iter().for_each(|(stage, &best)| self.record(stage, best, assisted));
        }
    }

    /// Merges all the results in `folder`. Also returns the first file that is safe to replace.
    pub(super) fn read(folder: &Path, problems: &mut Vec<Error>) -> (Self, Option<PathBuf>) {
        let (mut all, mut writable) = (Self::default(), None);
        for number in 1..=MAX_FILES {
            let path = folder.join(if number == 1 {
                "progress.json".to_owned()
            } else {
                format!("progress-{number}.json")
            });
            let parse = |bytes: Vec<u8>| {
                text::versioned_json(
                    &text::decode(&bytes),
                    (FORMAT, VERSION),
                    "it is not a whole file of results",
                )
                .map_err(|cause| text::cannot_read(&path, cause))
            };
            match path.exists().then(|| text::read_bytes(&path, MAX_FILE_BYTES).and_then(parse)).transpose() {
                Ok(found) => {
                    all.absorb(&found.unwrap_or_default());
                    writable.get_or_insert(path);
                }
                Err(cause) => problems
                    .push(Error::new(format!("{cause}. It is kept as it is, and new results go beside it."))),
            }
        }
        (all, writable)
    }

    pub(super) fn merge_into(&mut self, folder: &Path) -> Result<()> {
        let (stored, path) = Self::read(folder, &mut Vec::new());
        self.absorb(&stored);
        let path = path.ok_or_else(|| {
            Error::new(format!("cannot save results: move the damaged files out of {}", folder.display()))
        })?;
        store::write_json(&path, &Stored { format: FORMAT, version: VERSION, progress: self })
    }
}
