//! The course of a game, tick by tick.
//!
//! Reports from the sand come late, by any amount. Each names its step, so the game can still act
//! on an exact tick: it runs as far as it is sure that nothing is due, and holds there.

use super::state::{GameState, Outcome, Phase};
use crate::base::random::{self, Rng};
use crate::games::bingo::rules::board::{Board, POINTER_Y, Side};
use crate::games::bingo::rules::command::{Command, Input, SandCall};
use crate::games::bingo::rules::moves::{Hold, Move, MudDrop};
use crate::games::bingo::rules::stage::Mode;
use crate::games::bingo::rules::{
    BOT_WAIT_TICKS, GRAINS_PER_TURN, SETTLE_TICKS, SHOW_LINES_TICKS, STEPS_PER_TICK, score, week,
};
use crate::sand::{Edit, Pixel, Pour, Report};

/// A stream that merely brushes a pile is not called blocked.
const BLOCKED_AFTER_TICKS: u32 = 12;

impl GameState {
    pub(super) fn advance(&mut self, command: &Command, report: Option<&Report>) -> Option<Vec<SandCall>> {
        let mut calls = Vec::new();
        let mut pouring_at = None;
        match *command {
            Command::AcceptHelp | Command::Undo => {
                // A new try at a puzzle puts the hint away, and can earn three stars.
                let is_new_try =
                    *command == Command::Undo && self.stage.puzzle.is_some() && self.moves.is_empty();
                self.assisted = !is_new_try;
                return Some(calls);
            }
            Command::Drop(ref drop) if self.awaits_drop() && drop.is_valid() => {
                self.moves.push(Move::Drop(drop.clone()));
                self.count_down();
                return Some(calls);
            }
            Command::Pour { x, y } => pouring_at = Some(Input { x, y, pouring: true }.place()),
            Command::Wait | Command::Drop(_) => {}
        }
        if let Some(report) = report {
            self.observe(report);
        }
        if self.phase == Phase::Opening {
            // A tick of its own, so that whoever plays sees the first turn before acting in it.
            report?;
            self.begin_turn(self.stage.versus.first);
            return Some(calls);
        }
        if self.phase == (Phase::BotWaiting { ticks_left: 0 }) && self.awaits_drop() {
            return None;
        }
        if matches!(self.phase, Phase::Pouring | Phase::Settling) {
            let (quiet_since, is_final) = self.quiet_since(report);
            if self.steps().saturating_sub(quiet_since) >= SETTLE_TICKS * STEPS_PER_TICK {
                if !is_final {
                    return None;
                }
                self.score();
                if self.phase == Phase::Aiming {
                    return Some(calls);
                }
            }
        }
        self.is_resting =
            self.phase == Phase::Pouring && pouring_at.is_none() && self.has_come_to_rest(report);
        if self.is_resting {
            // A puzzle is judged whenever its sand rests, so that sand can be saved.
            if self.stage.puzzle.is_some()
                && (self.meets_goal(false) || !score::lines(&self.board).is_empty())
            {
                self.is_resting = false;
                self.score();
            }
            return Some(calls);
        }
        self.act(pouring_at, &mut calls);
        if matches!(self.phase, Phase::Pouring | Phase::Settling) {
            calls.push(SandCall::Step(STEPS_PER_TICK));
            self.event_ticks = self.event_ticks.saturating_add(1);
        }
        Some(calls)
    }

    fn steps(&self) -> u32 {
        self.event_ticks.saturating_mul(STEPS_PER_TICK)
    }

