//! The drawing tools, and what each does to the field when it is pressed, dragged and released.

use std::sync::Arc;

use super::area_paint::{AreaPaint, fill};
use super::forces::{CLICK_SECONDS, Force, Forces};
use super::reading::Reading;
use super::shade::Shade;
use super::stamp::{Transform, stamp_corners};
use super::tool::Tool;
use crate::base::error::{Error, ErrorKind, Result};
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{
    Cell, Facing, Gait, MAX_SIDE, Material, MaterialEdit, MaterialField, MaterialSet, Phase,
};
use crate::sand::{Area, Region, Shape, Stroke, Ticket};
use crate::ui::i18n::tr;

const RADII: [u32; 12] = [0, 1, 2, 4, 6, 10, 16, 32, 64, 128, 256, 512];
/// The spray covers one in this many of the pixels under it in each frame.
const SPRAY_RARITY: u32 = 24;
const RAINBOW_TURNS_PER_SECOND: f32 = 0.2;

/// What the tools draw on.
pub(crate) trait Canvas {
    fn size(&self) -> [u32; 2];
    /// The edits from here on are one step of undo, if they change anything.
    fn begin_step(&mut self) -> Result<()>;
    fn edit(&mut self, edit: MaterialEdit) -> Result<()>;
    fn request_region(&mut self, area: Area) -> Ticket<Region<Cell>>;
    fn request_field(&mut self) -> Ticket<AnyField>;

    /// The steps that have run, which tell how far a grab has carried its load.
    fn steps(&self) -> u32 {
        0
    }
}

/// A press that has not been released yet, in field pixels.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    pub start: [i32; 2],
    pub end: [i32; 2],
    /// With Replace on: the material on which the press began.
    replaced: Option<Material>,
}

/// What a tool has to know of the field before it can go on.
#[derive(Clone, Copy)]
enum Question {
    CellAt([u32; 2]),
    Fill([u32; 2]),
    Copy(Area),
}

enum Answer {
    Cell(Option<Cell>),
    Fill(MaterialEdit),
    Copy(MaterialField),
}

pub(crate) struct Toolbox {
    pub tool: Tool,
    pub radius: u32,
    pub material: Material,
    /// The field's, of which `material` is one.
    materials: MaterialSet,
    /// A custom material that was in hand when the field's set lost it, as it may for a moment after an undo.
    lost: Option<(MaterialSet, Material)>,
    /// Of sand and of photos.
    pub shade: Shade,
    pub is_rainbow: bool,
    /// Drawing changes only the material on which it begins.
    pub replaces_one: bool,
    pub drag: Option<Drag>,
    /// What the paste tool puts down. Its empty pixels are transparent.
    stamp: Option<Arc<MaterialField>>,
    stamp_needs_materials: bool,
    /// Where the stamp has just been put down, until the pointer leaves that spot.
    pasted_at: Option<[i32; 2]>,
    question: Option<Question>,
    answer: Option<Reading<Answer>>,
    /// What a source pours from the start, if the eyedropper took it from one that had been touched.
    poured: Material,
    /// Of a fan, a gate or a pump.
    facing: Facing,
    last_drawing_tool: Tool,
    hue: f32,
    /// Counts the dabs of the spray, so that each has its own pattern.
    dabs: u32,
    forces: Forces,
}

impl Toolbox {
    pub fn new(field_width: u32, material: Material) -> Self {
        let mut toolbox = Self {
            tool: Tool::Round,
            radius: 0,
            material,
            materials: MaterialSet::default(),
            lost: None,
            shade: Shade::of(Cell::new(Material::Sand).screen_colour(MaterialSet::built_in())),
            is_rainbow: false,
            replaces_one: false,
            drag: None,
            stamp: None,
            stamp_needs_materials: false,
            pasted_at: None,
            question: None,
            answer: None,
            poured: Material::Empty,
            facing: Facing::Right,
            last_drawing_tool: Tool::Round,
            hue: 0.0,
            dabs: 0,
            forces: Forces::default(),
        };
        toolbox.size_brush_for(field_width);
        toolbox
    }

    pub fn materials(&self) -> &MaterialSet {
        &self.materials
    }

    /// Call with the field's set whenever that may be another. What is in hand stays in hand if the set has it.
    pub fn use_materials(&mut self, set: &MaterialSet) {
        if set.is_same(&self.materials) {
            return;
        }
        let old = std::mem::replace(&mut self.materials, set.clone());
        self.poured = old.counterpart(self.poured, set).unwrap_or(Material::Empty);
        let (home, material) = self.lost.take().unwrap_or((old, self.material));
        let counterpart = home.counterpart(material, set);
        self.material = counterpart.unwrap_or(Material::Sand);
        self.lost = counterpart.is_none().then_some((home, material));
    }

