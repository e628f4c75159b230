//! All that the rule knows of materials. The shaders read the same rows, as words.

use bytemuck::{Pod, Zeroable};

use super::particle::{COLOURED, PHASE_SHIFT, Particle, Phase};
use crate::base::wgsl::from_wgsl;

/// Code 255 is [`Particle::OUTSIDE`].
pub(crate) const MAX_MATERIALS: usize = 255;
/// A chance is so many in this.
pub(crate) const CERTAIN: u32 = 1 << 16;
/// Heat is counted from the temperature of the room, in this many units a degree Celsius.
pub(crate) const HEAT_UNITS: i32 = from_wgsl!("materials/edit", HEAT_UNITS);
pub(crate) const ROOM_CELSIUS: i32 = 20;
pub(crate) const MAX_HEAT: i32 = from_wgsl!("materials/meet", MAX_HEAT);

pub(crate) const fn heat_at(celsius: i32) -> i32 {
    (celsius - ROOM_CELSIUS) * HEAT_UNITS
}

/// What a material becomes when its heat passes a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Change {
    /// Its temperature stays here while the latent heat comes or goes.
    pub plateau: i32,
    /// The heat at which that is done.
    pub limit: i32,
    pub into: u32,
    /// What one pixel in four becomes instead.
    pub residue: u32,
}

impl Change {
    pub const fn never(side: i32) -> Self {
        Self { plateau: side * MAX_HEAT, limit: side * (MAX_HEAT + 1), into: 0, residue: 0 }
    }
}

/// What a material turns into by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Decay {
    /// In each step.
    pub chance: u32,
    pub into: u32,
}

/// The bits of [`Properties::traits`].
pub(crate) mod traits {
    use super::from_wgsl;

    /// It starts at its own temperature, whatever it was made from.
    pub const BORN_HOT: u32 = from_wgsl!("materials/table", BORN_HOT);
    /// It never leaves its own temperature.
    pub const THERMOSTAT: u32 = from_wgsl!("materials/table", THERMOSTAT);
    /// It learns the first loose material that touches it, and pours that.
    pub const SOURCE: u32 = from_wgsl!("materials/table", SOURCE);
    /// It takes in what it [carries](super::Properties::carries), passes that along and puts it out in front.
    pub const PUMP: u32 = from_wgsl!("materials/table", PUMP);
    /// It gives sparks all the time.
    pub const ALWAYS_LIVE: u32 = from_wgsl!("materials/table", ALWAYS_LIVE);
    /// It gives sparks only in front: while it has no power, or else as its [delay](super::Properties::delay) says.
    pub const GATE: u32 = from_wgsl!("materials/table", GATE);
    /// A spark leaves it with power for a while, and it pumps or blows only then.
    pub const DEVICE: u32 = from_wgsl!("materials/table", DEVICE);
    /// Its particles have a facing.
    pub const POINTS: u32 = from_wgsl!("materials/table", POINTS);
    /// As a pump, it leaves what it takes in where that was.
    pub const COPIES: u32 = from_wgsl!("materials/table", COPIES);
    /// It sparks past a heat or a pressure.
    pub const SENSOR: u32 = from_wgsl!("materials/table", SENSOR);
    /// The two kinds of portal.
    pub const ENTRANCE: u32 = from_wgsl!("materials/table", ENTRANCE);
    pub const EXIT: u32 = from_wgsl!("materials/table", EXIT);
    /// The gaits of creatures.
    pub const WALKS: u32 = from_wgsl!("materials/table", WALKS);
    pub const FLIES: u32 = from_wgsl!("materials/table", FLIES);
    pub const SWIMS: u32 = from_wgsl!("materials/table", SWIMS);
    pub const BURROWS: u32 = from_wgsl!("materials/table", BURROWS);
    pub const CREATURE: u32 = from_wgsl!("materials/table", CREATURE);
}

