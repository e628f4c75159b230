//! A build puzzle in the player's language.

use super::rules::{Ending, Goal, Puzzle, chapters};
use crate::sand::materials::{Cell, Material};
use crate::ui::i18n::tr;

pub(crate) fn material(material: Material) -> String {
    tr!(format!("material-{}", material.name()))
}

/// A source is named with what it pours.
pub(super) fn cell(cell: Cell) -> String {
    let name = material(cell.material());
    cell.pours().map_or(name.clone(), |poured| format!("{name}: {}", material(poured)))
}

impl Puzzle {
    pub fn is_built_in(&self) -> bool {
        chapters::ids().any(|id| id == self.id)
    }

    pub fn title(&self) -> String {
        match &*self.name {
            _ if self.is_built_in() => tr!(self.id),
            "" => tr!("build-untitled"),
            name => name.to_owned(),
        }
    }

    /// Its caption, or else its goals.
    pub fn about(&self) -> String {
        match &*self.caption {
            _ if self.is_built_in() => tr!(format!("{}-about", self.id)),
            "" => self.goals.iter().map(goal).collect::<Vec<_>>().join(" · "),
            caption => caption.to_owned(),
        }
    }

    /// The idea in words. It may be empty.
    pub fn idea(&self) -> String {
        if self.is_built_in() { tr!(format!("{}-hint", self.id)) } else { self.hint.clone() }
    }
}

pub(crate) fn goal(goal: &Goal) -> String {
    let (cells, points) = (goal.cells.count(), goal.points);
    tr!(
        format!("build-goal-{}", goal.kind.name()),
        material = material(goal.material),
        cells = cells,
        points = points
    )
}

pub(crate) fn ending(puzzle: &Puzzle, ending: Ending) -> String {
    match ending {
        Ending::Won => tr!("build-won"),
        Ending::Broken(index) => {
            let guard = &puzzle.goals[index];
            tr!(format!("build-broken-{}", guard.kind.name()), material = material(guard.material))
        }
        Ending::TooLittle(scarce) => tr!("build-too-little", material = material(scarce)),
        Ending::Still => tr!("build-still"),
        Ending::OutOfTime => tr!("build-out-of-time"),
    }
}
