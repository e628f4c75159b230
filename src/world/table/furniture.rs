//! The table itself, and things that any game may put on it.

use glam::{Vec3, vec3};

use super::HEIGHT;
use crate::render::{Graphics, Item, Material, Model};

pub(crate) const BRASS: Material = Material::metal(0xE6C066);
pub(crate) const IRON: Material = Material::paint(0x34303C);
pub(crate) const STEEL: Material = Material::metal(0xC4C8D0);

const LENGTH: f32 = 19.0;
const PLANK: f32 = 1.15;
const FRONT: f32 = 3.0;

pub(super) fn table(graphics: &Graphics) -> Vec<Item> {
    let mut items = vec![Item::new(graphics.mesh(rug), vec3(0.0, 0.0, -0.75))];
    for (index, shade) in [1.0, 0.82, 1.1, 0.9, 1.05, 0.78, 0.95].into_iter().enumerate() {
        let at = vec3(0.3 * (shade - 1.0), 0.0, FRONT - PLANK * (index as f32 + 0.5));
        // Turning every other plank round shows other grain.
        let turn = glam::Quat::from_rotation_y(index as f32 * std::f32::consts::PI);
        items.push(Item::new(graphics.mesh(plank), at).turned(turn).tinted(Vec3::splat(shade), 1.0));
    }
    for (x, z) in [(-1.0, 2.0), (1.0, 2.0), (-1.0, -4.0), (1.0, -4.0)] {
        items.push(Item::new(graphics.mesh(leg), vec3(x * (LENGTH / 2.0 - 1.2), -HEIGHT, z)));
    }
    items
}

fn plank(model: &mut Model) {
    model.block(Material::wood(0x9A6238), [LENGTH, 0.5, PLANK - 0.015], 0.05).at(0.0, -0.25, 0.0);
}

fn leg(model: &mut Model) {
    let outline = [(0.3, 0.0), (0.45, 3.8), (0.62, 4.6), (0.36, 5.2), (0.55, 5.5), (0.55, HEIGHT - 0.4)];
    model.lathe(Material::wood(0x74462A), 12, &outline);
}

/// A woven runner with a row of diamonds down each edge.
fn rug(model: &mut Model) {
    let wool = |colour| Material { grain: 0.5, pattern: [0.5, 0.9], ..Material::matte(colour) };
    let mut patch = |colour, [width, depth]: [f32; 2], turn, at: Vec3| {
        model
            .sheet(wool(colour), [1, 1], |u, v| vec3((u - 0.5) * width, 0.0, (0.5 - v) * depth))
            .turned(Vec3::Y, turn)
            .at(at.x, at.y, at.z);
    };
    patch(0x9C2C38, [15.6, 2.7], 0.0, Vec3::Y * 0.008);
    for side in [1.0, -1.0] {
        patch(0xE8CC98, [15.6, 0.1], 0.0, vec3(0.0, 0.008, side * 1.4));
        patch(0x1E4858, [15.6, 0.55], 0.0, vec3(0.0, 0.008, side * 1.725));
    }
    for (step, side) in (-12..=12).flat_map(|step| [(step, 1.0), (step, -1.0)]) {
        let colour = if step % 2 == 0 { 0xE8CC98 } else { 0xE07830 };
        patch(colour, [0.3, 0.3], 45.0, vec3(step as f32 * 0.6, 0.016, side * 1.72));
    }
}

/// A wooden crate, 2.9 wide, 1.3 high and 2.2 deep.
pub(crate) fn packing_case(model: &mut Model) {
    model.block(Material::matte(0x2A1A12), [2.7, 1.2, 2.0], 0.02).at(0.0, 0.6, 0.0);
    for (slat, colour) in [0xB88850, 0xA87846, 0xC09058].into_iter().enumerate() {
        model.block(Material::wood(colour), [2.82, 0.39, 2.12], 0.025).at(
            0.0,
            0.22 + 0.435 * slat as f32,
            0.0,
        );
    }
    for (x, z) in [(-1.33, 0.98), (1.33, 0.98), (1.33, -0.98), (-1.33, -0.98)] {
        model.block(Material::wood(0x80542E), [1.3, 0.24, 0.24], 0.025).turned(Vec3::Z, 90.0).at(x, 0.65, z);
    }
}

/// A lantern that hangs from the origin, on a bracket that reaches to +x.
pub(crate) fn lantern(model: &mut Model) {
    model.tube(IRON, 8, |t| (vec3(0.7 * t, 0.9 * t * (1.0 - t) - 0.25 * t * t, 0.0), 0.028));
    model.cylinder(IRON, 0.012, 0.22).at(0.0, -0.22, 0.0);
    model.lathe(BRASS, 12, &[(0.0, -0.45), (0.25, -0.45), (0.16, -0.33), (0.06, -0.27), (0.0, -0.18)]);
    model.lathe(
        Material::glowing(0xFFB050, 0.5),
        12,
        &[(0.14, -0.88), (0.2, -0.75), (0.2, -0.6), (0.15, -0.45)],
    );
    model.lathe(BRASS, 12, &[(0.0, -1.02), (0.08, -0.96), (0.19, -0.92), (0.19, -0.86), (0.0, -0.86)]);
    for rib in 0..6 {
        model.cylinder(BRASS, 0.014, 0.45).at(0.205, -0.89, 0.0).turned(Vec3::Y, rib as f32 * 60.0 + 15.0);
    }
}
