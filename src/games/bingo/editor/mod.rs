//! The editor: draw a board, set a goal or a bot, try it, ask the solver, and save it as one file.

mod draft;
mod tools;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Rect, vec2};

use self::draft::{Change, Draft};
use self::tools::{Action, RADII, Tools};
use super::rules::lookahead::Lookahead;
use super::rules::solver::{self, Solution};
use super::rules::stage::{self, MAX_NAME_CHARS};
use super::rules::{ComputerPlayer, Game, Outcome, Players, Stage, Style, cpu_sand};
use super::table::FreeBoard;
use super::view::{Layout, previews, text};
use super::{LobbyPage, Route, STAGES_FOLDER, dialog_folder, dropped_path};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::app::user_data::make_folder;
use crate::base::error::Result;
use crate::platform::tasks::Task;
use crate::render::Graphics;
use crate::sand::{Pixel, flood_fill};
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, body, display};
use crate::ui::{self, Menu, Row, StepDirection, paint};

/// In the data folder. The draft is kept there whenever the editor is left.
const DRAFT_FILE: &str = "editor-draft.toml";
const MAX_UNDO: usize = 100;
/// The games that each player gets when the solver is asked about a duel.
const TRIAL_GAMES: u32 = 10;

#[derive(Clone, Copy)]
enum Choice {
    Change(Change),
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
    draft: Draft,
    history: [Vec<Draft>; 2],
    tools: Tools,
}

pub(super) struct Editor {
    table: FreeBoard,
    /// Its board is brought up to date only by [`Self::capture`], since the sand lives on the GPU.
    draft: Draft,
    is_board_stale: bool,
    /// The drafts to undo to and to redo to, the nearest last.
    history: [Vec<Draft>; 2],
    tools: Tools,
    menu: Menu,
    files: Option<FileDialog>,
    solver: Option<Task<Verdict>>,
    /// What the solver said of the present draft.
    verdict: Option<String>,
}

fn draft_path(app: &AppContext) -> Option<PathBuf> {
    Some(app.user_data.folders.as_ref()?.data.join(DRAFT_FILE))
}

fn stages_folder(app: &AppContext) -> PathBuf {
    if let Some(folders) = &app.user_data.folders {
        // If it cannot be made, the dialog opens elsewhere and the stage can still be saved.
        let _ = make_folder(&folders.data.join(STAGES_FOLDER));
    }
    dialog_folder(app, STAGES_FOLDER)
}

impl Editor {
    /// Without a `state`, it goes on with the draft that was last left.
    pub fn new(graphics: &Graphics, app: &mut AppContext, state: Option<EditorState>) -> Result<Self> {
        let mut last_left = || {
            let path = draft_path(app).filter(|path| path.exists())?;
            let read = Stage::read_draft(&path).inspect_err(|problem| {
                // The next draft would replace it.
                let _ = std::fs::rename(&path, path.with_extension("damaged.toml"));
                app.report(problem);
            });
            Some(Draft::of(&read.ok()?))
        };
        let EditorState { draft, history, tools } = state.unwrap_or_else(|| EditorState {
            draft: last_left().unwrap_or_else(Draft::blank),
            history: Default::default(),
            tools: Tools::default(),
        });
        Ok(Self {
            table: FreeBoard::new(graphics, &draft.board)?,
            draft,
            is_board_stale: false,
            history,
            tools,
            menu: Menu::default(),
            files: None,
            solver: None,
            verdict: None,
        })
    }

    /// Reads the board back into the draft, with its sand at rest.
    fn capture(&mut self) -> Result<()> {
        if self.is_board_stale {
            self.draft.board = Arc::new(stage::settled(&self.table.field()?)?);
            self.is_board_stale = false;
        }
        Ok(())
    }

    /// Call before each change that undo should take back.
    fn begin_change(&mut self) -> Result<()> {
        self.capture()?;
        let [undo, redo] = &mut self.history;
        undo.drain(..undo.len().saturating_sub(MAX_UNDO - 1));
        undo.push(self.draft.clone());
        redo.clear();
        self.draft.forget_solution();
        (self.solver, self.verdict) = (None, None);
        Ok(())
    }

