//! The command line that starts a UCI engine.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::platform::child_process;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EngineCommand {
    pub program: PathBuf,
    pub arguments: Vec<String>,
}

/// Splits text into words as a shell does. On Windows a backslash separates folders, and escapes nothing.
pub(crate) fn split_words(text: &str) -> Option<Vec<String>> {
    shell_words::split(&if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() }).ok()
}

impl EngineCommand {
    /// Reads a program and its arguments. The path of an existing file is taken whole, even if it has spaces.
    pub fn parse(given: impl AsRef<Path>) -> Self {
        let whole = Self { program: given.as_ref().to_owned(), arguments: Vec::new() };
        let words = whole
            .program
            .to_str()
            .filter(|_| child_process::find_program(&whole.program).is_none())
            .and_then(split_words);
        match words.as_deref() {
            Some([program, arguments @ ..]) => {
                Self { program: program.into(), arguments: arguments.to_vec() }
            }
            _ => whole,
        }
    }

    /// The same command with absolute paths for the program and for each argument that names a file, since
    /// the engine runs in its own folder. `None` if the program is not found.
    pub fn resolved(&self) -> Option<Self> {
        let resolve = |argument: &String| {
            let file = child_process::absolute_file(argument.as_ref());
            file.and_then(|path| path.to_str().map(str::to_owned)).unwrap_or_else(|| argument.clone())
        };
        Some(Self {
            program: child_process::find_program(&self.program)?,
            arguments: self.arguments.iter().map(resolve).collect(),
        })
    }

    /// The name to show until the engine gives its own.
    pub fn name(&self) -> String {
        self.program.file_stem().unwrap_or(self.program.as_os_str()).to_string_lossy().into_owned()
    }
}

/// Writes what [`EngineCommand::parse`] reads.
impl fmt::Display for EngineCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let program = self.program.to_string_lossy().into_owned();
        match self.arguments.is_empty() {
            true => f.write_str(&program),
            false => f.write_str(&shell_words::join([&program].into_iter().chain(&self.arguments))),
        }
    }
}
