//! What goes into a game at each tick, and what comes out of it for the sand. Both are plain data.

use serde::{Deserialize, Serialize};

use super::board::{POINTER_X, POINTER_Y};
use super::moves::MudDrop;
use crate::sand::{self, Sand};

/// All that can change a game. One that is not allowed at its tick counts as [`Self::Wait`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Command {
    #[default]
    Wait,
    /// Holds the button at this pixel, which is clamped to the pouring rows.
    Pour { x: u32, y: u32 },
    /// Says what the bot will drop once its wait is over.
    Drop(MudDrop),
    /// Makes the result an assisted one, as seeing a puzzle's solution does.
    AcceptHelp,
    /// Takes back a round, or starts a puzzle again. Only a [`Match`](super::Match) can go back.
    Undo,
}

/// A player's hand: the pointer in board pixels, and the button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    pub x: u32,
    pub y: u32,
    pub pouring: bool,
}

impl Input {
    /// The pointer, clamped to the pouring rows.
    pub fn place(self) -> [u32; 2] {
        [(self.x, POINTER_X), (self.y, POINTER_Y)]
            .map(|(along, range)| along.clamp(*range.start(), *range.end()))
    }
}

impl From<Input> for Command {
    fn from(Input { x, y, pouring }: Input) -> Self {
        if pouring { Self::Pour { x, y } } else { Self::Wait }
    }
}

/// What a tick asks of the sand. Engines that get the same calls hold the same field.
pub(crate) type SandCall = sand::Command<Sand>;
