//! A field for whichever engine suits it.

use std::borrow::Cow;

use crate::base::error::Result;
use crate::sand::Field;
use crate::sand::materials::{Cell, Material, MaterialField};

/// Made with `From`, a field of only the four two-bit kinds is always `Sand`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AnyField {
    Sand(Field),
    Materials(MaterialField),
}

impl From<MaterialField> for AnyField {
    fn from(field: MaterialField) -> Self {
        field.to_field().map_or(Self::Materials(field), Self::Sand)
    }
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

    pub fn count(&self, material: Material) -> usize {
        match self {
            Self::Sand(field) => Cell::new(material).pixel().map_or(0, |pixel| field.count(pixel)),
            Self::Materials(field) => field.count(material),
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
