//! Where a field comes from: a built-in scene or a PNG file.

use std::fmt;
use std::path::PathBuf;

use super::picture::{self, Picture};
use super::scene::Scene;
use crate::base::error::Result;

#[derive(Clone, Debug)]
pub(crate) enum Source {
    BuiltIn(Scene),
    File(PathBuf),
}

impl Source {
    /// A file that exists wins over a scene of the same name.
    pub fn parse(path: PathBuf) -> Result<Self> {
        match path.to_str() {
            Some(text) if Scene::is_meant_by(text) && !path.is_file() => text.parse().map(Self::BuiltIn),
            _ => Ok(Self::File(path)),
        }
    }

    pub fn load(&self, seed: u32) -> Result<Picture> {
        match self {
            Self::BuiltIn(scene) => Ok(Picture { field: scene.build(seed)?, recoloured: 0 }),
            Self::File(path) => picture::read(path),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(scene) => scene.fmt(f),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
