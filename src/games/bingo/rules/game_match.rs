//! A game with its sand and its undo, and nothing of how it looks or sounds.
//!
//! The rules go by an engine on the CPU, so nothing here waits for a GPU or is lost with one. A view
//! runs the same sand on an engine of its own, from [`Match::take_sand_calls`].

use super::command::{Command, SandCall};
use super::estimate::cpu_sand;
use super::game::{Bookmark, Game, Tick};
use super::player::{Playback, Players};
use super::position::Position;
use super::replay::Replay;
use super::stage::Stage;
use crate::base::error::Result;
use crate::sand::{CpuSand, Engine, Sand, Snapshot};

/// Past this many, older turns are forgotten, but for the first. Each takes about 30 kB.
const MAX_CHECKPOINTS: usize = 400;

struct Checkpoint {
    game: Bookmark,
    sand: Snapshot<Sand>,
}

pub(crate) struct Match {
    game: Game,
    sand: CpuSand,
    /// The start of each turn so far.
    checkpoints: Vec<Checkpoint>,
    /// The calls that no view has taken yet, or `None` if the sand has jumped since.
    sand_calls: Option<Vec<SandCall>>,
}

impl Match {
    /// A game at the start of its first turn.
    pub fn new(stage: Stage, seed: u32) -> Result<Self> {
        let mut sand = cpu_sand();
        let game = Game::new(stage, seed, &mut sand)?;
        sand.flush()?;
        let mut opened = Self { game, sand, checkpoints: Vec::new(), sand_calls: None };
        opened.tick(&Command::Wait)?;
        Ok(opened)
    }

    /// The recorded game, before its first move.
    pub fn at_start_of(replay: &Replay) -> Result<Self> {
        let mut opened = Self::new(replay.stage.clone(), replay.seed)?;
        if replay.assisted {
            opened.tick(&Command::AcceptHelp)?;
        }
        Ok(opened)
    }

    /// The recorded game, after its last move.
    pub fn at_end_of(replay: &Replay) -> Result<Self> {
        let mut played = Self::at_start_of(replay)?;
        played.fast_forward(&mut Playback(&replay.moves), |_| false)?;
        replay.check(&played.game)?;
        Ok(played)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn name_players(&mut self, names: [String; 2]) {
        self.game.name_players(names);
    }

    pub fn is_settled(&self) -> bool {
        self.sand.is_settled()
    }

    pub fn snapshot(&mut self) -> Snapshot<Sand> {
        self.sand.snapshot()
    }

    #[cfg(test)]
    pub fn field(&mut self) -> Result<crate::sand::Field> {
        self.sand.read_field()
    }

    /// The sand must be at rest.
    pub fn position(&mut self) -> Result<Position> {
        Position::of(&self.game, &mut self.sand)
    }

    /// What `players` want at the coming tick.
    pub fn ask(&mut self, players: &mut dyn Players) -> Result<Option<Command>> {
        players.next(&self.game, &mut self.sand)
    }

    /// A tick is held only while the bot's drop is overdue.
    pub fn tick(&mut self, command: &Command) -> Result<Tick> {
        if *command == Command::Undo {
            let Some(turn) = self.turn_to_undo() else { return self.tick(&Command::Wait) };
            self.rewind(turn)?;
        }
        let Some(calls) = self.game.advance(command, self.sand.report()) else { return Ok(Tick::Held) };
        if !calls.is_empty() {
            calls.iter().for_each(|call| call.run(&mut self.sand));
            self.sand.flush()?;
        }
        if let Some(untaken) = &mut self.sand_calls {
            untaken.extend(calls);
        }
        self.keep_checkpoint();
        Ok(Tick::Ran)
    }

    /// Plays at full speed, until the game or the moves end, or `stop` says so.
    pub fn fast_forward(&mut self, players: &mut dyn Players, stop: impl Fn(&Game) -> bool) -> Result<()> {
        self.sand_calls = None;
        loop {
            let turn = self.game.turns;
            players.play(&mut self.game, &mut self.sand, &mut |game| game.turns != turn || stop(game))?;
            self.keep_checkpoint();
            if self.game.turns == turn || stop(&self.game) {
                return self.sand.flush();
            }
        }
    }

    /// Goes back to the start of `turn`, or of the nearest one before it that is remembered. It is for
    /// watching: a player goes back with [`Command::Undo`].
    pub fn rewind(&mut self, turn: usize) -> Result<()> {
        let kept = self.checkpoints.partition_point(|checkpoint| checkpoint.game.turn() <= turn).max(1);
        self.checkpoints.truncate(kept);
        let checkpoint = &self.checkpoints[kept - 1];
        self.game = self.game.back_at(&checkpoint.game);
        self.sand_calls = None;
        self.sand.restore(&checkpoint.sand)
    }

    /// The turn that [`Command::Undo`] goes back to: a puzzle's first, or the latest in which a person poured.
    pub fn turn_to_undo(&self) -> Option<usize> {
        if self.game.stage.puzzle.is_some() {
            return (!self.game.moves.is_empty() || self.game.assisted).then_some(1);
        }
        // Once turns have been forgotten, the first is no longer one round back from the second.
        let unbroken = &self.checkpoints[usize::from(self.checkpoints.len() == MAX_CHECKPOINTS)..];
        let has_poured = |game: &&Bookmark| game.is_persons_turn() && game.turn() <= self.game.moves.len();
        let found = unbroken.iter().map(|checkpoint| &checkpoint.game).rfind(has_poured);
        found.filter(|_| self.game.outcome().is_none()).map(Bookmark::turn)
    }

    /// What the sand has been told since the last call. `None` if it has jumped, and must be copied whole.
    pub fn take_sand_calls(&mut self) -> Option<Vec<SandCall>> {
        self.sand_calls.replace(Vec::new())
    }

    fn keep_checkpoint(&mut self) {
        if self.checkpoints.last().is_none_or(|last| last.game.turn() != self.game.turns) {
            self.checkpoints.push(Checkpoint { game: self.game.bookmark(), sand: self.sand.snapshot() });
            if self.checkpoints.len() > MAX_CHECKPOINTS {
                self.checkpoints.remove(1);
            }
        }
    }
}