    fn observe(&mut self, report: &Report) {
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
    fn quiet_since(&self, report: Option<&Report>) -> (u32, bool) {
        let more_to_pour =
            self.phase == Phase::Pouring && self.grains_left > 0 && self.board.room_in_reach() > 0;
        match report {
            Some(report) if report.settled && !more_to_pour => (report.busy_until, true),
            Some(report) => (report.steps, false),
            None => (0, false),
        }
    }

    /// Whether the button has been up and the sand still for the settling time. The pour's clock then
    /// stops, so a break of any length changes nothing. Any report new enough not to hold the game
    /// gives the same answer.
    fn has_come_to_rest(&self, report: Option<&Report>) -> bool {
        let Some(Move::Pour(holds)) = self.moves.last() else { return false };
        let released_since = holds.iter().rfind(|hold| hold.at.is_some()).map_or(0, |hold| hold.until);
        let is_still = |report: &Report| {
            report.settled && self.steps() - report.busy_until >= SETTLE_TICKS * STEPS_PER_TICK
        };
        self.event_ticks - released_since >= SETTLE_TICKS && report.is_some_and(is_still)
    }

    fn act(&mut self, pouring_at: Option<[u32; 2]>, calls: &mut Vec<SandCall>) {
        match self.phase {
            // With no room in reach there is nothing to wait for.
            Phase::Aiming if pouring_at.is_some() || self.board.room_in_reach() == 0 => {
                self.begin_event(Phase::Pouring, calls);
                self.moves.push(Move::Pour(Vec::new()));
                self.act(pouring_at, calls);
            }
            Phase::Pouring => {
                self.record(pouring_at);
                if let Some(at) = pouring_at.filter(|_| self.grains_left > 0) {
                    let pour =
                        Pour { places: self.stream_at(at), pixel: self.turn.pixel(), limit: self.grains };
                    calls.push(SandCall::Pour(pour));
                }
            }
            Phase::ShowingLines { ticks_left: 0 } if self.is_won_by_first_line() => self.end(false),
            Phase::ShowingLines { ticks_left: 0 } => {
                self.begin_event(Phase::Settling, calls);
                self.clearings += 1;
                for cell in self.lines.iter().flat_map(|line| &line.cells) {
                    calls.push(SandCall::Edit(Edit::erase(cell.area()).into()));
                }
            }
            Phase::BotWaiting { ticks_left: 0 } => {
                let MudDrop { blocks, rain } = self.planned().cloned().unwrap_or_default();
                self.begin_event(Phase::Settling, calls);
                for block in blocks.into_iter().chain(week::streaks(rain, self.event_seed())) {
                    calls.push(SandCall::Edit(Edit::fill(block, Pixel::Mud).into()));
                }
            }
            _ => self.count_down(),
        }
    }

    fn count_down(&mut self) {
        if let Phase::ShowingLines { ticks_left } | Phase::BotWaiting { ticks_left } = &mut self.phase {
            *ticks_left = ticks_left.saturating_sub(1);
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
        let low = *POINTER_Y.start();
        let high = *POINTER_Y.end();
        // Left and right come in random order, so that the last grains of a turn favour neither.
        let columns = if rng.roll(2) == 0 { [x, x - 1, x + 1] } else { [x, x + 1, x - 1] };
        columns.map(|x| [x, (y + rng.roll(3) - 1).clamp(low, high)])
    }

    /// Each pour, drop and clearing has a random stream of its own, so no wait changes the sand.
    fn begin_event(&mut self, phase: Phase, calls: &mut Vec<SandCall>) {
        calls.push(SandCall::Restart(random::draw(self.seed, self.events)));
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
            self.note_feats();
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

    fn note_feats(&mut self) {
        let lengths = self.lines.iter().filter(|line| line.owner == Side::Oasis).map(|line| line.cells.len());
        let count = lengths.clone().count();
        let net_score = self.net_score();
        let feats = &mut self.feats;
        feats.longest_line = lengths.fold(feats.longest_line, usize::max);
        feats.most_lines_at_once = feats.most_lines_at_once.max(count);
        feats.lowest_score = feats.lowest_score.min(net_score);
        if count > 0 {
            feats.deepest_scoring = feats.deepest_scoring.max(self.cascade);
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
            self.phase = Phase::Aiming;
            self.grains = self.grains_left;
            self.cascade = 0;
            self.turns += 1;
        } else if self.turn == Side::Oasis && self.stage.has_bot() {
            self.begin_turn(Side::Mud);
        } else if self.round < pours {
            self.begin_turn(Side::Oasis);
        } else {
            self.phase = end(Outcome::Defeat);
        }
    }

    fn is_won_by_first_line(&self) -> bool {
        self.stage.mode == Mode::Versus && self.stage.versus.target.is_none() && self.net_score() != 0
    }

    fn has_reached_target(&self) -> bool {
        let target = i64::from(self.stage.bot.target);
        match self.stage.mode {
            Mode::Duel => self.net_score().abs() >= target,
            Mode::SevenDays => self.net_score() <= -target,
            Mode::Versus => {
                self.stage.versus.target.is_some_and(|lead| self.net_score().abs() >= lead.into())
            }
            Mode::Puzzle => false,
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
        self.turn = side;
        self.phase = phase;
        self.cascade = 0;
        self.turns += 1;
        self.round += u32::from(side == self.stage.versus.first);
        if phase == Phase::Aiming {
            self.grains = grains;
            self.grains_left = grains;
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
