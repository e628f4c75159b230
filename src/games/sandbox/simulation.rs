//! The sandbox's field, its time, its undo and its rewind. It knows nothing of input, and never waits.

use std::sync::Arc;

use super::journal::Journal;
use super::timeline::Timeline;
use super::world::{Engines, World, WorldSnapshot};
use crate::app::toolbox::{Canvas, History, Reading};
use crate::base::error::Result;
use crate::platform::tasks;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{Cell, MaterialEdit, MaterialField, MaterialSet, MaterialView, Materials};
use crate::sand::{Area, Command, Region, Snapshot, Ticket};

/// In sixteenths of the rule's own speed.
const SPEEDS: [u32; 8] = [1, 4, 8, 16, 32, 64, 128, 256];
const NORMAL_SPEED: usize = 3;
/// The pixel-steps of materials that a frame may ask of each core.
const FRAME_BUDGET_OF_A_CORE: f32 = 3e6;
/// The GPU makes a longer batch of materials wait.
const MAX_REPLAYED_STEPS: u32 = 96;
const MAX_UNDO_STEPS: usize = 50;
const MAX_UNDO_BYTES: u64 = 256 << 20;

struct Moment {
    /// `None` once its device has gone. The journal then gives the field.
    snapshot: Option<Arc<dyn WorldSnapshot>>,
    journal: Journal,
    bytes: u64,
    is_edited: bool,
}

pub(super) struct Simulation {
    pub world: Box<dyn World>,
    pub engines: Engines,
    pub journal: Journal,
    pub seed: u32,
    pub is_paused: bool,
    /// Grows whenever the field may have changed.
    pub revision: u64,
    /// Grows whenever the player has changed the field, or what is to be kept of it.
    pub player_revision: u64,
    /// The field has work in it that is neither in the gallery nor in a file of the player's.
    pub is_edited: bool,
    /// The engine's count of edited pixels at the last report, and the step of the last edit.
    edited_pixels: Option<u32>,
    last_edit_step: Option<u32>,
    speed: usize,
    /// The part of a step that earlier ticks left over, in 32nds.
    leftover: u32,
    /// Two-bit pixel-steps that one frame may ask for.
    frame_budget: f32,
    history: History<Moment>,
    pub timeline: Timeline,
    /// The present, from the start of a rewind until the field goes on.
    before_rewind: Option<Moment>,
    conversion: Option<Reading<Arc<dyn WorldSnapshot>>>,
}

impl Simulation {
    /// `start` is in the CPU's memory.
    pub fn new(
        engines: Engines,
        start: Arc<dyn WorldSnapshot>,
        seed: u32,
        frame_budget: f32,
    ) -> Result<Self> {
        let mut simulation = Self {
            world: start.resume(&engines)?,
            engines,
            journal: Journal::new(start),
            seed,
            is_paused: false,
            revision: 1,
            player_revision: 0,
            is_edited: false,
            edited_pixels: Some(0),
            last_edit_step: None,
            speed: NORMAL_SPEED,
            leftover: 0,
            frame_budget,
            history: History::new(MAX_UNDO_STEPS),
            timeline: Timeline::default(),
            before_rewind: None,
            conversion: None,
        };
        simulation.flush()?;
        Ok(simulation)
    }

    pub fn has_materials(&self) -> bool {
        self.world.rule().has_materials
    }

    pub fn materials(&self) -> &MaterialSet {
        self.world.materials()
    }

    /// A classic field has only its natural look.
    pub fn view(&self) -> MaterialView {
        if self.has_materials() { self.engines.view } else { MaterialView::Natural }
    }

