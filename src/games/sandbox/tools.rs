//! The drawing tools, and what each does to the field when it is pressed, dragged and released.

use std::sync::Arc;

use super::shade::Shade;
use super::simulation::Simulation;
use crate::base::error::Result;
use crate::sand::materials::{Cell, MAX_SIDE, Material, MaterialEdit, MaterialField, Set};
use crate::sand::{Area, Shape, Stroke, flood_fill};

const RADII: [u32; 12] = [0, 1, 2, 4, 6, 10, 16, 32, 64, 128, 256, 512];
/// The spray covers one in this many of the pixels under it in each frame.
const SPRAY_RARITY: u32 = 24;
const RAINBOW_TURNS_PER_SECOND: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Round,
    Square,
    Spray,
    Line,
    Rectangle,
    Fill,
    Eyedropper,
    Copy,
    Paste,
    LetGo,
}

impl Tool {
    /// Each with the name of its icon and of its messages.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Round, "round"),
        (Self::Square, "square"),
        (Self::Spray, "spray"),
        (Self::Line, "line"),
        (Self::Rectangle, "rectangle"),
        (Self::Fill, "fill"),
        (Self::Eyedropper, "eyedropper"),
        (Self::Copy, "copy"),
        (Self::Paste, "paste"),
        (Self::LetGo, "let-go"),
    ];

    /// Whether it puts down the chosen material.
    pub fn draws(self) -> bool {
        !matches!(self, Self::Eyedropper | Self::Copy | Self::Paste | Self::LetGo)
    }
}

/// A press that has not been released yet, in field pixels.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub start: [i32; 2],
    pub end: [i32; 2],
    /// With Replace on: the material on which the press began.
    replaced: Option<Material>,
}

pub(super) struct Toolbox {
    pub tool: Tool,
    pub material: Material,
    /// Of sand and of photos.
    pub shade: Shade,
    pub is_rainbow: bool,
    /// Drawing changes only the material on which it begins.
    pub replaces_one: bool,
    pub drag: Option<Drag>,
    /// What the paste tool puts down. Its empty pixels are transparent.
    pub stamp: Option<Arc<MaterialField>>,
    /// What a source pours from the start, if the eyedropper took it from one that had been touched.
    poured: Material,
    last_drawing_tool: Tool,
    size: usize,
    hue: f32,
    /// Counts the dabs of the spray, so that each has its own pattern.
    dabs: u32,
}

impl Toolbox {
    pub fn new(field_width: u32, material: Material) -> Self {
        let mut toolbox = Self {
            tool: Tool::Round,
            material,
            shade: Shade::of(Cell::new(Material::Sand).screen_colour()),
            is_rainbow: false,
            replaces_one: false,
            drag: None,
            stamp: None,
            poured: Material::Empty,
            last_drawing_tool: Tool::Round,
            size: 0,
            hue: 0.0,
            dabs: 0,
        };
        toolbox.size_brush_for(field_width);
        toolbox
    }

    pub fn size_brush_for(&mut self, field_width: u32) {
        self.size = RADII.partition_point(|&radius| radius < field_width / 170).clamp(1, RADII.len() - 1);
    }

    pub fn radius(&self) -> u32 {
        RADII[self.size]
    }

    pub fn resize_brush(&mut self, places: isize) {
        self.size = self.size.saturating_add_signed(places).min(RADII.len() - 1);
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        (self.tool, self.drag) = (tool, None);
        if tool.draws() {
            self.last_drawing_tool = tool;
        }
    }

    /// Also goes back to a tool that draws.
    pub fn choose_material(&mut self, material: Material) {
        (self.material, self.poured) = (material, Material::Empty);
        if !self.tool.draws() {
            self.choose_tool(self.last_drawing_tool);
        }
    }

    /// `None` is the rainbow. Sand is chosen too, unless a photo is.
    pub fn choose_colour(&mut self, shade: Option<Shade>) {
        (self.shade, self.is_rainbow) = (shade.unwrap_or(self.shade), shade.is_none());
        self.choose_material(if self.material == Material::Photo { Material::Photo } else { Material::Sand });
    }

    /// What the drawing tools put down now.
    pub fn cell(&self) -> Cell {
        let colour = if self.is_rainbow { Cell::rainbow(self.hue) } else { self.shade.colour() };
        match self.material {
            Material::Sand => Cell::sand(colour),
            Material::Photo => Cell::photo(colour),
            Material::Source => Cell::source_of(self.poured),
            material => material.into(),
        }
    }

    pub fn press(&mut self, at: [i32; 2], simulation: &mut Simulation) -> Result<()> {
        let looks = self.tool == Tool::Eyedropper || (self.replaces_one && self.tool.draws());
        let under = if looks { simulation.cell_at(at)? } else { None };
        match self.tool {
            Tool::Eyedropper => {
                if let Some(cell) = under {
                    self.choose_material(cell.material());
                    self.poured = cell.pours().unwrap_or(Material::Empty);
                    self.is_rainbow &= cell.colour().is_none();
                    self.shade = cell.colour().map_or(self.shade, Shade::of);
                }
                Ok(())
            }
            Tool::Fill => self.fill(at, simulation),
            Tool::Paste => self.paste(at, simulation),
            tool => {
                self.drag = Some(Drag { start: at, end: at, replaced: under.map(Cell::material) });
                if !matches!(tool, Tool::Line | Tool::Rectangle | Tool::Copy) {
                    simulation.remember();
                }
                self.drag_to(at, simulation)
            }
        }
    }

    /// A brush that is held still goes on pouring.
    pub fn hold(&mut self, seconds: f32, simulation: &mut Simulation) -> Result<()> {
        let Some(drag) = self.drag else { return Ok(()) };
        self.hue = (self.hue + seconds * RAINBOW_TURNS_PER_SECOND).fract();
        self.drag_to(drag.end, simulation)
    }

