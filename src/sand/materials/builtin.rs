//! How the built-in materials behave: the rows and reactions of their [`Table`].

use std::sync::{Arc, LazyLock};

use super::cell::Cell;
use super::material::Material::{self, *};
use super::particle::Phase;
use super::table::traits::*;
use super::table::{CERTAIN, Change, Condition, Decay, HEAT_UNITS, Properties, Reaction, Table, heat_at};

/// The kinds of spark: what runs in a wire, and what anything heavy gives a sensor.
const WIRE: u32 = 1;
const TOUCH: u32 = 2;

pub(crate) static TABLE: LazyLock<Arc<Table>> = LazyLock::new(|| {
    let rows: Vec<_> = Material::ALL.iter().map(|&material| properties(material)).collect();
    let reactions: Vec<_> = recipes().iter().flat_map(Recipe::reactions).collect();
    Arc::new(Table::new(&rows, [Photo as u8, Sand as u8], &reactions))
});

/// What most materials of a phase are like.
fn usual(material: Material) -> Properties {
    let phase = material.look().phase;
    let inert = Properties { fresh: Cell::new(material).particle(), ..Properties::inert(0, phase) };
    let heavy = Properties { gravity: 16, traits: ALWAYS_LIVE, gives: TOUCH, ..inert };
    match phase {
        Phase::Still => Properties { conductivity: 16, cooling: 12, ..inert },
        Phase::Powder => Properties { density: 160, friction: 16, conductivity: 16, cooling: 12, ..heavy },
        Phase::Liquid => Properties { density: 100, conductivity: 96, cooling: 8, ..heavy },
        Phase::Gas => Properties { density: 4, drag: 96, jitter: 5, conductivity: 16, cooling: 8, ..inert },
    }
}

fn properties(material: Material) -> Properties {
    let usual = usual(material);
    let insulator = Properties { conductivity: 0, cooling: 0, ..usual };
    let device = Properties { takes: WIRE, traits: DEVICE, ..insulator };
    match material {
        Empty | Wall | Drain | Switch => insulator,
        Source => Properties { traits: SOURCE, ..insulator },
        Oasis | Mud | Salt => usual,
        Sand => usual.melts(1300, 50, MoltenGlass),
        Photo => usual.breaks(4000, Sand),
        Water => usual.freezes(0, 30, Ice).melts(100, 540, Steam),
        Oil => Properties { density: 80, friction: 1, conductivity: 24, ..usual }.ignites(250, Fire),
        Lava => Properties { density: 150, friction: 4, conductivity: 5, cooling: 12, ..usual }
            .born_at(1250)
            .freezes(800, 80, Stone),
        Acid => Properties { density: 120, ..usual },
        Gunpowder => usual.ignites(200, Blast).breaks(7000, Blast),
        Snow => Properties {
            density: 50,
            gravity: 8,
            drag: 32,
            jitter: 1,
            cooling: 0,
            heat: heat_at(-10),
            ..usual
        }
        .melts(0, 30, Water),
        Seed => Properties { density: 110, drag: 4, ..usual }.ignites(400, Fire),
        Ash => Properties { density: 110, gravity: 10, drag: 16, ..usual },
        Wood => Properties { conductivity: 4, ..usual }.ignites(350, Ember).breaks(14_000, Straw),
        Plant => usual.ignites(90, Straw),
        Sprout => usual.ignites(90, Straw).decays(1024, Flower),
        Flower => usual.ignites(90, Straw).decays(8192, Straw).decays(32_768, Seed),
        Ice => Properties { conductivity: 96, cooling: 0, heat: heat_at(-10), ..usual }
            .melts(0, 30, Water)
            .breaks(3000, Snow),
        Glass => Properties { conductivity: 48, cooling: 32, ..usual }
            .melts(1000, 50, MoltenGlass)
            .breaks(3000, Shards),
        Stone => {
            Properties { conductivity: 64, cooling: 64, ..usual }.melts(1150, 80, Lava).breaks(5000, Rubble)
        }
        Fuse => usual.ignites(250, Ember),
        Ember => Properties { traits: THERMOSTAT, conductivity: 6, heat: heat_at(700), ..usual }
            .decays(1024, Ash)
            .decays(128, Fire),
        Fire => Properties { density: 1, gravity: -40, conductivity: 48, cooling: 24, lift: 10, ..usual }
            .born_at(900)
            .decays(64, Smoke)
            .decays(32, Empty),
        Blast => Properties { density: 1, jitter: 24, puff: 560, ..usual }
            .born_at(1200)
            .decays(24, Fire)
            .decays(16, Empty),
        Steam => Properties {
            density: 2,
            gravity: -20,
            jitter: 8,
            conductivity: 64,
            cooling: 5,
            puff: 4,
            lift: 1,
            heat: heat_at(110),
            ..usual
        }
        .freezes(100, 100, Water),
        Smoke => Properties {
            density: 3,
            gravity: -12,
            drag: 160,
            jitter: 4,
            conductivity: 2,
            cooling: 64,
            lift: 2,
            ..usual
        }
        .decays(400, Empty),
        Methane => Properties { gravity: -6, ..usual }.ignites(300, Blast).decays(8192, Empty),
        Metal => Properties { conductivity: 128, cooling: 6, takes: WIRE, gives: WIRE, ..usual }
            .melts(950, 50, MoltenMetal)
            .breaks(24_000, Rubble),
        MoltenMetal => Properties {
            density: 220,
            friction: 2,
            conductivity: 128,
            cooling: 24,
            heat: heat_at(1200),
            ..usual
        }
        .freezes(900, 50, Metal),
        MoltenGlass => Properties {
            density: 140,
            friction: 20,
            conductivity: 48,
            cooling: 24,
            heat: heat_at(1200),
            ..usual
        }
        .freezes(900, 50, Glass),
        Wax => Properties { cooling: 64, ..usual }.melts(60, 20, MoltenWax),
        MoltenWax => {
            Properties { density: 90, friction: 4, conductivity: 16, cooling: 64, heat: heat_at(90), ..usual }
                .freezes(55, 20, Wax)
        }
        Rubble => Properties { density: 180, friction: 24, ..usual }.melts(1150, 80, Lava),
        Shards => usual.melts(1000, 50, MoltenGlass),
        Straw => Properties { density: 60, gravity: 10, drag: 12, ..usual }
            .ignites(250, Fire)
            .decays(8192, Seed)
            .decays(2048, Empty),
        Heater => Properties { traits: THERMOSTAT, conductivity: 4, heat: heat_at(2000), ..usual },
        Cooler => Properties { traits: THERMOSTAT, conductivity: 32, heat: heat_at(-200), ..usual },
        Fan => Properties { blow: 32, ..insulator },
        Battery => Properties { traits: ALWAYS_LIVE, gives: WIRE, ..insulator },
        ClosedSwitch => Properties { takes: WIRE, gives: WIRE, ..insulator },
        Lamp => device,
        Sensor => Properties { takes: TOUCH, gives: WIRE, ..insulator },
        Gate => Properties { traits: DEVICE | GATE, gives: WIRE, ..device },
        Pump => Properties { traits: DEVICE | PUMP, ..device },
    }
}

