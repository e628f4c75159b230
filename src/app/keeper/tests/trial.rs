//! Tries a screen against a storage in which each operation fails in turn, or is the last before a kill.

use std::fmt::Debug;

use crate::app::context::AppContext;
use crate::platform::storage::MemoryStorage;

/// What the player has made so far in one run. A `State` is whatever tells one version of it from another.
pub(crate) struct Trial<State> {
    /// The last state that the program showed as saved, and all since.
    acceptable: Vec<State>,
    is_any_saved: bool,
    kept: Vec<State>,
}

impl<State> Trial<State> {
    /// Call after each change, once the screen has handed it to the keeper.
    pub fn changed(&mut self, app: &mut AppContext, state: State) {
        app.wait_for_saves();
        if app.unsaved().is_none() {
            self.acceptable.clear();
            self.is_any_saved = true;
        }
        self.acceptable.push(state);
    }

    /// Call for work that the program has called kept. It must open from now on, whatever follows.
    pub fn kept(&mut self, state: State) {
        self.kept.push(state);
    }
}

/// Runs `play` on an empty storage, twice for each of its operations, and then asks `find` for all the work
/// that a new start can open. After a kill the last saved state must be there, or a later one. After a single
/// failure the very last must be.
pub(crate) fn survives_every_failure<State: PartialEq + Debug>(
    mut play: impl FnMut(&mut AppContext, &mut Trial<State>),
    mut find: impl FnMut(&mut AppContext) -> Vec<State>,
) {
    let mut run = |failing: std::ops::Range<u64>| {
        let storage = MemoryStorage::default();
        storage.fail_operations(failing.clone());
        let mut app = AppContext::in_memory(&storage);
        let mut trial = Trial { acceptable: Vec::new(), is_any_saved: false, kept: Vec::new() };
        play(&mut app, &mut trial);
        app.finish_saves();
        if failing.end != u64::MAX {
            // The failure may have met the last attempt.
            app.finish_saves();
            assert!(app.unsaved().is_none(), "a save is not retried after operation {failing:?}");
            trial.acceptable.drain(..trial.acceptable.len().saturating_sub(1));
            trial.is_any_saved = !trial.acceptable.is_empty();
        }

        let mut restarted = AppContext::in_memory(&storage.after_restart());
        let found = find(&mut restarted);
        let Trial { acceptable, is_any_saved, kept } = &trial;
        assert!(
            (!is_any_saved || acceptable.iter().any(|state| found.contains(state)))
                && kept.iter().all(|state| found.contains(state)),
            "with operations {failing:?} failing, found {found:?}: not one of {acceptable:?} and all of {kept:?}"
        );
        assert_eq!(restarted.notices, [""; 0], "with operations {failing:?} failing");
        (storage.operations(), *is_any_saved)
    };
    let (operations, is_any_saved) = run(0..0);
    assert!(operations > 0 && is_any_saved, "nothing was saved");
    for number in 0..operations {
        run(number..number + 1);
        run(number..u64::MAX);
    }
}
