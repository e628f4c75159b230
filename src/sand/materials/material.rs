//! The built-in materials: their names and their looks. `builtin.rs` says how they behave.

use self::Material::*;
use super::particle::Phase;
use crate::base::wgsl::from_wgsl;

/// How the renderer draws a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    /// Not drawn at all.
    Unseen = from_wgsl!("materials/shade", STYLE_UNSEEN),
    Bricks = from_wgsl!("materials/shade", STYLE_BRICKS),
    /// With its grain in long streaks.
    Timber = from_wgsl!("materials/shade", STYLE_TIMBER),
    Petals = from_wgsl!("materials/shade", STYLE_PETALS),
    /// A liquid that darkens with depth and foams.
    Clear = from_wgsl!("materials/shade", STYLE_CLEAR),
    Translucent = from_wgsl!("materials/shade", STYLE_TRANSLUCENT),
    /// It swirls in its own light.
    Molten = from_wgsl!("materials/shade", STYLE_MOLTEN),
    Embers = from_wgsl!("materials/shade", STYLE_EMBERS),
    Flame = from_wgsl!("materials/shade", STYLE_FLAME),
    Flash = from_wgsl!("materials/shade", STYLE_FLASH),
    Steam = from_wgsl!("materials/shade", STYLE_STEAM),
    Smoke = from_wgsl!("materials/shade", STYLE_SMOKE),
    /// It shines while it has power.
    Lamp = from_wgsl!("materials/shade", STYLE_LAMP),
    /// With arrows that show where it points.
    Arrows = from_wgsl!("materials/shade", STYLE_ARROWS),
}

/// What is known of a material without its table.
pub(crate) struct Look {
    pub name: &'static str,
    pub phase: Phase,
    pub style: Style,
    /// Its colour in a PNG, as 0xRRGGBB.
    pub file_colour: u32,
    /// Its colour on the screen, as 0xRRGGBB.
    pub screen_colour: u32,
    /// How much the brightness of its pixels varies on the screen, in percent.
    pub grain: u8,
}

