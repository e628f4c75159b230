//! A fire runs through a forest. Seeds fall from the burning crowns, and rain feeds what they grow into.

use super::canvas::{Canvas, WIDTH, noise, source};
use crate::sand::materials::Material::*;

fn pond(x: f32) -> f32 {
    (34.0 - (x - 550.0).abs() * 0.7).clamp(0.0, 26.0)
}

fn height(x: f32) -> f32 {
    50.0 + 34.0 * noise(x / 150.0, 3) * ((x - 550.0).abs() / 200.0).min(1.0) - pond(x)
}

pub(crate) fn forest(page: &mut Canvas) {
    page.ground(|x| height(x) + if x > 490.0 { 0.0 } else { 3.0 + 5.0 * noise(x / 1.5, 4) }, Plant);
    page.ground(height, Mud);
    page.ground(|x| height(x) - if x > 490.0 { 0.0 } else { 12.0 }, Stone);
    page.strata(|x| height(x) - 8.0);
    page.flood([506.0, 0.0, 594.0, 44.0], Water);
    for (index, x) in (0..).zip((60..480).step_by(44)) {
        let foot = [x as f32, height(x as f32)];
        let size = page.rng.between(0.0, 50.0);
        if index % 2 == 1 { page.oak(foot, 110.0 + size) } else { page.pine(foot, 180.0 + size) }
    }
    page.cones([0.0, 100.0, WIDTH, 432.0]);
    page.house([634.0, height(634.0)], 52.0);
    page.torch([16.0, height(16.0)], 34.0);
    page.disc([60.0, height(60.0) + 30.0], 5.0, Ember);
    // Steam gathers under the top of the field, and rains.
    for x in [70.0, 130.0, 190.0, 250.0, 310.0, 370.0, 430.0] {
        page.dot([x, 431.5], source(Steam));
    }
    page.block([560.0, 46.0, 561.0, 47.0], Drain);
}
