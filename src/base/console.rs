//! Results go to standard output and notices to standard error. Neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use crate::base::error::{Error, Result};

pub(crate) fn result(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        // The reader has seen all that it wanted, as `head` does.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot print the result: {cause}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn notice(text: impl Display) {
    if cfg!(target_family = "wasm") {
        log::warn!("{text}");
    } else {
        let _ = writeln!(io::stderr(), "{text}");
    }
}
