//! What the screens say about a game.

use egui::Color32;

use super::colours;
use crate::games::bingo::results::{BestResult, Figures};
use crate::games::bingo::rules::versus::Tally;
use crate::games::bingo::rules::{
    Aim, Bot, Game, Goal, Mode, Outcome, Phase, Side, Stage, campaign, daily_puzzle, week,
};
use crate::ui::i18n::{self, tr};
use crate::ui::theme::ALARM;

pub(crate) fn signed(score: i64) -> String {
    if score == 0 { "0".to_owned() } else { format!("{score:+}") }
}

pub(crate) fn stage_title(stage: &Stage) -> String {
    match i18n::find(&format!("stage-{}", stage.id), None) {
        Some(title) => title,
        None if stage.id.starts_with(daily_puzzle::ID_PREFIX) => {
            format!("{} {}", tr!("stage-daily-puzzle"), stage.name)
        }
        None if stage.id.starts_with("daily-") => format!("{} {}", tr!("stage-daily"), stage.name),
        None if stage.name.is_empty() => tr!("custom-stage"),
        None => stage.name.clone(),
    }
}

/// A stage's caption: the game's own for one that is built in, and otherwise its maker's.
pub(crate) fn about(stage: &Stage) -> String {
    let id = if stage.id.starts_with(daily_puzzle::ID_PREFIX) { "daily-puzzle" } else { &stage.id };
    i18n::find(&format!("stage-{id}-about"), None).unwrap_or_else(|| stage.notes.caption.clone())
}

/// Three stars as text, of which `earned` are full.
pub(crate) fn stars(earned: u32) -> String {
    (0..3).map(|index| if index < earned { '★' } else { '☆' }).collect()
}

pub(crate) fn tally(Tally { wins: [oasis, mud], draws }: Tally) -> String {
    tr!("versus-tally", oasis = oasis, mud = mud, draws = draws)
}

/// `None` is a par that is still being worked out.
pub(crate) fn par(grains: Option<u32>) -> String {
    grains.map_or_else(|| tr!("daily-par-coming"), |grains| tr!("daily-par", grains = grains))
}

/// How long a duel of the campaign may last for three stars, or why it cannot earn them any more.
pub(crate) fn round_limit(game: &Game) -> Option<String> {
    let par = campaign::par(&game.stage)?;
    Some(match game.assisted {
        true => tr!("limit-assisted"),
        false if game.round > par => tr!("limit-passed", rounds = par),
        false => tr!("limit-ahead", rounds = par),
    })
}

/// How a bot chooses where to drop.
pub(super) fn bot_habit(bot: Bot) -> String {
    match (bot.aim, bot.blocks) {
        (Aim::Oracle, _) => tr!("habit-oracle"),
        (_, 1) => tr!("habit-middle"),
        (_, 2) => tr!("habit-sides"),
        _ => tr!("habit-across"),
    }
}

/// Where the bot will drop if the pour stays as it is. `None` unless a pour is waiting for its answer.
pub(super) fn bot_plan(game: &Game) -> Option<String> {
    /// A block is over the pour if this percentage of the grains entered under it or within half a cell.
    const SHARE: u32 = 15;
    let bot = game.stage.bot;
    let columns = &game.poured_by_column;
    let poured: u32 = columns.iter().sum();
    let is_due = matches!(game.phase, Phase::Pouring | Phase::BotWaiting { .. });
    if !is_due || poured == 0 || bot.aim == Aim::Oracle || !game.stage.has_bot() {
        return None;
    }
    let is_over_pour = |centre: &f64| {
        let near = (0..).zip(columns).filter(|&(x, _)| (f64::from(x) - centre).abs() <= 20.0);
        100 * near.map(|(_, grains)| grains).sum::<u32>() >= SHARE * poured
    };
    let hits = bot.centres(game.pour_stats()).into_iter().filter(is_over_pour).count() as u32;
    Some(match hits {
        0 => tr!("plan-misses"),
        _ if hits == bot.blocks => tr!("plan-hits"),
        _ => tr!("plan-some", hits = hits, blocks = bot.blocks),
    })
}

