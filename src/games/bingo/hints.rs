//! A pouring puzzle's hint, in steps: a nudge, the idea, the first place to pour, and the whole solution.

use super::rules::{Game, Spot, Stage};
use crate::ui::i18n::{self, tr};

#[derive(Default)]
pub(super) struct Hints {
    /// The steps in words that have been given. They cost nothing, and outlast a retry.
    words: usize,
    /// Whether the rest of the solution is still hidden, while its first place is shown.
    shows_only_first_place: bool,
}

fn words(stage: &Stage, step: usize) -> Option<String> {
    i18n::find(&format!("stage-{}-hint-{step}", stage.id), None)
}

fn solution(stage: &Stage) -> &[Spot] {
    stage.puzzle.as_ref().map_or(&[], |puzzle| &puzzle.solution)
}

impl Hints {
    fn has_more_words(&self, stage: &Stage) -> bool {
        words(stage, self.words + 1).is_some()
    }

    pub fn has_more(&self, game: &Game) -> bool {
        match game.assisted {
            true => self.shows_only_first_place,
            false => self.has_more_words(&game.stage) || !solution(&game.stage).is_empty(),
        }
    }

    /// Goes one step on. Returns whether that step shows a place, which makes the try an assisted one.
    pub fn step(&mut self, game: &Game) -> bool {
        if !game.assisted && self.has_more_words(&game.stage) {
            self.words += 1;
            return false;
        }
        self.shows_only_first_place = !game.assisted && solution(&game.stage).len() > 1;
        true
    }

    /// The latest step in words, and what the next one brings. Places take the room of the words.
    pub fn text(&self, game: &Game) -> Option<String> {
        let hint = words(&game.stage, self.words).filter(|_| !game.assisted)?;
        let next =
            if self.has_more_words(&game.stage) { tr!("hint-next-words") } else { tr!("hint-next-place") };
        Some(format!("{hint}\n{next}"))
    }

    /// The places to show, with the grains that remain at each.
    pub fn places(&self, game: &Game) -> Vec<Spot> {
        let Some(puzzle) = game.stage.puzzle.as_ref().filter(|_| game.assisted) else { return Vec::new() };
        let mut places = puzzle.hint_after(game.grains_poured());
        if self.shows_only_first_place {
            places.truncate(1);
        }
        places
    }
}
