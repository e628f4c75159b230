//! A game being played: its input, its saves and its menus.

use cozy_chess::Move;

use super::controls::{Controls, Wish};
use super::journal::Journal;
use super::menus::{self, Choice};
use super::rules::{Act, Ending, Refusal};
use super::session::{Session, Terms};
use super::setup::{Agreed, Setup};
use super::view::{Layout, Presenter, Shown};
use crate::app::audio::Cue;
use crate::app::context::AppContext;
use crate::app::menus::{PauseMenu, Paused};
use crate::app::screen::{CustomPass, Flow, Frame, Screen};
use crate::base::console;
use crate::base::error::Result;
use crate::render::{Graphics, RenderScene};
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::{self, Menu};
use crate::world::table::Banner;

enum Dialog {
    /// With `true` before any game, when the way back leads to the title.
    Setup(Box<Setup>, bool),
    Pause(PauseMenu),
    Promotion(Move, Menu),
    Result(Ending, Menu),
    Export(FileDialog),
}

pub(super) struct ChessScreen {
    pub session: Session,
    journal: Journal,
    controls: Controls,
    presenter: Presenter,
    dialog: Option<Dialog>,
    /// From low down, with the horizon in view.
    is_seated: bool,
    /// Why the last wish was not granted.
    refusal: Option<Refusal>,
    /// The session's revisions at which a hint was asked for, and the result was shown.
    hinted_at: Option<u32>,
    concluded_at: Option<u32>,
}

impl ChessScreen {
    fn new(graphics: &Graphics, session: Session, journal: Journal) -> Self {
        Self {
            session,
            journal,
            controls: Controls::default(),
            presenter: Presenter::new(graphics),
            dialog: None,
            is_seated: false,
            refusal: None,
            hinted_at: None,
            concluded_at: None,
        }
    }

    pub fn start(graphics: &Graphics, terms: Terms) -> Result<Self> {
        let game = terms.new_game();
        Ok(Self::new(graphics, Session::new(terms, game)?, Journal::new()))
    }

    /// With the game that was left unfinished, or else a new one.
    pub fn go_on(graphics: &Graphics, app: &mut AppContext) -> Result<Self> {
        match Journal::latest(app) {
            Some((journal, terms, game)) => Ok(Self::new(graphics, Session::new(terms, game)?, journal)),
            None => Self::start(graphics, Terms::remembered(&app.profile.settings)),
        }
    }

    pub fn with_opening_menu(self) -> Self {
        let setup = Setup::new(self.session.terms.clone(), !self.session.game.turns().is_empty());
        Self { dialog: Some(Dialog::Setup(Box::new(setup), true)), ..self }
    }

    /// Takes the events in order, since a slow frame may hold a whole move.
    fn read_input(&mut self, frame: &mut Frame<'_>, layout: &Layout) {
        let keys = frame.app.profile.settings.keys;
        frame.pad.pressed.iter().for_each(|&action| self.grant(Wish::Action(action), frame.app));
        for event in frame.ui.input(|input| input.events.clone()) {
            let selected = self.controls.selected;
            if let Some(wish) = self.controls.read(&event, &keys, layout, &self.session.game) {
                self.grant(wish, frame.app);
            } else if self.controls.selected != selected {
                self.refusal = None;
                self.session.cues.push(Cue::Tick);
            }
            if self.dialog.is_some() {
                return;
            }
        }
        if self.session.director.is_idle() {
            self.session.director.held = self.controls.selected.zip(self.controls.carried);
        }
    }

    fn grant(&mut self, wish: Wish, app: &mut AppContext) {
        let choice = match wish {
            Wish::Move(chosen) => {
                let is_ready = self.session.director.is_idle();
                if is_ready {
                    self.session.director.held = self.controls.carried.map(|foot| (chosen.from, foot));
                }
                self.controls.put_down();
                match chosen.promotion {
                    Some(_) if is_ready => {
                        self.dialog = Some(Dialog::Promotion(chosen, Menu::default()));
                    }
                    _ => self.play(Act::Move(chosen)),
                }
                return;
            }
            Wish::Remove(square) => return self.play(Act::Remove(square)),
            Wish::Action(Action::Pause) => Choice::Pause,
            Wish::Action(Action::Hint) => Choice::Hint,
            Wish::Action(Action::Undo) => Choice::TakeBack,
            Wish::Action(Action::Skip) => Choice::Skip,
            Wish::Action(Action::View) => Choice::View,
            Wish::Action(_) => return,
        };
        self.follow(choice, app);
    }

    fn play(&mut self, act: Act) {
        self.refusal = self.session.play(act).err();
        if self.refusal.is_none() {
            self.controls.put_down();
        }
    }

    fn advance(&mut self, frame: &mut Frame<'_>) {
        let (session, app) = (&mut self.session, &mut *frame.app);
        if let Some(problem) = session.think() {
            // Not through `AppContext::report`, which would keep quiet if it failed in the next game too.
            console::notice(format_args!("note: {problem}"));
            app.notices.push(problem.to_string());
        }
        (0..frame.ticks).for_each(|_| session.tick(app.profile.settings.animation_speed()));
        session.cues.drain(..).for_each(|cue| app.sound.play(cue));
        app.sound.servo = (session.director.arm.speed * 5.0).sqrt().min(1.0);
        app.pass_time(frame.seconds);
        self.refusal.take_if(|refusal| *refusal == Refusal::NotYourTurn && session.director.is_idle());

        let is_over = session.director.is_idle() && session.director.turn_age >= Banner::TICKS;
        if let Some(ending) =
            session.game.ending().filter(|_| is_over && self.concluded_at != Some(session.revision))
        {
            (self.dialog, self.concluded_at) =
                (Some(Dialog::Result(ending, Menu::default())), Some(session.revision));
        }
    }

