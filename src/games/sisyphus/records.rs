//! Best times.

use crate::app::user_data::Progress;
use crate::base::clock::TICKS_PER_SECOND;

/// The id of the best time for all three stages in a row.
pub(super) const FULL_CLIMB: &str = "sisyphus";

/// Formats a time as minutes, seconds and tenths.
pub(super) fn time_text(ticks: u32) -> String {
    let tenths = ticks / (TICKS_PER_SECOND / 10);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// The id of a stage's best time, and of the message with its name.
pub(super) fn stage_id(stage: usize) -> String {
    format!("sisyphus-{}", stage + 1)
}

/// A best time in ticks. Times are stored as a result's `rounds`, for which lower is better.
pub(super) fn best_time(progress: &Progress, record: &str) -> Option<u32> {
    progress.best(record).map(|(best, _)| best.cost)
}
