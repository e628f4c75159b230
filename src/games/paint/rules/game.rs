//! A match as the server runs it: teleports, mines, territory and the clock.

use std::collections::VecDeque;

use glam::Vec2;

use super::{
    COOLDOWN_TICKS, COUNTDOWN_TICKS, Cell, FUSE_TICKS, Grid, Input, MATCH_TICKS, MAX_MINES, MatchConfig,
    Mine, OVERTIME_TICKS, Phase, SEATS, Seat, State, TILES, Tile, WINNING_SCORE, home_at, ticks,
};

pub(super) const CUT_OFF_TICKS: u32 = ticks(3.0);
pub(super) const ROOT_TICKS: u32 = ticks(1.5);
pub(super) const OWN_ROOT_TICKS: u32 = ticks(0.4);
pub(super) const COOLDOWN_AFTER_THEFT: u32 = ticks(1.0);
const THEFT_EXPERIENCE: u16 = 15;

/// Something that happened, for sounds and effects. The state alone would not show it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Teleported { seat: Seat, from: Vec2, to: Cell },
    Stolen { seat: Seat, victim: Seat, cell: Cell },
    Laid { seat: Seat, cell: Cell },
    Exploded { seat: Seat, cell: Cell, arms: [u8; 4] },
    Broken { cell: Cell },
    Rooted { seat: Seat },
    LevelledUp { seat: Seat },
}

pub(crate) struct Game {
    pub state: State,
    /// Events, until the caller takes them.
    pub events: Vec<Event>,
    /// The grid as it was when the scores were last counted.
    scored_grid: Grid,
    /// The tick at which each cut-off tile fades: indexed by tile, and queued in order of time.
    deadlines: Vec<u32>,
    fading: VecDeque<(u32, usize)>,
    levels: [usize; SEATS],
}

impl Game {
    pub fn new(config: MatchConfig, grid: Grid) -> Self {
        let mut game = Self {
            scored_grid: grid.clone(),
            state: State::new(config, grid),
            events: Vec::new(),
            deadlines: vec![0; TILES],
            fading: VecDeque::new(),
            levels: [1; SEATS],
        };
        game.count_scores();
        game
    }

    /// Applies one tick's input. Anything that the rules do not allow now is ignored.
    pub fn act(&mut self, seat: Seat, input: Input) {
        if !self.state.can_act(seat) {
            return;
        }
        if input.lays_mine {
            self.lay_mine(seat);
        }
        if !(input.teleports && self.teleport(seat, input)) {
            self.state.walk(seat, input);
        }
    }

    fn lay_mine(&mut self, seat: Seat) {
        let state = &mut self.state;
        let cell = state.cell_of(seat);
        let has_room =
            home_at(cell).is_none() && state.mine_at(cell).is_none() && state.mines.len() < MAX_MINES;
        if has_room && state.mines_in_hand(seat) > 0 {
            let length = state.players[seat].blast_length();
            state.mines.push(Mine { cell, owner: seat, fuse: FUSE_TICKS, length, is_stolen: false });
            self.events.push(Event::Laid { seat, cell });
        }
    }

    /// Teleports if the rules allow it. Returns whether the player moved.
    fn teleport(&mut self, seat: Seat, input: Input) -> bool {
        let state = &mut self.state;
        let Some(plan) = state.plan_teleport(seat, input).filter(|_| state.players[seat].cooldown == 0)
        else {
            return false;
        };
        let landing = state.centre(plan.landing);
        let player = &mut state.players[seat];
        self.events.push(Event::Teleported { seat, from: player.position, to: plan.landing });
        player.position = landing;
        player.facing = plan.direction;
        player.teleports = player.teleports.wrapping_add(1);
        player.cooldown = if plan.thefts.is_empty() { COOLDOWN_TICKS } else { COOLDOWN_AFTER_THEFT };
        for index in plan.thefts {
            let mine = &mut state.mines[index];
            self.events.push(Event::Stolen { seat, victim: mine.owner, cell: mine.cell });
            mine.owner = seat;
            mine.is_stolen = true;
            player.thefts = player.thefts.saturating_add(1);
            player.experience = player.experience.saturating_add(THEFT_EXPERIENCE);
        }
        state.step_on(seat, plan.landing);
        true
    }

