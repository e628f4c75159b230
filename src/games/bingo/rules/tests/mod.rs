//! The rules, with no window.

mod commands;
mod ghost;
mod lookahead;
mod modes;
mod replays;
mod reviews;
mod solving;
mod stages;
mod turns;

use std::sync::Arc;

use super::board::{CELL, SIDE};
use super::*;
use crate::sand::tests::{field_with, on_every_engine, reference_engine};
use crate::sand::{Area, Engine, Field, Pixel};

const IDLE: Input = Input { x: 0, y: 0, pouring: false };

fn pour_at(x: u32, y: u32) -> Input {
    Input { x, y, pouring: true }
}

fn board_with(areas: &[(Area, Pixel)]) -> Field {
    field_with(SIDE, SIDE, areas)
}

fn counted(field: &Field) -> Board {
    let sand = &mut cpu_sand();
    sand.load(field, &Board::regions(), 0).unwrap();
    Board::from_report(sand.wait().unwrap())
}

fn cells(column: u32, row: u32, across: u32, up: u32) -> Area {
    Area::new(column * CELL, row * CELL, across * CELL, up * CELL)
}

/// Returns the ticks that it took.
fn run_until(game: &mut Game, sand: &mut dyn Engine, input: Input, done: impl Fn(&Game) -> bool) -> u32 {
    for ticks in 1..5000 {
        while game.tick(&against_statistics(game, input), sand) == Tick::Held {
            sand.wait().unwrap();
        }
        if done(game) {
            return ticks;
        }
    }
    panic!("stuck in {:?}", game.phase);
}

fn bot_waits(game: &Game) -> bool {
    matches!(game.phase, Phase::BotWaiting { .. })
}

fn shows_lines(game: &Game) -> bool {
    matches!(game.phase, Phase::ShowingLines { .. })
}

fn easy_on(board: &Field) -> Stage {
    Stage { board: Arc::new(board.clone()), ..Stage::against(Bot::EASY) }
}

/// A game at the start of its first turn.
fn begin(stage: Stage, seed: u32, sand: &mut dyn Engine) -> Game {
    let mut game = Game::new(stage, seed, sand).unwrap();
    run_until(&mut game, sand, IDLE, |_| true);
    game
}

/// Runs `test` on the adapter's own kernel.
fn on_the_gpu<T>(test: impl FnOnce(&mut dyn Engine, &mut super::lookahead::Lookahead) -> T) -> T {
    let gpu = crate::gpu::for_tests();
    let [mut sand, other] = [(); 2].map(|()| crate::sand::tests::gpu_engines(&gpu).swap_remove(0).1);
    let result = test(&mut sand, &mut super::lookahead::Lookahead::new(Box::new(other)));
    gpu.check().unwrap();
    result
}

/// Two troughs with four cells of Oasis in each, and between them a well that would make them a line of nine.
fn one_cell_short() -> Stage {
    let walls = [80, 159, 180, 259].map(|x| (Area::new(x, 0, 1, 20), Pixel::Wall));
    easy_on(&board_with(
        &[&[(cells(4, 0, 4, 1), Pixel::Oasis), (cells(9, 0, 4, 1), Pixel::Oasis)], &walls[..]].concat(),
    ))
}
