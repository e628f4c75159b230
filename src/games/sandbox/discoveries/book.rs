//! The dialog that shows what has been discovered, and hints at the rest.

use std::collections::BTreeSet;

use egui::{Align2, Event, Key, Painter, PointerButton, Rect, Stroke, StrokeKind, Ui, vec2};

use super::super::action::Action;
use super::entries::{Cause, ENTRIES, Entry};
use super::wording::{self, Piece};
use crate::ui::form::{paint_swatch, paint_tabs, tab_places};
use crate::ui::i18n::tr;
use crate::ui::input::{self, GamepadInput};
use crate::ui::scroll::{Cells, Scroll};
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, RAISED, body};
use crate::ui::{self, fields, paint};

const CHAPTERS: [&str; 5] =
    ["book-reactions", "book-heating", "book-cooling", "book-breaking", "book-waiting"];
const TEXT_SIZE: f32 = 16.0;
const SWATCH_ROOM: f32 = 19.0;
const WORD_GAP: f32 = 6.0;

fn chapter_of(entry: &Entry) -> usize {
    match entry.cause {
        Cause::Touch(_) => 0,
        Cause::Heat(_) => 1,
        Cause::Cold(_) => 2,
        Cause::Pressure => 3,
        Cause::Time => 4,
    }
}

/// How many of some entries have been found, and how many there are.
pub(super) fn tally(found: &BTreeSet<String>, is_counted: impl Fn(&Entry) -> bool) -> (usize, usize) {
    let counted = || ENTRIES.iter().filter(|entry| is_counted(entry));
    (counted().filter(|entry| found.contains(&entry.key)).count(), counted().count())
}

pub(in super::super) struct Book {
    found: BTreeSet<String>,
    unread: Vec<&'static str>,
    chapter: usize,
    scroll: Scroll,
}

impl Book {
    /// It opens at the chapter of the newest discovery.
    pub(super) fn new(found: BTreeSet<String>, unread: Vec<&'static str>) -> Self {
        let newest = ENTRIES.iter().find(|entry| unread.last() == Some(&&*entry.key));
        Self { found, unread, chapter: newest.map_or(0, chapter_of), scroll: Scroll::default() }
    }

