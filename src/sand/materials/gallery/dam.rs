//! A fuse burns toward the powder in a dam. Then the lake, and the river behind it, run through a village.

use super::canvas::{Canvas, WIDTH, noise, profile, source};
use crate::sand::materials::Cell;
use crate::sand::materials::Material::*;

const OUTLINE: [[f32; 2]; 11] = [
    [0.0, 356.0],
    [30.0, 352.0],
    [36.0, 300.0],
    [52.0, 190.0],
    [120.0, 124.0],
    [236.0, 110.0],
    [310.0, 108.0],
    [336.0, 72.0],
    [500.0, 62.0],
    [524.0, 38.0],
    [WIDTH, 30.0],
];
const CREST: f32 = 320.0;

fn height(x: f32) -> f32 {
    profile(&OUTLINE, x.clamp(0.0, WIDTH)) + 4.0 * noise(x / 20.0, 2)
}

pub(crate) fn dam(page: &mut Canvas) {
    page.ground(height, Stone);
    page.strata(height);
    masonry(page);
    page.flood([30.0, 100.0, 236.0, CREST - 12.0], Water);
    page.path(&[[0.0, 352.0], [70.0, 350.0]], 6.0, Stone);
    page.path(&[[0.0, 356.0], [70.0, 356.0], [76.0, 353.0], [80.0, 347.0]], 1.5, source(Water));
    page.block([222.0, CREST - 10.0, 236.0, CREST - 9.0], Drain);
    for (x, size) in [(376.0, 44.0), (452.0, 58.0), (574.0, 46.0)] {
        page.house([x, height(x)], size);
    }
    page.block([671.0, 36.0, WIDTH, 200.0], Drain);

    // The pole burns slowly, which leaves time to put it out.
    let swag = |step: u8| {
        let along = f32::from(step) / 20.0;
        [640.0 - 386.0 * along, 190.0 + 110.0 * along - 130.0 * along * (1.0 - along)]
    };
    page.path(&(0..=20).map(swag).collect::<Vec<_>>(), 1.6, Fuse);
    page.path(&[[640.0, 30.0], [640.0, 192.0]], 2.5, Wood);
    page.disc([640.0, 44.0], 4.0, Ember);
}

/// Blocks of held sand in a skin of fuse, which keeps the lake and the charge from touching them. The
/// charge lies against the lake's side, because water puts out a fuse that nothing blasts.
fn masonry(page: &mut Canvas) {
    page.paint([236.0, 104.0, 290.0, CREST], |x, y, _| {
        let face = 256.0 + (CREST - y) / 6.0;
        let is_joint = y % 10.0 < 1.5 || (x + 7.0 * (y / 10.0).floor()) % 14.0 < 1.5;
        let from_air = (face - x).min(CREST - y);
        Some(match x - 236.0 {
            _ if from_air < 0.0 => return None,
            _ if from_air < 2.0 => Fuse.into(),
            1.0..6.0 if y > 106.0 => Gunpowder.into(),
            ..8.0 => Fuse.into(),
            _ => Cell::photo(if is_joint { [113; 3] } else { [170; 3] }),
        })
    });
}
