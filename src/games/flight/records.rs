//! Best scores.

use crate::app::user_data::Progress;

pub(super) const RECORD: &str = "flight";

pub(super) fn best_score(progress: &Progress) -> Option<i64> {
    progress.best(RECORD).map(|(best, _)| best.score)
}
