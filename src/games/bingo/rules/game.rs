//! One game, tick by tick.
//!
//! Reports from the sand come late, by any amount. Each names its step, so the game can still act
//! on an exact tick: it runs as far as it is sure that nothing is due, and holds there.

use super::board::{Board, POINTER_X, POINTER_Y, Side};
use super::bot::{Bot, Sighting};
use super::score::{self, Line};
use super::{BOT_WAIT_TICKS, GRAINS_PER_TURN, SETTLE_TICKS, SHOW_LINES_TICKS, STEPS_PER_TICK};
use crate::error::Result;
use crate::sand::random::{self, Dice};
use crate::sand::{Edit, Engine, Field, Pixel, Pour};

/// A stream that merely brushes a pile is not called blocked.
const BLOCKED_AFTER_TICKS: u32 = 12;

/// The player's hand during one tick. The pointer is in board pixels, and is clamped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    pub x: u32,
    pub y: u32,
    pub pouring: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The first count of the board has not arrived.
    Opening,
    /// The player's turn, before the first press.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Victory,
    Defeat,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tick {
    Ran,
    /// A report is overdue. No time passed and the input was not used.
    Held,
}

/// Only [`Game::tick`] changes it; the view reads the public fields.
pub(crate) struct Game {
    pub bot: Bot,
    pub phase: Phase,
    pub turn: Side,
    /// From 1. A round is the player's turn and the bot's.
    pub round: u32,
    pub oasis_points: u32,
    pub mud_points: u32,
    /// The lines last scored, and how many scorings there have been in this turn.
    pub lines: Vec<Line>,
    pub cascade: u32,
    pub clearings: u32,
    /// These four follow the reports, so they may lag by a few ticks while sand moves.
    pub board: Board,
    pub grains_left: u32,
    pub blocked: bool,
    pub poured_by_column: Vec<u32>,
    /// Ticks since the last pour, drop or clearing began.
    pub event_ticks: u32,
    events: u32,
    seed: u32,
}

impl Game {
    pub fn new(bot: Bot, seed: u32, sand: &mut dyn Engine) -> Result<Self> {
        Self::on_board(&Field::new(super::board::SIDE, super::board::SIDE)?, bot, seed, sand)
    }

    /// `start` must be settled and of the board's size.
    pub fn on_board(start: &Field, bot: Bot, seed: u32, sand: &mut dyn Engine) -> Result<Self> {
        sand.load(start, &Board::regions(), seed)?;
        Ok(Self {
            bot,
            phase: Phase::Opening,
            turn: Side::Oasis,
            round: 0,
            oasis_points: 0,
            mud_points: 0,
            lines: Vec::new(),
            cascade: 0,
            clearings: 0,
            board: Board::blank(),
            grains_left: GRAINS_PER_TURN,
            blocked: false,
            poured_by_column: Vec::new(),
            event_ticks: 0,
            events: 0,
            seed,
        })
    }

    pub fn net_score(&self) -> i64 {
        i64::from(self.oasis_points) - i64::from(self.mud_points)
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

    pub fn sighting(&self) -> Sighting {
        Sighting::of(&self.poured_by_column)
    }

    pub fn tick(&mut self, input: Input, sand: &mut dyn Engine) -> Tick {
        self.observe(sand);
        if self.phase == Phase::Opening {
            if sand.report().is_none() {
                return Tick::Held;
            }
            self.begin_turn(Side::Oasis);
        }
        if matches!(self.phase, Phase::Pouring | Phase::Settling) {
            let (quiet_since, is_final) = self.quiet_since(sand);
            if self.steps().saturating_sub(quiet_since) >= SETTLE_TICKS * STEPS_PER_TICK {
                if !is_final {
                    return Tick::Held;
                }
                self.score();
            }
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
            self.grains_left = GRAINS_PER_TURN.saturating_sub(report.poured);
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

    fn act(&mut self, input: Input, sand: &mut dyn Engine) {
        match self.phase {
            // With no room in reach there is nothing to wait for.
            Phase::Aiming if input.pouring || self.board.room_in_reach() == 0 => {
                self.begin_event(Phase::Pouring, sand);
                self.act(input, sand);
            }
            Phase::Pouring if input.pouring && self.grains_left > 0 => {
                sand.pour(Pour {
                    places: self.stream_at(input),
                    pixel: Pixel::Oasis,
                    limit: GRAINS_PER_TURN,
                });
            }
            Phase::ShowingLines { ticks_left: 0 } => {
                self.begin_event(Phase::Settling, sand);
                self.clearings += 1;
                for cell in self.lines.iter().flat_map(|line| &line.cells) {
                    sand.edit(Edit::clear(cell.area()));
                }
            }
            Phase::BotWaiting { ticks_left: 0 } => {
                self.begin_event(Phase::Settling, sand);
                for block in self.bot.block_areas(self.sighting()) {
                    sand.edit(Edit::fill(block, Pixel::Mud));
                }
            }
            Phase::ShowingLines { ref mut ticks_left } | Phase::BotWaiting { ref mut ticks_left } => {
                *ticks_left -= 1;
            }
            _ => {}
        }
    }

    /// Where this tick's three grains enter. Each is a pixel above or below the pointer or level with
    /// it, so that the stream looks like sand and not like a ladder.
    fn stream_at(&self, input: Input) -> [[u32; 2]; 3] {
        let mut dice = Dice::new(random::draw(self.seed ^ random::mix(self.events), self.event_ticks));
        let (low, high) = (*POINTER_Y.start(), *POINTER_Y.end());
        let (x, y) = (input.x.clamp(*POINTER_X.start(), *POINTER_X.end()), input.y.clamp(low, high));
        // Chance orders the sides, so that the last grains of a turn favour neither.
        let columns = if dice.roll(2) == 0 { [x, x - 1, x + 1] } else { [x, x + 1, x - 1] };
        columns.map(|x| [x, (y + dice.roll(3) - 1).clamp(low, high)])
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
        let lines = score::lines(&self.board);
        if !lines.is_empty() {
            self.oasis_points += score::points(&lines, Side::Oasis);
            self.mud_points += score::points(&lines, Side::Mud);
            self.lines = lines;
            self.cascade += 1;
            self.phase = Phase::ShowingLines { ticks_left: SHOW_LINES_TICKS };
        } else if self.net_score().abs() >= self.bot.target.into() {
            self.end(false);
        } else {
            self.begin_turn(if self.turn == Side::Oasis { Side::Mud } else { Side::Oasis });
        }
    }

    fn begin_turn(&mut self, side: Side) {
        let grains = if side == Side::Oasis { GRAINS_PER_TURN } else { self.bot.grains() };
        if self.board.room() < grains {
            return self.end(true);
        }
        self.turn = side;
        self.cascade = 0;
        if side == Side::Oasis {
            self.round += 1;
            self.grains_left = GRAINS_PER_TURN;
            self.phase = Phase::Aiming;
        } else {
            self.phase = Phase::BotWaiting { ticks_left: BOT_WAIT_TICKS };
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
