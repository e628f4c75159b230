//! The window's swap chain, and every way in which getting a frame from it can end.

use std::sync::Arc;

use winit::window::Window;

use crate::error::{Error, Result};
use crate::gpu::{Gpu, adapter};

pub(super) struct Surface {
    instance: wgpu::Instance,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
    /// `None` while the surface needs configuring.
    configured_size: Option<[u32; 2]>,
}

impl Surface {
    /// Also opens the adapter, which has to be one that can draw to this window.
    pub fn open(
        instance: wgpu::Instance,
        window: Arc<Window>,
        adapter_name: Option<&str>,
    ) -> Result<(Self, Gpu)> {
        let adapters = adapter::ranked(&instance);
        if adapters.is_empty() {
            return Err(adapter::none_found());
        }
        let surface = create(&instance, &window)?;
        let gpu = Gpu::open(adapter::choose(&adapters, adapter_name, Some(&surface))?)?;
        let format = best_format(&surface.get_capabilities(&gpu.adapter).formats).ok_or_else(|| {
            Error::new(format!(
                "{} offers this window no colour format. Choose another with --adapter.",
                gpu.name()
            ))
        })?;
        Ok((Self { instance, window, surface, format, configured_size: None }, gpu))
    }

    /// Frames are drawn through a view that converts nothing, so colours are the same on sRGB and
    /// plain surfaces.
    pub fn view_format(&self) -> wgpu::TextureFormat {
        self.format.remove_srgb_suffix()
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
            present_mode: wgpu::PresentMode::Fifo,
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
