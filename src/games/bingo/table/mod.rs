//! A game on the GPU, played through the table's queue, with a way back to each of its turns.

mod animator;
mod board_pass;
mod board_rect;
mod effects;
pub(super) mod places;

use std::sync::Arc;

pub(super) use animator::{Animator, Command, FORMING};
use board_pass::BoardPass;
pub(super) use board_rect::{BoardRect, FRAME_WIDTH, cell_centre};
pub(super) use effects::Effects;
use egui::Color32;

use super::rules::board::SIDE;
use super::rules::{
    Board, Bot, Game, Input, Phase, Playback, Players, Replay, STEPS_PER_TICK, Side, Stage, Tick,
};
use crate::app::audio::{Cue, Sound};
use crate::app::screen::CustomPass;
use crate::base::error::Result;
use crate::render::{FieldOnScreen, GlassCase, Graphics};
use crate::sand::{Engine, Field, GpuSand, Sand, Snapshot};
use crate::ui::theme;

/// The colour of a side's sand, and its highlight.
pub(super) fn colours(side: Side) -> (Color32, Color32) {
    match side {
        Side::Oasis => (theme::OASIS, theme::OASIS_LIGHT),
        Side::Mud => (theme::MUD, theme::MUD_LIGHT),
    }
}

/// Past this many, older turns are forgotten, but for the first. Each takes 26 kB on the GPU.
const MAX_CHECKPOINTS: usize = 400;

pub(crate) struct Table {
    pub game: Game,
    pub(super) board_rect: BoardRect,
    /// The last input that aimed anywhere.
    pub(super) pointer: Input,
    /// How far this frame is between the last two ticks. It is 1 while the game stands still.
    pub(super) tick_fraction: f32,
    pub(super) effects: Effects,
    pub(super) animator: Animator,
    pub(super) sand: GpuSand,
    pub(super) pass: BoardPass,
    /// The start of each turn so far. The moves are left out, as they are the present game's first ones.
    checkpoints: Vec<(Game, Snapshot<Sand>)>,
    cues: Vec<Cue>,
}

impl Table {
    pub(super) fn new(graphics: &Graphics, stage: Stage, seed: u32) -> Result<Self> {
        let mut sand = graphics.new_sand(&stage.board, seed)?;
        let mut game = Game::new(stage, seed, &mut sand)?;
        // Counted now, so that the first frame already shows the first turn.
        sand.finish()?;
        game.tick(Input::default(), &mut sand);
        let mut table = Self {
            board_rect: BoardRect::new(egui::Pos2::ZERO, SIDE as f32, 1.0),
            pointer: Input { x: SIDE / 2, y: 240, pouring: false },
            tick_fraction: 1.0,
            effects: Effects::new(&game),
            animator: Animator::new(&game),
            pass: BoardPass::new(graphics),
            checkpoints: Vec::new(),
            cues: Vec::new(),
            game,
            sand,
        };
        table.checkpoint();
        Ok(table)
    }

    /// A board to draw on, whose game never ticks.
    pub(super) fn for_editing(graphics: &Graphics, board: Arc<Field>) -> Result<Self> {
        let mut table = Self::new(graphics, Stage::against(Bot::EASY), 0)?;
        table.show_still(table.game.clone(), &board)?;
        Ok(table)
    }

    /// Shows a moment of some game, which cannot be played on from here.
    pub(super) fn show_still(&mut self, game: Game, field: &Field) -> Result<()> {
        self.game = game;
        self.reset_animation();
        self.sand.load(field, &Board::regions(), 0)
    }

    /// Lets the sand fall for `ticks` with no game, and counts it. Returns whether it is at rest.
    pub(super) fn let_sand_run(&mut self, ticks: u32) -> Result<bool> {
        self.sand.step(2 * STEPS_PER_TICK * ticks);
        self.sand.flush()?;
        self.sand.report().into_iter().for_each(|report| self.game.board = Board::from_report(report));
        let is_settled = self.sand.is_settled();
        // Marks are hidden on sand that is only falling through.
        self.game.phase = if is_settled { Phase::Aiming } else { Phase::Settling };
        Ok(is_settled)
    }

    /// The same game on another device, from the start of its turn. It needs nothing of the old device.
    pub(super) fn renewed(&self, graphics: &Graphics) -> Result<Self> {
        let Replay { stage, seed, mut moves, assisted, .. } = Replay::of(&self.game);
        if self.game.outcome().is_none() {
            moves.truncate(self.game.turns.saturating_sub(1));
        }
        let mut table = Self::new(graphics, stage, seed)?;
        table.game.assisted = assisted;
        table.fast_forward(&mut Playback(&moves), |_| false)?;
        Ok(table)
    }

    /// Runs a frame's ticks, or as many as the reports allow. `speed` is the animation's.
    pub(super) fn advance(&mut self, ticks: u32, speed: f32, players: &mut dyn Players) -> Result<()> {
        for _ in 0..ticks {
            if let Some(input) = players.next(&mut self.game, &mut self.sand)? {
                self.aim(input);
                if self.animator.run_game(&mut self.game, input, &mut self.sand) == Tick::Held {
                    break;
                }
                self.checkpoint();
            }
            self.animator.tick(&self.game, speed, &mut self.cues);
            self.effects.tick(&self.game, &mut self.cues);
        }
        self.sand.flush()
    }

