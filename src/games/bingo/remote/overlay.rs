//! What a remote game shows beyond a local one: the other's pointer, the state of the room, and its pages.

use std::time::Duration;

use egui::{Color32, Painter, Pos2, Stroke, vec2};

use super::session::Session;
use super::visit::Visit;
use crate::games::bingo::rules::versus::Tally;
use crate::games::bingo::rules::{Game, Outcome, Phase, Side};
use crate::games::bingo::table::{BoardRect, colours};
use crate::games::bingo::view::menus::{self, MenuAction, ResultPanel};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, INK, body};
use crate::ui::{self, Page, Row, paint};

/// A ring with a name, for the player whose turn it is not.
pub(super) fn paint_pointer(painter: &Painter, board: BoardRect, at: Pos2, side: Side, name: &str) {
    let centre = board.to_screen(at.x + 0.5, at.y + 0.5);
    let colour = colours(side).1;
    painter.circle_stroke(centre, 7.0, Stroke::new(4.5, INK.gamma_multiply(0.6)));
    painter.circle_stroke(centre, 7.0, Stroke::new(2.0, colour));
    paint::outlined(painter, centre - vec2(0.0, 20.0), name, body(14.0), colour);
}

fn minutes_and_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// What is wrong with a connection, for as long as it may mend.
pub(super) fn trouble(session: &Session) -> Option<String> {
    let own =
        session.time_to_reconnect().map(|time| tr!("remote-reconnecting", time = minutes_and_seconds(time)));
    let absentee = session.absentee().filter(|_| session.departure().is_none());
    own.or(absentee
        .map(|(side, time)| tr!("remote-away", name = session.name(side), time = minutes_and_seconds(time))))
}

/// The line under the board, where it differs from a local game's.
pub(super) fn hint(session: &Session, game: &Game) -> Option<(String, Color32)> {
    let is_own_turn = session.own_side() == Some(game.turn);
    let colour = colours(game.turn).1;
    match trouble(session) {
        Some(trouble) => Some((trouble, BRASS)),
        None if !game.can_pour() => None,
        None if is_own_turn => {
            (game.phase == Phase::Aiming && game.turns > 2).then(|| (tr!("your-turn"), colour))
        }
        None if session.own_side().is_none() => {
            Some((tr!("remote-watching", name = session.name(game.turn)), colour))
        }
        None => Some((tr!("remote-their-turn", name = session.name(game.turn)), colour)),
    }
}

fn tally(session: &Session) -> String {
    let Tally { wins: [oasis_wins, mud_wins], draws } = session.tally();
    let [oasis, mud] = Side::BOTH.map(|side| session.name(side));
    let score = format!("{oasis} {oasis_wins} – {mud_wins} {mud}");
    if draws > 0 { tr!("remote-with-draws", score = score, draws = draws) } else { score }
}

/// The tally, and how many are watching.
pub(super) fn standing(session: &Session) -> String {
    match session.watchers() {
        0 => tally(session),
        count => tr!("remote-with-watchers", score = tally(session), count = count),
    }
}

/// The page until the game begins.
pub(super) fn waiting_page(visit: &Visit) -> Page {
    let session = &visit.session;
    let (heading, text) = match trouble(session) {
        _ if !session.is_in_room() => (tr!("remote-connecting"), session.room.relay.host().to_owned()),
        Some(trouble) => (tr!("remote-waiting"), trouble),
        None if session.has_both_players() => (tr!("remote-connecting"), String::new()),
        None => (
            tr!("remote-waiting"),
            format!("{}\n\n{}\n\n{}", tr!("remote-send-link"), visit.link(), visit.reach()),
        ),
    };
    Page { text, ..Page::new(heading) }
}

fn leaving_rows() -> [Row<MenuAction>; 2] {
    [Row::new(tr!("remote-leave"), MenuAction::Back), Row::new(tr!("title-screen"), MenuAction::Title)]
}

/// What ends a game that has been won, drawn or stopped.
pub(super) fn result(session: &Session, game: &Game) -> ResultPanel {
    if let Some(stop) = session.stop() {
        let kept =
            if game.moves.is_empty() { String::new() } else { format!("\n{}", tr!("remote-replay-kept")) };
        let text = ui::capitalised(&stop.message()) + &kept;
        return ResultPanel::new(tr!("remote-stopped"), CREAM, text, leaving_rows().into());
    }
    let winner = match game.outcome() {
        Some(Outcome::Victory) => Some(Side::Oasis),
        Some(Outcome::Defeat) => Some(Side::Mud),
        _ => None,
    };
    let (heading, colour) = match winner {
        None => (tr!("draw"), CREAM),
        Some(side) if session.own_side() == winner => (tr!("victory"), colours(side).1),
        Some(side) => (tr!("side-wins", side = session.name(side)), colours(side).1),
    };
    let departure = session.departure();
    let asker = Side::BOTH.into_iter().find(|&side| session.wants_rematch(side));
    let news =
        departure.as_ref().map(|departure| departure.message()).or_else(|| trouble(session)).or_else(|| {
            asker.map(|side| match session.own_side() == asker {
                true => tr!("remote-rematch-asked", name = session.name(side.other())),
                false => tr!("remote-rematch-wanted", name = session.name(side)),
            })
        });
    let lines: Vec<_> = [menus::summary(game), tally(session)].into_iter().chain(news).collect();
    let rematch = session.own_side().map(|side| {
        Row::new(tr!("remote-rematch"), MenuAction::Again)
            .only_if(departure.is_none() && !session.wants_rematch(side))
    });
    ResultPanel::new(heading, colour, lines.join("\n"), rematch.into_iter().chain(leaving_rows()).collect())
}
