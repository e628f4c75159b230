//! Reads the main line of games in PGN, as programs export it and as people type it.

use std::ops::Range;

use cozy_chess::util::{display_san_move, display_uci_move, parse_san_move, parse_uci_move};
use cozy_chess::{Board, Color, Move};

use super::fen::{self, FenError};
use super::game::{Game, TurnAction};
use super::pgn::PLAYER_NAME;

/// More than the longest game that the fifty-move rule allows.
pub(crate) const MAX_PLIES: usize = 12_000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum PgnError {
    NoGame,
    /// The game is of this variant of chess.
    Variant(String),
    Fen(FenError),
    /// This bracket is never closed.
    Unclosed(char),
    /// The move's number as in `12...`, and its text.
    BadMove(String, String),
    Long,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PgnGame {
    /// The players' names, indexed by colour.
    pub names: [String; 2],
    pub start: Board,
    pub moves: Vec<Move>,
    /// The number of the null move that ends `moves` early. Analysts write one to pass, which no player may.
    pub null_move: Option<String>,
}

enum Token<'a> {
    /// A tag's name and value.
    Tag(&'a str, &'a str),
    Move(&'a str),
    NullMove,
    Result,
    Unclosed(char),
}

/// Splits off the first token, skipping comments, variations, move numbers and annotations.
fn next_token<'a>(text: &mut &'a str) -> Option<Token<'a>> {
    let mut variations = 0_u32;
    loop {
        *text = text
            .trim_start_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{1a}".contains(letter));
        let Some(first) = text.chars().next() else {
            return (variations > 0).then_some(Token::Unclosed('('));
        };
        let line_end = || text.find('\n').unwrap_or(text.len());
        let (length, token) = match first {
            '{' => match text.find('}') {
                Some(end) => (end + 1, None),
                None => (text.len(), Some(Token::Unclosed('{'))),
            },
            ';' | '%' => (line_end(), None),
            '(' | ')' => {
                variations = variations.saturating_add_signed(if first == '(' { 1 } else { -1 });
                (1, None)
            }
            // The next game begins.
            '[' if variations > 0 => (0, Some(Token::Unclosed('('))),
            '[' => read_tag(text).map_or_else(
                || (line_end(), Some(Token::Unclosed('['))),
                |(length, tag)| (length, Some(tag)),
            ),
            _ => {
                let length = text.find(|letter: char| letter.is_whitespace() || "{([);".contains(letter));
                let length = length.unwrap_or(text.len());
                (length, read_word(&text[..length]).filter(|_| variations == 0))
            }
        };
        *text = &text[length..];
        if token.is_some() {
            return token;
        }
    }
}

/// The length and the contents of the tag that `text` starts with. A `]` inside its quotes does not end it.
fn read_tag(text: &str) -> Option<(usize, Token<'_>)> {
    let mut previous = '[';
    let mut letters = text.char_indices().take_while(|&(_, letter)| letter != '\n');
    let (end, _) = letters.find(|&(_, letter)| {
        let is_end = letter == ']' && previous == '"';
        previous = match letter {
            '"' if previous == '\\' => '\0',
            ' ' => previous,
            _ => letter,
        };
        is_end
    })?;
    let (name, value) = text[1..end].split_once('"')?;
    Some((end + 1, Token::Tag(name.trim(), value.trim_end().trim_end_matches('"'))))
}

fn read_word(word: &str) -> Option<Token<'_>> {
    if ["*", "1-0", "0-1", "1/2-1/2", "½-½", "1/2"].contains(&&*word.replace('–', "-")) {
        return Some(Token::Result);
    }
    let is_castling = word.starts_with("0-0") || word.starts_with("0–0");
    let after_number =
        if is_castling { word } else { word.trim_start_matches(|letter: char| letter.is_ascii_digit()) };
    let written =
        after_number.trim_start_matches(['.', '…']).trim_end_matches("e.p.").trim_end_matches("E.P.");
    let is_null = |form: &&str| written.trim_end_matches(['!', '?', '+']).eq_ignore_ascii_case(form);
    if ["--", "Z0", "@@@@", "null"].iter().any(is_null) || word.rsplit('.').next() == Some("0000") {
        return Some(Token::NullMove);
    }
    // Annotations such as `$1`, `!?` and `+-` have no letters, unlike any move but `0-0`.
    let is_move = written.contains(char::is_alphabetic) || written.starts_with('0');
    is_move.then_some(Token::Move(written))
}

/// Reads SAN in any letter case, and also figurines, zeros for castling, `e2-e4`, and UCI's `g1f3`.
fn read_move(board: &Board, written: &str) -> Option<Move> {
    let letters = written.split('$').next()?.chars().filter_map(|letter| match letter {
        '!' | '?' | '+' | '#' | '-' | '–' | '=' | '♙' | '♟' => None,
        '0' | 'o' => Some('O'),
        '♔'..='♘' => "KQRBN".chars().nth(letter as usize - '♔' as usize),
        '♚'..='♞' => "KQRBN".chars().nth(letter as usize - '♚' as usize),
        _ => Some(letter),
    });
    let plain = match letters.collect::<String>() {
        castling if castling == "OO" => "O-O".to_owned(),
        castling if castling == "OOO" => "O-O-O".to_owned(),
        other => other,
    };
    let found = parse_san_move(board, &plain).or_else(|_| parse_uci_move(board, &plain));
    found.ok().filter(|&found| board.is_legal(found)).or_else(|| read_in_any_case(board, &plain))
}

