//! The scenes of the sandbox's gallery. Each is a toy that moves from its first step.

mod canvas;
mod stamps;

pub(super) use self::canvas::Canvas;
use self::canvas::{PAGE, noise, profile};
pub(crate) use self::stamps::{stamp, stamp_names};
use super::cell::Cell;
use super::table::Material::{self, *};

const WIDTH: f32 = PAGE[0];

fn source(material: Material) -> Cell {
    Cell::source_of(material)
}

/// Lava runs down to a wood on one side, and to the sea on the other.
pub(super) fn volcano(page: &mut Canvas) {
    let outline = [
        [0.0, 62.0],
        [150.0, 72.0],
        [215.0, 130.0],
        [292.0, 252.0],
        [308.0, 238.0],
        [336.0, 238.0],
        [352.0, 248.0],
        [420.0, 140.0],
        [500.0, 62.0],
        [570.0, 24.0],
        [WIDTH, 16.0],
    ];
    let height = |x: f32| {
        profile(&outline, x) + 7.0 * noise(x / 22.0, 1) * ((x - 322.0).abs() / 60.0).min(1.0).powi(2)
    };
    page.ground(|x| height(x) + if x > 505.0 { 7.0 } else { -9.0 }, Sand);
    page.ground(|x| height(x) + if x < 160.0 { 4.0 } else { -9.0 }, Mud);
    page.ground(height, Stone);
    page.paint([235.0, 90.0, 470.0, 260.0], |x, y, old| {
        (old == Cell::EMPTY && y < height(x) + 6.0).then_some(Lava.into())
    });
    page.path(&[[318.0, 50.0], [328.0, 110.0], [316.0, 170.0], [322.0, 238.0]], 7.0, Lava);
    page.path(&[[285.0, 44.0], [350.0, 48.0]], 24.0, Lava);
    page.flood([296.0, 230.0, 350.0, 248.0], Lava);
    page.sprinkle([300.0, 256.0, 346.0, 259.0], source(Lava), 14);
    page.sprinkle([300.0, 258.0, 346.0, 268.0], source(Fire), 12);
    page.sprinkle([316.0, 276.0, 330.0, 280.0], source(Gunpowder), 18);
    page.sprinkle([306.0, 280.0, 340.0, 290.0], source(Smoke), 22);
    page.flood([440.0, 0.0, WIDTH, 84.0], Water);
    page.block([668.0, 86.0, WIDTH, 150.0], Drain);
    page.block([655.0, 83.0, 658.0, 84.0], source(Water));
    page.block([0.0, 66.0, 2.0, 130.0], Drain);
    page.block([0.0, 430.0, 440.0, 432.0], Drain);
    for (x, size) in [(22.0, 62.0), (48.0, 84.0), (128.0, 74.0), (156.0, 58.0), (182.0, 44.0)] {
        page.pine([x, height(x)], size);
    }
    page.oak([88.0, height(88.0)], 80.0);
}

/// A fuse burns toward the powder in a dam, above a village.
pub(super) fn dam(page: &mut Canvas) {
    let outline = [[0.0, 120.0], [120.0, 86.0], [270.0, 84.0], [330.0, 56.0], [560.0, 40.0], [WIDTH, 34.0]];
    let height = |x: f32| profile(&outline, x) + 5.0 * noise(x / 30.0, 2);
    page.ground(|x| height(x) + 4.0, Mud);
    page.ground(height, Stone);
    page.paint([236.0, 80.0, 280.0, 330.0], |x, y, _| {
        (x < 280.0 - (y - 80.0) / 10.0).then_some(Stone.into())
    });
    page.paint([240.0, 96.0, 280.0, 215.0], |x, y, _| {
        (x < 277.0 - (y - 80.0) / 10.0).then_some(Gunpowder.into())
    });
    page.flood([0.0, 80.0, 236.0, 316.0], Water);
    page.block([10.0, 322.0, 14.0, 323.0], source(Water));
    page.block([232.0, 326.0, 236.0, 330.0], Drain);
    let zigzag = (0..10u8).map(|bend| [290.0 + 30.0 * f32::from(bend), 205.0 + 28.0 * f32::from(bend % 2)]);
    let fuse: Vec<_> = std::iter::once([258.0, 200.0]).chain(zigzag).collect();
    page.path(&fuse, 1.6, Fuse);
    page.disc(fuse[fuse.len() - 1], 3.0, Ember);
    for (x, size) in [(385.0, 44.0), (455.0, 56.0), (585.0, 40.0)] {
        page.house([x, height(x) + 4.0], size);
    }
    page.paint([490.0, 40.0, 560.0, 80.0], |x, y, old| {
        (old == Cell::EMPTY && (x - 525.0).abs() + y < 80.0).then_some(Sand.into())
    });
    page.block([668.0, 60.0, WIDTH, 200.0], Drain);
}

