//! The players of `match`, which need no person.

use super::bot::Aim;
use super::command::{Command, Input};
use super::estimate::cpu_sand;
use super::game::{Game, Phase};
use super::lookahead::{self, Lookahead};
use super::moves::MudDrop;
use super::plan::PlanPlayer;
use super::planner::{self, Care};
use super::player::{Players, RandomPlayer, against_statistics};
use super::position::Position;
use super::solver::{self, Solution};
use super::stroke::Stroke;
use crate::base::error::Result;
use crate::base::random::{self, Rng};
use crate::sand::Engine;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Style {
    /// One straight stroke a turn, between random points
    Random,
    /// The best of 4 strokes, a round ahead
    Glance,
    /// The best of 48 strokes, a round ahead
    Lookahead,
    /// A person who uses the ghost, with a hand that is a little off
    Ghost,
    /// Solves a puzzle by search, and plans each turn of any other game thoroughly
    Solver,
}

/// A player of any style against any bot.
pub(crate) struct ComputerPlayer<'a> {
    style: Style,
    random: RandomPlayer,
    lookahead: &'a mut Lookahead,
    stroke: Stroke,
    /// The plan being followed, and the turn in which it was made.
    plan: Option<(usize, PlanPlayer)>,
    /// What the solver found, if it was asked.
    pub solution: Option<Solution>,
}

impl<'a> ComputerPlayer<'a> {
    /// The styles that use strokes a round ahead do not use `seed`.
    pub fn new(style: Style, seed: u32, lookahead: &'a mut Lookahead) -> Self {
        Self {
            style,
            random: RandomPlayer { seed },
            lookahead,
            stroke: Stroke::default(),
            plan: None,
            solution: None,
        }
    }

    fn follow_stroke(&mut self, candidates: u32, game: &Game, sand: &mut dyn Engine) -> Result<Input> {
        if game.phase == Phase::Aiming {
            self.stroke = self.lookahead.best_pour(&Position::of(game, sand)?, candidates)?;
        }
        Ok(self.stroke.input(game))
    }

    fn follow_plan(&mut self, care: Care, game: &Game, sand: &mut dyn Engine) -> Result<Input> {
        let seed = self.random.seed;
        let plans_once = self.style == Style::Solver && game.stage.puzzle.is_some();
        let has_plan = self.plan.as_ref().is_some_and(|(turn, _)| plans_once || *turn == game.turns);
        if game.phase == Phase::Aiming && !has_plan {
            let spots = if plans_once {
                self.solution = solver::solve(&game.stage, seed, &|| true)?;
                self.solution.as_ref().map(|solution| solution.spots.clone()).unwrap_or_default()
            } else {
                let rng = &mut Rng::new(random::draw(!seed, game.turns as u32));
                planner::plan_turn(&Position::of(game, sand)?, care, &mut cpu_sand(), rng)?.0
            };
            self.plan = Some((game.turns, PlanPlayer::new(spots)));
        }
        Ok(self.plan.as_mut().map(|(_, player)| player.input(game)).unwrap_or_default())
    }
}

impl Players for ComputerPlayer<'_> {
    fn next(&mut self, game: &Game, sand: &mut dyn Engine) -> Result<Option<Command>> {
        if game.awaits_drop() && game.stage.bot.aim == Aim::Oracle {
            let blocks = self.lookahead.best_drop(&Position::of(game, sand)?)?;
            return Ok(Some(Command::Drop(MudDrop { blocks, ..game.statistical_drop() })));
        }
        let input = match self.style {
            Style::Random => return self.random.next(game, sand),
            Style::Glance => self.follow_stroke(4, game, sand)?,
            Style::Lookahead => self.follow_stroke(lookahead::CANDIDATES, game, sand)?,
            Style::Ghost => self.follow_plan(Care::PERSON, game, sand)?,
            Style::Solver => self.follow_plan(Care::THOROUGH, game, sand)?,
        };
        Ok(Some(against_statistics(game, input)))
    }
}
