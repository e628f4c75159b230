//! The materials and their reactions. The scalar rule, the sandbox's palette and saved pictures read
//! these tables directly; `generated.rs` writes the shader's and the manual's copies from them.

use self::Material::*;

/// How a material moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    /// Stays where it is put.
    Still,
    /// Falls by the sand rule, and sinks in lighter liquids.
    Powder,
    /// Falls like a powder, and levels.
    Liquid,
    /// Rises and drifts.
    Gas,
}

/// One row of the table of materials.
pub(crate) struct Properties {
    pub name: &'static str,
    pub motion: Motion,
    /// From 0 to 7. A powder or a liquid sinks in a liquid or a gas of lower density.
    pub density: u8,
    /// A slow liquid falls and flows less often, and a slow gas rises less often.
    pub is_slow: bool,
    /// Its colour in a PNG, as 0xRRGGBB.
    pub file_colour: u32,
    /// Its colour on the screen, as 0xRRGGBB.
    pub screen_colour: u32,
    /// How much the brightness of its pixels varies on the screen, in percent.
    pub grain: u8,
}

macro_rules! materials {
    ($($(#[$doc:meta])* $variant:ident $name:literal $motion:ident $density:literal $slow:literal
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

        const PROPERTIES: &[Properties] = &[$(Properties {
            name: $name,
            motion: Motion::$motion,
            density: $density,
            is_slow: $slow,
            file_colour: $file,
            screen_colour: $screen,
            grain: $grain,
        }),*];
    };
}

// A material's place here is its five-bit code, and the first four have the values of `Pixel`.
// Columns: name, motion, density, slow, colour in a file, colour on the screen, grain.
materials! {
    /// Nothing.
    Empty     "empty"     Still  0 false 0xFFFFFF 0x000000 0
    /// The player's sand in Sand Bingo.
    Oasis     "oasis"     Powder 6 false 0x85BEC9 0x5CC7D6 16
    /// Nothing changes it.
    Wall      "wall"      Still  0 false 0x808080 0x8C8594 5
    /// The bot's sand in Sand Bingo. Seeds sprout on it.
    Mud       "mud"       Powder 6 false 0x3C2516 0x995930 18
    /// Sand of any of a thousand colours.
    Sand      "sand"      Powder 6 false 0xE6BE6E 0xE3C671 12
    /// Coloured sand that holds still until something touches it.
    Photo     "photo"     Still  0 false 0xF0A0B4 0xE3C671 0
    /// Levels, and puts fire out.
    Water     "water"     Liquid 3 false 0x3C82E6 0x3AA0F0 0
    /// Floats on the other liquids, and burns.
    Oil       "oil"       Liquid 1 false 0x5A4A1E 0x6B5320 3
    /// A slow liquid that ignites things.
    Lava      "lava"      Liquid 5 true  0xFF4600 0xFF5A10 0
    /// Eats most solids, but not glass.
    Acid      "acid"      Liquid 4 false 0x96FF28 0x8EF02C 4
    /// Burns in a flash.
    Gunpowder "gunpowder" Powder 6 false 0x28283C 0x4E5068 30
    /// Melts ice and withers plants.
    Salt      "salt"      Powder 6 false 0xF0DCDC 0xF2DEE0 10
    /// Floats on water, and melts.
    Snow      "snow"      Powder 2 false 0xE1F5FF 0xEAF5FF 5
    /// Sprouts on mud or ash, or in water.
    Seed      "seed"      Powder 4 false 0xB4B43C 0xC2B550 25
    /// What burnt wood leaves.
    Ash       "ash"       Powder 4 false 0xB4AAA0 0x9C948E 22
    /// Stands still and burns.
    Wood      "wood"      Still  0 false 0x8C5A28 0x8A5629 8
    /// Grows into water, and burns.
    Plant     "plant"     Still  0 false 0x28A03C 0x35A845 24
    /// The growing tip of a plant.
    Sprout    "sprout"    Still  0 false 0x78DC64 0xA8F078 8
    /// What a sprout ends as.
    Flower    "flower"    Still  0 false 0xFF6496 0xFF70A8 10
    /// Freezes the water that touches it.
    Ice       "ice"       Still  0 false 0x96E6FF 0xA4E0F8 4
    /// What lava makes of sand.
    Glass     "glass"     Still  0 false 0xB4F0DC 0x5F93A0 2
    /// Rock that acid eats and blasts shatter.
    Stone     "stone"     Still  0 false 0x5A5A6E 0x5E586C 16
    /// Carries a flame along itself.
    Fuse      "fuse"      Still  0 false 0xB4283C 0xC83C48 20
    /// Burning wood.
    Ember     "ember"     Still  0 false 0xC83200 0xF05818 0
    /// Rises, spreads and dies.
    Fire      "fire"      Gas    0 false 0xFFB400 0xFFA524 0
    /// The flash of an explosion.
    Blast     "blast"     Gas    0 false 0xFFFF96 0xFFF4C0 0
    /// Rises, and in time turns to water.
    Steam     "steam"     Gas    0 false 0xC8DCF0 0xC8DCF0 0
    /// Rises slowly and thins out.
    Smoke     "smoke"     Gas    0 true  0x464646 0x57535E 0
    /// A gas that explodes.
    Methane   "methane"   Gas    0 true  0xAA78DC 0xA078DC 10
    /// Pours the material that first touched it.
    Source    "source"    Still  0 false 0xFF00FF 0xE050D8 6
    /// Removes every powder, liquid and gas that touches it.
    Drain     "drain"     Still  0 false 0x000000 0x201030 30
}

impl Material {
    /// The name in lower case, as JSON and the manual spell it.
    pub fn name(self) -> &'static str {
        self.properties().name
    }

    pub(crate) const fn properties(self) -> &'static Properties {
        &PROPERTIES[self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|material| material.name() == name)
    }
}