    pub fn set_view(&mut self, view: MaterialView) {
        self.engines.view = view;
        self.world.set_view(view);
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
            self.end_rewind();
            let rule = self.world.rule();
            self.leftover += ticks * rule.steps_per_two_ticks * SPEEDS[self.speed];
            let affordable = self.affordable_steps(32.0 * self.world.activity().awake.max(32.0));
            self.run_steps((self.leftover / 32).min(affordable), ticks);
            self.leftover %= 32;
        }
        self.flush()
    }

    /// For one frame, with so many pixels awake.
    fn affordable_steps(&self, pixels: f32) -> u32 {
        let rule = self.world.rule();
        let budget = match rule.has_materials && self.engines.runs_materials_on_cpu {
            true => FRAME_BUDGET_OF_A_CORE * tasks::cores() as f32,
            false => self.frame_budget / rule.step_cost,
        };
        ((budget / pixels) as u32).max(rule.cheap_steps)
    }

    pub fn step(&mut self, steps: u32) {
        self.end_rewind();
        self.run_steps(steps, 1);
    }

    /// Time stands still while the field does.
    fn run_steps(&mut self, steps: u32, ticks: u32) {
        if !self.world.is_settled() {
            if steps > 0 {
                self.run(Command::Step(steps));
            }
            self.timeline.pass(ticks);
        }
    }

    fn run(&mut self, command: Command<Materials>) {
        self.timeline.record(&command, &mut *self.world, &self.journal);
        self.journal.run(&mut *self.world, command);
        self.revision += 1;
    }

    /// Pauses, and has [`Self::seek`] go to an earlier moment, or forward again as far as the present.
    pub fn rewind_to(&mut self, ticks_back: u32) {
        self.is_paused = true;
        if self.before_rewind.is_none() {
            self.count_unreported_edit();
            self.before_rewind = Some(self.moment());
        }
        self.timeline.aim(ticks_back);
    }

    /// Does a frame's share of a rewind.
    pub fn seek(&mut self) -> Result<()> {
        let steps = 2 * self.affordable_steps(Area::whole(self.size()).pixels() as f32);
        let arrived = self.timeline.seek(&mut self.world, &self.engines, steps.min(MAX_REPLAYED_STEPS))?;
        if let Some(journal) = arrived {
            self.jump_to(journal);
            self.is_edited |= self.before_rewind.as_ref().is_some_and(|present| present.is_edited);
            self.player_revision += 1;
        }
        Ok(())
    }

    /// The field goes on from the moment that is shown. What came after it is one undo away.
    fn end_rewind(&mut self) {
        if let Some(present) = self.before_rewind.take().filter(|_| self.timeline.is_rewound()) {
            self.history.begin(present);
            self.confirm_step();
        }
        self.timeline.cut();
    }

    /// Submits the work so far, and learns from the reports whether edits have changed anything.
    pub fn flush(&mut self) -> Result<()> {
        self.world.flush()?;
        let Some(progress) = self.world.progress() else { return Ok(()) };
        let before = self.edited_pixels.replace(progress.edited);
        // The edits that a rewind plays again are not new.
        if before.is_some_and(|before| before != progress.edited) && self.before_rewind.is_none() {
            self.count_edit();
        }
        let is_after = |step: &mut u32| (progress.steps.wrapping_sub(*step) as i32) > 0;
        self.last_edit_step.take_if(|step| self.world.is_reported() || is_after(step));
        Ok(())
    }

    fn count_edit(&mut self) {
        self.confirm_step();
        self.is_edited = true;
        self.player_revision += 1;
    }

    /// An edit whose report will never be read counts as a change.
    fn count_unreported_edit(&mut self) {
        if self.edited_pixels.is_some() && self.last_edit_step.is_some() {
            self.count_edit();
        }
    }

    /// Whether the reports cover every edit. Until then, undo and `is_edited` may be a few frames behind.
    pub fn knows_its_edits(&self) -> bool {
        self.edited_pixels.is_some() && self.last_edit_step.is_none()
    }

    /// Whether there is nothing new to show until the player acts.
    pub fn is_still(&self) -> bool {
        (self.world.is_settled() || self.is_paused) && self.world.is_reported() && !self.timeline.is_seeking()
    }

    fn moment(&mut self) -> Moment {
        let snapshot = self.world.snapshot();
        Moment {
            bytes: snapshot.bytes(),
            snapshot: Some(snapshot),
            journal: self.journal.frozen(),
            is_edited: self.is_edited,
        }
    }

    fn confirm_step(&mut self) {
        self.history.confirm();
        self.history.trim(MAX_UNDO_BYTES, |moment| moment.bytes);
    }

    /// Call when the world is another, or has gone to a moment that is not on its timeline.
    fn start_from(&mut self, journal: Journal) {
        self.end_rewind();
        self.timeline = Timeline::default();
        self.jump_to(journal);
    }

    fn jump_to(&mut self, journal: Journal) {
        self.journal = journal;
        self.revision += 1;
        self.edited_pixels = None;
        // After a replay, the first reports may be from the middle of it.
        self.last_edit_step = Some(self.world.steps());
    }

    pub fn can_undo(&self) -> bool {
        self.history.previous().is_some() || self.timeline.is_rewound()
    }

    pub fn can_redo(&self) -> bool {
        self.history.next().is_some() && !self.timeline.is_rewound()
    }

    pub fn undo(&mut self) -> Result<()> {
        self.travel(History::previous, History::undo)
    }

    pub fn redo(&mut self) -> Result<()> {
        self.travel(History::next, History::redo)
    }

    /// The history moves only once the world has, so a failure loses no step.
    fn travel(
        &mut self,
        look: fn(&History<Moment>) -> Option<&Moment>,
        go: fn(&mut History<Moment>, Moment) -> Option<Moment>,
    ) -> Result<()> {
        self.end_rewind();
        let present = self.moment();
        match look(&self.history) {
            Some(Moment { snapshot: Some(snapshot), .. }) => {
                <dyn World>::go_to(&mut self.world, &**snapshot, &self.engines)?;
            }
            Some(Moment { journal, .. }) => self.world = journal.replay(&self.engines)?,
            None => {}
        }
        if let Some(moment) = go(&mut self.history, present) {
            self.start_from(moment.journal);
            self.is_edited = moment.is_edited;
            self.player_revision += 1;
        }
        Ok(())
    }

    /// The field has a copy in the gallery.
    pub fn mark_as_kept(&mut self) {
        self.player_revision += u64::from(std::mem::take(&mut self.is_edited));
    }

    /// The field has been written to a file, perhaps the only one that held an earlier moment.
    pub fn mark_as_saved_over(&mut self) {
        self.mark_as_kept();
        for moment in self.history.moments_mut().chain(&mut self.before_rewind) {
            moment.is_edited = true;
        }
    }

    /// Replaces the field, as one step. `start` is in the CPU's memory.
    pub fn load(&mut self, start: Arc<dyn WorldSnapshot>) -> Result<()> {
        self.replace_world(start)?;
        self.is_edited = false;
        self.player_revision += 1;
        Ok(())
    }

    fn replace_world(&mut self, start: Arc<dyn WorldSnapshot>) -> Result<()> {
        self.end_rewind();
        let before = self.moment();
        <dyn World>::go_to(&mut self.world, &*start, &self.engines)?;
        self.history.begin(before);
        self.confirm_step();
        self.start_from(Journal::new(start));
        Ok(())
    }

    /// Goes on from `same`, which is the present field with another set of materials. That is no step of undo.
    pub fn change_materials(&mut self, same: Arc<dyn WorldSnapshot>) -> Result<()> {
        self.end_rewind();
        <dyn World>::go_to(&mut self.world, &*same, &self.engines)?;
        self.jump_to(Journal::new(same));
        self.timeline.note_jump(&mut *self.world, &self.journal);
        self.flush()
    }

    pub fn is_rewinding(&self) -> bool {
        self.before_rewind.is_some()
    }

    /// Begins to turn a classic field into one of materials, as one step. The field must stand still, and
    /// get no edit, while it [`Self::is_converting`].
    pub fn convert_to_materials(&mut self) -> Result<()> {
        let [width, height] = self.size();
        MaterialField::check_size(width.into(), height.into())?;
        let (seed, steps) = (self.seed, self.world.steps());
        let convert = move |field: AnyField| -> Result<Arc<dyn WorldSnapshot>> {
            Ok(Arc::new(Snapshot::<Materials>::of(&*field.as_materials()?, seed, steps)))
        };
        self.conversion = Some(Reading::new(self.world.request_field().map(convert)));
        Ok(())
    }

    pub fn is_converting(&self) -> bool {
        self.conversion.is_some()
    }

    pub fn go_on_converting(&mut self) -> Result<()> {
        let Some(converted) = Reading::poll(&mut self.conversion) else { return Ok(()) };
        self.replace_world(self.engines.gpu.check().and(converted)?)
    }

    /// Goes on exactly where it was, on the shader.
    pub fn move_materials_to_gpu(&mut self) -> Result<()> {
        let mut engines = self.engines.clone();
        engines.runs_materials_on_cpu = false;
        if self.has_materials() {
            self.world = self.world.snapshot().resume(&engines)?;
        }
        self.engines = engines;
        self.flush()
    }

    /// Goes on exactly where it was, on other engines.
    pub fn renew(&mut self, mut engines: Engines) -> Result<()> {
        engines.view = self.engines.view;
        self.world = self.journal.replay(&engines)?;
        self.engines = engines;
        self.conversion = None;
        if self.before_rewind.is_none() {
            self.count_unreported_edit();
        }
        for moment in self.history.moments_mut().chain(&mut self.before_rewind) {
            moment.snapshot = None;
        }
        self.start_from(self.journal.frozen());
        self.flush()
    }
}

impl Canvas for Simulation {
    fn size(&self) -> [u32; 2] {
        self.world.size()
    }

    fn begin_step(&mut self) -> Result<()> {
        self.end_rewind();
        let before = self.moment();
        self.history.begin(before);
        Ok(())
    }

    fn edit(&mut self, edit: MaterialEdit) -> Result<()> {
        self.end_rewind();
        self.run(Command::Edit(edit));
        self.last_edit_step = Some(self.world.steps());
        Ok(())
    }

    fn request_region(&mut self, area: Area) -> Ticket<Region<Cell>> {
        self.world.request_region(area)
    }

    fn request_field(&mut self) -> Ticket<AnyField> {
        self.world.request_field()
    }

    fn steps(&self) -> u32 {
        self.world.steps()
    }
}
