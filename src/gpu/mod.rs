//! The device: adapter choice, shaders, readback and failures.

pub(crate) mod adapter;
mod context;
mod pipelines;
pub(crate) mod readback;
pub(crate) mod shaders;
mod ticket;
pub(crate) mod timers;
pub(crate) mod tuning;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub(crate) use self::context::Context;
use self::shaders::Sources;
pub use self::ticket::Ticket;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store::text::single_spaced;
use crate::platform::{IS_BROWSER, thread};

/// The command line's options for the device.
#[derive(Clone, Default)]
pub(crate) struct GpuOptions {
    pub adapter: Option<String>,
    /// Pass labels on to debuggers, as debug builds always do.
    pub debug_labels: bool,
    pub shaders: Sources,
    /// Where edited shaders came from. A window watches it.
    pub shader_folder: Option<std::path::PathBuf>,
}

impl GpuOptions {
    /// The adapter named by the flag, or else by wgpu's environment variable.
    pub fn wanted_name(&self) -> Option<String> {
        let name = self.adapter.clone().or_else(|| std::env::var("WGPU_ADAPTER_NAME").ok());
        name.filter(|name| !name.trim().is_empty())
    }

    /// A window on the GL backend needs its `display`.
    pub fn instance(&self, display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> wgpu::Instance {
        let mut descriptor = wgpu::InstanceDescriptor {
            display,
            ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
        };
        // Installed layers would slow every debug build, and nothing shows their log. WGPU_VALIDATION=1 enables them.
        descriptor.flags = (descriptor.flags - wgpu::InstanceFlags::VALIDATION).with_env();
        if self.debug_labels {
            descriptor.flags |= wgpu::InstanceFlags::DEBUG;
        }
        wgpu::Instance::new(descriptor)
    }
}

#[derive(Clone)]
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub context: Context,
    /// The first thing that went wrong on the device. Later errors only follow from it.
    failure: Arc<OnceLock<String>>,
    lost: Arc<AtomicBool>,
    /// On OpenGL an adapter's devices share one context, and all draw with the newest one's vertex array.
    /// If that device were dropped, this one would draw nothing.
    newest_sibling: Arc<Mutex<Option<wgpu::Device>>>,
}

impl std::ops::Deref for Gpu {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl Gpu {
    /// Opens the best adapter that works, or the one named, for work without a window.
    pub fn headless(options: &GpuOptions) -> Result<Self> {
        let adapters = adapter::ranked(&options.instance(None));
        let candidates = adapter::candidates(&adapters, options.wanted_name().as_deref(), None)?;
        let (gpu, failures) = adapter::first_that_opens(&candidates, |adapter| Self::open(adapter.clone()))?;
        #[cfg(feature = "game")]
        if let Some(reason) = &failures {
            let notice = adapter::fallback_notice(&adapter::describe(&gpu.adapter.get_info()), reason);
            crate::base::console::notice(format_args!("note: {notice}"));
        }
        // A test that passes on another adapter than it was meant for proves nothing.
        assert!(!cfg!(test) || failures.is_none(), "{failures:?}");
        Ok(gpu.with_sources(options.shaders.clone()))
    }

