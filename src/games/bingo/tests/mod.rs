//! A match on its table, and its saves.

mod progress;

use super::rules::tutorial::Lesson;
use super::rules::{
    Bot, Command, Game, Input, Match, Phase, Players, RandomPlayer, Replay, Side, Stage, against_statistics,
    campaign, puzzles,
};
use super::saved_games::{self, GameSaver};
use super::table::{FreeBoard, Table};
use crate::app::context::AppContext;
use crate::app::keeper::trial::survives_every_failure;
use crate::base::error::Result;
use crate::platform::storage::MemoryStorage;
use crate::render::{Graphics, Offscreen};
use crate::sand::{Area, Edit, Engine, Pixel};

/// Holds the button down over one column.
struct Steady(u32);

impl Players for Steady {
    fn next(&mut self, game: &Game, _: &mut dyn Engine) -> Result<Option<Command>> {
        Ok(Some(against_statistics(game, Input { x: self.0, y: 220, pouring: true })))
    }
}

fn with_graphics(test: impl FnOnce(&Graphics)) {
    let gpu = crate::gpu::for_tests();
    test(&Graphics::new(gpu.clone(), Offscreen::FORMAT));
    gpu.check().unwrap();
}

struct OnTable {
    game_match: Match,
    table: Table,
}

impl OnTable {
    fn new(graphics: &Graphics, stage: Stage) -> Self {
        let mut game_match = Match::new(stage, 1).unwrap();
        Self { table: Table::new(graphics, &mut game_match).unwrap(), game_match }
    }

    fn game(&self) -> &Game {
        self.game_match.game()
    }

    fn advance(&mut self, ticks: u32, speed: f32) {
        self.table.advance(&mut self.game_match, ticks, speed, &mut Steady(190)).unwrap();
    }

    /// Returns the ticks.
    fn run(&mut self, speed: f32, mut is_done: impl FnMut(&mut Self) -> bool) -> usize {
        let mut tick = || {
            self.advance(1, speed);
            is_done(self)
        };
        (0..20_000).position(|_| tick()).expect("the table is stuck")
    }

    fn buried(&self) -> [usize; 2] {
        Side::BOTH.map(|side| self.table.animator.graveyards[side as usize].pieces().count())
    }

    #[track_caller]
    fn assert_shows_the_real_sand(&mut self) {
        assert!(self.table.glass.read_field() == self.game_match.field().unwrap());
    }
}

#[test]
fn animation_on_off_or_skipped_changes_only_the_time_that_a_round_takes() {
    with_graphics(|graphics| {
        let play = |speed, skips: bool| {
            let mut played = OnTable::new(graphics, Lesson::Cascade.stage());
            let ticks = played.run(speed, |OnTable { game_match, table }| {
                if skips {
                    table.skip(game_match.game());
                }
                game_match.game().round == 2 && table.animator.allows(game_match.game())
            });
            assert_eq!((played.buried(), played.game().lines_made), ([2, 0], [2, 0]));
            (ticks, played.game().moves.clone(), played.table.glass.read_field())
        };
        let [slow, off, skipped] = [play(0.6, false), play(f32::INFINITY, false), play(0.6, true)];
        for other in [off, skipped] {
            assert!(other.0 < slow.0 && (other.1, other.2) == (slow.1.clone(), slow.2.clone()));
        }
    });
}

#[test]
fn the_gpu_shows_the_sand_of_the_rules_in_every_frame_and_after_any_jump() {
    with_graphics(|graphics| {
        let mut played = OnTable::new(graphics, Lesson::Cascade.stage());
        for frame in 0..150 {
            match frame {
                // The first two come in mid-pour, where the step and the grains poured so far matter too.
                4 => played.game_match.fast_forward(&mut Steady(60), |game| game.event_ticks == 90).unwrap(),
                8 => played.table = Table::new(graphics, &mut played.game_match).unwrap(),
                50 => drop(played.game_match.tick(&Command::Undo).unwrap()),
                _ => {}
            }
            played.advance(11, f32::INFINITY);
            played.assert_shows_the_real_sand();
        }
        assert!(played.game().assisted && played.game().clearings >= 2);
    });
}

#[test]
fn a_free_board_keeps_falling_sand_over_a_lost_device() {
    with_graphics(|graphics| {
        let play = |is_lost| {
            let mut board = FreeBoard::new(graphics, &Stage::against(Bot::EASY).board).unwrap();
            board.edit(&Edit::fill(Area::new(100, 100, 30, 30), Pixel::Mud).into());
            assert!(!board.run(5).unwrap());
            if is_lost {
                board.renew(graphics).unwrap();
            }
            assert!(board.run(200).unwrap() && board.counts().cells_of(Side::Mud) > 0);
            board.field().unwrap()
        };
        assert!(play(true) == play(false));
    });
}

