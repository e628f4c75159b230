//! A file that a test drops on the window.

use std::path::{Path, PathBuf};

#[derive(Debug)]
pub(crate) struct DroppedFile(pub PathBuf);

impl egui::DroppedFile for DroppedFile {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}