/// One material. The order of its words is that of the rows in shaders/materials/table.wgsl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Properties {
    /// A new particle of it.
    pub fresh: Particle,
    pub traits: u32,
    /// A loose material sinks in a liquid or a gas of lower density.
    pub density: i32,
    /// The speed that it gains downward in 16 steps, from -64 to 64.
    pub gravity: i32,
    /// The share in 1024, up to 512, of the difference from the wind that it makes up in a step.
    pub drag: i32,
    /// From 0 to 64: how soon it stops sliding, and how slowly a liquid flows and lets things sink.
    pub friction: i32,
    /// The most speed that chance gives it in a step while it is in the air, up to 32.
    pub jitter: i32,
    /// The share in 256, up to 128, of a difference in temperature that crosses when two pixels meet.
    pub conductivity: i32,
    /// The share in 4096, up to 2048, of its heat that it loses when it meets an empty pixel.
    pub cooling: i32,
    /// That of a new particle.
    pub heat: i32,
    pub when_cold: Change,
    pub when_hot: Change,
    pub decays: [Decay; 2],
    /// The air pressure that breaks it, or 0 if none does.
    pub strength: i32,
    pub shards: u32,
    /// What each pixel adds to the air in a step: to its pressure, its rise, and its speed in front.
    pub puff: i32,
    pub lift: i32,
    pub blow: i32,
    /// It takes a spark from a neighbour whose `gives` shares a bit with this.
    pub takes: u32,
    pub gives: u32,
    /// A bit for each [`Phase`] that a pump takes in.
    pub carries: u32,
    /// The speed of a creature, or of what a pump puts out. A pump with none lifts only gas.
    pub pace: i32,
    /// The steps, up to 127, after which a gate's output follows its power. With 0 it is the opposite at once.
    pub delay: u32,
    /// The heat of a device while it has power, unless this is 0.
    pub powered_heat: i32,
    /// A sensor sparks from either of these on.
    pub trip_heat: i32,
    pub trip_pressure: i32,
}

macro_rules! assert_rows {
    ($($member:ident $row:ident),*) => {
        $(const _: () = {
            let row: usize = from_wgsl!("materials/table", $row);
            assert!(std::mem::offset_of!(Properties, $member) == 4 * row);
        };)*
    };
}
assert_rows! {
    fresh FRESH, traits TRAITS, density DENSITY, gravity GRAVITY, drag DRAG, friction FRICTION, jitter JITTER,
    conductivity CONDUCTIVITY, cooling COOLING, heat HEAT, when_cold WHEN_COLD, when_hot WHEN_HOT, decays DECAYS,
    strength STRENGTH, shards SHARDS, puff PUFF, lift LIFT, blow BLOW, takes TAKES, gives GIVES,
    carries CARRIES, pace PACE, delay DELAY, powered_heat POWERED_HEAT, trip_heat TRIP_HEAT, trip_pressure TRIP_PRESSURE
}

impl Properties {
    /// A material that nothing affects.
    pub fn inert(code: u8, phase: Phase) -> Self {
        Self {
            fresh: Particle(code as u32 | (phase as u32) << PHASE_SHIFT),
            when_cold: Change::never(-1),
            when_hot: Change::never(1),
            ..Self::zeroed()
        }
    }

    #[inline(always)]
    pub fn has(&self, traits: u32) -> bool {
        self.traits & traits != 0
    }

    /// Whether a particle of it has all the power that it needs.
    #[inline(always)]
    pub fn is_working(&self, particle: Particle) -> bool {
        !self.has(traits::DEVICE) || particle.power() > 0
    }

    /// It differs from the heat only during a change of state.
    #[inline(always)]
    pub fn temperature(&self, heat: i32) -> i32 {
        heat.max(self.when_cold.plateau).min(self.when_hot.plateau)
    }
}

/// What a reaction needs besides touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    None,
    /// The second pixel lies on the first.
    SecondAbove,
    /// The second pixel is giving a spark.
    SecondLive,
}

/// What two touching materials turn into. Of those that fit a pair, the first that comes up happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reaction {
    pub between: [u8; 2],
    pub gives: [u8; 2],
    /// In each meeting.
    pub chance: u32,
    pub condition: Condition,
    /// The greatest speed, up to 127, at which it throws what it makes.
    pub scatter: u8,
    /// Its place in the record of [events](super::events).
    pub event: u16,
}

/// The bits of [`Outcome::needs`].
pub(crate) mod needs {
    use super::from_wgsl;

