//! Lays out the palette beside the field, the bar of tools above it and the bar of time below it.

use egui::{Pos2, Rect, Ui, Vec2, pos2, vec2};

use super::action::Action;
use super::buttons::{self, Art, Button, Face};
use super::legend::VIEWS;
use super::palette::Palette;
use super::panel::{LIST_HEIGHT, Panel};
use super::simulation::Simulation;
use super::status;
use super::timeline::MAX_TICKS_BACK;
use crate::app::toolbox::{Tool, Toolbox, Transform};
use crate::base::clock::TICKS_PER_SECOND;
use crate::sand::materials::Material;
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{CREAM, body};

const PANEL_WIDTH: f32 = 256.0;
const STATUS_HEIGHT: f32 = 18.0;
const MARGIN: f32 = 10.0;
/// From one button to the next, and the size of one.
const PITCH: f32 = 32.5;
const BUTTON: f32 = 30.0;
/// Between two groups of buttons.
const GAP: f32 = 8.0;
const VALUE_WIDTH: f32 = 42.0;
/// Of the two rows of buttons at the foot of the panel.
const FILES_HEIGHT: f32 = 2.0 * BUTTON + 7.0;
/// In a low window the list of materials gives way to the card.
const LEAST_CARD_HEIGHT: f32 = 190.0;

/// Once Let go is chosen, its button lets the whole photo go.
fn button_action(tool: Tool, toolbox: &Toolbox) -> Action {
    if tool == Tool::LetGo && toolbox.tool == tool { Action::LetAllGo } else { Action::Tool(tool) }
}

pub(super) struct Toolbar {
    pub buttons: Vec<Button>,
    /// What is left for the field and its frame.
    pub area: Rect,
    pub status_line: Rect,
    palette: Panel,
    /// The panel of the palette, and the two bars.
    backs: [Rect; 3],
    /// The values between the bar's minus and plus buttons.
    values: Vec<(Rect, String)>,
    /// The place of the bar's next button.
    pen: Pos2,
}

impl Toolbar {
    pub fn new(screen: Rect, simulation: &Simulation, toolbox: &Toolbox, palette: &Palette) -> Self {
        // In a tall window the panel lies under the field, with the card beside the list.
        let is_tall = screen.aspect_ratio() < 0.85;
        let (panel, area) = if is_tall {
            let top = screen.bottom() - LIST_HEIGHT - 2.0 * MARGIN;
            (screen.with_min_y(top), screen.with_max_y(top - 10.0))
        } else {
            let right = screen.left() + PANEL_WIDTH;
            (screen.with_max_x(right), screen.with_min_x(right + 10.0))
        };
        let inner = panel.shrink(MARGIN);
        let (list, rest) = if is_tall {
            let middle = inner.center().x;
            (inner.with_max_x(middle - GAP), inner.with_min_x(middle + GAP))
        } else {
            let height = LIST_HEIGHT.min(inner.height() - FILES_HEIGHT - GAP - LEAST_CARD_HEIGHT);
            (inner.with_max_y(inner.top() + height), inner.with_min_y(inner.top() + height + 3.0))
        };
        let files = rest.with_min_y(rest.bottom() - FILES_HEIGHT);
        let mut buttons = Vec::new();
        let mut toolbar = Self {
            palette: Panel::new(list, rest.with_max_y(files.top() - GAP), palette, toolbox, &mut buttons),
            buttons,
            area,
            status_line: area.with_min_y(area.bottom() - STATUS_HEIGHT).translate(vec2(0.0, 3.0)),
            backs: [panel; 3],
            values: Vec::new(),
            pen: area.min,
        };
        toolbar.lay_out_files(files);
        toolbar.lay_out_bars(simulation, toolbox);
        toolbar
    }

