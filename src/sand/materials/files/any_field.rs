//! A field of either rule.

use std::borrow::Cow;

use crate::base::error::Result;
use crate::sand::Field;
use crate::sand::materials::{Cell, Material, MaterialField, MaterialSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AnyField {
    Sand(Field),
    Materials(MaterialField),
}

impl AnyField {
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Sand(field) => [field.width(), field.height()],
            Self::Materials(field) => field.size(),
        }
    }

    /// Everything outside the field is wall.
    pub fn get(&self, x: u32, y: u32) -> Cell {
        match self {
            Self::Sand(field) => field.get(x, y).into(),
            Self::Materials(field) => field.get(x, y),
        }
    }

    /// Those that it can hold. A classic field has the built-in ones.
    pub fn materials(&self) -> &MaterialSet {
        match self {
            Self::Sand(_) => MaterialSet::built_in(),
            Self::Materials(field) => field.materials(),
        }
    }

    pub fn count(&self, material: Material) -> usize {
        match self {
            Self::Sand(field) => Cell::new(material).pixel().map_or(0, |pixel| field.count(pixel)),
            Self::Materials(field) => field.count(material),
        }
    }

    pub fn digest(&self) -> u64 {
        match self {
            Self::Sand(field) => field.digest(),
            Self::Materials(field) => field.digest(),
        }
    }

    /// The seed and the step from which a saved run goes on.
    pub fn saved_clock(&self) -> Option<(u32, u32)> {
        match self {
            Self::Sand(_) => None,
            Self::Materials(field) => field.saved_clock(),
        }
    }

    /// Fails if a two-bit field is too large for materials.
    pub fn as_materials(&self) -> Result<Cow<'_, MaterialField>> {
        match self {
            Self::Sand(field) => field.try_into().map(Cow::Owned),
            Self::Materials(field) => Ok(Cow::Borrowed(field)),
        }
    }
}
