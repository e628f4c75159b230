//! The draft, with its undo and its saving. It outlasts the maker's try at solving it.

use std::sync::Arc;

use crate::app::context::AppContext;
use crate::app::keeper::{Slot, Work, WorkKind};
use crate::app::toolbox::{Canvas, History};
use crate::base::error::{Error, Result};
use crate::base::store::document::{self, Document};
use crate::base::store::text;
use crate::games::bingo::build::rules::grid::SIDE;
use crate::games::bingo::build::rules::{Drawing, Puzzle};
use crate::games::bingo::rules::Purpose;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{Cell, CpuMaterials, Material, MaterialEdit};
use crate::sand::{Area, Engine, Region, Ticket};
use crate::ui;
use crate::ui::i18n::tr;

const DRAFTS: WorkKind = WorkKind {
    folder: "stages/drafts",
    extension: Puzzle::EXTENSION,
    max_bytes: document::MAX_FILE_BYTES,
    slot: Some(Slot {
        name: "build-draft.toml",
        marker: None,
        damaged_prefix: "build-draft.damaged-",
        kept_notice: "earlier-work-kept",
    }),
};
const MAX_UNDO_STEPS: usize = 100;

#[derive(Clone)]
pub(crate) struct Papers {
    draft: Puzzle,
    history: History<Puzzle>,
    work: Work,
    /// The draft that the keeper has, and the last that has a file of its own.
    saved: Puzzle,
    filed: Puzzle,
    /// What a newly drawn source pours.
    pub(super) poured: Material,
    /// Takes the draft's place once that has been put with the other drafts.
    incoming: Option<Puzzle>,
}

impl Papers {
    /// The draft that was last left, or else a blank one.
    pub fn open(app: &mut AppContext) -> Self {
        let parse = |name: &str, bytes: &[u8]| {
            Puzzle::from_document(&Document::parse(name, text::decode(bytes))?, Purpose::Draft)
        };
        let (work, draft) =
            match app.keeper.resume_slot(&DRAFTS, parse).inspect_err(|problem| app.report(problem)) {
                Ok(Some(resumed)) => (resumed.work, resumed.value),
                _ => (app.keeper.begin(&DRAFTS), Puzzle::blank()),
            };
        let history = History::new(MAX_UNDO_STEPS);
        Self {
            saved: draft.clone(),
            draft,
            history,
            work,
            filed: Puzzle::blank(),
            poured: Material::Water,
            incoming: None,
        }
    }

    pub fn draft(&self) -> &Puzzle {
        &self.draft
    }

    pub(super) fn history(&self) -> &History<Puzzle> {
        &self.history
    }

    /// One step of undo.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Puzzle)) {
        self.history.begin(self.draft.clone());
        self.go_on_changing(change);
    }

    /// Part of the step that was last begun. A change to what decides a win ends the proof.
    pub(super) fn go_on_changing(&mut self, change: impl FnOnce(&mut Puzzle)) {
        let before = self.draft.clone();
        change(&mut self.draft);
        if self.draft != before {
            self.history.confirm();
            self.incoming = None;
        }
        if !self.draft.has_task_of(&before) {
            self.draft.forget_proof();
        }
    }

    /// Takes a drawing that has won as the solution.
    pub fn prove(&mut self, solution: Drawing) {
        self.change(|draft| draft.adopt(solution));
        self.save();
    }

    pub(super) fn undo(&mut self) {
        self.incoming = None;
        self.draft = self.history.undo(self.draft.clone()).unwrap_or(self.draft.clone());
    }

    pub(super) fn redo(&mut self) {
        self.incoming = None;
        self.draft = self.history.redo(self.draft.clone()).unwrap_or(self.draft.clone());
    }

    /// Gives the keeper the draft, if it has changed.
    pub(super) fn save(&mut self) {
        if self.draft != self.saved {
            self.saved = self.draft.clone();
            self.work.save(self.draft.to_toml().into_bytes());
        }
    }

    /// Call once the draft has been written to a file of its own, under this name.
    pub(super) fn mark_filed(&mut self, name: String) {
        self.draft.name = name;
        self.filed = self.draft.clone();
    }

    /// Replaces the draft with a blank one or one from a file. Work that has no file of its own gets one first.
    pub(super) fn replace(&mut self, incoming: Puzzle) {
        if self.draft == self.filed || self.draft == Puzzle::blank() {
            self.take(incoming);
        } else if self.draft != incoming {
            self.work.shelve(self.draft.to_toml().into_bytes());
            self.incoming = Some(incoming);
        }
    }

    fn take(&mut self, incoming: Puzzle) {
        self.history.begin(std::mem::replace(&mut self.draft, incoming.clone()));
        self.history.confirm();
        self.filed = incoming;
    }

    /// Returns whether a replacement is still waiting.
    pub(super) fn go_on_replacing(&mut self, app: &mut AppContext) -> bool {
        let Some(kept_as) = self.work.take_shelved() else { return self.incoming.is_some() };
        match (kept_as, self.incoming.take()) {
            (Ok(name), Some(incoming)) => {
                app.notices.push(tr!("earlier-work-kept", file = app.storage.describe(&name)));
                self.take(incoming);
            }
            (Err(problem), _) => {
                app.notices.push(tr!("editor-not-replaced", cause = ui::capitalised(&problem.to_string())));
            }
            (Ok(_), None) => {}
        }
        false
    }
}

impl Canvas for Papers {
    fn size(&self) -> [u32; 2] {
        [SIDE; 2]
    }

    fn begin_step(&mut self) -> Result<()> {
        self.history.begin(self.draft.clone());
        Ok(())
    }

    /// Refuses a scene too busy for its file, which could not be opened again.
    fn edit(&mut self, edit: MaterialEdit) -> Result<()> {
        let mut scene = (*self.draft.scene).clone();
        scene.edit(&edit);
        for (x, y) in edit.bounds([SIDE; 2]).points() {
            let cell = scene.get(x, y);
            if cell == Cell::new(Material::Source) && cell != self.draft.scene.get(x, y) {
                scene.set(x, y, Cell::source_of(self.poured));
            } else if cell.material() == Material::Sand {
                // The file has one colour of sand.
                scene.set(x, y, Material::Sand);
            }
        }
        if scene == *self.draft.scene {
            return Ok(());
        }
        let changed = Puzzle { scene: Arc::new(scene), ..self.draft.clone() };
        if changed.task_as_toml().len() > Puzzle::MAX_TASK_BYTES {
            return Err(Error::new(tr!("build-editor-too-busy")));
        }
        self.go_on_changing(|draft| *draft = changed);
        Ok(())
    }

    fn request_region(&mut self, area: Area) -> Ticket<Region<Cell>> {
        CpuMaterials::new(&self.draft.scene, 0).request_region(area)
    }

    fn request_field(&mut self) -> Ticket<AnyField> {
        Ticket::ready(AnyField::Materials((*self.draft.scene).clone()))
    }
}
