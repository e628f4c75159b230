//! The book of discoveries, which fills in as the player first causes each reaction and each change.

mod book;
mod entries;
mod witness;
mod wording;

pub(super) use self::book::Book;
#[cfg(test)]
pub(super) use self::entries::ENTRIES;
pub(super) use self::witness::Witness;
use crate::app::audio::Cue;
use crate::app::context::AppContext;
use crate::app::user_data::Progress;
use crate::ui::i18n::tr;

/// A fire finds several things at once. They share one notice, which comes at most so often.
const NOTICE_PERIOD: f64 = 4.0;

#[derive(Default)]
pub(super) struct Discoveries {
    pub witness: Witness,
    /// The keys of those that were made since the book was last opened.
    unread: Vec<&'static str>,
    /// Those that have had no notice yet, in words.
    untold: Vec<String>,
    /// The last notice, and its time.
    told: Option<(String, f64)>,
}

impl Discoveries {
    /// Enters what the player has caused in their progress, if it `counts`. `record` is the engine's. Returns
    /// whether anything is new.
    pub fn follow(&mut self, record: Vec<u32>, counts: bool, progress: &mut Progress) -> bool {
        let before = self.untold.len();
        for entry in self.witness.follow(record) {
            if counts && !progress.discoveries.contains(&entry.key) {
                progress.discoveries.insert(entry.key.clone());
                self.unread.push(&entry.key);
                self.untold.push(wording::sentence(entry));
            }
        }
        self.untold.len() > before
    }

    /// Gives the notice that is due. Returns the seconds until the next, if one waits.
    pub fn tell(&mut self, now: f64, app: &mut AppContext) -> Option<f64> {
        let first = self.untold.first()?;
        let wait = self.told.as_ref().map_or(0.0, |(_, told_at)| told_at + NOTICE_PERIOD - now);
        // The time starts again with a new device.
        if wait > 0.0 && wait <= NOTICE_PERIOD {
            return Some(wait);
        }
        let (found, all) = book::tally(&app.user_data.progress.discoveries, |_| true);
        let notice = match self.untold.len() - 1 {
            0 => tr!("book-found", what = first, found = found, all = all),
            more => tr!("book-found-more", what = first, more = more, found = found, all = all),
        };
        app.notices.push(notice.clone());
        app.sound.play(Cue::Chime(self.untold.len().min(4) as u32));
        self.untold.clear();
        self.told = Some((notice, now));
        None
    }

    /// The book says all that a notice would, which would only cover its heading.
    pub fn open_book(&mut self, app: &mut AppContext) -> Book {
        self.untold.clear();
        if let Some((told, _)) = self.told.take() {
            app.notices.retain(|notice| *notice != told);
        }
        Book::new(app.user_data.progress.discoveries.clone(), std::mem::take(&mut self.unread))
    }
}