    /// The radius of what the tool in hand touches.
    pub fn reach(&self) -> u32 {
        match self.tool {
            Tool::Spray => 2 * self.radius + 3,
            Tool::Force(_) => 2 * self.radius + 6,
            _ => self.radius,
        }
    }

    /// As `[right, up]`: the way of the wind, or of the machine in hand.
    pub fn aim(&self) -> Option<[f32; 2]> {
        match self.tool {
            Tool::Force(Force::Blow) => Some(self.forces.aim.into()),
            _ => self
                .points()
                .then(|| [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][self.facing as usize]),
        }
    }

    fn points(&self) -> bool {
        self.tool.draws() && self.materials.properties(self.material).points()
    }

    pub fn size_brush_for(&mut self, field_width: u32) {
        self.radius =
            RADII[RADII.partition_point(|&radius| radius < field_width / 170).clamp(1, RADII.len() - 1)];
    }

    pub fn resize_brush(&mut self, places: isize) {
        let size = RADII.partition_point(|&radius| radius < self.radius);
        self.radius = RADII[size.saturating_add_signed(places).min(RADII.len() - 1)];
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.drag = None;
        self.pasted_at = None;
        if tool.draws() {
            self.last_drawing_tool = tool;
        }
    }

    /// Also goes back to a tool that draws. Choosing a machine that is already in hand turns it.
    pub fn choose_material(&mut self, material: Material) {
        if material == self.material && self.points() {
            self.facing = Transform::Rotate.of_facing(self.facing);
        }
        self.material = material;
        self.lost = None;
        self.poured = Material::Empty;
        if !self.tool.draws() {
            self.choose_tool(self.last_drawing_tool);
        }
    }

    /// `None` is the rainbow. Sand is chosen too, unless a photo is.
    pub fn choose_colour(&mut self, shade: Option<Shade>) {
        self.shade = shade.unwrap_or(self.shade);
        self.is_rainbow = shade.is_none();
        self.choose_material(if self.material == Material::Photo { Material::Photo } else { Material::Sand });
    }

    /// What the drawing tools put down now.
    pub fn cell(&self) -> Cell {
        let colour = if self.is_rainbow { Cell::rainbow(self.hue) } else { self.shade.colour() };
        match self.material {
            Material::Sand => Cell::sand(colour),
            Material::Photo => Cell::photo(colour),
            Material::Source => Cell::source_of(self.poured),
            material => Cell::new(material).pointing(self.facing),
        }
    }

    /// Whether there is a stamp in hand, or a machine that points.
    pub fn can_transform(&self) -> bool {
        self.tool == Tool::Paste && self.stamp.is_some() || self.points()
    }

    /// Turns or mirrors the stamp or the machine in hand.
    pub fn transform(&mut self, transform: Transform) -> Result<()> {
        match &self.stamp {
            Some(stamp) if self.tool == Tool::Paste => {
                self.stamp = Some(Arc::new(transform.of_stamp(stamp)?));
                self.pasted_at = None;
            }
            _ if self.can_transform() => self.facing = transform.of_facing(self.facing),
            _ => {}
        }
        Ok(())
    }

    /// Whether the tool in hand does what a classic field cannot.
    pub fn needs_materials(&self) -> bool {
        match self.tool {
            Tool::Paste => self.stamp_needs_materials,
            Tool::Force(_) => true,
            tool => tool.draws() && self.cell().pixel().is_none(),
        }
    }

    pub fn stamp(&self) -> Option<&Arc<MaterialField>> {
        self.stamp.as_ref()
    }

    /// The stamp to show at the pointer. None hides the one that has just been put down there.
    pub fn preview(&self) -> Option<&Arc<MaterialField>> {
        self.stamp().filter(|_| self.tool == Tool::Paste && self.pasted_at.is_none())
    }

    pub fn take_stamp(&mut self, stamp: MaterialField) {
        let mut cells = Area::whole(stamp.size()).points().map(|(x, y)| stamp.get(x, y));
        self.stamp_needs_materials = cells.any(|cell| cell.pixel().is_none());
        self.stamp = Some(Arc::new(stamp));
        self.choose_tool(Tool::Paste);
    }

    /// While it is, the canvas must not change, and only [`Self::poll`] may be called.
    pub fn is_waiting(&self) -> bool {
        self.question.is_some()
    }

