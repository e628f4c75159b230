//! Whole screens, with no window.

mod bingo;
mod menus;
mod pictures;
mod player;
mod progress;
mod recovery;
mod released_data;
mod soak;
mod start;
mod unsaved;

use super::compositor::Compositor;
use crate::app::context::AppContext;
use crate::gpu::Gpu;
use crate::render::{Graphics, Offscreen, Quality};

fn compositor(gpu: &Gpu, quality: Quality) -> Compositor {
    let mut app = AppContext::headless().unwrap();
    app.user_data.settings.quality = Some(quality);
    Compositor::new(Graphics::new(gpu.clone(), Offscreen::FORMAT), app)
}

/// The share of the pixels that differ to the eye. Adapters round and smooth edges each in their own way.
fn difference(first: &[[u8; 3]], second: &[[u8; 3]]) -> f64 {
    assert_eq!(first.len(), second.len());
    let differs = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 10);
    first.iter().zip(second).filter(differs).count() as f64 / first.len() as f64
}
