//! Holds a screen back from being left until its work is saved, or the player has said what to do instead.

use egui::Ui;

use crate::app::context::AppContext;
use crate::app::keeper::Unsaved;
use crate::app::screen::Transition;
use crate::platform::storage::files;
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::{self, Menu, Page, Row, paint};

pub(super) struct Leaving {
    pub to: Transition,
    stage: Stage,
    has_saved_results: bool,
}

enum Stage {
    Saving,
    Asking(Menu),
    ChoosingFile(Box<FileDialog>),
    Allowed,
    Cancelled,
}

#[derive(Clone, Copy)]
enum Reply {
    SaveElsewhere,
    Leave,
    Stay,
}

impl Leaving {
    pub fn new(to: Transition, app: &mut AppContext) -> Self {
        app.keeper.retry_now();
        app.save();
        Self { to, stage: Stage::Saving, has_saved_results: false }
    }

    pub fn is_quitting(&self) -> bool {
        matches!(self.to, Transition::Quit)
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.stage, Stage::Asking(_) | Stage::ChoosingFile(_))
    }

    pub fn is_allowed(&self) -> bool {
        matches!(self.stage, Stage::Allowed)
    }

    pub fn is_cancelled(&self) -> bool {
        matches!(self.stage, Stage::Cancelled)
    }

    /// Results stay with the program from screen to screen, so only its end puts them at risk.
    fn at_risk(&self, app: &AppContext) -> Option<Unsaved> {
        app.unsaved().filter(|unsaved| unsaved.is_work() || (self.is_quitting() && !self.has_saved_results))
    }

    /// Call once all work has been handed to the keeper, and tried. With no `may_ask`, the player has already
    /// chosen to go on with work unsaved.
    pub fn decide(&mut self, app: &AppContext, may_ask: bool) {
        match (&self.stage, may_ask && self.at_risk(app).is_some()) {
            (Stage::Saving | Stage::Asking(_), false) => self.stage = Stage::Allowed,
            (Stage::Saving, true) => {
                let mut menu = Menu::default();
                menu.ignores_double_clicks = true;
                self.stage = Stage::Asking(menu);
            }
            _ => {}
        }
    }

    pub fn show_question(&mut self, ui: &Ui, app: &mut AppContext) {
        let Some(unsaved) = self.at_risk(app).filter(|_| self.is_asking()) else {
            if self.is_asking() {
                self.stage = Stage::Saving;
            }
            return;
        };
        let is_quitting = self.is_quitting();
        let screen = ui.ctx().content_rect();
        let next = match &mut self.stage {
            Stage::Asking(menu) => {
                paint::dim(ui.painter(), screen);
                let leave = match is_quitting {
                    true => Row::new(tr!("unsaved-quit"), Reply::Leave).about(tr!("unsaved-quit-about")),
                    false => Row::new(tr!("unsaved-leave"), Reply::Leave).about(tr!("unsaved-leave-about")),
                };
                let rows = [
                    Row::new(tr!("unsaved-elsewhere"), Reply::SaveElsewhere)
                        .about(tr!("unsaved-elsewhere-about")),
                    leave,
                    Row::new(tr!("unsaved-stay"), Reply::Stay).about(tr!("unsaved-stay-about")),
                ];
                let text = ui::capitalised(&unsaved.problem.to_string());
                let page = Page { text, ..Page::new(tr!("unsaved-heading")) };
                page.show(ui, Page::room(ui), menu, &rows, Reply::Stay).map(|(reply, _)| match reply {
                    Reply::SaveElsewhere => {
                        let folder = files::current_folder();
                        Stage::ChoosingFile(
                            FileDialog::to_save_as(&folder, "unsaved", unsaved.extension).into(),
                        )
                    }
                    Reply::Leave => Stage::Allowed,
                    Reply::Stay => Stage::Cancelled,
                })
            }
            Stage::ChoosingFile(dialog) => match dialog.show(ui, screen) {
                Some(Answer::Save(path)) => match unsaved.save_elsewhere(&path) {
                    Ok(()) => {
                        app.notices.push(tr!("saved-file", file = path.display().to_string()));
                        self.has_saved_results |= !unsaved.is_work();
                        Some(Stage::Saving)
                    }
                    Err(problem) => {
                        dialog.problem = Some(ui::capitalised(&problem.to_string()));
                        None
                    }
                },
                Some(_) => Some(Stage::Saving),
                None => None,
            },
            _ => None,
        };
        if let Some(next) = next {
            self.stage = next;
            ui.ctx().request_repaint();
        }
    }
}
