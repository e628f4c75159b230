//! The editor of build puzzles: draw a scene, set goals and a budget, solve it, and save it as one file.

mod panels;
mod papers;
#[cfg(test)]
mod tests;

use std::path::Path;

use egui::{Event, Key, Rect, Stroke, StrokeKind};

use self::panels::{Command, Panels, Tab, Target};
pub(crate) use self::papers::Papers;
use super::rules::grid::{self, SIDE};
use super::rules::{Drawing, Ending, Goal, GoalKind, Mark, Puzzle, Run, STEPS_PER_SECOND, Supply, is_loose};
use super::view::{Buttons, Gesture, Glass, Placement, Pointer, overlay};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::app::toolbox::{Canvas, Tool, Toolbox};
use crate::base::error::{Error, Result};
use crate::games::bingo::notes_dialog::{NotesDialog, one_line};
use crate::games::bingo::rules::Purpose;
use crate::games::bingo::view::Layout;
use crate::games::bingo::{LobbyPage, Route, dropped_path, stages_folder};
use crate::platform::storage::files;
use crate::platform::tasks::Task;
use crate::render::Graphics;
use crate::sand::materials::{Group, Material};
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::theme::{BRASS, CREAM, body};
use crate::ui::{self, paint};

const MAX_RADIUS: u32 = 16;
const FIRST_SUPPLY_PIXELS: u32 = 200;

enum Dialog {
    Files(FileDialog),
    Notes(NotesDialog),
}

/// A press on the field that has not been released.
#[derive(Clone, Copy)]
enum Press {
    /// The toolbox draws. If it is erasing, this is what it had in hand.
    Scene(Option<(Tool, Material)>),
    /// Cells join the target, or leave it.
    Cells { is_adding: bool },
}

pub(crate) struct Editor {
    papers: Papers,
    toolbox: Toolbox,
    target: Target,
    tab: Tab,
    /// The page of the palette.
    group: Group,
    press: Option<Press>,
    pointer: Pointer,
    /// As they were last painted.
    buttons: Vec<(Rect, Command)>,
    dialog: Option<Dialog>,
    /// Runs the solution and an empty drawing before a save. It gives the id of the message that objects, if any.
    check: Option<Task<Option<&'static str>>>,
    glass: Glass,
}

/// Why `puzzle` should not be shared.
fn objection(puzzle: &Puzzle, is_wanted: impl Fn() -> bool) -> Result<Option<&'static str>> {
    let wins = |drawing: &Drawing| -> Result<bool> {
        let mut run = Run::new(puzzle, &puzzle.layer(drawing));
        while run.ending().is_none() && is_wanted() {
            run.advance(STEPS_PER_SECOND)?;
        }
        Ok(run.ending() == Some(Ending::Won))
    };
    Ok(match () {
        () if wins(&Drawing::default())? => Some("build-editor-idle-wins"),
        () if !puzzle.affords(&puzzle.solution) || !wins(&puzzle.solution)? => {
            Some("build-editor-proof-fails")
        }
        () => None,
    })
}

impl Editor {
    pub fn new(graphics: &Graphics, papers: Papers) -> Self {
        Self {
            glass: Glass::new(graphics, &papers.draft().scene),
            papers,
            toolbox: Toolbox::new(SIDE, Material::Wall),
            target: Target::Scene,
            tab: Tab::Goals,
            group: Group::Building,
            press: None,
            pointer: Pointer::default(),
            buttons: Vec::new(),
            dialog: None,
            check: None,
        }
    }

