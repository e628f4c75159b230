//! The options of Versus.

use super::rows::with_back;
use super::{LobbyAction, Route};
use crate::games::bingo::rules::Side;
use crate::games::bingo::rules::versus::{Series, TARGETS, Tally, VersusBoard};
use crate::games::bingo::view::text;
use crate::ui::i18n::tr;
use crate::ui::{Row, StepDirection};

pub(super) fn rows(series: Series) -> Vec<Row<LobbyAction>> {
    let Series { options, takes_turns, tally } = series;
    let board = options.board.stage_id().map_or_else(|| tr!("versus-open"), |id| tr!(format!("stage-{id}")));
    let target =
        options.target.map_or_else(|| tr!("versus-first-line"), |lead| tr!("versus-lead", lead = lead));
    let side = if options.first == Side::Oasis { tr!("oasis") } else { tr!("mud") };
    let first = if takes_turns { tr!("versus-in-turn") } else { side.clone() };
    let stepper =
        |label, value: String, change| Row::stepper(label, value, LobbyAction::ChangeSeries(change));
    let reset = LobbyAction::ChangeSeries(|to, _| to.tally = Tally::default());
    with_back([
        Row::new(tr!("versus-start"), LobbyAction::Go(Route::Versus(series)))
            .about(tr!("versus-start-about", side = side)),
        Row::new(tr!("remote"), LobbyAction::Go(Route::WithFriend(series))).about(tr!("remote-about")),
        stepper(tr!("versus-board"), board, |to, turn| {
            to.options.board = turn.among(&VersusBoard::ALL, &to.options.board)
        })
        .about(tr!("versus-board-about")),
        stepper(tr!("target"), target, |to, turn| {
            to.options.target = turn.among(&TARGETS, &to.options.target)
        })
        .about(tr!("versus-target-about")),
        stepper(tr!("versus-first"), first, change_first_move).about(tr!("versus-first-about")),
        Row::new(tr!("versus-reset"), reset).showing(text::tally(tally)).only_if(!tally.is_empty()),
    ])
}

fn change_first_move(series: &mut Series, turn: StepDirection) {
    let fixed = (!series.takes_turns).then_some(series.options.first);
    let fixed = turn.among(&[Some(Side::Oasis), Some(Side::Mud), None], &fixed);
    series.takes_turns = fixed.is_none();
    series.options.first = fixed.unwrap_or(Side::Oasis);
}