    pub fn press(&mut self, at: [i32; 2], canvas: &mut impl Canvas) -> Result<()> {
        let [width, height] = canvas.size();
        let is_inside = !spanned(at, at).clipped(width, height).is_empty();
        let pixel = at.map(|along| along as u32);
        match self.tool {
            Tool::Eyedropper | Tool::Fill if !is_inside => Ok(()),
            Tool::Eyedropper => self.ask(Question::CellAt(pixel), canvas),
            Tool::Fill => self.ask(Question::Fill(pixel), canvas),
            Tool::Paste => self.paste(at, canvas),
            tool => {
                self.drag = Some(Drag { start: at, end: at, replaced: None });
                match self.replaces_one && tool.draws() && is_inside {
                    true => self.ask(Question::CellAt(pixel), canvas),
                    false => self.begin_stroke(canvas),
                }
            }
        }
    }

    fn begin_stroke(&mut self, canvas: &mut impl Canvas) -> Result<()> {
        if !matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Copy) {
            canvas.begin_step()?;
        }
        if let Some(drag) = self.drag {
            self.forces.begin(drag.start, canvas.steps());
        }
        self.hold(if matches!(self.tool, Tool::Force(_)) { CLICK_SECONDS } else { 0.0 }, canvas)
    }

    fn ask(&mut self, question: Question, canvas: &mut impl Canvas) -> Result<()> {
        self.question = Some(question);
        self.ask_again(canvas);
        self.poll(canvas)
    }

    /// Call when the canvas has moved to another device.
    pub fn ask_again(&mut self, canvas: &mut impl Canvas) {
        self.answer = self.question.map(|question| match question {
            Question::CellAt([x, y]) => {
                let region = canvas.request_region(Area::new(x, y, 1, 1));
                Reading::of_pixels(1, region.map(move |region| Ok(Answer::Cell(region.get(x, y)))))
            }
            Question::Fill(at) => {
                let paint = self.paint();
                let filled =
                    canvas.request_field().map(move |field| Ok(Answer::Fill(fill(&field, at, paint))));
                Reading::of_pixels(Area::whole(canvas.size()).pixels(), filled)
            }
            Question::Copy(area) => {
                let set = self.materials.clone();
                let copy = move |region: Region<Cell>| {
                    let cell_at = |x, y| region.get(area.left + x, area.bottom + y).unwrap_or(Cell::EMPTY);
                    MaterialField::from_fn_in(&set, area.right - area.left, area.top - area.bottom, cell_at)
                        .map(Answer::Copy)
                };
                Reading::of_pixels(area.pixels(), canvas.request_region(area).map(copy))
            }
        });
    }

    /// Goes on with a tool that waits, once its answer has come.
    pub fn poll(&mut self, canvas: &mut impl Canvas) -> Result<()> {
        let Some(answer) = Reading::poll(&mut self.answer) else { return Ok(()) };
        if !answer.as_ref().is_err_and(|failure| failure.kind() == ErrorKind::Device) {
            self.question = None;
        }
        match (answer?, &mut self.drag) {
            (Answer::Cell(cell), Some(drag)) => {
                drag.replaced = cell.map(Cell::material);
                self.begin_stroke(canvas)?;
            }
            (Answer::Cell(Some(cell)), None) if self.tool == Tool::Eyedropper => {
                self.choose_material(cell.material());
                self.facing = cell.facing().unwrap_or(self.facing);
                self.poured = cell.pours().unwrap_or(Material::Empty);
                self.is_rainbow &= cell.colour().is_none();
                self.shade = cell.colour().map_or(self.shade, Shade::of);
            }
            (Answer::Cell(_), None) => {}
            (Answer::Fill(edit), _) => {
                canvas.begin_step()?;
                canvas.edit(edit)?;
            }
            (Answer::Copy(copy), _) => self.take_stamp(copy),
        }
        Ok(())
    }

    /// A brush that is held still goes on pouring.
    pub fn hold(&mut self, seconds: f32, canvas: &mut impl Canvas) -> Result<()> {
        let Some(drag) = self.drag else { return Ok(()) };
        if let Tool::Force(force) = self.tool {
            let dab = self.forces.dab(force, drag.end, self.reach(), seconds, canvas.steps());
            return dab.map_or(Ok(()), |edit| canvas.edit(edit));
        }
        self.hue = (self.hue + seconds * RAINBOW_TURNS_PER_SECOND).fract();
        self.drag_to(drag.end, canvas)
    }

    /// The pointer has moved, with the tool down or not.
    pub fn move_to(&mut self, to: [i32; 2], canvas: &mut impl Canvas) -> Result<()> {
        // A hand that holds still moves a little.
        let reach = self.stamp().map_or([0; 2], |stamp| stamp.size()).map(|side| (side / 4).max(2));
        self.pasted_at.take_if(|at| (0..2).any(|axis| at[axis].abs_diff(to[axis]) > reach[axis]));
        if self.drag.is_some_and(|drag| drag.end != to) { self.drag_to(to, canvas) } else { Ok(()) }
    }

    fn drag_to(&mut self, to: [i32; 2], canvas: &mut impl Canvas) -> Result<()> {
        let Some(drag) = &mut self.drag else { return Ok(()) };
        let replaced = drag.replaced;
        let stroke = Stroke { from: std::mem::replace(&mut drag.end, to), to, radius: self.radius };
        let shape = match self.tool {
            Tool::Round => Shape::Round(stroke),
            Tool::Square => Shape::Square(stroke),
            Tool::Spray => {
                self.dabs = self.dabs.wrapping_add(1);
                let stroke = Stroke { radius: self.reach(), ..stroke };
                Shape::Spray { stroke, seed: self.dabs, one_in: SPRAY_RARITY }
            }
            Tool::LetGo => return canvas.edit(MaterialEdit::release(Shape::Round(stroke))),
            _ => return Ok(()),
        };
        canvas.edit(self.narrowed(MaterialEdit::paint(shape, self.cell()), replaced))
    }

    pub fn release(&mut self, canvas: &mut impl Canvas) -> Result<()> {
        let Some(Drag { start, end, replaced }) = self.drag.take() else { return Ok(()) };
        let [width, height] = canvas.size();
        let area = spanned(start, end).clipped(width, height);
        let paint = self.paint();
        let edit = match self.tool {
            Tool::Line => MaterialEdit::paint(
                Shape::Round(Stroke { from: start, to: end, radius: self.radius }),
                paint.cell,
            ),
            Tool::Rectangle if paint.is_rainbow => {
                MaterialEdit::pattern(area, |_, y| Some(paint.in_row(area, y)))
            }
            Tool::Rectangle => MaterialEdit::paint(Shape::Rectangle(area), paint.cell),
            Tool::Force(force) => {
                let last = self.forces.end(force, end, self.reach(), canvas.steps());
                return last.map_or(Ok(()), |edit| canvas.edit(edit));
            }
            Tool::Copy if !area.is_empty() => {
                return self
                    .ask(Question::Copy(area.clipped(area.left + MAX_SIDE, area.bottom + MAX_SIDE)), canvas);
            }
            _ => return Ok(()),
        };
        canvas.begin_step()?;
        canvas.edit(self.narrowed(edit, replaced))
    }

    fn paint(&self) -> AreaPaint {
        let cell = self.cell();
        AreaPaint { cell, is_rainbow: self.is_rainbow && cell.colour().is_some() }
    }

    /// Powders, liquids and gases go only into empty pixels, and the rest replace anything. A creature also goes
    /// into what it swims or burrows in.
    fn narrowed(&self, edit: MaterialEdit, replaced: Option<Material>) -> MaterialEdit {
        let (set, properties) = (&self.materials, self.materials.properties(self.material));
        let home = match properties.moves {
            Gait::Swims => Some(Phase::Liquid),
            Gait::Burrows => Some(Phase::Powder),
            _ => None,
        };
        let gives_way =
            |&other: &Material| other == Material::Empty || Some(set.properties(other).phase) == home;
        match replaced {
            Some(only) => edit.replacing(&[only]),
            None if properties.is_loose() => {
                edit.replacing(&set.iter().filter(gives_way).collect::<Vec<_>>())
            }
            None => edit,
        }
    }

    fn paste(&mut self, at: [i32; 2], canvas: &mut impl Canvas) -> Result<()> {
        let Some(stamp) = &mut self.stamp else { return Ok(()) };
        if *stamp.materials() != self.materials {
            let converted = stamp.with_materials(&self.materials);
            *stamp = Arc::new(converted.map_err(|_| Error::new(tr!("sandbox-stamp-needs-pack")))?);
        }
        let [first, last] = stamp_corners(stamp, at);
        let cell_at = |x: u32, y: u32| {
            Some(stamp.get((x as i32 - first[0]) as u32, (y as i32 - first[1]) as u32))
                .filter(|&cell| cell != Cell::EMPTY)
        };
        self.pasted_at = Some(at);
        canvas.begin_step()?;
        canvas.edit(MaterialEdit::pattern(spanned(first, last), cell_at))
    }
}

/// The rectangle with these two pixels at its corners, without what lies left of or below the field.
fn spanned(one: [i32; 2], other: [i32; 2]) -> Area {
    let [left, bottom] = [0, 1].map(|axis| one[axis].min(other[axis]).max(0) as u32);
    let [right, top] = [0, 1].map(|axis| (one[axis].max(other[axis]) + 1).max(0) as u32);
    Area { left, bottom, right, top }
}
