//! The materials of build puzzles. They are the built-in ones, so that a puzzle's file is all of it.

use crate::sand::materials::{Material, MaterialSet};

/// A photo is nothing without its colours.
pub(crate) fn is_usable(material: Material) -> bool {
    material != Material::Photo
}

pub(crate) fn is_loose(material: Material) -> bool {
    MaterialSet::built_in().properties(material).is_loose()
}
