//! Moves a field to another set of materials, as when a pack has been added or changed.

use super::cell::Cell;
use super::field::MaterialField;
use super::material::Material;
use super::particle::{COLOURED, Particle, Site};
use super::set::MaterialSet;
use super::table::traits;
use crate::base::error::{Error, ErrorKind, Result};

impl MaterialField {
    /// The same field with the materials of `set`. A custom material becomes that of the same pack there, or else
    /// that of its name in a new pack of the same name. So a pack that has been edited takes over its pixels.
    ///
    /// # Errors
    /// If the field holds a material that `set` lacks.
    pub fn with_materials(&self, set: &MaterialSet) -> Result<Self> {
        self.converted(set, |material| self.set.counterpart(material, set))
    }

    /// Those of its pixels, and what its sources and pumps carry.
    #[cfg(feature = "game")]
    pub(crate) fn materials_held(&self) -> Vec<Material> {
        let (table, mut is_held) = (self.set.table(), [false; 256]);
        for &particle in &self.particles {
            is_held[usize::from(table.code(particle))] = true;
            if particle.is_solid() && table.of(particle).has(traits::SOURCE | traits::PUMP) {
                is_held[usize::from(particle.carried())] = true;
            }
        }
        self.set.iter().filter(|material| is_held[usize::from(material.code())]).collect()
    }

    /// `counterpart` gives the material of `set` that each of the field's custom materials becomes.
    pub(crate) fn converted(
        &self,
        set: &MaterialSet,
        counterpart: impl Fn(Material) -> Option<Material>,
    ) -> Result<Self> {
        let materials: [_; 256] = std::array::from_fn(|code| match Material::of_code(code as u8) {
            Some(custom @ Material::Custom(_)) => counterpart(custom).ok_or(custom),
            built_in => Ok(built_in.unwrap_or(Material::Wall)),
        });
        let code_for = |code: u8| {
            materials[usize::from(code)].map(Material::code).map_err(|lost| {
                let name = &self.set.properties(lost).name;
                Error::of_kind(
                    ErrorKind::InvalidInput,
                    format!("the field holds {name}, which the new materials lack"),
                )
            })
        };
        let (old_table, table, mut field) = (self.set.table(), set.table(), self.clone());
        field.set = set.clone();
        for (particle, heat) in field.particles.iter_mut().zip(&mut field.heat) {
            if particle.is_empty() || particle.0 & COLOURED != 0 {
                continue;
            }
            let (old, code) = (old_table.of(*particle), code_for(particle.0 as u8)?);
            let (row, mut moved) = (table.row(code), Particle(particle.0 & !0xff | u32::from(code)));
            let holds_load = old.has(traits::SOURCE | traits::PUMP) && moved.carried() != 0;
            if holds_load {
                let load = code_for(moved.carried())?;
                moved = moved.with_carried(if table.row(load).fresh.is_loose() { load } else { 0 });
            }
            let mechanism = traits::SOURCE | traits::PUMP | traits::POINTS;
            let is_alike = row.fresh.phase() == moved.phase()
                && row.fresh.0 & COLOURED == 0
                && (row.traits ^ old.traits) & mechanism == 0
                && row.delay == old.delay;
            let new = Site {
                particle: if is_alike { moved } else { Cell::of(moved).particle(table) },
                heat: if row.has(traits::THERMOSTAT) { row.heat } else { (*heat).into() },
            };
            (*particle, *heat) =
                if code == 0 { (Particle::EMPTY, 0) } else { (new.particle, new.heat as i16) };
        }
        Ok(field)
    }
}
