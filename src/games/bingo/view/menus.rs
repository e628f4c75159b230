//! The results of a game, of a puzzle and of a lesson.

use egui::{Rect, Ui, vec2};

use super::text::{best_text, outcome_text, signed};
use super::{colours, stars};
use crate::app::user_data::Best;
use crate::games::bingo::rules::tutorial::Lesson;
use crate::games::bingo::rules::{Game, Mode, Outcome, Phase, Side, campaign, puzzles, week};
use crate::ui::i18n::tr;
use crate::ui::theme::{CREAM, OASIS_LIGHT, body};
use crate::ui::{self, Menu, Page, Row};

pub(crate) const FADE_TICKS: u32 = 30;
/// The ticks that each star takes to land.
const STAR_TICKS: u32 = 26;
/// From when a result begins to fade in until nothing on it moves.
pub(crate) const ANIMATION_TICKS: u32 = FADE_TICKS + 3 * STAR_TICKS;

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Pause,
    Resume,
    Again,
    ToggleGhost,
    /// The campaign stage or the puzzle with this id.
    Stage(&'static str),
    Lesson(Lesson),
    Review,
    /// Back to where the game was chosen: the lobby or the editor.
    Back,
    Title,
}

pub(crate) struct Dialog {
    page: Page,
    rows: Vec<Row<Choice>>,
    stars: Option<u32>,
}

/// The page that ends a game. `best` is the player's best result before it, and `back` the label of the way back.
pub(crate) fn result(game: &Game, best: Option<(Best, bool)>, back: String) -> Dialog {
    let (stage, outcome) = (&game.stage, game.outcome().unwrap_or(Outcome::Draw));
    let (mode, is_won) = (stage.mode, outcome == Outcome::Victory);
    let is_campaign_win = is_won && campaign::index_of(&stage.id).is_some();
    let stars =
        game.puzzle_stars().or(is_campaign_win.then(|| campaign::stars(stage, game.round, game.assisted)));
    let mut lines = vec![summary(game)];
    lines.extend(match (&stage.puzzle, stars) {
        (Some(_), Some(_)) if game.assisted => Some(tr!("stars-after-hint")),
        (Some(puzzle), Some(stars @ ..3)) => {
            Some(tr!("stars-next", grains = puzzle.stars[stars as usize - 1]))
        }
        (None, _) if game.assisted => Some(tr!("assisted")),
        (None, Some(2)) => Some(tr!("stars-par", rounds = campaign::par(stage))),
        _ => None,
    });
    lines.extend(best.map(|best| tr!("best-before", result = best_text(mode, best))));
    lines.extend((is_won && campaign::TRAIL.last() == Some(&&*stage.id)).then(|| tr!("campaign-done")));

    let (next, onward, again) = match mode {
        Mode::Puzzle => (puzzles::ids().skip_while(|&id| id != stage.id).nth(1), "next-puzzle", "try-again"),
        _ => (campaign::after(&stage.id), "next-stage", "play-again"),
    };
    let can_review = matches!(mode, Mode::Duel | Mode::SevenDays) && !game.moves.is_empty();
    let rows = [
        next.filter(|_| is_won).map(|id| Row::new(tr!(onward), Choice::Stage(id))),
        Some(Row::new(tr!(again), Choice::Again)),
        can_review.then(|| Row::new(tr!("review"), Choice::Review)),
        Some(Row::new(back, Choice::Back)),
        Some(Row::new(tr!("title-screen"), Choice::Title)),
    ];
    let colour = match outcome {
        Outcome::Draw => CREAM,
        _ => colours(if is_won { Side::Oasis } else { Side::Mud }).1,
    };
    let page = Page { heading: outcome_text(mode, outcome), colour, text: lines.join("\n") };
    Dialog { page, rows: rows.into_iter().flatten().collect(), stars }
}

fn summary(game: &Game) -> String {
    let (score, round) = (signed(game.net_score()), game.round);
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
        Mode::Versus => tr!("result-versus", round = round),
        Mode::Duel => {
            tr!("result-duel", score = score, round = round, oasis = game.oasis_points, mud = game.mud_points)
        }
    }
}

pub(crate) fn lesson_result(lesson: Lesson, is_passed: bool) -> Dialog {
    let onward = match Lesson::ALL.get(lesson as usize + 1) {
        Some(&next) => Row::new(tr!("next-lesson"), Choice::Lesson(next)),
        None => Row::new(tr!("start-campaign"), Choice::Stage(campaign::TRAIL[0])),
    };
    let mut rows =
        vec![onward, Row::new(tr!("try-again"), Choice::Again), Row::new(tr!("title-screen"), Choice::Title)];
    rows.swap(0, usize::from(!is_passed));
    let (heading, colour, ending) = if is_passed {
        (tr!("well-done"), OASIS_LIGHT, "passed")
    } else {
        (tr!("not-quite"), CREAM, "failed")
    };
    let page = Page { heading, colour, text: tr!(format!("lesson-{}-{ending}", lesson.name())) };
    Dialog { page, rows, stars: None }
}

impl Dialog {
    /// Fades in over its first `ticks`, and takes no choice until it is opaque.
    pub fn show(&self, ui: &Ui, area: Rect, menu: &mut Menu, ticks: u32) -> Option<Choice> {
        let mut fading = ui::fields::child(ui, "result", ui.ctx().content_rect());
        fading.set_opacity((ticks as f32 / FADE_TICKS as f32).min(1.0));
        menu.ignores_space = true;
        let chosen = self.page.show(&fading, area, menu, &self.rows, Choice::Back);
        if let Some(stars) = self.stars {
            // They stand on the page's upper edge, which its text and its rows push up from the middle.
            let text = ui.painter().layout(self.page.text.clone(), body(16.0), CREAM, area.width() - 48.0);
            let centre =
                area.center() - vec2(0.0, (text.size().y + Menu::height(self.rows.len())) / 2.0 + 76.0);
            let landed = ticks.saturating_sub(FADE_TICKS) as f32 / STAR_TICKS as f32;
            stars::row(fading.painter(), centre, 36.0, landed.min(stars as f32));
        }
        chosen.map(|(choice, _)| choice).filter(|_| ticks >= FADE_TICKS)
    }
}