/// A set of materials: bit `n` stands for the material of code `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Set(pub u32);

impl Set {
    pub const ALL: Self = Self(u32::MAX >> (32 - Material::ALL.len()));
    pub const POWDERS: Self = Self::moving_as(Motion::Powder);
    pub const LIQUIDS: Self = Self::moving_as(Motion::Liquid);
    pub const GASES: Self = Self::moving_as(Motion::Gas);
    pub const FALLING: Self = Self::POWDERS.union(Self::LIQUIDS);
    pub const FLUIDS: Self = Self::LIQUIDS.union(Self::GASES);
    pub const LOOSE: Self = Self::FALLING.union(Self::GASES);

    pub const fn of(mut materials: &[Material]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = materials {
            bits |= 1 << *first as u32;
            materials = rest;
        }
        Self(bits)
    }

    const fn moving_as(motion: Motion) -> Self {
        let (mut bits, mut code) = (0, 0);
        while code < PROPERTIES.len() {
            bits |= ((PROPERTIES[code].motion as u8 == motion as u8) as u32) << code;
            code += 1;
        }
        Self(bits)
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn has(self, material: Material) -> bool {
        self.0 >> material as u32 & 1 == 1
    }

    pub fn members(self) -> impl Iterator<Item = Material> {
        Material::ALL.iter().copied().filter(move |&material| self.has(material))
    }
}

/// What two touching pixels turn into. Of the reactions that fit a pair and come up in the draw,
/// the first in the table happens. A rarer one therefore stands before a likelier one of the same pair.
pub(crate) struct Reaction {
    /// The two sets share no material.
    pub between: [Set; 2],
    /// `None` leaves that pixel as it is.
    pub gives: [Option<Material>; 2],
    /// It happens once in 2 to the power of this many meetings.
    pub rarity: u32,
    /// It happens only if the second pixel is on top of the first.
    pub is_upward: bool,
}

const fn when(first: &[Material], second: &[Material], rarity: u32) -> Reaction {
    Reaction { between: [Set::of(first), Set::of(second)], gives: [None; 2], rarity, is_upward: false }
}

impl Reaction {
    const fn gives(self, first: Material, second: Material) -> Self {
        Self { gives: [Some(first), Some(second)], ..self }
    }

    /// Only the first pixel changes.
    const fn turns_to(self, first: Material) -> Self {
        Self { gives: [Some(first), None], ..self }
    }

    const fn upward(self) -> Self {
        Self { is_upward: true, ..self }
    }

