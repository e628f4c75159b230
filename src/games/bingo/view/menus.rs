//! The results of a game, of a puzzle and of a lesson.

use egui::{Align2, Color32, Key, Painter, Rect, Ui, vec2};

use super::text::{best_text, outcome_text, signed};
use super::{Layout, colours, stars};
use crate::games::bingo::results::{self, BestResult};
use crate::games::bingo::rules::tutorial::Lesson;
use crate::games::bingo::rules::{Game, Mode, Outcome, Phase, Side, campaign, puzzles, week};
use crate::ui::i18n::tr;
use crate::ui::theme::{CREAM, OASIS_LIGHT, body, display};
use crate::ui::{self, Menu, Row, paint};

pub(crate) const FADE_TICKS: u32 = 30;
/// The ticks that each star takes to land.
const STAR_TICKS: u32 = 26;
/// From when a result begins to fade in until nothing on it moves.
pub(crate) const ANIMATION_TICKS: u32 = FADE_TICKS + 3 * STAR_TICKS;

const MARGIN: f32 = 20.0;
const STARS_HEIGHT: f32 = 76.0;
const HEADING_HEIGHT: f32 = 54.0;

#[derive(Clone, Copy)]
pub(crate) enum MenuAction {
    Pause,
    Resume,
    Again,
    ToggleGhost,
    /// Puts the line about a daily puzzle on the clipboard.
    CopyResult,
    /// The campaign stage or the puzzle with this id.
    Stage(&'static str),
    Lesson(Lesson),
    Review,
    /// Back to where the game was chosen: the lobby or the editor.
    Back,
    Title,
}

pub(crate) struct ResultPanel {
    pub heading: String,
    pub colour: Color32,
    pub text: String,
    pub rows: Vec<Row<MenuAction>>,
    pub stars: Option<u32>,
}

/// The page that ends a game. `best` is the player's best result before it, and `back` the label of the way back.
pub(crate) fn result(game: &Game, best: Option<BestResult>, back: String) -> ResultPanel {
    let stage = &game.stage;
    let outcome = game.outcome().unwrap_or(Outcome::Draw);
    let mode = stage.mode;
    let is_won = outcome == Outcome::Victory;
    let stars = results::stars_won(game);
    let mut lines = vec![summary(game)];
    lines.extend(match (&stage.puzzle, stars) {
        (Some(_), Some(_)) if game.assisted => Some(tr!("stars-after-hint")),
        (Some(puzzle), Some(stars @ ..3)) => {
            Some(tr!("stars-next", grains = puzzle.stars[stars as usize - 1]))
        }
        (None, _) if game.assisted => Some(tr!("assisted")),
        (None, Some(2)) => campaign::par(stage).map(|par| tr!("stars-par", rounds = par)),
        _ => None,
    });
    lines.extend(best.map(|best| tr!("best-before", result = best_text(best))));
    lines.extend((is_won && campaign::TRAIL.last() == Some(&&*stage.id)).then(|| tr!("campaign-done")));

    let (next, onward, again) = match mode {
        Mode::Puzzle => (puzzles::ids().skip_while(|&id| id != stage.id).nth(1), "next-puzzle", "try-again"),
        _ => (campaign::after(&stage.id), "next-stage", "play-again"),
    };
    let can_review = matches!(mode, Mode::Duel | Mode::SevenDays) && !game.moves.is_empty();
    let rows = [
        next.filter(|_| is_won).map(|id| Row::new(tr!(onward), MenuAction::Stage(id))),
        Some(Row::new(tr!(again), MenuAction::Again)),
        can_review.then(|| Row::new(tr!("review"), MenuAction::Review)),
        Some(Row::new(back, MenuAction::Back)),
        Some(Row::new(tr!("title-screen"), MenuAction::Title)),
    ];
    let colour = match outcome {
        Outcome::Draw => CREAM,
        _ => colours(if is_won { Side::Oasis } else { Side::Mud }).1,
    };
    let rows = rows.into_iter().flatten().collect();
    ResultPanel { heading: outcome_text(mode, outcome), colour, text: lines.join("\n"), rows, stars }
}

pub(crate) fn summary(game: &Game) -> String {
    let score = signed(game.net_score());
    let round = game.round;
    match game.stage.mode {
        Mode::Puzzle if game.outcome() == Some(Outcome::Victory) => {
            tr!("result-puzzle", grains = game.grains_used)
        }
        Mode::Puzzle => tr!("result-unsolved"),
        Mode::SevenDays => {
            tr!(
                "result-run",
                points = game.oasis_points,
                round = round,
                week = week::number(round, game.turn)
            )
        }
        _ if matches!(game.phase, Phase::Over { board_full: true, .. }) => {
            tr!("result-full", score = score, round = round)
        }
        Mode::Versus if game.stage.versus.target.is_some() => {
            tr!("result-versus-lead", oasis = game.oasis_points, mud = game.mud_points, round = round)
        }
        Mode::Versus => tr!("result-versus", round = round),
        Mode::Duel => {
            tr!("result-duel", score = score, round = round, oasis = game.oasis_points, mud = game.mud_points)
        }
    }
}

pub(crate) fn lesson_result(lesson: Lesson, is_passed: bool) -> ResultPanel {
    let onward = match Lesson::ALL.get(lesson as usize + 1) {
        Some(&next) => Row::new(tr!("next-lesson"), MenuAction::Lesson(next)),
        None => Row::new(tr!("start-campaign"), MenuAction::Stage(campaign::TRAIL[0])),
    };
    let mut rows = vec![
        onward,
        Row::new(tr!("try-again"), MenuAction::Again),
        Row::new(tr!("title-screen"), MenuAction::Title),
    ];
    rows.swap(0, usize::from(!is_passed));
    let (heading, colour, ending) = if is_passed {
        (tr!("well-done"), OASIS_LIGHT, "passed")
    } else {
        (tr!("not-quite"), CREAM, "failed")
    };
    let text = tr!(format!("lesson-{}-{ending}", lesson.name()));
    ResultPanel { heading, colour, text, rows, stars: None }
}

/// Where the parts of a result go.
struct Places {
    panel: Rect,
    words: Rect,
    rows: Rect,
}

impl ResultPanel {
    pub fn new(heading: String, colour: Color32, text: String, rows: Vec<Row<MenuAction>>) -> Self {
        Self { heading, colour, text, rows, stars: None }
    }

