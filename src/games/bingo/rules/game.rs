//! One game, tick by tick.
//!
//! Reports from the sand come late, by any amount. Each names its step, so the game can still act
//! on an exact tick: it runs as far as it is sure that nothing is due, and holds there.

use super::board::{Board, POINTER_X, POINTER_Y, Side};
use super::bot::PourStats;
use super::moves::{Hold, Move, MudDrop};
use super::score::{self, Line};
use super::{
    BOT_WAIT_TICKS, GRAINS_PER_TURN, Mode, SETTLE_TICKS, SHOW_LINES_TICKS, STEPS_PER_TICK, Stage, week,
};
use crate::base::error::Result;
use crate::base::random::{self, Rng};
use crate::sand::{Edit, Engine, Pixel, Pour, Report};

/// A stream that merely brushes a pile is not called blocked.
const BLOCKED_AFTER_TICKS: u32 = 12;

/// The player's input during one tick. The pointer is in board pixels, and is clamped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    pub x: u32,
    pub y: u32,
    pub pouring: bool,
}

impl Input {
    /// The pointer, clamped to the pouring rows.
    pub fn place(self) -> [u32; 2] {
        [(self.x, POINTER_X), (self.y, POINTER_Y)]
            .map(|(along, range)| along.clamp(*range.start(), *range.end()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The first count of the board has not arrived.
    Opening,
    /// A person's turn, before the first press.
    Aiming,
    /// From the first press until the last grain has come to rest.
    Pouring,
    /// After a drop or a clearing.
    Settling,
    ShowingLines {
        ticks_left: u32,
    },
    BotWaiting {
        ticks_left: u32,
    },
    Over {
        outcome: Outcome,
        board_full: bool,
    },
}

/// How a game ended, from the side of Oasis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Victory,
    Defeat,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tick {
    Ran,
    /// A report is overdue, or the bot's drop is not planned yet. No time passed and the input was not used.
    Held,
}

/// Only [`Game::tick`] and [`Game::plan`] change it; the view reads the public fields.
#[derive(Clone)]
pub(crate) struct Game {
    pub stage: Stage,
    pub phase: Phase,
    pub turn: Side,
    /// The round's number, from 1. A round is the player's turn and the bot's.
    pub round: u32,
    pub oasis_points: u32,
    pub mud_points: u32,
    /// Lines scored so far, indexed by [`Side`].
    pub lines_made: [u32; 2],
    /// The lines last scored, and how many scorings there have been in this turn.
    pub lines: Vec<Line>,
    pub cascade: u32,
    pub clearings: u32,
    pub deepest_cascade: u32,
    /// The grains of all the pours that have come to rest.
    pub grains_used: u32,
    /// Whether a puzzle's goal has been met, which ends it once the cascade is over.
    has_met_goal: bool,
    /// The grains that this turn has to pour.
    pub grains: u32,
    /// This field and the next three follow the engine's reports, so they may lag while sand moves.
    pub board: Board,
    pub grains_left: u32,
    pub blocked: bool,
    pub poured_by_column: Vec<u32>,
    /// Ticks since the last pour, drop or clearing began.
    pub event_ticks: u32,
    /// Whether the button is up and the sand at rest in mid-pour, which stops the pour's clock.
    pub is_resting: bool,
    /// Whether the player has taken back a round, or has been shown a puzzle's solution.
    pub assisted: bool,
    pub moves: Vec<Move>,
    /// Turns begun so far. Each is one move, so `moves` is one shorter until this turn's is made.
    pub turns: usize,
    pub(super) seed: u32,
    events: u32,
}

impl Game {
    pub fn new(stage: Stage, seed: u32, sand: &mut dyn Engine) -> Result<Self> {
        sand.load(&stage.board, &Board::regions(), seed)?;
        Ok(Self {
            stage,
            phase: Phase::Opening,
            turn: Side::Oasis,
            round: 0,
            oasis_points: 0,
            mud_points: 0,
            lines_made: [0; 2],
            lines: Vec::new(),
            cascade: 0,
            clearings: 0,
            deepest_cascade: 0,
            grains_used: 0,
            has_met_goal: false,
            board: Board::blank(),
            grains: GRAINS_PER_TURN,
            grains_left: GRAINS_PER_TURN,
            blocked: false,
            poured_by_column: Vec::new(),
            event_ticks: 0,
            is_resting: false,
            assisted: false,
            moves: Vec::new(),
            turns: 0,
            events: 0,
            seed,
        })
    }

    pub fn net_score(&self) -> i64 {
        i64::from(self.oasis_points) - i64::from(self.mud_points)
    }

    pub fn points(&self, side: Side) -> u32 {
        [self.oasis_points, self.mud_points][side as usize]
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over { outcome, .. } => Some(outcome),
            _ => None,
        }
    }

    /// Whether holding the button would pour now.
    pub fn can_pour(&self) -> bool {
        matches!(self.phase, Phase::Opening | Phase::Aiming | Phase::Pouring) && self.grains_left > 0
    }

    /// The present pour from tick `since` on, with its ticks counted from there.
    pub fn holds_since(&self, since: u32) -> Vec<Hold> {
        let (Phase::Pouring, Some(Move::Pour(holds))) = (self.phase, self.moves.last()) else {
            return Vec::new();
        };
        holds
            .iter()
            .filter(|hold| hold.until > since)
            .map(|hold| Hold { until: hold.until - since, ..*hold })
            .collect()
    }

    /// The grains that the player has poured so far, counting those that are still falling.
    pub fn grains_poured(&self) -> u32 {
        self.grains_used + if self.phase == Phase::Pouring { self.grains - self.grains_left } else { 0 }
    }

    /// The stars that a solved puzzle has earned.
    pub fn puzzle_stars(&self) -> Option<u32> {
        let puzzle = self.stage.puzzle.as_ref().filter(|_| self.outcome() == Some(Outcome::Victory))?;
        Some(puzzle.stars_for(self.grains_used, self.assisted))
    }

    pub fn pour_stats(&self) -> PourStats {
        PourStats::of(&self.poured_by_column)
    }

    /// Whether the bot's turn has come and [`Self::plan`] has not been called.
    pub fn awaits_drop(&self) -> bool {
        matches!(self.phase, Phase::BotWaiting { .. }) && self.moves.len() < self.turns
    }

    /// What a statistics bot drops in this turn, with the raid if one is due.
    pub fn statistical_drop(&self) -> MudDrop {
        let rain = if self.stage.mode == Mode::SevenDays { week::rain_in(self.round) } else { 0 };
        MudDrop { blocks: self.stage.bot.block_areas(self.pour_stats()), rain }
    }

    /// Once a raid is announced: the rounds after this one until it comes, and about its grains.
    pub fn raid_warning(&self) -> Option<(u32, u32)> {
        (self.stage.mode == Mode::SevenDays).then(|| week::warning(self.round, self.turn)).flatten()
    }

    pub fn plan(&mut self, drop: MudDrop) {
        self.moves.push(Move::Drop(drop));
    }

    /// What the bot is about to drop.
    pub fn planned(&self) -> Option<&MudDrop> {
        match (self.phase, self.moves.last()) {
            (Phase::BotWaiting { .. }, Some(Move::Drop(drop))) => Some(drop),
            _ => None,
        }
    }

    pub fn tick(&mut self, input: Input, sand: &mut dyn Engine) -> Tick {
        self.observe(sand);
        if self.phase == Phase::Opening {
            if sand.report().is_none() {
                return Tick::Held;
            }
            // A tick of its own, so that whoever plays sees the first turn before acting in it.
            self.begin_turn(Side::Oasis);
            return Tick::Ran;
        }
        if self.phase == (Phase::BotWaiting { ticks_left: 0 }) && self.awaits_drop() {
            return Tick::Held;
        }
        if matches!(self.phase, Phase::Pouring | Phase::Settling) {
            let (quiet_since, is_final) = self.quiet_since(sand);
            if self.steps().saturating_sub(quiet_since) >= SETTLE_TICKS * STEPS_PER_TICK {
                if !is_final {
                    return Tick::Held;
                }
                self.score();
                if self.phase == Phase::Aiming {
                    return Tick::Ran;
                }
            }
        }
        self.is_resting = self.phase == Phase::Pouring && !input.pouring && self.has_come_to_rest(sand);
        if self.is_resting {
            // A puzzle is judged whenever its sand rests, so that sand can be saved.
            if self.stage.puzzle.is_some()
                && (self.meets_goal(false) || !score::lines(&self.board).is_empty())
            {
                self.is_resting = false;
                self.score();
            }
            return Tick::Ran;
        }
        self.act(input, sand);
        if matches!(self.phase, Phase::Pouring | Phase::Settling) {
            sand.step(STEPS_PER_TICK);
            self.event_ticks = self.event_ticks.saturating_add(1);
        }
        Tick::Ran
    }

    fn steps(&self) -> u32 {
        self.event_ticks.saturating_mul(STEPS_PER_TICK)
    }

    fn observe(&mut self, sand: &dyn Engine) {
        let Some(report) = sand.report() else { return };
        if matches!(self.phase, Phase::Opening | Phase::Pouring | Phase::Settling) {
            self.board = Board::from_report(report);
        }
        if self.phase == Phase::Pouring {
            self.grains_left = self.grains.saturating_sub(report.poured);
            self.blocked = report.blocked_pours >= BLOCKED_AFTER_TICKS;
            self.poured_by_column.clone_from(&report.poured_by_column);
        }
    }

    /// The step since which nothing has happened, and `true`, if nothing more can happen.
    /// Otherwise the earliest step that this could turn out to be, and `false`.
    fn quiet_since(&self, sand: &dyn Engine) -> (u32, bool) {
        let more_to_pour =
            self.phase == Phase::Pouring && self.grains_left > 0 && self.board.room_in_reach() > 0;
        match sand.report() {
            Some(report) if report.settled && !more_to_pour => (report.busy_until, true),
            Some(report) => (report.steps, false),
            None => (0, false),
        }
    }

    /// Whether the button has been up and the sand still for the settling time. The pour's clock then
    /// stops, so a break of any length changes nothing. Any report new enough not to hold the game
    /// gives the same answer.
    fn has_come_to_rest(&self, sand: &dyn Engine) -> bool {
        let Some(Move::Pour(holds)) = self.moves.last() else { return false };
        let released_since = holds.iter().rfind(|hold| hold.at.is_some()).map_or(0, |hold| hold.until);
        let is_still = |report: &Report| {
            report.settled && self.steps() - report.busy_until >= SETTLE_TICKS * STEPS_PER_TICK
        };
        self.event_ticks - released_since >= SETTLE_TICKS && sand.report().is_some_and(is_still)
    }

    fn act(&mut self, input: Input, sand: &mut dyn Engine) {
        match self.phase {
            // With no room in reach there is nothing to wait for.
            Phase::Aiming if input.pouring || self.board.room_in_reach() == 0 => {
                self.begin_event(Phase::Pouring, sand);
                self.moves.push(Move::Pour(Vec::new()));
                self.act(input, sand);
            }
            Phase::Pouring => {
                let at = input.pouring.then(|| input.place());
                self.record(at);
                if let Some(at) = at.filter(|_| self.grains_left > 0) {
                    sand.pour(Pour {
                        places: self.stream_at(at),
                        pixel: self.turn.pixel(),
                        limit: self.grains,
                    });
                }
            }
            Phase::ShowingLines { ticks_left: 0 }
                if self.stage.mode == Mode::Versus && self.net_score() != 0 =>
            {
                self.end(false);
            }
            Phase::ShowingLines { ticks_left: 0 } => {
                self.begin_event(Phase::Settling, sand);
                self.clearings += 1;
                for cell in self.lines.iter().flat_map(|line| &line.cells) {
                    sand.edit(Edit::erase(cell.area()));
                }
            }
            Phase::BotWaiting { ticks_left: 0 } => {
                let MudDrop { blocks, rain } = self.planned().cloned().unwrap_or_default();
                self.begin_event(Phase::Settling, sand);
                for block in blocks.into_iter().chain(week::streaks(rain, self.event_seed())) {
                    sand.edit(Edit::fill(block, Pixel::Mud));
                }
            }
            Phase::ShowingLines { ref mut ticks_left } | Phase::BotWaiting { ref mut ticks_left } => {
                *ticks_left = ticks_left.saturating_sub(1);
            }
            _ => {}
        }
    }

    fn record(&mut self, at: Option<[u32; 2]>) {
        let Some(Move::Pour(holds)) = self.moves.last_mut() else { return };
        holds.pop_if(|hold| hold.at == at);
        holds.push(Hold { until: self.event_ticks + 1, at });
    }

    fn event_seed(&self) -> u32 {
        self.seed ^ random::mix(self.events)
    }

    /// Where this tick's three grains enter. Jitters each grain's y by -1..=1, so that the stream
    /// looks like sand and not like a ladder. Replays depend on it.
    fn stream_at(&self, [x, y]: [u32; 2]) -> [[u32; 2]; 3] {
        let mut rng = Rng::new(random::draw(self.event_seed(), self.event_ticks));
        let (low, high) = (*POINTER_Y.start(), *POINTER_Y.end());
        // Left and right come in random order, so that the last grains of a turn favour neither.
        let columns = if rng.roll(2) == 0 { [x, x - 1, x + 1] } else { [x, x + 1, x - 1] };
        columns.map(|x| [x, (y + rng.roll(3) - 1).clamp(low, high)])
    }

    /// Each pour, drop and clearing has a random stream of its own, so no wait changes the sand.
    fn begin_event(&mut self, phase: Phase, sand: &mut dyn Engine) {
        sand.restart(random::draw(self.seed, self.events));
        self.events += 1;
        self.event_ticks = 0;
        self.phase = phase;
    }

    fn score(&mut self) {
        self.blocked = false;
        self.grains_used = self.grains_poured();
        let lines = score::lines(&self.board);
        if !lines.is_empty() {
            self.oasis_points += score::points(&lines, Side::Oasis);
            self.mud_points += score::points(&lines, Side::Mud);
            lines.iter().for_each(|line| self.lines_made[line.owner as usize] += 1);
            self.lines = lines;
            self.cascade += 1;
            self.deepest_cascade = self.deepest_cascade.max(self.cascade);
            self.has_met_goal |= self.meets_goal(true);
            self.phase = Phase::ShowingLines { ticks_left: SHOW_LINES_TICKS };
        } else if self.stage.puzzle.is_some() {
            self.continue_puzzle();
        } else if self.has_reached_target() {
            self.end(false);
        } else {
            self.begin_turn(self.turn.other());
        }
    }

    fn meets_goal(&self, has_lines: bool) -> bool {
        let goal = self.stage.puzzle.as_ref().map(|puzzle| &puzzle.goal);
        goal.is_some_and(|goal| goal.is_met(&self.board, has_lines, self.net_score(), self.cascade))
    }

    /// Ends a puzzle or begins its next turn, once the sand has settled with no line.
    fn continue_puzzle(&mut self) {
        let pours = self.stage.puzzle.as_ref().map_or(0, |puzzle| puzzle.pours);
        let end = |outcome| Phase::Over { outcome, board_full: false };
        if self.has_met_goal || self.meets_goal(false) {
            self.phase = end(Outcome::Victory);
        } else if self.turn == Side::Oasis && self.grains_left > 0 && self.board.room_in_reach() > 0 {
            // The same pour goes on after a scoring, as a turn of its own.
            (self.phase, self.grains, self.cascade) = (Phase::Aiming, self.grains_left, 0);
            self.turns += 1;
        } else if self.turn == Side::Oasis && self.stage.has_bot() {
            self.begin_turn(Side::Mud);
        } else if self.round < pours {
            self.begin_turn(Side::Oasis);
        } else {
            self.phase = end(Outcome::Defeat);
        }
    }

    fn has_reached_target(&self) -> bool {
        let target = i64::from(self.stage.bot.target);
        match self.stage.mode {
            Mode::Duel => self.net_score().abs() >= target,
            Mode::SevenDays => self.net_score() <= -target,
            Mode::Versus | Mode::Puzzle => false,
        }
    }

    fn begin_turn(&mut self, side: Side) {
        let (grains, phase) = match (self.stage.mode, side) {
            // Small first turns offset the first move.
            (Mode::Versus, _) => ((200 * (self.turns as u32 + 1)).min(GRAINS_PER_TURN), Phase::Aiming),
            (_, Side::Oasis) => {
                (self.stage.puzzle.as_ref().map_or(GRAINS_PER_TURN, |puzzle| puzzle.grains), Phase::Aiming)
            }
            (_, Side::Mud) => (self.stage.bot.grains(), Phase::BotWaiting { ticks_left: BOT_WAIT_TICKS }),
        };
        if self.board.room() < grains && self.stage.puzzle.is_none() {
            return self.end(true);
        }
        (self.turn, self.phase, self.cascade) = (side, phase, 0);
        self.turns += 1;
        self.round += u32::from(side == Side::Oasis);
        if phase == Phase::Aiming {
            (self.grains, self.grains_left) = (grains, grains);
        }
    }

    fn end(&mut self, board_full: bool) {
        let outcome = match self.net_score() {
            1.. => Outcome::Victory,
            0 => Outcome::Draw,
            _ => Outcome::Defeat,
        };
        self.phase = Phase::Over { outcome, board_full };
    }
}
