//! A game being played: its input, its saves and its menus.

mod desk;
mod menus;
mod results;

pub(super) use self::desk::{Desk, RESULT_DELAY_TICKS};
use self::results::DailyTry;
use super::Route;
use super::controls::Controls;
use super::foresight::HintState;
use super::hints::Hints;
use super::results::BestResult;
use super::rules::tutorial::Lesson;
use super::rules::versus::Series;
use super::rules::{
    Aim, Command, Game, Match, Mode, MudDrop, Phase, Players, RandomPlayer, Replay, Stage, against_statistics,
};
use super::saved_games::{GameSaver, SavedGame};
use super::view::menus::{ANIMATION_TICKS, FADE_TICKS};
use super::view::{Button, Layout, hud, markers, previews};
use crate::app::context::AppContext;
use crate::app::menus::PauseMenu;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::render::{Graphics, RenderScene};
use crate::sand::Engine;
use crate::ui::Menu;
use crate::ui::i18n::tr;
use crate::ui::input::Action;

pub(crate) struct BingoScreen {
    pub game_match: Match,
    /// A player that replaces the person, for pictures and benchmarks.
    pub scripted_player: Option<RandomPlayer>,
    desk: Desk,
    hints: Hints,
    /// Present in Versus.
    series: Option<Series>,
    /// Present in a daily puzzle.
    daily: Option<DailyTry>,
    /// The seed for this game and for restarts, if it is fixed.
    seed: Option<u32>,
    lesson: Option<Lesson>,
    /// The way back, if the stage came from the editor.
    to_editor: Option<Route>,
    saver: GameSaver,
    /// Whether the end of the game has been entered in the player's results.
    is_recorded: bool,
    /// The best result before this game's.
    best: Option<BestResult>,
    pause_menu: Option<PauseMenu>,
    menu: Menu,
    ticks_over: u32,
}

/// The person at the controls, and the bot.
struct Person<'a> {
    controls: &'a mut Controls,
    oracles_drop: &'a mut Option<MudDrop>,
    lesson: Option<Lesson>,
}

impl Players for Person<'_> {
    fn next(&mut self, game: &Game, _: &mut dyn Engine) -> Result<Option<Command>> {
        if self.lesson.is_some_and(|lesson| lesson.is_passed(game).is_some()) {
            return Ok(None);
        }
        let input = self.controls.tick(game);
        Ok(Some(match game.stage.bot.aim {
            Aim::Statistics => against_statistics(game, input),
            Aim::Oracle => self.oracles_drop.take().map_or(input.into(), Command::Drop),
        }))
    }
}

impl BingoScreen {
    pub fn new(graphics: &Graphics, stage: Stage, seed: Option<u32>) -> Result<Self> {
        Ok(Self { seed, ..Self::of(graphics, Match::new(stage, seed_or_new(seed))?, Controls::default())? })
    }

    fn of(graphics: &Graphics, mut game_match: Match, controls: Controls) -> Result<Self> {
        let mut desk = Desk::new(graphics, &mut game_match, controls)?;
        desk.foresight.prepare_ghost(&mut game_match, desk.controls.input(false).place())?;
        let stage = game_match.game().stage.clone();
        Ok(Self {
            hints: Hints::default(),
            series: (stage.mode == Mode::Versus).then(|| Series::starting_with(&stage)),
            daily: DailyTry::of(stage),
            saver: GameSaver::new(game_match.game()),
            game_match,
            scripted_player: None,
            desk,
            seed: None,
            lesson: None,
            to_editor: None,
            is_recorded: false,
            best: None,
            pause_menu: None,
            menu: Menu::default(),
            ticks_over: 0,
        })
    }

    pub(super) fn for_lesson(graphics: &Graphics, lesson: Lesson) -> Result<Self> {
        let screen =
            Self::of(graphics, Match::new(lesson.stage(), 1)?, Controls::at_column(Lesson::FUNNEL_START))?;
        Ok(Self { lesson: Some(lesson), ..screen })
    }

    pub(super) fn for_series(graphics: &Graphics, series: Series) -> Result<Self> {
        Ok(Self { series: Some(series), ..Self::new(graphics, series.options.stage()?, None)? })
    }

    pub(super) fn for_editor(graphics: &Graphics, stage: Stage, back: Route) -> Result<Self> {
        Ok(Self { to_editor: Some(back), ..Self::new(graphics, stage, None)? })
    }

