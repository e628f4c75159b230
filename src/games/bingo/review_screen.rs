//! The review of a finished game: its score by round, and each round's board with a better pour.

use egui::{Align2, Key, Painter, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::rules::Replay;
use super::rules::review::{self, Review, Round};
use super::table::Table;
use super::view::text::signed;
use super::view::{Layout, previews, show_flat_board};
use super::worker::Pending;
use super::{LobbyPage, Route};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::render::Graphics;
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, MUD_LIGHT, OASIS, OASIS_LIGHT, body, display};
use crate::ui::{self, Menu, Row, StepDirection, paint};

#[derive(Clone, Copy)]
enum Choice {
    Round,
    GoOn,
    Again,
    Leave,
}

pub(super) struct ReviewScreen {
    table: Table,
    replay: Replay,
    coming: Option<Pending<Review>>,
    /// The review once it has come, and the index of the round that is shown.
    review: Option<(Review, usize)>,
    menu: Menu,
}

impl ReviewScreen {
    pub fn new(graphics: &Graphics, replay: Replay) -> Result<Self> {
        let game = replay.clone();
        Ok(Self {
            table: Table::new(graphics, replay.stage.clone(), replay.seed)?,
            coming: Some(Pending::spawn(move |is_wanted| review::review(&game, is_wanted))),
            review: None,
            menu: Menu::default(),
            replay,
        })
    }

    fn round(&self) -> Option<&Round> {
        self.review.as_ref().map(|(review, shown)| &review.rounds[*shown])
    }

    fn show_round(&mut self, index: usize) -> Result<()> {
        let Some((review, shown)) = &mut self.review else { return Ok(()) };
        *shown = index.min(review.rounds.len() - 1);
        self.table.show_still(review.rounds[*shown].game.clone(), review.rounds[*shown].field())
    }

    fn rows(&self) -> [Row<Choice>; 4] {
        let number = self.round().map(|round| round.game.round);
        [
            Row::stepper(tr!("review-round"), number.unwrap_or(1), Choice::Round).only_if(number.is_some()),
            Row::new(tr!("review-go-on"), Choice::GoOn).only_if(number.is_some()),
            Row::new(tr!("play-again"), Choice::Again),
            Row::new(tr!("choose-another"), Choice::Leave),
        ]
    }

    /// What there is to say about the round that is shown.
    fn comment(&self) -> String {
        let Some((review, shown)) = &self.review else { return tr!("review-working") };
        let round = &review.rounds[*shown];
        let mut lines = Vec::from_iter((*shown == review.decisive).then(|| tr!("review-decisive")));
        let [before, after] = [round.game.net_score(), round.score_after].map(signed);
        lines.push(match before == after {
            true => tr!("review-same-score", score = after),
            false => tr!("review-score", before = before, after = after),
        });
        lines.push(match &round.better {
            Some(better) => tr!("review-better", gain = better.gain),
            None => tr!("review-best"),
        });
        lines.join("\n\n")
    }
}

/// Plots the net score after each round. Returns the round that the mouse picks.
fn plot(ui: &Ui, area: Rect, review: &Review, shown: usize, target: u32) -> Option<usize> {
    let (painter, rounds) = (ui.painter(), &review.rounds);
    painter.rect_filled(area, 8.0, INK);
    let (inner, reach) = (area.shrink2(vec2(12.0, 20.0)), rounds.iter().map(|round| round.score_after.abs()));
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
        let ends = [point(index, round.game.net_score()), point(index + 1, round.score_after)];
        let band = Rect::from_x_y_ranges(ends[0].x..=ends[1].x, area.shrink(3.0).y_range());
        if index == shown {
            painter.rect_filled(band.expand2(vec2(1.0, 0.0)), 2.0, CREAM.gamma_multiply(0.2));
        }
        let colour = if round.score_after + round.game.net_score() < 0 { MUD_LIGHT } else { OASIS };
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
        let (layout, ui, painter) = (Layout::of(frame), frame.ui, frame.ui.painter());
        let leave = Route::Lobby(LobbyPage::of(&self.replay.stage), self.replay.stage.id.clone());
        let mut wanted = None;
        match Pending::poll(&mut self.coming) {
            Some(Ok(review)) if !review.rounds.is_empty() => {
                wanted = Some(review.decisive);
                self.review = Some((review, 0));
            }
            Some(failed) => {
                failed.inspect_err(|problem| frame.app.report(problem)).ok();
                return Ok(leave.open());
            }
            None => self.coming.iter().for_each(|_| ui.ctx().request_repaint_after_secs(0.05)),
        }
        show_flat_board(frame, &mut self.table, layout.board);
        if let Some(round) = self.round().filter(|_| wanted.is_none()) {
            previews::open_lines(painter, layout.board, &round.game.board);
            previews::pile(painter, layout.board, &round.played, OASIS_LIGHT.gamma_multiply(0.4));
            if let Some(better) = &round.better {
                previews::pile(painter, layout.board, &better.pile, BRASS.gamma_multiply(0.6));
                previews::spots(painter, layout.board, &better.spots);
            }
        }

        let [left, right] = layout.panels.map(|panel| {
            let panel = panel.with_max_y(panel.bottom().min(panel.top() + 420.0));
            paint::panel(painter, panel, 16.0);
            panel.shrink(16.0)
        });
        paint::fitted(painter, left.with_max_y(left.top() + 40.0), &tr!("review"), display(34.0), CREAM);
        if let Some((review, shown)) = &self.review {
            let area = left.with_min_y(left.top() + 52.0).with_max_y(left.bottom() - 62.0);
            wanted = wanted
                .or(plot(ui, area, review, *shown, self.replay.stage.bot.target)
                    .filter(|index| index != shown));
            legend(painter, area.left_bottom() + vec2(0.0, 24.0));
        }
        paint::paragraph(painter, right.center_top(), right.width(), &self.comment(), body(16.0), CREAM);
        let (rows, shown) = (self.rows(), self.review.as_ref().map_or(0, |(_, shown)| *shown));
        match self.menu.show(ui, right.with_min_y(right.bottom() - Menu::height(rows.len())), &rows) {
            Some((Choice::Round, StepDirection::Back)) => wanted = Some(shown.saturating_sub(1)),
            Some((Choice::Round, StepDirection::Next)) => wanted = Some(shown + 1),
            Some((Choice::GoOn, _)) => {
                let turn = self.round().map_or(1, |round| round.game.turns);
                return Ok(Route::Resume(None, self.replay.branch_at(turn)).open());
            }
            Some((Choice::Again, _)) => {
                return Ok(Route::Play(self.replay.stage.clone(), self.replay.fixed_seed()).open());
            }
            Some((Choice::Leave, _)) => return Ok(leave.open()),
            None if ui::pressed(ui, &[Key::Escape]) => return Ok(leave.open()),
            None => {}
        }
        if let Some(index) = wanted {
            self.show_round(index)?;
            ui.ctx().request_repaint();
        }
        Ok(Route::of_dropped_file(frame).map_or(Transition::Stay, Route::open))
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.table = Table::new(graphics, self.replay.stage.clone(), self.replay.seed)?;
        self.show_round(self.review.as_ref().map_or(0, |(_, shown)| *shown))
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(&mut self.table)
    }
}
