//! No material is a recolouring: each does something that no other of its phase does.

mod trials;

use self::trials::Trial::{self, *};
use self::trials::Trials;
use crate::sand::materials::Facing::{Left, Right};
use crate::sand::materials::Material::{self, *};
use crate::sand::materials::{MaterialSet, Phase};

/// The trials that a material passes, and those that it fails.
type Talent = (Material, &'static [Trial], &'static [Trial]);

const LIGHTS_UNPOWERED: Trial = Lights { beside: Empty, facing: Right, steps: 60 };
const CONDUCTS: Trial = Lights { beside: Battery, facing: Right, steps: 60 };
const CONDUCTS_BACKWARD: Trial = Lights { beside: Battery, facing: Left, steps: 60 };

const fn senses(beside: Material) -> Trial {
    Lights { beside, facing: Right, steps: 60 }
}

#[rustfmt::skip]
const STILL: &[Talent] = &[
    (Wall, &[Lasts(Antimatter)], &[Removes(Water)]),
    (Photo, &[Makes(Water, Sand)], &[]),
    (Wood, &[Makes(Spore, Fungus), Makes(Heater, Ember)], &[]),
    (Plant, &[Makes(Water, Sprout), Lasts(Empty)], &[]),
    (Sprout, &[Makes(Empty, Flower)], &[]),
    (Flower, &[Makes(Wall, Straw)], &[Makes(Empty, Plant)]),
    (Grass, &[Multiplies(Water), Makes(Heater, Straw)], &[]),
    (Fungus, &[Multiplies(Wood), Makes(Wall, Soil)], &[]),
    (Ice, &[Makes(Salt, Water)], &[]),
    (Glass, &[Makes(Heater, MoltenGlass)], &[]),
    (Stone, &[Makes(Heater, Lava)], &[Makes(Vinegar, CarbonDioxide)]),
    (Concrete, &[Makes(Vinegar, CarbonDioxide)], &[]),
    (Brick, &[Shatters(Clay)], &[]),
    (Crystal, &[Multiplies(Brine)], &[]),
    (Wax, &[Makes(Heater, MoltenWax)], &[]),
    (Bread, &[Makes(Heater, Coal)], &[]),
    (Metal, &[Makes(Heater, MoltenMetal), CONDUCTS], &[]),
    (Iron, &[Makes(Water, Rust)], &[]),
    (Fuse, &[Sparked(Ember)], &[]),
    (Ember, &[Makes(Water, Ash)], &[]),
    (Dynamite, &[Sparked(Blast), Lasts(Fire)], &[]),
    (Flare, &[Makes(Fire, RedFlame)], &[]),
    (Heater, &[Makes(Sand, MoltenGlass)], &[]),
    (Cooler, &[Makes(Mercury, Metal)], &[]),
    (Coil, &[Powered(Water, Steam)], &[Makes(Water, Steam)]),
    (Chiller, &[Powered(Mercury, Metal)], &[Makes(Mercury, Metal)]),
    (Wire, &[CONDUCTS, CONDUCTS_BACKWARD, Lasts(Heater), Lasts(Lightning)], &[LIGHTS_UNPOWERED]),
    (Insulator, &[Shatters(Ash), Lasts(Heater)], &[CONDUCTS, Lasts(Acid)]),
    (Battery, &[LIGHTS_UNPOWERED, CONDUCTS_BACKWARD], &[]),
    (Switch, &[Makes(Mercury, ClosedSwitch)], &[CONDUCTS]),
    (ClosedSwitch, &[Makes(Lightning, Switch), CONDUCTS], &[]),
    (Lamp, &[Shines], &[]),
    (Sensor, &[senses(Sand)], &[LIGHTS_UNPOWERED]),
    (HeatSensor, &[senses(Heater)], &[LIGHTS_UNPOWERED]),
    (PressureSensor, &[senses(Blast)], &[senses(Heater)]),
    (Gate, &[LIGHTS_UNPOWERED], &[CONDUCTS]),
    (Diode, &[CONDUCTS], &[CONDUCTS_BACKWARD]),
    (Delay, &[Lights { beside: Battery, facing: Right, steps: 170 }], &[CONDUCTS]),
    (Fan, &[Blows { power: Wall }], &[]),
    (Blower, &[Blows { power: Battery }], &[Blows { power: Wall }]),
    (Pump, &[Passes(Water, Right)], &[Passes(CarbonDioxide, Right)]),
    (Valve, &[Passes(CarbonDioxide, Right), Passes(Water, Right)], &[Passes(Oasis, Right)]),
    (Auger, &[Passes(Oasis, Right)], &[Passes(Water, Right)]),
    (Cloner, &[Passes(Oasis, Right), Passes(Water, Right)], &[Passes(Water, Left)]),
    (Source, &[Passes(Oasis, Left)], &[]),
    (Drain, &[Removes(Gold)], &[Removes(Brick)]),
    (BlackHole, &[Removes(Brick)], &[]),
    (PortalIn, &[Teleports { as_exit: false }], &[]),
    (PortalOut, &[Teleports { as_exit: true }], &[]),
];

