//! Reads stored text, whatever editor saved it.

#[cfg(feature = "game")]
pub(crate) mod document;
#[cfg(test)]
#[path = "../../../tests/program/mutation.rs"]
pub(crate) mod mutation;
#[cfg(feature = "game")]
pub(crate) mod save_files;
pub(crate) mod text;

use std::path::Path;

pub(crate) use crate::platform::storage::files::{
    self as partial_file, check_writable, is_same_place, write as write_atomically, write_json,
};

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
