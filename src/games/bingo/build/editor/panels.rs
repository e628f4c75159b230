//! The editor's two panels: the toolbox with its palette, and the goals and the budget.

use egui::{Align2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::papers::Papers;
use crate::app::toolbox::{Tool, Toolbox};
use crate::games::bingo::build::rules::{GoalKind, Puzzle, is_usable};
use crate::games::bingo::build::text;
use crate::games::bingo::build::view::{Buttons, Rows, columns, overlay};
use crate::sand::materials::{Cell, Group, Material, MaterialSet};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, body};
use crate::ui::{StepDirection, paint};

const ROW: f32 = 32.0;
const TOOLS: [(Tool, &str); 5] = [
    (Tool::Round, "editor-brush"),
    (Tool::Line, "build-tool-line"),
    (Tool::Rectangle, "editor-rectangle"),
    (Tool::Fill, "editor-fill"),
    (Tool::Eyedropper, "build-editor-pick"),
];

/// What a press on the field changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Scene,
    Closed,
    /// The cells of the goal with this index.
    Goal(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tab {
    Goals,
    Budget,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Tool(Tool),
    Material(Material),
    Group(StepDirection),
    Size(isize),
    Target(Target),
    Undo,
    Redo,
    Tab(Tab),
    AddGoal,
    /// These four are for the goal with this index.
    NextKind(usize),
    GoalMaterial(usize),
    Points(usize, StepDirection),
    RemoveGoal(usize),
    AddSupply,
    Pixels(usize, StepDirection),
    RemoveSupply(usize),
    Seconds(StepDirection),
    Notes,
    Solve,
    Save,
    Open,
    New,
    Back,
}

pub(super) struct Panels<'a> {
    pub papers: &'a Papers,
    pub toolbox: &'a Toolbox,
    pub target: Target,
    pub tab: Tab,
    pub group: Group,
}

/// The groups of the sandbox's palette that hold built-in materials.
pub(super) fn groups() -> Vec<Group> {
    Group::NAMED.iter().map(|&(_, group)| group).filter(|&group| group != Group::Custom).collect()
}

/// Emptiness, which erases, is first in every group.
pub(super) fn materials_of(group: Group) -> Vec<Material> {
    let is_listed = |&material: &Material| {
        material != Material::Empty
            && is_usable(material)
            && MaterialSet::built_in().properties(material).group == group
    };
    [Material::Empty].into_iter().chain(Material::ALL.iter().copied().filter(is_listed)).collect()
}

fn inside(buttons: &Buttons<'_, Command>, room: Rect) -> Rows {
    paint::panel(buttons.ui.painter(), room, 16.0);
    Rows(room.shrink(12.0))
}

/// A value between a minus and a plus.
fn stepper(
    buttons: &mut Buttons<'_, Command>,
    row: Rect,
    value: &str,
    step: impl Fn(StepDirection) -> Command,
) {
    let [less, middle, more] = columns(row, [28.0, row.width() - 68.0, 28.0]);
    buttons.add(less, "-", false, step(StepDirection::Back));
    paint::fitted(buttons.ui.painter(), middle, value, body(16.0), CREAM);
    buttons.add(more, "+", false, step(StepDirection::Next));
}

