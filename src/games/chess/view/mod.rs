//! How a game of chess looks. It reads the session and changes nothing.

mod furnishings;
mod layout;
mod monitor;
mod pieces;
pub(super) mod places;
mod presenter;
mod scene_items;

use cozy_chess::Move;
pub(super) use layout::Layout;
pub(super) use presenter::Presenter;

use super::controls::Controls;
use super::rules::Refusal;
use super::session::Session;

/// All that one frame shows.
pub(super) struct Shown<'a> {
    pub session: &'a Session,
    pub controls: &'a Controls,
    pub hint: Option<Move>,
    pub refusal: Option<Refusal>,
    /// Whether no menu is open.
    pub is_live: bool,
}
