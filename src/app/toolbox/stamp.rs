//! Places, turns and mirrors what the paste tool puts down. Machines that point go round with it.

use crate::base::error::Result;
use crate::sand::materials::{Facing, MaterialField};

/// The bottom left and the top right pixel of a stamp whose middle is `at`.
pub(crate) fn stamp_corners(stamp: &MaterialField, at: [i32; 2]) -> [[i32; 2]; 2] {
    let size = stamp.size().map(|side| side as i32);
    let first = [0, 1].map(|axis| at[axis] - size[axis] / 2);
    [first, [0, 1].map(|axis| first[axis] + size[axis] - 1)]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transform {
    /// A quarter turn, counterclockwise.
    Rotate,
    /// Left and right change places.
    Mirror,
}

impl Transform {
    pub fn of_facing(self, facing: Facing) -> Facing {
        match (self, facing) {
            (Self::Rotate, Facing::Right) => Facing::Up,
            (Self::Rotate, Facing::Up) | (Self::Mirror, Facing::Right) => Facing::Left,
            (Self::Rotate, Facing::Left) => Facing::Down,
            (Self::Rotate, Facing::Down) | (Self::Mirror, Facing::Left) => Facing::Right,
            (Self::Mirror, upright) => upright,
        }
    }

    pub(super) fn of_stamp(self, stamp: &MaterialField) -> Result<MaterialField> {
        let [width, height] = stamp.size();
        let cell_at = |x, y| {
            let cell = stamp.get(x, y);
            cell.facing().map_or(cell, |facing| cell.pointing(self.of_facing(facing)))
        };
        match self {
            Self::Rotate => {
                MaterialField::from_fn_in(stamp.materials(), height, width, |x, y| cell_at(y, height - 1 - x))
            }
            Self::Mirror => {
                MaterialField::from_fn_in(stamp.materials(), width, height, |x, y| cell_at(width - 1 - x, y))
            }
        }
    }
}
