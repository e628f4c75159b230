//! What a material is like, in the units of a pack, and the row of the rule's table that follows from it.

use super::material::Material;
use super::particle::{Particle, Phase};
use super::table::{self, CERTAIN, Change, HEAT_UNITS, MAX_HEAT, Properties, heat_at, traits};
use crate::base::wgsl::from_wgsl;

/// Everything that a pack says of one material, but for its reactions. docs/packs.md has the ranges.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialProperties {
    /// No other material of its set has it.
    pub name: String,
    /// What its pack calls it for players.
    pub label: Option<String>,
    /// Its pack's line about it.
    pub about: Option<String>,
    /// Reactions can name all the materials with a tag at once.
    pub tags: Vec<String>,
    /// How it moves.
    pub phase: Phase,
    /// On the screen, as red, green and blue.
    pub colour: [u8; 3],
    /// In a saved picture. No other material of its set has it.
    pub picture_colour: [u8; 3],
    /// A loose material sinks in a liquid or a gas of lower density. Water has 100.
    pub density: i32,
    /// Sand has 16, and what rises has less than 0.
    pub gravity: i32,
    /// How closely it follows the wind.
    pub drag: i32,
    /// How soon it stops sliding, and how slowly a liquid flows.
    pub friction: i32,
    /// How much it wanders in the air.
    pub jitter: i32,
    /// That of a new pixel, in degrees Celsius.
    pub temperature: i32,
    /// How fast heat crosses to what it touches.
    pub conductivity: i32,
    /// How fast it loses heat to emptiness.
    pub cooling: i32,
    /// How it melts, boils or catches fire.
    pub when_hot: Option<StateChange>,
    /// How it freezes or condenses.
    pub when_cold: Option<StateChange>,
    /// The pressure of the air that breaks it, and what it breaks into.
    pub breaks: Option<(i32, Material)>,
    /// What it turns into by itself, each with its chance in a step. There are at most two.
    pub decays: Vec<(f64, Material)>,
    pub(crate) group: Group,
    pub(crate) style: Style,
    /// How much the brightness of its pixels varies on the screen, in percent.
    pub(crate) grain: i32,
    pub(crate) holds_temperature: Holding,
    pub(crate) puff: i32,
    pub(crate) lift: i32,
    pub(crate) blow: i32,
    pub(crate) spark: Spark,
    pub(crate) delay: i32,
    pub(crate) sparks_above: Option<i32>,
    pub(crate) sparks_at_pressure: Option<i32>,
    pub(crate) powered_temperature: Option<i32>,
    pub(crate) machine: Machine,
    pub(crate) moves: Gait,
    pub(crate) pace: i32,
}

/// What a material becomes at a temperature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateChange {
    /// In degrees Celsius.
    pub at: i32,
    /// The heat that the change takes or gives, as the degrees by which that would otherwise warm it.
    pub latent: i32,
    /// What it becomes.
    pub into: Material,
    /// What one pixel in four becomes instead.
    pub leaves: Option<Material>,
}