    fn perform(&mut self, command: Command, app: &AppContext) -> Result<Transition> {
        self.release()?;
        // A button's index is good only for the draft that it was painted for.
        self.buttons.clear();
        let (papers, in_hand) = (&mut self.papers, self.toolbox.material);
        match command {
            Command::Tool(tool) => {
                self.toolbox.choose_tool(tool);
                self.target = Target::Scene;
            }
            Command::Material(material) => {
                self.toolbox.choose_material(material);
                self.target = Target::Scene;
                if is_loose(material) {
                    papers.poured = material;
                }
            }
            Command::Group(way) => self.group = way.among(&panels::groups(), &self.group),
            Command::Size(places) => {
                self.toolbox.resize_brush(places);
                self.toolbox.radius = self.toolbox.radius.min(MAX_RADIUS);
            }
            Command::Target(target) => self.target = target,
            Command::Undo => papers.undo(),
            Command::Redo => papers.redo(),
            Command::Tab(tab) => self.tab = tab,
            Command::AddGoal => {
                self.target = Target::Goal(papers.draft().goals.len());
                let kind = if in_hand == Material::Lamp { GoalKind::Light } else { GoalKind::Fill };
                papers.change(|draft| draft.goals.push(Goal::new(kind, in_hand)));
            }
            Command::NextKind(index) => papers.change(|draft| {
                let old = draft.goals[index];
                let (_, kind) = GoalKind::ALL[(old.kind as usize + 1) % GoalKind::ALL.len()];
                let material = if old.kind.is_about_lamps() { in_hand } else { old.material };
                draft.goals[index] = Goal { cells: old.cells, ..Goal::new(kind, material) };
            }),
            Command::GoalMaterial(index) => papers.change(|draft| {
                let goal = &mut draft.goals[index];
                goal.material = Goal::new(goal.kind, in_hand).material;
            }),
            Command::Points(index, way) => papers.change(|draft| {
                draft.goals[index].points = way.along(Goal::POINTS, 50, draft.goals[index].points);
            }),
            Command::RemoveGoal(index) => {
                papers.change(|draft| _ = draft.goals.remove(index));
                self.target = Target::Scene;
            }
            Command::AddSupply => {
                papers.change(|draft| {
                    draft.budget.push(Supply { material: in_hand, pixels: FIRST_SUPPLY_PIXELS })
                });
            }
            Command::Pixels(index, way) => papers.change(|draft| {
                let pixels = &mut draft.budget[index].pixels;
                let step = [10, 50, 250][[200, 1000].partition_point(|&from| from <= *pixels)];
                *pixels = way.along(Puzzle::SUPPLY_PIXELS, step, *pixels);
            }),
            Command::RemoveSupply(index) => papers.change(|draft| _ = draft.budget.remove(index)),
            Command::Seconds(way) => {
                papers.change(|draft| draft.seconds = way.along(Puzzle::SECONDS, 2, draft.seconds))
            }
            Command::Notes => {
                let Puzzle { name, maker, caption, hint, .. } = papers.draft();
                self.dialog = Some(Dialog::Notes(NotesDialog::new([
                    ("editor-name", name, Puzzle::MAX_NAME_CHARS),
                    ("editor-maker", maker, Puzzle::MAX_NAME_CHARS),
                    ("editor-caption", caption, Puzzle::MAX_CAPTION_CHARS),
                    ("hint", hint, Puzzle::MAX_CAPTION_CHARS),
                ])));
            }
            Command::Solve => {
                papers.save();
                return Ok(Route::BuildProof(Box::new(papers.clone())).open());
            }
            Command::Save => {
                let draft = papers.draft().clone();
                self.check =
                    Some(Task::spawn("proof", move |cancel| objection(&draft, || !cancel.is_cancelled())));
            }
            Command::Open => {
                self.dialog = Some(Dialog::Files(FileDialog::to_open(&stages_folder(app), Puzzle::EXTENSION)))
            }
            Command::New => papers.replace(Puzzle::blank()),
            Command::Back => return Ok(Route::Lobby(LobbyPage::Puzzles, "build-editor".into()).open()),
        }
        Ok(Transition::Stay)
    }

