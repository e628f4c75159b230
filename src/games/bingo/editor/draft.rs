//! The stage being edited, and the rows that change its goal and its bot.

use std::sync::Arc;

use crate::games::bingo::rules::board::CELL;
use crate::games::bingo::rules::puzzle::{DEPTHS, GRAINS, POURS};
use crate::games::bingo::rules::solver::Solution;
use crate::games::bingo::rules::stage::{BLOCK_HEIGHTS, BLOCKS, TARGETS};
use crate::games::bingo::rules::{Aim, Bot, Cell, GRAINS_PER_TURN, Goal, Mode, Notes, Puzzle, Side, Stage};
use crate::sand::Field;
use crate::ui::i18n::tr;
use crate::ui::{Row, StepDirection};

/// The kinds of goal, by their names in a stage file. A stage with none is a duel.
const GOALS: [&str; 5] = ["cells", "points", "cascade", "no-mud", "duel"];

/// It keeps the values of every kind of goal, so that leafing through the kinds loses none.
#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub name: String,
    pub board: Arc<Field>,
    pub marks: Vec<(Cell, Side)>,
    goal: &'static str,
    depth: u32,
    /// Its target is also that of a puzzle for points.
    bot: Bot,
    /// Its goal is not used.
    puzzle: Puzzle,
    pub notes: Notes,
}

pub(super) type Change = fn(&mut Draft, StepDirection);

impl Draft {
    pub fn of(stage: &Stage) -> Self {
        let blank = Puzzle {
            goal: Goal::NoMud,
            pours: 1,
            grains: GRAINS_PER_TURN,
            has_bot: false,
            stars: [GRAINS_PER_TURN; 2],
            solution: Vec::new(),
        };
        let puzzle = stage.puzzle.as_deref().cloned().unwrap_or(blank);
        Self {
            name: stage.name.clone(),
            board: stage.board.clone(),
            marks: puzzle.goal.marks().to_vec(),
            goal: stage.puzzle.as_ref().map_or("duel", |puzzle| puzzle.goal.name()),
            depth: if let Goal::Cascade(depth) = puzzle.goal { depth } else { *DEPTHS.start() },
            bot: Bot { name: "custom", ..stage.bot },
            puzzle,
            notes: stage.notes.clone(),
        }
    }

    pub fn blank() -> Self {
        Self { goal: "cells", ..Self::of(&Stage::custom(2, 16, 100, Aim::Statistics)) }
    }

    pub fn shows_marks(&self) -> bool {
        self.goal == "cells"
    }

    /// Whether it can be played: its goal is not met from the start, as one with no marked cell is.
    pub fn is_complete(&self) -> bool {
        self.chosen_goal().is_none_or(|goal| !goal.is_met_from_the_start(&self.board))
    }

    /// The draft after a turn of a dial, or `None` if the dial is at its limit.
    pub fn turned(&self, change: Change, turn: StepDirection) -> Option<Self> {
        let mut turned = self.clone();
        change(&mut turned, turn);
        (turned != *self).then(|| {
            turned.forget_solution();
            turned
        })
    }

    fn chosen_goal(&self) -> Option<Goal> {
        match self.goal {
            "cells" => Some(Goal::Cells(self.marks.clone())),
            "points" => Some(Goal::Points(self.bot.target)),
            "cascade" => Some(Goal::Cascade(self.depth)),
            "no-mud" => Some(Goal::NoMud),
            _ => None,
        }
    }

