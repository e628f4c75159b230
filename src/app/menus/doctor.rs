//! The settings page that runs `sand-bingo doctor`, and shows what it found.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use egui::{Rect, Ui};
use serde_json::Value;

use crate::app::context::AppContext;
use crate::base::console;
use crate::platform::child_process::{self, ChildProcess, Output};
use crate::platform::clock::Stopwatch;
use crate::platform::tasks::{CancelToken, Task, Worker};
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, OASIS};
use crate::ui::{Menu, Page, Row};

/// The check runs in a process of its own, so a driver that crashes in it cannot end the game.
pub(crate) struct DoctorPage {
    check: Option<Task<Value>>,
    /// Dropped after the task, it waits until the process has been killed.
    _worker: Worker,
    /// What `doctor --json` printed, or null if it failed. `None` while it runs.
    diagnosis: Option<Value>,
    began: Stopwatch,
    menu: Menu,
}

#[derive(Clone, Copy)]
enum DoctorAction {
    Copy,
    Save,
    Back,
}

impl DoctorPage {
    pub fn start(app: &AppContext) -> Self {
        let mut arguments: Vec<OsString> = vec!["doctor".into(), "--json".into()];
        if let Some(path) = &app.shader_folder {
            arguments.extend(["--shader-dir".into(), path.into()]);
        }
        let mut worker = Worker::new("doctor");
        let check = Some(worker.run(move |(), cancel| Ok(diagnose(&arguments, cancel).unwrap_or_default())));
        Self { check, _worker: worker, diagnosis: None, began: Stopwatch::start(), menu: Menu::default() }
    }

    /// Returns true when the player leaves the page.
    pub fn show(&mut self, ui: &Ui, area: Rect, app: &mut AppContext) -> bool {
        if let Some(diagnosis) = Task::poll(&mut self.check) {
            self.diagnosis = Some(diagnosis.unwrap_or_default());
        }
        let Some(diagnosis) = &self.diagnosis else {
            ui.ctx().request_repaint_after_secs(0.5);
            let text = tr!("doctor-running", seconds = self.began.elapsed().as_secs());
            let page = Page { text, ..Page::new(tr!("doctor")) };
            return page.show(ui, area, &mut self.menu, &[Row::new(tr!("cancel"), ())], ()).is_some();
        };
        let (heading, colour) = match diagnosis["exact"].as_bool() {
            Some(true) => (tr!("doctor-exact"), OASIS),
            _ => (tr!("doctor-wrong"), ALARM),
        };
        let report = diagnosis["page"].as_str();
        let sharing = [
            Row::new(tr!("doctor-copy"), DoctorAction::Copy).about(tr!("doctor-share-about")),
            Row::new(tr!("doctor-save"), DoctorAction::Save).about(tr!("doctor-share-about")),
        ];
        let rows: Vec<_> = sharing
            .into_iter()
            .filter(|_| report.is_some())
            .chain([Row::new(tr!("back"), DoctorAction::Back)])
            .collect();
        let page = Page { text: summary(diagnosis), colour, ..Page::new(heading) };
        match (page.show(ui, area, &mut self.menu, &rows, DoctorAction::Back), report) {
            (Some((DoctorAction::Back, _)), _) => return true,
            (Some((DoctorAction::Copy, _)), Some(report)) => {
                ui.ctx().copy_text(report.to_owned());
                app.notices.push(tr!("doctor-copied"));
            }
            (Some((DoctorAction::Save, _)), Some(report)) => save(report, app),
            _ => {}
        }
        false
    }
}

/// What this program prints when it is run with `arguments`.
fn diagnose(arguments: &[OsString], cancel: &CancelToken) -> Option<Value> {
    let mut doctor =
        ChildProcess::spawn(&child_process::own_program().ok()?, arguments, Path::new(".")).ok()?;
    doctor.close_input();
    let mut printed = Vec::new();
    while !cancel.is_cancelled() {
        match doctor.next_output(Duration::from_millis(20)) {
            Output::Stdout(line) => printed.extend(line),
            Output::Stderr(line) => console::notice(String::from_utf8_lossy(&line).trim_end()),
            Output::NothingYet => {}
            Output::Closed => return serde_json::from_slice(&printed).ok(),
        }
    }
    None
}

/// A paragraph for each usable adapter.
fn summary(diagnosis: &Value) -> String {
    let Some(adapters) = diagnosis["adapters"].as_array() else { return tr!("doctor-failed") };
    let describe = |adapter: &Value| {
        let ratios =
            adapter["kernels"].as_array().into_iter().flatten().map(|kernel| &kernel["speed"]["ratio"]);
        let verdict = match ratios.filter_map(Value::as_f64).reduce(f64::max) {
            Some(ratio) if adapter["exact"] == true => {
                tr!("doctor-adapter-exact", ratio = format!("{ratio:.1}"))
            }
            _ => tr!("doctor-adapter-wrong"),
        };
        let [name, backend] = ["name", "backend"].map(|key| adapter[key].as_str().unwrap_or_default());
        let caveat = if adapter["caveat"].is_string() {
            format!(" {}", tr!("doctor-software"))
        } else {
            String::new()
        };
        format!("{name}, {backend}\n{verdict}{caveat}")
    };
    adapters.iter().filter(|adapter| adapter["usable"] == true).map(describe).collect::<Vec<_>>().join("\n\n")
}

fn save(report: &str, app: &mut AppContext) {
    const NAME: &str = "doctor.txt";
    match app.storage.export(NAME, format!("{report}\n").as_bytes()) {
        Ok(file) => app.notices.push(tr!("saved-file", file = file)),
        Err(problem) => app.report(&problem),
    }
}
