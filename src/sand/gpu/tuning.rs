//! Which step kernel runs, and where the planes are kept.

use crate::gpu::shaders::{self, Shader};
use crate::sand::{MAX_SIDE, Schedule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tuning {
    pub kernel: StepKernel,
    pub storage: Storage,
}

/// `Serial` and `Wide` give the same sand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "game", derive(serde::Serialize, serde::Deserialize, clap::ValueEnum))]
#[cfg_attr(feature = "game", serde(rename_all = "lowercase"))]
pub(crate) enum StepKernel {
    /// One invocation for each band, with no barrier inside it, for software adapters.
    Serial,
    /// One workgroup for each band and one lane for each span, for hardware.
    Wide,
    /// The classic schedule: one invocation for each tile.
    Tiles,
}

/// Where the bit planes are kept. It changes no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "game", derive(serde::Serialize, serde::Deserialize, clap::ValueEnum))]
#[cfg_attr(feature = "game", serde(rename_all = "lowercase"))]
pub(crate) enum Storage {
    /// Portable.
    Buffer,
    /// For llvmpipe, which before Mesa 26 loads texels with SIMD and buffer words one by one.
    Texture,
}

impl Tuning {
    pub fn suited_to(device: &wgpu::Device, schedule: Schedule) -> Self {
        if schedule == Schedule::Tiles {
            return Self { kernel: StepKernel::Tiles, storage: Storage::Buffer };
        }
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

    pub fn all_that_work_on(device: &wgpu::Device) -> Vec<Self> {
        let with_storages = |&kernel| {
            [Storage::Buffer, Storage::Texture].iter().map(move |&storage| Self { kernel, storage })
        };
        let all = [StepKernel::Serial, StepKernel::Wide, StepKernel::Tiles].iter().flat_map(with_storages);
        // The tiles kernel writes atomically, which a texture does not allow.
        all.filter(|tuning| {
            tuning.storage.works_on(device)
                && (tuning.kernel, tuning.storage) != (StepKernel::Tiles, Storage::Texture)
        })
        .collect()
    }
}

impl StepKernel {
    pub fn schedule(self) -> Schedule {
        if self == Self::Tiles { Schedule::Tiles } else { Schedule::Bands }
    }
}

impl Storage {
    fn works_on(self, device: &wgpu::Device) -> bool {
        let info = device.adapter_info();
        self == Self::Buffer
            || (info.name.starts_with("llvmpipe")
                && info.backend == wgpu::Backend::Vulkan
                && device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES)
                && device.limits().max_texture_dimension_2d >= MAX_SIDE)
    }

    /// Completes a shader that calls `load_span` or `store_span`.
    pub fn complete(self, shader: Shader) -> Shader {
        shader.with_planes(match self {
            Self::Buffer => shaders::PLANES_IN_BUFFER,
            Self::Texture => shaders::PLANES_IN_TEXTURE,
        })
    }
}

fn mesa_major_version(driver_info: &str) -> Option<u32> {
    driver_info.split_once("Mesa ")?.1.split('.').next()?.parse().ok()
}
