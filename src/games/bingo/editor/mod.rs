//! The editor: draw a board, set a goal or a bot, try it, ask the solver, and save it as one file.

mod draft;
#[cfg(test)]
mod tests;
mod tools;
mod workbench;

use std::path::Path;

use egui::{Key, Rect, vec2};

use self::draft::{Change, Draft};
use self::tools::{RADII, Selection, Tools};
use self::workbench::{Papers, Workbench};
use super::notes_dialog::NotesDialog;
use super::rules::lookahead::Lookahead;
use super::rules::solver::{self, Solution};
use super::rules::stage::{MAX_CAPTION_CHARS, MAX_NAME_CHARS};
use super::rules::{ComputerPlayer, Game, Notes, Outcome, Players, Stage, Style, cpu_sand};
use super::view::{Layout, previews, text};
use super::{LobbyPage, Route, dropped_path, stages_folder};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::platform::tasks::Task;
use crate::render::Graphics;
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, body, display};
use crate::ui::{self, Menu, Row, StepDirection, paint};

/// The games that each player gets when the solver is asked about a duel.
const TRIAL_GAMES: u32 = 10;

#[derive(Clone, Copy)]
enum EditorRow {
    Change(Change),
    Notes,
    Try,
    Solve,
    Save,
    Open,
    Clear,
    Back,
}

enum Verdict {
    Puzzle(Option<Solution>),
    /// The wins of the `ghost` player and of the `random` one.
    Duel([u32; 2]),
}

/// What the editor keeps while its stage is being tried.
#[derive(Clone)]
pub(crate) struct EditorState {
    papers: Papers,
    selection: Selection,
}

pub(super) struct Editor {
    bench: Workbench,
    tools: Tools,
    menu: Menu,
    files: Option<FileDialog>,
    notes: Option<NotesDialog>,
    solver: Option<Task<Verdict>>,
    /// What the solver has said.
    verdict: Option<String>,
    /// The revision of the draft that those two are about.
    judged: u64,
}

impl Editor {
    /// Without a `state`, it goes on with the draft that was last left.
    pub fn new(graphics: &Graphics, app: &mut AppContext, state: Option<EditorState>) -> Result<Self> {
        let EditorState { papers, selection } = state
            .unwrap_or_else(|| EditorState { papers: Papers::open(app), selection: Selection::default() });
        Ok(Self {
            bench: Workbench::new(graphics, papers)?,
            tools: Tools::new(selection),
            menu: Menu::default(),
            files: None,
            notes: None,
            solver: None,
            verdict: None,
            judged: 0,
        })
    }

    /// A draft that was put aside opens too, though it cannot be played yet.
    fn open_file(&mut self, path: &Path, app: &mut AppContext) -> Result<()> {
        let as_draft = |problem| Stage::read_draft(path).map(|stage| (stage, None)).map_err(|_| problem);
        let (stage, notice) = Stage::read(path).or_else(as_draft)?;
        app.notices.extend(notice);
        self.bench.replace(Draft::of(&stage))
    }

