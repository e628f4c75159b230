//! `sand-bingo completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::base::console;
use crate::base::error::Result;

#[derive(Args)]
pub(super) struct Completions {
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // clap_complete panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "sand-bingo", &mut script);
        console::result(String::from_utf8_lossy(&script).trim_end())
    }
}
