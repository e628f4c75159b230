//! The window's swap chain, and every way in which getting a frame from it can end.

use std::sync::Arc;

use winit::window::Window;

use crate::app::context::AppContext;
use crate::base::error::{Error, Result};
use crate::gpu::{Gpu, adapter};

pub(super) struct Surface {
    instance: wgpu::Instance,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
    /// `None` while the surface needs configuring.
    configured_size: Option<[u32; 2]>,
    vsync: bool,
}

impl Surface {
    /// Also opens the adapter, which has to be one that can draw to this window.
    pub fn open(
        instance: wgpu::Instance,
        window: Arc<Window>,
        adapter_name: Option<&str>,
        app: &mut AppContext,
    ) -> Result<(Self, Gpu)> {
        let adapters = adapter::ranked(&instance);
        if adapters.is_empty() {
            return Err(adapter::none_found());
        }
        let surface = create(&instance, &window)?;
        let usable = adapters
            .iter()
            .filter(|one| adapter::shortcoming(one).is_none() && one.is_surface_supported(&surface));
        app.adapters = usable.map(|one| adapter::describe(&one.get_info())).collect();
        let open = |name| Gpu::open(adapter::choose(&adapters, name, Some(&surface))?);
        // An adapter from the settings that has gone must not lock the player out of them.
        let preferred = app.profile.settings.adapter.clone();
        let gpu = match adapter_name {
            None if !preferred.is_empty() => open(Some(&preferred)).or_else(|_| {
                app.report(&Error::new(format!(
                    "the adapter in the settings, '{preferred}', cannot be used, so the fastest one is"
                )));
                open(None)
            })?,
            name => open(name)?,
        };
        let format = best_format(&surface.get_capabilities(&gpu.adapter).formats).ok_or_else(|| {
            Error::new(format!(
                "{} offers this window no colour format. Choose another with --adapter.",
                gpu.name()
            ))
        })?;
        Ok((Self { instance, window, surface, format, configured_size: None, vsync: true }, gpu))
    }

    /// Lets go of the swap chain of a lost device, and opens another device.
    pub fn reopen(&mut self, adapter_name: Option<&str>, app: &mut AppContext) -> Result<Gpu> {
        let (surface, gpu) = Self::open(self.instance.clone(), Arc::clone(&self.window), adapter_name, app)?;
        *self = surface;
        Ok(gpu)
    }

    /// Frames are drawn through a view that converts nothing, so colours are the same on sRGB and
    /// plain surfaces.
    pub fn view_format(&self) -> wgpu::TextureFormat {
        self.format.remove_srgb_suffix()
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        if std::mem::replace(&mut self.vsync, vsync) != vsync {
            self.configured_size = None;
        }
    }

    /// `None` means that this frame is skipped.
    pub fn acquire(
        &mut self,
        gpu: &Gpu,
        size: [u32; 2],
    ) -> Result<Option<(wgpu::SurfaceTexture, wgpu::TextureView)>> {
        use wgpu::CurrentSurfaceTexture as Current;
        if self.configured_size != Some(size) {
            self.configure(gpu, size);
        }
        let frame = match self.surface.get_current_texture() {
            Current::Success(frame) => frame,
            Current::Suboptimal(frame) => {
                self.configured_size = None;
                frame
            }
            Current::Timeout | Current::Occluded => return Ok(None),
            Current::Outdated | Current::Validation => {
                self.configured_size = None;
                return gpu.check().map(|()| None);
            }
            Current::Lost => {
                self.surface = create(&self.instance, &self.window)?;
                self.configured_size = None;
                return gpu.check().map(|()| None);
            }
        };
        let view = frame.texture.create_view(&wgpu::TextureViewDescriptor {
            format: Some(self.view_format()),
            ..Default::default()
        });
        Ok(Some((frame, view)))
    }

    fn configure(&mut self, gpu: &Gpu, size: [u32; 2]) {
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            color_space: Default::default(),
            width: size[0],
            height: size[1],
            present_mode: if self.vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync },
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: self.format.is_srgb().then(|| self.view_format()).into_iter().collect(),
        };
        self.surface.configure(&gpu.device, &configuration);
        self.configured_size = Some(size);
    }
}

fn create(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<wgpu::Surface<'static>> {
    instance.create_surface(Arc::clone(window)).map_err(|cause| {
        Error::new(format!("cannot draw to the window: {cause}. Check your graphics driver."))
    })
}

fn best_format(offered: &[wgpu::TextureFormat]) -> Option<wgpu::TextureFormat> {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    let preferred = [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb];
    preferred.into_iter().find(|format| offered.contains(format)).or(offered.first().copied())
}

#[test]
fn a_format_that_converts_no_colours_is_preferred() {
    use wgpu::TextureFormat::{Bgra8UnormSrgb, Rgba8Unorm, Rgba16Float};
    assert_eq!(best_format(&[Rgba16Float, Bgra8UnormSrgb, Rgba8Unorm]), Some(Rgba8Unorm));
    assert_eq!(best_format(&[Rgba16Float, Bgra8UnormSrgb]), Some(Bgra8UnormSrgb));
    assert_eq!(best_format(&[]), None);
}
