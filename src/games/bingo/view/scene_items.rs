//! A game as things on the table.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3, vec3};

use super::places::{self, BRICK, GLASS, GLASS_FOOT};
use super::{colours, models};
use crate::games::bingo::rules::{Game, Mode, Side};
use crate::games::bingo::table::{FORMING, Motion, Table};
use crate::render::{Graphics, Item, Mesh};
use crate::sand::Area;
use crate::world::table::{furniture, hand};

/// A taller stack is pressed down to this, so that it never hides the CRT.
const TALLEST_STACK: f32 = 5.0;

fn nozzles(game: &Game) -> &'static [Side] {
    if game.stage.mode == Mode::Versus { &Side::BOTH } else { &[Side::Oasis] }
}

pub(super) fn scenery(graphics: &Graphics, game: &Game, table: &Table) -> Vec<Item> {
    let middle = vec3(0.0, GLASS_FOOT + GLASS / 2.0, 0.0);
    let around = |mesh: std::rc::Rc<Mesh>| {
        (0..4).map(move |side| {
            Item::new(mesh.clone(), middle).turned(Quat::from_rotation_z(side as f32 * FRAC_PI_2))
        })
    };
    let mut items: Vec<Item> =
        around(graphics.mesh(models::corner)).chain(around(graphics.mesh(models::rail))).collect();
    items.extend(
        nozzles(game)
            .iter()
            .map(|&side| Item::new(graphics.mesh(models::nozzle_stand), places::nozzle_rest(side))),
    );
    items.extend([
        Item::new(graphics.mesh(models::plinth), Vec3::ZERO),
        Item::new(graphics.mesh(models::pane), middle).tinted(Vec3::ONE, 0.0),
        Item::new(graphics.mesh(furniture::lantern), vec3(-3.85, 6.0, -0.3)),
        Item::new(graphics.mesh(furniture::packing_case), places::CRT).turned(Quat::from_rotation_y(0.16)),
        Item::new(graphics.mesh(models::barrel), places::BARREL),
    ]);
    items.extend(game.stage.has_opponent().then(|| table.animator.arm.pedestal(graphics)));
    items
}

fn tint(side: Side, lightness: f32) -> Vec3 {
    let (sand, light) = colours(side);
    let [red, green, blue, _] = sand.lerp_to_gamma(light, lightness).to_array();
    crate::base::colour::linear(u32::from_be_bytes([0, red, green, blue]))
}

pub(super) fn actors(graphics: &Graphics, game: &Game, table: &Table) -> Vec<Item> {
    let animator = &table.animator;
    let arm = animator.arm.between(table.tick_fraction);
    let running = animator.queue.running_between(table.tick_fraction);
    let has_arm = game.stage.has_opponent();
    let mut solid = if has_arm { arm.items(graphics, BRICK.x - 0.04) } else { Vec::new() };
    let mut clear = Vec::new();

    let mud = |area: Area, at: Option<Vec3>| {
        let (place, size) = places::block(area);
        Item::new(graphics.mesh(models::mud_block), at.unwrap_or(place)).stretched(size)
    };
    solid.extend(animator.hanging.iter().map(|&area| mud(area, None)));
    if let Some((&Motion::Carry(area), _)) = running.filter(|_| arm.is_holding()) {
        solid.push(mud(area, Some(arm.grip)));
    }

    let mut blocks: Vec<(Side, Item)> = Vec::new();
    let block = |at| Item::new(graphics.mesh(models::glass_block), at);
    for (side, graveyard) in Side::BOTH.into_iter().zip(&animator.graveyards) {
        let pressed = vec3(1.0, (TALLEST_STACK / graveyard.rows() as f32).min(1.0), 1.0);
        blocks.extend(graveyard.pieces().map(|(_, at)| (side, block(at * pressed).stretched(pressed))));
    }
    if let Some((&Motion::Bury(side, from), progress)) = running {
        let way = (progress - FORMING) / (1.0 - FORMING);
        let item = match side {
            Side::Mud if has_arm => block(if arm.is_holding() { arm.grip } else { from }),
            _ => block(hand::glide(from, animator.graveyards[side as usize].next_slot(), way))
                .turned(Quat::from_rotation_y(TAU * hand::ease(way)))
                .stretched(Vec3::splat(1.8 - 0.8 * hand::ease(way))),
        };
        blocks.push((side, item.stretched(Vec3::splat(hand::ease(progress / FORMING).max(0.01)))));
    }
    for (side, block) in blocks {
        solid.push(
            Item { mesh: graphics.mesh(models::glass_block_core), ..block.clone() }
                .tinted(tint(side, 0.9), 1.0),
        );
        clear.push(block.tinted(tint(side, if side == Side::Mud { 0.5 } else { 0.0 }), 0.8));
    }

    for &side in nozzles(game) {
        let rest = places::nozzle_rest(side);
        let aimed = places::on_board(table.pointer.x as f32 + 0.5, table.pointer.y as f32 + 0.5);
        let at = match running {
            Some((&Motion::BringNozzle(whose), progress)) if whose == side => {
                hand::glide(rest, aimed, progress)
            }
            Some((&Motion::StowNozzle(whose), progress)) if whose == side => {
                hand::glide(aimed, rest, progress)
            }
            _ if animator.nozzle == Some(side) => aimed,
            _ => rest,
        };
        solid.push(Item::new(graphics.mesh(models::nozzle), at));
        let spout = Vec3::Y * 0.06;
        let level = if game.turn == side && game.can_pour() { game.funnel_level().sqrt() } else { 0.0 };
        let sand = Item::new(graphics.mesh(models::nozzle_sand), at + spout * (1.0 - level));
        solid.extend((level > 0.0).then(|| sand.stretched(Vec3::splat(level)).tinted(tint(side, 0.0), 1.0)));
        clear.push(Item::new(graphics.mesh(models::nozzle_glass), at).tinted(Vec3::ONE, 0.22));
    }
    [solid, clear].concat()
}

#[test]
fn the_arm_and_its_pedestal_are_on_the_table_only_if_a_puzzle_has_a_bot() {
    let gpu = crate::gpu::for_tests();
    let graphics = &Graphics::new(gpu.clone(), crate::render::Offscreen::FORMAT);
    let [alone, with_bot] = ["saguaro", "longhorn"].map(|id| {
        let stage = crate::games::bingo::rules::puzzles::named(id).unwrap().unwrap();
        let mut game_match = crate::games::bingo::rules::Match::new(stage, 1).unwrap();
        let table = Table::new(graphics, &mut game_match).unwrap();
        let arm = table.animator.arm.items(graphics, BRICK.x).len();
        (
            scenery(graphics, game_match.game(), &table).len(),
            actors(graphics, game_match.game(), &table).len(),
            arm,
        )
    });
    assert_eq!((with_bot.0 - alone.0, with_bot.1 - alone.1), (1, with_bot.2));
}