    fn aim(&mut self, input: Input) {
        self.pointer =
            if input == Input::default() { Input { pouring: false, ..self.pointer } } else { input };
    }

    /// Finishes the running animations at once.
    pub(super) fn skip(&mut self) {
        // Once for the turn that is ending, and once for the one that then begins.
        (0..2).for_each(|_| self.animator.tick(&self.game, f32::INFINITY, &mut self.cues));
        self.cues.dedup();
    }

    /// Plays at full speed without drawing, until the game or the moves end, or `stop` says so.
    pub fn fast_forward(&mut self, players: &mut dyn Players, stop: impl Fn(&Game) -> bool) -> Result<()> {
        let mut turn = 0;
        while std::mem::replace(&mut turn, self.game.turns) != turn {
            players.play(&mut self.game, &mut self.sand, &mut |game| game.turns != turn || stop(game))?;
            self.checkpoint();
            if stop(&self.game) {
                break;
            }
        }
        self.reset_animation();
        self.sand.finish()
    }

    fn checkpoint(&mut self) {
        if self.checkpoints.last().is_none_or(|(game, _)| game.turns != self.game.turns) {
            let moves = std::mem::take(&mut self.game.moves);
            self.checkpoints.push((self.game.clone(), self.sand.snapshot()));
            self.game.moves = moves;
            if self.checkpoints.len() > MAX_CHECKPOINTS {
                self.checkpoints.remove(1);
            }
        }
    }

    /// Goes back to the start of `turn`, or of the nearest one before it that is remembered.
    pub(super) fn rewind(&mut self, turn: usize) {
        self.checkpoints.truncate(self.checkpoints.partition_point(|(game, _)| game.turns <= turn).max(1));
        let Some((earlier, snapshot)) = self.checkpoints.last() else { return };
        let left = std::mem::replace(&mut self.game, earlier.clone());
        (self.game.moves, self.game.assisted) = (left.moves, left.assisted);
        self.game.moves.truncate(earlier.turns.saturating_sub(1));
        // The board's size and regions are the same as ever, so this cannot fail.
        let _ = self.sand.restore(snapshot);
        self.reset_animation();
    }

    /// The latest turn in which a person has poured.
    pub(super) fn turn_to_undo(&self) -> Option<usize> {
        let has_poured = |game: &&Game| game.phase == Phase::Aiming && game.turns <= self.game.moves.len();
        let found = self
            .checkpoints
            .iter()
            .skip(usize::from(self.checkpoints.len() == MAX_CHECKPOINTS))
            .map(|(game, _)| game)
            .rfind(has_poured);
        found.filter(|_| self.game.outcome().is_none()).map(|game| game.turns)
    }

    pub(super) fn undo(&mut self) {
        if let Some(turn) = self.turn_to_undo() {
            self.game.assisted = true;
            self.rewind(turn);
        }
    }

    fn reset_animation(&mut self) {
        self.animator.reset(&self.game);
        self.effects = Effects::new(&self.game);
    }

    /// Whether further ticks would change nothing until someone acts.
    pub(super) fn is_at_rest(&self) -> bool {
        let is_waiting =
            matches!(self.game.phase, Phase::Aiming | Phase::Over { .. }) || self.game.is_resting;
        is_waiting
            && self.animator.is_at_rest()
            && self.effects.is_at_rest()
            && self.animator.turn_age > crate::world::table::Banner::TICKS
    }

    pub(super) fn make_sound(&mut self, sound: &mut Sound) {
        self.cues.drain(..).for_each(|cue| sound.play(cue));
        sound.hiss_for(self.sand.activity().dirty_tiles);
        sound.servo = (self.animator.arm.speed * 5.0).sqrt().min(1.0);
    }
}

fn field_on_screen(sand: &GpuSand, board_rect: BoardRect) -> FieldOnScreen<'_> {
    let glass = board_rect.case().glass;
    FieldOnScreen {
        buffers: sand.buffers(),
        viewport: glass,
        origin: glass.left_bottom(),
        zoom: glass.width() / SIDE as f32,
    }
}

impl CustomPass for Table {
    fn glass_case(&self) -> Option<GlassCase> {
        Some(self.board_rect.case())
    }

    fn field(&self) -> Option<FieldOnScreen<'_>> {
        Some(field_on_screen(&self.sand, self.board_rect))
    }

    fn prepare(&mut self, graphics: &Graphics, encoder: &mut wgpu::CommandEncoder, screen: [u32; 2]) {
        self.pass.shade(encoder, &self.sand);
        self.pass.lay_out(
            graphics,
            encoder,
            screen,
            field_on_screen(&self.sand, self.board_rect),
            &self.game,
            &self.effects,
        );
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.pass.draw(pass);
    }
}
