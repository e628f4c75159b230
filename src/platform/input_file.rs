//! A file that the user has named, for reading piece by piece.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

pub(crate) struct InputFile(File);

impl InputFile {
    /// A folder is refused with [`io::ErrorKind::IsADirectory`] on every system.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        File::open(path).map(Self)
    }

    pub fn is_at(path: &Path) -> bool {
        path.is_file()
    }

    /// Zero for a pipe or a device.
    pub fn size(&self) -> u64 {
        self.0.metadata().map_or(0, |metadata| metadata.len())
    }
}

impl Read for InputFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for InputFile {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