    /// The new ones come first, then the others that are found, and then the hints.
    fn entries(&self) -> Vec<&'static Entry> {
        let mut entries: Vec<_> = ENTRIES.iter().filter(|entry| chapter_of(entry) == self.chapter).collect();
        entries.sort_by_key(|entry| (!self.unread.contains(&&*entry.key), !self.found.contains(&entry.key)));
        entries
    }

    fn turn_to(&mut self, chapter: usize) {
        self.chapter = chapter % CHAPTERS.len();
        self.scroll = Scroll::default();
    }

    pub fn show(&mut self, ui: &Ui, pad: &GamepadInput) -> Option<Action> {
        let (painter, screen) = (ui.painter(), ui.ctx().content_rect());
        let (found, all) = tally(&self.found, |_| true);
        let size = (screen.size() - vec2(32.0, 32.0)).min(vec2(1060.0, 940.0));
        let room = fields::dialog_box(painter, screen, size, &tr!("book-heading", found = found, all = all));
        let tabs = room.with_max_y(room.top() + 34.0);
        let close = Rect::from_min_max(room.max - vec2(130.0, 40.0), room.max);
        let area = Rect::from_x_y_ranges(room.x_range(), tabs.bottom() + 10.0..=close.top() - 6.0);
        let columns = if ui::is_wide(screen) { 2 } else { 1 };
        let cells = |count| Cells { area, columns, row_height: 36.0, count };
        let mut action = self.read(ui, pad, tabs, &cells);

        let name = |(chapter, name): (usize, &str)| {
            let (found, all) = tally(&self.found, |entry| chapter_of(entry) == chapter);
            format!("{} {found}/{all}", tr!(name))
        };
        painter.rect_filled(tabs, 8.0, INK);
        paint_tabs(
            painter,
            tabs,
            &CHAPTERS.into_iter().enumerate().map(name).collect::<Vec<_>>(),
            self.chapter,
        );
        let entries = self.entries();
        for (index, bounds) in self.scroll.in_view(cells(entries.len())) {
            self.paint_entry(ui, bounds, entries[index], index == self.scroll.selected);
        }
        self.scroll.paint_bar(painter, cells(entries.len()));
        let selected = entries.get(self.scroll.selected).filter(|entry| self.found.contains(&entry.key));
        let help = selected.map(|entry| wording::alternatives(entry)).filter(|text| !text.is_empty());
        let footer = Rect::from_x_y_ranges(room.left()..=close.left() - 12.0, close.y_range());
        let help = help.unwrap_or_else(|| tr!("book-help"));
        paint::paragraph(
            painter,
            footer.center_top() + vec2(0.0, 4.0),
            footer.width(),
            &help,
            body(14.0),
            FAINT,
        );
        if ui::button(ui, close, &tr!("workshop-close")) || ui::pressed(ui, &[Key::Escape, Key::J]) {
            action = Some(Action::CloseDialog);
        }
        action
    }

    fn read(
        &mut self,
        ui: &Ui,
        pad: &GamepadInput,
        tabs: Rect,
        cells: &dyn Fn(usize) -> Cells,
    ) -> Option<Action> {
        let back = CHAPTERS.len() - 1;
        for (button, turn) in [(input::Action::View, back), (input::Action::Skip, 1)] {
            if pad.pressed.contains(&button) {
                self.turn_to(self.chapter + turn);
            }
        }
        for event in ui.input(|input| input.events.clone()) {
            let entries = self.entries();
            let cells = cells(entries.len());
            let take =
                |index: usize| entries.get(index).map(|entry| Action::TryMaterial(wording::clue(entry).0));
            match event {
                Event::Key { key: Key::Tab, pressed: true, modifiers, .. } => {
                    self.turn_to(self.chapter + if modifiers.shift { back } else { 1 })
                }
                Event::Key { key: Key::Enter, pressed: true, repeat: false, .. } => {
                    return take(self.scroll.selected);
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                    if let Some(chapter) = tab_places(tabs, CHAPTERS.len()).position(|tab| tab.contains(pos))
                    {
                        self.turn_to(chapter);
                    } else if let Some((index, _)) =
                        self.scroll.in_view(cells).find(|(_, bounds)| bounds.contains(pos))
                    {
                        return take(index);
                    }
                }
                _ => self.scroll.read(ui, &event, cells),
            }
        }
        None
    }

    fn paint_entry(&self, ui: &Ui, bounds: Rect, entry: &Entry, is_selected: bool) {
        let (painter, is_found) = (ui.painter(), self.found.contains(&entry.key));
        let pieces = if is_found { wording::formula(entry) } else { wording::hint(entry) };
        let texts: Vec<_> = pieces.iter().map(|(text, _)| text.as_str()).collect();
        ui::name(ui::sense(ui, bounds), &texts.join(" "));
        painter.rect_filled(bounds, 8.0, if is_found { RAISED } else { INK.gamma_multiply(0.6) });
        let mut room = bounds.shrink2(vec2(10.0, 0.0));
        if self.unread.contains(&&*entry.key) {
            let badge =
                painter.text(room.right_center(), Align2::RIGHT_CENTER, tr!("book-new"), body(13.0), BRASS);
            room.max.x = badge.left() - WORD_GAP;
        }
        paint_pieces(painter, room, &pieces, is_found);
        if is_selected {
            painter.rect_stroke(bounds, 8.0, Stroke::new(2.0, CREAM), StrokeKind::Middle);
        }
    }
}

/// In one line, which is set smaller if it would not fit.
fn paint_pieces(painter: &Painter, room: Rect, pieces: &[Piece], is_found: bool) {
    let gaps = |(_, swatch): &Piece| WORD_GAP + if swatch.is_some() { SWATCH_ROOM } else { 0.0 };
    let width = |(text, _): &Piece| painter.layout_no_wrap(text.clone(), body(TEXT_SIZE), CREAM).size().x;
    let scale = (room.width() - pieces.iter().map(gaps).sum::<f32>()) / pieces.iter().map(width).sum::<f32>();
    let (font, mut pen) = (body((TEXT_SIZE * scale).floor().clamp(9.0, TEXT_SIZE)), room.left_center());
    for (text, swatch) in pieces {
        if let Some(colour) = *swatch {
            paint_swatch(painter, pen + vec2(7.0, 0.0), colour);
            pen.x += SWATCH_ROOM;
        }
        let colour = if is_found && swatch.is_some() { CREAM } else { FAINT };
        pen.x = painter.text(pen, Align2::LEFT_CENTER, text, font.clone(), colour).right() + WORD_GAP;
    }
}