    /// It can be played only if the draft is complete.
    pub fn stage(&self) -> Stage {
        let goal = self.chosen_goal();
        Stage {
            id: String::new(),
            name: self.name.clone(),
            mode: if goal.is_some() { Mode::Puzzle } else { Mode::Duel },
            bot: if goal.is_some() { Bot { aim: Aim::Statistics, ..self.bot } } else { self.bot },
            board: self.board.clone(),
            puzzle: goal.map(|goal| Arc::new(Puzzle { goal, ..self.puzzle.clone() })),
            versus: Default::default(),
            notes: self.notes.clone(),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn adopt(&mut self, Solution { spots, grains }: Solution) {
        self.puzzle.adopt(spots, grains);
    }

    /// After any change, the solution and the stars that came from it no longer hold.
    pub fn forget_solution(&mut self) {
        self.puzzle.solution.clear();
        self.puzzle.stars = [self.puzzle.all_grains(); 2];
    }

    /// Takes a cell from unmarked to Oasis, to Mud and back.
    pub fn cycle_mark(&mut self, cell: Cell) {
        match self.marks.iter().position(|mark| mark.0 == cell) {
            None => self.marks.push((cell, Side::Oasis)),
            Some(index) if self.marks[index].1 == Side::Oasis => self.marks[index].1 = Side::Mud,
            Some(index) => drop(self.marks.remove(index)),
        }
        self.goal = "cells";
    }

    pub fn rows(&self) -> Vec<Row<Change>> {
        let stepper = |label: &str, value: String, change: Change| Row::stepper(tr!(label), value, change);
        let (is_duel, bot) = (self.goal == "duel", self.bot);
        let has_bot = is_duel || self.puzzle.has_bot;
        let rows = [
            Some(stepper("editor-goal", tr!(format!("editor-goal-{}", self.goal)), |to, turn| {
                to.goal = turn.among(&GOALS, &to.goal)
            })),
            (is_duel || self.goal == "points").then(|| {
                stepper("target", bot.target.to_string(), |to, turn| {
                    to.bot.target = turn.along(TARGETS, 50, to.bot.target)
                })
            }),
            (self.goal == "cascade").then(|| {
                stepper("editor-depth", self.depth.to_string(), |to, turn| {
                    to.depth = turn.along(DEPTHS, 1, to.depth)
                })
            }),
            (!is_duel).then(|| {
                stepper("editor-grains", self.puzzle.grains.to_string(), |to, turn| {
                    to.puzzle.grains = turn.along(GRAINS, 50, to.puzzle.grains)
                })
            }),
            (!is_duel).then(|| {
                stepper("editor-pours", self.puzzle.pours.to_string(), |to, turn| {
                    to.puzzle.pours = turn.along(POURS, 1, to.puzzle.pours)
                })
            }),
            Some(stepper(
                "editor-blocks",
                if has_bot { bot.blocks.to_string() } else { tr!("editor-no-bot") },
                Self::change_blocks,
            )),
            has_bot.then(|| {
                let height = tr!("cells", count = f64::from(bot.block_height) / f64::from(CELL));
                stepper("block-height", height, |to, turn| {
                    to.bot.block_height = turn.along(BLOCK_HEIGHTS, 2, to.bot.block_height)
                })
            }),
            is_duel.then(|| {
                let aim = if bot.aim == Aim::Oracle { tr!("aim-oracle") } else { tr!("aim-statistics") };
                stepper("aim", aim, |to, turn| {
                    to.bot.aim = turn.among(&[Aim::Statistics, Aim::Oracle], &to.bot.aim)
                })
            }),
        ];
        rows.into_iter().flatten().collect()
    }

    /// In a puzzle, no blocks means no bot.
    fn change_blocks(&mut self, turn: StepDirection) {
        if self.goal == "duel" {
            self.bot.blocks = turn.along(BLOCKS, 1, self.bot.blocks);
        } else {
            let blocks = turn.along(0..=*BLOCKS.end(), 1, self.bot.blocks * u32::from(self.puzzle.has_bot));
            self.puzzle.has_bot = blocks > 0;
            if self.puzzle.has_bot {
                self.bot.blocks = blocks;
            }
        }
    }
}

#[test]
fn a_dial_at_its_limit_changes_nothing_and_a_goal_that_is_met_already_is_incomplete() {
    let draft = Draft::of(&crate::games::bingo::rules::puzzles::named("saguaro").unwrap().unwrap());
    assert!(draft.is_complete() && !draft.puzzle.solution.is_empty());
    assert!(draft.turned(Draft::change_blocks, StepDirection::Back).is_none());
    assert!(draft.turned(Draft::change_blocks, StepDirection::Next).unwrap().puzzle.solution.is_empty());
    let without_mud = Draft { board: Draft::blank().board, ..draft };
    assert!(!without_mud.is_complete() && !Draft::blank().is_complete());
}

#[test]
fn a_draft_with_any_goal_is_read_back_as_it_was_left_even_if_it_cannot_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("draft.toml");
    for goal in GOALS {
        let draft = Draft { goal, ..Draft::blank() };
        draft.stage().write(&path).unwrap();
        let again = Draft::of(&Stage::read_draft(&path).unwrap());
        assert_eq!((again.goal, again.name.as_str()), (goal, ""));
        assert_eq!(Stage::read(&path).is_ok(), draft.is_complete(), "{goal}");
    }
}