    /// Advances the match. Call it once after each tick's inputs.
    pub fn tick(&mut self) {
        self.state.clock = self.state.clock.saturating_add(1);
        match self.state.phase {
            Phase::Countdown if self.state.clock >= COUNTDOWN_TICKS => self.begin(Phase::Play),
            Phase::Countdown | Phase::Over(_) => {}
            Phase::Play => {
                self.state.players.iter_mut().for_each(|player| player.count_down());
                self.burn_fuses();
                if self.state.grid != self.scored_grid {
                    self.count_scores();
                }
                self.fade();
                self.report_level_ups();
                self.check_winner();
            }
        }
    }

    fn begin(&mut self, phase: Phase) {
        self.state.phase = phase;
        self.state.clock = 0;
    }

    fn burn_fuses(&mut self) {
        self.state.mines.iter_mut().for_each(|mine| mine.fuse = mine.fuse.saturating_sub(1));
        while let Some(index) = self.state.mines.iter().position(|mine| mine.fuse == 0) {
            let mine = self.state.mines.remove(index);
            self.explode(mine);
        }
    }

    fn explode(&mut self, Mine { cell, owner, length, .. }: Mine) {
        let state = &mut self.state;
        self.events.push(Event::Exploded { seat: owner, cell, arms: state.blast_arms(cell, length) });
        for cell in state.blast_cells(cell, length) {
            if state.grid.get(cell) == Tile::Crate {
                state.grid.set(cell, Tile::Bare);
                self.events.push(Event::Broken { cell });
            }
            state.paint(owner, cell);
            if let Some(other) = state.mine_at(cell) {
                state.mines[other].fuse = 0;
            }
            for seat in 0..SEATS {
                if state.cell_of(seat) == cell {
                    let rooted = &mut state.players[seat].rooted;
                    *rooted = (*rooted).max(if seat == owner { OWN_ROOT_TICKS } else { ROOT_TICKS });
                    self.events.push(Event::Rooted { seat });
                }
            }
        }
    }

    /// Counts the scores, and marks what is cut off or joined again.
    fn count_scores(&mut self) {
        let State { grid, players, clock, .. } = &mut self.state;
        players.iter_mut().for_each(|player| player.score = 0);
        for (index, is_joined) in grid.joined().into_iter().enumerate() {
            match grid.at(index) {
                Tile::Paint(seat) if is_joined => players[seat].score += 1,
                Tile::CutOff(seat) if is_joined => {
                    players[seat].score += 1;
                    grid.set(Grid::cell(index), Tile::Paint(seat));
                }
                Tile::Paint(seat) => {
                    grid.set(Grid::cell(index), Tile::CutOff(seat));
                    self.deadlines[index] = *clock + CUT_OFF_TICKS;
                    self.fading.push_back((self.deadlines[index], index));
                }
                _ => {}
            }
        }
        self.scored_grid.clone_from(grid);
    }

    fn fade(&mut self) {
        let State { grid, clock, .. } = &mut self.state;
        while let Some((deadline, index)) = self.fading.pop_front_if(|(deadline, _)| deadline <= clock) {
            if matches!(grid.at(index), Tile::CutOff(_)) && self.deadlines[index] == deadline {
                grid.set(Grid::cell(index), Tile::Bare);
            }
        }
    }

    fn report_level_ups(&mut self) {
        for (seat, player) in self.state.players.iter().enumerate() {
            if std::mem::replace(&mut self.levels[seat], player.level()) < player.level() {
                self.events.push(Event::LevelledUp { seat });
            }
        }
    }

    fn check_winner(&mut self) {
        let State { clock, players, .. } = self.state;
        let has_won = |&seat: &Seat| players[seat].score >= WINNING_SCORE || clock >= MATCH_TICKS;
        let winner = self.state.leader().filter(has_won);
        if winner.is_some() || clock >= MATCH_TICKS + OVERTIME_TICKS {
            self.state.mines.clear();
            self.begin(Phase::Over(winner));
        }
    }
}
