//! A recorded game being watched.

use std::path::PathBuf;

use super::gif_export;
use super::rules::{Match, Mode, Playback, Replay, cpu_sand};
use super::table::Table;
use super::view::{Button, Layout, Presenter};
use super::{LobbyPage, Route};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::platform::storage::files;
use crate::platform::tasks::Task;
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::theme::{CREAM, body};
use crate::ui::{self, Menu, Page, Row, StepDirection, paint};

/// The playback speeds, in halves of the normal one.
const SPEEDS: [u32; 5] = [1, 2, 4, 8, 16];

#[derive(Clone, Copy)]
enum ReplayAction {
    Resume,
    Turn,
    Speed,
    Export,
    Share,
    Review,
    Leave,
}

pub(crate) struct ReplayScreen {
    game_match: Match,
    table: Table,
    presenter: Presenter,
    replay: Replay,
    path: PathBuf,
    is_paused: bool,
    /// An index into [`SPEEDS`].
    speed: u32,
    leftover_half_tick: u32,
    menu: Option<Menu>,
    export: Option<Task<PathBuf>>,
}

impl ReplayScreen {
    pub fn new(graphics: &Graphics, path: PathBuf, replay: Replay) -> Result<Self> {
        let mut game_match = Match::at_start_of(&replay)?;
        let table = Table::new(graphics, &mut game_match)?;
        let presenter = Presenter::for_replay(graphics);
        Ok(Self {
            game_match,
            table,
            presenter,
            replay,
            path,
            is_paused: false,
            speed: 1,
            leftover_half_tick: 0,
            menu: None,
            export: None,
        })
    }

    fn turns(&self) -> usize {
        self.replay.moves.len().max(1)
    }

    /// Goes to the next or the previous turn. One past the last is the end of the game.
    fn seek(&mut self, turn: StepDirection) -> Result<()> {
        let game = self.game_match.game();
        let now = game.turns + usize::from(game.outcome().is_some());
        let wanted = if turn == StepDirection::Next { now + 1 } else { now.saturating_sub(1).max(1) };
        if turn == StepDirection::Back {
            self.game_match.rewind(wanted)?;
        }
        if self.game_match.game().turns < wanted {
            self.game_match.fast_forward(&mut Playback(&self.replay.moves), |game| game.turns >= wanted)?;
        }
        Ok(())
    }

    fn change_speed(&mut self, turn: StepDirection) {
        self.speed = turn.along(0..=SPEEDS.len() as u32 - 1, 1, self.speed);
    }

    fn speed_text(&self) -> String {
        format!("×{}", SPEEDS[self.speed as usize] as f32 / 2.0)
    }

    fn turn_text(&self) -> String {
        tr!("turn-of", turn = self.game_match.game().turns.min(self.turns()), turns = self.turns())
    }

    /// Exports on the CPU engine, which leaves the GPU to the window. The GIF goes beside the replay.
    fn begin_export(&mut self) {
        let replay = self.replay.clone();
        let name = |number| {
            self.path.with_extension(if number == 1 { "gif".to_owned() } else { format!("{number}.gif") })
        };
        let path = (1..10_000).map(name).find(|path| !files::exists(path)).unwrap_or_else(|| name(0));
        let work = move |_: &_| {
            let sand = &mut cpu_sand();
            let mut ticks = 0;
            replay.finish(&mut replay.start(sand)?, sand, &mut |_| ticks += 1)?;
            gif_export::export(&replay, ticks, sand, &path, &mut |_| {}).map(|()| path)
        };
        self.export = Some(Task::spawn("GIF export", work));
    }

    fn report_export(ended: Option<Result<PathBuf>>, app: &mut AppContext) {
        match ended {
            Some(Ok(path)) => app.notices.push(tr!("saved-file", file = path.display().to_string())),
            Some(Err(problem)) => app.report(&problem),
            None => {}
        }
    }

