//! The rows of the pause menu, the choice of a promotion, and the result.

use cozy_chess::{Color, Move, Piece};

use super::rules::{Ending, Game};
use crate::app::menus::Rules;
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, CREAM, OASIS_LIGHT};
use crate::ui::{Page, Row};

pub(super) const RULES: Rules = Rules(&[
    "chess-rules-move",
    "chess-rules-marks",
    "chess-rules-special",
    "chess-rules-draws",
    "chess-rules-removal",
]);

/// What a menu, a button or a key can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MenuAction {
    Pause,
    Resume,
    Promote(Move),
    Hint,
    Skip,
    View,
    TakeBack,
    Remove,
    AskToResign,
    Resign,
    Again,
    NewGame,
    Export,
    CopyFen,
    CopyPgn,
    Title,
}

pub(super) fn side_name(side: Color) -> String {
    if side == Color::White { tr!("chess-white") } else { tr!("chess-black") }
}

pub(super) fn can_remove(game: &Game) -> bool {
    game.removals_left() > 0 && game.mover() == Some(game.player)
}

fn take_back(game: &Game) -> Row<MenuAction> {
    Row::new(tr!("chess-take-back"), MenuAction::TakeBack)
        .about(tr!("chess-take-back-about"))
        .only_if(game.can_take_back())
}

fn new_game() -> Row<MenuAction> {
    Row::new(tr!("chess-new-game"), MenuAction::NewGame).about(tr!("chess-other-terms-about"))
}

fn export() -> Row<MenuAction> {
    Row::new(tr!("chess-export"), MenuAction::Export).about(tr!("chess-export-about"))
}

fn copy_pgn() -> Row<MenuAction> {
    Row::new(tr!("chess-copy-pgn"), MenuAction::CopyPgn).about(tr!("chess-copy-pgn-about"))
}

pub(super) fn paused(game: &Game) -> Vec<Row<MenuAction>> {
    vec![
        take_back(game),
        Row::new(tr!("chess-remove-piece"), MenuAction::Remove)
            .about(tr!("chess-removals-left", count = game.removals_left()))
            .only_if(can_remove(game)),
        Row::new(tr!("chess-resign"), MenuAction::Resign)
            .about(tr!("chess-resign-about"))
            .asks_first()
            .only_if(game.ending().is_none()),
        Row::new(tr!("restart"), MenuAction::Again).about(tr!("chess-restart-about")).asks_first(),
        new_game(),
        export(),
        copy_pgn(),
        Row::new(tr!("chess-copy-fen"), MenuAction::CopyFen).about(tr!("chess-copy-fen-about")),
    ]
}

pub(super) fn promotion(pawn: Move) -> (Page, Vec<Row<MenuAction>>) {
    let pieces = [
        (Piece::Queen, "chess-queen"),
        (Piece::Rook, "chess-rook"),
        (Piece::Bishop, "chess-bishop"),
        (Piece::Knight, "chess-knight"),
    ];
    let rows = pieces.map(|(piece, name)| {
        Row::new(tr!(name), MenuAction::Promote(Move { promotion: Some(piece), ..pawn }))
    });
    (
        Page::new(tr!("chess-promote")),
        rows.into_iter().chain([Row::new(tr!("cancel"), MenuAction::Resume)]).collect(),
    )
}

pub(super) fn result(game: &Game, ending: Ending) -> (Page, Vec<Row<MenuAction>>) {
    let (heading, colour) = match game.winner() {
        None => (tr!("draw"), CREAM),
        Some(winner) if winner == game.player => (tr!("victory"), OASIS_LIGHT),
        Some(_) => (tr!("defeat"), ALARM),
    };
    let text = match ending {
        Ending::Checkmate => tr!("chess-by-checkmate", side = side_name(!game.board().side_to_move())),
        Ending::Resignation => tr!("chess-by-resignation"),
        Ending::Stalemate => tr!("chess-by-stalemate"),
        Ending::Repetition => tr!("chess-by-repetition"),
        Ending::FiftyMoves => tr!("chess-by-fifty-moves"),
        Ending::InsufficientMaterial => tr!("chess-by-material"),
    };
    let rows = vec![
        Row::new(tr!("play-again"), MenuAction::Again).about(tr!("chess-restart-about")),
        new_game(),
        take_back(game),
        export(),
        copy_pgn(),
        Row::new(tr!("chess-see-board"), MenuAction::Resume),
        Row::new(tr!("title-screen"), MenuAction::Title),
    ];
    (Page { heading, colour, text }, rows)
}
