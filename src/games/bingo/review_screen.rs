//! The review of a finished game: its score by round, and each round's board with a better pour.

use egui::{Align2, Key, Painter, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::rules::review::{self, Review, Round, Win};
use super::rules::{Outcome, Replay};
use super::table::FreeBoard;
use super::view::text::signed;
use super::view::{Layout, previews};
use super::{LobbyPage, Route};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::platform::tasks::Task;
use crate::render::Graphics;
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, MUD_LIGHT, OASIS, OASIS_LIGHT, body, display};
use crate::ui::{self, Menu, Row, StepDirection, paint};

#[derive(Clone, Copy)]
enum ReviewAction {
    Round,
    GoOn,
    Again,
    Leave,
}

pub(super) struct ReviewScreen {
    board: FreeBoard,
    replay: Replay,
    coming: Option<Task<Review>>,
    review: Option<Review>,
    /// The index of the round that is shown. One past the last is the winning line.
    shown: usize,
    menu: Menu,
}

impl ReviewScreen {
    pub fn new(graphics: &Graphics, replay: Replay) -> Result<Self> {
        let game = replay.clone();
        Ok(Self {
            board: FreeBoard::new(graphics, &replay.stage.board)?,
            coming: Some(Task::spawn("review", move |token| {
                review::review(&game, &|| !token.is_cancelled())
            })),
            review: None,
            shown: 0,
            menu: Menu::default(),
            replay,
        })
    }

    fn round(&self) -> Option<&Round> {
        self.review.as_ref()?.rounds.get(self.shown)
    }

    fn win(&self) -> Option<&Win> {
        self.review.as_ref().filter(|review| self.shown == review.rounds.len())?.win.as_ref()
    }

    fn turn_to(&mut self, index: usize) -> Result<()> {
        let Some(review) = &self.review else { return Ok(()) };
        self.shown = index.min(review.rounds.len() - usize::from(review.win.is_none()));
        match (review.rounds.get(self.shown), &review.win) {
            (Some(round), _) => self.board.load(&round.field),
            (None, Some(win)) => self.board.load(&win.field),
            (None, None) => Ok(()),
        }
    }

    fn rows(&self) -> [Row<ReviewAction>; 4] {
        let number = match self.win() {
            Some(_) => tr!("review-end"),
            None => self.round().map_or(1, |round| round.number).to_string(),
        };
        [
            Row::stepper(tr!("review-round"), number, ReviewAction::Round).only_if(self.review.is_some()),
            Row::new(tr!("review-go-on"), ReviewAction::GoOn).only_if(self.round().is_some()),
            Row::new(tr!("play-again"), ReviewAction::Again),
            Row::new(tr!("choose-another"), ReviewAction::Leave),
        ]
    }

    /// What there is to say about what is shown.
    fn comment(&self) -> String {
        let Some(review) = &self.review else { return tr!("review-working") };
        let Some(round) = self.round() else {
            let lines = self.win().map_or(0, |win| win.lines.len());
            return tr!("review-win", lines = lines, round = review.rounds[review.decisive].number);
        };
        let mut lines = Vec::from_iter((self.shown == review.decisive).then(|| tr!("review-decisive")));
        let [before, after] = [round.score_before, round.score_after].map(signed);
        lines.push(match before == after {
            true => tr!("review-same-score", score = after),
            false => tr!("review-score", before = before, after = after),
        });
        let is_victory = self.replay.summary.outcome == Some(Outcome::Victory);
        lines.extend(match &round.better {
            Some(better) => Some(tr!("review-better", gain = better.gain)),
            None if is_victory && self.shown + 1 == review.rounds.len() => {
                review.win.is_some().then(|| tr!("review-winning-pour"))
            }
            None if is_victory && self.shown == review.decisive => None,
            None => Some(tr!("review-best")),
        });
        lines.join("\n\n")
    }

    fn paint_on_board(&self, painter: &Painter, layout: &Layout) {
        if let Some(win) = self.win() {
            previews::scored_lines(painter, layout.board, &win.lines);
        }
        let Some(round) = self.round() else { return };
        previews::open_lines(painter, layout.board, &round.board);
        previews::pile(painter, layout.board, &round.played, OASIS_LIGHT.gamma_multiply(0.4));
        if let Some(better) = &round.better {
            previews::pile(painter, layout.board, &better.pile, BRASS.gamma_multiply(0.6));
            previews::spots(painter, layout.board, &better.spots);
        }
    }
}

