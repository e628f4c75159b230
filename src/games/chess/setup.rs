//! The page on which a new game is set up. The table behind it previews that game.

use std::path::Path;

use cozy_chess::{Board, Color};
use egui::{Event, Rect, Ui, ViewportCommand, vec2};

use super::import::{self, Import, PgnFile};
use super::menus::side_name;
use super::opponent::{EngineCommand, Level, split_words};
use super::options::GameOptions;
use super::rules::Game;
use super::rules::pgn_reader::{PgnGame, move_number};
use crate::base::error::{Error, Result};
use crate::platform::IS_BROWSER;
use crate::platform::storage::files;
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, FAINT, body};
use crate::ui::{Menu, Page, Row, StepDirection, fields, paint};

pub(super) enum SetupResult {
    /// Start [`Setup::game`].
    Start,
    Continue,
    Back,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SetupRow {
    Continue,
    Start,
    PgnGame,
    PgnMove,
    Side,
    Level,
    Opponent,
    EngineArguments,
    Removals,
    TypePosition,
    Paste,
    OpenFile,
    OpenEngine,
    Back,
}

/// A dialog over the page, with the row that opened it.
enum Dialog {
    /// The text so far, and what is wrong with it.
    Text(SetupRow, String, Option<Error>),
    File(SetupRow, FileDialog),
}

/// A PGN file, and the point in it that the new game starts from.
struct OpenedPgn {
    file: PgnFile,
    index: usize,
    game: Result<PgnGame>,
    plies: usize,
}

impl OpenedPgn {
    fn new(file: PgnFile, index: usize) -> Self {
        let game = file.game(index);
        Self { plies: game.as_ref().map_or(0, |game| game.moves.len()), file, index, game }
    }
}

pub(super) struct Setup {
    options: GameOptions,
    pgn: Option<OpenedPgn>,
    /// The game that Start would begin.
    game: Game,
    /// The opponents to choose from. `None` is the built-in one.
    opponents: Vec<Option<EngineCommand>>,
    offers_to_continue: bool,
    /// Why the last paste or dropped file was refused.
    problem: Option<Error>,
    menu: Menu,
    dialog: Option<Dialog>,
}

/// The text that was pasted in this frame, or the file that was dropped on the window.
pub(super) fn pasted_or_dropped(ui: &Ui) -> Option<Result<Import>> {
    ui.input(|input| {
        let pasted = input.events.iter().find_map(|event| match event {
            Event::Paste(text) => Some(import::parse(text)),
            _ => None,
        });
        pasted.or_else(|| Some(import::read(input.raw.dropped_files.first()?.path())))
    })
}

impl Setup {
    pub fn new(options: GameOptions, offers_to_continue: bool) -> Self {
        let engines = [EngineCommand::parse("stockfish").resolved(), options.engine.clone()];
        let mut opponents: Vec<_> =
            [None].into_iter().chain(engines.into_iter().flatten().map(Some)).collect();
        opponents.dedup();
        Self {
            game: options.new_game(),
            options,
            pgn: None,
            opponents,
            offers_to_continue,
            problem: None,
            menu: Menu::default(),
            dialog: None,
        }
    }

    /// The game that Start would begin, and its options.
    pub fn game(&self) -> (GameOptions, Game) {
        (GameOptions { start: self.game.start().clone(), ..self.options.clone() }, self.game.clone())
    }

    /// Whether the table should show the unfinished game rather than the new one.
    pub fn is_continue_selected(&self) -> bool {
        self.offers_to_continue && self.menu.selected == 0
    }

    /// Takes a position or a game, and selects Start.
    pub fn accept(&mut self, import: Import) {
        match import {
            Import::Position(start) => {
                self.options.start = start;
                self.pgn = None;
            }
            Import::Games(file) => {
                let pgn = self.pgn.insert(OpenedPgn::new(file, 0));
                let side = pgn.game.as_ref().ok().and_then(PgnGame::players_side);
                self.options.player = side.unwrap_or(self.options.player);
            }
        }
        self.menu = Menu::at(self.offers_to_continue.into());
        self.rebuild_game();
    }

    fn rebuild_game(&mut self) {
        self.game = match &self.pgn {
            Some(OpenedPgn { game: Ok(game), plies, .. }) => {
                game.replay(*plies, self.options.player, self.options.removals)
            }
            _ => self.options.new_game(),
        };
    }

