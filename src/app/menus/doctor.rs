//! The settings page that runs `sand-bingo doctor`, and shows what it found.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use egui::{Rect, Ui};
use serde_json::Value;

use crate::app::context::AppContext;
use crate::app::user_data::make_folder;
use crate::base::store;
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, OASIS};
use crate::ui::{Menu, Page, Row};

/// The check runs in a process of its own, so a driver that crashes in it cannot end the game.
pub(crate) struct DoctorPage {
    child: Option<Child>,
    output: Receiver<Value>,
    /// What `doctor --json` printed, or null if it failed. `None` while it runs.
    diagnosis: Option<Value>,
    began: std::time::Instant,
    menu: Menu,
}

#[derive(Clone, Copy)]
enum Choice {
    Copy,
    Save,
    Back,
}

impl DoctorPage {
    pub fn start(app: &AppContext) -> Self {
        let spawn = |program| {
            let mut command = Command::new(program);
            if let Some(path) = &app.shader_folder {
                command.arg("--shader-dir").arg(path);
            }
            command.args(["doctor", "--json"]).stdin(Stdio::null()).stdout(Stdio::piped()).spawn()
        };
        let mut child = std::env::current_exe().and_then(spawn).ok();
        let (pipe, (sender, output)) =
            (child.as_mut().and_then(|child| child.stdout.take()), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = Vec::new();
            let _ = pipe.map(|mut pipe| pipe.read_to_end(&mut bytes));
            sender.send(serde_json::from_slice(&bytes).unwrap_or_default())
        });
        Self { child, output, diagnosis: None, began: std::time::Instant::now(), menu: Menu::default() }
    }

    /// Returns true when the player leaves the page.
    pub fn show(&mut self, ui: &Ui, area: Rect, app: &mut AppContext) -> bool {
        self.diagnosis = self.diagnosis.take().or_else(|| self.output.try_recv().ok());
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
            Row::new(tr!("doctor-copy"), Choice::Copy).about(tr!("doctor-share-about")),
            Row::new(tr!("doctor-save"), Choice::Save).about(tr!("doctor-share-about")),
        ];
        let rows: Vec<_> = sharing
            .into_iter()
            .filter(|_| report.is_some())
            .chain([Row::new(tr!("back"), Choice::Back)])
            .collect();
        let page = Page { text: summary(diagnosis), colour, ..Page::new(heading) };
        match (page.show(ui, area, &mut self.menu, &rows, Choice::Back), report) {
            (Some((Choice::Back, _)), _) => return true,
            (Some((Choice::Copy, _)), Some(report)) => {
                ui.ctx().copy_text(report.to_owned());
                app.notices.push(tr!("doctor-copied"));
            }
            (Some((Choice::Save, _)), Some(report)) => save(report, app),
            _ => {}
        }
        false
    }
}

impl Drop for DoctorPage {
    fn drop(&mut self) {
        let _ = self.child.as_mut().map(|child| child.kill().and_then(|()| child.wait()));
    }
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
        format!("{name}, {backend}\n{verdict}")
    };
    adapters.iter().filter(|adapter| adapter["usable"] == true).map(describe).collect::<Vec<_>>().join("\n\n")
}

fn save(report: &str, app: &mut AppContext) {
    let Some(folder) = app.user_data.folders.as_ref().map(|folders| folders.data.clone()) else { return };
    let path = folder.join("doctor.txt");
    match make_folder(&folder).and_then(|()| store::write_atomically(&path, |out| writeln!(out, "{report}")))
    {
        Ok(()) => app.notices.push(tr!("saved-file", file = path.display().to_string())),
        Err(problem) => app.report(&problem),
    }
}
