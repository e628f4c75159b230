//! Turns clicks, drags and keys into what the player wants to do on the board.

use cozy_chess::{BitBoard, Color, File, Move, Rank, Square};
use egui::{Event, PointerButton, Pos2};
use glam::Vec3;

use super::geometry;
use super::layout::{CameraMode, Layout};
use super::rules::{Game, landing, legal_moves};
use crate::ui::input::{Action, Bindings};

/// A press that moves fewer points than this is a click, not a drag.
const DRAG_DISTANCE: f32 = 8.0;
/// Pointing this near the centre of a square picks it, even through a piece that stands in front.
const CENTRE_RADIUS: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intent {
    /// A legal move. For a promotion, the new piece has yet to be chosen.
    Move(Move),
    Remove(Square),
    Action(Action),
}

#[derive(Clone, Copy)]
struct Drag {
    pressed_at: Pos2,
    /// Whether the piece was selected before this press. If so, a click deselects it.
    was_selected: bool,
    has_moved: bool,
}

#[derive(Default)]
pub(super) struct Controls {
    pub selected: Option<Square>,
    /// The square under the pointer, or the one reached with the arrow keys.
    pub cursor: Option<Square>,
    /// A piece under the pointer that stands in front of the cursor's square. It is drawn see-through.
    pub in_the_way: Option<Square>,
    pub is_removing: bool,
    /// Where the selected piece has been dragged to.
    pub dragged_to: Option<Vec3>,
    drag: Option<Drag>,
    /// The last square that had the cursor. The arrow keys continue from it while the pointer is off the
    /// board.
    last_cursor: Option<Square>,
}

impl Controls {
    pub fn deselect(&mut self) {
        self.selected = None;
        self.in_the_way = None;
        self.dragged_to = None;
        self.drag = None;
        self.is_removing = false;
    }

    /// The legal moves of the selected piece.
    pub fn moves(&self, game: &Game) -> Vec<Move> {
        legal_moves(game.board()).into_iter().filter(|legal| Some(legal.from) == self.selected).collect()
    }

    /// The selected piece's legal move to `square`. A king castles by going two squares, or onto its rook.
    fn move_to(&self, square: Square, game: &Game) -> Option<Move> {
        self.moves(game)
            .into_iter()
            .find(|&legal| legal.to == square || landing(game.board(), legal) == square)
    }

