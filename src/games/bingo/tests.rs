//! A game on the table: its queue, its undo and its autosave.

use super::autosave::{self, Autosave};
use super::rules::tutorial::Lesson;
use super::rules::{
    Bot, Game, Input, Phase, Playback, Players, RandomPlayer, Side, Stage, campaign, puzzles,
};
use super::table::Table;
use crate::app::context::AppContext;
use crate::app::user_data::Folders;
use crate::base::error::Result;
use crate::render::{Graphics, Offscreen};
use crate::sand::Engine;

/// Holds the button down over one column.
struct Steady(u32);

impl Players for Steady {
    fn next(&mut self, game: &mut Game, _: &mut dyn Engine) -> Result<Option<Input>> {
        if game.awaits_drop() {
            game.plan(game.statistical_drop());
        }
        Ok(Some(Input { x: self.0, y: 220, pouring: true }))
    }
}

fn with_graphics(test: impl FnOnce(&Graphics)) {
    let gpu = crate::gpu::for_tests();
    test(&Graphics::new(gpu.clone(), Offscreen::FORMAT));
    gpu.check().unwrap();
}

/// Tick by tick, with no report late. Returns the ticks.
fn run(table: &mut Table, speed: f32, mut done: impl FnMut(&mut Table) -> bool) -> usize {
    let mut tick = || {
        table.advance(1, speed, &mut Steady(190)).unwrap();
        table.sand.finish().unwrap();
        done(table)
    };
    (0..20_000).position(|_| tick()).expect("the table is stuck")
}

fn buried(table: &Table) -> [u32; 2] {
    Side::BOTH.map(|side| table.animator.graveyards[side as usize].pieces().count() as u32)
}

#[test]
fn animation_on_off_or_skipped_changes_only_the_time_that_a_round_takes() {
    with_graphics(|graphics| {
        let play = |speed, skips: bool| {
            let mut table = Table::new(graphics, Lesson::Cascade.stage(), 1).unwrap();
            let ticks = run(&mut table, speed, |table| {
                skips.then(|| table.skip());
                table.game.round == 2 && table.animator.allows(&table.game)
            });
            assert_eq!((buried(&table), table.game.lines_made), ([2, 0], [2, 0]));
            (ticks, table.game.moves.clone(), table.sand.read_field().unwrap())
        };
        let [slow, off, skipped] = [play(0.6, false), play(f32::INFINITY, false), play(0.6, true)];
        for other in [off, skipped] {
            assert!(other.0 < slow.0 && (other.1, other.2) == (slow.1.clone(), slow.2.clone()));
        }
    });
}

#[test]
fn no_grain_is_poured_while_the_queue_works_and_the_blocks_hang_until_all_are_there() {
    with_graphics(|graphics| {
        let mut table = Table::new(graphics, Stage::against(Bot::HARD), 1).unwrap();
        let waited = run(&mut table, 1.0, |table| table.game.phase == Phase::Pouring);
        assert!(waited >= crate::world::table::hand::TICKS as usize && table.animator.queue.is_idle());
        let mut hanging = Vec::new();
        run(&mut table, 1.0, |table| {
            hanging.push(table.animator.hanging.len());
            table.game.turn == Side::Mud && table.game.phase == Phase::Settling
        });
        hanging.dedup();
        assert_eq!(hanging, [0, 1, 2, 3, 0]);
    });
}

#[test]
fn undo_takes_back_a_round_in_mid_animation_and_marks_the_game() {
    with_graphics(|graphics| {
        let mut table = Table::new(graphics, Lesson::Cascade.stage(), 1).unwrap();
        assert_eq!(table.turn_to_undo(), None);
        run(&mut table, 1.0, |table| table.animator.hanging.len() == 1);
        let first_time = (buried(&table), table.game.net_score(), table.sand.read_field().unwrap());
        table.undo();
        assert_eq!((buried(&table), table.game.net_score(), table.game.moves.len()), ([0, 0], 0, 0));
        assert!(table.game.assisted && table.sand.read_field().unwrap() == *table.game.stage.board);
        run(&mut table, 1.0, |table| table.animator.hanging.len() == 1);
        assert_eq!((buried(&table), table.game.net_score(), table.sand.read_field().unwrap()), first_time);
    });
}

#[test]
fn a_game_that_is_saved_and_opened_at_any_moment_ends_like_one_played_through() {
    with_graphics(|graphics| {
        let folder = tempfile::tempdir().unwrap();
        let app = || AppContext::open(Some(Folders::under(folder.path()))).unwrap();
        let (stage, player) = (campaign::stage(0).unwrap(), &mut RandomPlayer { seed: 3 });
        let mut whole = Table::new(graphics, stage.clone(), 3).unwrap();
        whole.fast_forward(player, |_| false).unwrap();

        let (mut table, mut autosave) = (Table::new(graphics, stage, 3).unwrap(), Autosave::new(None));
        for ticks in [100, 330, 700].into_iter().cycle() {
            let mut left = ticks;
            let mut is_time = |_: &Game| {
                left -= 1;
                left == 0
            };
            player.play(&mut table.game, &mut table.sand, &mut is_time).unwrap();
            // A pour that is cut short would go on differently, as the hand comes up meanwhile.
            if table.game.phase == Phase::Pouring && table.game.event_ticks < 267 {
                continue;
            }
            autosave.save(&table.game, false, &mut app());
            let Some((path, replay)) = autosave::latest_unfinished(&mut app()) else { break };
            (table, autosave) =
                (Table::new(graphics, replay.stage, replay.seed).unwrap(), Autosave::new(Some(path)));
            table.fast_forward(&mut Playback(&replay.moves), |_| false).unwrap();
        }
        assert_eq!(table.sand.read_field().unwrap(), whole.sand.read_field().unwrap());
        let games = autosave::all(&mut app());
        assert_eq!((games.len(), games[0].2), (1, false));
        assert_eq!(app().user_data.progress.best("first-light").unwrap().0.score, whole.game.net_score());
    });
}

#[test]
fn a_puzzle_pours_at_half_speed_and_a_duel_does_not() {
    with_graphics(|graphics| {
        let ticks =
            [Stage::against(Bot::EASY), puzzles::named("first-pour").unwrap().unwrap()].map(|stage| {
                let mut table = Table::new(graphics, stage, 1).unwrap();
                run(&mut table, f32::INFINITY, |table| table.game.event_ticks == 1);
                1 + run(&mut table, f32::INFINITY, |table| table.game.event_ticks == 11)
            });
        assert_eq!(ticks, [10, 20]);
    });
}

#[test]
fn the_brisk_pace_halves_the_wait_and_changes_no_grain() {
    let [(unhurried, digest), (brisk, brisk_digest)] =
        [false, true].map(|is_brisk| super::bench::play_on_the_table(is_brisk).unwrap());
    assert!(brisk <= unhurried / 2.0 && digest == brisk_digest, "{brisk} s against {unhurried} s");
}
