//! Animates each turn through the table's queue, and holds the rules back until the table is ready.
//! It only ever delays or hastens ticks, so it cannot change the sand.

use std::mem::discriminant;

use glam::{Vec3, vec3};

use super::places::{self, BRICK, MUD_SUPPLY};
use crate::app::audio::Cue;
use crate::base::error::Result;
use crate::games::bingo::rules::{Command, Game, Match, Phase, Side};
use crate::sand::Area;
use crate::world::table::{Arm, Graveyard, Queue, QueueEvent, hand};

/// The share of a line's trip in which it turns to glass where it lies.
pub(crate) const FORMING: f32 = 0.3;

/// At a brisk pace, how many times as fast the arm and falling sand go, and the waits with nothing to see.
const BRISK_MOTION: u32 = 2;
const BRISK_WAIT: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Motion {
    BringNozzle(Side),
    StowNozzle(Side),
    Carry(Area),
    Release,
    /// Carries a scored line from its midpoint to its side's graveyard.
    Bury(Side, Vec3),
}

pub(crate) struct Animator {
    pub queue: Queue<Motion>,
    pub arm: Arm,
    pub graveyards: [Graveyard<()>; 2],
    /// Mud blocks that the arm has placed, and that wait for the others before they drop.
    pub hanging: Vec<Area>,
    /// Whose nozzle is over the board.
    pub nozzle: Option<Side>,
    /// Ticks since the present turn began on the table.
    pub turn_age: u32,
    /// Whether the waits in which the player can do nothing are hurried.
    pub is_brisk: bool,
    /// The game's turn that the table is showing, and how far its commands have been queued.
    turn: usize,
    queued: Queued,
    lines_queued: [u32; 2],
    is_released: bool,
    /// Whether the last tick poured in a puzzle, so that the game sits the next one out.
    has_just_poured: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Queued {
    Nothing,
    /// The move of the nozzle onto the board.
    Nozzle(Side),
    /// The whole move, but not the lines that it may yet score.
    Move,
    Everything,
}

impl Animator {
    /// A table that shows `game` as it stands.
    pub fn new(game: &Game) -> Self {
        let graveyards = Side::BOTH
            .map(|side| Graveyard::new(places::graveyard(side), Vec3::X * BRICK.x, Vec3::Y * BRICK.y));
        let mut animator = Self {
            queue: Queue::default(),
            arm: Arm::new(vec3(5.65, 0.0, -2.1), vec3(4.05, 2.3, -0.35)),
            graveyards,
            hanging: Vec::new(),
            nozzle: None,
            turn_age: 0,
            is_brisk: false,
            turn: 0,
            queued: Queued::Nothing,
            lines_queued: [0; 2],
            is_released: false,
            has_just_poured: false,
        };
        animator.reset(game);
        animator
    }

    /// Cancels all animation, after the game has been rewound or fast-forwarded.
    pub fn reset(&mut self, game: &Game) {
        for (graveyard, lines) in self.graveyards.iter_mut().zip(game.lines_made) {
            graveyard.reset();
            (0..lines).for_each(|_| graveyard.bury(()));
        }
        self.queue = Queue::default();
        self.lines_queued = game.lines_made;
        self.nozzle = None;
        self.hanging.clear();
        self.begin_turn(game);
        if !game.can_pour() && !matches!(game.phase, Phase::BotWaiting { .. }) {
            self.queued = Queued::Move;
        }
    }

    fn begin_turn(&mut self, game: &Game) {
        self.turn = game.turns;
        self.queued = Queued::Nothing;
        self.is_released = false;
        self.turn_age = 0;
    }

    /// Whether the table has caught up with the game's turn.
    pub fn is_current(&self, game: &Game) -> bool {
        self.turn == game.turns
    }

    /// Whether the game may take its next tick.
    pub fn allows(&self, game: &Game) -> bool {
        match game.phase {
            Phase::Aiming => self.is_current(game) && self.nozzle.is_some() && self.queue.is_idle(),
            Phase::BotWaiting { ticks_left: 0 } => {
                game.awaits_drop() || (self.is_current(game) && self.is_released)
            }
            _ => true,
        }
    }

