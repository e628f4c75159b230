//! The fields that undo and redo go to, as copies in GPU memory.

use std::collections::VecDeque;

use super::world::WorldSnapshot;

const MAX_LEVELS: usize = 50;
const MAX_BYTES: u64 = 256 << 20;

pub(super) struct Moment {
    pub snapshot: WorldSnapshot,
    /// Whether the field then had work in it that was saved nowhere.
    pub is_edited: bool,
}

#[derive(Default)]
pub(super) struct History {
    earlier: VecDeque<Moment>,
    later: Vec<Moment>,
}

impl History {
    /// Makes `present` what the next undo goes back to.
    pub fn push(&mut self, present: Moment) {
        self.later.clear();
        self.earlier.push_back(present);
        while self.earlier.len() > MAX_LEVELS
            || self.earlier.iter().map(|moment| moment.snapshot.bytes()).sum::<u64>() > MAX_BYTES
        {
            self.earlier.pop_front();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    /// Returns the moment to go to, and keeps `present` for a redo.
    pub fn undo(&mut self, present: Moment) -> Option<Moment> {
        self.earlier.pop_back().inspect(|_| self.later.push(present))
    }

    /// Returns the moment to go to, and keeps `present` for an undo.
    pub fn redo(&mut self, present: Moment) -> Option<Moment> {
        self.later.pop().inspect(|_| self.earlier.push_back(present))
    }

    pub fn mark_all_as_edited(&mut self) {
        self.earlier.iter_mut().chain(&mut self.later).for_each(|moment| moment.is_edited = true);
    }
}
