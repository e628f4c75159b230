//! The page on which a new game is agreed.

use std::path::{Path, PathBuf};

use cozy_chess::{Board, Color};
use egui::{Rect, Ui, vec2};

use super::menus::side_name;
use super::opponent::{Level, find_engine};
use super::position;
use super::session::{GameOptions, program_name};
use crate::base::error::{Error, Result};
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, FAINT, body};
use crate::ui::{Menu, Page, Row, Turn, fields, paint};

pub(super) enum SetupResult {
    Start(Box<GameOptions>),
    Continue,
    Back,
}

#[derive(Clone, Copy)]
enum Choice {
    Continue,
    Start,
    Side,
    Level,
    Opponent,
    Removals,
    TypePosition,
    OpenPosition,
    OpenEngine,
    Back,
}

enum Question {
    /// The text so far, and what is wrong with it.
    Position(String, Option<Error>),
    PositionFile(FileDialog),
    Engine(FileDialog),
}

pub(super) struct Setup {
    options: GameOptions,
    /// `None` is the built-in opponent.
    opponents: Vec<Option<PathBuf>>,
    offers_to_continue: bool,
    menu: Menu,
    question: Option<Question>,
}

impl Setup {
    pub fn new(options: GameOptions, offers_to_continue: bool) -> Self {
        let engines = [find_engine(Path::new("stockfish")), options.engine.clone()];
        let mut opponents: Vec<_> =
            [None].into_iter().chain(engines.into_iter().filter(Option::is_some)).collect();
        opponents.dedup();
        Self { options, opponents, offers_to_continue, menu: Menu::default(), question: None }
    }

    pub fn show(&mut self, ui: &Ui, room: Rect) -> Option<SetupResult> {
        if let Some(question) = self.question.take() {
            self.question = self.ask(ui, question);
            if self.question.is_none() {
                ui.ctx().request_repaint();
            }
            return None;
        }
        let rows = self.rows();
        let (choice, turn) = Page::new(tr!("chess")).show(ui, room, &mut self.menu, &rows, Choice::Back)?;
        self.apply_choice(choice, turn)
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let GameOptions { player, level, engine, removals, start, .. } = &self.options;
        let level_name = format!("chess-level-{}", level.number);
        let about_level = match engine {
            Some(_) => tr!("chess-level-engine-about"),
            None => tr!(format!("{level_name}-about")),
        };
        let opponent = engine.as_deref().map_or_else(|| tr!("chess-built-in"), program_name);
        let position = if *start == Board::startpos() { tr!("chess-usual") } else { tr!("chess-from-fen") };
        let resume = Row::new(tr!("continue"), Choice::Continue).about(tr!("chess-continue-about"));
        let rows = [
            Row::new(tr!("chess-new-game"), Choice::Start).about(tr!("chess-new-game-about")),
            Row::dial(tr!("chess-side"), side_name(*player), Choice::Side).about(tr!("chess-side-about")),
            Row::dial(tr!("chess-level"), format!("{}  {}", level.number, tr!(level_name)), Choice::Level)
                .about(about_level),
            Row::dial(tr!("chess-opponent"), opponent, Choice::Opponent).about(tr!("chess-opponent-about")),
            Row::dial(tr!("chess-removals"), removals, Choice::Removals).about(tr!("chess-removals-about")),
            Row::new(tr!("chess-position"), Choice::TypePosition)
                .showing(position)
                .about(tr!("chess-position-about")),
            Row::new(tr!("chess-open-fen"), Choice::OpenPosition).about(tr!("chess-open-fen-about")),
            Row::new(tr!("chess-open-engine"), Choice::OpenEngine).about(tr!("chess-open-engine-about")),
            Row::new(tr!("back"), Choice::Back),
        ];
        self.offers_to_continue.then_some(resume).into_iter().chain(rows).collect()
    }

    fn apply_choice(&mut self, choice: Choice, turn: Turn) -> Option<SetupResult> {
        let (options, here) = (&mut self.options, std::env::current_dir().unwrap_or_default());
        match choice {
            Choice::Continue => return Some(SetupResult::Continue),
            Choice::Start => return Some(SetupResult::Start(Box::new(options.clone()))),
            Choice::Back => return Some(SetupResult::Back),
            Choice::Side => options.player = turn.among(&Color::ALL, &options.player),
            Choice::Level => options.level = turn.among(&Level::ALL, &options.level),
            Choice::Opponent => options.engine = turn.among(&self.opponents, &options.engine),
            Choice::Removals => {
                options.removals = turn.along(0..=GameOptions::MAX_REMOVALS, 1, options.removals)
            }
            Choice::TypePosition => self.question = Some(Question::Position(options.start.to_string(), None)),
            Choice::OpenPosition => {
                self.question = Some(Question::PositionFile(FileDialog::to_open(&here, "fen")))
            }
            Choice::OpenEngine => {
                self.question = Some(Question::Engine(FileDialog::to_choose(&here, tr!("chess-open-engine"))))
            }
        }
        None
    }

    /// Returns the question again until it is settled.
    fn ask(&mut self, ui: &Ui, mut question: Question) -> Option<Question> {
        let screen = ui.ctx().content_rect();
        let dropped = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let is_engine = matches!(question, Question::Engine(_));
        match &mut question {
            Question::Position(typed, problem) => match ask_for_position(ui, typed, problem) {
                Some(true) if typed.trim().is_empty() => self.options.start = Board::startpos(),
                Some(true) => match position::parse(typed) {
                    Ok(start) => self.options.start = start,
                    Err(cause) => {
                        *problem = Some(cause);
                        return Some(question);
                    }
                },
                Some(false) => {}
                None => return Some(question),
            },
            Question::PositionFile(dialog) | Question::Engine(dialog) => {
                match dialog.show(ui, screen).or(dropped.map(Answer::Open)) {
                    Some(Answer::Open(path)) => {
                        let taken =
                            if is_engine { self.take_engine(&path) } else { self.take_position(&path) };
                        dialog.problem = Some(taken.err()?.to_string());
                        return Some(question);
                    }
                    Some(_) => {}
                    None => return Some(question),
                }
            }
        }
        None
    }

    fn take_position(&mut self, path: &Path) -> Result<()> {
        self.options.start = position::read(path)?;
        Ok(())
    }

    fn take_engine(&mut self, path: &Path) -> Result<()> {
        self.options.engine = Some(find_engine(path).ok_or_else(|| Error::new(tr!("chess-no-such-file")))?);
        if !self.opponents.contains(&self.options.engine) {
            self.opponents.push(self.options.engine.clone());
        }
        Ok(())
    }
}

/// Returns whether the text is confirmed or cancelled.
fn ask_for_position(ui: &Ui, typed: &mut String, problem: &mut Option<Error>) -> Option<bool> {
    let screen = ui.ctx().content_rect();
    let size = vec2((screen.width() - 24.0).min(760.0), 270.0);
    let room = fields::dialog_box(ui.painter(), screen, size, &tr!("chess-position"));
    let field = room.with_max_y(room.top() + 40.0);
    if fields::text_field(ui, "position", field, typed, true) {
        *problem = None;
    }
    let (note, colour) = problem
        .as_ref()
        .map_or_else(|| (tr!("chess-position-about"), FAINT), |cause| (cause.to_string(), ALARM));
    paint::paragraph(
        ui.painter(),
        field.center_bottom() + vec2(0.0, 12.0),
        room.width(),
        &note,
        body(16.0),
        colour,
    );
    fields::confirm_or_cancel(ui, room, &tr!("chess-use"))
}
