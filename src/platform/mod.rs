//! The one door to the system. Nothing else knows files, threads, clocks or sockets, but for `cli/` and
//! `bench/`.

#[cfg(feature = "game")]
pub(crate) mod child_process;
pub(crate) mod clock;
#[cfg(feature = "game")]
pub(crate) mod gamepads;
#[cfg(feature = "game")]
pub(crate) mod memory;
#[cfg(feature = "game")]
pub(crate) mod service;
#[cfg(feature = "game")]
pub(crate) mod signals;
#[cfg(any(test, feature = "game"))]
pub(crate) mod storage;
pub(crate) mod tasks;
#[cfg(feature = "game")]
pub(crate) mod timings;
#[cfg(feature = "game")]
pub(crate) mod transport;
