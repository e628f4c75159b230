//! Versus, With a friend: make a room, or join one.

use egui::{Event, Rect, vec2};

use super::record::Terms;
use super::screen::RemoteScreen;
use super::visit::{self, Visit};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::{Error, Result};
use crate::base::random::seed_or_new;
use crate::base::store::player_name::clean_name;
use crate::games::bingo::Route;
use crate::games::bingo::rules::versus::Series;
use crate::games::bingo::showcase::Showcase;
use crate::platform::IS_BROWSER;
use crate::platform::rooms::{RelayAddress, RoomAddress};
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, body};
use crate::ui::{self, Menu, Page, Row, fields, paint};

#[derive(Clone, Copy)]
enum TextField {
    Link,
    Name,
    Relay,
}

#[derive(Clone)]
enum Choice {
    Enter(RoomAddress),
    MakeRoom,
    Edit(TextField),
    ToggleReach,
    Back,
}

pub(in crate::games::bingo) struct FriendMenu {
    series: Series,
    /// The room that the player has dropped out of.
    way_back: Option<RoomAddress>,
    is_open_to_network: bool,
    menu: Menu,
    editing: Option<(TextField, String)>,
    problem: String,
    showcase: Showcase,
}

impl TextField {
    fn label(self) -> String {
        match self {
            Self::Link => tr!("remote-link"),
            Self::Name => tr!("remote-name"),
            Self::Relay => tr!("remote-relay"),
        }
    }
}

impl FriendMenu {
    pub fn new(graphics: &Graphics, app: &AppContext, series: Series) -> Result<Self> {
        let mut showcase = Showcase::new(graphics)?;
        showcase.preview(&series.options.stage()?)?;
        Ok(Self {
            series,
            way_back: visit::room_to_go_back_to(app),
            is_open_to_network: false,
            menu: Menu::default(),
            editing: None,
            problem: String::new(),
            showcase,
        })
    }

    fn rows(&self, app: &AppContext) -> Vec<Row<Choice>> {
        let settings = &app.user_data.settings;
        let name = Some(clean_name(&settings.player_name)).filter(|name| !name.is_empty());
        let relay = match settings.relay.trim() {
            "" if IS_BROWSER => tr!("remote-this-site"),
            "" => tr!("remote-this-computer"),
            named => named.to_owned(),
        };
        let (reach, reach_about) = match self.is_open_to_network {
            true => (tr!("remote-the-network"), tr!("remote-the-network-about")),
            false => (tr!("remote-this-computer"), tr!("remote-this-computer-about")),
        };
        let go_back =
            |room| Row::new(tr!("remote-go-back"), Choice::Enter(room)).about(tr!("remote-go-back-about"));
        let field = |field: TextField| Row::new(field.label(), Choice::Edit(field));
        let rows = [
            self.way_back.clone().map(go_back),
            Some(Row::new(tr!("remote-make"), Choice::MakeRoom).about(tr!("remote-make-about"))),
            Some(Row::new(tr!("remote-join"), Choice::Edit(TextField::Link)).about(tr!("remote-join-about"))),
            Some(
                field(TextField::Name)
                    .showing(name.unwrap_or_else(|| tr!("remote-no-name")))
                    .about(tr!("remote-name-about")),
            ),
            Some(field(TextField::Relay).showing(relay).about(tr!("remote-relay-about"))),
            matches!(visit::chosen_relay(app), Ok(None))
                .then(|| Row::stepper(tr!("remote-open-to"), reach, Choice::ToggleReach).about(reach_about)),
            Some(Row::new(tr!("back"), Choice::Back)),
        ];
        rows.into_iter().flatten().collect()
    }

    /// Shows the dialog that edits a field. Returns the text once it is confirmed.
    fn edit(&mut self, ui: &egui::Ui, field: TextField, mut text: String) -> Option<String> {
        let size = vec2(560.0, if self.problem.is_empty() { 214.0 } else { 270.0 });
        let area = fields::dialog_box(ui.painter(), ui.ctx().content_rect(), size, &field.label());
        let line = Rect::from_min_size(area.min, vec2(area.width(), 40.0));
        fields::text_field(ui, "remote field", line, &mut text, true);
        let under = line.center_bottom() + vec2(0.0, 10.0);
        paint::paragraph(
            ui.painter(),
            under,
            area.width(),
            &ui::capitalised(&self.problem),
            body(15.0),
            ALARM,
        );
        let verb =
            if matches!(field, TextField::Link) { tr!("remote-join-verb") } else { tr!("remote-done") };
        let Some(is_confirmed) = fields::confirm_or_cancel(ui, area, &verb) else {
            self.editing = Some((field, text));
            return None;
        };
        ui.ctx().request_repaint();
        self.problem.clear();
        is_confirmed.then_some(text)
    }

