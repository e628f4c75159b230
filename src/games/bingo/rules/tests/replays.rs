//! Recording, and playing again.

use super::*;
use crate::sand::tests::case_path;

fn play_again(replay: &Replay, sand: &mut dyn Engine) -> crate::base::error::Result<(i64, Field)> {
    let mut game = replay.start(sand)?;
    replay.finish(&mut game, sand, &mut |_| {})?;
    Ok((game.net_score(), sand.read_field()?))
}

fn through_a_file(replay: &Replay) -> (Replay, usize) {
    let bytes = replay.to_bytes();
    (Replay::parse(bytes.clone()).unwrap(), bytes.len())
}

#[test]
fn a_shaky_hand_with_breaks_plays_again_alike_on_every_engine_whatever_becomes_of_the_bot() {
    let sand = &mut reference_engine();
    let mut game = begin(campaign::stage(2).unwrap(), 9, sand);
    let mut rng = crate::base::random::Rng::new(5);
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
    let newer = br#"{"format": "sand-bingo-replay", "version": 4}"#;
    assert!(Replay::parse(newer.to_vec()).unwrap_err().contains("version 4"));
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
fn a_replay_of_version_1_is_written_again_as_version_3_with_the_same_game() {
    let replay = Replay::read(&case_path("formats/replay-v1.replay")).unwrap();
    let stored: serde_json::Value =
        serde_json::from_reader(flate2::read::GzDecoder::new(&replay.to_bytes()[..])).unwrap();
    assert!(stored["version"] == 3 && through_a_file(&replay).0 == replay);
}

#[test]
fn the_version_3_sample_is_a_game_of_versus_that_mud_began() {
    let replay = Replay::read(&case_path("formats/replay-v3.replay")).unwrap();
    assert_eq!(through_a_file(&replay).0, replay);
    let (_, field) = play_again(&replay, &mut cpu_sand()).unwrap();
    assert_eq!((replay.stage.versus.first, replay.stage.versus.target), (Side::Mud, Some(200)));
    assert_eq!(Side::BOTH.map(|side| field.count(side.pixel())), [400, 200]);
}