pub(crate) fn bot_summary(bot: Bot) -> String {
    tr!("terms", blocks = bot.blocks, grains = bot.grains(), target = bot.target)
}

fn goal_text(goal: &Goal) -> String {
    match goal {
        Goal::Points(points) => tr!("goal-points", points = points),
        Goal::Cascade(depth) => tr!("goal-cascade", depth = depth),
        Goal::Cells(_) => tr!("goal-cells"),
        Goal::NoMud => tr!("goal-no-mud"),
    }
}

/// What a stage asks for, and what it gives.
pub(crate) fn task(stage: &Stage) -> String {
    let Some(puzzle) = &stage.puzzle else {
        let limit = campaign::par(stage).map(|par| format!("\n{}", tr!("limit-ahead", rounds = par)));
        return bot_summary(stage.bot) + &limit.unwrap_or_default();
    };
    tr!("puzzle-task", goal = goal_text(&puzzle.goal), pours = puzzle.pours, grains = puzzle.grains)
}

/// A puzzle's goal, and how far the game has come toward it.
pub(super) fn puzzle_progress(game: &Game) -> Option<[String; 2]> {
    let goal = &game.stage.puzzle.as_ref()?.goal;
    let progress = match goal {
        Goal::Points(points) => format!("{} / {points}", game.net_score()),
        Goal::Cascade(depth) => format!("{} / {depth}", game.deepest_cascade),
        Goal::Cells(marks) => format!("{} / {}", goal.marks_won(&game.board), marks.len()),
        Goal::NoMud => tr!("cells-left", count = game.board.cells_of(Side::Mud)),
    };
    Some([goal_text(goal), progress])
}

/// The stars that a puzzle can still earn, and the grains that may yet be poured without losing one.
pub(super) fn stars_in_reach(game: &Game) -> Option<(u32, u32)> {
    let puzzle = game.stage.puzzle.as_ref()?;
    let poured = game.grains_poured();
    if game.outcome() == Some(Outcome::Defeat) {
        return Some((0, 0));
    }
    let stars = puzzle.stars_for(poured, game.assisted);
    let most = [puzzle.all_grains(), puzzle.stars[0], puzzle.stars[1]][stars as usize - 1];
    Some((stars, most.saturating_sub(poured)))
}

pub(super) fn round(game: &Game) -> String {
    match &game.stage.puzzle {
        Some(puzzle) if puzzle.pours == 1 => String::new(),
        Some(puzzle) => tr!("pour-number", pour = game.round.max(1), pours = puzzle.pours),
        None => tr!("round-number", round = game.round.max(1)),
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
    if let Some(names) = &game.names {
        return names[side as usize].clone();
    }
    match (game.stage.mode, side) {
        (_, Side::Mud) if !game.stage.has_bot() => tr!("mud"),
        (mode, Side::Oasis) if is_replay || mode == Mode::Versus => tr!("oasis"),
        (_, Side::Oasis) => tr!("you"),
        (_, Side::Mud) => tr!("bot"),
    }
}

/// The sign by a side's scored lines. With nobody to play Mud, it has none until it scores.
pub(super) fn score_label(game: &Game, side: Side, is_replay: bool) -> Option<String> {
    (side == Side::Oasis || game.stage.has_opponent() || game.mud_points > 0)
        .then(|| format!("{}  {}", side_name(game, side, is_replay), game.points(side)))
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
        _ if game.outcome().is_some()
            || game.stage.id.starts_with("lesson-")
            || game.stage.puzzle.is_some() =>
        {
            return None;
        }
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
        (Mode::Versus, _) => match game.stage.versus.target {
            Some(target) => (tr!("goal-versus-lead", target = target), false),
            None => (tr!("goal-versus"), false),
        },
        (Mode::Puzzle, _) => (String::new(), false),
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
        (Mode::Puzzle, Outcome::Victory) => tr!("solved"),
        (Mode::Puzzle, _) => tr!("out-of-sand"),
        (_, Outcome::Draw) => tr!("draw"),
        (Mode::Versus, Outcome::Victory) => tr!("side-wins", side = tr!("oasis")),
        (Mode::Versus, Outcome::Defeat) => tr!("side-wins", side = tr!("mud")),
        (Mode::Duel, Outcome::Victory) => tr!("victory"),
        (Mode::Duel, Outcome::Defeat) => tr!("defeat"),
    }
}

