//! Plays a game with no window: for a picture of its best moment, or to time its frames.

use std::path::Path;
use std::time::Instant;

use super::compositor::Compositor;
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::games::bingo::BingoScreen;
use crate::games::bingo::rules::lookahead::Lookahead;
use crate::games::bingo::rules::{Automatic, Bot, Game, Outcome, Phase, RandomPlayer, Stage, Style};
use crate::gpu::timers::{PassTime, TimeSource};
use crate::gpu::{Gpu, readback};
use crate::render::{Graphics, Offscreen, Quality};

pub(crate) const SIZE: [u32; 2] = [1280, 720];
/// Late enough in the showing of lines that they are drawn in full.
const MOMENT: Phase = Phase::ShowingLines { ticks_left: 26 };
/// As at 40 frames a second.
const TICKS_PER_FRAME: u32 = 3;

pub(crate) struct DemoGame {
    pub outcome: Outcome,
    pub score: i64,
    pub rounds: u32,
}

struct Set {
    screen: BingoScreen,
    compositor: Compositor,
    target: Offscreen,
}

impl Set {
    fn new(gpu: &Gpu, mut app: AppContext, quality: Quality, bot: Bot, seed: u32) -> Result<Self> {
        app.profile.settings.quality = Some(quality);
        let compositor = Compositor::new(Graphics::new(gpu.clone(), Offscreen::FORMAT), app);
        let mut screen = BingoScreen::new(&compositor.graphics, Stage::against(bot), Some(seed))?;
        screen.stand_in = Some(RandomPlayer { seed });
        Ok(Self { screen, compositor, target: Offscreen::new(gpu, SIZE) })
    }

    fn frame(&mut self, ticks: u32) -> Result<()> {
        self.compositor.unseen_frame(&mut self.screen, ticks, &self.target.view)
    }
}

/// Plays a whole game of the random player against `bot`, and saves a picture of its last lines, or
/// of the bot's turn in `round`.
pub(crate) fn demonstrate(
    gpu: &Gpu,
    app: AppContext,
    (bot, seed): (Bot, u32),
    round: Option<u32>,
    picture: &Path,
) -> Result<DemoGame> {
    let mut set = Set::new(gpu, app, Quality::High, bot, seed)?;
    let mut lookahead =
        Lookahead::new(Box::new(set.compositor.graphics.new_sand(&set.screen.table.game.stage.board, 0)?));
    let mut players = Automatic::new(Style::Random, seed, &mut lookahead);
    let mut has_picture = false;
    let outcome = loop {
        let is_moment = |game: &Game| {
            round.map_or(game.phase == MOMENT, |round| {
                !has_picture && game.round == round && game.planned().is_some()
            })
        };
        set.screen.table.fast_forward(&mut players, is_moment)?;
        let outcome = set.screen.table.game.outcome();
        if outcome.is_none() && round.is_some() {
            // Until the arm is bringing the second block.
            (0..39).try_for_each(|_| set.frame(TICKS_PER_FRAME))?;
        }
        if outcome.is_none() || !std::mem::replace(&mut has_picture, true) {
            has_picture = true;
            set.frame(0)?;
        }
        if let Some(outcome) = outcome {
            break outcome;
        }
    };
    set.target.save(gpu, picture)?;
    let game = &set.screen.table.game;
    Ok(DemoGame { outcome, score: game.net_score(), rounds: game.round })
}

pub(crate) struct FrameTimes {
    /// Of each frame, from its input to its last pixel.
    pub seconds: Vec<f64>,
    /// From as many frames again, which are not among the timed ones.
    pub passes: Vec<PassTime>,
    pub pass_clock: TimeSource,
}

/// Plays a game from its sixth round on, as the window would.
pub(crate) fn time_frames(
    gpu: &Gpu,
    quality: Quality,
    frames: u32,
    pass_clock: TimeSource,
) -> Result<FrameTimes> {
    const SEED: u32 = 4;
    let mut set = Set::new(gpu, AppContext::bare()?, quality, Bot::EASY, SEED)?;
    set.screen.table.fast_forward(&mut RandomPlayer { seed: SEED }, |game| game.round == 6)?;
    let mut frame = || {
        let began = Instant::now();
        set.frame(TICKS_PER_FRAME)?;
        readback::poll(&gpu.device, wgpu::PollType::wait_indefinitely())?;
        Ok(began.elapsed().as_secs_f64())
    };
    // The first frames compile the pipelines.
    (0..8).try_for_each(|_| frame().map(drop))?;
    let seconds = (0..frames).map(|_| frame()).collect::<Result<_>>()?;
    gpu.timers.start(&gpu.device, pass_clock);
    let mut passes = Vec::new();
    for _ in 0..frames {
        frame()?;
        passes.extend(std::iter::from_fn(|| gpu.timers.finished_frame(&gpu.queue)).flatten());
    }
    let pass_clock = gpu.timers.source();
    gpu.timers.stop();
    Ok(FrameTimes { seconds, passes, pass_clock })
}
