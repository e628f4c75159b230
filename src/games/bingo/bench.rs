//! `bench --game bingo`: the time of a hint and of a ghost, the ghost's honesty, and the pace of a round.

use super::rules::honesty::Honesty;
use super::rules::{
    Bot, Game, Phase, Players, Position, RandomPlayer, Stage, Tick, campaign, cpu_sand, puzzles,
};
use super::table::Animator;
use super::worker::fastest_lookahead;
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::Result;
use crate::base::timings::{Metric, Timings};
use crate::gpu::{Gpu, GpuOptions};
use crate::sand::Engine;

const GAMES: u32 = 2;
/// The pours on each stage and puzzle that the ghost is checked against.
const GHOST_POURS: u32 = 20;

pub(super) fn measure(options: &GpuOptions) -> Result<Vec<Metric>> {
    let (mut lookahead, gpu) = fastest_lookahead(Gpu::headless(options)?)?;
    let (sand, mut hints, mut drops) = (&mut cpu_sand(), Timings::default(), Timings::default());
    // Random play fills the board, and a full board takes the longest.
    for seed in 0..GAMES {
        let mut game = Game::new(Stage::against(Bot::MEDIUM), seed, sand)?;
        while game.outcome().is_none() {
            let (position, round) = (Position::of(&game, sand)?, game.round);
            hints.time(|| lookahead.advise(&position))?;
            drops.time(|| lookahead.best_drop(&position))?;
            let mut is_next_turn = |game: &Game| game.round > round && game.phase == Phase::Aiming;
            RandomPlayer { seed }.play(&mut game, sand, &mut is_next_turn)?;
        }
    }
    gpu.iter().try_for_each(Gpu::check)?;

    let mut ghost = Honesty::default();
    let stages = (0..campaign::STAGES.len()).map(campaign::stage);
    for (seed, stage) in
        (0..).zip(stages.chain(puzzles::CHAPTERS.iter().flat_map(|chapter| chapter.stages())))
    {
        ghost.measure(&stage?, seed, GHOST_POURS)?;
    }
    let figures = [
        ("timed_boards", hints.count() as f64),
        ("mean_hint_ms", hints.mean_ms()),
        ("slowest_hint_ms", hints.percentile_ms(100)),
        ("mean_oracle_move_ms", drops.mean_ms()),
        ("slowest_oracle_move_ms", drops.percentile_ms(100)),
        ("timed_ghosts", ghost.timings.count() as f64),
        ("mean_ghost_ms", ghost.timings.mean_ms()),
        ("slowest_ghost_ms", ghost.timings.percentile_ms(100)),
        ("sure_oasis_cells", ghost.sure[0].all.into()),
        ("sure_oasis_right_percent", ghost.sure[0].percent()),
        ("sure_mud_cells", ghost.sure[1].all.into()),
        ("sure_mud_right_percent", ghost.sure[1].percent()),
        ("doubtful_cells", ghost.doubtful.all.into()),
        ("doubtful_right_percent", ghost.doubtful.percent()),
        ("won_cells_foreseen_percent", ghost.foreseen.percent()),
        ("unhurried_wait_per_round_seconds", play_on_the_table(false)?.0),
        ("wait_per_round_seconds", play_on_the_table(true)?.0),
    ];
    Ok(figures.map(|(name, value)| Metric { name, value }).into())
}

/// Plays a random game through the table's animation at its normal speed. Returns the seconds of a
/// round in which the player cannot pour, and the digest of the last board.
pub(super) fn play_on_the_table(is_brisk: bool) -> Result<(f64, u64)> {
    let (sand, mut player) = (&mut cpu_sand(), RandomPlayer { seed: 0 });
    let mut game = Game::new(Stage::against(Bot::MEDIUM), 0, sand)?;
    let (mut animator, mut waited) = (Animator::new(&game), 0);
    animator.is_brisk = is_brisk;
    while game.outcome().is_none() {
        sand.flush()?;
        let input = player.next(&mut game, sand)?.unwrap_or_default();
        waited += u32::from(!game.can_pour() || !animator.allows(&game));
        if animator.run_game(&mut game, input, sand) == Tick::Ran {
            animator.tick(&game, 1.0, &mut Vec::new());
        }
    }
    Ok((f64::from(waited) / f64::from(TICKS_PER_SECOND * game.round), sand.read_field()?.digest()))
}