    /// Runs the game for one tick of real time: not at all while the table is busy, and several ticks
    /// in a wait that is hurried. `command` serves them all, since none of the extra ones can pour.
    pub fn run_game(&mut self, game_match: &mut Match, command: &Command) -> Result<()> {
        let game = game_match.game();
        // A puzzle pours at half speed, so that its stars go to a good plan and not to a quick hand.
        let is_slowed =
            game.stage.puzzle.is_some() && matches!(command, Command::Pour { .. }) && game.can_pour();
        if std::mem::take(&mut self.has_just_poured) && is_slowed {
            return Ok(());
        }
        let ticks = match game.phase {
            _ if !self.is_brisk || game.can_pour() => 1,
            Phase::Pouring | Phase::Settling if !game_match.is_settled() => BRISK_MOTION,
            Phase::Pouring | Phase::Settling | Phase::BotWaiting { .. } => BRISK_WAIT,
            _ => 1,
        };
        let phase = discriminant(&game.phase);
        for _ in 0..ticks {
            if !self.allows(game_match.game()) || discriminant(&game_match.game().phase) != phase {
                break;
            }
            game_match.tick(command)?;
        }
        self.has_just_poured = is_slowed;
        Ok(())
    }

    pub fn is_at_rest(&self) -> bool {
        self.queue.is_idle() && self.arm.speed == 0.0
    }

    /// Follows one tick of `game`. `speed` is as for [`Queue::advance`].
    pub fn tick(&mut self, game: &Game, speed: f32, cues: &mut Vec<Cue>) {
        let haste = if self.is_brisk { BRISK_MOTION } else { 1 };
        self.turn_age = self.turn_age.saturating_add(haste);
        self.queue_commands(game);
        for progress in self.queue.advance(speed * haste as f32) {
            match progress {
                QueueEvent::Finished(Motion::BringNozzle(side)) => self.nozzle = Some(side),
                QueueEvent::Finished(Motion::StowNozzle(_)) => self.nozzle = None,
                QueueEvent::Finished(Motion::Carry(block)) => self.hanging.push(block),
                QueueEvent::Finished(Motion::Release) => {
                    self.is_released = true;
                    cues.push(if game.planned().is_some_and(|drop| drop.rain > 0) {
                        Cue::Thunder
                    } else {
                        Cue::Clunk
                    });
                }
                QueueEvent::Finished(Motion::Bury(side, _)) => {
                    self.graveyards[side as usize].bury(());
                    cues.push(Cue::Clink);
                }
                QueueEvent::TurnEnded if game.outcome().is_none() => {
                    self.begin_turn(game);
                    self.queue_commands(game);
                }
                QueueEvent::TurnEnded => {}
            }
        }
        if game.planned().is_none() {
            self.hanging.clear();
        }
        match self.queue.running() {
            Some((&Motion::Carry(block), progress)) if speed.is_finite() => {
                self.arm.carry(MUD_SUPPLY, places::block(block).0, progress)
            }
            Some((&Motion::Bury(Side::Mud, from), progress)) if game.stage.has_opponent() => {
                self.arm.carry(from, self.graveyards[Side::Mud as usize].next_slot(), progress);
            }
            _ => self.arm.relax(),
        }
    }

    fn queue_commands(&mut self, game: &Game) {
        self.queued = match (self.queued, game.planned()) {
            (Queued::Nothing, _) if game.can_pour() => {
                self.queue.push(Motion::BringNozzle(game.turn), hand::TICKS);
                Queued::Nozzle(game.turn)
            }
            (Queued::Nothing, Some(drop)) => {
                // Many blocks go faster, so that no turn drags.
                let ticks = Arm::TICKS.min(4 * Arm::TICKS / drop.blocks.len().max(1) as u32);
                drop.blocks.iter().for_each(|&block| self.queue.push(Motion::Carry(block), ticks));
                self.queue.push(Motion::Release, 0);
                Queued::Move
            }
            (Queued::Nozzle(side), _) if !game.can_pour() || !self.is_current(game) => {
                self.queue.push(Motion::StowNozzle(side), hand::TICKS);
                Queued::Move
            }
            (queued, _) => queued,
        };
        if std::mem::replace(&mut self.lines_queued, game.lines_made) != game.lines_made {
            for line in &game.lines {
                self.queue.push(Motion::Bury(line.owner, places::line(line)), Graveyard::<()>::TRIP_TICKS);
            }
        }
        if self.queued != Queued::Everything && (!self.is_current(game) || game.outcome().is_some()) {
            self.queue.close_turn();
            self.queued = Queued::Everything;
        }
    }
}