    /// Takes the bars' room from the field's.
    fn lay_out_bars(&mut self, simulation: &Simulation, toolbox: &Toolbox) {
        let start = self.area.min + vec2(-GAP, 0.0) + Vec2::splat(6.0);
        self.pen = start;
        self.lay_out_tools(simulation, toolbox);
        let tools = self.area.with_max_y(self.pen.y + BUTTON + 6.0);

        // A bar's height is known only once it is laid out, so this one then moves down.
        let (first_button, first_value) = (self.buttons.len(), self.values.len());
        self.pen = start;
        self.lay_out_time(simulation);
        let time = self.area.with_max_y(self.pen.y + BUTTON + 6.0);
        let down = vec2(0.0, self.status_line.top() - 4.0 - time.bottom());
        let buttons = self.buttons[first_button..].iter_mut().map(|button| &mut button.bounds);
        for bounds in buttons.chain(self.values[first_value..].iter_mut().map(|(bounds, _)| bounds)) {
            *bounds = bounds.translate(down);
        }
        self.backs[1] = tools;
        self.backs[2] = time.translate(down);
        self.area = self.area.with_min_y(tools.bottom() + 5.0).with_max_y(self.backs[2].top() - 5.0);
    }

    fn add(&mut self, bounds: Rect, face: Face, message: impl Into<String>, action: Action) -> &mut Button {
        self.buttons.push_mut(Button::new(bounds, face, message, action))
    }

    fn lay_out_files(&mut self, area: Rect) {
        let words = [
            ("sandbox-gallery", Action::ShowGallery),
            ("workshop", Action::ToggleWorkshop),
            ("book", Action::ShowBook),
        ];
        let icons = [
            ("new", Action::AskForScene),
            ("open", Action::AskToOpen),
            ("save", Action::AskToSave),
            ("share", Action::Share),
            ("camera", Action::Screenshot),
            ("film", Action::RecordGif),
            ("leave", Action::AskToLeave),
        ];
        let places = |top: f32, count: usize| {
            let pitch = (area.width() + 3.0) / count as f32;
            (0..count).map(move |index| {
                Rect::from_min_size(pos2(area.left() + pitch * index as f32, top), vec2(pitch - 3.0, BUTTON))
            })
        };
        for (bounds, (message, action)) in places(area.top(), words.len()).zip(words) {
            self.add(bounds, Face::Text, message, action);
        }
        for (bounds, (name, action)) in places(area.bottom() - BUTTON, icons.len()).zip(icons) {
            self.add(bounds, Face::Icon(name), format!("tool-{name}"), action);
        }
    }

    /// Leaves a gap, and goes to the next row if there is no room for `width` in this one.
    fn begin_group(&mut self, width: f32) {
        self.pen.x += GAP;
        if self.pen.x + width > self.area.right() - 3.0 {
            self.pen = pos2(self.area.left() + 6.0, self.pen.y + PITCH + 2.0);
        }
    }

    fn add_to_bar(&mut self, icon: &'static str, name: &str, action: Action) -> &mut Button {
        let bounds = Rect::from_min_size(self.pen, Vec2::splat(BUTTON));
        self.pen.x += PITCH;
        self.add(bounds, Face::Icon(icon), format!("tool-{name}"), action)
    }

    fn add_value(&mut self, value: String) {
        self.values.push((Rect::from_min_size(self.pen, vec2(VALUE_WIDTH - 2.5, BUTTON)), value));
        self.pen.x += VALUE_WIDTH;
    }

    fn add_stepper(&mut self, name: &str, value: String, action: fn(isize) -> Action) {
        self.begin_group(2.0 * PITCH + VALUE_WIDTH);
        self.add_to_bar("minus", name, action(-1));
        self.add_value(value);
        self.add_to_bar("plus", name, action(1));
    }

    fn add_tools(&mut self, toolbox: &Toolbox, is_of_group: impl Fn(Tool) -> bool) {
        let tools: Vec<_> = Tool::ALL.into_iter().filter(|&(tool, _)| is_of_group(tool)).collect();
        self.begin_group(tools.len() as f32 * PITCH);
        for (tool, name) in tools {
            let button = self.add_to_bar(name, name, button_action(tool, toolbox));
            button.is_chosen = tool == toolbox.tool;
            if let Tool::Force(force) = tool {
                button.face = Face::Tinted(name, status::colour_of(force));
            }
        }
    }