/// Embers in the middle of a forest, and a pond in its way.
pub(super) fn forest(page: &mut Canvas) {
    let pond = |x: f32| (34.0 - (x - 520.0).abs() * 0.6).clamp(0.0, 26.0);
    let height = |x: f32| 44.0 + 34.0 * noise(x / 150.0, 3) * ((x - 520.0).abs() / 200.0).min(1.0) - pond(x);
    page.ground(|x| height(x) + if pond(x) > 0.0 { 0.0 } else { 3.0 + 5.0 * noise(x / 1.5, 4) }, Plant);
    page.ground(height, Mud);
    page.ground(|x| height(x) - 12.0, Stone);
    page.flood([470.0, 0.0, 570.0, 38.0], Water);
    for (index, x) in (0..).zip((24..450).step_by(33)) {
        let (foot, size) = ([x as f32, height(x as f32)], page.rng.between(110.0, 210.0));
        if index % 3 == 1 { page.oak(foot, size) } else { page.pine(foot, size) }
    }
    page.house([622.0, height(622.0)], 56.0);
    page.disc([222.0, height(222.0) + 30.0], 12.0, Ember);
}

pub(super) fn hourglass(page: &mut Canvas) {
    let half_width = |y: f32| {
        let from_neck = (y - 216.0).abs();
        let bulge = ((from_neck - 70.0) / 75.0).clamp(0.0, 1.6);
        1.6 + from_neck.min(70.0) * 0.85 + 64.0 * bulge * (1.0 - bulge / 2.0)
    };
    page.paint([200.0, 30.0, 472.0, 402.0], |x, y, _| match (x - 336.0).abs() - half_width(y) {
        ..0.0 if (222.0..372.0).contains(&y) => Some(Cell::sand(Cell::rainbow((y / 12.0).floor() / 14.0))),
        0.0..6.0 => Some(Glass.into()),
        _ => None,
    });
    for y in [20.0, 412.0] {
        page.path(&[[205.0, y], [467.0, y]], 11.0, Wood);
    }
    for x in [212.0, 460.0] {
        page.path(&[[x, 20.0], [x, 412.0]], 4.0, Wood);
    }
    page.block([0.0, 0.0, WIDTH, 10.0], Stone);
}

/// Water spills from basin to basin.
pub(super) fn fountain(page: &mut Canvas) {
    page.block([0.0, 0.0, WIDTH, 18.0], Wall);
    page.path(&[[336.0, 20.0], [336.0, 352.0]], 8.0, Stone);
    for (rim, size) in [(340.0, [44.0, 22.0]), (262.0, [100.0, 32.0]), (168.0, [170.0, 42.0])] {
        page.bowl([336.0, rim], size, Stone, Water);
    }
    page.disc([336.0, 362.0], 14.0, Stone);
    page.sprinkle([320.0, 380.0, 352.0, 392.0], source(Water), 2);
    for side in [-1.0, 1.0] {
        let x = |from_middle: f32| 336.0 + side * from_middle;
        page.path(&[[x(262.0), 20.0], [x(262.0), 66.0]], 7.0, Wall);
        page.path(&[[x(272.0), 18.0], [x(286.0), 18.0]], 2.0, Drain);
        page.bowl([x(190.0), 110.0], [40.0, 16.0], Glass, Empty);
        page.pine([x(310.0), 18.0], 86.0);
    }
    page.flood([76.0, 18.0, 596.0, 71.0], Water);
}

