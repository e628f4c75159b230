//! Lists, ranks and chooses adapters. All capability checks are here.

use crate::base::error::{Error, Result};
use crate::platform::{IS_BROWSER, thread};

const WHAT_TO_INSTALL: &str = if IS_BROWSER {
    "Turn on your browser's graphics acceleration, or update your graphics driver."
} else if cfg!(target_os = "linux") {
    "Install your GPU's Vulkan driver, or Mesa's software one (on Debian and Ubuntu: apt install \
     mesa-vulkan-drivers libvulkan1)."
} else {
    "Update your graphics driver."
};

/// The limits that the shaders need. Textures and workgroups may be as large as the adapter allows, for
/// large windows and for the kernels that can use them.
pub(super) fn required_limits(adapter: &wgpu::Adapter) -> wgpu::Limits {
    let (offered, needed) = (adapter.limits(), wgpu::Limits::downlevel_defaults());
    wgpu::Limits {
        max_compute_invocations_per_workgroup: offered
            .max_compute_invocations_per_workgroup
            .max(needed.max_compute_invocations_per_workgroup),
        max_compute_workgroup_size_x: offered
            .max_compute_workgroup_size_x
            .max(needed.max_compute_workgroup_size_x),
        max_compute_workgroup_storage_size: offered
            .max_compute_workgroup_storage_size
            .max(needed.max_compute_workgroup_storage_size),
        ..needed.using_resolution(offered)
    }
}

/// Features that are used if present. Everything works without them.
pub(super) fn optional_features(adapter: &wgpu::Adapter) -> wgpu::Features {
    adapter.features()
        & (wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES
            | wgpu::Features::TIMESTAMP_QUERY
            | wgpu::Features::PIPELINE_STATISTICS_QUERY
            | wgpu::Features::MEMORY_DECORATION_COHERENT
            | wgpu::Features::SUBGROUP)
}

/// Why the game cannot run on this adapter, if it cannot.
pub(crate) fn unusable_reason(adapter: &wgpu::Adapter) -> Option<String> {
    if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
        return Some("it has no compute shaders".to_owned());
    }
    let mut reason = None;
    required_limits(adapter).check_limits_with_fail_fn(&adapter.limits(), true, |name, needed, has| {
        reason = Some(format!("its {name} is {has}, and {needed} is needed"));
    });
    reason
}

/// The kind of adapter to size the work for. Apple silicon reports itself as integrated, but is as fast as
/// a graphics card.
pub(crate) fn speed_class(info: &wgpu::AdapterInfo) -> wgpu::DeviceType {
    if info.name.starts_with("Apple M") { wgpu::DeviceType::DiscreteGpu } else { info.device_type }
}

/// The adapter's name and backend, such as "llvmpipe (LLVM 15.0.6, 256 bits) on vulkan".
pub(crate) fn describe(info: &wgpu::AdapterInfo) -> String {
    format!("{} on {}", name(info), info.backend)
}

/// Most browsers tell wgpu no name, but tell the page the maker and the family.
pub(crate) fn name(info: &wgpu::AdapterInfo) -> String {
    #[cfg(all(target_family = "wasm", feature = "game"))]
    if info.name.is_empty() {
        return crate::platform::js::adapter_name();
    }
    info.name.clone()
}

pub(crate) fn driver(info: &wgpu::AdapterInfo) -> String {
    format!("{} {}", info.driver, info.driver_info).trim().to_owned()
}

/// Every adapter, the preferred one first: the fast GPU unless `WGPU_POWER_PREF` is `low`.
pub(crate) fn ranked(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    if IS_BROWSER {
        // A browser offers one adapter, and unless it is asked otherwise that is the frugal one.
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let request =
            instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() });
        return thread::block_on(request).into_iter().collect();
    }
    let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
    let mut adapters = thread::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.sort_by_cached_key(|adapter| {
        let info = adapter.get_info();
        rank(info.device_type, info.backend, saves_power)
    });
    adapters
}

fn rank(kind: wgpu::DeviceType, backend: wgpu::Backend, saves_power: bool) -> (u8, bool) {
    let speed = match kind {
        wgpu::DeviceType::DiscreteGpu => u8::from(saves_power),
        wgpu::DeviceType::IntegratedGpu => u8::from(!saves_power),
        wgpu::DeviceType::Other | wgpu::DeviceType::VirtualGpu => 2,
        wgpu::DeviceType::Cpu => 3,
    };
    (speed, backend == wgpu::Backend::Gl)
}

