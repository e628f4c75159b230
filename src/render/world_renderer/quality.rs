//! How much work a frame may be.

use crate::gpu::shaders::{self, Shader};
use crate::render::SAMPLES;

/// How meshes are shaded.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub shader: Shader,
    pub vertex: &'static str,
    /// The fragment entry points, by [`super::painter::Role`].
    pub shading: [&'static str; 3],
    pub samples: u32,
    pub shadow_side: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Quality {
    /// The scenery is renewed over several frames, at up to 720 rows
    Low,
    /// Everything is drawn in every frame, the scenery at up to 1440 rows
    Medium,
    /// Full resolution, with soft shadows
    High,
}

impl Quality {
    pub fn suited_to(adapter: &wgpu::Adapter) -> Self {
        match adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => Self::Low,
            wgpu::DeviceType::DiscreteGpu => Self::High,
            _ => Self::Medium,
        }
    }

    pub(super) fn scenery_size(self, screen: [u32; 2]) -> [u32; 2] {
        with_at_most([720, 1440, u32::MAX][self as usize], screen)
    }

    /// Of the whole picture, under a moving camera. Only low quality heeds the `share` of its pixels.
    pub(super) fn roving_size(self, screen: [u32; 2], share: f32) -> [u32; 2] {
        const MAX_COARSE_PIXELS: f32 = 854.0 * 480.0;
        let rows = (share * MAX_COARSE_PIXELS * screen[1] as f32 / screen[0] as f32).sqrt() as u32;
        if self == Self::Low { with_at_most(rows.max(1), screen) } else { self.scenery_size(screen) }
    }

    /// Of the scenery and of the actors. A tile is the least that is drawn again.
    pub(super) fn tile_sizes(self) -> [[u32; 2]; 2] {
        if self == Self::Low { [[192, 128], [128, 128]] } else { [[4096, 2304]; 2] }
    }

    /// The scenery's pixels that a frame may paint, less those of the actors in the frame before.
    pub(super) fn pixels_a_frame(self) -> u32 {
        if self == Self::Low { 34_000 } else { u32::MAX }
    }

    /// On low quality the shadow map lags, and a moving actor would be striped by its own old shadow.
    pub(super) fn style(self) -> Style {
        let shading = [["hard_shadows", "distant", "unshadowed"], ["hard_shadows"; 3], ["soft_shadows"; 3]];
        Style {
            shader: shaders::MESH,
            vertex: "vertex",
            shading: shading[self as usize],
            samples: SAMPLES,
            shadow_side: [1024, 2048, 4096][self as usize],
        }
    }

    pub(super) fn roving_style(self) -> Style {
        match self {
            Self::Low => Style {
                shader: shaders::COARSE_MESH,
                vertex: "lit_vertex",
                shading: ["coarse_shadows", "coarse", "coarse"],
                samples: 1,
                shadow_side: 512,
            },
            _ => self.style(),
        }
    }
}

fn with_at_most(rows: u32, screen: [u32; 2]) -> [u32; 2] {
    let rows = screen[1].min(rows);
    [(screen[0] * rows).div_ceil(screen[1]), rows]
}