    pub(super) fn continuing(graphics: &Graphics, saved: &SavedGame, app: &mut AppContext) -> Result<Self> {
        let game_match =
            Match::at_end_of(&saved.replay).map_err(|cause| app.storage.cannot_read(&saved.name, &cause))?;
        let saver = GameSaver::continuing(game_match.game(), saved, app);
        Ok(Self {
            seed: saved.replay.fixed_seed(),
            saver,
            ..Self::of(graphics, game_match, Controls::default())?
        })
    }

    pub(super) fn branching(graphics: &Graphics, replay: &Replay) -> Result<Self> {
        Ok(Self {
            seed: replay.fixed_seed(),
            ..Self::of(graphics, Match::at_end_of(replay)?, Controls::default())?
        })
    }

    pub fn game(&self) -> &Game {
        self.game_match.game()
    }

    /// Whether the lesson was passed, once that is known.
    fn is_passed(&self) -> Option<bool> {
        self.lesson?.is_passed(self.game())
    }

    fn is_over(&self) -> bool {
        self.is_passed().is_some() || self.game().outcome().is_some()
    }

    fn is_puzzle(&self) -> bool {
        self.game().stage.mode == Mode::Puzzle
    }

    fn can_hint(&self) -> bool {
        let game = self.game();
        match game.stage.mode {
            Mode::Puzzle => self.hints.has_more(game),
            Mode::Versus => false,
            _ => {
                game.phase == Phase::Aiming
                    && self.lesson.is_none()
                    && self.desk.foresight.hint_state() == HintState::NotAsked
            }
        }
    }

    /// Lessons always have the ghost, since they teach it.
    fn shows_ghost(&self, app: &AppContext) -> bool {
        (app.user_data.settings.ghost || self.lesson.is_some())
            && self.scripted_player.is_none()
            && !self.is_over()
    }

