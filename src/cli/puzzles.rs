//! `sand-bingo puzzles`

use std::collections::BTreeMap;

use serde_json::json;

use super::{Common, counted};
use crate::base::error::Result;
use crate::games::bingo::build::rules::chapters;
use crate::games::bingo::rules::Goal;
use crate::games::bingo::rules::daily_puzzle::daily_puzzle;
use crate::games::bingo::rules::puzzles::CHAPTERS;
use crate::platform::clock;

pub(super) fn run(common: &Common) -> Result<()> {
    let mut lines = Vec::new();
    let mut puzzles = Vec::new();
    for chapter in CHAPTERS {
        lines.push(format!("{}:", chapter.name));
        for stage in chapter.stages() {
            let stage = stage?;
            let Some(puzzle) = &stage.puzzle else { continue };
            let (goal, target) = match &puzzle.goal {
                Goal::Points(points) => (format!("{points} points"), *points),
                Goal::Cascade(depth) => (format!("a cascade of {depth}"), *depth),
                Goal::Cells(marks) => (counted(marks.len() as u32, "marked cell"), marks.len() as u32),
                Goal::NoMud => ("no Mud cell".to_owned(), 0),
            };
            let pours = counted(puzzle.pours, "pour");
            let against = if puzzle.has_bot { ", against a bot" } else { "" };
            lines.push(format!(
                "  {:<16} {:<19} {goal}, with {pours} of {} grains{against}",
                stage.id, stage.name, puzzle.grains
            ));
            puzzles.push(json!({
                "id": stage.id, "kind": "pour", "name": stage.name, "chapter": chapter.name, "goal": puzzle.goal.name(), "target": target,
                "pours": puzzle.pours, "grains": puzzle.grains, "bot": puzzle.has_bot, "stars": puzzle.stars,
            }));
        }
    }
    for chapter in chapters::CHAPTERS {
        lines.push(format!("build, {}:", chapter.name));
        for puzzle in chapter.puzzles.iter().filter_map(|(id, _)| chapters::named(id)) {
            let puzzle = puzzle?;
            let budget = puzzle.budget.iter().map(|supply| (supply.material.name(), supply.pixels));
            let supplies: Vec<_> = budget.clone().map(|(name, pixels)| format!("{name} {pixels}")).collect();
            let (id, name, caption) = (&puzzle.id, puzzle.title(), puzzle.about());
            lines.push(format!("  {id:<24} {name:<19} {caption} With {}", supplies.join(", ")));
            puzzles.push(json!({
                "id": id, "kind": "build", "name": name, "chapter": chapter.name, "caption": caption,
                "goal": puzzle.goals.first().map(|goal| goal.kind.name()), "budget": BTreeMap::from_iter(budget),
                "seconds": puzzle.seconds, "stars": puzzle.stars,
            }));
        }
    }
    let daily = daily_puzzle(clock::today())?.id;
    lines.push(format!("today:\n  {daily}"));
    common.print(json!({ "puzzles": puzzles, "daily": daily }), lines.join("\n"))
}