    /// The secondary button erases, or takes cells out.
    fn press_field(&mut self, at: [i32; 2], is_secondary: bool) -> Result<()> {
        let [x, y] = at.map(|along| along as u32);
        let cells = match self.target {
            Target::Closed => self.papers.draft().closed,
            Target::Goal(index) => self.papers.draft().goals[index].cells,
            Target::Scene => {
                self.press =
                    Some(Press::Scene(is_secondary.then_some((self.toolbox.tool, self.toolbox.material))));
                if is_secondary {
                    self.toolbox.tool = Tool::Round;
                    self.toolbox.material = Material::Empty;
                }
                return self.toolbox.press(at, &mut self.papers);
            }
        };
        self.press = Some(Press::Cells { is_adding: !is_secondary && !cells.contains(grid::cell_at(x, y)) });
        self.papers.begin_step()?;
        self.drag_to(at)
    }

    fn drag_to(&mut self, to: [i32; 2]) -> Result<()> {
        let Some(Press::Cells { is_adding }) = self.press else {
            return self.toolbox.move_to(to, &mut self.papers);
        };
        let [x, y] = Mark::clamped(to).map(|along| along as u32);
        self.papers.go_on_changing(|draft| match self.target {
            Target::Goal(index) => draft.goals[index].cells.set(grid::cell_at(x, y), is_adding),
            _ => draft.closed.set(grid::cell_at(x, y), is_adding),
        });
        Ok(())
    }

    fn release(&mut self) -> Result<()> {
        let Some(Press::Scene(put_down)) = self.press.take() else { return Ok(()) };
        let released = self.toolbox.release(&mut self.papers);
        if let Some((tool, material)) = put_down {
            self.toolbox.tool = tool;
            self.toolbox.material = material;
        }
        released
    }

