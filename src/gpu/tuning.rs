//! Which step kernel runs, and where the planes are kept.

use super::shaders::{self, Shader};

/// A texture must have room for this many rows.
const TALLEST_FIELD: u32 = 16384;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tuning {
    pub kernel: StepKernel,
    pub storage: Storage,
}

/// A tuning for short, middling and tall fields, all with one storage. Height is the size that matters,
/// because it gives the rows in sequence of one kernel and the workgroups of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tunings(pub [Tuning; Tunings::CLASSES]);

impl Tunings {
    pub const CLASSES: usize = 3;

    pub fn class_of(height: u32) -> usize {
        match height {
            ..=512 => 0,
            513..=1536 => 1,
            _ => 2,
        }
    }

    pub fn for_height(self, height: u32) -> Tuning {
        self.0[Self::class_of(height)]
    }
}

impl From<Tuning> for Tunings {
    fn from(tuning: Tuning) -> Self {
        Self([tuning; Self::CLASSES])
    }
}

/// All but `Tiles` give the same sand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "game", derive(serde::Serialize, serde::Deserialize, clap::ValueEnum))]
#[cfg_attr(feature = "game", serde(rename_all = "lowercase"))]
pub(crate) enum StepKernel {
    /// One invocation for each band, with no barrier inside it, for software adapters.
    Serial,
    /// One workgroup for each band, all at once on a guess that is then repaired, for hardware.
    Wide,
    /// The classic schedule: one invocation for each tile.
    Tiles,
    /// Several steps in one workgroup, two rows apart, for hardware.
    Fused,
    /// The fused kernel, with subgroup operations on fields whose rows fit in a subgroup.
    Subgroup,
}

/// Names an adapter together with its driver, since an update may change which kernel is best.
pub(crate) fn adapter_key(info: &wgpu::AdapterInfo) -> String {
    format!("{}, {} {}", super::adapter::describe(info), info.driver, info.driver_info).trim().to_owned()
}

impl Tuning {
    /// The tuning without measuring. On hardware it is the one kernel that needs no optional feature.
    pub fn guess(device: &wgpu::Device) -> Self {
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
        use StepKernel::{Fused, Serial, Subgroup, Tiles, Wide};
        let with_storages =
            |kernel| [Storage::Buffer, Storage::Texture].map(|storage| Self { kernel, storage });
        let all = [Serial, Wide, Fused, Subgroup, Tiles].into_iter().flat_map(with_storages);
        all.filter(|tuning| tuning.works_on(device)).collect()
    }

    pub fn works_on(self, device: &wgpu::Device) -> bool {
        // Lanes that trade rows through a buffer may read stale ones, unless it is marked coherent.
        let is_coherent = device.features().contains(wgpu::Features::MEMORY_DECORATION_COHERENT);
        self.storage.works_on(device)
            && match self.kernel {
                // It writes atomically, which a texture does not allow.
                StepKernel::Tiles => self.storage == Storage::Buffer,
                StepKernel::Wide => true,
                // A software adapter runs all the lanes of a workgroup on one thread.
                StepKernel::Serial => {
                    is_coherent || device.adapter_info().device_type == wgpu::DeviceType::Cpu
                }
                StepKernel::Fused => is_coherent,
                StepKernel::Subgroup => is_coherent && device.features().contains(wgpu::Features::SUBGROUP),
            }
    }
}

impl StepKernel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Serial => "serial",
            Self::Wide => "wide",
            Self::Tiles => "tiles",
            Self::Fused => "fused",
            Self::Subgroup => "subgroup",
        }
    }

    /// Whether it gives the sand of the rule.
    pub fn is_exact(self) -> bool {
        self != Self::Tiles
    }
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

impl Storage {
    pub const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

    pub fn works_on(self, device: &wgpu::Device) -> bool {
        let info = device.adapter_info();
        self == Self::Buffer
            || (info.name.starts_with("llvmpipe")
                && info.backend == wgpu::Backend::Vulkan
                && device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES)
                && device.limits().max_texture_dimension_2d >= TALLEST_FIELD)
    }

    /// Completes a shader that calls `load_span` or `store_span`.
    pub fn complete(self, shader: Shader) -> Shader {
        shader.with_planes(match self {
            Self::Buffer => shaders::PLANES_IN_BUFFER,
            Self::Texture => shaders::PLANES_IN_TEXTURE,
        })
    }

    /// How a compute shader that reads and writes the planes binds them.
    pub fn binding_type(self) -> wgpu::BindingType {
        match self {
            Self::Buffer => wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: false },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            Self::Texture => wgpu::BindingType::StorageTexture {
                access: wgpu::StorageTextureAccess::ReadWrite,
                format: Self::TEXTURE_FORMAT,
                view_dimension: wgpu::TextureViewDimension::D2,
            },
        }
    }
}

fn mesa_major_version(driver_info: &str) -> Option<u32> {
    driver_info.split_once("Mesa ")?.1.split('.').next()?.parse().ok()
}
