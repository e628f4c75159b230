//! The field outside the GPU's memory, to go on from if the device is lost.

use super::world::World;
use crate::error::Result;
use crate::sand::{Field, Source};

/// Copying a larger field back would be felt.
const MOST_PIXELS: u32 = 4096 * 4096;

pub(super) struct Spare {
    /// What was last opened or saved.
    source: Source,
    /// The field when it last stood still, with the world's revision then.
    copy: Option<(Field, u64)>,
}

impl Spare {
    pub fn new(source: Source) -> Self {
        Self { source, copy: None }
    }

    pub fn follow(&mut self, world: &mut World) -> Result<()> {
        let [width, height] = world.size();
        let is_stale = self.copy.as_ref().is_none_or(|(_, revision)| *revision != world.revision);
        if is_stale && world.is_still() && width * height <= MOST_PIXELS {
            self.copy = Some((world.sand.read_field()?, world.revision));
        }
        Ok(())
    }

    /// Empty if its file has gone since.
    pub fn field(&self, world: &World) -> Result<Field> {
        let [width, height] = world.size();
        match &self.copy {
            Some((field, _)) => Ok(field.clone()),
            None => {
                self.source.load(world.seed).map(|loaded| loaded.field).or_else(|_| Field::new(width, height))
            }
        }
    }
}
