//! Reads stored text, whatever editor saved it.

pub(crate) mod document;
#[cfg(test)]
#[path = "../../../tests/program/mutation.rs"]
pub(crate) mod mutation;
#[cfg(feature = "game")]
pub(crate) mod player_name;
pub(crate) mod text;

use std::path::Path;

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
