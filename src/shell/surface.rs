//! The window's swap chain.

use std::sync::Arc;

use winit::window::Window;

use super::crash::caught_by;
use super::fence::Fence;
use crate::base::error::{Error, Result};
use crate::base::store::text::single_spaced;
use crate::gpu::{Gpu, readback};

pub(super) struct Surface {
    /// The image for the next frame, if it has been acquired already. It must be dropped before `surface`.
    acquired: Option<wgpu::SurfaceTexture>,
    surface: wgpu::Surface<'static>,
    instance: wgpu::Instance,
    window: Arc<Window>,
    format: wgpu::TextureFormat,
    /// The size and the vsync setting in force, or `None` while the surface needs configuring.
    configured: Option<([u32; 2], bool)>,
}

impl Surface {
    /// Fails if `gpu` cannot present to the window.
    pub fn new(instance: wgpu::Instance, window: Arc<Window>, gpu: &Gpu) -> Result<Self> {
        let surface = create(&instance, &window)?;
        let format = best_format(&surface.get_capabilities(&gpu.adapter).formats)
            .ok_or_else(|| Error::new(format!("{} offers this window no colour format.", gpu.name())))?;
        let max_side = gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(window.inner_size()).map(|side| side.clamp(1, max_side));
        let mut surface = Self { acquired: None, surface, instance, window, format, configured: None };
        // A minimised window has no size, and cannot have a swap chain.
        if surface.window.inner_size().width > 0 {
            surface.configure(gpu, size, true)?;
        }
        Ok(surface)
    }

    /// Frames are drawn through a view that converts nothing, so colours are the same on sRGB and
    /// plain surfaces.
    pub fn view_format(&self) -> wgpu::TextureFormat {
        self.format.remove_srgb_suffix()
    }

    /// Returns the image to draw on and its view, or `None` if this frame must be skipped.
    pub fn take_frame(
        &mut self,
        gpu: &Gpu,
        size: [u32; 2],
        vsync: bool,
    ) -> Result<Option<(wgpu::SurfaceTexture, wgpu::TextureView)>> {
        self.acquire(gpu, size, vsync)?;
        let descriptor =
            wgpu::TextureViewDescriptor { format: Some(self.view_format()), ..Default::default() };
        Ok(self.acquired.take().map(|frame| {
            let view = frame.texture.create_view(&descriptor);
            (frame, view)
        }))
    }

    pub fn present(&mut self, gpu: &Gpu, frame: wgpu::SurfaceTexture) {
        gpu.queue.present(frame);
    }

    /// Waits for the image that [`Self::take_frame`] will return. With vsync, this is where a frame blocks.
    pub fn acquire(&mut self, gpu: &Gpu, size: [u32; 2], vsync: bool) -> Result<()> {
        use wgpu::CurrentSurfaceTexture as Current;
        if self.acquired.as_ref().is_some_and(|frame| [frame.texture.width(), frame.texture.height()] == size)
        {
            return Ok(());
        }
        if self.acquired.take().is_some() || self.configured != Some((size, vsync)) {
            self.configure(gpu, size, vsync)?;
        }
        if self.configured.is_none() {
            return Ok(());
        }
        match self.surface.get_current_texture() {
            Current::Success(frame) => self.acquired = Some(frame),
            Current::Suboptimal(frame) => {
                self.acquired = Some(frame);
                self.configured = None;
            }
            Current::Timeout | Current::Occluded => {}
            Current::Outdated | Current::Validation => self.configured = None,
            Current::Lost => {
                self.surface = create(&self.instance, &self.window)?;
                self.configured = None;
            }
        }
        gpu.check()
    }

    fn configure(&mut self, gpu: &Gpu, size: [u32; 2], vsync: bool) -> Result<()> {
        // A software adapter copies the scenery into the frame far faster than it draws it.
        let copies = match gpu.is_software() {
            true => self.surface.get_capabilities(&gpu.adapter).usages & wgpu::TextureUsages::COPY_DST,
            false => wgpu::TextureUsages::empty(),
        };
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | copies,
            format: self.format,
            color_space: Default::default(),
            width: size[0],
            height: size[1],
            present_mode: if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync },
            // With 1 the CPU and the GPU could not overlap, which halves the rate where a frame is slow.
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: self.format.is_srgb().then(|| self.view_format()).into_iter().collect(),
        };
        self.configured = None;
        if !try_to_configure(&self.surface, gpu, &configuration)? {
            return Ok(());
        }
        // That empties the queue, unless the device is lost. Then it fails silently, and acquiring from the
        // unconfigured surface would panic.
        if Fence::after_submitted_work(gpu).is_passed(gpu)? {
            self.configured = Some((size, vsync));
        }
        Ok(())
    }
}

/// Returns false if another thread has submitted work meanwhile, which wgpu takes for an error. A later frame
/// tries again.
fn try_to_configure(
    surface: &wgpu::Surface<'_>,
    gpu: &Gpu,
    configuration: &wgpu::SurfaceConfiguration,
) -> Result<bool> {
    use wgpu::wgc::present::ConfigureSurfaceError::GpuWaitTimeout;
    let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
    surface.configure(&gpu.device, configuration);
    let Some(error) = caught_by(scope) else { return Ok(true) };
    let mut causes = std::iter::successors(Some(&error as &dyn std::error::Error), |&cause| cause.source());
    if causes.any(|cause| matches!(cause.downcast_ref(), Some(GpuWaitTimeout))) {
        return Ok(false);
    }
    Err(readback::stopped(single_spaced(error)))
}

pub(super) fn create(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<wgpu::Surface<'static>> {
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
