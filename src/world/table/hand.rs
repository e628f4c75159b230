//! The invisible hand: the player's pieces glide by themselves.

use glam::Vec3;

/// A glide takes a quarter of a second.
pub(crate) const TICKS: u32 = 30;

/// Smoothstep: from 0 to 1, slow at both ends.
pub(crate) fn ease(progress: f32) -> f32 {
    let t = progress.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The position on a low arc that swings toward the player.
pub(crate) fn glide(from: Vec3, to: Vec3, progress: f32) -> Vec3 {
    let t = ease(progress);
    from.lerp(to, t) + Vec3::new(0.0, 0.45, 0.25) * from.distance(to).min(5.0) * t * (1.0 - t)
}

/// The position on a path that goes straight up to `height`, across, and straight down.
pub(crate) fn hop(from: Vec3, to: Vec3, height: f32, progress: f32) -> Vec3 {
    let (end, lift) = if progress < 0.5 { (from, progress) } else { (to, 1.0 - progress) };
    from.lerp(to, ease((progress - 0.22) / 0.56)).with_y(end.y + (height - end.y) * ease(lift / 0.28))
}
