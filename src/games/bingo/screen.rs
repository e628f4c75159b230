//! A game being played: its input, its saves and its menus.

use std::path::PathBuf;

use super::autosave::Autosave;
use super::controls::Controls;
use super::foresight::Foresight;
use super::rules::tutorial::Lesson;
use super::rules::{
    Aim, Game, Input, Mode, Phase, Playback, Players, RandomPlayer, Replay, Spot, Stage, campaign, puzzles,
};
use super::table::Table;
use super::view::menus::{self, Choice};
use super::view::{Button, Layout, Presenter, hud, markers, previews};
use super::{LobbyPage, Route};
use crate::app::context::AppContext;
use crate::app::menus::{PauseMenu, Paused};
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::app::user_data::Best;
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::base::store::text::cannot_read;
use crate::render::{Graphics, RenderScene};
use crate::sand::Engine;
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::{self, Menu, Row};

/// The last board is left in view for a moment before the result covers it.
const RESULT_DELAY_TICKS: u32 = 90;

pub(crate) struct BingoScreen {
    pub table: Table,
    /// A player that replaces the person, for pictures and benchmarks.
    pub scripted_player: Option<RandomPlayer>,
    presenter: Presenter,
    controls: Controls,
    foresight: Foresight,
    /// The seed for this game and for restarts, if it is fixed.
    seed: Option<u32>,
    lesson: Option<Lesson>,
    /// The way back, if the stage came from the editor.
    to_editor: Option<Route>,
    autosave: Autosave,
    /// The turn and the end of the game as last saved.
    saved: (usize, bool),
    /// The best result before this game's.
    best: Option<(Best, bool)>,
    dialog: Option<PauseMenu>,
    menu: Menu,
    ticks_over: u32,
}

/// The person at the controls, and a bot that goes by statistics.
struct Person<'a> {
    controls: &'a mut Controls,
    lesson: Option<Lesson>,
}

impl Players for Person<'_> {
    fn next(&mut self, game: &mut Game, _: &mut dyn Engine) -> Result<Option<Input>> {
        if self.lesson.is_some_and(|lesson| lesson.is_passed(game).is_some()) {
            return Ok(None);
        }
        if game.awaits_drop() && game.stage.bot.aim == Aim::Statistics {
            game.plan(game.statistical_drop());
        }
        Ok(Some(self.controls.tick(game)))
    }
}

impl BingoScreen {
    pub fn new(graphics: &Graphics, stage: Stage, seed: Option<u32>) -> Result<Self> {
        let table = Table::new(graphics, stage, seed_or_new(seed))?;
        Ok(Self {
            saved: (table.game.turns, false),
            table,
            scripted_player: None,
            presenter: Presenter::new(graphics),
            controls: Controls::default(),
            foresight: Foresight::new(&graphics.gpu),
            seed,
            lesson: None,
            to_editor: None,
            autosave: Autosave::new(None),
            best: None,
            dialog: None,
            menu: Menu::default(),
            ticks_over: 0,
        })
    }

    pub(super) fn for_lesson(graphics: &Graphics, lesson: Lesson) -> Result<Self> {
        Ok(Self { lesson: Some(lesson), ..Self::new(graphics, lesson.stage(), Some(1))? })
    }

    pub(super) fn for_editor(graphics: &Graphics, stage: Stage, back: Route) -> Result<Self> {
        Ok(Self { to_editor: Some(back), ..Self::new(graphics, stage, None)? })
    }

    /// Goes on from the end of `replay`, which was saved at `path` if it was saved at all.
    pub(super) fn resume(graphics: &Graphics, path: Option<PathBuf>, replay: Replay) -> Result<Self> {
        let mut screen = Self {
            seed: replay.fixed_seed(),
            autosave: Autosave::new(path.clone()),
            ..Self::new(graphics, replay.stage.clone(), Some(replay.seed))?
        };
        screen.table.game.assisted = replay.assisted;
        screen.table.fast_forward(&mut Playback(&replay.moves), |_| false)?;
        path.iter().try_for_each(|path| {
            replay.check(&screen.table.game).map_err(|cause| cannot_read(path, cause))
        })?;
        Ok(screen)
    }

