//! The chess screen: its input, its saves and its menus.

use cozy_chess::Move;
use egui::{Event, Key};

use super::autosave::Autosave;
use super::controls::{Controls, Intent};
use super::import::Import;
use super::layout::{CameraMode, Layout};
use super::menus::{self, MenuAction};
use super::options::GameOptions;
use super::rules::{Ending, Game, Refusal, TurnAction};
use super::session::{Command, Session};
use super::setup::{self, Setup, SetupResult};
use super::view::{Presenter, ViewState};
use crate::app::audio::Cue;
use crate::app::context::AppContext;
use crate::app::menus::{PauseMenu, Paused};
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::app::user_data::Settings;
use crate::base::console;
use crate::base::error::Result;
use crate::platform::storage::files;
use crate::render::{Graphics, RenderScene};
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::{self, Confirmation, Menu};
use crate::world::table::Banner;

enum Dialog {
    /// The set-up page, and whether it was opened before any game, in which case Back leads to the title
    /// screen.
    Setup(Box<Setup>, bool),
    Pause(PauseMenu),
    Resign(Confirmation),
    Promotion(Move, Menu),
    Result(Ending, Menu),
    Export(FileDialog),
}

pub(super) struct ChessScreen {
    pub session: Session,
    autosave: Autosave,
    controls: Controls,
    presenter: Presenter,
    dialog: Option<Dialog>,
    /// The game that the table shows behind the set-up page.
    preview: Option<Session>,
    /// Why the player's last move or removal was refused.
    refusal: Option<Refusal>,
    /// The session's revision when a hint was last asked for, and when the result was last shown.
    hinted_at: Option<u32>,
    result_shown_at: Option<u32>,
}

impl ChessScreen {
    fn new(graphics: &Graphics, session: Session, autosave: Autosave) -> Self {
        Self {
            session,
            autosave,
            controls: Controls::default(),
            presenter: Presenter::new(graphics),
            dialog: None,
            preview: None,
            refusal: None,
            hinted_at: None,
            result_shown_at: None,
        }
    }

    /// `game` may have moves already, if it was imported.
    pub fn start(
        graphics: &Graphics,
        app: &mut AppContext,
        options: GameOptions,
        game: Game,
    ) -> Result<Self> {
        let mut session = Session::new(options, game);
        // A new revision makes the autosave write an imported game that can be continued.
        session.revision += u32::from(session.game().ending().is_none());
        Ok(Self::new(graphics, session, Autosave::new(app)))
    }

    /// Continues the unfinished game, or starts a new one if there is none.
    pub fn resume(graphics: &Graphics, app: &mut AppContext) -> Result<Self> {
        match Autosave::latest(app) {
            Some((autosave, options, game)) => Ok(Self::new(graphics, Session::new(options, game), autosave)),
            None => {
                let options = GameOptions::remembered(&app.user_data.settings);
                Self::start(graphics, app, options.clone(), options.new_game())
            }
        }
    }

    pub fn with_opening_menu(self) -> Self {
        let setup = Setup::new(self.session.options.clone(), !self.session.game().turns().is_empty());
        Self { dialog: Some(Dialog::Setup(Box::new(setup), true)), ..self }
    }

    /// Handles events in order, since a slow frame may hold a whole move.
    fn read_input(&mut self, frame: &mut Frame<'_>, layout: &Layout) {
        let keys = frame.app.user_data.settings.keys;
        for action in frame.pad.pressed.clone() {
            self.handle_intent(Intent::Action(action), frame);
        }
        for event in frame.ui.input(|input| input.events.clone()) {
            let selected = self.controls.selected;
            if let Some(intent) = self.controls.read(&event, &keys, layout, self.session.game()) {
                self.handle_intent(intent, frame);
            } else if self.controls.selected != selected {
                self.refusal = None;
                self.session.cues.push(Cue::Tick);
            }
            if self.dialog.is_some() {
                return;
            }
        }
        self.read_clipboard(frame);
        if self.session.animator.is_idle() {
            self.session.animator.held = self.controls.selected.zip(self.controls.dragged_to);
        }
    }

    fn handle_intent(&mut self, intent: Intent, frame: &mut Frame<'_>) {
        let choice = match intent {
            Intent::Move(chosen) => {
                let is_ready = self.session.animator.is_idle();
                if is_ready {
                    self.session.animator.held = self.controls.dragged_to.map(|base| (chosen.from, base));
                }
                self.controls.deselect();
                match chosen.promotion {
                    Some(_) if is_ready => {
                        self.dialog = Some(Dialog::Promotion(chosen, Menu::default()));
                    }
                    _ => self.send(Command::Play(TurnAction::Move(chosen))),
                }
                return;
            }
            Intent::Remove(square) => return self.send(Command::Play(TurnAction::Remove(square))),
            Intent::Action(Action::Pause) => MenuAction::Pause,
            Intent::Action(Action::Hint) => MenuAction::Hint,
            Intent::Action(Action::Undo) => MenuAction::TakeBack,
            Intent::Action(Action::Skip) => MenuAction::Skip,
            Intent::Action(Action::View) => MenuAction::View,
            Intent::Action(_) => return,
        };
        self.apply_choice(choice, frame);
    }

