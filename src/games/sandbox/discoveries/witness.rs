//! Tells what the player has caused from what a field does by itself.
//!
//! Something is the player's doing if it happens to a material that they have drawn in this field. It also is if
//! the field has not done it alone, and it happens to what an earlier discovery made, or just after a tool was used.

use std::collections::HashSet;

use super::entries::{ENTRIES, Entry};
use crate::sand::materials::{Material, Materials};

/// For so many steps after heat, wind, the eraser or the like, whatever is new counts as its effect.
const AFTERMATH: u32 = 3 * Materials::STEPS_PER_SECOND;

#[derive(Default)]
pub(in super::super) struct Witness {
    /// The engine's record, as it was last seen.
    record: Vec<u32>,
    drawn: HashSet<Material>,
    made: HashSet<Material>,
    /// The keys of what the field has done alone.
    its_own: HashSet<&'static str>,
    stirred_at: Option<u32>,
}

impl Witness {
    pub fn note_drawing(&mut self, material: Material) {
        self.drawn.insert(material);
    }

    /// The player has changed the field without adding to it.
    pub fn note_stirring(&mut self, step: u32) {
        self.stirred_at = Some(step);
    }

    /// What the player has caused since the last call. `record` is the engine's, of [events](crate::sand::materials::events).
    pub fn follow(&mut self, record: Vec<u32>) -> Vec<&'static Entry> {
        let before = std::mem::replace(&mut self.record, record);
        if before == self.record {
            return Vec::new();
        }
        let step_of = |entry: &Entry| {
            let is_news = |&event: &usize| {
                self.record.get(event).filter(|&step| *step != 0 && Some(step) != before.get(event))
            };
            entry.events.iter().filter_map(is_news).copied().max()
        };
        let mut news: Vec<_> = ENTRIES.iter().filter_map(|entry| Some((step_of(entry)?, entry))).collect();
        let mut caused = Vec::new();
        // One frame may hold both an effect and its cause.
        while let Some(index) = news.iter().position(|&(step, entry)| self.is_players(entry, step)) {
            let (_, entry) = news.remove(index);
            self.made.extend(&entry.products);
            caused.push(entry);
        }
        self.its_own.extend(news.into_iter().map(|(_, entry)| &*entry.key));
        caused
    }

    fn is_players(&self, entry: &Entry, step: u32) -> bool {
        let has_any =
            |among: &HashSet<Material>| entry.ingredients().any(|material| among.contains(&material));
        let is_aftermath = self.stirred_at.is_some_and(|stirred| step.wrapping_sub(stirred) <= AFTERMATH);
        has_any(&self.drawn) || (!self.its_own.contains(&*entry.key) && (is_aftermath || has_any(&self.made)))
    }
}
