//! Water spills from basin to basin, between two torches.

use super::canvas::{Canvas, WIDTH, source};
use crate::sand::materials::Material::*;

/// The rim, the half width and the depth of each basin, and how far from the middle it has holes.
const BASINS: [(f32, [f32; 2], &[f32]); 3] =
    [(340.0, [44.0, 22.0], &[]), (262.0, [100.0, 32.0], &[66.0]), (168.0, [164.0, 42.0], &[104.0])];

pub(crate) fn fountain(page: &mut Canvas) {
    page.block([0.0, 0.0, WIDTH, 18.0], Wall);
    for (rim, size, holes) in BASINS {
        page.bowl([336.0, rim], size, Stone, Water);
        for x in holes.iter().flat_map(|hole| [335.0 - hole, 336.0 + hole]) {
            page.paint([x, rim - size[1], x + 1.0, rim], |_, _, old| {
                (old == Stone.into()).then_some(Water.into())
            });
        }
        page.disc([336.0, rim - size[1] - 6.0], 13.0, Stone);
    }
    page.path(&[[336.0, 20.0], [336.0, 352.0]], 7.0, Stone);
    page.disc([336.0, 358.0], 12.0, Stone);
    page.sprinkle([331.0, 376.0, 341.0, 404.0], source(Water), 3);
    for side in [-1.0, 1.0] {
        let x = |from_middle: f32| 336.0 + side * from_middle;
        page.path(&[[x(236.0), 20.0], [x(236.0), 62.0]], 7.0, Wall);
        page.path(&[[x(245.0), 17.0], [x(268.0), 17.0]], 1.0, Drain);
        page.bowl([x(176.0), 112.0], [32.0, 16.0], Glass, Water);
        page.torch([x(296.0), 18.0], 130.0);
    }
    page.flood([100.0, 18.0, 572.0, 68.0], Water);
}