    fn follow(&mut self, gesture: Gesture, app: &AppContext) -> Result<Transition> {
        let field = self.glass.placement;
        match (gesture, self.pointer.at) {
            (Gesture::Key(Action::Undo), _) => return self.perform(Command::Undo, app),
            (Gesture::Key(Action::Pause), _) => return self.perform(Command::Back, app),
            (Gesture::Press { is_secondary }, Some(at)) if self.press.is_none() => {
                if let Some(&(_, command)) = self.buttons.iter().find(|(place, _)| place.contains(at)) {
                    return self.perform(command, app);
                } else if field.rect().contains(at) {
                    self.press_field(Mark::clamped(field.pixel_at(at)), is_secondary)?;
                }
            }
            (Gesture::Move, Some(at)) => self.drag_to(field.pixel_at(at))?,
            (Gesture::Release, _) => self.release()?,
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn read(&mut self, event: &Event, app: &AppContext) -> Result<Transition> {
        let gesture = self.pointer.read(event, &app.user_data.settings.keys);
        match (ui::shortcut(event).filter(|(_, modifiers)| modifiers.command), gesture) {
            (Some((Key::Z, modifiers)), _) if !modifiers.shift => self.perform(Command::Undo, app),
            (Some((Key::Z | Key::Y, _)), _) => self.perform(Command::Redo, app),
            (_, Some(gesture)) => self.follow(gesture, app),
            _ => Ok(Transition::Stay),
        }
    }

    fn read_input(&mut self, frame: &Frame<'_>) -> Result<Transition> {
        let events = frame.ui.input(|input| input.events.clone());
        let steering = self.pointer.steer(frame);
        for input in events.iter().map(Ok).chain(steering.into_iter().map(Err)) {
            if self.toolbox.is_waiting() || self.dialog.is_some() {
                break;
            }
            let transition = match input {
                Ok(event) => self.read(event, frame.app)?,
                Err(gesture) => self.follow(gesture, frame.app)?,
            };
            self.drop_stale_target();
            if !matches!(transition, Transition::Stay) {
                return Ok(transition);
            }
        }
        Ok(Transition::Stay)
    }

    /// Undo and a new draft may take a goal away.
    fn drop_stale_target(&mut self) {
        if matches!(self.target, Target::Goal(index) if index >= self.papers.draft().goals.len()) {
            self.target = Target::Scene;
            self.press = None;
        }
    }

    fn open_file(&mut self, path: &Path) -> Result<()> {
        let document = files::read_document(path)?;
        if !Puzzle::is_in(&document) {
            return Err(Error::new(tr!("build-editor-other-file")));
        }
        self.papers.replace(Puzzle::from_document(&document, Purpose::Draft)?);
        Ok(())
    }

    /// A puzzle with no name takes the file's.
    fn save_file(&mut self, path: &Path, app: &mut AppContext) -> Result<()> {
        let mut puzzle = self.papers.draft().clone();
        if puzzle.name.is_empty() {
            puzzle.name =
                one_line(&path.file_stem().unwrap_or_default().to_string_lossy(), Puzzle::MAX_NAME_CHARS);
        }
        files::write(path, |out| out.write_all(puzzle.to_toml().as_bytes()))?;
        self.papers.mark_filed(puzzle.name);
        app.notices.push(tr!("saved-file", file = path.display().to_string()));
        Ok(())
    }

    fn show_dialog(&mut self, frame: &mut Frame<'_>) {
        let (ui, screen) = (frame.ui, frame.ui.ctx().content_rect());
        let outcome = match &mut self.dialog {
            None => return,
            Some(Dialog::Notes(dialog)) => dialog.show(ui, screen).map(|notes| {
                if let Some(Ok([name, maker, caption, hint])) = notes.map(<[String; 4]>::try_from) {
                    self.papers
                        .change(|draft| *draft = Puzzle { name, maker, caption, hint, ..draft.clone() });
                }
                Ok(())
            }),
            Some(Dialog::Files(dialog)) => dialog.show(ui, screen).map(|answer| match answer {
                Answer::Open(path) => self.open_file(&path),
                Answer::Save(path) => self.save_file(&path, frame.app),
                Answer::Cancel => Ok(()),
            }),
        };
        match (outcome, &mut self.dialog) {
            (None, _) => return,
            (Some(Err(problem)), Some(Dialog::Files(dialog))) => dialog.problem = Some(problem.to_string()),
            (Some(_), dialog) => *dialog = None,
        }
        self.pointer.let_go();
        ui.ctx().request_repaint();
    }

    fn follow_check(&mut self, app: &mut AppContext) {
        match Task::poll(&mut self.check) {
            None => {}
            Some(Ok(Some(objection))) => app.notices.push(tr!(objection)),
            Some(Ok(None)) => {
                let dialog = FileDialog::to_save_as(&stages_folder(app), "build", Puzzle::EXTENSION);
                self.dialog = Some(Dialog::Files(dialog));
            }
            Some(Err(problem)) => app.report(&problem),
        }
    }

    /// What the draft needs next.
    fn status(&self) -> String {
        let draft = self.papers.draft();
        match self.target {
            _ if self.check.is_some() => tr!("build-editor-checking"),
            Target::Closed => tr!("build-editor-close-help"),
            Target::Goal(index) if draft.goals[index].lacks_cells() || draft.budget.is_empty() => {
                tr!("build-editor-cells-help", goal = super::text::goal(&draft.goals[index]))
            }
            _ if draft.goals.is_empty() => tr!("build-editor-needs-goal"),
            _ if draft.goals.iter().any(Goal::lacks_cells) => tr!("build-editor-needs-cells"),
            _ if draft.budget.is_empty() => tr!("build-editor-needs-budget"),
            _ if !draft.is_proven() => tr!("build-editor-needs-proof"),
            _ => tr!("build-editor-proven", pixels = draft.stars[1]),
        }
    }

    fn paint(&mut self, ui: &egui::Ui, layout: &Layout) {
        let (field, draft, pen) = (self.glass.placement, self.papers.draft(), Stroke::new(1.5, CREAM));
        let painter = &ui.painter().with_clip_rect(field.rect());
        overlay::grid(painter, field, draft.closed, false);
        overlay::goals(painter, field, draft, None);
        for mark in draft.solution.marks.iter().filter(|_| draft.is_proven()) {
            overlay::ghost(painter, field, mark, CREAM.gamma_multiply(0.15));
        }
        let pointer = self.pointer.at.filter(|_| self.dialog.is_none());
        if let Some(pixel) =
            pointer.filter(|&at| field.rect().contains(at)).map(|at| Mark::clamped(field.pixel_at(at)))
        {
            let (at, radius) = (field.middle_of(pixel), (self.toolbox.radius as f32 + 0.5) * field.scale());
            let start = self.toolbox.drag.map_or(at, |drag| field.middle_of(drag.start));
            match (self.target, self.toolbox.tool) {
                (Target::Scene, Tool::Rectangle) => {
                    let corners = Rect::from_two_pos(start, at).expand(field.scale() / 2.0);
                    painter.rect_stroke(corners, 0.0, pen, StrokeKind::Middle);
                }
                (Target::Scene, tool) => {
                    if tool == Tool::Line {
                        painter
                            .line_segment([start, at], Stroke::new(2.0 * radius, CREAM.gamma_multiply(0.3)));
                    }
                    painter.circle_stroke(at, radius, pen);
                }
                _ => {
                    let cell = grid::cell_at(pixel[0] as u32, pixel[1] as u32);
                    painter.rect_stroke(field.cell(cell), 4.0, pen, StrokeKind::Middle);
                }
            }
        }
        paint::pill(
            ui.painter(),
            layout.score_bar.center(),
            layout.hint_width,
            &self.status(),
            body(16.0),
            BRASS,
        );
        let panels = Panels {
            papers: &self.papers,
            toolbox: &self.toolbox,
            target: self.target,
            tab: self.tab,
            group: self.group,
        };
        let mut buttons = Buttons::new(ui, pointer);
        panels.toolbox(&mut buttons, layout.panels[0]);
        panels.task(&mut buttons, layout.panels[1]);
        self.buttons = buttons.into_places();
        if self.dialog.is_none() {
            self.pointer.paint(ui.painter());
        }
    }

    fn edit(&mut self, frame: &Frame<'_>) -> Result<Transition> {
        self.toolbox.poll(&mut self.papers)?;
        if let Some(path) = dropped_path(frame) {
            self.open_file(&path)?;
            self.buttons.clear();
        }
        self.drop_stale_target();
        self.read_input(frame)
    }
}

impl Screen for Editor {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let (layout, ui) = (Layout::of(frame), frame.ui);
        self.glass.placement = Placement(layout.board);
        // The key that opens a dialog must not also answer it.
        let had_dialog = self.dialog.is_some();
        let mut transition = Transition::Stay;
        let checked = self.check.as_ref().map(|_| self.papers.draft().clone());
        if !had_dialog {
            match self.edit(frame) {
                Ok(next) => transition = next,
                Err(refusal) => {
                    self.toolbox.drag = None;
                    frame.app.notices.push(ui::capitalised(&refusal.to_string()));
                }
            }
        }
        let is_replacing = self.papers.go_on_replacing(frame.app);
        self.drop_stale_target();
        if checked.is_some_and(|checked| checked != *self.papers.draft()) {
            self.check = None;
        }
        // Its dialog must not take the place of one that is being filled in.
        if self.dialog.is_none() {
            self.follow_check(frame.app);
        }
        self.glass.show_still(&self.papers.draft().scene)?;
        self.paint(ui, &layout);
        if had_dialog {
            self.show_dialog(frame);
        }
        if is_replacing
            || self.check.is_some()
            || self.toolbox.is_waiting()
            || had_dialog != self.dialog.is_some()
        {
            ui.ctx().request_repaint();
        }
        Ok(transition)
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(&mut self.glass)
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.pointer.let_go();
        self.glass.renew(graphics);
        self.release()
    }

    fn save_work(&mut self, _: &mut AppContext, is_leaving: bool) -> bool {
        if is_leaving || self.press.is_none() {
            self.papers.save();
        }
        true
    }
}
