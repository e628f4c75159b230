//! A bot. It sees what a player sees and answers with the same inputs.

use super::{Cell, Grid, Input, NEIGHBOURS, SEATS, Seat, State, TILES, Tile, home_at, ticks};
use crate::base::random::Rng;

/// A bot goes after mines within `THEFT_RANGE` steps, and searches `EXTRA_SEARCH_STEPS` past the first good
/// tile.
const THEFT_RANGE: u16 = 9;
const EXTRA_SEARCH_STEPS: u16 = 3;
const UNREACHED: u16 = u16::MAX;
const MAX_RAID_TICKS: u32 = ticks(8.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// How far the bot pushes the stick, which sets its speed.
    fn stick(self) -> f32 {
        [0.62, 0.8, 1.0][self as usize]
    }

    /// The bot avoids mines that explode within this many ticks.
    fn danger_ticks(self) -> u32 {
        ticks([0.6, 1.0, 1.3][self as usize])
    }

    /// The least time between two of the bot's mines, and between two of its teleports.
    fn cooldowns(self) -> [u32; 2] {
        [[5.5, 12.0], [3.2, 5.5], [1.4, 0.0]][self as usize].map(ticks)
    }
}

pub(crate) struct Bot {
    seat: Seat,
    skill: Skill,
    rng: Rng,
    /// The tile that the bot is walking into.
    step: Option<Cell>,
    /// The match ticks at which it may next think, lay a mine, teleport and raid.
    thinks_at: u32,
    lays_at: u32,
    teleports_at: u32,
    raids_at: u32,
}

/// The state of a breadth-first search from the bot's tile.
struct Search {
    steps: [u16; TILES],
    /// For each tile, the index in [`NEIGHBOURS`] of the first step toward it.
    first: [u8; TILES],
}

impl Bot {
    pub fn new(seat: Seat, skill: Skill, seed: u32) -> Self {
        let mut rng = Rng::new(seed.wrapping_mul(SEATS as u32).wrapping_add(seat as u32));
        let raids_at = ticks(rng.between(15.0, 30.0));
        Self { seat, skill, rng, step: None, thinks_at: 0, lays_at: 0, teleports_at: 0, raids_at }
    }

    pub fn input(&mut self, state: &State) -> Input {
        if !state.can_act(self.seat) {
            return Input::default();
        }
        let here = state.cell_of(self.seat);
        let is_done =
            |step: Cell| step == here || (step - here).length_squared() > 1 || state.is_blocked(step);
        let mut lays_mine = false;
        if self.step.map_or(state.clock >= self.thinks_at, is_done) {
            let danger = self.danger(state);
            if let Some(teleport) = self.choose_teleport(state, &danger) {
                self.teleports_at = state.clock + self.skill.cooldowns()[1];
                self.step = None;
                self.thinks_at = state.clock + ticks(0.15);
                return teleport;
            }
            self.step = self.choose_step(state, &danger);
            self.thinks_at = state.clock + ticks(0.15);
            lays_mine = self.step.is_some() && self.wants_mine(state);
        }
        let way = self.step.map_or(Cell::ZERO, |step| step - here);
        Input { lays_mine, ..Input::toward(way.as_vec2() * self.skill.stick()) }
    }

    /// The tiles that a blast is about to cover.
    fn danger(&self, state: &State) -> Vec<Cell> {
        let soon = state
            .mines
            .iter()
            .zip(state.explosion_times())
            .filter(|&(_, time)| time < self.skill.danger_ticks());
        soon.flat_map(|(mine, _)| state.blast_cells(mine.cell, mine.length)).collect()
    }

    fn is_ready_to_teleport(&self, state: &State) -> bool {
        state.players[self.seat].cooldown == 0 && state.clock >= self.teleports_at
    }

    /// Chooses a teleport, if one would steal a mine, escape a blast or leave a dead end.
    fn choose_teleport(&self, state: &State, danger: &[Cell]) -> Option<Input> {
        let here = state.cell_of(self.seat);
        let is_shut_in = NEIGHBOURS.iter().all(|&side| state.is_blocked(here + side));
        let is_caught = danger.contains(&here)
            && NEIGHBOURS
                .iter()
                .all(|&side| state.is_blocked(here + side) || danger.contains(&(here + side)));
        let directions =
            (0..9).map(|index| Cell::new(index % 3 - 1, index / 3 - 1)).filter(|&way| way != Cell::ZERO);
        let value_of = |way: Cell| {
            let input = Input { teleports: true, ..Input::toward(way.as_vec2()) };
            let plan = state.plan_teleport(self.seat, input)?;
            let escapes = (is_caught || is_shut_in) && !danger.contains(&plan.landing);
            Some((2 * plan.thefts.len() + usize::from(escapes), input)).filter(|&(value_of, _)| value_of > 0)
        };
        self.is_ready_to_teleport(state)
            .then(|| directions.filter_map(value_of).max_by_key(|&(value_of, _)| value_of))?
            .map(|(_, input)| input)
    }