#[rustfmt::skip]
const POWDERS: &[Talent] = &[
    (Oasis, &[Lasts(Acid), Lasts(Heater), Lasts(Water), Lasts(Mercury), Lasts(Fire)], &[Makes(Seed, Sprout)]),
    (Mud, &[Makes(Seed, Sprout), Lasts(Water)], &[Makes(Empty, Grass)]),
    (Sand, &[Makes(Lava, Glass)], &[]),
    (Gunpowder, &[Sparked(Blast), Lasts(Wire)], &[]),
    (Salt, &[Makes(Water, Brine)], &[]),
    (Snow, &[Makes(Salt, Water), Makes(Heater, Water)], &[Multiplies(Water)]),
    (Seed, &[Makes(Mud, Sprout), Lasts(Empty)], &[]),
    (Ash, &[Makes(Water, Mud)], &[]),
    (Rubble, &[Makes(Heater, Lava)], &[]),
    (Shards, &[Makes(Heater, MoltenGlass)], &[Makes(Lava, Glass)]),
    (Straw, &[Makes(Spore, Fungus)], &[Lasts(Wall)]),
    (Sawdust, &[Makes(Spore, Fungus), Lasts(Wall)], &[]),
    (Rust, &[Makes(Sodium, Thermite)], &[]),
    (Gold, &[Lasts(Acid), Lasts(Heater), Lasts(Wall), Lasts(Water)], &[Lasts(Mercury)]),
    (Sodium, &[Makes(Water, Hydrogen)], &[]),
    (Cement, &[Makes(Water, Mortar)], &[]),
    (Clay, &[Makes(Heater, Brick)], &[]),
    (Coal, &[Makes(Fire, BurningCoal)], &[]),
    (BurningCoal, &[Makes(Water, Coal)], &[]),
    (Thermite, &[Makes(BlueFlame, BurningThermite), Lasts(Fire)], &[]),
    (Borax, &[Makes(Fire, GreenFlame)], &[Makes(Fire, LitRocket)]),
    (Rocket, &[Makes(Fire, LitRocket)], &[]),
    (Glitter, &[Fades(Wall)], &[]),
    (Soil, &[Makes(Water, WetSoil)], &[]),
    (WetSoil, &[Makes(Empty, Grass)], &[]),
    (Algae, &[Makes(Heater, Water), Makes(Empty, Water)], &[]),
    (Spore, &[Makes(Wood, Fungus)], &[]),
    (Ant, &[Multiplies(Bread)], &[Makes(Bread, Coal)]),
    (Worm, &[Makes(Ash, Soil), Multiplies(Ash)], &[]),
    (Fish, &[Multiplies(Algae), Removes(Algae)], &[Lasts(Empty), Makes(Empty, Fire)]),
    (DryIce, &[Makes(Wall, CarbonDioxide)], &[]),
    (Sugar, &[Makes(Heater, Caramel)], &[]),
    (Flour, &[Makes(Water, Dough)], &[]),
    (Yeast, &[Makes(Sugar, Alcohol)], &[]),
    (Soda, &[Makes(Vinegar, Foam)], &[]),
    (Antimatter, &[Makes(Brick, Blast)], &[]),
];

