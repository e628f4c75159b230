//! `bench --game bingo`: the time of a hint and of a ghost, the ghost's accuracy, and the pace of a round.

mod ghost_accuracy;

use self::ghost_accuracy::GhostAccuracy;
use super::foresight::FastestLookahead;
use super::rules::lookahead::Lookahead;
use super::rules::{Bot, Game, Match, Phase, RandomPlayer, Stage, campaign, puzzles};
use super::table::Animator;
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::Result;
use crate::gpu::{Gpu, GpuOptions};
use crate::platform::timings::{Metric, Timings};

const GAMES: u32 = 2;
/// The pours on each stage and puzzle that the ghost is checked against.
const GHOST_POURS: u32 = 20;

pub(super) fn measure(options: &GpuOptions) -> Result<Vec<Metric>> {
    let mut lookahead = FastestLookahead::open(&Gpu::headless(options)?)?;
    let mut hints = Timings::default();
    let mut drops = Timings::default();
    // Random play fills the board, and a full board takes the longest.
    for seed in 0..GAMES {
        let mut game_match = Match::new(Stage::against(Bot::MEDIUM), seed)?;
        while game_match.game().outcome().is_none() {
            let position = game_match.position()?;
            hints.time(|| lookahead.answer(Lookahead::advise, &position))?;
            drops.time(|| lookahead.answer(Lookahead::best_drop, &position))?;
            let round = game_match.game().round;
            let is_next_turn = |game: &Game| game.round > round && game.phase == Phase::Aiming;
            game_match.fast_forward(&mut RandomPlayer { seed }, is_next_turn)?;
        }
    }

    let mut ghost = GhostAccuracy::default();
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
        ("unhurried_wait_per_round_seconds", play_on_the_table(false)?.wait_per_round),
        ("wait_per_round_seconds", play_on_the_table(true)?.wait_per_round),
    ];
    Ok(figures.map(|(name, value)| Metric { name, value }).into())
}

pub(super) struct PacedGame {
    /// The seconds of a round in which the player cannot pour.
    pub wait_per_round: f64,
    #[cfg(test)]
    pub last_board: crate::sand::Field,
}

/// Plays a random game through the table's animation at its normal speed.
pub(super) fn play_on_the_table(is_brisk: bool) -> Result<PacedGame> {
    let mut game_match = Match::new(Stage::against(Bot::MEDIUM), 0)?;
    let mut animator = Animator::new(game_match.game());
    animator.is_brisk = is_brisk;
    let mut waited = 0;
    while game_match.game().outcome().is_none() {
        let command = game_match.ask(&mut RandomPlayer { seed: 0 })?.unwrap_or_default();
        waited += u32::from(!game_match.game().can_pour() || !animator.allows(game_match.game()));
        animator.run_game(&mut game_match, &command)?;
        animator.tick(game_match.game(), 1.0, &mut Vec::new());
    }
    Ok(PacedGame {
        wait_per_round: f64::from(waited) / f64::from(TICKS_PER_SECOND * game_match.game().round),
        #[cfg(test)]
        last_board: game_match.field()?,
    })
}
