//! The sandbox's field, its time and its undo history. It knows nothing of input or drawing.

use super::history::{History, Moment};
use super::world::{Engines, World};
use crate::base::error::Result;
use crate::sand::Engine;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{Cell, Material, MaterialEdit};

/// In sixteenths of the game's own speed, which is three steps a tick.
const SPEEDS: [u32; 8] = [1, 4, 8, 16, 32, 64, 128, 256];
const NORMAL_SPEED: usize = 3;
/// A batch this short costs hardly more than a single step, so a frame is never cut below it.
const CHEAP_STEPS: u32 = 8;
/// A step of materials costs about as much as this many of two-bit sand.
const MATERIAL_STEP_COST: f32 = 4.0;

pub(super) struct Simulation {
    pub world: World,
    pub engines: Engines,
    pub is_paused: bool,
    /// Grows whenever the field may have changed.
    pub revision: u64,
    /// The player has changed the field since it was opened or saved.
    pub is_edited: bool,
    /// The field has settled. Unlike the engine's own flag, this outlasts a change of the watched pixel.
    is_at_rest: bool,
    watched: Option<[u32; 2]>,
    /// The material at the watched pixel, or at the one before it until a report arrives.
    last_seen: Option<Material>,
    speed: usize,
    /// The part of a step that earlier ticks left over, in 32nds.
    leftover: u32,
    /// Two-bit pixel-steps that one frame may ask for.
    frame_budget: f32,
    history: History,
}

impl Simulation {
    pub fn new(engines: Engines, field: &AnyField, frame_budget: f32) -> Result<Self> {
        Ok(Self {
            world: engines.load(field)?,
            engines,
            is_paused: false,
            revision: 1,
            is_edited: false,
            is_at_rest: false,
            watched: None,
            last_seen: None,
            speed: NORMAL_SPEED,
            leftover: 0,
            frame_budget,
            history: History::default(),
        })
    }

    pub fn size(&self) -> [u32; 2] {
        self.world.size()
    }

    pub fn has_materials(&self) -> bool {
        matches!(self.world, World::Materials(_))
    }

    pub fn speed_label(&self) -> String {
        match SPEEDS[self.speed] {
            slow @ ..16 => format!("1/{}", 16 / slow),
            fast => format!("×{}", fast / 16),
        }
    }

    pub fn change_speed(&mut self, places: isize) {
        self.speed = self.speed.saturating_add_signed(places).min(SPEEDS.len() - 1);
    }

    /// Runs a frame's ticks. If more is moving than the adapter can take, the field slows down so
    /// that the window need not.
    pub fn advance(&mut self, ticks: u32) -> Result<()> {
        if !self.is_paused {
            // At the sand's pace a forest would burn down in four seconds, so materials run at half of it.
            self.leftover += ticks * if self.has_materials() { 3 } else { 6 } * SPEEDS[self.speed];
            let cost = if self.has_materials() { MATERIAL_STEP_COST } else { 1.0 };
            let affordable = self.frame_budget / (32.0 * cost * self.world.activity().awake.max(32.0));
            self.step((self.leftover / 32).min((affordable as u32).max(CHEAP_STEPS)));
            self.leftover %= 32;
        }
        self.world.flush()?;
        self.is_at_rest |= self.world.is_settled();
        Ok(())
    }

    /// Time stands still while the field does.
    pub fn step(&mut self, steps: u32) {
        if steps > 0 && !self.is_at_rest {
            self.revision += 1;
            self.world.step(steps);
        }
    }

    pub fn is_settled(&self) -> bool {
        self.is_at_rest
    }

    /// Whether there is nothing new to show until the player acts.
    pub fn is_still(&self) -> bool {
        (self.is_at_rest || self.is_paused) && self.world.is_reported()
    }

    /// `None` if the place is outside the field.
    fn inside(&self, at: [i32; 2]) -> Option<[u32; 2]> {
        let [x, y] =
            [0, 1].map(|axis| u32::try_from(at[axis]).ok().filter(|&along| along < self.size()[axis]));
        Some([x?, y?])
    }

    /// The material at a pixel, as of the newest report. It never waits, so after a move it is a few frames late.
    pub fn material_lately_at(&mut self, at: [i32; 2]) -> Result<Option<Material>> {
        let Some(at) = self.inside(at) else { return Ok(None) };
        if self.watched.replace(at) != Some(at) {
            self.world.watch(at)?;
        }
        self.last_seen = self.world.watched().or(self.last_seen);
        Ok(self.last_seen)
    }

    /// Waits for the GPU, and reads the whole field back only for a cell that is more than its material.
    pub fn cell_at(&mut self, at: [i32; 2]) -> Result<Option<Cell>> {
        let Some([x, y]) = self.inside(at) else { return Ok(None) };
        self.material_lately_at(at)?;
        self.world.wait()?;
        Ok(match self.world.watched() {
            Some(Material::Sand | Material::Photo | Material::Source) => Some(self.read()?.get(x, y)),
            material => material.map(Cell::new),
        })
    }

    /// Waits for the GPU.
    pub fn read(&mut self) -> Result<AnyField> {
        self.engines.read(&self.world.snapshot())
    }

    /// A field stays on the two-bit engine until it gets a pixel of another kind.
    pub fn edit(&mut self, edit: MaterialEdit) -> Result<()> {
        match (&mut self.world, edit.to_classic()) {
            (World::Materials(materials), _) => materials.edit(edit),
            (World::Sand(sand), Some(edit)) => sand.apply(&edit),
            (World::Sand(_), None) => {
                let mut field = self.read()?.as_materials()?.into_owned();
                field.edit(&edit);
                self.switch_to(self.engines.load(&AnyField::Materials(field))?);
            }
        }
        (self.revision, self.is_edited, self.is_at_rest) = (self.revision + 1, true, false);
        Ok(())
    }

    fn switch_to(&mut self, world: World) {
        (self.world, self.revision, self.is_at_rest, self.watched) = (world, self.revision + 1, false, None);
    }

    fn moment(&mut self) -> Moment {
        Moment { snapshot: self.world.snapshot(), is_edited: self.is_edited }
    }

    /// Makes the present field what the next undo goes back to.
    pub fn remember(&mut self) {
        let present = self.moment();
        self.history.push(present);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) -> Result<()> {
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> Result<()> {
        self.travel(History::redo)
    }

    fn travel(&mut self, way: fn(&mut History, Moment) -> Option<Moment>) -> Result<()> {
        let present = self.moment();
        let Some(Moment { snapshot, is_edited }) = way(&mut self.history, present) else { return Ok(()) };
        self.switch_to(self.engines.restore(snapshot)?);
        self.is_edited = is_edited;
        Ok(())
    }

    /// The field has been written to a file, perhaps the only one that held an earlier moment.
    pub fn mark_as_saved_over(&mut self) {
        self.is_edited = false;
        self.history.mark_all_as_edited();
    }

    pub fn forget_history(&mut self) {
        self.history = History::default();
    }

    /// Can be undone.
    pub fn load(&mut self, field: &AnyField) -> Result<()> {
        let world = self.engines.load(field)?;
        self.remember();
        self.switch_to(world);
        self.is_edited = false;
        Ok(())
    }

    /// Starts again from `field` on other engines. The history is of use only if they are on the same device.
    pub fn renew(&mut self, engines: Engines, field: &AnyField) -> Result<()> {
        self.switch_to(engines.load(field)?);
        self.engines = engines;
        Ok(())
    }
}