#[test]
fn no_grain_is_poured_while_the_queue_works_and_the_blocks_hang_until_all_are_there() {
    with_graphics(|graphics| {
        let mut played = OnTable::new(graphics, Stage::against(Bot::HARD));
        let waited = played.run(1.0, |played| played.game().phase == Phase::Pouring);
        assert!(waited >= crate::world::table::hand::TICKS as usize && played.table.animator.queue.is_idle());
        let mut hanging = Vec::new();
        played.run(1.0, |played| {
            hanging.push(played.table.animator.hanging.len());
            played.game().turn == Side::Mud && played.game().phase == Phase::Settling
        });
        hanging.dedup();
        assert_eq!(hanging, [0, 1, 2, 3, 0]);
    });
}

#[test]
fn undo_takes_back_a_round_in_mid_animation_and_marks_the_game() {
    with_graphics(|graphics| {
        let mut played = OnTable::new(graphics, Lesson::Cascade.stage());
        assert_eq!(played.game_match.turn_to_undo(), None);
        let play_to_the_first_block = |played: &mut OnTable| {
            played.run(1.0, |played| played.table.animator.hanging.len() == 1);
            (played.buried(), played.game().net_score(), played.table.glass.read_field())
        };
        let first_time = play_to_the_first_block(&mut played);
        played.game_match.tick(&Command::Undo).unwrap();
        played.advance(0, 1.0);
        assert_eq!((played.buried(), played.game().net_score(), played.game().moves.len()), ([0, 0], 0, 0));
        assert!(played.game().assisted && played.table.glass.read_field() == *played.game().stage.board);
        assert_eq!(play_to_the_first_block(&mut played), first_time);
    });
}

#[test]
fn a_puzzle_pours_at_half_speed_and_a_duel_does_not() {
    with_graphics(|graphics| {
        let ticks =
            [Stage::against(Bot::EASY), puzzles::named("first-pour").unwrap().unwrap()].map(|stage| {
                let mut played = OnTable::new(graphics, stage);
                played.run(f32::INFINITY, |played| played.game().event_ticks == 1);
                1 + played.run(f32::INFINITY, |played| played.game().event_ticks == 11)
            });
        assert_eq!(ticks, [10, 20]);
    });
}

#[test]
fn the_brisk_pace_halves_the_wait_and_changes_no_grain() {
    let [unhurried, brisk] = [false, true].map(|is_brisk| super::bench::play_on_the_table(is_brisk).unwrap());
    assert!(brisk.wait_per_round <= unhurried.wait_per_round / 2.0, "{} s", brisk.wait_per_round);
    assert!(brisk.last_board == unhurried.last_board);
}

fn play_ticks(game_match: &mut Match, players: &mut dyn Players, ticks: u32) {
    for _ in 0..ticks {
        let command = game_match.ask(players).unwrap().unwrap();
        game_match.tick(&command).unwrap();
    }
}

#[test]
fn a_game_that_is_saved_and_opened_at_any_moment_ends_like_one_played_through() {
    let storage = MemoryStorage::default();
    let player = &mut RandomPlayer { seed: 3 };
    let [mut whole, mut broken] = [(); 2].map(|()| Match::new(campaign::stage(0).unwrap(), 3).unwrap());
    whole.fast_forward(player, |_| false).unwrap();

    let mut app = AppContext::in_memory(&storage);
    let mut saver = GameSaver::new(broken.game());
    for ticks in [100, 330, 700].into_iter().cycle() {
        play_ticks(&mut broken, player, ticks);
        // A pour that is cut short would go on differently, as the hand comes up meanwhile.
        if broken.game().phase == Phase::Pouring && broken.game().event_ticks < 267 {
            continue;
        }
        saver.save(broken.game(), true, &mut app);
        app.wait_for_saves();
        app = AppContext::in_memory(&storage);
        let Some(saved) = saved_games::latest_unfinished(&mut app) else { break };
        broken = Match::at_end_of(&saved.replay).unwrap();
        saver = GameSaver::continuing(broken.game(), &saved, &mut app);
    }
    assert!(broken.field().unwrap() == whole.field().unwrap());
    let finished: Vec<_> = saved_games::finished(&mut app).into_iter().map(|saved| saved.replay).collect();
    assert!(finished.len() == 1 && finished[0].summary == Replay::of(whole.game()).summary);
}

