//! Writes a game in PGN's export format.

use cozy_chess::{Board, Color};

use super::{Game, Turn, TurnAction};

const WIDTH: usize = 79;
pub(super) const PLAYER_NAME: &str = "Player";

/// Returns the game as PGN. `date` is as in 2026.12.25. PGN cannot express a removal, so the moves after one
/// become a further game that starts from a FEN.
pub(crate) fn write(game: &Game, date: &str, computer: &str) -> String {
    let is_removal = |turn: &Turn| matches!(turn.action, TurnAction::Remove(_));
    let (mut parts, mut rest) = (Vec::new(), game.turns());
    while parts.is_empty() || !rest.is_empty() {
        let (removals, moves) = rest.split_at(rest.iter().take_while(|turn| is_removal(turn)).count());
        let (moves, later) = moves.split_at(moves.iter().take_while(|turn| !is_removal(turn)).count());
        parts.push((removals, moves));
        rest = later;
    }
    let [white, black] = Color::ALL.map(|side| if side == game.player { PLAYER_NAME } else { computer });
    let mut text = String::new();
    for (number, &(removals, moves)) in (1..).zip(&parts) {
        let start = moves.first().map_or(game.board(), |turn| &turn.before);
        let result = if number == parts.len() { game.result() } else { "*" };
        let round = if parts.len() == 1 { "-".to_owned() } else { format!("1.{number}") };
        let fen = start.to_string();
        let mut tags = vec![
            ("Event", "Casual game"),
            ("Site", "Sand Bingo"),
            ("Date", date),
            ("Round", &round),
            ("White", white),
            ("Black", black),
            ("Result", result),
        ];
        if *start != Board::startpos() {
            tags.extend([("SetUp", "1"), ("FEN", &*fen)]);
        }
        text.extend(tags.into_iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))));
        let comments = removals.iter().map(|turn| format!("{{{} is removed}}", turn.notation));
        let words = comments.chain(moves.iter().enumerate().map(numbered)).chain([result.to_owned()]);
        text += &format!("\n{}\n\n", wrapped(words));
    }
    text
}

fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}

fn numbered((index, Turn { before, notation, .. }): (usize, &Turn)) -> String {
    match (before.side_to_move(), index) {
        (Color::White, _) => format!("{}. {notation}", before.fullmove_number()),
        (Color::Black, 0) => format!("{}... {notation}", before.fullmove_number()),
        (Color::Black, _) => notation.clone(),
    }
}

fn wrapped(words: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
