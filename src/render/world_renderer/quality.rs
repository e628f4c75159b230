//! The three qualities: how many pixels each draws, and how it shades them.

use crate::gpu::adapter;
use crate::render::SAMPLES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Quality {
    /// The scenery is renewed over several frames, at up to 720 rows
    Low,
    /// Everything is drawn in every frame, at up to 2560 x 1440
    Medium,
    /// Up to 3840 x 2160, with soft shadows
    High,
}

/// A way to shade meshes. The last three light only the vertices, which leaves a software adapter
/// little to do for each pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shading {
    SoftShadows,
    /// Soft shadows from the wide shadow map too.
    WideShadows,
    HardShadows,
    /// No shadows, lamp or gloss.
    Distant,
    VertexLitShadows,
    VertexLitGrain,
    VertexLit,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// For items inside the scene's sphere of shadows.
    pub near: Shading,
    pub far: Shading,
    /// For items that are drawn over the scenery, or are see-through.
    pub front: Shading,
    pub samples: u32,
    pub shadow_side: u32,
}

impl Style {
    /// Low quality under a fixed camera. Its shadow map lags, so actors take no shadows: one that moved
    /// would be striped by its own old shadow.
    pub const CACHED: Self = Self {
        near: Shading::HardShadows,
        far: Shading::Distant,
        front: Shading::VertexLitGrain,
        samples: SAMPLES,
        shadow_side: 1024,
    };

    /// How far a surface is lifted before its shadow is looked up, in texels. It must exceed the filter's reach.
    pub fn shadow_offset(self) -> f32 {
        if self.near == Shading::SoftShadows { 3.5 } else { 2.0 }
    }
}

impl Quality {
    pub fn suited_to(adapter: &wgpu::Adapter) -> Self {
        Self::for_adapter(&adapter.get_info())
    }

    pub(super) fn for_adapter(info: &wgpu::AdapterInfo) -> Self {
        match adapter::speed_class(info) {
            wgpu::DeviceType::Cpu => Self::Low,
            wgpu::DeviceType::DiscreteGpu => Self::High,
            _ => Self::Medium,
        }
    }

    /// The size of a scene that is drawn whole in each frame, with `scale` of the quality's pixels.
    pub(super) fn full_frame_size(self, screen: [u32; 2], scale: f32) -> [u32; 2] {
        let max_pixels = [854.0 * 480.0, 2560.0 * 1440.0, 3840.0 * 2160.0][self as usize];
        let pixels = screen[0] as f32 * screen[1] as f32;
        let side_scale = (scale * (max_pixels / pixels).min(1.0)).sqrt();
        screen.map(|side| ((side as f32 * side_scale).round() as u32).max(1))
    }

    /// The smallest scale that dynamic resolution may choose.
    pub(super) fn min_scale(self) -> f32 {
        if self == Self::Low { 0.46 } else { 0.25 }
    }

    /// The style of a scene that is drawn whole in each frame.
    pub(super) fn full_frame_style(self) -> Style {
        use Shading::*;
        let (near, far, front, samples, shadow_side) = match self {
            Self::Low => (VertexLitShadows, VertexLitGrain, VertexLitGrain, 1, 512),
            Self::Medium => (HardShadows, HardShadows, HardShadows, SAMPLES, 2048),
            Self::High => (SoftShadows, WideShadows, SoftShadows, SAMPLES, 4096),
        };
        Style { near, far, front, samples, shadow_side }
    }
}
