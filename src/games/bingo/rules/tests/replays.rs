//! Recording, and playing again.

use super::*;
use crate::sand::tests::case_path;

fn play_again(replay: &Replay, sand: &mut dyn Engine) -> crate::base::error::Result<(i64, Field)> {
    let mut game = replay.start(sand)?;
    replay.finish(&mut game, sand, &mut |_| {})?;
    Ok((game.net_score(), sand.read_field()?))
}

fn through_a_file(replay: &Replay) -> (Replay, u64) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.replay");
    replay.write(&path).unwrap();
    (Replay::read(&path).unwrap(), path.metadata().unwrap().len())
}

#[test]
fn a_shaky_hand_with_breaks_plays_again_alike_on_every_engine_whatever_becomes_of_the_bot() {
    let sand = &mut reference_engine();
    let (mut game, mut rng) = (begin(campaign::stage(2).unwrap(), 9, sand), crate::base::random::Rng::new(5));
    for tick in 0.. {
        let input =
            Input { x: 60 + tick % 170 + rng.roll(3), y: 230 + rng.roll(2), pouring: tick % 500 < 90 };
        run_until(&mut game, sand, input, |_| true);
        if game.round == 3 {
            break;
        }
    }
    let expected = (game.net_score(), sand.read_field().unwrap());
    let (mut replay, bytes) = through_a_file(&Replay::of(&game));
    assert!(replay == Replay::of(&game) && bytes < 2500, "{bytes} bytes");
    replay.stage.bot.blocks = 5;
    on_every_engine(|sand| assert_eq!(play_again(&replay, sand).unwrap(), expected));
}

#[test]
fn the_version_1_sample_leads_to_its_board_and_a_false_result_is_noticed() {
    let mut replay = Replay::read(&case_path("formats/replay-v1.replay")).unwrap();
    on_the_gpu(|sand, _| {
        let (score, field) = play_again(&replay, sand).unwrap();
        assert_eq!((score, field.digest()), (300, 0xc943_3841_758e_8880));
        replay.summary.oasis += 50;
        assert!(play_again(&replay, sand).unwrap_err().to_string().contains("damaged"));
    });
}

#[test]
fn a_cut_a_newer_and_a_swollen_file_are_refused_by_name() {
    let whole = std::fs::read(case_path("formats/replay-v1.replay")).unwrap();
    assert!((0..whole.len()).all(|length| Replay::parse(whole[..length].to_vec()).is_err()));
    let newer = br#"{"format": "sand-bingo-replay", "version": 3}"#;
    assert!(Replay::parse(newer.to_vec()).unwrap_err().contains("version 3"));
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, &vec![b' '; 9 << 20]).unwrap();
    assert!(Replay::parse(packer.finish().unwrap()).unwrap_err().contains("8 MiB"));
}

#[test]
fn the_version_2_sample_solves_its_puzzle_and_survives_being_written_again() {
    let replay = Replay::read(&case_path("formats/replay-v2.replay")).unwrap();
    assert_eq!(through_a_file(&replay).0, replay);
    let sand = &mut cpu_sand();
    let mut game = replay.start(sand).unwrap();
    replay.finish(&mut game, sand, &mut |_| {}).unwrap();
    assert_eq!((game.puzzle_stars(), game.lines_made), (Some(3), [2, 1]));
}

#[test]
fn a_review_finds_the_missed_line_and_the_game_can_go_on_from_it() {
    // The player pours far from a well that would have made a line of nine.
    let sand = &mut cpu_sand();
    let mut game = begin(Stage { bot: Bot::MEDIUM, ..one_cell_short() }, 1, sand);
    run_until(&mut game, sand, pour_at(15, 279), |game| game.round == 2);
    run_until(&mut game, sand, pour_at(170, 279), |game| game.round == 3);
    let replay = Replay::of(&game);
    let review = review::review(&replay, &|| true).unwrap();
    let scores: Vec<_> =
        review.rounds.iter().map(|round| (round.game.net_score(), round.score_after)).collect();
    assert_eq!(scores, [(0, 0), (0, 300)]);
    let mut won = replay.clone();
    won.summary.outcome = Some(Outcome::Victory);
    assert_eq!(review::review(&won, &|| true).unwrap().decisive, 1);

    let (round, branch) = (&review.rounds[0], replay.branch_at(review.rounds[0].game.turns));
    let mut again = branch.start(sand).unwrap();
    Playback(&branch.moves).play(&mut again, sand, &mut |_| false).unwrap();
    assert!(again.assisted && sand.read_field().unwrap() == *round.field());
    let mut better = plan::PlanPlayer::new(round.better.as_ref().unwrap().spots.clone());
    better.play(&mut again, sand, &mut |game| bot_waits(game)).unwrap();
    assert!(again.net_score() >= 300);
}
