//! Starts a worker process for each adapter in turn, and gathers what they find.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::checks::Checker;
use super::{AdapterCheck, Diagnosis, KernelCheck, Message};
use crate::base::error::{Error, Result};
use crate::bench::measure::cpu_threads;
use crate::bench::simulation::Kernel;
use crate::gpu::{GpuOptions, adapter};
use crate::sand::instruction_sets;

/// A worker that says nothing for this long has hung. One kernel takes a few seconds.
const MAX_SILENCE: Duration = Duration::from_secs(120);

/// How a worker ended.
enum Outcome {
    NoSuchAdapter,
    NotWanted,
    Checked(AdapterCheck),
}

/// `worker` makes the command that checks the adapter with an index, and draws its first difference
/// at a path. `progress` is told what is about to be done.
pub(crate) fn examine(
    options: &GpuOptions,
    is_cpu_only: bool,
    picture: Option<PathBuf>,
    worker: &dyn Fn(usize, Option<&Path>) -> Command,
    progress: &dyn Fn(String),
) -> Result<Diagnosis> {
    progress("the CPU engine".to_owned());
    let checker = Checker::new(false, picture.clone())?;
    let kernel = |name| Kernel::Cpu { threads: cpu_threads(), instruction_set: Some(name) };
    let cpu: Vec<KernelCheck> =
        instruction_sets().into_iter().map(|name| checker.check(&kernel(name))).collect();
    let mut picture = picture.filter(|_| cpu.iter().all(|check| check.difference.is_none()));
    let mut adapters = Vec::new();

    let backends = wgpu::Backends::all().with_env() & wgpu::Instance::enabled_backend_features();
    for backend in
        wgpu::Backend::ALL.into_iter().filter(|&backend| !is_cpu_only && backends.contains(backend.into()))
    {
        for index in 0.. {
            let mut command = worker(index, picture.as_deref());
            command.env("WGPU_BACKEND", backend.to_str());
            let check = match supervise(command, MAX_SILENCE, progress)? {
                Outcome::NoSuchAdapter => break,
                Outcome::NotWanted => continue,
                Outcome::Checked(check) => check,
            };
            picture.take_if(|_| check.has_difference());
            // A driver that fails before it has named an adapter would do so at every index.
            if check.name.is_empty() {
                adapters.push(AdapterCheck {
                    name: "an unknown adapter".into(),
                    backend: backend.to_string(),
                    ..check
                });
                break;
            }
            adapters.push(check);
        }
    }

    let problem = match options.wanted_name() {
        _ if is_cpu_only => None,
        _ if adapters.iter().any(|check| !check.kernels.is_empty() || (check.usable && !check.exact)) => None,
        _ if adapters.iter().any(|check| check.usable) => Some("no adapter has that kernel.".to_owned()),
        _ if !adapters.is_empty() => Some("no adapter is usable.".to_owned()),
        Some(name) => {
            return Err(Error::new(format!("no adapter is called '{name}'. `adapters` lists them.")));
        }
        None => Some(adapter::none_found().to_string()),
    };
    Ok(Diagnosis {
        exact: cpu.iter().all(|check| check.exact)
            && problem.is_none()
            && adapters.iter().all(|check| check.exact || !check.usable),
        program_version: env!("CARGO_PKG_VERSION"),
        optimised: !crate::gpu::is_debug_build(),
        system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        cpu_threads: cpu_threads(),
        edited_shaders: options.shaders.edited_paths(),
        cpu,
        adapters,
        problem,
    })
}

