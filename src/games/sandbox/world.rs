//! The field on the GPU, on whichever of the two engines it needs, and the view that draws either.

use std::sync::Arc;

use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::render::Graphics;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{GpuMaterials, Material, MaterialKernels, MaterialRenderer, Materials, Set};
use crate::sand::{
    Activity, Area, Background, Engine, GpuSand, Kernels, Sand, SandRenderer, Snapshot, Viewport,
};

/// All that making a world takes. It can be sent to another thread.
#[derive(Clone)]
pub(super) struct Engines {
    pub gpu: Gpu,
    pub seed: u32,
    sand: Arc<Kernels>,
    materials: Arc<MaterialKernels>,
}

impl Engines {
    pub fn new(graphics: &Graphics, seed: u32) -> Self {
        let (sand, materials) = (Arc::clone(&graphics.sand_kernels), Arc::clone(&graphics.material_kernels));
        Self { gpu: graphics.gpu.clone(), seed, sand, materials }
    }

    pub fn load(&self, field: &AnyField) -> Result<World> {
        Ok(match field {
            AnyField::Sand(field) => World::Sand(GpuSand::start(&self.sand, field, self.seed)?.into()),
            AnyField::Materials(field) => {
                World::Materials(GpuMaterials::start(&self.materials, field, self.seed)?.into())
            }
        })
    }

    pub fn restore(&self, snapshot: WorldSnapshot) -> Result<World> {
        Ok(match snapshot {
            WorldSnapshot::Sand(snapshot) => World::Sand(GpuSand::resume(&self.sand, &snapshot)?.into()),
            WorldSnapshot::Materials(snapshot) => {
                World::Materials(GpuMaterials::resume(&self.materials, &snapshot)?.into())
            }
        })
    }

    /// Waits for the GPU, and fails if the device has.
    pub fn read(&self, snapshot: &WorldSnapshot) -> Result<AnyField> {
        let field = match snapshot {
            WorldSnapshot::Sand(snapshot) => snapshot.request_field().wait().map(AnyField::Sand),
            WorldSnapshot::Materials(snapshot) => snapshot.request_field().wait().map(AnyField::Materials),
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
    Sand(Snapshot<Sand>),
    Materials(Snapshot<Materials>),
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
        on_either!(self, engine => engine.activity())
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
