//! Lays out the palette beside the field and the bar of tools above it.

use egui::{Align2, Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};

use super::action::Action;
use super::buttons::{self, Art, Button, Face};
use super::colour_picker::{Part, colour32};
use super::simulation::Simulation;
use crate::app::toolbox::{Tool, Toolbox};
use crate::sand::materials::{Cell, Material, Phase};
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{BRASS, CREAM, FAINT, body, display};

const PANEL_WIDTH: f32 = 216.0;
const MARGIN: f32 = 12.0;
/// From one button to the next, and the size of one.
const PITCH: f32 = 32.5;
const BUTTON: f32 = 30.0;
/// The palette's are smaller, so that it leaves room for the help.
const PALETTE_PITCH: f32 = 27.75;
const PALETTE_BUTTON: f32 = 26.0;
const PALETTE_ROW: usize = 7;

/// The ids of the palette's headings, indexed by [`group_of`].
const GROUPS: [&str; 6] = [
    "sandbox-powders",
    "sandbox-liquids",
    "sandbox-gases",
    "sandbox-solids",
    "sandbox-machines",
    "sandbox-special",
];

fn group_of(material: Material) -> usize {
    use Material::*;
    match (material, material.look().phase) {
        (Empty | Photo | Source | Drain | Heater | Cooler, _) => 5,
        (Fan | Battery | Switch | ClosedSwitch | Lamp | Sensor | Gate | Pump, _) => 4,
        (_, Phase::Powder) => 0,
        (_, Phase::Liquid) => 1,
        (_, Phase::Gas) => 2,
        (_, Phase::Still) => 3,
    }
}

/// Every material, in the order of the palette.
pub(super) fn palette() -> Vec<Material> {
    let mut materials: Vec<_> = Material::ALL.to_vec();
    materials.sort_by_key(|&material| group_of(material));
    materials
}

/// A material with no icon of its own has that of its way of moving.
fn icon_of(material: Material) -> &'static str {
    use Material::*;
    match (material, material.look().phase) {
        (Empty, _) => "eraser",
        (Wall, _) => "bricks",
        (Photo, _) => "frame",
        (Snow, _) => "flake",
        (Seed, _) => "seed",
        (Wood, _) => "log",
        (Plant, _) => "leaf",
        (Sprout, _) => "sprout",
        (Flower, _) => "flower",
        (Ice, _) => "cube",
        (Glass, _) => "pane",
        (Fuse, _) => "coil",
        (Ember, _) => "coals",
        (Fire, _) => "flame",
        (Blast, _) => "star",
        (Methane, _) => "wisps",
        (Source, _) => "tap",
        (Drain, _) => "drain",
        (Metal, _) => "girder",
        (Wax, _) => "candle",
        (Heater | Cooler, _) => "heat",
        (Fan, _) => "fan",
        (Battery, _) => "battery",
        (Switch, _) => "switch",
        (ClosedSwitch, _) => "closed",
        (Lamp, _) => "bulb",
        (Sensor, _) => "sensor",
        (Gate, _) => "gate",
        (Pump, _) => "pump",
        (_, Phase::Powder) => "pile",
        (_, Phase::Liquid) => "drop",
        (_, Phase::Gas) => "cloud",
        (_, Phase::Still) => "rock",
    }
}

/// Dark materials are lifted, so that their icons show on the panel.
fn icon_colour(cell: Cell) -> Color32 {
    let colour = colour32(cell.screen_colour());
    match (cell.material(), colour.r().max(colour.g()).max(colour.b())) {
        (Material::Empty, _) => CREAM,
        (_, brightest) => colour.lerp_to_gamma(CREAM, f32::from(170u8.saturating_sub(brightest)) / 300.0),
    }
}

/// Once Let go is chosen, its button lets the whole photo go.
fn button_action(tool: Tool, toolbox: &Toolbox) -> Action {
    if tool == Tool::LetGo && toolbox.tool == tool { Action::LetAllGo } else { Action::Tool(tool) }
}

