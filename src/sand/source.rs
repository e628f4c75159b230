//! Where a field comes from: a built-in scene or a picture file.

use std::fmt;
use std::path::PathBuf;

use super::materials::MaterialScene;
#[cfg(feature = "game")]
use super::materials::files::{self, AnyField, Opened, ReadAs};
use super::picture::{self, Picture};
use super::scene::Scene;
use crate::base::error::{Error, Result};
use crate::platform::storage::files::is_file;

#[derive(Clone, Debug)]
pub(crate) enum Source {
    BuiltIn(Scene),
    Materials(MaterialScene),
    File(PathBuf),
}

impl Source {
    /// A file that exists wins over a scene of the same name.
    pub fn parse(path: PathBuf) -> Result<Self> {
        match path.to_str() {
            Some(text) if MaterialScene::is_meant_by(text) && !is_file(&path) => {
                text.parse().map(Self::Materials)
            }
            Some(text) if Scene::is_meant_by(text) && !is_file(&path) => text.parse().map(Self::BuiltIn),
            _ => Ok(Self::File(path)),
        }
    }

    /// As a two-bit field.
    pub fn load(&self, seed: u32) -> Result<Picture> {
        match self {
            Self::BuiltIn(scene) => Ok(Picture { field: scene.build(seed)?, recoloured: 0 }),
            Self::File(path) => picture::read(path),
            Self::Materials(scene) => {
                Err(Error::new(format!("{scene} has materials, and this takes only sand and wall")))
            }
        }
    }

    /// As a field for whichever engine suits it. `read_as` is for files alone.
    #[cfg(feature = "game")]
    pub fn open(&self, seed: u32, read_as: Option<ReadAs>) -> Result<Opened> {
        match self {
            Self::BuiltIn(scene) => Ok(Opened::exactly(AnyField::Sand(scene.build(seed)?))),
            Self::Materials(scene) => Ok(Opened::exactly(AnyField::Materials(scene.build(seed)?))),
            Self::File(path) => files::read(path, read_as),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(scene) => scene.fmt(f),
            Self::Materials(scene) => scene.fmt(f),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
