//! A room in the window: the wait for a friend, the games, and what comes between them.

use std::time::Duration;

use egui::{Pos2, pos2};

use super::overlay;
use super::record::Terms;
use super::session::{SEND_PERIOD, Session};
use super::visit::Visit;
use crate::app::audio::Cue;
use crate::app::context::AppContext;
use crate::app::menus::{PauseMenu, Paused};
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::games::bingo::controls::Controls;
use crate::games::bingo::foresight::HintState;
use crate::games::bingo::rules::versus::Series;
use crate::games::bingo::rules::{Command, Game, Input, Match, Players, Side, Stage};
use crate::games::bingo::saved_games::GameSaver;
use crate::games::bingo::screen::{Desk, RESULT_DELAY_TICKS};
use crate::games::bingo::view::menus::{self, MenuAction};
use crate::games::bingo::view::{Button, Layout, hud, previews};
use crate::games::bingo::{RULES, Route};
use crate::platform::clock::{self, Stopwatch};
use crate::platform::page;
use crate::platform::rooms::RoomAddress;
use crate::render::{Graphics, RenderScene};
use crate::sand::Engine;
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::theme::body;
use crate::ui::{self, Menu, Page, Row, paint};

/// With more of the other's pour waiting than this, it is shown at twice its speed.
const MAX_LAG_TICKS: u32 = 36;
/// How much of a frame goes to replaying a game that is under way, or half of the last frame if that is more.
const CATCH_UP_TIME: Duration = Duration::from_millis(20);
/// How long leaving waits for the relay to pass the word on.
const FAREWELL_TIME: Duration = Duration::from_millis(600);
/// How quickly a pointer that is heard of ten times a second glides to its place, per second.
const POINTER_EASING: f32 = 14.0;

/// Both players' commands, with the person at this end.
struct Seated<'a> {
    session: &'a mut Session,
    controls: Option<&'a mut Controls>,
}

