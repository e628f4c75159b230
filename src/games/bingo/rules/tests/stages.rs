//! Stage files, the campaign and the daily board.

use jiff::civil::date;

use super::*;
use crate::base::store::document::as_people_save;
use crate::base::store::mutation::mutants;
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
fn the_version_2_sample_reads_the_same_however_it_is_saved_and_after_being_written_again() {
    let text = std::fs::read_to_string(case_path("formats/stage-v2.toml")).unwrap();
    let stage = read(text.as_bytes()).unwrap();
    let marks = vec![(Cell { column: 2, row: 0 }, Side::Oasis), (Cell { column: 6, row: 0 }, Side::Mud)];
    let solution = vec![Spot { x: 50, y: 279, grains: 240 }];
    let puzzle = Puzzle {
        goal: Goal::Cells(marks),
        pours: 2,
        grains: 600,
        has_bot: true,
        stars: [900, 700],
        solution,
    };
    assert_eq!(
        (&*stage.name, stage.puzzle.as_deref(), stage.bot.grains()),
        ("Côte \"모래\"", Some(&puzzle), 360)
    );
    assert_eq!([Pixel::Oasis, Pixel::Mud].map(|pixel| stage.board.count(pixel)), [100, 5]);
    assert_eq!([(39, 0), (39, 1), (220, 120)].map(|(x, y)| stage.board.get(x, y)), [Pixel::Wall; 3]);
    for bytes in as_people_save(&text) {
        assert_eq!(read(&bytes).unwrap(), stage);
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("again.toml");
    let others = [
        puzzles::named("layer-cake").unwrap(),
        puzzles::named("saguaro").unwrap(),
        campaign::named("oracle"),
    ];
    for original in others.map(Result::unwrap).into_iter().chain([stage]) {
        original.write(&path).unwrap();
        let (again, _) = Stage::read(&path).unwrap();
        assert_eq!(Stage { id: original.id.clone(), ..again }, original);
    }
}

#[test]
fn the_version_3_sample_keeps_its_maker_and_caption_in_a_file_and_in_a_replay() {
    let stage = read(&std::fs::read(case_path("formats/stage-v3.toml")).unwrap()).unwrap();
    assert_eq!([&stage.notes.maker, &stage.notes.caption], ["Zoë 김", "Fill the \"cup\". { $x }"]);
    assert_eq!(read(stage.to_toml().as_bytes()).unwrap(), stage);
    let replay = Replay::of(Match::new(stage.clone(), 1).unwrap().game());
    assert_eq!(Replay::parse(replay.to_bytes()).unwrap().stage, stage);
}

#[test]
fn a_polygon_covers_its_area_whichever_way_round_and_stays_on_the_board() {
    let board =
        |shape: &str| read(format!("bot = 'easy'\ndraw = ['wall {shape}']").as_bytes()).unwrap().board;
    assert_eq!(board("polygon 280 290 300 290 300 300 280 300"), board("rect 280 290 20 10"));
    let notched = board("polygon 0 0 40 0 40 20 20 0 0 20");
    assert_eq!(notched, board("polygon 0 20 20 0 40 20 40 0 0 0"));
    assert_eq!([2, 20, 37].map(|x| notched.get(x, 10)), [Pixel::Wall, Pixel::Empty, Pixel::Wall]);
    assert_eq!(notched.count(Pixel::Wall), 400);
}

#[test]
fn a_damaged_puzzle_file_is_refused_with_its_line_or_can_be_played() {
    let mut played = 0;
    for bytes in mutants(&std::fs::read(case_path("formats/stage-v2.toml")).unwrap(), 300) {
        match read(&bytes) {
            Err(message) => {
                assert!(message.contains("mine.toml, line ") && message.lines().count() == 1, "{message}")
            }
            Ok(stage) if stage.puzzle.is_some() => {
                let sand = &mut cpu_sand();
                let mut game = Game::new(stage, 0, sand).unwrap();
                RandomPlayer { seed: 0 }.play(&mut game, sand, &mut |_| false).unwrap();
                played += u32::from(game.outcome().is_some());
            }
            Ok(_) => {}
        }
    }
    assert!(played > 10, "{played}");
}

#[test]
fn released_stages_keep_their_numbers_and_the_map_has_each_stage_once() {
    let ids: Vec<_> = campaign::STAGES.iter().map(|(id, _)| *id).collect();
    let released = "first-light old-dunes dry-well easy terraces pillars caravan mudflat three-sisters medium \
        sandstorm oracle four-winds hard";
    assert_eq!(ids[..14].join(" "), released);
    let [mut all, mut on_the_map] = [ids, [campaign::PRACTICE, campaign::TRAIL, campaign::TRIALS].concat()];
    all.sort_unstable();
    on_the_map.sort_unstable();
    assert_eq!(all, on_the_map);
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
        ("version = 4", "key `version`: the file is of version 4"),
        (&format!("maker = '{}'", "x".repeat(41)), "key `maker`: it must be one line of text"),
        ("goal = 'win'", "key `goal`: it must be one of"),
        ("goal = 'cascade'", "key `goal`: this goal needs `depth`"),
        ("grains = 300", "key `grains`: it is for puzzles"),
        ("depth = 3\ngoal = 'no-mud'", "key `depth`: it needs goal = \"cascade\""),
        ("cells = [[1, 1], [15, 0]]", "key `cells`: entry 2 must be [column, row]"),
        ("stars = [100, 200]", "key `stars`"),
        (
            "stars = [99999, 200]\ngoal = 'no-mud'",
            "key `stars`: each must be from 1 to the puzzle's 800 grains",
        ),
        ("stars = [100, 0]\ngoal = 'no-mud'", "key `stars`: each must be from 1"),
        ("goal = 'cells'", "key `goal`: this goal needs `cells`"),
        ("cells = [[1, 1], [1, 1]]\ngoal = 'cells'", "key `cells`: entry 2 repeats an earlier one"),
        ("draw = ['wall polygon 0 0 9 9']", "key `draw`: entry 1 must give its polygon 3 to 16 corners"),
        ("draw = ['wall polygon 0 0 9 9 9 0 5']", "key `draw`: entry 1 must give its polygon"),
        (
            "solution = [[5, 279, 10]]",
            "key `solution`: entry 1 must be [x, y, grains], with x from 10 to 289",
        ),
        ("goal = 'no-mud'", "key `goal`: the board meets it before any sand is poured"),
        (
            "goal = 'cells'\ncells = [[1, 0]]\ndraw = ['oasis rect 0 0 300 20']",
            "key `goal`: the board meets it",
        ),
        ("draw = ['wall rect 1 2 3']", "key `draw`: entry 1 must go on as"),
        ("draw = ['lava rect 1 2 3 4']", "key `draw`: entry 1 must begin with"),
        ("rows = ['#', '99999999999#']", "key `rows`: entry 2 is over 300 pixels"),
        ("rows = ['3x']", "key `rows`: entry 1 may hold only"),
        (&format!("draw = [{}]", "'wall rect 0 0 1 1',".repeat(401)), "key `draw`: it must be a list"),
    ] {
        let message = read(format!("bot = 'easy'\r\n\r\n{line}").as_bytes()).unwrap_err();
        assert!(message.contains(&format!("mine.toml, line 3, {cause}")), "{message}");
    }
    let message = read(b"bot = 'easy'\nrows = [\n'#',\n\n'x',\n]").unwrap_err();
    assert!(message.contains("line 5, key `rows`: entry 2"), "{message}");
    assert!(read(b"blocks = 2\nheight = 1").unwrap_err().contains("`target`: it is missing"));
}