    fn play(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Result<()> {
        self.desk.read_input(frame, layout, self.game_match.game());
        let settings = &frame.app.user_data.settings;
        let speed = layout.animation_speed(settings);
        self.desk.table.animator.is_brisk =
            self.scripted_player.is_none() && settings.animation_speed() >= 1.0;
        match &mut self.scripted_player {
            Some(player) => self.desk.table.advance(&mut self.game_match, frame.ticks, speed, player)?,
            None => {
                let mut person = Person {
                    controls: &mut self.desk.controls,
                    oracles_drop: &mut self.desk.foresight.drop,
                    lesson: self.lesson,
                };
                self.desk.table.advance(&mut self.game_match, frame.ticks, speed, &mut person)?;
                // A frame with no tick must still follow the mouse.
                self.desk.table.pointer = self.desk.controls.input(self.desk.table.pointer.pouring);
            }
        }
        self.desk.table.tick_fraction = frame.tick_fraction();
        let ghost_at = self.shows_ghost(frame.app).then(|| self.desk.table.pointer.place());
        self.desk.foresight.update(&mut self.game_match, ghost_at, frame.app)?;
        self.desk.table.make_sound(&mut frame.app.sound);
        if self.is_over() {
            self.ticks_over = self.ticks_over.saturating_add(frame.ticks);
        }
        if self.is_over() && !std::mem::replace(&mut self.is_recorded, true) {
            self.record_result(frame.app);
        }
        self.award_feats(frame);
        if self.ticks_over < RESULT_DELAY_TICKS + FADE_TICKS {
            frame.app.pass_time(frame.seconds);
        }
        let is_settled = !self.is_over() || self.ticks_over >= RESULT_DELAY_TICKS + ANIMATION_TICKS;
        let is_still = self.desk.table.is_at_rest(self.game())
            || (self.is_passed().is_some() && self.desk.table.animator.is_at_rest());
        self.desk.presenter.ask_for_frames(
            frame,
            is_still && is_settled && self.desk.controls.is_idle() && !self.desk.foresight.is_busy(),
        );
        Ok(())
    }

    /// Ends the game where it stands, so that it is not offered to be continued.
    fn give_up(&mut self, app: &mut AppContext) {
        if self.lesson.is_none() && !self.is_over() {
            self.saver.finish(self.game_match.game(), app);
        }
    }

    /// Takes back a round, or starts a puzzle again at once.
    fn undo(&mut self) -> Result<()> {
        self.game_match.tick(&Command::Undo)?;
        self.desk.foresight.clear();
        self.desk.controls.release();
        self.is_recorded = false;
        self.ticks_over = 0;
        Ok(())
    }

    /// Paints the game, and carries out what its buttons and their keys ask for.
    fn show(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Result<()> {
        let is_live = self.pause_menu.is_none() && !self.is_over();
        let can_undo = self.game_match.turn_to_undo().is_some();
        let (undo, can_undo) = match self.is_puzzle() {
            true => (tr!("retry"), can_undo && self.pause_menu.is_none()),
            false => (tr!("undo"), can_undo && is_live && self.lesson.is_none()),
        };
        let buttons = [
            Button { label: tr!("hint"), is_enabled: is_live && self.can_hint() },
            Button { label: undo, is_enabled: can_undo },
            Desk::view_button(layout, is_live),
        ];
        let clicked =
            self.desk.presenter.show(frame, self.game_match.game(), &mut self.desk.table, layout, &buttons);
        if is_live {
            self.paint_help(frame, layout);
        }
        if let Some(standing) = self.standing().filter(|_| is_live) {
            hud::paint_standing(frame.ui.painter(), layout, &standing);
        }
        let [hint, undo, view] =
            [(0, Action::Hint), (1, Action::Undo), (2, Action::View)].map(|(index, action)| {
                buttons[index].is_enabled && (clicked == Some(index) || frame.asks_for(action))
            });
        if undo {
            self.undo()?;
        } else if hint && self.is_puzzle() {
            if self.hints.step(self.game_match.game()) {
                self.game_match.tick(&Command::AcceptHelp)?;
            }
        } else if hint {
            self.desk.foresight.ask_for_hint(&mut self.game_match)?;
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
        let painter = frame.ui.painter();
        let board = layout.board;
        let game = self.game();
        if self.shows_ghost(frame.app) && game.can_pour() {
            previews::open_lines(painter, board, &game.board);
        }
        if let Some(ghost) = &self.desk.foresight.ghost {
            previews::ghost(painter, board, game, ghost);
        }
        if let Some(advice) = &self.desk.foresight.hint {
            previews::advice(painter, board, advice);
        }
        previews::spots(painter, board, &self.hints.places(game));
        markers::caption(painter, board, game);
        if let Some(hint) = self.hints.text(game) {
            markers::hint(painter, board, game, &hint);
        }
        if let Some(lesson) = self.lesson {
            markers::lesson(painter, board, lesson, game);
        }
        hud::paint_hint(
            painter,
            layout,
            game,
            &frame.app.user_data.settings.keys,
            self.desk.foresight.hint_state(),
        );
    }
}

impl Screen for BingoScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let mut layout = Layout::of(frame);
        if self.pause_menu.is_none() {
            self.play(frame, &layout)?;
        } else {
            self.desk.follow_pointer(frame, &layout);
        }
        layout.is_aside_taken = self.ticks_over >= RESULT_DELAY_TICKS;
        self.show(frame, &layout)?;
        let Some(choice) = self.show_menu(frame, &layout) else {
            return Ok(Route::of_dropped_file(frame).map_or(Transition::Stay, Route::open));
        };
        frame.ui.ctx().request_repaint();
        self.follow(choice, frame)
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.desk.renew(graphics, &mut self.game_match)
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.desk.presenter.scene.take()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(&mut self.desk.table.glass)
    }

    /// A lesson is a single pour, and is not saved.
    fn save_work(&mut self, app: &mut AppContext, is_leaving: bool) -> bool {
        let at_once = is_leaving || self.pause_menu.is_some();
        self.lesson.is_some() || self.saver.save(self.game_match.game(), at_once, app)
    }
}

#[test]
fn the_ghost_is_there_before_any_frame_or_input() {
    let gpu = crate::gpu::for_tests();
    let graphics = &Graphics::new(gpu.clone(), crate::render::Offscreen::FORMAT);
    let app = AppContext::headless().unwrap();
    let lessons = Lesson::ALL.map(|lesson| BingoScreen::for_lesson(graphics, lesson));
    let stages = [Stage::versus(), super::rules::campaign::stage(0).unwrap()]
        .map(|stage| BingoScreen::new(graphics, stage, None));
    for screen in lessons.into_iter().chain(stages).map(Result::unwrap) {
        let pile = &screen.desk.foresight.ghost.as_ref().unwrap().rest;
        let grains = pile.iter().flat_map(|run| run.points()).count() as u32;
        assert!(screen.shows_ghost(&app) && grains == screen.game().grains);
    }
}
