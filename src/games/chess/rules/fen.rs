//! Reads a FEN, and finds what is wrong with a bad one.

use cozy_chess::{Board, BoardBuilder, Color, File, Piece, Rank, Square};

pub(crate) const MAX_CHARS: usize = 200;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum FenError {
    Empty,
    Long,
    /// This and the next three hold the count that was found.
    Fields(usize),
    Ranks(usize),
    Width(Rank, usize),
    Kings(Color, usize),
    Letter(Rank, char),
    NoSide,
    Side(String),
    TooManyPieces(Color),
    Pawn(Square),
    KingsTouch,
    /// The side that has just moved is in check.
    Check(Color),
    Checkers,
    Castling(String),
    /// The castling letter, and the squares where its king and rook should be.
    CastlingMoved(char, [Square; 2]),
    EnPassant(String),
    Count(String),
}

/// Cuts the position out of quotes, a PGN tag or a URL, and undoes a URL's escapes.
fn unwrapped(text: &str) -> String {
    let mut parts = text.split(['"', '\'']);
    let text = match (parts.next(), parts.next()) {
        (Some(before), Some(quoted)) if !before.contains('/') => quoted,
        _ => text,
    };
    let mut text = text.replace("%2F", "/").replace("%2f", "/").replace("%20", " ");
    if text.split_whitespace().next().is_some_and(|word| word.contains("://")) {
        // The FEN is the parameter `fen`, or else the last eight parts of the path.
        let in_query = text.split_once("fen=").map(|(_, rest)| rest);
        let path = in_query.unwrap_or(&text).split(['?', '&', '#']).next().unwrap_or_default();
        let start = path.rmatch_indices('/').nth(Rank::NUM - 1).map_or(0, |(slash, _)| slash + 1);
        text = path[start..].to_owned();
    }
    text.replace(['_', '+'], " ")
}

/// The fields of a FEN. In EPD, operations such as `bm Ra7;` take the place of the two counters.
fn fields_of(text: &str) -> Vec<&str> {
    let mut fields: Vec<&str> = text.split(';').next().unwrap_or_default().split_whitespace().collect();
    // Skips a label, as in "FEN:" or "position fen".
    fields.drain(..fields.iter().position(|field| field.contains('/')).unwrap_or(0));
    let is_opcode = |field: &&str| {
        ["am", "bm", "id"].contains(field) || (text.contains(';') && field.starts_with(char::is_alphabetic))
    };
    match fields.iter().skip(4).position(is_opcode) {
        Some(0) => {
            let words: Vec<&str> = text.split([' ', '\t', ';']).filter(|word| !word.is_empty()).collect();
            let operand = |opcode| Some(words.windows(2).find(|pair| pair[0] == opcode)?[1]);
            fields.splice(4.., [operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
        }
        Some(counters) => fields.truncate(4 + counters),
        None => {}
    }
    fields
}

/// Parses a FEN or a line of EPD. It may be in quotes, in a PGN tag or in a URL, and all fields after the
/// side to move are optional.
pub(crate) fn parse(text: &str) -> Result<Board, FenError> {
    let text = unwrapped(text.trim_start_matches('\u{feff}').trim());
    let fields = fields_of(&text);
    if fields.join(" ").chars().count() > MAX_CHARS {
        return Err(FenError::Long);
    }
    let field = |index: usize, default| fields.get(index).copied().unwrap_or(default);
    let mut builder = BoardBuilder::empty();
    place_pieces(&mut builder, fields.first().ok_or(FenError::Empty)?)?;
    builder.side_to_move = match *fields.get(1).ok_or(FenError::NoSide)? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(FenError::Side(other.to_owned())),
    };
    Color::ALL.into_iter().try_for_each(|side| check_side(&builder, side))?;
    let bare = builder.build().map_err(|_| FenError::Check(!builder.side_to_move))?;
    if cozy_chess::get_king_moves(bare.king(Color::White)).has(bare.king(Color::Black)) {
        return Err(FenError::KingsTouch);
    }
    if bare.checkers().len() > 2 {
        return Err(FenError::Checkers);
    }
    allow_castling(&mut builder, field(2, "-"))?;
    let count = |text: &str| text.parse::<u16>().map_err(|_| FenError::Count(text.to_owned()));
    builder.halfmove_clock = count(field(4, "0"))?.min(100) as u8;
    builder.fullmove_number = count(field(5, "1"))?.max(1);
    if fields.len() > 6 {
        return Err(FenError::Fields(fields.len()));
    }
    let en_passant_field = field(3, "-");
    let no_such_pawn = || FenError::EnPassant(en_passant_field.to_owned());
    if en_passant_field != "-" {
        builder.en_passant = Some(en_passant_field.to_lowercase().parse().map_err(|_| no_such_pawn())?);
    }
    builder.build().map_err(|_| no_such_pawn())
}

fn side_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn place_pieces(builder: &mut BoardBuilder, rows: &str) -> Result<(), FenError> {
    let rows: Vec<&str> = rows.trim_end_matches('/').split('/').collect();
    if rows.len() != Rank::NUM {
        return Err(FenError::Ranks(rows.len()));
    }
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        let mut squares = Vec::new();
        for letter in row.chars() {
            match (letter.to_digit(10), Piece::try_from(letter.to_ascii_lowercase())) {
                (Some(gap @ 1..), _) => squares.extend((0..gap).map(|_| None)),
                (_, Ok(piece)) => squares.push(Some((piece, side_of(letter)))),
                _ => return Err(FenError::Letter(rank, letter)),
            }
        }
        if squares.len() != File::NUM {
            return Err(FenError::Width(rank, squares.len()));
        }
        for (piece, file) in squares.into_iter().zip(File::ALL) {
            *builder.square_mut(Square::new(file, rank)) = piece;
        }
    }
    Ok(())
}

fn check_side(builder: &BoardBuilder, side: Color) -> Result<(), FenError> {
    let squares =
        |piece| Square::ALL.into_iter().filter(move |&at| builder.square(at) == Some((piece, side)));
    let counts = Piece::ALL.map(|piece| squares(piece).count());
    if counts[Piece::King as usize] != 1 {
        Err(FenError::Kings(side, counts[Piece::King as usize]))
    } else if counts[Piece::Pawn as usize] > 8 || counts.iter().sum::<usize>() > 16 {
        Err(FenError::TooManyPieces(side))
    } else {
        let stray = squares(Piece::Pawn).find(|at| matches!(at.rank(), Rank::First | Rank::Eighth));
        stray.map_or(Ok(()), |at| Err(FenError::Pawn(at)))
    }
}

fn allow_castling(builder: &mut BoardBuilder, letters: &str) -> Result<(), FenError> {
    for letter in letters.chars().filter(|_| letters != "-") {
        let (side, file) = match letter {
            'K' | 'k' => (side_of(letter), File::H),
            'Q' | 'q' => (side_of(letter), File::A),
            _ => return Err(FenError::Castling(letters.to_owned())),
        };
        let homes = [File::E, file].map(|file| Square::new(file, Rank::First.relative_to(side)));
        if homes.map(|at| builder.square(at)) != [Some((Piece::King, side)), Some((Piece::Rook, side))] {
            return Err(FenError::CastlingMoved(letter, homes));
        }
        let rights = builder.castle_rights_mut(side);
        *(if file == File::H { &mut rights.short } else { &mut rights.long }) = Some(file);
    }
    Ok(())
}
