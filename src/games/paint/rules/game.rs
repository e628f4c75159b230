//! A match as the server runs it: teleports, mines, territory and the clock.

use std::collections::VecDeque;

use glam::Vec2;

use super::{
    COOLDOWN, COUNTDOWN, FUSE, Grid, Input, MATCH_TIME, MAX_MINES, Mine, OVERTIME, Phase, SEATS, Seat, Setup,
    Spot, State, TILES, Tile, WINNING_SCORE, home_at, ticks,
};

pub(super) const CUT_OFF_TIME: u32 = ticks(3.0);
pub(super) const ROOT_TIME: u32 = ticks(1.5);
pub(super) const OWN_ROOT_TIME: u32 = ticks(0.4);
pub(super) const COOLDOWN_AFTER_THEFT: u32 = ticks(1.0);
const THEFT_EXPERIENCE: u16 = 15;

/// What the state alone would not show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Teleported { seat: Seat, from: Vec2, to: Spot },
    Stolen { seat: Seat, victim: Seat, spot: Spot },
    Laid { seat: Seat, spot: Spot },
    Burst { seat: Seat, spot: Spot, arms: [u8; 4] },
    Broken { spot: Spot },
    Rooted { seat: Seat },
    Promoted { seat: Seat },
}

pub(crate) struct Game {
    pub state: State,
    /// For the caller to take.
    pub events: Vec<Event>,
    /// The grid when the scores were last counted.
    surveyed: Grid,
    /// When each tile that is cut off turns neutral, by its index and in order of time.
    deadlines: Vec<u32>,
    fading: VecDeque<(u32, usize)>,
    levels: [usize; SEATS],
}

impl Game {
    pub fn new(setup: Setup, grid: Grid) -> Self {
        let mut game = Self {
            surveyed: grid.clone(),
            state: State::new(setup, grid),
            events: Vec::new(),
            deadlines: vec![0; TILES],
            fading: VecDeque::new(),
            levels: [1; SEATS],
        };
        game.survey();
        game
    }

    /// One tick's input. Whatever the rules do not allow now is ignored.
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
        let spot = state.spot_of(seat);
        let has_room =
            home_at(spot).is_none() && state.mine_at(spot).is_none() && state.mines.len() < MAX_MINES;
        if has_room && state.mines_in_hand(seat) > 0 {
            let length = state.players[seat].blast_length();
            state.mines.push(Mine { spot, owner: seat, fuse: FUSE, length, is_stolen: false });
            self.events.push(Event::Laid { seat, spot });
        }
    }

    /// Returns whether the player moved.
    fn teleport(&mut self, seat: Seat, input: Input) -> bool {
        let state = &mut self.state;
        let Some(plan) = state.plan_teleport(seat, input).filter(|_| state.players[seat].cooldown == 0)
        else {
            return false;
        };
        let landing = state.centre(plan.landing);
        let player = &mut state.players[seat];
        self.events.push(Event::Teleported { seat, from: player.place, to: plan.landing });
        (player.place, player.facing) = (landing, plan.direction);
        player.teleports = player.teleports.wrapping_add(1);
        player.cooldown = if plan.thefts.is_empty() { COOLDOWN } else { COOLDOWN_AFTER_THEFT };
        for index in plan.thefts {
            let mine = &mut state.mines[index];
            self.events.push(Event::Stolen { seat, victim: mine.owner, spot: mine.spot });
            (mine.owner, mine.is_stolen) = (seat, true);
            player.thefts = player.thefts.saturating_add(1);
            player.experience = player.experience.saturating_add(THEFT_EXPERIENCE);
        }
        state.step_on(seat, plan.landing);
        true
    }

    /// Call once after each tick's inputs.
    pub fn tick(&mut self) {
        self.state.clock = self.state.clock.saturating_add(1);
        match self.state.phase {
            Phase::Countdown if self.state.clock >= COUNTDOWN => self.begin(Phase::Play),
            Phase::Countdown | Phase::Over(_) => {}
            Phase::Play => {
                self.state.players.iter_mut().for_each(|player| player.count_down());
                self.burn_fuses();
                if self.state.grid != self.surveyed {
                    self.survey();
                }
                self.fade();
                self.promote();
                self.judge();
            }
        }
    }

    fn begin(&mut self, phase: Phase) {
        (self.state.phase, self.state.clock) = (phase, 0);
    }

    fn burn_fuses(&mut self) {
        self.state.mines.iter_mut().for_each(|mine| mine.fuse = mine.fuse.saturating_sub(1));
        while let Some(index) = self.state.mines.iter().position(|mine| mine.fuse == 0) {
            let mine = self.state.mines.remove(index);
            self.burst(mine);
        }
    }

    fn burst(&mut self, Mine { spot, owner, length, .. }: Mine) {
        let state = &mut self.state;
        self.events.push(Event::Burst { seat: owner, spot, arms: state.blast_arms(spot, length) });
        for spot in state.blast_spots(spot, length) {
            if state.grid.get(spot) == Tile::Crate {
                state.grid.set(spot, Tile::Bare);
                self.events.push(Event::Broken { spot });
            }
            state.paint(owner, spot);
            if let Some(other) = state.mine_at(spot) {
                state.mines[other].fuse = 0;
            }
            for seat in 0..SEATS {
                if state.spot_of(seat) == spot {
                    let rooted = &mut state.players[seat].rooted;
                    *rooted = (*rooted).max(if seat == owner { OWN_ROOT_TIME } else { ROOT_TIME });
                    self.events.push(Event::Rooted { seat });
                }
            }
        }
    }

    /// Counts the scores, and marks what is cut off or joined again.
    fn survey(&mut self) {
        let State { grid, players, clock, .. } = &mut self.state;
        players.iter_mut().for_each(|player| player.score = 0);
        for (index, is_joined) in grid.joined().into_iter().enumerate() {
            match grid.at(index) {
                Tile::Paint(seat) if is_joined => players[seat].score += 1,
                Tile::CutOff(seat) if is_joined => {
                    players[seat].score += 1;
                    grid.set(Grid::spot(index), Tile::Paint(seat));
                }
                Tile::Paint(seat) => {
                    grid.set(Grid::spot(index), Tile::CutOff(seat));
                    self.deadlines[index] = *clock + CUT_OFF_TIME;
                    self.fading.push_back((self.deadlines[index], index));
                }
                _ => {}
            }
        }
        self.surveyed.clone_from(grid);
    }

    fn fade(&mut self) {
        let State { grid, clock, .. } = &mut self.state;
        while let Some((deadline, index)) = self.fading.pop_front_if(|(deadline, _)| deadline <= clock) {
            if matches!(grid.at(index), Tile::CutOff(_)) && self.deadlines[index] == deadline {
                grid.set(Grid::spot(index), Tile::Bare);
            }
        }
    }

    fn promote(&mut self) {
        for (seat, player) in self.state.players.iter().enumerate() {
            if std::mem::replace(&mut self.levels[seat], player.level()) < player.level() {
                self.events.push(Event::Promoted { seat });
            }
        }
    }

    fn judge(&mut self) {
        let State { clock, players, .. } = self.state;
        let has_won = |&seat: &Seat| players[seat].score >= WINNING_SCORE || clock >= MATCH_TIME;
        let winner = self.state.leader().filter(has_won);
        if winner.is_some() || clock >= MATCH_TIME + OVERTIME {
            self.state.mines.clear();
            self.begin(Phase::Over(winner));
        }
    }
}