pub(super) struct Toolbar {
    pub buttons: Vec<Button>,
    /// What is left for the field, its frame and the status line.
    pub area: Rect,
    panel: Rect,
    bar: Rect,
    headings: Vec<(Pos2, &'static str)>,
    /// The values between the bar's minus and plus buttons.
    values: Vec<(Rect, String)>,
    /// Where the name of a button and the line about it go.
    help_top: f32,
    /// The place of the bar's next button.
    pen: Pos2,
}

impl Toolbar {
    pub fn new(screen: Rect, simulation: &Simulation, toolbox: &Toolbox) -> Self {
        let panel = screen.with_max_x(screen.left() + PANEL_WIDTH);
        let bar = screen.with_min_x(panel.right() + 10.0);
        let (buttons, headings, values) = Default::default();
        let mut toolbar = Self {
            buttons,
            area: bar,
            panel,
            bar,
            headings,
            values,
            help_top: 0.0,
            pen: bar.min + Vec2::splat(6.0),
        };
        toolbar.lay_out_palette(toolbox);
        toolbar.lay_out_files();
        toolbar.lay_out_bar(simulation, toolbox);
        toolbar.bar.max.y = toolbar.pen.y + BUTTON + 6.0;
        toolbar.area.min.y = toolbar.bar.bottom() + 6.0;
        toolbar
    }

    fn add(&mut self, bounds: Rect, face: Face, message: impl Into<String>, action: Action) -> &mut Button {
        self.buttons.push_mut(Button {
            bounds,
            face,
            action,
            message: message.into(),
            is_chosen: false,
            is_enabled: true,
        })
    }

    fn lay_out_palette(&mut self, toolbox: &Toolbox) {
        let (left, mut top) = (self.panel.left() + MARGIN, self.panel.top() + 46.0);
        for (heading, group) in
            GROUPS.into_iter().zip(palette().chunk_by(|&a, &b| group_of(a) == group_of(b)))
        {
            self.headings.push((pos2(left, top + 9.0), heading));
            top += 18.0;
            for (index, &material) in group.iter().enumerate() {
                let corner = pos2(left, top)
                    + PALETTE_PITCH * vec2((index % PALETTE_ROW) as f32, (index / PALETTE_ROW) as f32);
                let cell = if Cell::new(material).colour().is_some() {
                    Cell::sand(toolbox.shade.colour())
                } else {
                    material.into()
                };
                let (bounds, face) = (
                    Rect::from_min_size(corner, Vec2::splat(PALETTE_BUTTON)),
                    Face::Material(icon_of(material), icon_colour(cell)),
                );
                self.add(bounds, face, format!("material-{}", material.name()), Action::Material(material))
                    .is_chosen = material == toolbox.material;
            }
            top += PALETTE_PITCH * group.len().div_ceil(PALETTE_ROW) as f32 + 3.0;
        }
        self.lay_out_colours(pos2(left, top), toolbox);
    }

    fn lay_out_colours(&mut self, corner: Pos2, toolbox: &Toolbox) {
        self.headings.push((corner + vec2(0.0, 9.0), "sandbox-colour"));
        let hues = Rect::from_min_size(corner + vec2(0.0, 20.0), vec2(162.0, 42.0));
        let saturations = Rect::from_min_size(hues.left_bottom() + vec2(0.0, 5.0), vec2(162.0, 12.0));
        for (bounds, part, message) in
            [(hues, Part::Hues, "sandbox-colour"), (saturations, Part::Saturations, "sandbox-saturation")]
        {
            self.add(bounds, Face::Picker(part, toolbox.shade), message, Action::Colour(toolbox.shade));
        }
        let rainbow = Rect::from_x_y_ranges(
            hues.right() + 6.0..=hues.right() + 30.0,
            hues.top()..=saturations.bottom(),
        );
        self.add(rainbow, Face::Rainbow, "sandbox-rainbow", Action::Rainbow).is_chosen =
            toolbox.is_rainbow && toolbox.cell().colour().is_some();
        self.help_top = rainbow.bottom() + 18.0;
    }

    fn lay_out_files(&mut self) {
        let corner = self.panel.left_bottom() + vec2(MARGIN, -MARGIN - BUTTON);
        let gallery = Rect::from_min_size(corner - vec2(0.0, 42.0), vec2(PANEL_WIDTH - 2.0 * MARGIN, 34.0));
        self.add(gallery, Face::Text, "sandbox-gallery", Action::ShowGallery);
        for (column, (name, action)) in (0u8..).zip([
            ("new", Action::AskForScene),
            ("open", Action::AskToOpen),
            ("save", Action::AskToSave),
            ("camera", Action::Screenshot),
            ("film", Action::RecordGif),
            ("leave", Action::AskToLeave),
        ]) {
            let bounds =
                Rect::from_min_size(corner + vec2(PITCH * f32::from(column), 0.0), Vec2::splat(BUTTON));
            self.add(bounds, Face::Icon(name), format!("tool-{name}"), action);
        }
    }