    fn wants_mine(&mut self, state: &State) -> bool {
        let (here, length) = (state.cell_of(self.seat), state.players[self.seat].blast_length());
        let gain = |cell: Cell| match state.grid.get(cell).owner() {
            _ if !state.may_claim(self.seat, cell) => 0,
            Some(owner) => 2 * u8::from(owner != self.seat),
            None => 1,
        };
        let wants = state.clock >= self.lays_at
            && state.mines_in_hand(self.seat) > 0
            && home_at(here).is_none()
            && state.blast_cells(here, length).map(gain).sum::<u8>() >= 2 * length;
        if wants {
            self.lays_at = state.clock + self.skill.cooldowns()[0] + self.rng.roll(ticks(0.8));
        }
        wants
    }

    /// The tile of the rival to raid, if it is time to. A bot raids whoever is ahead and near, to lay mines
    /// beside them.
    fn raid_target(&mut self, state: &State) -> Option<Cell> {
        let here = state.cell_of(self.seat);
        let distance = |seat: Seat| (state.cell_of(seat) - here).abs().element_sum();
        let priority = |&seat: &Seat| i32::from(state.players[seat].score) / 8 - distance(seat);
        let rival = (0..SEATS).filter(|&seat| seat != self.seat).max_by_key(priority)?;
        if state.clock >= self.raids_at
            && (distance(rival) <= 3 || state.clock > self.raids_at + MAX_RAID_TICKS)
        {
            self.raids_at = state.clock + ticks(self.rng.between(10.0, 22.0));
            self.lays_at = 0;
        }
        (state.clock >= self.raids_at).then(|| state.cell_of(rival))
    }

    /// The value of going to `cell`, measured in the steps that the bot would walk for it.
    fn value_of(&self, state: &State, cell: Cell, steps: u16, wants_to_steal: bool) -> Option<f32> {
        let around = NEIGHBOURS.map(|side| state.grid.get(cell + side));
        let is_by_a_mine = |mine: &super::Mine| {
            mine.owner != self.seat
                && (mine.cell - cell).length_squared() == 1
                && mine.fuse > u32::from(steps + 1) * ticks(0.3)
                && !state.is_blocked(2 * mine.cell - cell)
        };
        if wants_to_steal && steps <= THEFT_RANGE && state.mines.iter().any(is_by_a_mine) {
            return Some(f32::from(THEFT_RANGE) + 6.0);
        }
        let is_joined = around.contains(&Tile::Paint(self.seat));
        match state.grid.get(cell) {
            _ if !is_joined || !state.may_claim(self.seat, cell) => None,
            // Prefer tiles beside those already taken, which leaves no gaps behind.
            Tile::Bare => Some(5.0 + 0.3 * around.iter().filter(|&&tile| tile != Tile::Bare).count() as f32),
            tile if tile.owner() != Some(self.seat) && state.clock >= self.lays_at => {
                (state.mines_in_hand(self.seat) > 0).then_some(3.0)
            }
            _ => None,
        }
    }

    fn choose_step(&mut self, state: &State, danger: &[Cell]) -> Option<Cell> {
        let here = state.cell_of(self.seat);
        let is_fleeing = danger.contains(&here);
        let (raid_target, facing) = (self.raid_target(state), state.players[self.seat].facing);
        let is_near = |cell: Cell| (cell - here).abs().element_sum() <= i32::from(THEFT_RANGE);
        let wants_to_steal = self.is_ready_to_teleport(state)
            && state.mines.iter().any(|mine| mine.owner != self.seat && is_near(mine.cell));
        let mut search = Search { steps: [UNREACHED; TILES], first: [0; TILES] };
        let avoided = state.mines.iter().map(|mine| &mine.cell).chain(danger.iter().filter(|_| !is_fleeing));
        avoided
            .chain([&here])
            .filter_map(|&cell| Grid::index(cell))
            .for_each(|index| search.steps[index] = 0);

        let (mut open, mut best, mut limit) = (vec![here], None::<(f32, Cell)>, UNREACHED);
        let mut next_open = 0;
        while let Some(&from) = open.get(next_open) {
            next_open += 1;
            let from_index = Grid::index(from)?;
            let steps = search.steps[from_index] + 1;
            if steps > limit {
                break;
            }
            for (side, cell) in (0..).zip(NEIGHBOURS.map(|side| from + side)) {
                let is_new =
                    |&index: &usize| search.steps[index] == UNREACHED && !state.grid.at(index).is_obstacle();
                let Some(index) = Grid::index(cell).filter(is_new) else { continue };
                search.steps[index] = steps;
                search.first[index] = if from == here { side } else { search.first[from_index] };
                open.push(cell);
                let value_of = match raid_target {
                    _ if is_fleeing => (!danger.contains(&cell)).then_some(0.0),
                    Some(raid_target) => ((cell - raid_target).length_squared() <= 2).then_some(0.0),
                    None => self.value_of(state, cell, steps, wants_to_steal),
                };
                let Some(value_of) = value_of else { continue };
                let way = NEIGHBOURS[usize::from(search.first[index])];
                let value =
                    value_of - f32::from(steps) + 0.35 * way.dot(facing) as f32 + self.rng.between(0.0, 0.3);
                if best.is_none_or(|(most, _)| value > most) {
                    best = Some((value, here + way));
                }
                limit =
                    limit.min((steps + EXTRA_SEARCH_STEPS).max(if wants_to_steal { THEFT_RANGE } else { 0 }));
            }
        }
        best.map(|(_, step)| step)
    }
}