/// Temperatures are in degrees Celsius, and a latent heat is the degrees that it would otherwise warm by.
impl Properties {
    fn melts(self, celsius: i32, latent: i32, into: Material) -> Self {
        Self { when_hot: change(celsius, latent, into), ..self }
    }

    fn freezes(self, celsius: i32, latent: i32, into: Material) -> Self {
        Self { when_cold: change(celsius, -latent, into), ..self }
    }

    fn ignites(self, celsius: i32, into: Material) -> Self {
        self.melts(celsius, 0, into)
    }

    fn born_at(self, celsius: i32) -> Self {
        let traits = if self.fresh.is_gas() { self.traits | BORN_HOT } else { self.traits };
        Self { heat: heat_at(celsius), traits, ..self }
    }

    fn breaks(self, strength: i32, shards: Material) -> Self {
        Self { strength, shards: shards as u32, ..self }
    }

    /// Once in so many steps.
    fn decays(mut self, once_in: u32, into: Material) -> Self {
        self.decays[usize::from(self.decays[0].chance > 0)] =
            Decay { chance: CERTAIN / once_in, into: into as u32 };
        self
    }
}

fn change(celsius: i32, latent: i32, into: Material) -> Change {
    Change { plateau: heat_at(celsius), limit: heat_at(celsius) + latent * HEAT_UNITS, into: into as u32 }
}

/// A reaction between any of some materials and any of some others.
pub(crate) struct Recipe {
    pub between: [Vec<Material>; 2],
    /// `None` leaves that pixel as it is.
    pub gives: [Option<Material>; 2],
    /// It happens once in so many meetings.
    pub once_in: u32,
    pub condition: Condition,
}

fn when(first: &[Material], second: &[Material], once_in: u32) -> Recipe {
    Recipe {
        between: [first.to_vec(), second.to_vec()],
        gives: [None; 2],
        once_in,
        condition: Condition::None,
    }
}

impl Recipe {
    fn gives(self, first: Material, second: Material) -> Self {
        Self { gives: [Some(first), Some(second)], ..self }
    }

