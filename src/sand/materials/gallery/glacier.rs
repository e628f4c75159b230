//! Geysers breathe on a roof of ice, and it snows. Salt drills toward a frozen fish while the sea freezes.

use super::canvas::{Canvas, WIDTH, noise, profile, source};
use crate::sand::materials::Cell;
use crate::sand::materials::Material::*;

const OUTLINE: [[f32; 2]; 11] = [
    [0.0, -20.0],
    [200.0, 0.0],
    [216.0, 140.0],
    [276.0, 144.0],
    [296.0, 210.0],
    [330.0, 286.0],
    [366.0, 226.0],
    [410.0, 246.0],
    [456.0, 136.0],
    [480.0, 0.0],
    [WIDTH, -20.0],
];
const SEA_LEVEL: f32 = 96.0;

pub(crate) fn glacier(page: &mut Canvas) {
    let berg = |x: f32| profile(&OUTLINE, x) + 10.0 * noise(x / 14.0, 8);
    page.ground(|x| if berg(x) > 140.0 { berg(x) + 4.0 } else { 0.0 }, Snow);
    page.ground(berg, Ice);
    let rock =
        |x: f32| (170.0 - 2.0 * ((x - 336.0).abs() - 296.0).abs()).max(14.0 + 12.0 * noise(x / 16.0, 9));
    page.ground(rock, Stone);
    page.strata(rock);
    page.flood([40.0, 0.0, 632.0, SEA_LEVEL], Water);
    page.paint([0.0, 340.0, WIDTH, 432.0], |x, y, _| {
        let icicle = 46.0 * noise(x / 7.0, 10).powi(4);
        (y > 424.0 - 16.0 * noise(x / 70.0, 11) - icicle).then_some(Ice.into())
    });
    for side in [-1.0, 1.0] {
        let x = |from_middle: f32| 336.0 + side * from_middle;
        // The flame keeps the snow from burying the vent.
        page.path(&[[x(296.0), 170.0], [x(296.0), 178.0]], 1.0, source(Fire));
        page.path(&[[x(296.0), 180.0], [x(296.0), 183.0]], 1.0, source(Steam));
        page.path(&[[x(120.0), 40.0], [x(190.0), 40.0]], 2.0, Cooler);
        page.dot([x(190.0), 360.0], source(Steam));
        page.path(&[[x(261.0), SEA_LEVEL + 3.0], [x(266.0), SEA_LEVEL + 13.0]], 1.0, Drain);
        page.path(&[[x(335.5), 90.0], [x(335.5), 120.0]], 1.0, Drain);
    }
    for (x, size) in [(234.0, 1.0), (260.0, 0.7)] {
        penguin(page, [x, berg(x)], size);
    }
    fish(page, [366.0, 140.0]);
    page.tap([372.0, 392.0], 1.0, Salt);
    page.sprinkle([0.0, 120.0, WIDTH, 400.0], Snow, 200);
}

fn penguin(page: &mut Canvas, [x, foot]: [f32; 2], size: f32) {
    let at = |across: f32, up: f32| [x + size * across, foot + size * up];
    page.path(&[at(0.0, 10.0), at(0.0, 20.0)], 10.0 * size, Stone);
    page.disc(at(-1.0, 32.0), 7.0 * size, Stone);
    page.path(&[at(-3.0, 10.0), at(-3.0, 19.0)], 5.5 * size, Salt);
    page.disc(at(-3.0, 34.0), 1.5 * size, Salt);
    page.path(&[at(-8.0, 31.0), at(-12.0, 30.0)], 1.5 * size, Fuse);
}

fn fish(page: &mut Canvas, [x0, y0]: [f32; 2]) {
    page.paint([x0 - 44.0, y0 - 22.0, x0 + 62.0, y0 + 22.0], |x, y, _| {
        let (along, off) = ((x - x0) / 44.0, (y - y0).abs());
        let is_inside = off < (22.0 * (1.0 - along * along)).max(36.0 * (along - 0.85));
        is_inside.then(|| Cell::photo(Cell::rainbow(((x - x0 + off * 0.3) / 11.0).floor() / 12.0 + 0.25)))
    });
    page.disc([x0 - 28.0, y0 + 4.0], 2.5, Cell::photo([0; 3]));
}
