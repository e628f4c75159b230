//! Reads positions that people give, and explains errors in their language.

use std::path::Path;

use cozy_chess::Board;

use super::menus::side_name;
use super::rules::fen::{self, FenError};
use crate::base::error::{Error, Result};
use crate::base::store::text;
use crate::ui::i18n::tr;

const MAX_FILE_BYTES: u64 = 64 << 10;

pub(super) fn parse(fen: &str) -> Result<Board> {
    fen::parse(fen).map_err(|error| Error::new(tr!("chess-fen-bad", cause = explain(error))))
}

/// Reads the FEN on the first line of the file that is not blank.
pub(super) fn read(path: &Path) -> Result<Board> {
    let contents = text::decode(&text::read_bytes(path, MAX_FILE_BYTES)?);
    parse(contents.trim().lines().next().unwrap_or_default())
}

fn explain(error: FenError) -> String {
    fn shown(found: impl ToString) -> String {
        found.to_string().chars().take(12).flat_map(char::escape_debug).collect()
    }
    match error {
        FenError::Empty => tr!("chess-fen-empty"),
        FenError::Long => tr!("chess-fen-long", most = fen::MAX_CHARS),
        FenError::Fields(count) => tr!("chess-fen-fields", count = count),
        FenError::Ranks(count) => tr!("chess-fen-ranks", count = count),
        FenError::Width(rank, count) => tr!("chess-fen-width", rank = shown(rank), count = count),
        FenError::Kings(side, count) => tr!("chess-fen-kings", side = side_name(side), count = count),
        FenError::Letter(rank, letter) => tr!("chess-fen-letter", rank = shown(rank), found = shown(letter)),
        FenError::NoSide => tr!("chess-fen-no-side"),
        FenError::Side(found) => tr!("chess-fen-side", found = shown(found)),
        FenError::TooManyPieces(side) => tr!("chess-fen-crowd", side = side_name(side)),
        FenError::Pawn(square) => tr!("chess-fen-pawn", square = shown(square)),
        FenError::KingsTouch => tr!("chess-fen-kings-touch"),
        FenError::Check(side) => tr!("chess-fen-check", side = side_name(side)),
        FenError::Checkers => tr!("chess-fen-checkers"),
        FenError::Castling(found) => tr!("chess-fen-castling", found = shown(found)),
        FenError::CastlingMoved(letter, [king, rook]) => {
            tr!("chess-fen-castling-moved", found = shown(letter), king = shown(king), rook = shown(rook))
        }
        FenError::EnPassant(found) => tr!("chess-fen-en-passant", found = shown(found)),
        FenError::Count(found) => tr!("chess-fen-count", found = shown(found)),
    }
}
