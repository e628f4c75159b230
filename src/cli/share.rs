//! `sand-bingo share`, and the codes that other commands take in place of a file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::Common;
use crate::app::field_code::FieldCode;
use crate::app::share_code::Shared;
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::base::store::has_extension;
use crate::games::bingo;
use crate::games::bingo::rules::Replay;
use crate::platform::storage::files;
use crate::sand::materials;

#[derive(Args)]
pub(super) struct Share {
    /// A puzzle or a stage (.toml), a replay (.replay) or a field (.png)
    file: PathBuf,
}

impl Share {
    pub fn run(self, common: &Common) -> Result<()> {
        let code = if has_extension(&self.file, "png") {
            let opened = materials::files::read(&self.file, None)?;
            if let Some(notice) = opened.notice(self.file.display()) {
                console::notice(format_args!("note: {notice}"));
            }
            let FieldCode { code, is_at_rest } = FieldCode::of(&opened.field)?;
            if is_at_rest {
                console::notice("note: to fit in a code, the field goes without its speeds and heat");
            }
            code
        } else if ["toml", Replay::EXTENSION].iter().any(|kind| has_extension(&self.file, kind)) {
            bingo::shared_file(&self.file)?.to_code()?
        } else {
            let file = self.file.display();
            return Err(Error::new(format!("{file} cannot be shared; name a .toml, .replay or .png file")));
        };
        common.print(json!({ "code": code }), code)
    }
}

/// The program's arguments, with a path that can be read in place of each code or link.
pub(super) fn arguments() -> Result<Vec<OsString>> {
    let resolved = |argument: OsString| {
        let Some(text) = argument.to_str() else { return Ok(argument) };
        let flag = text.find('=').filter(|_| text.starts_with("--")).map_or(0, |end| end + 1);
        let (flag, value) = text.split_at(flag);
        match Shared::from_text(value).filter(|_| !names_a_file(value)) {
            Some(shared) => Ok(format!("{flag}{}", shared?.into_path().display()).into()),
            None => Ok(argument),
        }
    };
    std::env::args_os().map(resolved).collect()
}

/// A file that is yet to be written, such as `sb2-run.png`, shows by its extension, since no code has a dot inside.
fn names_a_file(argument: &str) -> bool {
    let path = Path::new(argument);
    files::exists(path)
        || (!argument.contains('#') && path.extension().is_some_and(|found| !found.is_empty()))
}

#[test]
fn a_new_file_whose_name_begins_like_a_code_is_no_code() {
    assert!(names_a_file("sb2-run.png"));
    for code in ["sb1-field-AAz", "sb1-field-AAz.", "https://example.org/index.html#sb1-field-AAz"] {
        assert!(!names_a_file(code), "{code}");
    }
}