#[rustfmt::skip]
const LIQUIDS: &[Talent] = &[
    (Water, &[Makes(Cement, Mortar), Makes(Salt, Brine)], &[]),
    (Oil, &[Sparked(Fire), Lasts(Wire)], &[Makes(Empty, Fire), Sparked(Blast)]),
    (Lava, &[Makes(Sand, Glass), Makes(Cooler, Stone)], &[]),
    (Acid, &[Makes(Wood, Methane)], &[]),
    (MoltenMetal, &[Makes(Cooler, Metal), Makes(Water, Steam)], &[]),
    (MoltenGlass, &[Makes(Cooler, Glass)], &[]),
    (MoltenWax, &[Makes(Cooler, Wax)], &[]),
    (MoltenIron, &[Makes(Cooler, Iron)], &[Makes(Empty, Glitter)]),
    (BurningThermite, &[Makes(Empty, Glitter), Makes(Iron, MoltenIron)], &[]),
    (Mercury, &[Makes(Metal, Ash)], &[]),
    (Mortar, &[Makes(Wall, Concrete)], &[]),
    (Nitro, &[Sparked(Blast)], &[]),
    (Alcohol, &[Makes(Fire, BlueFlame)], &[]),
    (LiquidNitrogen, &[Makes(Plant, Snow)], &[]),
    (Brine, &[Makes(Heater, Salt), Sparked(Hydrogen)], &[]),
    (Caramel, &[Makes(Heater, Coal)], &[Makes(Heater, Bread)]),
    (Dough, &[Makes(Heater, Bread)], &[]),
    (Vinegar, &[Makes(Rust, Water), Makes(Soda, Foam)], &[]),
    (Foam, &[Makes(Ember, Coal)], &[Makes(Heater, Coal)]),
];

#[rustfmt::skip]
const GASES: &[Talent] = &[
    (Fire, &[Makes(Borax, GreenFlame), Makes(Wall, Smoke)], &[Makes(Empty, Fire)]),
    (Blast, &[Makes(Empty, Fire)], &[]),
    (Steam, &[Makes(Plant, Straw), Makes(Cooler, Ice)], &[Makes(Plant, Ember)]),
    (Smoke, &[Makes(Cloud, StormCloud)], &[Makes(Empty, Fire), Makes(Gunpowder, Blast)]),
    (Methane, &[Sparked(Blast)], &[]),
    (Hydrogen, &[Makes(Fire, BlueFlame), Makes(Fire, Water)], &[Makes(Empty, BlueFlame)]),
    (RedFlame, &[Makes(Thermite, BurningThermite)], &[Doused, Makes(Empty, BlueFlame), Makes(Empty, Starburst)]),
    (BlueFlame, &[Makes(Thermite, BurningThermite), Doused], &[]),
    (GreenFlame, &[Fades(Wall)], &[Makes(Empty, Fire), Makes(Gunpowder, Blast), Makes(Wall, Glitter)]),
    (LitRocket, &[Makes(Empty, Starburst)], &[]),
    (Starburst, &[Makes(Empty, RedFlame)], &[Makes(Empty, Starburst)]),
    (Bird, &[Multiplies(Ant)], &[]),
    (Cloud, &[Multiplies(Steam)], &[]),
    (StormCloud, &[Makes(Wall, Cloud)], &[]),
    (Lightning, &[Makes(Sand, Glass)], &[]),
    (CarbonDioxide, &[Makes(Ember, Coal)], &[]),
];

fn assert_each_is_unique(phase: Phase, talents: &[Talent]) {
    let set = MaterialSet::built_in();
    let peers: Vec<_> =
        set.iter().skip(1).filter(|&material| set.properties(material).phase == phase).collect();
    let (mut trials, mut faults) = (Trials::new(), Vec::new());
    for &material in &peers {
        let (_, passed, failed) = talents
            .iter()
            .find(|talent| talent.0 == material)
            .unwrap_or_else(|| panic!("{material:?} has no talent"));
        let expected =
            || passed.iter().map(|trial| (trial, true)).chain(failed.iter().map(|trial| (trial, false)));
        for &other in &peers {
            let difference = expected().find(|&(&trial, passes)| trials.passes(other, trial) != passes);
            match difference {
                Some((trial, passes)) if other == material => {
                    faults.push(format!("{material:?}: {trial:?} is not {passes}"))
                }
                None if other != material => faults.push(format!("{other:?} does what {material:?} does")),
                _ => {}
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_still_material_does_what_no_other_does() {
    assert_each_is_unique(Phase::Still, STILL);
}

#[test]
fn each_powder_does_what_no_other_does() {
    assert_each_is_unique(Phase::Powder, POWDERS);
}

#[test]
fn each_liquid_does_what_no_other_does() {
    assert_each_is_unique(Phase::Liquid, LIQUIDS);
}

#[test]
fn each_gas_does_what_no_other_does() {
    assert_each_is_unique(Phase::Gas, GASES);
}
