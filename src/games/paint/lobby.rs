//! Paint War's own menu: play the bots, host, or join.

use core::net::{Ipv4Addr, SocketAddr};

use egui::{Rect, vec2};

use super::choices::LobbyChoices;
use super::net::{self, Hello, HostOptions, NetError, RenderState, Session};
use super::rules::{Bot, Game, Grid, MatchConfig, SEATS, Skill, TELEPORT_BASES, ticks};
use super::view::View;
use super::{PaintScreen, RULES, needs_lesson, options};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::platform::IS_BROWSER;
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::{self, Menu, Page, Row, StepDirection, fields};

/// The longest server address, in characters.
const MAX_ADDRESS_CHARS: usize = 260;

#[derive(Clone, Copy, PartialEq, Eq)]
enum LobbyPage {
    Menu,
    Host,
    Join,
    Rules,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TextField {
    Name,
    Password,
    Port,
    Address,
    /// The password, confirmed once more before a game is opened to the network.
    PasswordToHost,
}

#[derive(Clone, Copy)]
enum LobbyRow {
    Solo,
    Lesson,
    Host,
    Join,
    Go(LobbyPage),
    Edit(TextField),
    Skill,
    Teleport,
    Reach,
    Back,
}

pub(super) struct Lobby {
    open_page: LobbyPage,
    menu: Menu,
    chosen: LobbyChoices,
    editing: Option<(TextField, String)>,
    joining: Option<Session>,
    problem: String,
    view: View,
    backdrop: RenderState,
}

/// The picture behind the menu: a match of bots, 40 seconds in.
fn backdrop() -> RenderState {
    let mut game = Game::new(MatchConfig::with_teleport(2), Grid::generate(4));
    let mut bots: [Bot; SEATS] = std::array::from_fn(|seat| Bot::new(seat, Skill::Hard, 4));
    for _ in 0..ticks(40.0) {
        for (seat, bot) in bots.iter_mut().enumerate() {
            game.act(seat, bot.input(&game.state));
        }
        game.tick();
    }
    let (positions, state) = (game.state.players.map(|player| player.position), game.state);
    RenderState { state, seat: None, positions, names: Default::default(), is_stalled: false }
}

impl TextField {
    fn label(self) -> String {
        tr!(["paint-name", "paint-password", "paint-port", "paint-address", "paint-password-to-host"]
            [self as usize])
    }
}

impl Lobby {
    pub fn new(graphics: &Graphics, chosen: LobbyChoices) -> Self {
        Self {
            open_page: LobbyPage::Menu,
            menu: Menu::default(),
            chosen,
            editing: None,
            joining: None,
            problem: String::new(),
            view: View::new(graphics),
            backdrop: backdrop(),
        }
    }

    fn text_of(&self, field: TextField, app: &AppContext) -> String {
        match field {
            TextField::Name => net::clean_name(&app.user_data.settings.player_name),
            TextField::Password | TextField::PasswordToHost => self.chosen.password.clone(),
            TextField::Port => self.chosen.port.to_string(),
            TextField::Address => app.user_data.settings.last_server.clone(),
        }
    }

