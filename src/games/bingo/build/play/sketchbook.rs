//! The player's latest drawing for each puzzle, kept between visits.

use crate::app::context::AppContext;
use crate::app::keeper::{Slot, Work, WorkKind};
use crate::base::store::document::{self, Document};
use crate::base::store::text;
use crate::games::bingo::build::rules::{Drawing, KeptDrawing};

const DRAWINGS: WorkKind = WorkKind {
    folder: "build-drawings",
    extension: "toml",
    max_bytes: document::MAX_FILE_BYTES,
    slot: Some(Slot {
        name: "build-drawings.toml",
        marker: None,
        damaged_prefix: "build-drawings.damaged-",
        kept_notice: "earlier-work-kept",
    }),
};

pub(super) struct Sketchbook {
    work: Work,
    /// The latest first.
    drawings: Vec<KeptDrawing>,
}

impl Sketchbook {
    pub fn open(app: &mut AppContext) -> Self {
        let parse =
            |name: &str, bytes: &[u8]| KeptDrawing::all_in(&Document::parse(name, text::decode(bytes))?);
        match app.keeper.resume_slot(&DRAWINGS, parse).inspect_err(|problem| app.report(problem)) {
            Ok(Some(resumed)) => Self { work: resumed.work, drawings: resumed.value },
            _ => Self { work: app.keeper.begin(&DRAWINGS), drawings: Vec::new() },
        }
    }

    /// An empty drawing, if the puzzle has none.
    pub fn latest(&self, id: &str) -> KeptDrawing {
        let kept = self.drawings.iter().find(|kept| kept.id == id).cloned();
        kept.unwrap_or_else(|| KeptDrawing { id: id.to_owned(), ..KeptDrawing::default() })
    }

    /// An empty drawing owes nothing to the solution. The oldest drawings make way once the file is full.
    pub fn keep(&mut self, id: &str, drawing: &Drawing, is_assisted: bool) {
        let is_assisted = is_assisted && !drawing.marks.is_empty();
        let new = KeptDrawing { id: id.to_owned(), drawing: drawing.clone(), is_assisted };
        if self.latest(id) == new {
            return;
        }
        self.drawings.retain(|kept| kept.id != id);
        self.drawings.insert(0, new);
        while KeptDrawing::all_to_toml(&self.drawings).len() as u64 > DRAWINGS.max_bytes {
            self.drawings.pop();
        }
        self.work.save(KeptDrawing::all_to_toml(&self.drawings).into_bytes());
    }
}