    pub fn drag_to(&mut self, to: [i32; 2], simulation: &mut Simulation) -> Result<()> {
        let Some(drag) = &mut self.drag else { return Ok(()) };
        let (from, replaced) = (std::mem::replace(&mut drag.end, to), drag.replaced);
        let (cell, stroke) = (self.cell(), Stroke { from, to, radius: self.radius() });
        match self.tool {
            Tool::Round => self.draw_stroke(stroke, replaced, simulation),
            Tool::LetGo => simulation.edit(MaterialEdit::release(Shape::Round(stroke))),
            Tool::Square => self.draw(MaterialEdit::paint(Shape::Square(stroke), cell), replaced, simulation),
            Tool::Spray => {
                self.dabs = self.dabs.wrapping_add(1);
                let stroke = Stroke { radius: 2 * stroke.radius + 3, ..stroke };
                let spray = Shape::Spray { stroke, seed: self.dabs, one_in: SPRAY_RARITY };
                self.draw(MaterialEdit::paint(spray, cell), replaced, simulation)
            }
            _ => Ok(()),
        }
    }

    pub fn release(&mut self, simulation: &mut Simulation) -> Result<()> {
        let Some(Drag { start, end, replaced }) = self.drag.take() else { return Ok(()) };
        let [width, height] = simulation.size();
        let area = spanned(start, end).clipped(width, height);
        match self.tool {
            Tool::Line => {
                simulation.remember();
                self.draw_stroke(Stroke { from: start, to: end, radius: self.radius() }, replaced, simulation)
            }
            Tool::Rectangle => {
                simulation.remember();
                let colour_at = self.cells_over(area);
                self.draw(MaterialEdit::pattern(area, move |_, y| Some(colour_at(y))), replaced, simulation)
            }
            Tool::Copy if !area.is_empty() => {
                let field = simulation.read()?;
                let size = [area.right - area.left, area.top - area.bottom].map(|side| side.min(MAX_SIDE));
                let copy = MaterialField::from_fn(size[0], size[1], |x, y| {
                    field.get(area.left + x, area.bottom + y)
                })?;
                self.take_stamp(copy);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub fn take_stamp(&mut self, stamp: MaterialField) {
        self.stamp = Some(Arc::new(stamp));
        self.choose_tool(Tool::Paste);
    }

    /// The cell for each row of an area that is filled at once. A rainbow goes once round in its height.
    fn cells_over(&self, area: Area) -> impl Fn(u32) -> Cell + use<> {
        let (cell, is_rainbow) = (self.cell(), self.is_rainbow);
        move |y| {
            let colour = Cell::rainbow((y - area.bottom) as f32 / (area.top - area.bottom) as f32);
            match cell.material() {
                Material::Sand if is_rainbow => Cell::sand(colour),
                Material::Photo if is_rainbow => Cell::photo(colour),
                _ => cell,
            }
        }
    }

    fn draw_stroke(
        &self,
        stroke: Stroke,
        replaced: Option<Material>,
        simulation: &mut Simulation,
    ) -> Result<()> {
        self.draw(MaterialEdit::paint(Shape::Round(stroke), self.cell()), replaced, simulation)
    }

    /// Powders, liquids and gases go only into empty pixels, and the rest replace anything.
    fn draw(
        &self,
        edit: MaterialEdit,
        replaced: Option<Material>,
        simulation: &mut Simulation,
    ) -> Result<()> {
        let only = replaced.or(Set::LOOSE.has(self.material).then_some(Material::Empty));
        simulation.edit(edit.replacing(only.as_ref().map_or(Material::ALL, std::slice::from_ref)))
    }

    fn fill(&self, at: [i32; 2], simulation: &mut Simulation) -> Result<()> {
        let field = simulation.read()?;
        let Some((area, inside)) = flood_fill::connected(field.size(), at, |x, y| field.get(x, y).material())
        else {
            return Ok(());
        };
        let (width, colour_at) = (field.size()[0] as usize, self.cells_over(area));
        simulation.remember();
        let filled = move |x: u32, y: u32| inside[y as usize * width + x as usize].then(|| colour_at(y));
        simulation.edit(MaterialEdit::pattern(area, filled))
    }

    fn paste(&self, at: [i32; 2], simulation: &mut Simulation) -> Result<()> {
        let Some(stamp) = self.stamp.clone() else { return Ok(()) };
        let [first, last] = stamp_corners(&stamp, at);
        let cell_at = move |x: u32, y: u32| {
            Some(stamp.get((x as i32 - first[0]) as u32, (y as i32 - first[1]) as u32))
                .filter(|&cell| cell != Cell::EMPTY)
        };
        simulation.remember();
        simulation.edit(MaterialEdit::pattern(spanned(first, last), cell_at))
    }
}

/// The bottom left and the top right pixel of a stamp whose middle is `at`.
pub(super) fn stamp_corners(stamp: &MaterialField, at: [i32; 2]) -> [[i32; 2]; 2] {
    let size = stamp.size().map(|side| side as i32);
    let first = [0, 1].map(|axis| at[axis] - size[axis] / 2);
    [first, [0, 1].map(|axis| first[axis] + size[axis] - 1)]
}

/// The rectangle with these two pixels at its corners, without what lies left of or below the field.
fn spanned(one: [i32; 2], other: [i32; 2]) -> Area {
    let [left, bottom] = [0, 1].map(|axis| one[axis].min(other[axis]).max(0) as u32);
    let [right, top] = [0, 1].map(|axis| (one[axis].max(other[axis]) + 1).max(0) as u32);
    Area { left, bottom, right, top }
}
