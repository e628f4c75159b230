//! The scenes of the sandbox's gallery. Each is a toy that moves from its first step, and for minutes.

mod canvas;
mod dam;
mod fireworks;
mod forest;
mod fountain;
mod garden;
mod glacier;
mod hourglass;
mod laboratory;
mod mosaic;
mod stamps;
mod volcano;

pub(super) use self::canvas::Canvas;
pub(super) use self::dam::dam;
pub(super) use self::fireworks::fireworks;
pub(super) use self::forest::forest;
pub(super) use self::fountain::fountain;
pub(super) use self::garden::garden;
pub(super) use self::glacier::glacier;
pub(super) use self::hourglass::hourglass;
pub(super) use self::laboratory::laboratory;
pub(super) use self::mosaic::mosaic;
pub(crate) use self::stamps::{stamp, stamp_names};
pub(super) use self::volcano::volcano;
