//! A record of when each reaction and each change last happened. Every engine keeps it exactly, and the rule
//! never reads it. Twin of `note` in shaders/materials/meet.wgsl.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::wgsl::from_wgsl;

/// The length of the record.
pub(crate) const EVENTS: usize = from_wgsl!("materials/state", EVENTS);
/// Each change has an event for each code, and the reactions have those after them.
const FIRST_REACTION: usize = 256 * (Change::SecondDecay as usize + 1);

/// What can happen to a pixel by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Cold = from_wgsl!("materials/meet", CHANGE_COLD),
    Hot = from_wgsl!("materials/meet", CHANGE_HOT),
    Break = from_wgsl!("materials/meet", CHANGE_BREAK),
    FirstDecay = from_wgsl!("materials/meet", CHANGE_FIRST_DECAY),
    SecondDecay = from_wgsl!("materials/meet", CHANGE_SECOND_DECAY),
}

pub(crate) fn of_change(code: u8, change: Change) -> usize {
    256 * change as usize + usize::from(code)
}

/// `index` is its place among [a set's](super::MaterialSet::reactions). Those past the record share its last event.
pub(crate) fn of_reaction(index: usize) -> usize {
    (FIRST_REACTION + index).min(EVENTS - 1)
}

/// For each event, one more than the last step in which it happened, or 0. All threads of a step write it.
pub(super) struct EventRecord(Box<[AtomicU32; EVENTS]>);

impl EventRecord {
    #[inline(always)]
    pub fn note(&self, event: usize, step: u32) {
        // A store would take the line from the other threads' caches.
        if self.0[event].load(Relaxed) != step.wrapping_add(1) {
            self.0[event].store(step.wrapping_add(1), Relaxed);
        }
    }

    pub fn to_vec(&self) -> Vec<u32> {
        self.0.iter().map(|step| step.load(Relaxed)).collect()
    }
}

impl Default for EventRecord {
    fn default() -> Self {
        Self(Box::new([const { AtomicU32::new(0) }; EVENTS]))
    }
}

impl Clone for EventRecord {
    fn clone(&self) -> Self {
        Self(Box::new(self.0.each_ref().map(|step| AtomicU32::new(step.load(Relaxed)))))
    }
}
