use egui::{Event, Key, Modifiers, Pos2, RawInput, Rect, vec2};

use super::*;
use crate::games::chess::opponent::{EngineCommand, Level};
use crate::games::chess::rules::Game;
use crate::games::chess::setup::{Setup, SetupResult};

/// Each step is keys by name, text to type after a `=`, or text to paste after a `+`. Returns the game that
/// the last step starts, if it does.
fn start_game(steps: &[&str]) -> Option<(GameOptions, Game)> {
    let (mut setup, context) = (Setup::new(GameOptions::standard(), false), crate::ui::theme::new_context());
    let window = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
    let tap = |name: &str| {
        let (key, modifiers) = (Key::from_name(name).unwrap(), Modifiers::NONE);
        [true, false]
            .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
            .to_vec()
    };
    let frames = steps.iter().flat_map(|step| match step.strip_prefix('=') {
        Some(text) => vec![vec![Event::Text(text.to_owned())]],
        None if step.starts_with('+') => vec![vec![Event::Paste(step[1..].to_owned())]],
        None => step.split(' ').map(tap).collect(),
    });
    let mut result = None;
    // A text field needs a frame or two to take the focus.
    for events in frames.flat_map(|events| [events, Vec::new(), Vec::new()]) {
        let input = RawInput { screen_rect: Some(window), events, ..Default::default() };
        context.run_ui(input, |ui| result = result.take().or(setup.show(ui, window))).textures_delta.clear();
    }
    matches!(result?, SetupResult::Start).then(|| setup.game())
}

fn run_setup(steps: &[&str]) -> Option<GameOptions> {
    start_game(steps).map(|(options, _)| options)
}

#[test]
fn a_pasted_game_is_continued_from_any_move_of_any_of_its_games() {
    let pasted = format!("+1. d4 d5 2. c4 *\n1. e5 *\n{}", super::import::ANNOTATED);
    let turns = |keys| start_game(&[&pasted, keys]).map(|(_, game)| game.turns().len());
    assert_eq!(turns("Enter"), Some(3));
    assert_eq!(turns("Down Down Left Left Home Enter"), Some(1));
    assert_eq!(turns("Down Right Home Enter"), None);
    assert_eq!(turns("Down Left Home Enter"), Some(12));
    assert_eq!(start_game(&[&pasted, "+nonsense", "Enter"]).unwrap().1.turns().len(), 3);
}

#[test]
fn the_keyboard_alone_sets_the_side_the_level_and_the_removals() {
    let expected =
        GameOptions { player: Color::Black, level: Level::ALL[0], removals: 4, ..GameOptions::standard() };
    assert_eq!(run_setup(&["Down Right Down Left Down Down Right Home Enter"]), Some(expected));
}

#[test]
fn a_position_is_typed_or_opened_and_a_bad_one_changes_nothing() {
    let (folder, ending) = (tempfile::tempdir().unwrap(), "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
    std::fs::write(folder.path().join("끝.FEN"), ending).unwrap();
    let [typed, path] = [format!("={ending}"), format!("={}", folder.path().join("끝.FEN").display())];
    let start = |steps: &[&str]| run_setup(steps).map(|options| options.start.to_string());
    let [to_type, to_open] = ["End Up Up Up Up Enter", "End Up Up Enter"];
    assert_eq!(start(&[to_type, &typed, "Enter Home Enter"]).as_deref(), Some(ending));
    assert_eq!(start(&[to_open, &path, "Enter Home Enter"]).as_deref(), Some(ending));
    for keys in [to_type, to_open] {
        assert_eq!(start(&[keys, "=nonsense", "Enter Home Enter"]), None);
        assert_eq!(start(&[keys, "=nonsense", "Enter Escape Home Enter"]).as_deref(), Some(START_FEN));
    }
}

#[test]
fn an_engine_is_chosen_among_files_of_any_kind() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("engine-2.1");
    std::fs::write(&program, "").unwrap();
    // The folder is entered, and the arrows go past `..` to the only file.
    let steps =
        ["End Up Enter", &format!("={}", folder.path().display()), "Enter Down Down Enter Home Enter"];
    let mut expected = EngineCommand::parse(program.canonicalize().unwrap());
    assert_eq!(run_setup(&steps).unwrap().engine.as_ref(), Some(&expected));

    expected.arguments = vec!["--uci".into(), "a b".into()];
    let with_arguments = [
        steps[0],
        steps[1],
        "Enter Down Down Enter Home Down Down Down Down Enter",
        "=--uci 'a b'",
        "Enter Home Enter",
    ];
    assert_eq!(run_setup(&with_arguments).unwrap().engine, Some(expected));
}

#[test]
fn the_side_and_the_opponent_are_remembered() {
    let mut settings = crate::app::user_data::Settings::default();
    assert_eq!(GameOptions::remembered(&settings), GameOptions::standard());
    let level = crate::games::chess::opponent::Level::HIGHEST;
    let options = GameOptions {
        player: cozy_chess::Color::Black,
        level,
        engine: Some(EngineCommand::parse("'a/b c' --uci")),
        ..GameOptions::standard()
    };
    options.remember(&mut settings);
    assert_eq!(GameOptions::remembered(&settings), options);
}
