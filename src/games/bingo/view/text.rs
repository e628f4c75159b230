//! What the screens say about a game.

use egui::Color32;

use super::colours;
use crate::app::user_data::Best;
use crate::games::bingo::rules::{Game, Mode, Outcome, Side, Stage, week};
use crate::ui::i18n::{self, tr};
use crate::ui::theme::ALARM;

pub(crate) fn signed(score: i64) -> String {
    if score == 0 { "0".to_owned() } else { format!("{score:+}") }
}

pub(crate) fn stage_title(stage: &Stage) -> String {
    match i18n::find(&format!("stage-{}", stage.id), None) {
        Some(title) => title,
        None if stage.id.starts_with("daily-") => format!("{} {}", tr!("stage-daily"), stage.name),
        None if stage.name.is_empty() => tr!("custom-stage"),
        None => stage.name.clone(),
    }
}

/// The day of the week in Seven Days, and otherwise the stage's title.
pub(super) fn heading(game: &Game, weekday: u32) -> String {
    if game.stage.mode == Mode::SevenDays {
        tr!("day-of-week", day = weekday)
    } else {
        stage_title(&game.stage)
    }
}

/// Whoever watches a replay may not be the one who played it, so its player is never "you".
pub(super) fn side_name(game: &Game, side: Side, is_replay: bool) -> String {
    match (game.stage.mode, side) {
        (Mode::Versus, Side::Mud) => tr!("mud"),
        (mode, Side::Oasis) if is_replay || mode == Mode::Versus => tr!("oasis"),
        (_, Side::Oasis) => tr!("you"),
        (_, Side::Mud) => tr!("bot"),
    }
}

pub(super) fn whose_turn(game: &Game) -> String {
    match (game.stage.mode, game.turn) {
        (Mode::Versus, side) => tr!("turn-of-side", side = side_name(game, side, false)),
        (_, Side::Oasis) => tr!("your-turn"),
        (_, Side::Mud) => tr!("bots-turn"),
    }
}

pub(super) fn banner(game: &Game, is_replay: bool) -> Option<(String, Color32)> {
    Some(match (game.raid_warning(), game.turn) {
        _ if game.outcome().is_some() || game.stage.id.starts_with("lesson-") => return None,
        (Some((0, _)), Side::Mud) => (tr!("raid-now"), ALARM),
        (Some(_), Side::Oasis) => (tr!("raid-coming"), ALARM),
        (_, Side::Oasis) if is_replay => (tr!("turn-of-side", side = tr!("oasis")), colours(Side::Oasis).1),
        _ => (whose_turn(game), colours(game.turn).1),
    })
}

/// The goal as two short lines for the CRT, and whether they are a warning.
pub(super) fn goal(game: &Game) -> (String, bool) {
    let target = game.stage.bot.target;
    match (game.stage.mode, game.raid_warning()) {
        (_, Some((rounds, grains))) => (tr!("goal-raid", rounds = rounds, grains = grains), true),
        (Mode::Duel, _) => {
            (format!("{}\n{}", tr!("win-at", target = target), tr!("lose-at", target = target)), false)
        }
        (Mode::Versus, _) => (tr!("goal-versus"), false),
        (Mode::SevenDays, _) => (
            format!(
                "{}\n{}",
                tr!("week-number", week = week::number(game.round, game.turn)),
                tr!("lose-at", target = target)
            ),
            false,
        ),
    }
}

pub(crate) fn outcome_text(mode: Mode, outcome: Outcome) -> String {
    match (mode, outcome) {
        (Mode::SevenDays, _) => tr!("run-over"),
        (_, Outcome::Draw) => tr!("draw"),
        (Mode::Versus, Outcome::Victory) => tr!("side-wins", side = tr!("oasis")),
        (Mode::Versus, Outcome::Defeat) => tr!("side-wins", side = tr!("mud")),
        (Mode::Duel, Outcome::Victory) => tr!("victory"),
        (Mode::Duel, Outcome::Defeat) => tr!("defeat"),
    }
}

pub(crate) fn best_text(mode: Mode, (best, is_assisted): (Best, bool)) -> String {
    let text = match mode {
        Mode::SevenDays => tr!("best-points", points = best.score),
        _ => tr!("best-duel", score = signed(best.score), rounds = best.rounds),
    };
    if is_assisted { tr!("with-undo", result = text) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bingo::rules::Bot;
    use crate::sand::tests::reference_engine;

    #[test]
    fn a_replay_names_the_side_whose_turn_it_is() {
        let game = Game::new(Stage::against(Bot::EASY), 1, &mut reference_engine()).unwrap();
        assert_eq!(banner(&game, false).unwrap().0, "Your turn");
        assert_eq!(banner(&game, true).unwrap().0, "Oasis to pour");
        assert_eq!([false, true].map(|is_replay| side_name(&game, Side::Oasis, is_replay)), ["You", "Oasis"]);
    }

    #[test]
    fn only_seven_days_counts_the_days() {
        let headings = [Stage::against(Bot::EASY), Stage::seven_days()]
            .map(|stage| heading(&Game::new(stage, 1, &mut reference_engine()).unwrap(), 3));
        assert_eq!(headings, ["Easy", "Day 3 of 7"]);
    }
}
