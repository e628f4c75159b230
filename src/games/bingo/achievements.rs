//! When the achievements of Sand Bingo and its puzzles are earned.

use super::build::rules::chapters;
use super::results::{count_cleared, duel_stars, puzzle_stars};
use super::rules::campaign::{TRAIL, TRIALS};
use super::rules::{Game, Mode, Outcome, puzzles};
use super::{daily, own_puzzles};
use crate::app::achievements::{Achievement, Standing, sandbox_standings};
use crate::app::context::AppContext;
use crate::app::user_data::Progress;

/// All that can be told from the stored results, whichever version of the game stored them.
pub(super) fn standings(progress: &Progress) -> Vec<Standing> {
    let cleared = |ids: &[&str]| count_cleared(ids.iter().copied(), progress);
    let with_three_stars = |ids: &[&str], stars: fn(&str, &Progress) -> u32| {
        ids.iter().filter(|id| stars(id, progress) == 3).count()
    };
    let pouring: Vec<_> = puzzles::ids().collect();
    let builds: Vec<_> = chapters::ids().collect();
    let whole_chapters = puzzles::CHAPTERS[1..]
        .iter()
        .filter(|chapter| chapter.puzzles.iter().all(|(id, _)| progress.best(id).is_some()));
    let chapters_begun = chapters::CHAPTERS
        .iter()
        .filter(|chapter| chapter.puzzles.iter().any(|(id, _)| progress.best(id).is_some()));
    let longest_run = progress.best("seven-days").map_or(0, |(best, _)| best.score.max(0) as usize);
    let mut standings = vec![
        Achievement::FirstWin.at(cleared(TRAIL), 1),
        Achievement::Halfway.at(cleared(TRAIL), TRAIL.len() / 2),
        Achievement::TrailsEnd.at(cleared(&TRAIL[TRAIL.len() - 1..]), 1),
        Achievement::StarryTrail.at(with_three_stars(TRAIL, duel_stars), TRAIL.len()),
        Achievement::Trial.at(cleared(TRIALS), 1),
        Achievement::LongWeek.at(longest_run, 1000),
        Achievement::Chapter.at(whole_chapters.count(), 1),
        Achievement::EveryPour.at(cleared(&pouring), pouring.len()),
        Achievement::Thrift.at(with_three_stars(&pouring, puzzle_stars), 15),
        Achievement::Daily.at(daily::solved_days(progress).len(), 1),
        Achievement::Streak.at(daily::longest_streak(progress), 7),
        Achievement::Builder.at(cleared(&builds), 3),
        Achievement::EveryIdea.at(chapters_begun.count(), chapters::CHAPTERS.len()),
        Achievement::EveryBuild.at(cleared(&builds), builds.len()),
        Achievement::Elegant.at(with_three_stars(&builds, puzzle_stars), 12),
        Achievement::Homemade.at(progress.cleared().filter(|id| own_puzzles::is_own(id)).count(), 1),
    ];
    standings.extend(sandbox_standings(progress));
    standings
}

/// Awards whatever the stored results have earned.
pub(super) fn review(app: &mut AppContext) {
    app.earn_completed(standings(&app.user_data.progress));
}

/// What has been done so far in `game`. A lesson or a board of one's own could be made to give any of it.
pub(super) fn feats_of(game: &Game) -> impl Iterator<Item = Achievement> + use<> {
    let id = &game.stage.id;
    let counts = matches!(game.stage.mode, Mode::Duel | Mode::SevenDays)
        && !id.is_empty()
        && !id.starts_with("lesson-");
    let feats = game.feats;
    [
        (Achievement::LongLine, feats.longest_line >= 8),
        (Achievement::Crossing, feats.most_lines_at_once >= 2),
        (Achievement::Avalanche, feats.deepest_scoring >= 3),
        (Achievement::Comeback, feats.lowest_score <= -100 && game.outcome() == Some(Outcome::Victory)),
    ]
    .into_iter()
    .filter_map(move |(achievement, is_done)| (counts && is_done).then_some(achievement))
}
