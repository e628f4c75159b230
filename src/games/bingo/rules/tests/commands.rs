//! A match as a list of commands.

use super::*;
use crate::base::random::Rng;

/// Any command at any tick, allowed or not.
fn random_command(game: &Game, rng: &mut Rng) -> Command {
    let block = Area::new(rng.roll(SIDE + 30), 240, rng.roll(30), 20);
    match rng.roll(2000) {
        0 => Command::Undo,
        1 => Command::AcceptHelp,
        2..100 => Command::Drop(MudDrop { blocks: vec![block], rain: rng.roll(2) * 5000 }),
        100..300 => Command::Wait,
        _ => Command::Pour { x: game.round * 70 % 330 + rng.roll(9), y: rng.roll(400) },
    }
}

#[test]
fn commands_sent_as_text_lead_to_the_same_match_and_to_a_replay_that_opens() {
    let puzzle = puzzles::named("longhorn").unwrap().unwrap();
    for (seed, stage) in (0..).zip([one_cell_short(), Stage::versus(), Stage::seven_days(), puzzle]) {
        let [mut here, mut there] = [(); 2].map(|()| Match::new(stage.clone(), seed).unwrap());
        let mut rng = Rng::new(seed);
        let mut most_moves = 0;
        for _ in 0..6000 {
            let command = random_command(here.game(), &mut rng);
            let received = serde_json::from_str(&serde_json::to_string(&command).unwrap()).unwrap();
            assert_eq!(here.tick(&command).unwrap(), there.tick(&received).unwrap());
            most_moves = most_moves.max(here.game().moves.len());
        }
        assert!(most_moves > 2 && here.field().unwrap() == there.field().unwrap(), "{most_moves} moves");

        here.fast_forward(&mut RandomPlayer { seed }, |game| game.phase == Phase::Aiming).unwrap();
        let replay = Replay::parse(Replay::of(here.game()).to_bytes()).unwrap();
        assert!(Match::at_end_of(&replay).unwrap().field().unwrap() == here.field().unwrap());
    }
}

#[test]
fn a_drop_counts_only_in_the_bots_turn_once_and_on_the_board() {
    let sand = &mut cpu_sand();
    let drop = |left| Command::Drop(MudDrop { blocks: vec![Area::new(left, 240, 20, 20)], rain: 0 });
    let mut game = begin(Stage::against(Bot::EASY), 1, sand);
    game.tick(&drop(0), sand);
    assert_eq!((game.phase, game.moves.len()), (Phase::Aiming, 0));
    run_until(&mut game, sand, pour_at(150, 240), bot_waits);
    // An oracle may take its time, and the game waits for it.
    while game.tick(&drop(290), sand) == Tick::Ran {}
    assert_eq!((game.phase, game.planned()), (Phase::BotWaiting { ticks_left: 0 }, None));
    for left in [40, 80] {
        assert_eq!(game.tick(&drop(left), sand), Tick::Ran);
    }
    assert_eq!([40, 80].map(|x| sand.read_field().unwrap().get(x, 245)), [Pixel::Mud, Pixel::Empty]);
}

#[test]
fn undo_makes_a_duel_assisted_and_gives_a_puzzle_a_clean_try() {
    for (stage, is_assisted) in
        [(one_cell_short(), true), (puzzles::named("two-cups").unwrap().unwrap(), false)]
    {
        let mut game_match = Match::new(stage, 1).unwrap();
        game_match.tick(&Command::Undo).unwrap();
        assert!(!game_match.game().assisted);
        for command in [Command::AcceptHelp, Command::Pour { x: 50, y: 250 }, Command::Undo] {
            game_match.tick(&command).unwrap();
        }
        assert!(game_match.field().unwrap() == *game_match.game().stage.board);
        assert_eq!((game_match.game().assisted, game_match.game().moves.len()), (is_assisted, 0));
    }
}