/// The one legal move that `written` can mean if letter case does not count. `bxc3` may be a bishop's or a pawn's.
fn read_in_any_case(board: &Board, written: &str) -> Option<Move> {
    let folded = |text: &str| text.to_lowercase().replace(['x', '+', '#', '=', '-'], "");
    let wanted = folded(written);
    let mut matching = super::legal_moves(board).into_iter().filter(|&legal| {
        let (uci, piece) = (display_uci_move(board, legal).to_string(), board.piece_on(legal.from));
        let with_piece = format!("{}{uci}", piece.map_or(' ', char::from));
        [display_san_move(board, legal).to_string(), uci, with_piece]
            .iter()
            .any(|form| folded(form) == wanted)
    });
    matching.next().filter(|_| matching.next().is_none())
}

/// Where each game lies in `text`. The games are not checked, so this is quick even for a large file.
pub(crate) fn split_games(text: &str) -> Vec<Range<usize>> {
    let (mut rest, mut games) = (text, Vec::<(Range<usize>, bool)>::new());
    let (mut is_open, mut has_moves) = (false, false);
    loop {
        let start = text.len() - rest.len();
        let Some(token) = next_token(&mut rest) else { break };
        let (end, is_tag) = (text.len() - rest.len(), matches!(token, Token::Tag(..)));
        match games.last_mut().filter(|_| is_open && !(is_tag && has_moves)) {
            Some((game, _)) => game.end = end,
            None if matches!(token, Token::Result) => {}
            None => games.push((start..end, is_tag || text[start..].trim_start().starts_with("1."))),
        }
        is_open = !matches!(token, Token::Result);
        has_moves = !is_tag;
    }
    // Text between games, such as a title, has no tags and no first move.
    let has_real_game = games.iter().any(|&(_, is_real)| is_real);
    games.into_iter().filter(|&(_, is_real)| is_real || !has_real_game).map(|(game, _)| game).collect()
}

/// Reads one of the games that [`split_games`] found.
pub(crate) fn read_game(mut text: &str) -> Result<PgnGame, PgnError> {
    let mut game =
        PgnGame { names: Default::default(), start: Board::startpos(), moves: Vec::new(), null_move: None };
    let mut tags = Vec::new();
    let mut rest = text;
    while let Some(Token::Tag(name, value)) = next_token(&mut rest) {
        tags.push((name, value));
        text = rest;
    }
    // A variant is why its FEN makes no sense, whichever tag comes first.
    tags.sort_by_key(|(name, _)| !name.eq_ignore_ascii_case("variant"));
    for (name, value) in tags {
        game.read_tag(name, value)?;
    }
    let mut board = game.start.clone();
    while let Some(token) = next_token(&mut text) {
        match token {
            Token::Tag(..) | Token::Result => break,
            Token::Unclosed(bracket) => return Err(PgnError::Unclosed(bracket)),
            Token::NullMove => {
                game.null_move = Some(move_number(&board));
                break;
            }
            Token::Move(_) if game.moves.len() == MAX_PLIES => return Err(PgnError::Long),
            Token::Move(written) => {
                let played = read_move(&board, written)
                    .ok_or_else(|| PgnError::BadMove(move_number(&board), written.to_owned()))?;
                board.play_unchecked(played);
                game.moves.push(played);
            }
        }
    }
    Ok(game)
}

/// The number of the next move, as in `12.` for White and `12...` for Black.
pub(crate) fn move_number(board: &Board) -> String {
    format!("{}{}", board.fullmove_number(), if board.side_to_move() == Color::White { "." } else { "..." })
}

impl PgnGame {
    fn read_tag(&mut self, name: &str, value: &str) -> Result<(), PgnError> {
        let is_standard =
            || ["", "standard", "chess", "normal", "from position"].contains(&&*value.to_lowercase());
        let unescaped =
            || value.replace("\\\"", "\"").replace(char::is_control, " ").chars().take(40).collect();
        match &*name.to_lowercase() {
            "white" => self.names[0] = unescaped(),
            "black" => self.names[1] = unescaped(),
            "fen" if !value.is_empty() => self.start = fen::parse(value).map_err(PgnError::Fen)?,
            "variant" if !is_standard() => return Err(PgnError::Variant(value.to_owned())),
            _ => {}
        }
        Ok(())
    }

    /// The side that the player had, if this program wrote the game.
    pub fn players_side(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| self.names[side as usize] == PLAYER_NAME)
    }

    /// The game after its first `plies` moves. Draws need no claim here, so where the players went on past
    /// one, the game's history starts again.
    pub fn replay(&self, plies: usize, player: Color, removals: u32) -> Game {
        let mut game = Game::new(self.start.clone(), player, removals);
        for &played in self.moves.iter().take(plies) {
            if game.apply(TurnAction::Move(played)).is_err() {
                let mut board = super::after(game.board(), played);
                board.set_halfmove_clock(0);
                game = Game::new(board, player, removals);
            }
        }
        game
    }
}
