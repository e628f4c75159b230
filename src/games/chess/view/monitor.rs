//! What the CRT shows: the evaluation, the moves, the computer's remark, and buttons.

use cozy_chess::Color;
use egui::{Align2, Pos2, Rect, Shape, Stroke, Ui, pos2, vec2};

use super::ViewState;
use crate::games::chess::layout::MONITOR_SIZE;
use crate::games::chess::menus::{self, MenuAction};
use crate::games::chess::opponent::Score;
use crate::games::chess::rules::{Game, TurnAction};
use crate::games::chess::session::Session;
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{body, display};
use crate::world::table::Crt;

const ROWS: usize = 5;
const ROW: f32 = 20.0;

/// One line of the move list.
#[derive(Debug, PartialEq)]
enum Entry {
    /// The move number, and White's and Black's moves.
    Moves(u16, [String; 2]),
    Removal(String),
}

fn entries(game: &Game) -> Vec<Entry> {
    let mut entries = Vec::new();
    for turn in game.turns() {
        let (notation, number) = (turn.notation.clone(), turn.before.fullmove_number());
        match (turn.action, turn.before.side_to_move(), entries.last_mut()) {
            (TurnAction::Remove(_), ..) => entries.push(Entry::Removal(notation)),
            (_, Color::White, _) => entries.push(Entry::Moves(number, [notation, String::new()])),
            (_, Color::Black, Some(Entry::Moves(_, [_, black]))) => *black = notation,
            (_, Color::Black, _) => entries.push(Entry::Moves(number, ["...".to_owned(), notation])),
        }
    }
    entries
}

/// The score as text from White's point of view, and White's share of the evaluation bar.
fn evaluation(session @ Session { score, .. }: &Session) -> (String, f32) {
    let game = session.game();
    let whites_fraction = |centipawns: i32| 1.0 / (1.0 + (-centipawns as f32 / 350.0).exp());
    match (game.ending(), *score) {
        (Some(_), _) => (
            game.result().replace("1/2", "½"),
            game.winner().map_or(0.5, |winner| f32::from(winner == Color::White)),
        ),
        (_, Some(Score::Mate(moves))) => (format!("#{moves}"), f32::from(moves > 0)),
        (_, Some(Score::Centipawns(count))) => {
            (format!("{:+.1}", (count as f32 / 10.0).round() / 10.0 + 0.0), whites_fraction(count))
        }
        (_, None) => ("...".to_owned(), 0.5),
    }
}

#[derive(Default)]
pub(super) struct Monitor {
    /// How many lines the move list is scrolled back, and the session's revision when it was scrolled.
    scroll: (usize, u32),
}

impl Monitor {
    /// Draws the monitor's UI in a square that starts at `corner`. Returns the button that was clicked.
    pub fn show(&mut self, ui: &Ui, corner: Pos2, state: &ViewState<'_>) -> Option<MenuAction> {
        let (painter, session, game) = (ui.painter(), state.session, state.session.game());
        let line = |top: f32, height: f32| {
            Rect::from_min_size(corner + vec2(13.0, top), vec2(MONITOR_SIZE - 26.0, height))
        };
        let built_in = || tr!(format!("chess-level-{}", session.options.level.number));
        let ((score, fraction), name) = (evaluation(session), session.engine_name().unwrap_or_else(built_in));
        let (left, right) = line(9.0, 26.0).split_left_right_at_fraction(0.66);
        paint::fitted_to(painter, left, Align2::LEFT_CENTER, &name, body(19.0), Crt::PHOSPHOR);
        paint::fitted_to(painter, right, Align2::RIGHT_CENTER, &score, display(24.0), Crt::PHOSPHOR);
        let bar = line(37.0, 6.0);
        painter.rect_filled(bar, 2.0, Crt::DIM);
        painter.rect_filled(bar.with_max_x(bar.lerp_inside(vec2(fraction, 0.0)).x), 2.0, Crt::PHOSPHOR);
        painter.vline(bar.center().x, bar.y_range().expand(2.0), Stroke::new(2.0, Crt::AMBER));

        self.show_moves(ui, line(48.0, ROW * ROWS as f32), state);
        painter.hline(bar.x_range(), corner.y + 152.0, Stroke::new(1.5, Crt::DIM));
        let is_searching = session.is_thinking() && !session.is_players_move() && session.animator.is_idle();
        let remark =
            if is_searching && state.is_playing { tr!("chess-says-thinking") } else { tr!(session.remark) };
        let words = painter.layout(remark, body(17.0), Crt::AMBER, bar.width());
        painter.galley(
            Align2::LEFT_CENTER.align_size_within_rect(words.size(), line(154.0, 44.0)).min,
            words,
            Crt::AMBER,
        );

        let removal = if state.controls.is_removing {
            tr!("cancel")
        } else {
            tr!("chess-remove", count = game.removals_left())
        };
        let last = if game.ending().is_some() {
            (tr!("new"), MenuAction::NewGame)
        } else {
            (tr!("chess-resign"), MenuAction::AskToResign)
        };
        let buttons = [
            ((tr!("undo"), MenuAction::TakeBack), game.can_take_back(), 0.0..=60.0),
            ((removal, MenuAction::Remove), menus::can_remove(game), 65.0..=153.0),
            // A double click on Resign must not go on to New.
            (
                last,
                game.ending().is_none() || session.animator.turn_age > crate::base::clock::ticks(0.5),
                158.0..=224.0,
            ),
        ];
        let mut clicked = None;
        for ((label, choice), is_enabled, span) in buttons {
            let row = line(202.0, 35.0);
            let place = row.with_min_x(row.left() + span.start()).with_max_x(row.left() + span.end());
            clicked =
                clicked.or(Crt::button(ui, place, &label, is_enabled && state.is_playing).then_some(choice));
        }
        clicked
    }