macro_rules! materials {
    ($($(#[$doc:meta])* $variant:ident $name:literal $phase:ident $style:ident
        $file:literal $screen:literal $grain:literal)*) => {
        /// What a pixel of a [`MaterialField`](super::MaterialField) is made of. The names are stable
        /// between releases, and the discriminants are not.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Material {
            $($(#[$doc])* $variant,)*
        }

        impl Material {
            /// Every material.
            pub const ALL: &'static [Self] = &[$($variant),*];
        }

        const LOOKS: &[Look] = &[$(Look {
            name: $name,
            phase: Phase::$phase,
            style: Style::$style,
            file_colour: $file,
            screen_colour: $screen,
            grain: $grain,
        }),*];
    };
}

// A material's place here is its code, which saved states hold, so new ones go at the end. The first four
// have the values of `Pixel`. Columns: name, phase, style, colour in a file, colour on the screen, grain.
materials! {
    /// Nothing.
    Empty        "empty"         Still  Unseen      0xFFFFFF 0x000000 0
    /// The player's sand in Sand Bingo.
    Oasis        "oasis"         Powder Plain       0x85BEC9 0x5CC7D6 16
    /// Nothing changes it, and no heat passes it.
    Wall         "wall"          Still  Bricks      0x808080 0x8C8594 5
    /// The bot's sand in Sand Bingo. Seeds sprout on it.
    Mud          "mud"           Powder Plain       0x3C2516 0x995930 18
    /// Sand of any of a thousand colours.
    Sand         "sand"          Powder Plain       0xE6BE6E 0xE3C671 12
    /// Coloured sand that holds still until something touches it.
    Photo        "photo"         Still  Plain       0xF0A0B4 0xE3C671 0
    /// Levels, boils, freezes and puts fire out.
    Water        "water"         Liquid Clear       0x3C82E6 0x3AA0F0 0
    /// Floats on the other liquids, and burns.
    Oil          "oil"           Liquid Clear       0x5A4A1E 0x6B5320 3
    /// Molten stone, which ignites things.
    Lava         "lava"          Liquid Molten      0xFF4600 0xFF5A10 0
    /// Eats most solids, but not glass.
    Acid         "acid"          Liquid Clear       0x96FF28 0x8EF02C 4
    /// Explodes.
    Gunpowder    "gunpowder"     Powder Plain       0x28283C 0x4E5068 30
    /// Melts ice and withers plants.
    Salt         "salt"          Powder Plain       0xF0DCDC 0xF2DEE0 10
    /// Drifts in the wind, floats on water, and melts.
    Snow         "snow"          Powder Plain       0xE1F5FF 0xEAF5FF 5
    /// Sprouts on mud or ash, or in water.
    Seed         "seed"          Powder Plain       0xB4B43C 0xC2B550 25
    /// What burnt wood leaves.
    Ash          "ash"           Powder Plain       0xB4AAA0 0x9C948E 22
    /// Stands still and burns.
    Wood         "wood"          Still  Timber      0x8C5A28 0x8A5629 8
    /// Shoots again after rain, wilts in steam, and burns.
    Plant        "plant"         Still  Plain       0x28A03C 0x35A845 24
    /// The growing tip of a plant.
    Sprout       "sprout"        Still  Plain       0x78DC64 0xA8F078 8
    /// What a sprout ends as.
    Flower       "flower"        Still  Petals      0xFF6496 0xFF70A8 10
    /// Frozen water.
    Ice          "ice"           Still  Plain       0x96E6FF 0xA4E0F8 4
    /// What lava makes of sand.
    Glass        "glass"         Still  Translucent 0xB4F0DC 0x5F93A0 2
    /// Rock that acid eats and blasts shatter.
    Stone        "stone"         Still  Plain       0x5A5A6E 0x5E586C 16
    /// Carries a flame along itself.
    Fuse         "fuse"          Still  Plain       0xB4283C 0xC83C48 20
    /// Burning wood.
    Ember        "ember"         Still  Embers      0xC83200 0xF05818 0
    /// Rises, spreads and dies.
    Fire         "fire"          Gas    Flame       0xFFB400 0xFFA524 0
    /// The flash of an explosion.
    Blast        "blast"         Gas    Flash       0xFFFF96 0xFFF4C0 0
    /// Rises, presses on what holds it, and condenses as it cools.
    Steam        "steam"         Gas    Steam       0xC8DCF0 0xC8DCF0 0
    /// Goes with the wind and thins out.
    Smoke        "smoke"         Gas    Smoke       0x464646 0x57535E 0
    /// A gas that explodes.
    Methane      "methane"       Gas    Translucent 0xAA78DC 0xA078DC 10
    /// Pours the material that first touched it.
    Source       "source"        Still  Plain       0xFF00FF 0xE050D8 6
    /// Removes every powder, liquid and gas that touches it.
    Drain        "drain"         Still  Plain       0x000000 0x201030 30
    /// Carries heat and sparks.
    Metal        "metal"         Still  Plain       0x8C9BB4 0x93A4BC 3
    /// Sets as metal.
    MoltenMetal  "molten_metal"  Liquid Molten      0xFFD2A0 0xFFC880 0
    /// Sets as glass.
    MoltenGlass  "molten_glass"  Liquid Molten      0xFF9646 0xFF9A48 0
    /// Melts in a little warmth.
    Wax          "wax"           Still  Plain       0xF0E6B4 0xEDE0B0 2
    /// Sets as wax, and feeds a flame.
    MoltenWax    "molten_wax"    Liquid Plain       0xDCC850 0xE6C868 2
    /// Broken stone.
    Rubble       "rubble"        Powder Plain       0x6E6464 0x787080 34
    /// Broken glass.
    Shards       "shards"        Powder Plain       0x78C8B4 0x8CC8CC 36
    /// A dead plant, which rots to seeds and nothing.
    Straw        "straw"         Powder Plain       0xA08C46 0xA8904C 24
    /// Always hot.
    Heater       "heater"        Still  Plain       0xE61E64 0xE04838 5
    /// Always cold.
    Cooler       "cooler"        Still  Plain       0x1E3CB4 0x4868E0 5
    /// Blows the way it points.
    Fan          "fan"           Still  Arrows      0x00B4B4 0x38A8A8 0
    /// Sends sparks into metal.
    Battery      "battery"       Still  Plain       0x647800 0x88A828 4
    /// Stops sparks until it is closed.
    Switch       "switch"        Still  Plain       0x780000 0x803040 3
    /// Passes sparks until it is opened.
    ClosedSwitch "closed_switch" Still  Plain       0x006E46 0x30B070 3
    /// Shines while sparks reach it.
    Lamp         "lamp"          Still  Lamp        0xFFFF00 0x686040 3
    /// Sparks while a powder or a liquid touches it.
    Sensor       "sensor"        Still  Plain       0x6428A0 0x8850C8 4
    /// Sparks the way it points, unless sparks reach it from another side.
    Gate         "gate"          Still  Arrows      0xA0466E 0xC86890 0
    /// Moves liquid the way it points, while sparks reach it.
    Pump         "pump"          Still  Arrows      0x005078 0x3078A8 0
}

impl Material {
    /// The name in lower case, as JSON and the manual spell it.
    pub fn name(self) -> &'static str {
        self.look().name
    }

    pub(crate) const fn look(self) -> &'static Look {
        &LOOKS[self as usize]
    }

    pub(crate) const fn is_loose(self) -> bool {
        !matches!(self.look().phase, Phase::Still)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|material| material.name() == name)
    }

    pub(crate) fn of_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }
}
