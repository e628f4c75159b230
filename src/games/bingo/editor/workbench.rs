//! The draft with its live board, its undo and its saving.

use std::sync::Arc;
use std::time::Duration;

use super::draft::Draft;
use crate::app::context::AppContext;
use crate::app::keeper::{Slot, Work, WorkKind};
use crate::app::toolbox::{Canvas, History};
use crate::base::error::{Error, Result};
use crate::base::store::{document, text};
use crate::games::bingo::rules::board::SIDE;
use crate::games::bingo::rules::solver::Solution;
use crate::games::bingo::rules::{Notes, Stage, stage};
use crate::games::bingo::table::FreeBoard;
use crate::platform::clock;
use crate::render::Graphics;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{Cell, MaterialEdit};
use crate::sand::{Area, Region, Ticket};
use crate::ui;
use crate::ui::i18n::tr;

pub(super) const DRAFTS: WorkKind = WorkKind {
    folder: "stages/drafts",
    extension: Stage::EXTENSION,
    max_bytes: document::MAX_FILE_BYTES,
    slot: Some(Slot {
        name: "editor-draft.toml",
        marker: None,
        damaged_prefix: "editor-draft.damaged-",
        kept_notice: "earlier-work-kept",
    }),
};
const MAX_UNDO_STEPS: usize = 100;
const SAVE_DELAY: Duration = Duration::from_secs(1);

/// All of the workbench that outlasts a try of its stage.
#[derive(Clone)]
pub(super) struct Papers {
    /// Its board is brought up to date only by [`Workbench::capture`].
    draft: Draft,
    history: History<Draft>,
    work: Work,
    /// These two are as text: the draft that the keeper has, and the last that has a file of its own.
    saved: String,
    filed: String,
}

impl Papers {
    /// The draft that was last left, or else a blank one.
    pub fn open(app: &mut AppContext) -> Self {
        let resumed =
            app.keeper.resume_slot(&DRAFTS, |name, bytes| Stage::draft_from_text(name, text::decode(bytes)));
        let (work, draft) = match resumed.inspect_err(|problem| app.report(problem)) {
            Ok(Some(resumed)) => (resumed.work, Draft::of(&resumed.value)),
            _ => (app.keeper.begin(&DRAFTS), Draft::blank()),
        };
        let saved = draft.stage().to_toml();
        Self { draft, history: History::new(MAX_UNDO_STEPS), work, saved, filed: String::new() }
    }
}

pub(super) struct Workbench {
    pub board: FreeBoard,
    papers: Papers,
    is_board_stale: bool,
    /// Grows with each change that makes the solver's answer out of date.
    pub revision: u64,
    unsaved_since: Option<Duration>,
    /// Takes the draft's place once that has been put with the other drafts.
    incoming: Option<Draft>,
}

impl Workbench {
    pub fn new(graphics: &Graphics, papers: Papers) -> Result<Self> {
        let board = FreeBoard::new(graphics, &papers.draft.board)?;
        Ok(Self { board, papers, is_board_stale: false, revision: 0, unsaved_since: None, incoming: None })
    }

    pub fn draft(&self) -> &Draft {
        &self.papers.draft
    }

    /// As they will be once the keeper has been given the draft, which it is before any screen is left.
    pub fn papers(&self) -> Papers {
        Papers { saved: self.draft().stage().to_toml(), ..self.papers.clone() }
    }

    pub fn is_board_stale(&self) -> bool {
        self.is_board_stale
    }

    fn present(&mut self) -> Result<Draft> {
        let mut draft = self.draft().clone();
        if self.is_board_stale {
            draft.board = Arc::new(stage::settled(&self.board.field()?)?);
        }
        Ok(draft)
    }

    /// Copies the board into the draft, with its sand at rest.
    pub fn capture(&mut self) -> Result<()> {
        self.papers.draft = self.present()?;
        if std::mem::take(&mut self.is_board_stale) {
            self.mark_unsaved();
        }
        Ok(())
    }

    /// A change calls off a replacement, whose copy of the draft would lack it.
    fn mark_unsaved(&mut self) {
        self.incoming = None;
        self.unsaved_since.get_or_insert_with(clock::now);
    }

    fn confirm_step(&mut self) {
        self.papers.history.confirm();
        self.papers.draft.forget_solution();
        self.revision += 1;
        self.mark_unsaved();
    }

