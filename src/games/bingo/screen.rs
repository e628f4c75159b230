//! A game being played: its input, its helpers, its saves and its menus.

use std::path::PathBuf;

use super::autosave::Autosave;
use super::controls::Controls;
use super::rules::lookahead::{Advice, Lookahead, Position};
use super::rules::tutorial::Lesson;
use super::rules::{
    Aim, Game, Input, Mode, MudDrop, Phase, Playback, Players, RandomPlayer, Replay, Stage, campaign,
};
use super::table::Table;
use super::view::menus::{self, Choice};
use super::view::{Button, Layout, Presenter, hud, markers};
use super::worker::{Pending, Worker};
use super::{LobbyPage, Route};
use crate::app::context::AppContext;
use crate::app::menus::{PauseMenu, Paused};
use crate::app::screen::{CustomPass, Flow, Frame, Screen};
use crate::app::user_data::Best;
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::render::{Graphics, RenderScene};
use crate::sand::{Area, Engine};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::{self, Menu, Row};

/// The last board is left in view for a moment before the result covers it.
const RESULT_DELAY_TICKS: u32 = 90;

enum Hint {
    Coming(Pending<Advice>),
    Given(Advice),
}

pub(crate) struct BingoScreen {
    pub table: Table,
    /// A player that replaces the person, for pictures and benchmarks.
    pub stand_in: Option<RandomPlayer>,
    presenter: Presenter,
    controls: Controls,
    /// The seed for this game and for restarts, if it is fixed.
    seed: Option<u32>,
    lesson: Option<Lesson>,
    autosave: Autosave,
    /// The turn and the end of the game as last saved.
    saved: (usize, bool),
    /// The best result before this game's.
    best: Option<(Best, bool)>,
    dialog: Option<PauseMenu>,
    menu: Menu,
    ticks_over: u32,
    /// The hint, with the turn that it is for.
    hint: Option<(usize, Hint)>,
    oracle: Option<Pending<Vec<Area>>>,
    worker: Worker,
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
            stand_in: None,
            presenter: Presenter::new(graphics),
            controls: Controls::default(),
            seed,
            lesson: None,
            autosave: Autosave::new(None),
            best: None,
            dialog: None,
            menu: Menu::default(),
            ticks_over: 0,
            hint: None,
            oracle: None,
            worker: Worker::new(&graphics.gpu),
        })
    }

    pub(super) fn start(stage: Stage, seed: Option<u32>) -> Flow {
        Flow::open(move |graphics, _| Self::new(graphics, stage, seed))
    }

    pub(super) fn teach(lesson: Lesson) -> Flow {
        Flow::open(move |graphics, _| {
            Ok(Self { lesson: Some(lesson), ..Self::new(graphics, lesson.stage(), Some(1))? })
        })
    }

    /// Goes on with the game that was saved at `path`.
    pub fn resume(path: PathBuf, replay: Replay) -> Flow {
        Flow::open(move |graphics, _| {
            let seed = replay.stage.id.starts_with("daily-").then_some(replay.seed);
            let mut screen = Self {
                seed,
                autosave: Autosave::new(Some(path.clone())),
                ..Self::new(graphics, replay.stage.clone(), Some(replay.seed))?
            };
            screen.table.game.assisted = replay.assisted;
            screen.table.fast_forward(&mut Playback(&replay.moves), |_| false)?;
            replay
                .check(&screen.table.game)
                .map_err(|cause| crate::base::store::text::cannot_read(&path, cause))?;
            Ok(screen)
        })
    }

    fn is_passed(&self) -> Option<bool> {
        self.lesson?.is_passed(&self.table.game)
    }

    fn is_over(&self) -> bool {
        self.is_passed().is_some() || self.table.game.outcome().is_some()
    }

    fn can_hint(&self) -> bool {
        let game = &self.table.game;
        game.phase == Phase::Aiming
            && game.stage.mode != Mode::Versus
            && self.lesson.is_none()
            && self.hint.is_none()
    }

    fn can_undo(&self) -> bool {
        self.lesson.is_none() && self.table.turn_to_undo().is_some()
    }

    fn play(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Result<()> {
        let keys = frame.app.profile.settings.keys;
        let is_pressed = frame.ui.input(|input| self.controls.read(&input.events, &keys, layout.board));
        self.controls.stick = frame.pad.stick;
        if is_pressed || frame.asks_for(Action::Skip) {
            self.table.skip();
        }
        self.think(frame.app)?;
        let speed = layout.animation_speed(&frame.app.profile.settings);
        match &mut self.stand_in {
            Some(player) => self.table.advance(frame.ticks, speed, player)?,
            None => self.table.advance(
                frame.ticks,
                speed,
                &mut Person { controls: &mut self.controls, lesson: self.lesson },
            )?,
        }
        self.table.make_sound(&mut frame.app.sound);
        if self.is_over() {
            self.ticks_over = self.ticks_over.saturating_add(frame.ticks);
        }
        let now = (self.table.game.turns, self.is_over());
        if std::mem::replace(&mut self.saved, now) != now {
            self.best = frame.app.profile.progress.best(&self.table.game.stage.id);
            self.save(false, frame.app);
        }
        if !self.is_over() || self.ticks_over < RESULT_DELAY_TICKS + menus::FADE_TICKS {
            frame.app.pass_time(frame.seconds);
        }
        let is_settled = !self.is_over() || self.ticks_over >= RESULT_DELAY_TICKS + menus::FADE_TICKS;
        let is_thinking = matches!(self.hint, Some((_, Hint::Coming(_))));
        let is_still =
            self.table.is_at_rest() || (self.is_passed().is_some() && self.table.animator.is_at_rest());
        self.presenter
            .ask_for_frames(frame, is_still && is_settled && self.controls.is_idle() && !is_thinking);
        Ok(())
    }

    /// Asks for the oracle's move when it is due, and takes in any answers.
    fn think(&mut self, app: &mut AppContext) -> Result<()> {
        let Table { game, sand, .. } = &mut self.table;
        if game.awaits_drop() && game.stage.bot.aim == Aim::Oracle && self.oracle.is_none() {
            self.oracle = Some(self.worker.ask(Position::of(game, sand)?, Lookahead::best_drop));
        }
        if let Some(answer) = self.oracle.as_ref().and_then(Pending::poll) {
            // An oracle that has lost its device goes by statistics, and the game goes on.
            let usual = game.statistical_drop();
            game.plan(
                answer
                    .inspect_err(|problem| app.report(problem))
                    .map_or(usual.clone(), |blocks| MudDrop { blocks, ..usual }),
            );
            self.oracle = None;
        }
        self.hint = match self.hint.take().filter(|(turn, _)| *turn == game.turns && game.can_pour()) {
            Some((turn, Hint::Coming(thought))) => match thought.poll() {
                None => Some((turn, Hint::Coming(thought))),
                Some(answer) => answer
                    .inspect_err(|problem| app.report(problem))
                    .ok()
                    .map(|advice| (turn, Hint::Given(advice))),
            },
            hint => hint,
        };
        Ok(())
    }

    fn save(&mut self, is_given_up: bool, app: &mut AppContext) {
        if self.lesson.is_none() {
            self.autosave.save(&self.table.game, is_given_up, app);
        } else if self.lesson == Some(Lesson::Bait) && self.is_passed() == Some(true) {
            app.profile.progress.record("tutorial", Best { score: 0, rounds: 0 }, false);
            app.save();
        }
    }

    /// Paints the game, and carries out what its buttons and their keys ask for.
    fn show(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Result<()> {
        let is_live = self.dialog.is_none() && !self.is_over();
        let buttons = [
            Button { label: tr!("hint"), is_enabled: is_live && self.can_hint() },
            Button { label: tr!("undo"), is_enabled: is_live && self.can_undo() },
            Button {
                label: if layout.is_flat { tr!("table-view") } else { tr!("flat") },
                is_enabled: is_live && layout.is_wide,
            },
        ];
        let clicked = self.presenter.show(frame, &mut self.table, layout, &buttons);
        let (painter, game) = (frame.ui.painter(), &self.table.game);
        if let Some((_, Hint::Given(advice))) = &self.hint {
            markers::advice(painter, layout.board, advice);
        }
        if let Some(lesson) = self.lesson.filter(|_| is_live) {
            markers::lesson(painter, layout.board, lesson, game);
        }
        if is_live {
            let hint = self.hint.as_ref().map(|(_, hint)| matches!(hint, Hint::Given(_)));
            hud::paint_hint(painter, layout, game, &frame.app.profile.settings.keys, hint);
        }
        let [hint, undo, view] =
            [(0, Action::Hint), (1, Action::Undo), (2, Action::View)].map(|(index, action)| {
                buttons[index].is_enabled && (clicked == Some(index) || frame.asks_for(action))
            });
        if undo {
            self.table.undo();
            (self.hint, self.oracle, self.saved) = (None, None, (0, false));
            self.controls.release();
        } else if hint {
            let position = Position::of(&self.table.game, &mut self.table.sand)?;
            self.hint =
                Some((self.table.game.turns, Hint::Coming(self.worker.ask(position, Lookahead::advise))));
        }
        if view {
            frame.app.profile.settings.flat_view ^= true;
            frame.app.save();
        }
        if hint || undo || view {
            frame.ui.ctx().request_repaint();
        }
        Ok(())
    }

    fn show_menu(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Option<Choice> {
        let (ui, room, game) = (frame.ui, layout.dialog, &self.table.game);
        let (is_over, is_passed) = (self.is_over(), self.is_passed());
        match &mut self.dialog {
            Some(pause) => Some(
                match pause.show(
                    frame,
                    room,
                    vec![Row::new(tr!("restart"), Choice::Again).about(tr!("restart-about"))],
                )? {
                    Paused::Resume => Choice::Resume,
                    Paused::Title => Choice::Title,
                    Paused::Own(choice) => choice,
                },
            ),
            None if is_over => {
                let ticks = self.ticks_over.checked_sub(RESULT_DELAY_TICKS)?;
                let (page, rows) = match self.lesson.zip(is_passed) {
                    Some((lesson, is_passed)) => menus::lesson_result(lesson, is_passed),
                    None => menus::result(game, self.best),
                };
                menus::fade_in(ui, room, &mut self.menu, (page, rows), ticks)
            }
            None => {
                let pauses = ui::button(ui, layout.pause_button, &tr!("pause"))
                    || frame.asks_for(Action::Pause)
                    || ui::lost_focus(ui);
                pauses.then_some(Choice::Pause)
            }
        }
    }

    fn follow(&mut self, choice: Choice, app: &mut AppContext) -> Flow {
        let stage = &self.table.game.stage;
        self.dialog = match choice {
            Choice::Pause => Some(PauseMenu::new(super::RULES, "leave-about")),
            Choice::Resume => None,
            Choice::Title => return Flow::Title,
            Choice::Lobby => return Route::Lobby(LobbyPage::of(stage), stage.id.clone()).open(),
            Choice::Lesson(lesson) => return Self::teach(lesson),
            Choice::Stage(index) => {
                return Flow::open(move |graphics, _| Self::new(graphics, campaign::stage(index)?, None));
            }
            Choice::Again => {
                let flow = self.lesson.map_or_else(|| Self::start(stage.clone(), self.seed), Self::teach);
                self.save(true, app);
                return flow;
            }
        };
        self.menu = Menu::default();
        self.controls.release();
        self.save(false, app);
        Flow::Stay
    }
}

impl Screen for BingoScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Flow> {
        let layout = Layout::of(frame);
        if self.dialog.is_none() {
            self.play(frame, &layout)?;
        } else {
            // The funnel follows the mouse behind a menu too, or it would jump at the next move.
            frame.ui.input(|input| self.controls.follow_pointer(&input.events, layout.board));
        }
        self.show(frame, &layout)?;
        let Some(choice) = self.show_menu(frame, &layout) else { return Ok(Flow::Stay) };
        frame.ui.ctx().request_repaint();
        Ok(self.follow(choice, frame.app))
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        (self.table, self.presenter) = (self.table.renewed(graphics)?, Presenter::new(graphics));
        (self.hint, self.oracle, self.worker) = (None, None, Worker::new(&graphics.gpu));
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
