//! The rules of Sand Bingo. They know nothing of windows or drawing.

pub(crate) mod board;
mod bot;
mod game;
mod player;
pub(crate) mod score;
#[cfg(test)]
mod tests;

pub(crate) use board::{Board, Cell, Side};
pub(crate) use bot::Bot;
pub(crate) use game::{Game, Input, Outcome, Phase, Tick};
pub(crate) use player::RandomPlayer;
pub(crate) use score::Line;

pub(crate) const GRAINS_PER_TURN: u32 = 800;
const STEPS_PER_TICK: u32 = 3;
/// 0.4 s at 120 ticks a second.
const SETTLE_TICKS: u32 = 48;
/// 0.6 s.
pub(crate) const SHOW_LINES_TICKS: u32 = 72;
/// 0.5 s.
pub(crate) const BOT_WAIT_TICKS: u32 = 60;
