//! Turns a game into the items of a 3D scene.

use std::f32::consts::PI;

use cozy_chess::{Color, Piece, Square};
use glam::{Quat, Vec3};

use super::{ViewState, models, pieces};
use crate::base::colour::linear;
use crate::games::chess::animator::PlacedPiece;
use crate::games::chess::geometry;
use crate::games::chess::rules::{Ending, TurnAction, landing};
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
        Item::new(graphics.mesh(models::board), geometry::BOARD),
        Item::new(graphics.mesh(models::tray), geometry::graveyard(false)),
        Item::new(graphics.mesh(models::tray), geometry::graveyard(true)),
        Item::new(graphics.mesh(models::crt_stand), geometry::CRT_BASE)
            .turned(Quat::from_rotation_y(geometry::CRT_TURN)),
        session.animator.arm.pedestal(graphics),
    ]
}

pub(super) fn actors(graphics: &Graphics, state: &ViewState<'_>, is_instant: bool) -> Vec<Item> {
    let animator = &state.session.animator;
    let mut items = animator.arm.items(graphics, geometry::GRIP_WIDTH);
    let fall = fallen_king(state.session, is_instant);
    let mut all = animator.resting();
    all.extend(animator.moving());
    // Sort by mesh, since adjacent items that share one are drawn in one call.
    all.sort_by_key(|standing| (standing.piece.0 as u8, standing.piece.1 as u8));
    items.extend(all.into_iter().map(|PlacedPiece { piece, base, size }| {
        let item = Item::new(pieces::mesh(graphics, piece), base).stretched(Vec3::splat(size));
        match (piece.0, fall) {
            // Knights are shown in profile, facing the middle of the board.
            (Piece::Knight, _) => {
                item.turned(Quat::from_rotation_y(if base.x > 0.0 { PI + 0.25 } else { -0.25 }))
            }
            (Piece::King, Some((side, direction, fraction))) if side == piece.1 => {
                let base = base - direction * 0.1 * fraction + Vec3::Y * 0.235 * (fraction * 1.6).sin();
                Item::new(item.mesh, base)
                    .turned(Quat::from_axis_angle(Vec3::Y.cross(direction), fraction * 1.6))
            }
            _ => item,
        }
    }));
    // The box is an actor, not scenery, so that it can hide a piece that rises out of it.
    items.push(Item::new(graphics.mesh(models::spares_box), geometry::SPARES));
    items.extend(marks(graphics, state));
    items
}

/// The losing king topples toward a free square. Returns its side, the direction, and the fall's progress.
fn fallen_king(Session { game, animator, .. }: &Session, is_instant: bool) -> Option<(Color, Vec3, f32)> {
    let loser = !game.winner().filter(|_| animator.is_idle())?;
    let (king, at) = (game.board().king(loser), |square| geometry::square(square, animator.near));
    let is_free = |&(files, ranks): &(i8, i8)| {
        king.try_offset(files, ranks).is_none_or(|next| !game.board().occupied().has(next))
    };
    let (files, ranks) =
        [(1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1), (0, -1)].into_iter().find(is_free)?;
    let direction = (at(Square::D4.offset(files, ranks)) - at(Square::D4)).normalize();
    Some((
        loser,
        direction,
        if is_instant { 1.0 } else { hand::ease(animator.turn_age as f32 / TOPPLING_TICKS) },
    ))
}

/// The markers on the squares. Each kind has its own shape, so that none depends on colour alone.
fn marks(
    graphics: &Graphics,
    &ViewState { session, controls, hint, is_playing, .. }: &ViewState<'_>,
) -> Vec<Item> {
    let (game, board) = (&session.game, session.game.board());
    let mut marks = Vec::new();
    let mut mark = |mesh, square, colour, opacity, layer: f32| {
        let at = geometry::square(square, session.animator.near) + Vec3::Y * 0.004 * layer;
        marks.push(Item::new(mesh, at).tinted(linear(colour), opacity));
    };
    let (highlight, ring) = (|| graphics.mesh(models::highlight), || graphics.mesh(models::ring));
    let last = game.turns().last().map(|turn| match turn.turn_action {
        TurnAction::Move(played) => vec![played.from, landing(&turn.before, played)],
        TurnAction::Remove(square) => vec![square],
    });
    last.into_iter().flatten().for_each(|square| mark(highlight(), square, LAST_MOVE, 0.6, 1.0));
    for square in hint.into_iter().flat_map(|hint| [hint.from, landing(board, hint)]) {
        mark(highlight(), square, HINT, 0.6, 2.0);
        mark(graphics.mesh(models::frame), square, HINT, 1.0, 2.5);
    }
    controls.selected.into_iter().for_each(|square| mark(highlight(), square, CHOICE, 0.7, 3.0));
    if !board.checkers().is_empty()
        && session.animator.is_idle()
        && game.ending() != Some(Ending::Resignation)
    {
        mark(graphics.mesh(models::star), board.king(board.side_to_move()), DANGER, 1.0, 4.0);
    }
    let mut targets: Vec<Square> =
        controls.moves(game).into_iter().map(|legal| landing(board, legal)).collect();
    targets.dedup();
    for square in targets {
        let mesh = if board.occupied().has(square) { ring() } else { graphics.mesh(models::dot) };
        mark(mesh, square, CHOICE, 0.95, 5.0);
    }
    if controls.is_removing {
        let removable = board.colors(!game.player).into_iter().filter(|&square| game.without(square).is_ok());
        removable.for_each(|square| mark(ring(), square, DANGER, 0.95, 5.0));
    }
    if let Some(square) = controls.cursor.filter(|_| is_playing && game.ending().is_none()) {
        mark(graphics.mesh(models::frame), square, CURSOR, 0.95, 6.0);
    }
    marks
}
