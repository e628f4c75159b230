//! Plays a game with no window and draws its best moment.

use std::path::Path;

use super::compositor::Compositor;
use crate::error::Result;
use crate::games::Launch;
use crate::games::bingo::BingoScreen;
use crate::games::bingo::rules::{Bot, Game, Outcome, Phase, RandomPlayer};
use crate::gpu::Gpu;
use crate::render::{Graphics, Offscreen};

const SIZE: [u32; 2] = [1280, 720];
/// Late enough in the showing of lines that they are drawn in full.
const MOMENT: Phase = Phase::ShowingLines { ticks_left: 26 };

pub(crate) struct DemoGame {
    pub outcome: Outcome,
    pub score: i64,
    pub rounds: u32,
}

/// Plays a whole game of the random player against `bot`, and saves a picture of its last lines.
pub(crate) fn demonstrate(gpu: Gpu, bot: Bot, seed: u32, picture: &Path) -> Result<DemoGame> {
    let target = Offscreen::new(&gpu, SIZE);
    let mut compositor = Compositor::new(Graphics::new(gpu, Offscreen::FORMAT));
    let mut screen = BingoScreen::new(
        &compositor.graphics,
        &Launch { at_once: true, seed: Some(seed), bot: Some(bot), scene: None },
    )?;
    loop {
        screen.table.fast_forward(RandomPlayer { seed }, |game: &Game| game.phase == MOMENT)?;
        let outcome = screen.table.game.outcome();
        if outcome.is_none() || screen.table.game.clearings == 0 {
            compositor.still_frame(&mut screen, &target.view)?;
        }
        if let Some(outcome) = outcome {
            target.save(&compositor.graphics.gpu, picture)?;
            return Ok(DemoGame {
                outcome,
                score: screen.table.game.net_score(),
                rounds: screen.table.game.round,
            });
        }
    }
}
