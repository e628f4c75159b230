//! The scenes, and how far a player must come for each. Their lines are in story.ftl.

use crate::app::user_data::Progress;
use crate::base::error::Result;
use crate::games::bingo::build::rules::chapters;
use crate::games::bingo::results;
use crate::games::bingo::rules::{Stage, campaign, puzzles};
use crate::ui::i18n::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Speaker {
    Arm,
    Crt,
}

#[derive(Clone, Copy)]
enum Needs {
    /// The stage at this place of the trail, or a later one.
    Trail(usize),
    Pouring(usize),
    Building(usize),
    /// The end of the trail, and this many puzzles of either kind.
    Everything(usize),
}

pub(in crate::games::bingo) struct Scene {
    /// Its key in the player's results and in the translations.
    pub id: &'static str,
    needs: Needs,
    /// The stage or the pouring puzzle that stands on the table, or else the oasis.
    board: Option<&'static str>,
    pub(super) speakers: &'static [Speaker],
}

/// In the order of telling, where several are due at once.
pub(in crate::games::bingo) const SCENES: &[Scene] = {
    use Needs::{Building, Everything, Pouring, Trail};
    use Speaker::{Arm, Crt};
    const fn scene(
        id: &'static str,
        needs: Needs,
        board: Option<&'static str>,
        speakers: &'static [Speaker],
    ) -> Scene {
        Scene { id, needs, board, speakers }
    }
    &[
        scene("station", Trail(1), Some("first-light"), &[Crt, Arm, Crt, Arm, Crt]),
        scene("night-shift", Pouring(3), Some("under-the-eaves"), &[Arm, Crt, Arm, Crt]),
        scene("crates", Building(3), Some("sorting-office"), &[Crt, Arm, Crt, Arm]),
        scene("wells", Trail(4), Some("dry-well"), &[Arm, Crt, Arm, Crt]),
        scene("complaint", Trail(7), Some("mudflat"), &[Crt, Arm, Crt, Arm]),
        scene("caravans", Pouring(12), Some("teapot"), &[Crt, Arm, Arm, Crt]),
        scene("mistakes", Building(10), Some("chain-works"), &[Crt, Arm, Crt, Arm]),
        scene("forecast", Trail(10), Some("pyramid"), &[Arm, Crt, Crt, Arm, Crt]),
        scene("two-heaps", Trail(13), Some("old-dunes"), &[Arm, Crt, Arm, Crt]),
        scene("record", Pouring(22), Some("gramophone"), &[Crt, Arm, Crt, Arm]),
        scene("lamp", Building(18), Some("wide-berth"), &[Arm, Crt, Arm, Crt]),
        scene("eve", Trail(15), Some("organ"), &[Crt, Arm, Crt, Arm]),
        scene("water", Trail(16), Some("fountain"), &[Crt, Crt, Arm, Crt, Arm, Crt]),
        scene("oasis", Everything(36), None, &[Arm, Crt, Arm, Crt, Arm, Crt]),
    ]
};

impl Scene {
    pub fn title(&self) -> String {
        tr!(format!("story-{}", self.id))
    }

    pub(super) fn line(&self, index: usize) -> String {
        tr!(format!("story-{}-{}", self.id, index + 1))
    }

    pub fn is_reached(&self, progress: &Progress) -> bool {
        let trail = results::trail_reached(progress);
        let pouring = results::count_cleared(puzzles::ids(), progress);
        let building = results::count_cleared(chapters::ids(), progress);
        match self.needs {
            Needs::Trail(place) => trail >= place,
            Needs::Pouring(count) => pouring >= count,
            Needs::Building(count) => building >= count,
            Needs::Everything(count) => trail == campaign::TRAIL.len() && pouring + building >= count,
        }
    }

    pub fn condition(&self) -> String {
        match self.needs {
            Needs::Trail(place) => tr!("story-needs-trail", place = place),
            Needs::Pouring(count) => tr!("story-needs-pouring", count = count),
            Needs::Building(count) => tr!("story-needs-building", count = count),
            Needs::Everything(count) => tr!("story-needs-everything", count = count),
        }
    }

    pub(super) fn stage(&self) -> Result<Stage> {
        match self.board {
            Some(id) => puzzles::named(id).unwrap_or_else(|| campaign::named(id)),
            None => campaign::oasis(),
        }
    }
}
