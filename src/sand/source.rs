//! Where a field comes from: a built-in scene, a drawing or a picture file.

use std::fmt;
use std::path::PathBuf;

#[cfg(feature = "game")]
use super::materials::files::{self, AnyField, Opened, ReadAs};
use super::materials::{Drawing, MaterialScene};
use super::picture::{self, Picture};
use super::scene::Scene;
use crate::base::error::{Error, Result};
use crate::base::store::has_extension;
use crate::platform::storage::files::{is_file, read_text};

#[derive(Clone, Debug)]
pub(crate) enum Source {
    BuiltIn(Scene),
    Materials(MaterialScene),
    /// A `.scene` file, and the size to draw it at if not its own.
    Drawing(PathBuf, Option<[u32; 2]>),
    File(PathBuf),
}

impl Source {
    /// A file that exists wins over a scene of the same name.
    pub fn parse(path: PathBuf) -> Result<Self> {
        if has_extension(&path, Drawing::EXTENSION) {
            return Ok(Self::Drawing(path, None));
        }
        if let Some((file, size)) = path.to_str().and_then(|text| text.rsplit_once(':'))
            && has_extension(file.as_ref(), Drawing::EXTENSION)
            && !is_file(&path)
        {
            return Ok(Self::Drawing(file.into(), Some(MaterialScene::parse_size(file, size)?)));
        }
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
            Self::Materials(_) | Self::Drawing(..) => {
                Err(Error::new(format!("{self} has materials, and this takes only sand and wall")))
            }
        }
    }

    /// As [`Self::open`]. A field of materials gets the packs of `given`, and a picture may have their colours.
    #[cfg(feature = "game")]
    pub fn open_with(
        &self,
        seed: u32,
        read_as: Option<ReadAs>,
        given: &super::materials::MaterialSet,
    ) -> Result<Opened> {
        match self {
            Self::File(path) => files::read_with(path, read_as, given)?.with_packs(given),
            _ => self.open(seed, read_as)?.with_packs(given),
        }
    }

    /// As a field for whichever engine suits it. `read_as` is for files alone.
    #[cfg(feature = "game")]
    pub fn open(&self, seed: u32, read_as: Option<ReadAs>) -> Result<Opened> {
        match self {
            Self::BuiltIn(scene) => Ok(Opened::exactly(AnyField::Sand(scene.build(seed)?))),
            Self::Materials(scene) => Ok(Opened::exactly(AnyField::Materials(scene.build(seed)?))),
            Self::Drawing(path, size) => {
                let drawing = Drawing::parse(path.display(), &read_text(path, Drawing::MAX_FILE_BYTES)?)?;
                Ok(Opened::exactly(AnyField::Materials(drawing.build(size.unwrap_or(drawing.size()), seed)?)))
            }
            Self::File(path) => files::read(path, read_as),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(scene) => scene.fmt(f),
            Self::Materials(scene) => scene.fmt(f),
            Self::Drawing(path, Some([width, height])) => write!(f, "{}:{width}x{height}", path.display()),
            Self::Drawing(path, None) | Self::File(path) => path.display().fmt(f),
        }
    }
}
