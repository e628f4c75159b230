//! What a game adds to the player's results, and what is said of them.

use jiff::civil::Date;

use super::BingoScreen;
use crate::app::achievements::Achievement;
use crate::app::context::AppContext;
use crate::app::screen::Frame;
use crate::games::bingo::achievements;
use crate::games::bingo::daily::{self, Par};
use crate::games::bingo::results::{self, BestResult};
use crate::games::bingo::rules::tutorial::Lesson;
use crate::games::bingo::rules::{Stage, daily_puzzle};
use crate::games::bingo::view::menus::{self, MenuAction, ResultPanel};
use crate::games::bingo::view::text;
use crate::platform::clock;
use crate::ui::Row;
use crate::ui::i18n::tr;

pub(super) struct DailyTry {
    pub date: Date,
    pub par: Par,
    /// The day on which it was opened, so that midnight breaks no streak.
    begun: Date,
}

impl DailyTry {
    pub fn of(stage: Stage) -> Option<Self> {
        Some(Self { date: daily_puzzle::date_of(&stage.id)?, par: Par::of(stage), begun: clock::today() })
    }
}

impl BingoScreen {
    pub(super) fn record_result(&mut self, app: &mut AppContext) {
        let game = self.game_match.game();
        let progress = &mut app.user_data.progress;
        self.best = BestResult::on(&game.stage, progress);
        if let Some((series, outcome)) = self.series.as_mut().zip(game.outcome()) {
            series.finish_game(outcome);
        }
        if let Some(daily) = self.daily.as_ref().filter(|_| game.puzzle_stars().is_some()) {
            daily::note_if_late(daily.date, daily.begun, progress);
        }
        match self.lesson {
            None if results::record(game, progress) => {
                achievements::review(app);
                app.save();
            }
            Some(Lesson::Bait) if self.is_passed() == Some(true) => {
                results::record_tutorial(progress);
                app.save();
            }
            _ => {}
        }
    }

    /// Awards the achievements that the stored results cannot tell of.
    pub(super) fn award_feats(&mut self, frame: &mut Frame<'_>) {
        let game = self.game_match.game();
        if self.scripted_player.is_none() {
            frame.app.earn(achievements::feats_of(game));
        }
        let Some(DailyTry { par, .. }) = &mut self.daily else { return };
        par.update(frame.ui, frame.app);
        if game.puzzle_stars().is_some()
            && !game.assisted
            && par.grains.is_some_and(|par| game.grains_used <= par)
        {
            frame.app.earn([Achievement::OnPar]);
        }
    }

    /// What there is to play for besides the game's goal: the tally, the par, or the third star.
    pub(super) fn standing(&self) -> Option<String> {
        match (self.series, &self.daily) {
            (Some(series), _) => Some(text::tally(series.tally)),
            (_, Some(daily)) => Some(text::par(daily.par.grains)),
            _ => text::round_limit(self.game()),
        }
    }

    pub(super) fn result(&self, app: &AppContext) -> ResultPanel {
        let mut result = menus::result(self.game(), self.best, self.back_label());
        if let Some(series) = self.series {
            result.add_line(&text::tally(series.tally));
        }
        if let Some(daily) = self.daily.as_ref().filter(|_| self.game().puzzle_stars().is_some()) {
            let days = daily::streak(clock::today(), &app.user_data.progress);
            result.add_line(&format!(
                "{}. {}",
                text::par(daily.par.grains),
                tr!("daily-streak", days = days)
            ));
            result.rows.insert(0, Row::new(tr!("daily-copy"), MenuAction::CopyResult));
        }
        result
    }
}