    /// The stage takes the file's name.
    fn save_file(&mut self, path: &Path, app: &mut AppContext) -> Result<()> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.chars().filter(|letter| !letter.is_control()).take(MAX_NAME_CHARS).collect();
        self.bench.file(name, |stage| stage.write(path))?;
        app.notices.push(tr!("saved-file", file = path.display().to_string()));
        Ok(())
    }

    fn draw(&mut self, frame: &Frame<'_>, layout: &Layout) -> Result<()> {
        for event in frame.ui.input(|input| input.events.clone()) {
            match ui::shortcut(&event).filter(|(_, modifiers)| modifiers.command && !self.tools.is_dragging())
            {
                Some((Key::Z, modifiers)) if !modifiers.shift => self.bench.undo()?,
                Some((Key::Z | Key::Y, _)) => self.bench.redo()?,
                _ => self.tools.read(&event, layout.board, &mut self.bench)?,
            }
        }
        self.tools.hold(&mut self.bench)?;
        self.tools.paint_cursor(frame.ui, layout.board);
        Ok(())
    }

    fn show_tools(&mut self, ui: &egui::Ui, area: Rect) -> Result<()> {
        paint::fitted(ui.painter(), area.with_max_y(area.top() + 36.0), &tr!("editor"), display(30.0), CREAM);
        self.tools.show_buttons(ui, area.with_min_y(area.top() + 46.0));
        let button = |row: f32, column: f32, columns: f32| {
            let size = vec2((area.width() + 8.0) / columns, 42.0);
            Rect::from_min_size(
                area.min + vec2(0.0, 50.0 + Tools::HEIGHT) + size * vec2(column, row),
                size - vec2(8.0, 8.0),
            )
        };
        let size = tr!("editor-size", size = 2 * self.tools.selection.radius + 1);
        paint::fitted(
            ui.painter(),
            button(0.0, 1.0, 4.0).union(button(0.0, 2.0, 4.0)),
            &size,
            body(16.0),
            CREAM,
        );
        for (column, label, turn) in [(0.0, "-", StepDirection::Back), (3.0, "+", StepDirection::Next)] {
            if ui::button(ui, button(0.0, column, 4.0), label) {
                self.tools.selection.radius = turn.along(
                    RADII,
                    if self.tools.selection.radius < 4 { 1 } else { 2 },
                    self.tools.selection.radius,
                );
            }
        }
        if ui::button(ui, button(1.0, 0.0, 2.0), &tr!("undo")) {
            self.bench.undo()?;
        }
        if ui::button(ui, button(1.0, 1.0, 2.0), &tr!("editor-redo")) {
            self.bench.redo()?;
        }
        let help = button(2.0, 0.0, 1.0).center_top() + vec2(0.0, 4.0);
        // A tall window's panels have no room for it.
        if area.contains(help + vec2(0.0, 40.0)) {
            paint::paragraph(
                ui.painter(),
                help,
                area.width(),
                &self.tools.help(),
                body(15.0),
                ui::theme::FAINT,
            );
        }
        Ok(())
    }

    fn rows(&self) -> Vec<Row<EditorRow>> {
        let mut rows: Vec<_> =
            self.bench.draft().rows().into_iter().map(|row| row.map(EditorRow::Change)).collect();
        let is_complete = self.bench.draft().is_complete();
        rows.extend([
            Row::new(tr!("editor-notes"), EditorRow::Notes),
            Row::new(tr!("editor-try"), EditorRow::Try).only_if(is_complete),
            Row::new(tr!("editor-solve"), EditorRow::Solve).only_if(is_complete && self.solver.is_none()),
            Row::new(tr!("save"), EditorRow::Save).only_if(is_complete),
            Row::new(tr!("open"), EditorRow::Open),
            Row::new(tr!("editor-clear"), EditorRow::Clear),
            Row::new(tr!("back"), EditorRow::Back),
        ]);
        rows
    }

    fn follow(&mut self, row: EditorRow, turn: StepDirection, app: &AppContext) -> Result<Transition> {
        self.bench.capture()?;
        let stage = self.bench.draft().stage();
        match row {
            EditorRow::Change(change) => {
                if let Some(turned) = self.bench.draft().turned(change, turn) {
                    self.bench.change(|draft| *draft = turned)?;
                }
            }
            EditorRow::Notes => {
                let Notes { maker, caption } = &stage.notes;
                self.notes = Some(NotesDialog::new([
                    ("editor-maker", maker, MAX_NAME_CHARS),
                    ("editor-caption", caption, MAX_CAPTION_CHARS),
                ]));
            }
            // The rows went by the board as it was before the last stroke came to rest.
            EditorRow::Try | EditorRow::Solve | EditorRow::Save if !self.bench.draft().is_complete() => {}
            EditorRow::Try => {
                let state = EditorState { papers: self.bench.papers(), selection: self.tools.selection };
                let back = Route::Editor(Some(Box::new(state)));
                return Ok(Route::Try(stage, Box::new(back)).open());
            }
            EditorRow::Solve => {
                self.judged = self.bench.revision;
                self.solver =
                    Some(Task::spawn("solver", move |cancel| judge(&stage, &|| !cancel.is_cancelled())));
            }
            EditorRow::Save => {
                self.files = Some(FileDialog::to_save_as(&stages_folder(app), "puzzle", Stage::EXTENSION))
            }
            EditorRow::Open => self.files = Some(FileDialog::to_open(&stages_folder(app), Stage::EXTENSION)),
            EditorRow::Clear => self.bench.replace(Draft::blank())?,
            EditorRow::Back => return Ok(Route::Lobby(LobbyPage::Puzzles, "editor".into()).open()),
        }
        Ok(Transition::Stay)
    }

    fn take_verdict(&mut self, verdict: Verdict) {
        self.verdict = Some(match verdict {
            Verdict::Puzzle(None) => tr!("editor-unsolved"),
            Verdict::Puzzle(Some(solution)) => {
                self.bench.adopt(solution);
                tr!("editor-solved", three = self.bench.draft().puzzle().stars[1])
            }
            Verdict::Duel([ghost, random]) => {
                tr!("editor-duel", games = TRIAL_GAMES, ghost = ghost, random = random)
            }
        });
    }

    fn status(&self) -> String {
        match &self.verdict {
            Some(verdict) => verdict.clone(),
            None if self.solver.is_some() => tr!("editor-solving"),
            None if self.bench.draft().shows_marks() && self.bench.draft().marks.is_empty() => {
                tr!("editor-needs-marks")
            }
            None if !self.bench.draft().is_complete() => tr!("editor-already-met"),
            None => text::task(&self.bench.draft().stage()),
        }
    }

    fn show_files(&mut self, frame: &mut Frame<'_>) {
        let answer =
            self.files.as_mut().and_then(|dialog| dialog.show(frame.ui, frame.ui.ctx().content_rect()));
        let result = match dropped_path(frame).map(Answer::Open).or(answer) {
            None => return,
            Some(Answer::Open(path)) => self.open_file(&path, frame.app),
            Some(Answer::Save(path)) => self.save_file(&path, frame.app),
            Some(Answer::Cancel) => Ok(()),
        };
        match (result, &mut self.files) {
            (Ok(()), files) => *files = None,
            (Err(problem), Some(dialog)) => dialog.problem = Some(problem.to_string()),
            (Err(problem), None) => frame.app.notices.push(ui::capitalised(&problem.to_string())),
        }
        frame.ui.ctx().request_repaint();
    }

    fn show_notes(&mut self, ui: &egui::Ui) {
        let Some(answer) = self.notes.as_mut().and_then(|dialog| dialog.show(ui, ui.ctx().content_rect()))
        else {
            return;
        };
        if let Some(Ok([maker, caption])) = answer.map(<[String; 2]>::try_from) {
            self.bench.set_notes(Notes { maker, caption });
        }
        self.notes = None;
        ui.ctx().request_repaint();
    }

    fn edit(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Result<Transition> {
        let (ui, rows) = (frame.ui, self.rows());
        self.draw(frame, layout)?;
        let heights = [Tools::HEIGHT + 250.0, Menu::height(rows.len()) + 32.0];
        let [left, right] = [0, 1].map(|side| {
            let panel = layout.panels[side];
            let panel = panel.with_max_y(panel.bottom().min(panel.top() + heights[side]));
            paint::panel(ui.painter(), panel, 16.0);
            panel.shrink(16.0)
        });
        self.show_tools(ui, left)?;
        let back = ui::pressed(ui, &[Key::Escape]).then_some((EditorRow::Back, StepDirection::Next));
        self.menu
            .show(ui, right, &rows)
            .or(back)
            .map_or(Ok(Transition::Stay), |(row, turn)| self.follow(row, turn, frame.app))
    }
}

