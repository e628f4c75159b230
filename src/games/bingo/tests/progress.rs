//! What results lead to: stars, achievements, streaks, hints and the player's own puzzles.

use jiff::civil::{Date, date};

use crate::app::achievements::Achievement;
use crate::app::context::AppContext;
use crate::app::user_data::{Best, Progress};
use crate::games::bingo::build::rules::chapters;
use crate::games::bingo::hints::Hints;
use crate::games::bingo::rules::{
    Bot, Command, Game, Match, Outcome, Phase, Stage, campaign, daily_puzzle, puzzles,
};
use crate::games::bingo::story::SCENES;
use crate::games::bingo::{achievements, daily, own_puzzles, results};
use crate::sand::tests::case_path;
use crate::ui::i18n::Language;

fn won(stage: Stage, round: u32) -> Game {
    Match::new(stage, 1).unwrap().game().clone().with(|state| {
        state.phase = Phase::Over { outcome: Outcome::Victory, board_full: false };
        state.round = round;
    })
}

fn solve_daily(day: Date, begun: Date, progress: &mut Progress) {
    daily::note_if_late(day, begun, progress);
    progress.record(&daily_puzzle::id(day), Best { score: 2, cost: 1140 }, false);
}

#[test]
fn a_shorter_round_limit_takes_no_star_from_an_older_result() {
    let mut progress = Progress::default();
    progress.record("pillars", Best { score: 300, cost: 19 }, false);
    assert_eq!(results::duel_stars("pillars", &progress), 3);
    for (id, stars) in [("pillars", 3), ("caravan", 2)] {
        assert!(results::record(&won(campaign::named(id).unwrap(), 18), &mut progress));
        assert_eq!(results::duel_stars(id, &progress), stars, "{id}");
    }
}

#[test]
fn a_streak_counts_only_days_solved_on_their_day_and_lasts_until_today_is_over() {
    let mut progress = Progress::default();
    for day in [date(2026, 12, 30), date(2026, 12, 31), date(2027, 1, 1), date(2027, 1, 3)] {
        solve_daily(day, day, &mut progress);
    }
    // Making up for a day mends no streak, and bettering an old result breaks none.
    for day in [date(2027, 1, 2), date(2026, 12, 31)] {
        solve_daily(day, date(2027, 1, 3), &mut progress);
    }
    let streaks = [1, 2, 3, 4, 5].map(|day| daily::streak(date(2027, 1, day), &progress));
    assert_eq!((streaks, daily::longest_streak(&progress)), ([3, 3, 1, 1, 0], 3));
    assert_eq!(
        daily::line_to_copy(date(2027, 1, 1), Some(900), &progress).unwrap(),
        "Sand Bingo 2027-01-01 ★★☆ 1140 grains, par 900, 3 days in a row"
    );
    assert_eq!(daily::line_to_copy(date(2027, 1, 4), None, &progress), None);
}

#[test]
fn stored_results_earn_their_achievements_once_and_reach_the_end_of_the_story() {
    let mut app = AppContext::headless().unwrap();
    achievements::review(&mut app);
    assert!(app.user_data.progress.achievements.is_empty() && app.notices.is_empty());
    assert!(SCENES.iter().all(|scene| !scene.is_reached(&app.user_data.progress)));

    let progress = &mut app.user_data.progress;
    let stages = campaign::STAGES.iter().map(|(id, _)| *id);
    for id in stages.chain(puzzles::ids()).chain(chapters::ids()).chain(["seven-days", "own-1"]) {
        progress.record(id, Best { score: 1000, cost: 9 }, false);
    }
    (1..=7).for_each(|day| solve_daily(date(2027, 1, day), date(2027, 1, day), progress));
    progress.discoveries.extend((0..80).map(|number| number.to_string()));
    progress.has_saved_material = true;
    (0..2).for_each(|_| achievements::review(&mut app));
    let progress = &app.user_data.progress;
    let standings = achievements::standings(progress);
    assert!(standings.iter().all(|standing| standing.achievement.is_earned(progress)), "{standings:?}");
    assert_eq!((progress.achievements.len(), app.notices.len()), (standings.len(), 1));
    assert!(SCENES.iter().all(|scene| scene.is_reached(progress)));
}

#[test]
fn there_are_twenty_achievements_or_more_and_each_has_its_words() {
    let all: Vec<_> = Achievement::GROUPS.iter().flat_map(|(_, members)| *members).collect();
    Language::Korean.choose();
    assert!(all.len() >= 20 && all.iter().all(|each| !each.title().is_empty() && !each.about().is_empty()));
}

#[test]
fn a_feat_counts_against_the_games_own_bots_and_not_on_a_board_made_for_it() {
    let feats = |stage| {
        let game = won(stage, 9).with(|state| {
            state.feats.longest_line = 8;
            state.feats.lowest_score = -100;
        });
        achievements::feats_of(&game).collect::<Vec<_>>()
    };
    assert_eq!(feats(Stage::against(Bot::EASY)), [Achievement::LongLine, Achievement::Comeback]);
    assert_eq!(feats(Stage { id: String::new(), ..Stage::against(Bot::EASY) }), []);
    assert_eq!(feats(Stage::versus()), []);
}

#[test]
fn a_hint_gives_words_for_free_and_then_one_place_and_then_all() {
    let mut game_match = Match::new(puzzles::named("keystone").unwrap().unwrap(), 1).unwrap();
    let mut hints = Hints::default();
    let mut steps = Vec::new();
    while hints.has_more(game_match.game()) {
        if hints.step(game_match.game()) {
            game_match.tick(&Command::AcceptHelp).unwrap();
        }
        let game = game_match.game();
        steps.push((hints.text(game).is_some(), hints.places(game).len(), game.assisted));
    }
    assert_eq!(steps, [(true, 0, false), (true, 0, false), (false, 1, true), (false, 3, true)]);
    game_match.tick(&Command::Undo).unwrap();
    assert!(hints.text(game_match.game()).is_some() && hints.places(game_match.game()).is_empty());
}

#[test]
fn a_given_puzzle_is_kept_once_and_its_results_follow_the_board_and_not_the_name() {
    let mut app = AppContext::headless().unwrap();
    let (stage, _) = Stage::read(&case_path("formats/stage-v3.toml")).unwrap();
    let id = own_puzzles::receive(stage.clone(), &mut app).id;
    assert_eq!(own_puzzles::receive(Stage { name: "Renamed".into(), ..stage.clone() }, &mut app).id, id);
    let other = stage.to_toml().replace("grains = 400", "grains = 500");
    for (name, text) in [("other", &*other), ("duel", "bot = 'easy'"), ("broken", "goal = 7")] {
        app.storage.write(&format!("stages/{name}.toml"), text.as_bytes()).unwrap();
    }
    let mut listed: Vec<_> = own_puzzles::list(&mut app)
        .into_iter()
        .map(|own| {
            (own.is_given, own.puzzle.ok().map(|puzzle| (puzzle.id() == id, puzzle.maker().to_owned())))
        })
        .collect();
    listed.sort();
    let maker = stage.notes.maker;
    assert_eq!(listed, [(false, None), (false, Some((false, maker.clone()))), (true, Some((true, maker)))]);
}
