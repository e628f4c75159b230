//! Draws hammers, rocks, ice and wards, and the markers that warn of hazards.

use glam::{Quat, Vec3, vec3};

use super::super::rules::Climb;
use super::super::rules::road::{HALF_WIDTH, WARD_GAP, clearance, on_road, tilt};
use super::super::rules::stages::DebrisKind;
use super::landscape::{self, THEMES};
use super::models;
use crate::render::{Graphics, Item};

const DANGER: Vec3 = vec3(1.0, 0.07, 0.03);
pub(super) const WARD_LIGHT: Vec3 = vec3(0.15, 0.8, 1.0);
/// Hammers beyond this distance are too small to be worth drawing.
const DRAW_DISTANCE: f32 = 130.0;

/// Fades an item that the camera is about to pass through, but keeps its shadow.
pub(super) fn faded(item: Item, distance: f32) -> impl Iterator<Item = Item> {
    let (tint, opacity) = (item.tint.truncate(), (distance / 2.5).clamp(0.0, 1.0));
    let shadow = (opacity < 1.0).then(|| item.clone().tinted(tint, 0.0));
    (opacity > 0.0).then(|| item.tinted(tint, opacity)).into_iter().chain(shadow)
}

pub(super) fn hammers(graphics: &Graphics, climb: &Climb, seconds: f32, eye: Vec3) -> Vec<Item> {
    let mut items = Vec::new();
    for hammer in climb.definition().hammers.iter().filter(|hammer| (hammer.z - eye.z).abs() < DRAW_DISTANCE)
    {
        let (pivot, masonry) = (hammer.pivot(), THEMES[climb.stage].masonry);
        let turning = Item::new(graphics.mesh(models::hammer), pivot).turned(hammer.rotation(seconds));
        let stand = |mesh| Item::new(mesh, pivot).turned(tilt()).tinted(masonry, 1.0);
        if hammer.is_upright() {
            let distance = (pivot.z - eye.z).abs();
            items.extend(
                faded(turning, distance - 2.0)
                    .chain(faded(stand(graphics.mesh(models::gantry)), distance - 4.0)),
            );
        } else {
            items.extend([turning, stand(graphics.mesh(models::capstan))]);
        }
    }
    items
}

pub(super) fn debris(graphics: &Graphics, climb: &Climb, fraction: f32) -> Vec<Item> {
    let mut items = Vec::new();
    // Each marker lies a little higher than the last, to avoid z-fighting.
    let paint = |mesh, position: Vec3, layer: f32, radius: f32, opacity: f32| {
        let item = Item::new(mesh, on_road(position.x, position.z, 0.03 + 0.015 * layer)).turned(tilt());
        item.stretched(Vec3::splat(radius.max(0.01))).tinted(DANGER, opacity)
    };
    for (debris, layer) in climb.debris.iter().zip((0..).map(|index| 2.0 * (index % 4) as f32)) {
        let (warning_progress, mark) = (debris.warning_progress(), debris.mark);
        let ring = debris.warning_radius();
        if warning_progress < 1.0 {
            items.push(paint(graphics.mesh(models::disc), mark, layer, ring * warning_progress, 0.45));
            items.push(paint(graphics.mesh(models::ring), mark, layer + 1.0, ring, 0.95));
            // A beam marks the path of the fall.
            let beam = Item::new(graphics.mesh(models::bar), mark + Vec3::Y * 12.0);
            items.push(beam.stretched(vec3(0.1, 24.0, 0.1)).tinted(DANGER, 0.25 + 0.5 * warning_progress));
        }
        let Some(body) = debris.body else { continue };
        let (position, rotation) = body.between(fraction);
        if debris.kind == DebrisKind::Ice {
            items.push(Item::new(graphics.mesh(models::icicle), position));
            continue;
        }
        items.push(
            Item::new(graphics.mesh(models::rock), position)
                .turned(rotation)
                .stretched(Vec3::splat(debris.radius)),
        );
        let ahead = position + body.velocity.normalize_or_zero() * 6.0;
        if warning_progress >= 1.0 && ahead.x.abs() < HALF_WIDTH && clearance(position) > 0.0 {
            let direction = Quat::from_rotation_y((-body.velocity.x).atan2(-body.velocity.z));
            items.push(
                paint(graphics.mesh(models::chevrons), ahead, layer, debris.radius, 0.8).turned(direction),
            );
        }
    }
    items
}

pub(super) fn wards(graphics: &Graphics, climb: &Climb, seconds: f32) -> Vec<Item> {
    let mut items = Vec::new();
    for position in (0..=climb.ward).flat_map(landscape::braziers) {
        let flame = Item::new(graphics.mesh(models::flame), position + Vec3::Y * 2.9)
            .turned(Quat::from_rotation_y(3.0 * seconds));
        let height = 1.0 + 0.15 * (11.0 * seconds + position.x).sin();
        items.push(flame.stretched(vec3(1.0, height, 1.0)).tinted(vec3(1.6, 0.55, 0.08), 1.0));
    }
    for height in [0.08, 0.7, 1.3] {
        let beam = Item::new(graphics.mesh(models::bar), on_road(0.0, climb.ward as f32 * WARD_GAP, height));
        items.push(
            beam.turned(tilt()).stretched(vec3(2.0 * HALF_WIDTH + 2.0, 0.07, 0.07)).tinted(WARD_LIGHT, 0.75),
        );
    }
    items
}
