//! Games at the table, their files, and the real screen with no window.

mod files;
mod import;
mod screen;
mod setup;
mod table;

use cozy_chess::Color;

use super::opponent::SearchResult;
use super::options::GameOptions;
use super::rules::tests::{START_FEN, action};
use super::rules::{TurnAction, fen};
use super::session::{Command, Session};

fn options(start: &str, player: Color) -> GameOptions {
    GameOptions { player, start: fen::parse(start).unwrap(), seed: Some(1), ..GameOptions::standard() }
}

/// Queues a turn for whichever side is to move.
fn begin(session: &mut Session, action: TurnAction) {
    match action {
        TurnAction::Move(best) if !session.is_players_move() => {
            session.apply(Command::Reply(SearchResult { best, score: None })).unwrap()
        }
        _ => session.apply(Command::Play(action)).unwrap(),
    }
}

fn session(start: &str, player: Color, turns: &str) -> Session {
    let options = options(start, player);
    let mut session = Session::new(options.clone(), options.new_game());
    for written in turns.split_whitespace() {
        let action = action(session.game().board(), written);
        begin(&mut session, action);
        session.tick(f32::INFINITY);
    }
    session
}

/// Many message ids are chosen in one place and looked up in another, where the test in i18n.rs cannot see
/// them.
#[test]
fn every_message_that_chess_names_exists_and_none_is_left_over() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games/chess");
    let files = ["", "view"].into_iter().flat_map(|part| folder.join(part).read_dir().unwrap());
    let code: String = files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok()).collect();
    let named: Vec<_> =
        code.split('"').filter(|text| text.starts_with("chess-") && !text.contains('{')).collect();
    let missing: Vec<_> = named.iter().filter(|id| crate::ui::i18n::find(id, None).is_none()).collect();
    let written = include_str!("../../../../assets/locales/en/chess.ftl")
        .lines()
        .filter_map(|line| line.split(' ').next());
    let is_used = |id: &str| {
        named.contains(&id.trim_end_matches("-about"))
            || named.contains(&id)
            || id.starts_with("chess-level-")
    };
    let unused: Vec<_> = written.filter(|id| id.starts_with("chess-") && !is_used(id)).collect();
    assert!(named.len() > 100 && missing.is_empty() && unused.is_empty(), "{missing:?} {unused:?}");
}
