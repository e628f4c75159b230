//! An action game as a screen: its opening menu, its play, its pause and its ending.

use super::{Controls, Ending, Game};
use crate::app::context::AppContext;
use crate::app::menus::{PauseMenu, Paused};
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::clock::ticks;
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::{self, Menu, Page, Row};

/// The game runs on for this long after it ends, before the result page covers it.
const ENDING_TICKS: u32 = ticks(2.0);

/// A record in the making is saved this often.
const RECORD_TICKS: u32 = ticks(3.0);

enum Phase<Start> {
    Opening,
    Rules,
    Playing,
    Paused(Box<PauseMenu>),
    /// The result, and the ticks since the game ended.
    Over(Ending<Start>, u32),
}

#[derive(Clone, Copy)]
enum MenuAction<Start> {
    Start(Start),
    Pause,
    Resume,
    Rules,
    Opening,
    Title,
}

pub(crate) struct ArcadeScreen<G: Game> {
    pub game: G,
    start: G::Start,
    seed: Option<u32>,
    phase: Phase<G::Start>,
    menu: Menu,
    controls: Controls,
    scene: Option<RenderScene>,
    ticks_since_record: u32,
}

impl<G: Game> ArcadeScreen<G> {
    /// With `at_once` there is no opening menu.
    pub fn new(graphics: &Graphics, start: G::Start, seed: Option<u32>, at_once: bool) -> Result<Self> {
        Ok(Self {
            game: G::new(graphics, start, seed_or_new(seed))?,
            start,
            seed,
            phase: if at_once { Phase::Playing } else { Phase::Opening },
            menu: Menu::default(),
            controls: Controls::default(),
            scene: None,
            ticks_since_record: 0,
        })
    }

    fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Over(_, ..ENDING_TICKS))
    }

    fn play(&mut self, frame: &mut Frame<'_>) -> Result<()> {
        if let Phase::Over(_, ticks) = &mut self.phase {
            *ticks += frame.ticks;
        } else {
            self.controls.read(frame);
        }
        self.game.play(frame, &mut self.controls)?;
        self.ticks_since_record += frame.ticks;
        if matches!(self.phase, Phase::Playing)
            && let Some(ending) = self.game.ending(&frame.app.user_data.progress)
        {
            self.phase = Phase::Over(ending, 0);
            self.controls = Controls::default();
            self.menu.ignores_space = true;
            self.record(frame.app);
        }
        frame.ui.ctx().request_repaint();
        Ok(())
    }

    fn record(&mut self, app: &mut AppContext) {
        self.ticks_since_record = 0;
        let before = app.user_data.progress.clone();
        self.game.record(&mut app.user_data.progress);
        if app.user_data.progress != before {
            app.save();
        }
    }

    fn show_menu(&mut self, frame: &mut Frame<'_>) -> Option<MenuAction<G::Start>> {
        let (ui, area) = (frame.ui, Page::room(frame.ui));
        let mut offer = |page: &Page, starts: Vec<Row<G::Start>>, others: &[(&str, MenuAction<G::Start>)]| {
            let mut rows: Vec<_> = starts.into_iter().map(|row| row.map(MenuAction::Start)).collect();
            rows.extend(others.iter().map(|&(label, choice)| Row::new(tr!(label), choice)));
            rows.push(Row::new(tr!("title-screen"), MenuAction::Title));
            page.show(ui, area, &mut self.menu, &rows, MenuAction::Title).map(|(choice, _)| choice)
        };
        match &mut self.phase {
            Phase::Opening => {
                let page = Page { text: tr!(format!("{}-about", G::NAME)), ..Page::new(tr!(G::NAME)) };
                offer(&page, G::starts(&frame.app.user_data.progress), &[("rules", MenuAction::Rules)])
            }
            Phase::Over(_, ..ENDING_TICKS) => None,
            Phase::Over(Ending { page, rows }, _) => {
                let again = rows.iter().filter_map(|row| Some(Row::new(row.label.clone(), row.choice?)));
                offer(page, again.collect(), &[("menu", MenuAction::Opening)])
            }
            Phase::Rules => G::RULES.show(ui, area, &mut self.menu).then_some(MenuAction::Opening),
            Phase::Playing => {
                (frame.asks_for(Action::Pause) || ui::lost_focus(ui)).then_some(MenuAction::Pause)
            }
            Phase::Paused(pause) => {
                let own = vec![
                    Row::new(tr!("restart"), MenuAction::Start(self.start))
                        .about(tr!("run-ends-about"))
                        .asks_first(),
                    Row::new(tr!("menu"), MenuAction::Opening).about(tr!("run-ends-about")).asks_first(),
                ];
                pause.show(frame, area, own).map(|paused| match paused {
                    Paused::Resume => MenuAction::Resume,
                    Paused::Title => MenuAction::Title,
                    Paused::Own(choice) => choice,
                })
            }
        }
    }

    fn reopen(&self, start: G::Start, at_once: bool) -> Transition {
        let seed = self.seed;
        Transition::open(move |graphics, _| Self::new(graphics, start, seed, at_once))
    }
}

impl<G: Game> Screen for ArcadeScreen<G> {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        if self.is_running() {
            self.play(frame)?;
        }
        let has_hud = !matches!(self.phase, Phase::Opening | Phase::Rules);
        let fraction = if self.is_running() { frame.tick_fraction() } else { 1.0 };
        self.scene = Some(self.game.show(frame, fraction, has_hud));
        let Some(choice) = self.show_menu(frame) else { return Ok(Transition::Stay) };
        frame.ui.ctx().request_repaint();
        self.phase = match choice {
            MenuAction::Start(start) => return Ok(self.reopen(start, true)),
            MenuAction::Opening if has_hud => return Ok(self.reopen(self.start, false)),
            MenuAction::Title => return Ok(Transition::Title),
            MenuAction::Opening => Phase::Opening,
            MenuAction::Rules => Phase::Rules,
            MenuAction::Pause => {
                Phase::Paused(Box::new(PauseMenu::new(G::RULES, "run-ends-about").asks_before_leaving()))
            }
            MenuAction::Resume => Phase::Playing,
        };
        // Reset the controls, or a key released while a menu was open would stay held.
        self.menu = Menu::default();
        self.controls = Controls::default();
        Ok(Transition::Stay)
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.scene.take()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.game.custom_pass()
    }

    fn shows_cursor(&self) -> bool {
        !self.is_running()
    }

    fn captures_cursor(&self) -> bool {
        G::CAPTURES_CURSOR && self.is_running()
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.scene = None;
        self.game.renew(graphics)
    }

    fn save_work(&mut self, app: &mut AppContext, is_leaving: bool) -> bool {
        let has_stopped = !self.is_running() && self.ticks_since_record > 0;
        if is_leaving || has_stopped || self.ticks_since_record >= RECORD_TICKS {
            self.record(app);
        }
        true
    }
}
