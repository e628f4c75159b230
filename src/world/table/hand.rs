//! The invisible hand: the player's pieces glide by themselves.

use glam::Vec3;

/// A quarter of a second.
pub(crate) const TICKS: u32 = 30;

/// From 0 to 1, slow at both ends.
pub(crate) fn ease(progress: f32) -> f32 {
    let share = progress.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Along a low arc that swings toward the player.
pub(crate) fn glide(from: Vec3, to: Vec3, progress: f32) -> Vec3 {
    let share = ease(progress);
    from.lerp(to, share) + Vec3::new(0.0, 0.45, 0.25) * from.distance(to).min(5.0) * share * (1.0 - share)
}

/// Straight up to `height`, across, and straight down, so that it clears all that is lower.
pub(crate) fn hop(from: Vec3, to: Vec3, height: f32, progress: f32) -> Vec3 {
    let (end, lift) = if progress < 0.5 { (from, progress) } else { (to, 1.0 - progress) };
    from.lerp(to, ease((progress - 0.22) / 0.56)).with_y(end.y + (height - end.y) * ease(lift / 0.28))
}
