//! Positions as people give them, with what is wrong in their own language.

use std::path::Path;

use cozy_chess::Board;

use super::menus::side_name;
use super::rules::fen::{self, Flaw};
use crate::base::error::{Error, Result};
use crate::base::store::text;
use crate::ui::i18n::tr;

const LARGEST_FILE: u64 = 64 << 10;

pub(super) fn parse(fen: &str) -> Result<Board> {
    fen::parse(fen).map_err(|flaw| Error::new(tr!("chess-fen-bad", cause = explain(flaw))))
}

/// From the first line of the file that has anything on it.
pub(super) fn read(path: &Path) -> Result<Board> {
    let contents = text::decode(&text::read_bytes(path, LARGEST_FILE)?);
    parse(contents.trim().lines().next().unwrap_or_default())
}

fn explain(flaw: Flaw) -> String {
    fn shown(found: impl ToString) -> String {
        found.to_string().chars().take(12).flat_map(char::escape_debug).collect()
    }
    match flaw {
        Flaw::Empty => tr!("chess-fen-empty"),
        Flaw::Long => tr!("chess-fen-long", most = fen::LONGEST),
        Flaw::Fields(count) => tr!("chess-fen-fields", count = count),
        Flaw::Ranks(count) => tr!("chess-fen-ranks", count = count),
        Flaw::Width(rank, count) => tr!("chess-fen-width", rank = shown(rank), count = count),
        Flaw::Kings(side, count) => tr!("chess-fen-kings", side = side_name(side), count = count),
        Flaw::Letter(rank, letter) => tr!("chess-fen-letter", rank = shown(rank), found = shown(letter)),
        Flaw::NoSide => tr!("chess-fen-no-side"),
        Flaw::Side(found) => tr!("chess-fen-side", found = shown(found)),
        Flaw::Crowd(side) => tr!("chess-fen-crowd", side = side_name(side)),
        Flaw::Pawn(square) => tr!("chess-fen-pawn", square = shown(square)),
        Flaw::KingsTouch => tr!("chess-fen-kings-touch"),
        Flaw::Check(side) => tr!("chess-fen-check", side = side_name(side)),
        Flaw::Checkers => tr!("chess-fen-checkers"),
        Flaw::Castling(found) => tr!("chess-fen-castling", found = shown(found)),
        Flaw::CastlingMoved(letter, [king, rook]) => {
            tr!("chess-fen-castling-moved", found = shown(letter), king = shown(king), rook = shown(rook))
        }
        Flaw::EnPassant(found) => tr!("chess-fen-en-passant", found = shown(found)),
        Flaw::Count(found) => tr!("chess-fen-count", found = shown(found)),
    }
}
