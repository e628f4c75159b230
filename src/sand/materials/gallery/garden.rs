//! Seeds fall on beds of mud, rain feeds what grows, and a vine in bloom curls over them.

use std::f32::consts::TAU;

use super::canvas::{Canvas, WIDTH, noise, source};
use crate::sand::materials::Material::*;

pub(crate) fn garden(page: &mut Canvas) {
    let height = |x: f32| 34.0 + 36.0 * noise(x / 130.0, 7);
    page.ground(height, Mud);
    page.ground(|x| height(x) - 18.0, Stone);
    for (x, rim, wide) in [(150.0, 300.0, 48.0), (520.0, 316.0, 44.0), (606.0, 226.0, 46.0)] {
        page.path(&[[x - wide + 2.0, rim], [x, rim + 70.0], [x + wide - 2.0, rim]], 1.0, Wood);
        page.path(&[[x, rim + 70.0], [x, 432.0]], 1.0, Wood);
        page.bowl([x, rim], [wide, 30.0], Wood, Mud);
        page.sprinkle([x - wide + 6.0, rim, x + wide - 6.0, rim + 30.0], Seed, 110);
    }
    page.oak([74.0, height(74.0)], 166.0);
    for (x, tall) in [(164.0, 110.0), (204.0, 64.0), (440.0, 70.0), (492.0, 130.0), (544.0, 84.0)] {
        daisy(page, [x, height(x)], tall);
    }
    let turn = |step: u8| {
        let (angle, radius) = (f32::from(step) * 0.1, 118.0 - f32::from(step) * 0.56);
        [330.0 + radius * angle.sin(), 226.0 - radius * angle.cos()]
    };
    let stem = [[300.0, height(300.0) - 4.0], [302.0, 88.0], [312.0, 103.0]];
    let spiral: Vec<_> = stem.into_iter().chain((0..200).map(turn)).collect();
    page.path(&spiral, 4.0, Plant);
    for &bud in spiral.iter().skip(4).step_by(5) {
        page.disc(bud, 7.5, Plant);
        page.disc(bud, 4.0, Flower);
    }
    page.sprinkle([0.0, 80.0, WIDTH, 430.0], Seed, 1500);
    for x in [240.0, 440.0] {
        page.dot([x, 431.5], source(Steam));
        page.sprinkle([x - 70.0, 410.0, x + 70.0, 432.0], Steam, 8);
    }
    for x in [0.0, 671.0] {
        page.block([x, height(x) + 2.0, x + 1.0, 160.0], Drain);
    }
}

fn daisy(page: &mut Canvas, [x, foot]: [f32; 2], height: f32) {
    let heart = [x + 4.0, foot + height];
    page.path(&[[x, foot - 2.0], [x - 2.0, foot + height * 0.5], heart], 1.6, Plant);
    for side in [-1.0, 1.0] {
        let y = foot + height * (0.4 + 0.08 * side);
        page.path(&[[x + side * 4.0, y], [x + side * 13.0, y + 7.0]], 3.4, Plant);
    }
    for angle in (0..7u8).map(|petal| f32::from(petal) * TAU / 7.0) {
        page.disc([heart[0] + 11.0 * angle.sin(), heart[1] + 11.0 * angle.cos()], 5.0, Flower);
    }
    page.disc(heart, 6.5, Wood);
}