/// Seeds fall on terraces of mud.
pub(super) fn garden(page: &mut Canvas) {
    let height = |x: f32| 30.0 + 50.0 * noise(x / 130.0, 7);
    page.ground(height, Mud);
    page.ground(|x| height(x) - 22.0, Stone);
    for (x, rim, wide) in [(130.0, 200.0, 80.0), (350.0, 270.0, 66.0), (550.0, 180.0, 74.0)] {
        page.bowl([x, rim], [wide, 36.0], Wood, Mud);
    }
    page.bowl([345.0, 150.0], [70.0, 50.0], Glass, Water);
    page.sprinkle([0.0, 100.0, WIDTH, 430.0], Seed, 900);
}

/// Snow falls on an iceberg, while salt and lava work on it.
pub(super) fn glacier(page: &mut Canvas) {
    let outline = [
        [0.0, -9.0],
        [150.0, 0.0],
        [190.0, 150.0],
        [250.0, 200.0],
        [290.0, 290.0],
        [350.0, 220.0],
        [400.0, 250.0],
        [470.0, 140.0],
        [520.0, 0.0],
        [WIDTH, -9.0],
    ];
    page.ground(|x| profile(&outline, x) + 12.0 * noise(x / 14.0, 8), Ice);
    page.ground(|x| 14.0 + 16.0 * noise(x / 60.0, 9), Stone);
    page.flood([0.0, 0.0, WIDTH, 96.0], Water);
    page.sprinkle([0.0, 120.0, WIDTH, 430.0], Snow, 120);
    page.block([228.0, 400.0, 230.0, 401.0], source(Salt));
    page.bowl([430.0, 370.0], [44.0, 44.0], Stone, Lava);
    page.block([429.0, 322.0, 431.0, 336.0], Lava);
    page.disc([330.0, 120.0], 20.0, Oil);
    for x in [0.0, 669.0] {
        page.block([x, 100.0, x + 3.0, 150.0], Drain);
    }
}

/// One flame, and fuses that lead to powder, oil, methane and shells of coloured sand.
pub(super) fn fireworks(page: &mut Canvas) {
    page.block([0.0, 0.0, WIDTH, 16.0], Wall);
    page.bowl([336.0, 70.0], [110.0, 50.0], Wall, Oil);
    let trunk =
        [[60.0, 110.0], [130.0, 150.0], [250.0, 130.0], [340.0, 160.0], [450.0, 135.0], [580.0, 170.0]];
    let shells = [[110.0, 280.0], [235.0, 350.0], [350.0, 270.0], [465.0, 355.0], [585.0, 280.0]];
    for (index, (&fork, shell)) in (0u8..).zip(trunk[1..].iter().zip(shells)) {
        let [x0, y0] = shell;
        page.paint([x0 - 46.0, y0 - 46.0, x0 + 46.0, y0 + 46.0], |x, y, _| {
            let squared = (x - x0) * (x - x0) + (y - y0) * (y - y0);
            let colour = Cell::rainbow(f32::from(index) / 5.0 + squared / 9000.0);
            (squared < 2000.0).then(|| Cell::photo(colour))
        });
        page.path(&[fork, shell], 1.6, Fuse);
        page.disc(shell, 27.0, Fuse);
        page.disc(shell, 25.0, if index % 2 == 0 { Gunpowder } else { Methane });
    }
    page.path(&trunk, 1.6, Fuse);
    page.path(&[trunk[3], [336.0, 66.0]], 1.6, Fuse);
    page.disc(trunk[0], 4.0, Ember);
}