    /// Whether the lesson was passed, once that is known.
    fn is_passed(&self) -> Option<bool> {
        self.lesson?.is_passed(&self.table.game)
    }

    fn is_over(&self) -> bool {
        self.is_passed().is_some() || self.table.game.outcome().is_some()
    }

    fn is_puzzle(&self) -> bool {
        self.table.game.stage.mode == Mode::Puzzle
    }

    /// A puzzle's hint: the solution that its file holds.
    fn solution(&self) -> &[Spot] {
        self.table.game.stage.puzzle.as_ref().map_or(&[], |puzzle| &puzzle.solution)
    }

    fn can_hint(&self) -> bool {
        let game = &self.table.game;
        match game.stage.mode {
            Mode::Puzzle => !game.assisted && !self.solution().is_empty(),
            Mode::Versus => false,
            _ => {
                game.phase == Phase::Aiming && self.lesson.is_none() && self.foresight.hint_state().is_none()
            }
        }
    }

    /// Lessons always have the ghost, since they teach it.
    fn shows_ghost(&self, app: &AppContext) -> bool {
        (app.user_data.settings.ghost || self.lesson.is_some()) && self.controls.has_aimed && !self.is_over()
    }

    fn play(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Result<()> {
        let settings = &frame.app.user_data.settings;
        let is_pressed =
            frame.ui.input(|input| self.controls.read(&input.events, &settings.keys, layout.board));
        self.controls.stick = frame.pad.stick;
        if is_pressed || frame.asks_for(Action::Skip) {
            self.table.skip();
        }
        let speed = layout.animation_speed(settings);
        self.table.animator.is_brisk = self.scripted_player.is_none() && settings.animation_speed() >= 1.0;
        match &mut self.scripted_player {
            Some(player) => self.table.advance(frame.ticks, speed, player)?,
            None => {
                self.table.advance(
                    frame.ticks,
                    speed,
                    &mut Person { controls: &mut self.controls, lesson: self.lesson },
                )?;
                // A frame with no tick must still follow the mouse.
                self.table.pointer = self.controls.input(self.table.pointer.pouring);
            }
        }
        self.table.tick_fraction = frame.tick_fraction();
        let shows_ghost = self.shows_ghost(frame.app);
        self.foresight.update(&mut self.table, shows_ghost, frame.app)?;
        self.table.make_sound(&mut frame.app.sound);
        if self.is_over() {
            self.ticks_over = self.ticks_over.saturating_add(frame.ticks);
        }
        let now = (self.table.game.turns, self.is_over());
        if std::mem::replace(&mut self.saved, now) != now {
            self.best = frame.app.user_data.progress.best(&self.table.game.stage.id);
            self.save(false, frame.app);
        }
        if self.ticks_over < RESULT_DELAY_TICKS + menus::FADE_TICKS {
            frame.app.pass_time(frame.seconds);
        }
        let is_settled = !self.is_over() || self.ticks_over >= RESULT_DELAY_TICKS + menus::ANIMATION_TICKS;
        let is_still =
            self.table.is_at_rest() || (self.is_passed().is_some() && self.table.animator.is_at_rest());
        self.presenter.ask_for_frames(
            frame,
            is_still && is_settled && self.controls.is_idle() && !self.foresight.is_busy(),
        );
        Ok(())
    }

    fn save(&mut self, is_given_up: bool, app: &mut AppContext) {
        if self.lesson.is_none() {
            self.autosave.save(&self.table.game, is_given_up, app);
        } else if self.lesson == Some(Lesson::Bait) && self.is_passed() == Some(true) {
            app.user_data.progress.record("tutorial", Best { score: 0, rounds: 0 }, false);
            app.save();
        }
    }

    /// Takes back a round, or starts a puzzle again at once.
    fn undo(&mut self) {
        if self.is_puzzle() {
            self.table.rewind(1);
            // A new try puts the hint away, and can earn three stars.
            self.table.game.assisted = false;
        } else {
            self.table.undo()
        }
        self.foresight.clear();
        self.controls.release();
        (self.saved, self.ticks_over) = ((0, false), 0);
    }

    /// Paints the game, and carries out what its buttons and their keys ask for.
    fn show(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Result<()> {
        let is_live = self.dialog.is_none() && !self.is_over();
        let has_begun = !self.table.game.moves.is_empty() || self.table.game.assisted;
        let (undo, can_undo) = match self.is_puzzle() {
            true => (tr!("retry"), self.dialog.is_none() && has_begun),
            false => (tr!("undo"), is_live && self.lesson.is_none() && self.table.turn_to_undo().is_some()),
        };
        let buttons = [
            Button { label: tr!("hint"), is_enabled: is_live && self.can_hint() },
            Button { label: undo, is_enabled: can_undo },
            Button {
                label: if layout.is_flat { tr!("table-view") } else { tr!("flat") },
                is_enabled: is_live && layout.is_wide,
            },
        ];
        let clicked = self.presenter.show(frame, &mut self.table, layout, &buttons);
        if is_live {
            self.paint_help(frame, layout);
        }
        let [hint, undo, view] =
            [(0, Action::Hint), (1, Action::Undo), (2, Action::View)].map(|(index, action)| {
                buttons[index].is_enabled && (clicked == Some(index) || frame.asks_for(action))
            });
        if undo {
            self.undo();
        } else if hint && self.is_puzzle() {
            self.table.game.assisted = true;
        } else if hint {
            self.foresight.ask_for_hint(&mut self.table)?;
        }
        if view {
            frame.app.user_data.settings.flat_view ^= true;
            frame.app.save();
        }
        if hint || undo || view {
            frame.ui.ctx().request_repaint();
        }
        Ok(())
    }

    /// Paints the ghost, a hint, and the words that say what to do.
    fn paint_help(&self, frame: &Frame<'_>, layout: &Layout) {
        let (painter, board, game) = (frame.ui.painter(), layout.board, &self.table.game);
        if self.shows_ghost(frame.app) && game.can_pour() {
            previews::open_lines(painter, board, &game.board);
        }
        self.foresight.ghost.iter().for_each(|ghost| previews::ghost(painter, board, game, ghost));
        self.foresight.hint.iter().for_each(|advice| previews::advice(painter, board, advice));
        if let Some(puzzle) = game.stage.puzzle.as_ref().filter(|_| game.assisted) {
            previews::spots(painter, board, &puzzle.hint_after(game.grains_poured()));
        }
        markers::tip(painter, board, game);
        self.lesson.into_iter().for_each(|lesson| markers::lesson(painter, board, lesson, game));
        hud::paint_hint(
            painter,
            layout,
            game,
            &frame.app.user_data.settings.keys,
            self.foresight.hint_state(),
        );
    }

    fn back_label(&self) -> String {
        if self.to_editor.is_some() { tr!("editor-back") } else { tr!("choose-another") }
    }

    fn pause_rows(&self, app: &AppContext) -> Vec<Row<Choice>> {
        let restart = Row::new(tr!("restart"), Choice::Again);
        // A puzzle or a lesson is short, and is meant to be tried again.
        let is_short = self.is_puzzle() || self.lesson.is_some();
        let ghost = if app.user_data.settings.ghost { tr!("on") } else { tr!("off") };
        let rows = [
            Some(if is_short { restart } else { restart.about(tr!("restart-about")).asks_first() }),
            self.lesson
                .is_none()
                .then(|| Row::stepper(tr!("ghost"), ghost, Choice::ToggleGhost).about(tr!("ghost-about"))),
            (self.is_puzzle() || self.to_editor.is_some()).then(|| Row::new(self.back_label(), Choice::Back)),
        ];
        rows.into_iter().flatten().collect()
    }

    fn show_menu(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Option<Choice> {
        let (ui, room) = (frame.ui, layout.dialog);
        if let Some(rows) = self.dialog.is_some().then(|| self.pause_rows(frame.app)) {
            return Some(match self.dialog.as_mut()?.show(frame, room, rows)? {
                Paused::Resume => Choice::Resume,
                Paused::Title => Choice::Title,
                Paused::Own(choice) => choice,
            });
        }
        if self.is_over() {
            let ticks = self.ticks_over.checked_sub(RESULT_DELAY_TICKS)?;
            let result = match self.lesson.zip(self.is_passed()) {
                Some((lesson, is_passed)) => menus::lesson_result(lesson, is_passed),
                None => menus::result(&self.table.game, self.best, self.back_label()),
            };
            return result.show(ui, room, &mut self.menu, ticks);
        }
        let pauses = ui::button(ui, layout.pause_button, &tr!("pause"))
            || frame.asks_for(Action::Pause)
            || ui::lost_focus(ui);
        pauses.then_some(Choice::Pause)
    }

    fn follow(&mut self, choice: Choice, app: &mut AppContext) -> Result<Transition> {
        let stage = self.table.game.stage.clone();
        let route = match choice {
            Choice::Title => return Ok(Transition::Title),
            Choice::ToggleGhost => {
                app.user_data.settings.ghost ^= true;
                app.save();
                return Ok(Transition::Stay);
            }
            Choice::Again if self.is_puzzle() => {
                self.undo();
                return self.follow(Choice::Resume, app);
            }
            Choice::Pause | Choice::Resume => {
                let leaving = if self.is_puzzle() { "leave-puzzle-about" } else { "leave-about" };
                self.dialog = matches!(choice, Choice::Pause).then(|| PauseMenu::new(super::RULES, leaving));
                (self.menu, self.table.tick_fraction) = (Menu::default(), 1.0);
                self.controls.release();
                self.save(false, app);
                return Ok(Transition::Stay);
            }
            Choice::Again => {
                self.save(true, app);
                match (self.lesson, self.to_editor.clone()) {
                    (Some(lesson), _) => Route::Lesson(lesson),
                    (None, Some(back)) => Route::Try(stage, Box::new(back)),
                    (None, None) => Route::Play(stage, self.seed),
                }
            }
            Choice::Back => {
                self.to_editor.clone().unwrap_or_else(|| Route::Lobby(LobbyPage::of(&stage), stage.id))
            }
            Choice::Lesson(lesson) => Route::Lesson(lesson),
            Choice::Stage(id) => {
                Route::Play(puzzles::named(id).unwrap_or_else(|| campaign::named(id))?, None)
            }
            Choice::Review => Route::Review(Replay::of(&self.table.game)),
        };
        Ok(route.open())
    }
}

impl Screen for BingoScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let layout = Layout::of(frame);
        if self.dialog.is_none() {
            self.play(frame, &layout)?;
        } else {
            // The funnel follows the mouse behind a menu too, or it would jump at the next move.
            frame.ui.input(|input| self.controls.follow_pointer(&input.events, layout.board));
        }
        self.show(frame, &layout)?;
        let Some(choice) = self.show_menu(frame, &layout) else {
            return Ok(Route::of_dropped_file(frame).map_or(Transition::Stay, Route::open));
        };
        frame.ui.ctx().request_repaint();
        self.follow(choice, frame.app)
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        (self.table, self.presenter) = (self.table.renewed(graphics)?, Presenter::new(graphics));
        self.foresight = Foresight::new(&graphics.gpu);
        self.controls.release();
        Ok(())
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.presenter.scene.take()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(&mut self.table)
    }

    fn leave(&mut self, app: &mut AppContext) {
        self.save(false, app);
    }
}