/// Plots the net score after each round. Returns the round that the mouse picks.
fn plot(ui: &Ui, area: Rect, review: &Review, shown: usize, target: u32) -> Option<usize> {
    let painter = ui.painter();
    let rounds = &review.rounds;
    painter.rect_filled(area, 8.0, INK);
    let inner = area.shrink2(vec2(12.0, 20.0));
    let reach = rounds.iter().map(|round| round.score_after.abs());
    let reach = reach.fold(target.into(), i64::max) as f32;
    let point = |index: usize, score: i64| {
        inner.lerp_inside(vec2(index as f32 / rounds.len() as f32, 0.5 - 0.5 * score as f32 / reach))
    };
    for (score, colour) in [(i64::from(target), OASIS_LIGHT), (0, FAINT), (-i64::from(target), MUD_LIGHT)] {
        let ends = [0, rounds.len()].map(|index| point(index, score));
        paint::dashes(painter, &ends, Stroke::new(1.0, colour.gamma_multiply(0.5)));
        painter.text(ends[0], Align2::LEFT_BOTTOM, signed(score), body(12.0), colour);
    }
    for (index, round) in rounds.iter().enumerate() {
        let ends = [point(index, round.score_before), point(index + 1, round.score_after)];
        let band = Rect::from_x_y_ranges(ends[0].x..=ends[1].x, area.shrink(3.0).y_range());
        if index == shown.min(rounds.len() - 1) {
            painter.rect_filled(band.expand2(vec2(1.0, 0.0)), 2.0, CREAM.gamma_multiply(0.2));
        }
        let colour = if round.score_after + round.score_before < 0 { MUD_LIGHT } else { OASIS };
        let level = inner.center().y;
        let under = Rect::from_two_pos(pos2(band.left(), level), ends[1]);
        painter.rect_filled(under, 0.0, colour.gamma_multiply(0.22));
        painter.line_segment(ends, Stroke::new(2.5, colour));
        if index == review.decisive {
            painter.circle(ends[0].lerp(ends[1], 0.5), 5.5, BRASS, Stroke::new(1.5, INK));
        }
    }
    let at =
        ui.interact(area, ui.scope_id().with("plot"), Sense::CLICK | Sense::DRAG).interact_pointer_pos()?;
    Some(((at.x - inner.left()) / inner.width() * rounds.len() as f32) as usize)
}

fn legend(painter: &Painter, top: Pos2) {
    for (row, (colour, text)) in
        [(OASIS_LIGHT, tr!("review-played")), (BRASS, tr!("review-suggested"))].into_iter().enumerate()
    {
        let at = top + vec2(8.0, 24.0 * row as f32);
        painter.rect_filled(Rect::from_center_size(at, vec2(16.0, 12.0)), 2.0, colour.gamma_multiply(0.7));
        painter.text(at + vec2(16.0, 0.0), Align2::LEFT_CENTER, text, body(15.0), FAINT);
    }
}

impl Screen for ReviewScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let layout = Layout::of(frame);
        let ui = frame.ui;
        let painter = frame.ui.painter();
        let leave = Route::Lobby(LobbyPage::of(&self.replay.stage), self.replay.stage.id.clone());
        match Task::poll(&mut self.coming) {
            Some(Ok(review)) if !review.rounds.is_empty() => {
                let first = if review.win.is_some() { review.rounds.len() } else { review.decisive };
                self.review = Some(review);
                self.turn_to(first)?;
            }
            Some(Ok(_)) => return Ok(leave.open()),
            Some(Err(problem)) => {
                frame.app.report(&problem);
                return Ok(leave.open());
            }
            None if self.coming.is_some() => ui.ctx().request_repaint_after_secs(0.05),
            None => {}
        }
        self.board.show(frame, layout.board);
        self.paint_on_board(painter, &layout);

        let [left, right] = layout.panels.map(|panel| {
            let panel = panel.with_max_y(panel.bottom().min(panel.top() + 420.0));
            paint::panel(painter, panel, 16.0);
            panel.shrink(16.0)
        });
        paint::fitted(painter, left.with_max_y(left.top() + 40.0), &tr!("review"), display(34.0), CREAM);
        let shown = self.shown;
        let mut wanted = None;
        if let Some(review) = &self.review {
            let area = left.with_min_y(left.top() + 52.0).with_max_y(left.bottom() - 62.0);
            wanted =
                plot(ui, area, review, shown, self.replay.stage.bot.target).filter(|&index| index != shown);
            legend(painter, area.left_bottom() + vec2(0.0, 24.0));
        }
        paint::paragraph(painter, right.center_top(), right.width(), &self.comment(), body(16.0), CREAM);
        let rows = self.rows();
        match self.menu.show(ui, right.with_min_y(right.bottom() - Menu::height(rows.len())), &rows) {
            Some((ReviewAction::Round, StepDirection::Back)) => wanted = Some(shown.saturating_sub(1)),
            Some((ReviewAction::Round, StepDirection::Next)) => wanted = Some(shown + 1),
            Some((ReviewAction::GoOn, _)) => {
                let turn = self.round().map_or(1, |round| round.turn);
                return Ok(Route::Branch(Box::new(self.replay.branch_at(turn))).open());
            }
            Some((ReviewAction::Again, _)) => {
                return Ok(Route::Play(self.replay.stage.clone(), self.replay.fixed_seed()).open());
            }
            Some((ReviewAction::Leave, _)) => return Ok(leave.open()),
            None if ui::pressed(ui, &[Key::Escape]) => return Ok(leave.open()),
            None => {}
        }
        if let Some(index) = wanted {
            self.turn_to(index)?;
            ui.ctx().request_repaint();
        }
        Ok(Route::of_dropped_file(frame).map_or(Transition::Stay, Route::open))
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.board.renew(graphics)
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.board.custom_pass()
    }
}
