//! The pieces as they stand on the table. They only ever move by the queue's commands.

use cozy_chess::{Color, Piece, Square};
use glam::Vec3;

use super::rules::{Game, Man, Place, Trip, Turn, man_on};
use super::view::places;
use crate::app::audio::Cue;
use crate::world::table::{Arm, Graveyard, Progress, Queue, hand};

/// Longer than for a block of Mud, since it lifts each piece over the others.
const ARM_TICKS: u32 = 96;
/// A piece with a clear way is lifted only this far.
const SKIMMING: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mover {
    Arm,
    Hand,
}

pub(super) struct Director {
    queue: Queue<(Mover, Trip)>,
    pub arm: Arm,
    /// The side that sits at the front.
    pub near: Color,
    squares: [Option<Man>; Square::NUM],
    /// By the colour of the pieces in them.
    graveyards: [Graveyard<Piece>; 2],
    /// A piece that the player has dragged from its square, and where it is.
    pub held: Option<(Square, Vec3)>,
    /// Ticks since the last turn ended.
    pub turn_age: u32,
}

/// A piece, and where its foot is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Standing {
    pub man: Man,
    pub foot: Vec3,
    /// Under 1 while it is among the spares.
    pub size: f32,
}

impl Director {
    /// A table that shows `game` as it stands.
    pub fn new(game: &Game) -> Self {
        let mut graveyards = Color::ALL.map(|side| {
            Graveyard::new(
                places::graveyard(side == game.player),
                Vec3::X * places::SLOT,
                Vec3::Z * places::SLOT,
            )
        });
        for trip in game.turns().iter().flat_map(Turn::trips).filter(|trip| trip.to == Place::Graveyard) {
            graveyards[trip.man.1 as usize].bury(trip.man.0);
        }
        Self {
            queue: Queue::default(),
            arm: Arm::new(places::ARM_BASE, places::ARM_REST).keeping_high(),
            near: game.player,
            squares: Square::ALL.map(|square| man_on(game.board(), square)),
            graveyards,
            held: None,
            turn_age: 0,
        }
    }

    /// Drops whatever was under way. The arm finds its own way home.
    pub fn reset(&mut self, game: &Game) {
        self.arm = std::mem::replace(self, Self::new(game)).arm;
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_idle()
    }

    pub fn play(&mut self, turn: &Turn) {
        let mover = if turn.before.side_to_move() == self.near { Mover::Hand } else { Mover::Arm };
        for trip in turn.trips() {
            let ticks = match (trip.to, mover) {
                (Place::Graveyard, _) => Graveyard::<Piece>::TRIP_TICKS,
                (_, Mover::Arm) => ARM_TICKS,
                (_, Mover::Hand) => hand::TICKS,
            };
            self.queue.push((mover, trip), ticks);
        }
        self.queue.close_turn();
    }

    /// Finishes what is under way, and has the hand put every piece of `turns` back.
    pub fn take_back(&mut self, turns: &[Turn]) {
        self.tick(f32::INFINITY, &mut Vec::new());
        self.held = None;
        for trip in turns.iter().flat_map(Turn::trips).rev() {
            self.queue.push((Mover::Hand, trip.reversed()), hand::TICKS);
        }
        self.queue.close_turn();
    }

    /// `speed` is as for [`Queue::advance`]. Returns all that finished.
    pub fn tick(&mut self, speed: f32, cues: &mut Vec<Cue>) -> Vec<Progress<(Mover, Trip)>> {
        self.turn_age = self.turn_age.saturating_add(1);
        let finished = self.queue.advance(speed);
        for progress in &finished {
            match *progress {
                Progress::Finished((_, trip)) => {
                    self.finish(trip);
                    cues.push(if trip.to == Place::Graveyard { Cue::Clink } else { Cue::Clunk });
                }
                Progress::TurnEnded => self.turn_age = 0,
            }
        }
        match self.queue.running() {
            Some((&(Mover::Arm, trip), progress)) => {
                let [from, to] = self.ends(trip).map(|foot| foot + places::grip(trip.man.0));
                self.arm.carry(from, to, progress);
            }
            _ => self.arm.relax(),
        }
        finished
    }

