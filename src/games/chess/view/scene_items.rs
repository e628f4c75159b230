//! A game as things on the table.

use std::f32::consts::PI;

use cozy_chess::{Color, Piece, Square};
use glam::{Quat, Vec3};

use super::{Shown, furnishings, pieces, places};
use crate::base::colour::linear;
use crate::games::chess::director::Standing;
use crate::games::chess::rules::{Act, Ending, landing};
use crate::games::chess::session::Session;
use crate::render::{Graphics, Item};
use crate::world::table::hand;

const LAST_MOVE: u32 = 0xFFA818;
const CHOICE: u32 = 0x18B8C8;
const DANGER: u32 = 0xF02818;
const HINT: u32 = 0x40E060;
const CURSOR: u32 = 0xFFFFFF;
const TOPPLING_TICKS: f32 = 50.0;

pub(super) fn scenery(graphics: &Graphics, session: &Session) -> Vec<Item> {
    vec![
        Item::new(graphics.mesh(furnishings::board), places::BOARD),
        Item::new(graphics.mesh(furnishings::tray), places::graveyard(false)),
        Item::new(graphics.mesh(furnishings::tray), places::graveyard(true)),
        Item::new(graphics.mesh(furnishings::crt_stand), places::CRT_FOOT)
            .turned(Quat::from_rotation_y(places::CRT_TURN)),
        session.director.arm.pedestal(graphics),
    ]
}

pub(super) fn actors(graphics: &Graphics, shown: &Shown<'_>, is_calm: bool) -> Vec<Item> {
    let director = &shown.session.director;
    let mut items = director.arm.items(graphics, places::GRIP_WIDTH);
    let fall = fallen_king(shown.session, is_calm);
    let mut all = director.resting();
    all.extend(director.travelling());
    // Neighbours that share a mesh are drawn together.
    all.sort_by_key(|standing| (standing.man.0 as u8, standing.man.1 as u8));
    items.extend(all.into_iter().map(|Standing { man, foot, size }| {
        let item = Item::new(pieces::mesh(graphics, man), foot).stretched(Vec3::splat(size));
        match (man.0, fall) {
            // Knights are seen from the side, and look toward the middle.
            (Piece::Knight, _) => {
                item.turned(Quat::from_rotation_y(if foot.x > 0.0 { PI + 0.25 } else { -0.25 }))
            }
            (Piece::King, Some((side, way, share))) if side == man.1 => {
                let foot = foot - way * 0.1 * share + Vec3::Y * 0.235 * (share * 1.6).sin();
                Item::new(item.mesh, foot).turned(Quat::from_axis_angle(Vec3::Y.cross(way), share * 1.6))
            }
            _ => item,
        }
    }));
    // Among the actors, so that a piece can rise out of it.
    items.push(Item::new(graphics.mesh(furnishings::spares_box), places::SPARES));
    items.extend(marks(graphics, shown));
    items
}

/// The loser's king lies down where there is room: its side, the way that it falls, and how far it has.
fn fallen_king(Session { game, director, .. }: &Session, is_calm: bool) -> Option<(Color, Vec3, f32)> {
    let loser = !game.winner().filter(|_| director.is_idle())?;
    let (king, at) = (game.board().king(loser), |square| places::square(square, director.near));
    let is_free = |&(files, ranks): &(i8, i8)| {
        king.try_offset(files, ranks).is_none_or(|next| !game.board().occupied().has(next))
    };
    let (files, ranks) =
        [(1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1), (0, -1)].into_iter().find(is_free)?;
    let way = (at(Square::D4.offset(files, ranks)) - at(Square::D4)).normalize();
    Some((loser, way, if is_calm { 1.0 } else { hand::ease(director.turn_age as f32 / TOPPLING_TICKS) }))
}

/// Each kind has its own shape, so none has to be told by its colour.
fn marks(graphics: &Graphics, &Shown { session, controls, hint, is_live, .. }: &Shown<'_>) -> Vec<Item> {
    let (game, board) = (&session.game, session.game.board());
    let mut marks = Vec::new();
    let mut mark = |mesh, square, colour, opacity, layer: f32| {
        let at = places::square(square, session.director.near) + Vec3::Y * 0.004 * layer;
        marks.push(Item::new(mesh, at).tinted(linear(colour), opacity));
    };
    let (wash, ring) = (|| graphics.mesh(furnishings::wash), || graphics.mesh(furnishings::ring));
    let last = game.turns().last().map(|turn| match turn.act {
        Act::Move(played) => vec![played.from, landing(&turn.before, played)],
        Act::Remove(square) => vec![square],
    });
    last.into_iter().flatten().for_each(|square| mark(wash(), square, LAST_MOVE, 0.6, 1.0));
    for square in hint.into_iter().flat_map(|hint| [hint.from, landing(board, hint)]) {
        mark(wash(), square, HINT, 0.6, 2.0);
        mark(graphics.mesh(furnishings::frame), square, HINT, 1.0, 2.5);
    }
    controls.selected.into_iter().for_each(|square| mark(wash(), square, CHOICE, 0.7, 3.0));
    if !board.checkers().is_empty()
        && session.director.is_idle()
        && game.ending() != Some(Ending::Resignation)
    {
        mark(graphics.mesh(furnishings::star), board.king(board.side_to_move()), DANGER, 1.0, 4.0);
    }
    let mut targets: Vec<Square> =
        controls.moves(game).into_iter().map(|legal| landing(board, legal)).collect();
    targets.dedup();
    for square in targets {
        let mesh = if board.occupied().has(square) { ring() } else { graphics.mesh(furnishings::dot) };
        mark(mesh, square, CHOICE, 0.95, 5.0);
    }
    if controls.is_removing {
        let removable = board.colors(!game.player).into_iter().filter(|&square| game.without(square).is_ok());
        removable.for_each(|square| mark(ring(), square, DANGER, 0.95, 5.0));
    }
    if let Some(square) = controls.cursor.filter(|_| is_live && game.ending().is_none()) {
        mark(graphics.mesh(furnishings::frame), square, CURSOR, 0.95, 6.0);
    }
    marks
}