    fn lay_out_tools(&mut self, simulation: &Simulation, toolbox: &Toolbox) {
        self.add_tools(toolbox, Tool::draws);
        let eraser = self.add_to_bar("eraser", "", Action::Material(Material::Empty));
        eraser.message = "material-empty".to_owned();
        eraser.is_chosen = toolbox.material == Material::Empty && toolbox.tool.draws();
        self.add_to_bar("replace", "replace", Action::ToggleReplace).is_chosen = toolbox.replaces_one;
        self.add_tools(toolbox, |tool| matches!(tool, Tool::Force(_)));
        self.add_tools(toolbox, |tool| !tool.draws() && !matches!(tool, Tool::Force(_)));
        self.begin_group(3.0 * PITCH);
        self.add_to_bar("stamps", "stamps", Action::ShowStamps);
        for (name, transform) in [("rotate", Transform::Rotate), ("mirror", Transform::Mirror)] {
            self.add_to_bar(name, name, Action::Transform(transform)).is_enabled = toolbox.can_transform();
        }
        self.add_stepper("size", (2 * toolbox.radius + 1).to_string(), Action::BrushSize);
        self.begin_group(2.0 * PITCH);
        self.add_to_bar("undo", "undo", Action::Undo).is_enabled = simulation.can_undo();
        self.add_to_bar("redo", "redo", Action::Redo).is_enabled = simulation.can_redo();
    }

    fn lay_out_time(&mut self, simulation: &Simulation) {
        const SHORTEST_TIMELINE: f32 = 100.0;
        let timeline = &simulation.timeline;
        self.begin_group(0.0);
        self.add_to_bar("rewind", "rewind", Action::Rewind(TICKS_PER_SECOND as i32)).is_enabled =
            timeline.ticks_back() < timeline.reach();
        self.add_to_bar(if simulation.is_paused { "run" } else { "pause" }, "pause", Action::Pause)
            .is_chosen = simulation.is_paused;
        self.add_to_bar("step", "step", Action::Step);

        self.begin_group(SHORTEST_TIMELINE + VALUE_WIDTH);
        // It takes what its value and the speed leave, and the views and the zoom too if they fit in this row.
        let room = self.area.right() - self.pen.x - 2.0 * (VALUE_WIDTH + GAP + PITCH) - 4.0;
        let shared = room - 2.0 * GAP - (VIEWS.len() + 3) as f32 * PITCH;
        let width = if shared >= SHORTEST_TIMELINE { shared } else { room.max(SHORTEST_TIMELINE) };
        let [reach, back] =
            [timeline.reach(), timeline.ticks_back()].map(|ticks| ticks as f32 / MAX_TICKS_BACK as f32);
        let bounds = Rect::from_min_size(self.pen, vec2(width, BUTTON));
        self.add(bounds, Face::Timeline { reach, back }, "tool-timeline", Action::Rewind(0));
        self.pen.x += width + GAP;
        self.add_value(match timeline.ticks_back() {
            0 => tr!("sandbox-now"),
            ticks => tr!(
                "sandbox-seconds-back",
                seconds = format!("{:.1}", ticks as f32 / TICKS_PER_SECOND as f32)
            ),
        });
        self.add_stepper("speed", simulation.speed_label(), Action::Speed);

        self.begin_group(VIEWS.len() as f32 * PITCH);
        for (view, icon, name) in VIEWS {
            let button = self.add_to_bar(icon, name, Action::View(view));
            button.is_chosen = view == simulation.view();
            button.is_enabled = simulation.has_materials();
        }
        self.begin_group(3.0 * PITCH);
        self.add_to_bar("minus", "zoom", Action::Zoom(-1));
        self.add_to_bar("fit", "fit", Action::Fit);
        self.add_to_bar("plus", "zoom", Action::Zoom(1));
    }

    /// The card is about the button that is pointed at, or else the tool or the material in use.
    pub fn paint(
        &self,
        ui: &Ui,
        art: &mut Art,
        pointed_at: Option<usize>,
        is_gripping: bool,
        toolbox: &Toolbox,
        palette: &mut Palette,
    ) {
        for back in self.backs {
            paint::panel(ui.painter(), back, 12.0);
        }
        for (bounds, value) in &self.values {
            paint::fitted(ui.painter(), *bounds, value, body(15.0), CREAM);
        }
        let in_use = (!toolbox.tool.draws()).then(|| button_action(toolbox.tool, toolbox));
        let subject = (pointed_at.and_then(|index| self.buttons.get(index)))
            .or_else(|| self.buttons.iter().find(|button| Some(&button.action) == in_use.as_ref()));
        self.palette.paint(ui, &art.icons, subject, palette, toolbox);
        buttons::paint(
            ui,
            &self.buttons,
            self.palette.hidden_buttons(subject, toolbox),
            art,
            pointed_at,
            is_gripping,
        );
    }
}