    /// With the embedded shaders.
    pub fn open(mut adapter: wgpu::Adapter) -> Result<Self> {
        // A browser's adapter gives only one device, so each is asked of a new one.
        if IS_BROWSER {
            adapter = adapter::ranked(&wgpu::Instance::default()).pop().ok_or_else(adapter::none_found)?;
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter::optional_features(&adapter),
            required_limits: adapter::required_limits(&adapter),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = thread::block_on(adapter.request_device(&descriptor)).map_err(|cause| {
            let name = adapter::describe(&adapter.get_info());
            Error::of_kind(ErrorKind::Device, format!("cannot open {name}: {cause}."))
        })?;

        // wgpu's own handler would panic.
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| single_spaced(error));
        }));
        let lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&lost);
        device.set_device_lost_callback(move |_, message| {
            flag.store(true, Ordering::Relaxed);
            on_loss.get_or_init(|| match message.trim() {
                "" => "the device was lost".to_owned(),
                reason => format!("the device was lost: {reason}"),
            });
        });
        Ok(Self {
            adapter,
            context: Context::new(&device, &queue),
            failure,
            lost,
            newest_sibling: Arc::default(),
        })
    }

    /// A second device on the same adapter, with the same shaders and kernel. Its work never holds up the first's.
    pub fn open_another(&self) -> Result<Self> {
        let mut newest = self.newest_sibling.lock().unwrap_or_else(PoisonError::into_inner);
        let mut other = Self::open(self.adapter.clone())?.with_sources(self.sources().clone());
        if self.adapter.get_info().backend == wgpu::Backend::Gl {
            *newest = Some(other.device.clone());
        }
        other.context.tuned = Arc::clone(&self.tuned);
        Ok(other)
    }

    /// The same device with other shaders.
    pub fn with_sources(&self, sources: Sources) -> Self {
        Self { context: self.context.with_sources(sources), ..self.clone() }
    }

    pub fn name(&self) -> String {
        adapter::name(&self.adapter.get_info())
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// A uniform buffer that starts as `value` and can be written again.
    pub fn uniform(&self, label: &str, value: impl bytemuck::Pod) -> wgpu::Buffer {
        buffer_with(&self.device, &self.queue, label, wgpu::BufferUsages::UNIFORM, bytemuck::bytes_of(&value))
    }

    /// Whether the device is gone, as after a suspend or a driver's reset, so that a new one may work.
    pub fn is_lost(&self) -> bool {
        // A destroyed device says so only once its queue is empty.
        let _ = readback::poll(&self.device, wgpu::PollType::wait_indefinitely());
        if IS_BROWSER {
            let (done, inbox) = thread::channel();
            self.queue.on_submitted_work_done(move || drop(done));
            let _: std::result::Result<(), _> = inbox.recv();
            // The news of the loss may come just after the failures that it causes.
            thread::sleep(std::time::Duration::from_millis(50));
        }
        self.lost.load(Ordering::Relaxed)
    }

    /// Fails if the device has reported an error. No result is to be trusted before this passes.
    pub fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(readback::stopped(cause)))
    }
}

/// A buffer that starts as `bytes` and can be written again. It is not mapped at creation, since
/// that panics on a device that is lost or out of memory.
pub(crate) fn buffer_with(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    label: &str,
    usage: wgpu::BufferUsages,
    bytes: &[u8],
) -> wgpu::Buffer {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: bytes.len() as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    queue.write_buffer(&buffer, 0, bytes);
    buffer
}

/// A 2D texture with no mipmaps. The view keeps it alive.
pub(crate) fn texture(
    device: &wgpu::Device,
    label: &str,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    sampled_texture(device, label, size, format, usage, 1)
}

pub(crate) fn sampled_texture(
    device: &wgpu::Device,
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
    sample_count: u32,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

pub(crate) fn texture_size(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

/// Binds `resources` to bindings 0, 1, 2 and so on.
pub(crate) fn bind_group<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}

/// Whether wgpu, and so the program, was built with its checks. This crate's own `debug_assertions` are always off.
pub(crate) fn is_debug_build() -> bool {
    wgpu::InstanceFlags::from_build_config().contains(wgpu::InstanceFlags::DEBUG)
}

/// A layout for compute shaders, with `types` at bindings 0, 1, 2 and so on.
pub(crate) fn compute_bindings(
    device: &wgpu::Device,
    label: &str,
    types: impl IntoIterator<Item = wgpu::BindingType>,
) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::COMPUTE;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = &(0..).zip(types).map(entry).collect::<Vec<_>>();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries })
}

pub(crate) fn pipeline_layout(
    device: &wgpu::Device,
    label: &str,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::PipelineLayout {
    let bind_group_layouts = &groups.iter().copied().map(Some).collect::<Vec<_>>();
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some(label),
        bind_group_layouts,
        immediate_size: 0,
    })
}

/// The device that tests share, one test at a time. With no adapter they fail.
#[cfg(test)]
pub(crate) fn for_tests() -> std::sync::MutexGuard<'static, Gpu> {
    use std::sync::LazyLock;
    static GPU: LazyLock<Mutex<Gpu>> =
        LazyLock::new(|| Mutex::new(Gpu::headless(&GpuOptions::default()).unwrap()));
    GPU.lock().unwrap_or_else(PoisonError::into_inner)
}
