//! Plays games with no window: for a picture of Sand Bingo, or to time any game's frames.

use std::path::Path;

use super::compositor::Compositor;
use crate::app::context::AppContext;
use crate::app::screen::{FieldRun, Screen};
use crate::base::error::{Error, Result};
use crate::games::bingo::BingoScreen;
use crate::games::bingo::rules::lookahead::Lookahead;
use crate::games::bingo::rules::{Bot, ComputerPlayer, Game, Outcome, Phase, RandomPlayer, Stage, Style};
use crate::games::{self, Launch};
use crate::gpu::{Gpu, readback};
use crate::render::{Graphics, Offscreen, Quality};
use crate::sand::CpuSand;
use crate::ui::input::Action;

pub(crate) const SIZE: [u32; 2] = [1280, 720];
/// The phase in which scored lines are drawn at their full length.
const LINES_SHOWN: Phase = Phase::ShowingLines { ticks_left: 26 };
/// The ticks of a frame at 40 frames a second.
pub(crate) const TICKS_PER_FRAME: u32 = 3;

pub(crate) struct DemoGame {
    pub outcome: Outcome,
    pub score: i64,
    pub rounds: u32,
}

fn compositor(gpu: &Gpu, mut app: AppContext, quality: Quality, format: wgpu::TextureFormat) -> Compositor {
    app.user_data.settings.quality = Some(quality);
    Compositor::new(Graphics::new(gpu.clone(), format), app)
}

/// A game of Sand Bingo in which the random player pours.
fn random_game(graphics: &Graphics, bot: Bot, seed: u32) -> Result<BingoScreen> {
    let mut screen = BingoScreen::new(graphics, Stage::against(bot), Some(seed))?;
    screen.scripted_player = Some(RandomPlayer { seed });
    Ok(screen)
}

/// Plays a whole game of the random player against `bot`, and saves a picture of its last lines, or
/// of the bot's turn in `round`. As it goes, `report` gets the round and an estimate of the progress from 0 to 1.
pub(crate) fn demonstrate(
    gpu: &Gpu,
    app: AppContext,
    (bot, seed): (Bot, u32),
    round: Option<u32>,
    picture: &Path,
    report: impl Fn(u32, f32),
) -> Result<DemoGame> {
    let mut compositor = compositor(gpu, app, Quality::High, Offscreen::FORMAT);
    let target = Offscreen::new(gpu, SIZE);
    let mut screen = random_game(&compositor.graphics, bot, seed)?;
    let mut lookahead = Lookahead::new(Box::new(CpuSand::new(&screen.game().stage.board, 0)));
    let mut players = ComputerPlayer::new(Style::Random, seed, &mut lookahead);
    let mut has_picture = false;
    let room_at_first = screen.game().board.room() as f32;
    let outcome = loop {
        let is_worth_drawing = |game: &Game| {
            // A game ends at the target score or with a full board, whichever comes first.
            let filled = 1.0 - game.board.room() as f32 / room_at_first;
            report(game.round, filled.max(game.net_score().abs() as f32 / bot.target as f32).min(1.0));
            round.map_or(game.phase == LINES_SHOWN, |round| {
                !has_picture && game.round == round && game.planned().is_some()
            })
        };
        screen.game_match.fast_forward(&mut players, is_worth_drawing)?;
        let outcome = screen.game().outcome();
        if outcome.is_none() && round.is_some() {
            // Plays on until the arm is bringing the second block. Only the last frame needs its full size.
            let thumbnail = Offscreen::new(gpu, SIZE.map(|side| side / 4));
            (0..39).try_for_each(|_| {
                compositor.offscreen_frame(&mut screen, TICKS_PER_FRAME, &thumbnail.view)
            })?;
        }
        if outcome.is_none() || !has_picture {
            has_picture = true;
            compositor.offscreen_frame(&mut screen, 0, &target.view)?;
        }
        if let Some(outcome) = outcome {
            break outcome;
        }
    };
    target.save(gpu, picture)?;
    let game = screen.game();
    Ok(DemoGame { outcome, score: game.net_score(), rounds: game.round })
}

