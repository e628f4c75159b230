//! Draws egui's output over a frame.

use crate::gpu::Gpu;

pub(crate) struct UiLayer {
    renderer: egui_wgpu::Renderer,
    meshes: Vec<egui::ClippedPrimitive>,
    screen: egui_wgpu::ScreenDescriptor,
    /// Textures that the last frame still drew with.
    retired: Vec<egui::TextureId>,
}

impl UiLayer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
            meshes: Vec::new(),
            screen: egui_wgpu::ScreenDescriptor { size_in_pixels: [1, 1], pixels_per_point: 1.0 },
            retired: Vec::new(),
        }
    }

    /// Takes the shapes and the texture changes out of `output`.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        context: &egui::Context,
        output: &mut egui::FullOutput,
        size_in_pixels: [u32; 2],
    ) {
        self.retired.drain(..).for_each(|id| self.renderer.free_texture(&id));
        self.retired.extend(output.textures_delta.free.drain());
        for (id, changes) in output.textures_delta.set.drain() {
            changes
                .iter()
                .for_each(|change| self.renderer.update_texture(&gpu.device, &gpu.queue, id, change));
        }
        self.screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };
        self.meshes = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        self.renderer.update_buffers(&gpu.device, &gpu.queue, encoder, &self.meshes, &self.screen);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'static>) {
        self.renderer.render(pass, &self.meshes, &self.screen);
    }
}