impl Players for Seated<'_> {
    fn next(&mut self, game: &Game, sand: &mut dyn Engine) -> Result<Option<Command>> {
        // Keys steer in the other's turn too.
        let input = self.controls.as_mut().map(|controls| controls.tick(game));
        self.session.next(game, sand, |_| Ok(input.map(Command::from)))
    }

    /// Keeps the sand's report up to date at every tick, which the session needs.
    fn play(
        &mut self,
        game: &mut Game,
        sand: &mut dyn Engine,
        stop: &mut dyn FnMut(&Game) -> bool,
    ) -> Result<()> {
        while let Some(command) = self.next(game, sand)? {
            game.tick(&command, sand);
            sand.wait()?;
            if stop(game) {
                break;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum RoomAction {
    CopyLink,
    Menu(MenuAction),
}

pub(crate) struct RemoteScreen {
    visit: Visit,
    /// An empty board until the first game begins.
    game_match: Match,
    has_begun: bool,
    is_catching_up: bool,
    is_saved: bool,
    /// The turn of this end's player that was last announced.
    announced_turn: usize,
    ticks_over: u32,
    /// Where each player's pointer is drawn, in board pixels.
    pointers: [Option<Pos2>; 2],
    is_leaving_room: bool,
    desk: Desk,
    pause_menu: Option<PauseMenu>,
    menu: Menu,
}

impl RemoteScreen {
    /// If the room is new, it gets the default options.
    pub fn joining(
        graphics: &Graphics,
        app: &AppContext,
        room: RoomAddress,
        seed: Option<u32>,
    ) -> Result<Self> {
        Self::new(graphics, Visit::join(room, Terms { seed: seed_or_new(seed), ..Terms::default() }, app)?)
    }

    pub(super) fn new(graphics: &Graphics, visit: Visit) -> Result<Self> {
        let mut game_match = Match::new(Stage::versus(), 0)?;
        page::set_fragment(&visit.fragment());
        Ok(Self {
            visit,
            desk: Desk::new(graphics, &mut game_match, Controls::default())?,
            game_match,
            has_begun: false,
            is_catching_up: false,
            is_saved: false,
            announced_turn: 0,
            ticks_over: 0,
            pointers: [None; 2],
            is_leaving_room: false,
            pause_menu: None,
            menu: Menu::default(),
        })
    }

    fn is_over(&self) -> bool {
        self.game_match.game().outcome().is_some() || self.visit.session.stop().is_some()
    }

    fn is_own_turn(&self) -> bool {
        self.has_begun
            && !self.is_over()
            && self.visit.session.own_side() == Some(self.game_match.game().turn)
    }

    fn begin_game_if_due(&mut self, app: &mut AppContext) -> Result<()> {
        let session = &mut self.visit.session;
        let Some((terms, is_under_way)) = session.take_new_game() else { return Ok(()) };
        self.game_match = Match::new(terms.options.stage()?, terms.seed)?;
        self.game_match.name_players(Side::BOTH.map(|side| session.name(side)));
        self.has_begun = true;
        self.is_catching_up = is_under_way;
        self.is_saved = false;
        self.announced_turn = 0;
        self.ticks_over = 0;
        self.menu = Menu::default();
        self.desk.controls.release();
        self.desk.foresight.clear();
        app.sound.play(Cue::Chime(1));
        Ok(())
    }

    /// Replays, for part of a frame, what happened before this end came or while its window was hidden.
    fn catch_up(&mut self, frame_seconds: f64) -> Result<()> {
        let began = Stopwatch::start();
        let limit = CATCH_UP_TIME.max(Duration::from_secs_f64(frame_seconds / 2.0));
        let is_time_up = |_: &Game| began.elapsed() > limit;
        self.game_match
            .fast_forward(&mut Seated { session: &mut self.visit.session, controls: None }, is_time_up)?;
        self.is_catching_up = is_time_up(self.game_match.game());
        Ok(())
    }

    fn play(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Result<()> {
        let (turns_behind, ticks_behind) = self.visit.session.lag();
        if self.is_catching_up || (turns_behind > 1 && !self.is_over()) {
            self.catch_up(frame.seconds)?;
        }
        let settings = &frame.app.user_data.settings;
        if self.pause_menu.is_some() {
            self.desk.follow_pointer(frame, layout);
        } else {
            self.desk.read_input(frame, layout, self.game_match.game());
        }
        let ticks = match ticks_behind > MAX_LAG_TICKS {
            _ if self.is_catching_up => 0,
            true => 2 * frame.ticks,
            false => frame.ticks,
        };
        self.desk.table.animator.is_brisk = settings.animation_speed() >= 1.0;
        let mut players =
            Seated { session: &mut self.visit.session, controls: Some(&mut self.desk.controls) };
        self.desk.table.advance(
            &mut self.game_match,
            ticks,
            layout.animation_speed(settings),
            &mut players,
        )?;
        self.desk.table.tick_fraction = frame.tick_fraction();
        self.move_pointers(frame.seconds as f32);

        let shows_ghost = settings.ghost && self.is_own_turn() && !self.is_catching_up;
        self.desk.foresight.update(
            &mut self.game_match,
            shows_ghost.then(|| self.desk.table.pointer.place()),
            frame.app,
        )?;
        self.desk.table.make_sound(&mut frame.app.sound);
        let turn = self.game_match.game().turns;
        if self.is_own_turn()
            && !self.is_catching_up
            && std::mem::replace(&mut self.announced_turn, turn) != turn
        {
            frame.app.sound.play(Cue::Choose);
        }
        if self.is_over() {
            self.ticks_over = self.ticks_over.saturating_add(frame.ticks);
            self.keep_replay(frame.app);
        }
        frame.app.pass_time(frame.seconds);
        Ok(())
    }

    /// Puts the funnel where the player whose turn it is points, and tells the others of the own pointer.
    fn move_pointers(&mut self, seconds: f32) {
        let session = &mut self.visit.session;
        let game = self.game_match.game();
        session.move_own_pointer(self.desk.controls.input(false).place());
        let to_point = |[x, y]: [u32; 2]| pos2(x as f32, y as f32);
        let is_pouring = self.desk.table.pointer.pouring && game.can_pour() && session.absentee().is_none();
        for side in Side::BOTH {
            let shown = &mut self.pointers[side as usize];
            let heard = session.pointer(side).map(to_point);
            *shown = match (*shown, heard) {
                _ if session.own_side() == Some(side) => heard,
                _ if side == game.turn && is_pouring => Some(to_point(self.desk.table.pointer.place())),
                (Some(shown), Some(heard)) => {
                    Some(shown.lerp(heard, 1.0 - (-POINTER_EASING * seconds).exp()))
                }
                (shown, heard) => heard.or(shown),
            };
        }
        if let Some(at) = self.pointers[game.turn as usize] {
            self.desk.table.pointer =
                Input { x: at.x.round() as u32, y: at.y.round() as u32, pouring: is_pouring };
        }
    }

    fn keep_replay(&mut self, app: &mut AppContext) {
        if !std::mem::replace(&mut self.is_saved, true) {
            let game = self.game_match.game();
            GameSaver::new(game).finish(game, app);
        }
    }

    fn show(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Option<RoomAction> {
        let is_live = self.pause_menu.is_none() && !self.is_over();
        let buttons = [
            Button { label: tr!("remote-link-button"), is_enabled: is_live },
            Button { label: tr!("ghost"), is_enabled: is_live && self.visit.session.own_side().is_some() },
            Desk::view_button(layout, is_live),
        ];
        let clicked =
            self.desk.presenter.show(frame, self.game_match.game(), &mut self.desk.table, layout, &buttons);
        if !self.is_over() {
            self.paint_help(frame, layout);
        }
        if buttons[2].is_enabled && (clicked == Some(2) || frame.asks_for(Action::View)) {
            frame.app.user_data.settings.flat_view ^= true;
            frame.app.save();
        }
        [RoomAction::CopyLink, RoomAction::Menu(MenuAction::ToggleGhost)].get(clicked?).copied()
    }

    fn paint_help(&self, frame: &Frame<'_>, layout: &Layout) {
        let painter = frame.ui.painter();
        let session = &self.visit.session;
        let game = self.game_match.game();
        if let Some(ghost) = &self.desk.foresight.ghost {
            if game.can_pour() {
                previews::open_lines(painter, layout.board, &game.board);
            }
            previews::ghost(painter, layout.board, game, ghost);
        }
        let idle = game.turn.other();
        if let Some(at) = self.pointers[idle as usize] {
            overlay::paint_pointer(painter, layout.board, at, idle, &session.name(idle));
        }
        hud::paint_standing(painter, layout, &overlay::standing(session));
        match overlay::hint(session, game) {
            Some((text, colour)) => {
                paint::pill(painter, layout.hint, layout.hint_width, &text, body(15.0), colour)
            }
            None => hud::paint_hint(
                painter,
                layout,
                game,
                &frame.app.user_data.settings.keys,
                HintState::NotAsked,
            ),
        }
    }

    /// Until the first game begins, and if none ever can.
    fn show_waiting(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Option<RoomAction> {
        self.desk.presenter.show_beside_menu(
            frame,
            self.game_match.game(),
            &mut self.desk.table,
            layout.board,
        );
        frame.app.pass_time(frame.seconds);
        let back = RoomAction::Menu(MenuAction::Back);
        let (page, rows) = match self.visit.session.stop() {
            Some(stop) => (
                Page { text: ui::capitalised(&stop.message()), ..Page::new(tr!("remote-no-game")) },
                vec![Row::new(tr!("back"), back)],
            ),
            None => (
                overlay::waiting_page(&self.visit),
                vec![Row::new(tr!("remote-copy"), RoomAction::CopyLink), Row::new(tr!("cancel"), back)],
            ),
        };
        let room = Page::room(frame.ui).expand2(egui::vec2(50.0, 0.0));
        page.show(frame.ui, room, &mut self.menu, &rows, back).map(|(action, _)| action)
    }

    fn leaving_message(&self) -> &'static str {
        if self.visit.session.own_side().is_some() { "remote-leave-about" } else { "remote-unwatch-about" }
    }

    fn show_menu(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Option<RoomAction> {
        let (ui, leaving_message) = (frame.ui, self.leaving_message());
        if let Some(pause_menu) = &mut self.pause_menu {
            let ghost = if frame.app.user_data.settings.ghost { tr!("on") } else { tr!("off") };
            let rows = vec![
                Row::new(tr!("remote-copy"), RoomAction::CopyLink).about(tr!("remote-copy-about")),
                Row::stepper(tr!("ghost"), ghost, RoomAction::Menu(MenuAction::ToggleGhost))
                    .about(tr!("ghost-about")),
                Row::new(tr!("remote-leave"), RoomAction::Menu(MenuAction::Back))
                    .about(tr!(leaving_message))
                    .asks_first(),
            ];
            return Some(match pause_menu.show(frame, layout.dialog, rows)? {
                Paused::Resume => RoomAction::Menu(MenuAction::Resume),
                Paused::Title => RoomAction::Menu(MenuAction::Title),
                Paused::Own(action) => action,
            });
        }
        if self.is_over() {
            let ticks = self.ticks_over.checked_sub(RESULT_DELAY_TICKS)?;
            let result = overlay::result(&self.visit.session, self.game_match.game());
            return result.show(ui, layout, &mut self.menu, ticks).map(RoomAction::Menu);
        }
        let opens = ui::button(ui, layout.pause_button, &tr!("remote-menu")) || frame.asks_for(Action::Pause);
        opens.then_some(RoomAction::Menu(MenuAction::Pause))
    }

    fn follow(&mut self, action: RoomAction, frame: &mut Frame<'_>) -> Transition {
        match action {
            RoomAction::CopyLink => {
                frame.ui.ctx().copy_text(self.visit.link());
                frame.app.notices.push(tr!("remote-copied"));
            }
            RoomAction::Menu(MenuAction::ToggleGhost) => {
                frame.app.user_data.settings.ghost ^= true;
                frame.app.save();
            }
            RoomAction::Menu(MenuAction::Again) => self.visit.session.ask_for_rematch(),
            RoomAction::Menu(MenuAction::Pause) => {
                self.pause_menu = Some(
                    PauseMenu::new(RULES, self.leaving_message()).without_pausing().asks_before_leaving(),
                );
                self.desk.controls.release();
            }
            RoomAction::Menu(MenuAction::Back) => {
                self.is_leaving_room = true;
                return Route::WithFriend(Series::starting_with(&self.game_match.game().stage)).open();
            }
            RoomAction::Menu(MenuAction::Title) => {
                self.is_leaving_room = true;
                return Transition::Title;
            }
            RoomAction::Menu(_) => self.pause_menu = None,
        }
        Transition::Stay
    }
}

impl Screen for RemoteScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        self.visit.session.update(clock::now());
        self.begin_game_if_due(frame.app)?;
        let mut layout = Layout::of(frame);
        let action = if self.has_begun {
            self.play(frame, &layout)?;
            layout.is_aside_taken = self.ticks_over >= RESULT_DELAY_TICKS;
            let clicked = self.show(frame, &layout);
            self.show_menu(frame, &layout).or(clicked)
        } else {
            self.show_waiting(frame, &layout)
        };
        let is_result_still = self.ticks_over >= RESULT_DELAY_TICKS + menus::ANIMATION_TICKS;
        let is_at_rest =
            !self.has_begun || (is_result_still && self.desk.table.is_at_rest(self.game_match.game()));
        self.desk.presenter.ask_for_frames(frame, is_at_rest && action.is_none());
        frame.ui.ctx().request_repaint_after(SEND_PERIOD);
        Ok(action.map_or(Transition::Stay, |action| self.follow(action, frame)))
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.desk.renew(graphics, &mut self.game_match)
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.desk.presenter.scene.take()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(&mut self.desk.table.glass)
    }

    /// Asks to be called again for as long as the room is open, which keeps the seat while the window is hidden.
    fn save_work(&mut self, _: &mut AppContext, is_leaving: bool) -> bool {
        self.visit.session.update(clock::now());
        is_leaving
    }

    /// Closing the window in mid-game only drops out, and the seat waits.
    fn leave(&mut self, app: &mut AppContext) {
        if self.is_leaving_room || self.is_over() {
            self.keep_replay(app);
            page::set_fragment("");
            self.visit.session.leave_and_wait(FAREWELL_TIME);
        }
    }
}
