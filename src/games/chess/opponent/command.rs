//! The command line that starts a UCI engine.

use std::fmt;
use std::path::{Path, PathBuf};

/// Debian installs engines here, and it is often not on the PATH.
const GAMES_FOLDER: &str = "/usr/games";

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
        let words = whole.program.to_str().filter(|_| whole.find_program().is_none()).and_then(split_words);
        match words.as_deref() {
            Some([program, arguments @ ..]) => {
                Self { program: program.into(), arguments: arguments.to_vec() }
            }
            _ => whole,
        }
    }

    /// The program's absolute path. A bare name is looked for on the PATH, in Debian's folder of games and
    /// in the current folder.
    pub fn find_program(&self) -> Option<PathBuf> {
        let is_bare = self.program.parent().is_some_and(|folder| folder.as_os_str().is_empty());
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        let folders = std::env::split_paths(&search_path).chain([GAMES_FOLDER.into()]).filter(|_| is_bare);
        let paths = folders.map(|folder| folder.join(&self.program)).chain([self.program.clone()]);
        let mut spellings =
            paths.flat_map(|path| [path.with_added_extension(std::env::consts::EXE_EXTENSION), path]);
        std::path::absolute(spellings.find(|path| path.is_file())?).ok()
    }

    /// The same command with absolute paths for the program and for each argument that names a file, since
    /// the engine runs in its own folder. `None` if the program is not found.
    pub fn resolved(&self) -> Option<Self> {
        let resolve = |argument: &String| {
            let file = std::path::absolute(argument).ok().filter(|path| path.is_file());
            file.and_then(|path| path.to_str().map(str::to_owned)).unwrap_or_else(|| argument.clone())
        };
        Some(Self { program: self.find_program()?, arguments: self.arguments.iter().map(resolve).collect() })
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