pub(crate) fn best_text(best: BestResult) -> String {
    let text = match best.figures {
        Figures::SevenDays { points } => tr!("best-points", points = points),
        Figures::Puzzle { grains, .. } => tr!("best-grains", grains = grains),
        Figures::Duel { score, rounds } => tr!("best-duel", score = signed(score), rounds = rounds),
    };
    if best.is_assisted { tr!("with-undo", result = text) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bingo::rules::{Command, Phase, puzzles};
    use crate::sand::tests::reference_engine;

    fn puzzle(id: &str) -> Game {
        Game::new(puzzles::named(id).unwrap().unwrap(), 1, &mut reference_engine()).unwrap()
    }

    #[test]
    fn a_hint_puts_the_third_star_out_of_reach_and_running_out_of_sand_all_of_them() {
        let mut game = puzzle("first-pour");
        assert_eq!(stars_in_reach(&game), Some((3, 500)));
        game.advance(&Command::AcceptHelp, None);
        assert_eq!(stars_in_reach(&game), Some((2, 900)));
        let game =
            game.with(|state| state.phase = Phase::Over { outcome: Outcome::Defeat, board_full: false });
        assert_eq!(stars_in_reach(&game), Some((0, 0)));
    }

    #[test]
    fn a_puzzle_names_no_bot_unless_it_has_one() {
        let label = |game: &Game| score_label(game, Side::Mud, false);
        let game = puzzle("saguaro");
        assert_eq!([label(&game), label(&puzzle("longhorn"))], [None, Some("Bot  0".into())]);
        let game = game.with(|state| state.mud_points = 100);
        assert_eq!(label(&game).unwrap(), "Mud  100");
    }

    #[test]
    fn a_replay_names_the_side_whose_turn_it_is() {
        let game = Game::new(Stage::against(Bot::EASY), 1, &mut reference_engine()).unwrap();
        assert_eq!(banner(&game, false).unwrap().0, "Your turn");
        assert_eq!(banner(&game, true).unwrap().0, "Oasis to pour");
        assert_eq!([false, true].map(|is_replay| side_name(&game, Side::Oasis, is_replay)), ["You", "Oasis"]);
    }

    #[test]
    fn the_bots_plan_says_whether_its_blocks_will_fall_on_the_pour() {
        let plan = |bot, places: &[(usize, u32)]| {
            bot_plan(&Game::new(Stage::against(bot), 1, &mut reference_engine()).unwrap().with(|state| {
                state.phase = Phase::Pouring;
                state.poured_by_column = vec![0; 300];
                places.iter().for_each(|&(x, grains)| state.poured_by_column[x] = grains);
            }))
        };
        assert_eq!(plan(Bot::EASY, &[(150, 800)]), Some(tr!("plan-hits")));
        assert_eq!(plan(Bot::EASY, &[(100, 700), (280, 100)]), Some(tr!("plan-misses")));
        assert_eq!(plan(Bot::HARD, &[(50, 400), (250, 400)]), Some(tr!("plan-some", hits = 2, blocks = 3)));
        assert_eq!([plan(Bot::ORACLE, &[(150, 800)]), plan(Bot::EASY, &[])], [None, None]);
    }

    #[test]
    fn only_seven_days_counts_the_days() {
        let headings = [Stage::against(Bot::EASY), Stage::seven_days()]
            .map(|stage| heading(&Game::new(stage, 1, &mut reference_engine()).unwrap(), 3));
        assert_eq!(headings, ["Easy", "Day 3 of 7"]);
    }
}