    fn send(&mut self, command: Command) {
        self.refusal = self.session.apply(command).err();
        if self.refusal.is_none() {
            self.controls.deselect();
        }
    }

    fn advance(&mut self, frame: &mut Frame<'_>) {
        let (session, app) = (&mut self.session, &mut *frame.app);
        if let Some(problem) = session.think() {
            // `AppContext::report` would stay silent if the engine failed again in the next game.
            console::notice(format_args!("note: {problem}"));
            app.notices.push(problem.to_string());
        }
        (0..frame.ticks).for_each(|_| session.tick(app.user_data.settings.animation_speed()));
        session.cues.drain(..).for_each(|cue| app.sound.play(cue));
        app.sound.servo = (session.animator.arm.speed * 5.0).sqrt().min(1.0);
        app.pass_time(frame.seconds);
        self.refusal.take_if(|refusal| *refusal == Refusal::NotYourTurn && session.animator.is_idle());

        let is_over = session.animator.is_idle() && session.animator.turn_age >= Banner::TICKS;
        if let Some(ending) =
            session.game().ending().filter(|_| is_over && self.result_shown_at != Some(session.revision))
        {
            self.dialog = Some(Dialog::Result(ending, Menu::default()));
            self.result_shown_at = Some(session.revision);
        }
    }

    fn apply_choice(&mut self, choice: MenuAction, frame: &mut Frame<'_>) -> Transition {
        if choice == MenuAction::Title {
            return Transition::Title;
        }
        let was_removing = self.controls.is_removing;
        if !matches!(choice, MenuAction::Hint | MenuAction::Skip | MenuAction::View) {
            self.controls.deselect();
        }
        self.dialog = None;
        self.refusal = None;
        let session = &mut self.session;
        match choice {
            MenuAction::Resume | MenuAction::Title => {}
            MenuAction::Pause => {
                self.dialog = Some(Dialog::Pause(PauseMenu::new(menus::RULES, "leave-about")))
            }
            MenuAction::Promote(chosen) => self.send(Command::Play(TurnAction::Move(chosen))),
            MenuAction::Hint => self.hinted_at = Some(session.revision),
            MenuAction::Skip => session.tick(f32::INFINITY),
            MenuAction::View => {
                let view = &mut frame.app.user_data.settings.chess_view;
                *view = (*view + 1) % CameraMode::ALL.len() as u32;
                self.controls.in_the_way = None;
                frame.app.save();
                frame.ui.ctx().request_repaint();
            }
            MenuAction::TakeBack => self.send(Command::TakeBack),
            MenuAction::Remove => self.controls.is_removing = !was_removing,
            MenuAction::AskToResign => {
                self.dialog =
                    Some(Dialog::Resign(Confirmation::new(tr!("chess-resign"), tr!("chess-resign-about"))))
            }
            MenuAction::Resign => self.send(Command::Resign),
            MenuAction::Again => {
                self.autosave.archiver(session)();
                self.autosave = Autosave::new(frame.app);
                self.send(Command::Restart);
            }
            MenuAction::NewGame => self.open_setup(None),
            MenuAction::CopyFen | MenuAction::CopyPgn => {
                self.copy(choice == MenuAction::CopyPgn, frame);
                self.result_shown_at = None;
            }
            MenuAction::Export => {
                let here = files::current_folder();
                self.dialog = Some(Dialog::Export(FileDialog::to_save_as(&here, "chess", "pgn")));
            }
        }
        Transition::Stay
    }

