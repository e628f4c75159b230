//! The page's canvas. Its texture expires whenever the thread waits, as a frame that reads the storage does, so
//! frames are drawn to a texture of their own and then copied.

use std::collections::VecDeque;
use std::sync::Arc;

use winit::window::Window;

use crate::base::error::{Error, Result};
use crate::gpu::{self, Gpu};
use crate::platform::js;
use crate::platform::thread::{self, Receiver};

/// A browser would let a software adapter fall seconds behind.
const MAX_SOFTWARE_FRAMES_IN_FLIGHT: usize = 2;

pub(super) struct Surface {
    surface: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
    target: Option<wgpu::TextureView>,
    configured: Option<[u32; 2]>,
    /// Each is closed when its frame has been drawn.
    in_flight: VecDeque<Receiver<()>>,
}

impl Surface {
    pub fn new(instance: wgpu::Instance, window: Arc<Window>, gpu: &Gpu) -> Result<Self> {
        let surface = create(&instance, &window)?;
        // The first is the one that the browser prefers, and it converts no colours.
        let format = surface.get_capabilities(&gpu.adapter).formats[0];
        Ok(Self { surface, format, target: None, configured: None, in_flight: VecDeque::new() })
    }

    pub fn view_format(&self) -> wgpu::TextureFormat {
        self.format
    }

    pub fn take_frame(
        &mut self,
        gpu: &Gpu,
        size: [u32; 2],
        _vsync: bool,
    ) -> Result<Option<(wgpu::Texture, wgpu::TextureView)>> {
        if let Some(old) = self.target.take_if(|target| gpu::texture_size(target) != size) {
            old.texture().destroy();
        }
        let target = self.target.get_or_insert_with(|| {
            let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
            // A software adapter copies the scenery into the frame far faster than it draws it.
            usage.set(wgpu::TextureUsages::COPY_DST, gpu.is_software());
            gpu::texture(&gpu.device, "frame", size, self.format, usage)
        });
        Ok(Some((target.texture().clone(), target.clone())))
    }

    pub fn present(&mut self, gpu: &Gpu, frame: wgpu::Texture) {
        self.configure(gpu, [frame.width(), frame.height()]);
        let wgpu::CurrentSurfaceTexture::Success(canvas) = self.surface.get_current_texture() else {
            self.configured = None;
            return;
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(frame.as_image_copy(), canvas.texture.as_image_copy(), frame.size());
        gpu.queue.submit([encoder.finish()]);
        gpu.queue.present(canvas);
        js::show_game();
        if gpu.is_software() {
            let (drawn, pending) = thread::channel();
            gpu.queue.on_submitted_work_done(move || drop(drawn));
            self.in_flight.push_back(pending);
            self.in_flight.truncate(MAX_SOFTWARE_FRAMES_IN_FLIGHT);
        }
    }

    /// Waits until there is room for another frame.
    pub fn acquire(&mut self, gpu: &Gpu, _size: [u32; 2], _vsync: bool) -> Result<()> {
        if self.in_flight.len() == MAX_SOFTWARE_FRAMES_IN_FLIGHT
            && let Some(oldest) = self.in_flight.pop_front()
        {
            let _ = oldest.recv();
        }
        gpu.check()
    }

    fn configure(&mut self, gpu: &Gpu, size: [u32; 2]) {
        if self.configured.replace(size) == Some(size) {
            return;
        }
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_DST,
            format: self.format,
            color_space: Default::default(),
            width: size[0],
            height: size[1],
            present_mode: wgpu::PresentMode::Fifo,
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Opaque,
            view_formats: Vec::new(),
        };
        self.surface.configure(&gpu.device, &configuration);
    }
}

pub(super) fn create(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<wgpu::Surface<'static>> {
    let surface = instance.create_surface(Arc::clone(window));
    surface.map_err(|cause| Error::new(format!("cannot draw to the page: {cause}.")))
}