    fn finish(&mut self, Trip { man, from, to }: Trip) {
        let graveyard = &mut self.graveyards[man.1 as usize];
        let lifted = match from {
            Place::Square(square) => self.squares[square as usize].take(),
            Place::Graveyard => graveyard.exhume().map(|piece| (piece, man.1)),
            Place::Spares => Some(man),
        };
        match to {
            Place::Square(square) => self.squares[square as usize] = lifted,
            Place::Graveyard => lifted.into_iter().for_each(|(piece, _)| graveyard.bury(piece)),
            Place::Spares => {}
        }
        self.held.take_if(|(square, _)| from == Place::Square(*square));
    }

    fn foot(&self, square: Square) -> Vec3 {
        let held = self.held.filter(|&(held, _)| held == square);
        held.map_or_else(|| places::square(square, self.near), |(_, foot)| foot)
    }

    fn ends(&self, trip: Trip) -> [Vec3; 2] {
        let graveyard = &self.graveyards[trip.man.1 as usize];
        let from = match trip.from {
            Place::Square(square) => self.foot(square),
            Place::Graveyard => graveyard.pieces().last().map_or(graveyard.next_slot(), |(_, slot)| slot),
            Place::Spares => places::SPARES,
        };
        let to = match trip.to {
            Place::Square(square) => places::square(square, self.near),
            Place::Graveyard => graveyard.next_slot(),
            Place::Spares => places::SPARES,
        };
        [from, to]
    }

    /// Those that stand still.
    pub fn resting(&self) -> Vec<Standing> {
        let leaving = self.queue.running().map(|(&(_, trip), _)| trip);
        let stand = |man, foot| Standing { man, foot, size: 1.0 };
        let stays = |&square: &Square| leaving.is_none_or(|trip| trip.from != Place::Square(square));
        let on_board = |square: Square| Some(stand(self.squares[square as usize]?, self.foot(square)));
        let mut all: Vec<Standing> = Square::ALL.into_iter().filter(stays).filter_map(on_board).collect();
        for (side, graveyard) in Color::ALL.into_iter().zip(&self.graveyards) {
            all.extend(graveyard.pieces().map(|(&piece, slot)| stand((piece, side), slot)));
            all.pop_if(|_| leaving.is_some_and(|trip| trip.from == Place::Graveyard && trip.man.1 == side));
        }
        all
    }

    /// The piece of the running command.
    pub fn travelling(&self) -> Option<Standing> {
        let (&(mover, trip), progress) = self.queue.running()?;
        let [from, to] = self.ends(trip);
        let foot = match mover {
            Mover::Arm if self.arm.is_holding() => self.arm.grip - places::grip(trip.man.0),
            Mover::Arm => from,
            Mover::Hand if self.has_clear_way(trip) => {
                let share = hand::ease(progress);
                from.lerp(to, share) + Vec3::Y * 4.0 * SKIMMING * share * (1.0 - share)
            }
            Mover::Hand => hand::hop(from, to, places::OVERHEAD, progress),
        };
        let size = match (trip.from, trip.to) {
            (Place::Spares, _) => hand::ease(progress / 0.2),
            (_, Place::Spares) => hand::ease((1.0 - progress) / 0.2),
            _ => 1.0,
        };
        Some(Standing { man: trip.man, foot, size: size.max(0.01) })
    }

    fn has_clear_way(&self, trip: Trip) -> bool {
        let (Place::Square(from), Place::Square(to)) = (trip.from, trip.to) else { return false };
        let is_empty = |square: Square| self.squares[square as usize].is_none();
        self.held.is_some_and(|(square, _)| square == from)
            || (trip.man.0 != Piece::Knight && cozy_chess::get_between_rays(from, to).iter().all(is_empty))
    }
}
