//! `sand-bingo adapters`

use serde_json::json;

use super::Common;
use crate::base::error::Result;
use crate::gpu::{Gpu, adapter};

pub(super) fn run(common: &Common) -> Result<()> {
    let options = common.gpu_options();
    let adapters = adapter::ranked(&options.instance(None));
    let wanted = options.wanted_name();
    // The program passes over an adapter that cannot be opened, so this does too.
    let chosen = adapter::candidates(&adapters, wanted.as_deref(), None)
        .and_then(|usable| adapter::first_that_opens(&usable, |found| Gpu::open(found.clone())))
        .map(|(gpu, _)| gpu.adapter);
    if adapters.is_empty() {
        return chosen.map(drop);
    }
    let (mut entries, mut paragraphs) = (Vec::new(), Vec::new());
    for found in &adapters {
        let (info, limits, problem) = (found.get_info(), found.limits(), adapter::unusable_reason(found));
        let is_chosen = chosen.as_ref().is_ok_and(|chosen| chosen == found);
        let kind = match info.device_type {
            wgpu::DeviceType::DiscreteGpu => "discrete GPU",
            wgpu::DeviceType::IntegratedGpu => "integrated GPU",
            wgpu::DeviceType::VirtualGpu => "virtual GPU",
            wgpu::DeviceType::Cpu => "software",
            wgpu::DeviceType::Other => "unknown kind",
        };
        let driver = adapter::driver(&info);
        let verdict = match &problem {
            Some(problem) => format!("cannot be used: {problem}"),
            None if is_chosen => "chosen".to_owned(),
            None => "usable".to_owned(),
        };
        paragraphs.push(format!(
            "{}: {verdict}\n  {kind}; driver {driver}\n  storage bindings to {} MiB, textures to {} a side, workgroups to {} lanes and {} KiB",
            adapter::describe(&info),
            limits.max_storage_buffer_binding_size >> 20,
            limits.max_texture_dimension_2d,
            limits.max_compute_invocations_per_workgroup,
            limits.max_compute_workgroup_storage_size >> 10,
        ));
        entries.push(json!({
            "name": info.name, "backend": info.backend.to_str(), "kind": kind, "driver": driver,
            "usable": problem.is_none(), "problem": problem, "chosen": is_chosen,
            "limits": {
                "storage_binding_bytes": limits.max_storage_buffer_binding_size,
                "texture_side": limits.max_texture_dimension_2d,
                "workgroup_lanes": limits.max_compute_invocations_per_workgroup,
                "workgroup_bytes": limits.max_compute_workgroup_storage_size,
            },
        }));
    }
    common.print(json!({ "adapters": entries }), paragraphs.join("\n"))?;
    chosen.map(drop)
}