    fn rows(&self, app: &AppContext) -> Vec<Row<LobbyRow>> {
        let row = |id: &str, choice| Row::new(tr!(id), choice).about(tr!(format!("{id}-about")));
        let stepper = |id: &str, value: String, choice| {
            Row::stepper(tr!(id), value, choice).about(tr!(format!("{id}-about")))
        };
        let field = |id: &str, field| {
            let shown = match (field, self.text_of(field, app)) {
                (_, text) if text.is_empty() => tr!("paint-none"),
                (TextField::Password, text) => "•".repeat(text.chars().count()),
                (_, text) => text,
            };
            row(id, LobbyRow::Edit(field)).showing(shown)
        };
        let mut rows = match self.open_page {
            LobbyPage::Host => vec![
                row(
                    "paint-start-hosting",
                    if self.chosen.is_open_to_others {
                        LobbyRow::Edit(TextField::PasswordToHost)
                    } else {
                        LobbyRow::Host
                    },
                ),
                stepper(
                    "paint-reach",
                    tr!(if self.chosen.is_open_to_others { "paint-reach-all" } else { "paint-reach-here" }),
                    LobbyRow::Reach,
                ),
                field("paint-port", TextField::Port),
                field("paint-password", TextField::Password),
                field("paint-name", TextField::Name),
            ],
            LobbyPage::Join => vec![
                row("paint-connect", LobbyRow::Join).only_if(!app.user_data.settings.last_server.is_empty()),
                field("paint-address", TextField::Address),
                field("paint-password", TextField::Password),
                field("paint-name", TextField::Name),
            ],
            LobbyPage::Menu | LobbyPage::Rules => vec![
                row("paint-solo", LobbyRow::Solo),
                row("paint-host", LobbyRow::Go(LobbyPage::Host)),
                row("paint-join", LobbyRow::Go(LobbyPage::Join)),
                stepper(
                    "paint-bots",
                    tr!(format!("paint-skill-{}", self.chosen.skill as usize)),
                    LobbyRow::Skill,
                ),
                stepper(
                    "paint-base",
                    tr!("paint-tiles", tiles = app.user_data.settings.teleport_tiles),
                    LobbyRow::Teleport,
                ),
                Row::new(tr!("rules"), LobbyRow::Go(LobbyPage::Rules)),
                row("paint-lesson", LobbyRow::Lesson),
            ],
        };
        let needs_udp =
            |row: &Row<_>| matches!(row.choice, Some(LobbyRow::Go(LobbyPage::Host | LobbyPage::Join)));
        rows.retain(|row| !(IS_BROWSER && needs_udp(row)));
        rows.push(Row::new(tr!("back"), LobbyRow::Back));
        rows
    }

    fn go_to(&mut self, open_page: LobbyPage) {
        let came_from = if open_page == LobbyPage::Menu { [0, 1, 2, 5][self.open_page as usize] } else { 0 };
        self.open_page = open_page;
        self.menu = Menu::at(came_from);
    }