/// Whether `description` contains `name`, in any letter case.
pub(crate) fn is_named(description: &str, name: &str) -> bool {
    description.to_lowercase().contains(&name.trim().to_lowercase())
}

/// The first of the [`candidates`].
#[cfg(test)]
pub(crate) fn choose(
    adapters: &[wgpu::Adapter],
    wanted: Option<&str>,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter> {
    candidates(adapters, wanted, surface).map(|mut usable| usable.remove(0))
}

/// The usable adapters whose description contains `wanted`, in their order. Fails if there is none.
pub(crate) fn candidates(
    adapters: &[wgpu::Adapter],
    wanted: Option<&str>,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<Vec<wgpu::Adapter>> {
    if adapters.is_empty() {
        return Err(none_found());
    }
    let (mut usable, mut refusals) = (Vec::new(), Vec::new());
    for adapter in adapters {
        let description = describe(&adapter.get_info());
        if !is_named(&description, wanted.unwrap_or_default()) {
            continue;
        }
        let cannot_present = surface.is_some_and(|surface| !adapter.is_surface_supported(surface));
        match unusable_reason(adapter).or(cannot_present.then(|| "it cannot draw to this window".into())) {
            Some(reason) => refusals.push(format!("{description}: {reason}")),
            None => usable.push(adapter.clone()),
        }
    }
    if !usable.is_empty() {
        return Ok(usable);
    }
    Err(Error::new(if refusals.is_empty() {
        let names: Vec<_> =
            adapters.iter().map(|adapter| format!("'{}'", describe(&adapter.get_info()))).collect();
        format!(
            "no adapter is called '{}'. Give --adapter a part of one of these names: {}.",
            wanted.unwrap_or_default(),
            names.join(", ")
        )
    } else {
        format!("no usable graphics adapter ({}). {WHAT_TO_INSTALL}", refusals.join("; "))
    }))
}

/// Calls `open` for each of `candidates` until it succeeds. Also returns why any earlier ones failed.
pub(crate) fn first_that_opens<Candidate, Opened>(
    candidates: &[Candidate],
    mut open: impl FnMut(&Candidate) -> Result<Opened>,
) -> Result<(Opened, Option<String>)> {
    let mut failures = Vec::new();
    for candidate in candidates {
        match open(candidate) {
            Ok(opened) => return Ok((opened, (!failures.is_empty()).then(|| failures.join(" ")))),
            Err(failure) => failures.push(failure.to_string()),
        }
    }
    Err(Error::new(format!("no graphics adapter works: {} {WHAT_TO_INSTALL}", failures.join(" "))))
}

/// Tells the user that the adapter with this `description` stands in for a better one.
pub(crate) fn fallback_notice(description: &str, reason: &str) -> Error {
    Error::new(format!("falling back to {description}: {reason}"))
}

pub(crate) fn none_found() -> Error {
    let tried = wgpu::Backends::all().with_env() & wgpu::Instance::enabled_backend_features();
    let names: Vec<_> = tried.iter_names().map(|(name, _)| name.to_lowercase()).collect();
    Error::new(if names.is_empty() {
        "no graphics adapter was found, because WGPU_BACKEND names no backend of this system. Unset it."
            .to_owned()
    } else {
        format!("no graphics adapter was found (tried {}). {WHAT_TO_INSTALL}", names.join(", "))
    })
}

#[cfg(test)]
mod tests {
    use wgpu::Backend::{Gl, Vulkan};
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other};

    use super::*;

    #[test]
    fn a_broken_adapter_gives_way_to_the_next_and_the_reason_is_kept() {
        let open = |&name: &&'static str| match name {
            "good" => Ok(name),
            _ => Err(Error::new(format!("cannot open {name}."))),
        };
        assert_eq!(first_that_opens(&["good", "A"], open).unwrap(), ("good", None));
        assert_eq!(first_that_opens(&["A", "good"], open).unwrap(), ("good", Some("cannot open A.".into())));
        let message = first_that_opens(&["A", "B"], open).unwrap_err().to_string();
        assert!(message.contains("cannot open A. cannot open B.") && message.contains("driver"), "{message}");
    }

    #[test]
    fn the_fast_gpu_comes_first_unless_power_is_to_be_saved() {
        let best_first =
            [(DiscreteGpu, Vulkan), (IntegratedGpu, Vulkan), (Other, Gl), (Cpu, Vulkan), (Cpu, Gl)];
        assert!(best_first.map(|(kind, backend)| rank(kind, backend, false)).is_sorted_by(|a, b| a < b));
        assert!(rank(IntegratedGpu, Vulkan, true) < rank(DiscreteGpu, Vulkan, true));
    }
}
