//! A bot. It sees what a player sees and answers with the same inputs.

use super::{Grid, Input, SEATS, SIDES, Seat, Spot, State, TILES, Tile, home_at, ticks};
use crate::base::random::Rng;

/// It goes after a mine this many steps away, and looks this much farther than the first place worth going to.
const THEFT_RANGE: u16 = 9;
const LOOKS_BEYOND: u16 = 3;
const UNREACHED: u16 = u16::MAX;
const LONGEST_RAID: u32 = ticks(8.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// How far it pushes the stick.
    fn tilt(self) -> f32 {
        [0.62, 0.8, 1.0][self as usize]
    }

    /// It heeds a mine that bursts within this time.
    fn caution(self) -> u32 {
        ticks([0.6, 1.0, 1.3][self as usize])
    }

    /// The least time between two of its mines, and between two of its teleports.
    fn rests(self) -> [u32; 2] {
        [[5.5, 12.0], [3.2, 5.5], [1.4, 0.0]][self as usize].map(ticks)
    }
}

pub(crate) struct Bot {
    seat: Seat,
    skill: Skill,
    rng: Rng,
    /// The tile that it is walking into.
    step: Option<Spot>,
    /// These are by the match's clock.
    thinks_at: u32,
    lays_at: u32,
    teleports_at: u32,
    raids_at: u32,
}