/// What tells one save of a game from the next: its moves, its last pour's ticks, and whether it is in
/// the list of finished games.
fn saved_state(replay: &Replay, is_finished: bool) -> (usize, Option<u32>, bool) {
    let ticks = match replay.moves.last() {
        Some(super::rules::Move::Pour(holds)) => holds.last().map(|hold| hold.until),
        _ => None,
    };
    (replay.moves.len(), ticks, is_finished)
}

#[test]
fn every_mode_survives_each_storage_operation_failing_or_being_the_last() {
    let puzzle = puzzles::named("longhorn").unwrap().unwrap();
    for stage in [Stage::against(Bot::EASY), Stage::versus(), Stage::seven_days(), puzzle] {
        let mut game_match = Match::new(stage, 1).unwrap();
        let start = game_match.game().clone();
        // In mid-pour, after that pour, in a later turn, and with that round taken back.
        let mut moments = Vec::from([60, 450, 400].map(|ticks| {
            play_ticks(&mut game_match, &mut Steady(150), ticks);
            game_match.game().clone()
        }));
        if start.stage.puzzle.is_none() {
            game_match.tick(&Command::Undo).unwrap();
            moments.push(game_match.game().clone());
            game_match.fast_forward(&mut RandomPlayer { seed: 1 }, |_| false).unwrap();
            moments.push(game_match.game().clone());
        }
        survives_every_failure(
            |app, trial| {
                let mut saver = GameSaver::new(&start);
                for game in &moments {
                    assert!(saver.save(game, true, app));
                    trial.changed(app, saved_state(&Replay::of(game), game.outcome().is_some()));
                }
            },
            |app| {
                let unfinished = saved_games::unfinished(app).into_iter().map(|saved| (saved, false));
                let all = unfinished.chain(saved_games::finished(app).into_iter().map(|saved| (saved, true)));
                all.map(|(saved, is_finished)| saved_state(&saved.replay, is_finished)).collect()
            },
        );
    }
}

#[test]
fn two_copies_that_continue_one_game_keep_both_and_an_untouched_one_writes_nothing() {
    let storage = MemoryStorage::default();
    let mut first = AppContext::in_memory(&storage);
    let mut game_match = Match::new(Stage::against(Bot::EASY), 1).unwrap();
    let mut saver = GameSaver::new(game_match.game());
    game_match.fast_forward(&mut Steady(150), |game| game.round == 2).unwrap();
    saver.save(game_match.game(), false, &mut first);
    first.wait_for_saves();
    drop((saver, first));

    let mut copies = [(); 3].map(|()| {
        let mut app = AppContext::in_memory(&storage);
        let saved = saved_games::latest_unfinished(&mut app).unwrap();
        let game_match = Match::at_end_of(&saved.replay).unwrap();
        (GameSaver::continuing(game_match.game(), &saved, &mut app), game_match, app)
    });
    for ((saver, game_match, app), ticks) in copies.iter_mut().zip([20, 30, 0]) {
        let before = storage.contents();
        play_ticks(game_match, &mut Steady(40), ticks);
        saver.save(game_match.game(), true, app);
        app.wait_for_saves();
        assert_eq!(storage.contents() == before, ticks == 0);
    }
    let games = saved_games::unfinished(&mut AppContext::in_memory(&storage));
    let mut states: Vec<_> = games.iter().map(|saved| saved_state(&saved.replay, false)).collect();
    states.sort_unstable();
    assert_eq!(states, [(3, Some(20), false), (3, Some(30), false)]);
}

#[test]
fn a_pour_is_saved_once_it_rests_and_a_puzzles_try_only_until_it_is_retried() {
    let mut app = AppContext::in_memory(&MemoryStorage::default());
    let mut game_match = Match::new(puzzles::named("two-cups").unwrap().unwrap(), 1).unwrap();
    let mut saver = GameSaver::new(game_match.game());
    let mut saved_grains = |game: &Game| {
        saver.save(game, false, &mut app);
        app.wait_for_saves();
        assert!(saved_games::finished(&mut app).is_empty());
        let saved = saved_games::latest_unfinished(&mut app)?;
        Some(Match::at_end_of(&saved.replay).unwrap().game().grains_poured())
    };
    play_ticks(&mut game_match, &mut Steady(150), 1);
    assert_eq!(saved_grains(game_match.game()), Some(3));
    play_ticks(&mut game_match, &mut Steady(150), 19);
    while !game_match.game().is_resting {
        game_match.tick(&Command::Wait).unwrap();
    }
    assert_eq!(saved_grains(game_match.game()), Some(60));
    game_match.tick(&Command::Undo).unwrap();
    assert_eq!(saved_grains(game_match.game()), None);
}
