//! `sand-bingo share`, and the codes that other commands take in place of a file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::Common;
use crate::app::share_code::{Shared, SharedKind};
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::base::store::has_extension;
use crate::games::bingo;
use crate::platform::storage::files;
use crate::sand::materials;

#[derive(Args)]
pub(super) struct Share {
    /// A puzzle or a stage (.toml), a replay (.replay) or a field (.png)
    file: PathBuf,
}

impl Share {
    pub fn run(self, common: &Common) -> Result<()> {
        let shared = if has_extension(&self.file, "png") {
            let opened = materials::files::read(&self.file, None)?;
            opened
                .notice(self.file.display())
                .into_iter()
                .for_each(|notice| console::notice(format_args!("note: {notice}")));
            let mut bytes = Vec::new();
            materials::files::encode(&opened.field, &mut bytes)
                .map_err(|cause| Error::new(cause.to_string()))?;
            Shared { kind: SharedKind::Field, bytes }
        } else {
            bingo::shared_file(&self.file)?
        };
        let code = shared.to_code()?;
        common.print(json!({ "code": code }), code)
    }
}

/// The program's arguments, with a path that can be read in place of each code or link. A file that exists wins.
pub(super) fn arguments() -> Result<Vec<OsString>> {
    let resolved = |argument: OsString| {
        let Some(text) = argument.to_str() else { return Ok(argument) };
        let flag = text.find('=').filter(|_| text.starts_with("--")).map_or(0, |end| end + 1);
        let (flag, value) = text.split_at(flag);
        match Shared::from_text(value).filter(|_| !files::exists(Path::new(value))) {
            Some(shared) => Ok(format!("{flag}{}", shared?.into_path().display()).into()),
            None => Ok(argument),
        }
    };
    std::env::args_os().map(resolved).collect()
}
