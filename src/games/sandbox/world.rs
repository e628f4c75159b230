//! The field on the GPU, on whichever of the two engines it needs, and the view that draws either.

use std::sync::Arc;

use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::render::Graphics;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{
    Activity, GpuMaterials, Material, MaterialEngine, MaterialKernels, MaterialRenderer, MaterialSnapshot,
    Set,
};
use crate::sand::{
    Area, Background, Engine, Field, GpuSand, Kernels, SandRenderer, Schedule, Snapshot, TILE, Viewport,
};

/// All that making a world takes. It can be sent to another thread.
#[derive(Clone)]
pub(super) struct Engines {
    pub gpu: Gpu,
    pub seed: u32,
    /// For two-bit fields. Materials have only the exact schedule.
    pub schedule: Schedule,
    /// Indexed by [`Schedule`].
    sand: [Arc<Kernels>; 2],
    materials: Arc<MaterialKernels>,
}

impl Engines {
    pub fn new(graphics: &Graphics, seed: u32, schedule: Schedule) -> Self {
        let gpu = graphics.gpu.clone();
        let materials = MaterialKernels::suited_to(&gpu.device, gpu.timers.clone());
        let sand = [Schedule::Bands, Schedule::Tiles].map(|schedule| graphics.kernels(schedule));
        Self { gpu, seed, schedule, sand, materials }
    }

    pub fn sand_kernels(&self) -> Arc<Kernels> {
        Arc::clone(&self.sand[self.schedule as usize])
    }

    pub fn load(&self, field: &AnyField) -> Result<World> {
        let (queue, materials) = (&self.gpu.queue, Arc::clone(&self.materials));
        Ok(match field {
            AnyField::Sand(field) => {
                World::Sand(GpuSand::with_kernels(self.sand_kernels(), queue, field, self.seed)?.into())
            }
            AnyField::Materials(field) => {
                World::Materials(GpuMaterials::with_kernels(materials, queue, field, self.seed)?.into())
            }
        })
    }

    pub fn restore(&self, snapshot: WorldSnapshot) -> Result<World> {
        let (queue, materials) = (&self.gpu.queue, Arc::clone(&self.materials));
        Ok(match snapshot {
            WorldSnapshot::Sand(snapshot) => {
                let mut sand =
                    GpuSand::with_kernels(self.sand_kernels(), queue, &Field::new(1, 1)?, self.seed)?;
                sand.restore(snapshot)?;
                World::Sand(sand.into())
            }
            WorldSnapshot::Materials(snapshot) => {
                World::Materials(GpuMaterials::from_snapshot(materials, queue, snapshot, self.seed).into())
            }
        })
    }

    /// Waits for the GPU, and fails if the device has.
    pub fn read(&self, snapshot: &WorldSnapshot) -> Result<AnyField> {
        let Gpu { device, queue, .. } = &self.gpu;
        let field = match snapshot {
            WorldSnapshot::Sand(snapshot) => snapshot.read(device, queue).map(AnyField::Sand),
            WorldSnapshot::Materials(snapshot) => snapshot.read(device, queue).map(AnyField::Materials),
        };
        self.gpu.check().and(field)
    }
}

pub(super) enum World {
    Sand(Box<GpuSand>),
    Materials(Box<GpuMaterials>),
}

/// A copy of a world in GPU memory.
pub(super) enum WorldSnapshot {
    Sand(Snapshot),
    Materials(MaterialSnapshot),
}

impl WorldSnapshot {
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Sand(snapshot) => snapshot.bytes(),
            Self::Materials(snapshot) => snapshot.bytes(),
        }
    }
}

/// Calls a method that both engines have.
macro_rules! on_either {
    ($world:expr, $engine:ident => $call:expr) => {
        match $world {
            World::Sand($engine) => $call,
            World::Materials($engine) => $call,
        }
    };
}

impl World {
    pub fn size(&self) -> [u32; 2] {
        on_either!(self, engine => engine.size())
    }

    pub fn steps(&self) -> u32 {
        on_either!(self, engine => engine.steps())
    }

    pub fn step(&mut self, steps: u32) {
        on_either!(self, engine => engine.step(steps))
    }

    pub fn flush(&mut self) -> Result<()> {
        on_either!(self, engine => engine.flush())
    }

    pub fn wait(&mut self) -> Result<()> {
        on_either!(self, engine => engine.wait().map(drop))
    }

    pub fn is_settled(&self) -> bool {
        on_either!(self, engine => engine.is_settled())
    }

    /// Whether a report on all the work so far has arrived.
    pub fn is_reported(&self) -> bool {
        on_either!(self, engine => engine.is_reported())
    }

    /// It does not wait.
    pub fn snapshot(&mut self) -> WorldSnapshot {
        match self {
            Self::Sand(sand) => WorldSnapshot::Sand(sand.snapshot()),
            Self::Materials(materials) => WorldSnapshot::Materials(materials.snapshot()),
        }
    }

    /// Has later reports name the material at this pixel.
    pub fn watch(&mut self, [x, y]: [u32; 2]) -> Result<()> {
        on_either!(self, engine => engine.watch(&[Area::new(x, y, 1, 1)]))
    }

    /// The material at the watched pixel, as of the newest report.
    pub fn watched(&self) -> Option<Material> {
        match self {
            Self::Sand(sand) => {
                let counts = sand.report()?.regions.first()?;
                let kinds = [
                    (counts.oasis, Material::Oasis),
                    (counts.mud, Material::Mud),
                    (counts.empty, Material::Empty),
                ];
                Some(
                    kinds
                        .into_iter()
                        .find(|&(count, _)| count > 0)
                        .map_or(Material::Wall, |(_, material)| material),
                )
            }
            Self::Materials(materials) => {
                let counts = materials.report()?.regions.first()?;
                Set::ALL.members().find(|&material| counts.of(material) > 0)
            }
        }
    }

    pub fn activity(&self) -> Activity {
        match self {
            Self::Sand(sand) => {
                // Two-bit tiles are 32 words, and about a quarter of those move in a dirty one.
                let words = (sand.activity().dirty_tiles * TILE) as f32;
                Activity { awake: words, powder: words / 4.0, ..Activity::default() }
            }
            Self::Materials(materials) => materials.activity(),
        }
    }
}

/// Draws a world of either kind.
pub(super) struct View {
    sand: SandRenderer,
    materials: MaterialRenderer,
}

impl View {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self {
            sand: SandRenderer::new(device, format, Background::Glass),
            materials: MaterialRenderer::new(device, format, Background::Glass),
        }
    }

    pub fn prepare(
        &mut self,
        world: &World,
        encoder: &mut wgpu::CommandEncoder,
        target: [u32; 2],
        viewport: Viewport,
    ) {
        match world {
            World::Sand(sand) => self.sand.prepare(sand, encoder, target, viewport),
            World::Materials(materials) => self.materials.prepare(materials, encoder, target, viewport),
        }
    }

    pub fn draw(&self, world: &World, pass: &mut wgpu::RenderPass<'_>) {
        match world {
            World::Sand(_) => self.sand.draw(pass),
            World::Materials(_) => self.materials.draw(pass),
        }
    }

    /// Draws the whole field on `target`, and submits the work.
    pub fn render(&mut self, world: &World, target: &wgpu::TextureView) {
        let viewport = Viewport::fit(world.size(), crate::gpu::texture_size(target));
        match world {
            World::Sand(sand) => self.sand.render(sand, target, viewport),
            World::Materials(materials) => self.materials.render(materials, target, viewport),
        }
    }
}
