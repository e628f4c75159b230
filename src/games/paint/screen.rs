//! The screen of a match, whether its server is local or remote.

use egui::vec2;

use super::choices::LobbyChoices;
use super::net::{INTERMISSION_TICKS, NetError, RenderState, Session};
use super::rules::{Input, Phase, SEATS, Seat, ticks};
use super::view::{COLOURS, View, name_of};
use super::{LESSON_RECORD, RULES, back_to_lobby};
use crate::app::context::AppContext;
use crate::app::menus::{PauseMenu, Paused};
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::app::user_data::Best;
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::Result;
use crate::games::arcade::Controls;
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::theme::{ALARM, CREAM, body};
use crate::ui::{self, Menu, Page, Row, paint};

/// How long the final state of a match is shown before the results cover it.
const BEFORE_RESULTS: u32 = ticks(1.5);
/// A networked match behind a menu is redrawn at this interval.
const IDLE_SECONDS: f32 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuAction {
    Stay,
    NextMatch,
    Lobby,
}

pub(crate) struct PaintScreen {
    pub(super) session: Session,
    view: View,
    controls: Controls,
    /// The choices that the lobby reopens with.
    chosen: LobbyChoices,
    pause: Option<PauseMenu>,
    menu: Menu,
    has_menu: bool,
    had_lesson: bool,
}

impl PaintScreen {
    pub fn new(graphics: &Graphics, session: Session) -> Self {
        Self {
            session,
            view: View::new(graphics),
            controls: Controls::default(),
            chosen: LobbyChoices::default(),
            pause: None,
            menu: Menu::default(),
            has_menu: false,
            had_lesson: false,
        }
    }

    pub(super) fn returning_to(self, chosen: LobbyChoices) -> Self {
        Self { chosen, ..self }
    }

    fn read_controls(&mut self, frame: &Frame<'_>) -> Input {
        self.controls.read(frame);
        // In a frame with no tick, peek at the direction, so that a tap is kept for the next tick.
        let direction = if frame.ticks > 0 {
            self.controls.take_direction()
        } else {
            self.controls.clone().take_direction()
        };
        let input = Input {
            lays_mine: frame.asks_for(Action::Pour),
            teleports: frame.asks_for(Action::Teleport),
            ..Input::toward(glam::vec2(direction.x, -direction.y))
        };
        if self.has_menu { Input::default() } else { input }
    }

    fn show_pause(&mut self, frame: &mut Frame<'_>) -> Option<Transition> {
        let mut rows =
            vec![Row::new(tr!("paint-leave"), MenuAction::Lobby).about(tr!(self.leaving())).asks_first()];
        if !self.session.is_guest() {
            let new_match = match self.had_lesson {
                true => Row::new(tr!("paint-skip-lesson"), MenuAction::NextMatch),
                false => Row::new(tr!("paint-new-match"), MenuAction::NextMatch)
                    .about(tr!("paint-new-match-about"))
                    .asks_first(),
            };
            rows.insert(0, new_match);
        }
        match self.pause.as_mut()?.show(frame, Page::room(frame.ui), rows)? {
            Paused::Title => Some(Transition::Title),
            Paused::Resume => self.apply_choice(MenuAction::Stay),
            Paused::Own(choice) => self.apply_choice(choice),
        }
    }

