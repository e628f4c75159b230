//! The envelope of stored snapshots and recordings: little-endian words between a header and a checksum.
//! docs/library.md describes it.

use super::Rule;
use crate::base::error::{Error, ErrorKind, Result};

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub magic: [u8; 8],
    pub version: u32,
    /// What messages call it.
    pub name: &'static str,
}

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub fn new<R: Rule>(format: Format) -> Self {
        let mut writer = Self(format.magic.to_vec());
        writer.write(&[format.version, u32::from_le_bytes(R::TAG), R::VERSION]);
        writer
    }

    pub fn write(&mut self, words: &[u32]) {
        self.0.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.write(&[checksum(&self.0)]);
        self.0
    }
}

pub(super) struct Reader<'a> {
    format: Format,
    words: &'a [[u8; 4]],
}

impl<'a> Reader<'a> {
    pub fn new<R: Rule>(format: Format, bytes: &'a [u8]) -> Result<Self> {
        let refuse = |reason: String| Err(format.refusal(ErrorKind::InvalidInput, &reason));
        let Some(rest) = bytes.strip_prefix(&format.magic) else {
            return refuse("these bytes are something else".to_owned());
        };
        let (words, odd_bytes) = rest.as_chunks();
        let mut reader = Self { format, words };
        let [version, tag, rule_version] = reader.read()?;
        if version != format.version {
            return refuse(format!(
                "its format is version {version}, and this release reads {}",
                format.version
            ));
        }
        let (&sum, words) = reader.words.split_last().ok_or_else(|| reader.damaged())?;
        reader.words = words;
        reader.require(
            odd_bytes.is_empty() && u32::from_le_bytes(sum) == checksum(&bytes[..bytes.len() - 4]),
        )?;
        if tag.to_le_bytes() != R::TAG {
            return refuse("it is for the other rule".to_owned());
        }
        if rule_version != R::VERSION {
            return refuse(format!(
                "it is for version {rule_version} of the rule, and this is {}",
                R::VERSION
            ));
        }
        Ok(reader)
    }

    pub fn read<const COUNT: usize>(&mut self) -> Result<[u32; COUNT]> {
        let (first, rest) = self.words.split_first_chunk().ok_or_else(|| self.damaged())?;
        self.words = rest;
        Ok(first.map(u32::from_le_bytes))
    }

    /// It allocates nothing unless the words are there.
    pub fn read_many(&mut self, count: usize) -> Result<Vec<u32>> {
        let first = self.words.split_off(..count).ok_or_else(|| self.damaged())?;
        Ok(first.iter().copied().map(u32::from_le_bytes).collect())
    }

    pub fn read_rest(&mut self) -> Result<Vec<u32>> {
        self.read_many(self.words.len())
    }

    pub fn is_finished(&self) -> bool {
        self.words.is_empty()
    }

    pub fn require(&self, is_right: bool) -> Result<()> {
        is_right.then_some(()).ok_or_else(|| self.damaged())
    }

    pub fn damaged(&self) -> Error {
        self.format.refusal(ErrorKind::InvalidInput, "it is damaged or cut short")
    }
}

impl Format {
    pub fn refusal(self, kind: ErrorKind, reason: &str) -> Error {
        Error::of_kind(kind, format!("cannot read the {}: {reason}", self.name))
    }
}

/// 32-bit FNV-1a.
fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