    const fn touched_by(self, second: Set) -> Self {
        Self { between: [self.between[0], second], ..self }
    }
}

pub(crate) const HOT: &[Material] = &[Lava, Ember, Fire, Blast];
const GREEN: &[Material] = &[Plant, Sprout, Flower];
const FROZEN: &[Material] = &[Ice, Snow];

pub(crate) const REACTIONS: &[Reaction] = &[
    // Heat meets water. Water on lava makes a crust. Lava on water mostly bursts, since wall would
    // stay where it formed and put a lid on the sea.
    when(&[Lava], &[Water], 7).gives(Wall, Steam),
    when(&[Lava], &[Water], 2).gives(Wall, Steam).upward(),
    when(&[Lava], &[Water], 1).gives(Ash, Steam),
    when(&[Lava], &[Water], 0).gives(Steam, Steam),
    when(&[Lava], &[Acid], 2).gives(Stone, Methane),
    when(&[Fire, Blast], &[Water], 4).gives(Empty, Steam),
    when(&[Fire, Blast], &[Water], 0).turns_to(Empty),
    when(&[Ember], &[Water], 1).gives(Ash, Steam),
    when(FROZEN, HOT, 2).turns_to(Water),
    // Burning.
    when(&[Gunpowder, Methane], HOT, 0).turns_to(Blast),
    when(&[Oil], HOT, 2).turns_to(Fire),
    when(&[Fuse], HOT, 2).turns_to(Ember),
    when(GREEN, HOT, 6).turns_to(Ember),
    when(GREEN, HOT, 5).turns_to(Fire),
    // Seeds are slow to catch, so that some outlast a fire.
    when(&[Seed], HOT, 8).turns_to(Fire),
    when(&[Wood], HOT, 5).turns_to(Ember),
    when(&[Ember], &[Empty], 2).gives(Ember, Fire),
    when(&[Lava], &[Empty], 10).gives(Lava, Fire),
    when(&[Sand], &[Lava], 4).turns_to(Glass),
    // Explosions.
    when(&[Blast], &[Empty, Smoke], 1).gives(Fire, Blast),
    when(&[Stone, Glass], &[Blast], 1).turns_to(Sand),
    // Acid and salt.
    when(&[Acid], &[Wood, Plant, Sprout, Flower, Seed], 4).gives(Methane, Empty),
    when(&[Acid], &[Sand, Gunpowder, Ash, Stone, Fuse, Ice, Snow], 6).gives(Smoke, Empty),
    when(&[Acid], &[Sand, Gunpowder, Ash, Stone, Fuse, Ice, Snow], 4).gives(Acid, Empty),
    when(&[Acid], &[Salt], 3).gives(Water, Methane),
    when(&[Acid], &[Water], 6).turns_to(Water),
    when(&[Salt], FROZEN, 6).gives(Empty, Water),
    when(FROZEN, &[Salt], 4).turns_to(Water),
    when(GREEN, &[Salt], 4).turns_to(Ash),
    when(&[Salt], &[Water], 9).turns_to(Empty),
    // Cold.
    when(&[Water], &[Ice], 9).turns_to(Ice),
    when(&[Snow], &[Water], 9).turns_to(Water),
    when(&[Steam], FROZEN, 3).turns_to(Snow),
    when(&[Steam], &[Glass], 4).turns_to(Water),
    // Life.
    when(&[Ash], &[Water], 8).turns_to(Mud),
    when(&[Seed], &[Mud, Ash, Water], 6).turns_to(Sprout),
    when(&[Water], &[Plant], 6).turns_to(Plant),
    when(&[Sprout], &[Empty, Water], 11).gives(Sprout, Sprout),
    when(&[Sprout], &[Empty, Water], 5).gives(Plant, Sprout).upward(),
    when(&[Sprout], &[Empty, Water], 7).gives(Flower, Sprout),
    // Machines.
    when(&[Photo], &[], 3).touched_by(Set::LOOSE).turns_to(Sand),
    when(&[Drain], &[], 0).touched_by(Set::LOOSE).gives(Drain, Empty),
];

/// What a pixel turns into by itself. As with reactions, the first that comes up happens.
pub(crate) struct Decay {
    pub from: Material,
    pub to: Material,
    /// It happens once in 2 to the power of this many steps.
    pub rarity: u32,
}

const fn decay(from: Material, to: Material, rarity: u32) -> Decay {
    Decay { from, to, rarity }
}

/// Every gas is here, which keeps a field with any gas in it awake.
pub(crate) const DECAYS: &[Decay] = &[
    decay(Fire, Smoke, 7),
    decay(Fire, Empty, 4),
    decay(Blast, Fire, 4),
    decay(Ember, Ash, 10),
    decay(Ember, Fire, 7),
    decay(Steam, Water, 10),
    decay(Smoke, Empty, 8),
    decay(Methane, Empty, 13),
    decay(Sprout, Flower, 10),
];

/// A source fills an empty neighbour once in 2 to the power of this many meetings.
pub(crate) const POUR_RARITY: u32 = 2;
/// Every other liquid levels under this one.
pub(crate) const LIGHTEST_LIQUID: Material = Oil;
/// What every liquid falls or sinks into.
pub(crate) const BUBBLES: Set = Set::GASES.union(Set::of(&[Empty, LIGHTEST_LIQUID]));

#[test]
fn the_tables_keep_what_the_rule_and_the_shader_assume() {
    assert!(Material::ALL.len() <= 32 && REACTIONS.len() <= 64);
    for Reaction { between: [first, second], .. } in REACTIONS {
        assert_eq!(first.0 & second.0, 0);
        // The kernels treat sleeping tiles as wall, and sources have a rule of their own.
        assert_eq!(first.union(*second).0 & Set::of(&[Wall, Source]).0, 0);
    }
    assert!(Set::GASES.members().all(|gas| DECAYS.iter().any(|decay| decay.from == gas)));
    let lightest = LIGHTEST_LIQUID.properties().density;
    assert_eq!(Set::LIQUIDS.members().filter(|liquid| liquid.properties().density <= lightest).count(), 1);
    let colours: std::collections::HashSet<_> = PROPERTIES.iter().map(|row| row.file_colour).collect();
    assert_eq!(colours.len(), PROPERTIES.len());
}
