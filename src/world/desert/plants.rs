//! The plants of the desert. Each is about a unit high.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use crate::render::{Material, Model};

pub(crate) fn palm(model: &mut Model) {
    const CROWN: Vec3 = vec3(0.17, 0.86, 0.0);
    let bark = Material { ripples: 0.4, pattern: [0.02, 0.12], ..Material::matte(0x7A5638) };
    model.tube(bark, 8, |t| (vec3(CROWN.x * t * t, CROWN.y * t, 0.0), 0.016 + 0.02 * (1.0 - t) * (1.0 - t)));
    for frond in 0..13 {
        let lift = [0.42, 0.2, 0.3, 0.04][frond % 4];
        let leaf = Material::matte([0x4C8A34, 0x35702E, 0x5E9638][frond % 3]);
        // Both faces of both halves. Every other rib is short, which makes the fringe.
        for (side, is_flipped) in [(1.0, false), (1.0, true), (-1.0, false), (-1.0, true)] {
            model
                .sheet(leaf, [14, 1], |along, out| {
                    let out = if is_flipped { 1.0 - out } else { out };
                    let fringe = if (along * 14.0).round() % 2.0 == 0.0 { 0.4 } else { 1.0 };
                    let width = 0.062 * (along * PI).sin().max(0.02).sqrt() * fringe * out;
                    vec3(
                        0.34 * along + 0.4 * width,
                        lift * along - 0.3 * along * along - 0.7 * width,
                        side * width,
                    )
                })
                .turned(Vec3::Y, frond as f32 * 137.5)
                .at(CROWN.x, CROWN.y, CROWN.z);
        }
    }
}

pub(crate) fn cactus(model: &mut Model) {
    let skin = Material { grain: 0.6, pattern: [1.2, 0.03], ..Material::matte(0x4E8A4A) };
    model.lathe(skin, 10, &[(0.085, 0.0), (0.1, 0.5), (0.09, 0.9), (0.06, 0.97), (0.0, 1.0)]);
    for (side, height, length) in [(1.0, 0.38, 0.36), (-1.0, 0.52, 0.28)] {
        let arm = move |t: f32| vec3(side * 0.27 * (1.0 - (1.0 - t).powi(3)), height + length * t * t, 0.0);
        model.tube(skin, 6, |t| (arm(t), 0.062));
        model.ball(skin, 0.062).at(arm(1.0).x, arm(1.0).y, 0.0);
    }
    model.ball(Material::matte(0xF070A0), 0.04).at(0.02, 1.0, 0.02);
}
