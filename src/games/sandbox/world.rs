//! A running field and its view. It has one rule and one engine for as long as it lives.

use std::any::Any;
use std::sync::Arc;

use crate::app::screen::FieldRun;
use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::render::Graphics;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{
    Cell, CpuMaterials, MaterialEdit, MaterialField, MaterialKernels, MaterialSet, MaterialView, Materials,
};
use crate::sand::{
    Activity, Area, Background, Engine, Field, FieldBuffers, GpuEngine, GpuRule, Kernels, Mirror, Progress,
    Region, Renderer, Sand, Snapshot, Ticket, Viewport,
};

/// All that making a world takes. It can be sent to another thread.
#[derive(Clone)]
pub(super) struct Engines {
    pub gpu: Gpu,
    pub format: wgpu::TextureFormat,
    /// Until a hardware GPU has passed its check. A software adapter is slower than the CPU engine.
    pub runs_materials_on_cpu: bool,
    /// What a field of materials shows.
    pub view: MaterialView,
    sand: Arc<Kernels>,
    materials: Arc<MaterialKernels>,
}

impl Engines {
    pub fn new(graphics: &Graphics) -> Self {
        Self {
            gpu: graphics.gpu.clone(),
            format: graphics.format,
            runs_materials_on_cpu: true,
            view: MaterialView::Natural,
            sand: Arc::clone(&graphics.sand_kernels),
            materials: Arc::clone(&graphics.material_kernels),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct RuleTraits {
    pub has_materials: bool,
    /// At speed ×1.
    pub steps_per_two_ticks: u32,
    /// In steps of two-bit sand.
    pub step_cost: f32,
    /// A batch this short costs hardly more than a single step, so a frame is never cut below it.
    pub cheap_steps: u32,
    /// In a snapshot.
    pub bits_a_pixel: u64,
}

/// All that differs between the rules.
trait SandboxRule: GpuRule {
    const TRAITS: RuleTraits;

    fn kernels_of(engines: &Engines) -> &Arc<Self::Kernels>;
    fn resume(engines: &Engines, snapshot: &Snapshot<Self>) -> Result<Box<dyn Engine<Self>>>;
    fn apply(engine: &mut dyn Engine<Self>, edit: &MaterialEdit);
    fn cell(cell: Self::Cell) -> Cell;
    fn field(field: Self::Field) -> AnyField;

    fn materials(_table: &Self::Table) -> &MaterialSet {
        MaterialSet::built_in()
    }

    fn set_view(_renderer: &mut Renderer<Self>, _view: MaterialView) {}

    fn buffers(_engine: &GpuEngine<Self>) -> Option<&FieldBuffers> {
        None
    }
}

impl SandboxRule for Sand {
    const TRAITS: RuleTraits = RuleTraits {
        has_materials: false,
        steps_per_two_ticks: 6,
        step_cost: 1.0,
        cheap_steps: 8,
        bits_a_pixel: 2,
    };

    fn kernels_of(engines: &Engines) -> &Arc<Kernels> {
        &engines.sand
    }

    fn resume(engines: &Engines, snapshot: &Snapshot<Self>) -> Result<Box<dyn Engine>> {
        Ok(Box::new(GpuEngine::resume(&engines.sand, snapshot)?.warmed_up()))
    }

    /// The screen turns the field into materials before it lets any other edit be made.
    fn apply(engine: &mut dyn Engine, edit: &MaterialEdit) {
        if let Some(edit) = edit.to_classic() {
            engine.apply(&edit);
        }
    }

    fn cell(pixel: Self::Cell) -> Cell {
        pixel.into()
    }

    fn field(field: Field) -> AnyField {
        AnyField::Sand(field)
    }

    fn buffers(engine: &GpuEngine<Self>) -> Option<&FieldBuffers> {
        Some(engine.buffers())
    }
}

impl SandboxRule for Materials {
    const TRAITS: RuleTraits = RuleTraits {
        has_materials: true,
        steps_per_two_ticks: Self::STEPS_PER_FRAME,
        step_cost: 32.0,
        cheap_steps: 1,
        bits_a_pixel: 52,
    };

    fn kernels_of(engines: &Engines) -> &Arc<MaterialKernels> {
        &engines.materials
    }

    fn resume(engines: &Engines, snapshot: &Snapshot<Self>) -> Result<Box<dyn Engine<Self>>> {
        if !engines.runs_materials_on_cpu {
            return Ok(Box::new(GpuEngine::resume(&engines.materials, snapshot)?.warmed_up()));
        }
        let mut engine = CpuMaterials::new(&MaterialField::new(1, 1)?, 0);
        engine.restore(snapshot)?;
        Ok(Box::new(engine))
    }

    fn apply(engine: &mut dyn Engine<Self>, edit: &MaterialEdit) {
        engine.apply(edit);
    }

    fn cell(cell: Cell) -> Cell {
        cell
    }

    fn field(field: MaterialField) -> AnyField {
        AnyField::Materials(field)
    }

    fn materials(set: &MaterialSet) -> &MaterialSet {
        set
    }

    fn set_view(renderer: &mut Renderer<Self>, view: MaterialView) {
        renderer.set_view(view);
    }
}

/// An [`Engine`] of either rule, and its renderer. Nothing here waits.
pub(super) trait World {
    fn rule(&self) -> RuleTraits;
    /// For a classic field, the built-in ones.
    fn materials(&self) -> &MaterialSet;
    fn size(&self) -> [u32; 2];
    fn steps(&self) -> u32;
    fn progress(&self) -> Option<Progress>;
    fn activity(&self) -> Activity;
    fn events(&self) -> Vec<u32>;
    fn is_settled(&self) -> bool;
    fn is_reported(&self) -> bool;
    fn run(&self) -> FieldRun;

    fn step(&mut self, steps: u32);
    fn apply(&mut self, edit: &MaterialEdit);
    /// Also brings what is drawn up to date.
    fn flush(&mut self) -> Result<()>;

    fn request_field(&mut self) -> Ticket<AnyField>;
    fn request_region(&mut self, area: Area) -> Ticket<Region<Cell>>;
    fn snapshot(&mut self) -> Arc<dyn WorldSnapshot>;
    /// `None` for a snapshot of the other rule.
    fn restore(&mut self, snapshot: &dyn WorldSnapshot) -> Option<Result<()>>;

    fn set_view(&mut self, view: MaterialView);
    fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, target: [u32; 2], viewport: Viewport);
    fn draw(&self, pass: &mut wgpu::RenderPass<'_>);
    /// Draws the whole field on `target`, and submits the work.
    fn render(&mut self, target: &wgpu::TextureView);
    /// For the profiler's view of the awake tiles.
    fn buffers(&self) -> Option<&FieldBuffers>;
}

impl dyn World {
    /// Goes to `snapshot`, in place if that has the same rule. After a failure `world` is as it was.
    pub fn go_to(world: &mut Box<Self>, snapshot: &dyn WorldSnapshot, engines: &Engines) -> Result<()> {
        world.restore(snapshot).unwrap_or_else(|| snapshot.resume(engines).map(|resumed| *world = resumed))
    }
}

/// A [`Snapshot`] of either rule.
pub(super) trait WorldSnapshot: Any + Send + Sync {
    fn bytes(&self) -> u64;
    fn resume(&self, engines: &Engines) -> Result<Box<dyn World>>;
    fn request_field(&self) -> Ticket<AnyField>;
    /// A copy that outlasts the device.
    fn request_cpu_copy(&self) -> Ticket<Arc<dyn WorldSnapshot>>;
}

/// A saved field goes on with its own seed.
pub(super) fn snapshot_of(field: &AnyField, seed: u32) -> Arc<dyn WorldSnapshot> {
    let (seed, steps) = field.saved_clock().unwrap_or((seed, 0));
    match field {
        AnyField::Sand(field) => Arc::new(Snapshot::<Sand>::of(field, seed, steps)),
        AnyField::Materials(field) => Arc::new(Snapshot::<Materials>::of(field, seed, steps)),
    }
}

impl<R: SandboxRule> WorldSnapshot for Snapshot<R> {
    fn bytes(&self) -> u64 {
        self.bytes()
    }

    fn resume(&self, engines: &Engines) -> Result<Box<dyn World>> {
        let mut world = RunningField {
            engine: R::resume(engines, self)?,
            materials: R::materials(self.table()).clone(),
            mirror: Mirror::with_kernels(R::kernels_of(engines)),
            renderer: Renderer::new(&engines.gpu.device, engines.format, Background::Glass),
        };
        world.set_view(engines.view);
        Ok(Box::new(world))
    }

    fn request_field(&self) -> Ticket<AnyField> {
        self.request_field().map(R::field)
    }

    fn request_cpu_copy(&self) -> Ticket<Arc<dyn WorldSnapshot>> {
        self.request_cpu_copy().map(|copy| Arc::new(copy) as _)
    }
}

struct RunningField<R: SandboxRule> {
    engine: Box<dyn Engine<R>>,
    materials: MaterialSet,
    mirror: Mirror<R>,
    renderer: Renderer<R>,
}

impl<R: SandboxRule> World for RunningField<R> {
    fn rule(&self) -> RuleTraits {
        R::TRAITS
    }

    fn materials(&self) -> &MaterialSet {
        &self.materials
    }

    fn size(&self) -> [u32; 2] {
        self.engine.size()
    }

    fn steps(&self) -> u32 {
        self.engine.steps()
    }

    fn progress(&self) -> Option<Progress> {
        self.engine.progress()
    }

    fn events(&self) -> Vec<u32> {
        self.engine.events()
    }

    fn activity(&self) -> Activity {
        self.engine.activity()
    }

    fn is_settled(&self) -> bool {
        self.engine.is_settled()
    }

    fn is_reported(&self) -> bool {
        self.engine.is_reported()
    }

    fn run(&self) -> FieldRun {
        FieldRun {
            kernel: match self.engine.kernel_name() {
                "wide" if R::TRAITS.has_materials => "materials-wide",
                name => name,
            },
            steps: self.steps(),
            steps_per_two_ticks: R::TRAITS.steps_per_two_ticks,
            is_settled: self.is_settled(),
        }
    }

    fn step(&mut self, steps: u32) {
        self.engine.step(steps);
    }

    fn apply(&mut self, edit: &MaterialEdit) {
        R::apply(&mut *self.engine, edit);
    }

    fn flush(&mut self) -> Result<()> {
        self.engine.flush()?;
        self.mirror.show(&mut *self.engine).map(drop)
    }

    fn request_field(&mut self) -> Ticket<AnyField> {
        self.engine.request_field().map(R::field)
    }

    fn request_region(&mut self, area: Area) -> Ticket<Region<Cell>> {
        self.engine.request_region(area).map(|region| region.map(R::cell))
    }

    fn snapshot(&mut self) -> Arc<dyn WorldSnapshot> {
        Arc::new(self.engine.snapshot())
    }

    fn restore(&mut self, snapshot: &dyn WorldSnapshot) -> Option<Result<()>> {
        let snapshot: &Snapshot<R> = (snapshot as &dyn Any).downcast_ref()?;
        Some(self.engine.restore(snapshot).map(|()| self.materials = R::materials(snapshot.table()).clone()))
    }

    fn set_view(&mut self, view: MaterialView) {
        R::set_view(&mut self.renderer, view);
    }

    fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, target: [u32; 2], viewport: Viewport) {
        if let Some(shown) = self.mirror.shown(&*self.engine) {
            self.renderer.prepare(shown, encoder, target, viewport);
        }
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.renderer.draw(pass);
    }

    fn render(&mut self, target: &wgpu::TextureView) {
        if let Some(shown) = self.mirror.shown(&*self.engine) {
            self.renderer.render(
                shown,
                target,
                Viewport::fit(shown.size(), crate::gpu::texture_size(target)),
            );
        }
    }

    fn buffers(&self) -> Option<&FieldBuffers> {
        R::buffers(self.mirror.shown(&*self.engine)?)
    }
}
