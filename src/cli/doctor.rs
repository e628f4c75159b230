//! `sand-bingo doctor`

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Args;

use super::kernel_names::KernelName;
use super::{Common, path_ending_in, spinner};
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::bench::doctor::{supervisor, worker};
use crate::platform::storage::files;

#[derive(Args)]
pub(super) struct Doctor {
    /// Check only these shader kernels, and as always the CPU engine [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true, value_parser = KernelName::parser())]
    kernel: Vec<KernelName>,
    /// If a result is wrong, draw the first difference here
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["png"]))]
    out: Option<PathBuf>,
    /// Check the adapter with this index, for the process that started this one
    #[arg(long, value_name = "INDEX", hide = true)]
    worker: Option<usize>,
}

impl Doctor {
    pub fn run(self, common: &Common) -> Result<()> {
        if let Some(index) = self.worker {
            let wanted: Vec<_> = self.kernel.iter().map(KernelName::to_string).collect();
            return worker::run(&common.gpu_options(), index, &wanted, self.out);
        }
        if let Some(path) = &self.out {
            files::check_writable(path)?;
        }
        let program = std::env::current_exe()
            .map_err(|cause| Error::new(format!("cannot find this program, to start it again: {cause}")))?;
        let worker = |index: usize, picture: Option<&Path>| {
            let mut command = Command::new(&program);
            command.args(["doctor", "--worker", &index.to_string()]);
            command.args(self.kernel.iter().map(|name| format!("--kernel={name}")));
            let adapter = common.adapter.as_ref().map(Path::new);
            for (flag, value) in [
                ("--out=", picture),
                ("--shader-dir=", common.shader_dir.as_deref()),
                ("--adapter=", adapter),
            ] {
                // Joined by `=`, a value may start with a hyphen.
                command.args(value.map(|value| [flag.as_ref(), value.as_os_str()].join("".as_ref())));
            }
            command
        };
        let (bar, is_cpu_only) = (spinner(), KernelName::are_all_cpu(&self.kernel));
        let diagnosis =
            supervisor::examine(&common.gpu_options(), is_cpu_only, self.out.clone(), &worker, &|doing| {
                bar.set_message(doing)
            })?;
        drop(bar);

        let mut json = serde_json::json!(diagnosis);
        json["page"] = diagnosis.to_string().into();
        common.print(json, &diagnosis)?;
        if let Some(path) = self.out.filter(|path| diagnosis.has_difference() && path.exists()) {
            console::notice(format_args!(
                "note: {} shows the right sand, the wrong sand and the difference",
                path.display()
            ));
        }
        match &diagnosis.problem {
            Some(problem) => Err(Error::new(problem)),
            None if diagnosis.exact => Ok(()),
            None => Err(Error::new("a check failed. Please put the whole page in a bug report.")),
        }
    }
}