    fn show_moves(&mut self, ui: &Ui, area: Rect, &ViewState { session, is_playing, .. }: &ViewState<'_>) {
        let (painter, entries) = (ui.painter(), entries(session.game()));
        let hidden = entries.len().saturating_sub(ROWS);
        let mut scroll = if self.scroll.1 == session.revision { self.scroll.0.min(hidden) } else { 0 };
        for (direction, can_scroll) in
            [(-1.0, scroll < hidden), (1.0, scroll > 0)].into_iter().filter(|_| hidden > 0)
        {
            let place =
                Rect::from_center_size(area.right_center() + vec2(-13.0, 25.0 * direction), vec2(26.0, 46.0));
            if Crt::button(ui, place, "", can_scroll && is_playing) {
                scroll = if direction < 0.0 {
                    (scroll + ROWS - 1).min(hidden)
                } else {
                    scroll.saturating_sub(ROWS - 1)
                };
            }
            let corners =
                [(0.0, 6.0), (6.0, -4.0), (-6.0, -4.0)].map(|(x, y)| place.center() + vec2(x, y) * direction);
            painter.add(Shape::convex_polygon(
                corners.into(),
                if can_scroll { Crt::AMBER } else { Crt::DIM },
                Stroke::NONE,
            ));
        }
        self.scroll = (scroll, session.revision);
        if entries.is_empty() && session.game().ending().is_none() {
            let text = tr!("chess-to-move", side = menus::side_name(session.game().board().side_to_move()));
            paint::fitted(painter, area, &text, body(19.0), Crt::PHOSPHOR.lerp_to_gamma(Crt::DIM, 0.4));
        }
        for (row, entry) in entries.iter().skip(hidden - scroll).take(ROWS).enumerate() {
            let write = |[left, width]: [f32; 2], align, text: &str, colour| {
                let place = Rect::from_min_size(
                    pos2(area.left() + left, area.top() + ROW * row as f32),
                    vec2(width, ROW),
                );
                paint::fitted_to(painter, place, align, text, body(19.0), colour);
            };
            match entry {
                Entry::Moves(number, [white, black]) => {
                    write(
                        [0.0, 32.0],
                        Align2::RIGHT_CENTER,
                        &format!("{number}."),
                        Crt::PHOSPHOR.lerp_to_gamma(Crt::DIM, 0.5),
                    );
                    write([42.0, 72.0], Align2::LEFT_CENTER, white, Crt::PHOSPHOR);
                    write([120.0, 72.0], Align2::LEFT_CENTER, black, Crt::PHOSPHOR);
                }
                Entry::Removal(piece) => write(
                    [42.0, 150.0],
                    Align2::LEFT_CENTER,
                    &tr!("chess-removed", piece = piece),
                    Crt::AMBER,
                ),
            }
        }
    }
}

#[test]
fn the_sheet_pairs_the_moves_around_a_removal() {
    let game = crate::games::chess::rules::tests::played(
        "4k2r/p7/8/8/8/8/P7/4K3 b k - 0 9",
        Color::Black,
        "O-O a4 -a4 a5 Kd2",
    );
    let moves = |number, pair: [&str; 2]| Entry::Moves(number, pair.map(str::to_owned));
    let expected = [
        moves(9, ["...", "O-O"]),
        moves(10, ["a4", ""]),
        Entry::Removal("a4".to_owned()),
        moves(10, ["...", "a5"]),
        moves(11, ["Kd2", ""]),
    ];
    assert_eq!(entries(&game), expected);
}