/// A step of a script: keys to hold down, and for how many frames.
type KeyStep = (&'static [Action], u32);

/// How a game is played while its frames are timed: its level, the keys that begin it, and the keys that then repeat.
fn script(game: &str) -> (Option<u32>, &'static [KeyStep], &'static [KeyStep]) {
    use Action::{Down, Fire, Left, Missiles, Pour, Right, Up};
    match game {
        // Walks the cursor to the first pawn, and then moves each pawn in turn by one square.
        "chess" => (
            Some(1),
            &[(&[Pour], 1), (&[Left], 1), (&[Left], 1), (&[Left], 1), (&[Left], 1)],
            &[(&[Pour], 4), (&[Up], 4), (&[Pour], 4), (&[Down], 4), (&[Right], 64)],
        ),
        // Waits out the countdown, and then walks in a square and lays mines.
        "paint" => (
            Some(3),
            &[(&[], 90)],
            &[(&[Right], 30), (&[Up, Pour], 2), (&[Up], 30), (&[Left], 30), (&[Down], 30)],
        ),
        "sisyphus" => (None, &[], &[(&[Up], 40), (&[Up, Left], 4), (&[Up], 40), (&[Up, Right], 4)]),
        "flight" => (Some(3), &[], &[(&[Fire, Missiles, Left], 25), (&[Fire, Missiles, Right], 25)]),
        _ => (None, &[], &[(&[], 1)]),
    }
}

/// A game that a script plays, drawn to a texture as the window would draw it.
pub(crate) struct ScriptedGame {
    compositor: Compositor,
    screen: Box<dyn Screen>,
    target: Offscreen,
    /// For each frame to come, the keys that are released and the keys that are pressed.
    keys: Box<dyn Iterator<Item = Vec<(Action, bool)>>>,
}

impl ScriptedGame {
    /// `name` is the game's name on the command line. Sand Bingo starts in its sixth round.
    pub fn new(gpu: &Gpu, name: &str, launch: Launch, quality: Quality) -> Result<Self> {
        const SEED: u32 = 4;
        let entry = games::ALL.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        let entry = entry.ok_or_else(|| Error::new(format!("there is no game named '{name}'")))?;
        let mut compositor = compositor(gpu, AppContext::headless()?, quality, Offscreen::WINDOW_FORMAT);
        let (level, opening, repeated) = script(entry.name);
        let screen: Box<dyn Screen> = if entry.name == "bingo" {
            let mut screen = random_game(&compositor.graphics, Bot::EASY, SEED)?;
            screen.game_match.fast_forward(&mut RandomPlayer { seed: SEED }, |game| game.round == 6)?;
            Box::new(screen)
        } else {
            let launch = Launch { at_once: true, seed: Some(SEED), level, ..launch };
            (entry.open)(&compositor.graphics, &mut compositor.app, &launch)?
        };

        let mut held: &[Action] = &[];
        let keys = opening.iter().chain(repeated.iter().cycle()).flat_map(move |&(keys, frames)| {
            let released = std::mem::replace(&mut held, keys).iter().map(|&action| (action, false));
            let changes = released.chain(keys.iter().map(|&action| (action, true))).collect();
            std::iter::once(changes).chain((1..frames).map(|_| Vec::new()))
        });
        let target = Offscreen::with_format(gpu, SIZE, Offscreen::WINDOW_FORMAT);
        let mut game = Self { compositor, screen, target, keys: Box::new(keys) };
        // The first frames also compile the pipelines.
        let opening_frames: u32 = opening.iter().map(|&(_, frames)| frames).sum();
        (0..opening_frames + 8).try_for_each(|_| game.frame())?;
        Ok(game)
    }

    pub fn field_run(&self) -> Option<FieldRun> {
        self.screen.field_run()
    }

    /// Plays and draws one frame, and waits for its last pixel.
    pub fn frame(&mut self) -> Result<()> {
        let bindings = self.compositor.app.user_data.settings.keys;
        let event = |(action, pressed)| {
            let key = bindings.key(action);
            egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Default::default(),
            }
        };
        let events = self.keys.next().into_iter().flatten().map(event).collect();
        self.compositor.scripted_frame(&mut *self.screen, TICKS_PER_FRAME, events, &self.target.view)?;
        readback::poll(&self.compositor.graphics.gpu.device, wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}
