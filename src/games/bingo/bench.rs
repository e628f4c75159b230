//! `bench --game bingo`: how long a look ahead takes, on the boards of whole games.

use super::rules::lookahead::{Lookahead, Position};
use super::rules::{Bot, Game, Phase, Players, RandomPlayer, Stage};
use crate::base::error::Result;
use crate::base::timings::{Figure, Timings};
use crate::gpu::{Gpu, GpuOptions};
use crate::sand::{Field, GpuSand};

const GAMES: u32 = 2;

/// Random play fills the board, and a full board takes the longest.
pub(super) fn measure(options: &GpuOptions) -> Result<Vec<Figure>> {
    let gpu = Gpu::headless(options)?;
    let new_sand = || GpuSand::new(&gpu.device, &gpu.queue, &Field::new(1, 1)?, 0);
    let (mut sand, mut lookahead) = (new_sand()?, Lookahead::new(Box::new(new_sand()?)));
    let (mut hints, mut drops) = (Timings::default(), Timings::default());
    for seed in 0..GAMES {
        let mut game = Game::new(Stage::against(Bot::MEDIUM), seed, &mut sand)?;
        while game.outcome().is_none() {
            let (position, round) = (Position::of(&game, &mut sand)?, game.round);
            hints.time(|| lookahead.advise(&position))?;
            drops.time(|| lookahead.best_drop(&position))?;
            let mut is_next_turn = |game: &Game| game.round > round && game.phase == Phase::Aiming;
            RandomPlayer { seed }.play(&mut game, &mut sand, &mut is_next_turn)?;
        }
    }
    gpu.check()?;
    Ok(vec![
        Figure { name: "timed_boards", value: hints.count() as f64 },
        Figure { name: "mean_hint_ms", value: hints.mean_ms() },
        Figure { name: "slowest_hint_ms", value: hints.percentile_ms(100) },
        Figure { name: "mean_oracle_move_ms", value: drops.mean_ms() },
        Figure { name: "slowest_oracle_move_ms", value: drops.percentile_ms(100) },
    ])
}
