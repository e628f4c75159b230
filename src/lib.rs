mod error;
mod gpu;
mod sand;
mod store;

pub use error::Error;
pub use sand::{Field, GpuSand, Pixel, Scene};
