//! How much work a frame may be.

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

    pub(super) fn shadow_side(self) -> u32 {
        [1024, 2048, 4096][self as usize]
    }

    pub(super) fn scenery_size(self, screen: [u32; 2]) -> [u32; 2] {
        let most_rows = [720, 1440, u32::MAX][self as usize];
        let rows = screen[1].min(most_rows);
        [(screen[0] * rows).div_ceil(screen[1]), rows]
    }

    /// Of the scenery and of the actors. A tile is the least that is drawn again.
    pub(super) fn tile_sizes(self) -> [[u32; 2]; 2] {
        if self == Self::Low { [[192, 128], [128, 128]] } else { [[4096, 2304]; 2] }
    }

    /// The scenery's pixels that a frame may paint, less those of the actors in the frame before.
    pub(super) fn pixels_a_frame(self) -> u32 {
        if self == Self::Low { 34_000 } else { u32::MAX }
    }

    /// The fragment entry points, by [`super::painter::Role`]. On low quality the shadow map lags,
    /// and a moving actor would be striped by its own old shadow.
    pub(super) fn shading(self) -> [&'static str; 3] {
        [["hard_shadows", "distant", "unshadowed"], ["hard_shadows"; 3], ["soft_shadows"; 3]][self as usize]
    }
}