    pub fn show(&mut self, ui: &Ui, area: Rect) -> Option<SetupResult> {
        if let Some(dialog) = self.dialog.take() {
            self.dialog = self.show_dialog(ui, dialog);
            if self.dialog.is_none() {
                ui.ctx().request_repaint();
            }
            return None;
        }
        if let Some(import) = pasted_or_dropped(ui) {
            self.problem = import.map(|import| self.accept(import)).err();
            ui.ctx().request_repaint();
        }
        let (rows, was_continue_selected) = (self.rows(), self.is_continue_selected());
        let notice = || import::notice(self.pgn.as_ref()?.game.as_ref().ok()?);
        let text = self.problem.as_ref().map(Error::to_string).or_else(notice).unwrap_or_default();
        let chosen =
            Page { text, ..Page::new(tr!("chess")) }.show(ui, area, &mut self.menu, &rows, SetupRow::Back);
        if was_continue_selected != self.is_continue_selected() {
            ui.ctx().request_repaint();
        }
        let (choice, turn) = chosen?;
        self.problem = None;
        self.apply_choice(ui, choice, turn)
    }

    fn rows(&self) -> Vec<Row<SetupRow>> {
        let GameOptions { player, level, engine, removals, start, .. } = &self.options;
        let row = |id: &str, choice| Row::new(tr!(id), choice).about(tr!(format!("{id}-about")));
        let stepper = |id: &str, value: String, choice| {
            Row::stepper(tr!(id), value, choice).about(tr!(format!("{id}-about")))
        };
        let level_id = format!("chess-level-{}", level.number);
        let about_level = match engine {
            Some(_) => tr!("chess-level-engine-about"),
            None => tr!(format!("{level_id}-about")),
        };
        let position = match self.pgn {
            Some(_) => tr!("chess-from-pgn"),
            None if *start == Board::startpos() => tr!("chess-usual"),
            None => tr!("chess-from-fen"),
        };
        let mut rows = Vec::new();
        if self.offers_to_continue {
            rows.push(Row::new(tr!("continue"), SetupRow::Continue).about(tr!("chess-continue-about")));
        }
        rows.push(
            row("chess-new-game", SetupRow::Start)
                .only_if(self.pgn.as_ref().is_none_or(|pgn| pgn.game.is_ok())),
        );
        if let Some(OpenedPgn { file, index, game, .. }) = &self.pgn {
            let about =
                game.as_ref().map_or_else(Error::to_string, |game| game.names.join("\n").trim().to_owned());
            let number = format!("{} / {}", index + 1, file.count());
            rows.extend(
                (file.count() > 1)
                    .then(|| Row::stepper(tr!("chess-pgn-game"), number, SetupRow::PgnGame).about(about)),
            );
            let last_move = self
                .game
                .turns()
                .last()
                .map(|turn| format!("{} {}", move_number(&turn.before), turn.notation));
            rows.push(stepper(
                "chess-pgn-after",
                last_move.unwrap_or_else(|| "–".to_owned()),
                SetupRow::PgnMove,
            ));
        }
        rows.extend([
            stepper("chess-side", side_name(*player), SetupRow::Side),
            Row::stepper(tr!("chess-level"), format!("{}  {}", level.number, tr!(level_id)), SetupRow::Level)
                .about(about_level),
            stepper(
                "chess-opponent",
                engine.as_ref().map_or_else(|| tr!("chess-built-in"), EngineCommand::name),
                SetupRow::Opponent,
            ),
        ]);
        rows.extend(engine.as_ref().map(|engine| {
            row("chess-arguments", SetupRow::EngineArguments).showing(engine.arguments.join(" "))
        }));
        rows.extend([
            stepper("chess-removals", removals.to_string(), SetupRow::Removals),
            row("chess-position", SetupRow::TypePosition).showing(position),
            row("chess-paste", SetupRow::Paste),
            row("chess-open-file", SetupRow::OpenFile),
            row("chess-open-engine", SetupRow::OpenEngine),
            Row::new(tr!("back"), SetupRow::Back),
        ]);
        let is_about_engines =
            |row: &Row<_>| matches!(row.choice, Some(SetupRow::Opponent | SetupRow::OpenEngine));
        rows.retain(|row| !(IS_BROWSER && is_about_engines(row)));
        rows
    }

