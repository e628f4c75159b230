//! Three glasses: one of rainbow sand, one in which water and oil change places, and one that never runs out.

use super::canvas::{Canvas, WIDTH, source};
use crate::sand::materials::Cell;
use crate::sand::materials::Material::*;

pub(crate) fn hourglass(page: &mut Canvas) {
    page.block([0.0, 0.0, WIDTH, 10.0], Stone);
    glass(page, 336.5, 1.0, 0.5, |y| {
        if (6.0..176.0).contains(&y) {
            Cell::sand(Cell::rainbow((y / 12.0).floor() / 16.0))
        } else {
            Cell::EMPTY
        }
    });
    glass(page, 100.0, 0.62, 1.0, |y| if y > 0.0 { Water.into() } else { Oil.into() });
    glass(page, 572.5, 0.62, 0.5, |y| match y {
        6.0..130.0 if y % 32.0 < 16.0 => Oasis.into(),
        6.0..130.0 => Mud.into(),
        _ => Cell::EMPTY,
    });
    // The sources stop while the sand covers them, and the drains take the heap's foot.
    for (side, sand) in [(-1.0, Oasis), (1.0, Mud)] {
        let x = 572.5 + side * 20.0;
        page.block([x - 1.5, 250.0, x + 1.5, 254.0], source(sand));
        page.disc([572.5 + side * 56.0, 40.0], 2.0, Drain);
    }
}

/// A glass in its frame, standing at `x0`. At a `scale` of 1, `contents` is asked about heights from
/// -186 to 186, with the neck at 0. `neck` is half of that neck's width.
fn glass(page: &mut Canvas, x0: f32, scale: f32, neck: f32, contents: impl Fn(f32) -> Cell) {
    let (middle, reach) = (10.0 + 206.0 * scale, [124.0 * scale, 196.0 * scale]);
    page.paint([x0 - reach[0], middle - reach[1], x0 + reach[0], middle + reach[1]], |x, y, _| {
        let from_neck = (y - middle).abs() / scale;
        let bulge = ((from_neck - 70.0) / 75.0).clamp(0.0, 1.6);
        match (x - x0).abs()
            - neck
            - scale * (from_neck.min(70.0) * 0.85 + 64.0 * bulge * (1.0 - bulge / 2.0))
        {
            ..0.0 => Some(contents((y - middle) / scale)),
            0.0..5.0 => Some(Glass.into()),
            _ => None,
        }
    });
    for side in [-1.0, 1.0] {
        let (x, y) = (x0 + side * reach[0], middle + side * reach[1]);
        page.path(&[[x0 - reach[0] - 6.0, y], [x0 + reach[0] + 6.0, y]], 11.0 * scale, Wood);
        page.path(&[[x, middle - reach[1]], [x, middle + reach[1]]], 4.0 * scale, Wood);
    }
}