    pub fn read(&mut self, event: &Event, keys: &Bindings, layout: &Layout, game: &Game) -> Option<Intent> {
        match *event {
            Event::PointerMoved(at) => self.point(at, layout, game),
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                self.drag = None;
                self.point(pos, layout, game);
                let was_selected = self.selected == self.cursor;
                let intent = self.choose(game);
                self.drag = self.selected.map(|_| Drag { pressed_at: pos, was_selected, has_moved: false });
                return intent;
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                self.point(pos, layout, game);
                return self.release(game);
            }
            Event::PointerButton { button: PointerButton::Secondary, pressed: true, .. } => self.deselect(),
            Event::WindowFocused(false) => {
                self.drag = None;
                self.dragged_to = None;
            }
            Event::Key { key, physical_key, pressed: true, repeat, modifiers } => {
                let first_press = Event::Key { key, physical_key, pressed: true, repeat: false, modifiers };
                return self.press(keys.action(&first_press)?.0, repeat, game);
            }
            _ => {}
        }
        None
    }

    fn press(&mut self, action: Action, is_repeat: bool, game: &Game) -> Option<Intent> {
        let forward = if game.player == Color::White { 1 } else { -1 };
        let (right, up) = match action {
            Action::Up => (0, 1),
            Action::Down => (0, -1),
            Action::Left => (-1, 0),
            Action::Right => (1, 0),
            _ if is_repeat => return None,
            Action::Pour if self.cursor.is_none() => (0, 0),
            Action::Pour if self.cursor != self.selected => return self.choose(game),
            Action::Pour | Action::Pause if self.selected.is_some() || self.is_removing => {
                self.deselect();
                return None;
            }
            other => return Some(Intent::Action(other)),
        };
        let from = self.last_cursor.unwrap_or(Square::new(File::E, Rank::Second.relative_to(game.player)));
        self.cursor = from.try_offset(right * forward, up * forward).or(Some(from));
        self.last_cursor = self.cursor;
        self.in_the_way = None;
        self.drag = None;
        self.dragged_to = None;
        None
    }

    /// The squares on which a click would do something now.
    fn useful_squares(&self, game: &Game) -> BitBoard {
        if self.is_removing {
            return game.board().colors(!game.player);
        }
        let movable = legal_moves(game.board()).into_iter().map(|legal| legal.from);
        let targets = self.moves(game).into_iter().flat_map(|legal| [legal.to, landing(game.board(), legal)]);
        movable.chain(targets).collect()
    }

    fn point(&mut self, at: Pos2, layout: &Layout, game: &Game) {
        let (pick_ray, useful) = (layout.pick_ray(at), self.useful_squares(game));
        let ground = pick_ray.on_board();
        let first_of = |among| {
            pick_ray.touches(game.board(), among, game.player).filter(|_| layout.mode != CameraMode::Overhead)
        };
        let (touched, under) =
            (first_of(BitBoard::FULL), ground.and_then(|point| geometry::square_at(point, game.player)));
        let is_centred = |&square: &Square| {
            ground.is_some_and(|point| point.distance(geometry::square(square, game.player)) < CENTRE_RADIUS)
        };
        // Where a piece stands before a square, the pointer goes to whichever of them is of use. If both are,
        // the piece wins everywhere but at the square's centre.
        let candidates = [under.filter(is_centred), touched, first_of(useful), under];
        let picked =
            candidates.into_iter().flatten().find(|&square| useful.has(square)).or(touched).or(under);
        self.cursor = picked.filter(|_| !layout.covers(at));
        if let Some(drag) = &mut self.drag {
            drag.has_moved |= drag.pressed_at.distance(at) > DRAG_DISTANCE;
        }
        if self.drag.is_some_and(|drag| drag.has_moved) {
            // A dragged piece targets the square under its base, or else a touched piece that it can capture.
            let mut choices = [under, touched].into_iter().flatten();
            self.cursor = choices.find(|&square| self.move_to(square, game).is_some()).or(under);
            if touched.is_some() && touched == self.selected && self.dragged_to.is_none() {
                // The pointer has not left the piece yet, though the square behind its head is another.
                self.cursor = touched;
            } else {
                self.dragged_to = ground.map(geometry::dragged_to).or(self.dragged_to);
            }
        }
        self.in_the_way =
            touched.filter(|_| self.cursor.is_some() && touched != self.cursor && self.dragged_to.is_none());
        self.last_cursor = self.cursor.or(self.last_cursor);
    }

    fn choose(&mut self, game: &Game) -> Option<Intent> {
        let square = self.cursor.filter(|_| game.mover() == Some(game.player));
        if self.is_removing {
            return square.map(Intent::Remove);
        }
        let chosen = square.and_then(|square| self.move_to(square, game));
        self.selected =
            square.filter(|&square| chosen.is_none() && game.board().colors(game.player).has(square));
        chosen.map(Intent::Move)
    }

    /// Ends a drag. After a legal drop `dragged_to` stays set, so that the move's animation starts there.
    fn release(&mut self, game: &Game) -> Option<Intent> {
        let drag = self.drag.take()?;
        let chosen = self.cursor.filter(|_| drag.has_moved).and_then(|square| self.move_to(square, game));
        if chosen.is_none() {
            self.dragged_to = None;
            self.selected.take_if(|selected| drag.was_selected || self.cursor != Some(*selected));
        }
        chosen.map(Intent::Move)
    }
}
