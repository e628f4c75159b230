//! The player's latest drawing for each puzzle, kept between visits.

use crate::app::context::AppContext;
use crate::app::keeper::{Slot, Work, WorkKind};
use crate::base::store::document::{self, Document};
use crate::base::store::text;
use crate::games::bingo::build::rules::Drawing;

const DRAWINGS: WorkKind = WorkKind {
    folder: "build-drawings",
    extension: "toml",
    max_bytes: document::MAX_FILE_BYTES,
    slot: Some(Slot { name: "build-drawings.toml", marker: None, damaged_prefix: "build-drawings.damaged-" }),
};

pub(super) struct Sketchbook {
    work: Work,
    /// By puzzle id, the latest first.
    drawings: Vec<(String, Drawing)>,
}

impl Sketchbook {
    pub fn open(app: &mut AppContext) -> Self {
        let parse = |name: &str, bytes: &[u8]| Drawing::all_in(&Document::parse(name, text::decode(bytes))?);
        match app.keeper.resume_slot(&DRAWINGS, parse).inspect_err(|problem| app.report(problem)) {
            Ok(Some(resumed)) => Self { work: resumed.work, drawings: resumed.value },
            _ => Self { work: app.keeper.begin(&DRAWINGS), drawings: Vec::new() },
        }
    }

    pub fn drawing(&self, id: &str) -> Drawing {
        self.drawings
            .iter()
            .find(|(own, _)| own == id)
            .map(|(_, drawing)| drawing.clone())
            .unwrap_or_default()
    }

    /// The oldest drawings make way once the file is full.
    pub fn keep(&mut self, id: &str, drawing: &Drawing) {
        if self.drawing(id) == *drawing {
            return;
        }
        self.drawings.retain(|(own, _)| own != id);
        self.drawings.insert(0, (id.to_owned(), drawing.clone()));
        while Drawing::all_to_toml(&self.drawings).len() as u64 > DRAWINGS.max_bytes {
            self.drawings.pop();
        }
        self.work.save(Drawing::all_to_toml(&self.drawings).into_bytes());
    }
}
