//! The field outside the GPU's memory, to go on from if the device is lost.

use super::simulation::Simulation;
use crate::base::error::Result;
use crate::sand::{Field, Source};

/// Copying a larger field back would be felt.
const MAX_PIXELS: u32 = 4096 * 4096;

pub(super) struct RecoveryCopy {
    /// What was last opened or saved.
    source: Source,
    /// The field when it last stood still, with the world's revision then.
    copy: Option<(Field, u64)>,
}

impl RecoveryCopy {
    pub fn new(source: Source) -> Self {
        Self { source, copy: None }
    }

    pub fn follow(&mut self, simulation: &mut Simulation) -> Result<()> {
        let [width, height] = simulation.size();
        let is_stale = self.copy.as_ref().is_none_or(|(_, revision)| *revision != simulation.revision);
        if is_stale && simulation.is_still() && width * height <= MAX_PIXELS {
            self.copy = Some((simulation.sand.read_field()?, simulation.revision));
        }
        Ok(())
    }

    /// Empty if its file has gone since.
    pub fn field(&self, simulation: &Simulation) -> Result<Field> {
        let [width, height] = simulation.size();
        match &self.copy {
            Some((field, _)) => Ok(field.clone()),
            None => self
                .source
                .load(simulation.seed)
                .map(|loaded| loaded.field)
                .or_else(|_| Field::new(width, height)),
        }
    }
}
