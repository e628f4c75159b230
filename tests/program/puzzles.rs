//! Puzzles on the command line.

use super::*;

fn run(arguments: &[&str]) -> serde_json::Value {
    succeed(program(arguments)).0
}

#[test]
fn a_listed_puzzle_is_solved_by_search_and_its_recording_replays() {
    let list = run(&["puzzles"]);
    let puzzles = list["puzzles"].as_array().unwrap();
    assert!(puzzles.len() >= 24 && list["daily"].as_str().unwrap().starts_with("daily-puzzle-20"));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("solved.replay").to_str().unwrap().to_owned();
    for id in [puzzles[0]["id"].as_str().unwrap(), "Daily Puzzle 2027-02-01"] {
        let played =
            run(&["match", "--player", "solver", "--stage", id, "--engine", "cpu", "--record", &file]);
        assert_eq!([&played["wins"], &played["stars"]], [1, 3], "{id}");
        assert_eq!([&played["engine"], &played["kernel"]], ["cpu"; 2]);
        let again = run(&["replay", &file, "--headless"]);
        assert!(again["result"] == "won" && again["digest"] == played["digest"], "{id}");
    }
}

#[test]
fn the_ghost_player_beats_a_stage_that_random_play_loses() {
    let wins = |player| {
        run(&["match", "--player", player, "--stage", "7", "--games", "2", "--engine", "cpu"])["wins"].clone()
    };
    assert_eq!([wins("ghost"), wins("random")], [2, 0]);
}

#[test]
fn a_wrong_puzzle_file_gets_its_line_and_key() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.toml");
    std::fs::write(&file, "goal = 'no-mud'\ngrains = 9000").unwrap();
    fail(
        program(&["match", "--player", "solver", "--stage", file.to_str().unwrap()]),
        &["line 2", "`grains`", "2400"],
    );
}

#[test]
fn a_build_puzzle_takes_a_drawing_from_a_file_and_gives_pictures_of_its_run() {
    let list = run(&["puzzles"]);
    let mut builds = list["puzzles"].as_array().unwrap().iter().filter(|puzzle| puzzle["kind"] == "build");
    let id = builds.next().unwrap()["id"].as_str().unwrap();
    assert!(builds.count() >= 23 && list["puzzles"][0]["kind"] == "pour");
    let folder = tempfile::tempdir().unwrap();
    let [drawing, pictures] =
        ["try.toml", "run.png"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let play = |player| vec!["match", "--stage", id, "--player", player];
    assert_eq!(["solution", "idle"].map(|player| run(&play(player))["wins"].clone()), [1, 0]);

    let from_file = [play("solution"), vec!["--drawing", &drawing, "--pictures", &pictures]].concat();
    std::fs::write(&drawing, "strokes = ['wall 140 140']").unwrap();
    let tried = run(&from_file);
    assert!(tried["pixels"] == 9 && tried["ending"] == "too-little" && tried["stars"] == 0, "{tried}");
    assert!(std::fs::read(&pictures).unwrap().starts_with(b"\x89PNG"));
    std::fs::write(&drawing, "strokes = ['wall 0 60 149 60']").unwrap();
    fail(program(&from_file), &["line 1", "450 pixels of wall"]);
    fail(program(&play("ghost")), &["solution, shaky, idle or random"]);
    fail(program(&["match", "--bot", "easy", "--player", "idle"]), &["for puzzles"]);
}

#[test]
fn a_pouring_puzzle_takes_a_list_of_pours_and_stops_where_they_do() {
    let play = |player, more: &[&str]| {
        run(&[&["match", "--stage", "first-pour", "--player", player], more].concat())
    };
    assert_eq!([&play("solution", &[])["stars"], &play("shaky", &["--games", "4"])["wins"]], [3, 4]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("try.png");
    let file = path.to_str().unwrap();
    let width = || {
        png::Decoder::new(std::io::Cursor::new(std::fs::read(file).unwrap()))
            .read_info()
            .unwrap()
            .info()
            .width
    };

    let short = play("solution", &["--pours", "150:30,150:60", "--pictures", file]);
    assert!(short["grains"] == 90 && short["finished"] == false && short["losses"] == 1, "{short}");
    assert_eq!(width(), 3 * 604 - 4);
    assert_eq!(play("idle", &["--ghost", "10,289", "--pictures", file])["grains"], 0);
    assert_eq!(width(), 2 * 604 - 4);
    fail(
        program(&["match", "--stage", "first-pour", "--player", "idle", "--pours", "150:30"]),
        &["solution or shaky"],
    );
}
