//! What the computer says, as the names of messages.

use cozy_chess::Piece;

use super::opponent::Score;
use super::rules::{Act, Game, Place, Trip, Turn};

/// In hundredths of a pawn: a swing that is worth a word, and a lead that is.
const SWING: i32 = 200;
const LEAD: i32 = 300;

pub(super) fn greeting(game: &Game) -> &'static str {
    farewell(game).unwrap_or(if game.turns().is_empty() {
        "chess-says-hello"
    } else {
        "chess-says-welcome-back"
    })
}

fn farewell(game: &Game) -> Option<&'static str> {
    game.ending().map(|_| match game.winner() {
        None => "chess-says-draw",
        Some(winner) if winner == game.player => "chess-says-beaten",
        Some(_) => "chess-says-won",
    })
}

fn taken(turn: &Turn) -> Option<Trip> {
    turn.trips().into_iter().find(|trip| trip.man.1 != turn.before.side_to_move())
}

/// Most of the player's moves pass without a word.
pub(super) fn on_players_turn(game: &Game) -> Option<&'static str> {
    let turn = game.turns().last()?;
    farewell(game).or(match (turn.act, taken(turn)) {
        (Act::Remove(_), _) => Some("chess-says-removed"),
        (_, Some(Trip { man: (Piece::Queen, _), .. })) => Some("chess-says-my-queen"),
        _ => (!game.board().checkers().is_empty()).then_some("chess-says-checked"),
    })
}

/// The scores are its own view, from before the player's move and from after its answer.
pub(super) fn on_own_move(game: &Game, before: Option<Score>, now: Option<Score>) -> &'static str {
    let Some(turn) = game.turns().last().filter(|_| game.ending().is_none()) else { return greeting(game) };
    let Act::Move(played) = turn.act else { return greeting(game) };
    let lead = now.map_or(0, Score::hundredths);
    let swing = before.filter(|_| now.is_some()).map_or(0, |before| lead - before.hundredths());
    let one_of = |choices: &[&'static str]| choices[game.turns().len() / 2 % choices.len()];
    match (now, taken(turn)) {
        (Some(Score::Mate(1..)), _) => "chess-says-mate-ahead",
        (Some(Score::Mate(_)), _) => "chess-says-doomed",
        _ if played.promotion.is_some() => "chess-says-promotion",
        (_, Some(trip)) if trip.from != Place::Square(played.to) => "chess-says-en-passant",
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
