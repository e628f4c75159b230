//! Chooses the computer's remarks. Each is the id of a message.

use cozy_chess::Piece;

use super::opponent::Score;
use super::rules::{Game, Location, Transfer, Turn, TurnAction};

/// In centipawns: the change of score, and the lead, that deserve a remark.
const SWING: i32 = 200;
const LEAD: i32 = 300;

pub(super) fn greeting(game: &Game) -> &'static str {
    final_remark(game).unwrap_or(if game.turns().is_empty() {
        "chess-says-hello"
    } else {
        "chess-says-welcome-back"
    })
}

fn final_remark(game: &Game) -> Option<&'static str> {
    game.ending().map(|_| match game.winner() {
        None => "chess-says-draw",
        Some(winner) if winner == game.player => "chess-says-beaten",
        Some(_) => "chess-says-won",
    })
}

fn taken(turn: &Turn) -> Option<Transfer> {
    turn.transfers().into_iter().find(|transfer| transfer.piece.1 != turn.before.side_to_move())
}

/// The remark on the player's last turn, if it deserves one.
pub(super) fn on_players_turn(game: &Game) -> Option<&'static str> {
    let turn = game.turns().last()?;
    final_remark(game).or(match (turn.action, taken(turn)) {
        (TurnAction::Remove(_), _) => Some("chess-says-removed"),
        (_, Some(Transfer { piece: (Piece::Queen, _), .. })) => Some("chess-says-my-queen"),
        _ => (!game.board().checkers().is_empty()).then_some("chess-says-checked"),
    })
}

/// The remark on the computer's own move. The scores are from its point of view, before the player's move and
/// after its reply.
pub(super) fn on_own_move(game: &Game, before: Option<Score>, now: Option<Score>) -> &'static str {
    let Some(turn) = game.turns().last().filter(|_| game.ending().is_none()) else { return greeting(game) };
    let TurnAction::Move(played) = turn.action else { return greeting(game) };
    let lead = now.map_or(0, Score::centipawns);
    let swing = before.filter(|_| now.is_some()).map_or(0, |before| lead - before.centipawns());
    let one_of = |choices: &[&'static str]| choices[game.turns().len() / 2 % choices.len()];
    match (now, taken(turn)) {
        (Some(Score::Mate(1..)), _) => "chess-says-mate-ahead",
        (Some(Score::Mate(_)), _) => "chess-says-doomed",
        _ if played.promotion.is_some() => "chess-says-promotion",
        (_, Some(transfer)) if transfer.from != Location::Square(played.to) => "chess-says-en-passant",
        _ if swing > SWING => one_of(&["chess-says-blunder", "chess-says-gift"]),
        _ if swing < -SWING => "chess-says-oops",
        _ if !game.board().checkers().is_empty() => "chess-says-check",
        (_, Some(_)) => one_of(&["chess-says-capture", "chess-says-collection"]),
        _ if turn.notation.starts_with("O-O") => "chess-says-castled",
        _ if lead > LEAD => one_of(&["chess-says-ahead", "chess-says-plan"]),
        _ if lead < -LEAD => one_of(&["chess-says-behind", "chess-says-sand"]),
        _ => one_of(&["chess-says-quiet", "chess-says-your-move", "chess-says-patient", "chess-says-even"]),
    }
}
