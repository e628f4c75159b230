//! The results of a game and of a lesson.

use egui::{Rect, Ui};

use super::colours;
use super::text::{best_text, outcome_text, signed};
use crate::app::user_data::Best;
use crate::games::bingo::rules::tutorial::Lesson;
use crate::games::bingo::rules::{Game, Mode, Outcome, Phase, Side, campaign, week};
use crate::ui::i18n::tr;
use crate::ui::theme::{CREAM, OASIS_LIGHT};
use crate::ui::{self, Menu, Page, Row};

pub(crate) const FADE_TICKS: u32 = 30;

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Pause,
    Resume,
    Again,
    /// The campaign stage with this index.
    Stage(usize),
    Lesson(Lesson),
    Lobby,
    Title,
}

type Dialog = (Page, Vec<Row<Choice>>);

/// The page that ends a game. `best` is the player's best result before it.
pub(crate) fn result(game: &Game, best: Option<(Best, bool)>) -> Dialog {
    let (mode, outcome) = (game.stage.mode, game.outcome().unwrap_or(Outcome::Draw));
    let is_full = matches!(game.phase, Phase::Over { board_full: true, .. });
    let (score, round) = (signed(game.net_score()), game.round);
    let mut lines = vec![match mode {
        Mode::SevenDays => {
            tr!(
                "result-run",
                points = game.oasis_points,
                round = round,
                week = week::number(game.round, game.turn)
            )
        }
        _ if is_full => tr!("result-full", score = score, round = round),
        Mode::Versus => tr!("result-versus", round = round),
        Mode::Duel => {
            tr!("result-duel", score = score, round = round, oasis = game.oasis_points, mud = game.mud_points)
        }
    }];
    lines.extend(game.assisted.then(|| tr!("assisted")));
    lines.extend(best.map(|best| tr!("best-before", result = best_text(mode, best))));

    let mut rows = vec![
        Row::new(tr!("play-again"), Choice::Again),
        Row::new(tr!("choose-another"), Choice::Lobby),
        Row::new(tr!("title-screen"), Choice::Title),
    ];
    match campaign::index_of(&game.stage.id).filter(|_| outcome == Outcome::Victory).map(|index| index + 1) {
        Some(next) if next < campaign::STAGES.len() => {
            rows.insert(0, Row::new(tr!("next-stage"), Choice::Stage(next)))
        }
        Some(_) => lines.push(tr!("campaign-done")),
        None => {}
    }
    let colour = match outcome {
        Outcome::Draw => CREAM,
        _ => colours(if outcome == Outcome::Victory { Side::Oasis } else { Side::Mud }).1,
    };
    (Page { heading: outcome_text(mode, outcome), colour, text: lines.join("\n") }, rows)
}

pub(crate) fn lesson_result(lesson: Lesson, is_passed: bool) -> Dialog {
    let onward = match Lesson::ALL.get(lesson as usize + 1) {
        Some(&next) => Row::new(tr!("next-lesson"), Choice::Lesson(next)),
        None => Row::new(tr!("start-campaign"), Choice::Stage(0)),
    };
    let mut rows =
        vec![onward, Row::new(tr!("try-again"), Choice::Again), Row::new(tr!("title-screen"), Choice::Title)];
    rows.swap(0, usize::from(!is_passed));
    let (heading, colour, ending) = if is_passed {
        (tr!("well-done"), OASIS_LIGHT, "passed")
    } else {
        (tr!("not-quite"), CREAM, "failed")
    };
    (Page { heading, colour, text: tr!(format!("lesson-{}-{ending}", lesson.name())) }, rows)
}

/// Shows a result page that fades in, and takes no choice until it is opaque.
pub(crate) fn fade_in(
    ui: &Ui,
    room: Rect,
    menu: &mut Menu,
    (page, rows): Dialog,
    ticks: u32,
) -> Option<Choice> {
    let mut fading = ui::fields::child(ui, "result", ui.ctx().content_rect());
    fading.set_opacity((ticks as f32 / FADE_TICKS as f32).min(1.0));
    menu.ignores_space = true;
    page.show(&fading, room, menu, &rows, Choice::Lobby)
        .map(|(choice, _)| choice)
        .filter(|_| ticks >= FADE_TICKS)
}
