//! The rules of Sand Bingo. They know nothing of windows, drawing, files or clocks.

pub(crate) mod attempt;
pub(crate) mod board;
pub(crate) mod board_text;
mod bot;
pub(crate) mod campaign;
mod command;
mod computer_player;
pub(crate) mod daily_puzzle;
mod estimate;
mod evaluation;
mod game;
mod game_match;
pub(crate) mod ghost;
pub(crate) mod lookahead;
mod moves;
mod plan;
mod planner;
mod player;
mod position;
pub(crate) mod puzzle;
pub(crate) mod puzzles;
mod replay;
pub(crate) mod review;
pub(crate) mod score;
pub(crate) mod solver;
pub(crate) mod stage;
pub(crate) mod stage_file;
mod stroke;
#[cfg(test)]
mod tests;
pub(crate) mod tutorial;
pub(crate) mod versus;
pub(crate) mod week;

pub(crate) use board::{Board, Cell, Side};
pub(crate) use bot::{Aim, Bot};
pub(crate) use command::{Command, Input, SandCall};
pub(crate) use computer_player::{ComputerPlayer, Style};
pub(crate) use estimate::cpu_sand;
pub(crate) use game::{Game, Outcome, Phase, Tick};
pub(crate) use game_match::Match;
#[cfg(test)]
pub(crate) use moves::Move;
pub(crate) use moves::{Hold, MudDrop, Spot};
pub(crate) use player::{Playback, Players, RandomPlayer, against_statistics};
pub(crate) use position::Position;
pub(crate) use puzzle::{Goal, Puzzle};
pub(crate) use replay::Replay;
pub(crate) use score::Line;
pub(crate) use stage::{Mode, Notes, Stage};
pub(crate) use stage_file::Purpose;
pub(crate) use stroke::Stroke;

// Replays depend on the grains, the steps and the waits below.
pub(crate) const GRAINS_PER_TURN: u32 = 800;
pub(crate) const STEPS_PER_TICK: u32 = 3;
/// How long the sand must be still before it is scored: 0.4 s at 120 ticks a second.
const SETTLE_TICKS: u32 = 48;
/// How long lines show before they are cleared: 0.6 s.
pub(crate) const SHOW_LINES_TICKS: u32 = 72;
/// How long the bot waits before it drops: 0.5 s.
pub(crate) const BOT_WAIT_TICKS: u32 = 60;
