//! Draws the sand straight from GPU memory. It only reads the engine, so any number of views stay fresh.

mod layer;
mod renderer;
#[cfg(test)]
mod tests;
mod texture;
mod viewport;

pub use layer::Background;
pub(crate) use layer::{FieldLayer, TargetFormat};
pub use renderer::{Renderer, SandRenderer};
pub(crate) use texture::SandTexture;
pub use viewport::Viewport;
