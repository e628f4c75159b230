//! Animates the pieces on the table. They move only through the command queue.

use cozy_chess::{Color, Piece, Square};
use glam::Vec3;

use super::geometry;
use super::rules::{ColouredPiece, Game, Location, Transfer, Turn, piece_at};
use crate::app::audio::Cue;
use crate::world::table::{Arm, Graveyard, Queue, QueueEvent, hand};

/// The arm's time for one piece. It is longer than in Sand Bingo, since pieces are lifted over each other.
const ARM_TICKS: u32 = 96;
/// How high a piece is lifted when nothing is in its path.
const LOW_LIFT: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mover {
    Arm,
    Hand,
}

pub(super) struct Animator {
    queue: Queue<(Mover, Transfer)>,
    pub arm: Arm,
    /// The side that sits nearest the camera.
    pub near: Color,
    squares: [Option<ColouredPiece>; Square::NUM],
    /// Captured pieces, indexed by their own colour.
    graveyards: [Graveyard<Piece>; 2],
    /// The square of a piece that the player is dragging, and its position now.
    pub held: Option<(Square, Vec3)>,
    /// Ticks since the last turn ended.
    pub turn_age: u32,
}

/// A piece and the position of its base.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PlacedPiece {
    pub piece: ColouredPiece,
    pub base: Vec3,
    /// Its scale, which is under 1 while it enters or leaves the box of spares.
    pub size: f32,
}

impl Animator {
    /// Places the pieces as they are in `game`.
    pub fn new(game: &Game) -> Self {
        let mut graveyards = Color::ALL.map(|side| {
            Graveyard::new(
                geometry::graveyard(side == game.player),
                Vec3::X * geometry::SLOT,
                Vec3::Z * geometry::SLOT,
            )
        });
        for transfer in game
            .turns()
            .iter()
            .flat_map(Turn::transfers)
            .filter(|transfer| transfer.to == Location::Graveyard)
        {
            graveyards[transfer.piece.1 as usize].bury(transfer.piece.0);
        }
        Self {
            queue: Queue::default(),
            arm: Arm::new(geometry::ARM_BASE, geometry::ARM_REST).keeping_high(),
            near: game.player,
            squares: Square::ALL.map(|square| piece_at(game.board(), square)),
            graveyards,
            held: None,
            turn_age: 0,
        }
    }

    /// Cancels all animation and shows `game`. The arm keeps its pose, and moves back to rest by itself.
    pub fn reset(&mut self, game: &Game) {
        self.arm = std::mem::replace(self, Self::new(game)).arm;
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_idle()
    }

    pub fn play(&mut self, turn: &Turn) {
        let mover = if turn.before.side_to_move() == self.near { Mover::Hand } else { Mover::Arm };
        for transfer in turn.transfers() {
            let ticks = match (transfer.to, mover) {
                (Location::Graveyard, _) => Graveyard::<Piece>::TRIP_TICKS,
                (_, Mover::Arm) => ARM_TICKS,
                (_, Mover::Hand) => hand::TICKS,
            };
            self.queue.push((mover, transfer), ticks);
        }
        self.queue.close_turn();
    }

    /// Finishes the running animation, and then moves every piece of `turns` back.
    pub fn take_back(&mut self, turns: &[Turn]) {
        self.tick(f32::INFINITY, &mut Vec::new());
        self.held = None;
        for transfer in turns.iter().flat_map(Turn::transfers).rev() {
            self.queue.push((Mover::Hand, transfer.reversed()), hand::TICKS);
        }
        self.queue.close_turn();
    }

    /// Runs one tick at `speed`, as in [`Queue::advance`]. Returns the commands and turns that finished.
    pub fn tick(&mut self, speed: f32, cues: &mut Vec<Cue>) -> Vec<QueueEvent<(Mover, Transfer)>> {
        self.turn_age = self.turn_age.saturating_add(1);
        let finished = self.queue.advance(speed);
        for progress in &finished {
            match *progress {
                QueueEvent::Finished((_, transfer)) => {
                    self.finish(transfer);
                    cues.push(if transfer.to == Location::Graveyard { Cue::Clink } else { Cue::Clunk });
                }
                QueueEvent::TurnEnded => self.turn_age = 0,
            }
        }
        match self.queue.running() {
            Some((&(Mover::Arm, transfer), progress)) => {
                let [from, to] = self.ends(transfer).map(|base| base + geometry::grip(transfer.piece.0));
                self.arm.carry(from, to, progress);
            }
            _ => self.arm.relax(),
        }
        finished
    }

