//! The model and animation of Sisyphus, who faces +z.

use std::f32::consts::PI;

use glam::{Mat4, Quat, Vec3, Vec4, vec3};

use super::super::rules::{Input, Player};
use crate::base::clock::TICK_SECONDS;
use crate::render::{Graphics, Item, Material, Model};

const SKIN: Material = Material { gloss: 0.25, ..Material::matte(0xC8875A) };
const HAIR: Material = Material::matte(0x38241C);
const CLOTH: Material = Material::matte(0x2FA8C0);
const LEATHER: Material = Material::matte(0x5A3420);
const GOLD: Material = Material::metal(0xF0BE50);
const HIP: f32 = 0.88;
const THIGH: f32 = 0.43;
const UPPER_ARM: f32 = 0.32;

/// A rounded limb that hangs `length` from the origin.
fn limb(model: &mut Model, material: Material, [top, bottom]: [f32; 2], length: f32) -> &mut Model {
    let outline = [
        (0.0, -length - bottom),
        (bottom, -length),
        (top, -0.3 * length),
        (0.9 * top, 0.0),
        (0.0, 0.8 * top),
    ];
    model.lathe(material, 7, &outline)
}

/// The torso and the head, with the hips at the origin.
fn trunk(model: &mut Model) {
    let chest = [(0.17, 0.1), (0.2, 0.3), (0.27, 0.5), (0.22, 0.62), (0.08, 0.68), (0.07, 0.76)];
    model.lathe(SKIN, 10, &chest).stretched(1.15, 1.0, 0.75);
    model
        .lathe(CLOTH, 10, &[(0.0, -0.22), (0.31, -0.26), (0.24, -0.02), (0.2, 0.16)])
        .stretched(1.05, 1.0, 0.85)
        .faceted();
    model.lathe(GOLD, 10, &[(0.215, 0.11), (0.21, 0.18), (0.15, 0.19)]).stretched(1.05, 1.0, 0.85);
    let sash = [(0.31, -0.07), (0.35, 0.0), (0.31, 0.07)];
    model.lathe(CLOTH, 10, &sash).stretched(1.0, 1.0, 0.62).turned(Vec3::Z, 52.0).at(0.0, 0.41, 0.0);
    limb(model, SKIN, [0.14, 0.1], 0.12).at(0.0, 0.9, 0.03);
    limb(model, HAIR, [0.165, 0.12], 0.12).at(0.0, 0.93, -0.02);
    limb(model, HAIR, [0.11, 0.05], 0.14).at(0.0, 0.76, 0.1);
    model.ball(SKIN, 0.035).at(0.0, 0.86, 0.17);
    for x in [-0.055, 0.055] {
        model.brick(HAIR, [0.05, 0.025, 0.03]).at(x, 0.9, 0.15);
    }
    model
        .lathe(GOLD, 9, &[(0.15, -0.03), (0.195, 0.03), (0.14, 0.03)])
        .faceted()
        .turned(Vec3::X, -12.0)
        .at(0.0, 0.94, 0.0);
}

fn thigh(model: &mut Model) {
    limb(model, SKIN, [0.115, 0.075], THIGH);
}

fn shin(model: &mut Model) {
    limb(model, SKIN, [0.088, 0.05], 0.38);
    model.lathe(LEATHER, 7, &[(0.065, -0.38), (0.082, -0.24)]);
    model.brick(LEATHER, [0.13, 0.07, 0.28]).at(0.0, -0.42, 0.06);
}

fn upper_arm(model: &mut Model) {
    limb(model, SKIN, [0.1, 0.062], UPPER_ARM);
}

fn forearm(model: &mut Model) {
    limb(model, SKIN, [0.072, 0.058], 0.34);
    model.lathe(GOLD, 7, &[(0.066, -0.27), (0.076, -0.16)]);
}

/// The figure's animation state. All but the stride are blend weights from 0 to 1.
#[derive(Default)]
pub(super) struct Figure {
    /// The walk cycle's phase in radians, and how far it advanced in the last tick.
    stride: [f32; 2],
    pace: f32,
    pushing: f32,
    /// His arms are up: he is in the air, dazed, or at the top.
    flailing: f32,
}

impl Figure {
    pub fn update(&mut self, player: &Player, input: Input, has_won: bool) {
        let speed = if player.is_grounded { player.body.velocity.length() } else { 0.0 };
        let backward = if input.walk.y < -0.2 { -1.0 } else { 1.0 };
        let step = backward * (2.2 * speed).min(5.0 + 1.1 * speed) * TICK_SECONDS;
        self.stride = [(self.stride[0] + step) % (2.0 * PI), step];
        let ease = |value: &mut f32, wanted: f32| *value += (wanted - *value) * 10.0 * TICK_SECONDS;
        ease(&mut self.pace, (speed / 3.0).min(1.0));
        ease(&mut self.pushing, f32::from(player.is_holding && !has_won));
        ease(&mut self.flailing, f32::from(!player.is_grounded || player.is_dazed() || has_won));
    }

    /// The figure's parts, centred at `position`.
    pub fn items(&self, graphics: &Graphics, position: Vec3, facing: Quat, fraction: f32) -> Vec<Item> {
        let Self { stride: [stride, step], pace, pushing, flailing } = *self;
        let stride = stride - step * (1.0 - fraction);
        let joint = |from: Mat4, offset: Vec3, bend: f32| {
            from * Mat4::from_rotation_translation(Quat::from_rotation_x(bend), offset)
        };
        let crouch = 0.1 * pushing + 0.05 * pace * stride.sin().powi(2);
        let feet = Mat4::from_rotation_translation(facing, position - Vec3::Y * Player::HALF_HEIGHT);
        let hips = joint(feet, vec3(0.0, HIP - crouch, -0.38 * pushing), 0.0);
        let lean = 0.16 * pace * (1.0 - pushing) + 0.6 * pushing;
        let body = joint(hips, Vec3::ZERO, lean);

        let mut parts = vec![(graphics.mesh(trunk), body)];
        for side in [-1.0f32, 1.0] {
            let (swing, lift) = (stride + PI / 2.0 * side).sin_cos();
            let hip = joint(
                hips,
                vec3(0.12 * side, 0.0, 0.0),
                -0.7 * pace * swing - 0.2 * pace + 0.3 * pushing * side * (1.0 - pace) - 0.4 * flailing,
            );
            let knee = pace * (0.3 + lift.max(0.0)) + 0.4 * pushing + 0.6 * flailing;
            let free = (1.0 - pushing) * (1.0 - flailing);
            let reach = 0.8 * pace * swing * free - 2.05 * pushing - 2.7 * flailing * (1.0 - pushing);
            let shoulder = joint(body, vec3(0.31 * side, 0.55, 0.0), reach)
                * Mat4::from_rotation_z(side * (0.14 + 0.3 * (1.0 - free)));
            let elbow = -0.2 - 1.1 * pace * free - 0.6 * pushing;
            parts.extend([
                (graphics.mesh(thigh), hip),
                (graphics.mesh(shin), joint(hip, Vec3::NEG_Y * THIGH, knee)),
                (graphics.mesh(upper_arm), shoulder),
                (graphics.mesh(forearm), joint(shoulder, Vec3::NEG_Y * UPPER_ARM, elbow)),
            ]);
        }
        parts.into_iter().map(|(mesh, transform)| Item { mesh, transform, tint: Vec4::ONE }).collect()
    }
}