    /// Leaves a gap, and goes to the next row if there is no room for `width` in this one.
    fn begin_group(&mut self, width: f32) {
        self.pen.x += 8.0;
        if self.pen.x + width > self.bar.right() - 3.0 {
            self.pen = pos2(self.bar.left() + 6.0, self.pen.y + PITCH + 2.0);
        }
    }

    fn add_to_bar(&mut self, icon: &'static str, name: &str, action: Action) -> &mut Button {
        let bounds = Rect::from_min_size(self.pen, Vec2::splat(BUTTON));
        self.pen.x += PITCH;
        self.add(bounds, Face::Icon(icon), format!("tool-{name}"), action)
    }

    fn add_stepper(&mut self, name: &str, value: String, action: fn(isize) -> Action) {
        const VALUE_WIDTH: f32 = 42.0;
        self.begin_group(2.0 * PITCH + VALUE_WIDTH);
        self.add_to_bar("minus", name, action(-1));
        self.values.push((Rect::from_min_size(self.pen, vec2(VALUE_WIDTH - 2.5, BUTTON)), value));
        self.pen.x += VALUE_WIDTH;
        self.add_to_bar("plus", name, action(1));
    }

    fn lay_out_bar(&mut self, simulation: &Simulation, toolbox: &Toolbox) {
        for (tool, name) in Tool::ALL {
            self.add_to_bar(name, name, button_action(tool, toolbox)).is_chosen = tool == toolbox.tool;
        }
        self.add_to_bar("stamps", "stamps", Action::ShowStamps);
        self.add_to_bar("replace", "replace", Action::ToggleReplace).is_chosen = toolbox.replaces_one;
        self.add_stepper("size", (2 * toolbox.radius + 1).to_string(), Action::BrushSize);
        self.begin_group(2.0 * PITCH);
        self.add_to_bar("undo", "undo", Action::Undo).is_enabled = simulation.can_undo();
        self.add_to_bar("redo", "redo", Action::Redo).is_enabled = simulation.can_redo();
        self.begin_group(2.0 * PITCH);
        self.add_to_bar(if simulation.is_paused { "run" } else { "pause" }, "pause", Action::Pause)
            .is_chosen = simulation.is_paused;
        self.add_to_bar("step", "step", Action::Step);
        self.add_stepper("speed", simulation.speed_label(), Action::Speed);
        self.begin_group(3.0 * PITCH);
        self.add_to_bar("minus", "zoom", Action::Zoom(-1));
        self.add_to_bar("fit", "fit", Action::Fit);
        self.add_to_bar("plus", "zoom", Action::Zoom(1));
    }

    /// The help is about the button that is pointed at, or else the tool or the material in use.
    pub fn paint(
        &self,
        ui: &Ui,
        art: &mut Art,
        pointed_at: Option<usize>,
        is_picking: bool,
        toolbox: &Toolbox,
    ) {
        let (painter, middle) = (ui.painter(), self.panel.center().x);
        paint::panel(painter, self.panel, 14.0);
        paint::panel(painter, self.bar, 11.0);
        paint::centred(painter, pos2(middle, self.panel.top() + 26.0), tr!("sandbox"), display(28.0), CREAM);
        for &(at, id) in &self.headings {
            painter.text(at, Align2::LEFT_CENTER, tr!(id), display(15.0), BRASS);
        }
        for (bounds, value) in &self.values {
            paint::fitted(painter, *bounds, value, body(15.0), CREAM);
        }
        let in_use = if toolbox.tool.draws() {
            Action::Material(toolbox.material)
        } else {
            button_action(toolbox.tool, toolbox)
        };
        let subject = pointed_at.or_else(|| self.buttons.iter().position(|button| button.action == in_use));
        if let Some(Button { message, .. }) = subject.and_then(|index| self.buttons.get(index)) {
            let width = PANEL_WIDTH - 2.0 * MARGIN;
            paint::fitted(
                painter,
                Rect::from_center_size(pos2(middle, self.help_top), vec2(width, 20.0)),
                &tr!(message),
                display(19.0),
                CREAM,
            );
            paint::paragraph(
                painter,
                pos2(middle, self.help_top + 14.0),
                width,
                &tr!(format!("{message}-about")),
                body(13.0),
                FAINT,
            );
        }
        buttons::paint(ui, &self.buttons, art, pointed_at, is_picking);
    }
}