/// An enum whose values a pack names.
macro_rules! choices {
    ($(#[$doc:meta])* $kind:ident { $($(#[$variant_doc:meta])* $variant:ident $name:literal $(= $value:expr)?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum $kind {
            $($(#[$variant_doc])* $variant $(= $value)?,)*
        }

        impl $kind {
            pub const NAMED: &[(&str, Self)] = &[$(($name, Self::$variant)),*];
        }
    };
}

choices! {
    /// Where the palette shows a material.
    Group {
        Earth "earth",
        Liquids "liquids",
        Building "building",
        Fire "fire",
        Fuels "fuels",
        Circuits "circuits",
        Machines "machines",
        Life "life",
        Weather "weather",
        Kitchen "kitchen",
        Marvels "marvels",
        Custom "custom",
    }
}

choices! {
    /// How the renderer draws a material.
    Style {
        Plain "plain",
        Unseen "unseen" = from_wgsl!("materials/shade", STYLE_UNSEEN),
        Bricks "bricks" = from_wgsl!("materials/shade", STYLE_BRICKS),
        /// With its grain in long streaks.
        Timber "timber" = from_wgsl!("materials/shade", STYLE_TIMBER),
        Petals "petals" = from_wgsl!("materials/shade", STYLE_PETALS),
        /// A liquid that darkens with depth and foams.
        Clear "clear" = from_wgsl!("materials/shade", STYLE_CLEAR),
        Translucent "translucent" = from_wgsl!("materials/shade", STYLE_TRANSLUCENT),
        /// It swirls in its own light.
        Molten "molten" = from_wgsl!("materials/shade", STYLE_MOLTEN),
        Embers "embers" = from_wgsl!("materials/shade", STYLE_EMBERS),
        Flame "flame" = from_wgsl!("materials/shade", STYLE_FLAME),
        Flash "flash" = from_wgsl!("materials/shade", STYLE_FLASH),
        Steam "steam" = from_wgsl!("materials/shade", STYLE_STEAM),
        Smoke "smoke" = from_wgsl!("materials/shade", STYLE_SMOKE),
        /// It shines while it has power.
        Lamp "lamp" = from_wgsl!("materials/shade", STYLE_LAMP),
        /// With arrows that show where it points.
        Arrows "arrows" = from_wgsl!("materials/shade", STYLE_ARROWS),
    }
}

choices! {
    /// When a material is at its own temperature, besides when it is drawn.
    Holding {
        Never "never",
        /// Whatever it was made from.
        AtBirth "at_birth",
        Always "always",
    }
}

choices! {
    /// A material's part in a circuit.
    Spark {
        None "none",
        Conductor "conductor",
        Battery "battery",
        /// It works only while it has power.
        Device "device",
        TouchSensor "touch_sensor",
        Gate "gate",
    }
}

choices! {
    /// What a still material does with the loose ones that touch it.
    Machine {
        None "none",
        Source "source",
        Pump "pump",
        Valve "valve",
        Auger "auger",
        Cloner "cloner",
        Entrance "entrance",
        Exit "exit",
    }
}

choices! {
    /// How a creature gets about.
    Gait {
        None "none",
        Walks "walks",
        Flies "flies",
        Swims "swims",
        Burrows "burrows",
    }
}

/// The kinds of spark: what runs in a wire, what anything heavy gives a sensor, and one that nothing gives.
const WIRE: u32 = 1;
const TOUCH: u32 = 2;
const OWN: u32 = 4;

impl MaterialProperties {
    /// A plain solid.
    pub(super) fn plain() -> Self {
        Self {
            name: String::new(),
            label: None,
            about: None,
            tags: Vec::new(),
            phase: Phase::Still,
            colour: [160; 3],
            picture_colour: [160; 3],
            density: 0,
            gravity: 0,
            drag: 0,
            friction: 0,
            jitter: 0,
            temperature: table::ROOM_CELSIUS,
            conductivity: 16,
            cooling: 12,
            when_hot: None,
            when_cold: None,
            breaks: None,
            decays: Vec::new(),
            group: Group::Custom,
            style: Style::Plain,
            grain: 0,
            holds_temperature: Holding::Never,
            puff: 0,
            lift: 0,
            blow: 0,
            spark: Spark::None,
            delay: 0,
            sparks_above: None,
            sparks_at_pressure: None,
            powered_temperature: None,
            machine: Machine::None,
            moves: Gait::None,
            pace: 8,
        }
    }

    /// In another phase it moves and passes heat as most materials of that phase do.
    pub(crate) fn in_phase(self, phase: Phase) -> Self {
        let [density, gravity, drag, friction, jitter, conductivity, cooling] = match phase {
            _ if phase == self.phase => return self,
            Phase::Still => [0, 0, 0, 0, 0, 16, 12],
            Phase::Powder => [160, 16, 0, 16, 0, 16, 12],
            Phase::Liquid => [100, 16, 0, 0, 0, 96, 8],
            Phase::Gas => [4, 0, 96, 0, 5, 16, 8],
        };
        Self { phase, density, gravity, drag, friction, jitter, conductivity, cooling, ..self }
    }

    /// Whether it is a powder, a liquid or a gas.
    pub fn is_loose(&self) -> bool {
        self.phase != Phase::Still
    }

    /// Whether it works toward one side, which [`Cell::pointing`](super::Cell::pointing) chooses.
    pub fn points(&self) -> bool {
        !self.is_loose() && (self.blow != 0 || self.spark == Spark::Gate || self.carries() != 0)
    }

    /// A bit for each phase that it passes through itself.
    fn carries(&self) -> u32 {
        let phases: &[Phase] = match self.machine {
            Machine::Pump => &[Phase::Liquid],
            Machine::Valve => &[Phase::Liquid, Phase::Gas],
            Machine::Auger => &[Phase::Powder],
            Machine::Cloner => &[Phase::Powder, Phase::Liquid, Phase::Gas],
            _ => &[],
        };
        phases.iter().map(|&phase| 1 << phase as u32).sum()
    }

    /// Changes each material that it turns into.
    pub(super) fn map_products(&mut self, map: impl Fn(Material) -> Material) {
        for change in self.when_hot.iter_mut().chain(&mut self.when_cold) {
            (change.into, change.leaves) = (map(change.into), change.leaves.map(&map));
        }
        let shards = self.breaks.iter_mut().map(|(_, into)| into);
        for into in shards.chain(self.decays.iter_mut().map(|(_, into)| into)) {
            *into = map(*into);
        }
    }

    pub(super) fn row(&self, material: Material) -> Properties {
        let change = |change: Option<StateChange>, side: i32| {
            change.map_or(Change::never(side), |StateChange { at, latent, into, leaves }| Change {
                plateau: heat_at(at),
                limit: heat_at(at) + side * latent * HEAT_UNITS,
                into: into.code().into(),
                residue: leaves.unwrap_or(into).code().into(),
            })
        };
        let decay = |index: usize| {
            self.decays.get(index).map_or_else(table::Decay::default, |&(chance, into)| table::Decay {
                chance: in_certain(chance),
                into: into.code().into(),
            })
        };
        let inert = Properties::inert(material.code(), self.phase);
        let row = Properties {
            fresh: match material {
                Material::Sand | Material::Photo => Particle::coloured(self.colour, self.phase),
                _ => inert.fresh,
            },
            traits: match self.holds_temperature {
                Holding::Never => 0,
                Holding::AtBirth => traits::BORN_HOT,
                Holding::Always => traits::THERMOSTAT,
            },
            density: self.density,
            gravity: self.gravity,
            drag: self.drag,
            friction: self.friction,
            jitter: self.jitter,
            conductivity: self.conductivity,
            cooling: self.cooling,
            heat: heat_at(self.temperature),
            when_cold: change(self.when_cold, -1),
            when_hot: change(self.when_hot, 1),
            decays: [decay(0), decay(1)],
            strength: self.breaks.map_or(0, |(pressure, _)| pressure),
            shards: self.breaks.map_or(0, |(_, into)| into.code().into()),
            puff: self.puff,
            lift: self.lift,
            pace: self.pace,
            ..inert
        };
        if self.is_loose() { self.loose_row(row) } else { self.still_row(row) }
    }

    /// A loose particle has no room for a spark, but may give one all the time.
    fn loose_row(&self, row: Properties) -> Properties {
        let gives = if self.phase == Phase::Gas { 0 } else { TOUCH }
            | if self.spark == Spark::Battery { WIRE } else { 0 };
        let gait = match self.moves {
            Gait::None => 0,
            Gait::Walks => traits::WALKS,
            Gait::Flies => traits::FLIES,
            Gait::Swims => traits::SWIMS,
            Gait::Burrows => traits::BURROWS,
        };
        Properties {
            traits: row.traits | gait | if gives == 0 { 0 } else { traits::ALWAYS_LIVE },
            gives,
            ..row
        }
    }

    fn still_row(&self, row: Properties) -> Properties {
        let (mut wiring, mut takes, mut gives) = match self.spark {
            Spark::None => (0, 0, 0),
            Spark::Conductor => (0, WIRE, WIRE),
            Spark::Battery => (traits::ALWAYS_LIVE, 0, WIRE),
            Spark::Device => (traits::DEVICE, WIRE, 0),
            Spark::TouchSensor => (0, TOUCH, WIRE),
            Spark::Gate => (traits::DEVICE | traits::GATE, WIRE, WIRE),
        };
        if self.sparks_above.or(self.sparks_at_pressure).is_some() {
            (wiring, takes, gives) = (wiring | traits::SENSOR, takes | OWN, WIRE);
        }
        let machine = match self.machine {
            Machine::None => 0,
            Machine::Source => traits::SOURCE,
            Machine::Pump | Machine::Valve | Machine::Auger => traits::PUMP,
            Machine::Cloner => traits::PUMP | traits::COPIES,
            Machine::Entrance => traits::ENTRANCE,
            Machine::Exit => traits::EXIT,
        };
        // A delay keeps its timer where a machine keeps its load.
        let is_timed = self.spark == Spark::Gate && self.machine == Machine::None;
        Properties {
            traits: row.traits | wiring | machine | if self.points() { traits::POINTS } else { 0 },
            blow: self.blow,
            takes,
            gives,
            carries: self.carries(),
            pace: if self.machine == Machine::Valve { 0 } else { self.pace },
            delay: if is_timed { self.delay as u32 } else { 0 },
            powered_heat: self.powered_temperature.map_or(0, heat_at),
            trip_heat: self.sparks_above.map_or(MAX_HEAT + 1, heat_at),
            trip_pressure: self.sparks_at_pressure.unwrap_or(i32::MAX),
            ..row
        }
    }
}

/// A chance from 0 to 1, as the rule holds it.
pub(super) fn in_certain(chance: f64) -> u32 {
    (chance * f64::from(CERTAIN)) as u32
}