impl Panels<'_> {
    pub fn toolbox(&self, buttons: &mut Buttons<'_, Command>, room: Rect) {
        let mut rows = inside(buttons, room);
        let places = columns(rows.top(ROW), [1.0; 3]).into_iter().chain(columns(rows.top(ROW), [1.0; 3]));
        let tools = TOOLS.into_iter().map(|(tool, label)| {
            (label, self.target == Target::Scene && tool == self.toolbox.tool, Command::Tool(tool))
        });
        let closing = ("build-editor-close", self.target == Target::Closed, Command::Target(Target::Closed));
        for (place, (label, is_lit, command)) in places.zip(tools.chain([closing])) {
            buttons.add(place, &tr!(label), is_lit, command);
        }
        let size = tr!("editor-size", size = 2 * self.toolbox.radius + 1);
        stepper(buttons, rows.top(ROW), &size, |way| {
            Command::Size(if way == StepDirection::Next { 1 } else { -1 })
        });
        let ([undo, redo], history) = (columns(rows.bottom(ROW), [1.0; 2]), self.papers.history());
        buttons.add(undo, &tr!("undo"), false, history.previous().map(|_| Command::Undo));
        buttons.add(redo, &tr!("editor-redo"), false, history.next().map(|_| Command::Redo));
        let heading = rows.top(ROW);
        let [earlier, name, later] = columns(heading, [28.0, heading.width() - 68.0, 28.0]);
        buttons.add(earlier, "<", false, Command::Group(StepDirection::Back));
        let group = tr!(format!("palette-{}", Group::NAMED[self.group as usize].0));
        paint::fitted(buttons.ui.painter(), name, &group, body(16.0), CREAM);
        buttons.add(later, ">", false, Command::Group(StepDirection::Next));
        let name_line = rows.bottom(22.0);
        let named = self.palette(buttons, rows.0).unwrap_or(self.cell_of(self.toolbox.material));
        paint::fitted(buttons.ui.painter(), name_line, &text::cell(named), body(17.0), BRASS);
    }

    fn cell_of(&self, material: Material) -> Cell {
        match material {
            Material::Source => Cell::source_of(self.papers.poured),
            _ => Cell::new(material).pointing(self.toolbox.cell().facing().unwrap_or_default()),
        }
    }

    /// The materials of the open group, named where there is room. Returns the one under the pointer.
    fn palette(&self, buttons: &mut Buttons<'_, Command>, area: Rect) -> Option<Cell> {
        let (painter, materials) = (buttons.ui.painter(), materials_of(self.group));
        let height = |across: usize| (area.height() / materials.len().div_ceil(across) as f32).min(ROW + 6.0);
        let across = (2..materials.len()).find(|&across| height(across) >= 24.0).unwrap_or(materials.len());
        let size = vec2(area.width() / across as f32, height(across));
        let mut pointed_at = None;
        for (index, material) in materials.into_iter().enumerate() {
            let corner = area.min + size * vec2((index % across) as f32, (index / across) as f32);
            let (place, cell, name) =
                (Rect::from_min_size(corner, size), self.cell_of(material), text::material(material));
            let side = size.min_elem().min(28.0);
            let sample =
                Rect::from_center_size(place.left_center() + vec2(side / 2.0, 0.0), Vec2::splat(side));
            overlay::swatch(painter, sample.shrink(4.0), cell);
            let words = place.with_min_x(sample.right());
            if words.width() >= 60.0 {
                paint::fitted_to(painter, words.shrink(2.0), Align2::LEFT_CENTER, &name, body(14.0), CREAM);
            }
            if material == self.toolbox.material {
                painter.rect_stroke(place, 6.0, Stroke::new(2.0, BRASS), StrokeKind::Inside);
            }
            if buttons.add_unpainted(place, &name, Command::Material(material)) {
                pointed_at = Some(cell);
            }
        }
        pointed_at
    }

    pub fn task(&self, buttons: &mut Buttons<'_, Command>, room: Rect) {
        let (mut rows, draft) = (inside(buttons, room), self.papers.draft());
        let [goals, budget, notes] = columns(rows.top(ROW), [1.0; 3]);
        buttons.add(goals, &tr!("build-editor-goals"), self.tab == Tab::Goals, Command::Tab(Tab::Goals));
        buttons.add(budget, &tr!("build-editor-budget"), self.tab == Tab::Budget, Command::Tab(Tab::Budget));
        buttons.add(notes, &tr!("editor-notes"), false, Command::Notes);
        let [open, new, back] = columns(rows.bottom(ROW), [1.0; 3]);
        buttons.add(open, &tr!("open"), false, Command::Open);
        buttons.add(new, &tr!("build-editor-new"), false, Command::New);
        buttons.add(back, &tr!("back"), false, Command::Back);
        let ([solve, save], is_complete) = (columns(rows.bottom(40.0), [1.0; 2]), draft.is_complete());
        let is_proven = is_complete && draft.is_proven();
        buttons.add(
            solve,
            &tr!("build-editor-solve"),
            is_complete && !is_proven,
            is_complete.then_some(Command::Solve),
        );
        buttons.add(save, &tr!("save"), is_proven, is_proven.then_some(Command::Save));
        rows.top(2.0);
        match self.tab {
            Tab::Goals => self.goals(buttons, rows),
            Tab::Budget => self.budget(buttons, rows),
        }
    }

    fn goals(&self, buttons: &mut Buttons<'_, Command>, mut rows: Rows) {
        let goals = &self.papers.draft().goals;
        let lines = goals.iter().filter(|goal| goal.kind == GoalKind::Line).count();
        let height = rows.height_for(goals.len() + lines + 1, ROW);
        for (index, goal) in goals.iter().enumerate() {
            let [kind, sample, cells, remove] = columns(rows.top(height), [3.0, 1.0, 2.6, 1.0]);
            buttons.add(
                kind,
                &tr!(format!("build-kind-{}", goal.kind.name())),
                false,
                Command::NextKind(index),
            );
            overlay::swatch(buttons.ui.painter(), sample.shrink(2.0), goal.material.into());
            buttons.add_unpainted(sample, &text::material(goal.material), Command::GoalMaterial(index));
            let (target, count) =
                (Target::Goal(index), tr!("build-editor-cells", cells = goal.cells.count()));
            buttons.add(cells, &count, self.target == target, Command::Target(target));
            buttons.add(remove, "×", false, Command::RemoveGoal(index));
            if goal.kind == GoalKind::Line {
                let points = tr!("build-points", points = goal.points);
                stepper(buttons, rows.top(height), &points, |way| Command::Points(index, way));
            }
        }
        let label = tr!("build-editor-add-goal", material = text::material(self.toolbox.material));
        buttons.add(
            rows.top(height),
            &label,
            false,
            (goals.len() < Puzzle::MAX_GOALS).then_some(Command::AddGoal),
        );
    }

    fn budget(&self, buttons: &mut Buttons<'_, Command>, mut rows: Rows) {
        let (draft, in_hand) = (self.papers.draft(), self.toolbox.material);
        let height = rows.height_for(draft.budget.len() + 2, ROW);
        let seconds = tr!("build-editor-seconds", seconds = draft.seconds);
        stepper(buttons, rows.top(height), &seconds, Command::Seconds);
        for (index, supply) in draft.budget.iter().enumerate() {
            let [name, pixels, remove] = columns(rows.top(height), [3.0, 4.4, 1.0]);
            let words = text::material(supply.material);
            paint::fitted_to(buttons.ui.painter(), name, Align2::LEFT_CENTER, &words, body(16.0), CREAM);
            stepper(buttons, pixels, &supply.pixels.to_string(), |way| Command::Pixels(index, way));
            buttons.add(remove, "×", false, Command::RemoveSupply(index));
        }
        let can_add = draft.budget.len() < Puzzle::MAX_SUPPLIES
            && in_hand != Material::Empty
            && draft.allowance(in_hand) == 0;
        let label = tr!("build-editor-add-supply", material = text::material(in_hand));
        buttons.add(rows.top(height), &label, false, can_add.then_some(Command::AddSupply));
    }
}
