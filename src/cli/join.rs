//! `sand-bingo join`

use clap::Args;

use super::Common;
use crate::error::{Error, Result};

#[derive(Args)]
pub(super) struct Join {}

impl Join {
    pub fn run(self, _: &Common) -> Result<()> {
        Err(Error::new("Paint War is not built yet"))
    }
}
