//! Which material each colour of a picture stands for.

use crate::sand::materials::{Cell, Material, MaterialSet};

pub(super) struct Palette {
    pub set: MaterialSet,
    /// Of two with one colour, the first is meant.
    colours: Vec<([u8; 3], Material)>,
}

impl Palette {
    pub fn of(set: &MaterialSet) -> Self {
        Self::with_first(set, Vec::new())
    }

    /// A saved field names the colours that it gave its custom materials. They hold whatever has them today.
    pub fn with_first(set: &MaterialSet, mut colours: Vec<([u8; 3], Material)>) -> Self {
        colours.extend(set.iter().map(|material| (set.properties(material).picture_colour, material)));
        Self { set: set.clone(), colours }
    }

    pub fn exactly(&self, colour: [u8; 3]) -> Option<Material> {
        self.colours.iter().find(|(known, _)| *known == colour).map(|&(_, material)| material)
    }

    /// The material whose colour is nearest in RGB, and whether it is exactly that.
    pub fn nearest(&self, colour: [u8; 3]) -> (Cell, bool) {
        let distance = |to: [u8; 3]| {
            (0..3).map(|channel| u32::from(colour[channel].abs_diff(to[channel])).pow(2)).sum::<u32>()
        };
        let nearest = self.colours.iter().min_by_key(|(known, _)| distance(*known));
        nearest.map_or((Cell::EMPTY, false), |&(known, material)| (material.into(), known == colour))
    }
}
