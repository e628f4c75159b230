//! The pause menu of every game.

use egui::Rect;

use super::reading::Rules;
use super::settings::SettingsPage;
use crate::app::screen::Frame;
use crate::app::share_code::Shared;
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::{Confirmation, Menu, Page, Row};

/// How the player left the pause menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paused<Own> {
    Resume,
    Title,
    /// One of the rows that the game added.
    Own(Own),
}

#[derive(Clone)]
enum PauseRow<Own> {
    Done(Paused<Own>),
    Share,
    Rules,
    Settings,
}

/// A page that is shown in place of the menu.
enum Subpage {
    Rules(Menu),
    Settings(SettingsPage),
    /// Asks about the menu's selected row.
    Confirmation(Confirmation),
}

pub(crate) struct PauseMenu {
    rules: Rules,
    /// The id of the page's heading.
    heading: &'static str,
    /// The id of the message that says what becomes of the game if the player leaves.
    leaving_message: &'static str,
    asks_before_leaving: bool,
    shared: Option<Shared>,
    menu: Menu,
    subpage: Option<Subpage>,
}

impl PauseMenu {
    pub fn new(rules: Rules, leaving_message: &'static str) -> Self {
        Self {
            rules,
            heading: "paused",
            leaving_message,
            asks_before_leaving: false,
            shared: None,
            menu: Menu::default(),
            subpage: None,
        }
    }

    /// For a game that cannot be continued once it is left.
    pub fn asks_before_leaving(self) -> Self {
        Self { asks_before_leaving: true, ..self }
    }

    /// For a game that goes on behind the menu.
    pub fn without_pausing(self) -> Self {
        Self { heading: "game-goes-on", ..self }
    }

    /// Adds a row that shares this, if there is anything.
    pub fn sharing(self, shared: Option<Shared>) -> Self {
        Self { shared, ..self }
    }

    /// The game's `own` rows come after Resume. Those marked [`Row::asks_first`] are confirmed here.
    pub fn show<Own: Clone>(
        &mut self,
        frame: &mut Frame<'_>,
        area: Rect,
        own: Vec<Row<Own>>,
    ) -> Option<Paused<Own>> {
        let (ui, rows) = (frame.ui, self.rows(own));
        let selected = |menu: &Menu| rows.get(menu.selected);
        let choice = match &mut self.subpage {
            Some(Subpage::Rules(menu)) => self.rules.show(ui, area, menu).then_some(None)?,
            Some(Subpage::Settings(page)) => page.show(ui, area, frame.app).then_some(None)?,
            Some(Subpage::Confirmation(question)) => {
                let is_confirmed = question.show(ui, area)?;
                selected(&self.menu).filter(|_| is_confirmed).and_then(|row| row.choice.clone())
            }
            None => {
                let resume = PauseRow::Done(Paused::Resume);
                let chosen =
                    Page::new(tr!(self.heading)).show(ui, area, &mut self.menu, &rows, resume.clone());
                let choice =
                    chosen.map(|(choice, _)| choice).or(frame.asks_for(Action::Pause).then_some(resume))?;
                // Esc resumes whichever row is selected.
                let is_resume = matches!(choice, PauseRow::Done(Paused::Resume));
                if let Some(row) = selected(&self.menu).filter(|row| row.needs_confirmation && !is_resume) {
                    let question = Confirmation::new(row.label.clone(), row.about.clone());
                    self.subpage = Some(Subpage::Confirmation(question));
                    return None;
                }
                Some(choice)
            }
        };
        ui.ctx().request_repaint();
        self.subpage = None;
        self.subpage = Some(match choice? {
            PauseRow::Share => {
                frame.app.share(self.shared.as_ref()?.to_code());
                return None;
            }
            PauseRow::Rules => Subpage::Rules(Menu::default()),
            PauseRow::Settings => Subpage::Settings(SettingsPage::default()),
            PauseRow::Done(choice) => return Some(choice),
        });
        None
    }

    fn rows<Own>(&self, own: Vec<Row<Own>>) -> Vec<Row<PauseRow<Own>>> {
        let leave =
            Row::new(tr!("title-screen"), PauseRow::Done(Paused::Title)).about(tr!(self.leaving_message));
        let mut rows = vec![Row::new(tr!("resume"), PauseRow::Done(Paused::Resume))];
        rows.extend(own.into_iter().map(|row| row.map(|own| PauseRow::Done(Paused::Own(own)))));
        rows.extend(
            self.shared.as_ref().map(|_| Row::new(tr!("share"), PauseRow::Share).about(tr!("share-about"))),
        );
        rows.push(Row::new(tr!("rules"), PauseRow::Rules));
        rows.push(Row::new(tr!("settings"), PauseRow::Settings));
        rows.push(if self.asks_before_leaving { leave.asks_first() } else { leave });
        rows
    }
}

#[cfg(test)]
mod tests {
    use egui::Key;
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::app::context::AppContext;
    use crate::render::{Graphics, Offscreen};

    #[test]
    fn a_row_that_destroys_something_asks_first_and_a_repeated_key_cancels() {
        let gpu = crate::gpu::for_tests();
        let (graphics, mut app) =
            (Graphics::new(gpu.clone(), Offscreen::FORMAT), AppContext::headless().unwrap());
        let mut pause = PauseMenu::new(Rules(&[]), "paused").asks_before_leaving();
        let show = |ui: &mut egui::Ui, chosen: &mut Vec<Paused<&str>>| {
            let (graphics, app, pad) = (&graphics, &mut app, &Default::default());
            let own =
                vec![Row::new("Restart".into(), "restart").asks_first(), Row::new("Save".into(), "save")];
            let mut frame = Frame { graphics, ui, pad, app, ticks: 0, seconds: 0.1 };
            chosen.extend(pause.show(&mut frame, Page::room(ui), own));
        };
        let builder = Harness::builder().with_context_setup(crate::ui::theme::apply);
        let mut harness = builder.build_ui_state(show, Vec::new());
        let mut press = |keys: &[Key]| {
            for &key in keys {
                harness.key_press(key);
                harness.run_steps(2);
            }
            (std::mem::take(harness.state_mut()), harness.query_by_label("Cancel").is_some())
        };
        use Key::{ArrowDown as Down, End, Enter, Escape};
        assert_eq!(press(&[Down, Enter]), (vec![], true));
        assert_eq!(press(&[Enter]), (vec![], false));
        assert_eq!(press(&[Escape]), (vec![Paused::Resume], false));
        assert_eq!(press(&[Enter, Down, Enter]), (vec![Paused::Own("restart")], false));
        assert_eq!(press(&[Down, Enter]), (vec![Paused::Own("save")], false));
        assert_eq!(press(&[End, Enter, Escape]), (vec![], false));
        assert_eq!(press(&[Enter, Down, Enter]), (vec![Paused::Title], false));
    }
}
