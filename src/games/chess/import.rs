//! Reads the positions and games that people type, paste or open, and explains errors in their language.

use std::ops::Range;
use std::path::Path;

use cozy_chess::Board;

use super::menus::side_name;
use super::rules::fen::{self, FenError};
use super::rules::pgn_reader::{self, MAX_PLIES, PgnError, PgnGame};
use crate::base::error::{Error, Result};
use crate::platform::storage::files;
use crate::ui::i18n::tr;

/// The limit for a file and for the clipboard.
const MAX_MIB: usize = 8;

pub(super) enum Import {
    Position(Board),
    Games(PgnFile),
}

/// The games of a PGN text. Each is parsed only when it is asked for, so one bad game spoils no other.
pub(super) struct PgnFile {
    text: String,
    /// Never empty.
    games: Vec<Range<usize>>,
}

impl PgnFile {
    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub fn game(&self, index: usize) -> Result<PgnGame> {
        pgn_reader::read_game(&self.text[self.games[index].clone()]).map_err(explain_pgn)
    }
}

pub(super) fn parse_fen(fen: &str) -> Result<Board> {
    fen::parse(fen).map_err(|error| Error::new(tr!("chess-fen-bad", cause = explain_fen(error))))
}

/// Reads a FEN on the first line that is not blank, or else PGN.
pub(super) fn parse(text: &str) -> Result<Import> {
    if text.len() > MAX_MIB << 20 {
        return Err(Error::new(tr!("chess-import-long", most = MAX_MIB)));
    }
    let text = text.trim_start_matches('\u{feff}').trim();
    let first_line = text.lines().next().unwrap_or_default();
    let is_lone_tag = text.ends_with(']') && text.matches('[').count() == 1;
    let starts_as_pgn = first_line.starts_with(['[', '{', ';', '%']) || first_line.starts_with("1.");
    // A drawn game's result has two slashes.
    let has_ranks = first_line.matches('/').count() > 2 || first_line.contains("fen=");
    if has_ranks && (is_lone_tag || !starts_as_pgn) {
        return parse_fen(first_line).map(Import::Position);
    }
    let file = PgnFile { games: pgn_reader::split_games(text), text: text.to_owned() };
    match file.count() {
        0 => Err(explain_pgn(PgnError::NoGame)),
        1 => file.game(0).map(|_| Import::Games(file)),
        _ => Ok(Import::Games(file)),
    }
}

pub(super) fn read(path: &Path) -> Result<Import> {
    parse(&files::read_text(path, (MAX_MIB << 20) as u64)?)
}

/// What the player should know of a game that was read, if anything.
pub(super) fn notice(game: &PgnGame) -> Option<String> {
    game.null_move.as_deref().map(|number| tr!("chess-pgn-null-move", number = number))
}

/// The start of the user's text, made safe to show.
fn shown(found: impl ToString) -> String {
    found.to_string().chars().take(12).flat_map(char::escape_debug).collect()
}

fn explain_pgn(error: PgnError) -> Error {
    let cause = match error {
        PgnError::NoGame => return Error::new(tr!("chess-import-empty")),
        PgnError::Variant(name) => tr!("chess-pgn-variant", found = shown(name)),
        PgnError::Fen(error) => tr!("chess-pgn-fen", cause = explain_fen(error)),
        PgnError::Unclosed(bracket) => tr!("chess-pgn-unclosed", found = shown(bracket)),
        PgnError::BadMove(number, written) => tr!("chess-pgn-move", number = number, found = shown(written)),
        PgnError::Long => tr!("chess-pgn-long", most = MAX_PLIES / 2),
    };
    Error::new(tr!("chess-pgn-bad", cause = cause))
}

fn explain_fen(error: FenError) -> String {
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