fn supervise(mut command: Command, max_silence: Duration, progress: &dyn Fn(String)) -> Result<Outcome> {
    // A worker's notices repeat this process's own, but its log is worth having when one is asked for.
    let log = if std::env::var_os("RUST_LOG").is_some() { Stdio::inherit() } else { Stdio::null() };
    let mut child =
        (command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log).spawn()).map_err(|cause| {
            Error::new(format!("cannot start this program again to check an adapter: {cause}"))
        })?;
    let (sender, messages) = mpsc::channel();
    let lines = child
        .stdout
        .take()
        .into_iter()
        .flat_map(|out| BufReader::new(out).split(b'\n').map_while(|line| line.ok()));
    // A driver may print lines of its own.
    std::thread::spawn(move || {
        lines
            .filter_map(|line| serde_json::from_slice::<Message>(&line).ok())
            .all(|message| sender.send(message).is_ok())
    });

    let mut check = AdapterCheck { usable: true, ..Default::default() };
    let outcome = loop {
        let problem = match messages.recv_timeout(max_silence) {
            Ok(Message::NoSuchAdapter) => break Outcome::NoSuchAdapter,
            Ok(Message::NotWanted) => break Outcome::NotWanted,
            Ok(Message::Found(found)) => {
                check = found;
                continue;
            }
            Ok(Message::Checking(settings)) => {
                progress(format!("{} on {}: {settings}", check.name, check.backend));
                // Until its result comes, it counts as failed.
                check.kernels.push(KernelCheck::new(settings));
                continue;
            }
            Ok(Message::Checked(kernel)) => {
                let begun = check.kernels.iter_mut().filter(|begun| begun.settings == kernel.settings);
                begun.for_each(|begun| begun.clone_from(&kernel));
                continue;
            }
            Ok(Message::Done) => check.problem.take(),
            Ok(Message::Failed(problem)) => Some(problem),
            Err(RecvTimeoutError::Timeout) => Some(format!("it hung for {} s", max_silence.as_secs())),
            Err(RecvTimeoutError::Disconnected) => {
                let status = child.wait().map_or_else(|cause| cause.to_string(), |status| status.to_string());
                Some(format!("it crashed ({status})"))
            }
        };
        let exact = problem.is_none() && check.kernels.iter().all(|kernel| kernel.exact);
        break Outcome::Checked(AdapterCheck { exact, problem, ..check });
    };
    // It has said all that it will, and a driver may also hang as it closes.
    let _ = child.kill().and_then(|()| child.wait());
    Ok(outcome)
}

impl AdapterCheck {
    fn has_difference(&self) -> bool {
        self.kernels.iter().any(|kernel| kernel.difference.is_some())
    }
}

impl Diagnosis {
    /// Whether a kernel ran and gave the wrong sand.
    pub fn has_difference(&self) -> bool {
        let is_wrong = |kernel: &KernelCheck| kernel.difference.is_some();
        self.cpu.iter().any(is_wrong) || self.adapters.iter().any(AdapterCheck::has_difference)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// A worker that names its adapter, prints something else, and then runs `script`.
    fn mock_worker(name: &str, script: &str) -> Command {
        let found = Message::Found(AdapterCheck { name: name.into(), usable: true, ..Default::default() });
        let mut command = Command::new("sh");
        command.arg("-c").arg(format!("echo '{}'; echo noise; {script}", serde_json::json!(found)));
        command
    }

    #[test]
    fn an_adapter_that_crashes_does_not_stop_the_next() {
        let worker = |index, _: Option<&Path>| match index {
            0 => mock_worker("broken", "kill -9 $$"),
            1 => mock_worker("sound", "echo '\"Done\"'"),
            _ => mock_worker("", "echo '\"NoSuchAdapter\"'"),
        };
        let diagnosis = examine(&GpuOptions::default(), false, None, &worker, &drop).unwrap();
        let [broken, sound, ..] = &diagnosis.adapters[..] else { panic!("{diagnosis}") };
        assert!(!diagnosis.exact && diagnosis.cpu[0].exact && !broken.exact && sound.exact);
        assert!(diagnosis.to_string().contains("it crashed (signal: 9"), "{diagnosis}");
    }

    #[test]
    fn a_worker_that_hangs_is_ended() {
        let outcome = supervise(mock_worker("stuck", "exec sleep 600"), Duration::from_millis(200), &drop);
        let Ok(Outcome::Checked(check)) = outcome else { panic!("it gave no check") };
        assert!(!check.exact && check.problem.unwrap().contains("it hung"));
    }
}