    fn apply_choice(&mut self, ui: &Ui, choice: SetupRow, turn: StepDirection) -> Option<SetupResult> {
        let (options, here) = (&mut self.options, files::current_folder());
        let step = |index: usize, count: usize| turn.among(&Vec::from_iter(0..count), &index);
        match choice {
            SetupRow::Continue => return Some(SetupResult::Continue),
            SetupRow::Start => return Some(SetupResult::Start),
            SetupRow::Back => return Some(SetupResult::Back),
            SetupRow::PgnGame => {
                let OpenedPgn { file, index, .. } = self.pgn.take()?;
                let next = step(index, file.count());
                self.pgn = Some(OpenedPgn::new(file, next));
            }
            SetupRow::PgnMove => {
                let pgn = self.pgn.as_mut()?;
                pgn.plies = step(pgn.plies, pgn.game.as_ref().ok()?.moves.len() + 1);
            }
            SetupRow::Side => options.player = turn.among(&Color::ALL, &options.player),
            SetupRow::Level => options.level = turn.among(&Level::ALL, &options.level),
            SetupRow::Opponent => options.engine = turn.among(&self.opponents, &options.engine),
            SetupRow::Removals => {
                options.removals = turn.along(0..=GameOptions::MAX_REMOVALS, 1, options.removals)
            }
            SetupRow::EngineArguments => {
                self.dialog =
                    Some(Dialog::Text(choice, shell_words::join(&options.engine.as_ref()?.arguments), None))
            }
            SetupRow::TypePosition => {
                self.dialog = Some(Dialog::Text(choice, self.game.board().to_string(), None))
            }
            SetupRow::Paste => ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste),
            SetupRow::OpenFile => {
                self.dialog =
                    Some(Dialog::File(choice, FileDialog::to_open_any(&here, &["pgn", "fen", "epd"])))
            }
            SetupRow::OpenEngine => {
                self.dialog =
                    Some(Dialog::File(choice, FileDialog::to_choose(&here, tr!("chess-open-engine"))))
            }
        }
        self.rebuild_game();
        None
    }

    /// Returns the dialog for as long as it stays open.
    fn show_dialog(&mut self, ui: &Ui, mut dialog: Dialog) -> Option<Dialog> {
        match &mut dialog {
            Dialog::Text(choice, typed, problem) => {
                let is_position = *choice == SetupRow::TypePosition;
                match ask_for_text(
                    ui,
                    if is_position { "chess-position" } else { "chess-arguments" },
                    typed,
                    problem,
                ) {
                    Some(true) if is_position => *problem = Some(self.set_position(typed).err()?),
                    Some(true) => *problem = Some(self.set_arguments(typed).err()?),
                    Some(false) => return None,
                    None => {}
                }
            }
            Dialog::File(choice, picker) => {
                let dropped =
                    ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
                match picker.show(ui, ui.ctx().content_rect()).or(dropped.map(Answer::Open)) {
                    Some(Answer::Open(path)) => {
                        let opened = match choice {
                            SetupRow::OpenEngine => self.set_engine(&path, Vec::new()),
                            _ => import::read(&path).map(|import| self.accept(import)),
                        };
                        picker.problem = Some(opened.err()?.to_string());
                    }
                    Some(_) => return None,
                    None => {}
                }
            }
        }
        Some(dialog)
    }

    fn set_position(&mut self, typed: &str) -> Result<()> {
        let start = if typed.trim().is_empty() { Board::startpos() } else { import::parse_fen(typed)? };
        self.accept(Import::Position(start));
        Ok(())
    }

    fn set_arguments(&mut self, typed: &str) -> Result<()> {
        let arguments = split_words(typed).ok_or_else(|| Error::new(tr!("chess-open-quote")))?;
        let program = self.options.engine.as_ref().map(|engine| engine.program.clone()).unwrap_or_default();
        self.set_engine(&program, arguments)
    }

    fn set_engine(&mut self, program: &Path, arguments: Vec<String>) -> Result<()> {
        let command = EngineCommand { program: program.to_owned(), arguments }.resolved();
        let command = command.ok_or_else(|| Error::new(tr!("chess-no-such-file")))?;
        self.opponents.retain(|known| known.as_ref().is_none_or(|known| known.program != command.program));
        self.opponents.push(Some(command.clone()));
        self.options.engine = Some(command);
        Ok(())
    }
}

/// Shows a dialog with one text field, headed by the message `id`. Returns whether the text is confirmed or
/// cancelled, once it is.
fn ask_for_text(ui: &Ui, id: &str, typed: &mut String, problem: &mut Option<Error>) -> Option<bool> {
    let screen = ui.ctx().content_rect();
    let size = vec2((screen.width() - 24.0).min(760.0), 270.0);
    let area = fields::dialog_box(ui.painter(), screen, size, &tr!(id));
    let field = area.with_max_y(area.top() + 40.0);
    if fields::text_field(ui, id, field, typed, true) {
        *problem = None;
    }
    let (note, colour) = problem
        .as_ref()
        .map_or_else(|| (tr!(format!("{id}-about")), FAINT), |cause| (cause.to_string(), ALARM));
    let top = field.center_bottom() + vec2(0.0, 12.0);
    paint::paragraph(ui.painter(), top, area.width(), &note, body(16.0), colour);
    fields::confirm_or_cancel(ui, area, &tr!("chess-use"))
}