    fn show_menu(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Result<Transition> {
        let rows = [
            Row::new(tr!("resume"), ReplayAction::Resume),
            Row::stepper(tr!("turn"), self.turn_text(), ReplayAction::Turn),
            Row::stepper(tr!("speed"), self.speed_text(), ReplayAction::Speed),
            Row::new(
                if self.export.is_some() { tr!("exporting") } else { tr!("export-gif") },
                ReplayAction::Export,
            )
            .only_if(self.export.is_none()),
            Row::new(tr!("share"), ReplayAction::Share).about(tr!("share-about")),
            Row::new(tr!("review"), ReplayAction::Review).only_if(
                self.export.is_none()
                    && self.replay.stage.mode != Mode::Versus
                    && self.replay.stage.puzzle.is_none()
                    && !self.replay.moves.is_empty(),
            ),
            // Leaving waits for the file, which would freeze the window.
            Row::new(tr!("leave"), ReplayAction::Leave).only_if(self.export.is_none()),
        ];
        let Some(menu) = &mut self.menu else { return Ok(Transition::Stay) };
        // It stands aside, since its Turn row changes the board.
        let room =
            layout.aside.intersect(layout.dialog.translate(layout.aside.center() - layout.dialog.center()));
        match Page::new(tr!("replay")).show(frame.ui, room, menu, &rows, ReplayAction::Resume) {
            Some((ReplayAction::Resume, _)) => self.menu = None,
            Some((ReplayAction::Turn, turn)) => self.seek(turn)?,
            Some((ReplayAction::Speed, turn)) => self.change_speed(turn),
            Some((ReplayAction::Export, _)) => self.begin_export(),
            Some((ReplayAction::Share, _)) => frame.app.share(self.replay.shared().to_code()),
            Some((ReplayAction::Review, _)) => return Ok(Route::Review(Box::new(self.replay.clone())).open()),
            Some((ReplayAction::Leave, _)) => {
                return Ok(Route::Lobby(LobbyPage::Replays, self.path.to_string_lossy().into()).open());
            }
            None => {}
        }
        Ok(Transition::Stay)
    }
}

impl Screen for ReplayScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let is_live = self.menu.is_none();
        let mut layout = Layout::of(frame);
        layout.is_aside_taken = !is_live;
        Self::report_export(Task::poll(&mut self.export), frame.app);
        if self.export.is_some() {
            frame.ui.ctx().request_repaint_after_secs(0.2);
        }
        let is_running = is_live && !self.is_paused;
        let halves =
            self.leftover_half_tick + if is_running { frame.ticks * SPEEDS[self.speed as usize] } else { 0 };
        self.leftover_half_tick = halves % 2;
        self.table.advance(
            &mut self.game_match,
            halves / 2,
            layout.animation_speed(&frame.app.user_data.settings),
            &mut Playback(&self.replay.moves),
        )?;
        // At other speeds the ticks of the frame are not those of the game.
        self.table.tick_fraction = if is_running && self.speed == 1 { frame.tick_fraction() } else { 1.0 };
        if is_running {
            self.table.make_sound(&mut frame.app.sound);
            frame.app.pass_time(frame.seconds);
            self.presenter.ask_for_frames(frame, self.table.is_at_rest(self.game_match.game()));
        }

        let labels =
            [tr!("earlier"), if self.is_paused { tr!("play-on") } else { tr!("pause") }, tr!("later")];
        let clicked = self.presenter.show(
            frame,
            self.game_match.game(),
            &mut self.table,
            &layout,
            &labels.map(|label| Button { label, is_enabled: is_live }),
        );
        if !is_live {
            let flow = self.show_menu(frame, &layout);
            if self.menu.is_none() {
                frame.ui.ctx().request_repaint();
            }
            return flow;
        }
        let status = tr!("replay-status", turn = self.turn_text(), speed = self.speed_text());
        paint::pill(frame.ui.painter(), layout.hint, layout.hint_width, &status, body(15.0), CREAM);
        let asks = |action, button| frame.asks_for(action) || clicked == Some(button);
        for (turn, action, button) in
            [(StepDirection::Back, Action::Left, 0), (StepDirection::Next, Action::Right, 2)]
        {
            if asks(action, button) {
                self.seek(turn)?;
            }
        }
        for (turn, action) in [(StepDirection::Back, Action::Down), (StepDirection::Next, Action::Up)] {
            if frame.asks_for(action) {
                self.change_speed(turn);
            }
        }
        self.is_paused ^= asks(Action::Pour, 1);
        if ui::button(frame.ui, layout.pause_button, &tr!("menu")) || frame.asks_for(Action::Pause) {
            self.menu = Some(Menu::default());
        }
        if frame.asks_for(Action::Skip) {
            self.table.skip(self.game_match.game());
        }
        if frame.asks_for(Action::View) {
            frame.app.user_data.settings.flat_view ^= true;
        }
        // egui draws once more after any input, which shows whatever that input changed.
        Ok(Route::of_dropped_file(frame).map_or(Transition::Stay, Route::open))
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.table = Table::new(graphics, &mut self.game_match)?;
        self.presenter = Presenter::for_replay(graphics);
        Ok(())
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.presenter.scene.take()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(&mut self.table.glass)
    }

    fn leave(&mut self, app: &mut AppContext) {
        Self::report_export(self.export.take().map(Task::wait), app);
    }
}
