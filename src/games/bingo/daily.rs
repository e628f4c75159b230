//! The daily puzzle's streak, its par, and the line that a player passes on.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::results;
use super::rules::{Stage, daily_puzzle};
use super::view::text;
use crate::app::context::AppContext;
use crate::app::user_data::Progress;
use crate::platform::tasks::Task;
use crate::ui::i18n::tr;

pub(super) fn solved_days(progress: &Progress) -> BTreeSet<Date> {
    progress.cleared().filter_map(daily_puzzle::date_of).collect()
}

/// Call it before a solved puzzle's result is recorded. `begun` is the day on which the player opened it.
pub(super) fn note_if_late(date: Date, begun: Date, progress: &mut Progress) {
    let id = daily_puzzle::id(date);
    if begun != date && progress.best(&id).is_none() {
        progress.solved_late.insert(id);
    }
}

fn is_solved_on_time(date: Date, progress: &Progress) -> bool {
    progress.is_solved_on_time(&daily_puzzle::id(date))
}

fn streak_ending_on(last: Date, progress: &Progress) -> usize {
    let days = std::iter::successors(Some(last), |day| day.yesterday().ok());
    days.take_while(|&day| is_solved_on_time(day, progress)).count()
}

/// The days in a row that were solved on their own day. Today cannot break it before it is over.
pub(super) fn streak(today: Date, progress: &Progress) -> usize {
    match streak_ending_on(today, progress) {
        0 => today.yesterday().map_or(0, |yesterday| streak_ending_on(yesterday, progress)),
        days => days,
    }
}

pub(super) fn longest_streak(progress: &Progress) -> usize {
    let ends_one = |day: &Date| !day.tomorrow().is_ok_and(|next| is_solved_on_time(next, progress));
    let ends = solved_days(progress).into_iter().filter(ends_one);
    ends.map(|day| streak_ending_on(day, progress)).max().unwrap_or(0)
}

/// The best result of a day, in one line that gives nothing of the puzzle away.
pub(super) fn line_to_copy(date: Date, par: Option<u32>, progress: &Progress) -> Option<String> {
    let id = daily_puzzle::id(date);
    let (best, is_assisted) = progress.best(&id)?;
    let stars = text::stars(results::puzzle_stars(&id, progress));
    let streak = streak_ending_on(date, progress);
    let parts = [
        Some(tr!("daily-line", date = date.to_string(), stars = stars, grains = best.cost)),
        par.map(|par| tr!("daily-line-par", par = par)),
        is_assisted.then(|| tr!("daily-line-hint")),
        (streak > 1).then(|| tr!("daily-line-streak", days = streak)),
    ];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

pub(super) fn copy_line(ui: &egui::Ui, date: Date, par: Option<u32>, app: &mut AppContext) {
    if let Some(line) = line_to_copy(date, par, &app.user_data.progress) {
        app.notices.push(tr!("daily-copied", line = line.as_str()));
        ui.ctx().copy_text(line);
    }
}

/// The par of a daily puzzle, which the solver works out beside the frames.
pub(super) struct Par {
    pub grains: Option<u32>,
    search: Option<Task<u32>>,
}

impl Par {
    pub fn of(stage: Stage) -> Self {
        let search = Task::spawn("par", move |token| daily_puzzle::par(&stage, &|| !token.is_cancelled()));
        Self { grains: None, search: Some(search) }
    }

    pub fn update(&mut self, ui: &egui::Ui, app: &mut AppContext) {
        if let Some(found) = Task::poll(&mut self.search) {
            self.grains = found.inspect_err(|problem| app.report(problem)).ok();
        }
        if self.search.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
    }
}
