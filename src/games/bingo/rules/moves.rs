//! What each side did, tick for tick.

use crate::sand::Area;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Pour(Vec<Hold>),
    Drop(MudDrop),
}

/// A stretch of a pour in which the input did not change. It ends before tick `until`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hold {
    pub until: u32,
    /// The pointer, or `None` while the button is up.
    pub at: Option<[u32; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MudDrop {
    pub blocks: Vec<Area>,
    /// The number of Mud streaks in a raid.
    pub rain: u32,
}
