//! The page that opens a link, and exports or imports all of the player's data.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Rect, Ui, ViewportCommand};

use crate::app::backup::{self, Imported};
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::platform::storage::files;
use crate::platform::tasks::Task;
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::{self, Menu, Page, Row};

#[derive(Clone, Copy)]
enum TransferRow {
    Paste,
    Export,
    Import,
    Back,
}

enum Done {
    Exported(PathBuf),
    Imported(Box<Imported>),
}

#[derive(Default)]
pub(crate) struct TransferPage {
    menu: Menu,
    dialog: Option<FileDialog>,
    work: Option<Task<Done>>,
}

impl TransferPage {
    /// Returns true when the player closes the page.
    pub fn show(&mut self, ui: &Ui, area: Rect, app: &mut AppContext) -> bool {
        if let Some(done) = Task::poll(&mut self.work) {
            Self::finish(done, app);
        }
        if let Some(dialog) = &mut self.dialog {
            if let Some(answer) = dialog.show(ui, ui.ctx().content_rect()) {
                self.dialog = None;
                self.begin(answer, app);
                ui.ctx().request_repaint();
            }
            return false;
        }
        let is_idle = self.work.is_none();
        if !is_idle {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        let row =
            |id: &str, choice| Row::new(tr!(id), choice).about(tr!(format!("{id}-about"))).only_if(is_idle);
        let rows = [
            row("transfer-paste", TransferRow::Paste),
            row("transfer-export", TransferRow::Export),
            row("transfer-import", TransferRow::Import),
            Row::new(tr!("back"), TransferRow::Back).only_if(is_idle),
        ];
        let page = Page {
            text: if is_idle { String::new() } else { tr!("transfer-busy") },
            ..Page::new(tr!("transfer"))
        };
        let folder = || files::home_folder().unwrap_or_else(files::current_folder);
        match page.show(ui, area, &mut self.menu, &rows, TransferRow::Back).filter(|_| is_idle) {
            Some((TransferRow::Paste, _)) => ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste),
            Some((TransferRow::Export, _)) => {
                self.dialog = Some(FileDialog::to_save_as(&folder(), "sand-bingo", backup::EXTENSION));
            }
            Some((TransferRow::Import, _)) => {
                self.dialog = Some(FileDialog::to_open(&folder(), backup::EXTENSION))
            }
            Some((TransferRow::Back, _)) => return true,
            None => {
                // The shell has taken any paste that was a code.
                if ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Paste(_)))) {
                    app.notices.push(tr!("transfer-no-code"));
                }
                return false;
            }
        }
        ui.ctx().request_repaint();
        false
    }

    /// Waits for an export or an import that has begun.
    pub fn leave(&mut self, app: &mut AppContext) {
        if let Some(work) = self.work.take() {
            Self::finish(work.wait(), app);
        }
    }

    fn begin(&mut self, answer: Answer, app: &mut AppContext) {
        app.save();
        let (config, data) = (app.user_data.config(), Arc::clone(&app.storage));
        self.work = match answer {
            Answer::Save(path) => Some(Task::spawn("export", move |_| {
                let bytes = backup::export(&*config, &*data)?;
                files::write(&path, |out| out.write_all(&bytes)).map(|()| Done::Exported(path))
            })),
            Answer::Open(path) => Some(Task::spawn("import", move |_| {
                Ok(Done::Imported(Box::new(backup::import(&path, &*data)?)))
            })),
            Answer::Cancel => None,
        };
    }

    fn finish(done: Result<Done>, app: &mut AppContext) {
        let notice = match done {
            Ok(Done::Exported(path)) => tr!("saved-file", file = path.display().to_string()),
            Ok(Done::Imported(imported)) => {
                app.user_data.absorb(imported.user_data);
                app.save();
                tr!("transfer-imported", added = imported.added, renamed = imported.renamed)
            }
            Err(problem) => ui::capitalised(&problem.to_string()),
        };
        app.notices.push(notice);
    }
}
