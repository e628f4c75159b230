//! Small rigs in which any material can be tried.

use std::collections::HashMap;

use super::super::field_with;
use crate::sand::Area;
use crate::sand::materials::Material::{self, *};
use crate::sand::materials::properties::Style;
use crate::sand::materials::{Cell, CpuMaterials, Facing, MaterialCounts, MaterialField};

const SIDE: u32 = 24;
/// Of each material in a mixture.
const HALF: u32 = SIDE * SIDE / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Trial {
    /// Mixed with the first for a second, it makes the second.
    Makes(Material, Material),
    /// In such a mixture none of it is lost.
    Lasts(Material),
    /// Half of it is lost.
    Fades(Material),
    /// There is more of it.
    Multiplies(Material),
    /// A quarter of the other material is lost.
    Removes(Material),
    /// Water removes it within four steps.
    Doused,
    /// On a live wire it makes this.
    Sparked(Material),
    /// With a battery, it turns the first into the second.
    Powered(Material, Material),
    /// An explosion in it leaves this.
    Shatters(Material),
    /// With `beside` on its left, the lamp on its right has power after so many steps.
    Lights {
        beside: Material,
        facing: Facing,
        steps: u32,
    },
    Shines,
    /// It makes a wind to its right.
    Blows {
        power: Material,
    },
    /// With a battery, this comes out on its right when it is given on its left.
    Passes(Material, Facing),
    /// With the other kind of portal, it takes water through a wall.
    Teleports {
        as_exit: bool,
    },
}

pub(super) struct Trials {
    engine: CpuMaterials,
    /// The counts in each mixture, every four steps.
    mixtures: HashMap<[Material; 2], Vec<MaterialCounts>>,
    results: HashMap<(Material, Trial), bool>,
}

impl Trials {
    pub fn new() -> Self {
        let mut engine = CpuMaterials::new(&MaterialField::new(1, 1).unwrap(), 1);
        engine.set_threads(1);
        Self { engine, mixtures: HashMap::new(), results: HashMap::new() }
    }

    pub fn passes(&mut self, material: Material, trial: Trial) -> bool {
        let known = self.results.get(&(material, trial)).copied();
        let result = known.unwrap_or_else(|| self.try_out(material, trial));
        *self.results.entry((material, trial)).or_insert(result)
    }

    fn try_out(&mut self, material: Material, trial: Trial) -> bool {
        let (cell, of) = (Cell::new(material), Cell::new);
        let appears = |counts: &[MaterialCounts], product: Material| {
            counts[0].of(product) == 0 && counts.iter().any(|counts| counts.of(product) > 0)
        };
        let whole = Area::new(0, 0, SIDE, SIDE);
        match trial {
            Trial::Makes(other, product) => appears(self.mixture(material, other), product),
            Trial::Lasts(other) => {
                self.mixture(material, other).iter().all(|counts| counts.of(material) >= HALF)
                    && other != material
            }
            Trial::Fades(other) => {
                self.mixture(material, other).iter().any(|counts| counts.of(material) < HALF / 2)
            }
            Trial::Multiplies(other) => {
                other != material
                    && self.mixture(material, other).iter().any(|counts| counts.of(material) > HALF)
            }
            Trial::Removes(other) => {
                self.mixture(material, other).iter().any(|counts| counts.of(other) < HALF * 3 / 4)
            }
            Trial::Doused => self.mixture(material, Water)[1].of(material) == 0,
            Trial::Sparked(product) => {
                let rig = [([0, 0, 2, 2], of(Battery)), ([2, 0, 22, 2], of(Wire)), ([0, 2, 24, 22], cell)];
                appears(&self.run(&rig, whole, 60), product)
            }
            Trial::Powered(other, product) => {
                let rig = [([0, 0, 24, 2], of(Battery)), ([0, 2, 24, 2], cell), ([0, 4, 24, 2], of(other))];
                appears(&self.run(&rig, whole, 240), product)
            }
            Trial::Shatters(product) => {
                let rig =
                    [([0, 0, 24, 24], cell), ([4, 4, 16, 16], of(Gunpowder)), ([11, 11, 2, 2], of(Blast))];
                appears(&self.run(&rig, whole, 40), product)
            }
            Trial::Lights { beside, facing, steps } => {
                let rig = [
                    ([0, 0, 24, 24], of(Wall)),
                    ([4, 4, 12, 12], of(beside)),
                    ([16, 4, 2, 12], cell.pointing(facing)),
                    ([18, 8, 3, 2], of(Wire)),
                    ([21, 8, 2, 2], of(Lamp)),
                ];
                self.field_after(&rig, steps).particle(22, 8).power() > 0
            }
            Trial::Shines => {
                let field = self.field_after(&[([0, 0, 2, 2], of(Battery)), ([2, 0, 2, 2], cell)], 20);
                field.particle(3, 0).power() > 0
                    && field.materials().properties(material).style == Style::Lamp
            }
            Trial::Blows { power } => {
                let field = self.field_after(&[([8, 6, 4, 2], of(power)), ([8, 8, 4, 8], cell)], 40);
                field.get(9, 9) == cell && (3..5).all(|column| field.air_at(column, 2).wind[0] > 200)
            }
            Trial::Passes(load, facing) => {
                let rig = [
                    ([0, 0, 10, 24], of(load)),
                    ([10, 0, 2, 24], of(Wall)),
                    ([10, 6, 2, 2], of(Battery)),
                    ([10, 8, 2, 6], cell.pointing(facing)),
                ];
                appears(&self.run(&rig, Area::new(12, 0, 12, 24), 60), load)
                    && self.engine.read_field().unwrap().count(material) == 12
            }
            Trial::Teleports { as_exit } => {
                let [entrance, exit] = if as_exit { [of(PortalIn), cell] } else { [cell, of(PortalOut)] };
                let rig = [
                    ([0, 0, 10, 2], entrance),
                    ([0, 2, 10, 8], of(Water)),
                    ([10, 0, 2, 24], of(Wall)),
                    ([14, 20, 8, 2], exit),
                ];
                let counts = self.run(&rig, Area::new(12, 0, 12, 24), 120);
                appears(&counts, Water) && counts.iter().any(|counts| counts.of(Water) > 40)
            }
        }
    }

    /// The two are laid like a chessboard.
    fn mixture(&mut self, first: Material, second: Material) -> &[MaterialCounts] {
        if !self.mixtures.contains_key(&[first, second]) {
            let field =
                MaterialField::from_fn(SIDE, SIDE, |x, y| [first, second][(x + y) as usize % 2].into())
                    .unwrap();
            let counts = self.history(&field, field.area(), 120);
            self.mixtures.insert([first, second], counts);
        }
        &self.mixtures[&[first, second]]
    }

    fn run(&mut self, rig: &[([u32; 4], Cell)], watched: Area, steps: u32) -> Vec<MaterialCounts> {
        self.history(&field_with(SIDE, SIDE, rig), watched, steps)
    }

    fn field_after(&mut self, rig: &[([u32; 4], Cell)], steps: u32) -> MaterialField {
        self.engine.load(&field_with(SIDE, SIDE, rig), &[], 1).unwrap();
        self.engine.step(steps);
        self.engine.read_field().unwrap()
    }

    fn history(&mut self, field: &MaterialField, watched: Area, steps: u32) -> Vec<MaterialCounts> {
        self.engine.load(field, &[watched], 1).unwrap();
        let sample = |_| {
            let counts = self.engine.wait().unwrap().regions[0];
            self.engine.step(4);
            counts
        };
        (0..=steps / 4).map(sample).collect()
    }
}
