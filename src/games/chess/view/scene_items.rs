//! Turns a game into the items of a 3D scene.

use std::f32::consts::PI;
use std::rc::Rc;

use cozy_chess::{Color, Piece, Square};
use glam::{Mat4, Quat, Vec3, vec3};

use super::{ViewState, models, pieces};
use crate::base::colour::linear;
use crate::games::chess::animator::PlacedPiece;
use crate::games::chess::geometry;
use crate::games::chess::layout::CameraMode;
use crate::games::chess::rules::{Ending, TurnAction, landing};
use crate::games::chess::session::Session;
use crate::render::{Graphics, Item, Mesh};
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
        session.animator.arm.pedestal(graphics),
    ]
}

pub(super) fn crt_stand(graphics: &Graphics) -> Item {
    Item::new(graphics.mesh(models::crt_stand), geometry::CRT_BASE)
        .turned(Quat::from_rotation_y(geometry::CRT_TURN))
}

/// The arm, the pieces and the markers. With `is_instant`, animation is turned off.
pub(super) fn actors(
    graphics: &Graphics,
    state: &ViewState<'_>,
    mode: CameraMode,
    is_instant: bool,
) -> Vec<Item> {
    let (animator, is_overhead) = (&state.session.animator, mode == CameraMode::Overhead);
    let fall = fallen_king(state, is_instant);
    let in_the_way = state.controls.in_the_way.map(|square| geometry::square(square, animator.near));
    let mut all = animator.resting();
    all.extend(animator.moving(state.tick_fraction));
    // Sort by mesh, since adjacent items that share one are drawn in one call.
    all.sort_by_key(|placed| (placed.piece.0 as u8, placed.piece.1 as u8));
    let piece_item = |PlacedPiece { piece, base, size }| {
        let mesh = pieces::mesh(graphics, piece);
        let fall = fall.filter(|&(loser, ..)| piece == (Piece::King, loser));
        let item = match (piece.0, fall) {
            (kind, _) if is_overhead => {
                laid_flat(mesh, kind, base, fall.map_or(0.0, |(.., progress)| progress))
            }
            // Knights are shown in profile, facing the middle of the board.
            (Piece::Knight, _) => Item::new(mesh, base).turned(Quat::from_rotation_y(if base.x > 0.0 {
                PI + 0.25
            } else {
                -0.25
            })),
            (_, Some((_, direction, progress))) => {
                let base = base - direction * 0.1 * progress + Vec3::Y * 0.235 * (progress * 1.6).sin();
                Item::new(mesh, base).turned(Quat::from_axis_angle(Vec3::Y.cross(direction), progress * 1.6))
            }
            _ => Item::new(mesh, base),
        };
        item.stretched(Vec3::splat(size)).tinted(Vec3::ONE, if in_the_way == Some(base) { 0.3 } else { 1.0 })
    };
    let (mut items, mut see_through): (Vec<_>, Vec<_>) =
        all.into_iter().map(piece_item).partition(|item| item.tint.w == 1.0);
    if is_overhead {
        let outlines: Vec<_> = items.iter().map(outline).collect();
        items.extend(outlines);
    }
    let arm = animator.arm.between(state.tick_fraction);
    let arm_items = arm.items(graphics, geometry::GRIP_WIDTH);
    if is_overhead {
        // From above the arm would hide the board, so it shows only while it works, and then faintly.
        let opacity = 0.45 * (arm.grip.distance(geometry::ARM_REST) - 0.3).clamp(0.0, 1.0);
        let faded = |item: Item| Item { tint: item.tint.with_w(opacity), ..item };
        see_through.extend(arm_items.into_iter().filter(|_| opacity > 0.0).map(faded));
    } else {
        items.extend(arm_items);
    }
    // The box is an actor, not scenery, so that it can hide a piece that rises out of it.
    items.push(Item::new(graphics.mesh(models::spares_box), geometry::SPARES));
    [items, markers(graphics, state), see_through].concat()
}

/// A dark, wider and flatter copy of a piece that is laid flat, which sets it off from a light square.
fn outline(piece: &Item) -> Item {
    let behind = Mat4::from_translation(Vec3::NEG_Y * 0.06)
        * piece.transform
        * Mat4::from_translation(Vec3::NEG_Y * 0.03);
    Item { transform: behind, ..piece.clone() }
        .stretched(vec3(1.17, 1.07, 0.3))
        .tinted(Vec3::splat(0.01), 1.0)
}

/// A piece for the view from above: on its back and shortened, so that its profile fits its square. A king
/// that has lost turns onto its side as `fall` goes to 1.
fn laid_flat(mesh: Rc<Mesh>, kind: Piece, base: Vec3, fall: f32) -> Item {
    let is_in_tray = base.x > 4.0 * geometry::SQUARE + geometry::BORDER;
    let height = geometry::height(kind);
    let scale = vec3(1.0, (0.3 + 0.31 * height) / height, 0.3) * if is_in_tray { 0.75 } else { 1.0 };
    let turn = Quat::from_rotation_y(-fall * PI / 2.0) * Quat::from_rotation_x(-0.47 * PI);
    let centre = turn * (Vec3::Y * scale.y * height / 2.0);
    Item::new(mesh, base + Vec3::Y * 0.12 - centre).turned(turn).stretched(scale)
}

/// The losing king topples toward a free square. Returns its side, the direction, and the fall's progress.
fn fallen_king(state: &ViewState<'_>, is_instant: bool) -> Option<(Color, Vec3, f32)> {
    let game = state.session.game();
    let animator = &state.session.animator;
    let age = animator.turn_age as f32 + state.tick_fraction;
    let loser = !game.winner().filter(|_| animator.is_idle())?;
    let (king, at) = (game.board().king(loser), |square| geometry::square(square, animator.near));
    let is_free = |&(files, ranks): &(i8, i8)| {
        king.try_offset(files, ranks).is_none_or(|next| !game.board().occupied().has(next))
    };
    let (files, ranks) =
        [(1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1), (0, -1)].into_iter().find(is_free)?;
    let direction = (at(Square::D4.offset(files, ranks)) - at(Square::D4)).normalize();
    Some((loser, direction, if is_instant { 1.0 } else { hand::ease(age / TOPPLING_TICKS) }))
}

/// The markers on the squares. Each kind has its own shape, so that none depends on colour alone.
fn markers(
    graphics: &Graphics,
    &ViewState { session, controls, hint, is_playing, .. }: &ViewState<'_>,
) -> Vec<Item> {
    let (game, board) = (session.game(), session.game().board());
    let mut markers = Vec::new();
    let mut mark = |mesh, square, colour, opacity, layer: f32| {
        let at = geometry::square(square, session.animator.near) + Vec3::Y * 0.004 * layer;
        markers.push(Item::new(mesh, at).tinted(linear(colour), opacity));
    };
    let (highlight, ring) = (|| graphics.mesh(models::highlight), || graphics.mesh(models::ring));
    let last = game.turns().last().map(|turn| match turn.action {
        TurnAction::Move(played) => vec![played.from, landing(&turn.before, played)],
        TurnAction::Remove(square) => vec![square],
    });
    last.into_iter().flatten().for_each(|square| mark(highlight(), square, LAST_MOVE, 0.6, 1.0));
    for square in hint.into_iter().flat_map(|hint| [hint.from, landing(board, hint)]) {
        mark(highlight(), square, HINT, 0.6, 2.0);
        mark(graphics.mesh(models::frame), square, HINT, 1.0, 2.5);
    }
    if let Some(square) = controls.selected {
        mark(highlight(), square, CHOICE, 0.7, 3.0);
    }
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
    markers
}