    fn follow(&mut self, choice: Choice, app: &mut AppContext) -> Flow {
        if choice == Choice::Title {
            return Flow::Title;
        }
        let was_removing = self.controls.is_removing;
        if !matches!(choice, Choice::Hint | Choice::Skip | Choice::View) {
            self.controls.put_down();
        }
        (self.dialog, self.refusal) = (None, None);
        let session = &mut self.session;
        match choice {
            Choice::Resume | Choice::Title => {}
            Choice::Pause => self.dialog = Some(Dialog::Pause(PauseMenu::new(menus::RULES, "leave-about"))),
            Choice::Promote(chosen) => self.play(Act::Move(chosen)),
            Choice::Hint => self.hinted_at = Some(session.revision),
            Choice::Skip => session.tick(f32::INFINITY),
            Choice::View => self.is_seated ^= true,
            Choice::TakeBack => session.take_back(),
            Choice::Remove => self.controls.is_removing = !was_removing,
            Choice::Resign => session.resign(),
            Choice::Again => {
                self.journal.close(session, app);
                session.restart();
            }
            Choice::NewGame => {
                self.dialog = Some(Dialog::Setup(Box::new(Setup::new(session.terms.clone(), false)), false))
            }
            Choice::Export => {
                let here = std::env::current_dir().unwrap_or_default();
                self.dialog = Some(Dialog::Export(FileDialog::to_save_as(&here, "chess", "pgn")));
            }
        }
        Flow::Stay
    }

    /// `None` while the dialog has no answer.
    fn show_dialog(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Option<Flow> {
        let (ui, game) = (frame.ui, &self.session.game);
        let choice = match self.dialog.as_mut()? {
            Dialog::Setup(setup, is_opening) => match setup.show(ui, layout.side_menu)? {
                Agreed::Start(terms) => {
                    self.journal.close(&self.session, frame.app);
                    terms.remember(&mut frame.app.profile.settings);
                    frame.app.save();
                    return Some(Flow::open(move |graphics, _| Self::start(graphics, *terms)));
                }
                Agreed::Continue => return Some(Flow::open(Self::go_on)),
                Agreed::Back if *is_opening => Choice::Title,
                Agreed::Back => Choice::Resume,
            },
            Dialog::Pause(pause) => match pause.show(frame, layout.middle_menu, menus::paused(game))? {
                Paused::Resume => Choice::Resume,
                Paused::Title => Choice::Title,
                Paused::Own(choice) => choice,
            },
            Dialog::Promotion(pawn, menu) => {
                let (page, rows) = menus::promotion(*pawn);
                page.show(ui, layout.side_menu, menu, &rows, Choice::Resume)?.0
            }
            Dialog::Result(..) if frame.asks_for(Action::Undo) && game.can_take_back() => Choice::TakeBack,
            Dialog::Result(ending, menu) => {
                let (page, rows) = menus::result(game, *ending);
                page.show(ui, layout.side_menu, menu, &rows, Choice::Resume)?.0
            }
            Dialog::Export(dialog) => {
                if let Answer::Save(path) = dialog.show(ui, ui.ctx().content_rect())? {
                    if let Err(problem) = self.journal.export(&self.session, &path) {
                        dialog.problem = Some(problem.to_string());
                        return Some(Flow::Stay);
                    }
                    frame.app.notices.push(tr!("saved-file", file = path.display().to_string()));
                }
                self.concluded_at = None;
                Choice::Resume
            }
        };
        Some(self.follow(choice, frame.app))
    }

    pub fn layout(&self, screen: egui::Rect) -> Layout {
        Layout::new(screen, self.is_seated || matches!(self.dialog, Some(Dialog::Setup(_, true))))
    }
}

impl Screen for ChessScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Flow> {
        let (ui, had_dialog) = (frame.ui, self.dialog.is_some());
        let layout = self.layout(ui.ctx().content_rect());
        if !had_dialog {
            self.read_input(frame, &layout);
        }
        if self.dialog.is_none() {
            self.advance(frame);
        }
        let shown = Shown {
            session: &self.session,
            controls: &self.controls,
            hint: self.session.advice().filter(|_| self.hinted_at == Some(self.session.revision)),
            refusal: self.refusal,
            is_live: self.dialog.is_none(),
        };
        let clicked = self.presenter.show(frame, &layout, &shown);
        let pauses = self.dialog.is_none() && ui::button(ui, layout.menu_button, &tr!("menu"));
        // A dialog waits a frame, or it would take the very key that opened it.
        let flow = match had_dialog {
            true => self.show_dialog(frame, &layout),
            false => clicked.or(pauses.then_some(Choice::Pause)).map(|choice| self.follow(choice, frame.app)),
        };
        if flow.is_some() || had_dialog != self.dialog.is_some() {
            ui.ctx().request_repaint();
        }
        self.journal.keep(&self.session, false, frame.app);
        Ok(flow.unwrap_or(Flow::Stay))
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.presenter.scene.take()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        None
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.presenter = Presenter::new(graphics);
        Ok(())
    }

    fn leave(&mut self, app: &mut AppContext) {
        self.journal.keep(&self.session, true, app);
    }
}