    fn apply_choice(
        &mut self,
        choice: LobbyRow,
        turn: StepDirection,
        app: &mut AppContext,
    ) -> std::result::Result<Transition, NetError> {
        let options = options(app, self.chosen.skill, seed_or_new(None));
        let needs_lesson = needs_lesson(app);
        let settings = &mut app.user_data.settings;
        match choice {
            LobbyRow::Solo | LobbyRow::Lesson => {
                let session = if needs_lesson || matches!(choice, LobbyRow::Lesson) {
                    Session::with_lesson
                } else {
                    Session::solo
                };
                return Ok(self.play(session(options, &settings.player_name)));
            }
            LobbyRow::Host => {
                let host =
                    if self.chosen.is_open_to_others { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
                let options = HostOptions { password: self.chosen.password.clone(), ..options };
                return Session::host(
                    options,
                    &settings.player_name,
                    SocketAddr::from((host, self.chosen.port)),
                )
                .map(|session| self.play(session));
            }
            LobbyRow::Join => {
                let hello = Hello::new(&settings.player_name, &self.chosen.password)?;
                self.joining = Some(Session::join(&settings.last_server, hello)?);
            }
            LobbyRow::Back if self.open_page == LobbyPage::Menu => return Ok(Transition::Title),
            LobbyRow::Back => self.go_to(LobbyPage::Menu),
            LobbyRow::Go(open_page) => {
                self.go_to(open_page);
                self.menu.selected =
                    usize::from(open_page == LobbyPage::Join && settings.last_server.is_empty());
            }
            LobbyRow::Edit(field) => self.editing = Some((field, self.text_of(field, app))),
            LobbyRow::Skill => self.chosen.skill = turn.among(&Skill::ALL, &self.chosen.skill),
            LobbyRow::Teleport => {
                settings.teleport_tiles = turn.along(TELEPORT_BASES, 1, settings.teleport_tiles)
            }
            LobbyRow::Reach => self.chosen.is_open_to_others ^= true,
        }
        Ok(Transition::Stay)
    }

    /// Stores the text of a field, or fails with a message for the player.
    fn accept(
        &mut self,
        field: TextField,
        text: &str,
        app: &mut AppContext,
    ) -> std::result::Result<(), String> {
        let settings = &mut app.user_data.settings;
        match field {
            TextField::Name => settings.player_name = net::clean_name(text),
            TextField::Password | TextField::PasswordToHost => {
                self.chosen.password = net::password(text).map_err(|error| error.message_text())?
            }
            TextField::Port => {
                self.chosen.port =
                    text.trim().parse().ok().filter(|&port| port > 0).ok_or_else(|| tr!("paint-bad-port"))?
            }
            TextField::Address => {
                settings.last_server = text.trim().chars().take(MAX_ADDRESS_CHARS).collect()
            }
        }
        Ok(())
    }

    /// Shows the dialog that edits a field. Returns whether its text was accepted in this frame.
    fn edit(&mut self, frame: &mut Frame<'_>, field: TextField, mut text: String) -> bool {
        let (ui, screen) = (frame.ui, frame.ui.ctx().content_rect());
        let area = fields::dialog_box(ui.painter(), screen, vec2(440.0, 214.0), &field.label());
        fields::text_field(
            ui,
            "paint field",
            Rect::from_min_size(area.min, vec2(area.width(), 40.0)),
            &mut text,
            true,
        );
        let Some(is_confirmed) = fields::confirm_or_cancel(ui, area, &tr!("paint-done")) else {
            self.editing = Some((field, text));
            return false;
        };
        if is_confirmed {
            self.problem = self.accept(field, &text, frame.app).err().unwrap_or_default();
        }
        ui.ctx().request_repaint();
        is_confirmed && self.problem.is_empty()
    }

    fn play(&self, session: Session) -> Transition {
        let chosen = self.chosen.clone();
        Transition::open(|graphics, _| Ok(PaintScreen::new(graphics, session).returning_to(chosen)))
    }

    fn wait_for(&mut self, frame: &Frame<'_>, session: Session) -> Transition {
        let is_full = session.with_client(|client| client.is_waiting_for_a_seat());
        let text = if is_full { ui::capitalised(&tr!("paint-waiting-for-seat")) } else { String::new() };
        let page = Page { text, ..Page::new(tr!("paint-connecting")) };
        let is_cancelled = page
            .show(frame.ui, Page::room(frame.ui), &mut Menu::default(), &[Row::new(tr!("cancel"), ())], ())
            .is_some();
        frame.ui.ctx().request_repaint_after_secs(0.1);
        match session.with_client(|client| (client.error.clone(), client.is_seated())) {
            (Some(error), _) => self.problem = error.message_text(),
            _ if is_cancelled => {}
            (None, true) => return self.play(session),
            (None, false) => self.joining = Some(session),
        }
        Transition::Stay
    }
}

impl Screen for Lobby {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        self.view.show_world(frame, &self.backdrop, 1.0);
        if let Some(session) = self.joining.take() {
            return Ok(self.wait_for(frame, session));
        }
        let chosen = if let Some((field, text)) = self.editing.take() {
            (self.edit(frame, field, text) && field == TextField::PasswordToHost)
                .then_some((LobbyRow::Host, StepDirection::Next))
        } else if self.open_page == LobbyPage::Rules {
            RULES
                .show(frame.ui, Page::room(frame.ui), &mut self.menu)
                .then_some((LobbyRow::Back, StepDirection::Next))
        } else {
            let heading = tr!(["paint", "paint-host", "paint-join"][self.open_page as usize]);
            let (page, rows) =
                (Page { text: ui::capitalised(&self.problem), ..Page::new(heading) }, self.rows(frame.app));
            page.show(frame.ui, Page::room(frame.ui), &mut self.menu, &rows, LobbyRow::Back)
        };
        let Some((choice, turn)) = chosen else { return Ok(Transition::Stay) };
        frame.ui.ctx().request_repaint();
        let flow = self.apply_choice(choice, turn, frame.app);
        self.problem = flow.as_ref().err().map(NetError::message_text).unwrap_or_default();
        Ok(flow.unwrap_or(Transition::Stay))
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.view.take_scene()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(self.view.custom_pass())
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.view = View::new(graphics);
        Ok(())
    }
}
