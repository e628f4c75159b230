//! The choices that change the kernel's speed and never its result.

use crate::gpu::shaders::{self, Shader};
use crate::sand::field::MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tuning {
    pub kernel: StepKernel,
    pub storage: Storage,
}

/// The two ways to run a band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKernel {
    /// One invocation for each band: no barriers, which is what a software adapter wants.
    Serial,
    /// One workgroup for each band and one lane for each span, for hardware.
    Wide,
}

/// Where the bit planes are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    /// Portable.
    Buffer,
    /// For llvmpipe, which before Mesa 26 loads texels with SIMD and buffer words one by one.
    Texture,
}

impl Tuning {
    pub fn suited_to(device: &wgpu::Device) -> Self {
        let info = device.adapter_info();
        let kernel = match info.device_type {
            wgpu::DeviceType::Cpu => StepKernel::Serial,
            _ => StepKernel::Wide,
        };
        let loads_slowly = mesa_major_version(&info.driver_info).is_some_and(|version| version < 26);
        let storage = if loads_slowly && Storage::Texture.works_on(device) {
            Storage::Texture
        } else {
            Storage::Buffer
        };
        Self { kernel, storage }
    }
}

impl StepKernel {
    pub(super) fn workgroups(self, bands: u32) -> u32 {
        match self {
            Self::Serial => bands.div_ceil(8),
            Self::Wide => bands,
        }
    }
}

impl Storage {
    pub fn works_on(self, device: &wgpu::Device) -> bool {
        let info = device.adapter_info();
        self == Self::Buffer
            || (info.name.starts_with("llvmpipe")
                && info.backend == wgpu::Backend::Vulkan
                && device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES)
                && device.limits().max_texture_dimension_2d >= MAX_SIDE)
    }

    /// Completes a shader that calls `load_span` or `store_span`.
    pub fn complete(self, shader: Shader) -> Shader {
        shader.with(match self {
            Self::Buffer => shaders::PLANES_IN_BUFFER,
            Self::Texture => shaders::PLANES_IN_TEXTURE,
        })
    }
}

fn mesa_major_version(driver_info: &str) -> Option<u32> {
    driver_info.split_once("Mesa ")?.1.split('.').next()?.parse().ok()
}
