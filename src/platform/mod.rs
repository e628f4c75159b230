//! The one door to the system. Nothing else knows files, threads, clocks or sockets, but for `cli/` and
//! `bench/`.
//!
//! In a browser, the files of `browser/` stand in for those of the same name, and reach the page through [`js`].

#[cfg(feature = "game")]
pub(crate) mod child_process;
#[cfg(feature = "game")]
#[cfg_attr(target_family = "wasm", path = "browser/clipboard.rs")]
pub(crate) mod clipboard;
pub(crate) mod clock;
#[cfg(feature = "game")]
pub(crate) mod gamepads;
#[cfg(all(target_family = "wasm", feature = "game"))]
pub(crate) mod js;
#[cfg(feature = "game")]
pub(crate) mod memory;
#[cfg(feature = "game")]
#[cfg_attr(target_family = "wasm", path = "browser/page.rs")]
pub(crate) mod page;
#[cfg(feature = "game")]
#[cfg_attr(target_family = "wasm", path = "browser/relay.rs")]
pub(crate) mod relay;
#[cfg(feature = "game")]
pub(crate) mod rooms;
#[cfg(feature = "game")]
#[cfg_attr(target_family = "wasm", path = "browser/secrets.rs")]
pub(crate) mod secrets;
#[cfg(feature = "game")]
#[cfg_attr(target_family = "wasm", path = "browser/secure_channel.rs")]
pub(crate) mod secure_channel;
#[cfg(feature = "game")]
pub(crate) mod service;
#[cfg(all(not(target_family = "wasm"), feature = "game"))]
pub(crate) mod signals;
#[cfg(any(test, feature = "game"))]
pub(crate) mod storage;
pub(crate) mod tasks;
#[cfg_attr(all(target_family = "wasm", feature = "game"), path = "browser/thread.rs")]
pub(crate) mod thread;
#[cfg(feature = "game")]
pub(crate) mod timings;
#[cfg(feature = "game")]
pub(crate) mod transport;
#[cfg(feature = "game")]
#[cfg_attr(target_family = "wasm", path = "browser/websocket.rs")]
pub(crate) mod websocket;

/// Whether this is the game's build for a web page. There are no other programs there, and no UDP.
pub(crate) const IS_BROWSER: bool = cfg!(all(target_family = "wasm", feature = "game"));
