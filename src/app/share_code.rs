//! A puzzle, a replay or a field as a line of text that fits in a link. docs/sharing.md describes it.

use std::io::{Read, Write};
use std::path::PathBuf;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::random::hash_bytes;
use crate::platform::storage::files;

const VERSION: u32 = 1;
/// Every browser takes a link of this length, and Linux an argument.
pub(crate) const MAX_CODE_CHARS: usize = 64_000;
const MAX_UNPACKED_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SharedKind {
    /// Of either kind, or a stage.
    Puzzle,
    Replay,
    Field,
}

impl SharedKind {
    const ALL: [Self; 3] = [Self::Puzzle, Self::Replay, Self::Field];

    fn name(self) -> &'static str {
        ["puzzle", "replay", "field"][self as usize]
    }

    fn extension(self) -> &'static str {
        ["toml", "replay", "png"][self as usize]
    }
}

/// The whole of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shared {
    pub kind: SharedKind,
    pub bytes: Vec<u8>,
}

impl Shared {
    /// Fails with [`ErrorKind::OverLimit`] if it is too large for a link.
    pub fn to_code(&self) -> Result<String> {
        let too_large = || {
            let name = self.kind.name();
            let message =
                format!("the {name} is too large for a code of {MAX_CODE_CHARS} characters; send its file");
            Error::of_kind(ErrorKind::OverLimit, message)
        };
        if self.bytes.len() as u64 > MAX_UNPACKED_BYTES {
            return Err(too_large());
        }
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(&self.bytes).and_then(|()| packer.finish());
        let packed = packed.map_err(|cause| Error::new(format!("cannot make the code: {cause}")))?;
        // A letter ends it, since chat programs leave a last `-` or `_` out of a link.
        let code = format!("sb{VERSION}-{}-{}z", self.kind.name(), BASE64_URL_SAFE_NO_PAD.encode(packed));
        if code.len() > MAX_CODE_CHARS { Err(too_large()) } else { Ok(code) }
    }

    /// `None` unless `text` is a code, or a link with one after its `#`. It may be in quotes, and broken into lines.
    pub fn from_text(text: &str) -> Option<Result<Self>> {
        let code = text.rsplit('#').next()?.trim_matches(|letter: char| !letter.is_ascii_alphanumeric());
        let (version, rest) = code.strip_prefix("sb")?.split_once('-')?;
        Some(Self::read(version.parse().ok()?, rest))
    }

    fn read(version: u32, rest: &str) -> Result<Self> {
        let refusal = |kind, cause: String| Error::of_kind(kind, format!("cannot open the code: {cause}"));
        let damaged =
            || refusal(ErrorKind::InvalidInput, "it is cut short or damaged; copy all of it again".into());
        if version > VERSION {
            let cause = format!(
                "it is of version {version}, and this program reads up to {VERSION}; use a newer one"
            );
            return Err(refusal(ErrorKind::InvalidInput, cause));
        }
        let rest: String =
            rest.chars().filter(|letter| !letter.is_whitespace()).take(MAX_CODE_CHARS + 1).collect();
        if rest.len() > MAX_CODE_CHARS {
            return Err(refusal(
                ErrorKind::OverLimit,
                format!("it is over the limit of {MAX_CODE_CHARS} characters"),
            ));
        }
        let (name, digits) =
            rest.strip_suffix('z').and_then(|rest| rest.split_once('-')).ok_or_else(damaged)?;
        let kind = SharedKind::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(damaged)?;
        let packed = BASE64_URL_SAFE_NO_PAD.decode(digits).map_err(|_| damaged())?;
        let mut bytes = Vec::new();
        ZlibDecoder::new(&packed[..])
            .take(MAX_UNPACKED_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|_| damaged())?;
        if bytes.len() as u64 > MAX_UNPACKED_BYTES {
            return Err(refusal(ErrorKind::OverLimit, files::over_the_limit(MAX_UNPACKED_BYTES)));
        }
        Ok(Self { kind, bytes })
    }

    /// A path that reads as its file for the rest of this run. Nothing is written.
    pub fn into_path(self) -> PathBuf {
        let hash = hash_bytes(0, &self.bytes);
        files::take_in(&format!("shared-{hash:08x}.{}", self.kind.extension()), self.bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::mix;
    use crate::base::store::mutation::mutants;

    const SAMPLE: &str = include_str!("../../tests/cases/formats/code-v1.txt");

    fn sample() -> Shared {
        let bytes = include_bytes!("../../tests/cases/formats/stage-v2.toml").to_vec();
        Shared { kind: SharedKind::Puzzle, bytes }
    }

    fn refusal(text: &str) -> String {
        Shared::from_text(text).unwrap().unwrap_err().to_string()
    }

    #[test]
    fn a_code_opens_as_people_pass_it_on() {
        let code = sample().to_code().unwrap();
        let (start, end) = code.split_at(60);
        for text in [
            SAMPLE.to_owned(),
            format!("https://example.org/play/?a=1#{code}"),
            format!("<http://localhost:8000/#{code}>."),
            format!("  \"{start}\r\n {end}\"\n"),
        ] {
            assert_eq!(Shared::from_text(&text).unwrap().unwrap(), sample(), "{text}");
        }
        assert_eq!(files::read(&sample().into_path(), 1 << 20).unwrap(), sample().bytes);
        for other in ["", "sb", "sbx-1", "first-pour", "https://example.org/#room=abc", "sb-1"] {
            assert!(Shared::from_text(other).is_none(), "{other}");
        }
    }

    #[test]
    fn a_code_that_is_cut_anywhere_says_so_and_a_changed_one_is_never_another_file() {
        let code = sample().to_code().unwrap();
        for end in "sb1-p".len()..code.len() {
            assert!(refusal(&code[..end]).contains("cut short"), "{end}");
            assert!(
                end + 1 == code.len() || refusal(&format!("{}z", &code[..end])).contains("cut short"),
                "{end}"
            );
        }
        for mutant in mutants(code.as_bytes(), 500) {
            let read = Shared::from_text(&String::from_utf8_lossy(&mutant)).and_then(Result::ok);
            assert!(read.is_none_or(|read| read == sample()));
        }
    }

    #[test]
    fn codes_past_the_limits_or_of_a_later_version_are_refused() {
        assert!(refusal("sb2-puzzle-AAAAz").contains("of version 2"));
        assert!(refusal(&format!("sb1-field-{}z", "A".repeat(MAX_CODE_CHARS))).contains("limit of 64000"));
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&vec![0; (8 << 20) + 1]).unwrap();
        let bomb = BASE64_URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
        assert!(refusal(&format!("sb1-field-{bomb}z")).contains("over the limit"));
        let noise =
            Shared { kind: SharedKind::Field, bytes: (0..50_000).map(|index| mix(index) as u8).collect() };
        assert_eq!(noise.to_code().unwrap_err().kind(), ErrorKind::OverLimit);
    }
}