    fn leaving(&self) -> &'static str {
        match (self.session.is_solo(), self.session.is_guest()) {
            (true, _) => "paint-leave-solo",
            (_, true) => "paint-leave-guest",
            _ => "paint-leave-host",
        }
    }

    fn apply_choice(&mut self, choice: MenuAction) -> Option<Transition> {
        match choice {
            MenuAction::Lobby => return Some(back_to_lobby(self.chosen.clone())),
            MenuAction::NextMatch => {
                self.session.ask_for_next_match();
                self.session.advance(ticks(0.1));
            }
            MenuAction::Stay => {}
        }
        self.pause = None;
        None
    }

    fn show_results(
        &mut self,
        frame: &Frame<'_>,
        render_state: &RenderState,
        winner: Option<Seat>,
    ) -> Option<Transition> {
        let (heading, colour) = match winner {
            None => (tr!("draw"), CREAM),
            Some(seat) if render_state.seat == winner => (tr!("victory"), COLOURS[seat]),
            Some(seat) => (tr!("paint-wins", name = name_of(render_state, seat)), COLOURS[seat]),
        };
        let players = &render_state.state.players;
        let mut seats: Vec<Seat> = (0..SEATS).collect();
        seats.sort_by_key(|&seat| std::cmp::Reverse(players[seat].score));
        let line = |&seat: &Seat| {
            let player = &players[seat];
            tr!(
                "paint-result",
                name = name_of(render_state, seat),
                score = player.score,
                level = player.level(),
                thefts = player.thefts
            )
        };
        let page = Page { heading, colour, text: seats.iter().map(line).collect::<Vec<_>>().join("\n") };
        let seconds = INTERMISSION_TICKS.saturating_sub(render_state.state.clock).div_ceil(TICKS_PER_SECOND);
        let first = match self.session.is_solo() {
            true => Row::new(tr!("play-again"), MenuAction::NextMatch),
            false => Row::new(tr!("paint-next-match", seconds = seconds), MenuAction::Stay),
        };
        let rows = [first, Row::new(tr!("paint-leave"), MenuAction::Lobby)];
        let back = if self.session.is_solo() { MenuAction::Lobby } else { MenuAction::Stay };
        let (choice, _) = page.show(frame.ui, Page::room(frame.ui), &mut self.menu, &rows, back)?;
        self.apply_choice(choice)
    }

    fn show_error(&mut self, frame: &Frame<'_>, error: &NetError) -> Option<Transition> {
        let page = Page {
            heading: tr!("paint-disconnected"),
            colour: ALARM,
            text: ui::capitalised(&error.message_text()),
        };
        page.show(frame.ui, Page::room(frame.ui), &mut self.menu, &[Row::new(tr!("back"), ())], ())?;
        self.apply_choice(MenuAction::Lobby)
    }

    /// In a networked game, tells the player that the match goes on while paused, or on which port friends
    /// can join.
    fn show_link(&self, frame: &Frame<'_>, render_state: &RenderState) {
        let text = match self.session.listening {
            _ if self.session.is_solo() => return,
            _ if self.pause.is_some() => tr!("paint-goes-on"),
            Some(address) if render_state.names.iter().flatten().count() == 1 => {
                tr!("paint-hosting", port = address.port().to_string())
            }
            _ => return,
        };
        let corner = frame.ui.ctx().content_rect().left_top();
        paint::pill(frame.ui.painter(), corner + vec2(126.0, 32.0), 200.0, &text, body(14.0), CREAM);
    }
}

fn results_are_due(render_state: &RenderState) -> Option<Option<Seat>> {
    match render_state.state.phase {
        Phase::Over(winner) if render_state.state.clock >= BEFORE_RESULTS => Some(winner),
        _ => None,
    }
}

impl Screen for PaintScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let (aim, is_solo) = (self.read_controls(frame), self.session.is_solo());
        let is_still = self.has_menu && is_solo;
        self.session.with_client(|client| client.steer(aim));
        self.session.advance(if is_still { 0 } else { frame.ticks });
        let lesson = self.session.lesson();
        if std::mem::replace(&mut self.had_lesson, lesson.is_some()) && lesson.is_none() {
            frame.app.user_data.progress.record(LESSON_RECORD, Best { score: 0, cost: 0 }, false);
            frame.app.save();
        }
        let (events, error) = self
            .session
            .with_client(|client| (Vec::from(std::mem::take(&mut client.events)), client.error.clone()));
        let Some(render_state) =
            self.session.render_state(if is_still { 1.0 } else { frame.tick_fraction() })
        else {
            return Ok(self.apply_choice(MenuAction::Lobby).unwrap_or(Transition::Stay));
        };
        let seconds = if is_still { 0.0 } else { frame.seconds };
        frame.app.pass_time(if self.has_menu { 0.0 } else { seconds });
        self.view.show_play(frame, &render_state, &events, aim, lesson, seconds as f32);
        self.view.show_world(frame, &render_state, seconds as f32);
        self.show_link(frame, &render_state);

        // A new menu is first shown in the next frame, or it would react to the key that opened it.
        let (results, had_menu) = (results_are_due(&render_state), self.has_menu);
        let flow = match (&error, results) {
            _ if !had_menu => {
                self.menu = Menu::default();
                self.menu.ignores_space = true;
                if frame.asks_for(Action::Pause) || (is_solo && ui::lost_focus(frame.ui)) {
                    let menu = PauseMenu::new(RULES, self.leaving()).asks_before_leaving();
                    self.pause = Some(if is_solo { menu } else { menu.without_pausing() });
                }
                None
            }
            (Some(error), _) => self.show_error(frame, error),
            _ if self.pause.is_some() => self.show_pause(frame),
            (_, Some(winner)) => self.show_results(frame, &render_state, winner),
            _ => None,
        };
        let render_state = self.session.render_state(1.0).unwrap_or(render_state);
        self.has_menu = self.pause.is_some() || error.is_some() || results_are_due(&render_state).is_some();
        if !(had_menu && self.has_menu) {
            frame.ui.ctx().request_repaint();
        } else if !is_solo && error.is_none() {
            frame.ui.ctx().request_repaint_after_secs(IDLE_SECONDS);
        }
        Ok(flow.unwrap_or(Transition::Stay))
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.view.take_scene()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(self.view.custom_pass())
    }

    fn shows_cursor(&self) -> bool {
        self.has_menu
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.view = View::new(graphics);
        Ok(())
    }

    fn leave(&mut self, _: &mut AppContext) {
        self.session.end();
    }
}
