//! The screen of a build puzzle: draw, run, watch, and change it at once.

mod painting;
mod panels;
mod sketch;
mod sketchbook;
#[cfg(test)]
mod tests;
mod trail;

use egui::{Event, Key, Rect};

use self::panels::Command;
use self::sketch::{Sketch, Tool};
use self::sketchbook::Sketchbook;
use self::trail::Trail;
use super::editor::Papers;
use super::rules::{Ending, Puzzle, Run, chapters};
use super::view::{Gesture, Glass, Placement, Pointer};
use crate::app::audio::{Ambience, Cue};
use crate::app::context::AppContext;
use crate::app::menus::{PauseMenu, Paused, Rules};
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::app::user_data::Best;
use crate::base::error::Result;
use crate::games::bingo::view::Layout;
use crate::games::bingo::view::menus::{ANIMATION_TICKS, MenuAction, ResultPanel};
use crate::games::bingo::{LobbyPage, Route};
use crate::render::Graphics;
use crate::sand::Engine;
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::theme::OASIS_LIGHT;
use crate::ui::{self, Menu, Row, paint};

const RULES: Rules = Rules(&[
    "build-rules-draw",
    "build-rules-run",
    "build-rules-goals",
    "build-rules-stars",
    "build-rules-keys",
]);
const HURRY: u32 = 5;
/// A slow machine shows a slower run, and keeps answering.
const MAX_STEPS_PER_FRAME: u32 = 72;
const SUPPLY_KEYS: [Key; Puzzle::MAX_SUPPLIES] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hint {
    None,
    Idea,
    Solution,
}

/// Where the puzzle came from, which is where its drawing is kept.
enum Origin {
    List(Sketchbook),
    Editor(Box<Papers>),
}

struct Victory {
    panel: ResultPanel,
    menu: Menu,
    ticks: u32,
}

pub(crate) struct BuildScreen {
    puzzle: Puzzle,
    origin: Origin,
    sketch: Sketch,
    run: Option<Run>,
    is_hurried: bool,
    victory: Option<Victory>,
    hint: Hint,
    trail: Trail,
    glass: Glass,
    pointer: Pointer,
    /// As they were last painted.
    buttons: Vec<(Rect, Command)>,
    pause_menu: Option<PauseMenu>,
    ambience: Ambience,
}

impl BuildScreen {
    pub fn new(graphics: &Graphics, app: &mut AppContext, puzzle: Puzzle) -> Self {
        let book = Sketchbook::open(app);
        let kept = book.latest(&puzzle.id);
        let hint = if kept.is_assisted { Hint::Solution } else { Hint::None };
        let sketch = Sketch::new(&puzzle, kept.drawing);
        Self { hint, ..Self::with(graphics, puzzle, sketch, Origin::List(book)) }
    }

    /// The maker solves the draft, and a win becomes its proof.
    pub fn for_editor(graphics: &Graphics, papers: Papers) -> Self {
        let puzzle = papers.draft().clone();
        let sketch = Sketch::new(&puzzle, puzzle.solution.clone());
        Self::with(graphics, puzzle, sketch, Origin::Editor(Box::new(papers)))
    }

    fn with(graphics: &Graphics, puzzle: Puzzle, sketch: Sketch, origin: Origin) -> Self {
        Self {
            glass: Glass::new(graphics, &puzzle.scene),
            puzzle,
            origin,
            sketch,
            run: None,
            is_hurried: false,
            victory: None,
            hint: Hint::None,
            trail: Trail::default(),
            pointer: Pointer::default(),
            buttons: Vec::new(),
            pause_menu: None,
            ambience: Ambience::default(),
        }
    }

    fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.ending().is_none())
    }

    fn stop(&mut self) {
        self.run = None;
        self.victory = None;
    }

    fn next_hint(&self) -> Option<Hint> {
        let steps = [(Hint::Idea, !self.puzzle.idea().is_empty()), (Hint::Solution, self.puzzle.is_proven())];
        let is_offered = |&(hint, exists): &(Hint, bool)| exists && hint > self.hint;
        steps
            .into_iter()
            .find(is_offered)
            .map(|(hint, _)| hint)
            .filter(|_| matches!(self.origin, Origin::List(_)))
    }

    fn perform(&mut self, command: Command) {
        self.sketch.release(&self.puzzle);
        if !matches!(command, Command::Hurry | Command::Pause) {
            self.stop();
        }
        match command {
            Command::Supply(index) => self.sketch.choose(&self.puzzle, index),
            Command::Tool(tool) => self.sketch.tool = tool,
            Command::Undo => self.sketch.undo(&self.puzzle),
            Command::Redo => self.sketch.redo(&self.puzzle),
            Command::Clear => self.sketch.clear(&self.puzzle),
            Command::Run => {
                self.run = Some(Run::new(&self.puzzle, self.sketch.layer()));
                self.is_hurried = false;
                self.sketch.has_run_out = false;
                self.trail = Trail::default();
            }
            Command::Stop => {}
            Command::Hurry => self.is_hurried ^= true,
            Command::Hint => self.hint = self.next_hint().unwrap_or(self.hint),
            Command::Pause => {
                let shared = self.puzzle.is_proven().then(|| self.puzzle.shared());
                self.pause_menu = Some(PauseMenu::new(RULES, "build-leave-about").sharing(shared));
                self.pointer.let_go();
            }
        }
    }

    fn command_of_key(&self, action: Action) -> Option<Command> {
        Some(match action {
            Action::Pour if self.run.is_some() => Command::Stop,
            Action::Skip if self.is_running() => Command::Hurry,
            Action::Pour | Action::Skip => Command::Run,
            Action::View => Command::Supply((self.sketch.supply + 1) % self.puzzle.budget.len()),
            Action::Undo => Command::Undo,
            Action::Hint => Command::Hint,
            Action::Pause => Command::Pause,
            _ => return None,
        })
    }

    fn command_of_shortcut(&self, event: &Event) -> Option<Command> {
        let (key, modifiers) = ui::shortcut(event)?;
        let supply = SUPPLY_KEYS.iter().take(self.puzzle.budget.len()).position(|&own| own == key);
        match key {
            Key::Z if modifiers.command && !modifiers.shift => Some(Command::Undo),
            Key::Z | Key::Y if modifiers.command => Some(Command::Redo),
            Key::Tab => Some(Command::Tool(Tool::ALL[(self.sketch.tool as usize + 1) % Tool::ALL.len()].0)),
            _ => supply.map(Command::Supply),
        }
    }

    /// A press on the field ends any run, and draws at once.
    fn follow(&mut self, gesture: Gesture, app: &AppContext) {
        let field = self.glass.placement;
        match (gesture, self.pointer.at) {
            (Gesture::Key(action), _) => {
                if let Some(command) = self.command_of_key(action) {
                    self.perform(command);
                }
            }
            (Gesture::Press { is_secondary }, Some(at)) if !self.sketch.is_dragging() => {
                if let Some(&(_, command)) = self.buttons.iter().find(|(place, _)| place.contains(at)) {
                    app.sound.play(Cue::Tick);
                    self.perform(command);
                } else if field.rect().expand(field.scale()).contains(at) {
                    self.stop();
                    let tool = if is_secondary { Tool::Erase } else { self.sketch.tool };
                    self.sketch.press(&self.puzzle, tool, field.pixel_at(at));
                }
            }
            (Gesture::Move, Some(at)) => self.sketch.drag_to(&self.puzzle, field.pixel_at(at)),
            (Gesture::Release, _) => self.sketch.release(&self.puzzle),
            _ => {}
        }
    }

    fn read_input(&mut self, frame: &Frame<'_>) {
        for event in frame.ui.input(|input| input.events.clone()) {
            let gesture = self.pointer.read(&event, &frame.app.user_data.settings.keys);
            // The result's menu has the keys.
            if self.victory.is_some() && (matches!(event, Event::Key { .. }) || self.pointer.is_steered()) {
                continue;
            }
            match (gesture, self.command_of_shortcut(&event)) {
                (Some(gesture), _) => self.follow(gesture, frame.app),
                (None, Some(command)) => self.perform(command),
                (None, None) => {}
            }
        }
        if self.victory.is_some() {
            return self.pointer.let_go();
        }
        for gesture in self.pointer.steer(frame) {
            self.follow(gesture, frame.app);
        }
    }

    fn advance(&mut self, frame: &mut Frame<'_>) -> Result<()> {
        let Some(run) = self.run.as_mut().filter(|run| run.ending().is_none()) else { return Ok(()) };
        let good_cells =
            |run: &Run| run.standings().iter().map(|standing| standing.good.count()).sum::<u32>();
        let were_good = good_cells(run);
        let speed = if self.is_hurried { HURRY } else { 1 };
        run.advance((frame.ticks * speed).min(MAX_STEPS_PER_FRAME))?;
        self.trail.follow(&self.puzzle.scene, run.field());
        let now = frame.ui.input(|input| input.time);
        self.ambience.follow(run.engine().activity(), &mut frame.app.sound, now);
        match run.ending() {
            Some(Ending::Won) => self.win(frame.app),
            Some(_) => frame.app.sound.play(Cue::Clunk),
            None if good_cells(run) > were_good => frame.app.sound.play(Cue::Clink),
            None => {}
        }
        frame.ui.ctx().request_repaint();
        Ok(())
    }

    fn win(&mut self, app: &mut AppContext) {
        app.sound.play(Cue::Victory);
        let (puzzle, pixels) = (&self.puzzle, self.sketch.layer().total());
        let is_assisted = self.hint == Hint::Solution;
        let mut lines = vec![tr!("build-result", pixels = pixels)];
        lines.extend(
            self.run
                .as_ref()
                .map(Run::points)
                .filter(|&points| points > 0)
                .map(|points| tr!("build-result-lines", points = points)),
        );
        let mut rows = vec![Row::new(tr!("build-use-less"), MenuAction::Again)];
        let stars = match &mut self.origin {
            Origin::Editor(papers) => {
                papers.prove(self.sketch.drawing().clone());
                lines.push(tr!("build-proof-taken", pixels = papers.draft().stars[1]));
                rows.insert(0, Row::new(tr!("editor-back"), MenuAction::Back));
                None
            }
            Origin::List(_) => {
                let stars = puzzle.stars_for(pixels).min(if is_assisted { 2 } else { 3 });
                lines.extend(match stars {
                    _ if is_assisted => Some(tr!("build-stars-assisted")),
                    ..3 => Some(tr!("build-stars-next", pixels = puzzle.stars[stars as usize - 1])),
                    _ => None,
                });
                let best = app.user_data.progress.best(&puzzle.id);
                lines.extend(best.map(|(best, _)| tr!("build-best", pixels = best.cost)));
                app.user_data.progress.record(
                    &puzzle.id,
                    Best { score: stars.into(), cost: pixels },
                    is_assisted,
                );
                app.save();
                let next = chapters::ids().skip_while(|&id| id != puzzle.id).nth(1);
                rows.splice(..0, next.map(|id| Row::new(tr!("next-puzzle"), MenuAction::Stage(id))));
                rows.push(Row::new(tr!("choose-another"), MenuAction::Back));
                Some(stars)
            }
        };
        let panel = ResultPanel {
            heading: tr!("build-won"),
            colour: OASIS_LIGHT,
            text: lines.join("\n"),
            rows,
            stars,
        };
        self.victory = Some(Victory { panel, menu: Menu::default(), ticks: 0 });
    }

    fn way_back(&self) -> Route {
        match &self.origin {
            Origin::Editor(papers) => Route::BuildEditor(Some(papers.clone())),
            Origin::List(_) => {
                let page = if self.puzzle.is_built_in() { LobbyPage::Builds } else { LobbyPage::Own };
                Route::Story(Box::new(Route::Lobby(page, self.puzzle.id.clone())))
            }
        }
    }

    fn show_pause_menu(&mut self, frame: &mut Frame<'_>, layout: &Layout) -> Transition {
        let back =
            if matches!(self.origin, Origin::Editor(_)) { tr!("editor-back") } else { tr!("choose-another") };
        paint::dim(frame.ui.painter(), frame.ui.ctx().content_rect());
        match self
            .pause_menu
            .as_mut()
            .and_then(|menu| menu.show(frame, layout.dialog, vec![Row::new(back, ())]))
        {
            Some(Paused::Title) => return Transition::Title,
            Some(Paused::Own(())) => return self.way_back().open(),
            Some(Paused::Resume) => self.pause_menu = None,
            None => {}
        }
        Transition::Stay
    }

    fn show_victory(&mut self, frame: &Frame<'_>, layout: &Layout) -> Result<Transition> {
        let Some(Victory { panel, menu, ticks }) = &mut self.victory else { return Ok(Transition::Stay) };
        if *ticks <= ANIMATION_TICKS {
            *ticks += frame.ticks;
            frame.ui.ctx().request_repaint();
        }
        Ok(match panel.show(frame.ui, layout, menu, *ticks) {
            None => Transition::Stay,
            Some(MenuAction::Stage(id)) => match chapters::named(id).transpose()? {
                Some(next) => Route::Story(Box::new(Route::Build(Box::new(next)))).open(),
                None => self.way_back().open(),
            },
            Some(MenuAction::Back) => self.way_back().open(),
            Some(_) => {
                self.stop();
                frame.ui.ctx().request_repaint();
                Transition::Stay
            }
        })
    }
}

