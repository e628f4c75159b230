//! Best scores. A run that starts at a later wave has a best of its own, since it cannot be compared.

use crate::app::user_data::Progress;

/// The id of the best score for runs that start at the wave with this index.
pub(super) fn record_id(first_wave: usize) -> String {
    if first_wave == 0 { "flight".to_owned() } else { format!("flight-from-{}", first_wave + 1) }
}

pub(super) fn best_score(progress: &Progress, first_wave: usize) -> Option<i64> {
    progress.best(&record_id(first_wave)).map(|(best, _)| best.score)
}