    pub const VERTICAL: u8 = from_wgsl!("materials/table", VERTICAL);
    pub const FIRST_LIVE: u8 = from_wgsl!("materials/table", FIRST_LIVE);
    pub const SECOND_LIVE: u8 = from_wgsl!("materials/table", SECOND_LIVE);
}

/// A reaction as a pair meets it, with the left or lower pixel first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Outcome {
    pub gives: [u32; 2],
    pub chance: u32,
    pub needs: u8,
    pub scatter: u8,
    pub event: u16,
}

/// Materials and their reactions, laid out so that a lookup costs the same however many there are.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub rows: Box<[Properties; 256]>,
    /// The codes of the still material and of the powder whose particles hold a colour.
    pub coloured: [u8; 2],
    /// Where each pair's outcomes begin, at 256 times the first code plus the second.
    pub pair_starts: Vec<u32>,
    pub outcomes: Vec<Outcome>,
}

impl Table {
    /// `materials` have their codes. Every other code makes emptiness.
    pub fn new(materials: &[(u8, Properties)], coloured: [u8; 2], reactions: &[Reaction]) -> Self {
        let mut rows = [Properties::inert(0, Phase::Still); 256];
        for &(code, row) in materials {
            rows[usize::from(code)] = row;
        }
        let mut by_pair: Vec<_> = reactions.iter().flat_map(Reaction::both_ways).collect();
        by_pair.sort_by_key(|&(pair, _)| pair);
        Self {
            rows: Box::new(rows),
            coloured,
            pair_starts: (0..=1 << 16)
                .map(|pair| by_pair.partition_point(|other| other.0 < pair) as u32)
                .collect(),
            outcomes: by_pair.into_iter().map(|(_, outcome)| outcome).collect(),
        }
    }

    /// As the shaders read it: each word of [`Properties`] for every code in turn, and then the reactions.
    pub fn words(&self) -> Vec<u32> {
        const WORDS: usize = from_wgsl!("materials/table", ROWS);
        const { assert!(4 * WORDS == size_of::<Properties>()) };
        let rows: &[[u32; WORDS]] = bytemuck::cast_slice(&self.rows[..]);
        let mut words: Vec<_> = (0..WORDS).flat_map(|word| rows.iter().map(move |row| row[word])).collect();
        words.extend(&self.pair_starts);
        words.extend(bytemuck::cast_slice::<_, u32>(&self.outcomes));
        words
    }

    #[inline(always)]
    pub fn code(&self, particle: Particle) -> u8 {
        if particle.0 & COLOURED == 0 {
            particle.0 as u8
        } else {
            self.coloured[usize::from(particle.is_loose())]
        }
    }

    #[inline(always)]
    pub fn row(&self, code: u8) -> &Properties {
        &self.rows[usize::from(code)]
    }

    #[inline(always)]
    pub fn of(&self, particle: Particle) -> &Properties {
        self.row(self.code(particle))
    }

    #[inline(always)]
    pub fn outcomes(&self, [first, second]: [u8; 2]) -> &[Outcome] {
        let pair = usize::from(first) << 8 | usize::from(second);
        &self.outcomes[self.pair_starts[pair] as usize..self.pair_starts[pair + 1] as usize]
    }

    /// Whether `other` is a liquid or a gas that `particle` is denser than.
    #[inline(always)]
    pub fn sinks_in(&self, particle: Particle, other: Particle) -> bool {
        (other.is_liquid() || other.is_gas()) && self.of(other).density < self.of(particle).density
    }
}

impl Reaction {
    fn both_ways(&self) -> impl Iterator<Item = (u32, Outcome)> + use<> {
        let [first, second] = self.between.map(u32::from);
        let gives = self.gives.map(u32::from);
        let (as_given, swapped) = match self.condition {
            Condition::None => (0, Some(0)),
            Condition::SecondAbove => (needs::VERTICAL, None),
            Condition::SecondLive => (needs::SECOND_LIVE, Some(needs::FIRST_LIVE)),
        };
        let Self { chance, scatter, event, .. } = *self;
        let swapped = swapped.map(|needs| {
            (second << 8 | first, Outcome { gives: [gives[1], gives[0]], chance, needs, scatter, event })
        });
        std::iter::once((first << 8 | second, Outcome { gives, chance, needs: as_given, scatter, event }))
            .chain(swapped)
    }
}
