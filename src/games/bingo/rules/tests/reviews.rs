//! The review of a game.

use super::*;

#[test]
fn a_review_finds_the_missed_line_and_the_game_can_go_on_from_it() {
    // The player pours far from a well that would have made a line of nine.
    let sand = &mut cpu_sand();
    let mut game = begin(Stage { bot: Bot::MEDIUM, ..one_cell_short() }, 1, sand);
    run_until(&mut game, sand, pour_at(15, 279), |game| game.round == 2);
    run_until(&mut game, sand, pour_at(170, 279), |game| game.round == 3);
    let replay = Replay::of(&game);
    let review = review::review(&replay, &|| true).unwrap();
    let scores: Vec<_> = review.rounds.iter().map(|round| (round.score_before, round.score_after)).collect();
    assert_eq!(scores, [(0, 0), (0, 300)]);
    let mut won = replay.clone();
    won.summary.outcome = Some(Outcome::Victory);
    assert_eq!(review::review(&won, &|| true).unwrap().decisive, 1);

    let round = &review.rounds[0];
    let branch = replay.branch_at(review.rounds[0].turn);
    let mut again = branch.start(sand).unwrap();
    Playback(&branch.moves).play(&mut again, sand, &mut |_| false).unwrap();
    assert!(again.assisted && sand.read_field().unwrap() == *round.field);
    let mut better = plan::PlanPlayer::new(round.better.as_ref().unwrap().spots.clone());
    better.play(&mut again, sand, &mut |game| bot_waits(game)).unwrap();
    assert!(again.net_score() >= 300);
}

#[test]
fn a_won_game_shows_its_winning_line_faults_no_winning_pour_and_offers_only_legal_ones() {
    let mut offers = 0;
    for seed in 0..4 {
        let mut game_match = Match::new(campaign::named("first-light").unwrap(), seed).unwrap();
        game_match.fast_forward(&mut RandomPlayer { seed }, |_| false).unwrap();
        let game = game_match.game();
        assert_eq!(game.phase, Phase::Over { outcome: Outcome::Victory, board_full: false });
        let review = review::review(&Replay::of(game), &|| true).unwrap();
        let last = review.rounds.last().unwrap();
        assert!(last.better.is_none() && (last.number, last.score_after) == (game.round, game.net_score()));

        let decisive = &review.rounds[review.decisive];
        assert!(decisive.better.is_none() && decisive.score_after > decisive.score_before, "seed {seed}");

        let win = review.win.unwrap();
        let on_its_board = score::lines(&counted(&win.field));
        assert!(!win.lines.is_empty(), "seed {seed}");
        assert!(win.lines.iter().all(|line| line.owner == Side::Oasis && on_its_board.contains(line)));
        for better in review.rounds.iter().filter_map(|round| round.better.as_ref()) {
            assert_eq!(better.spots.iter().map(|spot| spot.grains).sum::<u32>(), GRAINS_PER_TURN);
            assert!(better.spots.iter().all(|spot| spot.is_valid()));
            offers += 1;
        }
    }
    assert!(offers > 0, "{offers}");
}
