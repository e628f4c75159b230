//! Reads a FEN, and finds what is wrong with a bad one.

use cozy_chess::{Board, BoardBuilder, Color, File, Piece, Rank, Square};

pub(crate) const LONGEST: usize = 200;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Empty,
    Long,
    /// These four have the count that was found.
    Fields(usize),
    Ranks(usize),
    Width(Rank, usize),
    Kings(Color, usize),
    Letter(Rank, char),
    NoSide,
    Side(String),
    Crowd(Color),
    Pawn(Square),
    KingsTouch,
    /// Of the side that has just moved.
    Check(Color),
    Checkers,
    Castling(String),
    /// With where the king and the rook should be.
    CastlingMoved(char, [Square; 2]),
    EnPassant(String),
    Count(String),
}

/// It may be in quotes or in a PGN tag, and all after the side to move may be left out.
pub(crate) fn parse(text: &str) -> Result<Board, Flaw> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.chars().count() > LONGEST {
        return Err(Flaw::Long);
    }
    let fields: Vec<&str> = text.split(['"', '\'']).nth(1).unwrap_or(text).split_whitespace().collect();
    let field = |index: usize, usual| fields.get(index).copied().unwrap_or(usual);
    let mut builder = BoardBuilder::empty();
    place_pieces(&mut builder, fields.first().ok_or(Flaw::Empty)?)?;
    builder.side_to_move = match *fields.get(1).ok_or(Flaw::NoSide)? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(Flaw::Side(other.to_owned())),
    };
    Color::ALL.into_iter().try_for_each(|side| check_army(&builder, side))?;
    let bare = builder.build().map_err(|_| Flaw::Check(!builder.side_to_move))?;
    if cozy_chess::get_king_moves(bare.king(Color::White)).has(bare.king(Color::Black)) {
        return Err(Flaw::KingsTouch);
    }
    if bare.checkers().len() > 2 {
        return Err(Flaw::Checkers);
    }
    allow_castling(&mut builder, field(2, "-"))?;
    let count = |text: &str| text.parse::<u16>().map_err(|_| Flaw::Count(text.to_owned()));
    builder.halfmove_clock = count(field(4, "0"))?.min(100) as u8;
    builder.fullmove_number = count(field(5, "1"))?.max(1);
    if fields.len() > 6 {
        return Err(Flaw::Fields(fields.len()));
    }
    let behind = field(3, "-");
    let no_such_pawn = || Flaw::EnPassant(behind.to_owned());
    if behind != "-" {
        builder.en_passant = Some(behind.to_lowercase().parse().map_err(|_| no_such_pawn())?);
    }
    builder.build().map_err(|_| no_such_pawn())
}

fn side_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn place_pieces(builder: &mut BoardBuilder, rows: &str) -> Result<(), Flaw> {
    let rows: Vec<&str> = rows.trim_end_matches('/').split('/').collect();
    if rows.len() != Rank::NUM {
        return Err(Flaw::Ranks(rows.len()));
    }
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        let mut men = Vec::new();
        for letter in row.chars() {
            match (letter.to_digit(10), Piece::try_from(letter.to_ascii_lowercase())) {
                (Some(gap @ 1..), _) => men.extend((0..gap).map(|_| None)),
                (_, Ok(piece)) => men.push(Some((piece, side_of(letter)))),
                _ => return Err(Flaw::Letter(rank, letter)),
            }
        }
        if men.len() != File::NUM {
            return Err(Flaw::Width(rank, men.len()));
        }
        for (man, file) in men.into_iter().zip(File::ALL) {
            *builder.square_mut(Square::new(file, rank)) = man;
        }
    }
    Ok(())
}

fn check_army(builder: &BoardBuilder, side: Color) -> Result<(), Flaw> {
    let squares =
        |piece| Square::ALL.into_iter().filter(move |&at| builder.square(at) == Some((piece, side)));
    let counts = Piece::ALL.map(|piece| squares(piece).count());
    if counts[Piece::King as usize] != 1 {
        Err(Flaw::Kings(side, counts[Piece::King as usize]))
    } else if counts[Piece::Pawn as usize] > 8 || counts.iter().sum::<usize>() > 16 {
        Err(Flaw::Crowd(side))
    } else {
        let stray = squares(Piece::Pawn).find(|at| matches!(at.rank(), Rank::First | Rank::Eighth));
        stray.map_or(Ok(()), |at| Err(Flaw::Pawn(at)))
    }
}

fn allow_castling(builder: &mut BoardBuilder, letters: &str) -> Result<(), Flaw> {
    for letter in letters.chars().filter(|_| letters != "-") {
        let (side, file) = match letter {
            'K' | 'k' => (side_of(letter), File::H),
            'Q' | 'q' => (side_of(letter), File::A),
            _ => return Err(Flaw::Castling(letters.to_owned())),
        };
        let homes = [File::E, file].map(|file| Square::new(file, Rank::First.relative_to(side)));
        if homes.map(|at| builder.square(at)) != [Some((Piece::King, side)), Some((Piece::Rook, side))] {
            return Err(Flaw::CastlingMoved(letter, homes));
        }
        let rights = builder.castle_rights_mut(side);
        *(if file == File::H { &mut rights.short } else { &mut rights.long }) = Some(file);
    }
    Ok(())
}
