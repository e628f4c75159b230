//! Pages that are only for reading. Each returns whether the reader is done.

use egui::{Rect, Ui};

use crate::ui::{Menu, Page, Row};
use crate::words::tr;

fn topics(ui: &Ui, room: Rect, menu: &mut Menu, page: &str, topics: &[&str]) -> bool {
    let row = |topic| Row::new(tr!(format!("{page}-{topic}")), false).about(tr!(format!("{page}-{topic}-about")));
    let rows: Vec<_> = topics.iter().map(row).chain([Row::new(tr!("back"), true)]).collect();
    Page::new(tr!(page)).show(ui, room, menu, &rows, true).is_some_and(|(is_done, _)| is_done)
}

pub(crate) fn rules(ui: &Ui, room: Rect, menu: &mut Menu) -> bool {
    topics(ui, room, menu, "rules", &["pour", "own", "lines", "bait", "win"])
}

pub(crate) fn credits(ui: &Ui, room: Rect, menu: &mut Menu) -> bool {
    let text = ["credits-design", "credits-making", "credits-fonts", "credits-libraries"].map(|id| tr!(id)).join("\n\n");
    Page { text, ..Page::new(tr!("credits")) }.show(ui, room, menu, &[Row::new(tr!("back"), ())], ()).is_some()
}
