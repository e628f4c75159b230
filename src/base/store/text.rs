//! Reads text as people really save it, and compares names as they really type them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::base::error::{Error, Result};

/// The whole of a file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let attempt = || {
        if path.is_dir() {
            return Err(io::Error::other("it is a folder; name a file"));
        }
        let mut bytes = Vec::new();
        if File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            let size = if limit >= 1 << 20 {
                format!("{} MiB", limit >> 20)
            } else {
                format!("{} KiB", limit >> 10)
            };
            return Err(io::Error::other(format!("it is over the limit of {size}")));
        }
        Ok(bytes)
    };
    attempt().map_err(|cause| cannot_read(path, cause))
}

pub(crate) fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read {}: {cause}", path.display()))
}

/// Editors add a byte-order mark, and PowerShell's `>` writes UTF-16. Bytes that are not text become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Trims `text` and converts it to NFC, since macOS often gives accents and Hangul decomposed.
pub(crate) fn composed(text: &str) -> String {
    text.trim().nfc().collect()
}

/// The form in which names are compared: NFC, lower case, and `_` for hyphens and spaces.
pub(crate) fn folded(name: &str) -> String {
    composed(name).to_lowercase().replace(['-', ' '], "_")
}

/// Finds `name` under `folder`, whatever its letter case, its accents' form and its kind of slash.
pub(crate) fn find_file(folder: &Path, name: &str) -> PathBuf {
    let step = |folder: PathBuf, part: std::path::Component<'_>| {
        let exact = folder.join(part);
        let plain = |name: &std::ffi::OsStr| composed(&name.to_string_lossy()).to_lowercase();
        let alike = || {
            let entries = folder.join(".").read_dir().ok()?.flatten();
            entries
                .filter(|entry| plain(&entry.file_name()) == plain(part.as_os_str()))
                .map(|entry| entry.path())
                .min()
        };
        if exact.exists() { exact } else { alike().unwrap_or(exact) }
    };
    Path::new(&name.replace('\\', "/")).components().fold(folder.to_owned(), step)
}

/// Checks the `format` and `version` keys that all our JSON files have, and reads the rest.
pub(crate) fn versioned_json<T: serde::de::DeserializeOwned>(
    text: &str,
    (format, newest): (&str, u32),
    not_ours: &str,
) -> std::result::Result<T, String> {
    #[derive(serde::Deserialize)]
    struct Header {
        format: String,
        version: u64,
    }
    match serde_json::from_str::<Header>(text).map_err(|cause| format!("{not_ours} ({cause})"))? {
        Header { format: found, .. } if found != format => Err(not_ours.to_owned()),
        Header { version, .. } if version > newest.into() => {
            Err(format!("it is of version {version}, and this program reads up to {newest}; use a newer one"))
        }
        _ => serde_json::from_str(text).map_err(|cause| format!("it is damaged: {cause}")),
    }
}