    /// Shows the open dialog. Returns `None` until it is answered.
    fn show_dialog(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Option<Transition> {
        let (ui, game) = (frame.ui, self.session.game());
        let choice = match self.dialog.as_mut()? {
            Dialog::Setup(setup, is_opening) => match setup.show(ui, layout.side_menu)? {
                SetupResult::Start => {
                    let (options, game) = setup.game();
                    // Not yet: the player may still choose to stay.
                    let archive = self.autosave.archiver(&self.session);
                    options.remember(&mut frame.app.user_data.settings);
                    frame.app.save();
                    return Some(Transition::open(move |graphics, app| {
                        archive();
                        Self::start(graphics, app, options, game)
                    }));
                }
                SetupResult::Continue => return Some(Transition::open(Self::resume)),
                SetupResult::Back if *is_opening => MenuAction::Title,
                SetupResult::Back => MenuAction::Resume,
            },
            Dialog::Pause(pause) => match pause.show(frame, layout.middle_menu, menus::paused(game))? {
                Paused::Resume => MenuAction::Resume,
                Paused::Title => MenuAction::Title,
                Paused::Own(choice) => choice,
            },
            Dialog::Resign(question) => match question.show(ui, layout.middle_menu)? {
                true => MenuAction::Resign,
                false => MenuAction::Resume,
            },
            Dialog::Promotion(pawn, menu) => {
                let (page, rows) = menus::promotion(*pawn);
                page.show(ui, layout.side_menu, menu, &rows, MenuAction::Resume)?.0
            }
            Dialog::Result(..) if frame.asks_for(Action::Undo) && game.can_take_back() => {
                MenuAction::TakeBack
            }
            Dialog::Result(ending, menu) => {
                let (page, rows) = menus::result(game, *ending);
                page.show(ui, layout.side_menu, menu, &rows, MenuAction::Resume)?.0
            }
            Dialog::Export(dialog) => {
                if let Answer::Save(path) = dialog.show(ui, ui.ctx().content_rect())? {
                    let pgn = self.autosave.pgn(&self.session);
                    if let Err(problem) = files::write(&path, |out| out.write_all(pgn.as_bytes())) {
                        dialog.problem = Some(problem.to_string());
                        return Some(Transition::Stay);
                    }
                    frame.app.notices.push(tr!("saved-file", file = path.display().to_string()));
                }
                self.result_shown_at = None;
                MenuAction::Resume
            }
        };
        Some(self.apply_choice(choice, frame))
    }

    /// Keeps the preview in step with the set-up page.
    fn update_preview(&mut self) {
        let wanted = match &self.dialog {
            Some(Dialog::Setup(setup, _)) if !setup.is_continue_selected() => Some(setup.game()),
            _ => None,
        };
        let shown = self.preview.as_ref().map(|preview| (&preview.options, preview.game()));
        if shown != wanted.as_ref().map(|(options, game)| (options, game)) {
            self.preview = wanted.map(|(options, game)| Session::new(options, game));
        }
    }

    fn open_setup(&mut self, import: Option<Import>) {
        let mut setup = Setup::new(self.session.options.clone(), false);
        if let Some(import) = import {
            setup.accept(import);
        }
        self.controls.deselect();
        self.dialog = Some(Dialog::Setup(Box::new(setup), false));
    }

    /// Ctrl+C copies the FEN, and with Shift the PGN. Whatever is pasted or dropped is offered as a new game.
    fn read_clipboard(&mut self, frame: &mut Frame<'_>) {
        for event in frame.ui.input(|input| input.events.clone()) {
            match ui::shortcut(&event) {
                Some((Key::C, modifiers)) if modifiers.command && modifiers.shift => self.copy(true, frame),
                _ if event == Event::Copy => self.copy(false, frame),
                _ => {}
            }
        }
        match setup::pasted_or_dropped(frame.ui) {
            Some(Ok(import)) => self.open_setup(Some(import)),
            Some(Err(problem)) => frame.app.notices.push(problem.to_string()),
            None => {}
        }
    }

    fn copy(&self, is_pgn: bool, frame: &mut Frame<'_>) {
        let (text, notice) = match is_pgn {
            true => (self.autosave.pgn(&self.session), tr!("chess-copied-pgn")),
            false => (self.session.game().board().to_string(), tr!("chess-copied-fen")),
        };
        frame.ui.ctx().copy_text(text);
        frame.app.notices.push(notice);
    }
}

pub(super) fn layout(screen: egui::Rect, settings: &Settings) -> Layout {
    Layout::new(screen, CameraMode::ALL[settings.chess_view as usize % CameraMode::ALL.len()])
}

impl Screen for ChessScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let (ui, had_dialog) = (frame.ui, self.dialog.is_some());
        let mut layout = layout(ui.ctx().content_rect(), &frame.app.user_data.settings);
        if matches!(self.dialog, Some(Dialog::Setup(..))) {
            layout = Layout::beside_menu(layout.screen, layout.mode);
        }
        if !had_dialog {
            self.read_input(frame, &layout);
        }
        if self.dialog.is_none() {
            self.advance(frame);
        }
        self.update_preview();
        let state = ViewState {
            session: self.preview.as_ref().unwrap_or(&self.session),
            controls: &self.controls,
            hint: self
                .session
                .hint()
                .filter(|_| self.hinted_at == Some(self.session.revision) && self.preview.is_none()),
            refusal: self.refusal,
            is_playing: self.dialog.is_none(),
            tick_fraction: if self.dialog.is_none() { frame.tick_fraction() } else { 1.0 },
        };
        let mut clicked = self.presenter.show(frame, &layout, &state);
        for (area, label, choice) in [
            (layout.menu_button, tr!("menu"), MenuAction::Pause),
            (layout.view_button, tr!("chess-view"), MenuAction::View),
        ] {
            clicked = clicked.or((self.dialog.is_none() && ui::button(ui, area, &label)).then_some(choice));
        }
        // A new dialog is first shown in the next frame, or it would react to the key that opened it.
        let flow = match had_dialog {
            true => self.show_dialog(frame, &layout),
            false => clicked.map(|choice| self.apply_choice(choice, frame)),
        };
        if flow.is_some() || had_dialog != self.dialog.is_some() {
            ui.ctx().request_repaint();
        }
        Ok(flow.unwrap_or(Transition::Stay))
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

    fn save_work(&mut self, _: &mut AppContext, _: bool) -> bool {
        self.autosave.save(&self.session);
        true
    }
}