#[test]
fn a_goal_that_the_starting_lines_would_meet_is_refused_but_kept_as_a_draft() {
    // The lowest five cells are a line. Once it is cleared, what lies above falls into another.
    let layers =
        "'wall rect 0 0 101 45', 'empty rect 0 10 100 35', 'mud rect 40 20 20 15', 'oasis rect 0 10 100 35'";
    for (goal, draw, is_met) in [
        ("'points'\ntarget = 100", "'oasis rect 0 0 300 20'", true),
        ("'points'\ntarget = 650", "'oasis rect 0 0 300 20'", false),
        ("'points'\ntarget = 200", layers, true),
        ("'cascade'\ndepth = 2", layers, true),
        ("'cascade'\ndepth = 3", layers, false),
        ("'no-mud'", "'mud rect 0 0 300 20'", true),
        ("'cells'\ncells = [[0, 0]]", "'mud rect 0 0 300 20', 'oasis rect 0 20 40 30'", true),
    ] {
        let text = format!("goal = {goal}\ndraw = [{draw}]");
        let refusal = read(text.as_bytes()).err();
        assert_eq!(
            refusal.is_some_and(|message| message.contains("key `goal`: the board meets it")),
            is_met,
            "{text}"
        );
        assert!(Stage::draft_from_text("draft", text).is_ok());
    }
}

#[test]
fn the_campaign_has_the_standard_bots_and_starts_no_board_with_a_line() {
    let stages: Vec<_> = (0..campaign::STAGES.len()).map(|index| campaign::stage(index).unwrap()).collect();
    for bot in [Bot::EASY, Bot::MEDIUM, Bot::HARD] {
        let has_it = |stage: &Stage| Bot { target: bot.target, ..stage.bot } == bot;
        assert!(stages.iter().any(|stage| has_it(stage) && stage.board == Stage::against(bot).board));
    }
    for stage in stages {
        assert_eq!(crate::ui::i18n::tr!(format!("stage-{}", stage.id)), stage.name);
        assert_eq!(score::lines(&counted(&stage.board)), []);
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

#[test]
fn a_hint_asks_for_no_more_sand_than_each_pour_has() {
    let stages: Vec<_> = puzzles::ids().map(|id| puzzles::named(id).unwrap().unwrap()).collect();
    for puzzle in stages.iter().map(|stage| stage.puzzle.as_deref().unwrap()) {
        assert!(puzzle.hint().iter().map(|spot| spot.grains).sum::<u32>() <= puzzle.all_grains());
    }
    let solution = [213, 420, 95].map(|grains| Spot { x: 50, y: 279, grains }).to_vec();
    let puzzle = Puzzle { goal: Goal::NoMud, pours: 2, grains: 600, has_bot: true, stars: [0; 2], solution };
    assert_eq!(puzzle.hint().iter().map(|spot| spot.grains).collect::<Vec<_>>(), [220, 380, 100]);
}