    fn show_draft(&mut self, draft: Draft) -> Result<()> {
        (self.draft, self.is_board_stale, self.solver, self.verdict) = (draft, false, None, None);
        self.table.load(&self.draft.board)
    }

    fn undo(&mut self, is_redo: bool) -> Result<()> {
        self.capture()?;
        let Some(draft) = self.history[usize::from(is_redo)].pop() else { return Ok(()) };
        self.history[usize::from(!is_redo)].push(self.draft.clone());
        self.show_draft(draft)
    }

    fn open_file(&mut self, path: &Path, app: &mut AppContext) -> Result<()> {
        let (stage, notice) = Stage::read(path)?;
        app.notices.extend(notice);
        self.begin_change()?;
        self.show_draft(Draft::of(&stage))
    }

    /// The stage takes the file's name.
    fn save_file(&mut self, path: &Path, app: &mut AppContext) -> Result<()> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        self.draft.name = name.chars().filter(|letter| !letter.is_control()).take(MAX_NAME_CHARS).collect();
        self.draft.stage().write(path)?;
        app.notices.push(tr!("saved-file", file = path.display().to_string()));
        Ok(())
    }

    fn draw(&mut self, frame: &Frame<'_>, layout: &Layout) -> Result<()> {
        let events = frame.ui.input(|input| input.events.clone());
        for event in &events {
            match ui::shortcut(event).filter(|(_, modifiers)| modifiers.command && !self.tools.is_dragging())
            {
                Some((Key::Z, modifiers)) => self.undo(modifiers.shift)?,
                Some((Key::Y, _)) => self.undo(true)?,
                _ => {}
            }
        }
        for action in self.tools.read(&events, layout.board) {
            match action {
                Action::Begin => self.begin_change()?,
                Action::Mark(cell) => self.draft.cycle_mark(cell),
                Action::Fill(at, pixel) => self.flood_fill(at, pixel)?,
                Action::Draw(edit) => {
                    self.table.edit(&edit.into());
                    self.is_board_stale = true;
                }
            }
        }
        self.tools.paint_cursor(frame.ui, layout.board);
        Ok(())
    }

    fn flood_fill(&mut self, at: [i32; 2], pixel: Pixel) -> Result<()> {
        let mut board = self.table.field()?;
        let size = [board.width(), board.height()];
        let Some((area, inside)) = flood_fill::connected(size, at, |x, y| board.get(x, y)) else {
            return Ok(());
        };
        for (x, y) in area.points().filter(|&(x, y)| inside[(y * size[0] + x) as usize]) {
            board.set(x, y, pixel);
        }
        self.is_board_stale = true;
        self.table.load(&board)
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
        let size = tr!("editor-size", size = 2 * self.tools.radius + 1);
        paint::fitted(
            ui.painter(),
            button(0.0, 1.0, 4.0).union(button(0.0, 2.0, 4.0)),
            &size,
            body(16.0),
            CREAM,
        );
        for (column, label, turn) in [(0.0, "-", StepDirection::Back), (3.0, "+", StepDirection::Next)] {
            if ui::button(ui, button(0.0, column, 4.0), label) {
                self.tools.radius =
                    turn.along(RADII, if self.tools.radius < 4 { 1 } else { 2 }, self.tools.radius);
            }
        }
        for (column, label) in [(0.0, tr!("undo")), (1.0, tr!("editor-redo"))] {
            if ui::button(ui, button(1.0, column, 2.0), &label) {
                self.undo(column > 0.0)?;
            }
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

    fn rows(&self) -> Vec<Row<Choice>> {
        let mut rows: Vec<_> = self.draft.rows().into_iter().map(|row| row.map(Choice::Change)).collect();
        let is_complete = self.draft.is_complete();
        rows.extend([
            Row::new(tr!("editor-try"), Choice::Try).only_if(is_complete),
            Row::new(tr!("editor-solve"), Choice::Solve).only_if(is_complete && self.solver.is_none()),
            Row::new(tr!("save"), Choice::Save).only_if(is_complete),
            Row::new(tr!("open"), Choice::Open),
            Row::new(tr!("editor-clear"), Choice::Clear),
            Row::new(tr!("back"), Choice::Back),
        ]);
        rows
    }

    fn follow(&mut self, choice: Choice, turn: StepDirection, app: &AppContext) -> Result<Transition> {
        self.capture()?;
        let stage = self.draft.stage();
        match choice {
            Choice::Change(change) => {
                if let Some(turned) = self.draft.turned(change, turn) {
                    self.begin_change()?;
                    self.draft = turned;
                }
            }
            // The rows went by the board as it was before the last stroke came to rest.
            Choice::Try | Choice::Solve | Choice::Save if !self.draft.is_complete() => {}
            Choice::Try => {
                let (draft, history, tools) =
                    (self.draft.clone(), self.history.clone(), self.tools.released());
                let back = Route::Editor(Some(Box::new(EditorState { draft, history, tools })));
                return Ok(Route::Try(stage, Box::new(back)).open());
            }
            Choice::Solve => {
                self.solver =
                    Some(Task::spawn("solver", move |token| judge(&stage, &|| !token.is_cancelled())))
            }
            Choice::Save => {
                self.files = Some(FileDialog::to_save_as(&stages_folder(app), "puzzle", Stage::EXTENSION))
            }
            Choice::Open => self.files = Some(FileDialog::to_open(&stages_folder(app), Stage::EXTENSION)),
            Choice::Clear => {
                self.begin_change()?;
                self.show_draft(Draft::blank())?;
            }
            Choice::Back => return Ok(Route::Lobby(LobbyPage::Puzzles, "editor".into()).open()),
        }
        Ok(Transition::Stay)
    }

    fn take_verdict(&mut self, verdict: Verdict) {
        self.verdict = Some(match verdict {
            Verdict::Puzzle(None) => tr!("editor-unsolved"),
            Verdict::Puzzle(Some(solution)) => {
                self.draft.adopt(solution);
                tr!("editor-solved", three = self.draft.puzzle().stars[1])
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
            None if self.draft.shows_marks() && self.draft.marks.is_empty() => tr!("editor-needs-marks"),
            None if !self.draft.is_complete() => tr!("editor-already-met"),
            None => text::task(&self.draft.stage()),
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
        let back = ui::pressed(ui, &[Key::Escape]).then_some((Choice::Back, StepDirection::Next));
        self.menu
            .show(ui, right, &rows)
            .or(back)
            .map_or(Ok(Transition::Stay), |(choice, turn)| self.follow(choice, turn, frame.app))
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
        match Task::poll(&mut self.solver) {
            Some(Ok(verdict)) => self.take_verdict(verdict),
            Some(Err(problem)) => frame.app.report(&problem),
            None => {}
        }
        self.table.show(frame, layout.board);
        if self.draft.shows_marks() {
            previews::marks(ui.painter(), layout.board, self.table.counts(), &self.draft.marks);
        }
        previews::spots(ui.painter(), layout.board, &self.draft.puzzle().hint());
        paint::pill(
            ui.painter(),
            layout.score_bar.center(),
            layout.hint_width,
            &self.status(),
            body(16.0),
            BRASS,
        );
        let is_dialog_open = self.files.is_some();
        let transition = if is_dialog_open { Transition::Stay } else { self.edit(frame, &layout)? };
        // The key that has just opened a dialog must not also answer it.
        if is_dialog_open || self.files.is_none() {
            self.show_files(frame);
        }
        if !self.table.run(frame.ticks)? || self.tools.is_dragging() {
            ui.ctx().request_repaint();
        } else if self.is_board_stale {
            // Whether the draft is complete depends on its board.
            self.capture()?;
            ui.ctx().request_repaint();
        } else if self.solver.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        Ok(transition)
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.table.renew(graphics)
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.table.custom_pass()
    }

    fn leave(&mut self, app: &mut AppContext) {
        // With the device lost, the draft as it was before the last stroke is still worth keeping.
        let _ = self.capture();
        let Some(path) = draft_path(app).filter(|path| path.exists() || self.draft != Draft::blank()) else {
            return;
        };
        if let Err(problem) =
            path.parent().map_or(Ok(()), make_folder).and_then(|()| self.draft.stage().write(&path))
        {
            app.report(&problem);
        }
    }
}
