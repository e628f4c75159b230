//! The names of the materials. The packs in assets/materials say what they are like.

/// The codes from this one on are those of packs, so a new built-in material moves none of them.
pub(super) const FIRST_CUSTOM: u8 = 155;

/// A material of a pack. It means something only in the [`MaterialSet`](super::MaterialSet) that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CustomMaterial(u8);

macro_rules! materials {
    ($($(#[$doc:meta])* $variant:ident $name:literal)*) => {
        /// What a pixel of a [`MaterialField`](super::MaterialField) is made of. The names are stable
        /// between releases.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Material {
            $($(#[$doc])* $variant,)*
            /// One that a [`Pack`](super::Pack) adds.
            Custom(CustomMaterial),
        }

        #[repr(u8)]
        enum Code {
            $($variant,)*
        }

        impl Material {
            /// Every built-in material.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name in lower case, as JSON and the manual spell it. For a material of a pack it is `custom`,
            /// and its [properties](super::MaterialSet::properties) have the real one.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Custom(_) => "custom",
                }
            }

            /// A number that no other material of its set has, for indexing a table.
            pub const fn code(self) -> u8 {
                match self {
                    $(Self::$variant => Code::$variant as u8,)*
                    Self::Custom(CustomMaterial(code)) => code,
                }
            }
        }
    };
}

// A material's place here is its code, which saved states hold, so new ones go at the end. The first four
// have the values of `Pixel`.
materials! {
    /// Nothing.
    Empty "empty"
    /// The player's sand in Sand Bingo.
    Oasis "oasis"
    /// Nothing changes it, and no heat passes it.
    Wall "wall"
    /// The bot's sand in Sand Bingo. Seeds sprout on it.
    Mud "mud"
    /// Sand of any of a thousand colours.
    Sand "sand"
    /// Coloured sand that holds still until something touches it.
    Photo "photo"
    /// Levels, boils, freezes and puts fire out.
    Water "water"
    /// Floats on the other liquids, and burns.
    Oil "oil"
    /// Molten stone, which ignites things.
    Lava "lava"
    /// Eats most solids, but not glass.
    Acid "acid"
    /// Explodes.
    Gunpowder "gunpowder"
    /// Melts ice and withers plants.
    Salt "salt"
    /// Drifts in the wind, floats on water, and melts.
    Snow "snow"
    /// Sprouts on mud or ash, or in water.
    Seed "seed"
    /// What burnt wood leaves.
    Ash "ash"
    /// Stands still and burns.
    Wood "wood"
    /// Shoots again after rain, wilts in steam, and burns.
    Plant "plant"
    /// The growing tip of a plant.
    Sprout "sprout"
    /// What a sprout ends as.
    Flower "flower"
    /// Frozen water.
    Ice "ice"
    /// What lava makes of sand.
    Glass "glass"
    /// Rock that acid eats and blasts shatter.
    Stone "stone"
    /// Carries a flame along itself.
    Fuse "fuse"
    /// Burning wood.
    Ember "ember"
    /// Rises, spreads and dies.
    Fire "fire"
    /// The flash of an explosion.
    Blast "blast"
    /// Rises, presses on what holds it, and condenses as it cools.
    Steam "steam"
    /// Goes with the wind and thins out.
    Smoke "smoke"
    /// A gas that explodes.
    Methane "methane"
    /// Pours the material that first touched it.
    Source "source"
    /// Removes every powder, liquid and gas that touches it.
    Drain "drain"
    /// Carries heat and sparks.
    Metal "metal"
    /// Sets as metal.
    MoltenMetal "molten_metal"
    /// Sets as glass.
    MoltenGlass "molten_glass"
    /// Melts in a little warmth.
    Wax "wax"
    /// Sets as wax, and feeds a flame.
    MoltenWax "molten_wax"
    /// Broken stone.
    Rubble "rubble"
    /// Broken glass.
    Shards "shards"
    /// A dead plant, which rots to seeds and nothing.
    Straw "straw"
    /// Always hot.
    Heater "heater"
    /// Always cold.
    Cooler "cooler"
    /// Blows the way it points.
    Fan "fan"
    /// Sends sparks into metal.
    Battery "battery"
    /// Stops sparks until it is closed.
    Switch "switch"
    /// Passes sparks until it is opened.
    ClosedSwitch "closed_switch"
    /// Shines while sparks reach it.
    Lamp "lamp"
    /// Sparks while a powder or a liquid touches it.
    Sensor "sensor"
    /// Sparks the way it points, unless sparks reach it from another side.
    Gate "gate"
    /// Moves liquid the way it points, while sparks reach it.
    Pump "pump"
    /// Carries sparks, stands a fierce heat and any blast, and rusts in water.
    Iron "iron"
    /// Hot enough to melt stone. It sets as iron.
    MoltenIron "molten_iron"
    /// What water makes of iron. With sodium it makes thermite.
    Rust "rust"
    /// Sinks in everything. Only mercury dissolves it.
    Gold "gold"
    /// So dense that rubble floats on it. It eats metal.
    Mercury "mercury"
    /// Floats on water, and explodes there.
    Sodium "sodium"
    /// Add water to make mortar.
    Cement "cement"
    /// Pour it in a mould, and it sets as concrete.
    Mortar "mortar"
    /// Stands a blast that shatters stone. Vinegar eats it.
    Concrete "concrete"
    /// A sticky powder, which a fire bakes to brick.
    Clay "clay"
    /// Passes heat and never melts, so it makes a crucible.
    Brick "brick"
    /// Slow to light, and burns long and hot.
    Coal "coal"
    /// Melts metal and glass. Water turns it back to coal.
    BurningCoal "burning_coal"
    /// Plain fire does not light it. A flare or a blue flame does.
    Thermite "thermite"
    /// Cuts through iron, and leaves molten iron.
    BurningThermite "burning_thermite"
    /// Stays where it is put, and ignores fire. Use a fuse or a spark.
    Dynamite "dynamite"
    /// A liquid that explodes at a jolt or a little warmth.
    Nitro "nitro"
    /// The lightest gas. It burns blue, and leaves water.
    Hydrogen "hydrogen"
    /// Floats on oil, burns blue and kills fungus.
    Alcohol "alcohol"
    /// Burns red, even under water.
    Flare "flare"
    /// Turns fire green and harmless.
    Borax "borax"
    /// Hangs in the air, and water does not put it out.
    RedFlame "red_flame"
    /// A cold flame, which lights nothing.
    GreenFlame "green_flame"
    /// A welder's flame, which melts iron.
    BlueFlame "blue_flame"
    /// Light a pinch of it under an open sky.
    Rocket "rocket"
    /// Climbs on a trail of glitter, and bursts.
    LitRocket "lit_rocket"
    /// Throws red, green and gold stars.
    Starburst "starburst"
    /// A golden spark that falls and fades.
    Glitter "glitter"
    /// Carries sparks but no heat, and nothing melts or breaks it.
    Wire "wire"
    /// Stops sparks and heat, until acid or a blast removes it.
    Insulator "insulator"
    /// Passes sparks only the way it points.
    Diode "diode"
    /// Passes sparks the way it points, a second later.
    Delay "delay"
    /// Sparks while it is above 60 °C.
    HeatSensor "heat_sensor"
    /// Sparks while the air presses on it, as in a blast or a boiler.
    PressureSensor "pressure_sensor"
    /// Heats to 900 °C while sparks reach it.
    Coil "coil"
    /// Cools to -120 °C while sparks reach it.
    Chiller "chiller"
    /// A strong fan, which blows only while sparks reach it.
    Blower "blower"
    /// With sparks, lets liquid and gas through the way it points. It lifts no liquid.
    Valve "valve"
    /// With sparks, carries powder the way it points, even upward.
    Auger "auger"
    /// Soaks up water.
    Soil "soil"
    /// Grows grass and sprouts seeds, until it has dried.
    WetSoil "wet_soil"
    /// Grows on wet soil and in rain, and dies back in a drought.
    Grass "grass"
    /// Spread through water, and feed fish.
    Algae "algae"
    /// Rots wood, plants and bread to soil, and sheds spores.
    Fungus "fungus"
    /// Drift on the air, and start fungus on wood.
    Spore "spore"
    /// Walk and climb, and breed on sugar, bread and grass.
    Ant "ant"
    /// Burrow through powders, and turn straw and ash to soil.
    Worm "worm"
    /// Swim, breed on algae, and die out of water.
    Fish "fish"
    /// Fly, and breed on ants, worms, fish and seeds.
    Bird "bird"
    /// Hangs in the air and rains. It grows on steam, and snows when it is cold.
    Cloud "cloud"
    /// A cloud that has taken in smoke. It pours, and throws lightning.
    StormCloud "storm_cloud"
    /// Strikes downward, lights fires, sparks wires and fuses sand.
    Lightning "lightning"
    /// Very cold, and turns straight to carbon dioxide.
    DryIce "dry_ice"
    /// A heavy gas that fills a pit, and smothers flames and creatures.
    CarbonDioxide "carbon_dioxide"
    /// Freezes what it is poured on, and boils away.
    LiquidNitrogen "liquid_nitrogen"
    /// Salt water. Boiling leaves the salt, and sparks make hydrogen.
    Brine "brine"
    /// Melts to caramel, and feeds ants and yeast.
    Sugar "sugar"
    /// Slow and sweet. More heat chars it to coal.
    Caramel "caramel"
    /// A cloud of it explodes. With water it makes dough.
    Flour "flour"
    /// Bake it in a warm pan.
    Dough "dough"
    /// Feeds ants and fungus, and burns if it is left in the oven.
    Bread "bread"
    /// Turns sugar to alcohol, and alcohol slowly to vinegar.
    Yeast "yeast"
    /// Foams up in vinegar, and puts fire out.
    Soda "soda"
    /// Cleans off rust, and foams with baking soda.
    Vinegar "vinegar"
    /// Floats on every liquid and smothers fire, until it pops.
    Foam "foam"
    /// Whatever flows against it comes out of an orange portal.
    PortalIn "portal_in"
    /// Gives what a blue portal took, with its heat and colour.
    PortalOut "portal_out"
    /// Pours copies the way it points, while a sample touches another side.
    Cloner "cloner"
    /// Sucks in the air, and swallows all but wall.
    BlackHole "black_hole"
    /// Vanishes in a blast with whatever it touches, but wall.
    Antimatter "antimatter"
    /// Grows branches in brine.
    Crystal "crystal"
    /// Floats away on a flood, and burns.
    Sawdust "sawdust"
}

const _: () = assert!(Material::ALL.len() <= FIRST_CUSTOM as usize);

impl Material {
    /// The built-in material of this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|material| material.name() == name)
    }

    pub(crate) fn of_code(code: u8) -> Option<Self> {
        match code {
            FIRST_CUSTOM..=254 => Some(Self::Custom(CustomMaterial(code))),
            _ => Self::ALL.get(usize::from(code)).copied(),
        }
    }

    /// The custom material with so many before it, which must be fewer than the limit.
    pub(super) fn custom(index: usize) -> Self {
        Self::Custom(CustomMaterial(FIRST_CUSTOM + index as u8))
    }

    /// How many custom materials come before it, if it is one.
    pub(super) fn custom_index(self) -> Option<usize> {
        self.code().checked_sub(FIRST_CUSTOM).map(usize::from)
    }
}
