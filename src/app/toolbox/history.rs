//! Undo and redo. What changes nothing is no step.

use std::collections::VecDeque;

/// A `Moment` is all that undo puts back.
#[derive(Clone)]
pub(crate) struct History<Moment> {
    earlier: VecDeque<Moment>,
    later: Vec<Moment>,
    /// The moment before a step that has not changed anything yet.
    unconfirmed: Option<Moment>,
    max_steps: usize,
}

impl<Moment> History<Moment> {
    pub fn new(max_steps: usize) -> Self {
        Self { earlier: VecDeque::new(), later: Vec::new(), unconfirmed: None, max_steps }
    }

    /// Begins a step. Undo and redo stay as they are until it is confirmed.
    pub fn begin(&mut self, present: Moment) {
        self.unconfirmed = Some(present);
    }

    /// The step that was begun has changed something.
    pub fn confirm(&mut self) {
        if let Some(before) = self.unconfirmed.take() {
            self.later.clear();
            self.earlier.push_back(before);
            self.earlier.drain(..self.earlier.len().saturating_sub(self.max_steps));
        }
    }

    /// Forgets the oldest steps that do not fit in `max_bytes`, but never the last.
    pub fn trim(&mut self, max_bytes: u64, bytes: impl Fn(&Moment) -> u64) {
        while self.earlier.len() > 1 && self.earlier.iter().map(&bytes).sum::<u64>() > max_bytes {
            self.earlier.pop_front();
        }
    }

    /// The moment that an undo would go to.
    pub fn previous(&self) -> Option<&Moment> {
        self.earlier.back()
    }

    /// The moment that a redo would go to.
    pub fn next(&self) -> Option<&Moment> {
        self.later.last()
    }

    /// Returns the moment to go to, and keeps `present` for a redo.
    pub fn undo(&mut self, present: Moment) -> Option<Moment> {
        self.unconfirmed = None;
        self.earlier.pop_back().inspect(|_| self.later.push(present))
    }

    /// Returns the moment to go to, and keeps `present` for an undo.
    pub fn redo(&mut self, present: Moment) -> Option<Moment> {
        self.unconfirmed = None;
        self.later.pop().inspect(|_| self.earlier.push_back(present))
    }

    pub fn moments_mut(&mut self) -> impl Iterator<Item = &mut Moment> {
        self.earlier.iter_mut().chain(&mut self.later).chain(&mut self.unconfirmed)
    }
}

#[test]
fn only_a_confirmed_step_is_undone_or_ends_redo_and_the_oldest_go_first() {
    let mut history = History::new(3);
    for moment in 0..5 {
        history.begin(moment);
        history.confirm();
        history.confirm();
    }
    assert_eq!(history.undo(5), Some(4));
    history.begin(4);
    assert_eq!((history.previous(), history.next()), (Some(&3), Some(&5)));
    assert_eq!([history.undo(4), history.undo(3), history.undo(2)], [Some(3), Some(2), None]);
    assert_eq!([history.redo(2), history.redo(3)], [Some(3), Some(4)]);
    history.begin(4);
    history.confirm();
    history.trim(10, |_| 100);
    assert_eq!([history.redo(9), history.undo(9), history.undo(4)], [None, Some(4), None]);
}
