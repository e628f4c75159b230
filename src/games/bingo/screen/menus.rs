//! The pause menu and the result of a game, and where their choices lead.

use super::{BingoScreen, RESULT_DELAY_TICKS};
use crate::app::context::AppContext;
use crate::app::menus::{PauseMenu, Paused};
use crate::app::screen::{Frame, Transition};
use crate::base::error::Result;
use crate::games::bingo::rules::{Outcome, Replay, campaign, puzzles};
use crate::games::bingo::view::Layout;
use crate::games::bingo::view::menus::{self, MenuAction};
use crate::games::bingo::{LobbyPage, RULES, Route, daily};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::{self, Menu, Row};

impl BingoScreen {
    pub(super) fn back_label(&self) -> String {
        match LobbyPage::of(&self.game().stage) {
            _ if self.to_editor.is_some() => tr!("editor-back"),
            LobbyPage::Campaign | LobbyPage::Pouring => tr!("back-to-map"),
            LobbyPage::Daily => tr!("back-to-calendar"),
            LobbyPage::Versus => tr!("versus-change"),
            _ => tr!("choose-another"),
        }
    }

    /// The id of the message that says what becomes of the game if the player leaves.
    fn leaving_message(&self) -> &'static str {
        match self.lesson {
            Some(_) => "leave-lesson-about",
            None if self.is_puzzle() => "leave-puzzle-about",
            None => "leave-about",
        }
    }

    fn pause_rows(&self, app: &AppContext) -> Vec<Row<MenuAction>> {
        let restart = Row::new(tr!("restart"), MenuAction::Again);
        // A puzzle or a lesson is short, and is meant to be tried again.
        let is_short = self.is_puzzle() || self.lesson.is_some();
        let ghost = if app.user_data.settings.ghost { tr!("on") } else { tr!("off") };
        let rows = [
            Some(if is_short { restart } else { restart.about(tr!("restart-about")).asks_first() }),
            self.lesson.is_none().then(|| {
                Row::stepper(tr!("ghost"), ghost, MenuAction::ToggleGhost).about(tr!("ghost-about"))
            }),
            Some(Row::new(self.back_label(), MenuAction::Back).about(tr!(self.leaving_message()))),
        ];
        rows.into_iter().flatten().collect()
    }

    pub(super) fn show_menu(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Option<MenuAction> {
        let ui = frame.ui;
        let room = layout.dialog;
        if let Some(rows) = self.pause_menu.is_some().then(|| self.pause_rows(frame.app)) {
            return Some(match self.pause_menu.as_mut()?.show(frame, room, rows)? {
                Paused::Resume => MenuAction::Resume,
                Paused::Title => MenuAction::Title,
                Paused::Own(choice) => choice,
            });
        }
        if self.is_over() {
            let ticks = self.ticks_over.checked_sub(RESULT_DELAY_TICKS)?;
            let result = match self.lesson.zip(self.is_passed()) {
                Some((lesson, is_passed)) => menus::lesson_result(lesson, is_passed),
                None => self.result(frame.app),
            };
            return result.show(ui, layout, &mut self.menu, ticks);
        }
        let pauses = ui::button(ui, layout.pause_button, &tr!("pause"))
            || frame.asks_for(Action::Pause)
            || ui::lost_focus(ui);
        pauses.then_some(MenuAction::Pause)
    }

    pub(super) fn follow(&mut self, choice: MenuAction, frame: &mut Frame<'_>) -> Result<Transition> {
        let app = &mut *frame.app;
        let stage = self.game().stage.clone();
        if self.is_puzzle() && matches!(choice, MenuAction::Title | MenuAction::Back) {
            self.give_up(app);
        }
        let route = match choice {
            MenuAction::Title => return Ok(Transition::Title),
            MenuAction::ToggleGhost => {
                app.user_data.settings.ghost ^= true;
                app.save();
                return Ok(Transition::Stay);
            }
            MenuAction::CopyResult => {
                if let Some(daily) = &self.daily {
                    daily::copy_line(frame.ui, daily.date, daily.par.grains, app);
                }
                return Ok(Transition::Stay);
            }
            MenuAction::Again if self.is_puzzle() => {
                self.undo()?;
                return self.follow(MenuAction::Resume, frame);
            }
            MenuAction::Pause | MenuAction::Resume => {
                let leaving = self.leaving_message();
                let shared = (self.is_puzzle() || stage.id.is_empty() && self.series.is_none())
                    .then(|| stage.shared());
                self.pause_menu = matches!(choice, MenuAction::Pause)
                    .then(|| PauseMenu::new(RULES, leaving).sharing(shared));
                self.menu = Menu::default();
                self.desk.table.tick_fraction = 1.0;
                self.desk.controls.release();
                return Ok(Transition::Stay);
            }
            MenuAction::Again => {
                self.give_up(app);
                match (self.lesson, self.to_editor.clone()) {
                    (Some(lesson), _) => Route::Lesson(lesson),
                    (None, Some(back)) => Route::Try(stage, Box::new(back)),
                    (None, None) => self.series.map_or(Route::Play(stage, self.seed), Route::Versus),
                }
            }
            MenuAction::Back => {
                let back = self.to_editor.clone().or(self.series.map(Route::VersusMenu));
                back.unwrap_or_else(|| Route::Lobby(LobbyPage::of(&stage), stage.id))
            }
            MenuAction::Lesson(lesson) => Route::Lesson(lesson),
            MenuAction::Stage(id) => {
                Route::Play(puzzles::named(id).unwrap_or_else(|| campaign::named(id))?, None)
            }
            MenuAction::Review => Route::Review(Box::new(Replay::of(self.game()))),
        };
        let goes_on = matches!(choice, MenuAction::Back | MenuAction::Stage(_)) && self.to_editor.is_none();
        let has_won = self.game().outcome() == Some(Outcome::Victory) && self.series.is_none();
        Ok(if goes_on && has_won { Route::Story(Box::new(route)) } else { route }.open())
    }
}