    pub fn add_line(&mut self, line: &str) {
        self.text = format!("{}\n{line}", self.text);
    }

    /// Fades in over its first `ticks`, and takes no choice until it is opaque.
    pub fn show(&self, ui: &Ui, layout: &Layout, menu: &mut Menu, ticks: u32) -> Option<MenuAction> {
        let mut fading = ui::fields::child(ui, "result", ui.ctx().content_rect());
        fading.set_opacity((ticks as f32 / FADE_TICKS as f32).min(1.0));
        let painter = fading.painter();
        let Places { panel, mut words, rows } = self.places(painter, layout);
        paint::panel(painter, panel, 20.0);
        if let Some(stars) = self.stars {
            let landed = ticks.saturating_sub(FADE_TICKS) as f32 / STAR_TICKS as f32;
            stars::row(painter, words.center_top() + vec2(0.0, 44.0), 32.0, landed.min(stars as f32));
            words.min.y += STARS_HEIGHT;
        }
        let (heading, text) = words.split_top_bottom_at_y(words.top() + HEADING_HEIGHT);
        paint::fitted(painter, heading, &self.heading, display(40.0), self.colour);
        paint::paragraph(painter, text.center_top(), text.width(), &self.text, body(16.0), CREAM);
        menu.ignores_space = true;
        let chosen = menu.show(&fading, rows, &self.rows).map(|(action, _)| action);
        chosen.or(ui::pressed(ui, &[Key::Escape]).then_some(MenuAction::Back)).filter(|_| ticks >= FADE_TICKS)
    }

    /// The words stand over the rows beside the board, and next to them under it.
    fn places(&self, painter: &Painter, layout: &Layout) -> Places {
        let room = layout.aside.shrink(MARGIN);
        let width = if layout.is_wide { room.width() } else { (room.width() - MARGIN) / 2.0 };
        let text_height = painter.layout(self.text.clone(), body(16.0), CREAM, width).size().y;
        let stars_height = if self.stars.is_some() { STARS_HEIGHT } else { 0.0 };
        let words = vec2(width, stars_height + HEADING_HEIGHT + text_height);
        let rows = vec2(width, Menu::height(self.rows.len()));
        if !layout.is_wide {
            let words = Align2::LEFT_CENTER.align_size_within_rect(words, room);
            let rows = Align2::RIGHT_CENTER.align_size_within_rect(rows, room);
            return Places { panel: words.union(rows).expand(MARGIN), words, rows };
        }
        let height = (words.y + MARGIN + rows.y).min(room.height());
        let both = Rect::from_center_size(room.center(), vec2(width, height));
        let (words, below) = both.split_top_bottom_at_y(both.top() + words.y);
        Places { panel: both.expand(MARGIN), words, rows: below.with_min_y(below.top() + MARGIN) }
    }
}

#[cfg(test)]
mod tests {
    use egui::Pos2;

    use super::*;
    use crate::games::bingo::results::Figures;
    use crate::games::bingo::rules::{Match, Move};

    #[test]
    fn the_longest_results_leave_the_whole_board_in_view_and_show_all_their_rows() {
        let game = Match::new(campaign::named("oracle").unwrap(), 1).unwrap().game().clone().with(|state| {
            state.phase = Phase::Over { outcome: Outcome::Victory, board_full: false };
            state.round = 99;
            state.moves = vec![Move::Pour(Vec::new())];
        });
        let best = BestResult { figures: Figures::Duel { score: 1200, rounds: 99 }, is_assisted: true };
        let mut results = vec![result(&game, Some(best), tr!("choose-another"))];
        results.extend(
            Lesson::ALL
                .into_iter()
                .flat_map(|lesson| [true, false].map(|is_passed| lesson_result(lesson, is_passed))),
        );
        let mut harness =
            egui_kittest::Harness::builder().with_context_setup(ui::theme::apply).build_ui(|ui| {
                for size in
                    [[1280, 720], [1220, 720], [3440, 1440], [900, 760], [900, 900], [680, 1040], [701, 1233]]
                {
                    let scale = ui::pixels_per_point(size);
                    let screen =
                        Rect::from_min_size(Pos2::ZERO, vec2(size[0] as f32, size[1] as f32) / scale);
                    let layout = Layout::new(screen, scale, false);
                    for result in &results {
                        let Places { panel, words, rows } = result.places(ui.painter(), &layout);
                        assert!(
                            !panel.intersects(layout.board.rect) && screen.contains_rect(panel),
                            "{size:?}"
                        );
                        assert!(
                            !words.intersects(rows) && rows.height() + 0.1 >= Menu::height(result.rows.len()),
                            "{size:?}"
                        );
                    }
                }
            });
        harness.step();
    }
}
