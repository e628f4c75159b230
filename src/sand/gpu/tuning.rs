//! Which step kernel runs, and where the planes are kept.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::sand::{Schedule, Storage};

/// The tunings that were measured or asked for, by [`adapter_key`].
static PREFERRED: Mutex<BTreeMap<String, Tuning>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tuning {
    pub kernel: StepKernel,
    pub storage: Storage,
}

/// All but `Tiles` give the same sand.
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
    /// Several steps in one workgroup, two rows apart, for hardware.
    Fused,
    /// The fused kernel, with subgroup operations on fields whose rows fit in a subgroup.
    Subgroup,
}

/// Names an adapter together with its driver, since an update may change which kernel is best.
pub(crate) fn adapter_key(info: &wgpu::AdapterInfo) -> String {
    format!("{} on {}, {} {}", info.name, info.backend, info.driver, info.driver_info).trim().to_owned()
}

impl Tuning {
    /// The tuning that was [preferred](Self::prefer_on) for this adapter, or else a guess.
    pub fn suited_to(device: &wgpu::Device, schedule: Schedule) -> Self {
        if schedule == Schedule::Tiles {
            return Self { kernel: StepKernel::Tiles, storage: Storage::Buffer };
        }
        let info = device.adapter_info();
        let preferred =
            PREFERRED.lock().unwrap_or_else(PoisonError::into_inner).get(&adapter_key(&info)).copied();
        preferred.filter(|tuning| tuning.works_on(device)).unwrap_or_else(|| Self::guess(device))
    }

    /// The likely best tuning, without measuring.
    pub fn guess(device: &wgpu::Device) -> Self {
        let info = device.adapter_info();
        let kernel = match info.device_type {
            wgpu::DeviceType::Cpu => StepKernel::Serial,
            _ => StepKernel::Fused,
        };
        let loads_slowly = mesa_major_version(&info.driver_info).is_some_and(|version| version < 26);
        let storage = if loads_slowly && Storage::Texture.works_on(device) {
            Storage::Texture
        } else {
            Storage::Buffer
        };
        Self { kernel, storage }
    }

    /// Makes this the tuning of all engines that this process makes on the adapter from now on.
    pub fn prefer_on(self, info: &wgpu::AdapterInfo) {
        PREFERRED.lock().unwrap_or_else(PoisonError::into_inner).insert(adapter_key(info), self);
    }

    pub fn all_that_work_on(device: &wgpu::Device) -> Vec<Self> {
        use StepKernel::{Fused, Serial, Subgroup, Tiles, Wide};
        let with_storages =
            |kernel| [Storage::Buffer, Storage::Texture].map(|storage| Self { kernel, storage });
        let all = [Serial, Wide, Fused, Subgroup, Tiles].into_iter().flat_map(with_storages);
        all.filter(|tuning| tuning.works_on(device)).collect()
    }

    pub fn works_on(self, device: &wgpu::Device) -> bool {
        self.storage.works_on(device)
            && match self.kernel {
                // It writes atomically, which a texture does not allow.
                StepKernel::Tiles => self.storage == Storage::Buffer,
                StepKernel::Subgroup => device.features().contains(wgpu::Features::SUBGROUP),
                _ => true,
            }
    }
}

impl StepKernel {
    pub fn schedule(self) -> Schedule {
        if self == Self::Tiles { Schedule::Tiles } else { Schedule::Bands }
    }
}

fn mesa_major_version(driver_info: &str) -> Option<u32> {
    driver_info.split_once("Mesa ")?.1.split('.').next()?.parse().ok()
}
