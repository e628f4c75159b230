//! How a game of chess looks. It reads the session and changes nothing.

mod models;
mod monitor;
mod pieces;
mod presenter;
mod scene_items;

use cozy_chess::Move;
pub(super) use presenter::Presenter;

use super::controls::Controls;
use super::rules::Refusal;
use super::session::Session;

/// Everything that the view needs for one frame.
pub(super) struct ViewState<'a> {
    pub session: &'a Session,
    pub controls: &'a Controls,
    pub hint: Option<Move>,
    pub refusal: Option<Refusal>,
    /// False while a menu is open.
    pub is_playing: bool,
    /// How far the frame is from the tick before the latest to the latest.
    pub tick_fraction: f32,
}
