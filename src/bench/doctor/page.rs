//! The diagnosis as one page of text, to paste into a bug report.

use std::fmt;

use super::{AdapterCheck, Diagnosis, KernelCheck};
use crate::bench::figures::billions;
use crate::bench::table::Table;

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { program_version, system, cpu_threads, .. } = self;
        let build = if self.optimised { "" } else { " (debug build)" };
        let plural = if *cpu_threads == 1 { "" } else { "s" };
        writeln!(f, "Sand Bingo {program_version}{build} on {system}, {cpu_threads} CPU thread{plural}")?;
        if !self.edited_shaders.is_empty() {
            writeln!(f, "Edited shaders: {}", self.edited_shaders.join(", "))?;
        }
        writeln!(
            f,
            "Rates are in 10^9 pixel-steps a second, and ratios are to the scalar rule on one thread."
        )?;
        write_kernels(f, "The CPU engine".to_owned(), &self.cpu)?;
        for AdapterCheck { name, backend, driver, software, usable, caveat, problem, kernels, .. } in
            &self.adapters
        {
            let kind = if *software { ", a software adapter" } else { "" };
            write_kernels(f, format!("{name} on {backend}{kind}\ndriver: {driver}"), kernels)?;
            caveat.iter().try_for_each(|caveat| writeln!(f, "{caveat}"))?;
            if let Some(problem) = problem {
                writeln!(f, "{}: {problem}", if *usable { "FAILED" } else { "It cannot be used" })?;
            }
        }
        match &self.problem {
            Some(problem) => write!(f, "\nNo shader was checked: {problem}"),
            None if self.exact && self.adapters.iter().all(|adapter| adapter.software || !adapter.usable) => {
                write!(
                    f,
                    "\nEvery kernel gives exactly the sand of the scalar rule, but no hardware GPU was checked."
                )
            }
            None if self.exact => write!(f, "\nEvery kernel gives exactly the sand of the scalar rule."),
            None => write!(f, "\nNOT every kernel gives the sand of the scalar rule."),
        }
    }
}

fn write_kernels(f: &mut fmt::Formatter<'_>, heading: String, kernels: &[KernelCheck]) -> fmt::Result {
    if kernels.is_empty() {
        return writeln!(f, "\n{heading}");
    }
    let mut table = Table::new(heading, &["kernel", "result", "rate", "ratio", "scene"]);
    for KernelCheck { settings, exact, scenes, difference, speed, .. } in kernels {
        let result = match (exact, difference) {
            (true, _) => format!("exact on {scenes} scenes"),
            (_, Some(_)) => "WRONG".to_owned(),
            _ => "FAILED".to_owned(),
        };
        let speed = speed.as_ref().map(|speed| {
            [billions(speed.pixel_steps_per_second), format!("{:.1}x", speed.ratio), speed.scene.clone()]
        });
        table
            .rows
            .push([settings.to_string(), result].into_iter().chain(speed.unwrap_or_default()).collect());
    }
    writeln!(f, "\n{table}")?;
    for KernelCheck { settings, difference, problem, .. } in kernels {
        difference
            .iter()
            .try_for_each(|difference| writeln!(f, "{settings} on {}: {difference}", difference.scene))?;
        if let Some(problem) = problem {
            writeln!(f, "{settings}: {problem}")?;
        }
    }
    Ok(())
}
