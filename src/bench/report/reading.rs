//! Opens a saved report of any version.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{FORMAT, Report, Side, Timing, VERSION};
use crate::base::error::Result;
use crate::base::store::text;
use crate::bench::statistics::median_interval;
use crate::platform::storage::files;

const MAX_FILE_BYTES: u64 = 16 << 20;

impl Report {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read(path, MAX_FILE_BYTES)?).map_err(|cause| text::cannot_read(path, cause))
    }

    pub(super) fn parse(bytes: &[u8]) -> std::result::Result<Self, String> {
        const NOT_A_REPORT: &str = "it is not a whole benchmark report; make one with `bench --out`";
        let mut report = text::versioned_json(&text::decode(bytes), (FORMAT, VERSION), NOT_A_REPORT)?;
        migrate(&mut report);
        let report = Self::deserialize(report).map_err(|cause| format!("the report is damaged: {cause}"))?;
        let is_sound = |timing: &Timing| {
            let summary = [timing.median_seconds, timing.pixel_steps_per_second];
            !timing.seconds.is_empty()
                && timing
                    .seconds
                    .iter()
                    .chain(&summary)
                    .all(|value| (f64::MIN_POSITIVE..1e30).contains(value))
        };
        let are_sound =
            report.sides().all(|Side { result, .. }| is_sound(&result.gpu) && is_sound(&result.scalar));
        match are_sound {
            true => Ok(report),
            false => Err("the report is damaged: a result has no runs, or an impossible time".to_owned()),
        }
    }
}

/// Gives a report of an older program the keys that were added later. Damage is left for the reader to name.
fn migrate(report: &mut Value) {
    fn add(object: &mut Value, key: &str, value: Value) {
        if let Some(object) = object.as_object_mut() {
            object.entry(key).or_insert(value);
        }
    }
    add(report, "edited_shaders", json!([]));
    if let Some(frame) = report.get_mut("frame") {
        for (key, value) in [("game", json!("bingo")), ("seconds", json!([])), ("passes", json!([]))] {
            add(frame, key, value);
        }
    }
    for result in report.get_mut("results").and_then(Value::as_array_mut).into_iter().flatten() {
        for engine in ["gpu", "scalar"] {
            let Some(timing) = result.get_mut(engine) else { continue };
            let seconds =
                Vec::<f64>::deserialize(&timing["seconds"]).ok().filter(|seconds| !seconds.is_empty());
            add(timing, "interval", json!(median_interval(&seconds.unwrap_or(vec![0.0]))));
        }
        add(result, "skipped_steps", json!(0));
        if let Some(built_in) = built_in_side(result) {
            add(&mut result["race"], "built_in_result", built_in);
        }
    }
}

/// A race of version 1 kept only the built-in kernel's runs. Its other figures follow from the edited one's.
fn built_in_side(edited: &Value) -> Option<Value> {
    let timing = edited.get("race")?.get("built_in")?;
    let speedup = edited["gpu"]["median_seconds"].as_f64()? / timing["median_seconds"].as_f64()?;
    let mut side = edited.as_object()?.clone();
    side.retain(|key, _| !["race", "control", "passes"].contains(&key.as_str()));
    side.extend([("gpu".to_owned(), timing.clone()), ("pass_seconds".to_owned(), json!({}))]);
    for key in ["ratio", "bytes_per_second", "copy_share"] {
        side.insert(key.to_owned(), json!(edited[key].as_f64()? * speedup));
    }
    Some(side.into())
}