    /// Only the first pixel changes.
    fn turns_to(self, first: Material) -> Self {
        Self { gives: [Some(first), None], ..self }
    }

    fn only(self, condition: Condition) -> Self {
        Self { condition, ..self }
    }

    fn reactions(&self) -> impl Iterator<Item = Reaction> {
        let [firsts, seconds] = &self.between;
        let pairs = firsts.iter().flat_map(move |&first| seconds.iter().map(move |&second| [first, second]));
        pairs.map(|pair| Reaction {
            between: pair.map(|material| material as u8),
            gives: [0, 1].map(|side| self.gives[side].unwrap_or(pair[side]) as u8),
            chance: CERTAIN / self.once_in,
            condition: self.condition,
        })
    }
}

pub(crate) const BURNING: &[Material] = &[Lava, Ember, Fire, Blast];

/// Of the recipes that fit a pair, the first that comes up happens. So a rarer one stands before a likelier.
pub(crate) fn recipes() -> Vec<Recipe> {
    use Condition::{SecondAbove, SecondLive};
    const GREEN: &[Material] = &[Plant, Sprout, Flower];
    const FROZEN: &[Material] = &[Ice, Snow];
    const ETCHED: &[Material] = &[Sand, Gunpowder, Ash, Stone, Rubble, Fuse, Ice, Snow, Metal];
    const WIRES: &[Material] = &[Metal, ClosedSwitch];
    let loose: Vec<_> = Material::ALL.iter().copied().filter(|material| material.is_loose()).collect();
    vec![
        // Water on fire.
        when(&[Lava], &[Water], 8).gives(Rubble, Steam),
        when(&[Lava], &[Acid], 4).gives(Stone, Methane),
        when(&[Fire], &[Water], 1).turns_to(Empty),
        when(&[Ember], &[Water], 2).gives(Ash, Steam),
        // Burning.
        when(&[Gunpowder, Methane], BURNING, 1).turns_to(Blast),
        when(&[Oil], BURNING, 4).turns_to(Fire),
        when(&[MoltenWax], &[Fire], 8).turns_to(Fire),
        when(&[Fuse], BURNING, 2).turns_to(Ember),
        when(&[Straw], BURNING, 8).turns_to(Fire),
        when(GREEN, BURNING, 32).turns_to(Ember),
        when(GREEN, BURNING, 16).turns_to(Fire),
        when(&[Wood], BURNING, 32).turns_to(Ember),
        when(&[Ember], &[Empty], 4).gives(Ember, Fire),
        when(&[Lava], &[Empty], 1024).gives(Lava, Fire),
        when(&[Sand], &[Lava], 16).turns_to(Glass),
        when(&[Blast], &[Empty], 4).gives(Blast, Fire),
        // Sparks.
        when(&[Gunpowder, Methane], WIRES, 1).turns_to(Blast).only(SecondLive),
        when(&[Fuse], WIRES, 1).turns_to(Ember).only(SecondLive),
        when(&[Oil], WIRES, 4).turns_to(Fire).only(SecondLive),
        // Acid and salt.
        when(&[Acid], &[Wood, Plant, Sprout, Flower, Seed, Straw], 16).gives(Methane, Empty),
        when(&[Acid], ETCHED, 64).gives(Smoke, Empty),
        when(&[Acid], ETCHED, 16).gives(Acid, Empty),
        when(&[Acid], &[Salt], 8).gives(Water, Methane),
        when(&[Acid], &[Water], 64).turns_to(Water),
        when(&[Salt], FROZEN, 64).gives(Empty, Water),
        when(FROZEN, &[Salt], 16).turns_to(Water),
        when(GREEN, &[Salt], 16).turns_to(Ash),
        when(&[Salt], &[Water], 512).turns_to(Empty),
        when(&[Steam], FROZEN, 8).turns_to(Snow),
        // Life.
        when(&[Ash], &[Water], 256).turns_to(Mud),
        when(&[Seed], &[Mud, Ash, Water], 128).turns_to(Sprout),
        when(&[Sprout], &[Empty, Seed], 2048).gives(Sprout, Sprout),
        when(&[Sprout], &[Empty, Seed], 16).gives(Plant, Sprout).only(SecondAbove),
        when(&[Sprout], &[Empty], 128).gives(Flower, Sprout),
        when(&[Plant, Flower], &[Steam], 128).turns_to(Straw),
        when(&[Plant], &[Water], 8192).turns_to(Straw),
        when(&[Plant], &[Water], 256).turns_to(Sprout).only(SecondAbove),
        // Machines.
        when(&[Photo], &loose, 8).turns_to(Sand),
        when(&[Drain], &loose, 1).gives(Drain, Empty),
    ]
}