impl Screen for BuildScreen {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let (layout, ui) = (Layout::of(frame), frame.ui);
        self.glass.placement = Placement(layout.board);
        // The key that opens the menu must not also close it.
        let was_paused = self.pause_menu.is_some();
        if !was_paused {
            self.read_input(frame);
            self.advance(frame)?;
        }
        match &mut self.run {
            Some(run) => self.glass.show_running(run.engine())?,
            None => self.glass.show_still(&self.sketch.layer().on(&self.puzzle.scene))?,
        }
        self.paint_field(ui);
        self.paint_panels(frame, &layout);
        if was_paused {
            return Ok(self.show_pause_menu(frame, &layout));
        } else if self.pause_menu.is_some() {
            ui.ctx().request_repaint();
        } else if self.victory.is_none() {
            self.pointer.paint(ui.painter());
        }
        match Route::of_dropped_file(frame) {
            Some(route) => Ok(route.open()),
            None => self.show_victory(frame, &layout),
        }
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(&mut self.glass)
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.sketch.release(&self.puzzle);
        self.pointer.let_go();
        self.glass.renew(graphics);
        Ok(())
    }

    fn save_work(&mut self, _: &mut AppContext, is_leaving: bool) -> bool {
        if is_leaving {
            self.sketch.release(&self.puzzle);
        }
        if let (Origin::List(book), false) = (&mut self.origin, self.sketch.is_dragging()) {
            book.keep(&self.puzzle.id, self.sketch.drawing(), self.hint == Hint::Solution);
        }
        true
    }
}