    fn finish(&mut self, Transfer { piece, from, to }: Transfer) {
        let graveyard = &mut self.graveyards[piece.1 as usize];
        let lifted = match from {
            Location::Square(square) => self.squares[square as usize].take(),
            Location::Graveyard => graveyard.exhume().map(|kind| (kind, piece.1)),
            Location::Spares => Some(piece),
        };
        match to {
            Location::Square(square) => self.squares[square as usize] = lifted,
            Location::Graveyard => {
                if let Some((kind, _)) = lifted {
                    graveyard.bury(kind);
                }
            }
            Location::Spares => {}
        }
        self.held.take_if(|(square, _)| from == Location::Square(*square));
    }

    fn base(&self, square: Square) -> Vec3 {
        let held = self.held.filter(|&(held, _)| held == square);
        held.map_or_else(|| geometry::square(square, self.near), |(_, base)| base)
    }

    fn ends(&self, transfer: Transfer) -> [Vec3; 2] {
        let graveyard = &self.graveyards[transfer.piece.1 as usize];
        let from = match transfer.from {
            Location::Square(square) => self.base(square),
            Location::Graveyard => graveyard.pieces().last().map_or(graveyard.next_slot(), |(_, slot)| slot),
            Location::Spares => geometry::SPARES,
        };
        let to = match transfer.to {
            Location::Square(square) => geometry::square(square, self.near),
            Location::Graveyard => graveyard.next_slot(),
            Location::Spares => geometry::SPARES,
        };
        [from, to]
    }

    /// The pieces that are not moving.
    pub fn resting(&self) -> Vec<PlacedPiece> {
        let leaving = self.queue.running().map(|(&(_, transfer), _)| transfer);
        let stand = |piece, base| PlacedPiece { piece, base, size: 1.0 };
        let stays =
            |&square: &Square| leaving.is_none_or(|transfer| transfer.from != Location::Square(square));
        let on_board = |square: Square| Some(stand(self.squares[square as usize]?, self.base(square)));
        let mut all: Vec<PlacedPiece> = Square::ALL.into_iter().filter(stays).filter_map(on_board).collect();
        for (side, graveyard) in Color::ALL.into_iter().zip(&self.graveyards) {
            all.extend(graveyard.pieces().map(|(&kind, slot)| stand((kind, side), slot)));
            all.pop_if(|_| {
                leaving
                    .is_some_and(|transfer| transfer.from == Location::Graveyard && transfer.piece.1 == side)
            });
        }
        all
    }

    /// The piece that the running command moves, interpolated by `tick_fraction` between the last two ticks.
    pub fn moving(&self, tick_fraction: f32) -> Option<PlacedPiece> {
        let (&(mover, transfer), progress) = self.queue.running_between(tick_fraction)?;
        let [from, to] = self.ends(transfer);
        let base = match mover {
            Mover::Arm if self.arm.is_holding() => {
                self.arm.between(tick_fraction).grip - geometry::grip(transfer.piece.0)
            }
            Mover::Arm => from,
            Mover::Hand if self.has_clear_path(transfer) => {
                let fraction = hand::ease(progress);
                from.lerp(to, fraction) + Vec3::Y * 4.0 * LOW_LIFT * fraction * (1.0 - fraction)
            }
            Mover::Hand => hand::hop(from, to, geometry::CLEAR_HEIGHT, progress),
        };
        let size = match (transfer.from, transfer.to) {
            (Location::Spares, _) => hand::ease(progress / 0.2),
            (_, Location::Spares) => hand::ease((1.0 - progress) / 0.2),
            _ => 1.0,
        };
        Some(PlacedPiece { piece: transfer.piece, base, size: size.max(0.01) })
    }

    fn has_clear_path(&self, transfer: Transfer) -> bool {
        let (Location::Square(from), Location::Square(to)) = (transfer.from, transfer.to) else {
            return false;
        };
        let is_empty = |square: Square| self.squares[square as usize].is_none();
        self.held.is_some_and(|(square, _)| square == from)
            || (transfer.piece.0 != Piece::Knight
                && cozy_chess::get_between_rays(from, to).iter().all(is_empty))
    }
}