    fn accept(&mut self, field: TextField, text: &str, frame: &mut Frame<'_>) -> Result<Transition> {
        let settings = &mut frame.app.user_data.settings;
        match field {
            TextField::Link => {
                let room = RoomAddress::parse(text).ok_or_else(|| Error::new(tr!("remote-bad-link")))?;
                return self.follow(Choice::Enter(room), frame);
            }
            TextField::Name => settings.player_name = clean_name(text),
            TextField::Relay if text.trim().is_empty() || RelayAddress::parse(text).is_some() => {
                settings.relay = text.trim().to_owned();
            }
            TextField::Relay => return Err(Error::new(tr!("remote-bad-relay"))),
        }
        frame.app.save();
        Ok(Transition::Stay)
    }

    fn follow(&mut self, choice: Choice, frame: &mut Frame<'_>) -> Result<Transition> {
        let Series { options, takes_turns, .. } = self.series;
        let terms = Terms { options, takes_turns, seed: seed_or_new(None) };
        let open = |visit| Transition::open(move |graphics, _| RemoteScreen::new(graphics, visit));
        let settings = &frame.app.user_data.settings;
        match choice {
            Choice::Enter(room) => return Visit::join(room, terms, frame.app).map(open),
            Choice::MakeRoom => return Visit::make_room(terms, self.is_open_to_network, frame.app).map(open),
            Choice::Back => return Ok(Route::VersusMenu(self.series).open()),
            Choice::ToggleReach => self.is_open_to_network ^= true,
            Choice::Edit(field) => {
                let text = match field {
                    TextField::Link => String::new(),
                    TextField::Name => clean_name(&settings.player_name),
                    TextField::Relay => settings.relay.clone(),
                };
                self.editing = Some((field, text));
            }
        }
        Ok(Transition::Stay)
    }
}

fn pasted_text(ui: &egui::Ui) -> Option<String> {
    let text = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    ui.input(|input| input.events.iter().find_map(text))
}

/// The room whose link was pasted in this frame, or that the page was opened with.
pub(in crate::games::bingo) fn pasted_room(ui: &egui::Ui) -> Option<RoomAddress> {
    RoomAddress::recognise(&pasted_text(ui)?)
}

impl Screen for FriendMenu {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let area = self.showcase.update(frame)?;
        let outcome = if let Some((field, text)) = self.editing.take() {
            self.edit(frame.ui, field, text).map(|text| {
                self.accept(field, &text, frame).inspect_err(|_| self.editing = Some((field, text.clone())))
            })
        } else {
            let page = Page { text: ui::capitalised(&self.problem), ..Page::new(tr!("remote")) };
            let rows = self.rows(frame.app);
            match page.show(frame.ui, area, &mut self.menu, &rows, Choice::Back) {
                Some((choice, _)) => Some(self.follow(choice, frame)),
                None => pasted_text(frame.ui).map(|link| self.accept(TextField::Link, &link, frame)),
            }
        };
        let Some(outcome) = outcome else { return Ok(Transition::Stay) };
        frame.ui.ctx().request_repaint();
        self.problem = outcome.as_ref().err().map(Error::to_string).unwrap_or_default();
        Ok(outcome.unwrap_or(Transition::Stay))
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.showcase = Showcase::new(graphics)?;
        self.showcase.preview(&self.series.options.stage()?)
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.showcase.take_scene()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.showcase.custom_pass()
    }
}

#[cfg(test)]
mod tests {
    use egui::Key;

    use super::*;
    use crate::games::arcade::test_harness::{TestHarness, key};

    fn press(harness: &mut TestHarness<FriendMenu>, pressed: Key) {
        harness.frame(0, vec![]);
        harness.frame(0, vec![key(pressed, true), key(pressed, false)]);
    }

    #[test]
    fn a_refused_text_stays_in_its_dialog_to_be_mended() {
        let harness = &mut TestHarness::with(|graphics, app| {
            FriendMenu::new(graphics, app, Series::default()).unwrap()
        });
        for (field, problem) in
            [(TextField::Link, tr!("remote-bad-link")), (TextField::Relay, tr!("remote-bad-relay"))]
        {
            harness.screen.editing = Some((field, "ftp://no such place".to_owned()));
            press(harness, Key::Enter);
            let FriendMenu { editing, problem: shown, .. } = &harness.screen;
            assert_eq!(editing.as_ref().map(|(_, text)| text.as_str()), Some("ftp://no such place"));
            assert_eq!(*shown, problem);
            press(harness, Key::Escape);
            assert!(harness.screen.editing.is_none() && harness.screen.problem.is_empty());
        }
        assert_eq!(harness.app.user_data.settings.relay, "");
    }
}
