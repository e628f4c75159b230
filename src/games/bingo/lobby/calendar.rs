//! The daily puzzles of a month, with their stars, the streak and the par.

use std::time::Duration;

use egui::{Ui, vec2};
use jiff::civil::Date;

use super::map::{Map, Node};
use super::{LobbyAction, Route};
use crate::app::context::AppContext;
use crate::app::user_data::Progress;
use crate::games::bingo::daily::{self, Par};
use crate::games::bingo::results;
use crate::games::bingo::rules::{Stage, daily_puzzle};
use crate::games::bingo::view::text;
use crate::platform::clock::{self, Stopwatch};
use crate::platform::tasks::Task;
use crate::ui::StepDirection;
use crate::ui::i18n::tr;

/// A day's puzzle is made once the selection has stayed on it this long, so that passing over days costs nothing.
const DWELL: Duration = Duration::from_millis(250);

pub(super) struct Calendar {
    pub map: Map<LobbyAction>,
    today: Date,
    /// The first day of the month that is shown.
    month: Date,
    day: Day,
}

/// The day that is being looked at.
struct Day {
    date: Date,
    /// Since when, until its puzzle is asked for.
    selected: Option<Stopwatch>,
    making: Option<Task<Stage>>,
    puzzle: Option<(Stage, Par)>,
}

impl Day {
    fn new(date: Date) -> Self {
        Self { date, selected: Some(Stopwatch::start()), making: None, puzzle: None }
    }

    fn par(&self) -> Option<u32> {
        self.puzzle.as_ref()?.1.grains
    }

    fn update(&mut self, ui: &Ui, app: &mut AppContext) {
        let date = self.date;
        if self.selected.take_if(|since| since.elapsed() >= DWELL).is_some() {
            self.making = Some(Task::spawn("daily puzzle", move |_| daily_puzzle::daily_puzzle(date)));
        }
        if let Some(made) = Task::poll(&mut self.making) {
            let stage = made.inspect_err(|problem| app.report(problem)).ok();
            self.puzzle = stage.map(|stage| (stage.clone(), Par::of(stage)));
        }
        if let Some((_, par)) = &mut self.puzzle {
            par.update(ui, app);
        }
        if self.selected.is_some() || self.making.is_some() {
            ui.ctx().request_repaint_after_secs(0.05);
        }
    }
}

impl Calendar {
    /// Opens on the daily puzzle whose id is `selected`, or else on today.
    pub fn new(selected: &str, progress: &Progress) -> Self {
        let today = clock::today();
        let date = daily_puzzle::date_of(selected).map_or(today, |date| date.min(today));
        let month = date.first_of_month();
        let map = Map { selected: date.day() as usize - 1, ..page(month, today, progress) };
        Self { map, today, month, day: Day::new(date) }
    }

    pub fn turn_month(&mut self, way: StepDirection, progress: &Progress) {
        let beyond = match way {
            StepDirection::Back => self.month.yesterday(),
            StepDirection::Next => self.month.last_of_month().tomorrow(),
        };
        let from_the_end = self.map.nodes.len() - self.map.selected;
        self.month = beyond.map_or(self.month, Date::first_of_month);
        self.map = page(self.month, self.today, progress);
        self.map.selected = self.map.nodes.len() - from_the_end;
    }

    pub fn copy_todays_line(&self, ui: &Ui, app: &mut AppContext) {
        daily::copy_line(ui, self.today, self.day.par().filter(|_| self.day.date == self.today), app);
    }

    /// Follows the selection. Returns the selected day's puzzle, once it has been made.
    pub fn update(&mut self, ui: &Ui, app: &mut AppContext) -> Option<&Stage> {
        let node = &mut self.map.nodes[self.map.selected];
        let date = match node.choice {
            LobbyAction::Go(Route::Daily(date)) if node.is_open => date,
            LobbyAction::CopyDaily => self.today,
            _ => self.day.date,
        };
        if date != self.day.date {
            self.day = Day::new(date);
        }
        self.day.update(ui, app);
        if node.at.is_some() && node.is_open {
            node.about = about(date, self.today, self.day.par(), &app.user_data.progress);
        }
        self.day.puzzle.as_ref().map(|(stage, _)| stage)
    }
}

fn about(date: Date, today: Date, par: Option<u32>, progress: &Progress) -> String {
    let result = match progress.best(&daily_puzzle::id(date)) {
        Some((best, _)) => tr!("best-so-far", result = tr!("best-grains", grains = best.cost)),
        None if date == today => tr!("daily-today"),
        None => tr!("daily-past"),
    };
    let streak =
        tr!("daily-streaks", days = daily::streak(today, progress), most = daily::longest_streak(progress));
    format!("{result}\n{}\n{streak}", text::par(par))
}

/// A row for each week, from Monday.
fn page(month: Date, today: Date, progress: &Progress) -> Map<LobbyAction> {
    let across = |weekday: usize| (weekday as f32 + 0.5) / 7.0;
    let names = tr!("daily-weekdays");
    let signs =
        names.split(' ').enumerate().map(|(day, name)| (vec2(across(day) - 0.024, 0.04), name.to_owned()));
    let days =
        std::iter::successors(Some(month), |day| day.tomorrow().ok()).take(month.days_in_month() as usize);
    let node = |(place, date): (usize, Date)| Node {
        at: Some(vec2(across(place % 7), 0.145 + 0.152 * (place / 7) as f32)),
        badge: date.day().to_string(),
        stars: results::puzzle_stars(&daily_puzzle::id(date), progress),
        is_open: date <= today,
        ..Node::button(date.to_string(), tr!("daily-future"), LobbyAction::Go(Route::Daily(date)))
    };
    let mut nodes: Vec<_> =
        (month.weekday().to_monday_zero_offset() as usize..).zip(days).map(node).collect();
    let count = nodes.iter().map(|node| node.stars).sum::<u32>().to_string();
    let line = daily::line_to_copy(today, None, progress);
    nodes.extend([
        Node::button(tr!("earlier"), tr!("daily-past"), LobbyAction::TurnMonth(StepDirection::Back)),
        Node {
            is_open: month.last_of_month() < today,
            ..Node::button(tr!("later"), String::new(), LobbyAction::TurnMonth(StepDirection::Next))
        },
        Node {
            is_open: line.is_some(),
            ..Node::button(tr!("daily-copy-short"), tr!("daily-copy-about"), LobbyAction::CopyDaily)
        },
        Node::button(tr!("back"), String::new(), LobbyAction::Back),
    ]);
    let heading = tr!("daily-month", year = month.year().to_string(), month = month.month());
    Map { heading, count, nodes, signs: signs.collect(), selected: 0 }
}
