//! Tables of made-up materials, which use every number of the rule over its whole range.

use crate::base::random::Rng;
use crate::sand::materials::particle::{COLOURED, Particle, Phase, Site};
use crate::sand::materials::table::{
    CERTAIN, Change, Condition, Decay, MAX_HEAT, Properties, Reaction, Table, traits,
};
use crate::sand::materials::{MaterialField, MaterialSet};

struct Dice(Rng);

impl Dice {
    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.0.roll((most - least + 1) as u32) as i32
    }

    /// 0 but once in `once_in`, and then often at an end of the range.
    fn seldom(&mut self, once_in: u32, least: i32, most: i32) -> i32 {
        match (self.0.roll(once_in), self.0.roll(6)) {
            (1.., _) => 0,
            (_, 0) => least,
            (_, 1) => most,
            _ => self.between(least, most),
        }
    }

    fn chance(&mut self) -> u32 {
        CERTAIN >> self.0.roll(12)
    }
}

/// `count` materials, of which 1 and 2 have colours. One in `calm` has each trait that keeps a field busy.
pub(super) fn random_table(seed: u32, count: u32, calm: u32) -> MaterialSet {
    let mut dice = Dice(Rng::new(seed));
    let mut rows = vec![Properties::inert(0, Phase::Still)];
    for code in 1..count {
        let phases = [Phase::Still, Phase::Powder, Phase::Liquid, Phase::Liquid, Phase::Still, Phase::Gas];
        let phase = phases[if code < 4 { code - 1 } else { dice.0.roll(6) } as usize];
        let inert = Properties::inert(code as u8, phase);
        let change = |dice: &mut Dice, side: i32| match dice.0.roll(calm) {
            0 => {
                let plateau = side
                    * if dice.0.roll(8) == 0 {
                        dice.between(-24_000, 24_000)
                    } else {
                        dice.between(-200, 9000)
                    };
                Change {
                    plateau,
                    limit: plateau + side * dice.seldom(2, 1, 8000),
                    into: dice.0.roll(count),
                    residue: dice.0.roll(count),
                }
            }
            _ => Change::never(side),
        };
        let decay = |dice: &mut Dice| Decay {
            chance: dice.chance() * u32::from(dice.0.roll(2 * calm) == 0),
            into: dice.0.roll(count),
        };
        let is_still = phase == Phase::Still;
        let gait = if is_still { 0 } else { traits::CREATURE };
        let machine = if is_still { !traits::CREATURE } else { 127 };
        let kinds =
            dice.seldom(calm, 1, 0xffff) as u32 & machine | dice.seldom(2 * calm, 1, 0xffff) as u32 & gait;
        let is_timed = is_still && kinds & (traits::SOURCE | traits::PUMP) == 0;
        rows.push(Properties {
            fresh: Particle(inert.fresh.0 | if code < 3 { COLOURED } else { 0 }),
            traits: kinds,
            density: dice.between(0, 255),
            gravity: if phase == Phase::Gas { dice.between(-64, 64) } else { dice.between(1, 64) },
            drag: dice.seldom(2, 1, 512),
            friction: dice.seldom(2, 1, 64),
            jitter: dice.seldom(3, 1, 32),
            conductivity: dice.seldom(1, 0, 128),
            cooling: dice.seldom(2, 1, 2048),
            heat: dice.seldom(calm, -MAX_HEAT, MAX_HEAT),
            when_cold: change(&mut dice, -1),
            when_hot: change(&mut dice, 1),
            decays: [decay(&mut dice), decay(&mut dice)],
            strength: dice.seldom(3, 1, 8000),
            shards: dice.0.roll(count),
            puff: dice.seldom(2 * calm, -1000, 1000),
            lift: dice.seldom(2 * calm, -30, 30),
            blow: dice.seldom(2 * calm, -60, 60),
            takes: dice.seldom(if is_still { 2 } else { 8 }, 1, 7) as u32,
            gives: dice.seldom(2, 1, 7) as u32,
            carries: dice.0.roll(16),
            pace: dice.seldom(1, 0, 127),
            delay: if is_timed { dice.seldom(2, 1, 12) as u32 } else { 0 },
            powered_heat: dice.seldom(2, -MAX_HEAT, MAX_HEAT),
            trip_heat: dice.between(-100, 3000),
            trip_pressure: dice.between(1, 3000),
        });
    }
    let reactions: Vec<_> = (0..count * count / (4 * calm))
        .map(|index| Reaction {
            between: [1 + dice.0.roll(count - 1), dice.0.roll(count)].map(|code| code as u8),
            gives: [dice.0.roll(count), dice.0.roll(count)].map(|code| code as u8),
            chance: dice.chance(),
            condition: [Condition::None, Condition::None, Condition::SecondAbove, Condition::SecondLive]
                [dice.0.roll(4) as usize],
            scatter: dice.seldom(3, 1, 127) as u8,
            event: super::super::events::of_reaction(index as usize) as u16,
        })
        .collect();
    MaterialSet::of_table(Table::new(&(0..=u8::MAX).zip(rows).collect::<Vec<_>>(), [1, 2], &reactions))
}

/// Squares of `side` pixels, each empty or of one of the first `count` materials, pointing any way.
pub(super) fn random_field(
    set: &MaterialSet,
    count: u32,
    [width, height]: [u32; 2],
    side: u32,
    seed: u32,
) -> MaterialField {
    let (table, mut field) = (set.table(), MaterialField::new(width, height).unwrap());
    field.set = set.clone();
    for (x, y) in field.area().points() {
        let mut rng = Rng::new(seed + 977 * (x / side) + 7919 * (y / side));
        let row = table.row((rng.roll(2) * rng.roll(count)) as u8);
        let facing = if row.fresh.is_solid() { rng.roll(4) << 8 } else { 0 };
        field.set_site(x as i32, y as i32, Site { particle: Particle(row.fresh.0 | facing), heat: row.heat });
    }
    field
}
