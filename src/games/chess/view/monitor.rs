//! What the CRT shows: the evaluation, the moves, the computer's remark, and buttons.

use cozy_chess::Color;
use egui::{Align2, Pos2, Rect, Shape, Stroke, Ui, pos2, vec2};

use super::Shown;
use crate::games::chess::menus::{self, Choice};
use crate::games::chess::opponent::Score;
use crate::games::chess::rules::{Act, Game};
use crate::games::chess::session::Session;
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{body, display};
use crate::world::table::Crt;

/// In points. On the table a point comes to about a pixel at 1280 x 720.
pub(super) const SIZE: f32 = 250.0;
const ROWS: usize = 5;
const ROW: f32 = 20.0;

/// One line of the score sheet.
#[derive(Debug, PartialEq)]
enum Entry {
    /// The move's number, then White's and Black's.
    Moves(u16, [String; 2]),
    Removal(String),
}

fn entries(game: &Game) -> Vec<Entry> {
    let mut entries = Vec::new();
    for turn in game.turns() {
        let (notation, number) = (turn.notation.clone(), turn.before.fullmove_number());
        match (turn.act, turn.before.side_to_move(), entries.last_mut()) {
            (Act::Remove(_), ..) => entries.push(Entry::Removal(notation)),
            (_, Color::White, _) => entries.push(Entry::Moves(number, [notation, String::new()])),
            (_, Color::Black, Some(Entry::Moves(_, [_, black]))) => *black = notation,
            (_, Color::Black, _) => entries.push(Entry::Moves(number, ["...".to_owned(), notation])),
        }
    }
    entries
}

/// From White's side, as chess programs write it.
fn evaluation(Session { game, score, .. }: &Session) -> (String, f32) {
    let whites_share = |hundredths: i32| 1.0 / (1.0 + (-hundredths as f32 / 350.0).exp());
    match (game.ending(), *score) {
        (Some(_), _) => (
            game.result().replace("1/2", "½"),
            game.winner().map_or(0.5, |winner| f32::from(winner == Color::White)),
        ),
        (_, Some(Score::Mate(moves))) => (format!("#{moves}"), f32::from(moves > 0)),
        (_, Some(Score::Hundredths(count))) => {
            (format!("{:+.1}", (count as f32 / 10.0).round() / 10.0 + 0.0), whites_share(count))
        }
        (_, None) => ("...".to_owned(), 0.5),
    }
}

#[derive(Default)]
pub(super) struct Monitor {
    /// How many lines the sheet is wound back, and the session's revision at which it was.
    wound: (usize, u32),
}

impl Monitor {
    /// Fills a square from `corner`. Returns what a click asks for.
    pub fn show(&mut self, ui: &Ui, corner: Pos2, shown: &Shown<'_>) -> Option<Choice> {
        let (painter, session, game) = (ui.painter(), shown.session, &shown.session.game);
        let line =
            |top: f32, height: f32| Rect::from_min_size(corner + vec2(13.0, top), vec2(SIZE - 26.0, height));
        let built_in = || tr!(format!("chess-level-{}", session.terms.level.number));
        let ((score, share), name) = (evaluation(session), session.engine_name().unwrap_or_else(built_in));
        let (left, right) = line(9.0, 26.0).split_left_right_at_fraction(0.66);
        paint::fitted_to(painter, left, Align2::LEFT_CENTER, &name, body(19.0), Crt::PHOSPHOR);
        paint::fitted_to(painter, right, Align2::RIGHT_CENTER, &score, display(24.0), Crt::PHOSPHOR);
        let bar = line(37.0, 6.0);
        painter.rect_filled(bar, 2.0, Crt::DIM);
        painter.rect_filled(bar.with_max_x(bar.lerp_inside(vec2(share, 0.0)).x), 2.0, Crt::PHOSPHOR);
        painter.vline(bar.center().x, bar.y_range().expand(2.0), Stroke::new(2.0, Crt::AMBER));

        self.show_sheet(ui, line(48.0, ROW * ROWS as f32), shown);
        painter.hline(bar.x_range(), corner.y + 152.0, Stroke::new(1.5, Crt::DIM));
        let is_pondering = session.is_thinking() && !session.is_players_move() && session.director.is_idle();
        let remark = if is_pondering { tr!("chess-says-thinking") } else { tr!(session.remark) };
        let words = painter.layout(remark, body(17.0), Crt::AMBER, bar.width());
        painter.galley(
            Align2::LEFT_CENTER.align_size_within_rect(words.size(), line(154.0, 44.0)).min,
            words,
            Crt::AMBER,
        );

        let removal = if shown.controls.is_removing {
            tr!("cancel")
        } else {
            tr!("chess-remove", count = game.removals_left())
        };
        let last = if game.ending().is_some() {
            (tr!("new"), Choice::NewGame)
        } else {
            (tr!("chess-resign"), Choice::Resign)
        };
        let buttons = [
            ((tr!("undo"), Choice::TakeBack), game.can_take_back(), 0.0..=60.0),
            ((removal, Choice::Remove), menus::can_remove(game), 65.0..=153.0),
            // A double click on Resign must not go on to New.
            (
                last,
                game.ending().is_none() || session.director.turn_age > crate::base::clock::ticks(0.5),
                158.0..=224.0,
            ),
        ];
        let mut clicked = None;
        for ((label, choice), is_enabled, span) in buttons {
            let row = line(202.0, 35.0);
            let place = row.with_min_x(row.left() + span.start()).with_max_x(row.left() + span.end());
            clicked =
                clicked.or(Crt::button(ui, place, &label, is_enabled && shown.is_live).then_some(choice));
        }
        clicked
    }

    fn show_sheet(&mut self, ui: &Ui, room: Rect, &Shown { session, is_live, .. }: &Shown<'_>) {
        let (painter, entries) = (ui.painter(), entries(&session.game));
        let hidden = entries.len().saturating_sub(ROWS);
        let mut wound = if self.wound.1 == session.revision { self.wound.0.min(hidden) } else { 0 };
        for (way, can_wind) in [(-1.0, wound < hidden), (1.0, wound > 0)].into_iter().filter(|_| hidden > 0) {
            let place =
                Rect::from_center_size(room.right_center() + vec2(-13.0, 25.0 * way), vec2(26.0, 46.0));
            if Crt::button(ui, place, "", can_wind && is_live) {
                wound =
                    if way < 0.0 { (wound + ROWS - 1).min(hidden) } else { wound.saturating_sub(ROWS - 1) };
            }
            let corners =
                [(0.0, 6.0), (6.0, -4.0), (-6.0, -4.0)].map(|(x, y)| place.center() + vec2(x, y) * way);
            painter.add(Shape::convex_polygon(
                corners.into(),
                if can_wind { Crt::AMBER } else { Crt::DIM },
                Stroke::NONE,
            ));
        }
        self.wound = (wound, session.revision);
        if entries.is_empty() && session.game.ending().is_none() {
            let text = tr!("chess-to-move", side = menus::side_name(session.game.board().side_to_move()));
            paint::fitted(painter, room, &text, body(19.0), Crt::PHOSPHOR.lerp_to_gamma(Crt::DIM, 0.4));
        }
        for (row, entry) in entries.iter().skip(hidden - wound).take(ROWS).enumerate() {
            let write = |[left, width]: [f32; 2], align, text: &str, colour| {
                let place = Rect::from_min_size(
                    pos2(room.left() + left, room.top() + ROW * row as f32),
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
