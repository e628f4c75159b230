//! Games at the table, their files, and the real screen with no window.

mod files;
mod screen;
mod setup;
mod table;

use cozy_chess::Color;

use super::opponent::Verdict;
use super::rules::tests::{USUAL, act};
use super::rules::{Act, fen};
use super::session::{Session, Terms};

fn terms(start: &str, player: Color) -> Terms {
    Terms { player, start: fen::parse(start).unwrap(), seed: Some(1), ..Terms::usual() }
}

/// Queues a turn for whichever side is to move.
fn begin(session: &mut Session, act: Act) {
    match act {
        Act::Move(best) if !session.is_players_move() => session.answer(Verdict { best, score: None }),
        _ => session.play(act).unwrap(),
    }
}

fn session(start: &str, player: Color, turns: &str) -> Session {
    let terms = terms(start, player);
    let mut session = Session::new(terms.clone(), terms.new_game()).unwrap();
    for written in turns.split_whitespace() {
        let act = act(session.game.board(), written);
        begin(&mut session, act);
        session.tick(f32::INFINITY);
    }
    session
}

/// Many are chosen first and looked up later, out of sight of the test in words.rs.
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
