//! Stage files, the campaign and the daily board.

use jiff::civil::date;

use super::*;
use crate::base::store::document::as_people_save;
use crate::sand::tests::case_path;

fn read(bytes: &[u8]) -> Result<Stage, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(case_path("formats/stage-v1.png"), folder.path().join("stage-v1.png")).unwrap();
    std::fs::copy(case_path("sand/noise.png"), folder.path().join("small.png")).unwrap();
    std::fs::write(folder.path().join("mine.toml"), bytes).unwrap();
    Stage::read(&folder.path().join("mine.toml")).map(|(stage, _)| stage).map_err(|error| error.to_string())
}

#[test]
fn the_version_1_sample_reads_the_same_however_it_is_saved() {
    for bytes in as_people_save(&std::fs::read_to_string(case_path("formats/stage-v1.toml")).unwrap()) {
        let Stage { name, bot, board, .. } = read(&bytes).unwrap();
        assert_eq!(name, "Côte 모래 언덕");
        assert_eq!((bot.aim, bot.blocks, bot.block_height, bot.target), (Aim::Oracle, 3, 16, 450));
        assert!(board.count(Pixel::Wall) > 0 && board.is_settled());
    }
    assert_eq!(read(b"Bot = 'HARD'").map(|stage| (stage.name, stage.bot)), Ok(("mine".into(), Bot::HARD)));
}

#[test]
fn a_wrong_stage_is_refused_with_its_file_line_and_key() {
    for (line, cause) in [
        ("blocks = 9", "key `blocks`: it must be a whole number from 1 to 8"),
        ("blocks = 2.5", "key `blocks`"),
        ("height = nan", "key `height`"),
        ("height = 0,8", "key `height`"),
        ("target = -1", "key `target`"),
        ("hieght = 1", "key `hieght`: there is no such key; did you mean `height`?"),
        ("BOT = 'hard'", "key `BOT`: it is given twice"),
        ("board = 'gone.png'", "key `board`"),
        ("board = 'small.png'", "key `board`"),
        ("version = 2", "key `version`: the file is of version 2"),
    ] {
        let message = read(format!("bot = 'easy'\r\n\r\n{line}").as_bytes()).unwrap_err();
        assert!(message.contains(&format!("mine.toml, line 3, {cause}")), "{message}");
    }
    assert!(read(b"blocks = 2\nheight = 1").unwrap_err().contains("`target`: it is missing"));
}

#[test]
fn the_campaign_has_the_standard_bots_and_starts_no_board_with_a_line() {
    let stages: Vec<_> = (0..campaign::STAGES.len()).map(|index| campaign::stage(index).unwrap()).collect();
    for bot in [Bot::EASY, Bot::MEDIUM, Bot::HARD] {
        assert!(stages.iter().any(|stage| stage.bot == bot && stage.board == Stage::against(bot).board));
    }
    for stage in stages {
        assert_eq!(crate::ui::i18n::tr!(format!("stage-{}", stage.id)), stage.name);
        assert_eq!(score::lines(&begin(stage, 0, &mut reference_engine()).board), []);
    }
}

#[test]
fn each_date_has_a_board_and_a_seed_of_its_own() {
    let dates = [date(2026, 12, 31), date(2027, 1, 1), date(2027, 12, 31), date(2026, 12, 31)];
    let [first, next, a_year_on, again] = dates.map(|date| campaign::daily(date).unwrap());
    assert_eq!(first, again);
    for other in [next, a_year_on] {
        assert!(other.0.board != first.0.board && other.1 != first.1);
    }
}