/// Solves a puzzle, or finds how hard a duel is.
fn judge(stage: &Stage, is_wanted: &dyn Fn() -> bool) -> Result<Verdict> {
    if stage.puzzle.is_some() {
        return solver::solve(stage, 0, is_wanted).map(Verdict::Puzzle);
    }
    let (sand, lookahead, mut wins) = (&mut cpu_sand(), &mut Lookahead::new(Box::new(cpu_sand())), [0; 2]);
    for (style, wins) in [Style::Ghost, Style::Random].into_iter().zip(&mut wins) {
        for seed in (0..TRIAL_GAMES).take_while(|_| is_wanted()) {
            let mut game = Game::new(stage.clone(), seed, sand)?;
            ComputerPlayer::new(style, seed, lookahead).play(&mut game, sand, &mut |_| !is_wanted())?;
            *wins += u32::from(game.outcome() == Some(Outcome::Victory));
        }
    }
    Ok(Verdict::Duel(wins))
}

impl Screen for Editor {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let (layout, ui) = (Layout::of(frame), frame.ui);
        self.bench.go_on_replacing(frame.app)?;
        if self.judged != self.bench.revision {
            self.solver = None;
            self.verdict = None;
        }
        match Task::poll(&mut self.solver) {
            Some(Ok(verdict)) => self.take_verdict(verdict),
            Some(Err(problem)) => frame.app.report(&problem),
            None => {}
        }
        self.bench.board.show(frame, layout.board);
        if self.bench.draft().shows_marks() {
            previews::marks(ui.painter(), layout.board, self.bench.board.counts(), &self.bench.draft().marks);
        }
        previews::spots(ui.painter(), layout.board, &self.bench.draft().puzzle().hint());
        paint::pill(
            ui.painter(),
            layout.score_bar.center(),
            layout.hint_width,
            &self.status(),
            body(16.0),
            BRASS,
        );

        let revision = self.bench.revision;
        let is_dialog_open = self.files.is_some();
        let mut transition = Transition::Stay;
        if self.notes.is_some() {
            self.show_notes(ui);
        } else if !is_dialog_open {
            transition = self.edit(frame, &layout)?;
        }
        // The key that has just opened a dialog must not also answer it.
        if is_dialog_open || self.files.is_none() {
            self.show_files(frame);
        }
        let is_changing =
            self.tools.is_dragging() || self.bench.is_being_replaced() || revision != self.bench.revision;
        if !self.bench.board.run(frame.ticks)? || is_changing {
            ui.ctx().request_repaint();
        } else if self.bench.is_board_stale() {
            // Whether the draft is complete depends on its board.
            self.bench.capture()?;
            ui.ctx().request_repaint();
        } else if self.solver.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        Ok(transition)
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.tools.let_go();
        self.bench.board.renew(graphics)
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.bench.board.custom_pass()
    }

    fn save_work(&mut self, app: &mut AppContext, is_leaving: bool) -> bool {
        if is_leaving {
            self.tools.let_go();
        }
        self.bench.save_work(is_leaving).inspect_err(|problem| app.report(problem)).unwrap_or(true)
    }
}
