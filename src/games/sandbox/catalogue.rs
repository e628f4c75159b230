//! How the sandbox presents a material: its name, the line about it, its icon and its colour.

use egui::Color32;

use super::colour_picker::colour32;
use crate::sand::materials::{Cell, Group, Material, MaterialSet, Phase};
use crate::ui::capitalised;
use crate::ui::i18n::{Language, tr};
use crate::ui::theme::CREAM;

/// What the keys 1 to 9 and 0 choose.
pub(super) const DIGIT_MATERIALS: [Material; 10] = {
    use Material::*;
    [Oasis, Mud, Wall, Empty, Sand, Water, Fire, Wood, Plant, Lava]
};

/// Its name for players.
pub(super) fn label(set: &MaterialSet, material: Material) -> String {
    let properties = set.properties(material);
    match material {
        Material::Custom(_) => {
            properties.label.clone().unwrap_or_else(|| capitalised(&properties.name.replace('_', " ")))
        }
        _ => tr!(format!("material-{}", material.name())),
    }
}

pub(super) fn about(set: &MaterialSet, material: Material) -> String {
    match set.origin(material) {
        Some((pack, _)) => (set.properties(material).about.clone())
            .unwrap_or_else(|| tr!("palette-from-pack", pack = set.packs()[pack].name())),
        None => tr!(format!("material-{}-about", material.name())),
    }
}

/// Its names in every language, and then the lines about it.
pub(super) fn search_texts(set: &MaterialSet, material: Material) -> [Vec<String>; 2] {
    let properties = set.properties(material);
    let translations = |suffix: &str| {
        let id = format!("material-{}{suffix}", material.name());
        Language::ALL.into_iter().filter_map(move |language| language.find(&id, None))
    };
    [
        translations("").chain(properties.label.clone()).chain([properties.name.clone()]).collect(),
        translations("-about").chain(properties.about.clone()).collect(),
    ]
}

/// A material with no icon of its own has that of its way of moving.
pub(super) fn icon(set: &MaterialSet, material: Material) -> &'static str {
    use Material::*;
    match (material, set.properties(material).phase) {
        (Empty, _) => "eraser",
        (Wall | Brick, _) => "bricks",
        (Photo, _) => "frame",
        (Snow, _) => "flake",
        (Seed, _) => "seed",
        (Wood, _) => "log",
        (Plant, _) => "leaf",
        (Sprout, _) => "sprout",
        (Flower, _) => "flower",
        (Ice | DryIce | Sugar, _) => "cube",
        (Glass, _) => "pane",
        (Fuse, _) => "coil",
        (Ember | BurningCoal, _) => "coals",
        (Fire | RedFlame | GreenFlame | BlueFlame | BurningThermite, _) => "flame",
        (Blast | Starburst, _) => "star",
        (Methane | Hydrogen | CarbonDioxide | Steam, _) => "wisps",
        (Source, _) => "tap",
        (Drain, _) => "drain",
        (Metal | Iron, _) => "girder",
        (Wax | Flare, _) => "candle",
        (Heater | Cooler, _) => "heat",
        (Coil | Chiller, _) => "element",
        (Fan | Blower, _) => "fan",
        (Battery, _) => "battery",
        (Switch, _) => "switch",
        (ClosedSwitch, _) => "closed",
        (Lamp, _) => "bulb",
        (Sensor, _) => "sensor",
        (HeatSensor, _) => "thermometer",
        (PressureSensor, _) => "gauge",
        (Gate, _) => "gate",
        (Diode, _) => "diode",
        (Delay, _) => "hourglass",
        (Pump, _) => "pump",
        (Valve, _) => "valve",
        (Auger, _) => "screw",
        (Wire, _) => "plug",
        (Insulator | Concrete | WetSoil, _) => "slab",
        (Coal | Rubble | Sodium, _) => "rock",
        (Dynamite, _) => "dynamite",
        (Rocket | LitRocket, _) => "rocket",
        (Glitter | Gold | Spore | Antimatter, _) => "sparkle",
        (Grass | Algae | Straw, _) => "grass",
        (Fungus, _) => "mushroom",
        (Ant, _) => "ant",
        (Worm, _) => "worm",
        (Fish, _) => "fish",
        (Bird, _) => "bird",
        (Lightning, _) => "bolt",
        (StormCloud, _) => "storm",
        (Bread | Dough, _) => "loaf",
        (Acid | Nitro | Vinegar | Alcohol, _) => "flask",
        (Foam | Yeast, _) => "bubbles",
        (PortalIn | PortalOut | BlackHole, _) => "portal",
        (Cloner, _) => "twins",
        (Crystal | Shards, _) => "gem",
        (_, Phase::Powder) => "pile",
        (_, Phase::Liquid) => "drop",
        (_, Phase::Gas) => "cloud",
        (_, Phase::Still) => "rock",
    }
}

/// Dark materials are lifted, so that their icons and names show on the panel.
pub(super) fn colour(set: &MaterialSet, cell: Cell) -> Color32 {
    let colour = colour32(cell.screen_colour(set));
    match (cell.material(), colour.r().max(colour.g()).max(colour.b())) {
        (Material::Empty, _) => CREAM,
        (_, brightest) => colour.lerp_to_gamma(CREAM, f32::from(170u8.saturating_sub(brightest)) / 300.0),
    }
}

/// The icon of a group's tab, and its colour.
pub(super) fn emblem(group: Group) -> (&'static str, Color32) {
    let (icon, colour) = match group {
        Group::Earth => ("pile", [227, 198, 113]),
        Group::Liquids => ("drop", [78, 170, 245]),
        Group::Building => ("bricks", [206, 122, 96]),
        Group::Fire => ("flame", [255, 165, 36]),
        Group::Fuels => ("dynamite", [240, 84, 76]),
        Group::Circuits => ("bolt", [250, 226, 90]),
        Group::Machines => ("fan", [76, 200, 196]),
        Group::Life => ("sprout", [120, 216, 96]),
        Group::Weather => ("cloud", [204, 222, 246]),
        Group::Kitchen => ("loaf", [222, 168, 100]),
        Group::Marvels => ("portal", [200, 132, 255]),
        Group::Custom => ("flask", [255, 132, 186]),
    };
    (icon, colour32(colour))
}
