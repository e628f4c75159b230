//! A picture of held sand in a sieve, and a fuse on its way to touch it.

use super::canvas::{Canvas, WIDTH, noise};
use crate::sand::materials::Cell;
use crate::sand::materials::Material::*;

pub(crate) fn mosaic(page: &mut Canvas) {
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
    page.path(&[[132.0, 300.0], [132.0, 144.0], [540.0, 144.0], [540.0, 300.0]], 3.0, Glass);
    for x in [176.0, 256.0, 336.0, 416.0, 496.0] {
        page.block([x, 140.0, x + 1.0, 148.0], Empty);
    }
    // The flame is the touch that lets the picture go. A taper gives time to look at it first.
    page.path(&[[60.0, 10.0], [60.0, 170.0]], 3.0, Wood);
    page.disc([60.0, 170.0], 4.0, Ember);
    page.path(
        &[[60.0, 24.0], [96.0, 30.0], [110.0, 70.0], [110.0, 370.0], [130.0, 391.0], [536.0, 391.0]],
        1.6,
        Fuse,
    );
}
