//! How the arm looks: a yellow workshop machine with one curious eye.

use glam::{Quat, Vec3, vec3};

use super::arm::{Arm, FOREARM, Joints, RAIL_HEIGHT, RAIL_MARGIN, SHOULDER_HEIGHT, UPPER_ARM};
use super::furniture::{BRASS, IRON, STEEL};
use crate::render::{Graphics, Item, Material, Model};

const ENAMEL: Material = Material::paint(0xF2A41E);
const CREAM: Material = Material::paint(0xF4E8D0);

impl Arm {
    /// The part that never moves.
    pub fn pedestal(&self, graphics: &Graphics) -> Item {
        Item::new(graphics.mesh(pedestal), self.base)
    }

    /// The moving parts. `width` is the width of the pieces that the arm carries.
    pub fn items(&self, graphics: &Graphics, width: f32) -> Vec<Item> {
        let Joints { shoulder, elbow, wrist, swivel } = self.joints();
        // Limbs are modelled along +y.
        let limb = |mesh, from: Vec3, to: Vec3| {
            let along = swivel.inverse() * (to - from);
            Item::new(mesh, from).turned(swivel * Quat::from_rotation_z((-along.x).atan2(along.y)))
        };
        let slide = elbow.distance(wrist) - FOREARM + 0.4;
        let sleeve_end = elbow.move_towards(wrist, FOREARM - 0.4);
        // The pupil moves in steps, so that a small move of its target does not cause a redraw.
        let glance = ((self.watching - wrist).with_z(0.0).normalize_or_zero() * 5.0).round() * 0.013;
        let finger = |side: f32| {
            let at = self.grip + Vec3::X * side * (width / 2.0 + 0.04 + 0.09 * self.opening);
            Item::new(graphics.mesh(finger), at).turned(Quat::from_rotation_y(side.acos()))
        };
        vec![
            Item::new(graphics.mesh(head), wrist),
            Item::new(graphics.mesh(pupil), wrist + glance),
            Item::new(graphics.mesh(rail), self.grip).stretched(vec3(width + RAIL_MARGIN, 1.0, 1.0)),
            finger(1.0),
            finger(-1.0),
            limb(graphics.mesh(forearm), elbow, wrist),
            limb(graphics.mesh(ram), sleeve_end, wrist).stretched(vec3(1.45, 0.5 * slide, 1.45)),
            limb(graphics.mesh(ram), sleeve_end, wrist).stretched(vec3(1.0, slide, 1.0)),
            limb(graphics.mesh(upper_arm), shoulder, elbow),
            Item::new(graphics.mesh(turret), shoulder).turned(swivel),
        ]
    }
}

fn pedestal(model: &mut Model) {
    model.lathe(IRON, 20, &[(0.78, 0.0), (0.78, 0.12), (0.66, 0.2), (0.0, 0.2)]);
    model.lathe(ENAMEL, 20, &[(0.58, 0.2), (0.5, 0.45), (0.4, 0.8), (0.38, SHOULDER_HEIGHT - 0.6)]);
    model.cylinder(IRON, 0.45, 0.1).at(0.0, 0.72, 0.0);
    for bolt in 0..8 {
        model.cylinder(STEEL, 0.045, 0.08).at(0.68, 0.15, 0.0).turned(Vec3::Y, bolt as f32 * 45.0);
    }
}

/// A drum across the arm's plane, with a cap at each end.
fn hinge(model: &mut Model, radius: f32, width: f32, height: f32) {
    model.cylinder(IRON, radius, width).facing().at(0.0, height, -width / 2.0);
    model.cylinder(CREAM, 0.68 * radius, width + 0.05).facing().at(0.0, height, -width / 2.0 - 0.025);
    model.cylinder(BRASS, 0.3 * radius, width + 0.14).facing().at(0.0, height, -width / 2.0 - 0.07);
}

fn turret(model: &mut Model) {
    model.cylinder(IRON, 0.5, 0.16).at(0.0, -0.66, 0.0);
    model.block(ENAMEL, [0.7, 0.6, 0.62], 0.14).at(0.0, -0.24, 0.0);
    hinge(model, 0.4, 0.74, 0.0);
}

fn upper_arm(model: &mut Model) {
    model.block(ENAMEL, [0.42, UPPER_ARM, 0.4], 0.1).at(0.0, UPPER_ARM / 2.0, 0.0);
    model.block(IRON, [0.15, UPPER_ARM - 1.5, 0.43], 0.06).at(0.0, UPPER_ARM / 2.0, 0.0);
    model.cylinder(IRON, 0.075, 1.0).at(0.32, 0.45, 0.0);
    model.cylinder(STEEL, 0.04, 1.3).at(0.32, 1.4, 0.0);
    let hose = |t: f32| (vec3(-0.2 - 1.0 * t * (1.0 - t), 0.4 + (UPPER_ARM - 0.7) * t, 0.0), 0.04);
    model.tube(Material::paint(0xC03828), 8, hose);
    hinge(model, 0.32, 0.56, UPPER_ARM);
}

fn forearm(model: &mut Model) {
    model.block(ENAMEL, [0.34, FOREARM - 0.1, 0.32], 0.09).at(0.0, FOREARM / 2.0 - 0.45, 0.0);
    model.block(IRON, [0.42, 0.36, 0.38], 0.07).at(0.0, -0.55, 0.0);
    for (stripe, material) in [IRON, CREAM, IRON].into_iter().enumerate() {
        model.block(material, [0.37, 0.12, 0.35], 0.05).at(0.0, FOREARM - 0.45 - 0.12 * stripe as f32, 0.0);
    }
}

fn ram(model: &mut Model) {
    model.lathe(STEEL, 10, &[(0.075, 0.0), (0.075, 1.0), (0.0, 1.0)]);
}

fn head(model: &mut Model) {
    model.block(CREAM, [0.7, 0.56, 0.5], 0.19).at(0.0, -0.14, 0.0);
    model.block(ENAMEL, [0.76, 0.13, 0.6], 0.06).turned(Vec3::Z, 7.0).at(0.0, 0.12, 0.03);
    model
        .lathe(BRASS, 18, &[(0.23, 0.0), (0.23, 0.07), (0.18, 0.07), (0.18, 0.03)])
        .facing()
        .at(0.0, -0.15, 0.24);
    model.cylinder(Material::paint(0x181420), 0.19, 0.03).facing().at(0.0, -0.15, 0.24);
    model.cylinder(STEEL, 0.015, 0.28).at(0.22, 0.15, -0.1);
    model.ball(Material::glowing(0xFF4030, 0.4), 0.05).at(0.22, 0.45, -0.1);
    model.cylinder(STEEL, 0.08, 0.2).at(0.0, -0.56, 0.0);
}

/// The rail that the fingers slide on, one unit wide.
fn rail(model: &mut Model) {
    model.block(IRON, [1.0, 0.11, 0.2], 0.04).at(0.0, RAIL_HEIGHT, 0.0);
}

fn pupil(model: &mut Model) {
    model.ball(Material::glowing(0xFF9030, 0.5), 0.1).stretched(1.0, 1.0, 0.4).at(0.0, -0.15, 0.28);
    model.ball(Material::glowing(0xFFFFFF, 0.8), 0.03).at(-0.035, -0.11, 0.32);
}

fn finger(model: &mut Model) {
    model.block(STEEL, [0.07, 0.46, 0.16], 0.03).at(0.0, 0.14, 0.0);
    model.block(IRON, [0.09, 0.16, 0.19], 0.03).at(-0.01, -0.04, 0.0);
}
