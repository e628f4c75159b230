//! Lava falls from pool to pool into the sea. On the other side it slowly fills a basin above a wood.

use super::canvas::{Canvas, WIDTH, noise, profile, source};
use crate::sand::materials::Cell;
use crate::sand::materials::Material::*;

const OUTLINE: [[f32; 2]; 26] = [
    [0.0, 60.0],
    [96.0, 64.0],
    [150.0, 78.0],
    [168.0, 132.0],
    [176.0, 132.0],
    [186.0, 104.0],
    [222.0, 100.0],
    [244.0, 150.0],
    [276.0, 214.0],
    [300.0, 282.0],
    [308.0, 282.0],
    [316.0, 256.0],
    [346.0, 254.0],
    [358.0, 268.0],
    [380.0, 244.0],
    [392.0, 200.0],
    [424.0, 196.0],
    [434.0, 210.0],
    [446.0, 190.0],
    [452.0, 142.0],
    [486.0, 138.0],
    [496.0, 150.0],
    [516.0, 118.0],
    [524.0, 50.0],
    [590.0, 18.0],
    [WIDTH, 12.0],
];
const SEA_LEVEL: f32 = 88.0;

fn height(x: f32) -> f32 {
    profile(&OUTLINE, x.clamp(0.0, WIDTH)) + 3.0 * noise(x / 9.0, 1)
}

pub(crate) fn volcano(page: &mut Canvas) {
    page.ground(|x| if x > 540.0 { height(x) + 7.0 } else { 0.0 }, Sand);
    page.ground(|x| if x < 150.0 { height(x) + 5.0 } else { 0.0 }, Mud);
    page.ground(height, Stone);
    page.strata(height);
    magma(page);
    eruption(page);
    wood(page);

    page.flood([515.0, 0.0, WIDTH, SEA_LEVEL], Water);
    // A drain on the sea bed takes the ash, or it would fill the sea. A source under water rests until
    // the level drops, and the drain above it takes what rain adds.
    page.dot([556.0, height(556.0) + 8.0], Drain);
    for x in (534..672).step_by(4) {
        page.dot([x as f32, SEA_LEVEL - 2.0], source(Water));
    }
    page.block([671.0, SEA_LEVEL + 2.0, WIDTH, 200.0], Drain);
    page.block([0.0, 431.0, WIDTH, 432.0], Drain);
}

fn magma(page: &mut Canvas) {
    let veins: [(&[[f32; 2]], f32); 5] = [
        (&[[300.0, 40.0], [372.0, 44.0]], 22.0),
        (&[[318.0, 54.0], [346.0, 58.0]], 24.0),
        (&[[330.0, 70.0], [340.0, 120.0], [324.0, 180.0], [332.0, 246.0]], 7.0),
        (&[[336.0, 130.0], [296.0, 150.0], [280.0, 178.0], [270.0, 184.0]], 2.5),
        (&[[364.0, 52.0], [398.0, 84.0], [404.0, 116.0]], 2.5),
    ];
    // A lining of wall keeps the lava's heat in, there and on the slopes that it runs down.
    for (margin, material) in [(4.0, Stone), (1.5, Wall), (0.0, Lava)] {
        for (points, radius) in veins {
            page.path(points, radius + margin, material);
        }
    }
    page.paint([160.0, 60.0, 530.0, 290.0], |x, y, old| {
        let is_within = |depth: f32| [-depth, 0.0, depth].iter().any(|aside| y > height(x + aside) - depth);
        // The hot rock under the flows melts the crust that would dam them.
        let is_hot = is_within(1.0) && matches!(x, 174.0..266.0 | 308.0..514.0);
        (is_within(3.0) && old == Stone.into()).then(|| if is_hot { Heater.into() } else { Cell::WALL })
    });
    page.disc([332.0, 252.0], 8.0, Lava);
    for pool in [[308.0, 250.0, 358.0, 271.0], [384.0, 190.0, 434.0, 213.0], [448.0, 130.0, 496.0, 153.0]] {
        page.flood(pool, Lava);
    }
    page.flood([176.0, 90.0, 240.0, 110.0], Lava);
    page.paint([356.0, 110.0, 512.0, 276.0], |x, y, old| {
        (old == Cell::EMPTY && y < height(x) + 4.0).then_some(Lava.into())
    });
    page.block([329.0, 280.0, 335.0, 281.0], source(Lava));
    // Lava leaves a pool slowly, so vents under the lips keep the falls bright.
    for vent in [[361.0, 267.0, 364.0, 269.0], [437.0, 208.0, 438.0, 209.0]] {
        page.block(vent, source(Lava));
    }
    page.block([259.0, 185.0, 262.0, 187.0], source(Lava));
}

fn eruption(page: &mut Canvas) {
    page.sprinkle([316.0, 276.0, 350.0, 292.0], source(Fire), 14);
    page.sprinkle([322.0, 300.0, 344.0, 340.0], source(Fire), 50);
    page.sprinkle([324.0, 292.0, 342.0, 322.0], source(Fire), 40);
    page.sprinkle([306.0, 320.0, 360.0, 360.0], source(Smoke), 50);
}

fn wood(page: &mut Canvas) {
    // A crevasse swallows the lava, so that what burns beyond it can grow again.
    page.block([108.0, 30.0, 120.0, 73.0], Stone);
    page.block([111.0, 34.0, 117.0, 80.0], Empty);
    page.block([111.0, 33.0, 117.0, 34.0], Drain);
    page.house([24.0, height(24.0) + 5.0], 34.0);
    for (x, size) in [(68.0, 88.0), (134.0, 66.0)] {
        page.pine([x, height(x) + 3.0], size);
    }
    page.oak([98.0, height(98.0) + 3.0], 84.0);
    page.cones([0.0, 80.0, 170.0, 200.0]);
}
