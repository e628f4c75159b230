//! `doctor`: checks every kernel on every adapter against the scalar rule.
//!
//! Each adapter is checked by a process of its own, so a driver that crashes or hangs stops only that.

mod checks;
#[cfg(target_family = "wasm")]
pub(crate) mod in_browser;
mod page;
pub(crate) mod supervisor;
#[cfg(test)]
mod tests;
pub(crate) mod worker;

use serde::{Deserialize, Serialize};

use super::difference::Difference;
use super::report::Settings;

/// All that `doctor` found. It holds no user name, host name or path.
#[derive(Serialize)]
pub(crate) struct Diagnosis {
    /// Whether an adapter was checked, and every check ran and was right.
    pub exact: bool,
    program_version: &'static str,
    optimised: bool,
    system: String,
    cpu_threads: usize,
    edited_shaders: Vec<&'static str>,
    /// The CPU engine, with each instruction set that this CPU has.
    cpu: Vec<KernelCheck>,
    adapters: Vec<AdapterCheck>,
    /// Why no adapter was checked, if none was.
    pub problem: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct AdapterCheck {
    name: String,
    backend: String,
    driver: String,
    software: bool,
    /// False if it lacks something that the program needs. That is not a failure.
    usable: bool,
    exact: bool,
    /// What an exact result on it does not show.
    caveat: Option<String>,
    /// Why it is unusable, or why its checks ended early.
    problem: Option<String>,
    kernels: Vec<KernelCheck>,
}

#[derive(Clone, Serialize, Deserialize)]
struct KernelCheck {
    #[serde(flatten)]
    settings: Settings,
    exact: bool,
    /// Scenes that it got right.
    scenes: usize,
    difference: Option<Difference>,
    /// Why it could not be run.
    problem: Option<String>,
    speed: Option<Speed>,
}

impl KernelCheck {
    /// A check that has not found anything yet.
    fn new(settings: Settings) -> Self {
        Self { settings, exact: false, scenes: 0, difference: None, problem: None, speed: None }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Speed {
    scene: String,
    pixel_steps_per_second: f64,
    /// The speed as a multiple of the one-thread scalar rule's.
    ratio: f64,
}

/// What a worker tells its supervisor, as one line of JSON each.
#[derive(Serialize, Deserialize)]
enum Message {
    /// The backend has no adapter with this index.
    NoSuchAdapter,
    /// `--adapter` names another.
    NotWanted,
    Found(AdapterCheck),
    Checking(Settings),
    Checked(KernelCheck),
    Failed(String),
    Done,
}
