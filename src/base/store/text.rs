//! Reads text as people really save it, and compares names as they really type them.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::base::error::Error;

pub(crate) fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read {}: {cause}", path.display()))
}

/// Editors add a byte-order mark, and PowerShell's `>` writes UTF-16. Bytes that are not text become U+FFFD.
#[cfg(any(test, feature = "game"))]
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Trims `text` and converts it to NFC, since macOS often gives accents and Hangul decomposed.
pub(crate) fn composed(text: &str) -> String {
    text.trim().nfc().collect()
}

/// One line, with one space for each run of blanks and line breaks.
pub(crate) fn single_spaced(text: impl std::fmt::Display) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The form in which names are compared: NFC, lower case, and `_` for hyphens and spaces.
pub(crate) fn folded(name: &str) -> String {
    composed(name).to_lowercase().replace(['-', ' '], "_")
}

/// Checks the `format` and `version` keys that all our JSON files have, and reads the rest.
#[cfg(any(test, feature = "game"))]
pub(crate) fn versioned_json<T: serde::de::DeserializeOwned>(
    text: &str,
    (format, newest): (&str, u32),
    not_ours: &str,
) -> Result<T, String> {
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
