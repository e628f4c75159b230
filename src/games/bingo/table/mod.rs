//! How a [`Match`] moves and sounds: the sand behind its glass, the arm, and the effects.

mod animator;
mod board_pass;
mod board_rect;
mod effects;
mod free_board;
mod glass;
pub(super) mod places;

pub(super) use animator::{Animator, FORMING, Motion};
pub(super) use board_rect::{BoardRect, FRAME_WIDTH, cell_centre};
pub(super) use effects::Effects;
use egui::Color32;
pub(super) use free_board::FreeBoard;
use glass::Glass;

use super::rules::board::SIDE;
use super::rules::{Command, Game, Input, Match, Phase, Players, Side};
use crate::app::audio::{Cue, Sound};
use crate::base::error::Result;
use crate::render::Graphics;
use crate::sand::Engine;
use crate::ui::theme;

/// The colour of a side's sand, and its highlight.
pub(super) fn colours(side: Side) -> (Color32, Color32) {
    match side {
        Side::Oasis => (theme::OASIS, theme::OASIS_LIGHT),
        Side::Mud => (theme::MUD, theme::MUD_LIGHT),
    }
}

/// It holds nothing of the game, so a new one can be made at any tick, as after a lost device.
pub(super) struct Table {
    pub glass: Glass,
    /// Where the funnel is.
    pub pointer: Input,
    /// How far this frame is between the last two ticks. It is 1 while the game stands still.
    pub tick_fraction: f32,
    pub effects: Effects,
    pub animator: Animator,
    cues: Vec<Cue>,
}

impl Table {
    pub fn new(graphics: &Graphics, game_match: &mut Match) -> Result<Self> {
        // The copy of the sand has had these calls already.
        game_match.take_sand_calls();
        Ok(Self {
            glass: Glass::new(graphics, &game_match.snapshot())?,
            pointer: Input { x: SIDE / 2, y: 240, pouring: false },
            tick_fraction: 1.0,
            effects: Effects::new(game_match.game()),
            animator: Animator::new(game_match.game()),
            cues: Vec::new(),
        })
    }

    /// Runs a frame's ticks at the pace of the animation, whose speed is `speed`. Call it in every frame
    /// that may follow a change to the match, with no ticks if need be.
    pub fn advance(
        &mut self,
        game_match: &mut Match,
        ticks: u32,
        speed: f32,
        players: &mut dyn Players,
    ) -> Result<()> {
        self.catch_up(game_match)?;
        for _ in 0..ticks {
            if let Some(command) = game_match.ask(players)? {
                self.pointer = match command {
                    Command::Pour { x, y } => Input { x, y, pouring: true },
                    _ => Input { pouring: false, ..self.pointer },
                };
                self.animator.run_game(game_match, &command)?;
            }
            self.animator.tick(game_match.game(), speed, &mut self.cues);
            self.effects.tick(game_match.game(), &mut self.cues);
        }
        self.catch_up(game_match)?;
        self.glass.sand.flush()
    }

    fn catch_up(&mut self, game_match: &mut Match) -> Result<()> {
        let Some(calls) = game_match.take_sand_calls() else {
            self.animator.reset(game_match.game());
            self.effects = Effects::new(game_match.game());
            return self.glass.sand.restore(&game_match.snapshot());
        };
        calls.iter().for_each(|call| call.run(&mut self.glass.sand));
        Ok(())
    }

    /// Puts the cells' marks and the glow of the pouring rows on the glass.
    pub fn mark_cells(&mut self, game: &Game) {
        let is_moving = matches!(game.phase, Phase::Pouring | Phase::Settling) && !game.is_resting;
        self.glass.pass.set_marks(&game.board, is_moving, |cell| self.effects.flash(cell, game));
        self.glass.pass.pour_glow = self.effects.pour_glow;
    }

    /// Finishes the running animations at once.
    pub fn skip(&mut self, game: &Game) {
        // Once for the turn that is ending, and once for the one that then begins.
        (0..2).for_each(|_| self.animator.tick(game, f32::INFINITY, &mut self.cues));
        self.cues.dedup();
    }

    /// Whether further ticks would change nothing until someone acts.
    pub fn is_at_rest(&self, game: &Game) -> bool {
        let is_waiting = matches!(game.phase, Phase::Aiming | Phase::Over { .. }) || game.is_resting;
        is_waiting
            && self.animator.is_at_rest()
            && self.effects.is_at_rest()
            && self.animator.turn_age > crate::world::table::Banner::TICKS
    }

    pub fn make_sound(&mut self, sound: &mut Sound) {
        self.cues.drain(..).for_each(|cue| sound.play(cue));
        sound.hiss_for(self.glass.sand.activity().dirty_tiles);
        sound.servo = (self.animator.arm.speed * 5.0).sqrt().min(1.0);
    }
}
