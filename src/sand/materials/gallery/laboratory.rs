//! Four experiments side by side, each fed by a tap. The floor swallows what they spill.

use super::canvas::{Canvas, WIDTH, source};
use crate::sand::materials::Material::*;

pub(crate) fn laboratory(page: &mut Canvas) {
    page.block([0.0, 0.0, WIDTH, 13.0], Wall);
    page.block([0.0, 13.0, WIDTH, 14.0], Drain);
    page.block([0.0, 431.0, WIDTH, 432.0], Drain);
    acid_bath(page);
    gas_bell(page);
    still(page);
    glassworks(page);
}

fn beaker(page: &mut Canvas, [left, right]: [f32; 2], rim: f32) {
    let sides = [
        [left - 5.0, rim + 5.0],
        [left, rim],
        [left, 17.0],
        [right, 17.0],
        [right, rim],
        [right + 5.0, rim + 5.0],
    ];
    page.path(&sides, 3.0, Glass);
}

/// Acid eats its way down through layers of what it can dissolve.
fn acid_bath(page: &mut Canvas) {
    beaker(page, [22.0, 118.0], 290.0);
    for (layer, material) in (0u8..).zip([Gunpowder, Stone, Plant, Sand, Ice, Wood, Stone, Sand]) {
        page.flood([24.0, 19.0, 116.0, 50.0 + 30.0 * f32::from(layer)], material);
    }
    for x in [46.0, 70.0, 94.0] {
        page.tap([x, 380.0], 1.0, Acid);
    }
}

/// Acid and salt fizz, and their methane fills a bell until it reaches a flame.
fn gas_bell(page: &mut Canvas) {
    page.path(&[[216.0, 14.0], [216.0, 150.0]], 4.0, Wall);
    page.bowl([216.0, 164.0], [26.0, 14.0], Wall, Salt);
    for (x, width, material) in [(200.0, 2.0, Acid), (214.0, 4.0, Salt), (230.0, 2.0, Acid)] {
        page.tap([x, 220.0], width, material);
    }
    page.path(
        &[[164.0, 296.0], [176.0, 318.0], [200.0, 330.0], [232.0, 330.0], [252.0, 322.0], [262.0, 314.0]],
        3.0,
        Wall,
    );
    page.path(&[[216.0, 330.0], [216.0, 432.0]], 2.0, Wall);
    // The flame is outside the rim, or it would burn the gas as fast as it comes.
    page.dot([266.0, 313.0], source(Fire));
}

/// Steam from a kettle climbs a hood to a bulb of glass, and rains through the oil in a beaker.
fn still(page: &mut Canvas) {
    page.torch([346.0, 14.0], 40.0);
    page.bowl([346.0, 116.0], [38.0, 36.0], Wall, Water);
    page.sprinkle([336.0, 117.0, 356.0, 121.0], source(Steam), 9);
    page.path(&[[306.0, 150.0], [312.0, 200.0], [424.0, 330.0]], 3.0, Wall);
    page.path(&[[424.0, 330.0], [440.0, 346.0], [462.0, 346.0], [478.0, 326.0], [478.0, 296.0]], 3.0, Glass);
    beaker(page, [414.0, 490.0], 170.0);
    page.flood([416.0, 19.0, 488.0, 60.0], Oil);
}

/// A thread of sand meets a thread of lava, and a tree of glass grows.
fn glassworks(page: &mut Canvas) {
    page.bowl([590.0, 60.0], [50.0, 46.0], Stone, Empty);
    page.block([580.0, 380.0, 601.0, 389.0], Wall);
    for (x, material) in [(583.0, Lava), (589.0, Sand), (595.0, Lava)] {
        page.block([x, 380.0, x + 3.0, 387.0], source(material));
    }
}
