//! Versus with a friend, through a relay. Only inputs travel, and each end runs the same sand.

mod headless;
mod lockstep;
mod menu;
mod overlay;
pub(crate) mod record;
mod screen;
mod seat_file;
mod session;
mod stop;
#[cfg(test)]
mod tests;
mod visit;

pub(crate) use headless::Headless;
pub(super) use menu::{FriendMenu, pasted_room};
pub(crate) use record::Terms;
pub(super) use screen::RemoteScreen;
pub(crate) use seat_file::SeatFile;
pub(crate) use session::{SEND_PERIOD, Session};
pub(crate) use visit::room_to_go_back_to;