/// What a bot can reach, nearest first.
struct Search {
    steps: [u16; TILES],
    /// For each tile, which of [`SIDES`] the way there sets out by.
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
        let here = state.spot_of(self.seat);
        let is_done =
            |step: Spot| step == here || (step - here).length_squared() > 1 || state.is_blocked(step);
        let mut lays_mine = false;
        if self.step.map_or(state.clock >= self.thinks_at, is_done) {
            let danger = self.danger(state);
            if let Some(teleport) = self.choose_teleport(state, &danger) {
                self.teleports_at = state.clock + self.skill.rests()[1];
                (self.step, self.thinks_at) = (None, state.clock + ticks(0.15));
                return teleport;
            }
            (self.step, self.thinks_at) = (self.choose_step(state, &danger), state.clock + ticks(0.15));
            lays_mine = self.step.is_some() && self.wants_mine(state);
        }
        let way = self.step.map_or(Spot::ZERO, |step| step - here);
        Input { lays_mine, ..Input::toward(way.as_vec2() * self.skill.tilt()) }
    }

    /// The tiles that a blast is about to cover.
    fn danger(&self, state: &State) -> Vec<Spot> {
        let soon =
            state.mines.iter().zip(state.burst_times()).filter(|&(_, time)| time < self.skill.caution());
        soon.flat_map(|(mine, _)| state.blast_spots(mine.spot, mine.length)).collect()
    }

    fn is_ready_to_teleport(&self, state: &State) -> bool {
        state.players[self.seat].cooldown == 0 && state.clock >= self.teleports_at
    }

    /// To steal, to escape a blast, or to get out of a corner.
    fn choose_teleport(&self, state: &State, danger: &[Spot]) -> Option<Input> {
        let here = state.spot_of(self.seat);
        let is_shut_in = SIDES.iter().all(|&side| state.is_blocked(here + side));
        let is_caught = danger.contains(&here)
            && SIDES.iter().all(|&side| state.is_blocked(here + side) || danger.contains(&(here + side)));
        let options =
            (0..9).map(|index| Spot::new(index % 3 - 1, index / 3 - 1)).filter(|&way| way != Spot::ZERO);
        let worth = |way: Spot| {
            let input = Input { teleports: true, ..Input::toward(way.as_vec2()) };
            let plan = state.plan_teleport(self.seat, input)?;
            let escapes = (is_caught || is_shut_in) && !danger.contains(&plan.landing);
            Some((2 * plan.thefts.len() + usize::from(escapes), input)).filter(|&(worth, _)| worth > 0)
        };
        self.is_ready_to_teleport(state)
            .then(|| options.filter_map(worth).max_by_key(|&(worth, _)| worth))?
            .map(|(_, input)| input)
    }

    fn wants_mine(&mut self, state: &State) -> bool {
        let (here, length) = (state.spot_of(self.seat), state.players[self.seat].blast_length());
        let gain = |spot: Spot| match state.grid.get(spot).owner() {
            _ if !state.may_claim(self.seat, spot) => 0,
            Some(owner) => 2 * u8::from(owner != self.seat),
            None => 1,
        };
        let wants = state.clock >= self.lays_at
            && state.mines_in_hand(self.seat) > 0
            && home_at(here).is_none()
            && state.blast_spots(here, length).map(gain).sum::<u8>() >= 2 * length;
        if wants {
            self.lays_at = state.clock + self.skill.rests()[0] + self.rng.roll(ticks(0.8));
        }
        wants
    }

    /// From time to time it goes to lay mines under the nose of whoever is ahead and not too far.
    fn quarry(&mut self, state: &State) -> Option<Spot> {
        let here = state.spot_of(self.seat);
        let distance = |seat: Seat| (state.spot_of(seat) - here).abs().element_sum();
        let appeal = |&seat: &Seat| i32::from(state.players[seat].score) / 8 - distance(seat);
        let rival = (0..SEATS).filter(|&seat| seat != self.seat).max_by_key(appeal)?;
        if state.clock >= self.raids_at
            && (distance(rival) <= 3 || state.clock > self.raids_at + LONGEST_RAID)
        {
            self.raids_at = state.clock + ticks(self.rng.between(10.0, 22.0));
            self.lays_at = 0;
        }
        (state.clock >= self.raids_at).then(|| state.spot_of(rival))
    }

    /// What standing on `spot` is worth, in steps that it would go for it.
    fn worth(&self, state: &State, spot: Spot, steps: u16, is_thieving: bool) -> Option<f32> {
        let around = SIDES.map(|side| state.grid.get(spot + side));
        let is_by_a_mine = |mine: &super::Mine| {
            mine.owner != self.seat
                && (mine.spot - spot).length_squared() == 1
                && mine.fuse > u32::from(steps + 1) * ticks(0.3)
                && !state.is_blocked(2 * mine.spot - spot)
        };
        if is_thieving && steps <= THEFT_RANGE && state.mines.iter().any(is_by_a_mine) {
            return Some(f32::from(THEFT_RANGE) + 6.0);
        }
        let is_joined = around.contains(&Tile::Paint(self.seat));
        match state.grid.get(spot) {
            _ if !is_joined || !state.may_claim(self.seat, spot) => None,
            // Hugging what is taken leaves no scraps behind.
            Tile::Bare => Some(5.0 + 0.3 * around.iter().filter(|&&tile| tile != Tile::Bare).count() as f32),
            tile if tile.owner() != Some(self.seat) && state.clock >= self.lays_at => {
                (state.mines_in_hand(self.seat) > 0).then_some(3.0)
            }
            _ => None,
        }
    }

    fn choose_step(&mut self, state: &State, danger: &[Spot]) -> Option<Spot> {
        let here = state.spot_of(self.seat);
        let is_fleeing = danger.contains(&here);
        let (quarry, facing) = (self.quarry(state), state.players[self.seat].facing);
        let is_near = |spot: Spot| (spot - here).abs().element_sum() <= i32::from(THEFT_RANGE);
        let is_thieving = self.is_ready_to_teleport(state)
            && state.mines.iter().any(|mine| mine.owner != self.seat && is_near(mine.spot));
        let mut search = Search { steps: [UNREACHED; TILES], first: [0; TILES] };
        let shunned = state.mines.iter().map(|mine| &mine.spot).chain(danger.iter().filter(|_| !is_fleeing));
        shunned
            .chain([&here])
            .filter_map(|&spot| Grid::index(spot))
            .for_each(|index| search.steps[index] = 0);

        let (mut open, mut best, mut limit) = (vec![here], None::<(f32, Spot)>, UNREACHED);
        let mut next_open = 0;
        while let Some(&from) = open.get(next_open) {
            next_open += 1;
            let from_index = Grid::index(from)?;
            let steps = search.steps[from_index] + 1;
            if steps > limit {
                break;
            }
            for (side, spot) in (0..).zip(SIDES.map(|side| from + side)) {
                let is_new =
                    |&index: &usize| search.steps[index] == UNREACHED && !state.grid.at(index).is_obstacle();
                let Some(index) = Grid::index(spot).filter(is_new) else { continue };
                search.steps[index] = steps;
                search.first[index] = if from == here { side } else { search.first[from_index] };
                open.push(spot);
                let worth = match quarry {
                    _ if is_fleeing => (!danger.contains(&spot)).then_some(0.0),
                    Some(quarry) => ((spot - quarry).length_squared() <= 2).then_some(0.0),
                    None => self.worth(state, spot, steps, is_thieving),
                };
                let Some(worth) = worth else { continue };
                let way = SIDES[usize::from(search.first[index])];
                let value =
                    worth - f32::from(steps) + 0.35 * way.dot(facing) as f32 + self.rng.between(0.0, 0.3);
                if best.is_none_or(|(most, _)| value > most) {
                    best = Some((value, here + way));
                }
                limit = limit.min((steps + LOOKS_BEYOND).max(if is_thieving { THEFT_RANGE } else { 0 }));
            }
        }
        best.map(|(_, step)| step)
    }
}