    /// A change to anything but the board, as one step.
    pub fn change(&mut self, change: impl FnOnce(&mut Draft)) -> Result<()> {
        self.begin_step()?;
        let before = self.draft().clone();
        change(&mut self.papers.draft);
        if *self.draft() != before {
            self.confirm_step();
        }
        Ok(())
    }

    pub fn adopt(&mut self, solution: Solution) {
        self.papers.draft.adopt(solution);
        self.mark_unsaved();
    }

    /// They change nothing of the puzzle, so its solution stays.
    pub fn set_notes(&mut self, notes: Notes) {
        self.papers.draft.notes = notes;
        self.mark_unsaved();
    }

    fn show(&mut self, draft: Draft) -> Result<()> {
        self.board.load(&draft.board)?;
        self.papers.draft = draft;
        self.is_board_stale = false;
        self.revision += 1;
        self.mark_unsaved();
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        let present = self.present()?;
        self.papers.history.undo(present).map_or(Ok(()), |draft| self.show(draft))
    }

    pub fn redo(&mut self) -> Result<()> {
        let present = self.present()?;
        self.papers.history.redo(present).map_or(Ok(()), |draft| self.show(draft))
    }

    /// Writes the stage under this name.
    pub fn file(&mut self, name: String, write: impl FnOnce(&Stage) -> Result<()>) -> Result<()> {
        let stage = Stage { name, ..self.draft().stage() };
        write(&stage)?;
        self.papers.filed = stage.to_toml();
        self.papers.draft.name = stage.name;
        self.mark_unsaved();
        Ok(())
    }

    /// Replaces the draft with a blank one or one from a file. Work that has no file of its own gets one first.
    pub fn replace(&mut self, incoming: Draft) -> Result<()> {
        self.capture()?;
        let text = self.draft().stage().to_toml();
        if *self.draft() == incoming {
            Ok(())
        } else if text == self.papers.filed || text == Draft::blank().stage().to_toml() {
            self.take(incoming)
        } else {
            self.papers.work.shelve(text.into_bytes());
            self.incoming = Some(incoming);
            Ok(())
        }
    }

    fn take(&mut self, incoming: Draft) -> Result<()> {
        self.begin_step()?;
        self.papers.history.confirm();
        self.papers.filed = incoming.stage().to_toml();
        self.show(incoming)
    }

    pub fn is_being_replaced(&self) -> bool {
        self.incoming.is_some()
    }

    pub fn go_on_replacing(&mut self, app: &mut AppContext) -> Result<()> {
        let Some(kept_as) = self.papers.work.take_shelved() else { return Ok(()) };
        match (kept_as, self.incoming.take()) {
            (Ok(name), Some(incoming)) => {
                app.notices.push(tr!("earlier-work-kept", file = app.storage.describe(&name)));
                self.take(incoming)?;
            }
            (Err(problem), _) => {
                app.notices.push(tr!("editor-not-replaced", cause = ui::capitalised(&problem.to_string())));
            }
            (Ok(_), None) => {}
        }
        Ok(())
    }

    /// Gives the keeper the draft a second after a change. Returns whether it has all.
    pub fn save_work(&mut self, is_leaving: bool) -> Result<bool> {
        if self.unsaved_since.take_if(|since| is_leaving || clock::now() >= *since + SAVE_DELAY).is_some() {
            let text = self.present()?.stage().to_toml();
            if text != self.papers.saved {
                self.papers.work.save(text.clone().into_bytes());
                self.papers.saved = text;
            }
        }
        Ok(self.unsaved_since.is_none())
    }
}

impl Canvas for Workbench {
    fn size(&self) -> [u32; 2] {
        [SIDE; 2]
    }

    fn begin_step(&mut self) -> Result<()> {
        let before = self.present()?;
        self.papers.history.begin(before);
        Ok(())
    }

    fn edit(&mut self, edit: MaterialEdit) -> Result<()> {
        let edit = edit.to_classic().ok_or_else(|| Error::new("a board holds only Oasis, Mud and wall"))?;
        let before = self.board.field()?;
        self.board.edit(&edit);
        if self.board.field()? != before {
            self.is_board_stale = true;
            self.confirm_step();
        }
        Ok(())
    }

    fn request_region(&mut self, area: Area) -> Ticket<Region<Cell>> {
        self.board.engine().request_region(area).map(|region| region.map(Cell::from))
    }

    fn request_field(&mut self) -> Ticket<AnyField> {
        self.board.engine().request_field().map(AnyField::Sand)
    }
}