/// A still, an acid bath and a glass furnace.
pub(super) fn laboratory(page: &mut Canvas) {
    page.block([0.0, 0.0, WIDTH, 16.0], Wall);
    page.path(&[[30.0, 300.0], [30.0, 20.0], [150.0, 20.0], [150.0, 300.0]], 3.5, Glass);
    for (layer, material) in (0u8..).zip([Salt, Stone, Plant, Sand, Ice, Wood, Stone]) {
        page.flood([32.0, 22.0, 148.0, 54.0 + 32.0 * f32::from(layer)], material);
    }
    page.block([87.0, 380.0, 93.0, 381.0], source(Acid));

    page.bowl([260.0, 90.0], [62.0, 56.0], Stone, Empty);
    page.path(&[[260.0, 16.0], [260.0, 32.0]], 6.0, Stone);
    page.block([254.0, 38.0, 266.0, 41.0], Drain);
    page.sprinkle([225.0, 56.0, 295.0, 80.0], source(Fire), 12);
    page.block([257.0, 200.0, 263.0, 201.0], source(Water));
    page.path(
        &[[196.0, 130.0], [196.0, 250.0], [250.0, 300.0], [400.0, 330.0], [430.0, 300.0], [430.0, 250.0]],
        3.5,
        Glass,
    );
    page.path(&[[324.0, 130.0], [324.0, 230.0], [380.0, 210.0]], 3.5, Glass);
    page.bowl([405.0, 80.0], [52.0, 60.0], Glass, Empty);
    page.block([170.0, 14.0, 460.0, 16.0], Drain);

    page.bowl([570.0, 110.0], [86.0, 92.0], Wall, Lava);
    page.paint([480.0, 70.0, 660.0, 111.0], |_, _, old| (old == Lava.into()).then_some(Cell::EMPTY));
    page.block([545.0, 360.0, 547.0, 361.0], source(Sand));
    page.block([596.0, 360.0, 597.0, 361.0], source(Lava));
}

/// A picture of held sand, and one grain on its way to touch it.
pub(super) fn mosaic(page: &mut Canvas) {
    let blend = |from: [f32; 3], to: [f32; 3], share: f32| {
        [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share.clamp(0.0, 1.0))
    };
    page.paint([136.0, 150.0, 536.0, 390.0], |x, y, _| {
        let sun = ((x - 400.0) * (x - 400.0) + (y - 285.0) * (y - 285.0)).sqrt();
        let sky = blend(
            blend([255.0, 150.0, 60.0], [220.0, 70.0, 110.0], (y - 250.0) / 60.0),
            [50.0, 30.0, 120.0],
            (y - 305.0) / 80.0,
        );
        let mut colour = blend([255.0, 245.0, 190.0], sky, (sun - 34.0) / 3.0 * 0.8);
        for (dune, shade) in (0u8..).zip([
            [170.0, 70.0, 90.0],
            [200.0, 110.0, 60.0],
            [110.0, 50.0, 70.0],
            [30.0, 110.0, 130.0],
        ]) {
            let crest = 240.0 - 27.0 * f32::from(dune) + 44.0 * noise(x / 90.0, 20 + u32::from(dune));
            if y < crest {
                colour = blend(shade, shade.map(|channel| channel * 0.5), (crest - y) / 50.0);
            }
        }
        Some(Cell::photo(Cell::dithered(colour.map(|channel| channel as u8), x as u32, y as u32)))
    });
    page.block([0.0, 0.0, WIDTH, 10.0], Wall);
    // The grain first has to wait for a fuse.
    page.path(&[[60.0, 410.0], [150.0, 410.0]], 1.6, Fuse);
    page.disc([60.0, 410.0], 3.0, Ember);
    page.block([145.0, 412.0, 148.0, 414.0], Sand);
}
